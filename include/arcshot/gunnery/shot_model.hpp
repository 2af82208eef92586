// Logged shots as a least-squares problem: the unknowns of a fit, and the residuals that they leave.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "logged_shot.hpp"
#include "normal_equations.hpp"

namespace arcshot::detail {

/// Where each unknown stands in a vector. All are scaled to change a range by about their own size.
struct unknown {
  // Before these come the logarithms of the charges' speeds.
  static constexpr std::size_t drag = most_charges;  ///< air_friction times the longest range
  static constexpr std::size_t gravity = drag + 1;   ///< Its logarithm.
  static constexpr std::size_t offset = drag + 2;    ///< In radians.
  static constexpr std::size_t count = drag + 3;
};

using fit_equations = normal_equations<unknown::count>;
using fit_values = fit_equations::vector;
using fit_mask = std::array<bool, unknown::count>;

/// Ranges and times apart, since each weighs in by its own variance.
struct fit_sums {
  fit_equations range;
  fit_equations time;
};

/// Another way to read a log, for finding out why it does not fit.
struct log_reading {
  std::size_t left_out = most_logged_shots;  ///< A shot to pass over; by default none.
  double elevation_scale = 1;
};

template <integrator Integrator>
class shot_model {
 public:
  shot_model(std::span<const logged_shot> shots, const fit_settings<Integrator>& settings,
             const log_reading& reading = {})
      : shots_{shots}, settings_{settings}, reading_{reading} {
    if constexpr (std::same_as<Integrator, automatic>) settings_.integrator.tolerance = flight_tolerance;
    for (std::size_t i = 0; i < shots.size(); ++i) counts_[shots[i].charge] += i == reading.left_out ? 0 : 1;
    each_shot([&](const logged_shot& shot) {
      longest_ = larger(longest_, shot.range);
      longest_time_ = larger(longest_time_, shot.time.value_or(0));
    });
  }

  [[nodiscard]] const fit_settings<Integrator>& settings() const { return settings_; }
  [[nodiscard]] double longest_range() const { return longest_; }
  [[nodiscard]] double longest_time() const { return longest_time_; }

  /// The same problem on at most `count` shots of each charge, evenly picked from its first to its last.
  [[nodiscard]] shot_model sampled(std::size_t count) const {
    shot_model fewer = *this;
    if (count < most_of_each_) fewer.most_of_each_ = count;
    return fewer;
  }

  template <std::invocable<const logged_shot&> Visit>
  void each_shot(Visit visit) const {
    std::array<std::size_t, most_charges> seen{};
    std::array<std::uint64_t, most_charges> picked{};
    for (std::size_t i = 0; i < shots_.size(); ++i) {
      if (i == reading_.left_out) continue;
      logged_shot shot = shots_[i];
      const std::uint64_t place = seen[shot.charge]++;
      if (place * (most_of_each_ - 1) < picked[shot.charge] * (counts_[shot.charge] - 1)) continue;
      ++picked[shot.charge];
      shot.elevation = radians(shot.elevation.radians() * reading_.elevation_scale);
      visit(shot);
    }
  }

  [[nodiscard]] fit_mask free_unknowns() const {
    fit_mask is_free{};
    each_shot([&](const logged_shot& shot) { is_free[shot.charge] = !holds_speed(); });
    is_free[unknown::drag] = settings_.fit_drag;
    is_free[unknown::gravity] = settings_.fit_gravity;
    is_free[unknown::offset] = settings_.fit_offset;
    return is_free;
  }

  /// The settings' own values. A speed that is not held is the fastest that any shot needs in a vacuum.
  [[nodiscard]] fit_values first_guess() const {
    const double pull = settings_.environment.gravity * settings_.known.gravity_coefficient;
    std::array<double, most_charges> speeds{};
    each_shot([&](const logged_shot& shot) {
      const double needed =
          vacuum_speed_of(shot, pull, settings_.known.launch_height, settings_.sight.offset);
      speeds[shot.charge] = holds_speed() ? settings_.known.init_speed * settings_.charges[shot.charge]
                                          : larger(speeds[shot.charge], clamped(needed, 1e-6, 1e8));
    });
    fit_values values{};
    for (std::size_t charge = 0; charge < most_charges; ++charge)
      if (speeds[charge] > 0) values[charge] = std::log(speeds[charge]);
    values[unknown::drag] = settings_.known.air_friction * longest_;
    values[unknown::gravity] = std::log(settings_.environment.gravity);
    values[unknown::offset] = settings_.sight.offset.radians();
    return values;
  }

  [[nodiscard]] result<shot_residual> residual_of(const logged_shot& shot, const fit_values& values) const {
    fire_control<no_force, Integrator> control{
        {settings_.known}, settings_.environment, settings_.integrator};
    control.gun.weapon.init_speed = std::exp(values[shot.charge]);
    control.gun.weapon.air_friction = values[unknown::drag] / longest_;
    control.environment.gravity = std::exp(values[unknown::gravity]);
    const auto landed = control.landing(0, shot.elevation + radians(values[unknown::offset]), shot.height);
    if (!landed) return landed.error();
    return shot_residual{shot.range - dot(landed->position, settings_.environment.axes.north),
                         shot.time.value_or(landed->time) - landed->time};
  }

  /// The change of a shot's fitted range and time with one unknown, by a finite difference.
  [[nodiscard]] result<shot_residual> slope_of(const logged_shot& shot, fit_values values, std::size_t which,
                                               const shot_residual& here) const {
    values[which] += difference_step;
    const result<shot_residual> there = residual_of(shot, values);
    if (!there) return there;
    return shot_residual{(here.range - there->range) / difference_step,
                         (here.time - there->time) / difference_step};
  }

  [[nodiscard]] result<fit_sums> linearize(const fit_values& values, const fit_mask& is_free) const {
    fit_sums sums;
    std::optional<failure> broken;
    each_shot([&](const logged_shot& shot) {
      if (broken) return;
      const result<shot_residual> here = residual_of(shot, values);
      if (!here) broken = here.error();
      fit_values of_range{};
      fit_values of_time{};
      for (const std::size_t which : {shot.charge, unknown::drag, unknown::gravity, unknown::offset}) {
        if (broken || !is_free[which]) continue;
        const result<shot_residual> slope = slope_of(shot, values, which, *here);
        if (!slope) broken = slope.error();
        of_range[which] = slope->range;
        of_time[which] = slope->time;
      }
      sums.range.add(of_range, here->range);
      if (shot.time) sums.time.add(of_time, here->time);
    });
    if (broken) return *broken;
    return sums;
  }

 private:
  /// About the square root of a flight's relative error, which balances rounding against curvature.
  static constexpr double difference_step = 1e-6;
  /// m: finite differences need flights far smoother than an aim does.
  static constexpr double flight_tolerance = 1e-7;

  [[nodiscard]] bool holds_speed() const { return settings_.known.init_speed > 0; }

  std::span<const logged_shot> shots_;
  fit_settings<Integrator> settings_;
  log_reading reading_;
  std::array<std::size_t, most_charges> counts_{};  ///< Of each charge's shots.
  std::size_t most_of_each_ = most_logged_shots;
  double longest_ = 0;
  double longest_time_ = 0;
};

}  // namespace arcshot::detail
