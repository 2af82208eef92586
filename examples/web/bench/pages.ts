// Prints timings. None of them passes or fails.
import type { Page } from '@playwright/test';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { centreOf, loadTerrain, open, saved, test } from '../tests/support.ts';

/** Returns a function that gives the longest wait for a frame since it was last called, in ms. */
async function watchFrames(page: Page) {
  const gaps = await page.evaluateHandle(() => {
    const watch = { longest: 0, last: performance.now() };
    requestAnimationFrame(function frame(now) {
      watch.longest = Math.max(watch.longest, now - watch.last);
      watch.last = now;
      requestAnimationFrame(frame);
    });
    return watch;
  });
  return () => gaps.evaluate((watch) => Math.round([watch.longest, (watch.longest = 0)][0] ?? 0));
}

async function timeOverlays(page: Page) {
  const longestFrame = await watchFrames(page);
  const rows = [];
  for (const weapon of ['sochor', 'mk6', 'sandstorm', 'mk6-ace', '5.56mm', '.408', 'maaws']) {
    await page.getByLabel('Weapon').selectOption(weapon);
    await longestFrame();
    await page.locator('[name=overlay]').check();
    await page.locator('#legend[aria-busy=false]').waitFor();
    rows.push({
      weapon,
      overlay: await page.locator('#legend-time').textContent(),
      'longest frame, ms': await longestFrame(),
    });
    await page.locator('[name=overlay]').uncheck();
    await page.locator('#legend').waitFor({ state: 'hidden' });
  }
  console.table(rows);
}

test('the overlay on the island', async ({ page }) => {
  await open(page, 'map.html#gun=3400,4600&windSpeed=5');
  await page.waitForTimeout(1000); // for the relief
  await timeOverlays(page);
});

test('a fire mission on the island', async ({ page }) => {
  const spots = (name: string, count: number, x: number) =>
    Array.from(
      { length: count },
      (_, index) => `&${name}=${x + 30 * (index % 32)},${4000 + 30 * (index >> 5)}`,
    ).join('');
  const rows = [];
  for (const [guns, targets] of [
    [1, 1],
    [6, 10],
    [100, 10],
    [6, 1000],
  ] as const) {
    await open(
      page,
      `map.html#weapon=mk6-ace&spreadAngle=0.2${spots('gun', guns, 3000)}${spots('target', targets, 4500)}`,
    );
    await page.locator('#side svg').waitFor({ timeout: 100_000 });
    const longestFrame = await watchFrames(page);
    const wait = await page.locator('#side-plot').evaluate(async (plot) => {
      const start = performance.now();
      for (const wind of document.getElementsByName('windSpeed'))
        Object.assign(wind, { value: '5' }).dispatchEvent(new Event('input'));
      await new Promise((drawn) => new MutationObserver(drawn).observe(plot, { childList: true }));
      return Math.round(performance.now() - start);
    });
    rows.push({
      guns,
      targets,
      'all orders after a change of wind, ms': wait,
      'longest frame, ms': await longestFrame(),
    });
  }
  console.table(rows);
});

/** 6145 by 6145 samples at 5 m, of hills up to 350 m. */
function altisSizedFile() {
  const side = 6145;
  const path = saved('large.asc', `ncols ${side}\nnrows ${side}\nxllcenter 0\nyllcenter 0\ncellsize 5\n`);
  const wave = (index: number) =>
    60 * Math.sin(index / 310) + 22 * Math.sin(index / 71) + 3 * Math.sin(index / 13);
  const across = Array.from({ length: side }, (_, column) => wave(column));
  const texts = Array.from({ length: 40_000 }, (_, centimetres) => (centimetres / 100).toFixed(2));
  for (let row = 0; row < side; row++) {
    const along = 175 + wave(row * 1.3);
    appendFileSync(path, `${across.map((height) => texts[Math.round(100 * (height + along))]).join(' ')}\n`);
  }
  return path;
}

test('a map the size of Altis', async ({ page }) => {
  const path = altisSizedFile();
  await open(page, 'map.html#gun=14000,14000&target=17000,16000&windSpeed=5');
  const longestFrame = await watchFrames(page);
  const start = performance.now();
  await loadTerrain(page, path);
  const seconds = (performance.now() - start) / 1000;
  console.log(
    `${Math.round(statSync(path).size / 1e6)} MB in ${seconds.toFixed(1)} s; longest frame ${await longestFrame()} ms`,
  );
  rmSync(path);

  await page.waitForTimeout(1000); // for the relief
  const { x, y } = await centreOf(page.locator('.pin .target'));
  await page.mouse.move(x, y);
  await longestFrame();
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 100, { steps: 100 });
  await page.mouse.up();
  console.log(`Dragging a target: longest frame ${await longestFrame()} ms`);
  for (let zooms = 0; zooms < 5; zooms++) {
    await page.mouse.wheel(0, -200);
    await page.waitForTimeout(400);
  }
  console.log(`Zooming in: longest frame ${await longestFrame()} ms`);
  await timeOverlays(page);
});
