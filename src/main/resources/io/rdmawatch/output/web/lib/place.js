// Keeps the user's place. The browser cannot, since a view has no height until its data has come.
/** @import { Address } from './types.js' */
import { useLayoutEffect, useRef } from '../vendor/hooks.js';
import { hrefOf, offsetOf } from './address.js';

const RESTORING_MS = 5000;

/** The lists that lead to a link or a device. */
const LISTS = new Map([
  ['fabric', 'Fabric'],
  ['cables', 'Cables'],
  ['cabling', 'Cabling'],
  ['explain', 'Explain'],
]);

/** @type {Map<string, number>} */
const positions = new Map();
let lastFabric = hrefOf('fabric');
/** @type {[string, string]} */
let list = ['Fabric', lastFabric];
let returning = false;
let restoring = false;

/** The name and the address of the list that led here, with its filter, order and page. */
export const lastList = () => list;

/** The next view is one that the user goes back to. */
export function noteReturn() {
  returning = true;
}

/** @param {Address} address */
export function usePlace(address) {
  const last = useRef(address);
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    const remember = () => restoring || positions.set(location.hash, scrollY);
    addEventListener('scroll', remember);
    return () => removeEventListener('scroll', remember);
  }, []);
  useLayoutEffect(() => {
    const before = last.current;
    const back = returning || history.state?.seen;
    last.current = address;
    returning = false;
    history.replaceState({ seen: true }, '');
    noteList(address.view);
    if (back) return restore(positions.get(location.hash) ?? 0);
    if (before.view !== address.view || before.id !== address.id) scrollTo(0, 0);
    else if (offsetOf(before) !== offsetOf(address)) showTopOfList();
    positions.set(location.hash, scrollY);
  }, [address]);
}

/** @param {string} view */
function noteList(view) {
  if (view === 'fabric') lastFabric = location.hash;
  const name = LISTS.get(view);
  if (name) list = [name, location.hash];
  else if (view !== 'link' && view !== 'device') list = ['Fabric', lastFabric];
}

function showTopOfList() {
  const top = scrollY + (document.querySelector('.card:has(.pager)')?.getBoundingClientRect().top ?? -scrollY);
  scrollTo(0, Math.min(scrollY, top < innerHeight / 2 ? 0 : top - 16));
}

/**
 * Follows the view as it fills, until the user takes over.
 * @param {number} position
 * @returns {() => void} which ends it
 */
function restore(position) {
  scrollTo(0, position);
  if (!position) return () => {};
  const growth = new ResizeObserver(() => scrollTo(0, position));
  const inputs = new AbortController();
  const timer = setTimeout(stop, RESTORING_MS);
  function stop() {
    restoring = false;
    growth.disconnect();
    inputs.abort();
    clearTimeout(timer);
  }
  restoring = true;
  growth.observe(document.body);
  for (const input of ['wheel', 'pointerdown', 'keydown']) addEventListener(input, stop, { signal: inputs.signal });
  return stop;
}
