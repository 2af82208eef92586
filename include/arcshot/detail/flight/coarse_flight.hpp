// Flights under a force, of which a search's first looks need only a few digits. For those, some Runge-Kutta
// steps take less time than panels do.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>

#include "integrator_steps.hpp"

namespace arcshot::detail {

/// Cash and Karp's embedded pair of orders 5 and 4 (ACM TOMS 16, 1990), for one flight.
struct cash_karp {
  double step;       ///< The first.
  double end;        ///< No step goes past this time.
  double horizon;    ///< The time at which errors are measured.
  double tolerance;  ///< For what one step adds to the error of the position then.

  template <class Acceleration>
  ARCSHOT_INLINE step_attempt try_advance(const state<double>& now, double time, double duration,
                                          const Acceleration& acceleration) const {
    std::array<state<double>, stages> rates;
    const auto after = [&](const weights& each, std::size_t count, state<double> sum) ARCSHOT_INLINE_LAMBDA {
      ARCSHOT_UNROLL
      for (std::size_t j = 0; j < count; ++j) {
        sum.position += rates[j].position * (each[j] * duration);
        sum.velocity += rates[j].velocity * (each[j] * duration);
      }
      return sum;
    };
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < stages; ++i) {
      state<double> stage = after(tableau[i], i, now);
      rates[i] = {stage.velocity, acceleration(stage, time + shares[i] * duration)};
    }
    // An error in velocity adds up until the horizon, and counts a little even there.
    const double left = larger(end - time - duration, 0.0);
    const double excess = squared_distance(after(error_weights, stages, {}), {},
                                           larger(horizon - time - duration, 0.0) + duration / 4) /
                          square(tolerance);
    const bool is_good = is_within(excess, 1);
    constexpr double safety = 0.8, least_change = 0.2, most_change = 3;  // usual factors of step-size control
    const double change = is_within(excess, never)
                              ? clamped(safety / sqrt(sqrt(sqrt(excess + 1e-30))), least_change, most_change)
                              : least_change;
    return {is_good, after(fifth_order, stages, now),
            is_good ? smaller(duration * change, left) : duration * change};
  }

 private:
  static constexpr std::size_t stages = 6;
  using weights = std::array<double, stages>;
  static constexpr weights shares{0, 0.2, 0.3, 0.6, 1, 0.875};
  static constexpr std::array<weights, stages> tableau{
      {{},
       {0.2},
       {3. / 40, 9. / 40},
       {0.3, -0.9, 1.2},
       {-11. / 54, 2.5, -70. / 27, 35. / 27},
       {1631. / 55296, 175. / 512, 575. / 13824, 44275. / 110592, 253. / 4096}}};
  static constexpr weights fifth_order{37. / 378, 0, 250. / 621, 125. / 594, 0, 512. / 1771};
  static constexpr weights error_weights{-277. / 64512, 0,          6925. / 370944, -6925. / 202752,
                                         -277. / 14336, 277. / 7084};
};

/// At the Lobatto nodes of a step, the cubic that has the positions and velocities of both ends.
ARCSHOT_INLINE vec3<nodes> cubic_between(const knot& from, const knot& to) {
  const double duration = to.time - from.time;
  const vec chord = to.now.position - from.now.position;
  const nodes share{lobatto_nodes}, left = 1.0 - share;
  const vec3<nodes> bulge = vec_cast<nodes>(from.now.velocity * duration - chord) * left -
                            vec_cast<nodes>(to.now.velocity * duration - chord) * share;
  return vec_cast<nodes>(from.now.position) + (vec_cast<nodes>(chord) + bulge * left) * share;
}

/// The shooter of shooting.hpp for a force with no integrator named.
template <force Force>
class forced_flight {
 public:
  /// `air_friction` is about that of all the flight's forces.
  forced_flight(const field<Force>& forces, double air_friction)
      : panels_{{forces}, air_friction}, forces_{forces}, air_friction_{air_friction} {}

  [[nodiscard]] const failure* broken() const { return panels_.broken(); }
  [[nodiscard]] double work() const { return panels_.work() + work_; }

  ARCSHOT_INLINE arrival<double> fly(const leg& start, double time, const panel_demands& wanted) {
    // A caller's force needs short steps, whose stages wait on each other. A panel's nodes are then quicker.
    if (works_in_lanes<Force> && wanted.is_coarse && takes_steps_ && !panels_.is_rough()) {
      knot last;
      const auto keep = [&](const knot& /*from*/, const knot& to) { return last = to, true; };
      if (follow(start, time, time, wanted.tolerance, keep, wanted.looks_for_jumps))
        return {time, last.now, forces_(last.now, time * (1 - 1e-13))};
      takes_steps_ = false;
    }
    return panels_.fly(start, time, wanted);
  }

  /// Takes steps up to `end`, for as long as `goes_on(from, to)` says. The `tolerance` is for the time
  /// `horizon`. False if the force jumps, or if the steps are too many: panels cope with both, or say why
  /// not.
  template <std::predicate<knot, knot> GoesOn>
  ARCSHOT_NOINLINE bool follow(const leg& start, double horizon, double end, double tolerance, GoesOn goes_on,
                               bool looks_for_jumps = true) {
    constexpr double most_work = 5000;
    forces_.start = start;
    const still_air<double> like{air_friction_, forces_.law->linear_drag, forces_.law->gravity, {}};
    const double rate = like.drag_rate(length(start.velocity - forces_.law->wind)) + like.settling_rate();
    // Of the tolerance, for each step. With these, 99 in 100 random flights end within half of it, as with
    // panels. The estimate of the error is too low at a corner, which only the library's forces are known not
    // to have.
    const double share = works_in_lanes<Force> && !has_table(*forces_.push) ? 0.4 : 0.03;
    // A smooth pulse that fits between the stages of a first step this long is seen as a jump.
    const double longest = may_jump<Force> && looks_for_jumps ? 1 : horizon;
    const cash_karp method{smaller(horizon / larger(2 * rate * horizon, 1.0), longest), end, horizon,
                           share * tolerance};
    const integrator_steps<cash_karp, Force> steps{&method, forces_};
    auto step = steps.first();
    knot searched = step.ahead;
    for (bool is_last = false; !is_last;) {
      step.behind = step.ahead;
      if (steps.advance(step) != nullptr || step.work > most_work) return false;
      is_last = !goes_on(step.behind, step.ahead) || step.ahead.time >= end * (1 - 1e-13);
      const double unsearched = step.ahead.time - searched.time;
      if (may_jump<Force> && looks_for_jumps && (is_last || unsearched > longest_seen_whole(searched.time))) {
        if (jumps_along(forces_, searched.time, unsearched, cubic_between(searched, step.ahead)))
          return false;
        // The next search overlaps this one, since neither sees a jump between its own first or last samples.
        const double back = smaller(4 * longest_unseen(step.ahead.time), step.ahead.time);
        const state<double>& now = step.ahead.now;
        searched = {step.ahead.time - back, {now.position - now.velocity * back, now.velocity}, {}};
      }
    }
    work_ += step.work;
    return true;
  }

 private:
  panel_flight<smooth_motion<Force>> panels_;
  field<Force> forces_;
  double air_friction_;
  bool takes_steps_ = true;
  double work_ = 0;
};

}  // namespace arcshot::detail
