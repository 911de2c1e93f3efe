/** @import { Status } from '../lib/types.js' */
import { el } from '../lib/element.js';
import { Empty, Heading, code } from '../parts/layout.js';
import { h } from '../vendor/preact.js';
import { fabricInWords } from './verdict.js';

/**
 * Why a view of the fabric has nothing to show.
 * @param {Status} status
 */
export function withoutFabric(status, title = 'Fabric') {
  const empty = status.sweeps_fabric
    ? h(Empty, { title: fabricInWords(undefined) }, 'This view fills in when it ends.')
    : h(
        Empty,
        { title: 'This agent does not sweep the fabric' },
        'One or two nodes of an InfiniBand cluster do that, with ',
        code('serve --fabric'),
        '. Open the web UI of one of those.',
      );
  return [h(Heading, { title }), el('section.card', null, empty)];
}
