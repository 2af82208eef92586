#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>
#include <doctest/doctest.h>

#include "support/engine_trials.hpp"

namespace {

class bullet_game {
 public:
  bullet_game(const arcshot::engines::bullet<float>& engine, float gravity,
              const arcshot::vec3<float>& velocity)
      : step_{engine.step} {
    world_.setGravity({0, -gravity, 0});
    world_.addRigidBody(&body_);
    body_.setActivationState(DISABLE_DEACTIVATION);
    body_.setDamping(engine.damping, 0);
    body_.setLinearVelocity({velocity.x, velocity.y, velocity.z});
  }
  bullet_game(const bullet_game&) = delete;
  bullet_game& operator=(const bullet_game&) = delete;
  ~bullet_game() { world_.removeRigidBody(&body_); }

  void tick(const arcshot::vec3<float>& force) {
    body_.applyCentralForce({force.x, force.y, force.z});
    world_.stepSimulation(step_, 1, step_);
  }
  [[nodiscard]] arcshot::state<float> body() const {
    const btVector3& place = body_.getCenterOfMassPosition();
    const btVector3& velocity = body_.getLinearVelocity();
    return {{place.x(), place.y(), place.z()}, {velocity.x(), velocity.y(), velocity.z()}};
  }

 private:
  static btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = 4;
    pools.m_defaultMaxCollisionAlgorithmPoolSize = 4;
    return pools;
  }

  float step_;
  btDefaultCollisionConfiguration configuration_{small_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  btSphereShape shape_{0.1F};
  btRigidBody body_{1, nullptr, &shape_};
};

class box2d_game {
 public:
  box2d_game(const arcshot::engines::box2d_v2<float>& engine, float gravity,
             const arcshot::vec3<float>& velocity)
      : step_{engine.step}, world_{{0, -gravity}} {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.allowSleep = false;
    definition.linearDamping = engine.damping;
    definition.linearVelocity = {velocity.x, velocity.y};
    body_ = world_.CreateBody(&definition);
    const b2MassData mass{1, {0, 0}, 0};
    body_->SetMassData(&mass);
  }

  void tick(const arcshot::vec3<float>& force) {
    body_->ApplyForceToCenter({force.x, force.y}, true);
    world_.Step(step_, 8, 3);
  }
  [[nodiscard]] arcshot::state<float> body() const {
    const b2Vec2& place = body_->GetPosition();
    const b2Vec2& velocity = body_->GetLinearVelocity();
    return {{place.x, place.y, 0}, {velocity.x, velocity.y, 0}};
  }

 private:
  float step_;
  b2World world_;
  b2Body* body_;
};

TEST_CASE("shots hit in Bullet") {
  support::check_hits_in<bullet_game>("Bullet", arcshot::engines::bullet<float>{}, {.shots = 400});
}

TEST_CASE("shots hit in Box2D 2.4") {
  support::check_hits_in<box2d_game>("Box2D 2.4", arcshot::engines::box2d_v2<float>{}, {.shots = 400});
}

TEST_CASE("shots that Box2D 2.4 slows to its cap hit") {
  support::check_hits_in<box2d_game>("Box2D 2.4, capped", arcshot::engines::box2d_v2<float>{},
                                     {.shots = 100, .capped = true});
}

TEST_CASE("far shots miss by no more than the engines' own rounding") {
  constexpr support::trial_plan lobs{.shots = 200, .loft = 4, .allowed = 0.005};
  support::check_hits_in<bullet_game>("Bullet, lobs", arcshot::engines::bullet<float>{}, lobs);
  support::check_hits_in<box2d_game>("Box2D 2.4, lobs", arcshot::engines::box2d_v2<float>{}, lobs);
  constexpr support::trial_plan far_shots{.shots = 60, .extent = 1000, .most_ticks = 10000, .allowed = 0.2};
  support::check_hits_in<bullet_game>("Bullet, 1 km", arcshot::engines::bullet<float>{}, far_shots);
  support::check_hits_in<box2d_game>("Box2D 2.4, 1 km", arcshot::engines::box2d_v2<float>{}, far_shots);
}

}  // namespace
