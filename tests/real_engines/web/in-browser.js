// Fires the shots of shots.cpp in Chromium, since PhysX's package runs only in a browser.
// Its arguments are the engine's name, the shots' file and the file to write.
import { readFile, writeFile } from 'node:fs/promises';
import { argv, env } from 'node:process';
import { chromium } from 'playwright-core';
import { createServer } from 'vite';

const [engine, shots, ends] = argv.slice(2);
// Bundling would part the other engines from their .wasm files; matter-js needs it, as it is no ES module.
const server = await createServer({ optimizeDeps: { noDiscovery: true, include: ['matter-js'] } });
await server.listen();
const browser = await chromium.launch({ executablePath: env.CHROMIUM });
const page = await browser.newPage({ baseURL: server.resolvedUrls?.local[0] });
await page.goto('/');
const script = `import('/fire.ts').then(({ fire }) => fire('${engine}', ${await readFile(shots, 'utf8')}))`;
await writeFile(ends, String(await page.evaluate(script)));
await browser.close();
await server.close();
