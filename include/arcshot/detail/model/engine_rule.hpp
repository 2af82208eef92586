// An engine's step rule, as it acts on one weapon in one environment.
#pragma once

#include "../../environment.hpp"
#include "../../integrators.hpp"
#include "../../weapon.hpp"

namespace arcshot::detail {

struct engine_rule : step_rule {
  vec gravity;  ///< What the engine applies itself. A script adds the rest, a steady acceleration too.
};

/// An engine whose step depends on the environment has a `rule_in(environment)`.
template <scalar T, force Force, ruled_integrator Engine>
constexpr engine_rule rule_of(const weapon<T, Force>& gun, const environment<T>& air, const Engine& engine) {
  const vec gravity = air.axes.up * (-double{air.gravity} * double{gun.gravity_coefficient});
  if constexpr (requires { engine.rule_in(air); }) {
    return {engine.rule_in(air), gravity};
  } else {
    return {engine.rule(), gravity};
  }
}

}  // namespace arcshot::detail
