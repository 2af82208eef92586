// A frame of the projectile pool, beside plain loops over structs. Every round that ends is fired again, so
// the times include launches and hits. With an argument it prints only the pool's lead, under that heading.
#include <arcshot/arcshot.hpp>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "stopwatch.hpp"
#include "support/real_worlds.hpp"

namespace {

using namespace arcshot;
using vec = vec3<float>;

constexpr environment<float> air{.gravity = 9.81F, .wind = {3, 0, 1}, .axes = axes::godot()};

struct kind {
  weapon<float> gun;
  float thrust;     ///< m/s^2, for `burn_time`
  double share;     ///< Of the shots that are fired.
  double steepest;  ///< degrees; the flattest is a fifth of it
};

constexpr float burn_time = 1.5F;
constexpr std::array<kind, 4> kinds{{
    {{.init_speed = 800, .air_friction = 0.001F, .max_flight_time = 4}, 0, 0.7, 6},      // a rifle
    {{.init_speed = 60, .air_friction = 0.002F, .max_flight_time = 20}, 0, 0.15, 40},    // a bow
    {{.init_speed = 140, .air_friction = 0.0001F, .max_flight_time = 40}, 0, 0.05, 80},  // a mortar
    {{.init_speed = 40, .air_friction = 0.0005F, .max_flight_time = 10}, 120, 0.1, 20},  // a rocket
}};

struct order {
  std::size_t kind = 0;
  launch<float> shot;
};

/// An endless stream of shots, from 2 m above the ground.
class orders {
 public:
  orders(const std::function<vec(const vec&)>& ground, double half_width) {
    support::random draw = tables::seeded();
    for (order& each : all_) {
      for (double left = draw.uniform(0, 1); each.kind + 1 < kinds.size() && left > kinds[each.kind].share;)
        left -= kinds[each.kind++].share;
      const kind& weapon = kinds[each.kind];
      const vec3<double> place{draw.uniform(-half_width, half_width), 0,
                               draw.uniform(-half_width, half_width)};
      const angle elevation = degrees(weapon.steepest * draw.uniform(0.2, 1));
      const vec axis = air.axes.direction<float>(elevation, degrees(draw.uniform(0, 360)));
      each.shot = {ground(vec_cast<float>(place)) + vec{0, 2, 0}, axis * weapon.gun.init_speed, axis};
    }
  }

  const order& next() { return all_[next_++ % count]; }

 private:
  static constexpr std::size_t count = 1U << 15U;
  std::vector<order> all_ = std::vector<order>(count);
  std::size_t next_ = 0;
};

/// Euler's step in `float`, and then `is_hit(from, to)`.
template <class Test>
class plain_loop {
 public:
  plain_loop(std::size_t count, orders source, Test is_hit) : orders_{std::move(source)}, is_hit_{is_hit} {
    while (rounds_.size() < count) rounds_.push_back(fired());
  }

  void frame(float seconds) {
    for (bullet& each : rounds_) {
      const vec airflow = each.velocity - air.wind;
      vec pull = vec{0, -air.gravity, 0} - airflow * (each.air_friction * length(airflow));
      if (each.age < burn_time) pull += each.thrust;
      each.velocity += pull * seconds;
      const vec next = each.position + each.velocity * seconds;
      const bool has_ended = is_hit_(each.position, next) || (each.age += seconds) > each.lifetime;
      each.position = next;
      if (has_ended) each = fired();
    }
    tables::keep(rounds_[0]);
  }

 private:
  struct bullet {
    vec position, velocity, thrust;
    float air_friction, lifetime, age;
  };

  bullet fired() {
    const auto& [index, shot] = orders_.next();
    const kind& weapon = kinds[index];
    return {shot.from,
            shot.velocity,
            shot.axis * weapon.thrust,
            weapon.gun.air_friction,
            weapon.gun.max_flight_time,
            0};
  }

  orders orders_;
  Test is_hit_;
  std::vector<bullet> rounds_;
};

template <class World, class Integrator = automatic>
class pool_loop {
  using pool_type = projectile_pool<int, float>;

 public:
  pool_loop(std::size_t count, orders source, World scene, bool reads = false, Integrator method = {})
      : orders_{std::move(source)},
        scene_{scene},
        memory_(pool_type::bytes_for(count)),
        drawn_(reads ? count : 0),
        rocket_{solver{with_force(kinds[3].gun, motor{kinds[3].thrust, burn_time}), air, method}} {
    for (std::size_t i = 0; i < shells_.size(); ++i)
      shells_[i] = projectile_type{solver{kinds[i].gun, air, method}};
  }

  void frame(float seconds) {
    while (pool_.size() < pool_.capacity()) {
      const auto& [index, shot] = orders_.next();
      tables::keep(index == 3 ? pool_.spawn(rocket_, shot) : pool_.spawn(shells_[index], shot));
    }
    if (const outcome flown = pool_.advance(seconds, scene_); !flown) std::puts(flown.message());
    if (!drawn_.empty()) pool_.for_each([&](const auto& each) { drawn_[each.id.slot] = each.position; });
  }

 private:
  orders orders_;
  World scene_;
  std::vector<std::byte> memory_;
  pool_type pool_{memory_};
  std::vector<vec> drawn_;
  std::array<projectile_type<solver<float, Integrator>>, 3> shells_;
  projectile_type<solver<float, Integrator, automatic, motor>> rocket_;
};

/// ns for a round and a frame, of each loop, once the rounds are of all ages.
auto times_of(std::size_t count, auto&&... loops) {
  constexpr int frames = 8;
  for (int frame = 0; frame < 40; ++frame) (loops.frame(0.13F), ...);
  const auto time_of_frames = [](auto& loop) {
    loop.frame(1.0F / 60);  // which refills the caches after its rivals
    const std::clock_t start = std::clock();
    for (int frame = 0; frame < frames; ++frame) loop.frame(frame % 2 == 0 ? 1.0F / 50 : 1.0F / 75);
    return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
  };
  // A pool's frames differ in their work, so the lower quartile is fairer than the best.
  std::array<std::vector<double>, sizeof...(loops)> passes;
  for (int pass = 0; pass < (count > 100'000 ? 3 : 15); ++pass) {
    const std::array times{time_of_frames(loops)...};
    for (std::size_t i = 0; i < times.size(); ++i)
      passes[i].push_back(times[i] / frames / static_cast<double>(count));
  }
  std::array<double, sizeof...(loops)> quartiles{};
  for (std::size_t i = 0; i < quartiles.size(); ++i) {
    std::ranges::sort(passes[i]);
    quartiles[i] = passes[i][passes[i].size() / 4];
  }
  return quartiles;
}

/// 4 km square in cells of 4 m, with hills of 60 m.
std::vector<float> hills(std::size_t side) {
  std::vector<float> samples;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const auto x = static_cast<float>(column), y = static_cast<float>(row);
      samples.push_back(22 * std::sin(x / 61) * std::cos(y / 47) + 7 * std::sin((x + 2 * y) / 23) +
                        std::sin(x / 3) * std::sin(y / 4));
    }
  }
  return samples;
}

bool is_column = false;

void row(const std::string& name, double pool, double plain) {
  if (!is_column)
    std::printf("| %s | %s | %s |", name.c_str(), tables::duration(pool).c_str(),
                tables::duration(plain).c_str());
  std::printf(" %s |\n", tables::ratio(plain / pool).c_str());
}

void over_a_heightmap() {
  constexpr std::size_t side = 1025;
  const std::vector<float> samples = hills(side);
  const heightmap changing{
      samples,
      {.columns = side, .rows = side, .cell_size = 4, .west = -2048, .south = -2048, .axes = air.axes}};
  const auto map = changing.with_summit();
  const orders shots{[&](const vec& place) { return *map.ground(place); }, 1000};
  const auto summit = std::ranges::max(samples);
  const auto casts = [&map, summit](const vec& from, const vec& to) {
    return (from.y <= summit || to.y <= summit) && map(from, to).has_value();
  };
  for (const std::size_t count : {10'000U, 100'000U, 1'000'000U}) {
    const auto [pool, plain] = times_of(count, pool_loop{count, shots, map}, plain_loop{count, shots, casts});
    row("heightmap, " + std::to_string(count) + " rounds", pool, plain);
  }
  constexpr std::size_t count = 10'000;
  const auto [read, ticked, plain] =
      times_of(count, pool_loop{count, shots, map, true}, pool_loop{count, shots, map, false, euler{}},
               plain_loop{count, shots, casts});
  row("10000, reading every position", read, plain);
  row("10000, with Euler's steps", ticked, plain);
  const auto always_casts = [&](const vec& from, const vec& to) { return changing(from, to).has_value(); };
  const auto [recast, plain_recast] =
      times_of(count, pool_loop{count, shots, changing}, plain_loop{count, shots, always_casts});
  row("10000, with no summit for either", recast, plain_recast);
}

/// A floor of 1 km, with 400 buildings.
void in_bullet() {
  support::random draw = tables::seeded();
  std::vector<support::block> blocks{{{0, -1, 0}, {500, 1, 500}}};
  while (blocks.size() <= 400) {
    const vec3<double> half{draw.uniform(2, 8), draw.uniform(2, 6), draw.uniform(2, 8)};
    blocks.push_back({vec_cast<float>(vec3<double>{draw.uniform(-490, 490), half.y, draw.uniform(-490, 490)}),
                      vec_cast<float>(half)});
  }
  const support::bullet_world town{blocks};
  const auto ray = [&](const btVector3& from, const btVector3& to) { return town(from, to, 0); };
  const auto casts = [&](const vec& from, const vec& to) {
    return ray(from.as<btVector3>(), to.as<btVector3>()).has_value();
  };
  const orders shots{[](const vec& place) { return place; }, 400};
  constexpr std::size_t count = 10'000;
  const auto [pool, recast, plain] = times_of(count, pool_loop{count, shots, static_world{ray}},
                                              pool_loop{count, shots, ray}, plain_loop{count, shots, casts});
  row("Bullet, 10000 rounds", pool, plain);
  row("Bullet, all of it cast in every frame", recast, plain);
}

}  // namespace

int main(int count, char** arguments) {
  is_column = count > 1;
  if (is_column) {
    std::printf(" %s |\n---|\n", arguments[1]);
  } else {
    std::puts("| a round and a frame | the pool | the plain loop | the pool's lead |\n|---|---|---|---|");
  }
  over_a_heightmap();
  in_bullet();
}
