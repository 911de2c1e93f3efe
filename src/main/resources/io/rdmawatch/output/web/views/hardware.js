/** @import { Hardware, Status } from '../lib/types.js' */
import { hasSource } from '../lib/api.js';
import { el } from '../lib/element.js';
import { duration, sentence, since, whole } from '../lib/format.js';
import { Badge } from '../parts/health.js';
import { Banner, Card, Empty, Facts, Off, code } from '../parts/layout.js';
import { h } from '../vendor/preact.js';

/**
 * A switch's power supplies, fans and temperature.
 * @param {{hardware?: Hardware, status: Status}} props
 */
export function HardwareCard({ hardware, status }) {
  if (!hardware) {
    const asked = hasSource(status, 'ibswinfo');
    const why = asked
      ? h(Empty, { title: 'Not read' }, 'This switch has not been asked yet.')
      : h(Off, { title: 'Not read', flags: '--collector.switch.sensors' }, 'for power supplies, fans and temperature');
    return h(Card, { title: 'Hardware' }, why);
  }
  const { celsius, uptime_seconds: uptime, supplies, fans } = hardware;
  const speeds = fans.map(
    ({ number, rpm }) => /** @type {[string, string]} */ ([`Fan ${number}`, `${whole(rpm)} rpm`]),
  );
  return h(
    Card,
    { title: 'Hardware', aside: el('span.muted', null, `Read ${since(hardware.time, status.time)} ago`) },
    hardware.problem &&
      el(
        'div.padded',
        null,
        h(Banner, { health: 'unknown', title: 'Not all could be read' }, sentence(hardware.problem)),
      ),
    h(Facts, {
      facts: [
        ['Temperature', celsius !== undefined && `${whole(celsius)} °C`],
        ...supplies.map(
          (supply) =>
            /** @type {[string, ReturnType<typeof supplyState>]} */ ([`PSU ${supply.number}`, supplyState(supply)]),
        ),
        ['Fans', hardware.fan_status && state(hardware.fan_status === 'OK' ? '' : 'Failed')],
        ['Up for', uptime !== undefined && duration(uptime)],
        ['Model', hardware.part_number],
        ['Serial number', code(hardware.serial_number)],
        ['Firmware', hardware.firmware],
      ],
    }),
    speeds.length > 0 && h(Facts, { facts: speeds }),
  );
}

/** @param {string} fault empty if there is none */
function state(fault) {
  return h(Badge, { health: fault ? 'unhealthy' : 'healthy', label: fault || 'OK' });
}

/** @param {Hardware['supplies'][number]} supply */
function supplyState({ status, dc_status: power, fan_status: fan, watts }) {
  const checks = [
    [status, 'Failed'],
    [power, 'No power'],
    [fan, 'Fan failed'],
  ].filter(([value]) => value);
  const fault = checks.find(([value]) => value !== 'OK')?.[1] ?? '';
  return [checks.length ? state(fault) : h(Badge, { health: 'unknown' }), watts !== undefined && ` ${whole(watts)} W`];
}
