/** @import { ApiResult } from '../lib/api.js' */
/** @import { Cable, CableEnd, Cables, ViewProps } from '../lib/types.js' */
/** @import { Column } from '../parts/table.js' */
import { hrefOf, offsetOf, valuesOf } from '../lib/address.js';
import { SLOWLY, urlOf, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { count, sentence } from '../lib/format.js';
import { Paged, TextFilter, useSoleResult } from '../parts/controls.js';
import { kindInWords } from '../lib/kinds.js';
import { Badge, levelOfFinding } from '../parts/health.js';
import { Empty, Heading, Off, code, whenThere } from '../parts/layout.js';
import { meter, table } from '../parts/table.js';
import { h } from '../vendor/preact.js';
import { cableEndName, limitOf } from './cable.js';

/** @type {Column<Cable>[]} */
const COLUMNS = [
  { title: 'Margin', cell: ({ margin }) => (margin ? meter(margin.ratio) : el('span.muted', null, 'not measured')) },
  { title: 'One end', style: 'wide', cell: (cable) => endCell(cable, cable.ends[0]) },
  { title: 'Other end', style: 'wide', cell: (cable) => cable.ends[1] && endCell(cable, cable.ends[1]) },
  { title: 'Limited by', style: 'wide', cell: ({ margin }) => margin && limitOf(margin) },
  { title: 'Finding', cell: findingCell },
];

/** @param {ViewProps} props */
export function CablesView({ address }) {
  const [q] = valuesOf(address, 'q');
  /** @type {ApiResult<Cables>} */
  const result = useApi('cables', { q, offset: offsetOf(address), limit: 25 }, SLOWLY);
  useSoleResult(address, result.outdated ? undefined : result.data?.cables.map(hrefOfCable));
  const { data } = result;
  const heading = h(
    Heading,
    { title: 'Cables' },
    data &&
      `${count(data.installed, 'cable')}, the least margin first. At 0\u00a0% a reading is at its limit. ${data.notes.map(sentence).join(' ')}`,
  );
  if (result.code === 404) {
    const off = h(
      Off,
      { title: 'This agent reads no cables', flags: '--fabric --collector.cables' },
      'on InfiniBand. On RoCE it lists the modules that the driver can read',
    );
    return [heading, el('section.card', null, off)];
  }
  return [
    heading,
    el(
      'section.card',
      null,
      el(
        'header.filters',
        null,
        h(TextFilter, { label: 'Filter by name, port, serial number or part', value: q, opens: true }),
        data && el('a.button', { href: urlOf('cables', { q, format: 'csv' }), download: 'cables.csv' }, 'Download CSV'),
      ),
      whenThere(result, ({ page, cables }) =>
        h(
          Paged,
          { page },
          cables.length
            ? table(COLUMNS, cables, { keyOf: (cable) => cable.id, stacked: true })
            : h(Empty, { title: 'No cable matches' }),
        ),
      ),
    ),
  ];
}

/** @param {Cable} cable */
function hrefOfCable({ id, ends: [own] }) {
  return own.guid ? hrefOf('link', id) : hrefOf('port', `${own.name}/${own.port}`);
}

/** @type {(cable: Cable, end: CableEnd) => ReturnType<typeof el>} */
function endCell(cable, end) {
  const { module, problem } = end;
  return el(
    'div',
    null,
    el('a', { href: hrefOfCable(cable) }, cableEndName(end)),
    el('p.muted.small', null, module ? [code(module.serial_number), ` ${module.part_number}`] : problem),
  );
}

/** @param {Cable} cable */
function findingCell({ findings: [worst], state }) {
  if (!worst) return state !== 'active' && el('span.muted', null, `Link ${state}`);
  return h(Badge, { health: levelOfFinding(worst), label: kindInWords(worst.exact_kind ?? worst.kind) });
}
