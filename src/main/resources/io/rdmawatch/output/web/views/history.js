/** @import { ApiResult } from '../lib/api.js' */
/** @import { Episode, History } from '../lib/history.js' */
/** @import { Address } from '../lib/types.js' */
import { SLOWLY, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { capital, duration, firstOf, timeSpan } from '../lib/format.js';
import { stepsOf } from '../lib/history.js';
import { Choice } from '../parts/controls.js';
import { kindInWords } from '../lib/kinds.js';
import { Badge, levelOfFinding } from '../parts/health.js';
import { Card, prose, whenThere } from '../parts/layout.js';
import { Plot } from '../plot/plot.js';
import { Timeline, ZoomButtons } from '../plot/timeline.js';
import { useMemo } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';

/** @type {[string, string][]} */
const SPANS = [
  ['1h', 'Hour'],
  ['1d', 'Day'],
  ['7d', 'Week'],
];

/**
 * What the link or the port of this address has counted, and the findings that it has had.
 * @param {{of: 'links' | 'host', address: Address, now: string}} props
 */
export function HistoryCard({ of, address, now }) {
  const since = address.query.get('since') || '1h';
  /** @type {ApiResult<History>} */
  const result = useApi(`${of}/counts`, { id: address.id, since }, SLOWLY);
  const steps = useMemo(() => result.data && stepsOf(result.data), [result.data]);
  const controls = el(
    'div.controls',
    null,
    since !== '1h' && h(ZoomButtons, { times: steps?.times }),
    h(Choice, { address, name: 'since', label: 'Over the last', options: SPANS, byDefault: '1h' }),
  );
  return h(
    Timeline,
    { of: since },
    h(
      Card,
      { title: 'History', aside: controls },
      whenThere(result, (history) => {
        const episodes = history.troubles.flatMap((trouble) => trouble.findings);
        const kinds = /** @type {const} */ (['link_error', 'link_down']);
        return [
          el(
            'div.plots',
            null,
            steps && kinds.map((kind) => h(Plot, { kind, ...steps, step: history.step_seconds, height: 120 })),
          ),
          el('p.remark', null, coverageOf(history, now)),
          episodes.length > 0 &&
            el(
              'ol.events.episodes',
              null,
              episodes.map((each) => episode(each, now)),
            ),
        ];
      }),
    ),
  );
}

/** @type {(history: History, now: string) => string} */
function coverageOf({ step_seconds: step, unwatched, counts }, now) {
  return [
    `Each bar is ${duration(step)}.`,
    unwatched.length > 0 &&
      `Not watched: ${firstOf(
        unwatched.map((gap) => timeSpan(gap, now)),
        3,
      )}.`,
    counts.some((each) => !each.timed) && 'What was counted meanwhile is shown at the end of such a gap.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** @type {(episode: Episode, now: string) => ReturnType<typeof el>} */
function episode({ kind, health, silenced, text, span, times }, now) {
  return el(
    'li',
    null,
    el('time', null, timeSpan(span, now)),
    h(Badge, { health: silenced ? 'silenced' : levelOfFinding({ health }) }),
    el('span', null, capital(kindInWords(kind)), times > 1 && `, ${times} times`),
    el('p', null, prose(text)),
  );
}
