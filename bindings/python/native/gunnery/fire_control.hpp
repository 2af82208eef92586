// Python's `FireControl`.
#pragma once

#include "../conversions.hpp"
#include "gun.hpp"

namespace arcshot::python {

/// A `fire_control` whose integrator is chosen by its gun.
struct gun_control {
  listed_gun gun;
  vec wind;
  arcshot::hull hull;
  std::optional<std::size_t> only_charge;

  /// Returns `job(fire_control)`, which runs without the GIL.
  template <class Job>
  auto with_control(Job job) const {
    const nb::gil_scoped_release unlocked;
    return arcshot::with_control(gun, wind, [&](auto control) {
      control.hull = hull;
      control.only_charge = only_charge;
      return job(control);
    });
  }

  void complete() const {
    if (gun.speeds.empty()) check("The gun needs at least one speed.");
    check(with_control([](const auto& control) { return control.fault(); }));
  }
};

void def_missions(nb::module_& scope, nb::class_<gun_control>& type);
void def_range_tables(nb::module_& scope, nb::class_<gun_control>& type);

}  // namespace arcshot::python
