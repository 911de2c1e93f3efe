/** @import { ApiResult } from '../lib/api.js' */
/** @import { Address, Job, Page, Status, ViewProps } from '../lib/types.js' */
import { hrefOf, offsetOf, valuesOf } from '../lib/address.js';
import { SLOWLY, hasSource, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { inAgentsTerms, inUsersTerms } from '../lib/times.js';
import { Paged, TextFilter, useSoleResult } from '../parts/controls.js';
import { Form, field } from '../parts/form.js';
import { jobTable } from '../parts/jobs.js';
import { Card, Empty, Heading, Off, code, whenThere } from '../parts/layout.js';
import { useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { Explanation } from './explanation.js';

const WAYS = [
  ['job', 'A job'],
  ['hosts', 'Hosts and a time'],
  ['log', 'Log lines'],
];

/** Too long for an address, and still wanted after a look at a suspect. */
let pasted = '';

/** @param {ViewProps} props */
export function ExplainView({ status, address }) {
  const [by, job, hosts, since, until, sent] = valuesOf(address, 'by', 'job', 'hosts', 'since', 'until', 'sent');
  const [round, setRound] = useState(0);
  const way = by || (hosts || (!job && !hasSource(status, 'jobs')) ? 'hosts' : 'job');
  const log = way === 'log' && sent ? pasted : '';
  const question = Object.fromEntries(Object.entries({ job, hosts, since, until, log }).filter(([, value]) => value));
  const asked = job || log || hosts;

  /** @param {Record<string, string>} values */
  const ask = ({ log: lines, since: from, until: to, ...rest }) => {
    pasted = lines ?? pasted;
    const times = { since: inAgentsTerms(from), until: inAgentsTerms(to) };
    location.assign(hrefOf('explain', '', { by: way, ...rest, ...times, sent: lines && 1 }));
    setRound(round + 1);
  };
  const choice = el(
    'div.choice',
    { role: 'group', 'aria-label': 'Start from' },
    WAYS.map(([name, label]) =>
      el('a', { href: hrefOf('explain', '', { by: name }), 'aria-current': name === way }, label),
    ),
  );
  const submit = el('button.button.primary', { type: 'submit' }, 'Explain');
  return [
    h(
      Heading,
      { title: job ? `Explain job ${job}` : 'Explain' },
      !asked && 'Why did a job fail or slow down? The answer comes from what this agent has recorded.',
    ),
    h(
      Card,
      { title: 'Start from', aside: choice },
      h(
        Form,
        { key: `${address.query}`, label: 'Question', onSubmit: ask },
        fieldsOf(way, { job, hosts, since, until }),
        submit,
      ),
    ),
    asked ? h(Explanation, { question, round, status }) : way === 'job' && h(JobsCard, { status, address }),
  ];
}

/**
 * @param {string} way
 * @param {Record<string, string>} given
 */
function fieldsOf(way, { job, hosts, since, until }) {
  if (way === 'job')
    return field('Job', { name: 'job', defaultValue: job, required: true, placeholder: 'Its id, or NAMESPACE/NAME' });
  const byLog = way === 'log';
  return [
    byLog &&
      field(
        "The end of the job's output",
        {
          name: 'log',
          defaultValue: pasted,
          required: true,
          rows: 6,
          placeholder: 'NCCL WARN NET/IB : Got completion from peer …',
        },
        'textarea',
      ),
    field(byLog ? 'Hosts, if the log does not name all' : 'Hosts', {
      name: 'hosts',
      defaultValue: hosts,
      required: !byLog,
      placeholder: 'gpu[001-016]',
    }),
    field('From, in your time zone', {
      name: 'since',
      defaultValue: inUsersTerms(since) || (byLog ? '' : '1h'),
      placeholder: '2h, 14:05 or 2026-01-31 14:05',
    }),
    field('To', { name: 'until', defaultValue: inUsersTerms(until), placeholder: 'now' }),
  ];
}

/** @param {{status: Status, address: Address}} props */
function JobsCard({ status, address }) {
  const [q] = valuesOf(address, 'q');
  const known = hasSource(status, 'jobs');
  /** @type {ApiResult<{page: Page, jobs: Job[]}>} */
  const result = useApi(known && 'jobs', { q, offset: offsetOf(address), limit: 25 }, SLOWLY);
  useSoleResult(
    address,
    result.outdated ? undefined : result.data?.jobs.map((job) => hrefOf('explain', '', { job: job.id })),
  );
  const title = 'Jobs of the last day';
  if (!known)
    return h(
      Card,
      { title },
      h(Off, { title: 'This agent knows no jobs', flags: '--fabric --jobs.source slurm' }, 'or ', code('kubernetes')),
    );
  return h(
    Card,
    {
      title,
      aside: el('div.filters', null, h(TextFilter, { label: 'Filter by name, user or host', value: q, opens: true })),
    },
    whenThere(result, ({ page, jobs }) =>
      h(
        Paged,
        { page },
        jobs.length ? jobTable(jobs, status.time) : h(Empty, { title: q ? 'No job matches' : 'No job has been seen' }),
      ),
    ),
  );
}
