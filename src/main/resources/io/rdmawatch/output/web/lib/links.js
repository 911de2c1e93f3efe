// What follows from a link's fields.
/** @import { Device, Link } from './types.js' */

/** @param {Pick<Device, 'name' | 'short_name'> & {guid?: string}} device */
export function nameOf(device) {
  return device.short_name || device.name || device.guid || '';
}

/**
 * What all spellings of a host's name have in common.
 * @param {string} name of a host, or of one of its adapters
 */
export function hostKey(name) {
  return name.trim().toLowerCase().split(/[ .:]/)[0];
}

/**
 * The share of the link's rate that a direction uses.
 * @param {number | undefined} bytesPerSecond
 * @param {{rate_bytes_per_second?: number}} link
 */
export function shareOf(bytesPerSecond, { rate_bytes_per_second: rate }) {
  return bytesPerSecond === undefined || !rate ? undefined : bytesPerSecond / rate;
}

/**
 * That of the busier direction.
 * @param {Link} link
 */
export function loadOf(link) {
  const known = [link.a, link.b].flatMap((side) => side.sent_bytes_per_second ?? []);
  return shareOf(known.length ? Math.max(...known) : undefined, link);
}

/** @param {Link} link */
export function widthAndSpeed(link) {
  return link.lanes ? `${link.lanes}x\u00a0${link.speed}` : link.state;
}

/**
 * The errors that both ends have counted since they were cleared. Each of them counts the same link-downs.
 * @param {Link} link
 */
export function errorsOf({ a, b }) {
  const all = [a, b].flatMap((side) => Object.values(side.error_totals)).reduce((sum, each) => sum + each, 0);
  return all - Math.min(a.error_totals.LinkDownedCounter ?? 0, b.error_totals.LinkDownedCounter ?? 0);
}
