/** @import { Children } from '../lib/types.js' */
import { el } from '../lib/element.js';

/**
 * A form that stays on the page.
 * @param {{label: string, onSubmit: (values: Record<string, string>, form: HTMLFormElement) => void, children?: Children}} props
 *   fields that are left empty have no value
 */
export function Form({ label, onSubmit, children }) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    const values = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value).trim()]);
    onSubmit(Object.fromEntries(values.filter(([, value]) => value)), event.currentTarget);
  };
  return el('form.fields', { 'aria-label': label, onSubmit: submit }, children);
}

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 * @param {'input' | 'textarea'} [tag]
 */
export function field(label, attributes, tag = 'input') {
  return el(
    'label',
    { class: tag },
    el('span.name', null, label),
    el(tag, { autocomplete: 'off', spellcheck: false, ...attributes }),
  );
}
