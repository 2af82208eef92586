// The user's launcher, which the camera carries until it is parked.
import * as THREE from 'three';
import type { Pose } from './rules.ts';
import { freeShare } from './solids.ts';
import { gunModel } from './turret.ts';

const length = 1.1; // m
/** It rides beside the camera and points above its view, so that the arc is seen from one side. */
const carriedAt = new THREE.Vector3(3, -1.7, -5.4);
const carriedAim = new THREE.Vector3(-0.24, 0.72, -1).normalize();
/** In a view narrower than this, it moves toward the middle to stay in sight. */
const wideAspect = 1.6;
/** m: less than the camera's own clearance, so that there is always room between the two. */
const muzzleClearance = 0.5;

export class Launcher {
  readonly model = gunModel(length, 0xffb547);

  /** Near a solid it is drawn in toward the eye and shrunk to match, which leaves it the same on the screen. */
  carry(camera: THREE.PerspectiveCamera) {
    const direction = carriedAim.clone().applyQuaternion(camera.quaternion);
    const offset = carriedAt.clone();
    offset.x *= Math.min(camera.aspect / wideAspect, 1);
    offset.applyQuaternion(camera.quaternion);
    const muzzle = camera.position.clone().add(offset).addScaledVector(direction, length);
    const share = freeShare(camera.position, muzzle, muzzleClearance);
    this.model.position.copy(camera.position).addScaledVector(offset, share);
    this.model.scale.setScalar(length * share);
    this.model.lookAt(direction.add(this.model.position));
  }

  get pose(): Pose {
    const direction = this.model.getWorldDirection(new THREE.Vector3());
    return { from: this.model.position.clone().addScaledVector(direction, this.model.scale.z), direction };
  }
}
