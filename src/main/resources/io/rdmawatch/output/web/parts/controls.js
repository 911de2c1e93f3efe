// Controls keep their state in the address, so that every state can be pasted into a ticket.
/** @import { Address, Page } from '../lib/types.js' */
import { hrefWith } from '../lib/address.js';
import { el } from '../lib/element.js';
import { whole } from '../lib/format.js';
import { useEffect, useRef, useState } from '../vendor/hooks.js';

const TYPING_PAUSE_MS = 200;

/** @param {{label: string, value: string, id?: string, onChange?: (text: string) => void}} props */
export function TextFilter({ label, value, id, onChange = (q) => location.replace(hrefWith({ q })) }) {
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
      onChange(typed);
    }, TYPING_PAUSE_MS);
  };
  return el('input', {
    id,
    type: 'search',
    value: text,
    onInput,
    placeholder: label,
    'aria-label': label,
    maxLength: 200,
    autocomplete: 'off',
    spellcheck: false,
  });
}

/**
 * One of a few values of a parameter; the empty value is the default.
 * @param {{address: Address, name: string, label: string, options: [string, string][]}} props
 */
export function Choice({ address, name, label, options }) {
  const chosen = address.query.get(name) ?? '';
  return el(
    'div.choice',
    { role: 'group', 'aria-label': label },
    options.map(([value, text]) =>
      el('a', { href: hrefWith({ [name]: value }), 'aria-current': value === chosen }, text),
    ),
  );
}

/** @param {{page: Page}} props */
export function Pager({ page: { offset, limit, total } }) {
  if (offset === 0 && total <= limit) return null;
  /** @type {(label: string, to: number, possible: boolean) => ReturnType<typeof el>} */
  const step = (label, to, possible) =>
    el('a.button', possible ? { href: hrefWith({ offset: to || undefined }) } : { 'aria-disabled': true }, label);
  const shown = offset < total ? `${whole(offset + 1)}–${whole(Math.min(offset + limit, total))}` : 'None';
  return el(
    'nav.pager',
    { 'aria-label': 'Pages' },
    el('span', null, `${shown} of ${whole(total)}`),
    step('Previous', Math.max(0, Math.min(offset, total) - limit), offset > 0),
    step('Next', offset + limit, offset + limit < total),
  );
}
