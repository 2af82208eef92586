// Impacts, previews and bounces, beside the usual loop: fixed RK4 steps, and a cast each step.
#include <benchmark/benchmark.h>

#include <btBulletCollisionCommon.h>

#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "support/random.hpp"

namespace world_bench {
namespace {

using namespace arcshot;
using vec = vec3<double>;

struct workload {
  weapon<double> gun;
  double lowest;  ///< degrees of elevation
  double highest;
};

constexpr workload grenade{{.init_speed = 20, .air_friction = 0.003}, 20, 70};
constexpr workload rocket{{.init_speed = 350, .air_friction = 0.000132}, 2, 12};
constexpr workload rifle{{.init_speed = 920, .air_friction = 0.0012}, 0.5, 4};
constexpr workload mortar{{.init_speed = 200, .air_friction = 0.0001}, 45, 80};
constexpr environment<double> breeze{.wind = {4, 3, 0}};

/// Hills up to 100 m high in 5 m cells. The smaller view is the middle of the same memory.
heightmap<std::uint16_t> hills(std::size_t side = 6145) {
  constexpr std::size_t full = 6145;
  static const std::vector<std::uint16_t> samples = [] {
    std::vector<double> wave(2 * full);
    for (std::size_t i = 0; i < wave.size(); ++i) {
      const auto x = static_cast<double>(i);
      wave[i] = 1500 + 1300 * std::sin(x / 131) + 180 * std::sin(x / 17) + 15 * std::sin(x);
    }
    std::vector<std::uint16_t> all(full * full);
    for (std::size_t row = 0; row < full; ++row)
      for (std::size_t column = 0; column < full; ++column)
        all[row * full + column] = static_cast<std::uint16_t>(wave[row] + wave[column] + wave[row + column]);
    return all;
  }();
  const double edge = -2.5 * static_cast<double>(side - 1);
  return {std::span{samples}.subspan((full - side) / 2 * (full + 1)),
          {.columns = side,
           .rows = side,
           .cell_size = 5,
           .west = edge,
           .south = edge,
           .scale = 0.01,
           .row_stride = full}};
}

/// The same hills within 5 km as a triangle mesh in Bullet, at 20 m cells.
class bullet_level {
 public:
  bullet_level() {
    const auto map = hills();
    const auto corner = [&](int east, int north) {
      return to_bullet(*map.ground(vec{1.0 * east, 1.0 * north, 0}));
    };
    for (int north = -5000; north < 5000; north += 20) {
      for (int east = -5000; east < 5000; east += 20) {
        mesh_.addTriangle(corner(east, north), corner(east + 20, north), corner(east, north + 20));
        mesh_.addTriangle(corner(east + 20, north), corner(east + 20, north + 20), corner(east, north + 20));
      }
    }
    ground_.setCollisionShape(&shape_.emplace(&mesh_, true));
    world_.addCollisionObject(&ground_);
  }

  std::optional<hit<double>> operator()(const vec& from, const vec& to) const {
    btCollisionWorld::ClosestRayResultCallback ray{to_bullet(from), to_bullet(to)};
    world_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    if (!ray.hasHit()) return std::nullopt;
    return hit<double>{ray.m_closestHitFraction,
                       {ray.m_hitNormalWorld.x(), ray.m_hitNormalWorld.y(), ray.m_hitNormalWorld.z()}};
  }

 private:
  static btVector3 to_bullet(const vec& point) {
    const vec3<btScalar> narrow = vec_cast<btScalar>(point);
    return {narrow.x, narrow.y, narrow.z};
  }

  btTriangleMesh mesh_;
  std::optional<btBvhTriangleMeshShape> shape_;
  btCollisionObject ground_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

const bullet_level& engine() {
  static const bullet_level level;
  return level;
}

template <class World>
std::vector<launch<double>> launches(const workload& work, const World& ground) {
  support::random draw{3};
  std::vector<launch<double>> all(256);
  for (launch<double>& each : all) {
    const vec above{draw.uniform(-500, 500), draw.uniform(-500, 500), 1000};
    const angle elevation = degrees(draw.uniform(work.lowest, work.highest));
    each = {above - vec{0, 0, 2000 * ground(above, above - vec{0, 0, 2000})->fraction - 1.7},
            axes{}.direction(elevation, degrees(draw.uniform(0, 360))) * work.gun.init_speed};
  }
  return all;
}

/// Its step is the longest whose chords sag by no more than `sag`.
template <class World>
vec usual_loop(const weapon<double>& gun, const launch<double>& start, World& cast, double sag) {
  const double step = std::sqrt(8 * sag / breeze.gravity);
  const auto field = [&](const state<double>& now, double /*time*/) {
    const vec through_air = now.velocity - breeze.wind;
    return vec{0, 0, -breeze.gravity} - through_air * (gun.air_friction * length(through_air));
  };
  state<double> now{start.from, start.velocity};
  while (now.position.z > -1) {
    const state<double> next = rk4{}.advance(now, 0.0, step, field);
    if (const auto found = cast(now.position, next.position))
      return now.position + (next.position - now.position) * found->fraction;
    now = next;
  }
  return now.position;
}

/// Times `job(launch)` over a workload's launches.
template <class World, class Job>
void time_each(benchmark::State& timer, const workload& work, const World& ground, Job job) {
  const std::vector<launch<double>> all = launches(work, ground);
  std::size_t index = 0;
  for ([[maybe_unused]] auto run : timer) benchmark::DoNotOptimize(job(all[index++ % all.size()]));
}

/// The ground is known only through casts, as an engine's is.
template <class World>
void impact_by_casts(benchmark::State& timer, const workload& work, const World& ground, bool usual) {
  double casts = 0;
  const auto cast = [&](const vec& from, const vec& to) {
    ++casts;
    return ground(from, to);
  };
  const solver gun{work.gun, breeze};
  time_each(timer, work, ground, [&](const launch<double>& start) {
    return usual ? usual_loop(work.gun, start, cast, 0.001 * static_cast<double>(timer.range(0)))
                 : gun.impact(start, cast)->position;
  });
  timer.counters["casts"] = {casts, benchmark::Counter::kAvgIterations};
}

void world_plane_usual(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, plane{}, true);
}
void world_plane_casts(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, plane{}, false);
}
void world_hills_usual(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, hills(), true);
}
void world_hills_casts(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, hills(), false);
}

void world_bullet_usual(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, engine(), true);
}
void world_bullet_casts(benchmark::State& timer, const workload& work) {
  impact_by_casts(timer, work, engine(), false);
}

template <class World>
void impact_on_shape(benchmark::State& timer, const workload& work, const World& ground) {
  const solver gun{work.gun, breeze};
  time_each(timer, work, ground, [&](const launch<double>& start) { return gun.impact(start, ground); });
}

void world_plane(benchmark::State& timer, const workload& work) { impact_on_shape(timer, work, plane{}); }
void world_hills(benchmark::State& timer, const workload& work) { impact_on_shape(timer, work, hills()); }
void world_hills_2049(benchmark::State& timer, const workload& work) {
  impact_on_shape(timer, work, hills(2049));
}
void world_hills_summit(benchmark::State& timer, const workload& work) {
  static const auto measured = hills().with_summit();
  impact_on_shape(timer, work, measured);
}

/// The usual loop runs at the 10 mm that is promised, and at 2 mm, which the library keeps within.
void at_two_accuracies(benchmark::internal::Benchmark* timing) { timing->ArgName("mm")->Arg(10)->Arg(2); }
void once(benchmark::internal::Benchmark* /*timing*/) {}

#define WORLD_WORKLOADS(function, runs)                       \
  BENCHMARK_CAPTURE(function, grenade, grenade)->Apply(runs); \
  BENCHMARK_CAPTURE(function, rocket, rocket)->Apply(runs);   \
  BENCHMARK_CAPTURE(function, rifle, rifle)->Apply(runs);     \
  BENCHMARK_CAPTURE(function, mortar, mortar)->Apply(runs)
WORLD_WORKLOADS(world_bullet_usual, at_two_accuracies);
WORLD_WORKLOADS(world_bullet_casts, once);
WORLD_WORKLOADS(world_plane_usual, at_two_accuracies);
WORLD_WORKLOADS(world_plane_casts, once);
WORLD_WORKLOADS(world_plane, once);
WORLD_WORKLOADS(world_hills_usual, at_two_accuracies);
WORLD_WORKLOADS(world_hills_casts, once);
WORLD_WORKLOADS(world_hills, once);
WORLD_WORKLOADS(world_hills_2049, once);
WORLD_WORKLOADS(world_hills_summit, once);

/// 64 points, the search for the impact included.
void world_preview(benchmark::State& timer, const workload& work, const spacing& spread) {
  const solver gun{work.gun, breeze};
  std::array<vec, 64> points;
  time_each(timer, work, plane{},
            [&](const launch<double>& start) { return preview(gun.fly(start), plane{}, points, spread); });
}
BENCHMARK_CAPTURE(world_preview, grenade_in_time, grenade, even_in_time());
BENCHMARK_CAPTURE(world_preview, grenade_along_path, grenade, even_along_path());
BENCHMARK_CAPTURE(world_preview, grenade_within_2cm, grenade, within_sag(0.02));
BENCHMARK_CAPTURE(world_preview, mortar_in_time, mortar, even_in_time());

void world_bounce(benchmark::State& timer) {
  const solver gun{grenade.gun, breeze};
  const auto ground = hills();
  time_each(timer, grenade, ground, [&](const launch<double>& start) {
    return bounce(gun.fly(start), ground, {.restitution = 0.3, .friction = 0.6});
  });
}
BENCHMARK(world_bounce);

/// A ball with a 4 s fuse, through Bullet's casts.
void world_bullet_roll(benchmark::State& timer) {
  const solver gun{grenade.gun, breeze};
  double casts = 0;
  const auto cast = [&](const vec& from, const vec& to) {
    ++casts;
    return engine()(from, to);
  };
  time_each(timer, grenade, engine(), [&](const launch<double>& start) {
    return bounce(gun.fly(start), cast, {.restitution = 0.1, .friction = 0.6, .fuse = 4, .inertia = 0.4});
  });
  timer.counters["casts"] = {casts, benchmark::Counter::kAvgIterations};
}
BENCHMARK(world_bullet_roll);

/// A ball with no rolling resistance and no fuse, between two walls.
void world_endless_roll(benchmark::State& timer) {
  const std::array room{arcshot::plane{{6, 0, 0}, {-1, 0, 0}}, arcshot::plane{{-6, 0, 0}, {1, 0, 0}},
                        arcshot::plane{}};
  const auto toss = arcshot::solver{arcshot::weapon<double>{}}.fly({{0, 0, 1}, {5, 1, 0}});
  for ([[maybe_unused]] auto run : timer)
    benchmark::DoNotOptimize(bounce(toss, arcshot::each_of{room}, {.inertia = 0.4}));
}
BENCHMARK(world_endless_roll);

/// 64 points of a throw that hits nothing, at the default lifetime.
void world_preview_void(benchmark::State& timer) {
  const solver gun{grenade.gun, breeze};
  const auto nothing = [](const vec& /*from*/, const vec& /*to*/) { return std::optional<hit<double>>{}; };
  std::array<vec, 64> points;
  time_each(timer, grenade, plane{}, [&](const launch<double>& start) {
    return preview(gun.fly(start), nothing, points, even_along_path());
  });
}
BENCHMARK(world_preview_void);

void world_clearance(benchmark::State& timer) {
  const solver gun{mortar.gun, breeze};
  const auto ground = hills().with_summit();
  time_each(timer, mortar, ground,
            [&](const launch<double>& start) { return clearance(gun.fly(start), ground, 25, 50); });
}
BENCHMARK(world_clearance);

void world_closest_approach(benchmark::State& timer) {
  const solver gun{grenade.gun, breeze};
  time_each(timer, grenade, plane{}, [&](const launch<double>& start) {
    return closest_approach(gun.fly(start), {start.from + vec{0, 20, 0}, {3, 0, 0}}, 3);
  });
}
BENCHMARK(world_closest_approach);

void world_throw_over(benchmark::State& timer) {
  const solver gun{grenade.gun, breeze};
  const combined room{plane{}, box{.centre = {0, 10, 0}, .half_size = {9, 0.1, 6}},
                      plane{.point = {0, 0, 8}}};
  for ([[maybe_unused]] auto run : timer) benchmark::DoNotOptimize(throw_over(gun, {.to = {0, 20, 0}}, room));
}
BENCHMARK(world_throw_over);

}  // namespace
}  // namespace world_bench
