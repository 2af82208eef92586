// Tells that a target is out of range under a force, from a few whole flights toward it.
//
// A shot's clearance is the least, over its flight, by which the target is either farther out or higher. A
// shot that hits has none. So the target is out of range if the clearance is positive at every elevation, and
// a fan of elevations closes in on the least until that is sure.
#pragma once

#include <array>
#include <cstddef>
#include <numbers>

#include "../flight/coarse_flight.hpp"
#include "bounds.hpp"
#include "search_end.hpp"

namespace arcshot::detail {

template <force Force>
class elevation_fan {
 public:
  /// The problem must outlive this.
  elevation_fan(const field<Force>& forces, const aim_problem<>& task)
      : flights_{forces, task.law.air_friction},
        law_{forces.law},
        push_{forces.push},
        task_{&task},
        ways_{frame_around(task.law.rise, task.target.start.position)},
        distance_{length(task.target.start.position)},
        lob_time_{task.lob_time()} {
    clearances_.fill(never);
  }

  /// False if it is in doubt.
  bool falls_short() {
    constexpr double wide = 0.25;  // In a vacuum, the best shot gets 8% farther than the first five may.
    if (!is_regular()) return false;
    int best = 0;
    for (const int notch : first_notches) {
      if (clearance(notch) < least) return false;
      if (clearance(notch) < clearance(best)) best = notch;
    }
    for (const int notch : first_notches)  // Lift may give it a second dip.
      if (notch != best && clearance(notch) < clearance(notch + (notch < best ? 3 : -3))) return false;
    if (clearance(best) > wide) return true;
    for (int spacing = 2; spacing > 0 && abs(best) + spacing <= most_notches;) {
      const double middle = clearance(best), lower = clearance(best - spacing);
      const double higher = lower < middle ? never : clearance(best + spacing);
      if (smaller(lower, higher) < least) return false;
      if (smaller(lower, higher) < middle) {
        best += lower < higher ? -spacing : spacing;
      } else if (middle - (larger(lower, higher) - middle) > least) {  // which bounds any convex function
        return true;
      } else {
        spacing /= 2;
      }
    }
    return false;
  }

 private:
  /// Of the distance: five times a flight's tolerance.
  static constexpr double least = 0.02;
  /// Elevations are counted from 45 degrees, in notches of 7.5.
  static constexpr int most_notches = 8;

  static constexpr std::array first_notches{0, -3, 3, -6, 6};

  /// Beyond these limits, random aims have shown sharp dips in the clearance: between shots that pass under a
  /// high target and that fall short, where lift pulls a shot out of a dive, and where a motor starts late.
  [[nodiscard]] bool is_regular() const {
    constexpr double most_slope = 0.25, most_lift = 2, latest_switch = 0.5;
    const aim_problem<>& task = *task_;
    return abs(dot(task.target.start.position, ways_[0])) < most_slope * distance_ &&
           length(task.lift) < most_lift * task.law.gravity &&
           (may_jump<Force> || task.last_switch < latest_switch * lob_time_) &&
           has_two_arcs(task, task.max_time);
  }

  /// As a share of the distance. It is 0 if the flight cannot be followed.
  double clearance(int notch) {
    const int index = notch + most_notches;
    double& known = clearances_[static_cast<std::size_t>(index)];
    if (known == never) known = fly(notch);
    return known;
  }

  ARCSHOT_NOINLINE double fly(int notch) {
    const double elevation = std::numbers::pi / 24 * (6 + notch);
    const aim_problem<>& task = *task_;
    const vec axis = ways_[0] * sin(elevation) + ways_[1] * cos(elevation);
    const vec velocity = axis * (task.speed - task.boost) + task.inherited_velocity + law_->wind;
    const double barrel = task.barrel_time * (task.speed + length(task.inherited_velocity));
    const field<Force> forces{law_, push_, {law_->departure_of(task.muzzle, velocity, axis)}};
    double gap = never;
    const auto goes_on = [&](const knot& from, const knot& to) {
      // Strong lift can make even a low shot loop or circle, and its range then follows no simple curve.
      const vec flow = to.now.velocity - law_->wind;
      const bool has_turned = notch <= 0 && 2 * dot(flow, ways_[1]) < abs(dot(flow, ways_[2]));
      gap = has_turned ? 0 : smaller(gap, least_gap(from, to) - barrel);
      return gap >= least * distance_ && !has_fallen(forces, to);
    };
    const bool is_flown =
        flights_.follow(forces.start, lob_time_, task.max_time, least / 5 * distance_, goes_on);
    return is_flown ? gap / distance_ : 0;
  }

  /// Of one step, in the frame of the air.
  [[nodiscard]] double least_gap(const knot& from, const knot& to) const {
    // A shot that curves would be fired on another heading, and might get a little farther on that.
    constexpr double heading_share = 0.25;
    const kinematics<double>& start = task_->target.start;
    const nodes time = nodes{lobatto_nodes} * (to.time - from.time) + from.time;
    const vec3<nodes> shot = cubic_between(from, to) - vec_cast<nodes>(law_->wind) * time;
    const vec3<nodes> target =
        vec_cast<nodes>(start.position) +
        (vec_cast<nodes>(start.velocity) + vec_cast<nodes>(start.acceleration / 2) * time) * time;
    const auto along = [&](const vec3<nodes>& place, std::size_t way) {
      return dot(place, vec_cast<nodes>(ways_[way]));
    };
    const auto range = [&](const vec3<nodes>& place) {
      return sqrt(square(along(place, 1)) + square(along(place, 2)));
    };
    const nodes aside = along(shot, 2);
    const nodes farther = range(target) - range(shot) - larger(aside, -aside) * heading_share;
    const nodes higher = along(target - shot, 0);
    double gap = -(-larger(farther, higher)).greatest();
    for (std::size_t i = 1; i < node_count; ++i) {
      const double before = farther[i - 1] - higher[i - 1], after = farther[i] - higher[i];
      if (before * after < 0)
        gap = smaller(gap, higher[i - 1] + (higher[i] - higher[i - 1]) * before / (before - after));
    }
    return gap;
  }

  /// Whether a shot is further below the target than its speed could lift it, and stays there: no thrust
  /// holds it up.
  [[nodiscard]] bool has_fallen(const field<Force>& forces, const knot& shot) const {
    const vec& rise = task_->law.rise;
    const vec velocity = shot.now.velocity - law_->wind;
    const vec position = shot.now.position - law_->wind * shot.time;
    const double depth =
        dot(task_->target.at(shot.time).position - position, rise) - between_shots * length(position);
    return shot.time >= task_->last_switch && dot(velocity, rise) < 0 &&
           2 * task_->law.gravity * depth > length_squared(velocity) &&
           task_->target.keeps_pace(shot.time, rise, lasting_fall * dot(velocity, rise)) &&
           dot(forces({shot.now.position, law_->wind}, shot.time), rise) < 0;
  }

  forced_flight<Force> flights_;
  const motion* law_;
  const Force* push_;
  const aim_problem<>* task_;
  std::array<vec, 3> ways_;  ///< Up, toward the target, and aside.
  double distance_;
  double lob_time_;
  std::array<double, 2 * most_notches + 1> clearances_;
};

}  // namespace arcshot::detail
