// The world that every weapon shares: gravity, wind, axes and the unit of length.
import { readAxes, writeAxes, type Axes, type Vector } from './axes.js';
import { number, putText, readNumber, readVector, struct, vector } from './fields.js';
import { allocate, call } from './memory.js';
import { check } from './result.js';
import { wasm } from './wasm.js';

/** With an engine as the integrator, what is left out is that engine's default. */
export interface Environment {
  /** m/s², against `axes.up`. Default: 9.80665. */
  gravity?: number;
  /** m/s: the way the air moves. It acts only through drag. */
  wind?: Vector;
  /** Default: x is east, y north and z up. */
  axes?: Axes;
  /** One metre in your unit of length, which every other field then uses: 100 for centimetres. */
  metre?: number;
}

/** @internal */
export const writeEnvironment = struct<Environment>({
  gravity: [c.environment.gravity, number],
  wind: [c.environment.wind, vector],
  axes: [c.environment.axes, writeAxes],
  metre: [c.environment.metre, number],
});

function named(name: string): Readonly<Required<Environment>> {
  return call(() => {
    const at = allocate(c.environment.sizeof);
    check(wasm.arcshot_environment_named(putText(name), at));
    return Object.freeze({
      gravity: readNumber(at + c.environment.gravity),
      wind: Object.freeze(readVector(at + c.environment.wind)),
      axes: readAxes(at + c.environment.axes),
      metre: readNumber(at + c.environment.metre),
    });
  });
}

/** Axes, units and gravities to start from: `{ ...environments.godot, wind }`. */
export const environments = Object.freeze({
  /** x is east, y north and z up. */
  default: named('default'),
  arma: named('arma'),
  /** y is up and z north: left-handed, as in Babylon.js too. */
  unity: named('unity'),
  /** y is up and -z north: right-handed, as in three.js and PlayCanvas too. */
  godot: named('godot'),
  /** z is up and x north, in centimetres. */
  unreal: named('unreal'),
  /** 2D, with y up. */
  sideView: named('side_view'),
  /** 2D, with y down, as on a canvas. */
  screen: named('screen'),
});
