// Plain aims at shots that were fired, with forces drawn at random.
#include <doctest/doctest.h>

#include "by_hand.hpp"
#include "planted.hpp"

namespace forces_test {

template <class Solver>
static void check_planted_aim(const Solver& gun, support::random& draw) {
  const auto [wanted, time] = planted_request(gun, draw);
  const auto shot = gun.aim(wanted);
  REQUIRE(shot);
  CHECK(shot->time <= time * 1.01);
  CHECK(support::true_miss(gun, wanted, *shot) <= 1e-3);
}

TEST_CASE("any mixture of the library's forces hits what it can reach") {
  support::random draw{11};
  for (int i = 0; i < 150; ++i) {
    CAPTURE(i);
    const random_weapon arms{draw};
    check_planted_aim(arms.solver(), draw);
  }
}

TEST_CASE("a long drag table is flown right") {
  std::array<arcshot::drag_point, 256> table;
  for (double index = 0; arcshot::drag_point & point : table) {
    point = {20 + 4 * index, 6e-4 + 3e-4 * std::sin(index * 0.11)};
    ++index;
  }
  const auto written_out = [&](const arcshot::departure& /*start*/, const state& now, double /*time*/) {
    const double speed = length(now.velocity), place = (speed - 20) / 4;
    const auto below = static_cast<std::size_t>(place);
    return now.velocity * (-speed * std::lerp(table[below].air_friction, table[below + 1].air_friction,
                                              place - std::floor(place)));
  };
  const arcshot::weapon<> rifle{.init_speed = 850};
  const arcshot::solver gun{with_force(rifle, arcshot::drag_curve{table})};
  for (const double range : {60.0, 700.0, 2500.0}) {
    const request wanted{.to = {0, range, 5}};
    const auto shot = gun.aim(wanted);
    REQUIRE(shot);
    CHECK(support::true_miss(arcshot::solver{with_force(rifle, written_out)}, wanted, *shot) <= 1e-3);
  }
}

/// It names neither its corner nor its jumps.
struct rough_air {
  double corner_speed, floor, pulse_start, pulse_end;

  vec operator()(const arcshot::departure& start, const state& now, double time) const {
    const vec flow = now.velocity - start.wind;
    const double friction =
        2e-6 * std::fmax(length(flow) - corner_speed, 0) + (now.position.z > floor ? 1e-4 : 0);
    return start.axis * (pulse_start < time && time < pulse_end ? 30 : 0) - flow * (friction * length(flow));
  }
};

TEST_CASE("a force that has corners and jumps without saying so is flown right") {
  support::random draw{12};
  for (int i = 0; i < 90; ++i) {
    CAPTURE(i);
    const double speed = draw.uniform(60, 400);
    const double pulse = draw.uniform(0, 4);
    const rough_air air{draw.uniform(0.5, 1) * speed, i % 3 == 1 ? draw.uniform(5, 100) : 1e9, pulse,
                        i % 3 == 2 ? pulse + 0.3 + 0.1 * pulse : 0};
    check_planted_aim(arcshot::solver{with_force(arcshot::weapon<>{speed, 3e-4}, air), {.wind = {2, 1, 0}}},
                      draw);
  }
}

}  // namespace forces_test
