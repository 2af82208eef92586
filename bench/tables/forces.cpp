// Aims with forces and by an engine's ticks, beside the shooting method. Given a heading, it prints only one
// column, for bench/speed to join to another build's table.
#include <arcshot/engines.hpp>
#include <arcshot/ext/xsimd.hpp>
#include <arcshot/forces.hpp>
#include <iostream>

#include "contest.hpp"

namespace tables {

constexpr double burn_time = 1.5;

/// A rifle bullet's drag, which rises through the speed of sound.
struct transonic {
  vec operator()(const vec& /*place*/, const vec& flow, const vec& /*barrel*/, bool /*burns*/) const {
    const double speed = length(flow);
    const double past = (speed - 355) / 50;
    return flow *
           (-speed * (6e-4 + 3.5e-4 * past / (std::sqrt(1 + past * past) * (1 + 2e-6 * speed * speed))));
  }
};

constexpr std::array<arcshot::drag_point, 6> drag_table{
    {{250, 3.2e-4}, {320, 4.3e-4}, {390, 7.5e-4}, {460, 8.2e-4}, {600, 8e-4}, {900, 7.3e-4}}};

struct tabled {
  vec operator()(const vec& /*place*/, const vec& flow, const vec& /*barrel*/, bool /*burns*/) const {
    const double speed = length(flow);
    std::size_t above = drag_table.size() - 1;
    while (above > 1 && speed < drag_table[above - 1].speed) --above;
    const arcshot::drag_point &from = drag_table[above - 1], &to = drag_table[above];
    const double share = std::clamp((speed - from.speed) / (to.speed - from.speed), 0.0, 1.0);
    return flow * (-speed * (from.air_friction + share * (to.air_friction - from.air_friction)));
  }
};

struct thinning {
  vec operator()(const vec& place, const vec& flow, const vec& /*barrel*/, bool /*burns*/) const {
    return flow * (-3e-5 * std::exp(place.z * (-1.0 / 8500)) * length(flow));
  }
};

/// Backspin with a slice. As with `arcshot::spin`, it dwindles within 3 degrees of vertical.
struct golf {
  vec operator()(const vec& /*place*/, const vec& flow, const vec& barrel, bool /*burns*/) const {
    const vec right =
        vec{barrel.y, -barrel.x, 0} * (1 / std::sqrt(std::max(1 - barrel.z * barrel.z, 0.0025)));
    return (cross(right * 0.0025 + cross(barrel, right) * 0.0005, flow) - flow * 0.0045) * length(flow);
  }
};

struct burning {
  static constexpr std::array switch_times{burn_time};

  vec operator()(const vec& /*place*/, const vec& flow, const vec& barrel, bool burns) const {
    return barrel * (burns ? 150 : 0) - flow * (2e-4 * length(flow));
  }
};

/// The library sees only a function, with all of the drag inside it.
template <class Air>
struct callable : Air {
  vec operator()(const arcshot::departure& start, const state& now, double time) const {
    return Air::operator()(now.position, now.velocity - start.wind, start.axis, time < burn_time);
  }
};

struct table {
  bool is_whole = true;

  template <bool InBatch, class Solver, class Flight>
  void row(const std::string& name, const Solver& gun, const Flight& flight, const targets& where) const {
    const contest load{gun, flight, where};
    const auto [ours, theirs] = best_of(load.by_arcshot(), load.by_shooting());
    if (is_whole) {
      const auto far = targets{4 * where.farthest, 6 * where.farthest, where.fastest, where.arc, 16}.drawn();
      const auto wrong = std::ranges::count_if(far, [&](const request& wanted) {
        return gun.aim(wanted).status() != arcshot::status::out_of_range;
      });
      const auto [refusing] = best_of([&] { aim_each(gun, far); });
      std::cout << "| " << name << " | " << figure(refusing / 16 / load.each(ours))
                << mark(static_cast<int>(wrong), "wrong") << " | ";
      if constexpr (InBatch) {
        std::vector<arcshot::result<arcshot::firing_solution<double>>> shots(load.requests.size());
        const auto [singly, together] =
            best_of(load.by_arcshot(), [&] { aim_batch(gun, load.requests, shots); });
        std::cout << ratio(singly / together) << ' ';
      }
      std::cout << "| " << duration(load.each(theirs)) << " |";
    }
    std::cout << ' ' << duration(load.each(ours)) << ", " << ratio(theirs / ours) << load.faults() << " |\n";
  }

  template <class Air>
  void as_callable(const std::string& name, const smooth_flight<Air>& flight, const targets& where) const {
    const auto weapon = with_force(arcshot::weapon<>{flight.speed}, callable<Air>{});
    row<false>(name + ", as a callable", arcshot::solver{weapon, {.wind = flight.wind}}, flight, where);
  }

  void as_own(const std::string& name, double air_friction, const arcshot::force auto& push,
              const auto& flight, const targets& where) const {
    const auto weapon = with_force(arcshot::weapon<>{flight.speed, air_friction}, push);
    row<true>(name, arcshot::solver{weapon, {.wind = flight.wind}}, flight, where);
  }

  void in_engine(const std::string& name, const ticked_flight& flight, const targets& where) const {
    const arcshot::solver gun{arcshot::weapon<>{flight.speed, flight.air_friction},
                              {.wind = flight.wind},
                              arcshot::engines::physx<>{flight.tick, flight.damping}};
    row<false>(name, gun, flight, where);
  }
};

static void print(const table& out) {
  constexpr vec breeze{4, 0, 0};
  constexpr targets rifle_range{100, 1400, 5};
  out.as_callable("drag curve", smooth_flight{transonic{}, 850, breeze}, rifle_range);
  out.as_own("`drag_curve`, 6 points", 0, arcshot::drag_curve{drag_table},
             smooth_flight{tabled{}, 850, breeze}, rifle_range);

  constexpr smooth_flight shell{thinning{}, 780};
  constexpr targets far_ships{2000, 18000, 15};
  out.as_callable("thin air", shell, far_ships);
  out.as_own("`thin_air`", 3e-5, arcshot::thin_air{}, shell, far_ships);

  constexpr smooth_flight drive{golf{}, 70, breeze};
  constexpr targets fairway{60, 170};
  out.as_callable("golf", drive, fairway);
  out.as_own("golf, as `spin`", 0.0045, arcshot::spin{0.0025, 0.0005}, drive, fairway);

  constexpr smooth_flight rocket{burning{}, 60, breeze, burn_time};
  constexpr targets vehicles{300, 2500, 10};
  out.as_callable("motor", rocket, vehicles);
  out.as_own("`motor`", 2e-4, arcshot::motor{150, burn_time}, rocket, vehicles);

  for (const int rate : {60, 6000}) {
    const std::string ticks = rate == 60 ? " in PhysX, 60 Hz" : " in PhysX, 6,000 Hz";
    const std::size_t count = rate == 60 ? 256 : 16;
    out.in_engine("arrow" + ticks, {60, breeze, 0.002, 1.0 / rate, 0.05},
                  {20, 150, 5, arcshot::arc::low, count});
    out.in_engine("rocket" + ticks, {350, breeze, 0.000132, 1.0 / rate},
                  {500, 3000, 10, arcshot::arc::low, count});
  }
}

}  // namespace tables

int main(int count, char** arguments) {
  if (count < 2) {
    std::cout << "| workload | out of range | `aim_batch` | shooting | arcshot |\n|---|--:|--:|--:|--:|\n";
  } else {
    std::cout << ' ' << arguments[1] << " |\n--:|\n";
  }
  tables::print({count < 2});
}
