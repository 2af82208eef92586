// A flight under gravity and drag alone, as power series in time: a few long steps that are cheap to look up.
//
// In the frame of the air the flight keeps to one upright plane. With level speed u and rising speed w,
//
//     du/dt = -r u,    dw/dt = -g - r w,    r = k s + c,    s^2 = u^2 + w^2,
//
// and each Taylor coefficient of u, w and s follows from those before it.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "field.hpp"

namespace arcshot::detail {

// A level part and a rising part. Compilers do not pair the two in one register by themselves.
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))
using duo = double __attribute__((vector_size(16)));
#else
struct duo {
  double level;
  double rise;

  double operator[](std::size_t index) const { return index == 0 ? level : rise; }
  friend duo operator+(const duo& a, const duo& b) { return {a.level + b.level, a.rise + b.rise}; }
  friend duo operator*(const duo& a, const duo& b) { return {a.level * b.level, a.rise * b.rise}; }
  friend duo operator*(const duo& a, double factor) { return {a.level * factor, a.rise * factor}; }
};
#endif

/// It remembers its latest steps, so going back a little costs nothing. It has the members of `path`, and
/// `law` must outlive it.
class series_path {
 public:
  series_path(const motion& law, double tolerance, const vec& velocity)
      : law_{&law},
        tolerance_{tolerance},
        settling_{sqrt(law_->air_friction * law_->gravity)},
        // The speed has a corner where it is zero, which no series gets past. Around there the air does next
        // to nothing: over a step from a speed s, about k s^3 / g in velocity.
        stall_cubed_{0.01 * tolerance_ * law_->gravity * settling_ / (law_->air_friction + 1e-100)} {
    const vec through_air = velocity - law_->wind;
    const double rising = dot(through_air, law_->rise);
    const vec level = through_air - law_->rise * rising;
    launch_ = duo{length(level), rising};
    ahead_ = level / (launch_[0] + 1e-300);
    take_step(0, duo{}, launch_);
  }

  /// Null, or why the path cannot go on. Its states mean nothing then.
  [[nodiscard]] const failure* broken() const { return broken_; }

  void settle(double /*time*/) {}

  /// When the step that follows `time` ends.
  double end_of_step(double time) { return step_at(time + 1e-14 * time).end; }

  /// Relative to the muzzle.
  ARCSHOT_INLINE state<double> at(double time) {
    const step& now = step_at(time);
    return {in_space(now.place_after(time - now.start)) + law_->wind * time,
            in_space(now.velocity_after(time - now.start)) + law_->wind};
  }

  vec rounded_velocity(double time) { return at(time).velocity; }

  ARCSHOT_INLINE vec position_at(double time) {
    const step& now = step_at(time);
    return in_space(now.place_after(time - now.start)) + law_->wind * time;
  }

 private:
  static constexpr std::size_t terms = 10;
  static constexpr std::size_t remembered = 16;

  using series = std::array<duo, terms>;

  struct step {
    double start;
    double end;
    duo place;
    series velocity;
    series mean_velocity;  ///< Since the start.

    [[nodiscard]] ARCSHOT_INLINE duo velocity_after(double wait) const { return sum(velocity, wait); }
    [[nodiscard]] ARCSHOT_INLINE duo place_after(double wait) const {
      return place + sum(mean_velocity, wait) * wait;
    }
  };

  static double total(duo parts) { return parts[0] + parts[1]; }

  /// Horner's rule on pairs of terms, which halves the chain of operations that wait for each other.
  ARCSHOT_INLINE static duo sum(const series& of, double t) {
    duo value = of[terms - 2] + of[terms - 1] * t;
    ARCSHOT_UNROLL
    for (std::size_t n = terms - 2; n > 0; n -= 2) value = value * (t * t) + (of[n - 2] + of[n - 1] * t);
    return value;
  }

  [[nodiscard]] vec in_space(const duo& flat) const { return ahead_ * flat[0] + law_->rise * flat[1]; }

  ARCSHOT_INLINE const step& step_at(double time) {
    if (time < steps_[current_ % remembered].start || time > steps_[current_ % remembered].end) seek(time);
    return steps_[current_ % remembered];
  }

  ARCSHOT_NOINLINE void seek(double time) {
    while (current_ > 0 && time < steps_[current_ % remembered].start) {
      if (taken_ - --current_ <= remembered) continue;
      current_ = taken_ = 0;
      take_step(0, duo{}, launch_);
    }
    while (time > steps_[current_ % remembered].end && broken_ == nullptr) {
      const step& last = steps_[current_ % remembered];
      if (++current_ == taken_)
        take_step(last.end, last.place_after(last.end - last.start),
                  last.velocity_after(last.end - last.start));
    }
  }

  ARCSHOT_NOINLINE void take_step(double start, duo place, duo velocity) {
    const double k = law_->air_friction;
    const double g = law_->gravity;
    const double speed = sqrt(total(velocity * velocity));
    const bool is_stalled = speed * speed * speed <= stall_cubed_;
    const double per_speed = is_stalled || speed < 1e-100 ? 0 : 1 / speed;

    step& next = steps_[taken_++ % remembered];
    series v = expand(velocity, speed, per_speed);
    // With no drag, or at terminal velocity, one step is the whole flight.
    const double rate = law_->drag_rate(speed) + settling_;
    const double unsettled = larger(0.1 * tolerance_ * rate / law_->max_flight_time, 1e-14 * g);
    const bool is_settled = total(v[1] * v[1]) <= square(unsettled);
    if (is_settled) v = {velocity + v[1] * (1 / (rate + 1e-100))};
    next.start = start;
    next.place = place;
    next.velocity = v;
    ARCSHOT_UNROLL
    for (std::size_t n = 0; n < terms; ++n) next.mean_velocity[n] = v[n] * (1 / static_cast<double>(n + 1));

    if (is_settled || rate == 0) {
      next.end = 1e100;
      return;
    }
    double duration = longest_step(v, rate, g * per_speed);
    if (k > 0 && g > 0 && is_stalled) {
      duration = smaller(duration, 3 * pow(stall_cubed_, 1. / 3) / g);
    } else if (k > 0 && velocity[1] > 4 * velocity[0]) {
      duration = smaller(duration, 0.8 * speed / (g + 1e-100));  // the terms give no sign of that corner
    }
    next.end = start + duration;
    if (!is_between(duration, 1e-15 * start + 1e-30, 1e100)) broken_ = &too_many_steps;
    if (static_cast<double>(taken_) > most_steps / 8) broken_ = &too_many_steps;
  }

  /// With a `per_speed` of zero, the drag rate is held still.
  [[nodiscard]] ARCSHOT_INLINE series expand(const duo& velocity, double speed, double per_speed) const {
    const double k = law_->air_friction;
    const double rate = law_->drag_rate(speed);
    series v;
    std::array<double, terms> s;
    v[0] = velocity;
    v[1] = velocity * -rate + duo{0, -law_->gravity};
    s[0] = speed;
    add_terms<1>(v, s, k, rate, per_speed);
    return v;
  }

  /// Finds s[N] from s^2 = v . v, and then v[N + 1], and so on.
  template <std::size_t N>
  ARCSHOT_INLINE static void add_terms(series& v, std::array<double, terms>& s, double k, double rate,
                                       double per_speed) {
    if constexpr (N + 1 < terms) {
      duo products = v[N / 2] * v[N / 2] * (N % 2 == 0 ? 0.5 : 0.0);
      double known = 0;
      if constexpr (N % 2 == 0) known = square(s[N / 2]) / 2;
      ARCSHOT_UNROLL
      for (std::size_t i = (N - 1) / 2; i > 0; --i) {
        products = products + v[i] * v[N - i];
        known += s[i] * s[N - i];
      }
      s[N] = (total(products) - known + total(v[0] * v[N])) * per_speed;
      duo slowing{0, 0};
      ARCSHOT_UNROLL
      for (std::size_t i = 1; i < N; ++i) slowing = slowing + v[i] * s[N - i];
      constexpr double share = -1 / static_cast<double>(N + 1);
      v[N + 1] = slowing * (k * share) + v[N] * (rate * share) + v[0] * (k * share) * s[N];
      add_terms<N + 1>(v, s, k, rate, per_speed);
    }
  }

  /// Within 6%, by dividing the exponent.
  static double rough_root(double value, std::int64_t degree) {
    constexpr auto one = std::bit_cast<std::int64_t>(1.0);
    return std::bit_cast<double>(one + (std::bit_cast<std::int64_t>(value) - one) / degree);
  }

  /// The last terms are the error in velocity, which adds up until drag has worn it off. `turning` is the
  /// most that gravity turns the shot, in radians a second.
  [[nodiscard]] double longest_step(const series& v, double rate, double turning) const {
    // Later steps get ever less, so that any number of them keeps within the tolerance. And no error may be
    // so large beside the drag's own length that the series diverges.
    const double share = 4 / square(5 + static_cast<double>(taken_));
    const double allowed = smaller(share * tolerance_, 0.002 / (law_->air_friction + 1e-100)) *
                           larger(rate, 1 / law_->max_flight_time);
    // One term may be zero by chance, so the one before it counts too.
    const double last = larger(total(v[terms - 1] * v[terms - 1]),
                               total(v[terms - 2] * v[terms - 2]) * square(rate + turning));
    // No longer than a series of this order is stable for, at terminal speed.
    return smaller(rough_root(square(allowed) / (last + 1e-250), 2 * (terms - 1)), 1.5 / rate);
  }

  const motion* law_;
  double tolerance_;
  double settling_;  ///< 1/s: the drag rate of air friction at terminal speed
  double stall_cubed_;
  duo launch_{};
  vec ahead_;  ///< The level unit vector of the flight's plane.
  std::size_t current_ = 0;
  std::size_t taken_ = 0;
  const failure* broken_ = nullptr;
  std::array<step, remembered> steps_;  // left uninitialised: clearing it would cost more than a flight
};

}  // namespace arcshot::detail
