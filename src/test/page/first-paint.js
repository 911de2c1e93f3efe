// Prints, for each agent, the median, least and greatest seconds from a cold start of the page to the paint of a part.
// usage: node first-paint.js HASH SELECTOR URL...
import { launchBrowser } from './support/browser.js';

const RUNS = 9;
const [hash, selector, ...urls] = process.argv.slice(2);
const browser = await launchBrowser();

async function secondsToPaint(url) {
  const page = await browser.newPage();
  await page.addInitScript((wanted) => {
    window.painted = new Promise((resolve) => {
      // A task that is queued in a frame runs once that frame has been painted.
      const look = () =>
        document.querySelector(wanted) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
      look();
    });
  }, selector);
  await page.goto(`${url}/${hash}`, { waitUntil: 'commit' });
  await page.locator(selector).first().waitFor();
  const milliseconds = await page.evaluate(() => window.painted);
  await page.close();
  return milliseconds / 1000;
}

// The agents take turns, so that both meet the same noise. The first round only warms the browser.
const times = urls.map(() => []);
for (let run = 0; run <= RUNS; run++) {
  for (const [index, url] of urls.entries()) times[index].push(await secondsToPaint(url));
}
await browser.close();
for (const all of times) {
  const sorted = all.slice(1).sort((one, other) => one - other);
  console.log(sorted[(RUNS - 1) / 2], sorted[0], sorted[RUNS - 1]);
}
