import PhysX from 'physx-js-webidl';
import type { Launch } from '../fire.ts';

const px = await PhysX();
const foundation = px.CreateFoundation(
  px.PHYSICS_VERSION,
  new px.PxDefaultAllocator(),
  new px.PxDefaultErrorCallback(),
);
const scale = new px.PxTolerancesScale();
const physics = px.CreatePhysics(px.PHYSICS_VERSION, foundation, scale);
const settings = new px.PxSceneDesc(scale);
settings.cpuDispatcher = px.DefaultCpuDispatcherCreate(0);
settings.filterShader = px.DefaultFilterShader();
const scene = physics.createScene(settings);
const push = new px.PxVec3();

export const launch: Launch = (shot) => {
  scene.setGravity(new px.PxVec3(0, -shot.gravity, 0));
  const body = physics.createRigidDynamic(new px.PxTransform(px.PxIDENTITYEnum.PxIdentity));
  scene.addActor(body);
  body.setSleepThreshold(0);
  body.setLinearDamping(shot.damping);
  body.setLinearVelocity(new px.PxVec3(...shot.velocity));
  return {
    position: () => body.getGlobalPose().p,
    velocity: () => body.getLinearVelocity(),
    tick(force) {
      body.addForce(Object.assign(push, force));
      scene.simulate(shot.step);
      scene.fetchResults(true);
    },
    free() {
      body.release();
    },
  };
};
