/** @import { ApiResult } from '../lib/api.js' */
/** @import { Ber, Cable, CableEnd, Cables, Installation, Measurement, Status } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf } from '../lib/address.js';
import { SLOWLY, hasSource, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { ABSENT, count, dateTime, duration, percent, ratio, sentence, since, stateInWords } from '../lib/format.js';
import { endName } from '../parts/ends.js';
import { Mark } from '../parts/health.js';
import { Card, Empty, Facts, Off, code, whenThere } from '../parts/layout.js';
import { table } from '../parts/table.js';
import { h } from '../vendor/preact.js';

/** No light at all has no value in dBm; modules report it as this. */
const DARK_DBM = -40;

/** @param {number} watts */
const dbm = (watts) => Math.max(DARK_DBM, 10 * Math.log10(watts * 1000));

/**
 * The cable of a link of the fabric, or of a port of this host.
 * @param {{id: string, status: Status}} props
 */
export function CableCard({ id, status }) {
  const read = !id.startsWith('0x') || hasSource(status, 'cables');
  /** @type {ApiResult<Cables>} */
  const result = useApi(read && 'cables', { cable: id, limit: 4 }, SLOWLY);
  const margin = result.data?.cables[0]?.margin;
  return h(
    Card,
    {
      title: 'Cable',
      aside:
        margin &&
        el('span.muted', null, `Margin ${percent(margin.ratio)}`, limitOf(margin) && `, limited by ${limitOf(margin)}`),
    },
    read
      ? whenThere(result, ({ cables }) =>
          cables.length
            ? el(
                'div.cable-ends',
                null,
                cables.flatMap((cable) => cable.ends).map((end) => endOf(end, status.time)),
              )
            : h(Empty, { title: 'No cable is known here' }),
        )
      : h(Off, { title: 'Not read', flags: '--collector.cables' }, 'for serial numbers, BER and light levels'),
  );
}

/** @param {NonNullable<Cable['margin']>} margin */
export function limitOf({ ratio, limited_by: reading, at }) {
  return ratio < 1 ? `${reading} at ${at}` : '';
}

/** @param {CableEnd} end */
export function cableEndName(end) {
  return end.port ? endName(end) : `${end.name} port ${end.label ?? '?'}`;
}

/** @type {(end: CableEnd, now: string) => ReturnType<typeof el>} */
function endOf(end, now) {
  const { module, signal, problem } = end;
  const temperature = module?.diagnostics.temperature_celsius;
  const earlier = end.history.filter((stay) => stay.removed);
  return el(
    'section',
    null,
    el('h3', null, cableEndName(end), end.read_at && el('span.muted', null, `Read ${since(end.read_at, now)} ago`)),
    problem && el('p.remark', null, `Not read: ${problem}.`),
    !module && !signal && !problem && el('p.remark', null, 'Nothing is known of this end.'),
    h(Facts, {
      facts: [
        ['Serial number', module && (code(module.serial_number) || 'not given')],
        ['Part', module && `${module.vendor} ${module.part_number}`.trim()],
        ['Kind', module && stateInWords(module.kind) + (module.length_meters ? `, ${module.length_meters} m` : '')],
        [
          'Temperature',
          temperature &&
            `${Math.round(Math.max(...temperature.values))} °C${temperature.alarm ? ` (alarm at ${temperature.alarm.high})` : ''}`,
        ],
        ['FEC', signal?.fec],
        ['Last link-down', end.last_link_down && sentence(end.last_link_down.text)],
      ],
    }),
    signal && berTable(signal),
    signal &&
      isBrieflyAbove(signal) &&
      el(
        'p.remark',
        null,
        'A limit holds over about two hours, so a BER above it is marked once it has had more errors than that time allows.',
      ),
    laneTable(end),
    earlier.length > 0 && el('div.earlier', null, el('span.name', null, 'Earlier'), earlier.map(stayInWords)),
  );
}

/** @param {NonNullable<CableEnd['signal']>} signal */
function berTable({ recent, since_clear: old }) {
  const kinds = /** @type {const} */ (['raw', 'effective', 'symbol']).filter((kind) => recent?.[kind] ?? old?.[kind]);
  return (
    kinds.length > 0 &&
    table(
      [
        { title: 'BER', cell: stateInWords },
        { title: 'Recent', style: 'number', cell: (kind) => berOf(recent?.[kind]) },
        { title: 'Limit', style: 'number', cell: (kind) => ratio(recent?.[kind]?.limit?.ratio) },
        { title: 'Since cleared', style: 'number', cell: (kind) => ratio(old?.[kind]?.ratio) },
      ],
      kinds,
    )
  );
}

/** @param {NonNullable<CableEnd['signal']>} signal */
function isBrieflyAbove({ recent }) {
  return [recent?.effective, recent?.symbol].some(
    (ber) => ber?.limit && ber.ratio > ber.limit.ratio && ber.errors <= ber.limit.allowed_errors,
  );
}

/** @param {Ber | undefined} ber */
function berOf(ber) {
  if (!ber) return ABSENT;
  const title = `${count(ber.errors, 'error')} in ${duration(ber.seconds)}`;
  return el('span', { title }, flagged(ratio(ber.ratio), !!ber.limit && ber.errors > ber.limit.allowed_errors));
}

/** @type {(text: string, past: boolean) => ReturnType<typeof el> | string} */
function flagged(text, past) {
  return past
    ? el('strong.badge.degraded', { 'aria-label': `${text}, past the limit` }, h(Mark, { health: 'degraded' }), text)
    : text;
}

/** @param {CableEnd} end */
function laneTable({ module, signal }) {
  const {
    receive_power_watts: received,
    transmit_power_watts: sent,
    port_lanes: ofPort = true,
  } = module?.diagnostics ?? {};
  // Where the lanes are all the module's, they are not numbered as the port's are.
  const bers = ofPort ? (signal?.recent?.raw_by_lane ?? []) : [];
  const lanes = Math.max(received?.values.length ?? 0, sent?.values.length ?? 0, bers.length);
  // Lanes count from 0, as in the findings and in mlxlink.
  /** @type {Column<number>[]} */
  const columns = [{ title: ofPort ? 'Lane' : 'Module lane', cell: String }];
  if (received) columns.push(lightColumn('Light in', received, ofPort));
  if (sent) columns.push(lightColumn('Light out', sent, ofPort));
  if (bers.length) columns.push({ title: 'Raw BER', style: 'number', cell: (lane) => ratio(bers[lane]) });
  return lanes > 0 && table(columns, [...Array(lanes).keys()]);
}

/**
 * Each lane's power, and its place between the module's own limits.
 * @type {(name: string, light: Measurement, judged: boolean) => Column<number>}
 */
function lightColumn(name, { values, alarm }, judged) {
  const [low, high] = [dbm(alarm?.low ?? NaN), dbm(alarm?.high ?? NaN)];
  return {
    title: `${name}, dBm${alarm ? `\n${low.toFixed(1)} to ${high.toFixed(1)}` : ''}`,
    style: 'number light',
    cell: (lane) => {
      if (values[lane] === undefined) return ABSENT;
      const level = dbm(values[lane]);
      const share = (level - low) / (high - low);
      const dot = el('span', { style: { left: `${Math.min(Math.max(share, 0), 1) * 100}%` } });
      return [flagged(level.toFixed(1), judged && (share < 0 || share > 1)), alarm && el('span.gauge', null, dot)];
    },
  };
}

/** @param {Installation} stay */
function stayInWords({
  serial_number: serial,
  part_number: part,
  port_name: port,
  first_seen: from,
  removed = '',
  last_fault: fault,
}) {
  return el(
    'p',
    null,
    el('a', { href: hrefOf('cables', '', { q: serial }) }, code(serial)),
    ` (${part}) was in ${port} from ${dateTime(from).slice(0, 16)} to ${dateTime(removed).slice(0, 16)}`,
    fault ? ', and had errors.' : '.',
  );
}
