// All that a `runtime_solver` is made from, as plain data.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "../../environment.hpp"
#include "../../forces.hpp"
#include "../../integrators.hpp"

namespace arcshot {

/// The forces of forces.hpp. One that is left as it is here does not act, and costs nothing.
struct force_set {
  vec3<double> steady_acceleration{};  ///< m/s^2
  arcshot::motor motor{};
  std::vector<drag_point> drag_curve{};  ///< Up to 256 points, slowest first.
  std::optional<arcshot::thin_air> thin_air{};
  arcshot::spin spin{};
  double launch_axis_drag = 0;  ///< 1/m
};

/// A preset of engines.hpp by its name there, or "euler" or "euler_position_first". A setting that is left
/// out is the preset's default, and one that the preset lacks is refused.
struct named_engine {
  std::string name{};
  std::optional<double> step{};
  std::optional<double> damping{};
  std::optional<double> default_damping{};
  std::optional<double> max_speed{};
  std::optional<double> max_translation{};
  std::optional<int> substeps{};
  bool is_float = false;  ///< Whether to round as the preset for `float` does.
};

struct runtime_settings {
  arcshot::weapon<double> weapon{};
  force_set forces{};
  /// With an engine whose axes are fixed, such as Unity, one left as `{}` is that engine's default.
  arcshot::environment<double> environment{};
  std::variant<automatic, named_engine, step_rule, rk4> integrator{};
};

/// Every name that a `named_engine` may have.
std::span<const char* const> engine_names();

struct engine_preset {
  named_engine settings;  ///< With a value for each setting that the engine has, and none for the others.
  step_rule rule;
  arcshot::environment<double> environment;  ///< The engine's default gravity, axes and unit of length.
};

/// What an engine's name and settings stand for.
result<engine_preset> preset_of(const named_engine& engine);

/// "default", "arma", "unity", "godot" or "unreal", as `environment` has them; or "side_view" or "screen",
/// which are the default with those axes.
result<environment<double>> environment_named(std::string_view name);

}  // namespace arcshot
