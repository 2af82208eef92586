// The steps of a `path` that an integrator takes itself: RK4, Odeint's or a caller's.
#pragma once

#include <cmath>

#include "path.hpp"

namespace arcshot::detail {

/// The forces from a time until their next switch. They are asked just inside a switch, so that a step which
/// starts or ends there sees only its own side of it.
template <force Force>
class field_between_switches {
 public:
  /// `forces` must outlive it. A switch within rounding of `time`, in steps of `step`, counts as at it.
  field_between_switches(const field<Force>& forces, double time, double step)
      : forces_{&forces},
        inside_{rounding * (forces.start.elapsed + time + step)},
        earliest_{forces.next_switch(time - inside_) <= time + inside_ ? time + 2 * inside_ : -never},
        until_{forces.next_switch(time + inside_)} {}

  [[nodiscard]] double until() const { return until_; }

  ARCSHOT_INLINE vec operator()(const state<double>& now, double time) const {
    return (*forces_)(now, larger(smaller(time, until_ - inside_), earliest_));
  }

 private:
  static constexpr double rounding = 1e-13;  ///< Of a time: a hundred times what a `path` takes for the same.

  const field<Force>* forces_;
  double inside_;
  double earliest_;
  double until_;
};

/// The steps of a caller's integrator, which must outlive them. They remember the duration to try next.
/// A force's switch cuts a step in two, unless the steps are a game's, which are straight.
template <integrator Integrator, force Force>
struct integrator_steps {
  const Integrator* method;
  field<Force> forces;

  using step = flight_step<double>;
  static constexpr bool is_straight = straight_integrator<Integrator>;

  [[nodiscard]] step first() const { return first_step(forces.start, static_cast<double>(method->step)); }

  [[nodiscard]] double least_work(double time) const {
    // An explicit step is unstable beyond about four times the time that drag takes to settle a fall.
    if constexpr (controlled_integrator<Integrator>)
      return time * forces.law->settling_rate() / 4 * controlled_work;
    return time / static_cast<double>(method->step);
  }

  [[nodiscard]] state<double> within(const step& now, double time) const {
    if constexpr (is_straight) {
      return along_chord(now.behind, now.ahead, time);
    } else if constexpr (fixed_step_integrator<Integrator>) {
      return method->advance(now.behind.now, now.behind.time, time - now.behind.time,
                             forces_from(now.behind));
    } else {
      // Part of a step that was accepted whole rarely needs a second try.
      knot part = now.behind;
      double duration = time - part.time;
      for (int tries = 0; tries < most_tries && part.time < time * (1 - 1e-15); ++tries)
        try_step(part, duration = smaller(duration, time - part.time));
      return part.now;
    }
  }

  const failure* advance(step& now) const {
    if constexpr (fixed_step_integrator<Integrator> && heeds_switches) {
      constexpr double on_time = 1e-6;  // of a step: a knot this near a multiple of the step is that one
      const field_between_switches<Force> smooth = forces_from(now.behind);
      const double end =
          smaller((std::floor(now.behind.time / now.memory + on_time) + 1) * now.memory, smooth.until());
      now.ahead = {end, method->advance(now.behind.now, now.behind.time, end - now.behind.time, smooth), {}};
      ++now.work;
      return forces.fault_in_step(now.behind, now.ahead);
    } else if constexpr (fixed_step_integrator<Integrator>) {
      now.ahead = {
          ++now.work * now.memory, method->advance(now.behind.now, now.behind.time, now.memory, forces), {}};
      return forces.fault_in_step(now.behind, now.ahead);
    } else {
      // Just before a force that is no number, the steps shrink until they no longer move the time.
      for (int tries = 0;
           tries < most_tries && now.ahead.time == now.behind.time && is_between(now.memory, 1e-30, 1e60);
           ++tries) {
        try_step(now.ahead, now.memory);
        now.work += controlled_work;
      }
      return now.ahead.time > now.behind.time && is_bounded(now.ahead.now) ? nullptr : &force_unbounded;
    }
  }

 private:
  static constexpr double controlled_work = 10;  ///< Of one try, in Euler's steps.
  static constexpr int most_tries = 1000;
  static constexpr bool heeds_switches = field<Force>::has_force && !is_straight;

  [[nodiscard]] decltype(auto) forces_from(const knot& from) const {
    if constexpr (heeds_switches) {
      return field_between_switches<Force>{forces, from.time, static_cast<double>(method->step)};
    } else {
      return (forces);
    }
  }

  /// Moves `from` on by `duration` if that is accurate enough, and sets the duration to try next.
  void try_step(knot& from, double& duration) const {
    const auto& smooth = forces_from(from);
    if constexpr (heeds_switches) duration = smaller(duration, smooth.until() - from.time);
    const step_attempt attempt = method->try_advance(from.now, from.time, duration, smooth);
    if (attempt.accepted) from = {from.time + duration, attempt.reached, {}};
    duration = attempt.next_step;
  }
};

}  // namespace arcshot::detail
