// Projectiles as a game runs them, frame by frame.
import type { Flight, Point, Solver } from 'arcshot';
import * as THREE from 'three';
import { bounceOff, shotRadius, solverOf, vector, type Muzzle, type Rules } from './rules.ts';
import { grenadeRule, hasFallen, isLost, world } from './solids.ts';

export type Fate = 'flying' | 'landed' | 'struck' | 'lost';

export interface Projectile {
  readonly position: THREE.Vector3;
  /** Flies on for one frame. */
  run(seconds: number): Fate;
}

/**
 * s: short enough that a curved flight is straight to a few hundredths of a millimetre. Each of the integrators'
 * steps is a whole number of slices, so no slice cuts a corner.
 */
const slice = 1 / 240;

/** It casts a ray for each slice of its flight. It is told nothing of the prediction, so landing on the marker is a check. */
export class Round implements Projectile {
  readonly position = new THREE.Vector3();
  private readonly gun: Solver;
  private flight: Flight;
  private bouncesLeft: number;
  /** Since the launch or the last bounce. */
  private slices = 0;
  /** s that have passed, and that it has flown, since it was fired. */
  private age = 0;
  private flown = 0;

  /** `strikes` says whether it has met its target, at a place and a time since it was fired. */
  constructor(
    rules: Rules,
    launch: Muzzle,
    private readonly strikes?: (place: THREE.Vector3, time: number) => boolean,
  ) {
    this.gun = solverOf(rules);
    this.flight = this.gun.fly(launch);
    this.bouncesLeft = rules.bounces;
    this.position.copy(launch.from);
  }

  run(seconds: number): Fate {
    this.age += seconds;
    let fate: Fate = 'flying';
    while (fate === 'flying' && this.flown < this.age) fate = this.advance();
    return fate;
  }

  private advance(): Fate {
    const next = this.flight.at((this.slices + 1) * slice);
    if (!next.ok) return 'lost';
    const hit = world.cast(this.position, next.position);
    const share = hit?.fraction ?? 1;
    this.position.lerp(next.position, share);
    this.slices += share;
    this.flown += share * slice;
    if (!hit) return this.strikes?.(this.position, this.flown) ? 'struck' : 'flying';
    if (isLost(hit)) return 'lost';
    return this.bouncesLeft-- === 0 ? 'landed' : this.bounce(vector(hit.normal).normalize());
  }

  private bounce(normal: Point): Fate {
    const arrival = this.flight.at(this.slices * slice);
    if (!arrival.ok) return 'lost';
    const launch = bounceOff(this.position, normal, arrival.velocity);
    this.flight = this.gun.fly(launch);
    this.position.copy(launch.from);
    this.slices = 0;
    return 'flying';
  }
}

/** The page has no physics for rolling, so it asks the library where the grenade is by now. */
export class Grenade implements Projectile {
  readonly position = new THREE.Vector3();
  private readonly flight: Flight;
  private age = 0;

  constructor(rules: Rules, launch: Muzzle) {
    this.flight = solverOf(rules).fly(launch);
    this.position.copy(launch.from);
  }

  run(seconds: number): Fate {
    this.age += seconds;
    if (this.age === 0) return 'flying';
    const now = this.flight.bounce(world, grenadeRule, { radius: shotRadius, until: this.age });
    if (!now.ok) return 'lost';
    this.position.copy(now.position);
    if (now.ending === 'flight_time') return 'flying';
    return hasFallen(now.position.y) ? 'lost' : 'landed';
  }
}
