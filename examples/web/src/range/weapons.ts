// The weapons to choose from: where each sets the sliders, and the figure that is its own.
import type { Point } from 'arcshot';
import { length } from './format.ts';
import {
  burnTime,
  launchOf,
  shotRadius,
  solverOf,
  vector,
  type Pose,
  type Rules,
  type WeaponName,
} from './rules.ts';
import { grenadeRule, hasFallen, world } from './solids.ts';

interface Choice {
  /** With these, a shot from where the camera starts ends on the level. */
  sliders: { speed: number; drag: number; bounces?: number };
  figure?: { name: string; text?: (rules: Rules, pose: Pose) => string };
}

/** How far the first leg ends from the line of the barrel, seen from above. */
function curve(rules: Rules, pose: Pose): string {
  const impact = solverOf(rules).fly(launchOf(pose, rules)).impact(world);
  if (!impact.ok) return 'no impact';
  const right = pose.direction
    .clone()
    .cross(vector({ x: 0, y: 1, z: 0 }))
    .normalize();
  const offset = vector(impact.position).sub(pose.from).dot(right);
  return `${length(Math.abs(offset))} to the ${offset < 0 ? 'left' : 'right'}`;
}

function burnout(rules: Rules, pose: Pose): string {
  const point = solverOf(rules).fly(launchOf(pose, rules)).at(burnTime);
  return point.ok ? `${vector(point.velocity).length().toFixed(1)} m/s after ${burnTime} s` : point.message;
}

/** How far the grenade ends from its last bounce. */
function roll(rules: Rules, pose: Pose): string {
  const lastBounce = pose.from.clone();
  const rule = { ...grenadeRule, onBounce: ({ position }: { position: Point }) => lastBounce.copy(position) };
  const end = solverOf(rules).fly(launchOf(pose, rules)).bounce(world, rule, { radius: shotRadius });
  if (!end.ok || hasFallen(end.position.y)) return 'off the level';
  return `${length(lastBounce.distanceTo(end.position))}, ${end.ending === 'at_rest' ? 'to rest' : 'until the fuse'}`;
}

export const weapons: Record<WeaponName, Choice> = {
  launcher: { sliders: { speed: 20, drag: 0.008, bounces: 1 } },
  ball: { sliders: { speed: 22, drag: 0.008, bounces: 0 }, figure: { name: 'Curve', text: curve } },
  rocket: { sliders: { speed: 5, drag: 0.004 }, figure: { name: 'Burnout', text: burnout } },
  grenade: { sliders: { speed: 14, drag: 0.004 }, figure: { name: 'Roll', text: roll } },
  scatter: { sliders: { speed: 17, drag: 0.008 }, figure: { name: 'Hit chance' } },
};
