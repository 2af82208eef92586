// Aims shots for an engine that runs in another process, and judges where they ended. See ./run.
//
//   shots aim ENGINE      prints the shots as JSON
//   shots judge ENGINE    reads six numbers for each: the body's position before its last tick, and after it
#include <iostream>
#include <string>
#include <string_view>

#include "support/engine_shots.hpp"

namespace {

template <class Engine>
void print(const support::engine_shot<Engine>& shot) {
  const arcshot::vec3<double>& velocity = shot.aimed.velocity;
  const arcshot::vec3<double>& wind = shot.air.wind;
  std::printf(R"({"step": %.17g, "ticks": %d, "damping": %.17g, "gravity": %.17g, "airFriction": %.17g, )"
              R"("linearDrag": %.17g, "velocity": [%.17g, %.17g, %.17g], "wind": [%.17g, %.17g, %.17g]})",
              double{shot.engine.step}, shot.ticks(), double{shot.engine.damping}, shot.air.gravity,
              shot.gun.air_friction, shot.gun.linear_drag, velocity.x, velocity.y, velocity.z, wind.x, wind.y,
              wind.z);
}

/// The presets and the engines both keep their defaults, so a wrong default shows as a miss.
template <class Engine>
bool run(bool judges, const std::string& name, const Engine& engine, support::trial_plan usual = {}) {
  constexpr double allowed = 0.01;  // m
  usual.shots = 400;
  usual.allowed = allowed;
  std::vector plans{usual, usual};
  plans.back().shots = 100;
  plans.back().steep = true;
  if (engine.rule().has_cap())
    plans.push_back({.shots = 100, .extent = 300, .allowed = allowed, .capped = true});

  if (!judges) {
    const char* separator = "[";
    for (const support::trial_plan& plan : plans) {
      for (const auto& shot : support::aim_shots(engine, plan)) {
        std::puts(separator);
        print(shot);
        separator = ",";
      }
    }
    return std::puts("]") >= 0;
  }
  const auto read_miss = [](const support::engine_shot<Engine>& shot) {
    arcshot::vec3<double> before, after;
    std::cin >> before.x >> before.y >> before.z >> after.x >> after.y >> after.z;
    return std::cin ? shot.miss(before, after) : std::nan("");
  };
  bool hit = true;
  for (const support::trial_plan& plan : plans) {
    const std::string title =
        name + (plan.capped ? ", over the cap" : "") + (plan.steep ? ", straight up" : "");
    hit = support::all_hit(title.c_str(), engine, plan, read_miss) && hit;
  }
  return hit;
}

bool run(bool judges, const std::string& name) {
  namespace engines = arcshot::engines;
  if (name == "godot_2d") return run(judges, name, engines::godot_2d<float>{});
  if (name == "godot_jolt") return run(judges, name, engines::godot<float>{});
  if (name == "godot_physics") return run(judges, name, engines::godot<float>{.max_speed = 0});
  if (name == "physx") return run(judges, name, engines::physx<float>{});
  if (name == "box2d_v3") return run(judges, name, engines::box2d_v3<float>{});
  if (name == "rapier") return run(judges, name, engines::rapier<float>{});
  if (name == "havok") return run(judges, name, engines::havok<float>{});
  if (name == "cannon_es") return run(judges, name, engines::cannon_es<>{});
  if (name == "planck") return run(judges, name, engines::planck<>{});
  if (name == "matter_js") return run(judges, name, engines::matter_js<>{}, {.damping_time = 1.0 / 60});
  std::cerr << "There is no engine named " << name << ".\n";
  return false;
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view verb = count == 3 ? arguments[1] : "";
  if (verb == "aim" || verb == "judge") return run(verb == "judge", arguments[2]) ? 0 : 1;
  std::cerr << "Usage: shots aim|judge ENGINE\n";
  return 2;
}
