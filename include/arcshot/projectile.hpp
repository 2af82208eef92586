// What goes into a `projectile_pool`, what it reports, and how a hit rule answers.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include "detail/flight/segment_fit.hpp"
#include "detail/physics/choice.hpp"
#include "hit.hpp"
#include "homing.hpp"

namespace arcshot {

struct projectile_options {
  /// In the caller's unit: the round is a ball of this radius, and positions are those of its centre.
  double radius = 0;
  arcshot::homing homing{};  ///< How it steers, once `set_target` has given it a target.
};

namespace detail {

/// A `projectile_type`, less the type of its solver.
struct projectile_law {
  motion law;
  projectile_options options;
  detail::fault settings_fault = nullptr;
  bool has_force = false;
  outcome (*fit)(const projectile_law&, const leg& start, double longest, segment& fitted) = nullptr;
  bool (*needs_axis)(const projectile_law&, const departure& start) = nullptr;
};

constexpr fault fault_in(const arcshot::projectile_options& projectile_options) {
  ARCSHOT_CHECK_RANGE(projectile_options.radius, 0, 1e12);
  return projectile_options.homing.fault();
}

}  // namespace detail

/// How one kind of round flies: as this solver aims it. It copies the solver. A pool takes any mix of types,
/// and each must stay where it is while its rounds fly.
template <class Solver>
class projectile_type : public detail::projectile_law {
  using physics = decltype(detail::physics_of(std::declval<const Solver&>()));
  using method = std::remove_cvref_t<decltype(std::declval<const Solver&>().integrator())>;

 public:
  /// For a class member that is assigned later.
  projectile_type() : projectile_type{Solver{}} {}

  explicit projectile_type(const Solver& gun, const projectile_options& settings = {})
      : projectile_law{detail::motion_of(gun.weapon(), gun.environment()),
                       settings,
                       gun.fault() != nullptr ? gun.fault() : detail::fault_in(settings),
                       Solver::has_force,
                       fit_next,
                       lacks_axis},
        physics_{detail::physics_of(gun)} {}

  /// A sentence on what is wrong with the solver or the options, or null.
  [[nodiscard]] const char* fault() const { return settings_fault; }

 private:
  static const physics& physics_in(const projectile_law& type) {
    return static_cast<const projectile_type&>(type).physics_;
  }

  static outcome fit_next(const projectile_law& type, const detail::leg& start, double longest,
                          detail::segment& fitted) {
    return detail::fit_segment<method, decltype(std::declval<const Solver&>().weapon().force)>(
        physics_in(type), start, longest, fitted);
  }

  static bool lacks_axis(const projectile_law& type, const departure& start) {
    if constexpr (Solver::has_force) {
      return physics_in(type).needs_axis(start);
    } else {
      return false;
    }
  }

  physics physics_;
};

struct spawn_options {
  double lifetime = 1e9;  ///< s from the launch. The weapon's `max_flight_time` ends it too.
  double age = 0;         ///< s: it was fired this long ago, and has that to catch up.
};

/// Names one round. Once that has ended it names none, even if another takes its slot. `{}` names none.
struct projectile_id {
  std::uint32_t slot = 0;  ///< Below the pool's capacity, so it can index an array of the caller's.
  std::uint32_t generation = 0;

  friend constexpr bool operator==(const projectile_id&, const projectile_id&) = default;
};

/// A round at one moment. `data` is the pool's own copy, and may be changed.
template <class Data, scalar T = double>
struct projectile {
  projectile_id id;
  Data& data;
  vec3<T> position;
  vec3<T> velocity;
  T time = 0;  ///< s since the launch
};

/// A round that has ended with no hit.
template <class Data, scalar T = double>
struct projectile_expiry : projectile<Data, T> {
  T time_left = 0;  ///< s from then to the end of the frame
  /// Empty if its lifetime is over. Otherwise why it could not be flown on, such as a force that is not
  /// finite.
  std::optional<failure> error;
};

/// A round where it was nearest to a point, within one frame.
template <class Data, scalar T = double>
struct near_pass : projectile<Data, T> {
  T distance = 0;
  /// False if it was already leaving when the frame began, or is still closing. So it is true once for a
  /// pass.
  bool is_closest = false;
};

namespace detail {

/// Measures the body that a round has hit, in a world whose type it hides.
struct thickness_gauge {
  const void* context = nullptr;
  std::optional<double> (*measure)(const void* context, double most) = nullptr;
};

}  // namespace detail

/// What a hit rule is asked about. It lasts only until the rule returns.
template <class Data, scalar T = double, hit_record<T> Hit = hit<T>>
struct projectile_hit : impact<T, Hit> {
  projectile_id id;
  Data& data;
  T time_left = 0;  ///< s from the hit to the end of the frame
  detail::thickness_gauge gauge;

  /// How far the round would go straight on before it leaves the body. Empty if that is over `most`.
  [[nodiscard]] std::optional<T> thickness(double most) const {
    const std::optional<double> found = gauge.measure(gauge.context, most);
    return found ? std::optional{static_cast<T>(*found)} : std::nullopt;
  }
};

enum class hit_action : std::uint8_t { stop, deflect, pass_through };

/// A hit rule's answer. After a deflection or a pass, the rest of the frame is flown.
struct hit_response {
  hit_action action = hit_action::stop;
  std::optional<vec3<double>> velocity{};  ///< To go on with. Empty leaves the flight as it is.
  double thickness = 0;                    ///< Of the body that it passes through.
  const char* fault = nullptr;  ///< What is wrong with the rule's settings. The round then fails with it.

  static constexpr hit_response stop() { return {}; }

  /// `velocity` must not point into the surface.
  static constexpr hit_response deflect(const vec3<double>& velocity) {
    return {hit_action::deflect, velocity};
  }

  /// It comes out `thickness` further on, with `velocity`. Nothing on the way there is hit.
  static constexpr hit_response pass_through(const vec3<double>& velocity, double thickness = 0) {
    return {hit_action::pass_through, velocity, thickness};
  }

  /// It flies on as if the body were not there: for the shooter's own, or a team mate's.
  static constexpr hit_response ignore() { return {hit_action::pass_through}; }
};

}  // namespace arcshot
