import { expect } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { expectSame } from './map-support.ts';
import { enter, hillsAsEsri, hillsHeight, hillsRows, loadTerrain, open, saved, test } from './support.ts';

const raw = (rows: number[][]) => Buffer.from(new Uint16Array(rows.flat()).buffer);
const mission = 'weapon=mk6&gun=300,300&target=3000,1500';
/** These formats start at 0, 0. */
const altitude = `${hillsHeight(4000, 3500)} m high`;

test('JSON asks for its cell size alone', async ({ page }) => {
  const terrain = saved('hills.json', JSON.stringify(hillsRows()));
  await open(page, `map.html#${mission}`);
  await page.locator('#file').setInputFiles(terrain);
  await expect(page.locator('#message')).toContainText('give its cell size');
  await enter(page, 'Cell size, m', '30');
  await expect(page.locator('.facts')).toContainText(altitude);
  await expect(page).toHaveURL(/terrain=hills.json&cell=30&gun/);
  const options = '--weapon mk6 --from 300,300 --to 3000,1500 --cell-size 30 --terrain';
  expect(await expectSame(page, 0, [...options.split(' '), terrain])).toContain('ok');
});

test('a .raw file asks which row is first, and its link remembers', async ({ page }) => {
  const terrain = saved('unity.raw', raw(hillsRows().toReversed()));
  await open(page, `map.html#${mission}`);
  await page.locator('#file').setInputFiles(terrain);
  await expect(page.locator('#message')).toContainText('which row is first');
  await page.getByLabel('First row').selectOption('south');
  await enter(page, 'Cell size, m', '30');
  await enter(page, 'Black is, m', '0');
  await enter(page, 'White is, m', '65535');
  await expect(page.locator('.facts')).toContainText(altitude);
  await expect(page).toHaveURL(/firstRow=south/);

  await open(page, page.url());
  await loadTerrain(page, terrain);
  await expect(page.locator('.facts')).toContainText(altitude);
  await page.goto(page.url().replace('south', 'north'));
  await expect(page.locator('.facts')).toContainText(`${hillsHeight(4000, 6500)} m high`);
});

test("another file takes the last one's scale with a note, unless it has its own", async ({ page }) => {
  await open(page, `map.html#${mission}&terrain=hills.r16.gz&cell=30&black=0&white=65535`);
  await loadTerrain(page, saved('hills.r16.gz', gzipSync(raw(hillsRows()))));
  await expect(page.locator('.facts')).toContainText(altitude);
  await expect(page.locator('#message')).toBeHidden();
  await loadTerrain(page, saved('hills.bin', raw(hillsRows())));
  await expect(page.locator('#message')).toContainText("it has the last file's");
  await enter(page, 'Cell size, m', '15');
  await expect(page.locator('#terrain-facts')).toContainText('at 15 m');
  await loadTerrain(page, saved('hills.asc', hillsAsEsri()));
  await expect(page.locator('#terrain-facts')).toContainText('at 30 m');
});
