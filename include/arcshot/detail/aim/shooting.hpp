// Trial flights for physics that no formula gives, with a Jacobian from further flights.
//
// A back end supplies a shooter: `fly(leg, time, panel_demands)` gives an arrival over the ground, with
// `position_sensitivity` set if the Jacobian is just that number; and it has `broken()` and `work()`.
#pragma once

#include <array>
#include <cstddef>

#include "../flight/exact_flights.hpp"
#include "../flight/panel_steps.hpp"
#include "smooth.hpp"

namespace arcshot::detail {

/// A right-handed set of unit vectors: `first`, then the one nearest to `towards`, then their cross product.
inline std::array<vec, 3> frame_around(const vec& first, const vec& towards) {
  vec third = cross(first, towards);
  if (length_squared(third) <= 1e-28 * length_squared(towards) + 1e-36)
    third = cross(first, abs(first.x) < 0.6 ? vec{1, 0, 0} : vec{0, 1, 0});
  const vec second = normalized(cross(third, first));
  return {first, second, cross(first, second)};
}

/// A 3 x 3 matrix, by its columns.
struct matrix {
  vec x, y, z;

  static constexpr matrix times_identity(double factor) {
    return {{factor, 0, 0}, {0, factor, 0}, {0, 0, factor}};
  }
  constexpr vec operator*(const vec& v) const { return x * v.x + y * v.y + z * v.z; }

  constexpr matrix operator*(double factor) const { return {x * factor, y * factor, z * factor}; }

  /// Adds the product of a column and a row.
  constexpr void add(const vec& column, const vec& row) {
    *this = {x + column * row.x, y + column * row.y, z + column * row.z};
  }
};

/// The share by which a Jacobian may be off, and differences of flights still mean something.
inline constexpr double coarsest_jacobian = 0.03;

/// This share of a shot's last speed counts with its launch speed, so that a dropped shot has a size too.
inline constexpr double fall_share = 0.1;

struct shooting_arrival : arrival<double> {
  matrix inverse_jacobian{};
  matrix velocity_coupling{};  ///< The Jacobian of the velocity, less `velocity_sensitivity`.
  double error = 0;            ///< How far the position may be off, beyond what was asked for.
  double jacobian_error = 0;   ///< The share by which the Jacobian may be off.
  double speed = 0;            ///< Of the launch, and never quite zero.

  static constexpr bool predicts = false;

  [[nodiscard]] vec correction(const vec& miss) const { return inverse_jacobian * miss; }
  [[nodiscard]] double end_after(const vec& /*change*/, double wait) const { return time + wait; }
  [[nodiscard]] vec velocity_after(const vec& change, double wait) const {
    return now.velocity + change * velocity_sensitivity + velocity_coupling * change + acceleration * wait;
  }
  [[nodiscard]] double error_bound(const vec& change, double wait) const {
    const double size = length(change);
    return (position_sensitivity * size + length(now.velocity) * abs(wait)) *
           (jacobian_error + size / speed + abs(wait) / time);
  }
};

/// The unit normal of the front where a launch along `direction` arrives, times the speed gained for each
/// metre along it.
template <std::derived_from<arrival<double>> Arrival>
vec speed_gradient(const Arrival& trial, const vec& direction) {
  return {dot(direction, trial.correction({1, 0, 0})), dot(direction, trial.correction({0, 1, 0})),
          dot(direction, trial.correction({0, 0, 1}))};
}

template <class Shooter>
class shooting_flights {
 public:
  /// Whether just one launch meets a place at a time. A speed cap, a motor or a coarse step can break that,
  /// so an aim at a fixed speed then flies only at that speed.
  static constexpr bool is_one_to_one = false;

  /// The physics must outlive it. With a fixed speed, the Jacobian has a stand-in for a change of speed: a
  /// move along the front's normal.
  template <class Physics, moving_target Target>
  shooting_flights(const Physics& physics, const aim_problem<Target>& task, bool speed_is_free)
      : shooter_{physics.shooter(task.law.air_friction)},
        air_{&physics.motion},
        law_{task.law},
        notes_{task},
        inherited_{task.inherited_velocity},
        barrel_time_{task.barrel_time},
        speed_is_free_{speed_is_free},
        newtons_tolerance_{task.tolerance / 8},
        target_speed_{length(start_of(task.target).velocity)},
        target_acceleration_{length(start_of(task.target).acceleration)} {}

  /// Null, or why a flight failed. No arrival means anything after that.
  [[nodiscard]] const failure* broken() const {
    constexpr double most_flights_of_most_steps = 5;
    return shooter_.work() > most_flights_of_most_steps * most_steps ? &too_many_steps : shooter_.broken();
  }

  /// Sets how far the following positions may be off, and by what share their Jacobians. Until this is called
  /// the flights are those of Newton's method: each is only as accurate as the step to it calls for.
  void set_accuracy(double tolerance, double jacobian_error) {
    tolerance_ = tolerance;
    jacobian_error_ = jacobian_error;
    mode_ = mode::fixed;
    is_coarse_ = false;
  }

  /// Back to the flights of Newton's method, whose Jacobians come from further flights or from an estimate.
  void follow_newton(bool estimates) {
    mode_ = estimates ? mode::estimates : mode::differences;
    tolerance_ = newtons_tolerance_;
    is_coarse_ = false;
    is_first_ = true;
  }

  [[nodiscard]] const shooting_arrival& last() const { return last_; }
  [[nodiscard]] vec last_launch() const { return last_own_; }

  ARCSHOT_INLINE shooting_arrival fly(const vec& velocity, double time) {
    const vec own = velocity - inherited_;
    if (mode_ == mode::estimates) {
      last_ = with_estimate(own, time);
    } else if (mode_ == mode::differences) {
      last_ = with_newtons_accuracy(own, time);
    } else {
      last_ = with_differences(own, time, tolerance_);
    }
    last_own_ = own;
    is_first_ = false;
    return last_;
  }

  /// A flight with no Jacobian.
  state<double> state_after(const vec& velocity, double time) {
    return shoot(velocity - inherited_, time, {tolerance_, tolerance_}).now;
  }

 private:
  ARCSHOT_INLINE arrival<double> shoot(const vec& own, double time, panel_demands wanted) {
    wanted.is_coarse = is_coarse_;
    const vec axis = normalized(own, air_->up);
    const vec velocity = own - axis * notes_.boost + inherited_ + air_->wind;
    arrival<double> end =
        shooter_.fly({air_->departure_of(notes_.muzzle + own * barrel_time_, velocity, axis)}, time, wanted);
    end.now = {end.now.position + (own + inherited_) * barrel_time_ - air_->wind * time,
               end.now.velocity - air_->wind};
    return end;
  }

  /// Whether the shooter knew the Jacobian.
  bool has_own_jacobian(shooting_arrival& end) const {
    if (end.position_sensitivity == 0) return false;
    end.position_sensitivity += barrel_time_;
    end.inverse_jacobian = matrix::times_identity(1 / end.position_sensitivity);
    return true;
  }

  shooting_arrival with_newtons_accuracy(const vec& own, double time) {
    const double extent = length(own) * (last_.time > 0 ? last_.position_sensitivity : time) + tolerance_;
    constexpr double direction_error = 4e-6;  // radians: under half of what `newton_fixed_speed` allows
    const double least = smaller(tolerance_, direction_error * extent) / 2;
    const double step =
        is_first_ ? first_step_ : length(own - last_own_) / last_.speed + abs(time - last_.time) / time;
    constexpr double loosest = 1e-3;  // of the flight
    // The next step is about a tenth of this one, and the error of a least value the square of that.
    const double tolerance = larger(least, loosest * smaller(square(step), 1.0) * extent);
    jacobian_error_ = clamped(sqrt(tolerance / extent), 1e-6, coarsest_jacobian);
    shooting_arrival end = with_differences(own, time, tolerance);
    end.error = tolerance > least && end.jacobian_error > 0 ? tolerance : 0;
    return end;
  }

  ARCSHOT_NOINLINE shooting_arrival with_differences(const vec& own, double time, double allowed) {
    // A change of some share errs by that share, and flights have to be accurate to its square.
    const double speed = length(own);
    const double extent = speed * coasting_time(law_.drag_rate(length(own + inherited_)), time);
    constexpr double finest = 1e-3;  // of what is allowed, however fine the differences
    const double tolerance = clamped(square(jacobian_error_) * extent, finest * allowed, allowed);
    constexpr double close_look = 1e-5;  // of the flight: it may be an answer
    const bool is_close = tolerance < close_look * extent || tolerance <= newtons_tolerance_;
    is_coarse_ = !is_close;
    const bool looks = time > looked_until_ || is_close;
    looked_until_ = larger(looked_until_, time);
    shooting_arrival end{shoot(own, time, {tolerance, last_iteration * tolerance, is_close, false, looks})};
    end.speed = speed + fall_share * length(end.now.velocity) + 1e-30;
    if (has_own_jacobian(end)) return end;
    const double moved = length(own - measured_own_) / end.speed + abs(time - measured_.time) / time;
    if (moved + measured_.jacobian_error > 3 * jacobian_error_ || measured_.time == 0) {
      measured_ = end;
      measured_own_ = own;
      measure({tolerance, last_iteration * tolerance, false}, moved);
      return measured_;
    }
    end.position_sensitivity = measured_.position_sensitivity;
    end.velocity_sensitivity = measured_.velocity_sensitivity;
    end.inverse_jacobian = measured_.inverse_jacobian;
    end.velocity_coupling = measured_.velocity_coupling;
    end.jacobian_error = moved + measured_.jacobian_error;
    return end;
  }

  /// Completes `measured_` by forward differences. It has `moved` by this share since the last time.
  void measure(const panel_demands& wanted, double moved) {
    shooting_arrival& end = measured_;
    const double step = jacobian_error_ * end.speed;
    const std::array<vec, 3> ways = frame_around(normalized(measured_own_, air_->up), law_.rise);
    const auto derivative = [&](const vec& way, double change) {
      const state<double> other = shoot(measured_own_ + way * change, end.time, wanted).now;
      return state<double>{(other.position - end.now.position) / change,
                           (other.velocity - end.now.velocity) / change};
    };
    const auto [b, b_rate] = derivative(ways[1], step);
    const auto [c, c_rate] = sideways_derivative(ways[2], moved, [&] { return derivative(ways[2], step); });
    const double area = length(cross(b, c)) + 1e-200;
    const vec normal = cross(b, c) / area;
    end.position_sensitivity = sqrt(area);
    const double growth =
        (dot(b, b_rate) + dot(c, c_rate)) / (length_squared(b) + length_squared(c) + 1e-200);
    end.velocity_sensitivity = larger(growth, 0.0) * end.position_sensitivity;
    end.velocity_coupling.add(b_rate - ways[1] * end.velocity_sensitivity, ways[1]);
    end.velocity_coupling.add(c_rate - ways[2] * end.velocity_sensitivity, ways[2]);
    vec a = normal * end.position_sensitivity;
    if (speed_is_free_) {
      // A slower launch, because the speed cap may undo a faster one. Near the cap even that has little
      // effect.
      const state<double> faster =
          derivative(ways[0], length(measured_own_) - step > notes_.boost ? -step : step);
      end.velocity_coupling.add(faster.velocity - ways[0] * end.velocity_sensitivity, ways[0]);
      a = faster.position;
      constexpr double least_effect = 1e-4;  // keeps the Jacobian invertible
      const double least = least_effect * end.position_sensitivity;
      if (abs(dot(a, normal)) < least) a += normal * (least - dot(a, normal));
    }
    const double per_volume = 1 / (dot(a, normal) * area + 1e-300);
    end.inverse_jacobian = {};
    end.inverse_jacobian.add(ways[0] * per_volume, cross(b, c));
    end.inverse_jacobian.add(ways[1] * per_volume, cross(c, a));
    end.inverse_jacobian.add(ways[2] * per_volume, cross(a, b));
    end.jacobian_error = jacobian_error_;
  }

  /// Most forces are alike on every heading, and then the estimate is this derivative. So its last measured
  /// error is carried on, and `by_flight` is spared. What that leaves counts only with the sideways share of
  /// the motion.
  template <std::invocable Flight>
  state<double> sideways_derivative(const vec& side, double moved, Flight by_flight) {
    shooting_arrival like = measured_;
    estimate_sensitivity(like, measured_own_ + inherited_);
    const state<double> estimate{side * like.position_sensitivity, side * like.velocity_sensitivity};
    const double sideways =
        abs(dot(like.now.velocity, side)) + target_speed_ + target_acceleration_ * like.time;
    side_error_ += asymmetry_ * smaller(moved, 1.0);
    constexpr double most_later = 2;  // times the time that was measured, since a force may change with it
    constexpr double steep = 0.95;    // the sine of 72 degrees: above it a heading means little
    if (abs(dot(measured_own_, law_.rise)) > steep * length(measured_own_) ||
        side_error_ > coarsest_jacobian || like.time > most_later * side_time_ ||
        square(side_error_ * sideways) > square(jacobian_error_) * length_squared(like.now.velocity)) {
      const state<double> flown = by_flight();
      side_rest_ = {(flown.position - estimate.position) / like.position_sensitivity,
                    flown.velocity - estimate.velocity};
      asymmetry_ = length(side_rest_.position);
      side_error_ = jacobian_error_ / 2;
      side_time_ = like.time;
    }
    return {estimate.position + side_rest_.position * like.position_sensitivity,
            estimate.velocity + side_rest_.velocity};
  }

  /// One flight, with an estimate for a Jacobian. Its panels' iterations go on side by side with Newton's, so
  /// only one that may be the last has to converge and be checked.
  ARCSHOT_INLINE shooting_arrival with_estimate(const vec& own, double time) {
    // The two factors are the fastest in a sweep over the benchmarks with forces and ticks.
    constexpr double slowest_convergence = 4;  // times the last step's
    constexpr double share_of_step = 0.03;     // what an earlier flight's last iteration may change
    const double step = is_first_ ? length(own) * time
                                  : length(own - last_own_) * last_.position_sensitivity +
                                        length(last_.now.velocity) * abs(time - last_.time);
    const bool may_be_last =
        !is_first_ && square(step) <= slowest_convergence * tolerance_ * larger(last_step_, step);
    last_step_ = step;
    const double iteration_tolerance =
        larger(last_iteration * tolerance_, may_be_last ? 0 : share_of_step * step);
    shooting_arrival end{
        shoot(own, time, {tolerance_, iteration_tolerance, may_be_last, false, may_be_last})};
    end.error = may_be_last ? 0 : never;
    end.speed = is_first_ ? length(own) : last_.speed;
    if (has_own_jacobian(end)) return end;
    end.jacobian_error = estimate_error;
    estimate_sensitivity(end, own + inherited_);
    end.inverse_jacobian = matrix::times_identity(1 / end.position_sensitivity);
    if (speed_is_free_ && !is_first_) update_by_broyden(end, own - last_own_);
    return end;
  }

  /// No estimate knows how a force responds to the speed. At a fixed speed this costs more than it gains,
  /// since it takes the error of the panels' iterations for a part of the Jacobian.
  void update_by_broyden(shooting_arrival& end, const vec& change) const {
    end.inverse_jacobian = last_.inverse_jacobian * (last_.position_sensitivity / end.position_sensitivity);
    // What is left of the move after the wait's share is the change's, if that stands out from the share's
    // error.
    const double wait = end.time - last_.time;
    const double unexplained = abs(wait) * (abs(wait) * length(end.acceleration - last_.acceleration) / 4 +
                                            notes_.corner_time * length(end.acceleration));
    if (length(change) * last_.position_sensitivity <= unexplained + 4 * tolerance_) return;
    const vec seen = end.correction(end.now.position - last_.now.position -
                                    (end.now.velocity + last_.now.velocity) * (wait / 2));
    const double overlap = dot(change, seen);
    constexpr double least_overlap = 0.25;  // below it, the update would more than quadruple a step
    if (overlap > least_overlap * length_squared(change))
      end.inverse_jacobian.add((change - seen) / overlap, speed_gradient(end, change));
  }

  /// Under drag alone, the level parts of position and velocity are the launch's times the two sensitivities.
  /// For a steep shot, which has no level parts to speak of, the smooth equivalent stands in.
  ARCSHOT_INLINE void estimate_sensitivity(shooting_arrival& end, const vec& velocity) const {
    const vec level = velocity - law_.rise * dot(velocity, law_.rise);
    constexpr double steep_share = 1e-3;  // the squared sine of 2 degrees
    const double steep = steep_share * square(end.speed);
    const double per_level = 1 / (length_squared(level) + steep);
    const double kept = 1 / (1 + law_.drag_rate(end.speed) * end.time / 2);
    const double time = end.time * kept + barrel_time_;
    constexpr double least_share = 0.1;  // of the smooth equivalent, since lift can turn a shot back
    end.position_sensitivity =
        larger((dot(end.now.position, level) + steep * time) * per_level, least_share * time);
    end.velocity_sensitivity = larger((dot(end.now.velocity, level) + steep * square(kept)) * per_level, 0.0);
  }

  /// What a panel's last iteration may change, in tolerances. That is far more than it leaves.
  static constexpr double last_iteration = 4;

  Shooter shooter_;
  const motion* air_;
  still_air<double> law_;
  physics_notes notes_;
  vec inherited_;
  double barrel_time_;
  bool speed_is_free_;
  enum class mode : std::uint8_t { differences, estimates, fixed } mode_ = mode::differences;
  double newtons_tolerance_;
  double tolerance_ = newtons_tolerance_;
  bool is_first_ = true;    ///< Of the flights of Newton's method.
  bool is_coarse_ = false;  ///< Of the last flight, and so of those that go with it.
  double jacobian_error_ = 1e-3;
  double looked_until_ = 0;  ///< For jumps of the force.
  double last_step_ = 0;
  static constexpr double first_step_ = 0.3;
  shooting_arrival last_;
  vec last_own_;
  shooting_arrival measured_;
  vec measured_own_;
  double target_speed_;
  double target_acceleration_;
  state<double> side_rest_;  ///< What the estimate left out of the last sideways derivative,
  double side_time_ = 0;     ///< at this time,
  double asymmetry_ = 0;     ///< as a share of it.
  double side_error_ = 0;
};

/// The fast path at a fixed speed, from a guess. An estimated Jacobian serves wherever the target clearly
/// crosses the front; near the edge of range it takes a measured Jacobian to tell which way, or whether at
/// all.
template <class Physics, moving_target Target>
ARCSHOT_NOINLINE newton_result<double> shoot_at_fixed_speed(const Physics& physics,
                                                            const aim_problem<Target>& task,
                                                            const guess<double>& start, bool high) {
  auto flights = physics.flights(task, false);
  vec velocity = normalized(start.velocity, task.law.rise) * task.speed;
  flights.follow_newton(true);
  newton_result<double> found = newton_fixed_speed<double>(
      flights, task, velocity, clamped(start.time, 1e-12, task.max_time), high, true);
  const shooting_arrival& end = flights.last();
  if (found.found) {
    found.found = crosses_clearly(speed_gradient(end, found.hit.direction),
                                  task.target.at(end.time).velocity - end.now.velocity, end.jacobian_error);
  }
  if (!found.found && flights.broken() == nullptr && is_between(end.time, 1e-12, task.max_time)) {
    flights.follow_newton(false);
    found = newton_fixed_speed<double>(flights, task, flights.last_launch(), end.time, high, true);
  }
  return flights.broken() == nullptr ? found : newton_result<double>{};
}

}  // namespace arcshot::detail
