/** @import { ApiResult } from '../lib/api.js' */
/** @import { Address, Device, Health, Page } from '../lib/types.js' */
/** @import { Fault } from './cabling.js' */
import { hrefOf, offsetOf } from '../lib/address.js';
import { SLOWLY, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { capital } from '../lib/format.js';
import { nameOf } from '../lib/links.js';
import { shortening } from '../lib/names.js';
import { Choice, Paged } from '../parts/controls.js';
import { kindInWords } from '../lib/kinds.js';
import { BEST_FIRST, Mark } from '../parts/health.js';
import { Card, Empty, whenThere } from '../parts/layout.js';
import { h } from '../vendor/preact.js';

const HOSTS_PER_PAGE = 64;
const LETTERS_IN_A_CELL = 12;

/** @typedef {{rail: string, leaf?: Device & {port: number}, link?: string, expected?: {device: string, port?: string}, health: Health, findings: number[]}} Cell */
/** @typedef {{name: string, group?: number, cells: Cell[]}} Row */
/** @typedef {{page: Page, rails: string[], hosts: Row[]}} Rails */

/**
 * Hosts by rails. In a column of one group every cell names the same leaf, so one that does not stands out.
 * @param {{address: Address, hosts: number, findings: Fault[]}} props
 */
export function RailsCard({ address, hosts, findings }) {
  // On a fabric of many pages, the first would hardly ever show a fault.
  const byDefault = hosts > HOSTS_PER_PAGE && findings.length ? 'findings' : 'all';
  const marked = (address.query.get('show') || byDefault) === 'findings';
  /** @type {ApiResult<Rails>} */
  const result = useApi(
    'cabling/rails',
    { with_findings: String(marked), offset: offsetOf(address), limit: HOSTS_PER_PAGE },
    SLOWLY,
  );
  const choice = h(Choice, {
    address,
    name: 'show',
    label: 'Hosts',
    byDefault,
    options: [
      ['all', 'All'],
      ['findings', 'With findings'],
    ],
  });
  return h(
    Card,
    { title: 'Hosts by rails', aside: choice },
    whenThere(result, (rails) =>
      h(
        Paged,
        { page: rails.page },
        rails.hosts.length
          ? grid(rails, findings)
          : h(Empty, { title: marked ? 'No finding is about a rail' : 'No host is known' }),
      ),
    ),
  );
}

/** @type {(rails: Rails, findings: Fault[]) => ReturnType<typeof el>} */
function grid({ rails: all, hosts }, findings) {
  const cells = hosts.flatMap((host) => host.cells);
  const rails = all.filter((rail) => cells.some((each) => each.rail === rail));
  const shorten = shortening(
    cells.flatMap(({ leaf }) => (leaf ? [nameOf(leaf)] : [])),
    LETTERS_IN_A_CELL,
  );
  /** @param {Row} host */
  const row = (host) =>
    el(
      'tr',
      null,
      el(
        'th',
        { scope: 'row' },
        el('a.quiet', { href: hrefOf('fabric', '', { q: host.name }) }, host.name),
        signOf(host),
      ),
      rails.map((rail) =>
        el(
          'td',
          null,
          host.cells.filter((each) => each.rail === rail).map((each) => cell(each, findings, shorten)),
        ),
      ),
    );
  return el(
    'div.scroll',
    null,
    el(
      'table.rails',
      null,
      el(
        'thead',
        null,
        el(
          'tr',
          null,
          ['Host', ...rails].map((title) => el('th', { scope: 'col' }, title)),
        ),
      ),
      [...Map.groupBy(hosts, (host) => host.group).values()].map((group) => el('tbody', null, group.map(row))),
    ),
  );
}

/**
 * Beside the name, since a narrow screen may have the marked cell out of sight.
 * @param {Row} host
 */
function signOf({ cells }) {
  const health = BEST_FIRST.findLast((level) => cells.some((each) => each.health === level));
  return health && health !== 'healthy' && h(Mark, { health, size: 13 });
}

/** @type {(cell: Cell, findings: Fault[], shorten: (name: string) => string) => ReturnType<typeof el>} */
function cell({ leaf, link, expected, health, findings: places }, findings, shorten) {
  const href = link && hrefOf('link', link);
  const name = leaf ? shorten(nameOf(leaf)) : 'Missing';
  const where = leaf && `${nameOf(leaf)} port ${leaf.port}`;
  if (!places.length) return el('a.rail', { href, title: where }, name);
  const fault = findings[places[0]];
  const remark = expected
    ? `Belongs on ${shorten(expected.device)}${expected.port ? ` port ${expected.port}` : ''}`
    : fault && capital(kindInWords(fault.kind));
  const level = health === 'healthy' ? 'note' : health;
  return el(
    'a.rail.marked',
    {
      href,
      class: `${level} ${leaf ? '' : 'missing'} ${expected || !leaf ? 'misplaced' : ''}`,
      title: fault?.text ?? where,
    },
    el('strong', null, h(Mark, { health: level, size: 14 }), name),
    el('span', null, remark),
  );
}
