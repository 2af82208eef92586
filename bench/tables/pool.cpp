// A frame of the projectile pool, beside plain loops over structs. Every round that ends is fired again, so
// the times include launches and hits. With an argument it prints only the pool's lead, under that heading.
#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

#include "pool_loops.hpp"
#include "support/real_worlds.hpp"

namespace {

using namespace pool_loops;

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
