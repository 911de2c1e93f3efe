/** @import { ApiResult } from '../lib/api.js' */
/** @import { Host, HostPort, Hour, NetInterface, ViewProps } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { capital, stateInWords } from '../lib/format.js';
import { counterValue } from '../parts/counter.js';
import { RecentEvents } from '../parts/events.js';
import { Findings, ofThis } from '../parts/findings.js';
import { levelOfFinding } from '../parts/health.js';
import { Card, Facts, Heading, code, whenThere } from '../parts/layout.js';
import { table } from '../parts/table.js';
import { Timeline, ZoomButtons } from '../plot/timeline.js';
import { h } from '../vendor/preact.js';
import { CableCard } from './cable.js';
import { HistoryCard } from './history.js';
import { findingsOfPort, levelOfPort, networkOf, plotsOf, roleOf, switchPortOf } from './host.js';

/** @typedef {{path: string, class: string, unit: string, meaning: string, value?: string, saturated: boolean}} Counter */

/**
 * The classes of counters, in the order shown.
 * @type {Record<string, string>}
 */
const TITLES = {
  link_error: 'Errors of this link',
  remote_error: 'Errors of the path or a peer',
  adapter_error: 'Errors of the adapter',
  traffic: 'Traffic',
  congestion: 'Congestion',
  application: 'Applications',
  configuration: 'Configuration',
  management: 'Management',
  setting: 'Settings',
  unknown: 'Other counters',
};

/** @type {Column<Counter>[]} */
const COLUMNS = [
  {
    title: 'Counter',
    style: 'counter',
    cell: ({ path, meaning }) =>
      el('div.explained', null, el('code', { title: path }, path.split('/').pop()), el('span.muted', null, meaning)),
  },
  { title: 'Value', style: 'number', cell: (counter) => counterValue(counter, counter.class.endsWith('_error')) },
];

/** @param {ViewProps} props */
export function PortView({ status, address }) {
  const which = { port: address.id };
  /** @type {ApiResult<Host>} */
  const host = useApi('host', which);
  /** @type {ApiResult<Hour>} */
  const { data: hour } = useApi(host.data && 'host/hour', which);
  /** @type {ApiResult<{counters: Counter[]}>} */
  const counters = useApi(host.data && 'host/counters', which);
  const entries = findingsOfPort(address.id, status.node).map(ofThis);
  const findings = entries.length > 0 && h(Card, { title: 'Findings' }, h(Findings, { entries, now: status.time }));
  const events = h(RecentEvents, { filter: { subject: address.id } });
  /** @type {[string, string]} */
  const parent = ['This host', hrefOf('host')];
  const port = host.data?.ports.find((each) => each.id === address.id);
  const history = h(HistoryCard, { of: 'host', address, now: status.time });
  // A port that is gone, or whose adapter hangs, still has its findings and its past.
  if (!port && host.code && entries.length) {
    const health = levelOfFinding(entries[0].findings[0]);
    return [
      h(Heading, { title: address.id, health, parent }, 'This port cannot be read now.'),
      findings,
      history,
      events,
    ];
  }
  if (!port) return [h(Heading, { title: address.id, parent }), whenThere(host, () => null), host.code && events];
  const level = levelOfPort(port, status.node);
  return [
    h(
      Heading,
      { title: port.label, health: level, parent },
      `${capital(level)} · ${networkOf(port)} · `,
      el('a', { href: hrefOf('silences', '', { link: port.id }) }, 'Silence it'),
    ),
    findings,
    el('section.card', null, h(Facts, { facts: factsOf(port) })),
    h(
      Timeline,
      null,
      h(
        Card,
        { title: 'Up to the last hour', aside: h(ZoomButtons, { times: hour?.times }) },
        el('div.plots', null, plotsOf(port, hour, 190)),
      ),
    ),
    // Only what a rail counts is recorded.
    port.role === 'rail' && history,
    port.interfaces?.some((each) => each.module) && h(CableCard, { id: port.id, status }),
    events,
    whenThere(counters, (all) => counterCards(all.counters)),
  ];
}

/** @type {(port: HostPort) => Parameters<typeof Facts>[0]['facts']} */
function factsOf(port) {
  return [
    ['State', stateInWords(`${port.state}, ${port.physical_state}`)],
    ['Role', roleOf(port)],
    ['ENI', code(port.eni)],
    [port.pods.length > 1 ? 'Shared by the pods' : 'Pod', port.pods.join(', ')],
    ['GUID', code(port.guid)],
    ['LID', port.lid],
    ['Interface', port.netdev],
    ...(port.interfaces ?? []).flatMap((each) => interfaceFacts(each, port.interfaces?.length !== 1)),
    ['Bond members', port.bond?.members.map(({ name, state }) => `${name} (${stateInWords(state)})`).join(', ')],
    ['Driver', port.driver],
    ['Firmware', port.firmware],
    ['PCI address', code(port.pci_address)],
  ];
}

/** @type {(netInterface: NetInterface, named: boolean) => [string, string | number | undefined][]} */
function interfaceFacts(each, named) {
  const of = named ? ` of ${each.name}` : '';
  const { mtu, qos, problem } = each;
  return [
    [`Switch port${of}`, switchPortOf(each)],
    [`MTU${of}`, mtu],
    [
      `PFC${of}`,
      qos &&
        (qos.lossless.length ? `Priority ${qos.lossless.join(', ')}, by ${qos.trusts_dscp ? 'DSCP' : 'PCP'}` : 'Off'),
    ],
    [`Not read${of}`, problem],
  ];
}

/** @param {Counter[]} counters */
function counterCards(counters) {
  const byClass = Map.groupBy(counters, (counter) => (counter.class in TITLES ? counter.class : 'unknown'));
  return Object.entries(TITLES).map(([kind, title]) => {
    const rows = byClass.get(kind);
    return rows && h(Card, { title }, table(COLUMNS, rows));
  });
}
