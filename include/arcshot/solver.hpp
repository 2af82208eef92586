// A weapon in an environment: it aims, and it flies launches.
#pragma once

#include <concepts>
#include <type_traits>

#include "detail/calls/aim.hpp"
#include "detail/calls/settings.hpp"
#include "detail/calls/turning.hpp"
#include "flight.hpp"
#include "mount.hpp"
#include "obstacle.hpp"

namespace arcshot {

/// A small value: cheap to build, assignable, and safe to share between threads.
template <scalar T = double, arcshot::integrator Integrator = automatic,
          root_finder_choice RootFinder = automatic, arcshot::force Force = no_force>
class solver {
 public:
  static constexpr bool has_force = !detail::is_steady<Force>;

  /// For a class member that is assigned later. Until then it flies launches, but has no speed to aim with.
  constexpr solver() : solver{arcshot::weapon<T, Force>{}} {}

  /// With an engine whose axes are fixed, such as Unity, an environment left as `{}` is that engine's
  /// default.
  // NOLINTBEGIN(modernize-pass-by-value): the parts are plain data as a rule, which a move would copy again
  constexpr explicit solver(const arcshot::weapon<T, Force>& gun,
                            const std::type_identity_t<arcshot::environment<T>>& air = {},
                            const Integrator& method = {}, const RootFinder& finder = {})
      : weapon_{gun},
        environment_{detail::environment_for<Integrator>(air)},
        integrator_{method},
        root_finder_{finder},
        fault_{detail::fault_in_settings(gun, air, method)} {}
  // NOLINTEND(modernize-pass-by-value)

  /// How to hit the target on the arc that `wanted` names.
  result<firing_solution<T>> aim(const request<T>& wanted) const {
    return detail::aim_plainly(*this, wanted);
  }

  template <scalar Other>
    requires(!std::same_as<Other, T>)
  result<firing_solution<T>> aim(const request<Other>& /*wanted*/) const {
    static_assert(std::same_as<Other, T>,
                  "Do not mix float and double: the request needs the solver's number type.");
  }

  /// Every way to hit the target, earliest first. `wanted.arc` plays no part.
  firing_solutions<T> aim_all(const request<T>& wanted) const { return detail::aim_every_way(*this, wanted); }

  /// From a mount. It is `outside_limits` if the mount cannot point along the arc that `wanted` names. With
  /// turn rates, it is the first shot that the mount can turn to, and its `delay` says when to fire.
  aim_result<mounted_solution<T>> aim(const request<T>& wanted, const mount<T>& turret) const {
    return detail::aim_after_turning(wanted, turret, [&](const request<T>& later) {
      return detail::aim_mounted(*this, later, turret, [&](const auto& physics, const auto& task) {
        return detail::solve_at_speed(physics, root_finder_, task, later.arc);
      });
    });
  }

  /// In a world. It is `blocked` if the shot hits something else first.
  template <detail::callable_object World>
    requires(!std::derived_from<std::remove_cvref_t<World>, mount<T>>)
  checked_aim<T, hit_of<World, T>> aim(const request<T>& wanted, World&& scene,
                                       const cast_options& options = {}) const {
    const result<firing_solution<T>> shot = aim(wanted);
    if (!shot) return shot.error();
    return detail::check_arc(fly(launch_of(wanted, *shot)), *shot, scene, options);
  }

  /// Both. The shot is checked from the muzzle on.
  template <detail::callable_object World>
  checked_aim<T, hit_of<World, T>, mounted_solution<T>> aim(const request<T>& wanted, const mount<T>& turret,
                                                            World&& scene,
                                                            const cast_options& options = {}) const {
    const aim_result<mounted_solution<T>> shot = aim(wanted, turret);
    if (!shot) return {shot.error(), shot.needed_shot()};
    return detail::check_arc(fly(launch_of(wanted, *shot)), *shot, scene, options);
  }

  /// Where a launch first hits a world.
  template <detail::callable_object World>
  auto impact(const launch<T>& shot, World&& scene, const cast_options& options = {}) const {
    return first_impact(fly(shot), scene, options);
  }

  /// The flight of a launch through open air.
  [[nodiscard]] flight<T, Integrator, Force> fly(const launch<T>& shot) const {
    return {detail::physics_of(*this), shot, fault_};
  }

  [[nodiscard]] constexpr const arcshot::weapon<T, Force>& weapon() const { return weapon_; }
  [[nodiscard]] constexpr const arcshot::environment<T>& environment() const { return environment_; }
  [[nodiscard]] constexpr const Integrator& integrator() const { return integrator_; }
  [[nodiscard]] constexpr const RootFinder& root_finder() const { return root_finder_; }

  /// A sentence on what is wrong with the settings, or null. Only the aims that use `init_speed` check that.
  [[nodiscard]] constexpr const char* fault() const { return fault_; }

 private:
  arcshot::weapon<T, Force> weapon_;
  arcshot::environment<T> environment_;
  Integrator integrator_;
  RootFinder root_finder_;
  const char* fault_;
};

}  // namespace arcshot
