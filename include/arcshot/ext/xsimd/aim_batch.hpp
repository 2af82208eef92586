// The fast path of detail/aim/smooth.hpp, with one request in each lane.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "../../solver.hpp"
#include "force_lanes.hpp"

namespace arcshot {
namespace detail {

/// Whether a solver's numbers are ordinary enough for their squares and products to fit a `float`.
inline bool suits_lanes(const motion& law, double speed) {
  const auto is_zero_or_ordinary = [](double value) { return value == 0 || is_between(value, 1e-12, 1e5); };
  return is_between(speed, 1e-2, 1e6) && is_zero_or_ordinary(law.air_friction) &&
         is_zero_or_ordinary(law.linear_drag) && is_zero_or_ordinary(law.gravity);
}

/// Aims up to one register of requests. Those that the fast path cannot decide go to the solver, one by one.
template <class Lanes, class Solver, scalar T>
void aim_lanes(const Solver& gun, const motion& law, std::span<const request<T>> requests,
               std::span<result<firing_solution<T>>> results) {
  const auto gather = [&](auto read) ARCSHOT_INLINE_LAMBDA {
    return lanes_of<Lanes>(requests, read, std::make_index_sequence<Lanes::size>{});
  };
  const auto vectors = [&](vec3<T> request<T>::* member) ARCSHOT_INLINE_LAMBDA {
    return vec3<Lanes>{gather([=](const request<T>& each) { return (each.*member).x; }),
                       gather([=](const request<T>& each) { return (each.*member).y; }),
                       gather([=](const request<T>& each) { return (each.*member).z; })};
  };
  const vec3<Lanes> from = vectors(&request<T>::from);
  const kinematics<Lanes> target{vectors(&request<T>::to), vectors(&request<T>::target_velocity),
                                 vectors(&request<T>::target_acceleration)};
  const vec3<Lanes> carried = vectors(&request<T>::shooter_velocity);
  const Lanes delay = gather([](const request<T>& each) { return each.delay; });
  const Lanes arcs =
      gather([](const request<T>& each) { return static_cast<T>(static_cast<int>(each.arc)); });
  const Lanes size = length_squared(from) + length_squared(target.position) +
                     length_squared(target.velocity) + length_squared(target.acceleration) +
                     length_squared(carried) + square(delay);
  // Over a longer delay, the way that target and shooter go would cost a float its last centimetre.
  const auto plain = size < Lanes(1e18F) && delay >= Lanes(0) && delay <= Lanes(10) && arcs <= Lanes(1);

  // A float answer is promised to ten times the tolerance; half of that is left for rounding.
  const double tolerance = physics_of(gun).tolerance * (is_single<Lanes> ? 5 : 1);
  const vec3<Lanes> wind = vec_cast<Lanes>(law.wind);
  const problem<Lanes> task{.law = {constant<Lanes>(law.air_friction), constant<Lanes>(law.linear_drag),
                                    constant<Lanes>(law.gravity), vec_cast<Lanes>(law.rise)},
                            .target = target_of(law, from, target, carried, delay),
                            .speed = Lanes(gun.weapon().init_speed),
                            .inherited_velocity = carried - wind,
                            .barrel_time = Lanes(0),
                            .max_time = Lanes(gun.weapon().max_flight_time),
                            .tolerance = constant<Lanes>(tolerance)};
  const fast_result<Lanes> answer = aim_smoothly(task, arcs == Lanes(1), plain);

  const arcshot::axes& frame = gun.environment().axes;
  const vec3<Lanes>& barrel = answer.hit.direction;
  const lane_vectors<Lanes> direction{barrel};
  const lane_vectors<Lanes> launch{barrel * task.speed + carried};
  const lane_vectors<Lanes> impact{answer.hit.impact_velocity + wind};
  const lane_vectors<Lanes> local{{dot(barrel, vec_cast<Lanes>(frame.east)),
                                   dot(barrel, vec_cast<Lanes>(frame.north)),
                                   dot(barrel, vec_cast<Lanes>(frame.up))}};
  const lane_vectors<Lanes> aim_point{steady_target<Lanes>{target}.at(answer.hit.time + delay).position};
  const lane_array<Lanes> time{answer.hit.time};
  const lane_array<Lanes> outcome{
      select(answer.found, Lanes(1), select(answer.out_of_range, Lanes(-1), Lanes(0)))};
  // Under -ffast-math a NaN may pass any comparison in lanes, but not this one.
  const lane_array<Lanes> check_sum{size + select(answer.found, length_squared(barrel), Lanes(0))};
  for (std::size_t lane = 0; lane < requests.size(); ++lane) {
    const bool is_in_time =
        is_between(requests[lane].target_lifetime, double{time.values[lane] + requests[lane].delay} + 1e-30,
                   largest_input);
    if (outcome.values[lane] == 0 || !is_in_time || !is_within(check_sum.values[lane], 1e19)) [[unlikely]] {
      results[lane] = gun.aim(requests[lane]);
    } else if (outcome.values[lane] < 0) {
      results[lane] = speed_goal<steady_target<double>>::unmet;
    } else {
      results[lane] =
          firing_solution<T>{direction.get(lane),     launch.get(lane), time.values[lane],  impact.get(lane),
                             gun.weapon().init_speed, local.get(lane),  aim_point.get(lane)};
    }
  }
}

}  // namespace detail

/// Sets `results[i]` as `gun.aim(requests[i])` would: the same statuses, and the same accuracy promise.
/// Lanes serve the default numerics and the library's forces; with a named integrator or root finder, a
/// force of your own or a `drag_curve` of over 8 points, each request is aimed in turn. If the spans differ
/// in length, every result is `invalid_input`.
template <class Architecture = xsimd::default_arch, scalar T, integrator Integrator,
          root_finder_choice Finder, force Force>
void aim_batch(const solver<T, Integrator, Finder, Force>& gun,
               std::type_identity_t<std::span<const request<T>>> requests,
               std::type_identity_t<std::span<result<firing_solution<T>>>> results) {
  if (requests.size() != results.size()) {
    std::ranges::fill(results, detail::invalid("aim_batch needs as many results as requests."));
    return;
  }
  const auto in_groups = [&](std::size_t size, const auto& aim) {
    for (std::size_t first = 0; first < requests.size(); first += size) {
      const std::size_t count = (std::min)(size, requests.size() - first);
      aim(requests.subspan(first, count), results.subspan(first, count));
    }
  };
  constexpr bool is_automatic = std::same_as<Integrator, automatic> && !root_finder<Finder>;
  if constexpr (is_automatic && detail::is_steady<Force>) {
    using lanes = xsimd::batch<T, Architecture>;
    const detail::motion law = detail::physics_of(gun).motion;
    if (gun.fault() == nullptr && detail::suits_lanes(law, gun.weapon().init_speed)) {
      in_groups(lanes::size,
                [&](auto some, auto answers) { detail::aim_lanes<lanes>(gun, law, some, answers); });
      return;
    }
  } else if constexpr (is_automatic && detail::works_in_lanes<Force>) {
    using lanes = xsimd::batch<double, Architecture>;
    if (detail::has_few_corners(gun.weapon().force)) {
      in_groups(detail::sorted_requests,
                [&](auto some, auto answers) { detail::aim_lanes_with_force<lanes>(gun, some, answers); });
      return;
    }
  }
  std::ranges::transform(requests, results.begin(),
                         [&](const request<T>& wanted) { return gun.aim(wanted); });
}

}  // namespace arcshot
