// The Chromium on PATH, driven by Playwright, which downloads nothing.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function launchBrowser() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('there is no chromium on the PATH; scripts/test installs it');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--disable-gpu',
      '--no-first-run',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/**
 * A page in a fresh profile. Console errors, exceptions, dialogs and requests outside `base` land in `problems`.
 * @param {import('playwright-core').Browser} browser
 * @param {string} base
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function watchedPage(browser, base, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const problems = [];
  page.on(
    'console',
    (message) => message.type() === 'error' && problems.push(`${message.text()} (${message.location().url})`),
  );
  page.on('pageerror', (error) => problems.push(String(error.stack)));
  page.on('dialog', (dialog) => {
    problems.push(`a dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on('request', (request) => request.url().startsWith(base) || problems.push(`a request for ${request.url()}`));
  return { page, problems };
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

/** A cold start of the page costs more than most tests, so those with the same options share one. */
const shared = new Map();

/**
 * Runs the steps on a page, which must ask no other host and log no error but those `expected`.
 * @param {import('playwright-core').Browser} browser
 * @param {string} base
 * @param {string} hash
 * @param {(page: import('playwright-core').Page) => Promise<unknown>} steps
 * @param {import('playwright-core').BrowserContextOptions & {expected?: RegExp}} [options]
 */
export async function visitIn(browser, base, hash, steps, { expected, ...options } = {}) {
  const key = JSON.stringify([base, options]);
  if (!shared.has(key)) shared.set(key, await watchedPage(browser, base, options));
  const { page, problems } = shared.get(key);
  const size = page.viewportSize();
  problems.length = 0;
  try {
    await page.goto(base + (hash || '#/'));
    await steps(page);
  } finally {
    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.setViewportSize(size);
    await page.goto(`${base}#/nowhere`);
    await page.getByText('There is no such view').click();
  }
  assert.deepEqual(
    problems.filter((problem) => !expected?.test(problem)),
    [],
  );
}

/** The card with this title. */
export function card(page, name) {
  return page.locator('.card', { has: page.getByRole('heading', { name, exact: true, level: 2 }) });
}

/** Waits until some element of the locator has this text. A space in a pattern also stands for one that does not break. */
export function shows(locator, text) {
  const hasText = typeof text === 'string' ? text : new RegExp(text.source.replaceAll(' ', '\\s'), 's');
  return locator.filter({ hasText }).first().waitFor();
}

/** Changes the agent's responses to a path under api/v1 on their way to the page. */
export function amend(page, path, change) {
  return page.route(
    (url) => url.pathname.endsWith(`/api/v1/${path}`),
    async (route) => {
      const response = await route.fetch();
      const json = await response.json();
      change(json, new URL(route.request().url()).searchParams);
      await route.fulfill({ response, json });
    },
  );
}
