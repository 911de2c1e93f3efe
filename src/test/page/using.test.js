// Finding things, keeping one's place and reading plots, on a demo in which many devices are unresponsive.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startAgent } from './support/agent.js';
import { PHONE, amend, card, launchBrowser, shows, visitIn } from './support/browser.js';

const LINK = '0x0200000000010390/1-0x0200000000010670/2';

let agent, browser;
before(async () => {
  const flags = [
    '--simulate.hosts',
    '96',
    '--simulate.silent',
    '0.3',
    '--simulate.host-fault',
    'mlx5_1=port-down',
    '--simulate.host-fault',
    'mlx5_0=noisy-cable',
  ];
  [agent, browser] = await Promise.all([startAgent('demo', '--poll.interval', '1s', ...flags), launchBrowser()]);
  await agent.get('status', ({ fabric, node }) => fabric?.unknown > 0 && node.findings.length > 1);
  await agent.get('cables?limit=1', ({ cables }) => cables?.length);
});
after(() => Promise.all([agent?.stop(), browser?.close()]));

const visit = (...args) => visitIn(browser, agent.url, ...args);
const scrolled = (page) => page.evaluate(() => scrollY);

test('a link with an unresponsive end is unknown, and unresponsive hosts are marked on the map', () =>
  visit(`#/link/${LINK}`, async (page) => {
    await page.getByText("This link's health is unknown").waitFor();
    await shows(card(page, 'Findings'), /leaf08.*cannot be read/);
    await page.getByRole('link', { name: '← Fabric' }).click();
    await shows(page.locator('.pin:has(.unknown)'), /^Adapters of leaf01: 8 links, 3 unknown/);
  }));

test('a link to an unresponsive switch has both its directions', async () => {
  const { links } = await agent.get('links?all=true&health=unknown');
  const { switches } = await agent.get('fabric/switches');
  const { items } = await agent.get('fabric/findings');
  const silent = new Set(items.filter(({ finding }) => finding?.kind === 'silent').map(({ finding }) => finding.id));
  const link = links.find(
    ({ a, b }) => !silent.has(a.guid) && silent.has(b.guid) && switches.some(({ guid }) => guid === b.guid),
  );
  await visit(`#/link/${link.id}`, (page) => shows(page.locator('.wire'), /sends[\d.]+ .b\/s.*sends[\d.]+ .b\/s/));
});

test('a page past the end leads to the last one', () =>
  visit('#/?offset=900', async (page) => {
    await shows(page.locator('.pager'), /–(\d+) of \1Previous/);
    await page.locator('.findings li').first().waitFor();
    await page.goto(`${agent.url}#/events?offset=900`);
    await page.locator('.events li').first().waitFor();
    assert.doesNotMatch(page.url(), /900/);
  }));

test('events are found by the words that they are shown with', () =>
  visit('#/events', async (page) => {
    await agent.get('events?q=link_errors', ({ events }) => events.length);
    const found = {
      'port down': 'Port down',
      'Link errors': 'Link errors',
      unresponsive: 'Unresponsive',
      'node003.cluster.local': 'node003',
    };
    for (const [typed, shown] of Object.entries(found)) {
      await page.getByRole('searchbox', { name: 'Filter' }).fill(typed);
      await page.locator('.events li', { hasNotText: shown }).first().waitFor({ state: 'detached' });
      await shows(page.locator('.events li'), shown);
    }
  }));

test('Enter opens the only thing that a port, a host or a pod names', () =>
  visit('#/silences', async (page) => {
    const opens = [
      ['leaf08 port 2', `link/${LINK}`],
      ['node058.cluster.local', 'device/0x0200000000010390'],
      ['leaf08/2', `link/${LINK}`],
      ['storage/cache-0', 'port/mlx5_2/1'],
      ['finetune', 'explain?job=4802'],
    ];
    for (const [typed, view] of opens) {
      await page.locator('#search').fill(typed);
      await page.keyboard.press('Enter');
      await page.waitForURL(`${agent.url}#/${view}`);
    }
    await page.goBack();
    await page.getByText('1 job for “finetune”').waitFor();
    await page.goto(`${agent.url}#/fabric`);
    await page.getByRole('searchbox', { name: 'Filter' }).fill('leaf08 port 2');
    await page.keyboard.press('Enter');
    await page.waitForURL(`${agent.url}#/link/${LINK}`);
  }));

test('a row that has the focus stays where it is while the order changes', () =>
  visit('#/fabric?sort=load', async (page) => {
    const links = page.locator('.stacked td:first-child a');
    const href = await links.nth(3).getAttribute('href');
    await links.nth(3).focus();
    await amend(page, 'links', (json) => (json.links = json.links.reverse().slice(0, 12)));
    await links.nth(13).waitFor({ state: 'detached' });
    assert.equal(await links.nth(3).getAttribute('href'), href);
    await page.keyboard.press('Enter');
    await page.waitForURL(agent.url + href);
  }));

test('Next leads to the top of the list, and Back and the link to the fabric to the same place and filter', () =>
  visit('#/fabric?q=leaf&sort=a', async (page) => {
    await page.locator('.map .node').first().waitFor();
    await page.getByRole('link', { name: 'Next' }).click();
    await shows(page.locator('.pager'), '26–50');
    assert.ok((await card(page, 'Links').boundingBox()).y >= 0);

    const row = page.locator('.stacked td:first-child a').last();
    await row.scrollIntoViewIfNeeded();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const [address, position] = [page.url(), await scrolled(page)];
    assert.ok(position > 500);
    for (const back of [() => page.goBack(), () => page.getByRole('link', { name: '← Fabric' }).click()]) {
      await row.click();
      await card(page, 'History').waitFor();
      assert.equal(await scrolled(page), 0);
      await back();
      await page.waitForFunction((wanted) => scrollY === wanted, position);
      assert.equal(page.url(), address);
    }
  }));

test('a later page of events shows the same events after more have happened', () =>
  visit('#/silences', async (page) => {
    await page.route('**/events?*', (route) =>
      route.continue({ url: route.request().url().replace('limit=50', 'limit=5') }),
    );
    await page.goto(`${agent.url}#/events`);
    await page.getByRole('link', { name: 'Next' }).click();
    await shows(page.locator('.pager'), '6–10');
    const shown = await page.locator('.events').innerText();

    const { total } = (await agent.get('events')).page;
    await fetch(`${agent.url}api/v1/silences`, { method: 'POST', body: '{"hosts": "node001", "for": "1s"}' });
    await agent.get('events', (now) => now.page.total > total);
    const address = page.url();
    await page.getByRole('link', { name: 'Silences' }).click();
    await card(page, 'In force').waitFor();
    await page.goto(address);
    assert.equal(await page.locator('.events').innerText(), shown);
  }));

/** Opens a port whose full hour has one poll with errors, and gives its plot of errors and where that poll is drawn. */
async function withSpike(page) {
  const [points, spike] = [1800, 1234];
  await amend(page, 'host/hour', (hour) => {
    hour.times = Array.from({ length: points }, (_, n) => 1_800_000_000 + 2 * n);
    for (const columns of [hour.total, ...hour.ports]) {
      for (const name of Object.keys(hour.total))
        columns[name] = hour.times.map((_, n) => (name.includes('bytes') ? n : 0));
      columns.link_errors_per_second[spike] = 77;
    }
  });
  await page.goto(`${agent.url}#/port/mlx5_0/1`);
  const plot = page.locator('.plot.errors');
  await plot.locator('canvas').waitFor();
  const area = plot.getByRole('slider');
  const { width } = await area.boundingBox();
  return { plot, area, at: (pixels) => ({ position: { x: (width * spike) / (points - 1) + pixels, y: 30 } }) };
}

test('a spike of one poll is read by mouse and keyboard, with one cursor across plots and a zoom', () =>
  visit('#/silences', async (page) => {
    const { plot, area, at } = await withSpike(page);
    for (const pixels of [-3, 0, 3]) {
      await area.hover(at(-40));
      await shows(plot, /Link errors 0\/s/);
      await area.hover(at(pixels));
      await shows(plot, /Link errors 77\/s/);
    }
    await shows(page.locator('.plot.traffic'), /In 9\.87 kb\/s/);

    await area.hover(at(-20));
    await page.mouse.down();
    await area.hover(at(20));
    await page.mouse.up();
    // The spike is now in the middle of both plots.
    await page.locator('.plot.traffic').getByRole('slider').hover();
    await shows(page.locator('.plot.traffic'), /In 9\.[89]\d? kb\/s/);
    await page.getByRole('button', { name: 'Show all' }).click();

    await area.focus();
    const readings = [];
    for (let press = 0; press < 20; press++) {
      await page.keyboard.press('ArrowLeft');
      readings.push(await area.getAttribute('aria-valuetext'));
    }
    assert.equal(readings.filter((reading) => reading.includes('Link errors 77/s')).length, 1);
    await page.keyboard.press('+');
    await page.getByRole('button', { name: 'Show all' }).waitFor();
  }));

test('a finger reads the spike too', () =>
  visit(
    '#/silences',
    async (page) => {
      const { plot, area, at } = await withSpike(page);
      await area.tap(at(9));
      await shows(plot, /Link errors 77\/s/);
    },
    PHONE,
  ));
