// The forces of a gun that is read at run time.
#pragma once

#include <array>

#include "../runtime/detail/chosen_forces.hpp"

namespace arcshot {

/// A `force_set` as the force of an `artillery`. It owns its drag table, and a gun with none of the forces is
/// as fast as one with `no_force`.
struct any_force : force_set {
  /// What a `fire_control` gives its solvers. It must not outlive this.
  [[nodiscard]] detail::chosen_forces view() const { return detail::chosen_forces{*this}; }

  [[nodiscard]] bool acts() const {
    return !view().joins_gravity() || !detail::is_within(length_squared(steady_acceleration), 0);
  }

  /// Whether any of them is in proportion to the air's density.
  [[nodiscard]] bool is_drag_or_lift() const {
    return !drag_curve.empty() || spin.lift != 0 || spin.curve != 0 || launch_axis_drag != 0;
  }

  void scale_with_density(double factor) {
    for (drag_point& point : drag_curve) point.air_friction *= factor;
    spin.lift *= factor;
    spin.curve *= factor;
    launch_axis_drag *= factor;
  }

  vec3<double> operator()(const departure& start, const state<double>& now, double time) const {
    return view()(start, now, time);
  }
  [[nodiscard]] std::array<double, 2> switch_times() const { return view().switch_times(); }
  [[nodiscard]] std::array<double, 2> corners_around(double low, double high) const {
    return view().corners_around(low, high);
  }
  [[nodiscard]] const char* fault() const { return view().fault(); }
};

}  // namespace arcshot
