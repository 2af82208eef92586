import { expect } from '@playwright/test';
import { enter, hillsAsEsri, hillsHeight, loadTerrain, open, saved, test } from './support.ts';

test('a mistyped number keeps its message, and none of its digits are used', async ({ page }) => {
  await open(page, 'map.html#weapon=mk6-ace&windSpeed=8&windFrom=90&gun=5200,5200&target=7600,6700');
  const figures = await page.locator('.figures').innerText();
  const direction = page.getByLabel('From, degrees');
  await direction.selectText();
  await page.keyboard.type('27o');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('alert')).toHaveText('“27o” is not a number. The page still uses 90.');
  await expect(direction).toHaveValue('27o');
  await expect(page.locator('.figures')).toHaveText(figures, { useInnerText: true });

  await direction.fill('270');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.locator('.figures')).not.toHaveText(figures, { useInnerText: true });
});

test('a number that could mean two things is refused, or the page says how it was read', async ({ page }) => {
  await open(page, 'map.html#weapon=custom');
  await enter(page, 'Speed, m/s', '1,000');
  await expect(page.getByRole('alert')).toHaveText(
    '“1,000” could be 1000 or 1. Type one of those. The page still uses 150.',
  );
  await enter(page, 'Speed, m/s', '1.500');
  await expect(page.locator('.note')).toHaveText('Read as 1.5.');
  await enter(page, 'Drag, 1/m', '0,001');
  await expect(page).toHaveURL(/speed=1.5&drag=0.001$/);
  await enter(page, 'Wind, m/s', '270');
  await expect(page.getByRole('alert')).toContainText('The wind must be from 0 to 100 m/s.');
});

test('a place that could mean two things is refused, or the page says how it was read', async ({ page }) => {
  await open(page, 'map.html#gun=3000,4000');
  for (const [text, cure] of [
    ['035, 045', 'Type 035 045 for that, or 35, 45 for metres.'],
    ['3550 4550', 'is 35505, 45505, off the map. Coordinates need a comma'],
    ['3,550, 4550', 'thousands separator'],
    ['3,550; 4,550', 'could be 3550 or 3.55'],
  ] as const) {
    await enter(page, 'Gun', text);
    await page.keyboard.press('Tab');
    await expect(page.getByRole('alert')).toContainText(cure);
    await expect(page.locator('#gun')).toHaveValue(text);
    await expect(page.locator('#gun-facts')).toContainText('Grid 0300 0400');
  }
  await enter(page, 'Gun', '035 045');
  await expect(page.locator('.note')).toHaveText('Read “035 045” as a grid reference: 3550, 4550.');
  await expect(page.locator('#gun')).toHaveValue('3550, 4550');
});

test("messages use the page's words, for what is typed and for what a link holds", async ({ page }) => {
  for (const [setting, message] of [
    ['speed=0', 'The speed must be more than 0.'],
    ['drag=-0.001', "The drag cannot be negative; Arma's configs carry the opposite sign."],
  ] as const) {
    await open(page, `map.html#weapon=custom&${setting}&gun=3000,4000&target=3500,4000`);
    await expect(page.locator('.card p:visible')).toHaveText(message);
  }
  await enter(page, 'Speed, m/s', '-5');
  await expect(page.getByRole('alert')).toContainText('The speed must be more than 0.');
  await open(page, 'map.html#weapon=maaws&windSpeed=1e9&gun=3000,4000&target=3500,4000');
  await expect(page.locator('.card p:visible')).toHaveText('The wind must be from 0 to 100 m/s.');
});

test("the gun's grid reference and altitude are shown", async ({ page }) => {
  await open(page, 'map.html#gun=3010,4010');
  await loadTerrain(page, saved('hills.asc', hillsAsEsri()));
  await expect(page.locator('#gun-facts')).toHaveText(`Grid 0301 0401 · ${hillsHeight(3010, 4010)} m high`);
  await enter(page, 'Gun', '3010, 4010, 200');
  await expect(page.locator('#gun-facts')).toHaveText('Grid 0301 0401 · 200 m high');
  await enter(page, 'Gun', '10, 4010');
  await expect(page.locator('#gun-facts')).toContainText(/off the map/i);
  await enter(page, 'Gun', '');
  await expect(page.locator('#gun-facts')).toBeHidden();
  await expect(page.locator('.pin')).toHaveCount(0);
});

test('the note on wind follows the weapon and the wind, with no target too', async ({ page }) => {
  await open(page, 'map.html#windSpeed=5');
  const note = page.getByText('The wind does not move this round.');
  await expect(note).toBeVisible();
  await page.getByLabel('Weapon').selectOption('custom');
  await expect(note).toBeHidden();
  await enter(page, 'Drag, 1/m', '0');
  await expect(note).toBeVisible();
  await enter(page, 'Wind, m/s', '0');
  await expect(note).toBeHidden();
});
