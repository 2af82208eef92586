import Box2D from 'box2d3-wasm';
import type { Launch } from '../fire.ts';

const box2d = await Box2D();
const push = new box2d.b2Vec2();
const substeps = 4; // as Box2D's manual advises

export const launch: Launch = ({ step, damping, velocity: [x, y] }) => {
  const world = box2d.b2CreateWorld(box2d.b2DefaultWorldDef());
  const definition = box2d.b2DefaultBodyDef();
  definition.type = box2d.b2BodyType.b2_dynamicBody;
  definition.enableSleep = false;
  definition.linearDamping = damping;
  definition.linearVelocity = new box2d.b2Vec2(x, y);
  const body = box2d.b2CreateBody(world, definition);
  const mass = box2d.b2Body_GetMassData(body);
  mass.mass = 1;
  box2d.b2Body_SetMassData(body, mass);
  return {
    position: () => box2d.b2Body_GetPosition(body),
    velocity: () => box2d.b2Body_GetLinearVelocity(body),
    tick(force) {
      push.Set(force.x, force.y);
      box2d.b2Body_ApplyForceToCenter(body, push, true);
      box2d.b2World_Step(world, step, substeps);
    },
    free() {
      box2d.b2DestroyWorld(world);
    },
  };
};
