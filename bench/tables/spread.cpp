// What a hit chance and a beaten zone cost, in aims of the same request.
#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "stopwatch.hpp"

namespace {

using arcshot::degrees;
using tables::keep;

struct workload {
  const char* name;
  double nearest, farthest;  ///< m
  arcshot::spread error;
  double target_speed = 0;  ///< m/s
  arcshot::arc which = arcshot::arc::low;
};

struct problem {
  arcshot::request<> wanted;
  arcshot::firing_solution<> shot;
  double size;  ///< Of the target: about that of the pattern.
  arcshot::axes turned;
};

template <class Solver>
std::vector<problem> problems_for(const Solver& gun, const workload& work) {
  support::random draw = tables::seeded();
  std::vector<problem> all;
  while (all.size() < 32) {
    const double range = draw.uniform(work.nearest, work.farthest);
    const arcshot::request<> wanted{
        .from = {0, 0, 1.5},
        .to = arcshot::axes{}.direction({}, degrees(draw.uniform(0, 360))) * range,
        .arc = work.which,
        .target_velocity = arcshot::axes{}.direction({}, degrees(draw.uniform(0, 360))) * work.target_speed};
    const double size = range * work.error.vertical.radians() * draw.uniform(0.5, 2);
    if (const auto shot = gun.aim(wanted))
      all.push_back({wanted, *shot, size, arcshot::axes{}.turned(degrees(draw.uniform(0, 360)))});
  }
  return all;
}

/// The best of a few passes, in ns.
double time_of(const auto& job) {
  double best = tables::nanoseconds(job);
  const int repeats = best > 1e5 ? 1 : 8;
  for (int pass = 0; pass < (repeats == 1 ? 1 : 4); ++pass)
    best = std::min(best, tables::nanoseconds([&] {
                            for (int i = 0; i < repeats; ++i) job();
                          }) / repeats);
  return best;
}

template <class Solver>
void print_row(const Solver& gun, const workload& work) {
  const std::vector<problem> all = problems_for(gun, work);
  const auto times_of = [&](const auto& call) {
    std::vector<double> times;
    times.reserve(all.size());
    for (const problem& each : all)
      times.push_back(time_of([&] {
        keep(each);
        keep(call(each));
      }));
    std::ranges::sort(times);
    return std::array{times[times.size() / 2], times.back()};
  };
  const double aim = times_of([&](const problem& at) { return gun.aim(at.wanted); })[0];
  const auto in_aims = [&](const auto& call) {
    const auto [median, worst] = times_of(call);
    return tables::figure(median / aim) + " / " + tables::figure(worst / aim);
  };
  const auto chance = [&](const problem& at, const auto&... target) {
    return hit_chance(gun, at.wanted, at.shot, work.error, target...);
  };
  const auto covered = [&](const problem& at) {
    const arcshot::box<> wall{
        at.shot.aim_point - normalized(at.shot.impact_velocity) * (4 * at.size) + at.turned.east * at.size,
        {at.size, at.size, at.size}};
    return chance(at, arcshot::sphere{at.wanted.to, at.size}, wall);
  };
  const problem& first = all.front();
  const double simulated = time_of([&] {
    for (std::uint64_t seed = 0; seed < 2000; ++seed)
      keep(gun.fly(*draw_shot(gun, first.wanted, first.shot, work.error, seed)).landing());
  });
  const std::array cells{
      tables::duration(aim),
      in_aims([&](const problem& at) { return chance(at, arcshot::sphere{at.wanted.to, at.size}); }),
      in_aims([&](const problem& at) { return chance(at, arcshot::disc{at.wanted.to, at.size}); }),
      in_aims([&](const problem& at) {
        return chance(at, arcshot::box<>{at.wanted.to, {at.size, at.size, at.size}, at.turned});
      }),
      in_aims([&](const problem& at) { return chance(at, arcshot::blast{at.wanted.to, 2 * at.size}); }),
      in_aims([&](const problem& at) { return beaten_zone(gun, at.wanted, at.shot, work.error); }),
      tables::duration(time_of([&] { keep(covered(first)); })),
      tables::duration(simulated)};
  std::printf("| %s |", work.name);
  for (const std::string& cell : cells) std::printf(" %s |", cell.c_str());
  std::puts("");
}

}  // namespace

int main() {
  using arcshot::mils;
  using arcshot::solver;
  using weapon = arcshot::weapon<>;
  constexpr auto cone = arcshot::spread_shape::cone;
  const arcshot::environment<> windy{.wind = {4, 1, 0}};
  const solver mortar{weapon{140, 1e-4}, windy};
  std::puts("| workload | an aim | sphere | disc | box | blast | `beaten_zone` | with cover | 2,000 shots |");
  std::puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  print_row(solver{weapon{50}}, {"arrow in a vacuum", 30, 120, {degrees(0.5), degrees(0.5), 0.01}});
  print_row(solver{weapon{20, 0.004}, windy}, {"grenade in wind", 12, 30, {degrees(2), degrees(2), 0.03}});
  print_row(solver{weapon{300, 5e-4}}, {"turret, moving target", 200, 900, {mils(2), mils(2), 0.005}, 15});
  print_row(solver{weapon{300, 5e-4}},
            {"the same with a cone", 200, 900, {mils(4), mils(4), 0.005, cone}, 15});
  print_row(solver{weapon{900, 0.001}}, {"rifle", 100, 600, {mils(0.5), mils(0.5), 0.005}});
  print_row(mortar, {"mortar in wind", 500, 1500, {mils(4), mils(4), 0.005}, 0, arcshot::arc::high});
  print_row(
      mortar,
      {"mortar near its greatest range", 1690, 1740, {mils(10), mils(10), 0.002}, 0, arcshot::arc::high});
  print_row(solver{weapon{20, 0.004}, windy},
            {"grenade, 10 degrees wide", 12, 30, {degrees(10), degrees(10), 0.1}});
  print_row(solver{weapon{50, 0.002}, {}, arcshot::euler{0.02}},
            {"arrow in ticks", 30, 120, {degrees(0.5), degrees(0.5), 0.01}});
  print_row(solver{with_force(weapon{50, 5e-4}, arcshot::motor{120, 1.5})},
            {"motor", 300, 900, {degrees(0.3), degrees(0.3), 0.02}});
}
