// Two ways to find a pattern's shots near the target: by flying each, or from one flight's sensitivities.
#pragma once

#include <array>
#include <concepts>

#include "pattern.hpp"

namespace arcshot::detail {

/// The wait until a shot that flies straight is nearest to the target.
inline double wait_for_nearest(const waypoint& now) {
  return -dot(now.position, now.velocity) / (length_squared(now.velocity) + tiny_divisor);
}

/// Moves `time` to about when the aimed shot is nearest to the target. `fly(time)` gives that shot.
template <std::invocable<double> Fly>
passage nearest_passage(double time, Fly fly) {
  constexpr int most_tries = 4;      // one, unless the shot was aimed at something else
  constexpr double settled = 0.005;  // of the time
  passage now = fly(time);
  for (int tries = 1; tries < most_tries && abs(wait_for_nearest(now)) > settled * now.time; ++tries)
    now = fly(now.time + clamped(wait_for_nearest(now), -now.time / 2, now.time));
  return now;
}

template <any_flight Flight>
class flown_trials {
 public:
  static constexpr bool is_flown = true;

  explicit flown_trials(const pattern<Flight>& all)
      : all_{&all}, aimed_{nearest_passage(all.time, [&](double time) { return at({}, time); })} {
    // What gravity does not explain counts as drag.
    const motion& law = all.physics.motion;
    const vec through_air = aimed_.velocity + all.target.velocity_at(aimed_.time) - law.wind;
    const vec resisted = aimed_.acceleration + all.target.acceleration + law.rise * law.gravity;
    drag_rate_ = abs(dot(resisted, through_air)) / (length_squared(through_air) + tiny_divisor);
  }

  [[nodiscard]] const passage& aimed() const { return aimed_; }
  [[nodiscard]] double corner_time() const { return all_->physics.corner_time(); }
  [[nodiscard]] static constexpr double error_along(const vec& /*way*/, double /*horizontal*/) { return 0; }

  /// A shot that cannot be flown comes back at rest, which no fit accepts.
  [[nodiscard]] ARCSHOT_NOINLINE passage at(const deviation& off, double time) const {
    if (!is_between(time, 0, 2 * larger(all_->end, 0.0))) return {};
    return *all_->passage_at(all_->departure_with(off), time);
  }

  /// 1/s: how fast drag wears off a change of velocity.
  [[nodiscard]] double drag_rate() const { return drag_rate_; }

 private:
  const pattern<Flight>* all_;
  passage aimed_;
  double drag_rate_;
};

/// For a weapon with no force. At one time of flight, a shot's state is close to linear in its launch
/// velocity, and exactly so without air friction.
template <any_flight Flight>
class linear_trials {
 public:
  static constexpr bool is_flown = false;

  explicit linear_trials(const pattern<Flight>& all) : all_{&all} {
    const motion& law = all.physics.motion;
    const scatter& shots = all.shots;
    const vec muzzle = shots.from + law.up * law.launch_height;
    const vec through_air = shots.carried + shots.ahead * shots.speed - law.wind;
    aim_problem<> smooth;
    smooth.law = law;
    all.physics.set_smooth_equivalent(smooth);
    const auto fly_smoothly = [&](double time) {
      end_ = exact_flights{{}, smooth.law, 0, all.physics.tolerance}.fly(through_air, time);
      return passage{all.target.relative(
                         {time, muzzle + end_.now.position + law.wind * time, end_.now.velocity + law.wind}),
                     end_.acceleration - all.target.acceleration};
    };
    if constexpr (Flight::physics_type::law_is_exact) {
      aimed_ = nearest_passage(all.time, fly_smoothly);
    } else {
      aimed_ = flown_trials{all}.aimed();
      const double apart = length(fly_smoothly(aimed_.time).position - aimed_.position);
      // Steps change the sensitivities only through the drag, unless a speed cap or a brake acts.
      constexpr double tail = 4;  // standard deviations
      const double fastest =
          larger(shots.speed + length(shots.carried), length(end_.now.velocity + law.wind));
      stepping_error_ =
          fastest * (1 + tail * shots.error.speed) + law.gravity * corner_time() >= all.physics.speed_cap()
              ? 1
              : smooth.law.drag_rate(shots.speed) * corner_time() +
                    2 * (1 - end_.velocity_sensitivity) * apart /
                        (shots.speed * end_.position_sensitivity + tiny_divisor);
    }
    if constexpr (requires { all.physics.may_brake(through_air, through_air); })
      if (all.physics.may_brake(through_air, end_.now.velocity)) stepping_error_ = 1;
    heading_ = normalized(end_.now.velocity);
    const auto effect_of = [&](const vec& change) ARCSHOT_INLINE_LAMBDA {
      const double level = dot(end_.level, change), rise = dot(end_.rise, change);
      const vec velocity = change * end_.velocity_sensitivity +
                           end_.combined(end_.by_level.velocity, level, end_.by_rise.velocity, rise);
      return effect{
          change * end_.position_sensitivity +
              end_.combined(end_.by_level.position, level, end_.by_rise.position, rise),
          velocity,
          velocity * -end_.drag_rate - end_.now.velocity * (law.air_friction * dot(heading_, velocity))};
    };
    effects_ = {effect_of(shots.right), effect_of(shots.ahead), effect_of(shots.above)};
  }

  [[nodiscard]] const passage& aimed() const { return aimed_; }
  [[nodiscard]] double corner_time() const { return all_->physics.corner_time(); }
  [[nodiscard]] double drag_rate() const { return end_.drag_rate; }

  /// At the aimed shot's time, whatever time is asked for. `off` has a horizontal or a vertical part, not
  /// both.
  [[nodiscard]] ARCSHOT_INLINE passage at(const deviation& off, double /*time*/) const {
    const vec velocity = all_->shots.turned_by(off) * all_->shots.speed_with(off);
    const effect& along = effects_[1];
    const effect& across = effects_[off.horizontal != 0 ? 0 : 2];
    const double faster = velocity.y - all_->shots.speed, aside = velocity.x + velocity.z;
    return {{aimed_.time, aimed_.position + along.position * faster + across.position * aside,
             aimed_.velocity + along.velocity * faster + across.velocity * aside},
            aimed_.acceleration + along.acceleration * faster + across.acceleration * aside};
  }

  /// About how far a typical shot is from where `at` puts it, along a unit vector. Air friction bends the
  /// position along the flight by the errors' squares, and across it by their product.
  [[nodiscard]] double error_along(const vec& way, double horizontal) const {
    const scatter& shots = all_->shots;
    const double vertical = shots.error.vertical.radians() * shots.angle_deviation();
    const double speed = shots.error.speed;
    const double squares = square(speed) + (square(vertical) + square(horizontal)) / 2;
    const double along = larger(abs(dot(way, shots.ahead)), abs(dot(way, heading_)));
    const double across = abs(dot(way, shots.above)) * vertical;
    const double bent = end_.curvature * shots.speed / end_.speed / 2 * (along * squares + across * speed);
    const double stepped =
        stepping_error_ * (along * speed + across + abs(dot(way, shots.right)) * horizontal) / 2;
    return end_.position_sensitivity * shots.speed * (bent + stepped);
  }

 private:
  /// Of one unit of launch velocity.
  struct effect {
    vec position;
    vec velocity;
    vec acceleration;
  };

  const pattern<Flight>* all_;
  exact_arrival end_;
  vec heading_;                    ///< Of the aimed shot, through the air.
  std::array<effect, 3> effects_;  ///< Along the barrel's right, ahead and above.
  passage aimed_;
  double stepping_error_ = 0;  ///< The share by which an integrator's sensitivities may differ from these.
};

}  // namespace arcshot::detail
