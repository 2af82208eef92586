// Tells whether a step rule's brake may act on a flight, which then has to be taken tick by tick.
#pragma once

#include "../math/collocation.hpp"
#include "engine_rule.hpp"

namespace arcshot::detail {

/// Its velocities are those between ticks, over the ground.
class engine_brake {
 public:
  /// Within a tick, the substeps stray from the line of its velocity by no more than gravity adds.
  ARCSHOT_INLINE explicit engine_brake(const engine_rule& rule)
      : safe_speed_{rule.has_brake() ? rule.brake_speed + (rule.braking + length(rule.gravity)) * rule.step
                                     : 0} {}

  [[nodiscard]] bool exists() const { return safe_speed_ > 0; }

  /// While the velocity moves along a line.
  [[nodiscard]] ARCSHOT_INLINE bool may_act(const vec& from, const vec& to) const {
    return exists() && room(from, to, safe_speed_) < 0;
  }

  /// Under drag and a steady pull along the unit vector `way`. Only the velocity across that moves along a
  /// line.
  [[nodiscard]] ARCSHOT_INLINE bool may_act(const vec& from, const vec& to, const vec& way) const {
    return may_act(from - way * dot(from, way), to - way * dot(to, way));
  }

  /// If it may act within a panel, makes the panel's `margin` run out at the last node before that.
  ARCSHOT_NOINLINE void lower(nodes& margin, const vec3<nodes>& velocity) const {
    // Of the change between two nodes: the sag of an arc of 45 degrees, which is more than a panel can hold.
    constexpr double most_sag = 0.1;
    const auto earlier = [](const nodes& v) {
      return nodes::joined({v[0], v[0], v[1], v[2], v[3], v[4], v[5], v[6]});
    };
    const vec3<nodes> before{earlier(velocity.x), earlier(velocity.y), earlier(velocity.z)};
    const nodes left = room(before, velocity, safe_speed_ + length(velocity - before) * most_sag);
    if (!left.is_positive()) margin = smaller(left, 0.0);
  }

 private:
  /// Negative if a line of velocities is anywhere slower than `speed`. At a share s of the way, the
  /// difference of their squares is a (1 - s)^2 + 2 b s (1 - s) + c s^2.
  template <real Real>
  ARCSHOT_INLINE static Real room(const vec3<Real>& from, const vec3<Real>& to, const Real& speed) {
    const Real limit = square(speed);
    const Real a = length_squared(from) - limit, b = dot(from, to) - limit, c = length_squared(to) - limit;
    return smaller(a, a * c - square(smaller(b, 0.0)));
  }

  double safe_speed_;  ///< It leaves alone a tick that is faster than this throughout; 0 for no brake.
};

}  // namespace arcshot::detail
