/** @import { ApiResult } from '../lib/api.js' */
/** @import { ViewProps } from '../lib/types.js' */
/** @import { EventPage } from '../parts/events.js' */
import { hrefWith, offsetOf, valuesOf } from '../lib/address.js';
import { useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { dateTime } from '../lib/format.js';
import { Choice, Paged, TextFilter } from '../parts/controls.js';
import { eventList } from '../parts/events.js';
import { Empty, Heading, code, whenThere } from '../parts/layout.js';
import { h } from '../vendor/preact.js';

/** @param {ViewProps} props */
export function EventsView({ address }) {
  const [q, severity, type, subject, until, asOf] = valuesOf(
    address,
    'q',
    'severity',
    'type',
    'subject',
    'until',
    'as_of',
  );
  /** @type {ApiResult<EventPage>} */
  const result = useApi('events', {
    q,
    severity,
    type,
    subject,
    until: asOf || until,
    offset: offsetOf(address),
    limit: 50,
  });
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const filtered = q || severity || type || subject || until || asOf;
  return [
    h(
      Heading,
      { title: 'Events' },
      `Newest first, in your time zone (${zone}). `,
      subject && ['Only those of ', code(subject), '. '],
      until && ['Only those up to ', code(until), '. '],
      asOf && 'These pages leave out newer events. ',
      (subject || until || asOf) && el('a', { href: hrefWith({ subject: '', until: '' }) }, 'Show all'),
    ),
    el(
      'section.card',
      null,
      el(
        'header.filters',
        null,
        h(TextFilter, { label: 'Filter by any text', value: q }),
        h(Choice, {
          address,
          name: 'type',
          label: 'About',
          options: [
            ['', 'Everything'],
            ['node,port', 'This host'],
            ['link,fabric', 'Fabric'],
          ],
        }),
        h(Choice, {
          address,
          name: 'severity',
          label: 'Least severity',
          options: [
            ['', 'Any level'],
            ['warning', 'Warning or worse'],
            ['critical', 'Critical'],
          ],
        }),
      ),
      whenThere(result, ({ page, events, searched_back_to: oldest }) => [
        h(
          Paged,
          { page, asOf: asOf || events[0]?.time },
          events.length
            ? eventList(events)
            : h(Empty, { title: filtered ? 'No event matches' : 'Nothing has happened yet' }),
        ),
        oldest &&
          el(
            'p.padded.muted',
            null,
            `This list ends at ${dateTime(oldest)}. `,
            el('a', { href: hrefWith({ until: oldest }) }, 'Look further back'),
          ),
      ]),
    ),
  ];
}
