// How a flight is cast through a scene, and what it meets there.
import type { Point } from './axes.js';
import { number, readNumber, readVector, struct, written } from './fields.js';
import { allocateDefault } from './memory.js';
import { wasm } from './wasm.js';
import type { Hit, HitOf, OpenScene, Scene } from './world.js';

export interface CastOptions {
  /**
   * Always in metres: the furthest that something may reach into the flight without your cast finding it. A
   * quarter of it doubles the casts. Default: 0.1.
   */
  margin?: number;
  /** s: the flight ends here, or at the weapon's `maxFlightTime` if that is sooner. */
  until?: number;
  /** A hit this near to the target is a hit on the target, and no obstacle. */
  targetRadius?: number;
  /** The shot is a ball of this radius, and positions are those of its centre. */
  radius?: number;
}

/** @internal */
export const writeCastOptions = struct<CastOptions>({
  margin: [c.cast_options.margin, number],
  until: [c.cast_options.until, number],
  targetRadius: [c.cast_options.target_radius, number],
  radius: [c.cast_options.radius, number],
});

/** @internal */
export function putCastOptions(options: CastOptions | undefined): number {
  if (options === undefined) return 0;
  return written(
    allocateDefault(c.cast_options.sizeof, wasm.arcshot_default_cast_options),
    writeCastOptions,
    options,
    'options',
  );
}

export interface ThrowOptions {
  /** Always in metres: the throw's top is this far from that of any throw that is blocked. Default: 0.25. */
  headroom?: number;
  /** Always in metres: an opening this wide in a flat wall is found. Default: 0.2. */
  smallestOpening?: number;
  /** Their `margin` is 0.01 by default. */
  casts?: CastOptions;
}

const writeThrowOptions = struct<ThrowOptions>({
  headroom: [c.throw_options.headroom, number],
  smallestOpening: [c.throw_options.smallest_opening, number],
  casts: [c.throw_options.casts, writeCastOptions],
});

/** @internal */
export function putThrowOptions(options: ThrowOptions): number {
  return written(
    allocateDefault(c.throw_options.sizeof, wasm.arcshot_default_throw_options),
    writeThrowOptions,
    options,
    'options',
  );
}

export interface Impact<H = Hit> {
  readonly ok: true;
  /** On the surface; for a ball, its centre. */
  position: Point;
  /** A unit vector that faces the shot. */
  normal: Point;
  /** On arrival. */
  velocity: Point;
  /** s since the launch */
  time: number;
  /** As the scene reported it, for telling which object was hit. */
  hit: H;
}

/** @internal */
export function readImpact<S extends Scene>(at: number, scene: OpenScene<S>): Impact<HitOf<S>> {
  return {
    ok: true,
    position: readVector(at + c.impact.position),
    normal: readVector(at + c.impact.normal),
    velocity: readVector(at + c.impact.velocity),
    time: readNumber(at + c.impact.time),
    hit: scene.readHit(at + c.impact.hit),
  };
}
