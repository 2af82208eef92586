// What to hit, and how to fire at it.
import { angleOf, type Point, type Vector } from './axes.js';
import {
  asChoice,
  asNumber,
  asObject,
  flagged,
  number,
  readNumber,
  readVector,
  struct,
  unknownField,
  vector,
  vectorOrZero,
  writeInteger,
  written,
} from './fields.js';
import { allocate, allocateZeros } from './memory.js';
import { heap } from './wasm.js';

export interface AimRequest {
  /** The muzzle is the weapon's `launchHeight` above this. Default: the origin. */
  from?: Vector;
  /** Where the target is now. */
  to: Vector;
  /** `'low'`, the default, is the earliest hit, and `'high'` the next one. */
  arc?: 'low' | 'high';
  targetVelocity?: Vector;
  targetAcceleration?: Vector;
  /** Added to the shot. */
  shooterVelocity?: Vector;
  /** s until the shot leaves. Shooter and target move on meanwhile. */
  delay?: number;
  /** s from now until the target's path ends. No later hit counts. */
  targetLifetime?: number;
}

const arcs = ['low', 'high'];
const requestFields = [
  'from',
  'to',
  'arc',
  'targetVelocity',
  'targetAcceleration',
  'shooterVelocity',
  'delay',
  'targetLifetime',
];

/** @internal It does as `struct` would, spelled out for speed. `writeTo` says whether `to` may be left out. */
export function putRequest(value: unknown, writeTo = vector): number {
  const request = asObject(value, 'request');
  for (const key in request)
    if (key !== 'to' && key !== 'from' && !requestFields.includes(key))
      throw unknownField('request', key, requestFields);
  const { arc, delay = 0, targetLifetime } = request;
  const at = allocate(c.request.sizeof);
  vectorOrZero(at + c.request.from, request.from, 'request.from');
  writeTo(at + c.request.to, request.to, 'request.to');
  vectorOrZero(at + c.request.target_velocity, request.targetVelocity, 'request.targetVelocity');
  vectorOrZero(at + c.request.target_acceleration, request.targetAcceleration, 'request.targetAcceleration');
  vectorOrZero(at + c.request.shooter_velocity, request.shooterVelocity, 'request.shooterVelocity');
  writeInteger(at + c.request.arc, arc === undefined ? 0 : asChoice(arc, arcs, 'request.arc'));
  heap.setFloat64(at + c.request.delay, asNumber(delay, 'request.delay'), true);
  writeInteger(at + c.request.has_target_lifetime, targetLifetime === undefined ? 0 : 1);
  if (targetLifetime !== undefined)
    number(at + c.request.target_lifetime, targetLifetime, 'request.targetLifetime');
  return at;
}

/** @internal Where the shooter is when the shot leaves. */
export function readStart(request: number): Point {
  const start = readVector(request + c.request.from);
  const delay = readNumber(request + c.request.delay);
  if (delay === 0) return start;
  const { x, y, z } = readVector(request + c.request.shooter_velocity);
  return { x: start.x + x * delay, y: start.y + y * delay, z: start.z + z * delay };
}

/** A firing solution. It is a `Launch` too, so `solver.fly(shot)` flies it. */
export class Shot {
  declare readonly ok: true;
  /** Of the barrel; a unit vector. */
  declare readonly direction: Point;
  /** m/s at the muzzle: `direction` times `speed`, plus the shooter's velocity. */
  declare readonly velocity: Point;
  /** s from the shot to the hit */
  declare readonly time: number;
  /** m/s: the weapon's `initSpeed`, unless the aim chose the speed. */
  declare readonly speed: number;
  declare readonly impactVelocity: Point;
  /** Where the shot meets the target: the place for a lead marker. */
  declare readonly aimPoint: Point;
  /** `direction` as east, north and up. */
  declare readonly localDirection: Point;
  /** The muzzle, less the weapon's `launchHeight`, when the shot leaves. */
  declare readonly from: Point;
  /** The same as `direction`, under the name that a `Launch` has for it. */
  declare readonly axis: Point;

  /** @internal The fields are only declared above, since engines set them faster if each is set once. */
  constructor(at: number, from: Point) {
    this.ok = true;
    this.direction = readVector(at + c.solution.direction);
    this.velocity = readVector(at + c.solution.velocity);
    this.time = readNumber(at + c.solution.time);
    this.speed = readNumber(at + c.solution.speed);
    this.impactVelocity = readVector(at + c.solution.impact_velocity);
    this.aimPoint = readVector(at + c.solution.aim_point);
    this.localDirection = readVector(at + c.solution.local_direction);
    this.from = from;
    this.axis = this.direction;
  }

  /** Radians above level, from -π/2 to π/2. */
  get elevation(): number {
    return angleOf(this.localDirection, c.angles.elevation);
  }

  /** Radians clockwise from north, from 0 up to 2π. */
  get heading(): number {
    return angleOf(this.localDirection, c.angles.heading);
  }
}

export interface ReachRequest {
  /** The muzzle is the weapon's `launchHeight` above this. */
  from?: Vector;
  /** Radians clockwise from north, of the line that the shot is to end on. Default: north, or east in 2D. */
  heading?: number;
  /** Of that line: a coordinate along the up axis. */
  height?: number;
  shooterVelocity?: Vector;
}

const writeReachRequest = struct<ReachRequest>({
  from: [c.reach_request.from, vector],
  heading: flagged(c.reach_request.heading, number, c.reach_request.has_heading),
  height: [c.reach_request.height, number],
  shooterVelocity: [c.reach_request.shooter_velocity, vector],
});

/** @internal */
export function putReachRequest(request: ReachRequest): number {
  return written(allocateZeros(c.reach_request.sizeof), writeReachRequest, request, 'request');
}

export interface Reach {
  /** It gets to `position`. */
  shot: Shot;
  position: Point;
  /** m from the muzzle: level for a range, upward for a height. */
  distance: number;
}

/** It is no `Shot`, so that it cannot be passed on as a hit. */
export interface Attempt {
  hits: boolean;
  /** It gets to `position`. */
  shot: Shot;
  position: Point;
  /** m from `position` to where the target is by then. */
  shortfall: number;
}
