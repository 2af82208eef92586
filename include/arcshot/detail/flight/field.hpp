// The acceleration along one flight: gravity, drag and the weapon's own force.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>

#include "../math/collocation.hpp"
#include "motion.hpp"

namespace arcshot::detail {

/// A flight from its launch, or on from a bounce. Positions count from `origin`, and times from `elapsed`.
struct leg {
  departure launch;
  vec origin = launch.muzzle;
  vec velocity = launch.velocity;
  double elapsed = 0;  ///< s since the launch, which a force goes on counting from
};

/// A state at the end of a step.
struct knot {
  double time = 0;
  state<double> now;
  vec acceleration;
};

/// Later than any flight ends.
inline constexpr double never = 1e100;

/// One flight may take this many of Euler's steps, or as much work in others: about a quarter of a second.
inline constexpr double most_steps = 2e7;

inline constexpr failure too_many_steps{status::invalid_input,
                                        "The flight needs the work of over 20 million steps; lengthen the "
                                        "integrator's step, or lower the drag or "
                                        "max_flight_time."};
inline constexpr failure step_unstable{
    status::no_convergence,
    "The integrator's step is too long for this drag, and the flight unstable; shorten it."};
inline constexpr failure force_unbounded{
    status::no_convergence, "The flight blew up: weapon.force is not finite, or far too strong."};

/// Whether a flight has not blown up.
inline bool is_bounded(const state<double>& now) {
  return is_within(length_squared(now.position) + length_squared(now.velocity), 1e60);
}

/// The first of a force's `switch_times` after `time`.
template <force Force>
constexpr double next_switch(const Force& push, double time) {
  double next = never;
  if constexpr (requires { push.switch_times(); }) {
    for (const double each : push.switch_times())
      if (each > time) next = smaller(next, each);
  } else if constexpr (requires { push.switch_times; }) {
    for (const double each : push.switch_times)
      if (each > time) next = smaller(next, each);
  } else if constexpr (combined_force<Force>) {
    next = smaller(next_switch(push.first, time), next_switch(push.second, time));
  }
  return next;
}

/// Whether a force may jump at times that it does not name.
template <class Force>
inline constexpr bool may_jump = !requires { &Force::switch_times; };

template <combined_force Force>
inline constexpr bool may_jump<Force> = may_jump<decltype(Force::first)> || may_jump<decltype(Force::second)>;

/// Whether a force has corners at air speeds that it names, as a table does.
template <class Force>
inline constexpr bool has_corners = requires(const Force& push) { push.corners_around(0.0, 0.0); };

template <combined_force Force>
inline constexpr bool has_corners<Force> =
    has_corners<decltype(Force::first)> || has_corners<decltype(Force::second)>;

/// The nearest corners below the speed `low` and above `high`.
template <force Force, real Real>
constexpr std::array<Real, 2> corners_around(const Force& push, Real low, Real high) {
  if constexpr (combined_force<Force>) {
    const auto a = corners_around(push.first, low, high), b = corners_around(push.second, low, high);
    return {larger(a[0], b[0]), smaller(a[1], b[1])};
  } else if constexpr (has_corners<Force>) {
    return push.corners_around(low, high);
  } else {
    return {Real(-never), Real(never)};
  }
}

/// Whether it has any such corner.
template <force Force>
constexpr bool has_table(const Force& push) {
  return corners_around(push, 0.0, 0.0)[1] < never;
}

/// A force at each node. One that does not work in lanes is called for each in turn, but for the first if
/// that is `known`.
template <force Force, real Real, class Values>
ARCSHOT_INLINE vec3<Values> force_at_nodes(const Force& push, const basic_departure<Real>& start,
                                           const state<Values>& now, const Values& time,
                                           const vec* known = nullptr) {
  if constexpr (works_in_lanes<Force>) {
    return push(start, now, time);
  } else {
    std::array<vec, Values::count> each;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < Values::count; ++i)
      each[i] = i == 0 && known != nullptr
                    ? *known
                    : push(start, state<double>{at_node(now.position, i), at_node(now.velocity, i)}, time[i]);
    return joined<Values>(each.data());
  }
}

/// The two pointers must outlive it.
template <force Force>
struct field {
  const motion* law;
  const Force* push;
  leg start;

  static constexpr bool has_force = !is_steady<Force>;
  static constexpr bool may_jump = has_force && detail::may_jump<Force>;

  static constexpr bool has_corners = detail::has_corners<Force>;
  static constexpr bool is_called_by_node = has_force && !works_in_lanes<Force>;

  /// The weapon's own force, less what `law` holds of it.
  [[nodiscard]] ARCSHOT_INLINE vec own(const state<double>& now, double time) const {
    if constexpr (has_force) {
      return (*push)(start.launch, state<double>{start.origin + now.position, now.velocity},
                     start.elapsed + time);
    } else {
      return {};
    }
  }

  template <class Packing, class Values = node_values<Packing>>
  [[nodiscard]] ARCSHOT_INLINE vec3<Values> own(const state<Values>& now, const node_values<Packing>& time,
                                                const vec* known = nullptr) const {
    return force_at_nodes(*push, start.launch,
                          state<Values>{vec_cast<Values>(start.origin) + now.position, now.velocity},
                          time + start.elapsed, known);
  }

  /// The whole acceleration.
  ARCSHOT_INLINE vec operator()(const state<double>& now, double time) const {
    const vec plain = law->acceleration(now.velocity);
    return has_force ? plain + own(now, time) : plain;
  }

  [[nodiscard]] double next_switch(double time) const {
    return detail::next_switch(*push, start.elapsed + time) - start.elapsed;
  }

  /// Null, or what is wrong with a fixed step between two knots. No drag can reverse a shot or speed it up.
  [[nodiscard]] ARCSHOT_INLINE const failure* fault_in_step(const knot& from, const knot& to) const {
    const vec before = from.now.velocity - law->wind;
    const bool is_gentle =
        is_within(length_squared(to.now.velocity - from.now.velocity), length_squared(before));
    return is_gentle && is_bounded(to.now) ? nullptr : fault_in_abrupt_step(from.now, from.time, to);
  }

 private:
  /// `from` is a copy, so that a gentle step can keep it in registers.
  [[nodiscard]] ARCSHOT_NOINLINE const failure* fault_in_abrupt_step(state<double> from, double time,
                                                                     const knot& to) const {
    const vec before = from.velocity - law->wind;
    const vec drag = (*this)(from, time) - (*this)({from.position, law->wind}, time);
    if (is_sane(drag) && -dot(drag, before) * (to.time - time) > length_squared(before))
      return &step_unstable;
    if (is_bounded(to.now)) return nullptr;
    return has_force ? &force_unbounded : &step_unstable;
  }
};

}  // namespace arcshot::detail
