// Arrows over the level that point with the wind, and are longer when it is stronger.
import type { Point } from 'arcshot';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** x and z of the tails: spread over the floor, so that some are in view from anywhere. */
const tails = [-26, 0, 26].flatMap((x) => [-30, -6, 18].map((z) => [x, z] as const));
const height = 10; // m: above all but the tower
/** m: the lightest wind can be seen, and the strongest does not reach the next arrow. */
const shortest = 2.5;
const lengthPerSpeed = 0.25; // m for each m/s

export class WindArrows extends THREE.Group {
  constructor() {
    super();
    // One metre long, along +z, which is how `lookAt` points it.
    const arrow = mergeGeometries([
      new THREE.CylinderGeometry(0.07, 0.07, 0.75, 6).translate(0, 0.375, 0),
      new THREE.ConeGeometry(0.3, 0.25, 10).translate(0, 0.875, 0),
    ]).rotateX(Math.PI / 2);
    const material = new THREE.MeshBasicMaterial({ color: 0x9be37a });
    for (const [x, z] of tails) this.add(new THREE.Mesh(arrow, material).translateX(x).translateZ(z));
    this.position.y = height;
  }

  show(wind: Point) {
    const way = new THREE.Vector3().copy(wind);
    this.visible = way.length() > 0;
    for (const arrow of this.children) {
      arrow.lookAt(arrow.getWorldPosition(new THREE.Vector3()).add(way));
      arrow.scale.z = shortest + lengthPerSpeed * way.length();
    }
  }
}
