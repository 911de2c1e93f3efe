// Plots of one time share a cursor and a zoom.
/** @import { Range } from '../lib/series.js' */
/** @import { Children } from '../lib/types.js' */
import { el } from '../lib/element.js';
import { around } from '../lib/series.js';
import { useContext, useEffect, useState } from '../vendor/hooks.js';
import { createContext, h } from '../vendor/preact.js';

/** @typedef {{cursor?: number, zoom?: Range}} View */

const Shared = createContext({
  view: /** @type {View} */ ({}),
  change: /** @type {(changes: View) => void} */ (() => {}),
});

/** @param {{of?: string, children?: Children}} props it starts afresh when what it is `of` changes */
export function Timeline({ of, children }) {
  const [view, setView] = useState(/** @type {View} */ ({}));
  useEffect(() => setView({}), [of]);
  /** @param {View} changes */
  const change = (changes) => setView((last) => ({ ...last, ...changes }));
  return h(Shared.Provider, { value: { view, change } }, children);
}

/** @param {number[]} times */
export function useTimeline(times) {
  const { view, change } = useContext(Shared);
  const last = times[times.length - 1];
  // A zoom on what has since left the last hour shows nothing.
  const zoom = view.zoom && view.zoom[1] > times[0] ? view.zoom : undefined;
  const [from, to] = zoom ?? [times[0], last];
  /** @param {number} factor of the span, around the cursor or else the latest point shown */
  const zoomBy = (factor) =>
    change({ zoom: around(times, (to - from) * factor, view.cursor ?? (to === last ? to : (from + to) / 2)) });
  return { cursor: view.cursor, zoom, change, zoomBy };
}

/** @param {{times?: number[]}} props */
export function ZoomButtons({ times = [] }) {
  const { zoom, change, zoomBy } = useTimeline(times);
  return el(
    'div.zoom',
    null,
    zoom && el('button.button', { type: 'button', onClick: () => change({ zoom: undefined }) }, 'Show all'),
    el('button.button', { type: 'button', onClick: () => zoomBy(1 / 3) }, 'Zoom in'),
  );
}
