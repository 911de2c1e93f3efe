// Saves a picture of the demo's overview.
// usage: node screenshot.js FILE
import { startAgent } from './support/agent.js';
import { launchBrowser } from './support/browser.js';

const [agent, browser] = await Promise.all([startAgent('demo'), launchBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 872 }, deviceScaleFactor: 1.5 });
  await page.goto(agent.url);
  await page.getByText('flapping', { exact: true }).waitFor();
  // By then the plot has filled its shortest span.
  await page
    .locator('.findings time', { hasText: /, [3-8][2-9]\ss ago/ })
    .first()
    .waitFor({ timeout: 120_000 });
  await page.screenshot({ path: process.argv[2] });
} finally {
  await Promise.all([agent.stop(), browser.close()]);
}
