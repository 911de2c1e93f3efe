/** @import { Health, Span } from './types.js' */

/** @typedef {{kind: string, place: string, counter: string, amount: number, span: Span, timed: boolean}} Counted */
/** @typedef {{kind: string, health: Health, text: string, span: Span, times: number, silenced: boolean}} Episode */
/** @typedef {{window: Span, unwatched: Span[], troubles: {findings: Episode[]}[], step_seconds: number, counts: Counted[]}} History */

/** @param {string} time */
const secondsOf = (time) => Date.parse(time) / 1000;

/**
 * The errors and link-downs of each step, by its middle. A step that nobody watched has no value.
 * @param {History} history
 */
export function stepsOf({ window, unwatched, step_seconds: step, counts }) {
  const [from, to] = [secondsOf(window.from), secondsOf(window.to)];
  const first = Math.floor(from / step);
  const starts = Array.from({ length: Math.floor(to / step) - first + 1 }, (_, n) => (first + n) * step);
  const byStep = Map.groupBy(counts, ({ span }) =>
    Math.min(Math.floor(secondsOf(span.to) / step) - first, starts.length - 1),
  );
  /** @param {number} start */
  const watched = (start) =>
    !unwatched.some(
      (gap) => secondsOf(gap.from) <= Math.max(start, from) && secondsOf(gap.to) >= Math.min(start + step, to),
    );
  /** @type {(kind: string, join: (amounts: number[]) => number) => (number | null)[]} */
  const column = (kind, join) =>
    starts.map((start, n) => {
      const amounts = (byStep.get(n) ?? []).filter((each) => each.kind === kind).map((each) => each.amount);
      return amounts.length ? join(amounts) : watched(start) ? 0 : null;
    });
  return {
    times: starts.map((start) => start + step / 2),
    columns: {
      link_error: column('link_error', (amounts) => amounts.reduce((sum, each) => sum + each)),
      // Both ends count the same link-downs.
      link_down: column('link_down', (amounts) => Math.max(...amounts)),
    },
  };
}
