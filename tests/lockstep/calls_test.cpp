#include <doctest/doctest.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "hash.hpp"

namespace lockstep {
namespace {

/// The hash of every answer, and a count of those that are `ok`, to show that the hash has something in it.
struct answers : hash {
  int solved = 0;

  template <class Result, class Parts>
  void take(const Result& answer, Parts parts) {
    add(static_cast<int>(answer.status()));
    if (!answer) return;
    ++solved;
    parts(*answer);
  }
};

template <class Solver>
void add_aims(answers& all, const Solver& gun, support::random& draw) {
  const arcshot::request<> wanted{.from = draw_vector(draw, 5),
                                  .to = arcshot::vec3<double>{0, 90, 0} + draw_vector(draw, 30),
                                  .arc = draw.chance(0.3) ? arcshot::arc::high : arcshot::arc::low,
                                  .target_velocity = draw_vector(draw, draw.chance(0.7) ? 5 : 40),
                                  .shooter_velocity = draw_vector(draw, 3)};
  const auto shot = [&](const auto& found) { all.add(arcshot::firing_solution<>{found}); };
  const auto reached = [&](const auto& found) { all.add(found.shot, found.position); };
  all.take(gun.aim(wanted), shot);
  all.take(gun.aim({.to = wanted.to}), shot);
  all.take(gun.aim(wanted, {.barrel_length = 2, .highest = arcshot::degrees(60)}), shot);
  for (const auto& each : gun.aim_all(wanted)) all.add(each);
  all.take(aim_for_time(gun, wanted, 3), shot);
  all.take(aim_for_apex(gun, wanted, 50), shot);
  all.take(aim_for_descent(gun, wanted, arcshot::degrees(40)), shot);
  all.take(aim_with_least_speed(gun, wanted), shot);
  all.take(greatest_range(gun, {.heading = arcshot::degrees(draw.uniform(0, 360))}), reached);
}

template <class Solver>
void add_flights(answers& all, const Solver& gun, support::random& draw) {
  constexpr std::size_t side = 16;
  std::array<float, side * side> heights{};
  for (float& height : heights) height = draw_as<float>(draw, -6, 0);
  const arcshot::heightmap hills{
      heights, {.columns = side, .rows = side, .cell_size = 40, .west = -300, .south = -300}};
  const arcshot::combined level{hills, arcshot::sphere<>{{0, 20, 0}, 8},
                                arcshot::plane<>{.point = {0, 0, -7}}};

  const arcshot::angle elevation = arcshot::degrees(draw.uniform(5, 80));
  const arcshot::angle heading = arcshot::degrees(draw.uniform(-60, 60));
  const auto flight =
      gun.fly({.from = {0, 0, 2}, .velocity = arcshot::axes{}.direction(elevation, heading) * 25.0});
  const auto point = [&](const auto& found) { all.add(found.position, found.velocity, found.time); };
  all.take(flight.at(draw.uniform(0, 20)), point);
  all.take(flight.apex(), point);
  all.take(flight.landing(-40), point);
  all.take(first_impact(flight, level), point);
  std::array<arcshot::vec3<double>, 24> dots;
  const arcshot::bouncing ball{.fuse = 9, .inertia = 0.4, .rolling_resistance = 0.05};
  all.take(preview(flight, level, ball, dots, arcshot::even_along_path()), [&](const auto& line) {
    point(line.end);
    for (const auto& dot : line.points) all.add(dot);
  });
}

/// `make(weapon, environment)` gives a solver.
template <class Make>
std::uint64_t hash_of_calls(int problems, Make make) {
  support::random draw{8};
  answers all;
  for (int i = 0; i < problems; ++i) {
    const arcshot::weapon<> gun{.init_speed = draw.uniform(40, 300),
                                .air_friction = draw.chance(0.7) ? draw.uniform(0, 0.005) : 0,
                                .linear_drag = draw.chance(0.3) ? draw.uniform(0, 0.2) : 0,
                                .max_flight_time = 60};
    const auto solver =
        make(gun, arcshot::environment<>{.wind = draw_vector(draw, draw.chance(0.5) ? 6 : 0)});
    add_aims(all, solver, draw);
    add_flights(all, solver, draw);
  }
  CHECK(all.solved > 10 * problems);
  return all.value;
}

TEST_CASE("aims, flights, impacts and bounces have the same bits everywhere") {
  CHECK(hash_of_calls(300, [](const auto& gun, const auto& air) { return arcshot::solver{gun, air}; }) ==
        14451014035457772811U);
}

TEST_CASE("so have those with an engine") {
  CHECK(hash_of_calls(100, [](const auto& gun, const auto& air) {
          return arcshot::solver{gun, air, arcshot::engines::bullet<>{1.0 / 60, 0.05}};
        }) == 18114694540741643058U);
}

TEST_CASE("so have those with the library's forces") {
  static constexpr std::array<arcshot::drag_point, 3> table{{{30, 1e-4}, {90, 2e-4}, {200, 5e-4}}};
  CHECK(hash_of_calls(20, [](const auto& gun, const auto& air) {
          const arcshot::forces all{arcshot::motor{20, 0.8}, arcshot::drag_curve{table}, arcshot::thin_air{},
                                    arcshot::spin{2e-4, 1e-4, 0.1}};
          return arcshot::solver{with_force(gun, all), air};
        }) == 5345614504513101345U);
}

struct game_vector {
  float x, y, z;
};

TEST_CASE("so have those in float, with a game's own vectors and casts") {
  const auto level = [](game_vector from, game_vector to) {
    const arcshot::box<float> ground{.centre = {0, 0, -1}, .half_size = {200, 200, 1}};
    return ground(arcshot::vec3<float>{from}, arcshot::vec3<float>{to});
  };
  support::random draw{9};
  answers all;
  for (int i = 0; i < 100; ++i) {
    const arcshot::solver gun{
        arcshot::weapon<float>{.init_speed = 40, .air_friction = draw_as<float>(draw, 0, 0.005)}};
    const game_vector target{draw_as<float>(draw, -30, 30), draw_as<float>(draw, 20, 60), 0};
    all.take(gun.aim({.from = {0, 0, 2}, .to = target, .target_velocity = draw_vector<float>(draw, 3)}),
             [&](const auto& shot) { all.add(shot); });
    const auto flight = gun.fly({.from = {0, 0, 2}, .velocity = draw_vector<float>(draw, 15)});
    const auto point = [&](const auto& found) { all.add(found.position, found.velocity, found.time); };
    all.take(first_impact(flight, level), point);
    std::array<game_vector, 24> dots{};
    const arcshot::bouncing ball{.fuse = 5, .inertia = 0.4};
    all.take(preview(flight, level, ball, dots, arcshot::even_along_path()), [&](const auto& line) {
      point(line.end);
      for (const game_vector& dot : line.points) all.add(dot.x, dot.y, dot.z);
    });
  }
  CHECK(all.solved == 300);
  CHECK(all.value == 14161898103055805529U);
}

}  // namespace
}  // namespace lockstep
