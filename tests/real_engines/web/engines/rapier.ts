import { ColliderDesc, init, RigidBodyDesc, World } from '@dimforge/rapier3d-compat';
import type { Launch } from '../fire.ts';

await init();

export const launch: Launch = (shot) => {
  const world = new World({ x: 0, y: -shot.gravity, z: 0 });
  world.timestep = shot.step;
  const body = world.createRigidBody(
    RigidBodyDesc.dynamic()
      .setCanSleep(false)
      .setLinearDamping(shot.damping)
      .setLinvel(...shot.velocity),
  );
  world.createCollider(ColliderDesc.ball(0.1).setMass(1), body);
  return {
    position: () => body.translation(),
    velocity: () => body.linvel(),
    tick(force) {
      body.resetForces(true);
      body.addForce(force, true);
      world.step();
    },
    free() {
      world.free();
    },
  };
};
