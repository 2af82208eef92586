// The fast path for the goals of free_goals.hpp: Newton's method on the launch and the flight time together.
#pragma once

#include <concepts>
#include <optional>

#include "free_goals.hpp"

namespace arcshot::detail {

/// Solves a goal on the local model of one trial flight.
template <std::derived_from<arrival<double>> Arrival>
class model_solver {
 public:
  /// The first two must outlive this. `velocity` is the trial's own launch.
  ARCSHOT_INLINE model_solver(const Arrival& trial, const aim_problem<>& task, const vec& velocity,
                              kinematics<double> target)
      : trial_{&trial},
        velocity_{velocity},
        turn_{trial.acceleration * task.lag(trial.time)},
        longest_wait_{smaller(trial.time, task.max_time - trial.time)},
        wait_{smaller(0.0, longest_wait_)},
        model_{trial, velocity, {target.position, target.velocity - turn_, target.acceleration}} {}

  /// The trial flight itself.
  [[nodiscard]] interception flown() const {
    return {trial_->time, velocity_, model_.v1 - model_.v0 * model_.growth, trial_->now.velocity + turn_,
            trial_->position_sensitivity};
  }

  /// The launch for the wait that was chosen last.
  [[nodiscard]] ARCSHOT_INLINE interception chosen() const { return after(wait_); }
  [[nodiscard]] double wait() const { return wait_; }

  /// Chooses the wait at which the goal's error is zero, by a few secant steps.
  template <class Goal>
  ARCSHOT_INLINE void seek(const Goal& goal) {
    const interception first = after(wait_);
    double error = goal.error(first);
    const double allowed = goal.allowed(first) / 4;
    if (abs(error) <= allowed) return;
    constexpr double first_step = 1e-4;  // of the time, for the first secant
    double before = wait_ - first_step * first.time;
    double error_before = goal.error(after(before));
    for (int tries = 0; tries < 4 && abs(error) > allowed && wait_ != before; ++tries) {
      const double slope = (error - error_before) / (wait_ - before);
      constexpr double later = 0.5;     // of the time, where the secant points the wrong way
      constexpr double earlier = -0.3;  // about its inverse
      const double step = slope > 0 ? -error / slope : (error < 0 ? later : earlier) * (trial_->time + wait_);
      before = wait_;
      error_before = error;
      wait_ = limited(wait_ + step);
      error = goal.error(after(wait_));
    }
  }

  /// Slides the target along `way`, which is its motion for a share of 1, to where the chosen launch has the
  /// line's speed. Gives the share that it has added.
  ARCSHOT_INLINE double slide(const sliding_line& line, const kinematics<double>& way) {
    vec response =
        trial_->correction(steady_target<double>{way}.at(wait_).position) / (1 + model_.growth * wait_);
    const interception now = chosen();
    // The best wait moves with the target, and takes up all that lies along the rate.
    const vec per_rate = wait_ < longest_wait_ ? now.rate / (length_squared(now.rate) + 1e-100) : vec{};
    const double wait_per_share = -dot(response, per_rate);
    response += now.rate * wait_per_share;
    const double step = line.step(now.velocity, response);
    wait_ = limited(wait_ + wait_per_share * step);
    model_.v0 += trial_->correction(way.position * step);
    if (way.velocity != vec{}) model_.v1 += trial_->correction(way.velocity * step);
    if (way.acceleration != vec{}) model_.v2 += trial_->correction(way.acceleration * step);
    return step;
  }

  /// A least value needs the true curve of the launches, and air friction adds two terms to that: it resists
  /// a change along the flight more than one across it, and a launch that turns also gains speed. `launch` is
  /// through the air.
  ARCSHOT_INLINE void add_friction(const vec& launch) {
    const auto lost = [&](const vec& change) {
      return trial_->correction(trial_->velocity_after(change, 0) - trial_->now.velocity) -
             change * model_.growth;
    };
    const vec change = model_.v0 - velocity_;
    const vec stiffening = (trial_->correction(launch) * trial_->position_sensitivity - launch) /
                           (length_squared(launch) + 1e-100);
    const vec rate = model_.v1 - model_.v0 * model_.growth;
    rate_error_ = stiffening * dot(change, rate) + rate * dot(change, stiffening) - lost(change);
    curve_error_ = stiffening * length_squared(rate) - lost(rate) * 2;
  }

 private:
  [[nodiscard]] double limited(double wait) const {
    return smaller(larger(wait, -0.5 * trial_->time), longest_wait_);
  }
  [[nodiscard]] ARCSHOT_INLINE interception after(double wait) const {
    const double stretch = 1 + model_.growth * wait;
    const vec velocity = model_.scaled_launch(wait) / stretch;
    return {
        trial_->time + wait, velocity,
        (model_.v1 + rate_error_ + (model_.v2 + curve_error_) * wait - velocity * model_.growth) / stretch,
        trial_->velocity_after(velocity - velocity_, wait) + turn_, trial_->position_sensitivity * stretch};
  }

  const Arrival* trial_;
  vec velocity_;
  vec turn_;  ///< From the velocity along a straight step to that of the curve.
  double longest_wait_;
  double wait_;
  local_model<double> model_;
  /// Of `v1` and `v2`. They shape only the rate, so that the trial's `error_bound` still holds for a launch.
  vec rate_error_, curve_error_;
};

/// Starts with a trial flight of `start` until `end`. It may fail, but what it finds hits and meets the goal.
template <std::semiregular End, flight_family<double, End> Flights, std::derived_from<free_goal> Goal>
std::optional<interception> newton_free_speed(Flights& flights, const aim_problem<>& task, Goal& goal,
                                              const interception& start, End end) {
  constexpr int most_flights = 16;
  constexpr double accuracy = 0.1;  // of the tolerance, so that `aim` accepts an answer at the edge of range
  vec velocity = start.velocity;
  double share = start.share;

  for (int flight = 0; flight < most_flights; ++flight) {
    const vec launch = velocity + task.inherited_velocity;
    if (!Goal::has_fixed_speed && (!is_within(length_squared(launch), square(goal.top_speed)) ||
                                   length_squared(velocity) < square(task.boost)))
      break;
    const auto trial = flights.fly(launch, end);
    constexpr bool predicts = decltype(trial)::predicts;
    if (flights.broken() != nullptr) break;

    const kinematics<double> whole = task.target.at(trial.time);
    const kinematics<double> target = goal.line ? goal.line->at(trial.time, whole, share) : whole;
    model_solver model{trial, task, velocity, target};
    const double speed = length(launch) + task.law.gravity * trial.position_sensitivity;
    const double allowed = accuracy * task.tolerance_over(trial.position_sensitivity * speed);
    const auto meets_goal = [&](const interception& met) {
      return goal.study(met) && abs(goal.error(met)) <= goal.allowed(met);
    };

    if constexpr (predicts) {
      goal.study(model.flown());
    } else if (interception met = model.flown();
               meets_goal(met) && flight > 0 && trial.error == 0 && met.time <= task.max_time &&
               is_within(length(target.position - trial.now.position), allowed)) {
      met.impact_velocity = trial.now.velocity;
      met.share = share;
      return met;
    }

    if (Goal::minimises && task.law.air_friction > 0) model.add_friction(launch);
    model.seek(goal);
    bool is_sure = true;
    if constexpr (Goal::has_fixed_speed) {
      // It takes turns at the time that needs the least speed, and the share that needs the weapon's.
      const kinematics<double> way = goal.line->way(trial.time, whole);
      for (int round = 0; round < 5; ++round) {
        const double added = model.slide(*goal.line, way);
        share += added;
        model.seek(goal);
        is_sure =
            abs(length(model.chosen().velocity) - task.speed) * trial.position_sensitivity <= allowed / 2;
        if (is_sure) break;
      }
      if (!is_sure && flight > 3) break;
    }
    interception next = model.chosen();
    next.share = share;
    if constexpr (Goal::has_fixed_speed) next.velocity = normalized(next.velocity) * task.speed;
    const vec change = next.velocity - velocity;
    if constexpr (predicts) {
      // The impact velocity is predicted only to first order in the drag.
      const double arriving = length(next.impact_velocity);
      const double lapse = task.law.drag_rate(arriving) * model.wait();
      constexpr double arrival_error = 1e-5;  // radians
      if (is_sure && is_within(trial.error_bound(change, model.wait()), allowed) &&
          square(lapse) * length_squared(next.impact_velocity - trial.now.velocity) <=
              square(arrival_error * arriving) &&
          meets_goal(next))
        return next;
    }
    if (!is_between(next.time, 1e-12, 2 * task.max_time)) break;
    // Only a least value can be an answer for being held at the end of the flight time.
    if (!Goal::minimises && flight > 1 && smaller(trial.time, next.time) >= task.max_time &&
        !meets_goal(next))
      break;
    velocity = next.velocity;
    end = trial.end_after(change, model.wait());
  }
  return std::nullopt;
}

/// What `newton_free_speed` has found, if that is an answer whose rounding stays far below the tolerance.
template <std::derived_from<free_goal> Goal>
std::optional<aim_answer> answer_of(const aim_problem<>& task, Goal& goal,
                                    const std::optional<interception>& met) {
  if (!met || met->share <= 0 || met->time > task.max_time || !goal.accepts(*met) ||
      !is_within(task.rounding_after(met->time, length(met->velocity + task.inherited_velocity)),
                 task.tolerance / 16))
    return std::nullopt;
  return aim_answer{{normalized(met->velocity, task.law.rise), met->time, met->impact_velocity},
                    length(met->velocity),
                    met->share};
}

/// Newton's method from a sample of the search. It is made for an error that rises.
template <flight_family Flights, std::derived_from<free_goal> Goal>
std::optional<aim_answer> newton_from(Flights& flights, const aim_problem<>& task, Goal& goal,
                                      interception start, bool is_rising) {
  if (!is_rising) return std::nullopt;
  if (Goal::has_fixed_speed) start.velocity = normalized(start.velocity) * task.speed;
  flights.follow_newton(false);
  return answer_of(task, goal, newton_free_speed(flights, task, goal, start, start.time));
}

/// Solves the goal for the smooth equivalent, by the quickest flights that it has.
template <std::derived_from<free_goal> Goal>
std::optional<interception> solve_smoothly(const aim_problem<>& task, Goal& goal, const guess<double>& start,
                                           double share) {
  const interception first{.velocity = start.velocity, .position_sensitivity = start.time, .share = share};
  if (task.law.air_friction == 0) {
    linear_flights<double> flights{{}, task.law, 0};
    return newton_free_speed(flights, task, goal, first, start.time);
  }
  std::optional<interception> found;
  double extent =
      2 * (length(start.velocity + task.inherited_velocity) + task.law.gravity * start.time) * start.time;
  // The panels are sized for the guess, so a much longer answer is found once more.
  for (int pass = 0; pass < 2; ++pass) {
    constexpr double quadrature_share = 0.05;  // of the tolerance
    drag_flights<double> flights{
        {}, task.law, 0, limits_for(quadrature_share * task.tolerance / (extent + task.tolerance))};
    found = newton_free_speed(flights, task, goal, first, drag_end<double>{start.h, start.time});
    const double needed = found ? length(found->velocity + task.inherited_velocity) * found->time : 0;
    if (needed <= extent) break;
    extent = 2 * needed;
  }
  return found;
}

}  // namespace arcshot::detail
