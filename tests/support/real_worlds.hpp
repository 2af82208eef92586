// Bullet's and Box2D's own worlds, with y up: their casts, and a ball that they simulate.
#pragma once

#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>

#include <arcshot/arcshot.hpp>
#include <cmath>
#include <deque>
#include <memory>
#include <numbers>
#include <optional>
#include <vector>

#include "random.hpp"

namespace support {

/// A box that is turned about z by `tilt` radians, and then about y by `yaw`.
struct block {
  arcshot::vec3<float> centre;
  arcshot::vec3<float> half_size;
  float tilt = 0;
  float yaw = 0;

  [[nodiscard]] btTransform place() const {
    return btTransform{btQuaternion{{0, 1, 0}, yaw} * btQuaternion{{0, 0, 1}, tilt}, centre.as<btVector3>()};
  }

  /// Over the top.
  [[nodiscard]] float height_of(const arcshot::vec3<float>& point) const {
    return place().invXform(point.as<btVector3>()).y() - half_size.y;
  }

  /// A launch in the block's own axes, from the middle of its top.
  [[nodiscard]] arcshot::launch<float> launch_of(const arcshot::launch<double>& own) const {
    const btVector3 from = arcshot::vec_cast<float>(own.from).as<btVector3>() + btVector3{0, half_size.y, 0};
    return {place() * from, place().getBasis() * arcshot::vec_cast<float>(own.velocity).as<btVector3>()};
  }

  /// How far a point is inside; negative outside. The edges are rounded to `radius`, as a hull's are.
  [[nodiscard]] float depth_of(const arcshot::vec3<float>& point, float radius = 0) const {
    btVector3 beyond = place().invXform(point.as<btVector3>()).absolute() - half_size.as<btVector3>() +
                       btVector3{radius, radius, radius};
    const float furthest = beyond[beyond.maxAxis()];
    beyond.setMax({0, 0, 0});
    return radius - (furthest > 0 ? beyond.length() : furthest);
  }
};

/// 4 m high and 1 m thick, on the ground at y = 0. Its "top" is one of its long faces.
struct long_wall : block {
  explicit long_wall(float half_length)
      : block{{0, 2, 0}, {2, 0.5F, half_length}, std::numbers::pi_v<float> / 2, 0.7F} {}

  /// Level, from 5 cm to 3 m off that face, and at 20 degrees or more to it.
  [[nodiscard]] arcshot::launch<float> shot_at(random& draw, double speed) const {
    const double angle = draw.uniform(-1.2, 1.2);
    return launch_of({{draw.uniform(-1, 0), draw.log_uniform(0.05, 3), draw.uniform(-50, 50)},
                      {0, -speed * std::cos(angle), speed * std::sin(angle)}});
  }
};

class bullet_world {
 public:
  enum class kind : std::uint8_t { box, hull, mesh };

  explicit bullet_world(const std::vector<block>& blocks, kind shape = kind::box) {
    world_.setGravity({0, -10, 0});
    for (const block& each : blocks) add(shape_of(each.half_size.as<btVector3>(), shape), each.place());
  }

  /// Adds the top of a block as square cells. Its vertices are in the world's coordinates, as a level's are.
  void add_top_of(const block& slab, int cells) {
    const auto corner = [&](int i, int j) {
      const auto share = [&](int index) {
        return 2 * static_cast<float>(index) / static_cast<float>(cells) - 1;
      };
      return slab.place() * (slab.half_size.as<btVector3>() * btVector3{share(i), 1, share(j)});
    };
    btTriangleMesh& mesh = meshes_.emplace_back();
    for (int i = 0; i < cells; ++i) {
      for (int j = 0; j < cells; ++j) {
        mesh.addTriangle(corner(i, j), corner(i + 1, j), corner(i, j + 1));
        mesh.addTriangle(corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1));
      }
    }
    add(std::make_unique<btBvhTriangleMeshShape>(&mesh, true), btTransform::getIdentity());
  }

  /// A ray, or a swept sphere.
  std::optional<arcshot::hit<float>> operator()(const btVector3& from, const btVector3& to,
                                                float radius) const {
    if (radius == 0) {
      btCollisionWorld::ClosestRayResultCallback ray{from, to};
      world_.rayTest(from, to, ray);
      return hit_in(ray);
    }
    const btSphereShape ball{radius};
    btCollisionWorld::ClosestConvexResultCallback sweep{from, to};
    world_.convexSweepTest(&ball, placed_at(from), placed_at(to), sweep);
    return hit_in(sweep);
  }

  /// Where a ball is when its fuse ends, at 60 steps a second.
  arcshot::vec3<float> simulate(const arcshot::launch<float>& start, const arcshot::bouncing& rule,
                                float radius) {
    btSphereShape ball{radius};
    const float inertia = static_cast<float>(rule.inertia) * radius * radius;
    btRigidBody body{1, nullptr, &ball, {inertia, inertia, inertia}};
    body.setWorldTransform(placed_at(start.from.as<btVector3>()));
    body.setLinearVelocity(start.velocity.as<btVector3>());
    body.setFriction(static_cast<float>(rule.friction));
    body.setRestitution(static_cast<float>(rule.restitution));
    body.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&body);
    for (auto steps = std::lround(60 * rule.fuse); steps > 0; --steps) world_.stepSimulation(1.0F / 60, 0);
    world_.removeRigidBody(&body);
    return body.getCenterOfMassPosition();
  }

 private:
  void add(std::unique_ptr<btCollisionShape> shape, const btTransform& place) {
    btCollisionObject& body = bodies_.emplace_back();
    body.setCollisionShape(shapes_.emplace_back(std::move(shape)).get());
    body.setWorldTransform(place);
    body.setFriction(1);  // Bullet multiplies those of the two bodies.
    body.setRestitution(1);
    world_.addCollisionObject(&body, btBroadphaseProxy::StaticFilter);
  }

  static btTransform placed_at(const btVector3& point) {
    return btTransform{btQuaternion::getIdentity(), point};
  }

  template <class Callback>
  static std::optional<arcshot::hit<float>> hit_in(const Callback& found) {
    if (!found.hasHit()) return std::nullopt;
    return arcshot::hit<float>{found.m_closestHitFraction, found.m_hitNormalWorld};
  }

  std::unique_ptr<btCollisionShape> shape_of(const btVector3& half, kind shape) {
    if (shape == kind::box) return std::make_unique<btBoxShape>(half);
    // Bit 0 of a corner's number is its side in x, bit 1 in y, and bit 2 in z.
    const auto corner = [](const btVector3& size, unsigned bits) {
      const auto side = [&](unsigned bit) { return (bits & bit) != 0 ? 1.0F : -1.0F; };
      return size * btVector3{side(1), side(2), side(4)};
    };
    if (shape == kind::hull) {
      auto hull = std::make_unique<btConvexHullShape>();
      const float margin = hull->getMargin();  // a hull is that much larger than its points
      for (unsigned bits = 0; bits < 8; ++bits)
        hull->addPoint(corner(half - btVector3{margin, margin, margin}, bits));
      return hull;
    }
    btTriangleMesh& mesh = meshes_.emplace_back();
    for (const unsigned axis : {1U, 2U, 4U}) {
      const unsigned next = axis == 4 ? 1 : 2 * axis;
      for (const unsigned face : {0U, axis})
        for (const unsigned third : {next, 7 - axis - next})
          mesh.addTriangle(corner(half, face), corner(half, face + third), corner(half, face + 7 - axis));
    }
    return std::make_unique<btBvhTriangleMeshShape>(&mesh, true);
  }

  std::deque<btTriangleMesh> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::deque<btCollisionObject> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

class box2d_world {
 public:
  explicit box2d_world(const std::vector<block>& blocks) {
    const b2BodyDef fixed;
    b2Body* level = world_.CreateBody(&fixed);
    for (const block& each : blocks) {
      b2PolygonShape polygon;
      polygon.SetAsBox(each.half_size.x, each.half_size.y, each.centre.as<b2Vec2>(), each.tilt);
      level->CreateFixture(&polygon, 0)->SetFriction(1);
    }
  }

  std::optional<arcshot::hit<float>> operator()(b2Vec2 from, b2Vec2 to) const {
    nearest ray;
    world_.RayCast(&ray, from, to);
    return ray.found;
  }

  /// Where a disc is when its fuse ends, at 60 steps a second.
  arcshot::vec3<float> simulate(const arcshot::launch<float>& start, const arcshot::bouncing& rule,
                                float radius) {
    b2BodyDef definition;
    definition.type = b2_dynamicBody;
    definition.allowSleep = false;
    definition.fixedRotation = rule.inertia == 0;
    definition.position = start.from.as<b2Vec2>();
    definition.linearVelocity = start.velocity.as<b2Vec2>();
    b2Body* body = world_.CreateBody(&definition);
    b2CircleShape disc;
    disc.m_radius = radius;
    b2Fixture* fixture = body->CreateFixture(&disc, 1);
    fixture->SetFriction(
        static_cast<float>(rule.friction * rule.friction));  // Box2D takes the geometric mean.
    fixture->SetRestitution(static_cast<float>(rule.restitution));
    for (auto steps = std::lround(60 * rule.fuse); steps > 0; --steps) world_.Step(1.0F / 60, 8, 3);
    const b2Vec2 end = body->GetPosition();
    world_.DestroyBody(body);
    return end;
  }

 private:
  struct nearest : b2RayCastCallback {
    std::optional<arcshot::hit<float>> found;

    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& normal,
                        float fraction) override {
      found = {fraction, normal};
      return fraction;
    }
  };

  b2World world_{{0, -10}};
};

}  // namespace support
