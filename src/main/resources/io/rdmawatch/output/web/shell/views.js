// The first paint waits only for the files of its own view.
/** @import { ViewProps } from '../lib/types.js' */
import { el } from '../lib/element.js';
import { Empty } from '../parts/layout.js';
import { useEffect, useState } from '../vendor/hooks.js';
import { h } from '../vendor/preact.js';
import { Overview } from '../views/overview.js';

/** The other views are then loaded too, so that they still open when the agent is gone. */
const REST_AFTER_MS = 2500;

/** @typedef {import('../vendor/preact.js').FunctionComponent<ViewProps>} View */

/** @type {Map<string, {tab?: string, load: () => Promise<View>}>} */
const VIEWS = new Map([
  ['', { tab: '', load: async () => Overview }],
  ['fabric', { tab: 'fabric', load: async () => (await import('../views/fabric.js')).FabricView }],
  ['cables', { tab: 'fabric', load: async () => (await import('../views/cables.js')).CablesView }],
  ['cabling', { tab: 'fabric', load: async () => (await import('../views/cabling.js')).CablingView }],
  ['device', { tab: 'fabric', load: async () => (await import('../views/device.js')).DeviceView }],
  ['link', { tab: 'fabric', load: async () => (await import('../views/link.js')).LinkView }],
  ['search', { load: async () => (await import('../views/search.js')).SearchView }],
  ['host', { tab: 'host', load: async () => (await import('../views/host.js')).HostView }],
  ['port', { tab: 'host', load: async () => (await import('../views/port.js')).PortView }],
  ['explain', { tab: 'explain', load: async () => (await import('../views/explain.js')).ExplainView }],
  ['events', { tab: 'events', load: async () => (await import('../views/events.js')).EventsView }],
  ['silences', { tab: 'events', load: async () => (await import('../views/silences.js')).SilencesView }],
]);

/** @param {string} name */
export const tabOf = (name) => VIEWS.get(name)?.tab;

/**
 * @param {string} name
 * @returns {View | undefined} nothing while it is being loaded
 */
export function useView(name) {
  const [loaded, setLoaded] = useState(/** @type {Record<string, View>} */ ({ '': Overview }));
  /** @param {string} each */
  const load = async (each) => {
    const view = await VIEWS.get(each)
      ?.load()
      .catch(() => NotLoaded);
    if (view) setLoaded((before) => (before[each] ? before : { ...before, [each]: view }));
  };
  useEffect(() => void load(name), [name]);
  useEffect(() => {
    const timer = setTimeout(() => [...VIEWS.keys()].forEach(load), REST_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return VIEWS.has(name) ? loaded[name] : NoSuchView;
}

function NoSuchView() {
  return h(Empty, { title: 'There is no such view' }, el('a', { href: '#/' }, 'Go to the overview'));
}

function NotLoaded() {
  return h(Empty, { title: 'No data' }, 'This view could not be loaded. Reload the page once the agent responds.');
}
