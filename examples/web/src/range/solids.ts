// The level as the library's world, and how the camera and the muzzle are kept out of it.
import { turnedAxes, World, type BounceRule, type ShapeHit } from 'arcshot';
import * as THREE from 'three';
import { balls, blocks } from './level.ts';
import { axes, grenade, skin, vector } from './rules.ts';

/** m: far enough under the level that a shot is seen to fall past it. There it is lost. */
const killHeight = -16;
/** As many as the faces of a corner. */
const mostContacts = 3;

const { degToRad } = THREE.MathUtils;

export const world = new World({
  boxes: blocks.map(({ centre, size, heading, pitch }) => ({
    centre,
    halfSize: { x: size.x / 2, y: size.z / 2, z: size.y / 2 }, // to its right, forward and up
    axes: turnedAxes(axes, degToRad(heading), degToRad(pitch)),
  })),
  spheres: balls,
  planes: [{ point: { x: 0, y: killHeight, z: 0 }, normal: axes.up }],
});

export const isLost = (hit: ShapeHit): boolean => hit.part === 'plane';

/** Whether a grenade has ended under the level, and not on it. */
export const hasFallen = (height: number): boolean => height < killHeight / 2;

/** The grenade's rule, by which it ends where it is lost. */
export const grenadeRule: BounceRule<ShapeHit> = {
  ...grenade,
  adjust: ({ hit }) => (isLost(hit) ? { fuse: 0 } : undefined),
};

/** The share of the way that stays `clearance` away from the level, from 0 to 1. */
export function freeShare(from: THREE.Vector3, to: THREE.Vector3, clearance: number): number {
  return world.cast(from, to, clearance)?.fraction ?? 1;
}

/** Where a move ends if it slides along the level, `clearance` away from it. */
export function slide(start: THREE.Vector3, goal: THREE.Vector3, clearance: number): THREE.Vector3 {
  const [from, to] = [start.clone(), goal.clone()];
  for (let contact = 0; contact < mostContacts; contact++) {
    const hit = world.cast(from, to, clearance);
    if (!hit) return to;
    const normal = vector(hit.normal).normalize();
    const travel = to.clone().sub(from);
    const rest = travel.clone().multiplyScalar(1 - hit.fraction);
    // It backs off along its own way, which is known to be free; the normal may lead into another solid.
    from.add(travel.setLength(Math.max(travel.length() * hit.fraction - skin, 0)));
    to.addVectors(from, rest).addScaledVector(normal, skin - rest.dot(normal));
  }
  return from;
}
