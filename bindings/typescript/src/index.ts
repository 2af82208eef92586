// Ballistics for games: how do I aim to hit that, and where will this land?
export { axesFromUp, directionOf, turnedAxes, type Axes, type Point, type Vector } from './axes.js';
export type { Batch, BatchRequest, Vectors } from './batch.js';
export { rebound, type BounceEnd, type BounceRule, type Bouncing } from './bouncing.js';
export { environments, type Environment } from './environment.js';
export type { Actor, Approach, Flight, FlightPoint, Launch, LowestPass, PathCheck } from './flight.js';
export { Heightmap, type Ground, type HeightmapLayout } from './heightmap.js';
export type { CastOptions, Impact, ThrowOptions } from './impact.js';
export {
  engineNames,
  type Automatic,
  type Engine,
  type EngineName,
  type Integrator,
  type RungeKutta,
  type StepRule,
} from './integrator.js';
export type { Mount, MountedShot } from './mount.js';
export type { Line, Spacing } from './preview.js';
export type { AimRequest, Attempt, Reach, ReachRequest, Shot } from './request.js';
export type { Failure, Result, Status } from './result.js';
export { Solver, type AllShots, type Refusal } from './solver.js';
export type { CoverOptions, Draw, Ellipse, Spread, Target, ZoneOptions } from './spread.js';
export type { DragPoint, Motor, Spin, ThinAir, Weapon } from './weapon.js';
export {
  World,
  type Box,
  type Cast,
  type Hit,
  type HitOf,
  type Plane,
  type Scene,
  type ShapeHit,
  type Sphere,
  type WorldParts,
} from './world.js';
