/** @import { ApiResult } from '../lib/api.js' */
/** @import { Children } from '../lib/types.js' */
/** @import { Level } from './health.js' */
import { el } from '../lib/element.js';
import { asShown, sentence } from '../lib/format.js';
import { noteReturn } from '../lib/place.js';
import { useContext, useLayoutEffect, useRef } from '../vendor/hooks.js';
import { createContext, h } from '../vendor/preact.js';
import { Mark } from './health.js';

/** @param {{title: Children, aside?: Children, children?: Children}} props */
export function Card({ title, aside, children }) {
  return el('section.card', null, el('header', null, el('h2', null, title), aside), children);
}

/** The agent's host, which tells the browser's tabs of two agents apart. */
export const Hostname = createContext(/** @type {string | undefined} */ (undefined));

/**
 * The top of a view, which also names the browser's tab.
 * @param {{title: Children, health?: Level, parent?: [string, string], children?: Children}} props
 */
export function Heading({ title, health, parent, children }) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const hostname = useContext(Hostname);
  useLayoutEffect(() => {
    document.title = [...new Set([ref.current?.textContent, hostname, 'rdmawatch'])].filter(Boolean).join(' · ');
  });
  useLayoutEffect(() => () => void (document.title = 'rdmawatch'), []);
  return el(
    'div.heading',
    null,
    parent && el('a.parent', { href: parent[1], onClick: noteReturn }, `← ${parent[0]}`),
    el('h1', { ref }, health && h(Mark, { health, size: 28 }), el('span', null, title)),
    children && el('p', null, children),
  );
}

/** @param {{title: string, children?: Children}} props */
export function Empty({ title, children }) {
  return el('div.empty', null, el('strong', null, title), children && el('p', null, children));
}

/** @param {{health: Level, title: string, children?: Children}} props */
export function Banner({ health, title, children }) {
  return el(
    'p.banner',
    { class: health },
    h(Mark, { health }),
    el('span', null, el('strong', null, `${title}. `), children),
  );
}

/**
 * Names and values. A value that is not known is left out with its name.
 * @param {{facts: [string, Children][]}} props
 */
export function Facts({ facts }) {
  const known = facts.filter(([, value]) => value !== undefined && value !== '' && value !== false);
  return el(
    'dl.facts',
    null,
    known.map(([name, value]) => el('div', null, el('dt', null, name), el('dd', null, value))),
  );
}

/** @param {string | undefined} text */
export function code(text) {
  return text && el('code', null, text);
}

/**
 * A sentence of the agent's. No line ends inside a name, a flag or a number such as `1e-12`.
 * @param {string} text
 */
export function prose(text) {
  return asShown(text)
    .split(/(\S*-\S+)/)
    .map((part, place) => (place % 2 ? el('span.word', null, part) : part));
}

/**
 * Stands for what the agent was not started with.
 * @param {{title: string, flags: string, children?: Children}} props
 */
export function Off({ title, flags, children }) {
  return h(Empty, { title }, 'Start the agent with ', code(flags), children ? [' ', children] : '', '.');
}

/**
 * The content once its data is there, and until then the reason why not.
 * @template T
 * @param {ApiResult<T>} result
 * @param {(data: T) => Children} content
 */
export function whenThere({ data, problem, code }, content) {
  if (data) return content(data);
  if (!problem) return el('div.empty.loading', { 'aria-busy': true }, 'Loading…');
  return h(Empty, { title: code === 404 ? 'Not found' : 'No data' }, sentence(problem));
}
