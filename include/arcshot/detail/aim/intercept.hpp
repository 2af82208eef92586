// For each flight time, one launch meets the target, or comes nearest to it. This follows that launch through
// time.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "shooting.hpp"

namespace arcshot::detail {

/// In the frame of the air.
struct interception {
  double time = 0;
  /// The shot's own. If there is a `shortfall`, it is no real answer: it goes on past the limit in proportion
  /// to that distance, where the real one would grow exponentially or not exist.
  vec velocity{};
  vec rate{};  ///< How `velocity` changes with the time.
  vec impact_velocity{};
  double position_sensitivity = 0;
  double growth = 0;  ///< 1/s: of that
  vec closing{};      ///< The target's velocity relative to the shot.
  vec veering{};      ///< Its acceleration relative to the shot.
  vec position{};     ///< Where the last trial flight ended.
  vec gradient{};     ///< See `speed_gradient`.
  /// How far the fastest launch allowed stays from the target. It is negative if even the slowest overshoots.
  double shortfall = 0;
  double share = 1;           ///< Of the way to the target, if that slides.
  double error = 0;           ///< In the position.
  double jacobian_error = 0;  ///< The share by which `rate` may be off.
};

/// The launches that may be tried: those at least as fast as `slowest`, within a sphere.
struct launch_limits {
  double slowest = 0;
  vec centre;
  double radius = 0;

  [[nodiscard]] bool is_one_speed() const { return slowest == radius; }
  [[nodiscard]] bool is_at_top(const vec& own) const {
    return length_squared(own - centre) >= square(radius) * (1 - 1e-12);
  }
  [[nodiscard]] bool is_at_bottom(const vec& own) const {
    return length_squared(own) < square(slowest) * (1 + 1e-12);
  }

  [[nodiscard]] vec nearest(const vec& own) const {
    if (is_at_top(own)) return centre + (own - centre) * (radius / length(own - centre));
    return is_at_bottom(own) ? normalized(own, {0, 0, 1}) * slowest : own;
  }
};

/// A target that slides along the line from `origin`, as far as a launch of `speed` gets.
struct sliding_line {
  steady_target<double> origin;
  double speed = 0;

  /// `target` as seen from the origin.
  [[nodiscard]] kinematics<double> way(double time, const kinematics<double>& target) const {
    const kinematics<double> base = origin.at(time);
    return {target.position - base.position, target.velocity - base.velocity, target.acceleration};
  }

  /// The point that is `share` of the way to `target`.
  [[nodiscard]] kinematics<double> at(double time, const kinematics<double>& target, double share) const {
    const kinematics<double> base = origin.at(time);
    return {base.position + (target.position - base.position) * share,
            base.velocity + (target.velocity - base.velocity) * share, target.acceleration * share};
  }

  /// The greatest step at which `launch + response * step` has the speed, or else the one at which it is
  /// slowest.
  [[nodiscard]] double step(const vec& launch, const vec& response) const {
    const double a = length_squared(response) + 1e-100;
    const double b = dot(launch, response);
    return (sqrt(larger(square(b) - a * (length_squared(launch) - square(speed)), 0.0)) - b) / a;
  }
};

template <flight_family Flights, moving_target Target>
class interceptor {
 public:
  launch_limits limits;
  std::optional<sliding_line> line;

  /// The first two must outlive this. With `rounds_corners`, velocities are those of the curve that an
  /// engine's straight lines follow.
  interceptor(Flights& flights, const aim_problem<Target>& task, const launch_limits& allowed,
              bool rounds_corners)
      : limits{allowed}, flights_{&flights}, task_{&task}, rounds_corners_{rounds_corners} {}

  /// Whether it has failed, or flown, several times as often as any search needs that can follow its
  /// launches. Where lift folds the front, many launches meet the target at one time, and none can.
  [[nodiscard]] bool is_lost() const {
    constexpr int most_failures = 3, most_trials = std::same_as<Target, steady_target<double>> ? 500 : 50000;
    return failures_ > most_failures || trials_ > most_trials;
  }

  /// Remembers a launch. Each `at` starts from those that are nearest to it in time.
  void suggest(const interception& met) {
    known_[count_++ % known_.size()] = {met.time, met.velocity, met.rate, met.growth};
  }

  [[nodiscard]] kinematics<double> target_at(double time, double share) const {
    const kinematics<double> target = task_->target.at(time);
    return line ? line->at(time, target, share) : target;
  }

  /// The launch that passes within `tolerance` of the target at `time`. If it fails, `error` says by how
  /// much.
  ARCSHOT_NOINLINE interception at(double time, double tolerance, double jacobian_error) {
    flights_->set_accuracy(tolerance / 2, jacobian_error);
    interception met = attempt(time, limits.nearest(predict(time)), tolerance);
    if constexpr (!Flights::is_one_to_one) {
      // Deep inside the front, the far side may be the nearer one.
      const double depth = (limits.radius - length(met.velocity)) * met.position_sensitivity;
      if (limits.is_one_speed() && depth > deep * limits.radius * met.position_sensitivity) {
        const vec opposite = limits.nearest(-met.velocity);
        const vec far_side = flights_->state_after(opposite + task_->inherited_velocity, time).position;
        if (dot(target_at(time, met.share).position - far_side, normalized(met.gradient)) < depth)
          met = attempt(time, opposite, tolerance);
      }
    }
    if (is_within(met.error + length_squared(met.velocity) + length_squared(met.rate), never / 2))
      suggest(met);
    return met;
  }

 private:
  static constexpr int most_flights = Flights::is_one_to_one ? 40 : 20;
  static constexpr int most_far_flights = 3;
  static constexpr double deep = 0.25;  ///< Of the front's radius. No front has been seen to be half as thin.
  static constexpr double back_off = 0.35;  ///< What is left of a step that made the miss greater.
  /// A launch that is held at a limit may be off by this share of its distance from the target.
  static constexpr double slack = 0.03;

  /// Newton's method, with each step kept within the limits.
  interception attempt(double time, vec launch, double tolerance) {
    interception best{.time = time, .error = never};
    double best_excess = never;
    interception nearest;
    double nearest_miss = never;
    vec base = launch;
    double base_miss = never;
    for (int flight = 1, retreats = 0; flight <= most_flights && flights_->broken() == nullptr; ++flight) {
      const auto trial = flights_->fly(launch + task_->inherited_velocity, time);
      ++trials_;
      double share = 1;
      if (line) {
        const vec origin = line->origin.at(time).position;
        share = larger(line->step(launch + trial.correction(origin - trial.now.position),
                                  trial.correction(task_->target.at(time).position - origin)),
                       0.0);
      }
      const kinematics<double> target = target_at(time, share);
      const vec miss = target.position - trial.now.position;
      const double distance = length(miss);
      if (!is_within(distance, base_miss + tolerance) && retreats++ < 3) {
        launch = limits.nearest(base + (launch - base) * back_off);
        continue;
      }
      vec next;
      interception met = corrected(trial, launch, target, next);
      met.share = share;
      if (line && share > 0 && length(met.velocity) > line->speed * (1 + 1e-9)) {
        // The point of the line that is nearest to the front slides along with it.
        const vec response =
            normalized(trial.correction(task_->target.at(time).position - line->origin.at(time).position));
        met.rate -= response * dot(met.rate, response);
      }
      constexpr double easing = 0.25;  // of the tolerance, for each further flight
      // Many flights mean that their own noise is what is left.
      const double excess = met.error / (tolerance * (1 + easing * (flight - 1)) + slack * distance_off(met));
      if constexpr (!Flights::is_one_to_one) met.error += tolerance / 2;
      if (excess <= 1) return met;
      // Far from the front, it matters little where on it the nearest point lies.
      if (const double off = distance_off(met);
          off > deep * limits.radius * met.position_sensitivity && distance < nearest_miss) {
        nearest = met;
        nearest.error = smaller(met.error, slack * off);
        nearest_miss = distance;
      } else if (distance < nearest_miss) {
        nearest_miss = -1;
      }
      if (flight >= most_far_flights && is_between(nearest_miss, 0.0, never / 2) && !Flights::is_one_to_one)
        return nearest;
      if (excess < best_excess) {
        best = met;
        best_excess = excess;
      }
      base = launch;
      base_miss = distance;
      launch = next;
      retreats = 0;
    }
    ++failures_;
    return best;
  }

  /// How far the target is from where any launch that is of interest gets.
  [[nodiscard]] double distance_off(const interception& met) const {
    if (!limits.is_one_speed() && (!Flights::is_one_to_one || task_->speed == 0)) return abs(met.shortfall);
    return larger(met.shortfall, abs(length(met.velocity) - task_->speed) / (length(met.gradient) + 1e-100));
  }

  /// What one trial says of the launch that meets the target, and the `next` launch to try.
  template <std::derived_from<arrival<double>> Arrival>
  ARCSHOT_INLINE interception corrected(const Arrival& trial, const vec& launch,
                                        const kinematics<double>& target, vec& next) const {
    const double sensitivity = trial.position_sensitivity;
    const vec miss = target.position - trial.now.position;
    vec change = trial.correction(miss);
    const bool is_short = limits.is_at_top(launch) && limits.is_at_top(launch + change) &&
                          (limits.is_one_speed() || dot(miss, launch - limits.centre) > 0);
    const bool is_long = !limits.is_one_speed() && limits.is_at_bottom(launch) && dot(change, launch) < 0;
    // Beyond a limit the Jacobian may be nearly singular, so the front is taken as a sphere.
    const bool is_sphere = (is_short || is_long) && !limits.is_one_speed();
    const auto correction = [&](const vec& move) {
      if (!is_sphere) return trial.correction(move);
      if (task_->bends_by_law) return move / sensitivity;
      // Lift turns the front, so that its normal is not along the launch.
      const vec normal = normalized(speed_gradient(trial, launch));
      const double out = dot(move, normal) * ((dot(normal, miss) < 0) == is_short ? -1 : 1);
      return trial.correction(move - normal * dot(move, normal)) + normalized(launch) * (out / sensitivity);
    };
    if (is_sphere) change = correction(miss);
    const bool is_held = is_sphere || limits.is_one_speed();
    next = limits.nearest(is_held ? launch + change : stepped(launch, change, sensitivity));
    // A step toward a slower launch than the slowest must not pass through zero and turn the barrel round.
    if (!limits.is_one_speed() && limits.slowest > 0 && dot(next, launch) < 0.5 * length_squared(launch) &&
        !is_long)
      next = limits.nearest(next + launch * (0.5 - dot(next, launch) / length_squared(launch)));

    constexpr double least_left = 1e-3;  // of a miss, which no Jacobian is trusted to remove
    double error = smaller(length(miss), trial.error_bound(change, 0) + least_left * length(miss));
    if (is_held) {
      const double radius = is_long ? limits.slowest : limits.radius;
      const double move = length(next - launch);
      error = sensitivity * move *
              smaller(trial.jacobian_error + move * length(launch + change - limits.centre) / square(radius),
                      1.0);
    }
    const vec turn = trial.acceleration * (rounds_corners_ ? task_->lag(trial.time) : 0);
    const vec closing = target.velocity - trial.now.velocity - turn;
    const double growth = trial.velocity_sensitivity / sensitivity;
    const double side = is_short ? 1 : -1;
    // Turning the barrel takes up the part of the miss that lies along the front.
    const double beyond =
        is_sphere ? smaller(length(miss), sensitivity * length(launch + change - next)) : length(miss);
    return {.time = trial.time,
            .velocity = launch + change,
            .rate = correction(closing) - change * growth,
            .impact_velocity = trial.velocity_after(is_held ? next - launch : change, 0) + turn,
            .position_sensitivity = sensitivity,
            .growth = growth,
            .closing = closing,
            .veering = target.acceleration - trial.acceleration,
            .position = trial.now.position,
            .gradient = speed_gradient(trial, normalized(is_held ? next : launch + change)),
            .shortfall = is_short || is_long ? side * beyond : 0,
            .error = error,
            .jacobian_error = trial.jacobian_error};
  }

  /// `launch + change`, allowing for a range that goes with the logarithm of the speed under air friction.
  [[nodiscard]] vec stepped(const vec& own, const vec& change, double sensitivity) const {
    constexpr double negligible = 0.05;
    const vec launch = own + task_->inherited_velocity;
    const double speed_squared = length_squared(launch) + 1e-100;
    const double stretch = dot(launch, change) / speed_squared;
    const double friction = task_->law.air_friction * sqrt(speed_squared) * sensitivity;
    if (abs(stretch) < negligible || friction < negligible) return own + change;
    const double bend = -expm1(-friction);
    const double scale = 1 + expm1(smaller(bend * stretch, 3.0)) / bend;
    constexpr double least_turn = 0.2;  // of the step's part across the launch
    return launch * scale +
           (change - launch * stretch) * larger(scale / larger(1 + stretch, 1.0), least_turn) -
           task_->inherited_velocity;
  }

  /// A launch to start from: that in vacuum, one between two that are known, or the nearest one carried on.
  [[nodiscard]] vec predict(double time) const {
    const known_launch *before = nullptr, *after = nullptr;
    for (std::size_t age = 1; age <= known_.size() && age <= count_; ++age) {
      const known_launch& each = known_[(count_ - age) % known_.size()];
      if (each.time <= time && (before == nullptr || each.time > before->time)) before = &each;
      if (each.time > time && (after == nullptr || each.time < after->time)) after = &each;
    }
    if (count_ == 0)
      return (task_->target.at(time).position + task_->law.rise * (task_->law.gravity * square(time) / 2)) /
                 (time + task_->barrel_time) -
             task_->inherited_velocity;
    const auto carried = [&](const known_launch& from) {
      const double wait = time - from.time;
      constexpr double least_stretch = 0.1;  // keeps a long step back from dividing by zero
      return line ? from.velocity
                  : from.velocity + from.rate * (wait / larger(1 + from.growth * wait, least_stretch));
    };
    if (before == nullptr || after == nullptr) return carried(before != nullptr ? *before : *after);
    // The tangents and the chord err by as much, to opposite sides.
    const double share = (time - before->time) / (after->time - before->time);
    const vec mean = carried(*before) * (1 - share) + carried(*after) * share;
    return line ? mean : (mean + before->velocity * (1 - share) + after->velocity * share) / 2;
  }

  struct known_launch {
    double time = 0;
    vec velocity;
    vec rate;
    double growth = 0;
  };

  Flights* flights_;
  const aim_problem<Target>* task_;
  bool rounds_corners_;
  std::array<known_launch, 8> known_;
  std::size_t count_ = 0;
  int failures_ = 0;
  int trials_ = 0;
};

}  // namespace arcshot::detail
