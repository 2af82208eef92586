import { World } from 'planck';
import type { Launch } from '../fire.ts';

export const launch: Launch = ({ step, damping, gravity, velocity: [x, y] }) => {
  const world = new World({ gravity: { x: 0, y: -gravity }, allowSleep: false });
  const body = world.createDynamicBody({ linearDamping: damping, linearVelocity: { x, y } });
  return {
    position: () => body.getPosition(),
    velocity: () => body.getLinearVelocity(),
    tick(force) {
      body.applyForceToCenter(force);
      world.step(step);
    },
  };
};
