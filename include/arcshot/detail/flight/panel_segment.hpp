// A segment under a force that has no unnamed jumps. It is one panel, whose velocities at the nodes give the
// polynomial directly.
#pragma once

#include "../../result.hpp"
#include "path.hpp"
#include "steady_segment.hpp"

namespace arcshot::detail {

/// Sets the segment's shape, and gives its duration. `tolerance` is that of the whole flight.
template <force Force>
result<double> fit_panel(const smooth_motion<Force>& moves, double tolerance, double longest,
                         segment& fitted) {
  constexpr int most_tries = 60;  // from seconds to below a nanosecond
  // Of the tolerance, for the errors that carry over from all the panels up to the horizon.
  constexpr double lasting_share = 0.1;
  const motion& law = *moves.forces.law;
  const state<double> first{{}, moves.forces.start.velocity};
  const vec airflow = first.velocity - law.wind;
  const double speed = length(airflow);
  // A force that slows the round is taken for a drag, unless it acts on one that is nearly still.
  const double own_drag = -dot(moves.forces.own(first, 0), airflow) / (square(speed) * speed + 1e-100);
  const double friction = law.air_friction + (is_between(own_drag * speed, 0, 10) ? own_drag : 0);
  const double rate = friction * speed + law.linear_drag + sqrt(law.air_friction * law.gravity);
  const double lasting = lasting_share * tolerance;
  panel_demands wanted{lasting, lasting};
  wanted.longest = smaller(longest, segment_limits::most_slowing / (rate + 1e-100));
  for (int tries = 0; tries < most_tries; ++tries) {
    knot reached{0, first, {}};
    stored_panel flown;
    if (!panel_steps<smooth_motion<Force>>{friction, false}.advance(moves, reached, flown,
                                                                    segment_limits::horizon, wanted))
      return force_unbounded;
    const vec3<nodes> moved = (flown.part->u + vec_cast<nodes>(law.wind)) * nodes{reached.time};
    const vec3<nodes> terms{integral_terms(moved.x), integral_terms(moved.y), integral_terms(moved.z)};
    for (std::size_t n = 0; n < node_count; ++n) fitted.terms[n + 1] = at_node(terms, n);
    fitted.terms[0] = {};
    fitted.end_velocity = reached.now.velocity;
    fitted.tick = 0;
    const double allowed = segment_limits::passing_share * tolerance;
    if (fitted.has_converged(allowed + 1e-12 * length(reached.now.position)) && !fitted.weaves(allowed))
      return reached.time;
    wanted.longest = reached.time * segment_limits::shorter;
  }
  return too_many_steps;
}

}  // namespace arcshot::detail
