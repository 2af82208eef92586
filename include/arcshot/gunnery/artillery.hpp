// A gun with several charges and elevation limits, and the solver for each charge.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "../forces.hpp"
#include "../solver.hpp"
#include "../spread.hpp"
#include "../weapon.hpp"
#include "sight.hpp"

namespace arcshot {

inline constexpr std::size_t most_charges = 12;

/// What a game lets the air do to a round that has drag.
enum class air_model : std::uint8_t {
  still,              ///< Wind and weather do nothing, as to bullets in unmodded Arma 3.
  wind,               ///< The drag acts against the moving air, which is as dense everywhere.
  wind_and_altitude,  ///< The air is also thinner and colder for a gun that stands higher, as in ACE3.
};

namespace detail {

/// A force that says at run time what it is made of, as the `any_force` of a weapon file does.
template <class Force>
concept run_time_force = requires(Force push) {
  { push.view() } -> force;
  { push.acts() } -> std::same_as<bool>;
  { push.is_drag_or_lift() } -> std::same_as<bool>;
  push.scale_with_density(1.0);
};

}  // namespace detail

template <arcshot::force Force = no_force>
struct artillery {
  arcshot::weapon<double, Force> weapon{};
  /// Each multiplies `weapon.init_speed`. Weakest first; the zeros at the end are unused.
  std::array<double, most_charges> charges{1};
  /// What the game calls each charge. May be left null.
  std::array<const char*, most_charges> mode_names{};
  angle lowest_elevation = degrees(-90);
  angle highest_elevation = degrees(90);
  arc preferred_arc = arc::low;
  arcshot::air_model air_model = arcshot::air_model::wind;
  arcshot::sight sight{};
  /// How its rounds scatter, for `beaten_zone` and range tables.
  arcshot::spread spread{};

  [[nodiscard]] constexpr std::size_t charge_count() const {
    std::size_t count = 0;
    while (count < most_charges && !detail::is_within(charges[count], 0)) ++count;
    return count;
  }

  /// Whether wind, temperature and density matter.
  [[nodiscard]] constexpr bool feels_air() const {
    if (air_model == arcshot::air_model::still) return false;
    if (weapon.air_friction > 0 || weapon.linear_drag > 0) return true;
    if constexpr (detail::run_time_force<Force>) {
      return weapon.force.is_drag_or_lift();
    } else {
      return has_own_force();
    }
  }

  [[nodiscard]] constexpr bool has_spread() const {
    return spread.horizontal != angle{} || spread.vertical != angle{} || spread.speed != 0;
  }

  [[nodiscard]] constexpr bool has_own_force() const {
    if constexpr (std::same_as<Force, launch_axis_drag>) {
      return !detail::is_within(weapon.force.coefficient, 0);
    } else if constexpr (detail::run_time_force<Force>) {
      return weapon.force.acts();
    } else {
      return !std::same_as<Force, no_force>;
    }
  }
};

template <force Force, class... Rest>
artillery(weapon<double, Force>, Rest...) -> artillery<Force>;

namespace detail {

template <force Force>
constexpr fault fault_in(const artillery<Force>& gun) {
  ARCSHOT_CHECK(speed_fault(gun.weapon.init_speed));
  const std::size_t count = gun.charge_count();
  if (count == 0) return "artillery.charges must hold at least one charge.";
  for (std::size_t i = 0; i < most_charges; ++i) {
    const double weakest = i == 0 ? 1e-6 : gun.charges[i - 1];
    if (i < count ? !is_between(gun.charges[i], weakest, 1e3) : !is_within(gun.charges[i], 0))
      return "artillery.charges must be numbers from 1e-6 to 1000, weakest first.";
  }
  constexpr double upright = degrees(90).radians();
  if (!is_within(gun.lowest_elevation.radians(), upright) ||
      !is_between(gun.highest_elevation.radians(), gun.lowest_elevation.radians(), upright))
    return "artillery.lowest_elevation and highest_elevation must be from -90 to 90 degrees, in that order.";
  if (gun.preferred_arc > arc::high) return "artillery.preferred_arc must be arc::low or arc::high.";
  if (gun.air_model > air_model::wind_and_altitude)
    return "artillery.air_model must be one of its three values.";
  ARCSHOT_CHECK(gun.spread.fault());
  return fault_in(gun.sight);
}

template <force Force>
std::optional<failure> outside_limits(const artillery<Force>& gun, angle elevation) {
  if (elevation > gun.highest_elevation)
    return failure{status::outside_limits, "Above the gun's highest elevation."};
  if (elevation < gun.lowest_elevation)
    return failure{status::outside_limits, "Below the gun's lowest elevation."};
  return std::nullopt;
}

}  // namespace detail

/// A gun in an environment. Like a solver, it is cheap to build and safe to share between threads.
template <arcshot::force Force = no_force, arcshot::integrator Integrator = automatic>
struct fire_control {
  artillery<Force> gun{};
  arcshot::environment<double> environment{};
  Integrator integrator{};
  /// What the gun stands on. Its elevation limits tilt with it.
  arcshot::hull hull{};
  /// If set, a plan tries no other charge.
  std::optional<std::size_t> only_charge = std::nullopt;

  /// A sentence on what is wrong with the settings or with the number of a charge, or null.
  [[nodiscard]] constexpr const char* fault(std::size_t charge = 0) const {
    ARCSHOT_CHECK(detail::fault_in(gun));
    ARCSHOT_CHECK(detail::fault_in(hull));
    if (charge >= gun.charge_count() || only_charge.value_or(0) >= gun.charge_count())
      return "charge must be less than the gun's number of charges.";
    return solver{with_only_force(gun.weapon, force_view()), environment, integrator}.fault();
  }

  /// Returns `job(solver)`, for the solver that fires one charge. A charge that the gun lacks has no speed.
  /// A force that does not act is left out, so that one type holds every gun and shells stay fast. The solver
  /// must not outlive the call.
  template <class Job>
  constexpr auto with_solver(std::size_t charge, Job job) const {
    auto round = with_only_force(gun.weapon, force_view());
    round.init_speed *= charge < most_charges ? gun.charges[charge] : 0;
    arcshot::environment<double> air = environment;
    if (gun.air_model == air_model::still) air.wind = {};
    if constexpr (std::same_as<Force, launch_axis_drag> || detail::run_time_force<Force>) {
      if (!gun.has_own_force()) return job(solver{with_only_force(round, no_force{}), air, integrator});
    }
    return job(solver{round, air, integrator});
  }

  /// Where one charge, fired northward from the origin, comes down through `height`.
  result<flight_point<double>> landing(std::size_t charge, angle elevation, double height = 0) const {
    ARCSHOT_CHECK(fault(charge));
    if (!detail::is_sane(elevation.radians())) return detail::invalid("elevation must be a number.");
    return with_solver(charge, [&](const auto& charged) {
      const vec3<double> velocity =
          environment.axes.direction(elevation, degrees(0)) * charged.weapon().init_speed;
      return charged.fly({.velocity = velocity}).landing(height);
    });
  }

 private:
  [[nodiscard]] constexpr auto force_view() const {
    if constexpr (detail::run_time_force<Force>) {
      return gun.weapon.force.view();
    } else {
      return gun.weapon.force;
    }
  }
};

template <force Force>
fire_control(artillery<Force>) -> fire_control<Force>;
template <force Force>
fire_control(artillery<Force>, environment<double>) -> fire_control<Force>;
template <force Force, integrator Integrator>
fire_control(artillery<Force>, environment<double>, Integrator) -> fire_control<Force, Integrator>;

}  // namespace arcshot
