#include <doctest/doctest.h>

#include <arcshot/arcshot.hpp>
#include <arcshot/ext/odeint.hpp>
#include <boost/numeric/odeint/stepper/adams_bashforth.hpp>
#include <boost/numeric/odeint/stepper/bulirsch_stoer.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/euler.hpp>
#include <boost/numeric/odeint/stepper/extrapolation_stepper.hpp>
#include <boost/numeric/odeint/stepper/modified_midpoint.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4_classic.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54_classic.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>
#include <cmath>

#include "support/order.hpp"
#include "support/reference_flight.hpp"

namespace {

namespace steppers = boost::numeric::odeint;
using arcshot::odeint_state;
using dopri5_stepper = steppers::runge_kutta_dopri5<odeint_state>;
using fehlberg_stepper = steppers::runge_kutta_fehlberg78<odeint_state>;

static_assert(!arcshot::odeint_stepper<steppers::adams_bashforth<3, odeint_state>>);
static_assert(!arcshot::odeint_stepper<steppers::euler<std::array<double, 4>>>);
static_assert(!arcshot::controlled_integrator<arcshot::odeint<dopri5_stepper>>);
static_assert(!arcshot::fixed_step_integrator<arcshot::odeint<steppers::bulirsch_stoer<odeint_state>>>);

template <class Stepper>
bool has_order(const Stepper& stepper, int order, int steps) {
  return std::abs(support::observed_order(arcshot::odeint{stepper}, steps) - order) < 0.3;
}

/// How far the flight is from the exact one, at a time between steps.
template <arcshot::integrator Rule>
double odeint_error(const Rule& rule, double air_friction = 0.001) {
  const arcshot::weapon<> gun{.air_friction = air_friction};
  const arcshot::environment<> air{.wind = {5, 0, 0}};
  const auto point = arcshot::solver{gun, air, rule}.fly({.velocity = {0, 800, 200}}).at(7.77);
  REQUIRE(point);
  return length(point->position - support::reference_flight{gun, air, {}, {0, 800, 200}}.at(7.77).position);
}

}  // namespace

TEST_CASE("each of Odeint's fixed steppers keeps its own order") {
  CHECK(has_order(steppers::euler<odeint_state>{}, 1, 64));
  CHECK(has_order(steppers::modified_midpoint<odeint_state>{}, 2, 32));
  CHECK(has_order(steppers::runge_kutta4_classic<odeint_state>{}, 4, 32));
  CHECK(has_order(steppers::runge_kutta_cash_karp54_classic<odeint_state>{}, 5, 32));
  CHECK(has_order(dopri5_stepper{}, 5, 64));
  CHECK(has_order(steppers::extrapolation_stepper<6, odeint_state>{}, 6, 16));
  // Its error reaches rounding before its order settles at 8.
  CHECK(support::observed_order(arcshot::odeint{fehlberg_stepper{}}, 4) > 7);
}

TEST_CASE("a controlled stepper keeps to its own tolerance") {
  using controlled = steppers::controlled_runge_kutta<dopri5_stepper>;
  CHECK(odeint_error(arcshot::odeint{controlled{{1e-3, 1e-3}}}) > 1e-3);
  CHECK(odeint_error(arcshot::odeint{controlled{{1e-11, 1e-11}}}) < 1e-6);
  CHECK(odeint_error(arcshot::odeint{controlled{{1e-3, 1e-3}, {0.02}}}) < 1e-6);  // the longest step
}

TEST_CASE("Bulirsch-Stoer refuses a step that is too long, and takes the one that it suggests") {
  const arcshot::odeint rule{steppers::bulirsch_stoer<odeint_state>{1e-11, 1e-11}};
  const auto spring = [](const arcshot::state<double>& now, double /*time*/) { return -now.position; };
  arcshot::step_attempt attempt{.reached = {}, .next_step = 50};
  double duration = 0;
  for (int tries = 0; tries < 20 && !attempt.accepted; ++tries) {
    duration = attempt.next_step;
    attempt = rule.try_advance({{}, {1, 0, 0}}, 0, duration, spring);
  }
  REQUIRE(attempt.accepted);
  CHECK(duration < 50);
  CHECK(std::abs(attempt.reached.position.x - std::sin(duration)) < 1e-9);
}

TEST_CASE("a first step so long that it overflows is tried again") {
  using controlled = steppers::controlled_runge_kutta<fehlberg_stepper>;
  CHECK(odeint_error(arcshot::odeint{controlled{{1e-10, 1e-10}}, 1000}, 0.2) < 1e-6);
}

TEST_CASE("a stepper that has been used before brings nothing of that to a flight") {
  dopri5_stepper used;
  odeint_state other{};
  used.do_step([](const odeint_state& /*x*/, odeint_state& rate, double /*time*/) { rate.fill(1e6); }, other,
               0, 1);
  CHECK(odeint_error(arcshot::odeint{used, 0.02}) < 1e-6);
}

TEST_CASE("a controlled stepper does not step over a brief force that names its times") {
  using dopri5 = boost::numeric::odeint::runge_kutta_dopri5<arcshot::odeint_state>;
  const arcshot::odeint adaptive{boost::numeric::odeint::controlled_runge_kutta<dopri5>{{1e-8, 1e-8}}};
  const arcshot::motor kick{.thrust = 1000, .burn_time = 0.02, .ignition = 4};
  const arcshot::solver gun{with_force(arcshot::weapon<>{}, kick), {}, adaptive};
  CHECK(gun.fly({.velocity = {0, 50, 0}}).at(10)->position.y ==
        doctest::Approx(500 + 20 * 5.99).epsilon(1e-10));
}
