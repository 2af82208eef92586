// Each setting must reach the library. Expected values are closed forms, or a step loop written here.
import {
  axesFromUp,
  directionOf,
  engineNames,
  environments,
  Solver,
  turnedAxes,
  type EngineName,
  type Integrator,
  type Weapon,
} from 'arcshot';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { g, near, nearPoint, refused, v, value } from './support.js';

/** Where a shot that leaves eastward at 10 m/s, with no gravity, is after 2 s. */
const weightless = (weapon: Weapon, from = v(0, 0, 0)) =>
  value(new Solver(weapon, { gravity: 0 }).fly({ from, velocity: v(10, 0, 0) }).at(2)).position;

test('drag and forces', () => {
  const slowed = (friction: number) => Math.log(1 + 20 * friction) / friction;
  near(weightless({ airFriction: 0.1 }).x, slowed(0.1));
  near(weightless({ launchAxisDrag: 0.1 }).x, slowed(0.1));
  near(
    weightless({
      dragCurve: [
        { speed: 0, airFriction: 0.1 },
        { speed: 50, airFriction: 0.1 },
      ],
    }).x,
    slowed(0.1),
  );
  near(
    weightless({ airFriction: 0.1, thinAir: { scaleHeight: 100, seaLevel: 20 } }, v(0, 0, 120)).x,
    slowed(0.1 / Math.E),
  );
  near(weightless({ linearDrag: 0.5 }).x, 20 * (1 - 1 / Math.E));
  nearPoint(weightless({ steadyAcceleration: v(0, 3, 0), launchHeight: 1 }), v(20, 6, 1));
  near(weightless({ motor: { thrust: 4, ignition: 0.5, burnTime: 1 } }).x, 20 + 2 + 2);
  // A spin alone turns the shot on a circle whose radius is one over the coefficient.
  nearPoint(weightless({ spin: { lift: 0.05 } }), v(20 * Math.sin(1), 0, 20 - 20 * Math.cos(1)));
  nearPoint(weightless({ spin: { curve: 0.05 } }), v(20 * Math.sin(1), 20 * Math.cos(1) - 20, 0));
});

test('gravity, wind and the flight time', () => {
  const balloon = new Solver({ gravityCoefficient: -0.5, maxFlightTime: 3 }).fly({ velocity: v(0, 0, 0) });
  near(value(balloon.at(2)).position.z, g);
  refused(balloon.at(4), 'out_of_range');
  const leaf = new Solver({ linearDrag: 1 }, { wind: v(0, 5, 0) }).fly({ velocity: v(0, 0, 0) });
  near(value(leaf.at(1)).velocity.y, 5 * (1 - 1 / Math.E));
});

test('axes, and a 2D game that leaves z out', () => {
  near(
    value(new Solver({ initSpeed: 30 }, environments.screen).aim({ to: { x: 50, y: 0 } })).velocity.y,
    -30 * Math.sin(Math.asin((g * 50) / 900) / 2),
  );
  assert.equal(environments.unreal.metre, 100);
  nearPoint(directionOf(environments.godot.axes, 0.3, 0), v(0, Math.sin(0.3), -Math.cos(0.3)), 1e-12);
  nearPoint(turnedAxes(environments.default.axes, Math.PI / 2).north, v(1, 0, 0), 1e-12);
  nearPoint(axesFromUp(v(0, 2, 0), v(0, 0, 1), 'left').east, v(1, 0, 0), 1e-12);
});

test('integrators', () => {
  const fall = (integrator: Integrator) =>
    value(new Solver({}, { gravity: 10 }, integrator).fly({ velocity: v(1, 0, 0) }).at(1)).position.z;
  near(fall({ name: 'euler', step: 0.1 }), -5.5, 1e-9);
  near(fall({ name: 'euler_position_first', step: 0.1 }), -4.5, 1e-9);
  near(fall({ name: 'step_rule', step: 0.1, newVelocityShare: 0.25 }), -4.75, 1e-9);
  near(fall({ name: 'rk4', step: 0.5 }), -5, 1e-9);
  near(fall({ name: 'automatic', tolerance: 1e-6 }), -5, 1e-9);
});

test("an engine brings its own gravity and axes, and the shot hits by that engine's steps", () => {
  const shot = value(
    new Solver({ initSpeed: 40 }, {}, { name: 'unity', damping: 0.2 }).aim({ to: v(0, 0, 60) }),
  );
  let [y, z, up, on] = [0, 0, shot.velocity.y, shot.velocity.z];
  while (z < 60) {
    [up, on] = [(up - 9.81 * 0.02) * (1 - 0.2 * 0.02), on * (1 - 0.2 * 0.02)];
    [y, z] = [y + up * 0.02, z + on * 0.02];
  }
  near(y - ((z - 60) * up) / on, 0);
});

test('the type of engine names lists the engines that the library has', () => {
  // prettier-ignore
  const typed: Record<EngineName, 0> = {
    euler: 0, euler_position_first: 0, box2d_v2: 0, box2d_v3: 0, bullet: 0, cannon_es: 0, godot: 0, godot_2d: 0,
    havok: 0, jolt: 0, matter_js: 0, minecraft_arrow: 0, minecraft_thrown: 0, physx: 0, planck: 0, rapier: 0,
    unity: 0, unity_2d: 0, unreal_projectile: 0,
  };
  assert.deepEqual(Object.keys(typed).sort(), engineNames.toSorted());
  for (const name of engineNames)
    value(new Solver({ initSpeed: 30 }, {}, name).aimForTime({ to: v(5, 0, 0) }, 0.5));
});
