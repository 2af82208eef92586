// A weapon in an environment: it aims, and it flies launches.
import type { Point, Vector } from './axes.js';
import { aimBatch, type Batch, type BatchRequest } from './batch.js';
import type { Environment } from './environment.js';
import {
  asNumber,
  checkFunction,
  readInteger,
  readNumber,
  readVector,
  vector,
  vectorOrZero,
} from './fields.js';
import { Flight, putLaunch, readLaunch, type Launch } from './flight.js';
import type { CachedHandle } from './handles.js';
import {
  putCastOptions,
  putThrowOptions,
  readImpact,
  type CastOptions,
  type Impact,
  type ThrowOptions,
} from './impact.js';
import type { Integrator } from './integrator.js';
import { allocate, call, listen } from './memory.js';
import { MountedShot, putMount, type Mount } from './mount.js';
import {
  putReachRequest,
  putRequest,
  readStart,
  Shot,
  type AimRequest,
  type Attempt,
  type Reach,
  type ReachRequest,
} from './request.js';
import { failure, type Failure, type Result } from './result.js';
import { solverHandle } from './settings.js';
import {
  drawShot,
  putCoverOptions,
  putShots,
  putSpread,
  putTarget,
  putZoneOptions,
  readEllipse,
  type CoverOptions,
  type Draw,
  type Ellipse,
  type Spread,
  type Target,
  type ZoneOptions,
} from './spread.js';
import { wasm } from './wasm.js';
import type { Weapon } from './weapon.js';
import { OpenScene, type HitOf, type Scene } from './world.js';

/** An aim that may have found a shot and still refuse it. */
export interface Refusal<Needed, H = never> extends Failure {
  /** After `'outside_limits'` or `'blocked'`, the shot that would otherwise hit: to turn toward, or to draw. */
  readonly neededShot?: Needed;
  /** After `'blocked'`, what it hits instead. */
  readonly obstacle?: Impact<H>;
}

/** A search that fails keeps the shots that it had found. */
export type AllShots = ({ readonly ok: true } | Failure) & {
  /** Earliest first. */
  shots: Shot[];
  /** Whether there were more than these six. */
  hasMore: boolean;
};

/** The C interface's goals for the speed. */
const goals = { time: 0, height: 1, elevation: 2, descent: 3, leastSpeed: 4 };

function refusal<Needed, H = never>(
  code: number,
  readShot: () => Needed,
  readObstacle?: () => Impact<H>,
): Refusal<Needed, H> {
  const why = failure(code);
  if (why.status === 'blocked' && readObstacle)
    return { ...why, neededShot: readShot(), obstacle: readObstacle() };
  return why.status === 'outside_limits' ? { ...why, neededShot: readShot() } : why;
}

function mounted(code: number, shot: number): MountedShot | Refusal<MountedShot> {
  return code === 0 ? new MountedShot(shot) : refusal(code, () => new MountedShot(shot));
}

/**
 * It copies its settings and never changes. One is cheap to make and needs no freeing, so make another when the
 * wind turns. Every method throws a `TypeError` or a `RangeError` for bad input, and passes on what a callback throws.
 */
export class Solver {
  readonly #handle: CachedHandle;

  constructor(weapon: Weapon, environment: Environment = {}, integrator?: Integrator) {
    this.#handle = solverHandle(weapon, environment, integrator);
  }

  /** How to hit the target on the arc that the request names. */
  aim(request: AimRequest): Result<Shot> {
    return call(() => {
      const wanted = putRequest(request);
      const shot = allocate(c.solution.sizeof);
      const code = wasm.arcshot_aim(this.#handle.get(), wanted, shot);
      return code === 0 ? new Shot(shot, readStart(wanted)) : failure(code);
    });
  }

  /** Every way to hit the target. The request's `arc` plays no part. */
  aimAll(request: AimRequest): AllShots {
    return call(() => {
      const [wanted, all] = [putRequest(request), allocate(c.solutions.sizeof)];
      const code = wasm.arcshot_aim_all(this.#handle.get(), wanted, all);
      const why = code === 0 ? undefined : failure(code);
      const shots = [];
      for (let index = 0; index < readInteger(all + c.solutions.count); index++)
        shots.push(new Shot(all + c.solutions.shots + index * c.solution.sizeof, readStart(wanted)));
      const hasMore = readInteger(all + c.solutions.has_more) !== 0;
      return why ? { ...why, shots, hasMore } : { ok: true, shots, hasMore };
    });
  }

  /** Many aims, several at once where it can, with no object for each. */
  aimBatch(request: BatchRequest): Batch {
    return call(() => aimBatch(this.#handle.get(), request));
  }

  /** The launch that hits `time` seconds after the shot. This and the next four choose the speed, up to `maxSpeed`. */
  aimForTime(request: AimRequest, time: number, maxSpeed?: number): Result<Shot> {
    return this.#aimFreely(request, 'time', time, maxSpeed);
  }

  /** The launch that tops out at `height`, a coordinate along the up axis, and then comes down on the target. */
  aimForApex(request: AimRequest, height: number, maxSpeed?: number): Result<Shot> {
    return this.#aimFreely(request, 'height', height, maxSpeed);
  }

  /** The launch that hits with the barrel `elevation` radians above level. */
  aimAtElevation(request: AimRequest, elevation: number, maxSpeed?: number): Result<Shot> {
    return this.#aimFreely(request, 'elevation', elevation, maxSpeed);
  }

  /** The launch that arrives `descent` radians below level. */
  aimForDescent(request: AimRequest, descent: number, maxSpeed?: number): Result<Shot> {
    return this.#aimFreely(request, 'descent', descent, maxSpeed);
  }

  /** The slowest launch that hits. */
  aimWithLeastSpeed(request: AimRequest, maxSpeed?: number): Result<Shot> {
    return this.#aimFreely(request, 'leastSpeed', 0, maxSpeed);
  }

  /** The farthest point along a heading, at a height, that the weapon can hit. */
  greatestRange(request: ReachRequest = {}): Result<Reach> {
    return this.#reach(request, wasm.arcshot_greatest_range);
  }

  /** The highest point that the weapon can hit. The request's heading and height play no part. */
  greatestHeight(request: ReachRequest = {}): Result<Reach> {
    return this.#reach(request, wasm.arcshot_greatest_height);
  }

  /** As `aim` if the target is in range. If not, the shot that gets farthest toward it. */
  closestShot(request: AimRequest): Result<Attempt> {
    return call(() => {
      const [wanted, at] = [putRequest(request), allocate(c.attempt.sizeof)];
      const code = wasm.arcshot_closest_shot(this.#handle.get(), wanted, at);
      if (code !== 0) return failure(code);
      return {
        ok: true,
        hits: readInteger(at + c.attempt.hits) !== 0,
        shot: new Shot(at + c.attempt.shot, readStart(wanted)),
        position: readVector(at + c.attempt.position),
        shortfall: readNumber(at + c.attempt.shortfall),
      };
    });
  }

  /** From a mount. It is `'outside_limits'` if the mount cannot point along the arc that the request names. */
  aimMounted(request: AimRequest, mount: Mount): MountedShot | Refusal<MountedShot> {
    return call(() => {
      const shot = allocate(c.mounted_solution.sizeof);
      return mounted(
        wasm.arcshot_aim_mounted(this.#handle.get(), putRequest(request), putMount(mount), shot),
        shot,
      );
    });
  }

  /** At a target on any path. `path` says where it will be so many seconds from now, and is asked in any order. */
  aimAtPath(
    request: Omit<AimRequest, 'to' | 'targetVelocity' | 'targetAcceleration'>,
    path: (time: number) => Vector,
    mount?: Mount,
  ): MountedShot | Refusal<MountedShot> {
    checkFunction(path, 'path');
    return call(() => {
      const [wanted, shot] = [putRequest(request, vectorOrZero), allocate(c.mounted_solution.sizeof)];
      const turret = mount === undefined ? 0 : putMount(mount);
      listen('path', (time, position) => {
        vector(position, path(time), 'What the path returns');
        return 0;
      });
      return mounted(
        wasm.arcshot_aim_at_path(this.#handle.get(), wanted, wasm.path(), 0, turret, shot),
        shot,
      );
    });
  }

  /** As `aim`, but it is `'blocked'` if the shot hits something else first. */
  aimInWorld<S extends Scene>(
    request: AimRequest,
    scene: S,
    options?: CastOptions,
  ): Shot | Refusal<Shot, HitOf<S>> {
    return this.#aimIn(request, scene, wasm.arcshot_aim_in_world, () => putCastOptions(options));
  }

  /** The earliest arc that nothing blocks, whatever the request's `arc` is. */
  aimClear<S extends Scene>(
    request: AimRequest,
    scene: S,
    options?: CastOptions,
  ): Shot | Refusal<Shot, HitOf<S>> {
    return this.#aimIn(request, scene, wasm.arcshot_aim_clear, () => putCastOptions(options));
  }

  /** The gentlest throw that is clear, at no more than the weapon's `initSpeed`. */
  throwOver<S extends Scene>(
    request: AimRequest,
    scene: S,
    options: ThrowOptions = {},
  ): Shot | Refusal<Shot, HitOf<S>> {
    return this.#aimIn(request, scene, wasm.arcshot_throw_over, () => putThrowOptions(options));
  }

  /** As `aimMounted`, with the shot checked from the muzzle on. */
  aimMountedInWorld<S extends Scene>(
    request: AimRequest,
    mount: Mount,
    scene: S,
    options?: CastOptions,
  ): MountedShot | Refusal<MountedShot, HitOf<S>> {
    return call(() => {
      const world = new OpenScene(scene);
      const [shot, obstacle] = [allocate(c.mounted_solution.sizeof), allocate(c.impact.sizeof)];
      const code = wasm.arcshot_aim_mounted_in_world(
        this.#handle.get(),
        putRequest(request),
        putMount(mount),
        world.id,
        putCastOptions(options),
        shot,
        obstacle,
      );
      const read = (): MountedShot => new MountedShot(shot);
      return code === 0 ? read() : refusal(code, read, () => readImpact(obstacle, world));
    });
  }

  /** A shot that passes the target at `distance`. `side` is in radians clockwise from above, as the arriving shot sees it. */
  nearMiss(
    request: AimRequest,
    distance: number,
    side = 0,
    mount?: Mount,
  ): MountedShot | Refusal<MountedShot> {
    return call(() => {
      const [shot, turret] = [allocate(c.mounted_solution.sizeof), mount === undefined ? 0 : putMount(mount)];
      return mounted(
        wasm.arcshot_near_miss(
          this.#handle.get(),
          putRequest(request),
          asNumber(distance, 'distance'),
          asNumber(side, 'side'),
          turret,
          shot,
        ),
        shot,
      );
    });
  }

  /** A launch or a `Shot` with a random error of direction and speed. The shooter's velocity, which is part of it, gets none. */
  drawShot(aimed: Launch, spread: Spread, draw: Draw, shooterVelocity?: Vector): Record<keyof Launch, Point> {
    return call(() => {
      const [launch, carried] = [putLaunch(aimed), allocate(c.vec3.sizeof)];
      vectorOrZero(carried, shooterVelocity, 'shooterVelocity');
      drawShot(this.#handle.get(), launch, putSpread(spread), draw, carried);
      return readLaunch(launch);
    });
  }

  /** The ellipse that the shots make around `shot`, which is an answer to `request`. */
  beatenZone(request: AimRequest, shot: Shot, spread: Spread, options: ZoneOptions = {}): Result<Ellipse> {
    return call(() => {
      const zone = allocate(c.ellipse.sizeof);
      const code = wasm.arcshot_beaten_zone(
        this.#handle.get(),
        ...putShots(request, shot, spread),
        putZoneOptions(options),
        zone,
      );
      return code === 0 ? readEllipse(zone) : failure(code);
    });
  }

  /**
   * The chance, from 0 to 1 and right to a percentage point, that `shot` with a spread hits the target. With a
   * scene it takes about 1 ms: a shot that hits the scene first is a miss, and a blast bursts where it hits.
   */
  hitChance(
    request: AimRequest,
    shot: Shot,
    spread: Spread,
    target: Target,
    scene?: Scene,
    options: CoverOptions = {},
  ): Result<{ chance: number }> {
    return call(() => {
      const given = [this.#handle.get(), ...putShots(request, shot, spread), putTarget(target)] as const;
      const chance = allocate(Float64Array.BYTES_PER_ELEMENT);
      const code =
        scene === undefined
          ? wasm.arcshot_hit_chance(...given, chance)
          : wasm.arcshot_hit_chance_in_world(
              ...given,
              new OpenScene(scene).id,
              putCoverOptions(options),
              chance,
            );
      return code === 0 ? { ok: true, chance: readNumber(chance) } : failure(code);
    });
  }

  /** The flight of a launch, or of a `Shot`. */
  fly(launch: Launch): Flight {
    return new Flight(this.#handle, launch);
  }

  #aimFreely(request: AimRequest, goal: keyof typeof goals, value: number, maxSpeed = 1e12): Result<Shot> {
    return call(() => {
      const [wanted, shot] = [putRequest(request), allocate(c.solution.sizeof)];
      const code = wasm.arcshot_aim_with_free_speed(
        this.#handle.get(),
        wanted,
        goals[goal],
        asNumber(value, goal),
        asNumber(maxSpeed, 'maxSpeed'),
        shot,
      );
      return code === 0 ? new Shot(shot, readStart(wanted)) : failure(code);
    });
  }

  #reach(request: ReachRequest, find: typeof wasm.arcshot_greatest_range): Result<Reach> {
    return call(() => {
      const [wanted, at] = [putReachRequest(request), allocate(c.reach.sizeof)];
      const code = find(this.#handle.get(), wanted, at);
      if (code !== 0) return failure(code);
      const shot = new Shot(at + c.reach.shot, readVector(wanted + c.reach_request.from));
      return {
        ok: true,
        shot,
        position: readVector(at + c.reach.position),
        distance: readNumber(at + c.reach.distance),
      };
    });
  }

  #aimIn<S extends Scene>(
    request: AimRequest,
    scene: S,
    aim: typeof wasm.arcshot_aim_in_world,
    putOptions: () => number,
  ): Shot | Refusal<Shot, HitOf<S>> {
    return call(() => {
      const [wanted, world] = [putRequest(request), new OpenScene(scene)];
      const [shot, obstacle] = [allocate(c.solution.sizeof), allocate(c.impact.sizeof)];
      const code = aim(this.#handle.get(), wanted, world.id, putOptions(), shot, obstacle);
      const read = (): Shot => new Shot(shot, readStart(wanted));
      return code === 0 ? read() : refusal(code, read, () => readImpact(obstacle, world));
    });
  }
}
