/** @import { ApiResult } from '../lib/api.js' */
/** @import { Hour, Source, Status } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { ABSENT, duration, stateInWords } from '../lib/format.js';
import { FabricMap } from '../map/map.js';
import { BY_HEALTH } from '../map/paints.js';
import { Badge } from '../parts/health.js';
import { Card, whenThere } from '../parts/layout.js';
import { table } from '../parts/table.js';
import { Plot } from '../plot/plot.js';
import { Timeline } from '../plot/timeline.js';
import { h } from '../vendor/preact.js';

/** @type {Record<string, string>} */
const SOURCE_NAMES = {
  host: 'This host',
  fabric: 'Fabric',
  cables: 'Cables',
  jobs: 'Jobs',
  ibswinfo: 'Switch hardware',
  imds: 'EC2 metadata',
  kubelet: 'Kubelet',
  kubernetes_api: 'Kubernetes API',
};

/** @type {Column<Source>[]} */
const SOURCE_COLUMNS = [
  { title: 'Source', cell: ({ name }) => SOURCE_NAMES[name] ?? name },
  { title: 'State', cell: sourceState },
  {
    title: 'Read',
    style: 'number',
    cell: ({ age_seconds: age }) => (age === undefined ? ABSENT : `${duration(Math.round(age))} ago`),
  },
  {
    title: 'Took',
    style: 'number minor',
    cell: ({ took_seconds: took }) => (took === undefined ? ABSENT : duration(took)),
  },
];

/**
 * The cards beside the overview's findings.
 * @param {{status: Status}} props
 */
export function Glance({ status }) {
  return [
    status.fabric &&
      h(
        Card,
        { title: 'Fabric', aside: el('a', { href: hrefOf('fabric') }, 'Open the map') },
        h(FabricMap, { paint: BY_HEALTH }),
      ),
    h(HostTraffic, null),
    h(Card, { title: 'Sources' }, table(SOURCE_COLUMNS, status.sources)),
  ];
}

function HostTraffic() {
  /** @type {ApiResult<Hour>} */
  const hour = useApi('host/hour', { limit: 0 });
  return h(
    Card,
    { title: 'Traffic of this host', aside: el('a', { href: hrefOf('host') }, 'By port') },
    whenThere(hour, ({ times, total }) =>
      el('div.padded', null, h(Timeline, null, h(Plot, { kind: 'traffic', times, columns: total, height: 130 }))),
    ),
  );
}

/** @param {Source} source */
function sourceState({ state, problem }) {
  if (state === 'ok') return h(Badge, { health: 'healthy', label: 'Responds' });
  const badge = h(Badge, {
    health: state === 'starting' ? 'unknown' : 'degraded',
    label: stateInWords(state),
  });
  return [badge, problem && el('p.muted', null, problem)];
}
