// Finds the unknowns that match logged shots best: Levenberg-Marquardt, started from several drags.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "shot_model.hpp"

namespace arcshot::detail {

struct fit_variances {
  double range = 0;  ///< m^2
  double time = 0;   ///< s^2
};

/// A misfit up to this is what rounding a table's elevations to whole mils can leave.
inline constexpr double close_match = 0.002;

/// Values of the unknowns, and how well they match.
struct fit_point {
  fit_values values{};
  fit_sums sums{};

  [[nodiscard]] fit_equations weighted(const fit_variances& noise) const {
    fit_equations all;
    all.merge(sums.range, 1 / noise.range);
    all.merge(sums.time, 1 / noise.time);
    return all;
  }
};

template <integrator Integrator>
class fit_search {
 public:
  explicit fit_search(const shot_model<Integrator>& model)
      : model_{model},
        // Rounding to a step of h is a uniform error, whose variance is h^2 / 12.
        rounding_{square(model.settings().range_precision) / 12,
                  square(model.settings().time_precision) / 12} {}

  /// The variance of ranges and of times: that of their rounding, or their mean square residual if larger.
  [[nodiscard]] fit_variances noise_at(const fit_point& point) const {
    const auto& [range, time] = point.sums;
    return {larger(rounding_.range, range.squares / range.rows),
            larger(rounding_.time, time.squares / larger(time.rows, 1.0))};
  }

  /// The RMS residual as a share of the longest range or the longest time, whichever is worse. The half step
  /// that their rounding can explain does not count.
  [[nodiscard]] double misfit(const fit_point& point) const {
    const fit_variances noise = noise_at(point);
    const auto share = [](double variance, double precision, double longest) {
      return longest > 0 ? larger(sqrt(variance) - precision / 2, 0.0) / longest : 0;
    };
    return larger(share(noise.range, model_.settings().range_precision, model_.longest_range()),
                  share(noise.time, model_.settings().time_precision, model_.longest_time()));
  }

  /// Minus twice the log-likelihood, up to a constant. Lower is better.
  [[nodiscard]] double deviance(const fit_point& point) const {
    const fit_variances noise = noise_at(point);
    const auto& [range, time] = point.sums;
    return range.rows * std::log(noise.range) + range.squares / noise.range +
           time.rows * std::log(noise.time) + time.squares / noise.time;
  }

  /// The best fit of all. At high angles more speed and more drag nearly cancel, which leaves several minima.
  /// A few shots find them, and those that come near the best are then refined on every shot.
  [[nodiscard]] result<fit_point> best() const {
    const fit_mask is_free = model_.free_unknowns();
    const fit_search quick{model_.sampled(shots_per_start)};
    std::array<result<fit_point>, starting_drags.size()> minima;
    std::size_t count = 0;
    double least = unbounded;
    for (const double drag :
         std::span{starting_drags}.first(is_free[unknown::drag] ? starting_drags.size() : 1)) {
      const auto earlier = std::span{minima}.first(count);
      result<fit_point> end =
          quick.with_drag(is_free[unknown::drag] ? drag : model_.first_guess()[unknown::drag], rough_gain);
      if (end) end = quick.descend(end->values, is_free, least_gain, earlier);
      if (!end || quick.has_joined(*end, earlier)) continue;
      minima[count++] = end;
      least = smaller(least, quick.deviance(*end));
    }

    result<fit_point> found;
    for (const result<fit_point>& rough : std::span{minima}.first(count)) {
      if (quick.deviance(*rough) > least + rival_deviance) continue;
      const result<fit_point> end = descend(rough->values, is_free, least_gain, {&found, found ? 1U : 0U});
      if (end && (!found || deviance(*end) < deviance(*found))) found = end;
    }
    return found;
  }

  /// The best fit with the drag held at a value of `unknown::drag`, to within a deviance of `precision`.
  [[nodiscard]] result<fit_point> with_drag(double drag, double precision = least_gain) const {
    fit_mask is_free = model_.free_unknowns();
    is_free[unknown::drag] = false;
    fit_values values = model_.first_guess();
    values[unknown::drag] = drag;
    return descend(values, is_free, precision, {});
  }

  [[nodiscard]] result<fit_point> point_at(const fit_values& values, const fit_mask& is_free) const {
    const result<fit_sums> sums = model_.linearize(values, is_free);
    if (!sums) return sums.error();
    return fit_point{values, *sums};
  }

 private:
  /// From a vacuum to a rifle round at its greatest range, which keeps e^-4 of its speed.
  static constexpr std::array starting_drags{0.0, 0.25, 0.75, 1.5, 4.0};
  /// A round that loses all but e^-12 of its speed on the way is beyond any game's.
  static constexpr double most_drag = 12;
  /// Of each charge: enough to find the minima.
  static constexpr std::size_t shots_per_start = 8;
  /// A minimum that the few shots put within four standard errors of the best may yet be better.
  static constexpr double rival_deviance = 16;
  /// A start need only be in the valley, where the speed suits the drag.
  static constexpr double rough_gain = 1;
  /// Descents whose unknowns differ by less than this are in one hollow: distinct minima differ by tenths.
  static constexpr double same_hollow = 0.02;
  static constexpr int most_steps = 100;
  /// A fall of the deviance by 1 is one standard error, so this is a hundredth of one.
  static constexpr double least_gain = 1e-4;
  // Marquardt's damping: nearly Gauss-Newton at the least, and a step of nothing at the most.
  static constexpr double least_damping = 1e-10;
  static constexpr double most_damping = 1e4;
  static constexpr double damping_factor = 10;

  /// One damped Gauss-Newton step, which changes no unknown by more than 1 and keeps the drag in bounds.
  [[nodiscard]] static std::optional<fit_values> stepped(fit_values values, const fit_equations& all,
                                                         fit_mask is_free, double damping) {
    double& drag = values[unknown::drag];
    auto inverse = all.inverse(is_free, damping);
    if (inverse && drag == 0 && all.solution(*inverse)[unknown::drag] < 0) {
      is_free[unknown::drag] = false;
      inverse = all.inverse(is_free, damping);
    }
    if (!inverse) return std::nullopt;
    const fit_values step = all.solution(*inverse);
    double share = 1;
    for (const double change : step) share = smaller(share, 1 / larger(abs(change), 1.0));
    const bool reaches_zero = drag + step[unknown::drag] * share < 0;
    if (reaches_zero) share = -drag / step[unknown::drag];
    for (std::size_t i = 0; i < unknown::count; ++i) values[i] += step[i] * share;
    if (is_free[unknown::drag]) drag = reaches_zero ? 0 : smaller(drag, most_drag);
    return values;
  }

  /// Whether a descent is about to end in a minimum that is known.
  [[nodiscard]] bool has_joined(const fit_point& point, std::span<const result<fit_point>> minima) const {
    const auto is_close = [](double a, double b) { return abs(a - b) < same_hollow; };
    return std::ranges::any_of(minima, [&](const result<fit_point>& minimum) {
      return std::ranges::equal(point.values, minimum->values, is_close) &&
             deviance(point) > deviance(*minimum) - least_gain;
    });
  }

  /// Goes to the nearest minimum, until a step gains less than `precision`, or it joins one of `minima`.
  [[nodiscard]] result<fit_point> descend(const fit_values& start, const fit_mask& is_free, double precision,
                                          std::span<const result<fit_point>> minima) const {
    result<fit_point> here = point_at(start, is_free);
    double damping = least_damping;
    for (int steps = 0; here && steps < most_steps && damping <= most_damping; ++steps) {
      if (has_joined(*here, minima)) break;
      const fit_equations all = here->weighted(noise_at(*here));
      const auto values = stepped(here->values, all, is_free, damping);
      if (values && damping == least_damping && is_last_step(here->values, *values, all)) break;
      const result<fit_point> there = values ? point_at(*values, is_free) : result<fit_point>{};
      const double gain = there ? deviance(*here) - deviance(*there) : -unbounded;
      if (gain > 0) here = there;
      if (abs(gain) < precision) break;
      damping = gain > 0 ? larger(damping / damping_factor, least_damping) : damping * damping_factor;
    }
    return here;
  }

  /// Whether a step promises so little that it is not worth flying the shots again.
  [[nodiscard]] static bool is_last_step(const fit_values& from, const fit_values& to,
                                         const fit_equations& all) {
    double gain = 0;
    for (std::size_t i = 0; i < unknown::count; ++i) gain += (to[i] - from[i]) * all.right[i];
    return gain < least_gain && to[unknown::drag] > 0;
  }

  shot_model<Integrator> model_;
  fit_variances rounding_;
};

}  // namespace arcshot::detail
