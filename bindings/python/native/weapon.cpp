// A weapon, its forces and its mount.
#include "weapon.hpp"

#include "parts.hpp"
#include "record.hpp"
#include "solver.hpp"

namespace arcshot::python {
namespace {

void def_forces(nb::module_& scope) {
  def_record<motor>(scope, "Motor",
                    "Thrust along the barrel's line. The weapon's `init_speed` may then be 0.",
                    field{"thrust", &motor::thrust, "m/s^2."}, field{"burn_time", &motor::burn_time, "s."},
                    field{"ignition", &motor::ignition, "s after the launch."});

  def_record<thin_air>(
      scope, "ThinAir", "Air that thins with height. It scales every kind of drag, and spin.",
      field{"scale_height", &thin_air::scale_height,
            "m over which the density falls to 1/e. None is the Earth's."},
      field{"sea_level", &thin_air::sea_level, "m: the height at which the drag is the one that was given."});

  def_record<spin>(scope, "Spin",
                   "A spinning ball. Each coefficient times the air speed squared is an acceleration.",
                   field{"lift", &spin::lift, "1/m: backspin lifts, and negative is topspin."},
                   field{"curve", &spin::curve, "1/m: to the thrower's right, and negative to the left."},
                   field{"fade_rate", &spin::fade_rate, "1/s: both fall by exp(-fade_rate * time)."});
}

void def_mount(nb::module_& scope) {
  using turret = mount<>;
  def_record<turret>(
      scope, "Mount", "A gun on a pivot, on a hull that may tilt. The limits tilt with the hull.",
      field{"pivot", &turret::pivot,
            "m to the hull's right, forward and up, from `from_` plus `launch_height`."},
      field{"barrel_length", &turret::barrel_length, "m from the pivot to the muzzle."},
      field{"lowest", &turret::lowest, "Degrees of elevation."},
      field{"highest", &turret::highest, "Degrees of elevation."},
      field{"leftmost", &turret::leftmost,
            "Degrees: the traverse runs clockwise from here; 0 is the hull's forward."},
      field{"rightmost", &turret::rightmost, "Degrees. A rear gun has 135 to 225."},
      field{"forward", &turret::forward, "The hull's, of any length. Zero means the environment's."},
      field{"up", &turret::up, "The hull's, of any length. Zero means the environment's."},
      field{"traverse_rate", &turret::traverse_rate,
            "Degrees a second. Zero means that turning takes no time."},
      field{"elevation_rate", &turret::elevation_rate, "Degrees a second, at the same time as the traverse."},
      field{"present_traverse", &turret::present_traverse, "Degrees: where it points now."},
      field{"present_elevation", &turret::present_elevation,
            "Degrees above the hull's deck: where it points now."})
      .def("nearest_elevation", &turret::nearest_elevation, "wanted"_a,
           "Return the elevation within the limits that is nearest to `wanted`.")
      .def("nearest_traverse", &turret::nearest_traverse, "wanted"_a,
           "Return the traverse within the limits that is nearest to `wanted`, either way round.");
}

}  // namespace

void def_weapon(nb::module_& scope) {
  def_forces(scope);
  const auto itself = [](auto& record) -> auto& { return record; };
  std::apply(
      [&](const auto&... flying) {
        def_record<armed_weapon>(
            scope, "Weapon",
            "What is fired, and the forces on it. A force that is left as it is costs nothing.",
            field{"init_speed", &armed_weapon::init_speed, "m/s, relative to the shooter."}, flying...);
      },
      flight_fields(itself, itself));
  def_mount(scope);
}

}  // namespace arcshot::python
