// Python's `Weapon`, `Solver` and `Solution`.
#pragma once

#include <arcshot/ext/runtime.hpp>
#include <concepts>

#include "conversions.hpp"

namespace arcshot::python {

struct armed_weapon : weapon<>, force_set {};

/// A `runtime_solver` with the three values that it is made from.
struct gun_solver {
  armed_weapon weapon;
  arcshot::environment<> environment;
  decltype(runtime_settings::integrator) integrator;
  runtime_solver gun;

  void complete() {
    gun = runtime_solver{{weapon, weapon, environment, integrator}};
    check(gun.fault());
    environment = gun.environment();
  }
};

/// It keeps its request, so that it is all that flying it or finding its chances takes.
struct solution : mounted_solution<> {
  request<> wanted;
};

struct turret_solution : solution {};

inline solution solution_of(const request<>& wanted, const firing_solution<>& shot) {
  return {{shot, {}, launch_of(wanted, shot).from, {}, wanted.delay}, wanted};
}

inline turret_solution solution_of(const request<>& wanted, const mounted_solution<>& shot) {
  return {{shot, wanted}};
}

void def_aims(nb::module_& scope, nb::class_<gun_solver>& type);
void def_batch(nb::module_& scope, nb::class_<gun_solver>& type);
void def_chances(nb::class_<gun_solver>& type);

}  // namespace arcshot::python
