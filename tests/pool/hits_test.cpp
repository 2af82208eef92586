// Hits on the library's own worlds: nothing tunnels, and what follows a deflection or a pass.
#include <array>

#include "range.hpp"
#include "support/rough_ground.hpp"

using namespace pool_tests;

namespace {

box<> wall_at(double x, double thickness) { return {{x + thickness / 2, 0, 0}, {thickness / 2, 50, 50}}; }

}  // namespace

TEST_CASE("A round lands on rough ground where its solver says, however the ground is given") {
  support::random draw{21};
  const support::rough_ground hills{draw, diagonal::north_west_to_south_east};
  const auto map = hills.map();
  const solver smooth{weapon<>{.air_friction = 0.003}, {.wind = {6, -3, 0}}};
  const solver ticked{smooth.weapon(), smooth.environment(), euler{}.rule()};
  const projectile_type smooth_type{smooth};
  const projectile_type ticked_type{ticked};
  const auto check_landings = [&](const auto& scene) {
    range field{200};
    std::vector<result<impact<>>> expected;
    for (int each = 0; each < 200; ++each) {
      const launch<> shot{*map.ground(draw.vector(100)) + vec{0, 0, each % 3 * 2.0},
                          draw.direction() * draw.log_uniform(3, 400)};
      expected.push_back(each % 2 == 0 ? smooth.impact(shot, map, {.until = 12})
                                       : ticked.impact(shot, map, {.until = 12}));
      REQUIRE((each % 2 == 0 ? field.pool.spawn(smooth_type, shot, each)
                             : field.pool.spawn(ticked_type, shot, each)));
    }
    for (const double frame : uneven_frames(draw, 12))
      CHECK(field.pool.advance(frame, scene, [&](const auto& hit) {
        const auto& landing = expected[static_cast<std::size_t>(hit.data)];
        CHECK(std::abs(dot(hit.position - landing->position, landing->normal)) < 0.003);
        CHECK(length(hit.position - landing->position) < 0.05);
      }));
    field.pool.for_each([&](const auto& flying) { CHECK(!expected[static_cast<std::size_t>(flying.data)]); });
  };
  check_landings(map);
  check_landings(static_world{map});
  check_landings(static_world{map.with_summit()}.with(open_air));
}

TEST_CASE("A long frame does not cut the corner of an arc") {
  range field;
  REQUIRE(field.pool.spawn(stone, {.velocity = {10, 0, gravity}}));
  const auto lamp = [](vec from, vec to) { return sphere<>{{10, 0, gravity / 2}, 0.02}(from, to); };
  int hits = 0;
  field.pool.advance(2, lamp, [&](const pool_hit&) { ++hits; });
  CHECK(hits == 1);
}

TEST_CASE("A static world may lose a body at any time, and gain one when the pool is told") {
  range field;
  std::array walls{wall_at(50, 1)};
  const static_world level{each_of{walls}};
  double stopped_at = 0;
  const auto note = [&](const auto& hit) { stopped_at = hit.position.x; };
  REQUIRE(field.pool.spawn(beam, {.velocity = {100, 0, 0}}));
  field.pool.advance(0.1, level, note);
  walls[0] = wall_at(-50, 1);
  field.pool.advance(0.5, level, note);
  CHECK(stopped_at == 0);
  walls[0] = wall_at(65, 1);
  field.pool.static_world_changed();
  field.pool.advance(0.1, level, note);
  CHECK(stopped_at == doctest::Approx(65));
}

TEST_CASE("The moving part of a world is cast in every frame") {
  range field;
  REQUIRE(field.pool.spawn(beam, {{0, 0, 1}, {100, 0, 0}}));
  sphere<> player{{20, 9, 1}, 0.5};
  std::size_t part = 0;
  for (int frame = 0; frame < 30; ++frame) {
    if (frame == 19) player.centre.y = 0;
    field.pool.advance(0.01, static_world{plane<>{}}.with(player),
                       [&](const auto& hit) { part = hit.hit.index; });
  }
  CHECK(part == 1);
}

TEST_CASE("After a deflection the rest of the frame is flown") {
  range field;
  const projectile_id id = *field.pool.spawn(beam, {{0, 0, 1}, {100, 0, -10}});
  const material slab{.ricochet_angle = degrees(6), .kept_across = 0.5, .kept_along = 0.8};
  field.pool.advance(1, plane<>{}, [&](const pool_hit& hit) { return ricochet(hit, slab); });
  CHECK(length(field.pool.find(id)->position - vec{10 + 72, 0, 4.5}) < 0.003);

  REQUIRE(field.pool.spawn(beam, {{0, 0, 1}, {100, 0, -11}}));  // 6.3 degrees
  field.pool.advance(1, plane<>{}, [&](const pool_hit& hit) { return ricochet(hit, slab); });
  CHECK(field.pool.size() == 1);
}

TEST_CASE("No round bounces out of a closed wedge") {
  support::random draw{22};
  const std::array<plane<>, 5> faces{{{{}, {0, 0, 1}},
                                      {{}, {0.15, 0, -1}},
                                      {{20, 0, 0}, {-1, 0, 0}},
                                      {{0, 3, 0}, {0, -1, 0}},
                                      {{0, -3, 0}, {0, 1, 0}}}};
  range field{40};
  while (field.pool.spawn(stone, {{15, 0, 1}, draw.vector(200)})) {
  }
  for (const double frame : uneven_frames(draw, 3))
    CHECK(field.pool.advance(frame, static_world{each_of{faces}}, [](const auto& hit) {
      return hit_response::deflect(rebound(hit.velocity, hit.normal, {.restitution = 0.9, .friction = 0}));
    }));
  CHECK(field.pool.size() == 40);
  field.pool.for_each([&](const auto& flying) {
    for (const plane<>& face : faces) CHECK(dot(flying.position - face.point, face.normal) >= 0);
  });
}

TEST_CASE("Penetration costs speed by the thickness along the path, and the material") {
  const material pine{.resistance = 1000};
  const auto speed_after = [&](const std::vector<box<>>& walls, const vec& velocity, double power = 1) {
    range field;
    const projectile_id id = *field.pool.spawn(beam, {.velocity = velocity});
    CHECK(field.pool.advance(0.5, each_of{walls},
                             [&](const auto& hit) { return penetrate(hit, pine, power); }));
    return field.pool.find(id) ? length(field.pool.find(id)->velocity) : 0;
  };
  CHECK(speed_after({wall_at(10, 0.2)}, {500, 0, 0}) == doctest::Approx(300));
  CHECK(speed_after({wall_at(10, 0.2)}, {400, 300, 0}) == doctest::Approx(250));
  CHECK(speed_after({wall_at(10, 0.2)}, {500, 0, 0}, 2) == doctest::Approx(400));
  CHECK(speed_after({wall_at(10, 0.2), wall_at(10.3, 0.1)}, {500, 0, 0}) == doctest::Approx(200));
  CHECK(speed_after({wall_at(10, 0.49)}, {500, 0, 0}) == doctest::Approx(10));
  CHECK(speed_after({wall_at(10, 0.51)}, {500, 0, 0}) == 0);
  CHECK(speed_after({wall_at(10, 0), wall_at(10.1, 0.1)}, {500, 0, 0}) == doctest::Approx(400));
}

TEST_CASE("An ignored body is reported once, and leaves the flight as it was") {
  range field;
  const projectile_id id = *field.pool.spawn(stone, {.velocity = {400, 0, 3}});
  const std::array bodies{sphere<>{{}, 0.6}, sphere<>{{20, 0, 0}, 0.6}};  // it starts inside the first
  int hits = 0;
  for (int frame = 0; frame < 64; ++frame)
    field.pool.advance(1.0 / 64, each_of{bodies},
                       [&](const auto&) { return ++hits, hit_response::ignore(); });
  CHECK(hits == 2);
  CHECK(length(field.pool.find(id)->position - vec{400, 0, 3 - gravity / 2}) < 1e-6);
}

TEST_CASE("A ball touches before its centre arrives") {
  range field;
  const projectile_type ball{solver{weapon<>{}}, {.radius = 0.5}};
  REQUIRE(field.pool.spawn(ball, {.from = {0, 0, 5}}));
  double height = 0;
  field.pool.advance(2, plane<>{}, [&](const pool_hit& hit) { height = hit.position.z; });
  CHECK(height == doctest::Approx(0.5));
}

TEST_CASE("A round that weaves does not dip through the ground unseen") {
  const std::array<float, 4> flat{};
  const heightmap ground{flat, {.columns = 2, .rows = 2, .cell_size = 1000, .west = -500, .south = -500}};
  // It sinks by 0.1 (1 - cos 2t) from 0.19 m, and is level again at the top of each wave.
  const auto swell = [](const departure&, const state<double>&, double time) {
    return vec{0, 0, -0.4 * std::cos(2 * time)};
  };
  const projectile_type skimmer{solver{with_force(weapon<>{.gravity_coefficient = 0}, swell)}};
  range field;
  REQUIRE(field.pool.spawn(skimmer, {{0, 0, 0.19}, {50, 0, 0}}));
  double time = 0;
  field.pool.advance(4, static_world{ground.with_summit()}, [&](const pool_hit& hit) { time = hit.time; });
  CHECK(time == doctest::Approx(std::acos(-0.9) / 2).epsilon(0.002));
}

TEST_CASE("Ground that rises in front of a round stops it") {
  for (const bool knows_summit : {false, true}) {
    std::array<float, 8> samples{0, 0, 0, 9, 0, 0, 0, 9};
    const heightmap plain{samples, {.columns = 4, .rows = 2, .cell_size = 100}};
    range field;
    REQUIRE(field.pool.spawn(beam, {{0, 50, 1}, {50, 0, 0}}));
    double stopped_at = 0;
    for (int frame = 0; frame < 20; ++frame) {
      if (frame == 2) samples[1] = samples[5] = 2;  // still below the summit
      field.pool.advance(0.1, knows_summit ? plain.with_summit() : plain,
                         [&](const pool_hit& hit) { stopped_at = hit.position.x; });
    }
    CHECK(stopped_at == doctest::Approx(50));
  }
}

TEST_CASE("A heightmap that is passed as it is may change between any two frames") {
  constexpr std::size_t side = 41;
  for (const std::size_t count : {1U, 40U}) {  // the pool hashes the samples only for many rounds
    for (const int raised_at : {0, 5, 9, 30, 55}) {
      std::vector<float> samples(side * side);
      const heightmap map{samples, {.columns = side, .rows = side, .cell_size = 5}};
      range field;
      for (std::size_t each = 0; each < count; ++each)
        REQUIRE(field.pool.spawn(beam, {{0, 100, 10}, {100, 0, 0}}));
      std::size_t hits = 0;
      for (int frame = 0; frame < 70; ++frame) {
        if (frame == raised_at)
          samples[20 * side + 20] = 20;  // a spike, whose side the rounds meet halfway up
        field.pool.advance(1.0 / 60, map, [&](const auto& hit) {
          ++hits;
          CHECK(hit.position.x == doctest::Approx(97.5));
        });
      }
      CHECK(hits == count);
    }
  }
}

TEST_CASE("Rounds of any radius land on rough ground where a whole flight does, however it is passed") {
  support::random draw{21};
  constexpr std::size_t side = 65;
  std::vector<std::int16_t> samples(side * side);
  for (std::int16_t& height : samples) height = static_cast<std::int16_t>(draw.uniform(-600, 0));
  const heightmap map{
      samples, {.columns = side, .rows = side, .cell_size = 3, .west = -96, .south = -96, .scale = 0.01}};
  const solver gun{weapon<>{.air_friction = 0.002}};
  for (const projectile_options& options :
       {projectile_options{}, {.radius = 0.3}, {.radius = 0.3, .homing = {degrees(1)}}}) {
    const projectile_type type{gun, options};
    for (const int count : {1, 30}) {
      range field;
      std::vector<vec> expected;
      for (int each = 0; each < count; ++each) {
        const launch<> shot{{0, 0, 3}, draw.direction() * 20.0};
        expected.push_back(first_impact(gun.fly(shot), map, {.radius = options.radius})->position);
        REQUIRE(field.pool.spawn(type, shot, each));
      }
      for (const double frame : uneven_frames(draw, 6))
        field.pool.advance(frame, map, [&](const auto& hit) {
          CHECK(length(hit.position - expected.at(static_cast<std::size_t>(hit.data))) < 0.005);
        });
      CHECK(field.pool.size() == 0);
    }
  }
}
