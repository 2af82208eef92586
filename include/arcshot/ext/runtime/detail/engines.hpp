// The presets of engines.hpp by name.
#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "../../../engines.hpp"
#include "back_ends.hpp"

namespace arcshot::detail {

/// What a preset comes to in an environment.
struct engine_setup {
  engine_preset preset;
  environment<double> in_use;
  detail::fault fault = nullptr;
};

template <ruled_integrator Engine>
engine_setup set_up(const named_engine& given, const environment<double>& air) {
  engine_setup setup{{given, {}, {}}, air};
  Engine engine;
  // Copies a setting into the engine if it was given, and else the engine's default out of it.
#define ARCSHOT_EXCHANGE(setting)                                                              \
  if constexpr (requires { engine.setting; }) {                                                \
    if (given.setting) engine.setting = static_cast<decltype(engine.setting)>(*given.setting); \
    setup.preset.settings.setting = engine.setting;                                            \
  } else if (given.setting) {                                                                  \
    setup.fault = "This engine has no " #setting "; leave it out.";                            \
  }
  ARCSHOT_EXCHANGE(step)
  ARCSHOT_EXCHANGE(damping)
  ARCSHOT_EXCHANGE(default_damping)
  ARCSHOT_EXCHANGE(max_speed)
  ARCSHOT_EXCHANGE(max_translation)
  ARCSHOT_EXCHANGE(substeps)
#undef ARCSHOT_EXCHANGE

  const solver<double, Engine> checked{{}, air, engine};
  if (setup.fault == nullptr) setup.fault = checked.fault();
  if (setup.fault == nullptr) setup.preset.rule = rule_of(checked.weapon(), checked.environment(), engine);
  setup.in_use = checked.environment();
  if constexpr (requires { Engine::default_environment; }) {
    constexpr auto own = Engine::default_environment;
    setup.preset.environment = {own.gravity, {}, own.axes, own.metre};
  }
  return setup;
}

struct engine_entry {
  const char* name;
  engine_setup (*in_double)(const named_engine&, const environment<double>&);
  engine_setup (*in_float)(const named_engine&, const environment<double>&);
};

#define ARCSHOT_ENGINE(name) \
  engine_entry { #name, set_up<engines::name<double>>, set_up<engines::name<float>> }
inline constexpr std::array engine_entries{
    engine_entry{"euler", set_up<euler>, set_up<euler>},
    engine_entry{"euler_position_first", set_up<euler_position_first>, set_up<euler_position_first>},
    ARCSHOT_ENGINE(bullet),
    ARCSHOT_ENGINE(box2d_v2),
    ARCSHOT_ENGINE(box2d_v3),
    ARCSHOT_ENGINE(jolt),
    ARCSHOT_ENGINE(physx),
    ARCSHOT_ENGINE(unity),
    ARCSHOT_ENGINE(unity_2d),
    ARCSHOT_ENGINE(godot),
    ARCSHOT_ENGINE(godot_2d),
    ARCSHOT_ENGINE(rapier),
    ARCSHOT_ENGINE(havok),
    ARCSHOT_ENGINE(cannon_es),
    ARCSHOT_ENGINE(planck),
    ARCSHOT_ENGINE(matter_js),
    ARCSHOT_ENGINE(unreal_projectile),
    ARCSHOT_ENGINE(minecraft_arrow),
    ARCSHOT_ENGINE(minecraft_thrown),
};
#undef ARCSHOT_ENGINE

inline engine_setup set_up_by_name(const named_engine& given, const environment<double>& air) {
  for (const engine_entry& entry : engine_entries)
    if (given.name == entry.name) return (given.is_float ? entry.in_float : entry.in_double)(given, air);
  return {
      {}, air, "No engine has that name. The names are in lower case, such as unity, godot and box2d_v3."};
}

}  // namespace arcshot::detail
