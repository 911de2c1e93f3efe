/** @import { ApiResult } from '../lib/api.js' */
/** @import { Columns, Host, HostPort, Hour, NetInterface, NodeVerdict, ViewProps } from '../lib/types.js' */
import { hrefOf, offsetOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { bitRate, capital, count, sentence, stateInWords } from '../lib/format.js';
import { Paged } from '../parts/controls.js';
import { Findings, ofNode } from '../parts/findings.js';
import { Badge } from '../parts/health.js';
import { Banner, Card, Empty, Heading, code, whenThere } from '../parts/layout.js';
import { Plot } from '../plot/plot.js';
import { Timeline, ZoomButtons } from '../plot/timeline.js';
import { h } from '../vendor/preact.js';
import { nodeInWords } from './verdict.js';

const PORTS_PER_PAGE = 32;

/** @param {ViewProps} props */
export function HostView({ status, address }) {
  const { node } = status;
  const page = { offset: offsetOf(address), limit: PORTS_PER_PAGE };
  /** @type {ApiResult<Host>} */
  const host = useApi('host', page);
  /** @type {ApiResult<Hour>} */
  const { data: hour } = useApi('host/hour', page);
  const instance = host.data?.instance_id && [
    ` It is the ${host.data.instance_type ?? 'instance'} `,
    code(host.data.instance_id),
    '.',
  ];
  return [
    h(
      Heading,
      { title: node.hostname ?? 'This host', health: node.health },
      `${nodeInWords(node)}, and has ${count(node.active_ports, 'active port')}.`,
      instance,
      ' ',
      el('a', { href: hrefOf('silences', '', { node: 1 }) }, 'Silence it'),
    ),
    node.findings.length > 0 &&
      h(Card, { title: 'Findings' }, h(Findings, { entries: node.findings.map(ofNode), now: status.time })),
    whenThere(host, ({ ports, page, unread_devices: unread }) => [
      unread.map(({ name, problem }) =>
        h(Banner, { health: 'unknown', title: `${name} could not be read` }, sentence(problem)),
      ),
      h(
        Timeline,
        null,
        h(
          Card,
          { title: 'Ports, for up to an hour', aside: ports.length > 0 && h(ZoomButtons, { times: hour?.times }) },
          h(
            Paged,
            { page },
            ports.length
              ? ports.map((port) => portRow(port, node, hour))
              : h(Empty, { title: 'No RDMA port was found' }, code('rdmawatch doctor'), ' says what is missing.'),
          ),
        ),
      ),
      ports.some((port) => port.network === 'Ethernet') &&
        !ports.some((port) => port.interfaces?.some(switchPortOf)) &&
        el(
          'p.muted',
          null,
          'No switch port is known. That takes lldpd on this host, and an agent started with ',
          el('span.word', null, code('--collector.lldp')),
          '.',
        ),
    ]),
  ];
}

/** @param {HostPort} port */
export function networkOf({ network, rate_bytes_per_second: rate, bond, state }) {
  return `${network} · ${rate ? bitRate(bond?.capacity_bytes_per_second ?? rate) : stateInWords(state)}`;
}

/** @param {HostPort} port */
export function roleOf({ role, role_reason: reason }) {
  return role && `${capital(role)}: ${reason}`;
}

/**
 * The findings about a port, and about its device as a whole.
 * @param {string} id
 * @param {NodeVerdict} node
 */
export function findingsOfPort(id, node) {
  return node.findings.filter(({ port, device }) => (port ? port === id : device === id.split('/')[0]));
}

/**
 * @param {HostPort} port
 * @param {NodeVerdict} node
 */
export function levelOfPort({ id, health }, node) {
  const faults = findingsOfPort(id, node).filter((finding) => finding.health !== 'healthy');
  return faults.length && faults.every((finding) => finding.silence) ? 'silenced' : health;
}

/** @param {NetInterface} netInterface */
export function switchPortOf({ neighbor }) {
  return neighbor && `${neighbor.name} port ${neighbor.port}${neighbor.current ? '' : ' (last seen)'}`;
}

/**
 * A port's plots of traffic and of errors and, on RoCE, of pauses.
 * @param {HostPort} port
 * @param {Hour | undefined} hour
 * @param {number} height
 */
export function plotsOf(port, hour, height) {
  const found = hour?.ports.find((each) => each.id === port.id);
  if (!hour || !found) return null;
  const { times } = hour;
  const columns = /** @type {Columns} */ (found);
  return [
    h(Plot, { kind: 'traffic', times, columns, height }),
    h(Plot, { kind: 'errors', times, columns, height }),
    found.pauses && h(Plot, { kind: 'pauses', times, columns: found.pauses, height }),
  ];
}

/**
 * @param {HostPort} port
 * @param {NodeVerdict} node
 * @param {Hour | undefined} hour
 */
function portRow(port, node, hour) {
  return el(
    'article.port-row',
    { key: port.id },
    el(
      'div.about',
      null,
      el(
        'h3',
        null,
        el('a', { href: hrefOf('port', port.id) }, port.label),
        h(Badge, { health: levelOfPort(port, node) }),
      ),
      el('p', null, networkOf(port)),
      port.role && el('p.muted', null, roleOf(port)),
      port.interfaces?.map((each) => each.neighbor && el('p.muted', null, `${each.name} to ${switchPortOf(each)}`)),
      port.eni && el('p.muted', null, code(port.eni)),
      port.pods.map((pod) => el('p.muted', null, `Pod ${pod}`)),
    ),
    el('div.plots', null, plotsOf(port, hour, 96)),
  );
}
