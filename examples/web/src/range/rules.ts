// The game's rules, which the prediction and the projectiles share. y is up and -z north, as in three.js.
import {
  environments,
  rebound,
  Solver,
  type Bouncing,
  type Integrator,
  type Launch,
  type Point,
} from 'arcshot';
import * as THREE from 'three';

export type WeaponName = 'launcher' | 'ball' | 'rocket' | 'grenade' | 'scatter';

export interface Rules {
  weapon: WeaponName;
  speed: number;
  drag: number;
  wind: Point;
  /** The shot sticks at the hit after this many. A grenade has no such limit. */
  bounces: number;
  /** 1/m, of the ball: to the right. */
  curve: number;
  /** m/s², of the rocket */
  thrust: number;
  /** Radians, of the scatter gun: a standard deviation. */
  spread: number;
  integrator: Integrator;
}

export interface Pose {
  from: THREE.Vector3;
  /** A unit vector. */
  direction: THREE.Vector3;
}

/** A launch that says where it starts. */
export type Muzzle = Launch & { from: Point };

export const { axes } = environments.godot;
/** Each bounce magnifies an error, so the tolerance is tighter than the default. */
export const exact: Integrator = { name: 'automatic', tolerance: 1e-5 };
/** s, from the launch or the last bounce */
const lifetime = 15;
/** s, of the rocket's motor */
export const burnTime = 1;
/** m: a bounce or a slide restarts this far off the surface. */
export const skin = 0.005;
/** m, of every projectile as it is drawn. Only the grenade is cast as a ball. */
export const shotRadius = 0.28;

const surface: Bouncing = { restitution: 0.6, friction: 0.15 };
/** A solid ball, which comes to rest within a few seconds. */
export const grenade: Bouncing = {
  restitution: 0.35,
  friction: 0.5,
  inertia: 0.4,
  rollingResistance: 0.17,
  fuse: 12,
};

export const vector = (point: Point): THREE.Vector3 => new THREE.Vector3().copy(point);

export function solverOf({ weapon, speed, drag, wind, curve, thrust, integrator }: Rules): Solver {
  return new Solver(
    {
      initSpeed: speed,
      airFriction: drag,
      maxFlightTime: lifetime,
      spin: weapon === 'ball' ? { curve } : undefined,
      motor: weapon === 'rocket' ? { thrust, burnTime } : undefined,
    },
    { wind, axes },
    integrator,
  );
}

export function launchOf({ from, direction }: Pose, { speed }: Rules): Muzzle {
  return { from, velocity: direction.clone().multiplyScalar(speed) };
}

/** The launch that a bounce starts. */
export function bounceOff(place: Point, normal: Point, velocity: Point): Muzzle {
  return {
    from: vector(place).addScaledVector(vector(normal), skin),
    velocity: rebound(velocity, normal, surface),
  };
}
