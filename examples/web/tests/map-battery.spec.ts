import { expect } from '@playwright/test';
import { expectSame, expectSameBattery, press, showMore } from './map-support.ts';
import { centreOf, enter, hillsAsEsri, loadTerrain, open, phone, saved, test } from './support.ts';

const from = (guns: string[]) => guns.flatMap((gun) => ['--from', gun]);

test('several guns get a common charge and the delays of the command line', async ({ page }) => {
  const terrain = saved('hills.asc', hillsAsEsri());
  const guns = ['3011,4007', '1500,3000', '2500,5600,120', '6900,7900'];
  const options = ['--weapon', 'mk6-ace', '--terrain', terrain, '--to', '3405,4920', '--wind', '6@200'];
  await open(page, 'map.html#weapon=mk6-ace&windSpeed=6&windFrom=200&target=3405,4920');
  await loadTerrain(page, terrain);
  await expect(page.getByLabel('Add a gun')).toBeHidden();
  await showMore(page);
  for (const gun of guns) await enter(page, 'Add a gun', gun.replaceAll(',', ', '));
  const ways = await expectSameBattery(page, [...options, ...from(guns)]);
  expect(ways.map((way) => way.mode ?? way.status)).toEqual(['Far', 'Far', 'Far', 'out_of_range']);

  await page.getByLabel('Remove gun 2').click();
  await expect(page.getByLabel('Gun 2', { exact: true })).toHaveValue('2500, 5600, 120');
  const nearer = await expectSameBattery(page, [...options, ...from(guns.toSpliced(1, 1))]);
  expect(nearer[0]?.mode).toBe('Medium');
});

test('guns with no charge in common say so, and one off the map holds no other back', async ({ page }) => {
  const terrain = saved('hills.asc', hillsAsEsri());
  await open(page, 'map.html#weapon=mk6&gun=3000,4060&gun=3000,7000&gun=-500,0&target=3000,4000');
  await loadTerrain(page, terrain);
  await expect(page.locator('.battery button').last()).toContainText('off the map');
  await expect(page.locator('.time-on-target')).toContainText('no charge in common');
  await page.getByLabel('Remove gun 3').press('Enter');
  await expect(page.getByLabel('Gun 2', { exact: true })).toBeFocused();
  await expectSameBattery(page, [
    '--weapon',
    'mk6',
    '--terrain',
    terrain,
    '--to',
    '3000,4000',
    ...from(['3000,4060', '3000,7000']),
  ]);
});

test('the side view, the other solutions and the overlay follow the selected gun', async ({ page }) => {
  await open(page, 'map.html#weapon=mk6&gun=5000,5000&gun=6000,6000&target=5000,6000&overlay=true');
  await expect(page.locator('.options .ok').first()).toContainText('°0.00°');
  const overlay = await page.locator('img.coverage').getAttribute('src');
  const second = page.locator('.battery button').nth(1);
  await second.press('Enter');
  await expect(page.locator('#side-title')).toContainText('Gun 2 to Target 1');
  await expect(second).toBeFocused();
  await expect(page.locator('.options .ok').first()).toContainText('°270.00°');
  await expect(page.getByLabel('Show the ground that gun 2 can hit')).toBeChecked();
  await expect(page.locator('img.coverage')).not.toHaveAttribute('src', overlay ?? '');
  await page.locator('.pin .gun').first().click();
  await expect(page.locator('img.coverage')).toHaveAttribute('src', overlay ?? '');
});

test('a held charge is the only one fired, until the weapon changes', async ({ page }) => {
  const terrain = saved('hills.asc', hillsAsEsri());
  const options = ['--weapon', 'mk6', '--terrain', terrain, '--from', '3011,4007', '--to', '3405,4920'];
  await open(page, 'map.html#weapon=mk6&gun=3011,4007&target=3405,4920');
  await loadTerrain(page, terrain);
  await showMore(page);
  await page.locator('[name=charge]').selectOption('Hold Close');
  await expect(page.locator('.why')).toHaveText('Out of range for this charge.');
  await page.locator('[name=charge]').selectOption('Hold Far');
  expect(await expectSame(page, 0, [...options, '--charge', 'Far'])).toContain('ok');
  await enter(page, 'Add a gun', '3300, 4000');
  await expectSameBattery(page, [...options, '--from', '3300,4000', '--charge', 'Far']);
  await page.locator('[name=weapon]').selectOption('maaws');
  await expect(page.locator('[name=charge]')).toHaveValue('');
  await expect(page.locator('.battery button').first()).toContainText('low arc');
});

test.describe('on a phone', { tag: '@touch' }, () => {
  test.use(phone);

  test('taps place a gun and the observer, and correct the fire', async ({ page }) => {
    await open(page, 'map.html#weapon=mk6&gun=5000,5000&target=7000,6500');
    const { x, y } = await centreOf(page.locator('.pin .target'));
    await page.locator('#mission summary').tap();
    await page.getByLabel('Place a gun on the map').tap();
    await expect(page.locator('#hint')).toHaveText('Tap the map to place gun 2.', { useInnerText: true });
    await page.touchscreen.tap(x - 60, y);
    await expect(page.locator('.battery button').nth(1)).toContainText(/°(89|90)\.\d\d°/);
    await page.getByLabel('Place the observer on the map').tap();
    await page.touchscreen.tap(x, y - 50);
    await page.getByRole('button', { name: 'Drop' }).tap();
    await expect(page.locator('.corrected')).toContainText(/drop 50 along 1(79|80)\./);
    await page.touchscreen.tap(x + 60, y);
    await expect(page.locator('.pin')).toHaveCount(4);
    await press(page, 'Clear the map');
    await expect(page.locator('.pin, .aim-point')).toHaveCount(0);
  });
});
