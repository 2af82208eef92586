// The parts of the module, in the order in which it defines them. A part may use the classes of those above
// it.
#pragma once

#include "conversions.hpp"

namespace arcshot::python {

void def_environment(nb::module_& scope);
void def_weapon(nb::module_& scope);
void def_shapes(nb::module_& scope);
void def_heightmap(nb::module_& scope);
void def_flight(nb::module_& scope);
void def_spread(nb::module_& scope);
void def_solutions(nb::module_& scope);
void def_solver(nb::module_& scope);

// arcshot.gunnery
void def_guns(nb::module_& scope);
void def_places(nb::module_& scope);
void def_fire_control(nb::module_& scope);
void def_fitting(nb::module_& scope);

}  // namespace arcshot::python
