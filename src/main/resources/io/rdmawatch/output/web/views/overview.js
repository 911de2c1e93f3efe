/** @import { ApiResult } from '../lib/api.js' */
/** @import { Children, FabricFinding, Incident, Link, Page, Status, ViewProps } from '../lib/types.js' */
import { hrefOf, offsetOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { ABSENT, bitRate, count, sentence, whole } from '../lib/format.js';
import { Paged } from '../parts/controls.js';
import { Findings, ofFabric, ofIncident, ofLink, ofNode, worstFirst } from '../parts/findings.js';
import { Badge, faultsInWords } from '../parts/health.js';
import { Banner, Card, Empty, Heading, whenThere } from '../parts/layout.js';

import { useEffect, useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { verdictOf } from './verdict.js';

const FINDINGS_PER_PAGE = 10;

/** @typedef {{page: Page, items: ({link: Link} | {finding: FabricFinding} | {incident: Incident})[]}} Ranked */

/** @param {ViewProps} props */
export function Overview({ status, address }) {
  const { health, title, rest } = verdictOf(status);
  /** @type {ApiResult<Ranked>} */
  const ranked = useApi(status.fabric && 'fabric/findings', {
    offset: offsetOf(address),
    limit: FINDINGS_PER_PAGE,
    incidents: 'true',
  });
  const Glance = useGlance(!status.fabric || Boolean(ranked.data ?? ranked.problem));
  return [
    h(Heading, { health, title }, rest),
    status.node.notes.map((note) => h(Banner, { health: 'degraded', title: 'A fault of the agent' }, sentence(note))),
    el('div.tiles', null, tiles(status)),
    el(
      'div.columns',
      null,
      h(
        Card,
        { title: 'Findings', aside: el('span.muted', null, 'Worst first') },
        status.fabric ? whenThere(ranked, (page) => findings(status, page)) : findings(status),
      ),
      el('div.stack', null, Glance && h(Glance, { status })),
    ),
  ];
}

/**
 * The findings come first: the map and the plot are many files, and the map of a large fabric takes the agent a moment.
 * @param {boolean} wanted
 */
function useGlance(wanted) {
  const [module, setModule] = useState(/** @type {typeof import('./glance.js') | undefined} */ (undefined));
  // If it cannot be loaded the agent is gone, which the banner says.
  useEffect(() => void (wanted && import('./glance.js').then(setModule, () => {})), [wanted]);
  return module?.Glance;
}

/**
 * @param {Status} status
 * @param {Ranked} [ranked]
 */
function findings(status, ranked) {
  const { node, time, sweeps_fabric: sweeps } = status;
  const entries = [...(ranked?.page.offset ? [] : node.findings.map(ofNode)), ...(ranked?.items ?? []).map(entryOf)];

  const waiting = node.initializing || (sweeps && !ranked);
  const calm = verdictOf(status).health === 'healthy' ? 'Nothing to do' : 'No finding to show yet';
  const list = entries.length
    ? h(Findings, { entries: worstFirst(entries), now: time })
    : h(
        Empty,
        { title: waiting ? 'Waiting for the first readings' : calm },
        'A fault shows here with its evidence and its fix.',
      );
  return ranked ? h(Paged, { page: ranked.page }, list) : list;
}

/** @param {Ranked['items'][number]} item */
function entryOf(item) {
  return 'link' in item ? ofLink(item.link) : 'incident' in item ? ofIncident(item.incident) : ofFabric(item.finding);
}

/** @param {Status} status */
function tiles({ fabric, node }) {
  const ofHost = tile(
    'This host',
    h(Badge, { health: node.health }),
    count(node.active_ports, 'active port'),
    hrefOf('host'),
  );
  if (!fabric) {
    return [
      ofHost,
      tile('Traffic in', bitRate(node.received_bytes_per_second), 'over all ports', hrefOf('host')),
      tile('Traffic out', bitRate(node.sent_bytes_per_second), 'over all ports', hrefOf('host')),
    ];
  }
  const faults = faultsInWords(fabric).map((text) => text.replace(' ', '\u00a0'));
  const checked = fabric.health !== 'unknown' && fabric.span_seconds > 0;
  const { switches, adapters = 0 } = fabric;
  return [
    tile(
      'Links',
      fabric.links ? whole(fabric.links) : ABSENT,
      faults.join(', ') || (fabric.links && checked ? 'none is bad' : 'their health is unknown'),
      hrefOf('fabric'),
    ),
    tile(
      'Switches',
      switches === undefined ? ABSENT : whole(switches),
      switches === undefined ? 'not known' : `joining ${count(adapters, 'adapter')}`,
      hrefOf('fabric'),
    ),
    tile(
      'Fabric traffic',
      bitRate(fabric.stale ? undefined : fabric.sent_bytes_per_second),
      'sent by all adapters',
      hrefOf('fabric', '', { colour: 'load', sort: 'load' }),
    ),
    ofHost,
  ];
}

/** @type {(name: string, value: Children, note: string, href: string) => Children} */
function tile(name, value, note, href) {
  return el('a.tile', { href }, el('span.name', null, name), el('strong', null, value), el('span.muted', null, note));
}
