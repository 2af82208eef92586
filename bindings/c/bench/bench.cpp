// Times calls through the templates, the run-time solver and C. With an argument, it prints only the
// templates' nanoseconds, for the C# benchmark, which has the same scenes.
#include <arcshot/arcshot.h>

#include <arcshot/engines.hpp>
#include <arcshot/ext/runtime.hpp>
#include <arcshot/ext/xsimd.hpp>
#include <arcshot/pool.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "stopwatch.hpp"

namespace {

using namespace arcshot;
using tables::keep;

constexpr std::size_t count = 250;  // few enough for a pass to fit in one time slice of a busy machine
bool is_raw = false;

void need(bool is_ok) {
  if (is_ok) return;
  std::printf("A call failed. C's latest message: %s\n", arcshot_message());
  std::abort();
}

/// Each job makes `count` calls, or their like.
void row(const char* name, const auto& typed, const auto& chosen, const auto& in_c) {
  const auto [first, second, third] = tables::best_of(typed, chosen, in_c);
  if (is_raw) {
    std::printf("%s\t%f\n", name, first / count);
    return;
  }
  std::printf("| %s | %s | %s | %s |\n", name, tables::duration(first / count).c_str(),
              tables::ratio(second / first).c_str(), tables::ratio(third / first).c_str());
}

auto each(const auto& call) {
  return [call] {
    for (std::size_t i = 0; i < count; ++i) {
      const auto answer = call(i);
      keep(answer);
      need(static_cast<bool>(answer));
    }
  };
}

/// For a C call, which takes the place of its answer.
template <class Answer>
auto each_in_c(const auto& call) {
  return each([call](std::size_t i) {
    Answer answer;
    return call(i, &answer) == ARCSHOT_OK;
  });
}

/// A spiral of targets on level ground, out to `range`.
struct targets {
  targets(double range, const axes& frame) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto turn = static_cast<double>(i);
      const vec3<double> to =
          frame.from_local({std::cos(turn), std::sin(turn), 0}) * (range * (0.2 + 0.8 * turn / count));
      in_cpp.push_back({.to = to});
      in_c.emplace_back().to = {to.x, to.y, to.z};
    }
  }
  std::vector<request<>> in_cpp;
  std::vector<arcshot_request> in_c;
};

arcshot_solver c_solver(const runtime_settings& given) {
  arcshot_settings settings = arcshot_default_settings();
  if (const auto* engine = std::get_if<named_engine>(&given.integrator)) {
    need(arcshot_use_engine(engine->name.c_str(), &settings) == ARCSHOT_OK);
    settings.engine.damping = engine->damping.value_or(0);
  }
  settings.weapon.init_speed = given.weapon.init_speed;
  settings.weapon.air_friction = given.weapon.air_friction;
  settings.forces.motor = {given.forces.motor.thrust, given.forces.motor.burn_time, 0};
  settings.forces.spin = {given.forces.spin.lift, given.forces.spin.curve, 0};
  arcshot_solver made;
  need(arcshot_solver_create(&settings, &made) == ARCSHOT_OK);
  return made;
}

void aim_row(const char* name, auto typed, const runtime_settings& settings, double range) {
  keep(typed);
  const runtime_solver chosen{settings};
  const arcshot_solver handle = c_solver(settings);
  const targets all{range, chosen.environment().axes};
  row(name, each([&](std::size_t i) { return typed.aim(all.in_cpp[i]); }),
      each([&](std::size_t i) { return chosen.aim(all.in_cpp[i]); }),
      each_in_c<arcshot_solution>(
          [&](std::size_t i, auto* shot) { return arcshot_aim(handle, &all.in_c[i], shot); }));
}

constexpr weapon<> rocket{.init_speed = 350, .air_friction = 0.000132};
constexpr weapon<> ball{.init_speed = 30, .air_friction = 0.005};

void aim_rows() {
  constexpr weapon<> plain{.init_speed = 40};
  aim_row("aim in a vacuum", solver{plain}, {plain}, 100);
  aim_row("aim with drag", solver{rocket}, {rocket}, 4000);
  aim_row("aim in Unity's steps", solver{plain, {}, engines::unity<>{.damping = 0.1}},
          {.weapon = plain, .integrator = named_engine{.name = "unity", .damping = 0.1}}, 100);
  aim_row("aim with a motor", solver{with_force(rocket, motor{120, 1.5})}, {rocket, {.motor = {120, 1.5}}},
          4000);
  aim_row("aim with spin", solver{with_force(ball, spin{0.002, 0.001})}, {ball, {.spin = {0.002, 0.001}}},
          50);

  const targets all{4000, {}};
  std::vector<result<firing_solution<>>> results(count);
  std::vector<arcshot_answer> answers(count);
  const runtime_solver chosen{{rocket}};
  const arcshot_solver handle = c_solver({rocket});
  row(
      "aim in a batch", [&] { aim_batch(solver{rocket}, all.in_cpp, results); },
      [&] { aim_batch(chosen, all.in_cpp, results); },
      [&] { arcshot_aim_batch(handle, all.in_c.data(), count, answers.data()); });
  need(results.back() && answers.back().status == ARCSHOT_OK);
}

/// Stands for an engine's cast, which is never inlined.
ARCSHOT_NOINLINE int32_t cast_at_ground(void* /*context*/, const arcshot_vec3* from, const arcshot_vec3* to,
                                        double /*radius*/, arcshot_hit* found) {
  if (from->z < 0 || to->z >= 0) return 0;
  found->fraction = from->z / (from->z - to->z);
  found->normal = {0, 0, 1};
  return 1;
}

std::optional<runtime_hit> ground(const vec3<double>& from, const vec3<double>& to, double radius) {
  const arcshot_vec3 start{from.x, from.y, from.z}, end{to.x, to.y, to.z};
  arcshot_hit found;
  if (cast_at_ground(nullptr, &start, &end, radius, &found) == 0) return std::nullopt;
  return runtime_hit{found.fraction, {found.normal.x, found.normal.y, found.normal.z}};
}

void flight_rows() {
  solver typed{ball};
  keep(typed);
  const runtime_solver chosen{{ball}};
  const arcshot_solver handle = c_solver({ball});
  std::vector<launch<>> throws;
  std::vector<arcshot_launch> c_throws;
  for (std::size_t i = 0; i < count; ++i) {
    const double rise = 5 + 15 * static_cast<double>(i) / count;
    throws.push_back({{0, 0, 2}, {3, 20, rise}});
    c_throws.push_back({{0, 0, 2}, {3, 20, rise}, {}});
  }
  const runtime_world by_cast{.cast = ground}, level{.planes = {{}}};
  arcshot_world c_by_cast, c_level;
  const arcshot_plane c_plane{};
  const arcshot_world_parts cast_parts{0,      0, 0, 0, nullptr, nullptr, nullptr, nullptr, cast_at_ground,
                                       nullptr};
  const arcshot_world_parts level_parts{1, 0, 0, 0, &c_plane, nullptr, nullptr, nullptr, nullptr, nullptr};
  need(arcshot_world_create(&cast_parts, &c_by_cast) + arcshot_world_create(&level_parts, &c_level) == 0);

  const auto landing = [&](const auto& gun) {
    return each([&](std::size_t i) { return gun.fly(throws[i]).landing(); });
  };
  row("landing", landing(typed), landing(chosen),
      each_in_c<arcshot_flight_point>(
          [&](std::size_t i, auto* end) { return arcshot_landing(handle, &c_throws[i], 0, end); }));

  const auto impact = [&](const auto& gun, const auto& scene) {
    return each([&](std::size_t i) { return gun.impact(throws[i], scene); });
  };
  const plane<> flat;
  row("impact on a plane", impact(typed, flat), impact(chosen, level),
      each_in_c<arcshot_impact>([&](std::size_t i, auto* end) {
        return arcshot_first_impact(handle, &c_throws[i], c_level, nullptr, end);
      }));

  std::array<vec3<double>, 32> points;
  std::array<arcshot_vec3, 32> c_points{};
  const auto line = [&](const auto& gun, const auto& scene) {
    return each([&](std::size_t i) { return preview(gun.fly(throws[i]), scene, points); });
  };
  row("preview through a cast", line(typed, ground), line(chosen, by_cast),
      each_in_c<arcshot_impact>([&](std::size_t i, auto* end) {
        arcshot_line c_line{0, ARCSHOT_EVEN_IN_TIME, c_points.size(), 0, 0, c_points.data()};
        return arcshot_preview_impact(handle, &c_throws[i], c_by_cast, nullptr, &c_line, end);
      }));

  constexpr int frames = 60;
  std::vector<std::byte> memory(projectile_pool<>::bytes_for(count));
  projectile_pool<> pool{memory};
  const auto second = [&](const auto& type) {
    return [&] {
      pool.clear();
      for (const launch<>& shot : throws) need(static_cast<bool>(pool.spawn(type, shot)));
      for (int frame = 0; frame < frames; ++frame)
        need(static_cast<bool>(pool.advance(1.0 / frames, static_world{flat})));
    };
  };
  arcshot_pool c_pool;
  arcshot_projectile_type c_type;
  need(arcshot_pool_create(count, &c_pool) + arcshot_projectile_type_create(handle, nullptr, &c_type) == 0);
  const projectile_type typed_round{typed};
  const runtime_projectile_type chosen_round{chosen};
  row("a pool's round, for 60 frames", second(typed_round), second(chosen_round), [&] {
    arcshot_pool_clear(c_pool);
    for (const arcshot_launch& shot : c_throws) {
      const arcshot_spawn spawn{shot, 0, 0, 0, 0};
      need(arcshot_pool_spawn(c_pool, c_type, &spawn, nullptr) == ARCSHOT_OK);
    }
    const arcshot_frame frame{1.0 / frames, c_level, {}, nullptr, nullptr, nullptr};
    for (int left = frames; left > 0; --left) need(arcshot_pool_advance(c_pool, &frame) == ARCSHOT_OK);
  });
}

}  // namespace

int main(int arguments, char** /*values*/) {
  is_raw = arguments > 1;
  if (!is_raw) std::puts("| call | `solver` | `runtime_solver` | C |\n|---|--:|--:|--:|");
  aim_rows();
  flight_rows();
}
