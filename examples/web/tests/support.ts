import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { crc32, deflateSync } from 'node:zlib';

/** Also fails a test whose page throws, opens a dialog or asks for anything from a network. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const phone = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export async function open(page: Page, address: string) {
  await page.goto('about:blank');
  await page.goto(address);
  await expect(page.locator('body')).not.toHaveAttribute('inert');
}

/** Opens a file on the map and waits until it is in use. */
export async function loadTerrain(page: Page, path: string) {
  await page.locator('#file').setInputFiles(path);
  await expect(page.locator('#terrain-name')).toHaveText(path.replace(/.*\//, ''), { timeout: 100_000 });
}

/** Types into the field with this label, and presses Enter. */
export async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).selectText();
  await page.keyboard.press('Delete');
  await page.keyboard.type(`${text}\n`); // Firefox sends no change event after `fill`.
}

export async function centreOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error('The element is not shown.');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Writes a file into the test's own folder. */
export function saved(name: string, content: string | Buffer) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

/** 6 km square, off the origin, with no symmetry: a tilted plain, and a ridge 300 m high along x = 4000. */
export const hills = { west: 1000, south: 2000, cell: 30, side: 201 };

export function hillsHeight(x: number, y: number) {
  return Math.round(20 + 0.01 * x + 0.004 * y + 300 * Math.exp(-(((x - 4000) / 200) ** 2)));
}

/** North row first. */
export function hillsRows() {
  const { west, south, cell, side } = hills;
  return Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_, column) =>
      hillsHeight(west + column * cell, south + (side - 1 - row) * cell),
    ),
  );
}

export function hillsAsEsri() {
  const { west, south, cell, side } = hills;
  const header = `ncols ${side}\nnrows ${side}\nxllcenter ${west}\nyllcenter ${south}\ncellsize ${cell}\n`;
  return (
    header +
    hillsRows()
      .map((row) => `${row.join(' ')}\n`)
      .join('')
  );
}

/** 16-bit grey, with one step to the metre. */
export function hillsAsPng() {
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const chunk = (type: string, content: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), content]);
    return Buffer.concat([word(content.length), body, word(crc32(body))]);
  };
  const lines = hillsRows().flatMap((row) => [0, ...row.flatMap((height) => [height >> 8, height & 255])]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([word(hills.side), word(hills.side), Buffer.from([16, 0, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(lines))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export interface Way {
  gun?: string;
  charge: number;
  mode?: string;
  arc: string;
  status: string;
  reason?: string;
  recommended?: boolean;
  elevation_deg: number;
  heading_deg: number;
  elevation_mil: number;
  heading_mil: number;
  time_s: number;
  delay_s: number;
  spread_length_m?: number;
  spread_width_m?: number;
}

/** Every charge and arc from `arcshot aim`, in the page's order. */
export function commandLine(options: string[]): Way[] {
  const program = fileURLToPath(new URL('../build/native/examples/cli/arcshot', import.meta.url));
  const { stdout, stderr } = spawnSync(program, ['aim', '--json', ...options], { encoding: 'utf8' });
  if (!stdout) throw new Error(stderr);
  const { solutions, rejected } = JSON.parse(stdout) as { solutions: Way[]; rejected: Way[] };
  return [...solutions, ...rejected].sort(
    (a, b) => a.charge - b.charge || Number(a.arc === 'high') - Number(b.arc === 'high'),
  );
}
