// The views that answer what the commands answer, on the demo's rails and a RoCE host.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { startAgent } from './support/agent.js';
import { amend, card, launchBrowser, shows, visitIn } from './support/browser.js';

const NOISY = '0x0200000000010270/1-0x0200000000010c30/10';
const FLAPPING = '0x0200000000010c60/26-0x0200000000010cd0/14';

let agent, browser;
before(async () => {
  const host = ['--simulate.roce', '--collector.lldp', '--simulate.host-fault', 'mlx5_1=paused'];
  [agent, browser] = await Promise.all([
    startAgent('demo', '--poll.interval', '1s', '--cables.interval', '2s', ...host),
    launchBrowser(),
  ]);
  await agent.get('cables?limit=1', ({ cables }) => cables[0].id === NOISY && cables[0].findings.length > 1);
});
after(() => Promise.all([agent?.stop(), browser?.close()]));

const visit = (...args) => visitIn(browser, agent.url, ...args);

test("a link's page has its history, its cable and its jobs", () =>
  visit('#/silences', async (page) => {
    // The simulator's cables are never exchanged.
    const earlier = {
      port_name: 'leaf04 port 10',
      serial_number: 'OLD1',
      part_number: 'P',
      first_seen: '2026-01-01T10:00:00Z',
      removed: '2026-02-01T10:00:00Z',
      last_fault: '2026-02-01T09:00:00Z',
    };
    await amend(page, 'cables', ({ cables }) => cables[0].ends[1].history.push(earlier));
    await page.goto(`${agent.url}#/link/${NOISY}`);
    const history = card(page, 'History');
    await shows(history, /Link errors [1-9].*Link-downs 0.*Each bar is 10 min\. Not watched: .*Physical errors/);
    await history.getByRole('link', { name: 'Week' }).click();
    await shows(history, /Link errors [1-9].*Each bar is 60 min/);

    const leaf = card(page, 'Cable').locator('section', { hasText: 'leaf04' }).last();
    await shows(
      leaf,
      /SIM5Y79605US5.*Light in, dBm\s-8\.4 to 5\.0.*OLD1 \(P\) was in leaf04 port 10 .* and had errors/,
    );
    assert.equal(await leaf.locator('.gauge').count(), 8);
    await leaf.getByLabel(/^3\.\de-10, past the limit/).waitFor();
    await card(page, 'Jobs').getByRole('link', { name: '4801 (pretrain, team1)' }).click();
    await page.getByRole('heading', { name: 'Explain job 4801' }).waitFor();
  }));

test('a link-down that both ends count is one', () =>
  visit('#/silences', async (page) => {
    let downs;
    await amend(page, 'links/counts', ({ counts }) => (downs = counts.filter((each) => each.kind === 'link_down')));
    await amend(
      page,
      'links',
      ({ links: [link] }) => (link.a.error_totals = link.b.error_totals = { LinkDownedCounter: 7, PortRcvErrors: 1 }),
    );
    await agent.get(`links/counts?id=${FLAPPING}`, ({ counts }) => counts.length > 1);
    await page.goto(`${agent.url}#/link/${FLAPPING}`);
    await page.locator('.link_down canvas').waitFor();
    const atOneEnd = downs.filter((each) => each.place === downs[0].place).reduce((sum, each) => sum + each.amount, 0);
    assert.equal(await page.locator('.link_down strong').innerText(), String(atOneEnd));
    await page.goto(`${agent.url}#/fabric`);
    assert.equal(await page.locator('.stacked td:last-child').first().innerText(), '9');
  }));

test("a job's suspects are listed, and marked on the map with its hosts", () =>
  visit('#/explain', async (page) => {
    await page.getByRole('link', { name: '4801' }).click();
    await shows(card(page, 'Suspects').locator('h3'), /^\d\. gpu010 mlx5_3 port 1 ⟷ leaf04 port 10/);
    assert.doesNotMatch(await card(page, 'Suspects').innerText(), /little traffic/);
    await page.locator('.node.chosen').first().waitFor();
    assert.equal(await page.locator('.node.chosen').count(), 8);
    await page.locator('.suspect', { hasText: 'leaf04 port 10' }).click();
    await page.waitForURL(`${agent.url}#/link/${NOISY}`);
    await page.getByRole('link', { name: '← Explain' }).click();
    await card(page, 'Suspects').waitFor();
  }));

test('a port or a host that only its own agent or a log names is marked at its leaves', () =>
  visit('#/silences', async (page) => {
    await amend(page, 'explain', (answer) => {
      const [first] = answer.suspects;
      answer.suspects = ['gpu018 mlx5_2/1', 'gpu003'].map((id) => ({
        ...first,
        id,
        name: id,
        ends: [],
        hosts: [id.slice(0, 6)],
      }));
    });
    await page.goto(`${agent.url}#/explain?job=4801`);
    const pins = (name) => page.locator('.suspect', { hasText: name });
    await pins('gpu003').nth(3).waitFor();
    assert.equal(await pins('gpu018').count(), 1);
    await pins('gpu018').click();
    await page.getByRole('heading', { name: /^gpu018 mlx5_2 .* leaf07/ }).waitFor();
  }));

test('a lane has one number in the finding and in the table', async () => {
  const weak = ({ findings }) => findings.some((finding) => finding.exact_kind === 'weak_lane');
  const { links } = await agent.get('links', (all) => all.links.some(weak));
  await visit(`#/link/${links.find(weak).id}`, async (page) => {
    await shows(card(page, 'Findings'), /lane 2 receives -/);
    await shows(card(page, 'Cable').locator('tbody tr'), /^2-\d/);
  });
});

test("hosts and a time in the user's zone, or log lines, are explained too", () =>
  visit(
    '#/explain?by=hosts',
    async (page) => {
      const explain = () => page.getByRole('button', { name: 'Explain' }).click();
      await page.getByLabel('Hosts', { exact: true }).fill('gpu[010-');
      await explain();
      await shows(page.getByRole('alert'), /No answer.*brackets do not pair/);

      await page.getByLabel('Hosts', { exact: true }).fill('gpu010');
      await page.getByLabel('From, in').fill('2020-01-01 09:00');
      await explain();
      await shows(page.getByRole('status'), /The likeliest cause is gpu010 mlx5_3 port 1/);
      assert.match(decodeURIComponent(page.url()), /since=2020-01-01T00:00:00/);

      await page.getByRole('link', { name: 'Log lines' }).click();
      await page
        .getByLabel("The end of the job's output")
        .fill(
          'gpu010:4242:4250 [3] transport/net_ib.cc:1696 NCCL WARN NET/IB: Got completion from peer 10.0.0.2<4> with status=12 opcode=0 len=0 vendor err 129 (Recv) hca mlx5_3',
        );
      await page.getByLabel('From, in').fill('1h');
      await explain();
      await shows(card(page, 'Suspects').locator('li'), /gpu010 mlx5_3 port 1.*\blog\b/);
    },
    { timezoneId: 'Asia/Tokyo', expected: /status of 400/ },
  ));

test('cables are listed with the least margin first, and what is filtered is downloaded', () =>
  visit('#/fabric', async (page) => {
    await page.getByRole('link', { name: 'Cables' }).click();
    await shows(page.locator('tbody tr').first(), /^-\d+ %gpu010 mlx5_3.*SIMD4MLGQ3BXI.*symbol BER/);
    const margins = (await page.locator('.meter').allInnerTexts()).map((text) => parseInt(text));
    assert.deepEqual(
      margins,
      margins.toSorted((one, other) => one - other),
    );
    assert.equal((await page.locator('.bar span').first().boundingBox()).width, 0);

    await page.getByRole('searchbox', { name: 'Filter' }).fill('simd4mlgq3bxi');
    await page.locator('tbody tr').nth(1).waitFor({ state: 'detached' });
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download CSV').click()]);
    assert.match(
      readFileSync(await download.path(), 'utf8'),
      /^name,guid,.*\ngpu010 mlx5_3,.*SIMD4MLGQ3BXI.*\nleaf04,.*\n$/,
    );
  }));

test('crossed and missing rails stand out in the grid', () =>
  visit('#/cabling', async (page) => {
    await shows(card(page, 'Findings'), 'Exchange the plugs in gpu046 mlx5_0 and gpu046 mlx5_1.');
    await page.locator('.rails').waitFor();
    assert.equal(await page.locator('.rails tbody tr').count(), 48);
    assert.deepEqual(await page.locator('.misplaced').allTextContents(), [
      'MissingBelongs on leaf08',
      'leaf10Belongs on leaf09',
      'leaf09Belongs on leaf10',
    ]);
    await page.getByRole('link', { name: 'With findings' }).click();
    await page.getByRole('rowheader', { name: 'gpu001' }).waitFor({ state: 'detached' });
    await page.getByRole('rowheader', { name: 'gpu046' }).waitFor();
  }));

test('a RoCE port shows its role, its pauses and its switch port', () =>
  visit('#/host', async (page) => {
    const row = page.locator('.port-row', { hasText: 'mlx5_1' });
    await shows(row, /Rail: .* to \S+ port \S+.*Paused [1-9]\d %/);
    await row.getByRole('link').click();
    await shows(page.locator('.facts'), /Switch port\S+ port .*PFCPriority 3/);
    await shows(card(page, 'Cable'), /Serial number/);
  }));

test('a silenced link is shown as that, counts nowhere as bad, and is bad again when the silence ends', () =>
  visit(`#/link/${NOISY}`, async (page) => {
    await page.getByRole('link', { name: 'Silence this link' }).click();
    await shows(page.locator('.heading'), 'can still drain themselves');
    await page.getByLabel('Comment').fill('ticket 7');
    await page.getByRole('button', { name: 'Silence' }).click();
    await shows(card(page, 'In force'), /gpu010 mlx5_3 port 1 ⟷ leaf04 port 10Until .*, in 2 h: ticket 7/);
    await agent.get('status', ({ fabric }) => fabric.silenced === 1);

    await page.goto(`${agent.url}#/`);
    await shows(page.locator('.tile'), /1 silenced/);
    await shows(page.locator('.findings li.silenced'), /gpu010.*Silenced until .*: ticket 7/);
    await shows(page.locator('.pin:has(.silenced)'), /^Adapters of leaf04: 16 links, 1 silenced/);
    await page.goto(`${agent.url}#/fabric?health=unhealthy,degraded`);
    await page.locator('.stacked').waitFor();
    assert.doesNotMatch(await page.locator('.stacked').innerText(), /gpu010/);

    await page.goto(`${agent.url}#/link/${NOISY}`);
    await page.getByText('This link is silenced').waitFor();
    await card(page, 'Silence').getByRole('button', { name: 'End' }).click();
    await page.getByText('This link is unhealthy').waitFor();
  }));

test('a silence that comes through a proxy without authentication is refused, with the reason', () =>
  visit(
    '#/silences?hosts=gpu001',
    async (page) => {
      await page.getByRole('button', { name: 'Silence' }).click();
      await shows(page.getByRole('alert'), /Not done.*needs authentication/);
      assert.deepEqual((await agent.get('silences')).silences, []);
    },
    { extraHTTPHeaders: { 'X-Forwarded-For': '192.0.2.1' }, expected: /status of 403/ },
  ));
