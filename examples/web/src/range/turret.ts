// A drone on a loop, and the turret that leads it.
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { show } from './controls.ts';
import { solid, turretPivot } from './level.ts';
import { Round } from './projectile.ts';
import { shotRadius, solverOf, vector, type Rules } from './rules.ts';
import type { Shots } from './shots.ts';
import { world } from './solids.ts';

const speed = 36; // m/s
const barrel = 3; // m
const droneRadius = 0.5; // m
const reload = 1.2; // s
const tracer = 0xff6f91;
const steel = 0x8792a8;

/** A barrel along +z from its pivot, which is how `lookAt` points it. */
export function gunModel(length: number, colour: number) {
  const box = (width: number, height: number, depth: number, forward: number, paint: number) =>
    solid(new RoundedBoxGeometry(width, height, depth, 2, 0.025).translate(0, 0, forward), paint);
  const tube = solid(
    new THREE.CylinderGeometry(0.05, 0.06, 0.8, 16).rotateX(Math.PI / 2).translate(0, 0, 0.5),
    steel,
  );
  const gun = new THREE.Group().add(
    tube,
    box(0.4, 0.3, 0.6, -0.05, colour),
    box(0.56, 0.2, 0.34, -0.08, steel),
    box(0.2, 0.18, 0.25, 0.3, steel),
    box(0.22, 0.13, 0.14, 0.93, colour),
  );
  gun.scale.setScalar(length);
  return gun;
}

/** A wavy loop over the far end of the level. */
function droneAt(time: number): THREE.Vector3 {
  const turn = 0.5 * time;
  return new THREE.Vector3(2 + 20 * Math.sin(turn), 14 + 2 * Math.sin(3 * turn), -22 + 11 * Math.cos(turn));
}

function droneModel() {
  const drone = new THREE.Group().add(solid(new THREE.SphereGeometry(droneRadius, 20, 14), tracer));
  for (const x of [-0.75, 0.75])
    for (const z of [-0.75, 0.75]) {
      const rotor = solid(new THREE.TorusGeometry(0.55, 0.09, 8, 20).rotateX(Math.PI / 2), 0xf2f5f8);
      rotor.position.set(x, 0.15, z);
      drone.add(rotor);
    }
  return drone;
}

export class Turret extends THREE.Group {
  private readonly gun = gunModel(barrel, tracer);
  private readonly drone = droneModel();
  private time = 0;
  private lastShot = 0;
  private hits = 0;
  private ended = 0;

  constructor(private readonly shots: Shots) {
    super();
    const pedestal = solid(new THREE.CylinderGeometry(0.6, 1.3, 1.4, 24), steel);
    pedestal.position.copy(turretPivot).y -= 0.9;
    this.gun.position.copy(turretPivot);
    this.add(pedestal, this.gun, this.drone);
  }

  /** It shares the launcher's air and integrator, but has a weapon of its own. */
  run(seconds: number, shared: Rules, firing: boolean): void {
    const rules: Rules = { ...shared, weapon: 'launcher', speed, bounces: 0 };
    const now = (this.time += seconds);
    const path = (later: number): THREE.Vector3 => droneAt(now + later);
    this.drone.position.copy(path(0));
    this.drone.lookAt(path(0.1));

    const gun = solverOf(rules);
    const shot = gun.aimAtPath({ from: turretPivot }, path, { barrelLength: barrel });
    const way = shot.ok ? gun.fly(shot).checkPath(world, shot.time) : shot;
    if (shot.ok) this.gun.lookAt(vector(shot.muzzle));
    show(
      'turret',
      `${way.ok ? '' : `${way.status.replaceAll('_', ' ')}, `}${this.hits} of ${this.ended} hit`,
    );
    if (!firing || !shot.ok || !way.ok || now < this.lastShot + reload) return;

    this.lastShot = now;
    const round = new Round(rules, shot, (place, later) => place.distanceTo(path(later)) < droneRadius);
    this.shots.fire(round, tracer, shotRadius, (fate) => {
      this.ended++;
      if (fate === 'struck') this.hits++;
    });
  }
}
