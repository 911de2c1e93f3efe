// Each level has a shape of its own, so that colour is never the only sign.
/** @import { Bundle, Finding, Health, Link } from '../lib/types.js' */
import { el } from '../lib/element.js';
import { capital, whole } from '../lib/format.js';
import { h } from '../vendor/preact.js';

const CIRCLE = 'M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1z';

/** @typedef {Health | 'note' | 'silenced'} Level */

const SHAPES = {
  healthy: [CIRCLE, 'M5 8.2l2.1 2.1L11 6'],
  degraded: [
    'M6.7 1.9a1.5 1.5 0 0 1 2.6 0l6.2 10.9a1.5 1.5 0 0 1-1.3 2.2H1.8a1.5 1.5 0 0 1-1.3-2.2z',
    'M8 5.8v3.4M8 12v.1',
  ],
  unhealthy: ['M5 .8h6L15.2 5v6L11 15.2H5L.8 11V5z', 'M5.5 5.5l5 5M10.5 5.5l-5 5'],
  unknown: [
    'M4 1h8a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H4a3 3 0 0 1-3-3V4a3 3 0 0 1 3-3z',
    'M6 6.2a2 2 0 1 1 3 1.7c-.7.4-1 .7-1 1.2M8 11.7v.1',
  ],
  note: [CIRCLE, 'M8 7.5v3.8M8 4.8v.1'],
  silenced: [CIRCLE, 'M6.3 5.5v5M9.7 5.5v5'],
};

/** @type {Health[]} */
export const BEST_FIRST = ['healthy', 'degraded', 'unknown', 'unhealthy'];

/**
 * The API calls a finding healthy if it is worth knowing and no fault. One that is silenced keeps its level there.
 * @type {(finding: Pick<Finding, 'health' | 'silence'>) => Level}
 */
export const levelOfFinding = ({ health, silence }) => (silence ? 'silenced' : health === 'healthy' ? 'note' : health);

/** @type {(link: Link) => Level} */
export const levelOfLink = ({ health, findings }) => (findings[0]?.silence ? 'silenced' : health);

/**
 * Of a device or a bundle, whose health leaves out what is silenced.
 * @type {(of: {health: Health, silenced?: boolean | number}) => Level}
 */
export const levelOf = ({ health, silenced }) => (silenced && health === 'healthy' ? 'silenced' : health);

/**
 * Such as `2 unhealthy` and `1 silenced`.
 * @param {Pick<Bundle, 'unhealthy' | 'degraded' | 'unknown' | 'silenced'>} totals
 */
export function faultsInWords(totals) {
  const levels = /** @type {const} */ (['unhealthy', 'degraded', 'unknown', 'silenced']);
  return levels.filter((level) => totals[level]).map((level) => `${whole(totals[level] ?? 0)} ${level}`);
}

/**
 * In a drawing, `at` is its centre.
 * @param {{health: Level, size?: number, at?: {x: number, y: number}}} props
 */
export function Mark({ health, size = 16, at }) {
  const [shape, sign] = SHAPES[health];
  const place = at && { x: at.x - size / 2, y: at.y - size / 2 };
  return el(
    'svg.mark',
    { class: health, viewBox: '0 0 16 16', width: size, height: size, 'aria-hidden': true, ...place },
    el('path.shape', { d: shape }),
    el('path.sign', { d: sign }),
  );
}

/** @param {{health: Level, label?: string}} props */
export function Badge({ health, label = capital(health) }) {
  return el('span.badge', { class: health }, h(Mark, { health }), label);
}
