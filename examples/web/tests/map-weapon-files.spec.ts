import { expect, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { expectSame } from './map-support.ts';
import { hillsAsEsri, loadTerrain, open, saved, test } from './support.ts';

/** It has every key of version 1, among them a time step and a sight in milliradians with an offset. */
const sample = readFileSync(new URL('../../../tests/ext/weapon_v1.json', import.meta.url), 'utf8');

const openWeapon = (page: Page, path: string) => page.locator('#weapon-file').setInputFiles(path);
const chosen = (page: Page) => page.locator('[name=weapon] :checked');

test("a weapon file gives the command line's figures, in its sight's unit, and so does its link", async ({
  page,
}) => {
  const [terrain, weapon] = [saved('hills.asc', hillsAsEsri()), saved('mortar.json', sample)];
  const options = ['--weapon', weapon, '--terrain', terrain, '--from', '3011,4007', '--to', '3405,4620'];
  await open(page, 'map.html#gun=3011,4007&target=3405,4620');
  await loadTerrain(page, terrain);
  await openWeapon(page, weapon);
  expect(await expectSame(page, 0, options, 'mrad')).toContain('ok');
  await expect(chosen(page)).toHaveText('Made-up mortar');
  await expect(page.locator('#sight-note')).toContainText('1.50°');
  await expect(page).toHaveURL(/weaponFile=/);

  await open(page, page.url());
  await loadTerrain(page, terrain);
  await expectSame(page, 0, options, 'mrad');
  await page.locator('[name=weapon]').selectOption('mk6');
  await expect(page).toHaveURL(/#weapon=mk6&circle=6400&terrain=hills.asc&gun=3011,4007&target=3405,4620$/);
  await page.locator('[name=weapon]').selectOption('Made-up mortar');
  await expectSame(page, 0, options, 'mrad');
});

test('a dropped weapon file with unnamed charges gives the closed form', async ({ page }) => {
  await open(page, 'map.html#gun=1000,1000,500&target=1500,1000,500');
  await page.evaluate(() => {
    const text =
      '{"arcshot_weapon": 1, "name": "", "gravity": 10, "charges": [{"speed": 50}, {"speed": 100}]}';
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'plain.json'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  // sin(2 elevation) = g range / speed^2 = 1/2, so 15 degrees.
  await expect(page.locator('dd')).toHaveText(['Charge 1', '266.7 mil', '1600.0 mil', '5.18 s']);
  await expect(chosen(page)).toHaveText('Custom weapon');
});

test('a weapon file reads the same as Windows saves it, and a bad one leaves the weapon', async ({
  page,
}) => {
  await open(page, 'map.html#gun=3000,4000&target=3500,4000');
  const named = (name: string) => `\uFEFF${sample.replace('Made-up mortar', name).replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le'] as const) {
    await openWeapon(page, saved('mortar.json', Buffer.from(named(`Mörser ${encoding}`), encoding)));
    await expect(chosen(page)).toHaveText(`Mörser ${encoding}`);
  }
  await expect(page.locator('.heading')).toContainText('mrad');
  const figures = await page.locator('.figures').innerText();
  for (const [content, cause] of [
    [sample.slice(0, 90), 'not valid JSON'],
    [sample.replace('gravity', 'gravty'), '"gravty" means nothing'],
    [sample.replace('"arcshot_weapon": 1', '"arcshot_weapon": 99'), 'version'],
    [Buffer.from(named('Mörser').slice(1), 'latin1'), 'save it as UTF-8'],
    [sample.padEnd(100_001), 'at most 100 kB'],
    ['['.repeat(50_000) + ']'.repeat(50_000), 'must be a JSON object'],
  ] as const) {
    await openWeapon(page, saved('bad.json', content));
    await expect(page.locator('#message')).toContainText(cause);
  }
  await expect(chosen(page)).toHaveText('Mörser utf16le');
  await expect(page.locator('.figures')).toHaveText(figures, { useInnerText: true });
});

test('names from a weapon file stay text, in a link too', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)><u>&#~+%';
  await open(page, 'map.html#gun=3000,4000&gun=3000,4100&target=3800,4000');
  await openWeapon(
    page,
    saved(
      'mortar.json',
      sample.replace(/Made-up mortar|Short|Long/g, (name) => markup + name),
    ),
  );
  await expect(page).toHaveURL(/weaponFile=/);
  await open(page, page.url());
  await expect(chosen(page)).toHaveText(`${markup}Made-up mortar`);
  for (const part of ['.battery', '.options', '#side-title', '[name=charge]'])
    await expect(page.locator(part)).toContainText(markup);
  await expect(page.locator('img, u')).toHaveCount(0);
});
