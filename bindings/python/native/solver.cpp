// The solver, its solutions, and the flights that it starts.
#include "solver.hpp"

#include <nanobind/stl/variant.h>

#include "parts.hpp"
#include "record.hpp"

namespace arcshot::python {
namespace {

template <class Solution, class... Base, class... Access>
auto def_solution(nb::module_& scope, const char* name, const char* doc, const field<Access>&... more) {
  auto type = def_record<Solution, Base...>(
      scope, name, doc, field{"direction", &solution::direction, "Of the barrel: a unit vector."},
      field{"velocity", &solution::velocity, "m/s at the muzzle, the shooter's own included."},
      field{"time", &solution::time, "s from the shot to the hit."},
      field{"impact_velocity", &solution::impact_velocity, "m/s."},
      field{"speed", &solution::speed, "m/s: the weapon's `init_speed`, unless the aim chose the speed."},
      field{"local_direction", &solution::local_direction, "`direction` as east, north and up."},
      field{"aim_point", &solution::aim_point,
            "Where the shot meets the target: the place for a lead marker."},
      field{"from_", &solution::from, "Where the shot leaves, less the weapon's `launch_height`."},
      field{"delay", &solution::delay,
            "s from now until the shot leaves, with any time that a mount takes to turn."},
      field{"shooter_velocity", ARCSHOT_NESTED(wanted.shooter_velocity), "As the aim was given it."},
      field{"target_velocity", ARCSHOT_NESTED(wanted.target_velocity), "As the aim was given it."},
      field{"target_acceleration", ARCSHOT_NESTED(wanted.target_acceleration), "As the aim was given it."},
      field{"target_lifetime", ARCSHOT_NESTED(wanted.target_lifetime), "As the aim was given it."}, more...);
  nb::delattr(type, "__repr__");
  return type;
}

nb::str summary_of(nb::pointer_and_handle<solution> self) {
  return nb::str{"<{}: elevation {:.6g}, heading {:.6g}, time {:.6g}, speed {:.6g}>"}.format(
      self.h.type().attr("__name__"), self.p->elevation(), self.p->heading(), self.p->time, self.p->speed);
}

runtime_flight flight_of(const gun_solver& self, const launch<>& shot) {
  const runtime_flight flight = self.gun.fly(shot);
  check(flight.fault());
  return flight;
}

}  // namespace

void def_solutions(nb::module_& scope) {
  def_solution<solution>(scope, "Solution", "How to fire at a target.")
      .def("__repr__", &summary_of)
      .def_prop_ro(
          "elevation", [](const solution& self) { return self.elevation(); },
          "Degrees above level, from -90 to 90.")
      .def_prop_ro(
          "heading", [](const solution& self) { return self.heading(); },
          "Degrees clockwise from north, from 0 up to 360.")
      .def_prop_ro(
          "sprite_angle", [](const solution& self) { return self.sprite_angle(); },
          "Degrees from +x toward +y, from -180 to 180: the rotation of a 2D game's sprite.");

  def_solution<turret_solution, solution>(
      scope, "MountedSolution", "How to fire from a mount.",
      field{"muzzle", &solution::muzzle, "When the shot leaves."},
      field{"hull_direction", &solution::hull_direction, "`direction` as the hull's right, forward and up."})
      .def_prop_ro(
          "hull_elevation", [](const turret_solution& self) { return self.hull_elevation(); },
          "Degrees above the hull's deck.")
      .def_prop_ro(
          "traverse", [](const turret_solution& self) { return self.traverse(); },
          "Degrees to the right of the hull's forward, from -180 to 180.");
}

void def_solver(nb::module_& scope) {
  auto type = def_record<gun_solver>(
      scope, "Solver", "A weapon in an environment: it aims, and it flies launches. Threads may share one.",
      field{"weapon", &gun_solver::weapon, "What is fired."},
      field{"environment", &gun_solver::environment,
            "With an engine whose axes are fixed, such as Unity, the default is that engine's."},
      field{"integrator", &gun_solver::integrator,
            "How the game steps the shot. By default the flight is exact."});
  type.def(
          "fly",
          [](const gun_solver& self, const solution& shot) {
            return flight_of(self, launch_of(shot.wanted, shot));
          },
          "shot"_a, "Return the flight of a solution.")
      .def(
          "fly",
          [](const gun_solver& self, const vec& from, const vec& velocity, const vec& axis) {
            return flight_of(self, {from, velocity, axis});
          },
          "from_"_a, "velocity"_a, nb::kw_only(), "axis"_a = vec{},
          "Return the flight of any launch. `axis` is the barrel's direction, if that is not the "
          "velocity's.");
  def_aims(scope, type);
  def_batch(scope, type);
  def_chances(type);
}

}  // namespace arcshot::python
