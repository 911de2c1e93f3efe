/** @import { Range, Values } from '../lib/series.js' */
import { el } from '../lib/element.js';
import { around, nearest, outstanding } from '../lib/series.js';
import { useState } from '../vendor/hooks.js';
import { useTimeline } from './timeline.js';

const REACH_PIXELS = { mouse: 5, finger: 14 };
const MIN_DRAG_PIXELS = 8;
const KEY_STEPS = 50;

/** @typedef {PointerEvent & {currentTarget: HTMLElement}} Pointing */

/**
 * The layer over a plot that takes the mouse, a finger and the keyboard.
 * @param {{times: number[], lines: Values[], range: Range, label: string, reading: string}} props
 */
export function Cursor({ times, lines, range: [from, to], label, reading }) {
  const { cursor, zoom, change, zoomBy } = useTimeline(times);
  const [drag, setDrag] = useState(/** @type {Range | undefined} */ (undefined));
  const span = to - from;
  const last = times[times.length - 1];

  /** @param {Pointing} event */
  const under = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return { time: from + (span * (clientX - left)) / width, pixel: span / width };
  };
  /** @param {Pointing} event */
  const onPointerMove = (event) => {
    const { time, pixel } = under(event);
    const reach = pixel * REACH_PIXELS[event.pointerType === 'mouse' ? 'mouse' : 'finger'];
    change({ cursor: times[outstanding(times, lines, [time - reach, time + reach], time)] });
    setDrag((begun) => begun && [begun[0], time]);
  };
  /** @param {Pointing} event */
  const onPointerDown = (event) => {
    const { time } = under(event);
    if (event.pointerType === 'mouse' && event.button === 0) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag([time, time]);
    }
    onPointerMove(event);
  };
  /** @param {Pointing} event */
  const onPointerUp = (event) => {
    const { time, pixel } = under(event);
    const length = drag ? Math.abs(time - drag[0]) : 0;
    if (drag && length > MIN_DRAG_PIXELS * pixel) change({ zoom: around(times, length, (time + drag[0]) / 2) });
    setDrag(undefined);
  };

  /** @param {number} time */
  const moveTo = (time) =>
    change({ cursor: time, zoom: zoom && (time < from || time > to) ? around(times, span, time) : zoom });
  /** @param {1 | -1} direction A step may pass many points, and stops at one that stands out. */
  const step = (direction) => {
    const next = times[nearest(times, cursor ?? to) + (cursor === undefined ? 0 : direction)];
    if (next === undefined) return;
    const far = next + (direction * span) / KEY_STEPS;
    moveTo(times[outstanding(times, lines, [Math.min(next, far), Math.max(next, far)], far)]);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => moveTo(times[0]),
    End: () => moveTo(last),
    '+': () => zoomBy(1 / 2),
    '=': () => zoomBy(1 / 2),
    '-': () => zoomBy(2),
    Escape: () => change({ cursor: undefined, zoom: undefined }),
  };
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };

  /** @type {(seconds: number) => string} */
  const share = (seconds) => `${(100 * seconds) / span}%`;
  return el(
    'div.over',
    {
      role: 'slider',
      tabIndex: 0,
      'aria-label': `${label}. The arrow keys move the cursor, and plus and minus zoom`,
      'aria-valuemin': times[0],
      'aria-valuemax': last,
      'aria-valuenow': cursor ?? last,
      'aria-valuetext': reading,
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onKeyDown,
      // A finger hides what it points at, so its cursor stays when it lifts.
      onPointerLeave: (/** @type {Pointing} */ event) => event.pointerType === 'mouse' && change({ cursor: undefined }),
      onBlur: (/** @type {FocusEvent} */ { relatedTarget: next }) =>
        (next instanceof Element && next.matches('.over, .zoom *')) || change({ cursor: undefined }),
      onDblClick: () => change({ zoom: undefined }),
    },
    drag &&
      el('div.drag', { style: { left: share(Math.min(...drag) - from), width: share(Math.abs(drag[1] - drag[0])) } }),
    cursor !== undefined &&
      cursor >= from &&
      cursor <= to &&
      el('div.cursor', { style: { left: share(cursor - from) } }),
  );
}
