// A node's agent on a made-up sysfs whose ports misbehave, and then the agent itself.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { startAgent } from './support/agent.js';
import { amend, card, launchBrowser, shows, visitIn } from './support/browser.js';

const UP = { state: '4: ACTIVE', phys_state: '5: LinkUp' };
const DOWN = { state: '1: DOWN', phys_state: '2: Polling' };
const COUNTERS = ['symbol_error', 'link_downed', 'port_rcv_data', 'port_xmit_data', 'unicast_xmit_packets'];

const sysfs = mkdtempSync(join(tmpdir(), 'rdmawatch-sysfs-'));
const pathOf = (device, file) => join(sysfs, 'class/infiniband', device, 'ports/1', file);

function write(device, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(device, file)), { recursive: true });
    writeFileSync(join(sysfs, 'next'), `${text}\n`);
    renameSync(join(sysfs, 'next'), pathOf(device, file));
  }
}

let agent, browser;
before(async () => {
  const counters = Object.fromEntries(COUNTERS.map((name) => [`counters/${name}`, 0]));
  for (const device of ['mlx5_0', 'mlx5_1', 'mlx5_2', 'mlx5_3', 'mlx5_4']) {
    write(device, { ...UP, rate: '400 Gb/sec (4X NDR)', link_layer: 'InfiniBand', ...counters });
  }
  [agent, browser] = await Promise.all([
    startAgent('serve', '--path.sysfs', sysfs, '--poll.interval', '500ms'),
    launchBrowser(),
  ]);
  await agent.get('status', ({ node }) => node.active_ports === 5);
});
after(async () => {
  await Promise.all([agent?.stop(), browser?.close()]);
  rmSync(sysfs, { recursive: true });
});

const visit = (...args) => visitIn(browser, agent.url, ...args);
const NOT_FOUND = { expected: /status of 404/ };

test('a view whose collector is off says how to turn it on', () =>
  visit(
    '',
    async (page) => {
      const flags = {
        cables: '--fabric --collector.cables',
        cabling: 'serve --fabric',
        'explain?by=job': '--jobs.source',
      };
      for (const [view, flag] of Object.entries(flags)) {
        await page.goto(`${agent.url}#/${view}`);
        await shows(page.locator('.empty code'), flag);
      }
    },
    NOT_FOUND,
  ));

test('a flapping port says when it last went down, by the clock', async () => {
  for (const [state, events] of [
    [DOWN, 1],
    [UP, 2],
    [DOWN, 3],
  ]) {
    write('mlx5_1', state);
    await agent.get('events?subject=mlx5_1/1&q=port_', ({ page }) => page.total >= events);
    // Times are shown to the second.
    if (state === UP) await setTimeout(1000);
  }
  const [last] = (await agent.get('events?subject=mlx5_1/1&q=port_down')).events;
  await visit('#/port/mlx5_1/1', (page) =>
    shows(card(page, 'Findings'), `It last went down at ${new Date(last.time).toTimeString().slice(0, 8)}`),
  );
});

test('errors are a dash, and not zero, while a counter cannot be read', () =>
  visit('#/port/mlx5_2/1', async (page) => {
    await shows(page.locator('.plot.errors'), /Link errors 0\/s/);
    write('mlx5_2', { 'counters/symbol_error': 'junk' });
    await shows(page.locator('.plot.errors'), /Link errors –/);
  }));

// RateHistoryTest moves the clock past a freeze; this is what the agent then gives.
test('a time in which the agent was frozen is a gap in the plots', () =>
  visit('#/silences', async (page) => {
    await amend(page, 'host/hour', (hour) => {
      hour.times = [0, 2, 62, 64].map((seconds) => 1_800_000_000 + seconds);
      for (const port of hour.ports) for (const name of Object.keys(hour.total)) port[name] = [125, 125, null, 125];
    });
    await page.goto(`${agent.url}#/port/mlx5_0/1`);
    const plot = page.locator('.plot.traffic');
    await plot.getByRole('slider').press('End');
    await shows(plot, /In 1 kb\/s/);
    await plot.getByRole('slider').press('ArrowLeft');
    await shows(plot, /In –Out –/);
  }));

test('the port of a removed or a hung adapter shows the finding that names it', () =>
  visit(
    '#/host',
    async (page) => {
      renameSync(join(sysfs, 'class/infiniband/mlx5_3'), join(sysfs, 'removed'));
      // A pipe that nobody writes to blocks its reader, as a hung driver does.
      execFileSync('mkfifo', [join(sysfs, 'pipe')]);
      renameSync(join(sysfs, 'pipe'), pathOf('mlx5_4', 'state'));
      await page.goto(`${agent.url}#/port/mlx5_3/1`);
      await shows(card(page, 'Findings'), 'mlx5_3: the device is gone');
      await page.getByText('This port cannot be read now').waitFor();
      await page.goto(`${agent.url}#/port/mlx5_4/1`);
      await shows(card(page, 'Findings'), 'mlx5_4');
      assert.equal(await page.getByText('Not found').count(), 0);
    },
    NOT_FOUND,
  ));

/** The least contrast of any text of the view against what is behind it, as WCAG defines it. */
function leastContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  const luminance = (layers) => {
    for (const [colour, alpha] of layers)
      Object.assign(canvas, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (part) => ((part / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const lineage = (element) => (element ? [...lineage(element.parentElement), getComputedStyle(element)] : []);
  const texts = [...document.querySelectorAll('main *')].filter((each) =>
    [...each.childNodes].some((node) => node.data?.trim()),
  );
  return Math.min(
    ...texts.map((element) => {
      const styles = lineage(element);
      const behind = styles.map((style) => [style.backgroundColor, 1]);
      const opacity = styles.reduce((all, style) => all * style.opacity, 1);
      const ratio = luminance(behind) / luminance([...behind, [styles.at(-1).color, opacity]]);
      return Math.max(ratio, 1 / ratio);
    }),
  );
}

test('once the agent is gone the old rows stay readable, and answer no other question', () =>
  visit(
    '#/search?q=mlx5_0',
    async (page) => {
      await page.locator('tbody tr').waitFor();
      await page.getByRole('link', { name: 'Events' }).click();
      await page.locator('.events li').first().waitFor();
      await agent.stop();
      await page.getByText('The agent does not respond').waitFor();
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`[data-theme=${colorScheme}]`).waitFor();
        const contrast = await page.evaluate(leastContrast);
        assert.ok(contrast >= 4.5 && contrast < 21, `${colorScheme}: ${contrast}`);
      }
      await page.getByRole('link', { name: 'Critical' }).click();
      await page.getByText('No data').waitFor();
      assert.equal(await page.locator('.events li').count(), 0);
      await page.locator('#search').fill('mlx5_2');
      await page.getByRole('heading', { name: 'Search' }).waitFor();
      await page.getByText('No data').waitFor();
    },
    { expected: /net::ERR_/ },
  ));
