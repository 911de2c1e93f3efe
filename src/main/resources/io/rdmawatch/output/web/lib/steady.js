import { useLayoutEffect, useRef } from '../vendor/hooks.js';

/** A pointer that has rested for longer is not about to click. */
const AIMING_MS = 4000;

/**
 * Keeps the row that has the focus, or that the pointer is aiming at, in its place while a live list changes around it.
 * @template T
 * @param {T[]} rows
 * @param {(row: T) => string} keyOf
 * @returns the rows to draw, each with the attributes for its element, and those for the element that holds them
 */
export function useSteady(rows, keyOf) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(rows);
  const aim = useRef({ key: /** @type {string | undefined} */ (undefined), at: 0 });
  const active = document.activeElement;
  const focused = active instanceof HTMLElement && ref.current?.contains(active) ? active : undefined;
  const held = keyAt(focused) ?? (performance.now() - aim.current.at < AIMING_MS ? aim.current.key : undefined);
  const place = shown.current.findIndex((row) => keyOf(row) === held);
  const fresh = rows.find((row) => keyOf(row) === held);
  const kept = place < 0 ? undefined : (fresh ?? (focused && shown.current[place]));
  shown.current = kept ? rows.filter((row) => row !== fresh).toSpliced(place, 0, kept) : rows;

  // An element that is moved loses the focus.
  useLayoutEffect(() => {
    if (focused?.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true });
  });
  return {
    list: {
      ref,
      onPointerMove: (/** @type {PointerEvent} */ { target }) =>
        (aim.current = { key: keyAt(target), at: performance.now() }),
      onPointerLeave: () => (aim.current = { key: undefined, at: 0 }),
    },
    items: shown.current.map((row) => ({
      row,
      attributes: { key: keyOf(row), 'data-key': keyOf(row), 'data-left': row === kept && !fresh ? '' : undefined },
    })),
  };
}

/** @param {EventTarget | null | undefined} target */
function keyAt(target) {
  return (target instanceof Element && target.closest('[data-key]')?.getAttribute('data-key')) || undefined;
}
