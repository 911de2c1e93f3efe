/** @import { ApiResult } from '../lib/api.js' */
/** @import { Joint, Page, Switch, Trunk } from '../lib/types.js' */
/** @import { Layout, Node } from './layout.js' */
/** @import { Paint } from './paints.js' */
/** @import { Line } from './shapes.js' */
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { count } from '../lib/format.js';
import { useWidth } from '../lib/width.js';
import { Empty, whenThere } from '../parts/layout.js';
import { useEffect, useMemo, useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { HOSTS, keyOf, layOut } from './layout.js';
import { bands, box, linesOf, nodeInWords, rowLabel, wire } from './shapes.js';

/** Past so many lines nobody can follow one, so they fold into bands. */
const MAX_LINES = 300;
const MAX_SWITCHES = 10_000;
const MAX_TAB_STOPS = 60;
const POINTING_PAUSE_MS = 120;

/** @typedef {{page: Page, bundles: Joint[]}} Joints */

/**
 * The fabric in tiers.
 * @param {{paint: Paint}} props
 */
export function FabricMap({ paint }) {
  const { ref, width } = useWidth();
  /** @type {ApiResult<{page: Page, switches: Switch[], trunks: Trunk[]}>} */
  const result = useApi('fabric/switches', { limit: MAX_SWITCHES });
  /** @type {ApiResult<Joints>} */
  const { data: joints } = useApi('fabric/bundles', { limit: MAX_LINES, sort: paint.sort });
  return el(
    'div.map',
    { ref },
    whenThere(result, ({ page, switches, trunks }) => {
      if (!switches.length) return h(Empty, { title: 'No switch has been found' });
      if (page.total > MAX_SWITCHES) {
        const title = `The map draws at most ${count(MAX_SWITCHES, 'switch', 'switches')}`;
        return h(Empty, { title }, 'This fabric has more. Use the list of links, or search for a device.');
      }
      return joints && width > 0 && h(Drawing, { switches, trunks, joints, paint, width });
    }),
  );
}

/** @param {{switches: Switch[], trunks: Trunk[], joints: Joints, paint: Paint, width: number}} props */
function Drawing({ switches, trunks, joints, paint, width }) {
  const layout = useMemo(() => layOut(switches, width), [switches, width]);
  const [pointed, setPointed] = useState(/** @type {Node | undefined} */ (undefined));
  const folded = joints.page.total > MAX_LINES;
  const own = useOwnJoints(pointed?.tier === HOSTS ? undefined : pointed?.of.guid, folded ? undefined : joints.bundles);

  // Kept apart from what follows the pointer, so that pointing does not draw a thousand boxes again.
  const [below, above] = useMemo(() => {
    const standOut = paint.standOut(joints.bundles);
    const lines = [...linesOf(folded ? standOut : joints.bundles, layout), ...hostLines(layout)].reverse();
    const drawn = el(
      'g.lines',
      null,
      lines.map((line) => path(line, paint)),
    );
    const folds = folded ? bands(trunks, layout) : [];
    const options = { focusable: switches.length <= MAX_TAB_STOPS, onPoint: setPointed };
    return [
      el(
        'g',
        null,
        layout.rows.map(rowLabel),
        folds.map((fold) => fold.band),
        !folded && drawn,
      ),
      el(
        'g',
        null,
        folds.map((fold) => fold.label),
        [...layout.nodes.values()].map((node) => box(node, { ...options, style: paint.box(node) })),
        // Under rows of small boxes a line would look dashed, as a degraded one is.
        folded && drawn,
        paint.marks(linesOf(standOut, layout), layout, folded),
      ),
    ];
  }, [layout, trunks, joints, paint]);

  return [
    el(
      'div.scroll',
      null,
      el(
        'svg',
        {
          width: layout.width,
          height: layout.height,
          role: 'group',
          'aria-label': `Map of ${count(switches.length, 'switch', 'switches')}`,
          class: own.length ? 'pointing' : '',
        },
        below,
        el(
          'g.pointed',
          null,
          linesOf(own, layout).map((line) => path(line, paint)),
        ),
        above,
      ),
    ),
    el('div.key', null, paint.key(switches)),
    el(
      'p.caption',
      null,
      pointed
        ? nodeInWords(pointed)
        : `${folded ? `${paint.foldInWords(joints.bundles)} ` : ''}${layout.width > width ? 'Scroll sideways for the rest. ' : ''}Point at a switch for its links, or open it for its ports.`,
    ),
  ];
}

/**
 * The bundles of one switch: from those at hand, or else from the agent once the pointer rests.
 * @param {string | undefined} guid
 * @param {Joint[] | undefined} all
 */
function useOwnJoints(guid, all) {
  const [rested, setRested] = useState(guid);
  useEffect(() => {
    const timer = setTimeout(() => setRested(guid), POINTING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [guid]);
  /** @type {ApiResult<Joints>} */
  const { data } = useApi(rested && !all ? 'fabric/bundles' : undefined, { switch: rested });
  return (all ?? data?.bundles ?? []).filter((joint) => joint.a === guid || joint.b === guid);
}

/** @type {(layout: Layout) => Line[]} */
function hostLines({ nodes, rows }) {
  const row = rows.find(({ tier, wrapped }) => tier === HOSTS && !wrapped);
  return (row?.switches ?? []).flatMap((leaf) => {
    const [from, to] = [nodes.get(leaf.guid), nodes.get(keyOf(leaf.guid, HOSTS))];
    return from && to ? [{ from, to, bundle: leaf.to_hosts }] : [];
  });
}

/**
 * @param {Line} line
 * @param {Paint} paint
 */
function path({ from, to, bundle }, paint) {
  return el('path.line', { d: wire(from, to).d, class: paint.line(bundle) });
}
