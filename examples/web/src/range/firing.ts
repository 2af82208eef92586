// Fires the user's weapon, and reports how the last shot has ended.
import type * as THREE from 'three';
import { show } from './controls.ts';
import { length } from './format.ts';
import { Grenade, Round, type Fate } from './projectile.ts';
import { launchOf, shotRadius, type Pose, type Rules } from './rules.ts';
import { ringRadius, volley } from './scatter.ts';
import type { Shots } from './shots.ts';

const white = 0xffffff;
const pelletRadius = 0.08; // m

let shotsFired = 0;

function verdict(fate: Fate, place: THREE.Vector3, marker?: THREE.Vector3): string {
  if (fate !== 'landed') return 'fell off the level';
  return marker ? `${length(place.distanceTo(marker))} off the marker` : 'landed with no marker';
}

export function fire(shots: Shots, rules: Rules, pose: Pose, marker?: THREE.Vector3): void {
  const number = ++shotsFired;
  const report = (text: string): void => {
    if (number === shotsFired) show('landing', text); // Else a later shot has the readout.
  };
  report('in the air');
  if (rules.weapon !== 'scatter') {
    const projectile = new (rules.weapon === 'grenade' ? Grenade : Round)(rules, launchOf(pose, rules));
    shots.fire(projectile, white, shotRadius, (fate, place) => report(verdict(fate, place, marker)));
    return;
  }
  const pellets = volley(rules, pose);
  let [ended, within] = [0, 0];
  for (const pellet of pellets)
    shots.fire(new Round(rules, pellet), white, pelletRadius, (_fate, place) => {
      if (marker && place.distanceTo(marker) <= ringRadius) within++;
      if (++ended === pellets.length)
        report(marker ? `${within} of ${ended} within ${ringRadius} m` : 'no marker');
    });
}
