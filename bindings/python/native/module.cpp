// arcshot._core, whose names the package passes on.
#include "parts.hpp"

NB_MODULE(_core, scope) {
  using namespace arcshot::python;
  // A user's objects that are still alive when Python exits are no fault of theirs.
  nb::set_leak_warnings(false);
  import_python_types();
  for (const auto part : {def_environment, def_weapon, def_shapes, def_heightmap, def_flight, def_spread,
                          def_solutions, def_solver, def_guns, def_places, def_fire_control, def_fitting})
    part(scope);
}
