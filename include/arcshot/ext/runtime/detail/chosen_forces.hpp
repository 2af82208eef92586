// One force type that stands for any of the library's forces.
#pragma once

#include <array>
#include <optional>

#include "../settings.hpp"

namespace arcshot::detail {

/// A `force_set` as a force. It looks at the set's drag table, which must outlive it.
class chosen_forces {
 public:
  static constexpr bool works_in_lanes = true;

  chosen_forces() = default;
  explicit chosen_forces(const force_set& set)
      : steady_{set.steady_acceleration},
        motor_{set.motor},
        curve_{set.drag_curve},
        air_{set.thin_air},
        spin_{set.spin},
        axis_drag_{set.launch_axis_drag},
        has_motor_{!is_within(motor_.thrust, 0)},
        has_spin_{!is_within(spin_.lift, 0) || !is_within(spin_.curve, 0)},
        has_axis_drag_{!is_within(axis_drag_.coefficient, 0)} {}

  /// Whether it is no more than its steady acceleration.
  [[nodiscard]] bool joins_gravity() const { return !has_motor_ && changes_only_at_switches(); }

  /// Whether it is no more than that and a motor, which a pool flies faster.
  [[nodiscard]] bool changes_only_at_switches() const { return !has_curve() && is_steady_but_for_tables(); }
  [[nodiscard]] bool is_steady_but_for_tables() const { return !air_ && !has_spin_ && !has_axis_drag_; }

  template <class Departure, real Real>
  ARCSHOT_INLINE vec3<Real> operator()(const Departure& start, const state<Real>& now, Real time) const {
    vec3<Real> pushed = vec_cast<Real>(steady_.acceleration);
    if (has_motor_) pushed += motor_(start, now, time);
    return changes_only_at_switches() ? pushed : with_air(pushed, start, now, time);
  }

  [[nodiscard]] std::array<double, 2> switch_times() const {
    return has_motor_ ? motor_.switch_times() : std::array<double, 2>{};
  }

  template <real Real>
  [[nodiscard]] std::array<Real, 2> corners_around(Real low, Real high) const {
    return curve_.corners_around(low, high);
  }

  [[nodiscard]] detail::fault fault() const {
    ARCSHOT_CHECK(steady_.fault());
    ARCSHOT_CHECK(motor_.fault());
    if (has_curve()) ARCSHOT_CHECK(curve_.fault());
    if (air_) ARCSHOT_CHECK(air_->fault());
    ARCSHOT_CHECK(spin_.fault());
    return axis_drag_.fault();
  }

 private:
  /// Out of line, for the size of the code. It takes copies, so that a motor alone needs no state in memory.
  template <class Departure, real Real>
  ARCSHOT_NOINLINE vec3<Real> with_air(vec3<Real> pushed, const Departure& start, state<Real> now,
                                       Real time) const {
    force_parts<Real> parts{{}, pushed};
    if (has_curve()) parts.aerodynamic += curve_(start, now, time);
    if (has_spin_) parts.aerodynamic += spin_(start, now, time);
    if (has_axis_drag_) parts.aerodynamic += axis_drag_(start, now, time);
    if (!air_) return parts.aerodynamic + parts.other;
    parts.density = parts_of(*air_, start, now, time).density;
    return parts.total(start, now.velocity);
  }

  [[nodiscard]] bool has_curve() const { return !curve_.table.empty(); }

  steady_acceleration steady_;
  motor motor_;
  drag_curve curve_;
  std::optional<thin_air> air_;
  spin spin_;
  launch_axis_drag axis_drag_;
  bool has_motor_ = false;
  bool has_spin_ = false;
  bool has_axis_drag_ = false;
};

}  // namespace arcshot::detail
