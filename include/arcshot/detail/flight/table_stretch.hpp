// The stretch of a drag table between two of its points, over which the air friction is linear in the speed.
#pragma once

#include "corners.hpp"
#include "panel.hpp"

namespace arcshot::detail {

class table_stretch {
 public:
  /// The stretch that a flight starts into. Its force must be `push` and a drag table's, at `time`.
  template <force Force>
  table_stretch(const field<Force>& forces, const vec& push, double time) {
    const motion& law = *forces.law;
    const auto friction_at = [&](double speed) {
      return (push.x - forces.own({{}, law.wind + vec{speed, 0, 0}}, time).x) / square(speed);
    };
    const vec airflow = forces.start.velocity - law.wind;
    const double speed = length(airflow);
    const double gain = dot(forces({{}, forces.start.velocity}, time), airflow);
    const double inside = speed * (gain > 0 ? 1 + corner_slack : 1 - corner_slack);
    const auto [below, above] = corners_around(*forces.push, inside, inside * (1 - 1e-15));
    slowest_ = larger(below, 0.0);
    fastest_ = above;
    const double second = smaller(fastest_, 2 * speed + law.metre), first = (slowest_ + second) / 2;
    const double at_first = friction_at(first);
    slope_ = (friction_at(second) - at_first) / (second - first);
    offset_ = at_first - slope_ * first;
    exit_ = gain > 0 ? fastest_ : slowest_;
    if (exit_ > 0 && exit_ < never) {
      // Under drag, one over the speed grows evenly.
      const double more_drag = (friction((speed + exit_) / 2) - friction(speed)) * square(speed) * speed;
      const double wait = (exit_ - speed) * square(speed) / ((gain - more_drag) * exit_ + 1e-100);
      if (wait > 0) likely_duration_ = wait;
    }
  }

  /// 1/m, on top of the weapon's. It goes on in a straight line beyond the stretch.
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE Real friction(const Real& speed) const {
    return speed * slope_ + offset_;
  }

  /// About how long until the flight leaves the stretch.
  [[nodiscard]] double likely_duration() const { return likely_duration_; }

  /// The same from a later speed, which changes at the rate `gain`. It is negative if the flight has left,
  /// and 0 if it has turned back.
  [[nodiscard]] double wait_for_exit(double speed, double gain) const {
    const bool keeps_on = exit_ == fastest_ ? gain > 0 : gain < 0;
    return keeps_on ? (exit_ - speed) / gain : 0;
  }

  /// Whether a flight with these speeds at its nodes stays in the stretch, between the nodes too.
  [[nodiscard]] bool holds(const nodes& speed, bool turns_back) const {
    constexpr double between_nodes = 0.1;  // of the change in speed: twice what a parabola's tip can hide
    const double most = speed.greatest(), least = -(-speed).greatest();
    const double hidden = turns_back ? between_nodes * (most - least) : 0;
    return larger(least - hidden, 0.0) >= slowest_ * (1 - 2 * corner_slack) &&
           most + (exit_ == fastest_ ? hidden : 0) <= fastest_ * (1 + 2 * corner_slack);
  }

 private:
  double slowest_, fastest_;
  double exit_;  ///< The one of those that the flight heads for.
  double slope_, offset_;
  double likely_duration_ = never;
};

}  // namespace arcshot::detail
