// Makes the pictures in docs/images.
import { expect, type Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { frames, openPaused, setControls, turn } from './range-support.ts';
import { open, phone, test } from './support.ts';

async function save(page: Page, name: string) {
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send('Page.captureScreenshot', { format: 'webp', quality: 86 });
  writeFileSync(`../../docs/images/${name}.webp`, data, 'base64');
}

async function openMap(page: Page, link: string) {
  await open(page, `map.html#${link}`);
  await page.locator('#side svg').waitFor();
}

async function settle(page: Page) {
  await page.waitForTimeout(1000);
  await expect(page.locator('.leaflet-tile:not(.leaflet-tile-loaded)')).toHaveCount(0);
  await page.waitForTimeout(1000);
}

test.use({ viewport: { width: 1280, height: 800 } });

test('the map', async ({ page }) => {
  await openMap(page, 'gun=3584,4560&target=8300,7200~Radar&target=5900,3300~Harbour');
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.mouse.move(900, 300);
  await settle(page);
  await save(page, 'web-map');
});

test('a fire mission', async ({ page }) => {
  await openMap(
    page,
    'circle=6400&spreadAngle=0.8&spreadSpeed=2&gun=3584,4560&gun=3000,5600&gun=4400,3500&observer=8900,5500&target=8300,7200~Radar&correction=400,-250,340.56',
  );
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.locator('#mission').evaluate((more) => more.scrollIntoView());
  await page.mouse.move(0, 0);
  await settle(page);
  await save(page, 'web-mission');
});

test('the overlay', async ({ page }) => {
  await openMap(
    page,
    'weapon=maaws&overlay=true&windSpeed=4&circle=6400&gun=5552,6272&target=8200,5600~Pass&target=8900,3300~Camp',
  );
  await page.locator('#legend[aria-busy=false]').waitFor();
  await page.addStyleTag({ content: '#legend-time { display: none }' });
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.mouse.move(900, 300);
  await settle(page);
  await save(page, 'web-overlay');
});

test('the range', async ({ page }) => {
  const middle = { x: 700, y: 450 };
  await openPaused(page);
  await setControls(page, { bounces: 2, wind: 3 });
  await frames(page, 2, ['Shift']);
  await frames(page, 8, ['KeyW', 'KeyD']);
  await turn(page, -400, -205, middle);
  await frames(page, 1, [], 50);
  await page.keyboard.press('f');
  await page.keyboard.press('e');
  await turn(page, 335, 165, middle);
  await frames(page, 5, ['KeyA', 'KeyS']);
  await frames(page, 3, ['KeyS', 'Space']);
  await frames(page, 8, [], 130);
  await save(page, 'web-range');
});

test.describe('on a phone', () => {
  test.use(phone);

  test('the map', async ({ page }) => {
    await openMap(page, 'weapon=mk6-ace&gun=5200,5200&target=7600,6700~Radar');
    await settle(page);
    await save(page, 'web-phone');
  });
});
