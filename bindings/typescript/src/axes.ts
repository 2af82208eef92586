// Vectors, and which way is up, north and east in the caller's coordinates. Angles are in radians.
import {
  asChoice,
  asNumber,
  flag,
  putVector,
  readInteger,
  readNumber,
  readVector,
  struct,
  vector,
  written,
} from './fields.js';
import { allocate, call } from './memory.js';
import { check } from './result.js';
import { wasm } from './wasm.js';

/** Any object with these, such as a `Vector3` of three.js or Babylon.js. A 2D game may leave `z` out. */
export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A vector in an answer: a plain object that is yours to keep. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/** Three unit vectors at right angles, of either handedness. */
export interface Axes {
  readonly east: Vector;
  readonly north: Vector;
  readonly up: Vector;
  /** Whether the game is seen from the side, and has only east and up. */
  readonly is2d?: boolean;
}

/** @internal */
export const writeAxes = struct<Axes>({
  east: [c.axes.east, vector, 'required'],
  north: [c.axes.north, vector, 'required'],
  up: [c.axes.up, vector, 'required'],
  is2d: [c.axes.is_2d, (at, value = false, name) => flag(at, value, name), 'required'],
});

/** @internal */
export function readAxes(at: number): Axes {
  return Object.freeze({
    east: Object.freeze(readVector(at + c.axes.east)),
    north: Object.freeze(readVector(at + c.axes.north)),
    up: Object.freeze(readVector(at + c.axes.up)),
    is2d: readInteger(at + c.axes.is_2d) !== 0,
  });
}

function putAxes(axes: Axes): number {
  return written(allocate(c.axes.sizeof), writeAxes, axes, 'axes');
}

/** Axes for any up vector, of any length. North is the level part of `northward`, or else of y or z. */
export function axesFromUp(up: Vector, northward?: Vector, hand: 'right' | 'left' = 'right'): Axes {
  return call(() => {
    const axes = allocate(c.axes.sizeof);
    const north = northward === undefined ? 0 : putVector(northward, 'northward');
    const isLeft = asChoice(hand, ['right', 'left'], 'hand');
    check(wasm.arcshot_axes_from_up(putVector(up, 'up'), north, isLeft, axes));
    return readAxes(axes);
  });
}

/** The right, forward and up of a body that faces `heading`, nose up by `pitch`, right side down by `roll`. */
export function turnedAxes(axes: Axes, heading: number, pitch = 0, roll = 0): Axes {
  return call(() => {
    const turned = allocate(c.axes.sizeof);
    check(
      wasm.arcshot_axes_turned(
        putAxes(axes),
        asNumber(heading, 'heading'),
        asNumber(pitch, 'pitch'),
        asNumber(roll, 'roll'),
        turned,
      ),
    );
    return readAxes(turned);
  });
}

/** The unit vector at `elevation` above level, and `heading` clockwise from north. */
export function directionOf(axes: Axes, elevation: number, heading: number): Point {
  return call(() => {
    const direction = allocate(c.vec3.sizeof);
    check(
      wasm.arcshot_direction(
        putAxes(axes),
        asNumber(elevation, 'elevation'),
        asNumber(heading, 'heading'),
        direction,
      ),
    );
    return readVector(direction);
  });
}

/** @internal One field of `arcshot_angles`, for a vector that is given as east, north and up. */
export function angleOf(local: Vector, field: c.angles): number {
  return call(() => {
    const angles = allocate(c.angles.sizeof);
    check(wasm.arcshot_angles_of(putVector(local, 'direction'), angles));
    return readNumber(angles + field);
  });
}
