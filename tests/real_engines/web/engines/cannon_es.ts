import { Body, Sphere, Vec3, World } from 'cannon-es';
import type { Launch } from '../fire.ts';

export const launch: Launch = (shot) => {
  const world = new World({ gravity: new Vec3(0, -shot.gravity, 0) });
  const body = new Body({
    mass: 1,
    shape: new Sphere(0.1),
    linearDamping: shot.damping,
    velocity: new Vec3(...shot.velocity),
  });
  world.addBody(body);
  return {
    position: () => body.position,
    velocity: () => body.velocity,
    tick({ x, y, z }) {
      body.applyForce(new Vec3(x, y, z));
      world.step(shot.step);
    },
  };
};
