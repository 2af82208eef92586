// Fits a segment to a back end's own path, so that it serves every integrator and force.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>

#include "../../forces.hpp"
#include "../../integrators.hpp"
#include "brief_segment.hpp"
#include "panel_segment.hpp"

namespace arcshot::detail {

inline constexpr node_row even_nodes{1. / 8, 2. / 8, 3. / 8, 4. / 8, 5. / 8, 6. / 8, 7. / 8, 1};

/// Places on a path, from its start: at the even nodes, and at `inset` from either end for a check.
struct path_samples {
  static constexpr std::size_t early = 0, late = node_count;

  double inset;
  std::array<vec, node_count + 2> places{};  ///< In order of time.

  [[nodiscard]] double share(std::size_t index) const {
    if (index == early || index == late) return index == early ? inset : 1 - inset;
    return index < late ? even_nodes[index - 1] : 1;
  }

  ARCSHOT_NOINLINE void shape(segment& fitted) const {
    for (double vec::* const part : {&vec::x, &vec::y, &vec::z}) {
      node_row means;
      for (std::size_t i = 0; i < node_count; ++i)
        means[i] = places[i + 1 < late ? i + 1 : late + 1].*part / even_nodes[i];
      const nodes terms = powers_of<even_nodes>(nodes{means});
      for (std::size_t n = 0; n < node_count; ++n) fitted.terms[n + 1].*part = terms[n];
    }
    fitted.terms[0] = {};
    fitted.tick = 0;
  }

  [[nodiscard]] ARCSHOT_NOINLINE bool is_near(const segment& fitted, double allowed) const {
    constexpr double rounding = 1e-22;  // of a squared length: what evenly spaced points make of a double's
    double gap_squared = 0;
    for (const std::size_t index : {early, late})
      gap_squared += length_squared(fitted.curve(share(index)) - places[index]);
    return gap_squared <= square(allowed) + rounding * length_squared(places.back()) &&
           !fitted.weaves(allowed);
  }
};

/// `Path` is a back end's cursor, from where the segment starts. Each fit gives the segment's duration.
template <class Path>
class path_fit {
 public:
  /// `allowed` is how far the segment may be from the path.
  path_fit(Path& course, segment& fitted, double allowed)
      : course_{&course}, fitted_{&fitted}, allowed_{allowed} {}

  double smooth(double longest) {
    constexpr int most_tries = 60;  // from seconds to below a nanosecond
    double duration = smaller(longest, course_->end_of_step(0));
    for (int tries = 0; tries < most_tries && !fits(duration, duration / (3 * spaces)); ++tries)
      duration *= segment_limits::shorter;
    return duration;
  }

  /// For an integrator that has to end on its own next step.
  double one_step() {
    const double duration = course_->end_of_step(0);
    fits(duration, 0);
    return duration;
  }

  /// For a path of straight lines: whole ticks, up to `longest`, but at least one.
  double ticks(double tick, double longest) {
    constexpr double most_apart = 16;  // ticks: more would mostly be flown in vain, past the next hit
    if (longest < spaces * tick) {
      const state<double> next = course_->at(tick);
      *fitted_ = segment::straight(0, tick, {}, next.position, next.velocity);
      return tick;
    }
    auto apart = static_cast<int>(smaller(longest / (spaces * tick), most_apart));
    for (int half = apart / 2; !fits(spaces * apart * tick, half * tick); half /= 2) apart = half;
    fitted_->tick = tick;
    return spaces * apart * tick;
  }

 private:
  static constexpr double spaces = segment::degree;

  /// The polynomial strays most between its first two points and its last two, so it is checked `inset` from
  /// each end. With no inset there is nothing to check.
  ARCSHOT_NOINLINE bool fits(double duration, double inset) {
    path_samples samples{inset / duration};
    for (std::size_t i = 0; i < samples.places.size(); ++i) {
      const state<double> now = course_->at(samples.share(i) * duration);
      samples.places[i] = now.position;
      fitted_->end_velocity = now.velocity;
    }
    samples.shape(*fitted_);
    return inset == 0 || course_->broken() != nullptr || samples.is_near(*fitted_, allowed_);
  }

  Path* course_;
  segment* fitted_;
  double allowed_;
};

/// Whether a force is the same everywhere, and changes only at its `switch_times`.
template <class Force>
inline constexpr bool is_steady_between_switches =
    is_steady<Force> || requires { requires Force::is_steady_between_switches; };

template <combined_force Force>
inline constexpr bool is_steady_between_switches<Force> =
    is_steady_between_switches<decltype(Force::first)> && is_steady_between_switches<decltype(Force::second)>;

/// Whether it is like that but for drag tables, or may say so at run time.
template <class Force>
inline constexpr bool is_steady_but_for_tables =
    is_steady_between_switches<Force> || std::same_as<Force, drag_curve> ||
    requires { &Force::is_steady_but_for_tables; };

template <combined_force Force>
inline constexpr bool is_steady_but_for_tables<Force> =
    is_steady_but_for_tables<decltype(Force::first)> && is_steady_but_for_tables<decltype(Force::second)>;

/// For such a force. It gives the duration, or 0 if the speed turns back close to a point of a table.
template <force Force>
double fit_by_table(const field<Force>& forces, double tolerance, double longest, segment& fitted) {
  if constexpr (requires { forces.push->is_steady_but_for_tables(); })  // chosen at run time
    if (!forces.push->is_steady_but_for_tables()) return 0;
  const double steady = smaller(longest, forces.next_switch(0));
  const vec push = forces.own({{}, forces.law->wind}, steady / 2);
  const table_stretch table{forces, push, steady / 2};
  const steady_law law = steady_law::smooth(*forces.law, push);
  return steady_fit<false, true>{law, forces.start.velocity, tolerance, &table}.fit(steady, fitted);
}

/// By the back end's own path, of which `fitted` still holds the segment before. It gives the duration.
template <integrator Integrator, class Physics>
result<double> fit_to_path(const Physics& physics, const leg& start, double longest, segment& fitted) {
  // An error of the path carries over into all later segments, and one of the polynomial does not.
  constexpr double path_share = 0.05;
  if constexpr (std::same_as<Integrator, automatic> && Physics::has_force) {
    const smooth_motion<decltype(physics.force)> moves{physics.field_of(start)};
    if constexpr (is_steady_but_for_tables<decltype(physics.force)>)
      if (const double duration = fit_by_table(moves.forces, physics.tolerance, longest, fitted);
          duration > 0)
        return duration;
    if (!moves.forces.may_jump) return fit_panel(moves, physics.tolerance, longest, fitted);
  }
  auto course = physics.path(start, path_share);
  path_fit fit{course, fitted, segment_limits::passing_share * physics.tolerance};
  double duration = 0;
  if constexpr (!fixed_step_integrator<Integrator>) {
    duration = fit.smooth(longest);
  } else if (const double tick = physics.corner_time(); tick > 0) {
    // A try that fails flies its ticks again, so each is only one tick longer between its points.
    constexpr double first_try = 0.75;  // s: about as long as one polynomial fits a bullet's ticks
    const double likely = fitted.tick > 0 ? fitted.end - fitted.start : first_try;
    duration = fit.ticks(tick, smaller(longest, likely + (segment::degree + 1) * tick));
  } else {
    duration = fit.one_step();
  }
  if (course.broken() != nullptr) return *course.broken();
  return duration;
}

template <integrator Integrator, force Force, class Physics>
ARCSHOT_INLINE result<double> fit_shape(const Physics& physics, const leg& start, double longest,
                                        segment& fitted) {
  constexpr bool has_ticks = ruled_integrator<Integrator>;
  constexpr bool asks_force = requires { physics.force.changes_only_at_switches(); };  // chosen at run time
  if constexpr ((is_steady_between_switches<Force> || asks_force) &&
                (has_ticks || std::same_as<Integrator, automatic>)) {
    if constexpr (asks_force)
      if (!physics.force.changes_only_at_switches())
        return fit_to_path<Integrator>(physics, start, longest, fitted);
    double steady = longest;
    vec push;
    if constexpr (Physics::has_force) {
      const field<Force> forces = physics.field_of(start);
      // Which side of a switch a tick starts on is the back end's to say.
      const double half_tick = physics.corner_time() / 2;
      steady = smaller(longest, forces.next_switch(-smaller(half_tick, start.elapsed)) - half_tick);
      push = forces.own(state<double>{}, larger(steady, 0.0) / 2);
    }
    if constexpr (has_ticks) {
      const tick_law tick = physics.tick();
      const steady_law law = steady_law::ticked(physics.motion, push, tick);
      if (const double duration =
              steady_fit<true>{law, start.velocity, physics.tolerance}.fit(steady, fitted);
          duration > 0 && !tick.brake.may_act(start.velocity, fitted.end_velocity, normalized(law.pull)))
        return duration;
      if (const double fewest = (segment::degree + 1) * law.tick; steady < fewest)
        longest = smaller(longest, fewest);
      return fit_to_path<Integrator>(physics, start, longest, fitted);
    } else {
      const steady_law law = steady_law::smooth(physics.motion, push);
      constexpr double briefly = 0.1;  // s: the series seldom holds for longer
      if (steady < briefly && fit_brief(law, start.velocity, physics.tolerance, steady, fitted))
        return steady;
      const double duration = steady_fit<false>{law, start.velocity, physics.tolerance}.fit(steady, fitted);
      return duration > 0 ? result{duration} : too_many_steps;
    }
  } else {
    return fit_to_path<Integrator>(physics, start, longest, fitted);
  }
}

/// Replaces a segment by the one that begins with `start`.
template <integrator Integrator, force Force, class Physics>
outcome fit_segment(const Physics& physics, const leg& start, double longest, segment& fitted) {
  const result<double> duration = fit_shape<Integrator, Force>(physics, start, longest, fitted);
  fitted.terms[0] = start.origin;
  fitted.start = start.elapsed;
  fitted.end = start.elapsed + *duration;
  fitted.per_duration = 1 / (*duration + 1e-100);
  return duration.error();
}

}  // namespace arcshot::detail
