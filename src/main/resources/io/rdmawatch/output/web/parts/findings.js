/** @import { ApiResult } from '../lib/api.js' */
/** @import { Children, Event, FabricFinding, Finding, Incident, JobLabel, Link, NodeFinding, Silenced } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { clock, firstOf, since, whole, asShown } from '../lib/format.js';
import { kindInWords } from '../lib/kinds.js';
import { useSteady } from '../lib/steady.js';
import { h } from '../vendor/preact.js';
import { endName, hrefOfSubject, linkName } from './ends.js';
import { BEST_FIRST, Badge, levelOfFinding } from './health.js';
import { prose } from './layout.js';

const MAX_HOSTS_NAMED = 8;
const MAX_JOBS_NAMED = 4;

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {Children} [title]
 * @property {string} [href]
 * @property {(Omit<Finding, 'since'> & {since?: string, port?: string})[]} findings worst first
 * @property {string[]} [hosts]
 * @property {Children} [more]
 */

/** @type {(link: Link) => Entry} */
export const ofLink = (link) => ({
  key: link.id,
  title: linkName(link),
  href: hrefOf('link', link.id),
  findings: link.findings,
});

/** @type {(finding: FabricFinding) => Entry} */
export const ofFabric = (finding) => ({
  key: `${finding.id} ${finding.kind} ${finding.action}`,
  title: finding.subject ? endName(finding.subject) : 'The subnet',
  href: finding.subject && hrefOf('device', finding.subject.guid),
  findings: [finding],
  hosts: finding.hosts,
});

/** @type {(incident: Incident) => Entry} */
export const ofIncident = ({ title, finding, size, members }) => ({
  key: `${finding.kind} ${members[0].id}`,
  title,
  findings: [finding],
  more: el(
    'details',
    null,
    el('summary', null, `Its ${whole(size)} findings`),
    members.map((member) => el('p', null, el('a', { href: hrefOfSubject(member.id) }, asShown(member.title)))),
    size > members.length && el('p.muted', null, `and ${whole(size - members.length)} more`),
  ),
});

/**
 * For the view of its own subject, which needs no title.
 * @type {(finding: Finding, place: number) => Entry}
 */
export const ofThis = (finding, place) => ({ key: `${place} ${finding.kind}`, findings: [finding] });

/** @type {(finding: NodeFinding, place: number) => Entry} */
export const ofNode = (finding, place) => {
  const { port, device } = finding;
  return {
    ...ofThis(finding, place),
    title: device ? `This host, ${port?.replace('/', ' port ') ?? device}` : 'This host',
    href: device && hrefOf('port', port ?? `${device}/1`),
  };
};

/**
 * Entries of one level keep their order, and silenced ones come last.
 * @param {Entry[]} entries
 */
export function worstFirst(entries) {
  /** @param {Entry} entry */
  const urgency = ({ findings: [worst] }) => (worst.silence ? -1 : BEST_FIRST.indexOf(worst.health));
  return entries.toSorted((one, other) => urgency(other) - urgency(one));
}

/** @param {{entries: Entry[], now: string}} props */
export function Findings({ entries, now }) {
  const { list, items } = useSteady(entries, (entry) => entry.key);
  return el(
    'ol.findings',
    list,
    items.map(({ row, attributes }) => item(row, attributes, now)),
  );
}

/**
 * @param {Entry} entry
 * @param {Record<string, unknown>} attributes
 * @param {string} now
 */
function item({ title, href, findings, hosts = [], more }, attributes, now) {
  const [worst] = findings;
  const level = levelOfFinding(worst);
  const lastDown = worst.kind === 'port_down' && worst.port && h(LastDown, { port: worst.port, now });
  const jobs = new Map(findings.flatMap((finding) => finding.jobs ?? []).map((job) => [job.id, job]));
  return el(
    'li',
    { ...attributes, class: level },
    el(
      'div.labels',
      null,
      h(Badge, { health: level }),
      el('span', null, findings.map((finding) => kindInWords(finding.exact_kind ?? finding.kind)).join(', ')),
      worst.since &&
        el('time', { dateTime: worst.since }, `first seen ${clock(worst.since, now)}, ${since(worst.since, now)} ago`),
    ),
    title && el('h3', null, href ? el('a', { href }, title) : title),
    // The fixes of a link's other findings are in its own view.
    evidence([...findings.map((finding) => finding.text), lastDown], worst.action),
    worst.silence && silenceInWords(worst.silence, now),
    hosts.length > 0 && el('p.muted', null, `Touches ${firstOf(hosts, MAX_HOSTS_NAMED)}`),
    jobs.size > 0 && jobsHit([...jobs.values()]),
    more,
  );
}

/**
 * @param {Children[]} texts
 * @param {string} action
 */
export function evidence(texts, action) {
  return el(
    'div.evidence',
    null,
    el(
      'div',
      null,
      texts.map((text) => (typeof text === 'string' ? el('p', null, prose(text)) : text)),
    ),
    action && el('p.action', null, el('strong', null, 'Do'), el('span', null, prose(action))),
  );
}

/**
 * A finding is held while a port flaps, so its first time is not when the port last went down.
 * @param {{port: string, now: string}} props
 */
function LastDown({ port, now }) {
  /** @type {ApiResult<{events: Event[]}>} */
  const { data } = useApi('events', { subject: port, q: 'port_down', limit: 3 });
  const time = data?.events.find((event) => event.kind === 'port_down')?.time;
  return time && el('p', null, `It last went down at ${clock(time, now)}, ${since(time, now)} ago.`);
}

/**
 * @param {Silenced} silence
 * @param {string} now
 */
function silenceInWords({ until, comment }, now) {
  return el(
    'p.muted',
    null,
    el('a', { href: hrefOf('silences') }, 'Silenced'),
    ` until ${clock(until, now)}`,
    comment && `: ${comment}`,
  );
}

/** @param {JobLabel} job */
export function jobAnchor({ id, name, user }) {
  return el(
    'a',
    { href: hrefOf('explain', '', { job: id }) },
    id.endsWith(`/${name}`) ? id : `${id} (${name}, ${user})`,
  );
}

/** @param {JobLabel[]} jobs */
function jobsHit(jobs) {
  return el(
    'p.muted',
    null,
    jobs.length === 1 ? 'Can hit job ' : 'Can hit jobs ',
    jobs.slice(0, MAX_JOBS_NAMED).map((job, place) => [place > 0 && ', ', jobAnchor(job)]),
    jobs.length > MAX_JOBS_NAMED && ` and ${jobs.length - MAX_JOBS_NAMED} more`,
  );
}
