/** @import { ApiResult } from '../lib/api.js' */
/** @import { Link, Page, Silence, ViewProps } from '../lib/types.js' */
import { hrefOf, offsetOf } from '../lib/address.js';
import { change, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { clock, sentence, since, asShown } from '../lib/format.js';
import { hostKey, nameOf } from '../lib/links.js';
import { Paged } from '../parts/controls.js';
import { Form, field } from '../parts/form.js';
import { Banner, Card, Empty, Heading, code, whenThere } from '../parts/layout.js';
import { useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';

/** What a silence can cover, by the API's name: a label, and an example. */
const TARGETS = new Map([
  ['hosts', ['Hosts', 'gpu[001-016]']],
  ['switch', ['A switch', 'leaf08']],
  ['link', ['A link or a port', 'leaf08/2 or mlx5_0/1']],
  ['node', ['This host', '']],
]);

/** @typedef {{page: Page, silences: Silence[]}} Silences */

/** Sends changes one at a time, and keeps what became of the last. Each is a `round`, after which a list asks again. */
function useChanges() {
  const [state, setState] = useState({ round: 0, busy: false, refusal: '' });
  /** @param {Parameters<typeof change>} request */
  const send = async (...request) => {
    setState((last) => ({ ...last, busy: true, refusal: '' }));
    const { data, problem = '', code: answered } = await change(...request);
    const refusal = data || answered ? problem : `${problem}; the list shows whether the agent got it`;
    setState((last) => ({ round: last.round + 1, busy: false, refusal }));
    return Boolean(data);
  };
  const banner =
    state.refusal &&
    el('div', { role: 'alert' }, h(Banner, { health: 'unhealthy', title: 'Not done' }, sentence(state.refusal)));
  return { ...state, send, banner };
}

/** @param {ViewProps} props */
export function SilencesView({ status, address }) {
  const changes = useChanges();
  /** @type {ApiResult<Silences>} */
  const result = useApi('silences', { offset: offsetOf(address), limit: 50 }, { round: changes.round });
  const named = [...TARGETS.keys()].find((name) => address.query.has(name));
  const offered = [...TARGETS].filter(([name]) => status.sweeps_fabric || name === 'link' || name === 'node');
  const [target, setTarget] = useState(named ?? (status.sweeps_fabric ? 'hosts' : 'node'));

  /** @type {(values: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  const add = async ({ name, ...rest }, form) => {
    if (!(await changes.send('POST', 'silences', {}, target === 'node' ? rest : { ...rest, [target]: name }))) return;
    for (const input of form.querySelectorAll('input')) if (input.name !== 'for') input.value = '';
  };
  const onChange = (/** @type {{currentTarget: HTMLSelectElement}} */ event) => setTarget(event.currentTarget.value);
  return [
    h(
      Heading,
      { title: 'Silences' },
      'For planned work and known faults. What is silenced is still shown, and this agent neither alerts nor drains for it.',
      status.sweeps_fabric && [
        ' Hosts judge their own ports too, and can still drain themselves: run ',
        code('rdmawatch silence add'),
        ' on each.',
      ],
    ),
    changes.banner,
    h(
      Card,
      { title: 'Add a silence' },
      h(
        Form,
        { label: 'Add a silence', onSubmit: add },
        el(
          'label.short',
          null,
          el('span.name', null, 'Covers'),
          el(
            'select',
            { value: target, onChange },
            offered.map(([value, [label]]) => el('option', { value }, label)),
          ),
        ),
        target !== 'node' &&
          field('Name', {
            key: target,
            name: 'name',
            required: true,
            defaultValue: address.query.get(target) ?? '',
            placeholder: TARGETS.get(target)?.[1],
          }),
        field('For', { name: 'for', required: true, defaultValue: '2h', placeholder: '30m, 2h or 7d' }),
        field('Comment', { name: 'comment', maxLength: 200, placeholder: 'A ticket, or a reason' }),
        el('button.button.primary', { type: 'submit', disabled: changes.busy }, 'Silence'),
      ),
    ),
    h(
      Card,
      { title: 'In force' },
      whenThere(result, ({ page, silences }) =>
        h(
          Paged,
          { page },
          silences.length ? silenceList(silences, changes, status.time) : h(Empty, { title: 'Nothing is silenced' }),
        ),
      ),
    ),
  ];
}

/** @param {{link: Link, now: string}} props */
export function SilencesOfLink({ link, now }) {
  const changes = useChanges();
  /** @type {ApiResult<Silences>} */
  const result = useApi('silences', {}, { round: changes.round });
  // A switch's short name is its own, and any other device's need not be.
  const name = link.b.type === 'switch' ? `${nameOf(link.b)}/${link.b.port}` : link.id;
  return h(
    Card,
    { title: 'Silence', aside: el('a', { href: hrefOf('silences', '', { link: name }) }, 'Silence this link') },
    changes.banner && el('div.padded', null, changes.banner),
    whenThere(result, ({ silences }) => {
      const own = silences.filter((silence) => covers(silence, link));
      return own.length ? silenceList(own, changes, now) : h(Empty, { title: 'This link is not silenced' });
    }),
  );
}

/** @type {(silence: Silence, link: Link) => boolean} */
function covers({ id, cover }, { a, b, findings }) {
  const hosts = [a, b].filter((end) => end.type === 'adapter').map((end) => hostKey(end.host ?? end.name));
  return (
    findings.some((finding) => finding.silence?.id === id) ||
    [a, b].some(({ guid, port }) => cover.devices.includes(guid) || cover.ports.includes(`${guid}/${port}`)) ||
    cover.hosts.some((host) => hosts.includes(hostKey(host)))
  );
}

/** @type {(silences: Silence[], changes: ReturnType<typeof useChanges>, now: string) => ReturnType<typeof el>} */
function silenceList(silences, { send, busy }, now) {
  return el(
    'ol.lines.silences',
    null,
    silences.map(({ id, what, until, comment }) =>
      el(
        'li',
        { key: id },
        el(
          'div',
          null,
          el('strong', null, asShown(what)),
          el('p.muted', null, `Until ${clock(until, now)}, in ${since(now, until)}`, comment && `: ${comment}`),
        ),
        el(
          'button.button',
          {
            type: 'button',
            disabled: busy,
            'aria-label': `End the silence of ${what}`,
            onClick: () => send('DELETE', 'silences', { id }),
          },
          'End',
        ),
      ),
    ),
  );
}
