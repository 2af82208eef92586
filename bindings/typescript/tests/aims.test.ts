// Expected values are the closed forms of flight in a vacuum.
import { Solver, World } from 'arcshot';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { g, near, nearPoint, refused, v, value } from './support.js';

const speed = 50;
const gun = new Solver({ initSpeed: speed });
const to = v(100, 0, 0);
const low = Math.asin((g * to.x) / speed ** 2) / 2;
const wall = new World({ boxes: [{ centre: v(50, 0, 10), halfSize: v(1, 20, 10) }] });

test('a shot has its angles, its time and its velocities', () => {
  const shot = value(gun.aim({ to }));
  near(shot.elevation, low, 1e-9);
  near(shot.heading, Math.PI / 2, 1e-9);
  near(shot.time, to.x / (speed * Math.cos(low)), 1e-9);
  assert.equal(shot.speed, speed);
  nearPoint(shot.velocity, v(speed * Math.cos(low), 0, speed * Math.sin(low)));
  nearPoint(shot.impactVelocity, { ...shot.velocity, z: -shot.velocity.z });
  near(value(gun.aim({ to, arc: 'high' })).elevation, Math.PI / 2 - low, 1e-9);
});

test('a shot is a launch, from where the shooter is after the delay', () => {
  const request = {
    from: v(1, 2, 3),
    to,
    shooterVelocity: v(0, 4, 0),
    targetVelocity: v(-3, 0, 0),
    delay: 2,
  };
  const shot = value(gun.aim(request));
  nearPoint(shot.from, v(1, 10, 3));
  nearPoint(value(gun.fly(shot).at(shot.time)).position, v(100 - 3 * (2 + shot.time), 0, 0));
  refused(gun.aim({ ...request, targetLifetime: 3 }), 'out_of_range');
});

test('a target out of range is a failure with a message, and has a closest shot', () => {
  const request = { to: v(1000, 0, 0) };
  assert.match(refused(gun.aim(request), 'out_of_range').message, /\w+ \w+.*\.$/);
  assert.deepEqual(refused(gun.aimAll(request), 'out_of_range').shots, []);
  const attempt = value(gun.closestShot(request));
  assert.equal(attempt.hits, false);
  near(attempt.shortfall, 1000 - speed ** 2 / g, 0.01);
});

test('the aims that choose the speed', () => {
  nearPoint(value(gun.aimForTime({ to }, 4)).velocity, v(25, 0, 2 * g));
  near(value(gun.aimForApex({ to }, 20)).velocity.z, Math.sqrt(2 * g * 20));
  near(value(gun.aimAtElevation({ to }, 0.5)).speed, Math.sqrt((g * to.x) / Math.sin(1)));
  near(value(gun.aimForDescent({ to }, 1.1)).elevation, 1.1);
  near(value(gun.aimWithLeastSpeed({ to })).speed, Math.sqrt(g * to.x));
  refused(gun.aimWithLeastSpeed({ to }, 10), 'out_of_range');
});

test('reach', () => {
  nearPoint(value(gun.greatestRange()).position, v(0, speed ** 2 / g, 0), 0.01);
  const west = value(gun.greatestRange({ from: v(0, 0, 5), heading: 1.5 * Math.PI, height: 5 }));
  nearPoint(west.position, v(-(speed ** 2) / g, 0, 5), 0.01);
  nearPoint(value(gun.fly(west.shot).at(west.shot.time)).position, west.position);
  near(value(gun.greatestHeight()).distance, speed ** 2 / (2 * g), 0.01);
});

test('a mount has a muzzle, limits and a turn rate', () => {
  const mount = { pivot: v(0, 0, 2), barrelLength: 3, forward: v(0, -1, 0) };
  const shot = value(gun.aimMounted({ to }, mount));
  nearPoint(shot.muzzle, v(3 * Math.cos(shot.hullElevation), 0, 2 + 3 * Math.sin(shot.hullElevation)));
  near(shot.traverse, -Math.PI / 2);
  nearPoint(value(gun.fly(shot).at(shot.time)).position, to);
  assert.deepEqual(
    refused(gun.aimMounted({ to }, { ...mount, highest: 0.1 }), 'outside_limits').neededShot,
    shot,
  );
  near(value(gun.aimMounted({ to }, { ...mount, traverseRate: 0.5 })).delay, Math.PI, 0.01);
});

test('a target on a path', () => {
  const path = (time: number) => v(80 * Math.cos(time / 5), 80 * Math.sin(time / 5), 10);
  const shot = value(gun.aimAtPath({}, path, { barrelLength: 2 }));
  nearPoint(value(gun.fly(shot).at(shot.time)).position, path(shot.time));
});

test('a wall blocks the low arc, and the other aims get over it', () => {
  const { obstacle, neededShot } = refused(gun.aimInWorld({ to }, wall), 'blocked');
  near(obstacle?.position.x ?? NaN, 49);
  near(neededShot?.elevation ?? NaN, low);
  assert.equal(refused(gun.aimMountedInWorld({ to }, {}, wall), 'blocked').obstacle?.hit.part, 'box');
  near(value(gun.aimClear({ to }, wall)).elevation, Math.PI / 2 - low);
  near(value(gun.throwOver({ to }, wall)).speed, Math.sqrt(g * to.x), 0.01); // At 45 degrees it is 25 m up.
  const behindIt = { to: v(55, 0, 0) };
  const lob = value(gun.throwOver(behindIt, wall, { headroom: 1 }));
  value(gun.fly(lob).checkPath(wall, lob.time));
});

test('a batch has the answers of single aims, and a bad request fails alone', () => {
  const rocket = new Solver({ initSpeed: 350, airFriction: 0.000132 }, { wind: v(5, 0, 0) });
  const targets = Array.from({ length: 301 }, (_, index) =>
    v(index === 200 ? NaN : index, 100 + 30 * index, 5),
  );
  const from = v(3, 2, 1);
  const batch = rocket.aimBatch({
    from,
    to: Float64Array.from(targets.flatMap(({ x, y, z }) => [x, y, z])),
    targetVelocity: Float32Array.from(targets.flatMap((_, index) => [index % 7, 0, 0])),
  });
  targets.forEach((target, index) => {
    if (index === 200) return;
    const shot = rocket.aim({ from, to: target, targetVelocity: v(index % 7, 0, 0) });
    assert.deepEqual(batch.failures.get(index), shot.ok ? undefined : shot);
    assert.deepEqual([batch.ok[index], Number.isNaN(batch.time[index])], [Number(shot.ok), !shot.ok]);
    if (!shot.ok) return;
    near(batch.time[index], shot.time);
    for (const key of ['direction', 'velocity', 'impactVelocity', 'aimPoint'] as const) {
      const [x, y, z] = batch[key].subarray(3 * index);
      nearPoint({ x, y, z }, shot[key], 0.02);
    }
  });
  assert.equal(batch.failures.get(200)?.status, 'invalid_input');
  assert.ok(batch.failures.size > 1 && batch.failures.size < 200);
  assert.equal(rocket.aimBatch({ to: new Float64Array() }).ok.length, 0);
});
