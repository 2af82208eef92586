// One pool of projectiles in a Bullet world: a lagging player's aimed shot goes through a fence and past a
// sentry, another glances off a steel deck, and a missile runs down a drone and bursts into fragments.
// Prints: bullet goes through the fence
// Prints: bullet cracks past the sentry, 1.0 m away
// Prints: bullet stops in the bunker
// Prints: bullet glances off the deck
// Prints: missile bursts at the drone
// Prints: fragment stops in the ground
// Prints: 0 rounds are left
#include <btBulletCollisionCommon.h>

#include <arcshot/arcshot.hpp>
#include <array>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <optional>
#include <vector>

namespace {

struct body {
  body(const char* called, const arcshot::material& made_of, const btVector3& centre,
       const btVector3& half_size)
      : name{called}, material{made_of}, shape{half_size} {
    object.setCollisionShape(&shape);
    object.getWorldTransform().setOrigin(centre);
    object.setUserPointer(this);
  }

  const char* name;
  arcshot::material material;
  btBoxShape shape;
  btCollisionObject object;
};

struct body_hit {
  float fraction = 0;
  btVector3 normal{0, 0, 0};
  const body* what = nullptr;
};

/// Bullet's ray cast as a world.
struct bodies {
  btCollisionWorld* world;
  int groups;  ///< Those that it sees.

  std::optional<body_hit> operator()(const btVector3& from, const btVector3& to) const {
    btCollisionWorld::ClosestRayResultCallback ray{from, to};
    ray.m_collisionFilterMask = groups;
    world->rayTest(from, to, ray);
    if (!ray.hasHit()) return std::nullopt;
    return body_hit{ray.m_closestHitFraction, ray.m_hitNormalWorld,
                    static_cast<const body*>(ray.m_collisionObject->getUserPointer())};
  }
};

struct round_data {
  const char* name;
  bool bursts = false;
};

}  // namespace

int main() {
  std::deque<body> level;
  level.emplace_back("ground", arcshot::materials::soil, btVector3{0, -1, 0}, btVector3{400, 1, 400});
  level.emplace_back("fence", arcshot::materials::wood, btVector3{60, 1, 0}, btVector3{0.05F, 1, 5});
  level.emplace_back("bunker", arcshot::materials::concrete, btVector3{151, 2, 0}, btVector3{1, 2, 5});
  level.emplace_back("deck", arcshot::materials::steel, btVector3{0, 0.25F, 10}, btVector3{3, 0.25F, 3});
  body drone{"drone", {}, {120, 40, -100}, {1, 0.5F, 1}};
  const btVector3 drone_velocity{0, 0, 25};

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};
  for (body& each : level) world.addCollisionObject(&each.object, btBroadphaseProxy::StaticFilter);
  world.addCollisionObject(&drone.object, btBroadphaseProxy::KinematicFilter);
  const arcshot::static_world scenery{bodies{&world, btBroadphaseProxy::StaticFilter}};
  const auto scene = scenery.with(bodies{&world, btBroadphaseProxy::KinematicFilter});

  const auto air = arcshot::engines::bullet<float>::default_environment;
  const arcshot::solver rifle{arcshot::weapon<float>{.init_speed = 800, .air_friction = 0.001F}, air};
  const auto rocket = with_force(arcshot::weapon<float>{.air_friction = 0.001F}, arcshot::motor{90, 2});
  const arcshot::projectile_type bullet{rifle};
  const arcshot::projectile_type missile{arcshot::solver{rocket, air}, {.homing = {arcshot::degrees(120)}}};

  using pool_type = arcshot::projectile_pool<round_data, float>;
  std::vector<std::byte> memory(pool_type::bytes_for(100));
  pool_type pool{memory};

  const btVector3 muzzle{0, 1.6F, 0};
  const auto shoot_at = [&](const btVector3& target, double lag) {
    const arcshot::request<float> wanted{.from = muzzle, .to = target};
    const auto shot = rifle.aim(wanted);
    return shot && pool.spawn(bullet, launch_of(wanted, *shot), {"bullet"}, {.lifetime = 3, .age = lag});
  };
  const auto seeker = pool.spawn(missile, {muzzle, btVector3{0, 30, -10}}, {"missile", true});
  if (!seeker || !shoot_at({150, 1.6F, 0}, 0.1) || !shoot_at({0, 0.5F, 10}, 0)) return 1;

  const auto on_hit = [&](const auto& hit) {
    const body& struck =
        *(hit.hit.index == 0 ? std::get<0>(hit.hit.parts) : std::get<1>(hit.hit.parts))->what;
    if (hit.data.bursts) {
      std::printf("%s bursts at the %s\n", hit.data.name, struck.name);
      for (const float side : {-40.0F, 40.0F})
        if (!pool.spawn(bullet, {hit.position + hit.normal, btVector3{side, -90, 0}}, {"fragment"})) break;
      return arcshot::hit_response::stop();
    }
    const arcshot::hit_response response = ricochet_or_penetrate(hit, struck.material);
    constexpr std::array verbs{"stops in", "glances off", "goes through"};
    const char* const verb = verbs[static_cast<std::size_t>(response.action)];
    std::printf("%s %s the %s at %.0f m/s\n", hit.data.name, verb, struck.name, double{length(hit.velocity)});
    return response;
  };

  btVector3& drone_position = drone.object.getWorldTransform().getOrigin();
  for (int frame = 0; frame < 400; ++frame) {
    const float seconds = frame % 3 == 0 ? 0.03F : 0.01F;
    pool.set_target(*seeker, arcshot::state<float>{drone_position, drone_velocity});
    drone_position += drone_velocity * seconds;
    world.updateSingleAabb(&drone.object);

    if (const auto flown = pool.advance(seconds, scene, on_hit); !flown) std::puts(flown.message());
    pool.near_passes(btVector3{100, 1.6F, 1}, 3, [](const auto& pass) {
      if (pass.is_closest)
        std::printf("%s cracks past the sentry, %.1f m away\n", pass.data.name, double{pass.distance});
    });
  }
  std::printf("%zu rounds are left\n", pool.size());
}
