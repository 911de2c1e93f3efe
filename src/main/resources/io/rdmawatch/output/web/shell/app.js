/** @import { ApiResult } from '../lib/api.js' */
/** @import { Status } from '../lib/types.js' */
import { useAddress } from '../lib/address.js';
import { Pace, useApi } from '../lib/api.js';
import { el } from '../lib/element.js';
import { usePlace } from '../lib/place.js';
import { Theme, useTheme } from '../lib/theme.js';
import { Hostname } from '../parts/layout.js';
import { useEffect, useRef } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { Banners } from './banners.js';
import { Header } from './header.js';
import { SiblingViews } from './siblings.js';
import { tabOf, useView } from './views.js';

export function App() {
  const address = useAddress();
  const { theme, toggle } = useTheme();
  /** @type {ApiResult<Status>} */
  const { data: status, problem } = useApi('status');
  const View = useView(address.view);
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const place = `${address.view}/${address.id}`;

  usePlace(address);
  useEffect(() => {
    // The link that led here is gone, and the keyboard would start from the top again.
    if (place !== '/' && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [place]);

  const view = status && View && h(View, { key: place, status, address });
  const pace = Math.min(Math.max((status?.poll_interval_seconds ?? 0) / 3, 2), 10) * 1000;
  return h(
    Theme.Provider,
    { value: theme },
    h(Header, { status, address, tab: tabOf(address.view), connected: !problem, theme, toggleTheme: toggle }),
    h(Banners, { status, problem }),
    el(
      'main',
      { ref: main, tabIndex: -1, class: problem && 'outdated' },
      h(SiblingViews, { view: address.view }),
      h(Pace.Provider, { value: pace }, h(Hostname.Provider, { value: status?.node.hostname }, view)),
    ),
    el(
      'footer',
      null,
      el('span', null, `rdmawatch ${status?.version ?? ''}`),
      el('a', { href: 'runbook' }, 'Runbook'),
      el('a', { href: 'metrics' }, 'Metrics'),
      el('a', { href: 'api/v1/openapi.yaml' }, 'API'),
    ),
  );
}
