// Impacts and bounces through Bullet's and Box2D's own casts, which miss rays that start close to a surface.
#include <doctest/doctest.h>

#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/real_worlds.hpp"
#include "support/scenes.hpp"

using namespace arcshot;

namespace {

using bullet_shape = support::bullet_world::kind;

const solver bullet_arm{weapon<float>{}, engines::bullet<float>::default_environment,
                        engines::bullet<float>{}};

/// Its top is y = 0.
support::block floor_block(float half) { return {{0, -1, 0}, {half, 1, half}}; }

/// A floor, and walls 5.5 m from its middle.
std::vector<support::block> room_blocks(float half, bool is_2d) {
  std::vector<support::block> room{floor_block(half)};
  for (const float side : {-6.0F, 6.0F}) {
    room.push_back({{side, 20, 0}, {0.5F, 22, 7}});
    if (!is_2d) room.push_back({{0, 20, side}, {7, 22, 0.5F}});
  }
  return room;
}

vec3<float> in_plane(const vec3<double>& velocity, bool is_2d) {
  return vec_cast<float>(vec3<double>{velocity.x, velocity.y, is_2d ? 0 : velocity.z});
}

void check_no_impact_is_lost(const support::any_world<float>& floor, float half, double most_error,
                             bool is_2d) {
  support::random draw{52};
  int lost = 0;
  double highest = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto height = static_cast<float>(draw.chance(0.1) ? 0 : draw.uniform(0.1, 3));
    const launch<float> start{{0, height, 0}, in_plane(draw.direction() * draw.log_uniform(2, 100), is_2d)};
    if (length(bullet_arm.impact(start, plane{})->position) > 0.8F * half) continue;
    const auto found = bullet_arm.impact(start, floor);
    lost += found ? 0 : 1;
    highest = std::fmax(highest, std::abs(found->position.y));
  }
  CHECK(lost == 0);
  CHECK(highest < most_error);
}

void check_grenades_stay_in(const support::any_world<float>& room, bool is_2d) {
  support::random draw{53};
  int escaped = 0;
  for (int i = 0; i < 300; ++i) {
    const bouncing rule{.restitution = draw.uniform(0, 0.7),
                        .friction = draw.uniform(0.05, 0.8),
                        .fuse = 6,
                        .inertia = draw.chance(0.5) ? 0.4 : 0};
    const auto end = bounce(bullet_arm.fly({{0, 1.7F, 0}, in_plane(draw.vector(15), is_2d)}), room, rule);
    const vec3<float> place = end->position;
    escaped += end && place.y > -0.01 && std::fmax(std::abs(place.x), std::abs(place.z)) < 5.51 ? 0 : 1;
  }
  CHECK(escaped == 0);
}

support::any_world<float> rays_into(const support::bullet_world& level) {
  return [&level](vec3<float> from, vec3<float> to) {
    return level(from.as<btVector3>(), to.as<btVector3>(), 0);
  };
}

support::any_world<float> rays_into(const support::box2d_world& level) {
  return [&level](vec3<float> from, vec3<float> to) { return level(from.as<b2Vec2>(), to.as<b2Vec2>()); };
}

/// A floor, and boxes that overlap it and each other at every angle.
std::vector<support::block> heap_of_blocks(support::random& draw, bool is_2d) {
  const auto between = [&](double lowest, double highest) {
    return static_cast<float>(draw.uniform(lowest, highest));
  };
  std::vector<support::block> heap{floor_block(20)};
  for (int i = 0; i < (is_2d ? 8 : 30); ++i) {
    heap.push_back({{between(-4, 4), between(0, 1.2), is_2d ? 0 : between(-4, 4)},
                    {between(0.1, 1.5), between(0.1, 0.8), between(0.1, 1.5)},
                    between(-0.8, 0.8),
                    is_2d ? 0 : between(0, 6.3)});
  }
  return heap;
}

/// How many of 60 grenades get over 1 cm into a block, or through the floor.
int grenades_inside(const std::vector<support::block>& heap, float edge_radius,
                    const support::any_world<float>& level, support::random& draw, bool is_2d) {
  const auto is_inside = [&](const vec3<float>& place) {
    return (place.y < -0.01F && std::hypot(place.x, place.z) < 19) ||
           std::ranges::any_of(heap,
                               [&](const auto& each) { return each.depth_of(place, edge_radius) > 0.01F; });
  };
  int inside = 0;
  for (int i = 0; i < 60; ++i) {
    const launch<float> start{in_plane({draw.uniform(-3, 3), 3.5, draw.uniform(-3, 3)}, is_2d),
                              in_plane(draw.vector(6), is_2d)};
    const bouncing rule{.restitution = draw.uniform(0, 0.7),
                        .friction = draw.uniform(0.05, 0.8),
                        .fuse = 5,
                        .inertia = draw.chance(0.5) ? 0.4 : 0};
    bool got_in = false;
    const auto end = bounce(
        bullet_arm.fly(start), level, rule,
        [&](const auto& contact, vec3<float> /*after*/) { got_in = got_in || is_inside(contact.position); });
    inside += !end || got_in || is_inside(end->position) ? 1 : 0;
  }
  return inside;
}

}  // namespace

TEST_CASE("no shot is lost through Bullet's boxes, hulls or meshes") {
  for (const bullet_shape shape : {bullet_shape::box, bullet_shape::hull, bullet_shape::mesh}) {
    for (const float half : {7.0F, 20.0F, 100.0F, 500.0F, 1000.0F, 2500.0F, 10000.0F}) {
      CAPTURE(static_cast<int>(shape));
      CAPTURE(half);
      const support::bullet_world floor{{floor_block(half)}, shape};
      const support::bullet_world room{room_blocks(half, false), shape};
      check_no_impact_is_lost(rays_into(floor), half, shape == bullet_shape::mesh ? 0.001 : 0.01, false);
      check_grenades_stay_in(rays_into(room), false);
    }
  }
}

TEST_CASE("a tilted Bullet floor of any width is hit within 1 cm") {
  support::random draw{59};
  for (const bullet_shape shape : {bullet_shape::box, bullet_shape::hull}) {
    for (const float half : {20.0F, 100.0F, 1000.0F, 10000.0F}) {
      for (const float tilt : {0.03F, 0.4F}) {
        CAPTURE(static_cast<int>(shape));
        CAPTURE(half);
        CAPTURE(tilt);
        const support::block slope{{0, -1, 0}, {half, 1, half}, tilt, 1};
        const support::bullet_world level{{slope}, shape};
        float worst = 0;
        const auto note = [&](const vec3<float>& place) {
          worst = std::fmax(worst, std::abs(slope.height_of(place)));
        };
        for (int i = 0; i < 25; ++i) {
          const launch<float> start = slope.launch_of({{0, draw.log_uniform(0.05, 4), 0}, draw.vector(6)});
          const auto end =
              bounce(bullet_arm.fly(start), rays_into(level), {.friction = 0.9, .fuse = 2.5},
                     [&](const auto& contact, vec3<float> /*after*/) { note(contact.position); });
          REQUIRE((end && end->bounces > 0 && slope.height_of(end->position) > -0.01F));
        }
        CHECK(worst < 0.01F);
      }
    }
  }
}

TEST_CASE("shots and grenades from beside a long, low Bullet wall stop at it, as often as the manual says") {
  support::random draw{64};
  int lost = 0, early = 0;
  for (const bullet_shape shape : {bullet_shape::box, bullet_shape::hull}) {
    for (const float half : {100.0F, 250.0F}) {
      const support::long_wall wall{half};
      support::bullet_world level{{wall}, shape};
      level.add_top_of(floor_block(500), 4);
      for (int i = 0; i < 250; ++i) {
        const float gap =
            wall.height_of(bullet_arm.impact(wall.shot_at(draw, 100), rays_into(level))->position);
        const auto end =
            bounce(bullet_arm.fly(wall.shot_at(draw, 4)), rays_into(level), {.fuse = 3, .inertia = 0.4});
        lost += (gap < -0.01F ? 1 : 0) + (wall.height_of(end->position) < -0.01F ? 1 : 0);
        early += gap > 0.05F ? 1 : 0;
      }
    }
  }
  CHECK(lost <= 2000 / 400);
  CHECK(early <= 1000 / 100);
}

TEST_CASE("a ball that rolls almost along a Bullet wall does not creep into it") {
  const support::long_wall wall{40};
  const support::bullet_world level{{wall, floor_block(60)}};
  support::random draw{65};
  for (int i = 0; i < 100; ++i) {
    const launch<double> along{{-2, draw.uniform(0.03, 0.1), -20},
                               {0, -draw.uniform(0.03, 0.1), draw.uniform(3, 8)}};
    const auto end =
        bounce(bullet_arm.fly(wall.launch_of(along)), rays_into(level), {.fuse = 5, .inertia = 0.4});
    CHECK(wall.height_of(end->position) > -0.01F);
  }
}

TEST_CASE("no shot is lost in the seams of a Bullet mesh that is 8 km from the origin") {
  const support::block ground{{8000, 50, 8000}, {16, 1, 16}, 0.2F, 1};
  // Whatever goes through lands on this, and so does not look lost.
  support::bullet_world level{{{{8000, 30, 8000}, {90, 1, 90}}}, bullet_shape::mesh};
  level.add_top_of(ground, 128);
  support::random draw{60};
  int lost = 0;
  for (int i = 0; i < 3000; ++i) {
    const double height = draw.uniform(0.1, 0.6);
    const vec3<double> from{draw.uniform(-5, 5), height, -10};
    const auto found =
        bullet_arm.impact(ground.launch_of({from, vec3<double>{0, -height, 15} * 10}), rays_into(level));
    lost += found && std::abs(ground.height_of(found->position)) < 0.01F ? 0 : 1;
  }
  for (int i = 0; i < 300; ++i) {
    const auto end = bounce(bullet_arm.fly(ground.launch_of({{0, 0.1, 0}, draw.vector(4)})), rays_into(level),
                            {.restitution = 0.7, .friction = 0.1, .fuse = 2});
    lost += end && ground.height_of(end->position) > -0.01F ? 0 : 1;
  }
  CHECK(lost == 0);
}

TEST_CASE("a ball that rolls along the walls of a Bullet mesh 8 km from the origin stays in the room") {
  const vec3<float> middle{8000, 100, 8000};
  const support::block floor{middle, {5, 4, 5}, std::numbers::pi_v<float> + 0.05F, 0.6F};
  support::bullet_world room{{}};
  room.add_top_of(floor, 4);
  for (const float turns : {0.0F, 0.25F, 0.5F, 0.75F})
    room.add_top_of(
        {middle, {5, 4, 5}, std::numbers::pi_v<float> / 2, 0.6F + 2 * std::numbers::pi_v<float> * turns}, 4);
  support::random draw{61};
  int escaped = 0;
  for (int i = 0; i < 400; ++i) {
    const auto end =
        bounce(bullet_arm.fly({middle - vec3<float>{0, 3, 0}, vec_cast<float>(draw.vector(8))}),
               rays_into(room), {.restitution = draw.uniform(0, 0.7), .fuse = 6, .inertia = 0.4});
    escaped += end && floor.height_of(end->position) < 0.01F ? 0 : 1;
  }
  CHECK(escaped == 0);
}

TEST_CASE("a floor 20 km wide is found under a roof, before what is under it, and only where it is") {
  const support::block roof{{0, 3, 0}, {9, 0.2F, 9}};
  const support::block crate{{3, 0.2F, 0}, {0.5F, 0.5F, 0.5F}};
  const support::block cellar{{0, -20, 0}, {50, 1, 50}};
  const support::bullet_world level{{floor_block(10000), roof, crate, cellar}};
  const launch<float> toss{{0, 1.7F, 0}, {-3, 1, 2}};
  CHECK(length(bullet_arm.impact(toss, level)->position - bullet_arm.impact(toss, plane{})->position) < 0.02);
  const auto dropped = bounce(bullet_arm.fly({{3, 1.7F, 0}, {0.1F, 0, 0}}), level, {.fuse = 4});
  CHECK(std::abs(dropped->position.y - 0.7) < 0.015);
  const auto rolled = bounce(bullet_arm.fly({{9990, 1, 0}, {8, 0, 0}}), level, {.fuse = 6, .inertia = 0.4});
  CHECK(rolled->bounces > 0);
  CHECK(rolled->position.y < -10);
}

TEST_CASE("a grenade that slides down a crate which is sunk in a wide floor stays on that floor") {
  const support::bullet_world level{{floor_block(1000), {{0, -0.3F, 0}, {3, 0.5F, 3}, 0.5F}}};
  support::random draw{62};
  for (int i = 0; i < 40; ++i) {
    const launch<float> start{vec_cast<float>(vec3<double>{draw.uniform(0, 2), 1.6, draw.uniform(-1, 1)}),
                              {}};
    const auto end =
        bounce(bullet_arm.fly(start), rays_into(level), {.restitution = 0, .friction = 0.2, .fuse = 4});
    CHECK(std::abs(end->position.y) < 0.01F);
  }
}

TEST_CASE("a world that sweeps a sphere of its own is not asked for long, slanting sweeps") {
  const support::block ground{{}, {16, 1, 16}, 0.2F, 1};
  support::bullet_world level{{}};
  level.add_top_of(ground, 16);
  float widest = 0;
  const support::any_world<float> sweeps = [&](vec3<float> from, vec3<float> to) {
    widest = std::fmax(widest, std::hypot(to.x - from.x, to.z - from.z));
    return level(from.as<btVector3>(), to.as<btVector3>(), 0.1F);
  };
  support::random draw{63};
  for (int i = 0; i < 50; ++i)
    REQUIRE(bounce(bullet_arm.fly(ground.launch_of({{0, 1, 0}, draw.vector(4)})), sweeps, {.fuse = 2}));
  CHECK(widest < 30);
}

TEST_CASE("no shot is lost through Box2D's polygons") {
  const support::box2d_world floor{{floor_block(100)}};
  const support::box2d_world room{room_blocks(100, true)};
  check_no_impact_is_lost(rays_into(floor), 100, 0.001, true);
  check_grenades_stay_in(rays_into(room), true);
}

TEST_CASE("a ball that rolls into the wedge under a tilted Bullet crate stays out of both") {
  support::random draw{56};
  for (const bullet_shape shape : {bullet_shape::box, bullet_shape::hull, bullet_shape::mesh}) {
    int inside = 0;
    for (const float tilt : {0.2F, 0.5F, 0.8F}) {
      const support::bullet_world level{{floor_block(20), {{0, 0, 0}, {4, 0.3F, 20}, tilt}}, shape};
      const vec3<float> underside{std::sin(tilt), -std::cos(tilt), 0};
      for (int i = 0; i < 100; ++i) {
        const vec3<double> velocity{-draw.uniform(2, 9), draw.uniform(-1, 1), draw.uniform(-1, 1)};
        const auto end =
            bounce(bullet_arm.fly({{3.5F, 0.1F, 0}, vec_cast<float>(velocity)}), rays_into(level),
                   {.restitution = draw.uniform(0, 0.4), .fuse = 3, .inertia = 0.4});
        inside += end->position.y < -0.01 || dot(end->position, underside) < 0.29 ? 1 : 0;
      }
    }
    CHECK(inside == 0);
  }
}

TEST_CASE("no grenade gets into a heap of overlapping boxes, hulls, meshes or polygons") {
  support::random draw{57};
  for (int i = 0; i < 8; ++i) {
    CAPTURE(i);
    const std::vector<support::block> heap = heap_of_blocks(draw, false);
    for (const bullet_shape shape : {bullet_shape::box, bullet_shape::hull, bullet_shape::mesh}) {
      CAPTURE(static_cast<int>(shape));
      const support::bullet_world level{heap, shape};
      const float edge_radius = shape == bullet_shape::hull ? CONVEX_DISTANCE_MARGIN : 0;
      CHECK(grenades_inside(heap, edge_radius, rays_into(level), draw, false) == 0);
    }
    const std::vector<support::block> flat_heap = heap_of_blocks(draw, true);
    CHECK(grenades_inside(flat_heap, 0, rays_into(support::box2d_world{flat_heap}), draw, true) == 0);
  }
}

TEST_CASE("a grenade that is jammed in a heap takes few casts") {
  support::random draw{58};
  int most = 0;
  for (int i = 0; i < 4; ++i) {
    const support::bullet_world level{heap_of_blocks(draw, false), bullet_shape::mesh};
    int casts = 0;
    const support::any_world<float> counted = [&](vec3<float> from, vec3<float> to) {
      ++casts;
      return level(from.as<btVector3>(), to.as<btVector3>(), 0);
    };
    for (int throws = 0; throws < 200; ++throws) {
      casts = 0;
      const launch<float> start{{0, 3.5F, 0}, vec_cast<float>(draw.vector(4))};
      REQUIRE(bounce(bullet_arm.fly(start), counted, {.restitution = 0.2, .friction = 0.2, .fuse = 5}));
      most = std::max(most, casts);
    }
  }
  CHECK(most < 4000);
}

TEST_CASE("a grenade that is dropped on a Bullet crate rests on it") {
  const support::bullet_world crate{{floor_block(1)}};
  const auto end = bounce(bullet_arm.fly({{0, 1.7F, 0}, {0.3F, 0, 0}}), crate, {.fuse = 4});
  CHECK(end->ending == ending::at_rest);
  CHECK(std::abs(end->position.y) < 0.002);
}

TEST_CASE("a muzzle may touch a Bullet wall, or stand on a thin platform") {
  const support::bullet_world level{{{{1, 0, 0}, {1, 5, 5}}, {{-9, -0.01F, 0}, {1, 0.01F, 1}}}};
  const auto point_blank = bullet_arm.impact({{-0.005F, 0, 0}, {50, 9, 0}}, level);
  CHECK((point_blank && point_blank->time < 0.001));
  CHECK(!bullet_arm.impact({{-0.005F, 0, 0}, {-50, 9, 0}}, level));
  CHECK(bullet_arm.impact({{-9, 0, 0}, {0, 5, 0}}, level)->time > 0.9);
}
