/** @import { ApiResult } from '../lib/api.js' */
/** @import { DevicePort, DeviceSummary, FabricFinding, Hardware, Side, ViewProps } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { capital, percent, stateInWords, whole } from '../lib/format.js';
import { loadOf, nameOf, widthAndSpeed } from '../lib/links.js';
import { shortening } from '../lib/names.js';
import { lastList } from '../lib/place.js';
import { bundleInWords, tierName } from '../map/shapes.js';
import { RecentEvents } from '../parts/events.js';
import { Findings, ofFabric, ofLink, worstFirst } from '../parts/findings.js';
import { Mark, levelOf, levelOfLink } from '../parts/health.js';
import { Card, Heading, code, whenThere } from '../parts/layout.js';
import { h } from '../vendor/preact.js';
import { HardwareCard } from './hardware.js';
import { withoutFabric } from './unswept.js';

const MAX_LINKS_WITH_FINDINGS = 10;
const LETTERS_IN_A_TILE = 14;

/**
 * @typedef {object} Parts
 * @property {number} [tier]
 * @property {FabricFinding[]} findings
 * @property {FabricFinding[]} causes
 * @property {string[]} links_with_findings
 * @property {DevicePort[]} ports
 * @property {Hardware} [hardware]
 */

/** @typedef {DeviceSummary & Parts} Detail */

/** @param {ViewProps} props */
export function DeviceView({ status, address }) {
  /** @type {ApiResult<Detail>} */
  const result = useApi(status.fabric && 'fabric/device', { guid: address.id });
  if (!status.fabric) return withoutFabric(status);
  return whenThere(result, (device) => {
    const kind = device.tier === undefined ? capital(device.type) : `${tierName(device.tier)} switch`;
    const asTable = el('a', { href: hrefOf('fabric', '', { q: device.guid }) }, 'As a table');
    return [
      h(
        Heading,
        { title: el('bdi', null, nameOf(device)), health: markOf(device), parent: lastList() },
        `${kind} `,
        code(device.guid),
        `, LID ${device.lid || 'none'}. ${bundleInWords(device.cables)}. `,
        device.type === 'switch' && el('a', { href: hrefOf('silences', '', { switch: device.guid }) }, 'Silence it'),
      ),
      findingsOf(device, status.time),
      h(Card, { title: 'Ports', aside: asTable }, el('ol.ports', null, tilesOf(device))),

      device.type === 'switch' && h(HardwareCard, { hardware: device.hardware, status }),
      h(RecentEvents, { filter: { q: device.guid } }),
    ];
  });
}

/**
 * A bad cable is not held against the device at its end, but that device is not marked as healthy either.
 * @param {DeviceSummary} device
 */
function markOf(device) {
  return levelOf(device) === 'healthy' && levelOf(device.cables) !== 'healthy' ? undefined : levelOf(device);
}

/**
 * Its own, those that say why its links are unknown, and those of its links.
 * @param {Detail} device
 * @param {string} now
 */
function findingsOf({ guid, findings, causes, ports, links_with_findings: ids }, now) {
  const byId = new Map(ports.flatMap(({ link }) => (link ? [[link.id, link]] : [])));
  const explained = findings.length + causes.length > 0;
  const links = ids.flatMap((id) => byId.get(id) ?? []).filter((link) => !explained || link.health !== 'unknown');
  const entries = [
    ...findings
      .map(ofFabric)
      .map((entry, place) => (findings[place].subject?.port ? entry : { ...entry, title: undefined })),
    ...causes.map(ofFabric),
    ...links.slice(0, MAX_LINKS_WITH_FINDINGS).map(ofLink),
  ];
  const more = links.length - MAX_LINKS_WITH_FINDINGS;
  return (
    entries.length > 0 &&
    h(
      Card,
      { title: 'Findings', aside: el('span.muted', null, 'Worst first') },
      h(Findings, { entries: worstFirst(entries), now }),
      more > 0 &&
        el(
          'p.more',
          null,
          el('a', { href: hrefOf('fabric', '', { q: guid }) }, `${whole(more)} more`),
          more === 1 ? ' link has findings.' : ' links have findings.',
        ),
    )
  );
}

/** @param {Detail} device */
function tilesOf({ guid, ports }) {
  /** @type {(port: DevicePort) => Side | undefined} */
  const farOf = ({ link, number }) => link && (link.a.guid === guid && link.a.port === number ? link.b : link.a);
  const peers = ports.flatMap((port) => farOf(port) ?? []).filter((peer) => !peer.chassis);
  const shorten = new Map(
    [...Map.groupBy(peers, (peer) => peer.type)].map(([type, all]) => [
      type,
      shortening(all.map(nameOf), LETTERS_IN_A_TILE),
    ]),
  );
  return ports.map((port) => {
    const far = farOf(port);
    return el('li', null, portTile(port, far, far && (shorten.get(far.type)?.(nameOf(far)) ?? nameOf(far))));
  });
}

/**
 * @param {DevicePort} port
 * @param {Side} [far]
 * @param {string} [label] the far end's name, without what its neighbours' share
 */
function portTile({ number, physical_state: state, link, to_aggregation_node: sharp }, far, label) {
  if (!link || !far) {
    // Under --fabric.shard another agent judges some of a switch's links.
    const text = sharp ? 'SHARP node' : state === 'link_up' ? 'Not judged' : 'No link';
    return el(
      'div.socket.vacant',
      null,
      el('b', null, number),
      el('span.peer', null, text),
      el('span.muted', null, state && stateInWords(state)),
    );
  }
  const level = levelOfLink(link);
  const load = loadOf(link);
  const words = `Port ${number} to ${nameOf(far)} port ${far.port}: ${level}`;
  return el(
    'a.socket',
    { class: level, href: hrefOf('link', link.id), title: words, 'aria-label': words },
    el('b', null, number, level !== 'healthy' && h(Mark, { health: level })),
    el('bdi.peer', null, label),
    el('span.muted', null, el('span', null, widthAndSpeed(link)), el('span', null, percent(load))),
    el('span.bar', null, el('span', { style: { width: `${Math.min(load ?? 0, 1) * 100}%` } })),
  );
}
