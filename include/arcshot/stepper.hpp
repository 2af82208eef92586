// One step of one projectile, for a game that moves its own. It adds, multiplies, divides and takes square
// roots in a fixed order, so every machine gets the same bits; docs/lockstep.md has the conditions.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "detail/flight/motion.hpp"
#include "detail/model/engine_rule.hpp"
#include "integrators.hpp"

namespace arcshot {

/// Made by `stepper_of`. It computes in T, or in SIMD lanes of T, in the caller's coordinates.
template <scalar T = double>
class stepper {
 public:
  constexpr stepper() = default;
  constexpr stepper(const detail::motion& law, const detail::engine_rule& rule)
      : rule_{rule, rule.gravity},
        gravity_{vec_cast<T>(law.rise * -law.gravity)},
        wind_{vec_cast<T>(law.wind)},
        air_friction_{static_cast<T>(law.air_friction)},
        linear_drag_{static_cast<T>(law.linear_drag)} {}

  /// The state one step later, under gravity, the weapon's drag and the wind.
  template <real Real = T>
  [[nodiscard]] ARCSHOT_INLINE state<Real> advance(const state<Real>& now) const {
    return rule_.advance(now, [this](const state<Real>& at) { return acceleration(at.velocity); });
  }

  /// The same with a further acceleration.
  template <real Real = T>
  [[nodiscard]] ARCSHOT_INLINE state<Real> advance(const state<Real>& now, const vec3<Real>& push) const {
    return advance_with(now, [&](const state<Real>& /*at*/) { return push; });
  }

  /// The same with the acceleration `push(state)`.
  template <real Real, std::invocable<state<Real>> Push>
  [[nodiscard]] ARCSHOT_INLINE state<Real> advance_with(const state<Real>& now, const Push& push) const {
    return rule_.advance(now, [&](const state<Real>& at) { return acceleration(at.velocity) + push(at); });
  }

  /// For loops over many projectiles: calls `use` with a copy that has as few run-time choices as can be.
  template <std::invocable<stepper> Use>
  ARCSHOT_INLINE void specialised(const Use& use) const {
    rule_.specialised([&](const detail::rule_stepper<T>& rule) ARCSHOT_INLINE_LAMBDA {
      stepper copy = *this;
      copy.rule_ = rule;
      use(copy);
    });
  }

 private:
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE vec3<Real> acceleration(const vec3<Real>& velocity) const {
    const vec3<Real> through_air = velocity - vec_cast<Real>(wind_);
    Real rate = Real(linear_drag_);
    if (air_friction_ > 0)
      rate = Real(air_friction_) * detail::rounded_root(length_squared(through_air)) + rate;
    return vec_cast<Real>(gravity_) - through_air * rate;
  }

  detail::rule_stepper<T> rule_;
  vec3<T> gravity_;
  vec3<T> wind_;
  T air_friction_ = 0;
  T linear_drag_ = 0;
};

/// Made by `stepper_of` for a weapon with a force of its own, which needs to know the launch and the time.
template <scalar T, force Force>
class force_stepper {
 public:
  constexpr force_stepper() = default;
  constexpr force_stepper(const detail::motion& law, const detail::engine_rule& rule, const Force& push)
      : plain_{law, rule}, law_{law}, force_{push} {}

  /// The state one step later, for the shot that left as `shot`, `time` seconds before `now`.
  [[nodiscard]] state<T> advance(const state<T>& now, const launch<T>& shot, double time,
                                 const vec3<T>& push = {}) const {
    const departure start = law_.departure_of(shot, true);
    return plain_.advance_with(now, [&](const state<T>& at) {
      return vec_cast<T>(vec3<double>{(*force_)(
                 start, state<double>{detail::widen(at.position), detail::widen(at.velocity)}, time)}) +
             push;
    });
  }

  void advance(const state<T>&) const =
      delete;  // This weapon has a force: call advance(state, launch, time).

 private:
  stepper<T> plain_;
  detail::motion law_;
  std::optional<Force> force_;
};

/// A solver whose integrator is Euler's method or an engine.
template <class Solver>
concept ruled_solver = requires(const Solver& gun) {
  { gun.integrator().rule() } -> std::same_as<step_rule>;
};

/// The step of a solver's flights, or what is wrong with its settings.
template <ruled_solver Solver>
constexpr auto stepper_of(const Solver& gun) {
  using number = decltype(gun.weapon().init_speed);
  using type = std::conditional_t<Solver::has_force, force_stepper<number, decltype(gun.weapon().force)>,
                                  stepper<number>>;
  if (gun.fault() != nullptr) return result<type>{detail::invalid(gun.fault())};
  const detail::motion law = detail::motion_of(gun.weapon(), gun.environment());
  const detail::engine_rule rule = detail::rule_of(gun.weapon(), gun.environment(), gun.integrator());
  if constexpr (Solver::has_force) {
    return result<type>{{law, rule, gun.weapon().force}};
  } else {
    return result<type>{{law, rule}};
  }
}

template <class Solver>
void stepper_of(const Solver&) =
    delete;  // This solver takes no steps: give it an engine or euler{step} as its integrator.

}  // namespace arcshot
