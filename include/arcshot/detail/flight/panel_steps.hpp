// Chooses how long each panel of a flight is, and makes sure of its accuracy.
#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "corners.hpp"
#include "jumps.hpp"

namespace arcshot::detail {

/// What is asked of a flight's panels. The lengths are errors in the flight's last position.
struct panel_demands {
  double tolerance = 0;            ///< For the error of having only eight nodes.
  double iteration_tolerance = 0;  ///< For the change that the last iteration makes.
  bool is_checked = true;          ///< If not, a panel that passed its check on a like flight is trusted.
  bool is_dense = false;           ///< Whether the states between the nodes have to be accurate too.
  bool looks_for_jumps = false;    ///< Of a force that does not name them.
  double longest = never;          ///< s: no panel lasts longer.
  bool is_coarse = false;          ///< Whether the tolerance is too loose for the flight to be an answer.
};

/// How well a panel did, from which the error of a longer or a shorter one can be told.
struct panel_check {
  double duration = 0;  ///< 0 if nothing is known.
  double error = 0;

  /// The error goes with about the 16th power of the duration.
  [[nodiscard]] double error_of(double other) const {
    return error * square(square(square(square(other / duration))));
  }
};

/// A panel of the last flight, for the next one to start from.
struct stored_panel {
  std::optional<panel> part;
  knot from;
  double duration = 0;
  double tolerance_if_shortened = 0;  ///< The tolerance at which a longer panel failed here, or else 0.
  panel_check check;
};

/// Takes one flight's panels in turn.
template <class Motion>
class panel_steps {
 public:
  /// With fewer ticks than this in a panel, taking them one by one is as quick.
  static constexpr double fewest_ticks = 24;

  /// `air_friction` is about that of all the flight's forces. `is_rough` is as below.
  panel_steps(double air_friction, bool is_rough)
      : usual_friction_{air_friction}, air_friction_{air_friction}, is_rough_{is_rough} {}

  /// Whether the force has been seen to jump or to have corners, so that every panel needs its check.
  [[nodiscard]] bool is_rough() const { return is_rough_; }

  /// What it has done, in Euler's steps.
  [[nodiscard]] double work() const { return work_; }

  /// Moves `at` on by one panel, up to `end` at the latest, and says whether that worked. It does not if the
  /// force is not finite, or the panel would hold too few ticks.
  ARCSHOT_INLINE bool advance(const Motion& moves, knot& at, stored_panel& stored, double end,
                              const panel_demands& wanted) {
    if constexpr (Motion::has_ticks)
      if (moves.reaches_cap(at, fewest_ticks)) return false;
    // A tick that starts a hair before a switch still has the force from before it.
    const double soon = Motion::has_ticks ? at.time : at.time + rounding * at.time;
    const double whole = smaller(smaller(end, moves.forces.next_switch(soon)) - at.time, wanted.longest);
    int failures = 0;
    bool was_cut = false;
    double last_error = 0;
    for (double duration = planned(moves, at, stored, whole, end, wanted);;) {
      if constexpr (Motion::has_ticks) {
        const double ticks = std::floor(duration / moves.step() + 1e-6);
        if (ticks < fewest_ticks) return false;
        duration = ticks * moves.step();
      }
      if (!is_between(duration, rounding * at.time + 1e-30, never)) return false;
      const double shorter = attempt(moves, at, stored, duration, end, wanted);
      if (shorter == 0) {
        constexpr double growth = 2;  // of a limit that a panel has just reached
        if (duration >= longest_by_corners_ / 2 && !was_cut) longest_by_corners_ *= growth;
        return true;
      }
      stored.tolerance_if_shortened = wanted.tolerance;
      if (std::exchange(is_cut_at_corner_, false)) {
        was_cut = true;
        duration = shorter;
        continue;
      }
      stored.part.reset();
      // Halving a panel makes a smooth force's error thousands of times less, and a jump's about half.
      if (has_force &&
          (duration < longest_unseen(at.time) || (++failures > 2 && stored.check.error > last_error / 4)))
        is_rough_ = true;
      last_error = stored.check.error;
      failed_until_ = at.time + smaller(duration, 2 * shorter);
      duration = shorter;
    }
  }

 private:
  using solver = panel_solver<Motion, lobatto_nodes>;
  static constexpr bool has_force = decltype(Motion::forces)::has_force;
  static constexpr bool may_jump = decltype(Motion::forces)::may_jump;

  static constexpr double rounding = 1e-14;  ///< The share of a time or a length that means nothing.
  static constexpr int most_iterations = 12;
  static constexpr double iteration_work = 10;  ///< In Euler's steps.
  // The iteration converges while drag takes up to 4/5 of the speed over a panel, and while the panel lasts
  // up to 1.5 times as long as a fall takes to settle.
  static constexpr double most_slowing = 4;
  static constexpr double most_settling = 1.5;
  /// A panel that differs from a stored one by more than this share is not started from it.
  static constexpr double alike = 0.35;

  /// A panel's part of the tolerance: most of it by duration, and a little for even the shortest.
  static double share_of(double duration, double end) { return 0.8 * duration / end + 0.02; }

  ARCSHOT_INLINE double planned(const Motion& moves, const knot& at, stored_panel& stored, double whole,
                                double end, const panel_demands& wanted) const {
    const motion& law = *moves.forces.law;
    const double speed_squared = length_squared(at.now.velocity - law.wind);
    if (abs(stored.from.time - at.time) > alike * stored.duration ||
        length_squared(stored.from.now.velocity - at.now.velocity) > square(alike) * speed_squared ||
        stored.duration == 0) {
      stored.part.reset();
      stored.check = last_check_;
      stored.tolerance_if_shortened = 0;
    }
    const bool stays_short = wanted.tolerance < 10 * stored.tolerance_if_shortened;
    double longest = stays_short ? smaller(stored.duration, whole) : whole;
    if (!stored.part || longest > (1 + alike) * stored.duration) {
      const double settling =
          sqrt(air_friction_ * law.gravity) + moves.linear_drag() + moves.turn_rate(at.now.velocity);
      const double rate = air_friction_ * sqrt(speed_squared) / most_slowing + settling / most_settling;
      if (rate * longest > 1) longest = 1 / rate;
    }
    if (!stays_short) longest = smaller(longest, longest_by_corners_);
    if (may_jump && is_rough_) longest = smaller(longest, longest_seen_whole(at.time));
    if (failed_until_ > at.time + rounding * at.time) longest = smaller(longest, failed_until_ - at.time);
    const auto& [checked, error] = stored.check;
    const double allowed = wanted.tolerance * share_of(longest, end);
    constexpr double safety = 0.9;  // the usual factor of step-size control
    if (checked > 0 && stored.check.error_of(longest) > allowed)
      longest = smaller(longest, safety * checked * sqrt(sqrt(sqrt(sqrt(allowed / error)))));
    if (whole - longest <= rounding * (at.time + whole)) return whole;
    constexpr double most_over = 1.05;   // doubles the error, which `safety` has room for
    constexpr double least_under = 0.6;  // any less, and the flight needs another panel
    // A stored panel is worth keeping to, and two equal panels are more accurate than a long and a short one.
    if (stored.part && stored.duration <= most_over * longest && stored.duration >= least_under * longest)
      return smaller(stored.duration, whole);
    return whole < 2 * longest ? whole / 2 : longest;
  }

  /// Moves `at` on and gives 0, or else gives a shorter duration to try.
  ARCSHOT_INLINE double attempt(const Motion& moves, knot& at, stored_panel& stored, double duration,
                                double end, const panel_demands& wanted) {
    const solver lobatto{moves, at, duration};
    const bool is_new = !stored.part || abs(duration - stored.duration) > alike * stored.duration;
    panel part = is_new ? lobatto.guess(air_friction_) : *stored.part;
    lobatto.integrate(part);

    // An error in velocity adds up until the end, and counts a little even there.
    const double lasts = larger(end - at.time - duration, 0.0) + duration / 4;
    const auto distance = [&](const state<double>& a, const state<double>& b) {
      return squared_distance(a, b, lasts);
    };
    const double share = share_of(duration, end);
    state<double> reached = lobatto.end_of(part);
    const double noise = square(rounding) * distance(reached, {});
    constexpr double doubt = 0.01;  // of the error allowed: a third more duration uses it up
    // A new panel that may well be too long is checked before any more is spent on it.
    const bool is_doubtful = stored.check.duration == 0
                                 ? square(wanted.tolerance) < 1e16 * noise
                                 : stored.check.error_of(duration) > doubt * wanted.tolerance * share;
    const bool is_checked = wanted.is_checked || (has_force && is_rough_);
    double last_change = never;
    for (int iteration = 0; iteration < most_iterations && is_bounded(reached); ++iteration) {
      const panel before = part;
      const node_rates rates = lobatto.evaluate(part, usual_friction_);
      lobatto.integrate(part);
      work_ += iteration_work;
      const double change = distance(reached, lobatto.end_of(part));
      reached = lobatto.end_of(part);
      if (!is_within(change, iteration < 2 ? never : last_change)) break;
      last_change = change;
      const bool has_converged = change <= square(wanted.iteration_tolerance * share) + noise;
      if constexpr (Motion::has_ticks) {
        if ((has_converged || iteration > 0) && !rates.margin.is_positive())
          return duration * clamped(first_zero(rates.margin), 0.01, 0.99);
      }
      // A panel may pass a corner of the force if that does no harm, which only a check can tell.
      std::optional<nodes> room;
      if constexpr (decltype(Motion::forces)::has_corners)
        room = room_to_corner(*moves.forces.push, length(part.u));
      const bool has_corner = room.has_value();
      if (has_corner
              ? has_converged || iteration == 1
              : (is_new && iteration == 0 && (is_doubtful || !is_checked)) || (has_converged && is_checked)) {
        const double error_squared =
            error_by_gauss(moves, at, duration, before, reached, distance, wanted.is_dense && has_converged);
        const bool holds = is_within(
            error_squared, square(wanted.tolerance * share / (has_corner ? corner_doubt : 1)) + noise);
        if (has_corner && !holds) return cut_at_corner(stored, part, duration, *room);
        if (!has_corner) stored.check = {duration, sqrt(larger(error_squared - noise, 0.0))};
        if (!holds) break;
      }
      if (!has_converged) continue;

      const knot to{at.time + duration, reached, at_node(rates.acceleration, node_count - 1)};
      if constexpr (may_jump) {
        const double longest = longest_seen_whole(at.time);
        if (wanted.looks_for_jumps && !is_rough_ && duration > longest &&
            jumps_along(moves.forces, at.time, duration, vec_cast<nodes>(at.now.position) + part.position)) {
          is_rough_ = true;
          return longest;
        }
      }
      stored.part = part;
      stored.from = at;
      stored.duration = duration;
      last_check_ = stored.check;
      air_friction_ = part.k[node_count - 1];
      at = to;
      return 0;
    }
    return duration / 2;
  }

  /// The squared error of the iteration from `before` to `reached`, by doing it again at the Gauss nodes.
  template <class Distance>
  ARCSHOT_NOINLINE double error_by_gauss(const Motion& moves, const knot& at, double duration,
                                         const panel& before, const state<double>& reached, Distance distance,
                                         bool is_dense) {
    const panel_solver<Motion, gauss_nodes> gauss{moves, at, duration};
    panel other = interpolated(before, interpolation<lobatto_nodes, gauss_nodes>);
    const vec3<nodes> between = other.position;
    gauss.evaluate(other, usual_friction_);
    gauss.integrate(other);
    work_ += iteration_work;
    return distance(reached, gauss.end_of(other)) +
           (is_dense ? length_squared(other.position - between).total() : 0);
  }

  /// Keeps the part of a panel that lies before a corner, to go on from, and gives its duration.
  ARCSHOT_NOINLINE double cut_at_corner(stored_panel& stored, const panel& part, double duration,
                                        const nodes& room) {
    const double share = share_to_corner(room);
    // The next corner is about as far again, unless this one was just ahead.
    constexpr double just_ahead = 0.1, beyond_next = 1.5;
    if (share > just_ahead) longest_by_corners_ = beyond_next * share * duration;
    const auto weights = lobatto_weights_at(nodes{lobatto_nodes} * share);
    stored.part = interpolated(part, weights);
    stored.part->f = weights * part.f;
    stored.part->lead = weights * part.lead;
    is_cut_at_corner_ = true;
    return stored.duration = duration * share;
  }

  double usual_friction_;
  double air_friction_;  ///< Where the last panel ended.
  bool is_rough_;
  bool is_cut_at_corner_ = false;
  double longest_by_corners_ = never;
  double failed_until_ = 0;  ///< No panel should span this time: one that did has failed.
  panel_check last_check_;
  double work_ = 0;
};

}  // namespace arcshot::detail
