// The ways to colour the map.
/** @import { Bundle, Children, Joint } from '../lib/types.js' */
/** @import { Layout, Node } from './layout.js' */
/** @import { Line } from './shapes.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { count } from '../lib/format.js';
import { nameOf } from '../lib/links.js';
import { Badge, levelOf } from '../parts/health.js';
import { h } from '../vendor/preact.js';
import { HOSTS } from './layout.js';
import { bundleInWords, ends, nodeInWords, pin, pinPlace, wire } from './shapes.js';

const LOAD_STEPS = 5;
const BUSIEST_LINES = 25;

/**
 * @typedef {object} Paint
 * @property {'health' | 'load'} sort which bundles come first
 * @property {(joints: Joint[]) => Joint[]} standOut those that are drawn even when the others are folded
 * @property {(bundle: Bundle) => string} line its class
 * @property {(node: Node) => string} box its class
 * @property {(standOut: Line[], layout: Layout, folded: boolean) => Children} marks
 * @property {(switches: {to_hosts: Bundle, to_switches: Bundle, silenced?: boolean}[]) => Children} key
 * @property {(joints: Joint[]) => string} foldInWords
 */

/** @type {Paint} */
export const BY_HEALTH = {
  sort: 'health',
  standOut: (joints) => joints.filter((joint) => levelOf(joint) !== 'healthy'),
  line: levelOf,
  box: ({ of, tier }) => levelOf(tier === HOSTS ? of.to_hosts : of),
  marks: (lines, layout, folded) => [
    folded && lines.map(({ from, to, bundle }) => ends([from, to], levelOf(bundle))),
    lines.map(pinOfLine),
    [...layout.nodes.values()].map((node) => pinOfNode(node, layout)),
  ],
  key: (switches) => [
    /** @type {const} */ (['unhealthy', 'degraded', 'unknown']).map((health) => h(Badge, { health })),
    switches.some((each) => each.silenced || each.to_hosts.silenced || each.to_switches.silenced) &&
      h(Badge, { health: 'silenced' }),
    el('span.sample', null, 'Healthy'),
  ],
  foldInWords: (joints) =>
    joints.at(-1)?.health === 'healthy'
      ? 'Healthy links between switches are folded into bands.'
      : `Only the ${count(joints.length, 'worst connection')} between switches are drawn.`,
};

/** @type {Paint} */
export const BY_LOAD = {
  sort: 'load',
  standOut: (joints) => joints.slice(0, BUSIEST_LINES),
  line: loadClass,
  box: ({ of, tier }) => loadClass(tier === HOSTS ? of.to_hosts : of.to_switches),
  marks: () => null,
  key: () => [
    el('span', null, 'Load of the busiest link'),
    el(
      'span.ramp',
      null,
      '0',
      Array.from({ length: LOAD_STEPS }, (_, step) => el('span', { class: `load-${step}` })),
      '100\u00a0%',
    ),
  ],
  foldInWords: () => `Lines show the ${BUSIEST_LINES} busiest connections between switches.`,
};

/** @param {Bundle} bundle */
function loadClass({ load }) {
  return load === undefined ? 'load-none' : `load-${Math.min(Math.floor(load * LOAD_STEPS), LOAD_STEPS - 1)}`;
}

/**
 * Links that are unknown went dark with a switch, which has the pin.
 * @param {Line} line
 */
function pinOfLine({ from, to, bundle }) {
  const level = levelOf(bundle);
  const words = `${nameOf(from.of)} to ${nameOf(to.of)}: ${bundleInWords(bundle)}`;
  const own = bundle.unhealthy + bundle.degraded > 0 || (level === 'silenced' && !from.of.silenced && !to.of.silenced);
  return own && pin(level, wire(from, to).middle, hrefOf('link', bundle.worst_link), words);
}

/**
 * @param {Node} node
 * @param {Layout} layout
 */
function pinOfNode(node, layout) {
  const { of, tier } = node;
  if (tier !== HOSTS && levelOf(of) !== 'healthy')
    return pin(levelOf(of), pinPlace(node, layout), hrefOf('device', of.guid), nodeInWords(node));
  // A switch above the leaves may have a few hosts, and has no box for them.
  if (tier === 0 || levelOf(of.to_hosts) === 'healthy') return null;
  return pin(levelOf(of.to_hosts), pinPlace(node, layout), hrefOf('link', of.to_hosts.worst_link), nodeInWords(node));
}
