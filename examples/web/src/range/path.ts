// A predicted path: a dotted line, and a sphere where it ends.
import * as THREE from 'three';
import type { Prediction } from './prediction.ts';

/** A longer path shows every second or third dot. */
const mostDots = 1500;
/** The wireframe of a hidden marker is a little larger than the marker, to be seen as easily. */
const outlineScale = 1.2;

export class DottedPath extends THREE.Group {
  private readonly dots: THREE.InstancedMesh;
  private readonly marker: THREE.Mesh;

  constructor(
    color: number,
    private readonly dotRadius: number,
    markerRadius: number,
  ) {
    super();
    this.dots = new THREE.InstancedMesh(
      new THREE.IcosahedronGeometry(1, 1),
      new THREE.MeshBasicMaterial({ color }),
      mostDots,
    );
    this.dots.frustumCulled = false;
    this.dots.castShadow = true;
    this.marker = new THREE.Mesh(
      new THREE.SphereGeometry(markerRadius, 24, 16),
      new THREE.MeshLambertMaterial({
        color,
        emissive: color,
        emissiveIntensity: 0.5,
        transparent: true,
        opacity: 0.75,
      }),
    );
    // Drawn only where something is in front of it.
    const hidden = new THREE.Mesh(
      new THREE.IcosahedronGeometry(markerRadius * outlineScale, 0),
      new THREE.MeshBasicMaterial({
        color,
        wireframe: true,
        transparent: true,
        depthFunc: THREE.GreaterDepth,
        depthWrite: false,
      }),
    );
    hidden.renderOrder = -1; // Before the marker, which must not count as in front.
    this.add(this.dots, this.marker.add(hidden));
  }

  show({ dots, impact }: Prediction, eye: THREE.Vector3) {
    const place = new THREE.Vector3();
    const matrix = new THREE.Matrix4();
    this.dots.count = 0;
    const stride = 3 * Math.ceil(dots.length / 3 / mostDots);
    for (let index = 0; index < dots.length; index += stride) {
      place.fromArray(dots, index);
      // Far dots stay visible, and near ones do not fill the view.
      const radius = this.dotRadius * Math.min(place.distanceTo(eye) / 40, 3) ** 0.75;
      this.dots.setMatrixAt(this.dots.count++, matrix.makeScale(radius, radius, radius).setPosition(place));
    }
    this.dots.instanceMatrix.needsUpdate = true;
    this.marker.visible = impact !== undefined;
    if (impact) this.marker.position.copy(impact);
  }
}
