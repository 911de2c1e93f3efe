// Where the map draws each switch, and each leaf's hosts: in tiers from the top down, pods side by side.
/** @import { Place, Switch } from '../lib/types.js' */
import { nameOf } from '../lib/links.js';
import { sharedEnds } from '../lib/names.js';

/** The tier of the boxes that stand for each leaf's hosts. */
export const HOSTS = -1;

const GUTTER = 68;
const MARGIN = 12;
const MAX_POD_GAP = 8;
const MIN_POD = 5;
const LETTER = 5.9;

/** @typedef {{x: number, y: number, width: number, height: number}} Box `x` and `y` are its centre */
/** @typedef {Box & {of: Switch, tier: number, label: string}} Node the label is empty where there is no room */
/** @typedef {{tier: number, y: number, height: number, wrapped: boolean, switches: Switch[]}} Row */

/** @type {(guid: string, tier: number) => string} */
export const keyOf = (guid, tier) => (tier === HOSTS ? `${guid} hosts` : guid);

/** @type {(place: Place) => string} */
export const podKeyOf = ({ tier, pod }) => `${tier} ${pod}`;

/**
 * @param {Switch[]} switches
 * @returns {[number, Switch[][]][]} each tier and its pods, from the top
 */
function tiersOf(switches) {
  const byTier = Map.groupBy(switches, (each) => each.tier);
  const leaves = byTier.get(0) ?? [];
  if (leaves.some((leaf) => leaf.to_hosts.links)) byTier.set(HOSTS, leaves);
  return [...byTier]
    .sort(([one], [other]) => other - one)
    .map(([tier, all]) => [
      tier,
      [
        ...Map.groupBy(
          all.toSorted((one, other) => one.pod - other.pod),
          (each) => each.pod,
        ).values(),
      ],
    ]);
}

/**
 * The fullest labels that fit a tier and tell its switches apart: names, the parts in which they differ, or their last numbers.
 * @param {Switch[]} switches
 * @param {number} tier
 * @param {number} room
 * @returns {(each: Switch) => string}
 */
export function labelling(switches, tier, room) {
  const names = switches.map(nameOf);
  const { start, end } = sharedEnds(names);
  /** @type {(each: Switch) => string} */
  const core = (each) => nameOf(each).slice(start, nameOf(each).length - end);
  /** @type {((each: Switch) => string)[]} */
  const ways =
    tier === HOSTS
      ? [({ to_hosts: { links } }) => `${links} adapter${links === 1 ? '' : 's'}`, (each) => `${each.to_hosts.links}`]
      : [nameOf, (each) => nameOf(each).slice(start), core, (each) => /\d+$/.exec(core(each))?.[0] ?? nameOf(each)];
  const letters = Math.floor((room - 2) / LETTER);
  /** @type {(label: string) => string} */
  const cut = (label) => (label.length > letters ? `${label.slice(0, letters - 1)}…` : label);
  const way = ways.find((label) => {
    const labels = switches.map(label);
    // One long name is cut, and does not cost the others theirs.
    const fit = labels.filter((each) => each.length > letters).length <= labels.length / 5;
    return fit && labels.every(Boolean) && (tier === HOSTS || new Set(labels.map(cut)).size === labels.length);
  });
  return !way || letters < (tier === HOSTS ? 3 : 2) ? () => '' : (each) => cut(way(each));
}

/**
 * @param {Switch[]} switches
 * @param {number} room the width to fill; the map is wider only if its pods cannot fit
 */
export function layOut(switches, room) {
  const tiers = tiersOf(switches);
  const maxPods = Math.max(...tiers.map(([, pods]) => pods.length));
  const podGap = Math.min(Math.max((room - GUTTER) / maxPods / 4, 1), MAX_POD_GAP);
  const width = Math.max(room, GUTTER + maxPods * (MIN_POD + podGap));
  const [minStep, gap] = switches.length > room / 3 ? [7, 1.5] : [12, 3];
  const tierGap = Math.min(Math.max(width / 7, 80), 150) * (tiers.length > 3 ? 0.7 : 1);
  /** @type {Map<string, Node>} */
  const nodes = new Map();
  /** @type {Map<string, Box>} */
  const podBoxes = new Map();
  /** @type {Row[]} */
  const rows = [];
  let top = MARGIN;
  for (const [tier, pods] of tiers) {
    const podWidth = (width - GUTTER - 4 - (pods.length - 1) * podGap) / pods.length;
    const largest = Math.max(...pods.map((pod) => pod.length));
    const lines = Math.ceil(largest / Math.max(1, Math.floor(podWidth / minStep)));
    const columns = Math.ceil(largest / lines);
    const step = podWidth / columns;
    const nodeWidth = Math.min(step - (step > 30 ? 5 : gap), 120);
    const labelOf = lines > 1 ? () => '' : labelling(pods.flat(), tier, nodeWidth);
    const nodeHeight = labelOf(pods[0][0]) ? 26 : Math.min(nodeWidth, 14);
    const height = lines * (nodeHeight + gap) - gap;
    if (rows.length) top += tier === HOSTS ? 30 : tierGap;
    pods.forEach((pod, podIndex) => {
      const centre = GUTTER + podIndex * (podWidth + podGap) + podWidth / 2;
      const used = Math.min(pod.length, columns);
      podBoxes.set(podKeyOf({ tier, pod: pod[0].pod }), {
        x: centre,
        y: top + height / 2,
        width: (used - 1) * step + nodeWidth,
        height,
      });
      pod.forEach((each, index) => {
        const x = centre + ((index % columns) - (used - 1) / 2) * step;
        const y = top + Math.floor(index / columns) * (nodeHeight + gap) + nodeHeight / 2;
        nodes.set(keyOf(each.guid, tier), {
          of: each,
          tier,
          label: labelOf(each),
          x,
          y,
          width: nodeWidth,
          height: nodeHeight,
        });
      });
    });
    rows.push({ tier, y: top + height / 2, height, wrapped: lines > 1, switches: pods.flat() });
    top += height;
  }
  return { nodes, podBoxes, rows, width, height: top + MARGIN + 6 };
}

/** @typedef {ReturnType<typeof layOut>} Layout */
