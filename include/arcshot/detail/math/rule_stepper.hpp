// Takes the step that a `step_rule` describes, in a fixed order of operations.
#pragma once

#include <concepts>

#include "../../vec3.hpp"
#include "lanes.hpp"

namespace arcshot::detail {

/// A rule that is ready to step in T, or in lanes of T. Each lane gets the bits that a lone T would.
template <scalar T>
class rule_stepper {
 public:
  constexpr rule_stepper() = default;
  /// `gravity` is the part of the acceleration that the engine applies itself.
  template <class Rule>
    requires requires(const Rule& rule) { rule.keep_after; }
  constexpr rule_stepper(const Rule& rule, const vec3<double>& gravity)
      : substep_{static_cast<T>(rule.step / rule.substeps)},
        keep_before_{static_cast<T>(rule.keep_before)},
        keep_after_{static_cast<T>(rule.keep_after)},
        keep_at_end_{static_cast<T>(rule.keep_at_end)},
        new_move_{substep_ * static_cast<T>(rule.new_velocity_share)},
        old_move_{substep_ * static_cast<T>(1 - rule.new_velocity_share)},
        max_speed_{static_cast<T>(rule.has_cap() ? rule.max_speed : 0)},
        brake_loss_{static_cast<T>(rule.has_brake() ? rule.braking * (rule.step / rule.substeps) : 0)},
        brake_onset_{static_cast<T>(rule.brake_speed) + brake_loss_},
        gravity_{vec_cast<T>(gravity)},
        substeps_{rule.substeps},
        caps_launch_{rule.caps_launch},
        forces_are_impulses_{rule.forces_are_impulses} {}

  /// `acceleration(state)` is asked once, and holds through the substeps, as a script's force does.
  template <real Real, std::invocable<state<Real>> Acceleration>
  [[nodiscard]] ARCSHOT_INLINE state<Real> advance(state<Real> now, const Acceleration& acceleration) const {
    if (caps_launch_) now.velocity = capped(now.velocity);
    vec3<Real> push = acceleration(now) * Real(substep_);
    if (forces_are_impulses_) {
      const vec3<Real> fall = vec_cast<Real>(gravity_ * substep_);
      now.velocity = capped(now.velocity + (push - fall) * Real(static_cast<T>(substeps_)));
      push = fall;
    }
    for (int left = substeps_; left > 0; --left) {
      const vec3<Real> velocity =
          braked(capped((now.velocity * Real(keep_before_) + push) * Real(keep_after_)));
      now = {now.position + (velocity * Real(new_move_) + now.velocity * Real(old_move_)), velocity};
    }
    if (keep_at_end_ != 1) now.velocity = now.velocity * Real(keep_at_end_);
    return now;
  }

  /// Calls `use` with this stepper. In the common case, it is a copy that the compiler can see to be simple.
  template <std::invocable<rule_stepper> Use>
  ARCSHOT_INLINE void specialised(const Use& use) const {
    if (substeps_ > 1 || max_speed_ != 0 || brake_loss_ != 0 || keep_at_end_ != 1 || forces_are_impulses_)
      return use(*this);
    rule_stepper simple = *this;
    simple.substeps_ = 1;
    simple.max_speed_ = simple.brake_loss_ = 0;
    simple.keep_at_end_ = 1;
    simple.forces_are_impulses_ = false;
    if (keep_before_ != 1 || keep_after_ != 1 || old_move_ != 0) return use(simple);
    simple.keep_before_ = simple.keep_after_ = 1;
    simple.old_move_ = 0;
    use(simple);
  }

 private:
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE vec3<Real> capped(const vec3<Real>& velocity) const {
    if (max_speed_ == 0) return velocity;
    const Real speed_squared = length_squared(velocity);
    const Real limit = Real(max_speed_ * max_speed_);
    if constexpr (requires { speed_squared > limit; })
      if (!any(speed_squared > limit)) return velocity;
    // Under the cap, the root of the limit is exactly `max_speed_`.
    const Real speed = rounded_root(larger(speed_squared, limit));
    return velocity * rounded_quotient(Real(max_speed_), speed);
  }

  /// An engine's brake is on or off, which leaves gaps of millimetres between the places that shots reach.
  /// This one comes on evenly, from one substep's loss above `brake_speed` to as much below. So an aim into a
  /// gap has an answer, and the engine flies that to the gap's nearer side. With half that band, Newton's
  /// method fails on 1 in 7,000 braked shots.
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE vec3<Real> braked(const vec3<Real>& velocity) const {
    if (brake_loss_ == 0) return velocity;
    const Real speed_squared = length_squared(velocity);
    const Real limit = Real(brake_onset_ * brake_onset_);
    if constexpr (requires { speed_squared < limit; })
      if (!any(speed_squared < limit)) return velocity;
    const Real speed = rounded_root(larger(speed_squared, Real(static_cast<T>(1e-30))));
    const Real under = larger(Real(brake_onset_) - speed, Real(0));
    const Real loss = smaller(under * Real(0.5F), smaller(Real(brake_loss_), speed));
    return velocity * rounded_quotient(speed - loss, speed);
  }

  T substep_ = 0;
  T keep_before_ = 1;
  T keep_after_ = 1;
  T keep_at_end_ = 1;
  T new_move_ = 0;
  T old_move_ = 0;
  T max_speed_ = 0;
  T brake_loss_ = 0;  ///< m/s in a substep
  T brake_onset_ = 0;
  vec3<T> gravity_;
  int substeps_ = 1;
  bool caps_launch_ = false;
  bool forces_are_impulses_ = false;
};

template <scalar T, class Rule>
state<T> step_by(const Rule& rule, const state<T>& now, const vec3<T>& acceleration) {
  return rule_stepper<T>{rule, {}}.advance(now, [&](const state<T>& /*at*/) { return acceleration; });
}

}  // namespace arcshot::detail
