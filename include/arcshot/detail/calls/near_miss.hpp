// A shot is nearest to a target where its offset is at right angles to its relative velocity. So this aims at
// a point beside the target, turns that offset square to the shot that it gets, and aims again until they
// agree.
#pragma once

#include <concepts>
#include <type_traits>

#include "../../environment.hpp"
#include "../../mount.hpp"
#include "../spread/scatter.hpp"

namespace arcshot::detail {

/// The shot of an aim, even if a mount cannot point along it; or null.
template <class Solution>
const Solution* shot_in(const result<Solution>& aimed) {
  return aimed ? &*aimed : nullptr;
}

template <class Solution>
const Solution* shot_in(const aim_result<Solution>& aimed) {
  return aimed || aimed.status() == status::outside_limits ? &aimed.needed_shot() : nullptr;
}

template <scalar T, class Miss, std::invocable<request<T>> Aim>
std::invoke_result_t<Aim, request<T>> aim_to_miss(const environment<T>& air, const request<T>& wanted,
                                                  const Miss& miss, Aim aim) {
  constexpr int most_aims = 32;     // two are usual, and more as the distance nears the range
  constexpr double settled = 1e-4;  // m that the closest approach may be short of the distance
  ARCSHOT_CHECK_RANGE(miss.distance, 0, 1e9);
  if (!is_within(miss.side.radians(), 1e6)) return invalid("miss.side must be an angle within 1e6 radians.");
  auto [rightward, upward] = sin_cos(miss.side.radians());
  if (air.axes.is_2d) {
    constexpr double level = -1e-9;  // the cosine of 90 degrees, but for rounding
    rightward = 0;
    upward = upward < level ? -1 : 1;
  }
  request<T> beside = wanted;
  vec offset;
  for (int aims = 0; aims < most_aims; ++aims) {
    const auto aimed = aim(beside);
    const auto* const shot = shot_in(aimed);
    if (shot == nullptr || miss.distance == 0) return aimed;
    const double elapsed = double{delay_of(wanted, *shot)} + double{shot->time};
    const vec closing = widen(shot->impact_velocity) - widen(wanted.target_velocity) -
                        widen(wanted.target_acceleration) * elapsed;
    const scatter view{air.axes, launch<double>{{}, closing}, vec{}, {}};
    const vec square_offset = (view.right * rightward + view.above * upward) * miss.distance;
    // An offset that is off square by an angle passes nearer by half that angle's square.
    if (aims > 0 && square(dot(offset, view.ahead)) <= 2 * settled * air.metre * miss.distance) return aimed;
    offset = aims < 2 ? square_offset : normalized(offset + square_offset) * miss.distance;
    beside.to = vec_cast<T>(widen(wanted.to) + offset);
  }
  return failure{status::out_of_range, "No shot passes the target at miss.distance on that side."};
}

}  // namespace arcshot::detail
