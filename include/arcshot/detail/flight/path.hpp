// Walks along one flight step by step, with ticks, with panels or with a caller's integrator.
#pragma once

#include <concepts>

#include "panel_flight.hpp"

namespace arcshot::detail {

/// One step of a flight, and what the next one needs to know.
template <class Memory>
struct flight_step {
  knot behind;
  knot ahead;
  double work = 0;  ///< So far, in Euler's steps.
  Memory memory;
};

/// A cursor that holds one step, and a bookmark for searches that look ahead and step back. `Steps` has:
///
///   first()                 the step of no length at the launch
///   advance(step)           sets `ahead` from `behind`, and gives null or what went wrong
///   within(step, time)      the state inside a step
///   least_work(time)        of getting to a time, so that an absurd flight is refused at once
template <class Steps>
class path {
 public:
  explicit path(const Steps& steps) : steps_{steps}, now_{steps.first()}, mark_{now_} {}

  /// Null, or why the path cannot go on. Its states mean nothing then.
  [[nodiscard]] const failure* broken() const { return broken_; }

  [[nodiscard]] double work() const { return now_.work; }

  /// Relative to the flight's origin. Going back before the bookmark flies again from there.
  state<double> at(double time) {
    if (time < mark_.behind.time) mark_ = steps_.first();
    if (time < now_.behind.time) now_ = mark_;
    if (steps_.least_work(time) > most_steps) broken_ = &too_many_steps;
    while (now_.ahead.time < time - rounding * time && broken_ == nullptr) advance();
    if (time >= now_.ahead.time - rounding * time || broken_ != nullptr) return now_.ahead.now;
    return time <= now_.behind.time ? now_.behind.now : steps_.within(now_, time);
  }

  vec position_at(double time) { return at(time).position; }

  /// Moves the bookmark on, as far as `time`.
  void settle(double time) {
    if (now_.behind.time <= time && now_.ahead.time > mark_.ahead.time) mark_ = now_;
  }

  /// When the step that follows `time` ends.
  double end_of_step(double time) {
    at(time);
    if (now_.ahead.time <= time + 10 * rounding * time && broken_ == nullptr) advance();
    return now_.ahead.time;
  }

  /// The velocity if it changed steadily through each step, and not only at a straight path's corners.
  vec rounded_velocity(double time) {
    const vec velocity = at(time).velocity;
    if constexpr (!Steps::is_straight) return velocity;
    const double share = (time - now_.behind.time) / (now_.ahead.time - now_.behind.time + 1e-100);
    return now_.behind.now.velocity + (now_.ahead.now.velocity - now_.behind.now.velocity) * share;
  }

 private:
  /// A time this close to the end of a step, relative to its size, is that end.
  static constexpr double rounding = 1e-15;

  ARCSHOT_INLINE void advance() {
    now_.behind = now_.ahead;
    broken_ = steps_.advance(now_);
    if (now_.work > most_steps) broken_ = &too_many_steps;
  }

  Steps steps_;
  decltype(steps_.first()) now_;
  decltype(steps_.first()) mark_;
  const failure* broken_ = nullptr;
};

template <class Memory>
flight_step<Memory> first_step(const leg& start, const Memory& memory) {
  const knot launch{0, {{}, start.velocity}, {}};
  return {launch, launch, 0, memory};
}

inline state<double> along_chord(const knot& behind, const knot& ahead, double time) {
  const vec velocity = (ahead.now.position - behind.now.position) / (ahead.time - behind.time);
  return {behind.now.position + velocity * (time - behind.time), velocity};
}

template <force Force>
struct tick_steps {
  tick_motion<Force> moves;
  double substeps;

  struct no_memory {};
  using step = flight_step<no_memory>;
  static constexpr bool is_straight = true;

  [[nodiscard]] step first() const { return first_step(moves.forces.start, no_memory{}); }
  [[nodiscard]] double least_work(double time) const { return time * moves.tick.per_step * substeps; }
  static state<double> within(const step& now, double time) {
    return along_chord(now.behind, now.ahead, time);
  }

  ARCSHOT_INLINE const failure* advance(step& now) const {
    now.work += substeps;
    return moves.take_tick(now.ahead);
  }
};

template <force Force>
struct smooth_steps {
  smooth_motion<Force> moves;
  double tolerance;

  struct panels {
    panel_steps<smooth_motion<Force>> steps;
    stored_panel last;
  };
  using step = flight_step<panels>;
  static constexpr bool is_straight = false;

  [[nodiscard]] step first() const {
    return first_step(moves.forces.start,
                      panels{{moves.forces.law->air_friction, moves.forces.may_jump}, {}});
  }

  [[nodiscard]] double least_work(double time) const {
    return time * moves.forces.law->settling_rate() * work_to_settle;
  }

  [[nodiscard]] state<double> within(const step& now, double time) const {
    const stored_panel& last = now.memory.last;
    const state<double> part = within_panel(*last.part, (time - now.behind.time) / last.duration);
    return {now.behind.now.position + part.position, part.velocity + moves.forces.law->wind};
  }

  const failure* advance(step& now) const {
    // Nothing says where the flight will end, so its errors are held down until well after it has reached.
    const double end = 8 * (now.behind.time + 1);
    now.memory.last.duration = 0;
    const bool is_flown = now.memory.steps.advance(moves, now.ahead, now.memory.last, end,
                                                   {tolerance / 16, tolerance / 16, true, true});
    now.work = now.memory.steps.work();
    return is_flown ? nullptr : &force_unbounded;
  }
};

}  // namespace arcshot::detail
