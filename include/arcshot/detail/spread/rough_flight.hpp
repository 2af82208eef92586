// A flight in a few dozen steps of velocity Verlet, with one look at the force in each and no check. It is
// several times as quick as a real one, and a `bundle` measures how far it can be trusted.
#pragma once

#include <array>
#include <cstddef>

#include "../cast/chord.hpp"
#include "../flight/field.hpp"

namespace arcshot::detail {

/// How a flight leaves the line between two of its points, in the terms of a `chord`.
struct bend {
  vec bow;
  vec twist;

  /// Where the flight is, at a share of the way.
  [[nodiscard]] ARCSHOT_INLINE vec between(const vec& from, const vec& to, double share) const {
    return from + (to - from + (bow + twist * (1 - 2 * share)) * (4 * (1 - share))) * share;
  }
  /// That of the part of the way from `start`, for `span`.
  [[nodiscard]] bend part(double start, double span) const {
    return {(bow + twist * (3 * (1 - 2 * start - span))) * square(span), twist * (square(span) * span)};
  }
  [[nodiscard]] double sag() const { return length(bow) + chord::twist_share * length(twist); }

  friend bend operator+(const bend& a, const bend& b) { return {a.bow + b.bow, a.twist + b.twist}; }
  friend bend operator-(const bend& a, const bend& b) { return {a.bow - b.bow, a.twist - b.twist}; }
};

template <std::size_t Pieces>
struct rough_flight {
  std::array<vec, Pieces + 1> points;  ///< Evenly spaced in time, from the launch.
  std::array<bend, Pieces> bends;

  /// Flies pieces of this `duration`, and says whether the flight stayed finite. `usual_speed` stands in for
  /// the speed of a shot that is nearly still.
  template <class Physics>
  bool fly(const Physics& physics, const departure& start, double duration, double usual_speed) {
    constexpr double most_change =
        0.08;  // of the velocity in a step, which keeps errors under 1% of a pattern
    constexpr double most_in_piece = 16;  // steps
    state<double> now{start.muzzle, start.velocity};
    vec pull;
    double time = 0, steady_until = 0;
    points[0] = now.position;
    for (std::size_t i = 0; i < Pieces; ++i) {
      const vec first_velocity = now.velocity;
      const double end = duration * static_cast<double>(i + 1);
      while (time < end) {
        if (time >= steady_until) {
          steady_until = never;
          if constexpr (Physics::has_force) steady_until = next_switch(physics.force, time);
          pull = physics.acceleration(start, now, time * (1 + inside));
        }
        double later = smaller(end, steady_until);
        const double change = length_squared(pull) * square(later - time);
        const double allowed = square(most_change) * (length_squared(now.velocity) + square(usual_speed));
        if (change > allowed)
          later = smaller(later,
                          time + larger((later - time) * sqrt(allowed / change), duration / most_in_piece));
        const double step = later - time;
        const vec gain = pull * step;
        now.position += (now.velocity + gain * 0.5) * step;
        pull = physics.acceleration(start, {now.position, now.velocity + gain}, later * (1 - inside));
        now.velocity += (gain + pull * step) * 0.5;
        time = later;
      }
      if (!is_bounded(now)) return false;
      points[i + 1] = now.position;
      bends[i] = {(first_velocity - now.velocity) * (duration / 8),
                  (first_velocity + now.velocity) * (duration / 8) - (now.position - points[i]) / 4};
    }
    return true;
  }

 private:
  static constexpr double inside = 1e-12;  ///< Of a time: it keeps a step's ends on their side of a switch.
};

}  // namespace arcshot::detail
