import Matter from 'matter-js';
import type { Launch } from '../fire.ts';

const { Bodies, Body, Composite, Engine, Vector } = Matter;

// Its velocities are in pixels per 1/60 s, and its other times in milliseconds.
export const launch: Launch = ({ step, damping, velocity: [x, y] }) => {
  const engine = Engine.create();
  const body = Bodies.circle(0, 0, 10, { frictionAir: damping, mass: 1 });
  Composite.add(engine.world, body);
  Body.setVelocity(body, Vector.create(x / 60, y / 60));
  return {
    position: () => body.position,
    velocity: () => Vector.mult(Body.getVelocity(body), 60),
    tick(force) {
      Body.applyForce(body, body.position, Vector.div(force, 1000 ** 2));
      Engine.update(engine, 1000 * step);
    },
  };
};
