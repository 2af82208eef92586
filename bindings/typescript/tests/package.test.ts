// The package as its users meet it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';

const run = (program: string, ...options: string[]) =>
  execFileSync(program, options, { encoding: 'utf8', maxBuffer: 1e8 });
const read = (path: string) => readFileSync(path, 'utf8');

test("the README's examples pass the type checker and, bundled for a browser, print what they say", () => {
  const examples = Array.from(
    read('node_modules/arcshot/README.md').matchAll(/```ts\n([^]*?)```/g),
    ([, code]) => code,
  );
  assert.ok(examples[0].split('\n').length <= 10);
  const files = examples.map((code, index) => {
    writeFileSync(`example-${index}.ts`, code);
    return `example-${index}.ts`;
  });
  run('tsc', '--ignoreConfig', '--noEmit', '--strict', '--module', 'preserve', ...files);
  files.forEach((file, index) => {
    const printed: string[] = [];
    const console = { log: (...parts: unknown[]) => printed.push(parts.join(' ')) };
    runInNewContext(run('esbuild', '--bundle', '--minify', '--platform=browser', file), { atob, console });
    assert.deepEqual(printed, [/console\.log.* \/\/ (.*)/.exec(examples[index])?.[1]]);
  });
});

test('CommonJS can require it', () => {
  assert.ok('Solver' in (createRequire(import.meta.url)('arcshot') as object));
});

test("its version is the library's", () => {
  const parts = Array.from(read('version.hpp').matchAll(/VERSION_\w+ (\d+)$/gm), ([, part]) => part);
  assert.equal(
    (JSON.parse(read('node_modules/arcshot/package.json')) as { version: string }).version,
    parts.join('.'),
  );
});
