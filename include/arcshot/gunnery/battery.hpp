// Several guns of one kind in one mission: their aim points, a common charge, and a time on target.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "../salvo.hpp"
#include "fire_plan.hpp"

namespace arcshot {

/// A rectangle around a target. With no width it is a line, and with no length either a point.
struct target_area {
  double length = 0;  ///< m
  double width = 0;   ///< m
  angle bearing{};    ///< Along which the length runs.
};

/// Where gun number `gun` of `guns` aims: at the middle of its own equal share of the area. The shares are
/// numbered along the bearing, in rows from left to right.
inline result<vec3<double>> aim_point_in(const target_area& area, const vec3<double>& centre, std::size_t gun,
                                         std::size_t guns, const axes& frame = {}) {
  ARCSHOT_CHECK_RANGE(area.length, 0, 1e9);
  ARCSHOT_CHECK_RANGE(area.width, 0, 1e9);
  if (!detail::is_within(area.bearing.radians(), degrees(360).radians()))
    return detail::invalid("area.bearing must be from -360 to 360 degrees.");
  ARCSHOT_CHECK_FINITE(centre);
  if (gun >= guns || guns > 1'000'000) return detail::invalid("gun must be less than guns, up to 1,000,000.");

  // As many rows as make the shares nearest to square. A row is as wide as its number of guns asks.
  const auto count = static_cast<double>(guns);
  const double ideal_rows = area.length > 0 ? std::sqrt(count * area.width / area.length) : count;
  const auto rows = static_cast<std::size_t>(std::lround(detail::clamped(ideal_rows, 1.0, count)));
  const auto first_in = [&](std::size_t row) { return (row * guns + rows - 1) / rows; };
  const std::size_t row = gun * rows / guns;
  const auto before = static_cast<double>(first_in(row));
  const auto in_row = static_cast<double>(first_in(row + 1) - first_in(row));
  const double along = (static_cast<double>(gun) - before + 0.5) / in_row - 0.5;
  const double across = (before + in_row / 2) / count - 0.5;
  return centre + frame.turned(area.bearing).from_local({across * area.width, along * area.length, 0});
}

struct battery_gun {
  vec3<double> from{};
  vec3<double> to{};  ///< This gun's aim point.
  arcshot::hull hull{};
};

struct gun_order {
  result<fire_option> option{};  ///< How to fire, or why this gun cannot.
  double delay = 0;              ///< s after the first gun fires, for all rounds to land together
};

struct battery_plan {
  std::size_t firing = 0;                                   ///< How many guns can hit.
  std::optional<std::size_t> common_charge = std::nullopt;  ///< If all of those share one.
  double time_on_target = 0;                                ///< s from the first shot until the rounds land
};

namespace detail {

/// Counts how many guns hit with each charge and arc.
class charge_tally {
 public:
  void add(const fire_plan& plan) {
    std::array<bool, most_charges> hits{};
    for (const fire_option& option : plan) {
      if (!option) continue;
      ++on_arc_[static_cast<std::size_t>(option.arc)][option.charge];
      hits[option.charge] = true;
    }
    for (std::size_t charge = 0; charge < most_charges; ++charge)
      on_any_arc_[charge] += hits[charge] ? 1U : 0U;
    guns_ += plan ? 1U : 0U;
  }

  /// The weakest charge that serves every gun that can hit: on one arc, or on whichever each gun needs.
  [[nodiscard]] std::optional<std::size_t> common_charge(std::optional<arc> which) const {
    const counts& hits = which ? on_arc_[static_cast<std::size_t>(*which)] : on_any_arc_;
    for (std::size_t charge = 0; charge < most_charges; ++charge)
      if (guns_ > 0 && hits[charge] == guns_) return charge;
    return std::nullopt;
  }

 private:
  using counts = std::array<std::size_t, most_charges>;
  std::array<counts, 2> on_arc_{};
  counts on_any_arc_{};
  std::size_t guns_ = 0;
};

}  // namespace detail

/// Writes an order for each gun. They share the weakest charge that all can fire: on the preferred arc, else
/// on the other, else on either. With no such charge each fires its own recommendation. A gun that cannot
/// hit does not hold the others back, so the call fails only for invalid input.
template <force Force, integrator Integrator, class World = detail::open_air>
result<battery_plan> plan_battery(const fire_control<Force, Integrator>& control,
                                  std::span<const battery_gun> guns, std::span<gun_order> orders,
                                  World&& scene = {}) {
  if (guns.empty() || orders.size() != guns.size())
    return detail::invalid("guns must hold at least one gun, and orders must be as long.");
  fire_control<Force, Integrator> each = control;
  detail::charge_tally tally;
  for (std::size_t i = 0; i < guns.size(); ++i) {
    each.hull = guns[i].hull;
    const fire_plan plan = plan_fire(each, guns[i].from, guns[i].to, scene);
    if (plan.status() == status::invalid_input) return plan.error();
    tally.add(plan);
    orders[i] = {plan ? result<fire_option>{*plan.recommended()} : plan.error()};
  }

  const arc preferred = control.gun.preferred_arc;
  const arc other = detail::other_arc(preferred);
  if (!tally.common_charge(preferred) && tally.common_charge(other)) each.gun.preferred_arc = other;
  battery_plan mission{.common_charge = tally.common_charge(each.gun.preferred_arc)};
  if (!mission.common_charge) mission.common_charge = tally.common_charge(std::nullopt);
  each.only_charge = mission.common_charge;

  for (std::size_t i = 0; i < guns.size(); ++i) {
    each.hull = guns[i].hull;
    result<fire_option>& option = orders[i].option;
    if (option && mission.common_charge) option = recommended_fire(each, guns[i].from, guns[i].to, scene);
  }
  // Guns and targets stand still, so a delay changes no flight time.
  const auto moment_of = [&](std::size_t i) {
    const auto& [option, delay] = orders[i];
    return option ? std::optional{delay + option->solution.time} : std::nullopt;
  };
  const auto together = detail::time_salvo<salvo>(guns.size(), moment_of, [&](std::size_t i, double moment) {
    orders[i].delay = moment - orders[i].option->solution.time;
  });
  mission.firing = together.firing;
  mission.time_on_target = together.time_on_target;
  return mission;
}

}  // namespace arcshot
