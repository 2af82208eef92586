// A gun in the wind, on its hull.
#include "fire_control.hpp"

#include <nanobind/stl/pair.h>

#include <arcshot/gunnery/weather.hpp>

#include "../parts.hpp"
#include "../record.hpp"
#include "../solver.hpp"

namespace arcshot::python {
namespace {

gun_solver solver_for(const gun_control& self, std::size_t charge, const vec& from) {
  gun_solver made = value_of(self.with_control([&](const auto& control) -> result<gun_solver> {
    ARCSHOT_CHECK(control.fault(charge));
    const auto placed = placed_at(control, from);
    if (!placed) return placed.error();
    return placed->with_solver(charge, [&](const auto& charged) {
      return gun_solver{{with_only_force(charged.weapon(), no_force{}), placed->gun.weapon.force},
                        charged.environment(),
                        {},
                        {}};
    });
  }));
  if (self.gun.time_step) made.integrator = named_engine{"euler", self.gun.time_step};
  made.complete();
  return made;
}

std::pair<angle, angle> angles_for(const hull& self, const solution& shot) {
  const hull_angles laid = angles_on(self, shot);
  return {laid.elevation, laid.traverse};
}

}  // namespace

void def_fire_control(nb::module_& scope) {
  def_record<hull>(scope, "Hull", "How a vehicle or a baseplate stands. The default is level, facing north.",
                   field{"heading", &hull::heading, "Degrees clockwise from north."},
                   field{"pitch", &hull::pitch, "Degrees: nose up is positive."},
                   field{"roll", &hull::roll, "Degrees: right side down is positive."})
      .def("angles_for", &angles_for, "shot"_a,
           "Return the elevation above the deck, and the traverse to the right, that lay the gun along a "
           "solution.");

  auto type = def_record<gun_control>(
      scope, "FireControl",
      "A gun as it stands. x is east, y north and z up, in metres. Its calls release the GIL.",
      field{"gun", &gun_control::gun, "With its charges and limits."},
      field{"wind", &gun_control::wind, "m/s: the way the air moves."},
      field{"hull", &gun_control::hull, "What the gun stands on. Its elevation limits tilt with it."},
      field{"only_charge", &gun_control::only_charge, "If it is set, no other charge is tried."});
  type.def("solver", &solver_for, "charge"_a = 0, "from_"_a = vec{},
           "Return the solver of one charge, in the air of the gun's altitude, to fly a solution with.");
  def_missions(scope, type);
  def_range_tables(scope, type);
}

}  // namespace arcshot::python
