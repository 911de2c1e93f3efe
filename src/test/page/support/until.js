import { setTimeout } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** Looks until something is there, and gives it. */
export async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await setTimeout(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`timed out waiting until ${what}`);
}
