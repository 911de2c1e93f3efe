// Quantities for people. Prefixes are decimal, as link speeds are. What is not known is a dash, never a zero.

export const ABSENT = '–';

const PREFIXES = ['', 'k', 'M', 'G', 'T', 'P', 'E'];
const WHOLE = new Intl.NumberFormat('en');
const DATE = new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'medium' });

/** @typedef {number | null | undefined} Maybe */

/**
 * @param {number} value
 * @returns {[number, string]} three digits and their prefix
 */
function scaled(value) {
  // Rounded first, so that 999,999 is 1 M and not 1000 k.
  const rounded = Number(value.toPrecision(3));
  const step = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), PREFIXES.length - 1);
  return [Number((rounded / 1000 ** step).toPrecision(3)), PREFIXES[step]];
}

/** @param {Maybe} bytesPerSecond */
export function bitRate(bytesPerSecond) {
  return bytesPerSecond == null ? ABSENT : `${scaled(bytesPerSecond * 8).join('\u00a0')}b/s`;
}

/** @param {number} value */
export function compact(value) {
  return scaled(value).join('');
}

/** @param {Maybe} perSecond */
export function eventRate(perSecond) {
  return perSecond == null ? ABSENT : `${compact(perSecond)}/s`;
}

/** @param {number | string} value a string keeps all 64 bits */
export function whole(value) {
  return WHOLE.format(typeof value === 'string' ? BigInt(value) : Math.round(value));
}

/**
 * @param {number} value
 * @param {string} noun
 * @param {string} [plural]
 */
export function count(value, noun, plural = `${noun}s`) {
  return `${whole(value)} ${value === 1 ? noun : plural}`;
}

/** @param {Maybe} share */
export function percent(share) {
  return share == null ? ABSENT : `${Math.round(share * 100)}\u00a0%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds > 0 && seconds < 1) return `${Math.ceil(seconds * 1000)}\u00a0ms`;
  if (seconds < 90) return `${Math.round(seconds)}\u00a0s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)}\u00a0min`;
  if (seconds < 48 * 3600) return `${Math.round(seconds / 3600)}\u00a0h`;
  return `${Math.round(seconds / 86400)}\u00a0days`;
}

/**
 * By the agent's clock, which the browser's need not match.
 * @param {string} time
 * @param {string} now
 */
export function since(time, now) {
  return duration(Math.max(0, Math.round((Date.parse(now) - Date.parse(time)) / 1000)));
}

/**
 * `2026-01-31 14:05:09`, in the browser's time zone.
 * @param {string | number} time
 */
export function dateTime(time) {
  return DATE.format(new Date(time));
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} word such as `link_up` */
export function stateInWords(word) {
  return capital(word.replaceAll('_', ' '));
}

/** @param {string} text */
export function sentence(text) {
  return capital(text).replace(/[^.]$/, '$&.');
}

/**
 * The time of day, and the date as well unless it is that of now.
 * @param {string | number} time
 * @param {string | number} now
 */
export function clock(time, now) {
  const text = dateTime(time);
  return text.startsWith(dateTime(now).slice(0, 11)) ? text.slice(11) : text;
}

/**
 * @param {{from: string, to: string}} span
 * @param {string} now
 */
export function timeSpan({ from, to }, now) {
  return `${clock(from, now)} to ${clock(to, dateTime(from).slice(0, 10) === dateTime(to).slice(0, 10) ? to : 0)}`;
}

/**
 * A bit error ratio, as in `3.3e-10`.
 * @param {Maybe} value
 */
export function ratio(value) {
  return value == null ? ABSENT : value === 0 ? '0' : value.toExponential(1);
}

/**
 * The first few of many, as in `a, b and 3 more`.
 * @param {string[]} names
 * @param {number} most
 */
export function firstOf(names, most) {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${whole(names.length - most)} more` : '');
}

/**
 * One of the agent's sentences, with a link's arrow, and managed switches by the short names that the lists give them.
 * @param {string} text
 */
export function asShown(text) {
  return text.replaceAll(' <-> ', ' ⟷ ').replace(/MF\d+;([^:\s]+):[^/\s]+\/U1\b/g, '$1');
}
