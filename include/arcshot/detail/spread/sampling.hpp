// A hit chance by flying shots that are spread evenly over the pattern. It assumes nothing, and is slow.
#pragma once

#include <bit>
#include <cstdint>

#include "../../world.hpp"
#include "target_shape.hpp"

namespace arcshot::detail {

/// With this many of Sobol's points, a share has a standard error of 0.25 percentage points at the most, and
/// half that as a rule.
inline constexpr std::uint32_t sampled_shots = 4096;

/// An eighth of them are always flown. Cover that hides 1% of the pattern stops about five of those.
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
  sobol_sequence points;
  double hits = 0;
  for (std::uint32_t count = 0; count < sampled_shots; ++count) {
    if (is_settled(hits, count, sampled_shots)) return hits / count;
    const result<double> time = time_of_hit(all, all.fly(all.shots.deviation_at(points.next())), shape);
    if (!time) return time;
    hits += *time < never ? 1 : 0;
  }
  return hits / sampled_shots;
}

/// Whether a shot hits in a world, if in open air it has hit by `time`.
template <any_flight Flight, class World>
result<bool> hits_in_world(const pattern<Flight>& all, const Flight& shot, const target_shape& shape,
                           double time, World& scene, cast_options options) {
  const bool is_blast = shape.kind == target_shape::form::blast;
  if (!is_blast && time >= never) return false;
  const double own_end = all.end < all.physics.motion.max_flight_time ? larger(all.end, 0.0) : never;
  options.until = smaller(options.until, is_blast ? own_end : time);
  const auto contact = first_impact(shot, scene, options);
  if (!contact && contact.status() != status::out_of_range) return contact.error();
  if (!contact) return !is_blast && time <= options.until;
  const vec place = widen(contact->position);
  const vec offset = place - all.target.position_at(contact->time);
  if (is_blast) return length(offset) <= shape.radius;
  // The surface may be the target's own, or the one that a disc lies on.
  const double slack = skin_width * resolution_at<scalar_of<Flight>>(place, all.physics.motion.metre);
  return !shape.part_within(offset, {}, slack + options.target_radius + options.radius).empty();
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
      if (differs && is_settled(hits, count, most_shots)) return hits / count;
    }
    const Flight shot = all.fly(all.shots.deviation_at(points.next()));
    const result<double> time = time_of_hit(all, shot, shape);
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
