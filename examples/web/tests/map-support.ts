// Compares the map's cards with the command line.
import { expect, type Page } from '@playwright/test';
import { commandLine, type Way } from './support.ts';

export const verdicts: Record<string, RegExp> = {
  blocked: /blocked at/,
  outside_limits: /outside limits/,
  out_of_range: /out of range/,
  no_such_arc: /no such arc/,
};

type Unit = '°' | 'mil' | 'mrad';

const seconds = (time: number) => `${time.toFixed(time < 10 ? 2 : 1)} s`;
const titleOf = (way: Way) => `${way.mode ? `${way.mode}, ` : ''}${way.arc} arc`;

function anglesOf(way: Way, unit: Unit) {
  return unit === '°'
    ? [way.elevation_deg, way.heading_deg].map((angle) => `${angle.toFixed(2)}°`)
    : [way.elevation_mil, way.heading_mil].map((angle) => `${angle.toFixed(1)} ${unit}`);
}

/** For one gun. It returns the statuses that were compared. */
export async function expectSame(page: Page, index: number, options: string[], unit: Unit = '°') {
  const ways = commandLine(options);
  const card = page.locator('.card').nth(index);
  const figuresOf = (way: Way) => [...anglesOf(way, unit), seconds(way.time_s)];
  await expect(card.locator('.options button')).toHaveText(
    ways.map((way) => verdicts[way.status] ?? titleOf(way) + figuresOf(way).join('')),
  );
  const best = ways.find((way) => way.recommended);
  if (best) await expect(card.locator('dd')).toHaveText([best.mode ?? best.arc, ...figuresOf(best)]);
  else await expect(card.locator('.why')).not.toBeEmpty();
  return ways.map((way) => way.status);
}

/** For several guns, on the selected card. It returns their orders. */
export async function expectSameBattery(page: Page, options: string[], unit: Unit = '°') {
  const ways = commandLine(options).sort((a, b) => Number(a.gun) - Number(b.gun));
  await expect(page.locator('.selected .battery button')).toHaveText(
    ways.map((way) =>
      way.status === 'ok'
        ? `Gun ${way.gun ?? ''}${titleOf(way)}${anglesOf(way, unit).join('')}${seconds(way.delay_s)}`
        : `Gun ${way.gun ?? ''}${way.reason ?? ''}`,
    ),
  );
  const longest = Math.max(...ways.filter((way) => way.status === 'ok').map((way) => way.time_s));
  await expect(page.locator('.selected .time-on-target b')).toHaveText(seconds(longest));
  return ways;
}

export function showMore(page: Page) {
  return page.locator('#mission summary').click();
}

export function press(page: Page, button: string) {
  return page.getByRole('button', { name: button, exact: true }).click();
}

/** Everything that the panel says and holds. */
export function panelOf(page: Page) {
  return page.locator('#panel').evaluate((panel) => ({
    cards: panel.querySelector('#cards')?.textContent,
    fields: Array.from(
      panel.querySelectorAll<HTMLInputElement>('[name], #guns input, #observer'),
      ({ value }) => value,
    ),
  }));
}
