#include <doctest/doctest.h>

#include <arcshot/detail/math/elementary.hpp>
#include <cmath>
#include <limits>
#include <numbers>

#include "support/random.hpp"

namespace {

namespace own = arcshot::detail;

/// In units of the last place of `size`.
double units_off(double value, double expected, double size) {
  return std::abs(value - expected) / (std::numeric_limits<double>::epsilon() * std::abs(size));
}
double units_off(double value, double expected) { return units_off(value, expected, expected); }

TEST_CASE("the elementary functions agree with the standard library's") {
  support::random draw{3};
  for (int i = 0; i < 20000; ++i) {
    const double x = draw.log_uniform(i % 2 == 0 ? 1e-12 : 0.1, 700) * (draw.chance(0.5) ? 1 : -1);
    const double y = draw.uniform(-3, 3) * std::abs(x);
    const double wide = draw.log_uniform(1e-300, 1e300);
    CAPTURE(x);
    CHECK(units_off(own::exp(x), std::exp(x)) < 2);
    CHECK(units_off(own::expm1(x), std::expm1(x)) < 5);
    CHECK(units_off(own::log(std::abs(x)), std::log(std::abs(x))) < 2);
    CHECK(units_off(own::log(wide), std::log(wide)) < 2);
    if (x > -1) CHECK(units_off(own::log1p(x), std::log1p(x)) < 3);
    CHECK(units_off(own::sin(x), std::sin(x)) < 3);
    CHECK(units_off(own::cos(x), std::cos(x)) < 3);
    CHECK(units_off(own::tan(x), std::tan(x)) < 5);
    CHECK(units_off(own::atan2(y, x), std::atan2(y, x)) < 3);
    const double base = draw.uniform(0, 1);
    CHECK(units_off(own::pow(base, std::abs(x)), std::pow(base, std::abs(x)), 1) < 3);
  }
}

TEST_CASE("the elementary functions are exact where a user would notice") {
  static_assert(own::exp(0) == 1 && own::log(1) == 0 && own::pow(0, 2) == 0 && own::pow(0.3, 0) == 1);
  CHECK(own::exp(-1e9) == 0);
  CHECK(own::exp(1e9) > 1e307);
  CHECK(own::sin(0) == 0);
  CHECK(own::sin(std::numbers::pi / 2) == 1);
  CHECK(own::cos(std::numbers::pi) == -1);
  CHECK(own::atan2(0, 0) == 0);
  CHECK(own::atan2(1, 1) == std::numbers::pi / 4);
  CHECK(own::atan2(1, 0) == std::numbers::pi / 2);
  CHECK(own::atan2(0, -1) == std::numbers::pi);
  CHECK(std::abs(own::sin(1e11) - std::sin(1e11)) < 1e-4);
}

TEST_CASE("the elementary functions pass a NaN on") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const double value : {own::exp(nan), own::expm1(nan), own::log(nan), own::log1p(nan), own::sin(nan),
                             own::atan2(nan, 1), own::atan2(1, nan), own::pow(nan, 2)})
    CHECK_FALSE(own::is_sane(value));
}

}  // namespace
