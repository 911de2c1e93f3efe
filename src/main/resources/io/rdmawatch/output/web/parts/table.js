/** @import { Address, Children } from '../lib/types.js' */
import { hrefWith } from '../lib/address.js';
import { el } from '../lib/element.js';
import { percent } from '../lib/format.js';
import { useSteady } from '../lib/steady.js';
import { h } from '../vendor/preact.js';

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Children} cell
 * @property {string} [style] `number` aligns it to the right, and `minor` hides it on a phone. In a stacked table, `wide` gives it a line
 * @property {string} [sort] the API's name for its order
 * @property {boolean} [ascending] whether that order is ascending
 */

/**
 * @template T
 * @typedef {object} Options
 * @property {Address} [address] with it, the columns that can be sorted say so. The first of them is the default
 * @property {(row: T) => string} [keyOf] for rows that change places
 * @property {boolean} [stacked] whether a phone shows each row on several lines
 */

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 * @param {Options<T>} [options]
 */
export function table(columns, rows, options = {}) {
  return h(/** @type {typeof Table<T>} */ (Table), { columns, rows, ...options });
}

/**
 * @template T
 * @param {{columns: Column<T>[], rows: T[]} & Options<T>} props
 */
function Table({ columns, rows, address, keyOf, stacked }) {
  const { list, items } = useSteady(rows, keyOf ?? (() => ''));
  const sorted = address?.query.get('sort') ?? columns.find((column) => column.sort)?.sort;
  const reversed = address?.query.get('reverse') === 'true';
  /** @param {Column<T>} column */
  const head = ({ title, style, sort, ascending = false }) => {
    if (!address || !sort) return el('th', { class: style, scope: 'col' }, title);
    const direction = ascending === reversed ? 'descending' : 'ascending';
    const href = hrefWith({ sort, reverse: sort === sorted && !reversed ? 'true' : undefined });
    return el(
      'th',
      { class: style, scope: 'col', 'aria-sort': sort === sorted ? direction : null },
      el('a', { href }, title),
    );
  };
  /** @param {(typeof items)[number]} item */
  const line = ({ row, attributes }) =>
    el(
      'tr',
      keyOf ? attributes : null,
      columns.map(({ cell, style }) => el('td', { class: style }, cell(row))),
    );
  return el(
    'div.scroll',
    null,
    el(
      'table',
      { class: stacked ? 'stacked' : '' },
      el('thead', null, el('tr', null, columns.map(head))),
      el('tbody', list, items.map(line)),
    ),
  );
}

/**
 * A share, as a bar and a number.
 * @param {number | undefined} share
 */
export function meter(share) {
  const bar = el('span.bar', null, el('span', { style: { width: `${Math.min(Math.max(share ?? 0, 0), 1) * 100}%` } }));
  return el('span.meter', null, share === undefined ? el('span', null) : bar, el('span', null, percent(share)));
}
