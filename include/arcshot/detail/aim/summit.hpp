// How high a launch gets: the goal of topping out at a given height, and the highest launch of all.
#pragma once

#include <optional>

#include "../flight/landmarks.hpp"
#include "free_goals.hpp"

namespace arcshot::detail {

struct summit {
  double time = 0;
  state<double> now;          ///< Over the ground, from the muzzle.
  vec gradient;               ///< s: the height gained for each m/s of launch velocity
  bool is_cut_short = false;  ///< The shot is still rising at the end of its flight time.
};

/// Finds where launches top out, by Newton's method on the time. Each starts from the summit before.
template <class Physics>
class summit_finder {
 public:
  /// Both must outlive this.
  summit_finder(const Physics& physics, const aim_problem<>& task, bool speed_is_free)
      : flights_{physics.flights(task, speed_is_free)}, law_{&physics.motion}, task_{&task} {}

  /// `own` is the shot's own velocity.
  result<summit> of(const vec& own, double jacobian_error) {
    const vec& up = law_->up;
    const vec velocity = own + task_->inherited_velocity;
    const double leaving = dot(velocity + law_->wind, up);
    if (leaving <= 1e-50) return summit{0, {{}, velocity + law_->wind}, {}};
    flights_.set_accuracy(task_->tolerance / 16, jacobian_error);
    constexpr double mean_speed = 0.6;  // of the launch, on the way up
    // With linear drag alone this would be the time, and with air friction it is near.
    const double guess = coasting_time(task_->law.drag_rate(mean_speed * length(velocity)),
                                       leaving / (task_->law.gravity + 1e-30));
    double time = guess * last_share_;
    double rising = 0, falling = never;
    for (int tries = 0; tries < most_root_tries; ++tries) {
      time = smaller(task_->nearest_corner(smaller(time, law_->max_flight_time)), law_->max_flight_time);
      const auto trial = flights_.fly(velocity, time);
      if (flights_.broken() != nullptr) return *flights_.broken();
      const vec over_ground = trial.now.velocity + law_->wind + trial.acceleration * task_->lag(time);
      const double climb = dot(over_ground, up);
      const double wait = climb / larger(-dot(trial.acceleration, up), 1e-3 * abs(climb) / time + 1e-100);
      const bool is_cut_short = climb > 0 && time == law_->max_flight_time;
      (climb > 0 ? rising : falling) = time;
      const double corner = task_->corner_time;
      const bool is_top = corner > 0
                              ? abs(wait) <= corner / 2 || falling - rising < 1.5 * corner
                              : abs(climb * wait) <= task_->tolerance / 4 || falling - rising < 1e-9 * time;
      if (!is_top && !is_cut_short) {
        time = rising < time + wait && time + wait < falling ? smaller(time + wait, 4 * time)
                                                             : (rising + falling) / 2;
        continue;
      }
      last_share_ = clamped(time / guess, 0.1, 10.0);
      // The height's gradient is normal to every change of launch that moves the summit only sideways.
      const std::array<vec, 3> ways = frame_around(up, {});
      const vec normal = cross(trial.correction(ways[1]), trial.correction(ways[2]));
      const double rest = corner > 0 || is_cut_short ? 0 : clamped(wait, rising - time, falling - time);
      const vec gained = trial.acceleration * rest;
      const vec velocity_then = trial.now.velocity + law_->wind;
      return summit{time + rest,
                    {trial.now.position + law_->wind * time + (velocity_then + gained / 2) * rest,
                     velocity_then + gained},
                    normal / (dot(normal, trial.correction(up)) + 1e-300),
                    is_cut_short};
    }
    return still_rising;
  }

 private:
  decltype(std::declval<const Physics&>().flights(aim_problem<>{}, true)) flights_;
  const motion* law_;
  const aim_problem<>* task_;
  double last_share_ = 1;  ///< The last summit's time over its guess.
};

/// The error is in the square root of the height, which in vacuum is linear in the launch. A flight that has
/// not topped out on the way counts as lower than both its ends, so that the error still grows with the time.
template <class Physics>
class apex_goal : public free_goal {
 public:
  static constexpr bool needs_jacobian = true;
  static constexpr failure unmet{
      status::out_of_range,
      "No shot tops out at that height and then hits the target within max_flight_time."};

  /// `height` is above the muzzle.
  apex_goal(const Physics& physics, const aim_problem<>& task, double height)
      : free_goal{physics.motion, task},
        summits_{physics, task, true},
        height_{height},
        root_{sqrt(larger(height, 0.0))},
        per_speed_{1 / sqrt(2 * task.law.gravity + 1e-9 * physics.motion.metre)} {}

  [[nodiscard]] double guess(const flat_fire_estimate& shot) const {
    return square(2 * per_speed_ * (root_ + sqrt(larger(height_ - shot.height, 0.0))) / shot.lapse);
  }

  /// Flies to the top of a launch, unless it is so near the last that drag cannot bend the height from its
  /// slope.
  bool study(const interception& met) {
    const double leaving = climb(met.velocity + task_->inherited_velocity);
    const double turn = length(met.velocity - studied_) / (abs(leaving) + 1e-100);
    const bool is_straight = Physics::law_is_exact && task_->law.drag_rate(1) == 0;
    const double bend = Physics::law_is_exact ? turn : 1;
    if (has_flown_ && (is_straight ? leaving > 0 : bend * turn * root_ <= allowed(met))) return true;
    studied_ = met.velocity;
    studied_root_ = leaving * per_speed_;
    slope_ = law_->up * per_speed_;
    has_flown_ = false;
    constexpr double far_from_top = 0.5;  // of the first climb: no flight is needed to tell the sign
    if (leaving <= 0 || climb(met.impact_velocity) > far_from_top * leaving) return root_ == 0;
    const result<summit> top = summits_.of(met.velocity, coarsest_jacobian);
    if (!top) return false;
    has_flown_ = true;
    studied_root_ = signed_root(dot(top->now.position, law_->up));
    if (studied_root_ > 0) slope_ = top->gradient / (2 * studied_root_);
    return true;
  }

  [[nodiscard]] double error(const interception& met) const {
    const double root = studied_root_ + dot(slope_, met.velocity - studied_);
    const double arriving = climb(met.impact_velocity);
    if (arriving <= 0) return root - root_;
    const double end = target_height(met.time);
    // Within a few straight steps of the top, a parabola is too far from the truth.
    const bool is_close = has_flown_ && arriving < 3 * task_->law.gravity * task_->corner_time;
    return signed_root(end - (is_close ? square(root) - end : square(arriving * per_speed_))) - root_;
  }

  [[nodiscard]] double allowed(const interception& /*met*/) const {
    const double tolerance = task_->tolerance / 4;
    return tolerance / (2 * root_ + sqrt(tolerance));
  }

  bool accepts(const interception& met) { return climb(met.impact_velocity) < 0 || tops_out(met); }

  [[nodiscard]] bool is_only(const interception& met) const {
    const double ceiling = height_ + task_->tolerance / 4;
    return target_height(0) <= ceiling && target_height(met.time) <= ceiling &&
           4 * abs(dot(task_->target.start.acceleration, task_->law.rise)) <= task_->law.gravity;
  }

  [[nodiscard]] bool is_hopeless() const {
    const kinematics<double>& start = task_->target.start;
    const double tolerance = task_->tolerance / 2;
    return height_ < -tolerance || (target_height(0) > height_ + tolerance && climb(start.velocity) >= 0 &&
                                    dot(start.acceleration, law_->up) >= 0);
  }

  goal_sample sample(const interception& met) {
    study(met);
    return sample_of(met, error(met), allowed(met), met.error / (2 * root_ + sqrt(met.error) + 1e-100));
  }

  std::optional<vec> launch(const goal_sample& root) {
    return tops_out(root.met) ? std::optional{root.met.velocity} : std::nullopt;
  }

  /// By a flight to the top, which comes no later than the hit, give or take the tolerance.
  bool tops_out(const interception& met) {
    const result<summit> top = summits_.of(met.velocity, coarsest_jacobian);
    return top && !top->is_cut_short &&
           abs(dot(top->now.position, law_->up) - height_) <= most_miss * task_->tolerance &&
           (top->time <= met.time || target_height(met.time) >= height_ - task_->tolerance);
  }

 private:
  static double signed_root(double value) { return value < 0 ? -sqrt(-value) : sqrt(value); }

  [[nodiscard]] double target_height(double time) const {
    return dot(task_->target.at(time).position, law_->up) + climb({}) * time;
  }

  summit_finder<Physics> summits_;
  double height_;
  double root_;
  double per_speed_;  ///< In vacuum: the root of the height, for each m/s upward
  vec studied_;
  double studied_root_ = 0;
  vec slope_;
  bool has_flown_ = false;
};

/// The highest summit at the problem's speed, and its `direction`. Leaning with the wind saves drag, so this
/// turns the barrel up the gradient of the height.
template <class Physics>
result<summit> highest_summit(const Physics& physics, const aim_problem<>& task, vec& direction) {
  constexpr int most_turns = 40;
  constexpr double jacobian_error = 1e-4;
  const vec& up = physics.motion.up;
  summit_finder summits{physics, task, false};
  const auto height_of = [&](const result<summit>& top) { return dot(top->now.position, up); };
  direction = up;
  result<summit> top = summits.of(up * task.speed, jacobian_error);
  if (!top) return top;
  vec pull = normalized(top->gradient, up) - up;
  double share = 1;
  for (int turns = 0; turns < most_turns &&
                      2 * share * length_squared(pull) * length(top->gradient) * task.speed > task.tolerance;
       ++turns) {
    const vec turned = normalized(direction + pull * share, up);
    const result<summit> other = summits.of(turned * task.speed, jacobian_error);
    if (!other || height_of(other) <= height_of(top)) {
      share /= 2;
      continue;
    }
    // A secant step: what is left of the pull tells how far to follow the next.
    const vec next = normalized(other->gradient, turned) - turned;
    share /= clamped(1 - dot(next, pull) / length_squared(pull), 0.25, 4.0);
    top = other;
    direction = turned;
    pull = next;
  }
  return top;
}

}  // namespace arcshot::detail
