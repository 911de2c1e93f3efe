/** @import { ApiResult } from '../lib/api.js' */
/** @import { Finding, Health, ViewProps } from '../lib/types.js' */
import { hrefOf, hrefWith } from '../lib/address.js';
import { SLOWLY, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { count, sentence, since, whole } from '../lib/format.js';
import { Findings } from '../parts/findings.js';
import { Card, Heading, code, prose, whenThere } from '../parts/layout.js';
import { h } from '../vendor/preact.js';
import { RailsCard } from './rails.js';
import { withoutFabric } from './unswept.js';

const FINDINGS_AT_FIRST = 5;

/** @typedef {Omit<Finding, 'since'> & {title: string, cables: {end: {device: string}}[]}} Fault */

/**
 * @typedef {object} Cabling
 * @property {{total: number}} page
 * @property {string} time
 * @property {Health} health
 * @property {{cables: number, hosts: number, rails: number, switches: number}} fabric
 * @property {{cables: number, as_planned: number, miswired: number, missing: number, not_checked: number, extra: number}} [plan]
 * @property {Fault[]} findings
 * @property {string[]} not_checked
 */

/** @param {ViewProps} props */
export function CablingView({ status, address }) {
  /** @type {ApiResult<Cabling>} */
  const result = useApi(status.fabric && 'cabling', {}, SLOWLY);
  if (!status.fabric) return withoutFabric(status, 'Cabling');
  return whenThere(result, (cabling) => {
    const { page, findings, fabric, not_checked: unchecked } = cabling;
    const shown = address.query.has('all') ? findings : findings.slice(0, FINDINGS_AT_FIRST);
    const entries = shown.map((fault, place) => ({
      key: `${place} ${fault.title}`,
      title: fault.title,
      href: fault.cables[0] && hrefOf('fabric', '', { q: fault.cables[0].end.device }),
      findings: [fault],
    }));
    const more = page.total - shown.length;
    const rest =
      shown.length < findings.length
        ? el('a', { href: hrefWith({ all: 1 }) }, `Show ${whole(findings.length - shown.length)} more`)
        : [`${whole(more)} more are listed by `, code('rdmawatch verify'), '.'];
    return [
      h(
        Heading,
        { title: titleOf(cabling), health: cabling.health },
        `${basisOf(cabling)} Swept ${since(cabling.time, status.time)} ago.`,
      ),
      entries.length > 0 &&
        h(
          Card,
          { title: 'Findings', aside: el('span.muted', null, 'Worst first') },
          h(Findings, { entries, now: status.time }),
          more > 0 && el('p.more', null, rest),
        ),
      h(RailsCard, { address, hosts: fabric.hosts, findings }),
      unchecked.length > 0 &&
        h(
          Card,
          { title: 'Not checked' },
          el(
            'ol.lines',
            null,
            unchecked.map((text) => el('li', null, prose(sentence(text)))),
          ),
        ),
    ];
  });
}

/** @param {Cabling} cabling */
function titleOf({ page, health, plan }) {
  if (page.total) return `The cabling has ${count(page.total, 'finding')}`;
  if (health !== 'healthy') return 'The cabling could not be checked';
  return plan ? 'The cabling follows the plan' : 'No fault shows in the cabling';
}

/** @param {Cabling} cabling */
function basisOf({ fabric, plan }) {
  if (!plan)
    return `${count(fabric.hosts, 'host')} and ${count(fabric.switches, 'switch', 'switches')}, each compared with its peers.`;
  const fates = /** @type {const} */ (['as_planned', 'miswired', 'missing', 'not_checked']);
  const parts = fates.filter((fate) => plan[fate]).map((fate) => `${whole(plan[fate])} ${fate.replace('_', ' ')}`);
  return `Of ${count(plan.cables, 'planned cable')}: ${parts.join(', ')}.${plan.extra ? ` Not in the plan: ${whole(plan.extra)}.` : ''}`;
}
