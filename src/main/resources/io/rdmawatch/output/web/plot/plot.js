/** @import { Range, Values } from '../lib/series.js' */
/** @import uPlot from '../vendor/uplot.js' */
import { el } from '../lib/element.js';
import { clock } from '../lib/format.js';
import { nearest } from '../lib/series.js';
import { Theme } from '../lib/theme.js';
import { useWidth } from '../lib/width.js';
import { useContext, useEffect, useLayoutEffect, useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { Cursor } from './cursor.js';
import { KINDS } from './kinds.js';
import { useTimeline } from './timeline.js';

const SHORTEST_SPAN_SECONDS = 30;

/**
 * Lines over time, inside a `Timeline`. Its caption gives the values under the cursor, or else the latest.
 * With a `step` it has bars, each time is the middle of a step, and the caption gives the total in place of the latest.
 * @param {{kind: keyof typeof KINDS, times: number[], columns: Record<string, Values>, height: number, step?: number}} props
 */
export function Plot({ kind: name, times, columns, height, step = 0 }) {
  const kind = KINDS[name];
  const theme = useContext(Theme);
  const { ref, width } = useWidth();
  const { cursor, zoom } = useTimeline(times);
  const [canvas, setCanvas] = useState(/** @type {uPlot | undefined} */ (undefined));
  const lines = kind.lines.map(([column]) => columns[column]);
  const drawn = times.length > 1 && lines.some((line) => line.some((value) => value !== null));
  const last = times[times.length - 1];
  const [from, to] = zoom ?? [Math.min(times[0], last - SHORTEST_SPAN_SECONDS), last];
  /** @type {Range} */
  const range = [from - step / 2, to + step / 2];

  useEffect(() => {
    let holder = width && drawn ? ref.current : null;
    /** @type {uPlot | undefined} */
    let made;
    // If the file cannot be loaded the agent is gone, which the banner says.
    if (holder)
      import('./canvas.js').then(
        ({ canvasIn }) => holder && setCanvas((made = canvasIn(holder, { kind, bars: step > 0, width, height }))),
        () => {},
      );
    return () => {
      holder = null;
      setCanvas(undefined);
      made?.destroy();
    };
  }, [kind, theme, width, height, drawn]);
  // Before the next paint, which would show a new canvas with empty axes.
  useLayoutEffect(() => {
    canvas?.setData([times, ...lines.map((line) => line.map((value) => value && value * kind.scale))], false);
    canvas?.setScale('x', { min: range[0], max: range[1] });
  }, [canvas, times, columns, ...range]);

  const index = cursor === undefined ? undefined : nearest(times, cursor);
  const values = lines.map((line) =>
    kind.format(index !== undefined ? line[index] : step ? totalOf(line) : line.at(-1)),
  );
  const time = index !== undefined && timeOf(times[index], step, last);
  const labels = kind.lines.map(([, label]) => label);
  const reading = [time, ...labels.map((label, n) => `${label} ${values[n]}`)].filter(Boolean).join(', ');
  const absence = step ? 'Not watched' : times.length > 1 ? 'No counter gives this' : 'Waiting for more readings';
  return el(
    'figure.plot',
    { class: name },
    el(
      'figcaption',
      null,
      labels.map((label, n) => el('span', null, el('span.swatch', null), `${label} `, el('strong', null, values[n]))),
      el('time', null, time),
    ),
    el(
      'div.area',
      null,
      el('div.canvas', { ref, style: { height: `${height}px` }, 'data-absence': drawn ? null : absence }),
      drawn && h(Cursor, { times, lines, range, label: labels.join(' and '), reading }),
    ),
  );
}

/** @param {Values} line */
function totalOf(line) {
  return line.reduce((sum, value) => (value === null ? sum : (sum ?? 0) + value), null);
}

/** @type {(time: number, step: number, latest: number) => string} */
function timeOf(time, step, latest) {
  if (!step) return clock(time * 1000, latest * 1000);
  const [start, end] = [time - step / 2, time + step / 2].map((seconds) => seconds * 1000);
  return `${clock(start, latest * 1000).slice(0, -3)}–${clock(end, end).slice(0, -3)}`;
}
