import { Solver, World } from 'arcshot';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, near, nearPoint, v, value } from './support.js';

// With no gravity a shot flies straight, so 100 m away a spread of 0.01 radians is one of 1 m.
const gun = new Solver({ initSpeed: 500 }, { gravity: 0 });
const request = { to: v(0, 100, 0) };
const shot = value(gun.aim(request));
const spread = { horizontal: 0.01, vertical: 0.01 };
const disc = { shape: 'disc', centre: request.to, radius: 1 } as const;
/** The share of a normal distribution in a plane that is within one standard deviation. */
const withinOne = 1 - Math.exp(-0.5);

test('the chance to hit each shape', () => {
  near(value(gun.hitChance(request, shot, spread, disc)).chance, withinOne, 0.01);
  near(value(gun.hitChance(request, shot, spread, { ...disc, shape: 'sphere' })).chance, withinOne, 0.01);
  const box = { shape: 'box', centre: request.to, halfSize: v(1, 0.1, 1) } as const;
  near(value(gun.hitChance(request, shot, spread, box)).chance, 0.6827 ** 2, 0.01);
  near(
    value(gun.hitChance(request, shot, { ...spread, shape: 'cone' }, { ...disc, radius: 0.5 })).chance,
    0.25,
    0.01,
  );
});

test('cover that hides half of the target halves the chance', () => {
  const wall = new World({ boxes: [{ centre: v(5, 90, 0), halfSize: v(5, 0.1, 9) }] });
  near(value(gun.hitChance(request, shot, spread, disc, wall)).chance, withinOne / 2, 0.01);
});

test('a mounted shot leaves from its muzzle', () => {
  const nearer = value(gun.aimMounted(request, { barrelLength: 50 }));
  near(value(gun.hitChance(request, nearer, spread, disc)).chance, 1 - Math.exp(-2), 0.01);
});

test('the beaten zone', () => {
  const zone = value(
    gun.beatenZone(request, shot, { ...spread, horizontal: 0.02 }, { share: withinOne, facesShot: true }),
  );
  nearPoint(zone.centre, request.to, 0.05);
  near(zone.majorRadius, 2, 0.05);
  near(zone.minorRadius, 1, 0.05);
  near(Math.abs(zone.majorAxis.x), 1, 0.01);
});

test('drawn shots have that spread, and a seed always gives the same one', () => {
  const places = Array.from(
    { length: 4000 },
    (_, seed) => value(gun.fly(gun.drawShot(shot, spread, seed)).at(0.2)).position,
  );
  near(places.filter((place) => distance(place, request.to) < 1).length / 4000, withinOne, 0.03);
  assert.deepEqual(gun.drawShot(shot, spread, 7), gun.drawShot(shot, spread, 7n));
  assert.notDeepEqual(
    gun.drawShot(shot, spread, [0.1, 0.2, 0.3]),
    gun.drawShot(shot, spread, [0.6, 0.7, 0.3]),
  );
});

test('a near miss', () => {
  const { offset } = value(
    gun.fly(value(gun.nearMiss(request, 2, Math.PI / 2))).closestApproach({ position: request.to }, 1),
  );
  nearPoint(offset, v(2, 0, 0), 0.05);
});
