/** @import { Address, Status } from '../lib/types.js' */
import { hrefOf } from '../lib/address.js';
import { el } from '../lib/element.js';
import { duration } from '../lib/format.js';
import { TextFilter } from '../parts/controls.js';
import { useEffect } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';

const TABS = [
  ['', 'Overview'],
  ['fabric', 'Fabric'],
  ['host', 'This host'],
  ['explain', 'Explain'],
  ['events', 'Events'],
];

/** @param {{status?: Status, address: Address, tab?: string, connected: boolean, theme: string, toggleTheme: () => void}} props */
export function Header({ status, address, tab, connected, theme, toggleTheme }) {
  const other = `Use the ${theme === 'dark' ? 'light' : 'dark'} theme`;
  return el(
    'header.top',
    null,
    el('a.brand', { href: '#/' }, el('img', { src: 'page/icon.svg', alt: '', width: 24, height: 24 }), 'rdmawatch'),
    el(
      'nav',
      { 'aria-label': 'Views' },
      TABS.map(([view, label]) => el('a', { href: hrefOf(view), 'aria-current': view === tab ? 'page' : null }, label)),
    ),
    status && h(SearchField, { address }),
    el(
      'div.tools',
      null,
      status?.simulated && el('span.simulated', { title: 'No real device is read' }, 'Simulated'),
      status && connected && el('span.pace', null, `Read every ${duration(status.poll_interval_seconds)}`),
      el(
        'button.icon',
        { type: 'button', onClick: toggleTheme, title: other, 'aria-label': other },
        el(
          'svg',
          { viewBox: '0 0 16 16', width: 16, height: 16, 'aria-hidden': true },
          el('circle', { cx: 8, cy: 8, r: 6.5, fill: 'none', stroke: 'currentColor', 'stroke-width': 1.5 }),
          el('path', { d: 'M8 1.5a6.5 6.5 0 0 1 0 13z', fill: 'currentColor' }),
        ),
      ),
    ),
  );
}

/** @param {{address: Address}} props */
function SearchField({ address }) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const focusOnSlash = (event) => {
      if (event.key !== '/' || (event.target instanceof Element && event.target.matches('input, textarea'))) return;
      event.preventDefault();
      document.getElementById('search')?.focus();
    };
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);
  const searching = address.view === 'search';
  return el(
    'div.search',
    { role: 'search' },
    h(TextFilter, {
      id: 'search',
      label: 'Find a name, port, job or pod',
      opens: true,
      value: searching ? (address.query.get('q') ?? '') : '',
      go: (parameters) => location[searching ? 'replace' : 'assign'](hrefOf('search', '', parameters)),
    }),
    el('kbd', { 'aria-hidden': true }, '/'),
  );
}
