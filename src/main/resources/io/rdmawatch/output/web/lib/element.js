/** @import { Children } from './types.js' */
import { h } from '../vendor/preact.js';

/**
 * An element, as in `el('a.name', { href }, text)`. Children are always text or elements, never markup.
 * @param {string} selector a tag and its classes
 * @param {(Record<string, unknown> & {class?: string}) | null} attributes
 * @param {Children[]} children
 */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const names = [...classes, attributes?.class ?? ''].join(' ').trim();
  return h(tag, { ...attributes, class: names || undefined }, ...children);
}
