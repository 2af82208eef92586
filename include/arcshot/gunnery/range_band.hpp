// From how near to how far one charge can hit, on level ground and in still air.
#pragma once

#include <cstddef>
#include <optional>

#include "../aims.hpp"
#include "artillery.hpp"

namespace arcshot {

struct range_band {
  double shortest = 0;  ///< m
  double longest = 0;   ///< m
};

namespace detail {

/// From the origin. Spin or a steady force can carry a round to one side.
inline double level_distance(const vec& position, const axes& frame) {
  return length(position - frame.up * dot(position, frame.up));
}

/// The range of one charge by its elevation in radians.
template <force Force, integrator Integrator>
struct level_range {
  fire_control<Force, Integrator> control;
  std::size_t charge = 0;
  std::optional<failure> broken =
      std::nullopt;  ///< Why a flight could not be computed. No range means anything then.

  /// It is negative where the round does not land in its lifetime.
  double operator()(double elevation) {
    if (broken) return 0;
    const auto landed = control.landing(charge, radians(elevation));
    if (!landed && landed.status() != status::out_of_range) broken = landed.error();
    return landed ? level_distance(landed->position, control.environment.axes) : -1;
  }

  /// The highest elevation up to `highest` at which the round lands, given one at which it does.
  [[nodiscard]] double highest_landing(double lands, double highest) {
    if ((*this)(highest) >= 0) return highest;
    constexpr double precision = 1e-9;  // radians
    return last_where([this](double elevation) { return (*this)(elevation) >= 0; }, lands, highest,
                      precision);
  }
};

}  // namespace detail

/// The ranges of one arc within the gun's elevation limits and the round's lifetime.
template <force Force, integrator Integrator>
result<range_band> range_band_of(fire_control<Force, Integrator> control, std::size_t charge, arc which) {
  if (const detail::fault found = control.fault(charge)) return detail::invalid(found);
  if (which > arc::high) return detail::invalid("arc must be arc::low or arc::high.");
  control.environment.wind = {};
  detail::level_range<Force, Integrator> range{control, charge};
  const result<reach<double>> farthest = control.with_solver(
      charge, [](const auto& charged) { return greatest_range(charged, {.heading = degrees(0)}); });
  if (!farthest) return farthest.error();
  const double peak = farthest->shot.elevation().radians();

  double lowest = control.gun.lowest_elevation.radians();
  double highest = control.gun.highest_elevation.radians();
  if (which == arc::low) highest = detail::smaller(highest, peak);
  if (which == arc::high) lowest = detail::larger(lowest, peak);
  if (lowest < highest && range(lowest) >= 0) {
    const double first = range(lowest);
    const double last = range(range.highest_landing(lowest, highest));
    if (!range.broken && detail::abs(last - first) > 0.01 * control.environment.metre)
      return range_band{detail::smaller(first, last), detail::larger(first, last)};
  }
  if (range.broken) return *range.broken;
  return failure{status::no_such_arc,
                 "The gun cannot fire that arc within its limits and the round's lifetime."};
}

}  // namespace arcshot
