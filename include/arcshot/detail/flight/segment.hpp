// A stretch of a flight as one polynomial, which is small to keep and quick to look up at any time. It is
// fitted to the back end's own path, so it serves every integrator and force, and owes nothing to the frame
// time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "field.hpp"

namespace arcshot::detail {

/// Newton's form of the polynomial through eight evenly spaced points. Its times count from the launch.
struct segment {
  static constexpr std::size_t degree = 7;
  using points = std::array<vec, degree + 1>;

  double start = 0;
  double end = 0;
  double per_spacing = 0;  ///< 1/s: of the points
  double tick = 0;  ///< s between the corners of an engine's path, which is straight between them; or 0
  points terms;
  vec end_velocity;  ///< The one to go on with, which for an engine is not that of the last straight line.

  /// It takes no time, and starts a flight.
  static segment at_point(double time, const state<double>& now) {
    return {time, time, 0, 0, {now.position}, now.velocity};
  }

  static segment straight(double time, double duration, const vec& from, const vec& along,
                          const vec& velocity) {
    return {time, time + duration, 1 / duration, 0, {from, along}, velocity};
  }

  ARCSHOT_INLINE void pass_through(const points& places) {
    constexpr std::array<double, degree + 1> per_factorial{1,       1,        1. / 2,   1. / 6,
                                                           1. / 24, 1. / 120, 1. / 720, 1. / 5040};
    points differences = places;
    ARCSHOT_UNROLL
    for (std::size_t order = 0; order <= degree; ++order) {
      terms[order] = differences[0] * per_factorial[order];
      ARCSHOT_UNROLL
      for (std::size_t i = 0; i + order < degree; ++i) differences[i] = differences[i + 1] - differences[i];
    }
  }

  /// The polynomial itself, `wait` seconds after the start.
  [[nodiscard]] ARCSHOT_INLINE vec curve(double wait) const {
    const double index = wait * per_spacing;
    vec place = terms[degree];
    ARCSHOT_UNROLL
    for (std::size_t n = degree; n > 0; --n)
      place = place * (index - static_cast<double>(n - 1)) + terms[n - 1];
    return place;
  }

  [[nodiscard]] ARCSHOT_INLINE vec position_at(double time) const {
    return tick > 0 ? on_tick(time - start).position : curve(time - start);
  }

  [[nodiscard]] ARCSHOT_INLINE state<double> at(double time) const {
    if (tick > 0) return on_tick(time - start);
    if (per_spacing == 0) return {terms[0], end_velocity};
    const double index = (time - start) * per_spacing;
    vec place = terms[degree];
    vec slope;
    ARCSHOT_UNROLL
    for (std::size_t n = degree; n > 0; --n) {
      slope = slope * (index - static_cast<double>(n - 1)) + place;
      place = place * (index - static_cast<double>(n - 1)) + terms[n - 1];
    }
    return {place, slope * per_spacing};
  }

  [[nodiscard]] state<double> last_state() const { return {curve(end - start), end_velocity}; }

 private:
  /// A time on a corner belongs to the line that ends there.
  [[nodiscard]] state<double> on_tick(double wait) const {
    constexpr double rounding = 1e-6;  // of a tick
    const double per_tick = 1 / tick;
    const double before = static_cast<double>(static_cast<std::int64_t>(wait * per_tick - rounding)) * tick;
    const vec corner = curve(before);
    const vec velocity = (curve(before + tick) - corner) * per_tick;
    return {corner + velocity * (wait - before), velocity};
  }
};

/// Fits the next segment of a flight. `Path` is a back end's cursor, from where the segment starts.
template <class Path>
class segment_fit {
 public:
  /// `allowed` is how far the segment may be from the path.
  segment_fit(Path& course, segment& fitted, double allowed)
      : course_{&course}, fitted_{&fitted}, allowed_{allowed} {}

  /// For a smooth path. It gives the duration, which is at most `longest`.
  double smooth(double longest) {
    constexpr int most_tries = 40;  // halvings, from seconds to below a nanosecond
    double duration = smaller(longest, course_->end_of_step(0));
    for (int tries = 0; tries < most_tries && !fits(duration / spaces, duration / (2 * spaces)); ++tries)
      duration /= 2;
    return duration;
  }

  /// For an integrator that has to end on its own next step.
  double one_step() {
    const double duration = course_->end_of_step(0);
    fits(duration / spaces, 0);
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
    for (int half = apart / 2; !fits(apart * tick, half * tick); half /= 2) apart = half;
    fitted_->tick = tick;
    return spaces * apart * tick;
  }

 private:
  static constexpr double spaces = segment::degree;

  /// The polynomial strays most between its first two points and its last two, so it is checked `inset` from
  /// each end. With no inset there is nothing to check.
  bool fits(double spacing, double inset) {
    const double late = spaces * spacing - inset;
    segment::points places;
    const vec early_place = course_->position_at(inset);
    for (std::size_t i = 1; i < segment::degree; ++i)
      places[i] = course_->position_at(static_cast<double>(i) * spacing);
    const vec late_place = course_->position_at(late);
    const state<double> last = course_->at(spaces * spacing);
    places.back() = last.position;
    fitted_->pass_through(places);
    fitted_->per_spacing = 1 / spacing;
    fitted_->tick = 0;
    fitted_->end_velocity = last.velocity;
    if (inset == 0 || course_->broken() != nullptr) return true;
    constexpr double rounding = 1e-26;  // of a squared length: some hundreds of steps of a double
    return length_squared(fitted_->curve(inset) - early_place) +
               length_squared(fitted_->curve(late) - late_place) <=
           square(allowed_) + rounding * length_squared(last.position);
  }

  Path* course_;
  segment* fitted_;
  double allowed_;
};

/// Fits the segment that begins with `start`, and gives null or what went wrong.
template <bool HasFixedSteps, class Physics>
const failure* fit_segment(const Physics& physics, const leg& start, double longest, segment& fitted) {
  // An error of the path carries over into all later segments, and one of the polynomial does not.
  constexpr double path_share = 0.05;
  constexpr double polynomial_share = 0.2;
  auto course = physics.path(start, path_share);
  segment_fit fit{course, fitted, polynomial_share * physics.tolerance};
  double duration = 0;
  if constexpr (HasFixedSteps) {
    duration = physics.corner_time() > 0 ? fit.ticks(physics.corner_time(), longest) : fit.one_step();
  } else {
    duration = fit.smooth(longest);
  }
  fitted.terms[0] = start.origin;
  fitted.start = start.elapsed;
  fitted.end = start.elapsed + duration;
  return course.broken();
}

}  // namespace arcshot::detail
