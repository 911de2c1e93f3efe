// A sweeper on a fabric in ibsim, whose devices are named as real ones are, while that fabric falls apart.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startAgentIn } from './support/agent.js';
import { card, launchBrowser, shows, visitIn } from './support/browser.js';
import { startIbsim } from './support/ibsim.js';

const leaf = (number) => `MF0;ib-leaf0${number}:MQM9700/U1`;
const rename = (topology) =>
  topology
    .replace(/"(leaf|spine)(\d)"/g, (_, tier, number) => `"MF0;ib-${tier}0${number}:MQM9700/U1"`)
    .replaceAll('"gpu', '"hall-b-training-gpu');

let fabric, agent, browser;
before(async () => {
  [fabric, browser] = await Promise.all([startIbsim({ leaves: 4, spines: 2, hosts: 12 }, rename), launchBrowser()]);
  const flags = ['--fabric', '--poll.interval=300ms', '--fabric.discovery-interval=500ms', '--device.exclude=.*'];
  agent = await startAgentIn(fabric.place, 'serve', ...flags);
  await agent.get('status', (status) => status.fabric?.health === 'healthy' && status.fabric.span_seconds > 0);
});
after(async () => {
  await Promise.all([agent?.stop(), browser?.close()]);
  await fabric?.stop();
});

const visit = (...args) => visitIn(browser, agent.url, ...args);
const viewOf = async (name) => `#/device/${(await agent.get(`fabric/devices?q=${name}`)).devices[0].guid}`;

test('the labels of switches and of long host names differ', () =>
  visit('#/fabric', async (page) => {
    const labels = page.locator('.node:not(.hosts) text');
    await labels.first().waitFor();
    assert.deepEqual(await labels.allTextContents(), [
      'ib-spine01',
      'ib-spine02',
      'ib-leaf01',
      'ib-leaf02',
      'ib-leaf03',
      'ib-leaf04',
    ]);
    await page.setViewportSize({ width: 320, height: 740 });
    await shows(labels, /^04$/);
    await labels.last().click();
    await shows(page.locator('.peer'), /^…gpu0037 mlx5_0$/);
    assert.equal(new Set(await page.locator('.peer').allInnerTexts()).size, 14);
    assert.ok(
      await page.locator('.peer').evaluateAll((all) => all.every((each) => each.scrollWidth <= each.clientWidth)),
    );
  }));

test("a link's page says how to turn on cables and jobs", () =>
  visit('#/search?q=ib-leaf02/1&open=1', async (page) => {
    await shows(card(page, 'Cable'), 'Start the agent with --collector.cables');
    await shows(card(page, 'Jobs'), 'Start the agent with --jobs.source');
  }));

test('a switch with twelve bad links shows the worst first, and says that there are two more', async () => {
  const ports = Array.from({ length: 12 }, (_, n) => n + 1);
  fabric.tell(
    ...ports.map((port) => `PerformanceSet "${leaf(2)}"[${port}] PortCounters.SymbolErrorCounter=${port * 1000}`),
  );
  await agent.get('status', (status) => status.fabric.unhealthy + status.fabric.degraded === 12);
  await visit(await viewOf('ib-leaf02'), async (page) => {
    await page.getByRole('link', { name: '2 more' }).waitFor();
    const titles = await card(page, 'Findings').locator('h3').allInnerTexts();
    assert.deepEqual(
      titles.map((title) => parseInt(title.slice(-2))),
      ports.reverse().slice(0, 10),
    );
  });
});

test('an event is found by the short name that it is shown with', () =>
  visit('#/events?q=ib-leaf02 port 12', async (page) => {
    await shows(page.locator('.events li'), /⟷ ib-leaf02 port 12: /);
    assert.equal(await page.locator('.events li', { hasNotText: 'port 12' }).count(), 0);
  }));

test('hosts that are lost together are one finding', async () => {
  fabric.tell(...[1, 2, 3, 4, 5].map((port) => `Unlink "${leaf(3)}"[${port}]`));
  await visit('', async (page) => {
    const incident = page.locator('.findings li', { has: page.getByRole('heading', { name: '5 hosts' }) });
    await incident.getByText('Its 5 findings').click();
    assert.equal(await incident.getByRole('link').count(), 5);
    assert.equal(await page.locator('.findings h3', { hasText: 'ib-leaf03' }).count(), 0);
  });
});

test('a host behind a dead switch shows the finding that names it', async () => {
  const view = await viewOf('gpu0040');
  fabric.tell(`Unlink "${leaf(4)}"`);
  await visit(view, async (page) => {
    await shows(card(page, 'Findings'), /ib-leaf04.*The switch is gone/);
    await page.locator('a.socket').click();
    await page.getByText("This link's health is unknown").waitFor();
    await shows(card(page, 'Findings'), /ib-leaf04.*The switch is gone/);
    await page.getByRole('link', { name: '← Fabric' }).click();
    await shows(page.locator('.stacked tbody tr').last(), /^Unknown.*ib-leaf04/);
  });
});

test("with the sweeper's own cable pulled, the links are unknown", async () => {
  fabric.tell(`Unlink "${leaf(1)}"[1]`);
  await agent.get('status', (status) => status.fabric.health === 'unknown');
  await visit('', async (page) => {
    await page.getByRole('heading', { name: 'The fabric could not be checked' }).waitFor();
    await shows(page.locator('.tile').first(), 'unknown');
    assert.doesNotMatch(await page.locator('main').innerText(), /none is bad|Nothing to do/);
  });
});
