// An engine's step rule, as it acts on one weapon in one environment.
#pragma once

#include "../../environment.hpp"
#include "../../integrators.hpp"
#include "../../weapon.hpp"

namespace arcshot::detail {

struct engine_rule : step_rule {
  vec gravity;  ///< What the engine applies itself. A script adds the rest, a steady acceleration too.
};

/// An engine whose 2D physics differ from its 3D ones has a `rule_in_2d()`.
template <scalar T, force Force, ruled_integrator Engine>
constexpr engine_rule rule_of(const weapon<T, Force>& gun, const environment<T>& air, const Engine& engine) {
  const vec gravity = air.axes.up * (-double{air.gravity} * double{gun.gravity_coefficient});
  if constexpr (requires { engine.rule_in_2d(); })
    if (air.axes.is_2d) return {engine.rule_in_2d(), gravity};
  return {engine.rule(), gravity};
}

}  // namespace arcshot::detail
