// How a shot bounces, slides and rolls.
import type { Point, Vector } from './axes.js';
import {
  checkFunction,
  choice,
  integer,
  number,
  putVector,
  readChoice,
  readInteger,
  readNumber,
  readVector,
  struct,
  writeInteger,
  written,
  type Writer,
} from './fields.js';
import { readImpact, type Impact } from './impact.js';
import { allocate, allocateDefault, allocateZeros, call, listen } from './memory.js';
import { check } from './result.js';
import { wasm } from './wasm.js';
import type { Hit, HitOf, OpenScene, Scene } from './world.js';

export interface Bouncing {
  /** The share of its speed into a surface that the shot comes back with; 0 to 1. Default: 0.5. */
  restitution?: number;
  /** Default: 0.3. */
  friction?: number;
  /**
   * What a bounce takes of the speed along the surface. By `'coulomb'`, the default, it is up to `friction` times
   * the change in speed across it, as for a rigid body. By `'proportional'` it is the share `friction`.
   */
  frictionLaw?: 'coulomb' | 'proportional';
  /** s from the launch to the end */
  fuse?: number;
  /** It ends on the hit after this many. Default: 100. */
  mostBounces?: number;
  /** The moment of inertia over mass × radius²: 0.4 for a ball, 0.5 for a disc. With 0, the default, it cannot roll. */
  inertia?: number;
  /** The force against rolling, over the weight. */
  rollingResistance?: number;
  /** m/s: a slower hit does not rebound. */
  bounceThreshold?: number;
}

export interface BounceRule<H = Hit> extends Bouncing {
  /** Gives the settings that differ on one surface. It may be asked more than once about one place. */
  adjust?: (contact: Impact<H>) => Bouncing | undefined;
  /** Hears of each bounce of `Flight.bounce`. A preview does not call it. */
  onBounce?: (contact: Impact<H>, velocityAfter: Point) => void;
}

const callback: Writer = (_at, value, name) => checkFunction(value, name);

const writeRule = struct<BounceRule>({
  restitution: [c.bouncing.restitution, number],
  friction: [c.bouncing.friction, number],
  frictionLaw: [c.bouncing.friction_law, choice('coulomb', 'proportional')],
  fuse: [c.bouncing.fuse, number],
  mostBounces: [c.bouncing.most_bounces, integer],
  inertia: [c.bouncing.inertia, number],
  rollingResistance: [c.bouncing.rolling_resistance, number],
  bounceThreshold: [c.bouncing.bounce_threshold, number],
  adjust: [0, callback],
  onBounce: [0, callback],
});

/** @internal */
export function putBouncing(rule: Bouncing): number {
  return written(allocateDefault(c.bouncing.sizeof, wasm.arcshot_default_bouncing), writeRule, rule, 'rule');
}

/** @internal */
export function putBounceCallbacks<S extends Scene>(
  { adjust, onBounce }: BounceRule<HitOf<S>>,
  scene: OpenScene<S>,
): number {
  if (!adjust && !onBounce) return 0;
  const at = allocateZeros(c.bounce_callbacks.sizeof);
  if (adjust) {
    writeInteger(at + c.bounce_callbacks.adjust, wasm.adjust());
    listen('adjust', (contact, rule) => {
      writeRule(rule, adjust(readImpact(contact, scene)) ?? {}, 'adjust()');
      return 0;
    });
  }
  if (onBounce) {
    writeInteger(at + c.bounce_callbacks.on_bounce, wasm.onBounce());
    listen('onBounce', (contact, velocity) => {
      onBounce(readImpact(contact, scene), readVector(velocity));
      return 0;
    });
  }
  return at;
}

const endings = ['at_rest', 'fuse', 'bounce_limit', 'flight_time', 'endless'] as const;

export interface BounceEnd {
  position: Point;
  velocity: Point;
  /** s since the launch */
  time: number;
  /** `'flight_time'` is `maxFlightTime` or `until`. `'endless'` means that neither was set, and no end is in sight. */
  ending: (typeof endings)[number];
  /** Sliding does not count. */
  bounces: number;
}

/** @internal */
export function readBounceEnd(at: number): BounceEnd & { ok: true } {
  return {
    ok: true,
    position: readVector(at + c.bounce_end.position),
    velocity: readVector(at + c.bounce_end.velocity),
    time: readNumber(at + c.bounce_end.time),
    ending: readChoice(at + c.bounce_end.ending, endings),
    bounces: readInteger(at + c.bounce_end.bounces),
  };
}

/** The velocity after one bounce off a unit normal. A shot that is already leaving keeps its velocity. */
export function rebound(velocity: Vector, normal: Vector, rule: Bouncing = {}): Point {
  return call(() => {
    const after = allocate(c.vec3.sizeof);
    check(
      wasm.arcshot_rebound(
        putVector(velocity, 'velocity'),
        putVector(normal, 'normal'),
        putBouncing(rule),
        after,
      ),
    );
    return readVector(after);
  });
}
