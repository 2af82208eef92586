// Holds `hit_chance` against 100,000 simulated shots, on random problems of every hardship: with drag, with
// forces, by an engine's ticks, and past cover. It fails if any is over a percentage point off.
//
//   fits_hit_chances [PROBLEMS for each cell] [SEED]
#include <algorithm>
#include <arcshot/arcshot.hpp>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "support/spread_problems.hpp"

namespace {

using support::body;
using support::hardship;

constexpr int simulated_shots = 100'000;

/// The same gun with a force.
template <arcshot::force Force>
support::simulated_fire<Force> pushed(const support::simulated_fire<>& fire, const Force& push) {
  return {with_force(fire.gun, push), fire.air};
}

/// A box that reaches into the pattern, somewhere on its way; and the ground.
template <class Problem, class Solver>
std::vector<arcshot::box<>> add_cover(support::random& dice, Problem& problem, const Solver& gun) {
  const auto& fire = problem.fire;
  const double share = dice.uniform(0.5, 0.95);
  const double size = share * (problem.target.radius + length(problem.target.half_size));
  const auto passed = gun.fly(launch_of(fire.wanted, fire.shot)).at(share * fire.shot.time);
  const double range = length(fire.wanted.to);
  const double floor = std::min(dot(fire.wanted.to, fire.air.axes.up), 0.0) - 0.01 * size;
  const std::vector<arcshot::box<>> boxes{
      {passed->position + dice.direction() * (0.6 * size), {size / 2, size / 2, size / 2}, fire.air.axes},
      {fire.air.axes.up * (floor - range), {9 * range, 9 * range, range}, fire.air.axes}};
  for (const auto& each : boxes)
    problem.fire.cover.push_back({body::form::box, each.centre, 0, {}, each.half_size, each.axes});
  return boxes;
}

/// How far the library is from the simulation on one random problem, or -1 if it has no aim.
template <bool HasCover = false, arcshot::force Force, class... Integrator>
double gap_on(support::random& dice, const support::simulated_fire<Force>& fire, hardship kind,
              const Integrator&... integrator) {
  const arcshot::solver gun{fire.gun, fire.air, integrator...};
  auto problem = random_problem(dice, gun, fire, kind);
  if (!problem) return -1;
  arcshot::result<double> chance;
  if constexpr (HasCover) {
    // A world is cast to a millimetre, which must be lost in the target.
    if (problem->target.radius + length(problem->target.half_size) < 0.2 * fire.air.metre) return -1;
    const auto boxes = add_cover(dice, *problem, gun);
    chance = problem->chance(gun, arcshot::each_of{boxes});
  } else {
    chance = problem->chance(gun);
  }
  return chance ? std::abs(*chance - problem->fire.chance(problem->target, simulated_shots)) : 1;
}

double gap_in_column(int column, support::random& dice, hardship kind) {
  support::simulated_fire<> fire = support::random_gun(dice);
  const double lob = fire.gun.init_speed / fire.air.gravity;  // s
  const double per_metre = fire.air.gravity / (fire.gun.init_speed * fire.gun.init_speed);
  if (column == 0) return gap_on(dice, fire, kind);
  if (column == 1)
    return gap_on(
        dice,
        pushed(fire, arcshot::spin{dice.uniform(0, 0.5) * per_metre, dice.uniform(-0.5, 0.5) * per_metre}),
        kind);
  if (column == 2)
    return gap_on(
        dice,
        pushed(fire, arcshot::motor{dice.uniform(2, 6) * fire.air.gravity, dice.uniform(0.05, 0.3) * lob}),
        kind);
  if (column == 4) return gap_on<true>(dice, fire, kind);
  fire.tick = lob * dice.log_uniform(0.004, 0.02);
  return gap_on(dice, fire, kind, arcshot::euler{fire.tick});
}

}  // namespace

int main(int count, char** arguments) {
  const int problems = count > 1 ? std::stoi(arguments[1]) : 4;
  const std::uint64_t seed = count > 2 ? std::stoull(arguments[2]) : 1;
  constexpr std::array names{"ordinary",  "near the greatest range", "grazing", "wide spread", "large target",
                             "all moving"};
  std::puts(
      "| worst gap, in percentage points | drag | spin | motor | ticks | cover |\n|---|--:|--:|--:|--:|--:|");
  double worst_of_all = 0;
  support::random dice{seed};
  for (const hardship kind : support::hardships) {
    std::printf("| %s |", names.at(static_cast<std::size_t>(kind)));
    for (int column = 0; column < 5; ++column) {
      double worst = 0;
      for (int done = 0; done < problems;) {
        const double gap = gap_in_column(column, dice, kind);
        done += gap >= 0 ? 1 : 0;
        worst = std::max(worst, gap);
      }
      std::printf(" %.2f |", 100 * worst);
      worst_of_all = std::max(worst_of_all, worst);
    }
    std::puts("");
  }
  return worst_of_all <= 0.01 ? 0 : 1;
}
