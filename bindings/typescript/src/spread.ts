// How a weapon's shots scatter around its aim, and what they may hit.
import { writeAxes, type Point, type Vector } from './axes.js';
import {
  asChoice,
  asObject,
  choice,
  flag,
  integer,
  number,
  putList,
  readNumber,
  readVector,
  struct,
  vector,
  writeInteger,
  written,
} from './fields.js';
import { writeCastOptions, type CastOptions } from './impact.js';
import { allocate, allocateDefault, allocateZeros } from './memory.js';
import { putRequest, type AimRequest, type Shot } from './request.js';
import { check } from './result.js';
import { wasm } from './wasm.js';
import type { Box, Sphere } from './world.js';

export interface Spread {
  /** Radians to either side of the barrel. */
  horizontal?: number;
  /** Radians above and below the barrel. */
  vertical?: number;
  /** A standard deviation with either shape, as a share of the speed: 0.01 is 1%. */
  speed?: number;
  /** With `'normal'`, the default, the angles are standard deviations. With `'cone'` they are half widths, filled evenly. */
  shape?: 'normal' | 'cone';
}

/** As it is now. It moves without turning, as the request says. */
export type Target =
  | ({ shape: 'sphere' } & Sphere)
  | ({ shape: 'box' } & Box)
  /** Flat, and hit from either side. With no `normal` it faces the muzzle. */
  | ({ shape: 'disc'; normal?: Vector } & Sphere)
  /** A shot counts if it lands within `radius`. `normal` is that of the ground, which is level by default. */
  | ({ shape: 'blast'; normal?: Vector } & Sphere);

export interface ZoneOptions {
  /** Of the shots that cross the plane inside the ellipse. Default: 0.9. */
  share?: number;
  /** Of the plane through the shot's `aimPoint`. Default: level ground. */
  normal?: Vector;
  /** In place of `normal`: the plane faces the arriving shot, and moves with the target. */
  facesShot?: boolean;
}

export interface Ellipse {
  centre: Point;
  /** A unit vector. */
  majorAxis: Point;
  minorAxis: Point;
  majorRadius: number;
  minorRadius: number;
}

export interface CoverOptions {
  /** The most shots to fly. An eighth of the default is right to about three percentage points. */
  shots?: number;
  /** Their `margin` is 0.01 by default. */
  casts?: CastOptions;
}

/** A seed, which gives the same shot on every platform; or three of your own random numbers, from 0 to 1. */
export type Draw = number | bigint | readonly [number, number, number];

const writeSpread = struct<Spread>({
  horizontal: [c.spread.horizontal, number],
  vertical: [c.spread.vertical, number],
  speed: [c.spread.speed, number],
  shape: [c.spread.shape, choice('normal', 'cone')],
});

const writeShot = struct<
  Pick<Shot, 'direction' | 'velocity' | 'time' | 'speed' | 'impactVelocity' | 'localDirection' | 'aimPoint'>
>(
  {
    direction: [c.solution.direction, vector, 'required'],
    velocity: [c.solution.velocity, vector, 'required'],
    time: [c.solution.time, number, 'required'],
    speed: [c.solution.speed, number, 'required'],
    impactVelocity: [c.solution.impact_velocity, vector, 'required'],
    localDirection: [c.solution.local_direction, vector, 'required'],
    aimPoint: [c.solution.aim_point, vector, 'required'],
  },
  'ignore others',
);

const centre = [c.target.centre, vector, 'required'] as const;

const writeRound = struct<Sphere & { normal?: Vector }>(
  { centre, radius: [c.target.radius, number, 'required'], normal: [c.target.normal, vector] },
  'ignore others',
);

const writeBox = struct<Box>(
  { centre, halfSize: [c.target.half_size, vector, 'required'], axes: [c.target.axes, writeAxes] },
  'ignore others',
);

const writeZoneOptions = struct<ZoneOptions>({
  share: [c.zone_options.share, number],
  normal: [c.zone_options.normal, vector],
  facesShot: [c.zone_options.faces_shot, flag],
});

const writeCoverOptions = struct<CoverOptions>({
  shots: [c.cover_options.shots, integer],
  casts: [c.cover_options.casts, writeCastOptions],
});

/** @internal */
export function putSpread(spread: Spread): number {
  return written(allocateZeros(c.spread.sizeof), writeSpread, spread, 'spread');
}

/** @internal The first arguments of the calls about a solution's shots. */
export function putShots(
  request: AimRequest,
  shot: Shot,
  spread: Spread,
): [request: number, solution: number, spread: number] {
  const [wanted, solution] = [putRequest(request), allocate(c.mounted_solution.sizeof)];
  writeShot(solution + c.mounted_solution.shot, shot, 'shot');
  if ('delay' in shot) {
    vector(solution + c.mounted_solution.from, shot.from, 'shot.from');
    number(solution + c.mounted_solution.delay, shot.delay, 'shot.delay');
    check(wasm.arcshot_request_as_fired(wanted, solution, wanted));
  }
  return [wanted, solution + c.mounted_solution.shot, putSpread(spread)];
}

/** @internal */
export function putTarget(target: Target): number {
  const { shape } = asObject(target, 'target');
  const at = allocateZeros(c.target.sizeof);
  writeInteger(at + c.target.shape, asChoice(shape, ['sphere', 'box', 'disc', 'blast'], 'target.shape'));
  return written(at, shape === 'box' ? writeBox : writeRound, target, 'target');
}

/** @internal */
export function putZoneOptions(options: ZoneOptions): number {
  const at = allocateZeros(c.zone_options.sizeof);
  writeZoneOptions(at, { share: 0.9 }, 'options');
  return written(at, writeZoneOptions, options, 'options');
}

/** @internal */
export function putCoverOptions(options: CoverOptions): number {
  return written(
    allocateDefault(c.cover_options.sizeof, wasm.arcshot_default_cover_options),
    writeCoverOptions,
    options,
    'options',
  );
}

/** @internal */
export function readEllipse(at: number): Ellipse & { ok: true } {
  return {
    ok: true,
    centre: readVector(at + c.ellipse.centre),
    majorAxis: readVector(at + c.ellipse.major_axis),
    minorAxis: readVector(at + c.ellipse.minor_axis),
    majorRadius: readNumber(at + c.ellipse.major_radius),
    minorRadius: readNumber(at + c.ellipse.minor_radius),
  };
}

/** @internal Changes `launch` in place. */
export function drawShot(
  solver: number,
  launch: number,
  spread: number,
  draw: Draw,
  shooterVelocity: number,
): void {
  if (typeof draw === 'number' || typeof draw === 'bigint') {
    check(wasm.arcshot_draw_shot(solver, launch, spread, BigInt(draw), shooterVelocity, launch));
    return;
  }
  const { at, count } = putList(draw, Float64Array.BYTES_PER_ELEMENT, number, 'draw');
  if (count !== 3) throw new RangeError('draw must be a seed, or three numbers.');
  check(wasm.arcshot_draw_shot_from(solver, launch, spread, at, shooterVelocity, launch));
}
