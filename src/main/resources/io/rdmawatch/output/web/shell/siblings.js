import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';

/** Views that share one entry of the navigation. */
const GROUPS = [
  [
    ['fabric', 'Links'],
    ['cables', 'Cables'],
    ['cabling', 'Cabling'],
  ],
  [
    ['events', 'Events'],
    ['silences', 'Silences'],
  ],
];

/** @param {{view: string}} props */
export function SiblingViews({ view }) {
  const group = GROUPS.find((each) => each.some(([name]) => name === view));
  return (
    group &&
    el(
      'nav.choice.siblings',
      { 'aria-label': 'Related views' },
      group.map(([name, label]) => el('a', { href: hrefOf(name), 'aria-current': name === view }, label)),
    )
  );
}
