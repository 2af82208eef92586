// The projectiles in the air, their trails, and the flash where each one ends.
import * as THREE from 'three';
import type { Fate, Projectile } from './projectile.ts';

type Ending = (fate: Fate, place: THREE.Vector3) => void;

const ball = new THREE.SphereGeometry(1, 16, 12);
const trailPoints = 24;
const flashTime = 0.5; // s
/** The flash grows by this many of the projectile's radii. */
const flashGrowth = 6;

interface Flying {
  projectile: Projectile;
  radius: number;
  mesh: THREE.Mesh<THREE.SphereGeometry, THREE.MeshBasicMaterial>;
  trail: THREE.Line<THREE.BufferGeometry, THREE.LineBasicMaterial>;
  /** Where it was on each of the last frames. */
  places: THREE.Vector3[];
  onEnd: Ending;
  /** s since it ended */
  flash?: number;
}

export class Shots extends THREE.Group {
  private readonly flying = new Set<Flying>();

  fire(projectile: Projectile, color: number, radius: number, onEnd: Ending) {
    const mesh = new THREE.Mesh(ball, new THREE.MeshBasicMaterial({ color, transparent: true }));
    mesh.scale.setScalar(radius);
    mesh.position.copy(projectile.position);
    mesh.castShadow = true;
    const places = Array.from({ length: trailPoints }, () => mesh.position.clone());
    const trail = new THREE.Line(
      new THREE.BufferGeometry(),
      new THREE.LineBasicMaterial({ color, transparent: true }),
    );
    trail.frustumCulled = false;
    this.add(mesh, trail);
    this.flying.add({ projectile, radius, mesh, trail, places, onEnd });
  }

  run(seconds: number) {
    for (const shot of this.flying) {
      const { projectile, mesh, trail } = shot;
      if (shot.flash === undefined) {
        const fate = projectile.run(seconds);
        mesh.position.copy(projectile.position);
        shot.places = [...shot.places.slice(1), mesh.position.clone()];
        trail.geometry.setFromPoints(shot.places);
        if (fate === 'flying') continue;
        shot.onEnd(fate, mesh.position);
        shot.flash = 0;
        mesh.castShadow = false;
      }
      shot.flash += seconds;
      const share = shot.flash / flashTime;
      mesh.scale.setScalar(shot.radius * (1 + flashGrowth * Math.sqrt(share)));
      mesh.material.opacity = trail.material.opacity = 0.7 * (1 - share);
      if (share < 1) continue;
      this.remove(mesh, trail);
      for (const resource of [mesh.material, trail.material, trail.geometry]) resource.dispose();
      this.flying.delete(shot);
    }
  }
}
