/** @import { Suspect } from '../lib/types.js' */
/** @import { Layout } from './layout.js' */
/** @import { Paint } from './paints.js' */
import { el } from '../lib/element.js';
import { withArrows } from '../lib/format.js';
import { hrefOfSubject } from '../parts/ends.js';
import { HOSTS, keyOf } from './layout.js';
import { pinPlace, wire } from './shapes.js';

const PIN_SIZE = 20;

/** The style without a colour. The job's time need not be now, so the present health would mislead. */
const PLAIN = 'healthy';

/** @param {Suspect} suspect */
export function levelOfSuspect({ effect }) {
  return effect === 'breaks' || effect === 'damages' ? 'unhealthy' : 'degraded';
}

/**
 * Marks the leaves of a job's hosts, and its suspects by their places in the list.
 * @param {Record<string, number>} adapters of the job, by the GUID of their switch
 * @param {Suspect[]} suspects
 * @returns {Paint}
 */
export function ofJob(adapters, suspects) {
  return {
    sort: 'health',
    standOut: () => [],
    line: () => PLAIN,
    box: ({ of, tier }) => (tier !== 0 && of.guid in adapters ? 'chosen' : PLAIN),
    marks: (_, layout) => {
      const placed = suspects.flatMap((suspect, index) => {
        const place = placeOf(suspect, layout);
        return place ? [{ ...place, suspect, number: index + 1 }] : [];
      });
      // Suspects in one place stand side by side, and the likeliest is drawn last.
      const together = Map.groupBy(placed, ({ at }) => `${at.x} ${at.y}`);
      const pins = [...together.values()].flatMap((all) =>
        all
          .slice(0, 3)
          .map(({ suspect, number, at }, n) => pinOf(suspect, number, { x: at.x + n * PIN_SIZE, y: at.y })),
      );
      return [
        placed.map(({ d, suspect }) => d && el('path.line', { d, class: levelOfSuspect(suspect) })),
        pins.reverse(),
      ];
    },
    key: () => [
      el('span.sample.chosen', null, 'Holds these hosts'),
      suspects.length > 0 && el('span', null, 'The numbers are those of the suspects'),
    ],
    foldInWords: () => 'Links between switches are folded into bands.',
  };
}

/**
 * @param {Suspect} suspect
 * @param {Layout} layout
 * @returns {{at: {x: number, y: number}, d?: string} | undefined} nothing for a host as a whole, or a switch that is forgotten
 */
function placeOf({ ends }, layout) {
  const [one, other] = ends.flatMap((end) => layout.nodes.get(end.guid) ?? []);
  if (one && other) return { at: wire(one, other).middle, d: wire(one, other).d };
  const hosts = one && ends.length > 1 ? layout.nodes.get(keyOf(one.of.guid, HOSTS)) : undefined;
  return one && { at: pinPlace(hosts ?? one, layout) };
}

/** @type {(suspect: Suspect, number: number, at: {x: number, y: number}) => ReturnType<typeof el>} */
function pinOf(suspect, number, { x, y }) {
  return el(
    'a.suspect',
    { class: levelOfSuspect(suspect), href: hrefOfSubject(suspect.id) },
    el('title', null, withArrows(suspect.name)),
    el('circle', { cx: x, cy: y, r: PIN_SIZE / 2 }),
    el('text', { x, y }, number),
  );
}
