// A segment under a steady law that is over before the velocity has changed much, as between two turns of a
// homing round. The Taylor series of the air velocity u then needs no iteration:
//
//     du/dt = f - (k s + c) u,    s s = u . u
#pragma once

#include <array>
#include <cstddef>

#include "steady_segment.hpp"

namespace arcshot::detail {

/// Sets the segment's shape, unless the series is too slow for this `duration`. The law must have no ticks.
inline bool fit_brief(const steady_law& law, const vec& velocity, double tolerance, double duration,
                      segment& fitted) {
  constexpr std::size_t order = 5;
  constexpr double most_ratio = 0.125;  // of one term to the one before
  // In each second, the error in the velocity may grow by as much as a long segment's.
  constexpr double allowed_rate = segment_limits::lasting_share / segment_limits::horizon;
  std::array<vec, order + 1> u{velocity - law.wind};  // by powers of the share of the duration
  std::array<double, order> s{length(u[0])};
  const double per_speed = 1 / (s[0] + 1e-100);
  const double ratio = (law.k * s[0] + law.c + length(law.pull) * per_speed) * duration;
  if (!is_within(ratio, most_ratio)) return false;
  ARCSHOT_UNROLL
  for (std::size_t n = 0; n < order; ++n) {
    double rest = 0;
    vec drag = n > 0 ? u[n] * s[0] : vec{};
    ARCSHOT_UNROLL
    for (std::size_t i = 1; i < n; ++i) {
      rest += dot(u[i], u[n - i]) - s[i] * s[n - i];
      drag += u[n - i] * s[i];
    }
    if (n > 0) s[n] = (dot(u[0], u[n]) + rest / 2) * per_speed;
    const vec loss = (drag + u[0] * s[n]) * law.k + u[n] * law.c;
    u[n + 1] = (n == 0 ? law.pull - loss : -loss) * (duration * (1 / static_cast<double>(n + 1)));
  }
  const double next_squared =
      larger(length_squared(u[order]), length_squared(u[order - 1] * ratio)) * square(ratio);
  if (!is_within(next_squared, square(allowed_rate * tolerance * duration))) return false;
  u[0] = velocity;
  fitted.end_velocity = {};
  ARCSHOT_UNROLL
  for (std::size_t n = 0; n < segment::degree; ++n) {
    fitted.terms[n + 1] = n <= order ? u[n] * (duration * (1 / static_cast<double>(n + 1))) : vec{};
    if (n <= order) fitted.end_velocity += u[order - n];
  }
  fitted.tick = 0;
  return true;
}

}  // namespace arcshot::detail
