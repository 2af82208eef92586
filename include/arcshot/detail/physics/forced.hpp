// The back end for a weapon's own force with no integrator named: collocation in panels.
#pragma once

#include "../aim/chain_aim.hpp"
#include "../aim/fan.hpp"
#include "shooting_base.hpp"

namespace arcshot::detail {

template <force Force>
struct forced_physics : shooting_base<Force> {
  static constexpr bool has_slow_flights = false;

  constexpr forced_physics(const auto& gun, const auto& air, const automatic& method)
      : shooting_base<Force>{motion_of(gun, air), method.tolerance * air.metre, gun.force} {}

  [[nodiscard]] auto path(const leg& start, double finer = 1) const {
    return detail::path{smooth_steps<Force>{{this->field_of(start)}, this->tolerance * finer}};
  }

  [[nodiscard]] forced_flight<Force> shooter(double air_friction) const {
    return {this->field_of({}), air_friction};
  }

  result<state<double>> state_at(const departure& start, double time) const {
    auto flight = shooter(this->motion.air_friction);
    const double allowed = this->tolerance / 8;
    const state<double> now = flight.fly({start}, time, {allowed, allowed, true, false, true}).now;
    if (flight.broken() != nullptr) return *flight.broken();
    return now;
  }

  template <moving_target Target>
  auto flights(const aim_problem<Target>& task, bool speed_is_free) const {
    return shooting_flights<decltype(shooter(0))>{*this, task, speed_is_free};
  }

  template <moving_target Target>
  ARCSHOT_NOINLINE fast_result<double> aim_by_flights(const aim_problem<Target>& task, bool high) const {
    return aim_by_shooting(*this, task, high, [] { return false; });
  }

  /// False if that is in doubt. The fan is flown only where the smooth equivalent falls short.
  [[nodiscard]] ARCSHOT_NOINLINE bool is_out_of_range(const aim_problem<>& task) const {
    return is_ordinary(task, true) && !guess_low(task).in_range &&
           elevation_fan{this->field_of({}), task}.falls_short();
  }

  template <moving_target Target>
  ARCSHOT_INLINE fast_result<double> aim_fast(const aim_problem<Target>& task, bool high) const {
    if constexpr (std::same_as<Target, steady_target<double>>) {
      fast_result<double> answer = aim_by_chain<double>(
          this->motion, this->force, task,
          launch_for_chain(task, task.muzzle, task.lift, task.boost, task.final_boost), high, true);
      if (!answer.found)
        answer = is_out_of_range(task) ? fast_result<double>{{}, false, true} : aim_by_flights(task, high);
      return answer;
    } else {
      return aim_by_flights(task, high);
    }
  }
};

}  // namespace arcshot::detail
