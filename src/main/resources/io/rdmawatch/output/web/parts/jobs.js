/** @import { Job } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { clock, whole } from '../lib/format.js';
import { table } from './table.js';

/**
 * Each job leads to its explanation.
 * @param {Job[]} jobs
 * @param {string} now
 */
export function jobTable(jobs, now) {
  return table(
    [
      { title: 'Job', cell: ({ id }) => el('a', { href: hrefOf('explain', '', { job: id }) }, id) },
      { title: 'Name', cell: ({ name }) => el('bdi', null, name) },
      { title: 'User', style: 'minor', cell: ({ user }) => user },
      { title: 'Hosts', style: 'number', cell: ({ hosts }) => whole(hosts.length) },
      { title: 'Started', style: 'number minor', cell: ({ start }) => clock(start, now) },
      { title: 'Ended', style: 'number', cell: ({ end }) => (end ? clock(end, now) : 'Running') },
    ],
    jobs,
    { keyOf: ({ id, start }) => `${id} ${start}` },
  );
}
