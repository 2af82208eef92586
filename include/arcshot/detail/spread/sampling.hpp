// A hit chance from shots that are spread evenly over the pattern. It holds for any pattern and target.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "../flight/field.hpp"
#include "open_shots.hpp"

namespace arcshot::detail {

/// With this many of Sobol's points, a share has a standard error of 0.25 percentage points at the most, and
/// half that as a rule.
inline constexpr std::uint32_t sampled_shots = 4096;

/// An eighth of them are always tried. Cover that hides 1% of the pattern stops about five of those.
inline constexpr std::uint32_t first_share = 8;

/// Whether a share is so near to 0 or 1 that `count` shots, even if random, give it as closely as `most` give
/// any.
inline bool is_settled(double hits, std::uint32_t count, std::uint32_t most) {
  constexpr double gain = 10;  // by which Sobol's points lower the variance, at the least
  const double share = (hits + 2) / (count + 4);
  return std::has_single_bit(count) && count >= most / first_share &&
         4 * share * (1 - share) * gain * most <= count;
}

/// Null, or a refusal of flights that take so many steps that all of them would take over a few seconds.
template <any_flight Flight>
fault fault_in_work(const pattern<Flight>& all, std::uint32_t shots) {
  auto course = all.physics.path({all.departure_with({})});
  if constexpr (requires { course.work(); }) {
    constexpr double most_work = 10 * most_steps;
    course.at(smaller(all.time, larger(all.end, 0.0)));
    if (course.work() * shots > most_work)
      return "The shots need the work of over 200 million steps; lengthen the integrator's step.";
  }
  return nullptr;
}

template <any_flight Flight>
ARCSHOT_NOINLINE result<double> sampled_chance(const pattern<Flight>& all, const target_shape& shape) {
  ARCSHOT_CHECK(fault_in_work(all, sampled_shots));
  open_shots shots{all, shape};
  sobol_sequence points;
  double hits = 0;
  for (std::uint32_t count = 0; count < sampled_shots; ++count) {
    if (is_settled(hits, count, sampled_shots)) return hits / count;
    if (count == sampled_shots / first_share) shots.narrow();
    const deviation off = all.shots.deviation_at(points.next());
    const std::optional<double> quick =
        shots.flights().judged(all, off, [&](const bundle::shot& each) { return shots.hit_time(each); });
    const result<double> time = quick ? *quick : time_of_hit(all, all.fly(off), shape);
    if (!time) return time;
    shots.note_hit(*time);
    hits += *time < never ? 1 : 0;
  }
  return hits / sampled_shots;
}

}  // namespace arcshot::detail
