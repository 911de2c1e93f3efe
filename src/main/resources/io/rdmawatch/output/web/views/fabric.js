/** @import { ApiResult } from '../lib/api.js' */
/** @import { Address, Link, Page, ViewProps } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf, offsetOf, valuesOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { ABSENT, compact, count, sentence, since } from '../lib/format.js';
import { errorsOf, loadOf, widthAndSpeed } from '../lib/links.js';
import { FabricMap } from '../map/map.js';
import { BY_HEALTH, BY_LOAD } from '../map/paints.js';
import { Choice, Paged, TextFilter, useSoleResult } from '../parts/controls.js';
import { endAnchor } from '../parts/ends.js';
import { kindInWords } from '../lib/kinds.js';
import { Badge, levelOfLink } from '../parts/health.js';
import { Card, Empty, Heading, whenThere } from '../parts/layout.js';
import { meter, table } from '../parts/table.js';
import { h } from '../vendor/preact.js';
import { withoutFabric } from './unswept.js';
import { fabricInWords } from './verdict.js';

const LINKS_PER_PAGE = 25;

/** @type {Column<Link>[]} */
const COLUMNS = [
  { title: 'Link', sort: 'health', cell: linkHealth },
  { title: 'One end', sort: 'a', ascending: true, style: 'wide', cell: (link) => endAnchor(link.a) },
  { title: 'Other end', sort: 'b', ascending: true, style: 'wide', cell: (link) => endAnchor(link.b) },
  { title: 'Rate', sort: 'rate', style: 'minor', cell: widthAndSpeed },
  { title: 'Load', sort: 'load', style: 'number', cell: (link) => meter(loadOf(link)) },
  { title: 'Errors since cleared', sort: 'errors', style: 'number minor', cell: errorsCell },
];

/** @param {ViewProps} props */
export function FabricView({ status, address }) {
  const { fabric } = status;
  if (!fabric) return withoutFabric(status);
  const size = fabric.switches
    ? `${count(fabric.switches, 'switch', 'switches')} and ${count(fabric.adapters ?? 0, 'adapter')}, judged`
    : 'Judged';
  const colour = h(Choice, {
    address,
    name: 'colour',
    label: 'Colour by',
    options: [
      ['', 'Health'],
      ['load', 'Load'],
    ],
  });
  return [
    h(Heading, { title: 'Fabric' }, `${fabricInWords(fabric)}. ${size} ${since(fabric.time, status.time)} ago.`),
    fabric.notes.map((note) => el('p.muted', null, sentence(note))),
    h(
      Card,
      { title: 'Map', aside: colour },
      h(FabricMap, { paint: address.query.get('colour') === 'load' ? BY_LOAD : BY_HEALTH }),
    ),
    h(LinkTable, { address }),
  ];
}

/** @param {{address: Address}} props */
function LinkTable({ address }) {
  const [q, health, sort, reverse] = valuesOf(address, 'q', 'health', 'sort', 'reverse');
  /** @type {ApiResult<{page: Page, links: Link[]}>} */
  const result = useApi('links', {
    all: 'true',
    q,
    ...(health === 'silenced' ? { silenced: 'true' } : { health, silenced: health && 'false' }),
    sort: sort || 'health',
    reverse,
    offset: offsetOf(address),
    limit: LINKS_PER_PAGE,
  });
  useSoleResult(address, result.outdated ? undefined : result.data?.links.map((link) => hrefOf('link', link.id)));
  const filters = el(
    'div.filters',
    null,
    h(TextFilter, { label: 'Filter by name, port or GUID', value: q, opens: true }),
    h(Choice, {
      address,
      name: 'health',
      label: 'Show',
      options: [
        ['', 'All'],
        ['unhealthy,degraded', 'Bad'],
        ['unknown', 'Unknown'],
        ['silenced', 'Silenced'],
      ],
    }),
  );
  return h(
    Card,
    { title: 'Links', aside: filters },
    whenThere(result, ({ page, links }) =>
      h(
        Paged,
        { page },
        links.length
          ? table(COLUMNS, links, { address, keyOf: (link) => link.id, stacked: true })
          : h(Empty, { title: 'No link matches' }),
      ),
    ),
  );
}

/**
 * What is wrong with a link, as the way to its own view.
 * @param {Link} link
 */
function linkHealth(link) {
  const [worst] = link.findings;
  const kind = worst && el('span.muted', null, ` · ${kindInWords(worst.exact_kind ?? worst.kind)}`);
  return el(
    'a.quiet',
    { href: hrefOf('link', link.id), title: 'Open the link' },
    h(Badge, { health: levelOfLink(link) }),
    kind,
  );
}

/** @param {Link} link */
function errorsCell(link) {
  const total = errorsOf(link);
  return total
    ? compact(total)
    : el('span.muted', null, link.health === 'unknown' || link.state === 'down' ? ABSENT : 'none seen');
}
