// A frame of the projectile pool, beside plain loops over structs. Every round that ends is fired again, so
// the times include launches and hits. With an argument it prints only the pool's lead, under that heading.
#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <cmath>
#include <cstdint>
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

/// What all rounds do, besides flying.
enum class extra : std::uint8_t { none, read, near_passes, homing, spin, drag_curve };

template <extra Extra>
struct with {};

constexpr std::array<vec, 8> ears{{{0, 20, 0},
                                   {300, 20, 0},
                                   {0, 20, 300},
                                   {-300, 20, 0},
                                   {0, 20, -300},
                                   {600, 20, 600},
                                   {-600, 20, 600},
                                   {600, 20, -600}}};
constexpr float earshot = 5;
constexpr state<float> quarry{{0, 0, 1500}, {0, 0, 0}};
constexpr float turn_rate = 0.05F;  // radians a second, so that rounds live about as long as without
constexpr spin hook{.curve = 2e-5};
constexpr std::array<drag_point, 4> sound_barrier{{{200, 1e-4}, {320, 2e-4}, {360, 6e-4}, {800, 3e-4}}};

float friction_at(float speed) {
  double friction = sound_barrier[0].air_friction;
  for (std::size_t i = 1; i < sound_barrier.size(); ++i) {
    const drag_point &from = sound_barrier[i - 1], &to = sound_barrier[i];
    friction += (std::clamp<double>(speed, from.speed, to.speed) - from.speed) *
                ((to.air_friction - from.air_friction) / (to.speed - from.speed));
  }
  return static_cast<float>(friction);
}

/// Euler's step in `float`, and then `is_hit(from, to)`.
template <class Test, extra Extra = extra::none>
class plain_loop {
 public:
  plain_loop(std::size_t count, orders source, Test is_hit, with<Extra> /*extra*/ = {})
      : orders_{std::move(source)}, is_hit_{is_hit} {
    while (rounds_.size() < count) rounds_.push_back(fired());
  }

  void frame(float seconds) {
    for (bullet& each : rounds_) {
      const vec airflow = each.velocity - air.wind;
      vec pull = vec{0, -air.gravity, 0} - airflow * (each.air_friction * length(airflow));
      if (each.age < burn_time) pull += each.thrust;
      if constexpr (Extra == extra::spin)
        pull += cross(vec{0, static_cast<float>(-hook.curve), 0}, airflow) * length(airflow);
      if constexpr (Extra == extra::drag_curve)
        pull -= airflow * (friction_at(length(airflow)) * length(airflow));
      each.velocity += pull * seconds;
      if constexpr (Extra == extra::homing) {
        const float speed = length(each.velocity);
        const vec change = normalized(quarry.position - each.position) * speed - each.velocity;
        const float share = std::min(1.0F, turn_rate * seconds * speed / length(change));
        each.velocity = normalized(each.velocity + change * share) * speed;
      }
      const vec next = each.position + each.velocity * seconds;
      if constexpr (Extra == extra::near_passes) {
        const vec along = next - each.position;
        for (const vec& ear : ears) {
          const float share = std::clamp(dot(ear - each.position, along) / length_squared(along), 0.0F, 1.0F);
          if (length_squared(each.position + along * share - ear) < earshot * earshot) tables::keep(each);
        }
      }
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

auto both(no_force /*none*/, const auto& second) { return second; }
auto both(const motor& first, const auto& second) { return forces{first, second}; }

template <class World, extra Extra = extra::none, class Integrator = automatic>
class pool_loop {
  using pool_type = projectile_pool<int, float>;

  static auto type_of(const kind& fired, const auto& push) {
    const projectile_options options{
        .homing = {radians(Extra == extra::homing ? turn_rate : 0), guidance::pursuit}};
    const auto with_all = [&](const auto& all) {
      return projectile_type{solver{with_force(fired.gun, all), air, Integrator{}}, options};
    };
    if constexpr (Extra == extra::spin) {
      return with_all(both(push, hook));
    } else if constexpr (Extra == extra::drag_curve) {
      return with_all(both(push, drag_curve{sound_barrier}));
    } else {
      return with_all(push);
    }
  }

 public:
  pool_loop(std::size_t count, orders source, World scene, with<Extra> /*extra*/ = {},
            Integrator /*method*/ = {})
      : orders_{std::move(source)},
        scene_{scene},
        memory_(pool_type::bytes_for(count)),
        drawn_(Extra == extra::read ? count : 0) {}

  void frame(float seconds) {
    while (pool_.size() < pool_.capacity()) {
      const auto& [index, shot] = orders_.next();
      const auto id = index == 3 ? pool_.spawn(rocket_, shot) : pool_.spawn(shells_[index], shot);
      if constexpr (Extra == extra::homing) pool_.set_target(*id, quarry);
      tables::keep(id);
    }
    if (const outcome flown = pool_.advance(seconds, scene_); !flown) std::puts(flown.message());
    if constexpr (Extra == extra::near_passes)
      for (const vec& ear : ears)
        pool_.near_passes(ear, earshot, [](const auto& pass) { tables::keep(pass); });
    if constexpr (Extra == extra::read)
      pool_.for_each([&](const auto& each) { drawn_[each.id.slot] = each.position; });
  }

 private:
  orders orders_;
  World scene_;
  std::vector<std::byte> memory_;
  pool_type pool_{memory_};
  std::vector<vec> drawn_;
  std::array<decltype(type_of(kinds[0], no_force{})), 3> shells_{
      type_of(kinds[0], no_force{}), type_of(kinds[1], no_force{}), type_of(kinds[2], no_force{})};
  decltype(type_of(kinds[3], motor{})) rocket_ = type_of(kinds[3], motor{kinds[3].thrust, burn_time});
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
      times_of(count, pool_loop{count, shots, map, with<extra::read>{}},
               pool_loop{count, shots, map, with<extra::none>{}, euler{}}, plain_loop{count, shots, casts});
  row("10000, reading every position", read, plain);
  row("10000, with Euler's steps", ticked, plain);
  const auto row_with = [&](const char* name, auto more) {
    const auto [pool, loop] =
        times_of(count, pool_loop{count, shots, map, more}, plain_loop{count, shots, casts, more});
    row(name, pool, loop);
  };
  row_with("10000, near passes of 8 points", with<extra::near_passes>{});
  row_with("10000, all homing", with<extra::homing>{});
  row_with("10000, all with spin", with<extra::spin>{});
  row_with("10000, all with a drag curve", with<extra::drag_curve>{});
  const auto always_casts = [&](const vec& from, const vec& to) { return changing(from, to).has_value(); };
  for (const std::size_t rounds : {count, std::size_t{1000}}) {
    const auto [recast, plain_recast] =
        times_of(rounds, pool_loop{rounds, shots, changing}, plain_loop{rounds, shots, always_casts});
    row(std::to_string(rounds) + ", with no summit for either", recast, plain_recast);
  }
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
