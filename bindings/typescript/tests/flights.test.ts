// Expected values are the closed forms of flight in a vacuum.
import { environments, Heightmap, rebound, Solver, turnedAxes, World } from 'arcshot';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { g, ground, near, nearPoint, refused, v, value } from './support.js';

const flight = new Solver({}).fly({ velocity: v(10, 0, g) }); // It lands after 2 s, at x = 20.
const floor = new World({ planes: [{}] });
const pointOf = (points: Float64Array, index: number) =>
  v(points[3 * index], points[3 * index + 1], points[3 * index + 2]);

test('open air', () => {
  nearPoint(value(flight.apex()).position, v(10, 0, g / 2));
  near(value(flight.landing()).time, 2);
  nearPoint(value(flight.landing(-1.5 * g)).velocity, v(10, 0, -2 * g));
  const approach = value(flight.closestApproach({ position: v(0, 3, g / 2), velocity: v(10, 0, 0) }, 2));
  near(approach.distance, 3);
  nearPoint(approach.offset, v(0, -3, 0), 0.01);
});

test("an impact gives back the cast's own hit, and a ball's radius reaches the cast", () => {
  const impact = value(flight.impact(ground));
  nearPoint(impact.position, v(20, 0, 0));
  assert.equal(impact.hit.name, 'grass');
  const ball = new Solver({}).fly({ from: v(0, 0, 0.5), velocity: v(10, 0, g) });
  nearPoint(value(ball.impact(ground, { radius: 0.5 })).position, v(20, 0, 0.5));
  refused(flight.impact(ground, { until: 1 }), 'out_of_range');
});

test('a world says which of its parts was hit', () => {
  const turned = turnedAxes(environments.default.axes, Math.PI / 2);
  const world = new World({
    spheres: [
      { centre: v(0, 50, 0), radius: 1 },
      { centre: v(0, 10, 0), radius: 2 },
    ],
    boxes: [{ centre: v(15, 0, 0), halfSize: v(1, 3, 50), axes: turned }],
    cast: ground,
  });
  near(value(flight.impact(world)).position.x, 12);
  near(refused(flight.checkPath(world, 2), 'blocked').obstacle?.time ?? NaN, 1.2);
  assert.deepEqual(world.cast(v(0, 0, 0), v(0, 16, 0)), {
    fraction: 0.5,
    normal: v(0, -1, 0),
    part: 'sphere',
    index: 1,
  });
  near(world.cast(v(0, 0, 5), v(20, 0, 5), 2)?.fraction ?? NaN, 0.5);
  assert.equal((world.cast(v(0, 0, 1), v(0, 0, -1)) as { name?: string }).name, 'grass');
  assert.equal(world.cast(v(0, 0, 1), v(0, 0, 9)), undefined);
});

test('a heightmap', () => {
  // The slope z = x / 2 - 10, with a hole in the north.
  const samples = Int16Array.of(-1, -1, 0, 40, 0, 40);
  const map = new Heightmap(samples, {
    columns: 2,
    rows: 3,
    cellSize: 40,
    rowSpacing: 10,
    south: -5,
    scale: 0.5,
    offset: -10,
    noData: -1,
    northRowFirst: true,
  });
  samples.fill(7);
  near(value(map.ground(v(30, 0, 99))).height, 5);
  refused(map.ground(v(30, 12, 0)), 'out_of_range');
  const impact = value(flight.impact(map));
  nearPoint(impact.position, v(20, 0, 0));
  assert.equal(impact.hit.part, 'heightmap');
  near(value(flight.clearance(map, 1.5)).height, 0.375 * g + 2.5);
  near(new World({ heightmaps: [map] }).cast(v(20, 0, 3), v(20, 0, -1))?.fraction ?? NaN, 0.75);
});

test('bounces, with a rule for each surface and a listener', () => {
  const places: number[] = [];
  const end = value(
    flight.bounce(ground, {
      friction: 0,
      mostBounces: 2,
      adjust: ({ hit }) => (hit.name === 'grass' ? { restitution: 0.25 } : undefined),
      onBounce: ({ position }) => places.push(Math.round(position.x)),
    }),
  );
  assert.deepEqual([places, end.ending, end.bounces], [[20, 25], 'bounce_limit', 2]);
  near(end.position.x, 20 + 5 + 1.25, 0.01);
  nearPoint(
    rebound(v(4, 0, -2), v(0, 0, 1), { restitution: 0.5, friction: 0.25, frictionLaw: 'proportional' }),
    v(3, 0, 1),
  );
});

test('a ball that slides comes to roll at five sevenths of its speed', () => {
  const ball = new Solver({}).fly({ velocity: v(7, 0, 0) });
  const end = value(ball.bounce(floor, { inertia: 0.4, fuse: 5 }));
  assert.equal(end.ending, 'fuse');
  near(end.velocity.x, 5, 0.01);
});

test('previews', () => {
  const timed = value(flight.preview(2, { interval: 0.5 }));
  assert.equal(timed.points.length, 15);
  nearPoint(pointOf(timed.points, 2), v(10, 0, g / 2));
  assert.equal(value(flight.preview(2)).points.length, 3 * 64);
  for (const spacing of [{ count: 9, evenIn: 'length' as const }, { distance: 0.3 }, { sag: 0.01 }]) {
    const { points, end } = value(flight.previewImpact(ground, spacing));
    assert.equal(end?.hit.name, 'grass');
    nearPoint(pointOf(points, points.length / 3 - 1), v(20, 0, 0));
  }
  assert.equal(value(flight.previewImpact(() => undefined)).end, undefined);
  near(value(flight.previewBounces(floor, { friction: 0, mostBounces: 1 })).end.position.x, 30, 0.01);
});

test('a line of more points than the first buffer holds is whole', () => {
  const { points } = value(flight.preview(2, { interval: 2 ** -15 }));
  assert.equal(points.length / 3, 2 ** 16 + 1);
  nearPoint(pointOf(points, 2 ** 15), v(10, 0, g / 2));
});
