// The map's lines, boxes and labels.
/** @import { Bundle, Joint, Trunk } from '../lib/types.js' */
/** @import { Level } from '../parts/health.js' */
/** @import { Box, Layout, Node, Row } from './layout.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { count, percent, whole } from '../lib/format.js';
import { nameOf } from '../lib/links.js';
import { Mark, faultsInWords, levelOf } from '../parts/health.js';
import { h } from '../vendor/preact.js';
import { HOSTS, podKeyOf } from './layout.js';

/** @typedef {{from: Node, to: Node, bundle: Bundle}} Line */

/** @param {number} tier */
export function tierName(tier) {
  return tier === HOSTS ? 'Adapters' : (['Leaf', 'Spine', 'Core'][tier] ?? `Tier ${tier + 1}`);
}

/** @param {Bundle} bundle */
export function bundleInWords(bundle) {
  const load = bundle.load === undefined ? [] : [`${bundle.links > 1 ? 'the busiest ' : ''}at ${percent(bundle.load)}`];
  return [count(bundle.links, 'link'), ...faultsInWords(bundle), ...load].join(', ');
}

/** @param {Node} node */
export function nodeInWords({ of, tier }) {
  if (tier === HOSTS) return `Adapters of ${nameOf(of)}: ${bundleInWords(of.to_hosts)}`;
  const hosts = of.to_hosts.links ? `. To adapters: ${bundleInWords(of.to_hosts)}` : '';
  return `${nameOf(of)}, ${levelOf(of)}. To switches: ${bundleInWords(of.to_switches)}${hosts}`;
}

/**
 * The path between two boxes, and a point on it. Within a tier it is an arc.
 * @param {Box} one
 * @param {Box} other
 */
export function wire(one, other) {
  const [upper, lower] = one.y <= other.y ? [one, other] : [other, one];
  const x = (upper.x + lower.x) / 2;
  const to = lower.y - lower.height / 2;
  if (upper.y === lower.y) {
    return { d: `M${upper.x} ${to}Q${x} ${to - 22} ${lower.x} ${to}`, middle: { x, y: to - 11 } };
  }
  const from = upper.y + upper.height / 2;
  return { d: `M${upper.x} ${from}L${lower.x} ${to}`, middle: { x, y: (from + to) / 2 } };
}

/**
 * All the cables between two pods, as one band that is as wide as its share of each.
 * @param {Trunk[]} trunks
 * @param {Layout} layout
 */
export function bands(trunks, { podBoxes }) {
  const byUpper = Map.groupBy(
    trunks.toSorted((one, other) => one.lower.pod - other.lower.pod),
    (trunk) => podKeyOf(trunk.upper),
  );
  return [...byUpper].flatMap(([key, all]) => {
    const upper = podBoxes.get(key);
    const uplinks = all.filter((trunk) => trunk.lower.tier !== trunk.upper.tier);
    return uplinks.flatMap((trunk, index) => {
      const lower = podBoxes.get(podKeyOf(trunk.lower));
      if (!upper || !lower) return [];
      const share = upper.width / uplinks.length;
      const left = upper.x - upper.width / 2 + index * share + (index ? 5 : 0);
      const right = upper.x - upper.width / 2 + (index + 1) * share - (index < uplinks.length - 1 ? 5 : 0);
      const [top, bottom] = [upper.y + upper.height / 2 + 4, lower.y - lower.height / 2 - 4];
      const d = `M${left} ${top}H${right}L${lower.x + lower.width / 2} ${bottom}h${-lower.width}z`;
      const label = lower.width > 75 && el('text.note', { x: lower.x, y: bottom - 12 }, count(trunk.links, 'link'));
      return { band: el('path.band', { d }), label };
    });
  });
}

/** @param {Row} row */
export function rowLabel({ tier, y, switches }) {
  const number = tier === HOSTS ? switches.reduce((sum, leaf) => sum + leaf.to_hosts.links, 0) : switches.length;
  return el('g.tier', null, el('text.name', { y: y - 6 }, tierName(tier)), el('text', { y: y + 8 }, whole(number)));
}

/**
 * @param {Node} node
 * @param {{style: string, focusable: boolean, onPoint: (node?: Node) => void}} options
 */
export function box(node, { style, focusable, onPoint }) {
  const { of, tier, x, y, width, height, label } = node;

  const [enter, leave] = [() => onPoint(node), () => onPoint()];
  return el(
    'a.node',
    {
      class: `${style} ${tier === HOSTS ? 'hosts' : ''} ${label ? 'labelled' : ''}`,
      href: hrefOf('device', of.guid),
      tabindex: focusable && tier !== HOSTS ? null : -1,
      'aria-label': nodeInWords(node),
      onPointerEnter: enter,
      onPointerLeave: leave,
      onFocus: enter,
      onBlur: leave,
    },
    el('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: Math.min(height / 4, 5) }),
    label && el('text', { x, y }, label),
  );
}

/**
 * The sign of a fault, which leads to it.
 * @param {Level} health
 * @param {{x: number, y: number}} at
 * @param {string} href
 * @param {string} words
 */
export function pin(health, at, href, words) {
  return el(
    'a.pin',
    { href },
    el('title', null, words),
    el('circle', { cx: at.x, cy: at.y, r: 11 }),
    h(Mark, { health, at, size: 16 }),
  );
}

/**
 * Rings around the two ends of a line, which are hard to tell among small boxes.
 * @param {Box[]} boxes
 * @param {Level} health
 */
export function ends(boxes, health) {
  return boxes.map(({ x, y, width, height }) =>
    el('rect.ring', { class: health, x: x - width / 2, y: y - height / 2, width, height, rx: Math.min(height / 4, 5) }),
  );
}

/** @type {(joints: Joint[], layout: Layout) => Line[]} */
export function linesOf(joints, { nodes }) {
  return joints.flatMap((bundle) => {
    const [from, to] = [nodes.get(bundle.a), nodes.get(bundle.b)];
    return from && to ? [{ from, to, bundle }] : [];
  });
}

/**
 * Where a box's pin goes. That of a leaf's hosts goes on the line between them, if there is one.
 * @param {Node} node
 * @param {Layout} layout
 */
export function pinPlace({ tier, x, y, width, height, label }, { rows }) {
  if (tier === HOSTS && !rows.some((row) => row.tier === HOSTS && row.wrapped)) return { x, y: y - height / 2 - 15 };
  return label ? { x: x + width / 2 - 2, y: y - height / 2 - 2 } : { x, y };
}
