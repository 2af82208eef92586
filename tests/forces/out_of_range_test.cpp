// A target beyond a weapon with a force is refused soon, and none within its range is.
#include <doctest/doctest.h>

#include "by_hand.hpp"
#include "planted.hpp"

namespace forces_test {

/// Aims at where shots pass in the second half of their flights, which is near the edge of their range.
template <class Solver>
static void check_long_shots(const Solver& gun, support::random& draw) {
  for (int i = 0; i < 4; ++i) {
    const vec barrel =
        arcshot::axes{}.direction(degrees(draw.uniform(40, 70)), degrees(draw.uniform(0, 360)));
    const vec velocity = barrel * gun.weapon().init_speed;
    const auto landing = gun.fly({.velocity = velocity}).landing();
    REQUIRE(landing);
    const support::reference_flight flight{gun.weapon(), gun.environment(), vec{}, velocity};
    const request wanted{.to = flight.at(landing->time * draw.uniform(0.5, 1)).position};
    const auto shot = gun.aim(wanted);
    REQUIRE(shot);
    CHECK(support::true_miss(gun, wanted, *shot) <= 1e-3);
  }
}

/// A smooth burn that names no times.
struct booster {
  double thrust, peak_time;

  vec operator()(const arcshot::departure& start, const state& /*now*/, double time) const {
    return start.axis * (thrust * std::exp(-8 * (time - peak_time) * (time - peak_time)));
  }
};

TEST_CASE("a burn that starts after the top of a flight still counts") {
  support::random draw{21};
  for (int i = 0; i < 12; ++i) {
    CAPTURE(i);
    const booster late{draw.uniform(80, 100), draw.uniform(3.1, 3.5)};
    check_long_shots(arcshot::solver{with_force(arcshot::weapon<>{draw.uniform(16, 25), 0.001}, late)}, draw);
  }
}

TEST_CASE("a short burn early in a long flight still counts") {
  support::random draw{22};
  for (int i = 0; i < 6; ++i) {
    CAPTURE(i);
    const booster early{draw.uniform(40, 100), draw.uniform(0.8, 1.3)};
    check_long_shots(arcshot::solver{with_force(arcshot::weapon<>{draw.uniform(130, 260), 3e-5}, early)},
                     draw);
  }
}

TEST_CASE("a refusal asks the force no more often than 20 aims do") {
  for (const by_hand& model : {mixtures[2], mixtures[3], mixtures[4]}) {
    CAPTURE(model.name);
    int calls = 0;
    const auto counted = [&](const arcshot::departure& start, const state& now, double time) {
      ++calls;
      return model(start, now, time);
    };
    const arcshot::solver gun{with_force(arcshot::weapon<>{70, 0.001}, counted)};
    const double range = greatest_range(gun)->distance;
    calls = 0;
    REQUIRE(gun.aim({.to = {0, 0.6 * range, 0}}));
    const int for_an_aim = calls;
    for (const double share : {1.2, 5.0}) {
      calls = 0;
      CHECK(gun.aim({.to = {0, share * range, 0}}).status() == status::out_of_range);
      CHECK(calls <= 20 * for_an_aim);
    }
  }
}

}  // namespace forces_test
