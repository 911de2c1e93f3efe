// Controls keep their state in the address, so that every state can be pasted into a ticket.
/** @import { Address, Children, Page } from '../lib/types.js' */
/** @import { Parameters } from '../lib/address.js' */
import { hrefWith } from '../lib/address.js';
import { el } from '../lib/element.js';
import { whole } from '../lib/format.js';
import { useEffect, useRef, useState } from '../vendor/hooks.js';
import { whenThere } from './layout.js';

const TYPING_PAUSE_MS = 200;

/**
 * With `opens`, Enter asks the view to open its only result; see {@link useSoleResult}.
 * @param {{label: string, value: string, id?: string, opens?: boolean, go?: (parameters: Parameters) => void}} props
 */
export function TextFilter({ label, value, id, opens, go = (parameters) => location.replace(hrefWith(parameters)) }) {
  const [text, setText] = useState(value);
  const timer = useRef(0);
  useEffect(() => {
    if (!timer.current) setText(value);
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = ({ currentTarget: { value: typed } }) => {
    setText(typed);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = 0;
      go({ q: typed });
    }, TYPING_PAUSE_MS);
  };
  /** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
  const onKeyDown = ({ key, currentTarget: { value: typed } }) => {
    if (key !== 'Enter' || !opens) return;
    clearTimeout(timer.current);
    timer.current = 0;
    go({ q: typed, open: 1 });
  };
  return el('input', {
    id,
    type: 'search',
    value: text,
    onInput,
    onKeyDown,
    placeholder: label,
    'aria-label': label,
    maxLength: 200,
    autocomplete: 'off',
    spellcheck: false,
  });
}

/**
 * Opens the only result of a search that ended with Enter.
 * @param {Address} address
 * @param {string[] | undefined} results their addresses, once they are known for this search
 */
export function useSoleResult(address, results) {
  useEffect(() => {
    if (!results || !address.query.has('open') || !location.hash.includes('open=')) return;
    // Back then leads to the results, and not here again.
    location.replace(hrefWith({ open: undefined }));
    if (results.length !== 1) return;
    // The keyboard goes on in the view that opens.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    location.assign(results[0]);
  });
}

/**
 * One of a few values of a parameter.
 * @param {{address: Address, name: string, label: string, options: [string, string][], byDefault?: string}} props
 */
export function Choice({ address, name, label, options, byDefault = '' }) {
  const chosen = address.query.get(name) || byDefault;
  return el(
    'div.choice',
    { role: 'group', 'aria-label': label },
    options.map(([value, text]) =>
      el('a', { href: hrefWith({ [name]: value }), 'aria-current': value === chosen }, text),
    ),
  );
}

/**
 * One page of a list, and the way to the others. A page past the end, as in an old ticket, leads to the last one.
 * @param {{page: Page, asOf?: string, children?: Children}} props `asOf` keeps later pages of a growing list the same
 */
export function Paged({ page: { offset, limit, total }, asOf, children }) {
  /** @type {(to: number) => string} */
  const hrefTo = (to) => hrefWith(to > 0 ? { offset: to, as_of: asOf } : {});
  const pastTheEnd = offset > 0 && offset >= total;
  useEffect(() => {
    if (pastTheEnd) location.replace(hrefTo(Math.floor((total - 1) / limit) * limit));
  }, [pastTheEnd, offset, total]);
  if (pastTheEnd) return whenThere({}, () => null);
  /** @type {(label: string, to: number, possible: boolean) => ReturnType<typeof el>} */
  const step = (label, to, possible) =>
    el('a.button', possible ? { href: hrefTo(to) } : { 'aria-disabled': true }, label);
  return [
    children,
    (offset > 0 || total > limit) &&
      el(
        'nav.pager',
        { 'aria-label': 'Pages' },
        el('span', null, `${whole(offset + 1)}–${whole(Math.min(offset + limit, total))} of ${whole(total)}`),
        step('Previous', offset - limit, offset > 0),
        step('Next', offset + limit, offset + limit < total),
      ),
  ];
}
