// Between `hit_chance` and its methods: checks the target, and chooses the method.
#pragma once

#include <cstdint>

#include "../../targets.hpp"
#include "../spread/cover.hpp"
#include "spread.hpp"

namespace arcshot::detail {

template <scalar T>
result<target_shape> shape_of(const sphere<T>& target) {
  ARCSHOT_CHECK(target.geometry({}).template fault<T>());
  return target_shape{target_shape::form::sphere, target.radius};
}

template <scalar T>
result<target_shape> shape_of(const box<T>& target) {
  ARCSHOT_CHECK(target.geometry({}).template fault<T>());
  const vec half_size = widen(target.half_size);
  return target_shape{target_shape::form::box, length(half_size), {}, half_size, target.axes};
}

template <scalar T>
result<target_shape> shape_of(const disc<T>& disc) {
  ARCSHOT_CHECK_FINITE(disc.centre);
  ARCSHOT_CHECK_RANGE(disc.radius, 0, 1e12);
  ARCSHOT_CHECK_FINITE(disc.normal);
  return target_shape{target_shape::form::disc, disc.radius, widen(disc.normal)};
}

template <scalar T>
result<target_shape> shape_of(const blast<T>& blast) {
  ARCSHOT_CHECK_FINITE(blast.centre);
  ARCSHOT_CHECK_RANGE(blast.radius, 0, 1e12);
  ARCSHOT_CHECK_FINITE(blast.normal);
  return target_shape{target_shape::form::blast, blast.radius, widen(blast.normal)};
}

/// Checks the input, and returns `job(pattern, shape)`.
template <class Solver, scalar T, class Solution, hit_target Target, class Job>
result<double> with_pattern(const Solver& gun, const request<T>& wanted, const Solution& shot,
                            const spread& error, const Target& target, Job job) {
  ARCSHOT_CHECK(fault_in_pattern(gun, wanted, shot, error));
  const result<target_shape> given = shape_of(target);
  if (!given) return given.error();
  const auto all = pattern_of(gun, wanted, shot, error, widen(target.centre));
  const motion& law = all.physics.motion;
  target_shape shape = *given;
  if (shape.kind == target_shape::form::blast) {
    shape.normal = normalized(dot(shape.normal, law.up) < 0 ? -shape.normal : shape.normal, law.up);
  } else if (shape.kind == target_shape::form::disc) {
    const vec to_muzzle = all.shots.from + law.up * law.launch_height - all.target.position_at(all.time);
    shape.normal = normalized(shape.normal == vec{} ? to_muzzle : shape.normal, all.shots.ahead);
  }
  // A 2D game's rectangle has no thickness, and rounding must not carry its shots past it.
  const double thinnest = 1e-9 * law.metre;
  for (const auto part : {&vec::x, &vec::y, &vec::z})
    shape.half_size.*part = larger(shape.half_size.*part, thinnest);
  return job(all, shape);
}

template <any_flight Flight, class World>
result<double> covered_chance(const pattern<Flight>& all, const target_shape& shape, World& scene,
                              cast_options options, std::uint32_t most_shots) {
  ARCSHOT_CHECK(fault_in(all.fly({}), options));
  ARCSHOT_CHECK(fault_in_work(all, most_shots));
  constexpr double share_of_pattern = 0.01;  // an edge of cover that is this far off moves a chance by 0.4%
  constexpr double finest = 0.001;           // m: the least margin of a cast
  options.margin = clamped(share_of_pattern * all.width / all.physics.motion.metre, finest, options.margin);
  const auto chance = chance_in_world(all, shape, scene, options, most_shots);
  if (!chance) return chance.error();
  return chance->has_value() ? chance->value() : open_chance(all, shape);
}

}  // namespace arcshot::detail
