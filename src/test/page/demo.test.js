// A newcomer's walk through the demo, in a real browser.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { startAgent } from './support/agent.js';
import { launchBrowser, watchedPage } from './support/browser.js';

const HOSTILE = '<img src=x onerror=alert(1)>';
const NARROW_LINK = { host: '0x0200000000010120', leaf: '0x0200000000010620' };
const NOISY_LINK = '0x0200000000010390/1-0x0200000000010670/2';

const folder = mkdtempSync(join(tmpdir(), 'rdmawatch-names-'));
let agent, browser;

before(async () => {
  const names = join(folder, 'names');
  writeFileSync(
    names,
    Object.values(NARROW_LINK)
      .map((guid) => `${guid} "${HOSTILE}"\n`)
      .join(''),
  );
  [agent, browser] = await Promise.all([
    startAgent('demo', '--simulate.hosts', '96', '--ibnetdiscover.node-name-map', names),
    launchBrowser(),
  ]);
});

after(async () => {
  await Promise.all([agent?.stop(), browser?.close()]);
  rmSync(folder, { recursive: true });
});

/** Runs the steps on a fresh page, which must log no error and ask no other host. */
async function visit(hash, steps, options) {
  const { page, problems } = await watchedPage(browser, agent.url, options);
  await page.goto(agent.url + hash);
  await steps(page);
  await page.close();
  assert.deepEqual(problems, []);
}

test('the overview leads to the injected bad cable and to both its ends', () =>
  visit('', async (page) => {
    await page.getByRole('heading', { name: '5 of 192 links are bad' }).waitFor();
    assert.ok(await page.getByText('Simulated', { exact: true }).isVisible());
    await page
      .locator('.findings li', { hasText: /physical errors[^]*sustained BER/ })
      .getByRole('link')
      .click();

    const ends = page.getByRole('region', { name: 'The two ends' });
    await ends.waitFor();
    assert.equal(page.url(), `${agent.url}#/link/${NOISY_LINK}`);
    assert.match(
      await ends.innerText(),
      /node058 mlx5_0 port\s1[^]*0x0200000000010390[^]*Gb\/s[^]*leaf08 port\s2[^]*0x0200000000010670/,
    );
    assert.match(await page.locator('.action').innerText(), /Replace the cable/);
    await page.locator('.events').getByText('SymbolErrorCounter').first().waitFor();

    await ends.getByRole('link', { name: 'node058' }).click();
    await page.getByRole('link', { name: 'Port 1 to leaf08 port 2: unhealthy' }).click();
    await ends.getByRole('link', { name: 'leaf08' }).click();
    await page.getByRole('link', { name: 'Port 2 to node058 mlx5_0 port 1: unhealthy' }).waitFor();
    assert.equal(await page.locator('.socket').count(), 16);
    assert.match(await page.locator('main').innerText(), /Temperature\s+\d+ °C/);
  }));

test('a name that looks like markup shows as text in every view', () =>
  visit('', async (page) => {
    const views = {
      '': '.findings h3',
      'fabric?q=onerror': 'tbody',
      [`device/${NARROW_LINK.leaf}`]: 'h1',
      [`link/${NARROW_LINK.host}/1-${NARROW_LINK.leaf}/3`]: '.cable',
      [`search?q=${encodeURIComponent(HOSTILE)}`]: 'tbody',
      events: '.events',
    };
    for (const [view, part] of Object.entries(views)) {
      await page.goto(`${agent.url}#/${view}`);
      await page.locator(part, { hasText: HOSTILE }).first().waitFor();
      assert.equal(await page.locator('main img').count(), 0, view);
    }
  }));

test('the keyboard alone finds a switch by its LID and opens it', () =>
  visit('', async (page) => {
    await page.getByRole('search').waitFor();
    await page.locator('.findings').waitFor();
    await page.keyboard.press('/');
    await page.keyboard.type('lid 104');
    await page.getByText('1 device for “lid 104”').waitFor();
    for (let stop = 0; stop < 3; stop++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'leaf08', exact: true }).waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.tagName), 'MAIN');
  }));

test('the order and the filter of the table are in its address', () =>
  visit('#/fabric', async (page) => {
    await page.getByRole('link', { name: 'Other end' }).click();
    await page.locator('th[aria-sort=ascending]').getByRole('link').click();
    await page.getByRole('searchbox', { name: 'Filter' }).fill('node00');
    await page.waitForURL(/q=node00/);
    await page.reload();
    await page.locator('tbody tr').first().waitFor();
    assert.equal(await page.locator('tbody tr').count(), 9);
    assert.match(await page.locator('tbody tr').first().innerText(), /node009[^]*leaf02/);
  }));

test('a port shows its plots, its ENI, its pod and the meaning of its counters', () =>
  visit('#/host', async (page) => {
    await page.getByRole('link', { name: 'rdmap19s0' }).click();
    await page.locator('.plots .traffic canvas').waitFor();
    await page.locator('td.counter').first().waitFor();
    const text = await page.locator('main').innerText();
    assert.match(text, /eni-05151a7ed3b41c9a0[^]*training\/llm-pretrain-worker-0[^]*In [\d.]+\s.b\/s/);
    assert.match(text, /tx_bytes\s+Bytes sent/);
  }));

test('no view is wider than a phone', () =>
  visit(
    '',
    async (page) => {
      const views = {
        '': '.node',
        host: 'canvas',
        fabric: 'tbody',
        'port/mlx5_0/1': 'td.counter',
        [`link/${NOISY_LINK}`]: '.cable',
        [`device/${NARROW_LINK.leaf}`]: '.socket',
        search: 'tbody',
        events: '.events',
      };
      for (const [view, part] of Object.entries(views)) {
        await page.goto(`${agent.url}#/${view}`);
        await page.locator(part).first().waitFor();
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      }
    },
    { viewport: { width: 360, height: 740 }, colorScheme: 'dark' },
  ));
