// The verdicts in words.
/** @import { FabricStatus, Health, Status } from '../lib/types.js' */
import { count, whole } from '../lib/format.js';
import { BEST_FIRST } from '../parts/health.js';

/** @param {Status['node']} node */
export function nodeInWords({ initializing, health, findings }) {
  if (initializing) return 'This host has not been read yet';
  const silenced = findings.filter((finding) => finding.silence).length;
  if (health === 'healthy' && silenced) return `This host is healthy but for ${count(silenced, 'silenced finding')}`;
  return health === 'unknown' ? 'This host could not be checked' : `This host is ${health}`;
}

/** @param {FabricStatus | undefined} fabric */
export function fabricInWords(fabric) {
  if (!fabric) return 'The first sweep of the fabric is under way';
  if (fabric.stale) return 'The last sweep is too old to tell whether the links are healthy';
  const bad = fabric.unhealthy + fabric.degraded;
  if (bad) return `${whole(bad)} of ${count(fabric.links, 'link')} ${bad === 1 ? 'is' : 'are'} bad`;
  if (!fabric.links || fabric.unknown === fabric.links) return 'The fabric could not be checked';
  if (fabric.other_faults) return `The fabric has ${count(fabric.other_faults, 'fault')}`;
  if (fabric.unknown) return `${whole(fabric.unknown)} of ${count(fabric.links, 'link')} could not be checked`;
  if (!fabric.span_seconds) return `${count(fabric.links, 'link')} found; errors show after the next sweep`;
  if (fabric.silenced)
    return `No link is bad but for ${whole(fabric.silenced)} that ${fabric.silenced === 1 ? 'is' : 'are'} silenced`;
  return fabric.links === 1 ? 'The one link is healthy' : `All ${whole(fabric.links)} links are healthy`;
}

/**
 * The worse of the two verdicts leads.
 * @param {Status} status
 * @returns {{health: Health, title: string, rest: string}}
 */
export function verdictOf({ node, fabric, sweeps_fabric: sweeps }) {
  const ofNode = nodeInWords(node);
  if (!sweeps)
    return { health: node.health, title: ofNode, rest: `${count(node.active_ports, 'port is', 'ports are')} active.` };
  const health = fabric?.health ?? 'unknown';
  if (BEST_FIRST.indexOf(node.health) > BEST_FIRST.indexOf(health)) {
    return { health: node.health, title: ofNode, rest: `${fabricInWords(fabric)}.` };
  }
  const others = fabric && fabric.unhealthy + fabric.degraded > 0 && fabric.other_faults;
  const also = others ? `The fabric has ${count(others, 'other fault')}. ` : '';
  return { health, title: fabricInWords(fabric), rest: `${also}${ofNode}.` };
}
