import { expect } from '@playwright/test';
import { expectSame, press, showMore } from './map-support.ts';
import { centreOf, commandLine, enter, hillsAsEsri, loadTerrain, open, saved, test } from './support.ts';

const flat = 'ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 1000\n10 10\n10 10\n';
const [range, speed, gravity] = [600, 100, 9.8066];
const lowArc = Math.asin((gravity * range) / speed ** 2) / 2;

/** Along and across the line of fire, in a vacuum, for deviations of 0.2 degrees and 1% of the speed. */
function diameters(elevation: number) {
  const [angle, share] = [(0.2 * Math.PI) / 180, 0.01];
  const along = 2 * range * Math.hypot(share, angle / Math.tan(2 * elevation));
  const across = (range * angle) / Math.cos(elevation);
  const nineInTen = 2 * Math.sqrt(-2 * Math.log(0.1));
  return [nineInTen * along, nineInTen * across] as const;
}

function inWords(sizes: readonly number[]) {
  const [length = '', width = ''] = sizes.map((size) => size.toFixed(size < 10 ? 1 : 0));
  return `${length} m long and ${width} m wide`;
}

test('the ellipse has the size of the closed form, for each gun and for the picked arc', async ({ page }) => {
  await open(page, `map.html#weapon=custom&speed=${speed}&drag=0&gun=100,700&target=700,700`);
  await loadTerrain(page, saved('flat.asc', flat));
  await expect(page.locator('.heading')).toHaveText('90.00°');
  await expect(page.locator('.zone')).toHaveCount(0);
  await showMore(page);
  await enter(page, 'Spread of aim, degrees', '0.2');
  await enter(page, 'Spread of speed, %', '1');
  await expect(page.locator('.spread')).toContainText(inWords(diameters(lowArc)));
  await page.getByRole('button', { name: 'high arc' }).click();
  await expect(page.locator('.spread')).toContainText(inWords(diameters(Math.PI / 2 - lowArc)));

  await enter(page, 'Add a gun', '700, 100');
  await expect(page.locator('.zone')).toHaveCount(2);
  const [gun, target] = [
    await centreOf(page.locator('.pin').first()),
    await centreOf(page.locator('.pin .target')),
  ];
  const inMetres = (pixels: number) => (pixels * range) / (target.x - gun.x);
  // Firefox's getBoundingClientRect would take in the stroke.
  const boxes = await page.locator('.zone').evaluateAll((zones: SVGGraphicsElement[]) =>
    zones.map((zone) => {
      const { x, y, width, height } = zone.getBBox();
      const corner = new DOMPoint(x, y).matrixTransform(zone.getScreenCTM() ?? undefined);
      return { x: corner.x, y: corner.y, width, height };
    }),
  );
  const wanted = [diameters(Math.PI / 2 - lowArc), diameters(lowArc).toReversed()];
  for (const [index, { x, y, width, height }] of boxes.entries()) {
    // Leaflet rounds each corner to a pixel.
    const errors = [
      x + width / 2 - target.x,
      y + height / 2 - target.y,
      ...[width, height].map((size, axis) => size - (wanted[index]?.[axis] ?? 0) / inMetres(1)),
    ];
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1.5);
  }

  await expect(page).toHaveURL(/spreadAngle=0.2&spreadSpeed=1&/);
  for (let steps = 0; steps < 3; steps++) await press(page, 'Undo');
  await expect(page.locator('.zone')).toHaveCount(0);
  await expect(page.locator('.spread')).toBeHidden();
});

test("a weapon file's forces and spread give the command line's ellipse on a hillside", async ({ page }) => {
  const rocket = {
    arcshot_weapon: 1,
    charges: [{ speed: 120 }],
    forces: {
      drag_curve: [
        { speed: 100, air_friction: 0.0001 },
        { speed: 200, air_friction: 0.0003 },
      ],
      thin_air: {},
      motor: { thrust: 60, burn_time: 1.5 },
      spin: { curve: 0.00002 },
    },
    spread: { horizontal_deg: 0.3, vertical_deg: 0.1, speed_percent: 0.5 },
  };
  const [terrain, weapon] = [saved('hills.asc', hillsAsEsri()), saved('rocket.json', JSON.stringify(rocket))];
  const options = [
    '--weapon',
    weapon,
    '--terrain',
    terrain,
    '--from',
    '2500,4007',
    '--to',
    '3840,4620',
    '--wind',
    '5@270',
  ];
  async function expectEllipse(...changes: string[]) {
    const best = commandLine([...options, ...changes]).find((way) => way.recommended);
    await expect(page.locator('.spread')).toContainText(
      inWords([best?.spread_length_m ?? NaN, best?.spread_width_m ?? NaN]),
    );
  }
  await open(page, 'map.html#windSpeed=5&gun=2500,4007&target=3840,4620');
  await loadTerrain(page, terrain);
  await page.locator('#weapon-file').setInputFiles(weapon);
  await expectSame(page, 0, options, 'mil');
  await expectEllipse();
  await showMore(page);
  await enter(page, 'Spread of aim, degrees', '0.5');
  await expectEllipse('--spread', '0.5');
});

test('a spread past its limits is refused, typed or in a link', async ({ page }) => {
  await open(page, 'map.html#spreadSpeed=1');
  await enter(page, 'Spread of speed, %', '-2');
  await expect(page.getByRole('alert')).toHaveText('The spread must be from 0 to 50. The page still uses 1.');
  await page.goto('map.html#spreadAngle=91');
  await expect(page.locator('#message')).toContainText('“spreadAngle” cannot be used');
});
