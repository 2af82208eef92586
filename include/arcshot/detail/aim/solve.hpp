// How every aim is solved: by the fast path where that is sure of its answer, and by the search everywhere
// else.
#pragma once

#include <concepts>
#include <optional>

#include "../../integrators.hpp"
#include "newton_free.hpp"
#include "speed_goal.hpp"

namespace arcshot::detail {

/// m/s: a free speed goes no higher.
inline constexpr double fastest_free_launch = 1e6;

inline constexpr failure no_second_solution{
    status::no_such_arc, "There is no high arc: only one shot hits within max_flight_time."};
inline constexpr failure target_gone{status::out_of_range,
                                     "request.target_lifetime is over before the shot leaves."};

inline constexpr failure target_gone_first{status::out_of_range,
                                           "No shot hits within request.target_lifetime."};

/// Why a goal has no answer.
template <class Goal, class Physics, moving_target Target>
const failure& unmet(const Physics& physics, const aim_problem<Target>& task) {
  return task.max_time < physics.motion.max_flight_time ? target_gone_first : Goal::unmet;
}

/// What the fast path knows.
struct fast_answer {
  /// With `found`, it hits and meets the goal. With `out_of_range`, nothing does.
  fast_result<double> result{};
  double speed = 0;
  double share = 1;
  bool is_only = false;  ///< A hit is also the answer that the search would choose.

  [[nodiscard]] aim_answer shot() const { return {result.hit, speed, share}; }
};

template <class Physics, moving_target Target>
ARCSHOT_INLINE fast_answer fast_path(const Physics& physics, const aim_problem<Target>& task,
                                     speed_goal<Target>& goal, double /*max_speed*/) {
  return {physics.aim_fast(task, goal.is_high), task.speed, 1, true};
}

/// Whether a free launch is one that may be fired, and rounding stays far below the tolerance.
template <class Physics>
bool is_allowed(const Physics& physics, const aim_problem<>& task, const aim_answer& shot, double max_speed) {
  const vec velocity = shot.direction * (shot.speed - task.boost) + task.inherited_velocity;
  return shot.speed - task.boost <= max_speed * (1 + 1e-12) &&
         is_within(length_squared(velocity + physics.motion.wind), square(physics.speed_cap()) * (1 + 1e-9));
}

template <class Physics, std::derived_from<free_goal> Goal>
fast_answer fast_path(const Physics& physics, const aim_problem<>& task, Goal& goal, double max_speed) {
  if (goal.is_hopeless()) return {{.out_of_range = true}};
  if (const std::optional<aim_answer> at_once = goal.at_muzzle())
    return {{*at_once, true}, at_once->speed, 1, true};
  double share = 1;
  guess<double> start;
  if constexpr (Goal::has_fixed_speed) {
    start = guess_farthest(task, goal.line->origin.start.position, physics.speed_cap(), share);
  } else {
    start = guess_freely(task, physics.motion.up, goal);
  }
  goal.top_speed =
      smaller(fastest_free_launch * physics.motion.metre, physics.top_speed(task, length(start.velocity)));
  goal.top_speed = smaller(goal.top_speed, physics.speed_cap() + length(physics.motion.wind) + task.boost);
  std::optional<interception> met = solve_smoothly(task, goal, start, share);
  if constexpr (!Physics::law_is_exact) {
    auto flights = physics.flights(task, !Goal::has_fixed_speed);
    flights.follow_newton(!Goal::needs_jacobian);
    const interception first = met.value_or(interception{
        .time = start.time, .velocity = start.velocity, .position_sensitivity = start.time, .share = share});
    met = newton_free_speed(flights, task, goal, first, first.time);
  }
  const std::optional<aim_answer> found = answer_of(task, goal, met);
  if (!found) return {};
  const aim_answer& shot = *found;
  const bool is_sure = (task.bends_by_law || !Goal::minimises) && goal.is_only(*met);
  if (!Goal::has_fixed_speed && !is_allowed(physics, task, shot, max_speed))
    return {{.out_of_range = is_sure && task.bends_by_law && shot.speed > max_speed}};
  // A launch may seem to meet a goal only by being too fast to drop by the tolerance.
  const bool is_hit = is_sure || task.law.gravity * square(shot.time) > 20 * task.tolerance;
  return {{shot, is_hit}, shot.speed, shot.share, is_sure};
}

/// The launches that a search may try.
template <flight_family Flights, class Physics, moving_target Target, class Goal>
launch_limits limits_of(const Physics& physics, const aim_problem<Target>& task, const Goal& goal,
                        double max_speed) {
  const vec& inherited = task.inherited_velocity;
  if constexpr (Goal::has_fixed_speed) {
    if (!Flights::is_one_to_one) return {task.speed, {}, task.speed};
    return {0, -inherited, search_headroom * (task.speed + length(inherited))};
  } else {
    const double top = smaller(goal.top_speed, search_headroom * (max_speed + length(inherited)));
    if (physics.speed_cap() <= top + length(physics.motion.wind))
      return {task.boost, -inherited - physics.motion.wind, physics.speed_cap() + task.boost};
    return {task.boost, -inherited, top + task.boost};
  }
}

/// A path of straight lines gets farthest at a corner, and needs the least speed there.
template <class Search, class Goal>
aim_answer at_best_corner(Search& all, const physics_notes& notes, double max_time, const Goal& goal,
                          const aim_answer& shot) {
  all.suggest(shot);
  const std::optional<aim_answer> other = all.answer_at(smaller(notes.nearest_corner(shot.time), max_time));
  return other && goal.cost(*other) < goal.cost(shot) ? *other : shot;
}

/// The search, which a named root finder's aims always go through.
template <class Physics, root_finder_choice Finder, moving_target Target, class Goal>
ARCSHOT_NOINLINE result<aim_answer> search_for(const Physics& physics, const Finder& finder,
                                               const aim_problem<Target>& task, Goal& goal,
                                               const fast_answer& fast, double max_speed) {
  if (const failure* found = physics.fault_in_aiming()) return *found;
  auto flights = physics.flights(task, !Goal::has_fixed_speed);
  const launch_limits limits = limits_of<decltype(flights)>(physics, task, goal, max_speed);
  const aim_answer known = fast.shot();  // The search keeps a pointer to it.
  search all{flights, task, goal, limits};
  std::optional<aim_answer> best;
  const auto take = [&](const aim_answer& shot) {
    if constexpr (!Goal::has_fixed_speed)
      if (!is_allowed(physics, task, shot, max_speed)) return true;
    if constexpr (Goal::minimises) {
      if (!best || goal.cost(shot) < goal.cost(*best)) best = shot;
      if (!Goal::has_fixed_speed) all.limit_speed(best->speed);
      return Goal::has_fixed_speed || best->speed > task.boost * (1 + 1e-5);
    }
    best = shot;
    return false;
  };

  const int skip = goal.answers_to_skip();
  if constexpr (Goal::has_fixed_time) {
    if (const std::optional<aim_answer> shot = all.answer_at(goal.time)) take(*shot);
  } else {
    if (fast.result.found && fast.is_only) best = known;
    if constexpr (root_finder<Finder>)
      if (best && known.time > 0) best = all.refine_near(finder, known);
    if (!best) {
      const bool is_known = fast.result.found && !root_finder<Finder>;
      if (Goal::minimises && is_known) take(known);
      all.run(finder, skip, is_known ? &known : nullptr, take);
    }
  }
  if (all.broken() != nullptr) return *all.broken();
  if (!best) return all.count() > 0 && skip > 0 ? no_second_solution : unmet<Goal>(physics, task);
  if constexpr (Goal::minimises) {
    if (task.corner_time > 0 && best->time > 0) {
      const aim_answer cornered = at_best_corner(all, task, task.max_time, goal, *best);
      if (Goal::has_fixed_speed || is_allowed(physics, task, cornered, max_speed)) return cornered;
    }
  }
  return *best;
}

/// The hit that meets a goal. `max_speed` limits a speed that is free. The answer is `finish(hit, speed,
/// share)`, which spares the fast path a copy.
template <class Physics, root_finder_choice Finder, moving_target Target, class Finish, class GoalRef,
          std::derived_from<goal_defaults> Goal = std::remove_cvref_t<GoalRef>>
ARCSHOT_INLINE result<std::invoke_result_t<Finish, air_solution<double>, double, double>> solve(
    const Physics& physics, const Finder& finder, const aim_problem<Target>& task, GoalRef&& goal,
    Finish finish, double max_speed = never) {
  if (task.max_time <= 0) return target_gone;
  const fast_answer fast = fast_path(physics, task, goal, max_speed);
  const bool is_final =
      (!root_finder<Finder> || Goal::has_fixed_time) && (!Goal::minimises || task.corner_time == 0);
  if (fast.result.found && fast.is_only && is_final) return finish(fast.result.hit, fast.speed, fast.share);
  if (!fast.result.found && fast.result.out_of_range) return unmet<Goal>(physics, task);
  const result<aim_answer> searched = search_for(physics, finder, task, goal, fast, max_speed);
  if (!searched) return searched.error();
  return finish(*searched, searched->speed, searched->share);
}

inline constexpr auto as_answer = [](const air_solution<double>& hit, double speed, double share) {
  return aim_answer{hit, speed, share};
};

/// A weapon that starts from rest needs a force that pushes along its barrel.
inline constexpr refusal cannot_start = invalid("weapon.init_speed may be 0 only if the weapon has a motor.");

/// The hit at the weapon's speed, on one arc.
template <class Physics, root_finder_choice Finder, moving_target Target, class Finish = decltype(as_answer)>
ARCSHOT_INLINE auto solve_at_speed(const Physics& physics, const Finder& finder,
                                   const aim_problem<Target>& task, arc wanted, Finish finish = {})
    -> result<std::invoke_result_t<Finish, air_solution<double>, double, double>> {
  if (Physics::has_force && task.speed == 0) return cannot_start;
  return solve(physics, finder, task, speed_goal{task, wanted == arc::high}, finish);
}

/// Calls `found(answer)` for each hit at the weapon's speed, earliest first, for as long as it returns true.
/// Returns null, or what went wrong; having no hit is wrong too.
template <class Physics, root_finder_choice Finder, std::predicate<aim_answer> Found>
const failure* solve_all(const Physics& physics, const Finder& finder, const aim_problem<>& task,
                         Found found) {
  using goal_type = speed_goal<steady_target<double>>;
  if (task.max_time <= 0) return &target_gone;
  if (task.speed == 0) return &cannot_start;
  if (const failure* stopped = physics.fault_in_aiming()) return stopped;
  if (!root_finder<Finder> && has_two_arcs(under_cap(physics, task), task.max_time)) {
    const fast_result<double> low = physics.aim_fast(task, false);
    if (low.out_of_range) return &unmet<goal_type>(physics, task);
    if (const fast_result<double> high = low.found ? physics.aim_fast(task, true) : low;
        high.found && high.hit.time > low.hit.time) {
      if (found({low.hit, task.speed})) found({high.hit, task.speed});
      return nullptr;
    }
  }
  goal_type goal{task, false};
  auto flights = physics.flights(task, false);
  search all{flights, task, goal, limits_of<decltype(flights)>(physics, task, goal, never)};
  all.run(finder, 0, nullptr, found);
  return all.broken() == nullptr && all.count() == 0 ? &unmet<goal_type>(physics, task) : all.broken();
}

}  // namespace arcshot::detail
