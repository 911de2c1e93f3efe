import { ABSENT, bitRate, compact, eventRate } from '../lib/format.js';

/**
 * @typedef {object} Kind
 * @property {[string, string][]} lines each one's column and label; the second is dashed
 * @property {(value: number | null | undefined) => string} format
 * @property {number} scale from the API's unit to that of the axis, whose ticks are round
 * @property {number} leastTop keeps a flat line at the bottom
 */

/** @type {Kind['format']} */
const amount = (value) => (value == null ? ABSENT : compact(value));

/** @satisfies {Record<string, Kind>} */
export const KINDS = {
  traffic: {
    lines: [
      ['received_bytes_per_second', 'In'],
      ['sent_bytes_per_second', 'Out'],
    ],
    format: bitRate,
    scale: 8,
    leastTop: 1000,
  },
  errors: {
    lines: [
      ['link_errors_per_second', 'Link errors'],
      ['other_errors_per_second', 'Other errors'],
    ],
    format: eventRate,
    scale: 1,
    leastTop: 1,
  },
  pauses: {
    lines: [
      ['paused', 'Paused'],
      ['pausing', 'Pausing'],
    ],
    format: (share) => (share == null ? ABSENT : `${Number((share * 100).toPrecision(2))}\u00a0%`),
    scale: 100,
    leastTop: 1,
  },
  link_error: { lines: [['link_error', 'Link errors']], format: amount, scale: 1, leastTop: 4 },
  link_down: { lines: [['link_down', 'Link-downs']], format: amount, scale: 1, leastTop: 4 },
};
