/** @import { Link, Suspect } from '../lib/types.js' */
/** @import { Layout } from './layout.js' */
/** @import { Paint } from './paints.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { asShown } from '../lib/format.js';
import { hostKey } from '../lib/links.js';
import { hrefOfSubject } from '../parts/ends.js';
import { HOSTS, keyOf } from './layout.js';
import { pinPlace, wire } from './shapes.js';

const PIN_SIZE = 20;

/** The style without a colour. The job's time need not be now, so the present health would mislead. */
const PLAIN = 'healthy';

/** @param {Suspect} suspect */
export function levelOfSuspect({ effect }) {
  return effect === 'breaks' || effect === 'damages' ? 'unhealthy' : 'degraded';
}

/**
 * What a host says of itself goes by the host's name, and then by the port's.
 * @type {(suspect: Suspect, hostname?: string) => string}
 */
export function hrefOfSuspect({ id, ends, hosts: [host] }, hostname = '') {
  if (ends.length || !host || id === 'subnet') return hrefOfSubject(id);
  return hostKey(host) === hostKey(hostname)
    ? hrefOfSubject(id.slice(host.length).trim())
    : hrefOf('search', '', { q: id, open: 1 });
}

/**
 * Marks the leaves of a job's hosts, and its suspects by their places in the list.
 * @param {{adapters: Record<string, number>, suspects: Suspect[], links: Link[], hostname?: string}} job `adapters` are
 *   the job's, by the GUID of their switch, and `links` those of the hosts whose suspects have no ends
 * @returns {Paint}
 */
export function ofJob({ adapters, suspects, links, hostname }) {
  return {
    sort: 'health',
    standOut: () => [],
    line: () => PLAIN,
    box: ({ of, tier }) => (tier !== 0 && of.guid in adapters ? 'chosen' : PLAIN),
    marks: (_, layout) => {
      const placed = suspects.flatMap((suspect, index) =>
        endsOf(suspect, links)
          .flatMap((ends) => placeOf(ends, layout) ?? [])
          .map((place) => ({ ...place, suspect, number: index + 1 })),
      );
      // Suspects in one place stand side by side, and the likeliest is drawn last.
      const together = Map.groupBy(placed, ({ at }) => `${at.x} ${at.y}`);
      const pins = [...together.values()].flatMap((all) =>
        all
          .slice(0, 3)
          .map(({ suspect, number, at }, n) => pinOf(suspect, number, { x: at.x + n * PIN_SIZE, y: at.y }, hostname)),
      );
      return [
        placed.map(({ d, suspect }) => d && el('path.line', { d, class: levelOfSuspect(suspect) })),
        pins.reverse(),
      ];
    },
    key: () => [
      el('span.sample.chosen', null, 'Holds these hosts'),
      suspects.length > 0 && el('span', null, 'The numbers are those of the suspects'),
    ],
    foldInWords: () => 'Links between switches are folded into bands.',
  };
}

/**
 * The ends of each place to mark. A port that the fabric knows by no such name is marked at each of its host's leaves.
 * @type {(suspect: Suspect, links: Link[]) => Suspect['ends'][]}
 */
function endsOf({ id, ends, hosts: [host] }, links) {
  if (ends.length || !host || id === 'subnet') return [ends];
  const adapter = id.slice(host.length).trim().split('/')[0];
  const ofHost = links.filter(({ a }) => hostKey(a.host ?? a.name) === hostKey(host));
  const named = ofHost.filter(({ a }) => a.name.endsWith(` ${adapter}`));
  return [...new Map((named.length ? named : ofHost).map(({ a, b }) => [b.guid, [a, b]])).values()];
}

/**
 * @param {Suspect['ends']} ends
 * @param {Layout} layout
 * @returns {{at: {x: number, y: number}, d?: string} | undefined} nothing for the subnet, or a switch that is forgotten
 */
function placeOf(ends, layout) {
  const [one, other] = ends.flatMap((end) => layout.nodes.get(end.guid) ?? []);
  if (one && other) return { at: wire(one, other).middle, d: wire(one, other).d };
  const hosts = one && ends.length > 1 ? layout.nodes.get(keyOf(one.of.guid, HOSTS)) : undefined;
  return one && { at: pinPlace(hosts ?? one, layout) };
}

/** @type {(suspect: Suspect, number: number, at: {x: number, y: number}, hostname?: string) => ReturnType<typeof el>} */
function pinOf(suspect, number, { x, y }, hostname) {
  return el(
    'a.suspect',
    { class: levelOfSuspect(suspect), href: hrefOfSuspect(suspect, hostname) },
    el('title', null, asShown(suspect.name)),
    el('circle', { cx: x, cy: y, r: PIN_SIZE / 2 }),
    el('text', { x, y }, number),
  );
}
