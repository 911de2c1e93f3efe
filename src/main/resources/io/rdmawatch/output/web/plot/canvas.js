// The axes and the lines, which uPlot draws. It is the largest file of the web UI, so it is loaded when first needed.
/** @import { Kind } from './kinds.js' */
import { dateTime } from '../lib/format.js';
import uPlot from '../vendor/uplot.js';

const DAY = 86_400;
const WHOLE_STEPS = Array.from({ length: 20 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/**
 * The margins are those of `.over` in plot.css.
 * @param {HTMLElement} holder inside a figure whose style gives the colours
 * @param {{kind: Kind, bars: boolean, width: number, height: number}} shape
 */
export function canvasIn(holder, { kind, bars, width, height }) {
  const figure = holder.closest('figure') ?? holder;
  const style = getComputedStyle(figure);
  const colours = [...figure.querySelectorAll('.swatch')].map((swatch) => getComputedStyle(swatch).color);
  const axis = { stroke: style.color, font: `11px ${style.fontFamily}`, ticks: { show: false }, gap: 6 };
  /** @type {uPlot.Options} */
  const options = {
    width,
    height,
    legend: { show: false },
    cursor: { show: false },
    padding: [8, 26, 0, 0],
    scales: {
      x: { range: (_, from, to) => [from, to] },
      y: { range: (_, __, top) => [0, Math.max(top * 1.15, kind.leastTop)] },
    },
    axes: [
      {
        ...axis,
        size: 22,
        space: 70,
        incrs: [
          5,
          10,
          15,
          30,
          60,
          120,
          300,
          600,
          900,
          1800,
          3600,
          7200,
          DAY / 8,
          DAY / 4,
          DAY / 2,
          DAY,
          2 * DAY,
          4 * DAY,
        ],
        grid: { show: false },
        values: (_, ticks, __, ___, step) => ticks.map((tick) => tickOf(tick, step)),
      },
      {
        ...axis,
        size: 64,
        ...(bars && { incrs: WHOLE_STEPS }),
        space: 28,
        grid: { stroke: style.borderTopColor, width: 1 },
        values: (_, ticks) => ticks.map((tick) => kind.format(tick / kind.scale)),
      },
    ],
    series: [
      {},
      ...colours.map((stroke, index) => ({
        stroke,
        points: { show: false },
        ...(bars
          ? { fill: stroke, width: 1, paths: uPlot.paths.bars?.({ size: [0.8] }) }
          : { width: 1.75, dash: index ? [5 * devicePixelRatio, 3 * devicePixelRatio] : [] }),
      })),
    ],
  };
  return new uPlot(options, [[], ...colours.map(() => [])], holder);
}

/** @type {(time: number, step: number) => string} */
function tickOf(time, step) {
  const text = dateTime(time * 1000);
  return step >= DAY || text.endsWith('00:00:00') ? text.slice(5, 10) : text.slice(11, step < 60 ? 19 : 16);
}
