// Nothing needs freeing.
import { Heightmap, Solver, World } from 'arcshot';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { near, v, value } from './support.js';

/** MB of WebAssembly memory, which Node.js counts as external but not among the array buffers. */
function wasmMegabytes() {
  gc?.();
  const { external, arrayBuffers } = process.memoryUsage();
  return (external - arrayBuffers) / 1e6;
}

const flight = new Solver({ dragCurve: [{ speed: 0, airFriction: 0.01 }] }).fly({
  from: v(0, 0, 1),
  velocity: v(9, 9, 0),
});
const samples = new Float32Array(1e6);
const layout = { columns: 1000, rows: 1000 };

test('one long loop of new solvers and worlds takes no more and more memory, and old ones still work', () => {
  const world = new World({ boxes: [{ centre: v(0, 0, -1), halfSize: v(99, 99, 1) }] });
  const [impact, before] = [value(flight.impact(world)), wasmMegabytes()];
  const spheres = Array.from({ length: 100 }, () => ({ centre: v(0, 0, 0), radius: 1 }));
  for (let index = 0; index < 100_000; index++) new Solver({ initSpeed: index });
  for (let index = 0; index < 5_000; index++) new World({ spheres });
  assert.ok(wasmMegabytes() < before + 10);
  assert.deepEqual(flight.impact(world), impact);
});

test('the garbage collector frees heightmaps, also those that a world had', async () => {
  const before = wasmMegabytes();
  for (let index = 0; index < 20; index++) {
    value(flight.impact(new World({ heightmaps: [new Heightmap(samples, layout)] })));
    await setTimeout();
    gc?.();
  }
  const grown = wasmMegabytes() - before;
  assert.ok(grown > 0 && grown < 30, `${grown} MB for 80 MB of maps`);
});

test('a heightmap that is disposed of throws, but lasts out the call that is using it', () => {
  const map = new Heightmap(samples, layout);
  const world = new World({
    heightmaps: [map],
    cast: () => {
      map.dispose();
      return null;
    },
  });
  near(value(flight.impact(world)).position.z, 0);
  for (const job of [() => map.ground(v(1, 1, 1)), () => flight.impact(map), () => flight.impact(world)])
    assert.throws(job, { name: 'TypeError', message: /disposed/ });
});

test('a heightmap that does not fit is a RangeError', () => {
  assert.throws(() => new Heightmap(new Uint8Array(6e8), layout), { name: 'RangeError', message: /room/ });
});
