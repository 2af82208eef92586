// A weapon's speeds, drag, gravity and sight offset from logged shots, or from a game's printed table.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "fit_search.hpp"

namespace arcshot {

namespace detail {

template <integrator Integrator>
fault fault_in(std::span<const logged_shot> shots, const fit_settings<Integrator>& settings) {
  if (const fault found = solver{settings.known, settings.environment, settings.integrator}.fault())
    return found;
  if (!is_between(settings.known.init_speed, 0, 1e9))
    return "settings.known.init_speed must be a number up to 1e9, or 0 to fit it.";
  if (settings.environment.gravity * settings.known.gravity_coefficient < 1e-9)
    return "environment.gravity and weapon.gravity_coefficient must pull the shots down.";
  ARCSHOT_CHECK_RANGE(settings.range_precision, 1e-9, 1e9);
  ARCSHOT_CHECK_RANGE(settings.time_precision, 1e-9, 1e9);
  ARCSHOT_CHECK(fault_in(settings.sight));
  if (shots.empty() || shots.size() > most_logged_shots) return "shots must hold from 1 to 100,000 shots.";
  for (const logged_shot& shot : shots) {
    ARCSHOT_CHECK(fault_of(shot, settings.known.launch_height, settings.sight.offset));
    if (settings.known.init_speed > 0 && !is_between(settings.charges[shot.charge], 1e-6, 1e3))
      return "settings.charges must give a factor from 1e-6 to 1000 for every charge that has shots.";
  }
  return nullptr;
}

/// Turns the best match into a `weapon_fit`, with its errors.
template <integrator Integrator>
class weapon_fitter {
 public:
  explicit weapon_fitter(const shot_model<Integrator>& model) : model_{model}, search_{model} {}

  result<weapon_fit> fit(std::span<const logged_shot> shots, std::span<shot_residual> residuals) const {
    result<fit_point> best = search_.best();
    if (!best) return failure{status::no_convergence, "No flight matches these shots; check their units."};
    const std::optional<fit_point> parabola = dragless_match(*best);
    if (parabola) best = *parabola;
    fit_mask is_free = model_.free_unknowns();
    std::optional<fit_values> errors =
        errors_at(parabola ? search_.point_at(best->values, is_free) : best, is_free);
    is_free[unknown::drag] = false;
    if (!errors && parabola) errors = errors_at(best, is_free);
    if (!errors) return undetermined();
    for (std::size_t i = 0; i < residuals.size(); ++i)
      residuals[i] = *model_.residual_of(shots[i], best->values);
    weapon_fit found = described(*best, *errors);
    found.determined =
        found.determined || (parabola && !model_.settings().fit_offset && !model_.settings().fit_gravity);
    return found;
  }

 private:
  // Relative errors of a speed or of gravity, as docs/fitting.md promises them.
  static constexpr double settled_error = 0.02;
  static constexpr double useless_error = 0.25;
  static constexpr double settled_drag_error = 0.1;
  /// A drag of about zero has no relative error. It is settled, like an offset in radians, once its error
  /// moves no range by more than this share.
  static constexpr double settled_effect = 0.005;
  /// Over a narrower span of elevations a parabola matches, whatever the drag.
  static constexpr angle parabola_span = degrees(20);
  /// Of each charge: enough to tell on which arc most were fired.
  static constexpr std::size_t shots_per_vote = 15;
  /// The deviance that a value two standard errors from the best adds.
  static constexpr double two_errors = 4;

  [[nodiscard]] failure undetermined() const {
    const fit_settings<Integrator>& settings = model_.settings();
    if (settings.fit_gravity)
      return {status::no_convergence,
              "These shots cannot determine gravity too; add flight times, or give the speed or the drag."};
    if (settings.fit_offset)
      return {status::no_convergence,
              "These shots cannot determine the sight's offset too; add flight times or other elevations, or "
              "give the speed or the drag."};
    return {status::no_convergence,
            "These shots cannot determine both speed and drag; add flight times or other elevations, or give "
            "the speed."};
  }

  /// The largest error of the speeds and gravity.
  static double largest_relative(const fit_values& errors) {
    double largest = errors[unknown::gravity];
    for (std::size_t charge = 0; charge < most_charges; ++charge) largest = larger(largest, errors[charge]);
    return largest;
  }

  /// Many games have no drag. Ranges of a high arc cannot show that, as a faster round with some drag matches
  /// them as well. So a parabola is the answer if it matches closely, and no drag is clearly better.
  [[nodiscard]] std::optional<fit_point> dragless_match(const fit_point& best) const {
    if (!model_.settings().fit_drag) return std::nullopt;
    angle lowest = degrees(90);
    angle highest = degrees(-90);
    model_.each_shot([&](const logged_shot& shot) {
      if (shot.elevation < lowest) lowest = shot.elevation;
      if (shot.elevation > highest) highest = shot.elevation;
    });
    if (highest - lowest < parabola_span) return std::nullopt;
    const result<fit_point> parabola = search_.with_drag(0);
    if (!parabola || search_.deviance(*parabola) > search_.deviance(best) + two_errors) return std::nullopt;
    const double rms = sqrt(search_.noise_at(*parabola).range);
    return rms <= close_match * model_.longest_range() ? std::optional{*parabola} : std::nullopt;
  }

  /// The standard errors, unless they are too large to be of use. Ranges and times each weigh in by their
  /// rounding or, if larger, by their scatter over the degrees of freedom that the fit leaves them.
  [[nodiscard]] std::optional<fit_values> errors_at(const result<fit_point>& best,
                                                    const fit_mask& is_free) const {
    if (!best) return std::nullopt;
    const fit_point& point = *best;
    const fit_variances assumed = search_.noise_at(point);
    const auto first = point.weighted(assumed).inverse(is_free);
    if (!first) return std::nullopt;
    const auto scatter = [&](const fit_equations& part, double variance) {
      constexpr double least_freedom = 0.01;  // Less is an exact fit, which says nothing of the scatter.
      const double freedom = part.rows - part.leverage(*first) / variance;
      return freedom < least_freedom ? variance : larger(variance, part.squares / freedom);
    };
    const auto covariance =
        point.weighted({scatter(point.sums.range, assumed.range), scatter(point.sums.time, assumed.time)})
            .inverse(is_free);
    if (!covariance) return std::nullopt;
    fit_values errors{};
    for (std::size_t i = 0; i < unknown::count; ++i) errors[i] = sqrt(larger((*covariance)[i][i], 0.0));
    return largest_relative(errors) <= useless_error ? std::optional{errors} : std::nullopt;
  }

  [[nodiscard]] weapon_fit described(const fit_point& best, const fit_values& errors) const {
    const fit_settings<Integrator>& settings = model_.settings();
    const fit_values& values = best.values;
    weapon_fit found{.weapon = settings.known, .sight = settings.sight};
    found.weapon.init_speed = 0;
    std::ptrdiff_t high_shots = 0;
    model_.sampled(shots_per_vote).each_shot([&](const logged_shot& shot) {
      const double held = settings.known.init_speed * settings.charges[shot.charge];
      const double speed = held > 0 ? held : std::exp(values[shot.charge]);
      found.speeds[shot.charge] = speed;
      if (speed > found.weapon.init_speed) {
        found.weapon.init_speed = speed;
        found.speed_error = errors[shot.charge] * speed;
      }
      // On the high arc a higher barrel gives a shorter range.
      const auto slope = model_.slope_of(shot, values, unknown::offset, *model_.residual_of(shot, values));
      high_shots += slope->range < 0 ? 1 : -1;
    });
    found.arc = high_shots > 0 ? arc::high : arc::low;
    if (settings.fit_drag) found.weapon.air_friction = values[unknown::drag] / model_.longest_range();
    found.drag_error = errors[unknown::drag] / model_.longest_range();
    found.gravity = settings.fit_gravity ? std::exp(values[unknown::gravity]) : settings.environment.gravity;
    found.gravity_error = errors[unknown::gravity] * found.gravity;
    found.sight.offset = radians(values[unknown::offset]);
    found.offset_error = radians(errors[unknown::offset]);
    found.rms_range = sqrt(best.sums.range.squares / best.sums.range.rows);
    found.rms_time = sqrt(best.sums.time.squares / larger(best.sums.time.rows, 1.0));
    found.determined =
        largest_relative(errors) <= settled_error && errors[unknown::offset] <= settled_effect &&
        errors[unknown::drag] <= larger(settled_drag_error * values[unknown::drag], settled_effect);
    return found;
  }

  shot_model<Integrator> model_;
  fit_search<Integrator> search_;
};

}  // namespace detail

/// The values that match the shots best, taken as fired northward. `residuals` is empty, or as long as
/// `shots`. Whether the best is good enough is for `diagnose_fit` to say.
template <integrator Integrator = automatic>
result<weapon_fit> fit_weapon(std::span<const logged_shot> shots,
                              const fit_settings<Integrator>& settings = {},
                              std::span<shot_residual> residuals = {}) {
  ARCSHOT_CHECK(detail::fault_in(shots, settings));
  if (!residuals.empty() && residuals.size() != shots.size())
    return detail::invalid("residuals must be empty, or as long as shots.");
  return detail::weapon_fitter<Integrator>{{shots, settings}}.fit(shots, residuals);
}

}  // namespace arcshot
