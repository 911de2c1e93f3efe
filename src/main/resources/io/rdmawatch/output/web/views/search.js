/** @import { ApiResult } from '../lib/api.js' */
/** @import { DeviceSummary, Host, HostPort, Job, Page, ViewProps } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf, offsetOf, valuesOf } from '../lib/address.js';
import { SLOWLY, hasSource, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { ABSENT, capital, count } from '../lib/format.js';
import { hostKey } from '../lib/links.js';
import { bundleInWords } from '../map/shapes.js';
import { Paged, useSoleResult } from '../parts/controls.js';
import { endName, linkName } from '../parts/ends.js';
import { Badge, levelOf, levelOfLink } from '../parts/health.js';
import { jobTable } from '../parts/jobs.js';
import { Card, Empty, Heading, code, whenThere } from '../parts/layout.js';
import { table } from '../parts/table.js';
import { h } from '../vendor/preact.js';

/** @type {Column<DeviceSummary>[]} */
const DEVICE_COLUMNS = [
  {
    title: 'Name',
    cell: (device) => el('a', { href: hrefOfDevice(device) }, device.link ? linkName(device.link) : endName(device)),
  },
  { title: 'Health', cell: (device) => h(Badge, worstOf(device)) },
  { title: 'Type', style: 'minor', cell: (device) => capital(device.type) },
  { title: 'Links', style: 'minor', cell: (device) => bundleInWords(device.cables) },
  { title: 'GUID', style: 'minor', cell: (device) => code(device.guid) },
  { title: 'LID', style: 'number', cell: (device) => device.lid || ABSENT },
];

/** @type {Column<HostPort>[]} */
const PORT_COLUMNS = [
  { title: 'Port', cell: (port) => el('a', { href: hrefOf('port', port.id) }, port.label) },
  { title: 'Health', cell: (port) => h(Badge, { health: port.health }) },
  { title: 'Network', style: 'minor', cell: (port) => port.network },
  { title: 'Pods', cell: (port) => port.pods.join(', ') || ABSENT },
];

/** @param {ViewProps} props */
export function SearchView({ status, address }) {
  const [q] = valuesOf(address, 'q');
  const withJobs = q !== '' && hasSource(status, 'jobs');
  /** @type {ApiResult<{page: Page, devices: DeviceSummary[]}>} */
  const fabric = useApi(status.fabric && 'fabric/devices', { q, offset: offsetOf(address), limit: 25 });
  /** @type {ApiResult<Host>} */
  const host = useApi('host');
  /** @type {ApiResult<{page: Page, jobs: Job[]}>} */
  const scheduler = useApi(withJobs && 'jobs', { q, limit: 10 }, SLOWLY);

  const asked = [...(status.fabric ? [fabric] : []), host, ...(withJobs ? [scheduler] : [])];
  const missing = asked.find((result) => !result.data);
  const settled = asked.every((result) => !result.outdated && (result.data || result.problem));
  const devices = fabric.data?.devices ?? [];
  const ports = host.problem ? [] : (host.data?.ports ?? []).filter((port) => matches(port, q, status.node.hostname));
  const jobs = scheduler.data?.jobs ?? [];
  // A host's jobs are found with it, and must not keep Enter from opening it.
  const things = [...devices.map(hrefOfDevice), ...ports.map((port) => hrefOf('port', port.id))];
  const results = things.length ? things : jobs.map((job) => hrefOf('explain', '', { job: job.id }));
  useSoleResult(address, settled ? results : undefined);

  const found = [
    fabric.data?.page.total && count(fabric.data.page.total, 'device'),
    ports.length && `${count(ports.length, 'port')} of this host`,
    scheduler.data?.page.total && count(scheduler.data.page.total, 'job'),
  ].filter(Boolean);
  const hint = [
    'Try a part of a name, a port such as ',
    code('leaf08/2'),
    ', a pod, the last five or more digits of a GUID, or ',
    code('lid 42'),
    '.',
  ];
  const failure = missing ?? (host.problem ? { problem: host.problem } : undefined);
  return [
    h(Heading, { title: 'Search' }, found.length > 0 && `${found.join(', ')}${q && settled ? ` for “${q}”` : ''}.`),
    fabric.data &&
      fabric.data.page.total > 0 &&
      h(
        Card,
        { title: 'Fabric' },
        h(Paged, { page: fabric.data.page }, table(DEVICE_COLUMNS, devices, { keyOf: (device) => device.guid })),
      ),
    ports.length > 0 && h(Card, { title: 'This host' }, table(PORT_COLUMNS, ports)),
    jobs.length > 0 && h(Card, { title: 'Jobs of the last day' }, jobTable(jobs, status.time)),
    failure
      ? (failure.problem || !found.length) &&
        el(
          'section.card',
          null,
          whenThere({ problem: failure.problem }, () => null),
        )
      : !found.length && el('section.card', null, h(Empty, { title: 'Nothing matches' }, hint)),
  ];
}

/** @param {DeviceSummary} device */
function hrefOfDevice({ guid, link }) {
  return link ? hrefOf('link', link.id) : hrefOf('device', guid);
}

/** @param {DeviceSummary} device */
function worstOf(device) {
  const [own, ofLinks] = [levelOf(device), levelOf(device.cables)];
  if (device.link) return { health: levelOfLink(device.link) };
  return own === 'healthy' && ofLinks !== 'healthy'
    ? { health: ofLinks, label: `${capital(ofLinks)} link` }
    : { health: own };
}

/**
 * By anything that the views of this host show of it.
 * @param {HostPort} port
 * @param {string} typed
 * @param {string} [hostname]
 */
function matches({ id, netdev, eni, guid, pods, interfaces = [] }, typed, hostname = '') {
  /** @param {string} text */
  const plain = (text) =>
    text
      .trim()
      .toLowerCase()
      .replace(/\s+port\s+/, '/');
  const text = plain(typed);
  const far = interfaces.flatMap(({ name, neighbor }) => [name, neighbor && `${neighbor.name}/${neighbor.port}`]);
  const isHost = !text.includes(' ') && hostKey(text) === hostKey(hostname);
  return (
    text !== '' &&
    (isHost ||
      [id, netdev, eni, ...pods, ...far].some((each) => each && plain(each).includes(text)) ||
      (text.length > 4 && !!guid?.endsWith(text)))
  );
}
