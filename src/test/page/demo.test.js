// A newcomer's walk through the demo, in a real browser.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { startAgent } from './support/agent.js';
import { PHONE, card, launchBrowser, shows, visitIn } from './support/browser.js';

const HOSTILE = '<img src=x onerror=alert(1)>';
const NARROW_LINK = { host: '0x0200000000010120', leaf: '0x0200000000010620' };
const FLAPPING_SPINE = '0x02000000000106d0';
const NOISY_LINK = '0x0200000000010390/1-0x0200000000010670/2';

const folder = mkdtempSync(join(tmpdir(), 'rdmawatch-names-'));
let agent, browser;

before(async () => {
  const names = join(folder, 'names');
  writeFileSync(
    names,
    [...Object.values(NARROW_LINK), FLAPPING_SPINE].map((guid) => `${guid} "${HOSTILE}"\n`).join(''),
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

const visit = (...args) => visitIn(browser, agent.url, ...args);

test('the overview leads to the injected bad cable and to both its ends', () =>
  visit('', async (page) => {
    await page.getByRole('heading', { name: '5 of 192 links are bad' }).waitFor();
    assert.ok(await page.getByText('Simulated', { exact: true }).isVisible());
    await page
      .locator('.findings li', { hasText: /physical errors[^]*sustained BER/ })
      .getByRole('link')
      .first()
      .click();

    const ends = page.getByRole('region', { name: 'The two ends' });
    await ends.waitFor();
    assert.equal(page.url(), `${agent.url}#/link/${NOISY_LINK}`);
    assert.match(
      await ends.innerText(),
      /node058 mlx5_0 port\s1[^]*0x0200000000010390[^]*Gb\/s[^]*leaf08 port\s2[^]*0x0200000000010670/,
    );
    assert.match(await page.locator('.action').first().innerText(), /Replace the cable/);
    await page.locator('.events').last().getByText('SymbolErrorCounter').first().waitFor();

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
      'cables?q=onerror': 'tbody',
      cabling: '.findings',
      'explain?job=4802': '.findings',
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

    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'leaf08', exact: true }).waitFor();
    await page.locator('main:focus').waitFor();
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
        [`link/${NOISY_LINK}`]: '.gauge',
        [`device/${NARROW_LINK.leaf}`]: '.socket',
        search: 'tbody',
        cables: 'tbody',
        cabling: '.rails',
        explain: 'tbody',
        'explain?job=4801': '.map .node',
        'explain?by=log': 'textarea',
        silences: 'form',
        events: '.events',
      };
      for (const [view, part] of Object.entries(views)) {
        await page.goto(`${agent.url}#/${view}`);
        await page.locator(part).first().waitFor();
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
      }
    },
    { ...PHONE, colorScheme: 'dark' },
  ));

test("on a phone a switch's findings come first, and links can be sorted by load", () =>
  visit(
    '#/fabric',
    async (page) => {
      await page.getByRole('columnheader', { name: 'Load' }).getByRole('link').tap();
      await page.waitForURL(/sort=load/);
      assert.ok(await page.locator('.meter').first().isVisible());
      const failed = ({ finding }) => finding?.kind === 'supply_failed';
      const { items } = await agent.get('fabric/findings', (all) => all.items.some(failed));
      await page.goto(`${agent.url}#/device/${items.find(failed).finding.subject.guid}`);
      await page.locator('.ports').waitFor();
      assert.ok((await card(page, 'Findings').boundingBox()).y < PHONE.viewport.height / 2);
      await shows(card(page, 'Findings'), 'supply failed');
      assert.match(await page.title(), /^leaf05 · simulated-node · rdmawatch$/);
    },
    PHONE,
  ));
