// A whole mission in a link, and in the undo history.
import { expect } from '@playwright/test';
import { expectSameBattery, panelOf, press } from './map-support.ts';
import { enter, hillsAsEsri, loadTerrain, open, saved, test } from './support.ts';

const mortar = JSON.stringify({
  arcshot_weapon: 1,
  name: 'Made-up mortar',
  charges: [
    { name: 'Short', speed: 120 },
    { name: 'Long', speed: 160 },
  ],
  forces: { air_friction: 0.0002 },
  arc: 'high',
  sight: { mils: 6300 },
});

/** A link as the page writes it. Later pages must go on opening it, so it must never be edited. */
const sampleLink =
  'weapon=file&charge=1&windSpeed=3&circle=6300&terrain=hills.asc&gun=3000,4000&gun=2800,4200&selectedGun=2&observer=3400,5300&target=3400,4800~Bridge&correction=100,-50,180&weaponFile=%7B%22arcshot_weapon%22%3A1,%22name%22%3A%22Made-up+mortar%22,%22charges%22%3A%5B%7B%22name%22%3A%22Short%22,%22speed%22%3A120%7D,%7B%22name%22%3A%22Long%22,%22speed%22%3A160%7D%5D,%22gravity%22%3A9.80665,%22launch_height%22%3A0,%22lifetime%22%3A3600,%22forces%22%3A%7B%22air_friction%22%3A0.0002%7D,%22air%22%3A%22wind%22,%22lowest_elevation_deg%22%3A-90,%22highest_elevation_deg%22%3A90,%22arc%22%3A%22high%22,%22sight%22%3A%7B%22mils%22%3A6300,%22offset_deg%22%3A0%7D%7D';

test('a kept link of a whole mission gives the orders of the command line', async ({ page }) => {
  const terrain = saved('hills.asc', hillsAsEsri());
  await open(page, `map.html#${sampleLink}`);
  await loadTerrain(page, terrain);
  const options =
    '--charge Long --wind 3@270 --from 3000,4000 --from 2800,4200 --observer 3400,5300 --to 3400,4800';
  const files = ['--terrain', terrain, '--weapon', saved('mortar.json', mortar)];
  await expectSameBattery(page, [...options.split(' '), '--correct', 'add 100, left 50', ...files], 'mil');
  await expect(page.locator('#side-title')).toContainText('Gun 2 to Bridge');
  await expect(page.getByLabel('Observer', { exact: true })).toHaveValue('3400, 5300');
});

test('each edit of a mission is one step to undo, and the link carries them all', async ({ page }) => {
  await open(page, 'map.html#weapon=mk6&charge=2&gun=3000,4000&target=3400,4800');
  const edits: [() => Promise<unknown>, string | RegExp][] = [
    [() => page.locator('#weapon-file').setInputFiles(saved('mortar.json', mortar)), 'Short'],
    [() => page.locator('[name=charge]').selectOption('Hold Long'), /^(?!.*Short)/],
    [() => enter(page, 'Add a gun', '2800, 4200'), 'Time on target'],
    [() => enter(page, 'Observer', '3400, 5300'), 'Time on target'],
    [() => press(page, 'Add'), 'Grid 0340 0475'],
    [() => press(page, 'Left'), 'Grid 0345 0475'],
  ];
  await expect(page.locator('.mode')).toHaveText('Far');
  const states = [await panelOf(page)];
  for (const [edit, shown] of edits) {
    await edit();
    await expect(page.locator('.card')).toContainText(shown);
    states.push(await panelOf(page));
  }
  await expect(page).toHaveURL(/correction=50,-50,180/);
  const link = page.url();
  await press(page, 'Clear the map');

  for (const state of states.toReversed()) {
    await press(page, 'Undo');
    await expect.poll(() => panelOf(page)).toEqual(state);
  }
  await open(page, link);
  await expect.poll(() => panelOf(page)).toEqual(states.at(-1));
});

test('a number that is typed key by key is one step to undo', async ({ page }) => {
  await open(page, 'map.html#windSpeed=4');
  await enter(page, 'Wind, m/s', '12.5');
  await enter(page, 'Wind, m/s', '2x');
  await press(page, 'Undo');
  await expect(page.getByLabel('Wind, m/s')).toHaveValue('4');
});

test("a link's bad part of a mission is named", async ({ page }) => {
  await open(page, 'map.html#gun=3000,4000&target=3400,4800');
  for (const [link, cause] of [
    ['weapon=mk6&charge=3', '“charge” cannot be used. It must be a whole number from 0 to 2'],
    ['charge=0.5', 'from 0 to 4'],
    ['correction=1,2,3', 'no target before it'],
    ['target=1,2&correction=1,2', 'add,right,bearing'],
    ['gun=1,2&selectedGun=2', 'no such gun'],
    ['gun=1,2&'.repeat(101), 'at most 100 guns'],
    ['firstRow=east', 'north or south'],
    [sampleLink.replace(/&weaponFile.*/, ''), '“weaponFile” is missing'],
    [sampleLink.slice(0, 300), 'not valid JSON'],
  ] as const) {
    await page.evaluate((hash) => (location.hash = hash), link);
    await expect(page.locator('#message')).toContainText(cause);
    await expect(page.locator('.heading')).toHaveText('26.57°');
  }
});
