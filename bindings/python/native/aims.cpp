// Every way to aim, and a weapon's reach.
#include "callback.hpp"
#include "record.hpp"
#include "solver.hpp"
#include "world.hpp"

namespace arcshot::python {
namespace {

using solver_class = nb::class_<gun_solver>;
using maybe_world = std::optional<world_argument>;

/// The solution, or the failure with the shot and the obstacle that it tells of.
template <class Answer>
auto answer_of(const request<>& wanted, const Answer& aimed, const call_world* scene = nullptr)
    -> result<decltype(solution_of(wanted, *aimed))> {
  if (aimed) return solution_of(wanted, *aimed);
  if constexpr (requires { aimed.needed_shot(); }) {
    if (aimed.needed_shot().time > 0) {
      const nb::object error = error_for(aimed.error());
      error.attr("needed_shot") = solution_of(wanted, aimed.needed_shot());
      if constexpr (requires { aimed.obstacle(); })
        if (aimed.obstacle()) error.attr("obstacle") = scene->impact_of(*aimed.obstacle());
      PyErr_SetObject(error.type().ptr(), error.ptr());
      throw nb::python_error{};
    }
  }
  return aimed.error();
}

/// Defines a method whose arguments are `from_`, `to`, the `Own` ones of `aim`, and the rest of a request.
template <class Answer, class... Own, class... Names>
void def_aim(solver_class& type, const char* name, Answer (*aim)(const runtime_solver&, request<>&, Own...),
             const char* doc, const Names&... names) {
  const request<> usual;
  type.def(
      name,
      [aim](const gun_solver& self, const vec& from, const vec& to, Own... own, const vec& target_velocity,
            const vec& target_acceleration, const vec& shooter_velocity, double delay,
            double target_lifetime) {
        request<> wanted{
            from,           to, arc::low, target_velocity, target_acceleration, shooter_velocity, delay,
            target_lifetime};
        return aim(self.gun, wanted, own...);
      },
      "from_"_a, "to"_a, names..., nb::kw_only(), "target_velocity"_a = usual.target_velocity,
      "target_acceleration"_a = usual.target_acceleration, "shooter_velocity"_a = usual.shooter_velocity,
      "delay"_a = usual.delay, "target_lifetime"_a = usual.target_lifetime, doc);
}

/// `Mount` is one `mount` or none.
template <class... Mount>
auto aim_from(const runtime_solver& gun, request<>& wanted, const Mount&... turret, arc which,
              const maybe_world& given, const cast_options& options) {
  wanted.arc = which;
  if (!given) return answer_of(wanted, gun.aim(wanted, turret...));
  const call_world scene{*given};
  return answer_of(wanted, gun.aim(wanted, turret..., *scene, options), &scene);
}

template <class... Mount>
auto aim_beside(const runtime_solver& gun, request<>& wanted, const Mount&... turret, double distance,
                angle side, arc which) {
  wanted.arc = which;
  return answer_of(wanted, near_miss(gun, wanted, {distance, side}, turret...));
}

std::vector<solution> aim_all(const runtime_solver& gun, request<>& wanted) {
  const firing_solutions<> all = gun.aim_all(wanted);
  if (!all && all.status() != status::out_of_range) throw_error(all.error());
  std::vector<solution> shots;
  for (const firing_solution<>& shot : all) shots.push_back(solution_of(wanted, shot));
  return shots;
}

template <class Goal, result<firing_solution<>> (*Aim)(const runtime_solver&, const request<>&, Goal,
                                                       const free_speed_options&)>
result<solution> aim_for(const runtime_solver& gun, request<>& wanted, Goal goal, double max_speed) {
  return answer_of(wanted, Aim(gun, wanted, goal, {max_speed}));
}

result<solution> aim_slowest(const runtime_solver& gun, request<>& wanted, double max_speed) {
  return answer_of(wanted, aim_with_least_speed(gun, wanted, {max_speed}));
}

result<solution> aim_past(const runtime_solver& gun, request<>& wanted, const world_argument& given,
                          const cast_options& options) {
  const call_world scene{given};
  return answer_of(wanted, aim_clear(gun, wanted, *scene, options), &scene);
}

result<solution> throw_past(const runtime_solver& gun, request<>& wanted, const world_argument& given,
                            const cast_options& options, double headroom, double smallest_opening) {
  const call_world scene{given};
  return answer_of(wanted, throw_over(gun, wanted, *scene, {headroom, options, smallest_opening}), &scene);
}

result<turret_solution> aim_along(const gun_solver& self, const vec& from,
                                  const nb::typed<nb::callable, vec(double)>& path, const mount<>& turret,
                                  arc which, const vec& shooter_velocity, double delay,
                                  double target_lifetime) {
  const request<> wanted{.from = from,
                         .arc = which,
                         .shooter_velocity = shooter_velocity,
                         .delay = delay,
                         .target_lifetime = target_lifetime};
  const auto position = [&](double time) {
    return returned<vec>(call_back(path, time), "A path must return a position.");
  };
  return answer_of(wanted, aim_at_path(self.gun, wanted, position, turret));
}

struct best_try {
  bool hits = false;
  solution shot;
  vec position;
  double shortfall = 0;
};

best_try try_for(const runtime_solver& gun, request<>& wanted, arc which) {
  wanted.arc = which;
  const attempt<> best = value_of(closest_shot(gun, wanted));
  return {best.hits, solution_of(wanted, best.shot), best.position, best.shortfall};
}

struct farthest {
  solution shot;
  vec position;
  double distance = 0;
};

farthest farthest_of(const reach_request<>& wanted, const result<reach<>>& found) {
  const auto [shot, position, distance] = value_of(found);
  return {solution_of({.from = wanted.from, .shooter_velocity = wanted.shooter_velocity}, shot), position,
          distance};
}

void def_free_speed(solver_class& type) {
  const auto max_speed = "max_speed"_a = free_speed_options{}.max_speed;
  def_aim(type, "aim_for_time", &aim_for<double, aim_for_time>,
          "Return the launch, at any speed, that hits `time` seconds after the shot.", "time"_a, max_speed);
  def_aim(type, "aim_for_apex", &aim_for<double, aim_for_apex>,
          "Return the launch, at any speed, that tops out at `height` and then comes down on the target.",
          "height"_a, max_speed);
  def_aim(type, "aim_at_elevation", &aim_for<angle, aim_at_elevation>,
          "Return the launch, at any speed, that hits with the barrel at `elevation` degrees.", "elevation"_a,
          max_speed);
  def_aim(type, "aim_for_descent", &aim_for<angle, aim_for_descent>,
          "Return the launch, at any speed, that arrives `descent` degrees below level.", "descent"_a,
          max_speed);
  def_aim(type, "aim_with_least_speed", &aim_slowest, "Return the slowest launch that hits.", max_speed);
}

void def_reach(nb::module_& scope, solver_class& type) {
  def_record<best_try>(
      scope, "Attempt", "A hit, or else the best try.",
      field{"hits", &best_try::hits, "Whether the target is in range."},
      field{"shot", &best_try::shot, "It gets to `position`."},
      field{"position", &best_try::position, "On the line from the muzzle to the target."},
      field{"shortfall", &best_try::shortfall, "m from there to where the target is by then."});
  def_aim(type, "closest_shot", &try_for,
          "Return the hit, or else the shot that gets farthest along the line to the target.",
          "arc"_a = arc::low);

  def_record<farthest>(
      scope, "Reach", "The farthest or the highest point that a weapon can hit.",
      field{"shot", &farthest::shot, "It gets to `position`."},
      field{"position", &farthest::position, "That point."},
      field{"distance", &farthest::distance, "m from the muzzle: level, or upward for a height."});
  type.def(
      "greatest_range",
      [](const gun_solver& self, const vec& from, std::optional<angle> heading, double height,
         const vec& carried) {
        const reach_request<> wanted{from, heading, height, carried};
        return farthest_of(wanted, greatest_range(self.gun, wanted));
      },
      "from_"_a = vec{}, nb::kw_only(), "heading"_a = nb::none(), "height"_a = 0.0,
      "shooter_velocity"_a = vec{},
      "Return the farthest point at `height` that can be hit along a heading: by default north, or east in "
      "2D.");
  type.def(
      "greatest_height",
      [](const gun_solver& self, const vec& from, const vec& carried) {
        const reach_request<> wanted{.from = from, .shooter_velocity = carried};
        return farthest_of(wanted, greatest_height(self.gun, wanted));
      },
      "from_"_a = vec{}, nb::kw_only(), "shooter_velocity"_a = vec{},
      "Return the highest point that can be hit.");
}

}  // namespace

void def_aims(nb::module_& scope, solver_class& type) {
  const auto which = "arc"_a = arc::low;
  const auto options = "options"_a = cast_options{};
  def_aim(type, "aim", &aim_from<>,
          "Return how to hit the target that is at `to` now, or raise a `NoSolutionError`.\n\n"
          "The low arc is the earliest hit, and the high arc the next. With a `world`, a shot that hits "
          "something else\n"
          "first raises `BlockedError`. The shot leaves after `delay` seconds, while shooter and target move "
          "on.\n"
          "No hit counts that is more than `target_lifetime` seconds from now.",
          which, "world"_a = nb::none(), options);
  def_aim(type, "aim", &aim_from<mount<>>,
          "The same from a mount. If that cannot point along the arc, raise `OutsideLimitsError`.", "mount"_a,
          which, "world"_a = nb::none(), options);
  def_aim(type, "aim_all", &aim_all,
          "Return up to six ways to hit the target, earliest first: none if it is out of range.");
  def_aim(type, "aim_clear", &aim_past,
          "Return the earliest arc that nothing blocks, or raise `BlockedError`.", "world"_a, options);
  const throw_options usual;
  def_aim(type, "throw_over", &throw_past,
          "Return the gentlest throw that is clear, at no more than the weapon's `init_speed`.\n\n"
          "Its top is `headroom` metres from that of any blocked throw. An opening of `smallest_opening` is "
          "found.",
          "world"_a, "options"_a = usual.casts, "headroom"_a = usual.headroom,
          "smallest_opening"_a = usual.smallest_opening);
  type.def(
      "aim_at_path", &aim_along, "from_"_a, "path"_a, "mount"_a = mount<>{}, which, nb::kw_only(),
      "shooter_velocity"_a = vec{}, "delay"_a = 0.0, "target_lifetime"_a = request<>{}.target_lifetime,
      "Return how to hit a target that will be at `path(seconds from now)`. Times are asked in any order.");
  const auto distance = "distance"_a = miss{}.distance;
  const auto side = "side"_a = miss{}.side;
  def_aim(type, "near_miss", &aim_beside<>,
          "Return a shot that passes the target at `distance`: over it for a `side` of 0, and to its right "
          "for 90.",
          distance, side, which);
  def_aim(type, "near_miss", &aim_beside<mount<>>, "The same from a mount.", "mount"_a, distance, side,
          which);
  def_free_speed(type);
  def_reach(scope, type);
}

}  // namespace arcshot::python
