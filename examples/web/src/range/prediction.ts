// Where a shot will go, as the library previews it.
import type { Point } from 'arcshot';
import type * as THREE from 'three';
import { bounceOff, launchOf, shotRadius, solverOf, vector, type Pose, type Rules } from './rules.ts';
import { grenadeRule, hasFallen, isLost, world } from './solids.ts';

export interface Prediction {
  /** The x, y and z of each dot. */
  dots: number[];
  /** Where it ends, if that is on the level. */
  impact?: THREE.Vector3;
  /** Of the surface there. A grenade has none. */
  normal?: Point;
  time: number;
  /** Why the path stops short. */
  failure?: string;
}

function predictGrenade(rules: Rules, pose: Pose, gap: number): Prediction {
  const line = solverOf(rules)
    .fly(launchOf(pose, rules))
    .previewBounces(world, grenadeRule, { distance: gap }, { radius: shotRadius });
  if (!line.ok) return { dots: [], time: 0, failure: line.message };
  const { position, time } = line.end;
  return { dots: [...line.points], impact: hasFallen(position.y) ? undefined : vector(position), time };
}

/** The dots are `gap` apart. */
export function predict(rules: Rules, pose: Pose, gap: number): Prediction {
  if (rules.weapon === 'grenade') return predictGrenade(rules, pose, gap);
  const gun = solverOf(rules);
  const path: Prediction = { dots: [], time: 0 };
  let launch = launchOf(pose, rules);
  for (let leg = 0; ; leg++) {
    const line = gun.fly(launch).previewImpact(world, { distance: gap });
    if (!line.ok) return { ...path, failure: line.message };
    path.dots.push(...line.points);
    if (!line.end || isLost(line.end.hit)) return path;
    const { position, normal, velocity, time } = line.end;
    path.time += time;
    if (leg === rules.bounces) return { ...path, impact: vector(position), normal };
    launch = bounceOff(position, normal, velocity);
  }
}
