// The project's 2,000 problems, each with every solution as independent methods found it.
import { Solver } from 'arcshot';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { distance, near, nearPoint, v, value } from './support.js';

const problems = readFileSync('aiming_cases.csv', 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => {
    const cells = line.split(',').slice(1).map(Number);
    const number = () => cells.shift() ?? NaN;
    const vector = () => v(number(), number(), number());
    const weapon = { initSpeed: number(), airFriction: number(), linearDrag: number() };
    const [gravity, maxFlightTime] = [number(), number()];
    return {
      gun: new Solver({ ...weapon, maxFlightTime }, { gravity, wind: vector() }),
      request: {
        shooterVelocity: vector(),
        to: vector(),
        targetVelocity: vector(),
        targetAcceleration: vector(),
      },
      solutions: Array.from({ length: number() }, () => ({ time: number(), direction: vector() })),
    };
  });

test('every solution of every problem is found, and no other', () => {
  assert.equal(problems.length, 2000);
  for (const { gun, request, solutions } of problems) {
    const { shots } = gun.aimAll(request);
    assert.equal(shots.length, solutions.length);
    solutions.forEach(({ time, direction }, index) => {
      near(shots[index].time, time, 1e-3 * time);
      assert.ok(distance(shots[index].direction, direction) < 1e-3);
    });
  }
});

test('each arc, alone and in a batch, is the solution of that rank, and hits', () => {
  for (const { gun, request, solutions } of problems)
    (['low', 'high'] as const).forEach((arc, rank) => {
      const shot = gun.aim({ ...request, arc });
      const batch = gun.aimBatch({ ...request, arc, to: Float64Array.from(Object.values(request.to)) });
      assert.equal(shot.ok, rank < solutions.length);
      assert.equal(batch.ok[0], Number(shot.ok));
      if (!shot.ok) return;
      for (const time of [shot.time, batch.time[0]]) near(time, solutions[rank].time, 1e-3 * time);
      nearPoint(value(gun.fly(shot).at(shot.time)).position, shot.aimPoint);
    });
});
