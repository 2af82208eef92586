// The fast path of detail/aim/chain_aim.hpp, with one request in each lane.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "../../solver.hpp"
#include "lane_arrays.hpp"

namespace arcshot::detail {

/// A request that is fit to be aimed, and its place in the batch.
struct stated_request {
  aim_problem<> task;
  std::size_t index = 0;
  bool is_high = false;
};

/// Calls `take(request, hit)` for each of up to one register of requests. The hit's time is 0 if it found
/// none.
template <class Lanes, class Physics, std::invocable<stated_request, air_solution<double>> Take>
void aim_by_chains(const Physics& physics, std::span<const stated_request* const> group, Take take) {
  const auto gather = [&](auto read) ARCSHOT_INLINE_LAMBDA {
    return lanes_of<Lanes>(
        group, [=](const stated_request* each) { return read(each->task); },
        std::make_index_sequence<Lanes::size>{});
  };
  const auto vectors = [&](auto read) ARCSHOT_INLINE_LAMBDA {
    return vec3<Lanes>{gather([=](const auto& each) { return read(each).x; }),
                       gather([=](const auto& each) { return read(each).y; }),
                       gather([=](const auto& each) { return read(each).z; })};
  };
  const motion& law = physics.motion;
  const problem<Lanes> task{
      .law = {gather([](const auto& each) { return each.law.air_friction; }), Lanes(law.linear_drag),
              Lanes(law.gravity), vec_cast<Lanes>(law.rise)},
      .target = {{vectors([](const auto& each) { return each.target.start.position; }),
                  vectors([](const auto& each) { return each.target.start.velocity; }),
                  vectors([](const auto& each) { return each.target.start.acceleration; })}},
      .speed = gather([](const auto& each) { return each.speed; }),
      .inherited_velocity = vectors([](const auto& each) { return each.inherited_velocity; }),
      .barrel_time = Lanes(0),
      .max_time = gather([](const auto& each) { return each.max_time; }),
      .tolerance = Lanes(physics.tolerance)};
  const chain_launch<Lanes> launch =
      launch_for_chain(task, vectors([](const auto& each) { return each.muzzle; }),
                       vectors([](const auto& each) { return each.lift; }),
                       gather([](const auto& each) { return each.boost; }),
                       gather([](const auto& each) { return each.final_boost; }));
  const auto arcs = lanes_of<Lanes>(
      group, [](const stated_request* each) { return each->is_high ? 1.0 : 0.0; },
      std::make_index_sequence<Lanes::size>{});
  const fast_result<Lanes> answer =
      aim_by_chain(law, physics.force, task, launch, arcs > Lanes(0), task.speed > Lanes(0));

  const lane_vectors<Lanes> direction{answer.hit.direction};
  const lane_vectors<Lanes> impact{answer.hit.impact_velocity};
  const lane_array<Lanes> time{select(answer.found, answer.hit.time, Lanes(0))};
  for (std::size_t lane = 0; lane < group.size(); ++lane)
    take(*group[lane], {direction.get(lane), time.values[lane], impact.get(lane)});
}

/// Lanes share a panel for each corner that any of them passes, so with many, aiming in turn is as fast.
template <force Force>
bool has_few_corners(const Force& push) {
  constexpr int most_corners = 8;  // with 12 points, a rifle's batches gain nothing in AVX2
  double speed = -1;
  for (int passed = 0; passed <= most_corners && speed < never; ++passed)
    speed = corners_around(push, speed, speed)[1];
  return speed >= never;
}

/// So many requests are sorted at a time. It is eight registers of the widest kind, and takes 20 kB of stack.
inline constexpr std::size_t sorted_requests = 64;

/// Aims up to `sorted_requests`, in `double`. Lanes share their panels and their rounds, so like requests go
/// together. Those that the fast path cannot decide go to the solver, one by one.
template <class Lanes, class Solver, scalar T>
void aim_lanes_with_force(const Solver& gun, std::span<const request<T>> requests,
                          std::span<result<firing_solution<T>>> results) {
  const auto physics = physics_of(gun);
  std::array<stated_request, sorted_requests> stated;
  std::array<const stated_request*, sorted_requests> order{};
  std::size_t count = 0;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    if (const fault found = fault_in_aim(gun, requests[index])) {
      results[index] = invalid(found);
    } else {
      stated[index] = {problem_of(physics, requests[index], gun.weapon().init_speed), index,
                       requests[index].arc == arc::high};
      order[count++] = &stated[index];
    }
  }
  const std::span<const stated_request*> all{order.data(), count};
  std::ranges::sort(all, {}, [](const stated_request* each) {
    return length_squared(each->task.target.start.position) * (each->is_high ? -1 : 1);
  });
  for (std::size_t first = 0; first < count; first += Lanes::size) {
    aim_by_chains<Lanes>(
        physics, all.subspan(first, (std::min)(Lanes::size, count - first)),
        [&](const stated_request& each, const air_solution<double>& hit) {
          const request<T>& wanted = requests[each.index];
          const bool is_found = is_between(hit.time, 1e-30, largest_input) && is_sane(hit.direction);
          results[each.index] =
              is_found ? solution_of(gun, wanted, hit, gun.weapon().init_speed) : gun.aim(wanted);
        });
  }
}

}  // namespace arcshot::detail
