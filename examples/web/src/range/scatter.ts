// The scatter gun: the ellipse that its pellets land in, their chance to land in a ring, and a volley of them.
import type { Ellipse, Result, Spread } from 'arcshot';
import * as THREE from 'three';
import type { Prediction } from './prediction.ts';
import { launchOf, solverOf, vector, type Muzzle, type Pose, type Rules } from './rules.ts';
import { world } from './solids.ts';

/** m, around the marker */
export const ringRadius = 2;
const pellets = 50;
/** A standard deviation, as a share of the speed. */
const speedSpread = 0.02;
/** The chance takes milliseconds, so it waits until the aim has been still for this many seconds. */
const settlingTime = 0.2;
/** They make the chance right to about two percentage points. */
const shotsTried = 1024;
/** m: off the surface, which would else show through. */
const lift = 0.05;

const spreadOf = ({ spread }: Rules): Spread => ({
  horizontal: spread,
  vertical: spread,
  speed: speedSpread,
});

let seed = 0;

export function volley(rules: Rules, pose: Pose): Muzzle[] {
  const gun = solverOf(rules);
  return Array.from({ length: pellets }, () => gun.drawShot(launchOf(pose, rules), spreadOf(rules), seed++));
}

/** It lies in the plane of its own x and y. */
function patch(geometry: THREE.BufferGeometry, color: number, opacity: number): THREE.Mesh {
  const look = { color, opacity, transparent: true, depthWrite: false, side: THREE.DoubleSide };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
}

export class BeatenZone extends THREE.Group {
  private readonly ellipse = patch(new THREE.CircleGeometry(1, 64), 0xffb547, 0.35);
  private readonly ring = patch(new THREE.RingGeometry(0.85 * ringRadius, ringRadius, 64), 0xc58bff, 1);
  /** The input that is shown, how long it has been the same, and the chance once it is known. */
  private shown: { input: string; stillFor: number; chance?: string } = { input: '', stillFor: 0 };

  constructor() {
    super();
    this.ellipse.matrixAutoUpdate = false;
    this.ring.renderOrder = 1;
    this.add(this.ellipse, this.ring);
  }

  /** Gives the hit chance, in words. */
  show(seconds: number, rules: Rules, pose: Pose, { impact, normal, time }: Prediction): string {
    this.visible = false;
    if (!impact || !normal) return 'no marker';
    // The launcher's own shot is the one that gets to the marker in that time.
    const [gun, request, spread] = [solverOf(rules), { from: pose.from, to: impact }, spreadOf(rules)];
    const shot = gun.aimForTime(request, time);
    if (!shot.ok) return shot.message;
    this.visible = true;

    const input = JSON.stringify([rules, pose]);
    if (input !== this.shown.input) {
      this.shown = { input, stillFor: 0 };
      this.draw(impact, vector(normal), gun.beatenZone(request, shot, spread, { normal }));
    }
    this.shown.stillFor += seconds;
    if (this.shown.chance === undefined && this.shown.stillFor >= settlingTime) {
      const target = { shape: 'blast', centre: impact, radius: ringRadius, normal } as const;
      const odds = gun.hitChance(request, shot, spread, target, world, { shots: shotsTried });
      this.shown.chance = odds.ok
        ? `${(100 * odds.chance).toFixed(0)}% within ${ringRadius} m`
        : odds.message;
    }
    return this.shown.chance ?? 'hold still';
  }

  private draw(marker: THREE.Vector3, normal: THREE.Vector3, zone: Result<Ellipse>): void {
    this.ring.position.copy(marker).addScaledVector(normal, lift);
    this.ring.lookAt(normal.clone().add(this.ring.position));
    this.ellipse.visible = zone.ok;
    if (!zone.ok) return;
    this.ellipse.matrix
      .makeBasis(
        vector(zone.majorAxis).setLength(zone.majorRadius),
        vector(zone.minorAxis).setLength(zone.minorRadius),
        normal,
      )
      .setPosition(vector(zone.centre).addScaledVector(normal, lift));
  }
}
