// A pattern near its target as polynomials, fitted to nine or ten shots.
//
// z runs along the aimed shot as the target sees it, from the target's centre. x is the way that a horizontal
// error moves the shot, and y is at right angles to both. With a horizontal error of `a` radians, a shot
// follows
//
//     x(z) = x + x_slope z + x_bend z^2 + a lever (1 + widening z),
//     y(z) = y + y_slope z + y_bend z^2 + y_twist z^3 + droop a^2.
//
// The terms of a `crossing` are quadratic in the vertical error and the error of speed; the rest are
// constant.
#pragma once

#include <array>
#include <cstddef>
#include <numbers>
#include <optional>

#include "trial_shots.hpp"

namespace arcshot::detail {

struct crossing {
  double x = 0;
  double y = 0;
  double x_slope = 0;
  double y_slope = 0;
  double y_bend = 0;
  double lever = 0;

  ARCSHOT_INLINE friend crossing operator+(const crossing& a, const crossing& b) {
    return {a.x + b.x,           a.y + b.y,        a.x_slope + b.x_slope, a.y_slope + b.y_slope,
            a.y_bend + b.y_bend, a.lever + b.lever};
  }
  ARCSHOT_INLINE friend crossing operator*(const crossing& a, double by) {
    return {a.x * by, a.y * by, a.x_slope * by, a.y_slope * by, a.y_bend * by, a.lever * by};
  }
  ARCSHOT_INLINE friend crossing operator-(const crossing& a, const crossing& b) { return a + b * -1; }

  /// The part of y(z) that these terms make.
  [[nodiscard]] ARCSHOT_INLINE double y_at(double z) const { return y + z * (y_slope + z * y_bend); }
};

/// Quadratic in two errors p and q, which are in standard deviations.
struct crossing_fit {
  crossing centre, p, q, pp, qq, pq;

  /// The same, with p along the unit vector (c, s) of the old p and q.
  [[nodiscard]] crossing_fit turned(double c, double s) const {
    return {centre,
            p * c + q * s,
            q * c - p * s,
            pp * (c * c) + qq * (s * s) + pq * (c * s),
            pp * (s * s) + qq * (c * c) - pq * (c * s),
            (qq - pp) * (2 * c * s) + pq * (c * c - s * s)};
  }

  /// The standard deviation of one term.
  [[nodiscard]] double deviation_of(double crossing::* term) const {
    return sqrt(square(p.*term) + square(q.*term) + 2 * (square(pp.*term) + square(qq.*term)) +
                square(pq.*term));
  }
};

struct cross_section {
  axes frame;        ///< x, y and z, as its east, north and up.
  crossing_fit fit;  ///< p is the vertical error, and q that of speed.
  double x_bend = 0;
  double y_twist = 0;
  double widening = 0;
  double droop = 0;

  passage aimed;              ///< The shot with no error, at about z = 0.
  double time_deviation = 0;  ///< s
  crossing error;             ///< About how far each term is off, for a typical shot.
  double roll = 0;            ///< How much y_slope changes with `a`, which the polynomials leave out.
  double x_droop = 0;         ///< The same for the term of x in a^2.
};

/// `Trials` is `flown_trials` or `linear_trials`.
template <class Trials>
class section_fitter {
 public:
  section_fitter(const Trials& trials, const scatter& shots) : trials_{&trials}, shots_{&shots} {}

  /// Empty if a shot does not cross the plane z = 0 squarely, or cannot be flown.
  std::optional<cross_section> fit() {
    section_.aimed = trials_->aimed();
    fit_sideways();
    const spread& error = shots_->error;
    const double vertical = error.vertical > angle{} ? shots_->angle_deviation() : 0;
    const double speed = error.speed > 0 ? 1 : 0;
    crossing_fit& fit = section_.fit;
    const double p_wait = vertical > 0 ? fit_along({.vertical = vertical}, fit.p, fit.pp) : 0;
    const double q_wait = speed > 0 ? fit_along({.speed = speed}, fit.q, fit.qq) : 0;
    section_.time_deviation = sqrt(square(p_wait) + square(q_wait));

    // Two more shots give the mixed term, and what is left of them shows the terms of third order.
    const crossing more = shoot({0, vertical, speed}, p_wait + q_wait).terms;
    const crossing less = shoot({0, -vertical, -speed}, -p_wait - q_wait).terms;
    const crossing even = (more + less) * 0.5 - fit.centre - fit.pp - fit.qq;
    const crossing odd = (more - less) * 0.5 - fit.p - fit.q;
    const bool is_mixed = vertical > 0 && speed > 0;
    if (is_mixed) fit.pq = even;
    if (is_mixed && Trials::is_flown) {
      // A kink, as an engine's speed cap makes, would pass for a mixed term without a shot on the other
      // diagonal.
      const crossing other = shoot({0, vertical, -speed}, p_wait - q_wait).terms;
      fit.pq = (even - (other - fit.centre - fit.p + fit.q - fit.pp - fit.qq)) * 0.5;
    }
    const crossing left = even - fit.pq;
    section_.error.x += abs(odd.x) + abs(left.x);
    section_.error.y += abs(odd.y) + abs(left.y);
    section_.error.y_slope += abs(odd.y_slope) + abs(left.y_slope);
    if (!is_square_) return std::nullopt;
    return section_;
  }

 private:
  /// Gauss and Hermite's nodes, through which a parabola is nearest to a function of a normal error.
  static constexpr double node = std::numbers::sqrt3;

  struct timed_crossing {
    crossing terms;
    double wait = 0;  ///< s after the aimed shot
  };

  /// Sets the frame, the aimed shot's terms, and those in `a`.
  void fit_sideways() {
    const passage& aimed = section_.aimed;
    constexpr double least_turn = 0.01;  // radians: with less, the droop is lost in the flights' own errors
    const double horizontal = shots_->error.horizontal.radians();
    const double a = horizontal > 0 ? larger(node * shots_->angle_deviation() * horizontal, least_turn) : 0;
    const double unit = a / (horizontal + tiny_divisor);
    const passage right = a > 0 ? trials_->at({.horizontal = unit}, aimed.time) : aimed;
    const passage left = a > 0 ? trials_->at({.horizontal = -unit}, aimed.time) : aimed;
    speed_ = length(aimed.velocity);
    const vec z = aimed.velocity / (speed_ + tiny_divisor);
    const vec y = normalized(cross(z, a > 0 ? right.position - left.position : shots_->right));
    section_.frame = {cross(y, z), y, z};
    is_square_ = y != vec{};

    crossing& centre = section_.fit.centre;
    const timed_crossing first = cross_plane(aimed);
    centre = first.terms;
    centre.lever = speed_ * aimed.time;  // with no horizontal spread, any will do
    const vec pull = section_.frame.to_local(aimed.acceleration) / (square(speed_) + tiny_divisor);
    section_.x_bend = pull.x / 2;
    section_.y_twist = -pull.y * (pull.z / 2 + trials_->drag_rate() / (6 * speed_ + tiny_divisor));
    arrival_ = aimed.time + first.wait;
    if (a == 0) return;
    const crossing more = cross_plane(right).terms;
    const crossing less = cross_plane(left).terms;
    centre.lever = (more.x - less.x) / (2 * a);
    is_square_ = is_square_ && centre.lever > tiny_divisor;
    section_.widening = (more.x_slope - less.x_slope) / (abs(more.x - less.x) + tiny_divisor);
    section_.roll = (more.y_slope - less.y_slope) / (2 * a);
    section_.droop = ((more.y + less.y) / 2 - centre.y) / (a * a + tiny_divisor);
    section_.x_droop = ((more.x + less.x) / 2 - centre.x) / (a * a + tiny_divisor);
  }

  /// Sets the terms in one error and in its square, and gives the wait that one standard deviation makes.
  double fit_along(const deviation& unit, crossing& linear, crossing& squared) {
    const timed_crossing more = shoot({0, unit.vertical * node, unit.speed * node}, 0);
    const timed_crossing less = shoot({0, unit.vertical * -node, unit.speed * -node}, -more.wait);
    linear = (more.terms - less.terms) * (1 / (2 * node));
    squared = (more.terms + less.terms - section_.fit.centre * 2) * (1 / (2 * node * node));
    return (more.wait - less.wait) / (2 * node);
  }

  /// `likely_wait` says when to look for the shot.
  ARCSHOT_INLINE timed_crossing shoot(const deviation& off, double likely_wait) {
    passage now = trials_->at(off, arrival_ + likely_wait);
    if constexpr (Trials::is_flown) {
      constexpr double longest_wait = 0.005;  // of the flight's time: an acceleration holds for that long
      const double wait = wait_for_plane(now, -section_.frame.up).value_or(0);
      if (abs(wait) > longest_wait * now.time) now = trials_->at(off, now.time + wait);
    }
    timed_crossing found = cross_plane(now);
    found.wait += now.time - arrival_;
    // A faster shot has the lever that a slower one has later.
    const double growth = section_.widening * speed_;
    const double turn = off.vertical * shots_->error.vertical.radians();
    found.terms.lever = section_.fit.centre.lever * (1 + growth * found.wait) *
                        (1 - square(turn) * (1. / 6)) *
                        (1 + smaller(growth * arrival_, 1.0) * off.speed * shots_->error.speed);
    return found;
  }

  /// Follows a shot to z = 0, and notes the error of doing so with a steady acceleration.
  ARCSHOT_INLINE timed_crossing cross_plane(const passage& now) {
    const axes& frame = section_.frame;
    const passage local{{0, frame.to_local(now.position), frame.to_local(now.velocity)},
                        frame.to_local(now.acceleration)};
    const double closing =
        sqrt(larger(square(local.velocity.z) - 2 * local.acceleration.z * local.position.z, 0.0));
    constexpr double least_speed = 0.25;  // of the aimed shot's
    is_square_ = is_square_ && smaller(closing, local.velocity.z) > least_speed * speed_;
    const passage there =
        local.after(-2 * local.position.z / (closing + abs(local.velocity.z) + tiny_divisor));
    const double per_speed = 1 / (closing + tiny_divisor);
    const vec slope = there.velocity * per_speed;
    const vec pull = there.acceleration - slope * there.acceleration.z;
    const double lapse = abs(there.time);
    const double tick = trials_->corner_time();
    const double unsteady = (lapse * lapse * lapse * trials_->drag_rate() + tick * tick) * (1. / 12);
    section_.error.x = larger(section_.error.x, unsteady * abs(pull.x));
    section_.error.y = larger(section_.error.y, unsteady * abs(pull.y));
    return {{there.position.x, there.position.y, slope.x, slope.y, pull.y * square(per_speed) / 2},
            there.time};
  }

  const Trials* trials_;
  const scatter* shots_;
  cross_section section_;
  double speed_ = 0;    ///< Of the aimed shot, relative to the target.
  double arrival_ = 0;  ///< When it is at z = 0.
  bool is_square_ = true;
};

}  // namespace arcshot::detail
