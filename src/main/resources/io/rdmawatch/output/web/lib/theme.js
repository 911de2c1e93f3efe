import { useLayoutEffect, useState } from '../vendor/hooks.js';
import { createContext } from '../vendor/preact.js';

const KEY = 'rdmawatch-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** For what is drawn on a canvas, which style sheets do not reach. */
export const Theme = createContext('light');

/** @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    // A browser may forbid storage; the choice then lasts as long as the page.
    return null;
  }
}

/** The system's theme, unless the other one was chosen here. */
export function useTheme() {
  const [system, setSystem] = useState(systemIsDark.matches ? 'dark' : 'light');
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(KEY)));
  const theme = chosen || system;
  useLayoutEffect(() => {
    systemIsDark.onchange = (event) => setSystem(event.matches ? 'dark' : 'light');
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const toggle = () => {
    const other = theme === 'dark' ? 'light' : 'dark';
    const choice = other === system ? '' : other;
    withStorage((storage) => storage.setItem(KEY, choice));
    setChosen(choice);
  };
  return { theme, toggle };
}
