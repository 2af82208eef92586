// The back end for an integrator that takes its own steps: RK4, Odeint's or a caller's.
#pragma once

#include "../flight/integrator_steps.hpp"
#include "shooting_base.hpp"

namespace arcshot::detail {

/// Not far beyond this speed, a fixed step lets air friction make a faster shot fly less far.
inline double fastest_stable(double air_friction, double step) {
  return 1 / (3 * air_friction * step + 1e-100);
}

template <integrator Integrator, force Force>
struct stepped_physics : shooting_base<Force> {
  Integrator method;

  static constexpr bool has_slow_flights = true;

  // NOLINTNEXTLINE(modernize-pass-by-value): it is plain data as a rule
  constexpr stepped_physics(const auto& gun, const auto& air, const Integrator& named)
      : shooting_base<Force>{motion_of(gun, air), automatic{}.tolerance * air.metre, gun.force},
        method{named} {}

  [[nodiscard]] constexpr double corner_time() const {
    return straight_integrator<Integrator> ? fixed_step() : 0;
  }

  [[nodiscard]] double top_speed(const aim_problem<>& task, double likely) const {
    return smaller(shooting_base<Force>::top_speed(task, likely),
                   fastest_stable(task.law.air_friction, fixed_step()));
  }

  void set_smooth_equivalent(aim_problem<>& task) const {
    shooting_base<Force>::set_smooth_equivalent(task);
    task.corner_time = corner_time();
  }

  [[nodiscard]] auto path(const leg& start, double /*finer*/ = 1) const {
    return detail::path{integrator_steps<Integrator, Force>{&method, this->field_of(start)}};
  }

  class whole_flights {
   public:
    explicit whole_flights(const stepped_physics& physics) : physics_{&physics} {}
    [[nodiscard]] const failure* broken() const { return broken_; }
    [[nodiscard]] double work() const { return work_; }

    ARCSHOT_NOINLINE arrival<double> fly(const leg& start, double time, const panel_demands& /*wanted*/) {
      if (broken_ != nullptr) return {time, {}, {}};
      auto course = physics_->path(start);
      const state<double> now = course.at(time);
      work_ += course.work();
      broken_ = course.broken();
      return {time, now, physics_->field_of(start)(now, time)};
    }

   private:
    const stepped_physics* physics_;
    double work_ = 0;
    const failure* broken_ = nullptr;
  };

  [[nodiscard]] whole_flights shooter(double /*air_friction*/) const { return whole_flights{*this}; }

  result<state<double>> state_at(const departure& start, double time) const {
    auto course = path({start});
    const state<double> now = course.at(time);
    if (course.broken() != nullptr) return *course.broken();
    return now;
  }

  template <moving_target Target>
  shooting_flights<whole_flights> flights(const aim_problem<Target>& task, bool speed_is_free) const {
    return {*this, task, speed_is_free};
  }

  template <moving_target Target>
  fast_result<double> aim_fast(const aim_problem<Target>& task, bool high) const {
    return aim_by_shooting(*this, task, high,
                           [&] { return is_beyond_steps<Target>(task, fixed_step(), {}, false); });
  }

 private:
  /// 0 if it controls its own error.
  [[nodiscard]] constexpr double fixed_step() const {
    return fixed_step_integrator<Integrator> ? static_cast<double>(method.step) : 0;
  }
};

}  // namespace arcshot::detail
