/** @import { ApiResult } from '../lib/api.js' */
/** @import { Children, Health, Link, Span, Status, Suspect } from '../lib/types.js' */

import { SLOWLY, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { count, firstOf, sentence, timeSpan, whole, asShown } from '../lib/format.js';
import { kindInWords } from '../lib/kinds.js';
import { FabricMap } from '../map/map.js';
import { hrefOfSuspect, levelOfSuspect, ofJob } from '../map/suspects.js';

import { evidence } from '../parts/findings.js';
import { Badge } from '../parts/health.js';
import { Banner, Card, prose, whenThere } from '../parts/layout.js';
import { useMemo } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';

const MAX_SUSPECTS = 20;

const EFFECTS = {
  breaks: 'Breaks connections',
  damages: 'Damages packets',
  disturbs: 'Disturbs traffic',
  slows: 'Slows traffic',
  competes: 'May slow the job',
};

/**
 * @typedef {object} Answer
 * @property {Health} health
 * @property {string} summary
 * @property {string[]} hosts
 * @property {Span} window
 * @property {Suspect[]} suspects
 * @property {string[]} symptoms
 * @property {string[]} unwatched
 * @property {string[]} notes
 */

/**
 * The agent's answer to a question of `explain`.
 * @param {{question: Record<string, string>, round: number, status: Status}} props
 */
export function Explanation({ question, round, status }) {
  /** @type {ApiResult<Answer>} */
  const result = useApi('explain', {}, { question, round });
  if (result.code)
    return el(
      'div',
      { role: 'alert' },
      h(Banner, { health: 'unknown', title: 'No answer' }, sentence(result.problem ?? '')),
    );
  return whenThere(result, (answer) => {
    const { health, summary, hosts, window, suspects } = answer;
    const scope = hosts.length ? `${count(hosts.length, 'host')} (${firstOf(hosts, 4)})` : 'All hosts';
    const more = suspects.length - MAX_SUSPECTS;
    return [
      el(
        'div',
        { role: 'status' },
        h(
          Banner,
          { health, title: asShown(summary).replace(/\.$/, '') },
          `${scope}, from ${timeSpan(window, status.time)}.`,
        ),
      ),
      el(
        'div.columns',
        null,
        suspects.length > 0 &&
          h(
            Card,
            { title: 'Suspects', aside: el('span.muted', null, 'Likeliest first') },
            el(
              'ol.findings',
              null,
              suspects.slice(0, MAX_SUSPECTS).map((suspect, place) => suspectOf(suspect, place, status.node.hostname)),
            ),
            more > 0 && el('p.more', null, `${whole(more)} more are less likely.`),
          ),
        el(
          'div.stack',
          null,
          status.fabric && h(Card, { title: 'On the map' }, h(JobMap, { answer, hostname: status.node.hostname })),
          list('Symptoms', answer.symptoms),
          list('Not watched', answer.unwatched),
          list('Notes', answer.notes),
        ),
      ),
    ];
  });
}

/** @param {{answer: Answer, hostname?: string}} props */
function JobMap({ answer, hostname }) {
  /** @type {ApiResult<{adapters: Record<string, number>}>} */
  const { data } = useApi('fabric/leaves', {}, { question: { hosts: answer.hosts } });
  const suspects = answer.suspects.slice(0, MAX_SUSPECTS);
  // What a host or a log says names no switch, so its place is that of the host's links.
  const unplaced = new Set(suspects.flatMap(({ ends, hosts }) => (ends.length ? [] : hosts.slice(0, 1))));
  /** @type {ApiResult<{links: Link[]}>} */
  const { data: own } = useApi(unplaced.size > 0 && 'links', { all: 'true', hosts: [...unplaced].join(',') }, SLOWLY);
  const paint = useMemo(
    () => ofJob({ adapters: data?.adapters ?? {}, suspects, links: own?.links ?? [], hostname }),
    [data, own, answer],
  );
  return h(FabricMap, { paint });
}

/** @type {(suspect: Suspect, place: number, hostname?: string) => ReturnType<typeof el>} */
function suspectOf(suspect, place, hostname) {
  const { name, effect, kind, one_of: peers = 0, timing, action } = suspect;
  return el(
    'li',
    null,
    el(
      'div.labels',
      null,
      h(Badge, { health: levelOfSuspect(suspect), label: EFFECTS[effect] }),
      el('span', null, kindInWords(kind)),
    ),
    el('h3', null, `${place + 1}. `, el('a', { href: hrefOfSuspect(suspect, hostname) }, prose(name))),
    evidence([...suspect.evidence, timing], action),
    peers > 1 && el('p.muted', null, `It is one of ${whole(peers)} links that the traffic can take at this hop.`),
  );
}

/** @type {(title: string, lines: string[]) => Children} */
function list(title, lines) {
  return (
    lines.length > 0 &&
    h(
      Card,
      { title },
      el(
        'ol.lines',
        null,
        lines.map((line) => el('li', null, prose(line))),
      ),
    )
  );
}
