import { expect, type Page } from '@playwright/test';
import { frames, metres, openPaused, pixelsOf, setControls, smallWindow } from './range-support.ts';
import { test } from './support.ts';

test.use({ viewport: smallWindow });

const g = 9.80665;
/** Radians, as the camera starts. */
const elevation = (18.2 * Math.PI) / 180;

async function choose(page: Page, controls: Record<string, string | number>) {
  await setControls(page, controls);
  await frames(page, 1);
}

/** Fires, and plays frames until the shot has ended. */
async function fire(page: Page) {
  await page.keyboard.press('e');
  for (let played = 0; played < 60 && (await page.locator('#landing').innerText()) === 'in the air'; played++)
    await frames(page, 1);
}

async function expectLandingOnMarker(page: Page) {
  await fire(page);
  expect(await metres(page, '#landing')).toBeLessThan(0.005);
}

const ownFigure = async (page: Page) => parseFloat(await page.locator('#own').innerText());

test.beforeEach(async ({ page }) => {
  await openPaused(page);
  await page.locator('[name=turret]').uncheck();
});

test('a spinning ball curves to the side that is set, and lands on its marker', async ({ page }) => {
  await expect(page.locator('[name=curve]')).toBeHidden();
  await choose(page, { weapon: 'ball' });
  await expect(page.locator('#own')).toHaveText(/^\d\d\.\d+ m to the right/);
  await expectLandingOnMarker(page);
  await choose(page, { curve: 0 });
  expect(await metres(page, '#own')).toBeLessThan(0.001);
  await choose(page, { curve: -0.005, bounces: 2 });
  await expect(page.locator('#own')).toHaveText(/ m to the left/);
  await expectLandingOnMarker(page);
});

test('a rocket gains the speed of its thrust, and lands on its marker', async ({ page }) => {
  await choose(page, { weapon: 'rocket' });
  await expect(page.locator('[name=bounces]')).toBeHidden();
  await expectLandingOnMarker(page);
  await choose(page, { integrator: 'exact', drag: 0, speed: 5, thrust: 15 });
  // After one second: 20 m/s along the barrel, and g downward.
  expect(await ownFigure(page)).toBeCloseTo(
    Math.hypot(20 * Math.cos(elevation), 20 * Math.sin(elevation) - g),
    0,
  );
  await expectLandingOnMarker(page);
});

test('a grenade rolls on after its last bounce, and comes to rest at its marker', async ({ page }) => {
  await choose(page, { weapon: 'grenade' });
  await expect(page.locator('#own')).toHaveText(/to rest$/);
  expect(await metres(page, '#own')).toBeGreaterThan(1);
  await expectLandingOnMarker(page);

  await choose(page, { speed: 60 });
  await expect(page.locator('#own')).toHaveText('off the level');
  await expect(page.locator('#impact')).toHaveText('none');
  await fire(page);
  await expect(page.locator('#landing')).toHaveText('fell off the level');
});

test("the scatter gun's pellets land in the ring as often as its hit chance says", async ({ page }) => {
  const ring: [number, number, number] = [0xc5, 0x8b, 0xff];
  expect(await pixelsOf(page, ring)).toEqual([]);
  await choose(page, { weapon: 'scatter' });
  expect((await pixelsOf(page, ring)).length).toBeGreaterThan(10);
  const chance = (await ownFigure(page)) / 100;
  let within = 0;
  for (let volley = 0; volley < 4; volley++) {
    await fire(page);
    await expect(page.locator('#landing')).toHaveText(/^\d+ of 50 within 2 m$/);
    within += parseInt(await page.locator('#landing').innerText());
  }
  expect(Math.abs(within / 200 - chance)).toBeLessThan(3 * Math.sqrt((chance * (1 - chance)) / 200));

  await choose(page, { spread: 8 });
  expect((await ownFigure(page)) / 100).toBeLessThan(chance / 2);
});
