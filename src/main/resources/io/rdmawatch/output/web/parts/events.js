/** @import { ApiResult } from '../lib/api.js' */
/** @import { Event, Page } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { capital, dateTime } from '../lib/format.js';
import { h } from '../vendor/preact.js';
import { hrefOfSubject } from './ends.js';
import { kindInWords } from '../lib/kinds.js';
import { Badge } from './health.js';
import { Card, Empty, prose, whenThere } from './layout.js';

const LEVELS = /** @type {const} */ ({ info: 'note', warning: 'degraded', critical: 'unhealthy' });

/** @typedef {{page: Page, events: Event[], searched_back_to?: string}} EventPage */

/** @param {Event[]} events */
export function eventList(events) {
  return el(
    'ol.events',
    null,
    events.map((event) =>
      el(
        'li',
        { key: `${event.time} ${event.subject} ${event.text}` },
        el('time', { dateTime: event.time, title: event.time }, dateTime(event.time)),
        h(Badge, { health: LEVELS[event.severity], label: capital(event.severity) }),
        el('a', { href: hrefOfSubject(event.subject) }, capital(kindInWords(event.kind))),
        el('p', null, prose(event.text)),
      ),
    ),
  );
}

/**
 * The newest events of one thing: by its id, or by a text that its events hold.
 * @param {{filter: {subject: string} | {q: string}}} props
 */
export function RecentEvents({ filter }) {
  /** @type {ApiResult<EventPage>} */
  const result = useApi('events', { ...filter, limit: 8 });
  return h(
    Card,
    { title: 'Events', aside: el('a', { href: hrefOf('events', '', filter) }, 'See all') },
    whenThere(result, ({ events }) =>
      events.length ? eventList(events) : h(Empty, { title: 'No event is recorded here' }),
    ),
  );
}
