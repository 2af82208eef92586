// It makes the calls that Babylon.js's HavokPlugin makes for `applyForce` and for a step.
import HavokPhysics, { type Vector3 } from '@babylonjs/havok';
import type { Launch, Vector } from '../fire.ts';

const havok = await HavokPhysics();
const ball = havok.HP_Shape_CreateSphere([0, 0, 0], 0.1)[1];
const named = ([x, y, z]: Vector3): Vector => ({ x, y, z });

export const launch: Launch = ({ step, damping, gravity, velocity }) => {
  const world = havok.HP_World_Create()[1];
  havok.HP_World_SetGravity(world, [0, -gravity, 0]);
  const body = havok.HP_Body_Create()[1];
  havok.HP_Body_SetShape(body, ball);
  havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
  havok.HP_Body_SetMassProperties(body, [[0, 0, 0], 1, [1, 1, 1], [0, 0, 0, 1]]);
  havok.HP_World_AddBody(world, body, false);
  havok.HP_Body_SetLinearDamping(body, damping);
  havok.HP_Body_SetLinearVelocity(body, velocity);
  const position = (): Vector3 => havok.HP_Body_GetPosition(body)[1];
  return {
    position: () => named(position()),
    velocity: () => named(havok.HP_Body_GetLinearVelocity(body)[1]),
    tick({ x, y, z }) {
      havok.HP_Body_ApplyImpulse(body, position(), [x * step, y * step, z * step]);
      havok.HP_World_SetIdealStepTime(world, step);
      havok.HP_World_Step(world, step);
    },
    free() {
      havok.HP_World_RemoveBody(world, body);
      havok.HP_Body_Release(body);
      havok.HP_World_Release(world);
    },
  };
};
