// A weapon and the forces on its shot. Lengths are in the environment's unit, which is the metre by default.
import type { Vector } from './axes.js';
import { flagged, number, putList, struct, vector, writeInteger, type Writer } from './fields.js';

/** Thrust along the barrel's line. The weapon's `initSpeed` may then be 0. */
export interface Motor {
  /** m/s² */
  thrust: number;
  /** s. By default it never burns out. */
  burnTime?: number;
  /** s after the launch */
  ignition?: number;
}

/** A spinning ball. Each coefficient times the air speed squared is an acceleration across the flight. */
export interface Spin {
  /** 1/m: backspin lifts, and negative is topspin. */
  lift?: number;
  /** 1/m: to the thrower's right, and negative to the left. */
  curve?: number;
  /** 1/s: both fall by e^(-fadeRate × time). */
  fadeRate?: number;
}

export interface DragPoint {
  /** m/s through the air */
  speed: number;
  /** 1/m at that speed, on top of the weapon's. */
  airFriction: number;
}

/** Air that thins with height. It scales the weapon's drag, its `dragCurve`, `spin` and `launchAxisDrag`. */
export interface ThinAir {
  /** m over which the density falls to 1/e. By default it is the Earth's 8,500 m. */
  scaleHeight?: number;
  /** m along the up axis: where the drag is the one that was given. */
  seaLevel?: number;
}

/** A force that is left out costs nothing. */
export interface Weapon {
  /** m/s, relative to the shooter. Flights, and the aims that choose the speed, do not need it. */
  initSpeed?: number;
  /** 1/m: deceleration = airFriction × air speed². */
  airFriction?: number;
  /** 1/s: deceleration = linearDrag × air speed. */
  linearDrag?: number;
  /** Multiplies the environment's gravity; negative falls upward. Default: 1. */
  gravityCoefficient?: number;
  /** m: the muzzle is this far above `from`. */
  launchHeight?: number;
  /** s: later hits do not count. Default: 3,600. */
  maxFlightTime?: number;
  /** m/s²: the same push everywhere, such as the wind of an artillery duel. */
  steadyAcceleration?: Vector;
  motor?: Motor;
  spin?: Spin;
  /** Air friction that changes with the speed: up to 256 points, slowest first, joined by straight lines. */
  dragCurve?: readonly DragPoint[];
  /** `{}` is the Earth's. */
  thinAir?: ThinAir;
  /** 1/m: drag only along the barrel's line, as on a rocket that keeps its attitude. */
  launchAxisDrag?: number;
}

const writeMotor = struct<Motor>({
  thrust: [c.motor.thrust, number, 'required'],
  burnTime: [c.motor.burn_time, number],
  ignition: [c.motor.ignition, number],
});

const writeSpin = struct<Spin>({
  lift: [c.spin.lift, number],
  curve: [c.spin.curve, number],
  fadeRate: [c.spin.fade_rate, number],
});

const writeThinAir = struct<ThinAir>({
  scaleHeight: [c.forces.scale_height, number],
  seaLevel: [c.forces.sea_level, number],
});

const writeDragPoint = struct<DragPoint>({
  speed: [c.drag_point.speed, number, 'required'],
  airFriction: [c.drag_point.air_friction, number, 'required'],
});

const writeDragCurve: Writer = (forces, value, name) => {
  const { at, count } = putList(value, c.drag_point.sizeof, writeDragPoint, name);
  writeInteger(forces + c.forces.drag_curve, at);
  writeInteger(forces + c.forces.drag_point_count, count);
};

const [weapon, forces] = [c.settings.weapon, c.settings.forces];

/** @internal Into an `arcshot_settings`. */
export const writeWeapon = struct<Weapon>({
  initSpeed: [weapon + c.weapon.init_speed, number],
  airFriction: [weapon + c.weapon.air_friction, number],
  linearDrag: [weapon + c.weapon.linear_drag, number],
  gravityCoefficient: [weapon + c.weapon.gravity_coefficient, number],
  launchHeight: [weapon + c.weapon.launch_height, number],
  maxFlightTime: [weapon + c.weapon.max_flight_time, number],
  steadyAcceleration: [forces + c.forces.steady_acceleration, vector],
  motor: [forces + c.forces.motor, writeMotor],
  spin: [forces + c.forces.spin, writeSpin],
  dragCurve: [forces, writeDragCurve],
  thinAir: flagged(forces, writeThinAir, forces + c.forces.has_thin_air),
  launchAxisDrag: [forces + c.forces.launch_axis_drag, number],
});
