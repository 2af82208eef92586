import { expect, type Page } from '@playwright/test';
import { enter, open, phone, test } from './support.ts';

/** The parts of the panel that stick out of it, or whose own text does not fit in them. */
function cutOff(page: Page) {
  return page.locator('#panel').evaluate((panel) => {
    const edge = Math.min(panel.getBoundingClientRect().right, innerWidth);
    return Array.from(panel.querySelectorAll('input, button, dd, .options span, .battery span'))
      .filter((part) => part.getBoundingClientRect().right > edge || part.scrollWidth > part.clientWidth)
      .map((part) => `${part.tagName} ${part.id}${part.className} ${part.textContent}`);
  });
}

async function expectEntryInView(page: Page) {
  await open(page, 'map.html#gun=3584,4560');
  for (const [index, place] of ['8300, 7200', '5900, 3300', '4300, 8300'].entries()) {
    await enter(page, 'Add a target', place);
    await expect(page.locator('.figures')).toHaveCount(index + 1);
    await expect(page.getByLabel('Add a target')).toBeInViewport({ ratio: 0.95 });
    await expect(page.locator('.figures').last()).toBeInViewport();
  }
  await page.keyboard.type('12345\n');
  await expect(page.getByRole('alert')).toBeInViewport({ ratio: 0.95 });
  await expect(page.getByLabel('Add a target')).toBeInViewport({ ratio: 0.95 });
}

test('the field for a new target and its message stay in view', ({ page }) => expectEntryInView(page));

for (const [width, height] of [
  [320, 640],
  [390, 844],
  [667, 375],
  [844, 390],
] as const)
  test.describe(`on a phone of ${width} x ${height}`, { tag: '@touch' }, () => {
    test.use({ ...phone, viewport: { width, height }, deviceScaleFactor: 1 });

    test('long coordinates and mils can be read whole', async ({ page }) => {
      await open(
        page,
        'map.html#circle=6400&gun=3584.25,4560.25,350&target=8305,7205,350&target=11000.25,10000.25,350',
      );
      await expect(page.locator('.figures')).toHaveCount(2);
      expect(await cutOff(page)).toEqual([]);
    });

    test("a battery's orders and an observer's controls can be read whole", async ({ page }) => {
      const guns = 'circle=6400&gun=11000,10000&gun=10000,11000&gun=-5,0';
      await open(page, `map.html#${guns}&observer=5000,5000&target=3584,4560&correction=100,-50,250`);
      await expect(page.locator('.battery button')).toHaveCount(3);
      expect(await cutOff(page)).toEqual([]);
    });

    test('the field for a new target and its message stay in view', ({ page }) => expectEntryInView(page));
  });
