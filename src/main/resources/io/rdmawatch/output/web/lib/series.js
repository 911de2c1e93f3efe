// Finding points and spans in a series whose times, in seconds, ascend.

const MIN_POINTS_SHOWN = 4;

/** @typedef {(number | null)[]} Values */
/** @typedef {[number, number]} Range */

/**
 * @param {number[]} times
 * @param {number} time
 */
export function nearest(times, time) {
  const after = times.findIndex((each) => each >= time);
  if (after <= 0) return after < 0 ? times.length - 1 : 0;
  return time - times[after - 1] < times[after] - time ? after - 1 : after;
}

/**
 * The index of the point in a range that is least like the others, and among equals the one nearest to a time.
 * An hour has more points than a plot has pixels, so the nearest alone would miss a spike.
 * @param {number[]} times
 * @param {Values[]} lines
 * @param {Range} range
 * @param {number} time
 */
export function outstanding(times, lines, [from, to], time) {
  const within = [...times.keys()].filter((index) => times[index] >= from && times[index] <= to);
  const medians = lines.map((line) => {
    const known = within.flatMap((index) => line[index] ?? []).sort((one, other) => one - other);
    return known[(known.length - 1) >> 1] ?? 0;
  });
  /** @type {(index: number) => number} */
  const oddness = (index) => Math.max(...lines.map((line, n) => Math.abs((line[index] ?? medians[n]) - medians[n])));
  within.sort(
    (one, other) => oddness(other) - oddness(one) || Math.abs(times[one] - time) - Math.abs(times[other] - time),
  );
  return within[0] ?? nearest(times, time);
}

/**
 * A range of another length around a time, within the series; undefined for all of it.
 * @param {number[]} times
 * @param {number} length
 * @param {number} centre
 * @returns {Range | undefined}
 */
export function around(times, length, centre) {
  const [first, last] = [times[0], times[times.length - 1]];
  const span = Math.max(length, ((last - first) / times.length) * MIN_POINTS_SHOWN);
  const from = Math.max(first, Math.min(centre - span / 2, last - span));
  return span < last - first ? [from, from + span] : undefined;
}
