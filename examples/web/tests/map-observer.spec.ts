import { expect } from '@playwright/test';
import { expectSame, press, showMore } from './map-support.ts';
import { enter, hillsAsEsri, loadTerrain, open, saved, test } from './support.ts';

for (const to of ['3705,4920', '3705,4920,160'])
  test(`corrections of a target at ${to} add up as on the command line`, async ({ page }) => {
    const terrain = saved('hills.asc', hillsAsEsri());
    const options = ['--weapon', 'mk6', '--terrain', terrain, '--from', '3011,4007', '--to', to];
    await open(page, `map.html#weapon=mk6&gun=3011,4007&target=${to}`);
    await loadTerrain(page, terrain);
    await expect(page.getByLabel('Correct by, m')).toBeHidden();
    await showMore(page);
    await enter(page, 'Observer', '2900, 5300');
    await press(page, 'Left');
    await enter(page, 'Correct by, m', '200');
    await press(page, 'Add');
    await enter(page, 'Correct by, m', '25');
    await press(page, 'Drop');
    await expect(page.locator('.corrected')).toContainText('add 175, left 50 along 115.27°');
    const corrected = [...options, '--observer', '2900,5300', '--correct', 'add 175, left 50'];
    expect(await expectSame(page, 0, corrected)).toContain('ok');
    await expect(page.locator('.aim-point')).toBeVisible();

    await page.getByLabel('Reset the corrections').click();
    await expectSame(page, 0, options);
    await expect(page.locator('.aim-point')).toHaveCount(0);
  });

test('corrections stay when the observer moves, and go when the target does', async ({ page }) => {
  await open(page, 'map.html#gun=3000,4000&observer=5000,3000&target=5000,4000');
  await enter(page, 'Correct by, m', '2000');
  await press(page, 'Add');
  await expect(page.locator('.heading')).toHaveText('45.00°'); // to 5000, 6000
  await enter(page, 'Observer', '4000, 4000');
  await press(page, 'Drop');
  await expect(page.locator('.heading')).toHaveText('0.00°'); // to 3000, 6000
  await enter(page, 'Coordinates or grid reference', '6000, 4000');
  await expect(page.locator('.heading')).toHaveText('90.00°');
  await expect(page.locator('.corrected')).toBeHidden();
});

test("a target is called by bearing and distance, in the page's unit", async ({ page }) => {
  await open(page, 'map.html#circle=6000&gun=3000,4000&observer=5000,3000');
  await enter(page, 'Bearing, mil', '6400');
  await expect(page.getByRole('alert').first()).toHaveText('A number is needed.');
  await enter(page, 'Distance, m', '1000');
  await expect(page.getByRole('alert')).toHaveText('“6400” must be from 0 to 6000.');
  await enter(page, 'Bearing, mil', '5500');
  await expect(page.locator('.place')).toHaveValue('4500, 3866.03'); // 30 degrees west of north
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a correction that cannot be made says why', async ({ page }) => {
  await open(page, 'map.html#gun=3000,4000&observer=5000,4000&target=5000,4000');
  await press(page, 'Add');
  await expect(page.getByRole('alert')).toContainText('The observer stands on this target');
  await enter(page, 'Observer', '4000, 4000');
  for (const [text, cause] of [
    ['5o', 'not a number'],
    ['1,000', 'could be 1000 or 1'],
    ['-50', 'from 0 to'],
  ] as const) {
    await enter(page, 'Correct by, m', text);
    await press(page, 'Add');
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await expect(page.locator('.corrected')).toBeHidden();
  await enter(page, 'Correct by, m', '50000');
  await press(page, 'Add');
  await expect(page.locator('.why')).toContainText(/Corrected target: .*off the map/);
});
