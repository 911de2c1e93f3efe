// A view's address is the hash: #/VIEW/ID?QUERY.
/** @import { Address } from './types.js' */
import { useEffect, useState } from '../vendor/hooks.js';

/** @typedef {Record<string, string | number | undefined>} Parameters */

/** @returns {Address} */
function current() {
  const [, view = '', id = '', query = ''] = /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  try {
    return { view, id: decodeURIComponent(id), query: new URLSearchParams(query) };
  } catch {
    return { view, id, query: new URLSearchParams(query) };
  }
}

export function useAddress() {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const update = () => setAddress(current());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return address;
}

/**
 * `?a=1`, without the parameters that are empty.
 * @param {Parameters} parameters
 */
export function queryOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

/**
 * @param {string} view
 * @param {string} [id]
 * @param {Parameters} [parameters]
 */
export function hrefOf(view, id = '', parameters = {}) {
  const path = id && `/${id.split('/').map(encodeURIComponent).join('/')}`;
  return `#/${view}${path}${queryOf(parameters)}`;
}

/**
 * The present address with other parameters. A changed list starts at its first page again.
 * @param {Parameters} changes
 */
export function hrefWith(changes) {
  const { view, id, query } = current();
  return hrefOf(view, id, { ...Object.fromEntries(query), offset: undefined, as_of: undefined, ...changes });
}

/** @param {Address} address */
export function offsetOf(address) {
  const text = address.query.get('offset') ?? '';
  return /^\d{1,6}$/.test(text) ? Number(text) : 0;
}

/**
 * The values of some parameters; empty where one is not given.
 * @param {Address} address
 * @param {string[]} names
 */
export function valuesOf(address, ...names) {
  return names.map((name) => address.query.get(name) ?? '');
}
