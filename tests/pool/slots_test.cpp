// Spawning, ending, the order of events, and what a bad round or a bad call does to the rest.
#include <limits>
#include <string>
#include <utility>

#include "range.hpp"

using namespace pool_tests;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr plane<> far_wall{{100, 0, 0}, {1, 0, 0}};

bool mentions(const outcome& ending, const char* word) {
  return !ending && std::string{ending.message()}.find(word) != std::string::npos;
}

}  // namespace

TEST_CASE("A full pool refuses a spawn, and loses no round") {
  std::vector<std::byte> memory(projectile_pool<int>::bytes_for(3) + 1, std::byte{0xFF});
  projectile_pool<int> pool{std::span{memory}.subspan(1)};
  REQUIRE(pool.capacity() == 3);
  std::vector<projectile_id> ids;
  for (const int data : {0, 1, 2}) ids.push_back(*pool.spawn(beam, {.velocity = {1, 0, 0}}, data));
  CHECK(pool.spawn(beam, {}).status() == status::out_of_range);
  for (const int data : {0, 1, 2}) CHECK(pool.find(ids[static_cast<std::size_t>(data)])->data == data);

  CHECK(pool.remove(ids[1]));
  CHECK(pool.spawn(beam, {}, 7)->slot == ids[1].slot);
  CHECK(!pool.remove(ids[1]));
  CHECK(!pool.find({}));
  CHECK(!pool.find({99, 1}));

  projectile_pool<int> moved = std::move(pool);
  CHECK(moved.size() == 3);
  moved.clear();
  CHECK(moved.size() == 0);
  CHECK(!projectile_pool<int>{}.spawn(beam, {}));
}

TEST_CASE("Events come slot by slot, each at its own moment") {
  const auto events_in = [](const auto& scene) {
    range field;
    REQUIRE(field.pool.spawn(beam, {.velocity = {125, 0, 0}}, 0));
    REQUIRE(field.pool.spawn(beam, {.velocity = {50, 0, 0}}, 1, {.lifetime = 0.5}));
    REQUIRE(field.pool.spawn(beam, {.velocity = {1000, 0, 0}}, 2, {.lifetime = 0.75}));
    REQUIRE(field.pool.spawn(beam, {.velocity = {1, 0, 0}}, 3, {.lifetime = 0}));
    std::vector<std::pair<int, long>> events;
    const auto note = [&](const auto& event) {
      CHECK(event.time + event.time_left == doctest::Approx(1));
      events.emplace_back(event.data, std::lround(event.time * 100));
    };
    CHECK(field.pool.advance(
        1, scene, [&](const auto& hit) { return note(hit), hit_response::ignore(); }, note));
    CHECK(field.pool.size() == 1);
    return events;
  };
  const std::vector<std::pair<int, long>> expected{{0, 80}, {1, 50}, {2, 10}, {2, 75}, {3, 0}};
  CHECK(events_in(far_wall) == expected);
  CHECK(events_in(static_world{far_wall}) == expected);
}

TEST_CASE("A hit rule may spawn and remove rounds") {
  range field{3};
  const projectile_id shell = *field.pool.spawn(beam, {.velocity = {400, 0, 0}});
  const projectile_id other = *field.pool.spawn(beam, {.velocity = {400, 0, 0}});
  std::vector<projectile_id> fragments;
  field.pool.advance(1, far_wall, [&](const pool_hit& hit) {
    CHECK(hit.id == shell);
    CHECK(field.pool.remove(other));
    CHECK(field.pool.remove(shell));
    while (const auto id = field.pool.spawn(beam, {hit.position + hit.normal, {-4, 0, 0}}))
      fragments.push_back(*id);
    CHECK(mentions(field.pool.advance(1, far_wall), "callback"));
    return hit_response::ignore();
  });
  CHECK(!field.pool.find(shell));
  REQUIRE(fragments.size() == 2);
  field.pool.advance(0, far_wall);
  for (const projectile_id id : fragments) CHECK(field.pool.find(id)->position.x == doctest::Approx(96));
}

TEST_CASE("A bad round fails alone, and says why") {
  const auto blows_up = [](const departure&, const state<double>&, double time) {
    return vec{time > 0.3 ? not_a_number : 0, 0, 0};
  };
  const projectile_type cursed{solver{with_force(weapon<>{}, blows_up)}};
  const projectile_type unstable{solver{weapon<>{.air_friction = 5}, {}, euler{}}};
  const projectile_type stiff{solver{weapon<>{.linear_drag = 1e9}, {}, rk4{1e-6}}};
  const projectile_type ball{solver{weapon<>{}}, {.radius = 1}};
  range field;
  const launch<> shot{.velocity = {60, 0, 0}};
  REQUIRE(field.pool.spawn(cursed, shot));
  REQUIRE(field.pool.spawn(unstable, shot));
  const projectile_id good = *field.pool.spawn(stone, shot);
  REQUIRE(field.pool.spawn(stiff, shot));
  REQUIRE(field.pool.spawn(ball, shot));
  int failures = 0;
  CHECK(mentions(field.pool.advance(1, open_air, {}, [&](const auto& end) { failures += end.error ? 1 : 0; }),
                 "force"));
  CHECK(failures == 4);
  CHECK(length(field.pool.find(good)->position - vec{60, 0, -gravity / 2}) < 1e-6);
}

TEST_CASE("A senseless answer of a rule or a world fails that round") {
  const auto outcome_of = [](const hit_response& response) {
    range field;
    REQUIRE(field.pool.spawn(beam, {.velocity = {400, 0, 0}}));
    return field.pool.advance(1, far_wall, [&](const pool_hit&) { return response; });
  };
  CHECK(mentions(outcome_of(hit_response::deflect({not_a_number, 0, 0})), "velocity"));
  CHECK(mentions(outcome_of(hit_response::deflect({1, 0, 0})), "leave the surface"));
  CHECK(mentions(outcome_of(hit_response::pass_through({1, 0, 0}, -1)), "thickness"));
  CHECK(outcome_of(hit_response::pass_through({})));
  CHECK(outcome_of(hit_response::deflect({})));

  range field;
  REQUIRE(field.pool.spawn(beam, {.velocity = {400, 0, 0}}));
  CHECK(mentions(field.pool.advance(1, [](vec, vec) { return std::optional{hit<>{25, {1, 0, 0}}}; }),
                 "fraction"));
}

TEST_CASE("A bad call is refused, and moves nothing") {
  range field;
  const projectile_id id = *field.pool.spawn(beam, {.velocity = {1, 0, 0}});
  const projectile_type wrong{solver{weapon<>{.air_friction = -1}}};
  CHECK(mentions(field.pool.spawn(wrong, {}), "air_friction"));
  CHECK(mentions(field.pool.spawn(beam, {{not_a_number, 0, 0}}), "launch.from"));
  CHECK(mentions(field.pool.spawn(beam, {}, 0, {.age = -1}), "age"));
  CHECK(mentions(field.pool.advance(-1, open_air), "seconds"));
  CHECK(mentions(field.pool.advance(1, plane<>{.normal = {}}), "plane.normal"));
  CHECK(mentions(field.pool.set_target(id, state<double>{}), "turn_rate"));
  CHECK(field.pool.size() == 1);
  CHECK(field.pool.find(id)->time == 0);
}

TEST_CASE("A frame of an hour flies every round to its end") {
  range field;
  REQUIRE(field.pool.spawn(stone, {{0, 0, 1}, {30, 0, 300}}));
  REQUIRE(field.pool.spawn(beam, {{0, 0, 1}, {30, 0, 0}}));
  double landed = 0, expired = 0;
  CHECK(field.pool.advance(
      3601, plane<>{}, [&](const pool_hit& hit) { landed = hit.time; },
      [&](const auto& end) { expired = end.position.x; }));
  CHECK(landed == doctest::Approx((300 + std::sqrt(300 * 300 + 2 * gravity)) / gravity).epsilon(1e-7));
  CHECK(expired == doctest::Approx(30 * 3600).epsilon(1e-9));
}

TEST_CASE("After a callback has thrown, no round has skipped a wall") {
  range field;
  for (const int data : {0, 1})
    REQUIRE(
        field.pool.spawn(beam, {.velocity = {data == 0 ? 0.0 : 80.0, 0, 0}}, data, {.lifetime = data + 1.5}));
  field.pool.advance(1, far_wall);
  CHECK_THROWS(field.pool.advance(1, far_wall, {}, [](const auto&) { throw 1; }));
  int hits = 0;
  field.pool.advance(0, far_wall, [&](const pool_hit&) { ++hits; });
  CHECK(hits == 1);
}
