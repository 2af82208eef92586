import { expect } from '@playwright/test';
import { gzipSync } from 'node:zlib';
import { expectSame, verdicts } from './map-support.ts';
import { enter, hillsAsEsri, hillsAsPng, hillsHeight, loadTerrain, open, saved, test } from './support.ts';

test("every weapon's figures equal the command line's, over terrain and in wind", async ({ page }) => {
  const terrain = saved('hills.asc', hillsAsEsri());
  const [gun, targets] = ['3011,4007', ['3405,4920', '4610,4130', '6890,7770', '2800.5,3950.25,140']];
  await open(
    page,
    `map.html#gun=${gun}&windSpeed=6&windFrom=200&${targets.map((to) => `target=${to}`).join('&')}`,
  );
  await loadTerrain(page, terrain);

  const seen = new Set<string>();
  for (const option of await page.locator('[name=weapon] option').all()) {
    const weapon = (await option.getAttribute('value')) ?? '';
    await page.locator('[name=weapon]').selectOption(weapon);
    const named = weapon === 'custom' ? ['--speed', '150', '--air-friction', '0.0002'] : ['--weapon', weapon];
    for (const [index, to] of targets.entries()) {
      const options = [...named, '--terrain', terrain, '--from', gun, '--to', to, '--wind', '6@200'];
      for (const status of await expectSame(page, index, options)) seen.add(status);
    }
  }
  expect([...seen].sort()).toEqual([...Object.keys(verdicts), 'ok'].sort());
});

test('typed grid references, speed and drag give the same mils as the command line', async ({ page }) => {
  const terrain = saved('hills.asc.gz', gzipSync(hillsAsEsri()));
  await open(page, 'map.html');
  await loadTerrain(page, terrain);
  await page.getByLabel('Weapon').selectOption('custom');
  await page.getByLabel('Speed, m/s').fill('212,5');
  await page.getByLabel('Drag, 1/m').fill('1e-4');
  await page.getByLabel('Angles').selectOption('6000');
  await page.getByText('File and grid options').click();
  await page.getByLabel('Northing 0 is at y').fill('8000');
  await page.getByLabel('counts southward').check();
  await enter(page, 'Gun', '021 034');
  await enter(page, 'Add a target', '03120233');
  const options =
    '--speed 212.5 --air-friction 1e-4 --mils 6000 --grid-origin 0,8000 --northing-down --from 021034 --to 03120233';
  expect(await expectSame(page, 0, [...options.split(' '), '--terrain', terrain], 'mil')).toContain('ok');
});

test('a PNG asks for its scale, and then gives its heights', async ({ page }) => {
  await open(page, 'map.html#gun=300,300&target=3000,1500');
  await page.locator('#file').setInputFiles(saved('hills.png', hillsAsPng()));
  await expect(page.locator('#message')).toContainText('cell size');
  await enter(page, 'Cell size, m', '30');
  await enter(page, 'Black is, m', '0');
  await enter(page, 'White is, m', '65535');
  await expect(page.locator('.facts')).toContainText(`${hillsHeight(4000, 3500)} m high`);

  await enter(page, 'Cell size, m', '60');
  await expect(page.locator('#terrain-facts')).toContainText('at 60 m');
  await loadTerrain(page, saved('hills.asc', hillsAsEsri()));
  await expect(page.locator('#terrain-facts')).toContainText('at 30 m');
});

test('the side view marks where a ridge blocks an arc', async ({ page }) => {
  await open(page, 'map.html#gun=3000,4000&target=5000,4000');
  await loadTerrain(page, saved('hills.asc', hillsAsEsri()));
  await expect(page.locator('#side-title')).toContainText('Close, high arc');
  await page.getByRole('button', { name: 'Extreme, low arc' }).click();
  // So flat a shot rises about 10 m above the plain, which the ridge does 370 m before its crest.
  await expect(page.locator('#side .blocked text')).toHaveText(/blocked at 6\d\d m/);
  await expect(page.locator('.obstacle')).toBeVisible();
});

test('the overlay shows what can be hit, what is behind a ridge and what is out of reach', async ({
  page,
}) => {
  await open(page, 'map.html#weapon=maaws&gun=3400,4000&overlay=true');
  await loadTerrain(page, saved('hills.asc', hillsAsEsri()));
  const kindAt = (x: number, y: number) =>
    page.locator('img.coverage').evaluate(
      async (image: HTMLImageElement, [east = 0, north = 0]) => {
        await image.decode();
        const context = new OffscreenCanvas(256, 256).getContext('2d');
        context?.drawImage(image, 0, 0);
        const [red = 0, , , alpha] = context?.getImageData(east * 256, (1 - north) * 256, 1, 1).data ?? [];
        return alpha === 0 ? 'can hit' : red > 100 ? 'behind terrain' : 'out of reach';
      },
      [(x - 1000) / 6000, (y - 2000) / 6000],
    );
  await expect.poll(() => kindAt(4600, 4000), { timeout: 60_000 }).toBe('behind terrain');
  expect(await kindAt(2000, 4500)).toBe('can hit');

  // The mortar lobs over the ridge, and reaches 4,078 m.
  await page.getByLabel('Weapon').selectOption('mk6');
  await expect.poll(() => kindAt(4600, 4000)).toBe('can hit');
  expect(await kindAt(6900, 7500)).toBe('out of reach');
});

test('the altitude that the page shows, typed back in, is on the ground', async ({ page }) => {
  await open(page, 'map.html#gun=3077,4910&target=8734,7852');
  await expect(page.locator('#gun-facts')).toContainText('85 m high');
  await enter(page, 'Gun', '3077, 4910, 85');
  await expect(page).toHaveURL(/4910,85/);
  await expect(page.locator('dd')).toContainText(['77.78°', '62.52°']);

  // Shown altitudes are rounded, so about half of them are under the ground.
  const places = [0, 1, 2, 3, 4, 5, 6, 7].map((step) => `${8734 - 137 * step},${7852 - 59 * step}`);
  const link = (targets: string[]) => `map.html#gun=3077,4910&target=${targets.join('&target=')}`;
  await open(page, link(places));
  await expect(page.locator('.heading')).toHaveCount(places.length);
  const headings = await page.locator('.heading').allTextContents();
  const altitudes = (await page.locator('.facts').allTextContents()).map(
    (text) => /(\d+) m high/.exec(text)?.[1],
  );
  await open(page, link(places.map((place, index) => `${place},${altitudes[index] ?? ''}`)));
  await expect(page.locator('.heading')).toHaveText(headings);
});

test('an altitude far under the ground says so, and where the ground is', async ({ page }) => {
  await open(page, 'map.html#gun=3077,4910,8&target=8734,7852');
  await expect(page.locator('#gun-facts')).toHaveText(
    'The height is under the ground. The surface there is at 85 m.',
  );
  await expect(page.locator('.why')).toContainText('Gun: The height is under the ground.');
});

test('a target at sea is on the water, unless the map has no sea', async ({ page }) => {
  await open(page, 'map.html#gun=3077,4910&target=500,500');
  await expect(page.locator('.facts')).toContainText('· 0 m high');
  await page.getByText('File and grid options').click();
  await page.getByLabel('The sea covers').uncheck();
  await expect(page.locator('.facts')).toContainText('· -120 m high');
});

test('a rifle gets a direct shot, or the reason why there is none', async ({ page }) => {
  await open(page, 'map.html#weapon=5.56mm&gun=8000,2800&target=8200,2700');
  await expect(page.locator('.why')).toContainText('No direct shot: it is blocked at the muzzle.');
  await expect(page.locator('.figures')).toHaveCount(0);
  await enter(page, 'Gun', '8000, 2800, 120');
  await expect(page.locator('.mode')).toHaveText('low');
  await expect(page.locator('.why')).toBeHidden();
});
