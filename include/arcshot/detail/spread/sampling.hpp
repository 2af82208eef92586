// A hit chance by flying shots that are spread evenly over the pattern. It assumes nothing, and is slow.
#pragma once

#include <bit>
#include <cstdint>

#include "../../world.hpp"
#include "target_shape.hpp"

namespace arcshot::detail {

/// With this many of Sobol's points, a share has a standard error of 0.15 percentage points at the most.
inline constexpr std::uint32_t sampled_shots = 4096;

/// An eighth of them are always flown. Those leave no gap of over 0.4% of the pattern.
inline constexpr std::uint32_t first_share = 8;

/// Whether `count` of them, a power of two, already give a share as closely as `most` give a share of one
/// half. With d random errors, the variance goes with share (1 - share) / count^(1 + 1 / d).
inline bool is_settled(const spread& error, double hits, std::uint32_t count, std::uint32_t most) {
  if (!std::has_single_bit(count) || count < most / first_share) return false;
  const double errors =
      (error.horizontal > angle{} ? 1 : 0) + (error.vertical > angle{} ? 1 : 0) + (error.speed > 0 ? 1 : 0);
  const double share = (hits + 2) / (count + 4);
  return errors == 0 ||
         4 * share * (1 - share) * pow(most, 4. / 3) <= pow(count, 1 + 1 / larger(errors, 2.0));
}

/// How near to the target's edge a flight is followed.
template <any_flight Flight>
double precision_of(const pattern<Flight>& all) {
  return all.physics.tolerance;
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
  sobol_sequence points;
  double hits = 0;
  for (std::uint32_t count = 0; count < sampled_shots; ++count) {
    if (is_settled(all.shots.error, hits, count, sampled_shots)) return hits / count;
    const result<double> time =
        time_of_hit(all, all.fly(all.shots.deviation_at(points.next())), shape, precision_of(all));
    if (!time) return time;
    hits += *time < never ? 1 : 0;
  }
  return hits / sampled_shots;
}

/// Whether a shot hits in a world, if in open air it hits at `time`.
template <any_flight Flight, class World>
result<bool> hits_in_world(const pattern<Flight>& all, const Flight& shot, const target_shape& shape,
                           double time, World& scene, cast_options options) {
  if (shape.kind == target_shape::form::blast) {
    options.until = smaller(options.until, all.end < all.physics.motion.max_flight_time ? all.end : never);
    const auto burst = first_impact(shot, scene, options);
    if (!burst && burst.status() != status::out_of_range) return burst.error();
    return burst && length(widen(burst->position) - all.target.position_at(burst->time)) <= shape.radius;
  }
  if (time >= never) return false;
  const auto way = check_path(shot, scene, static_cast<scalar_of<Flight>>(time), options);
  if (!way && way.status() != status::blocked) return way.error();
  return static_cast<bool>(way);
}

/// `open_chance()` gives the chance in open air, which stands if the world changes no shot's fate.
template <any_flight Flight, class World, class OpenChance>
result<double> chance_in_world(const pattern<Flight>& all, const target_shape& shape, World& scene,
                               const cast_options& options, std::uint32_t most_shots,
                               OpenChance open_chance) {
  constexpr double enough_hits = 32;  // so that a small chance is not taken for a clear or a closed way
  sobol_sequence points;
  double hits = 0, open_hits = 0;
  bool differs = false;
  for (std::uint32_t count = 0; count < most_shots; ++count) {
    if (open_hits >= enough_hits) {
      if (!differs && count >= most_shots / first_share) return open_chance();
      if (differs && is_settled(all.shots.error, hits, count, most_shots)) return hits / count;
    }
    const Flight shot = all.fly(all.shots.deviation_at(points.next()));
    const result<double> time = time_of_hit(all, shot, shape, precision_of(all));
    if (!time) return time;
    const result<bool> is_hit = hits_in_world(all, shot, shape, *time, scene, options);
    if (!is_hit) return is_hit.error();
    hits += *is_hit ? 1 : 0;
    open_hits += *time < never ? 1 : 0;
    differs = differs || *is_hit != (*time < never);
  }
  return hits / most_shots;
}

}  // namespace arcshot::detail
