// Gravity, wind and axes, and how the game steps its physics.
#include <arcshot/ext/runtime/settings.hpp>

#include "parts.hpp"
#include "record.hpp"

namespace arcshot::python {
namespace {

void def_axes(nb::module_& scope) {
  def_record<axes>(
      scope, "Axes", "Which way is east, north and up: three unit vectors at right angles.",
      field{"east", &axes::east, "A heading of 90 degrees."}, field{"north", &axes::north, "A heading of 0."},
      field{"up", &axes::up, "Against gravity."},
      field{"is_2d", &axes::is_2d, "Whether the game is seen from the side, with only east and up."})
      .def_static(
          "from_up",
          [](const vec& up, const vec& north, bool left_handed) {
            return axes::from_up(up, north, left_handed ? handedness::left : handedness::right);
          },
          "up"_a, "north"_a = vec{}, nb::kw_only(), "left_handed"_a = false,
          "Return the axes for any up vector. North is the level part of `north`, or else of y or z.")
      .def("turned", &axes::turned, "heading"_a, "pitch"_a = angle{}, "roll"_a = angle{},
           "Return a vehicle's right, forward and up: nose up by `pitch`, and right side down by `roll`.")
      .def("direction", &axes::direction<double>, "elevation"_a, "heading"_a = nb::none(),
           "Return the unit vector at an elevation and a heading, by default north, or east in a 2D game.")
      .def("to_local", &axes::to_local, "vector"_a, "Return the east, north and up parts of a vector.")
      .def("from_local", &axes::from_local, "local"_a,
           "Return the vector with these east, north and up parts.");
}

void def_integrators(nb::module_& scope) {
  def_record<automatic>(scope, "Automatic", "The default: the fastest route to the exact flight.",
                        field{"tolerance", &automatic::tolerance, "m: the most that an answer may miss by."});

  def_record<rk4>(scope, "RK4", "The classic Runge-Kutta method, for a game that steps by it.",
                  field{"step", &rk4::step, "s."});

  def_record<named_engine>(
      scope, "Engine",
      "A game engine's physics step. A setting that is None has the engine's default; one that it lacks is "
      "refused.",
      field{"name", &named_engine::name, "One of `ENGINES`, such as 'unity'."},
      field{"step", &named_engine::step, "s."},
      field{"damping", &named_engine::damping, "The body's linear damping, as it is typed into the engine."},
      field{"default_damping", &named_engine::default_damping, "Godot's `default_linear_damp`."},
      field{"max_speed", &named_engine::max_speed, "The engine's cap on speed, or 0 for none."},
      field{"max_translation", &named_engine::max_translation, "Box2D 2's cap on the length of a step."},
      field{"substeps", &named_engine::substeps, "In each step."},
      field{"is_float", &named_engine::is_float, "Whether to round the damping as a 32-bit engine does."})
      .def_prop_ro(
          "environment", [](const named_engine& self) { return value_of(preset_of(self)).environment; },
          "The engine's default gravity, axes and unit of length.");
  scope.attr("ENGINES") = std::vector<std::string>{engine_names().begin(), engine_names().end()};

  def_record<step_rule>(
      scope, "StepRule",
      "Any other engine's step. Each substep of length h, under the acceleration a, is:\n\n"
      "    v' = brake(cap((v * keep_before + a * h) * keep_after))\n"
      "    x' = x + (v' * new_velocity_share + v * (1 - new_velocity_share)) * h",
      field{"step", &step_rule::step, "s."},
      field{"keep_before", &step_rule::keep_before,
            "What damping leaves of the velocity, before forces act."},
      field{"keep_after", &step_rule::keep_after, "The same, after them."},
      field{"new_velocity_share", &step_rule::new_velocity_share,
            "1 is velocity first, and 0 position first."},
      field{"max_speed", &step_rule::max_speed, "m/s, or 0 for no cap."},
      field{"substeps", &step_rule::substeps, "In each step."},
      field{"caps_launch", &step_rule::caps_launch, "Whether the cap also acts when a velocity is set."},
      field{"keep_at_end", &step_rule::keep_at_end, "What damping leaves, once, after the last substep."},
      field{"forces_are_impulses", &step_rule::forces_are_impulses,
            "Whether drag and the weapon's forces are an impulse before the first substep."},
      field{"brake_speed", &step_rule::brake_speed, "m/s: a substep that is slower than this is braked."},
      field{"braking", &step_rule::braking, "m/s^2: what the brake takes off the speed, down to rest."});
}

}  // namespace

void def_environment(nb::module_& scope) {
  def_axes(scope);
  using air = environment<>;
  def_record<air>(
      scope, "Environment", "What every weapon shares. By default x is east, y north and z up, in metres.",
      field{"gravity", &air::gravity, "m/s^2, against `axes.up`."},
      field{"wind", &air::wind, "m/s: the way the air moves. It acts only through drag."},
      field{"axes", &air::axes, "Which way is east, north and up."},
      field{"metre", &air::metre, "One metre in the game's unit, which all else uses: 100 for cm."})
      .def_static("preset", &environment_named, "name"_a,
                  "Return the gravity, axes and unit of 'arma', 'unity', 'godot' or 'unreal'.\n\n"
                  "For a 2D game there are 'side_view', with y up, and 'screen', with y down.");
  def_integrators(scope);
}

}  // namespace arcshot::python
