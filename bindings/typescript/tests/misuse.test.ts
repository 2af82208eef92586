// Whatever a caller does, it gets an exception, and the module works on.
import {
  axesFromUp,
  directionOf,
  environments,
  Heightmap,
  rebound,
  Solver,
  turnedAxes,
  World,
  type HeightmapLayout,
  type Launch,
  type Weapon,
  type WorldParts,
} from 'arcshot';
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { inspect } from 'node:util';
import { ground, near, v, value } from './support.js';

const gun = new Solver({ initSpeed: 50, airFriction: 0.001 });
const to = v(100, 0, 0);
const flight = gun.fly({ velocity: v(10, 0, 10) });
const answers = () => [gun.aim({ to }), flight.bounce(ground)];
const before = answers();
afterEach(() => assert.deepEqual(answers(), before));

const loose = (anything: unknown) => anything as never;

test('the message names the field as it is spelt here', () => {
  const throws = (job: () => unknown, name: string, message: RegExp) => assert.throws(job, { name, message });
  throws(() => new Solver({ airFriction: -1 }), 'RangeError', /weapon\.airFriction/);
  throws(() => new Solver({}).aim({ to }), 'RangeError', /initSpeed/);
  throws(() => new Solver(loose({ init_speed: 5 })), 'TypeError', /no field "init_speed".*initSpeed/);
  throws(() => new Solver(loose({ initSpeed: '5' })), 'TypeError', /weapon\.initSpeed must be a number/);
  throws(() => new Solver({}, {}, loose('unty')), 'TypeError', /one of.*unity/);
  throws(() => new Solver({}, {}, { name: 'unity', substeps: 4 }), 'RangeError', /substeps/);
  throws(() => gun.aim({ to, targetVelocity: v(NaN, 0, 0) }), 'RangeError', /targetVelocity/);
  throws(() => gun.aim(loose({ to, targetVel: to })), 'TypeError', /no field "targetVel"/);
  throws(() => gun.aim(loose({ to: [1, 2, 3] })), 'TypeError', /request\.to/);
  throws(() => gun.aim(loose({})), 'TypeError', /request\.to/);
  throws(
    () => gun.aimBatch({ to: new Float64Array(6), from: new Float64Array(3) }),
    'RangeError',
    /request\.from/,
  );
  throws(() => new Heightmap([1, 2, 3], { columns: 2, rows: 2 }), 'RangeError', /samples/);
  throws(() => flight.preview(2, { interval: 1e-7 }), 'RangeError', /points/);
  throws(() => flight.impact(() => loose(Promise.resolve())), 'TypeError', /hit\.fraction/);
  throws(() => flight.impact(() => ({ fraction: 7, normal: to })), 'RangeError', /fraction/);
});

/** Copies of `input`, each with one part, at any depth, replaced by `bad`. */
function* spoilt(input: unknown, bad: unknown): Generator {
  if (!Array.isArray(input) && input?.constructor !== Object) return;
  for (const [key, part] of Object.entries(input))
    for (const changed of [bad, ...spoilt(part, bad)])
      yield Object.assign(Array.isArray(input) ? [...(input as unknown[])] : { ...input }, {
        [key]: changed,
      });
}

const world = new World({ planes: [{}] });
const map = new Heightmap([0, 0, 0, 0], { columns: 2, rows: 2, cellSize: 100 });
const request = {
  from: v(0, 0, 1),
  to,
  arc: 'low',
  targetVelocity: v(1, 0, 0),
  delay: 1,
  targetLifetime: 60,
};
const mount = { pivot: v(0, 0, 1), barrelLength: 1, highest: 1, traverseRate: 1 };
const options = { margin: 0.1, until: 9, radius: 0.1 };
const rule = { restitution: 0.5, mostBounces: 3, frictionLaw: 'coulomb', adjust: () => undefined };
const spread = { horizontal: 0.01, speed: 0.01, shape: 'cone' };
const { axes } = environments.default;
const library = {
  axesFromUp,
  directionOf,
  rebound,
  turnedAxes,
  solver: (...given: [Weapon]) => new Solver(...given).aim({ to }),
  world: (parts: WorldParts) => flight.impact(new World(parts)),
  heightmap: (samples: number[], layout: HeightmapLayout) => flight.impact(new Heightmap(samples, layout)),
  fly: (launch: Launch) => gun.fly(launch).apex(),
};
const calls: [object, string, unknown[]][] = [
  [
    library,
    'solver',
    [
      { initSpeed: 50, motor: { thrust: 1 }, dragCurve: [{ speed: 1, airFriction: 0.001 }] },
      { gravity: 9, axes },
      { name: 'jolt', substeps: 1 },
    ],
  ],
  [
    library,
    'world',
    [{ planes: [{ normal: to }], spheres: [{ centre: to, radius: 1 }], heightmaps: [map], cast: ground }],
  ],
  [library, 'heightmap', [[0, 0, 0, 0], { columns: 2, rows: 2, rowStride: 2, northRowFirst: true }]],
  [library, 'fly', [{ from: to, velocity: to }]],
  [library, 'axesFromUp', [v(0, 1, 0), to, 'left']],
  [library, 'directionOf', [axes, 1, 1]],
  [library, 'turnedAxes', [axes, 1, 1, 1]],
  [library, 'rebound', [to, v(-1, 0, 0), { restitution: 0.5 }]],
  ...['aim', 'aimAll', 'closestShot'].map((name): [object, string, unknown[]] => [gun, name, [request]]),
  [gun, 'aimBatch', [{ ...request, to: new Float64Array(0) }]],
  [gun, 'aimForApex', [request, 20, 100]],
  [gun, 'greatestRange', [{ from: to, heading: 1, height: 1 }]],
  [gun, 'aimAtPath', [{ delay: 1 }, () => to, mount]],
  [gun, 'aimMountedInWorld', [request, mount, world, options]],
  [gun, 'throwOver', [request, ground, { headroom: 1, casts: options }]],
  [gun, 'nearMiss', [request, 1, 1, mount]],
  [gun, 'drawShot', [{ velocity: to }, spread, [0.1, 0.2, 0.3], v(1, 0, 0)]],
  [gun, 'beatenZone', [{ to }, before[0], spread, { share: 0.5, facesShot: true }]],
  [
    gun,
    'hitChance',
    [{ to }, before[0], spread, { shape: 'disc', centre: to, radius: 1 }, world, { shots: 4 }],
  ],
  [flight, 'at', [1]],
  [flight, 'checkPath', [map, 1, options]],
  [flight, 'clearance', [map, 1, 1]],
  [flight, 'closestApproach', [{ position: to }, 1]],
  [flight, 'preview', [1, { count: 5, evenIn: 'time' }]],
  [flight, 'previewBounces', [world, rule, { distance: 1 }, options]],
  [world, 'cast', [to, v(0, 0, -1), 1, v(0, 0, 1)]],
  [map, 'ground', [to]],
];

for (const [owner, name, given] of calls)
  test(`${name}, with each part of its input spoilt`, () => {
    const run = (input: unknown) =>
      Reflect.apply(Reflect.get(owner, name) as () => unknown, owner, input as []);
    run(given);
    for (const bad of [null, 'text', Symbol()])
      for (const input of spoilt(given, bad))
        assert.throws(() => run(input), TypeError, inspect(input, { depth: 4 }));
    for (const bad of [undefined, {}, [], NaN, Infinity, -1, 0, 1e300, 2 ** 31 - 1])
      for (const input of spoilt(given, bad))
        try {
          run(input);
        } catch (error) {
          assert.ok(
            error instanceof TypeError || error instanceof RangeError,
            inspect([error, input], { depth: 5 }),
          );
        }
  });

test('what a callback throws comes out as it is, and ends the call', () => {
  for (const thrown of [new Error('mine'), undefined] as unknown[]) {
    let asked = 0;
    const fail = () => {
      asked++;
      throw thrown;
    };
    const jobs = [
      () => flight.impact(fail),
      () => gun.throwOver({ to }, fail),
      () => new World({ cast: fail }).cast(to, v(0, 0, 0)),
      () => gun.aimAtPath({}, fail),
      () => flight.previewBounces(ground, { adjust: fail }),
      () => flight.bounce(ground, { onBounce: fail }),
    ];
    for (const job of jobs) assert.throws(job, (error) => error === thrown);
    assert.equal(asked, jobs.length);
  }
});

test('a callback may call the library, fail there, and make the memory grow', () => {
  let hasGrown = false;
  const impact = flight.impact((from, end, radius) => {
    if (!hasGrown) new Heightmap(new Float32Array(4e6), { columns: 2000, rows: 2000 }).dispose();
    hasGrown = true;
    assert.throws(() => flight.impact(() => assert.fail()));
    assert.deepEqual(answers(), before);
    return ground(from, end, radius);
  });
  assert.deepEqual(impact, flight.impact(ground));
});

test('endless recursion is a RangeError', () => {
  const spinning = new Solver({ initSpeed: 50, spin: { lift: 0.001 } }, {}, 'jolt');
  const again = (): never => loose(spinning.throwOver({ to: v(50, 0, 0) }, again));
  assert.throws(again, { name: 'RangeError', message: /nest/ });

  // The same for JavaScript's own stack, which here runs out at every depth within the library in turn.
  const dive = (): number => {
    try {
      return dive();
    } catch {
      return value(gun.aimWithLeastSpeed({ to })).time;
    }
  };
  for (let round = 0; round < 20; round++) near(dive(), value(gun.aimWithLeastSpeed({ to })).time, 0);
});
