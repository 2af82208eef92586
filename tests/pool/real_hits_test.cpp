// Rounds among Bullet's and Box2D's own bodies, whose casts miss rays that start close to a surface.
#include "range.hpp"
#include "support/real_worlds.hpp"

using namespace pool_tests;

namespace {

using body_shape = support::bullet_world::kind;

const projectile_type bullet_round{solver{weapon<float>{.air_friction = 0.001F}, {.axes = axes::godot()}}};

constexpr int rounds_each = 60;

struct float_range {
  std::vector<std::byte> memory = std::vector<std::byte>(projectile_pool<int, float>::bytes_for(400));
  projectile_pool<int, float> pool{memory};
};

/// Runs `check(world)` with the world cast in every frame, and then declared static.
void check_both_ways(const support::bullet_world& bodies, const auto& check) {
  check(bodies);
  check(static_world{bodies});
}

/// Flies the rounds for a second.
template <class World>
float furthest_hit_from_floor(float_range& field, const World& scene, support::random& draw) {
  float worst = 0;
  for (const double frame : uneven_frames(draw, 1))
    field.pool.advance(frame, scene,
                       [&](const auto& hit) { worst = std::fmax(worst, std::abs(hit.position.y)); });
  return worst;
}

}  // namespace

TEST_CASE("No round that skims a Bullet floor falls through it") {
  for (const body_shape shape : {body_shape::box, body_shape::hull, body_shape::mesh}) {
    for (const float half : {100.0F, 500.0F}) {
      check_both_ways(support::bullet_world{{{{0, -1, 0}, {half, 1, half}}}, shape}, [&](const auto& scene) {
        support::random draw{41};
        float_range field;
        for (int each = 0; each < rounds_each; ++each) {
          const vec from{-0.9 * half, draw.log_uniform(0.02, 2), draw.uniform(-20, 20)};
          const vec velocity{draw.uniform(0, 2 * half), draw.uniform(-3, 0), draw.uniform(-20, 20)};
          REQUIRE(field.pool.spawn(bullet_round, {vec_cast<float>(from), vec_cast<float>(velocity)}));
        }
        const float worst = furthest_hit_from_floor(field, scene, draw);
        CAPTURE(half);
        CAPTURE(shape);
        CHECK(field.pool.size() == 0);
        CHECK(worst < 0.01F);
      });
    }
  }
}

TEST_CASE("No round falls through a Bullet floor that is kilometres wide") {
  for (const float half : {1000.0F, 10000.0F}) {
    check_both_ways(support::bullet_world{{{{0, -1, 0}, {half, 1, half}}}}, [&](const auto& scene) {
      support::random draw{44};
      float_range field;
      for (int each = 0; each < rounds_each; ++each) {
        const vec from{draw.uniform(-50, 50), draw.log_uniform(0.02, 2), draw.uniform(-50, 50)};
        const vec velocity{draw.uniform(0, 800), draw.uniform(-3, 0), draw.uniform(-20, 20)};
        REQUIRE(field.pool.spawn(bullet_round, {vec_cast<float>(from), vec_cast<float>(velocity)}));
      }
      const float worst = furthest_hit_from_floor(field, scene, draw);
      CAPTURE(half);
      CHECK(field.pool.size() == 0);
      CHECK(worst < 0.01F);
    });
  }
}

TEST_CASE("Each round finds its own wide Bullet floor, level or tilted, though the first is over neither") {
  const std::vector<support::block> floors{{{-1500, -1, 0}, {1000, 1, 1000}},
                                           {{1500, 0, 0}, {1000, 1, 1000}, 0.3F, 0.2F}};
  check_both_ways(support::bullet_world{floors}, [&](const auto& scene) {
    support::random draw{45};
    float_range field;
    REQUIRE(field.pool.spawn(bullet_round, {{0, 2, 0}, {0, 0, 1}}));
    for (int each = 0; each < rounds_each; ++each) {
      const launch<double> own{{0, draw.log_uniform(0.02, 1), 0},
                               {draw.uniform(-50, 50), -1, draw.uniform(-50, 50)}};
      REQUIRE(field.pool.spawn(bullet_round, floors[static_cast<std::size_t>(each % 2)].launch_of(own),
                               each % 2));
    }
    for (const double frame : uneven_frames(draw, 1))
      field.pool.advance(frame, scene, [&](const auto& hit) {
        CHECK(std::abs(floors[static_cast<std::size_t>(hit.data)].height_of(hit.position)) < 0.01F);
      });
    CHECK(field.pool.size() == 1);
  });
}

TEST_CASE("Rounds stop at a long, low Bullet wall, and on the wide floor that it stands on") {
  const support::long_wall wall{500};
  check_both_ways(support::bullet_world{{wall, {{0, -1, 0}, {1000, 1, 1000}}}}, [&](const auto& scene) {
    support::random draw{47};
    float_range field;
    for (int each = 0; each < rounds_each; ++each)
      REQUIRE(field.pool.spawn(bullet_round, wall.shot_at(draw, draw.log_uniform(2, 200))));
    for (const double frame : uneven_frames(draw, 1))
      field.pool.advance(frame, scene, [&](const auto& hit) {
        CHECK(std::abs(std::fmin(wall.height_of(hit.position), hit.position.y)) < 0.02F);
      });
    CHECK(field.pool.size() == 0);
  });
}

TEST_CASE("No round is lost in the seams of a Bullet mesh that is 8 km from the origin") {
  const support::block ground{{8000, 50, 8000}, {16, 1, 16}, 0.2F, 1};
  support::bullet_world level{{}};
  level.add_top_of(ground, 128);
  check_both_ways(level, [&](const auto& scene) {
    support::random draw{46};
    float_range field;
    float worst = 0;
    for (int volley = 0; volley < 5; ++volley) {
      for (int each = 0; each < 400; ++each) {
        const double height = draw.uniform(0.1, 0.6);
        const vec from{draw.uniform(-5, 5), height, -10};
        REQUIRE(field.pool.spawn(bullet_round, ground.launch_of({from, vec{0, -height, 15} * 10})));
      }
      for (int frame = 0; frame < 12; ++frame)
        field.pool.advance(1.0 / 60, scene, [&](const auto& hit) {
          worst = std::fmax(worst, std::abs(ground.height_of(hit.position)));
        });
      REQUIRE(field.pool.size() == 0);
    }
    CHECK(worst < 0.01F);
  });
}

TEST_CASE("A body that steps in behind a round is not taken for a hit that was lost") {
  const support::bullet_world before{{}};
  const support::bullet_world after{{{{9.5F, 0, 0}, {0.1F, 1, 1}}}, body_shape::mesh};
  float_range field;
  REQUIRE(field.pool.spawn(bullet_round, {{}, {100, 0, 0}}));
  for (int frame = 0; frame < 20; ++frame)
    field.pool.advance(0.01, frame < 10 ? before : after, [](const auto& /*hit*/) {});
  CHECK(field.pool.size() == 1);
}

TEST_CASE("No ricochet leaves a Bullet room") {
  std::vector<support::block> room{{{0, -1, 0}, {20, 1, 20}}, {{0, 5, 0}, {20, 1, 20}}};
  for (const float side : {-6.0F, 6.0F}) {
    room.push_back({{side, 2, 0}, {0.5F, 4, 7}});
    room.push_back({{0, 2, side}, {7, 4, 0.5F}});
  }
  for (const body_shape shape : {body_shape::box, body_shape::hull, body_shape::mesh}) {
    check_both_ways(support::bullet_world{room, shape}, [&](const auto& scene) {
      support::random draw{42};
      float_range field;
      for (int each = 0; each < rounds_each / 2; ++each)
        REQUIRE(field.pool.spawn(bullet_round,
                                 {{0, 2, 0}, vec_cast<float>(draw.direction() * draw.log_uniform(5, 800))}));
      for (const double frame : uneven_frames(draw, 2))
        CHECK(field.pool.advance(frame, scene, [](const auto& hit) {
          return hit_response::deflect(
              rebound(hit.velocity, hit.normal, {.restitution = 0.6, .friction = 0.1}));
        }));
      int outside = 0;
      field.pool.for_each([&](const auto& flying) {
        const vec3<float> place = flying.position;
        outside +=
            std::fmax(std::abs(place.x), std::abs(place.z)) > 5.55F || std::abs(place.y - 2) > 2.05F ? 1 : 0;
      });
      CAPTURE(shape);
      CHECK(outside == 0);
    });
  }
}

TEST_CASE("A round goes through each Bullet wall once, by its thickness, and stops at the steel behind") {
  const std::vector<support::block> walls{
      {{10.05F, 0, 0}, {0.05F, 4, 4}}, {{11.1F, 0, 0}, {0.1F, 4, 4}}, {{11.8F, 0, 0}, {0.5F, 4, 4}}};
  for (const body_shape shape : {body_shape::box, body_shape::hull, body_shape::mesh}) {
    check_both_ways(support::bullet_world{walls, shape}, [&](const auto& scene) {
      support::random draw{43};
      float_range field;
      for (int each = 0; each < rounds_each; ++each)
        REQUIRE(field.pool.spawn(bullet_round, {{}, vec_cast<float>(vec{800, 0, 0} + draw.vector(150))}));
      int stopped = 0;
      CAPTURE(shape);
      for (int frame = 0; frame < 40; ++frame)
        field.pool.advance(draw.uniform(0.0005, 0.003), scene, [&](const auto& hit) {
          const auto wall = static_cast<std::size_t>(hit.data++);
          const support::block& expected = walls.at(wall);
          CHECK(std::abs(hit.position.x - (expected.centre.x - expected.half_size.x)) < 0.02F);
          CHECK(std::abs(hit.thickness(2).value_or(0) * normalized(hit.velocity).x -
                         2 * expected.half_size.x) < 0.025F);
          stopped += wall == 2 ? 1 : 0;
          return penetrate(hit, wall == 2 ? materials::steel : materials::wood);
        });
      CHECK(stopped == rounds_each);
      CHECK(field.pool.size() == 0);
    });
  }
}

TEST_CASE("A round ignores the Bullet body that it is fired from, and then hits the next") {
  const support::bullet_world bodies{{{{}, {0.3F, 1, 0.3F}}, {{2, 0, 0}, {0.3F, 1, 1}}}};
  for (const float speed : {8.0F, 800.0F}) {
    float_range field;
    REQUIRE(field.pool.spawn(bullet_round, {btVector3{0, 0.5F, 0}, btVector3{speed, 0, 0}}));
    btVector3 end{0, 0, 0};
    for (int frame = 0; frame < 30; ++frame)
      field.pool.advance(0.01, bodies, [&](const auto& hit) {
        end = hit.position.template as<btVector3>();
        return end.x() < 1 ? hit_response::ignore() : hit_response::stop();
      });
    CHECK(std::abs(end.x() - 1.7F) < 0.02F);
  }
}

TEST_CASE("In Box2D a round pierces a plank, and lands on the floor") {
  const support::box2d_world level{{{{5.05F, 2, 0}, {0.05F, 2, 1}}, {{0, -1, 0}, {500, 1, 1}}}};
  const projectile_type pellet{solver{weapon<float>{}, {.gravity = 10, .axes = axes::side_view()}}};
  float_range field;
  REQUIRE(field.pool.spawn(pellet, {b2Vec2{0, 1.25F}, b2Vec2{250, 0}}));
  float landed = 0;
  for (int frame = 0; frame < 40; ++frame)
    field.pool.advance(1.0 / 60, level, [&](const auto& hit) {
      landed = hit.position.x;
      return penetrate(hit, hit.normal.y > 0.5F ? material{} : materials::wood);
    });
  // It leaves the plank at 40% of its velocity: 100 m/s, and 0.08 m/s down from 1.248 m.
  CHECK(landed ==
        doctest::Approx(5.1 + 100 * (std::sqrt(0.08 * 0.08 + 20 * 1.248) - 0.08) / 10).epsilon(0.001));
}
