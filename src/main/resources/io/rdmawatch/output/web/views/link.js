/** @import { ApiResult } from '../lib/api.js' */
/** @import { Count, FabricFinding, Finding, JobLabel, Link, Side, Status, ViewProps } from '../lib/types.js' */
/** @import { Level } from '../parts/health.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf } from '../lib/address.js';
import { SLOWLY, hasSource, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { bitRate, capital, duration, percent } from '../lib/format.js';
import { nameOf, shareOf, widthAndSpeed } from '../lib/links.js';
import { lastList } from '../lib/place.js';
import { counterValue } from '../parts/counter.js';
import { endName, linkName } from '../parts/ends.js';
import { RecentEvents } from '../parts/events.js';
import { Findings, jobAnchor, ofFabric, ofThis } from '../parts/findings.js';
import { levelOfLink } from '../parts/health.js';
import { Card, Empty, Facts, Heading, Off, code, whenThere } from '../parts/layout.js';
import { table } from '../parts/table.js';
import { h } from '../vendor/preact.js';
import { CableCard } from './cable.js';
import { HistoryCard } from './history.js';
import { SilencesOfLink } from './silences.js';
import { withoutFabric } from './unswept.js';

/** @typedef {{name: string, unit: string, a?: Count, b?: Count}} Counter */

const SIDES = /** @type {const} */ (['a', 'b']);

/** @param {ViewProps} props */
export function LinkView({ status, address }) {
  const { fabric, time: now } = status;
  /** @type {ApiResult<{link: Link, causes: FabricFinding[], counters: Counter[]}>} */
  const result = useApi(fabric && 'fabric/link', { id: address.id });
  if (!fabric) return withoutFabric(status);
  const span = fabric.span_seconds
    ? `Traffic is the mean over ${duration(fabric.span_seconds)}.`
    : 'Errors and traffic show after the next sweep.';
  const history = h(HistoryCard, { of: 'links', address, now });
  const events = h(RecentEvents, { filter: { subject: address.id } });
  // An explanation or an event may name a link that has since been moved.
  if (result.code === 404)
    return [h(Heading, { title: 'Link', parent: lastList() }), whenThere(result, () => null), history, events];
  return whenThere(result, ({ link, causes, counters }) => {
    const { level, words } = verdictOf(link, counters);
    const entries = [...causes.map(ofFabric), ...withoutRepeats(link.findings).map(ofThis)];
    return [
      h(Heading, { title: linkName(link), health: level, parent: lastList() }, `${words} ${span}`),
      entries.length > 0 && h(Card, { title: 'Findings' }, h(Findings, { entries, now })),
      el('section.card.cable', { 'aria-label': 'The two ends' }, end(link.a), wire(link, level), end(link.b)),
      history,
      el('div.columns', null, h(Jobs, { link, status }), h(SilencesOfLink, { link, now })),
      h(CableCard, { id: link.id, status }),
      events,
      h(
        Card,
        { title: 'Counters', aside: el('span.muted', null, 'Since they were last cleared') },
        counters.some(({ a, b }) => a || b)
          ? el('div.paired', null, table(columnsOf(link), inOrder(counters, link)))
          : h(Empty, { title: 'Neither end was read' }),
      ),
    ];
  });
}

/**
 * Each fix names the link's parts again, and each finding its jobs.
 * @param {Finding[]} findings
 */
function withoutRepeats(findings) {
  const said = new Set();
  return findings.map((finding, place) => ({
    ...finding,
    action: finding.action
      .split(/(?<=\.) /)
      .filter((each) => !said.has(each) && said.add(each))
      .join(' '),
    jobs: place ? [] : finding.jobs,
  }));
}

/**
 * The agent lets an end miss two sweeps before it calls the link unknown. Here the operator asks about now.
 * @param {Link} link
 * @param {Counter[]} counters
 * @returns {{level: Level, words: string}}
 */
function verdictOf(link, counters) {
  const level = levelOfLink(link);
  const unread = SIDES.filter((side) => !counters.some((counter) => counter[side])).map((side) => nameOf(link[side]));
  if (level === 'healthy' && unread.length) {
    return {
      level: 'unknown',
      words: `This link's health is unknown: the last sweep did not read ${unread.join(' or ')}.`,
    };
  }
  const subject = level === 'unknown' ? "This link's health" : 'This link';
  return { level, words: `${subject} is ${level}, and its state is ${link.state}.` };
}

/** @param {{link: Link, status: Status}} props */
function Jobs({ link, status }) {
  const known = hasSource(status, 'jobs');
  /** @type {ApiResult<{jobs: JobLabel[]}>} */
  const result = useApi(known && 'fabric/link/jobs', { id: link.id }, SLOWLY);
  const between = link.a.type === 'switch' && link.b.type === 'switch';
  return h(
    Card,
    { title: 'Jobs', aside: el('span.muted', null, between ? 'Whose traffic may cross it now' : 'On its host now') },
    known
      ? whenThere(result, ({ jobs }) =>
          jobs.length
            ? el(
                'ol.lines',
                null,
                jobs.map((job) => el('li', null, jobAnchor(job))),
              )
            : h(Empty, { title: 'No job runs here' }),
        )
      : h(Off, { title: 'Not known', flags: '--jobs.source slurm' }, 'or ', code('kubernetes')),
  );
}

/** @param {Side} side */
function end(side) {
  return el(
    'div.side',
    null,
    el('span.name', null, capital(side.type)),
    el('h2', null, el('a', { href: hrefOf('device', side.guid) }, endName(side))),
    h(Facts, {
      facts: [
        ['GUID', code(side.guid)],
        ['LID', side.lid || 'none'],
      ],
    }),
  );
}

/**
 * @param {Link} link
 * @param {Level} level
 */
function wire(link, level) {
  /** @type {(side: Side, style: string) => ReturnType<typeof el>} */
  const flow = ({ sent_bytes_per_second: sent, ...side }, style) =>
    el(
      'div.flow',
      { class: style },
      el('span.muted', null, `${nameOf(side)} sends`),
      sent === undefined
        ? el('strong', null, 'not known')
        : [el('strong', null, bitRate(sent)), el('span.muted', null, percent(shareOf(sent, link)))],
    );
  const rate = link.rate_bytes_per_second ? ` · ${bitRate(link.rate_bytes_per_second)}` : '';
  return el(
    'div.wire',
    { class: level },
    flow(link.a, 'onward'),
    el('div.strand', null, el('span', null, widthAndSpeed(link), rate)),
    flow(link.b, 'back'),
  );
}

/** @type {(counter: Counter, link: Link) => boolean} */
const showsErrors = ({ name }, { a, b }) => name in a.error_totals || name in b.error_totals;

/**
 * Those that were read, with errors first.
 * @type {(counters: Counter[], link: Link) => Counter[]}
 */
function inOrder(counters, link) {
  return counters
    .filter(({ a, b }) => a || b)
    .sort((one, other) => Number(showsErrors(other, link)) - Number(showsErrors(one, link)));
}

/** @type {(link: Link) => Column<Counter>[]} */
function columnsOf(link) {
  return [
    { title: 'Counter', cell: ({ name }) => code(name) },
    ...SIDES.map((side) => ({
      title: `${nameOf(link[side])} port ${link[side].port}`,
      style: 'number',
      cell: (/** @type {Counter} */ counter) =>
        counterValue({ ...counter[side], unit: counter.unit }, counter.name in link[side].error_totals),
    })),
  ];
}
