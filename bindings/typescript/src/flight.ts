// Where a launch goes: in open air, through a scene, and as a line to draw.
import type { Point, Vector } from './axes.js';
import {
  putBounceCallbacks,
  putBouncing,
  readBounceEnd,
  type BounceEnd,
  type BounceRule,
} from './bouncing.js';
import {
  asNumber,
  asObject,
  readInteger,
  readNumber,
  readVector,
  struct,
  vector,
  vectorOrZero,
  writeXyz,
  written,
  wrongType,
} from './fields.js';
import type { CachedHandle } from './handles.js';
import { Heightmap } from './heightmap.js';
import { putCastOptions, readImpact, type CastOptions, type Impact } from './impact.js';
import { allocate, allocateZeros, call } from './memory.js';
import { traceLine, type Line, type Spacing } from './preview.js';
import { failure, type Failure, type Result } from './result.js';
import { wasm } from './wasm.js';
import { OpenScene, type HitOf, type Scene } from './world.js';

/** The start of a flight. A `Shot` is one. */
export interface Launch {
  /** The muzzle is the weapon's `launchHeight` above this. Default: the origin. */
  from?: Vector;
  /** m/s, the shooter's own included. */
  velocity: Vector;
  /** The barrel's direction, for a motor or a spin. Default: along the velocity. */
  axis?: Vector;
}

export interface FlightPoint {
  position: Point;
  velocity: Point;
  /** s since the launch */
  time: number;
}

/** As it is at the launch. */
export interface Actor {
  position: Vector;
  velocity?: Vector;
  acceleration?: Vector;
}

export interface Approach extends FlightPoint {
  distance: number;
  /** From the actor to the shot. */
  offset: Point;
}

export interface LowestPass {
  /** Over the ground straight below; negative under it. */
  height: number;
  position: Point;
  /** s since the launch */
  time: number;
}

/** `ok` only if the way is clear. */
export type PathCheck<H> =
  | { readonly ok: true }
  | (Failure & { /** What is in the way, if the status is `'blocked'`. */ readonly obstacle?: Impact<H> });

const writeActor = struct<Actor>(
  {
    position: [c.actor.position, vector, 'required'],
    velocity: [c.actor.velocity, vector],
    acceleration: [c.actor.acceleration, vector],
  },
  'ignore others',
);

function readPoint(at: number): FlightPoint & { ok: true } {
  return {
    ok: true,
    position: readVector(at + c.flight_point.position),
    velocity: readVector(at + c.flight_point.velocity),
    time: readNumber(at + c.flight_point.time),
  };
}

/** @internal */
export function putLaunch(value: Launch): number {
  const launch = asObject(value, 'launch');
  const at = allocate(c.launch.sizeof);
  vectorOrZero(at + c.launch.from, launch.from, 'launch.from');
  vector(at + c.launch.velocity, launch.velocity, 'launch.velocity');
  vectorOrZero(at + c.launch.axis, launch.axis, 'launch.axis');
  return at;
}

/** @internal */
export function readLaunch(at: number): Record<keyof Launch, Point> {
  return {
    from: readVector(at + c.launch.from),
    velocity: readVector(at + c.launch.velocity),
    axis: readVector(at + c.launch.axis),
  };
}

/** Made by `Solver.fly`. It holds no steps, so each question flies it from the launch. */
export class Flight {
  readonly #solver: CachedHandle;
  readonly #launch: Record<keyof Launch, Point>;

  /** @internal */
  constructor(solver: CachedHandle, launch: Launch) {
    this.#solver = solver;
    this.#launch = call(() => readLaunch(putLaunch(launch)));
  }

  /** The state `time` seconds after the launch. */
  at(time: number): Result<FlightPoint> {
    return this.#ask(c.flight_point.sizeof, readPoint, (solver, launch, point) =>
      wasm.arcshot_flight_at(solver, launch, asNumber(time, 'time'), point),
    );
  }

  /** Where the shot first stops rising: the muzzle, if it leaves level or downward. */
  apex(): Result<FlightPoint> {
    return this.#ask(c.flight_point.sizeof, readPoint, wasm.arcshot_apex);
  }

  /** Where the shot first comes down through `height`, which is a coordinate along the up axis. */
  landing(height = 0): Result<FlightPoint> {
    return this.#ask(c.flight_point.sizeof, readPoint, (solver, launch, point) =>
      wasm.arcshot_landing(solver, launch, asNumber(height, 'height'), point),
    );
  }

  /** The first hit, or `out_of_range` if there is none. A muzzle may stand on the surface that it fires from. */
  impact<S extends Scene>(scene: S, options?: CastOptions): Result<Impact<HitOf<S>>> {
    return call(() => {
      const world = new OpenScene(scene);
      const impact = allocate(c.impact.sizeof);
      const code = wasm.arcshot_first_impact(
        this.#solver.get(),
        this.#put(),
        world.id,
        putCastOptions(options),
        impact,
      );
      return code === 0 ? readImpact(impact, world) : failure(code);
    });
  }

  /** Whether the shot gets to the target that it would reach at `time`. The surface that the target stands on is no obstacle. */
  checkPath<S extends Scene>(scene: S, time: number, options?: CastOptions): PathCheck<HitOf<S>> {
    return call(() => {
      const world = new OpenScene(scene);
      const obstacle = allocate(c.impact.sizeof);
      const code = wasm.arcshot_check_path(
        this.#solver.get(),
        this.#put(),
        world.id,
        asNumber(time, 'time'),
        putCastOptions(options),
        obstacle,
      );
      if (code === 0) return { ok: true };
      const why = failure(code);
      return why.status === 'blocked' ? { ...why, obstacle: readImpact(obstacle, world) } : why;
    });
  }

  /** Follows the shot through its bounces, slides and rolls to its end. */
  bounce<S extends Scene>(
    scene: S,
    rule: BounceRule<HitOf<S>> = {},
    options?: CastOptions,
  ): Result<BounceEnd> {
    return this.#ask(c.bounce_end.sizeof, readBounceEnd, (solver, launch, end) => {
      const world = new OpenScene(scene);
      return wasm.arcshot_bounce(
        solver,
        launch,
        world.id,
        putBouncing(rule),
        putBounceCallbacks(rule, world),
        putCastOptions(options),
        end,
      );
    });
  }

  /** The moment, within `until` seconds, at which the shot is nearest to an actor. Pass the time of its impact. */
  closestApproach(actor: Actor, until = 1e9): Result<Approach> {
    const read = (at: number): Approach & { ok: true } => ({
      ok: true,
      distance: readNumber(at + c.approach.distance),
      time: readNumber(at + c.approach.time),
      position: readVector(at + c.approach.position),
      velocity: readVector(at + c.approach.velocity),
      offset: readVector(at + c.approach.offset),
    });
    return this.#ask(c.approach.sizeof, read, (solver, launch, approach) => {
      const other = written(allocateZeros(c.actor.sizeof), writeActor, actor, 'actor');
      return wasm.arcshot_closest_approach(solver, launch, other, asNumber(until, 'until'), approach);
    });
  }

  /** Where the shot is least high over the map, up to `time`. Ground within `ignored` of either end does not count. */
  clearance(map: Heightmap, time: number, ignored = 0): Result<LowestPass> {
    if (!(map instanceof Heightmap)) throw wrongType('map', 'a Heightmap', map);
    const read = (at: number): LowestPass & { ok: true } => ({
      ok: true,
      height: readNumber(at + c.lowest_pass.height),
      position: readVector(at + c.lowest_pass.position),
      time: readNumber(at + c.lowest_pass.time),
    });
    return this.#ask(c.lowest_pass.sizeof, read, (solver, launch, pass) =>
      wasm.arcshot_clearance(
        solver,
        launch,
        map.id,
        asNumber(time, 'time'),
        asNumber(ignored, 'ignored'),
        pass,
      ),
    );
  }

  /** The line of the first `duration` seconds, in open air. */
  preview(duration: number, spacing?: Spacing): Result<Line<FlightPoint>> {
    return call(() => {
      const [launch, end] = [this.#put(), allocate(c.flight_point.sizeof)];
      const trace = (line: number): number =>
        wasm.arcshot_preview(this.#solver.get(), launch, asNumber(duration, 'duration'), line, end);
      return traceLine(spacing, trace, () => readPoint(end));
    });
  }

  /**
   * The line up to the impact, which is `end`. If it hits nothing, the line runs to `until` or `maxFlightTime`; if
   * neither is set, to 3 s after it falls past the muzzle.
   */
  previewImpact<S extends Scene>(
    scene: S,
    spacing?: Spacing,
    options?: CastOptions,
  ): Result<Line<Impact<HitOf<S>> | undefined>> {
    return call(() => {
      const world = new OpenScene(scene);
      const [launch, casts, end] = [this.#put(), putCastOptions(options), allocate(c.impact.sizeof)];
      const trace = (line: number): number =>
        wasm.arcshot_preview_impact(this.#solver.get(), launch, world.id, casts, line, end);
      return traceLine(spacing, trace, (line) =>
        readInteger(line + c.line.has_impact) ? readImpact(end, world) : undefined,
      );
    });
  }

  /** The line through every bounce. A `count` casts twice as often as any other spacing does. */
  previewBounces<S extends Scene>(
    scene: S,
    rule: BounceRule<HitOf<S>> = {},
    spacing?: Spacing,
    options?: CastOptions,
  ): Result<Line<BounceEnd>> {
    return call(() => {
      const world = new OpenScene(scene);
      const [launch, casts, end] = [this.#put(), putCastOptions(options), allocate(c.bounce_end.sizeof)];
      const [bouncing, callbacks] = [putBouncing(rule), putBounceCallbacks(rule, world)];
      const trace = (line: number): number =>
        wasm.arcshot_preview_bounces(
          this.#solver.get(),
          launch,
          world.id,
          bouncing,
          callbacks,
          casts,
          line,
          end,
        );
      return traceLine(spacing, trace, () => readBounceEnd(end));
    });
  }

  #put(): number {
    const { from, velocity, axis } = this.#launch;
    const at = allocate(c.launch.sizeof);
    writeXyz(at + c.launch.from, from.x, from.y, from.z);
    writeXyz(at + c.launch.velocity, velocity.x, velocity.y, velocity.z);
    writeXyz(at + c.launch.axis, axis.x, axis.y, axis.z);
    return at;
  }

  /** One call of the C interface, whose answer takes `size` bytes. */
  #ask<Answer>(
    size: number,
    read: (answer: number) => Answer,
    ask: (solver: number, launch: number, answer: number) => number,
  ): Answer | Failure {
    return call(() => {
      const answer = allocate(size);
      const code = ask(this.#solver.get(), this.#put(), answer);
      return code === 0 ? read(answer) : failure(code);
    });
  }
}
