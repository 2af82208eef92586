// Every public call, with the macros that Windows, Unreal and X11 define.
#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define min(a, b) does not compile
#define max(a, b) does not compile
#define near
#define far
#define small char
#define PI 3.14F
#define check(condition) does not compile
#define None 0L
#define Status int
// NOLINTEND(bugprone-macro-parentheses)

#include <arcshot/arcshot.hpp>
#include <arcshot/gunnery.hpp>

#include "trial.hpp"

namespace hostile {
namespace {

using arcshot::radians;

template <class T>
arcshot::vec3<T> as(const vec& v) {
  return arcshot::vec_cast<T>(v);
}

template <class T>
arcshot::weapon<T> weapon_in(const inputs& in) {
  return {T(in.init_speed),    T(in.air_friction), T(in.gravity_coefficient),
          T(in.launch_height), T(in.linear_drag),  T(in.max_flight_time)};
}

template <class T>
arcshot::environment<T> environment_in(const inputs& in) {
  return {T(in.gravity), as<T>(in.wind), arcshot::axes::from_up(in.up), T(in.metre)};
}

template <class T>
arcshot::request<T> request_in(const inputs& in, arcshot::arc which = arcshot::arc::low) {
  return {as<T>(in.from),
          as<T>(in.to),
          which,
          as<T>(in.target_velocity),
          as<T>(in.target_acceleration),
          as<T>(in.shooter_velocity),
          T(in.delay)};
}

template <class T>
void add_hit(answer& said, const vec& from, const arcshot::firing_solution<T>& shot, double speed) {
  said.claims.push_back({from, shot.velocity, shot.direction, shot.time, {}, true, speed});
  said.figures.insert(said.figures.end(), {shot.elevation().degrees(), shot.heading().degrees(), shot.speed,
                                           length(vec{shot.impact_velocity})});
}

template <class Result>
answer hit_of(const Result& shot, const vec& from, double speed = -1) {
  answer said{shot.error()};
  if (shot) add_hit(said, from, *shot, speed);
  return said;
}

/// For a result with a `shot` that gets to a `position`.
template <class Result>
answer reach_of(const Result& edge, const vec& from) {
  answer said = hit_of(edge ? arcshot::result{edge->shot} : edge.error(), from);
  for (claim& shot : said.claims) shot = {from, shot.velocity, shot.axis, shot.time, edge->position};
  return said;
}

/// For a result with the `position` and `time` of the launch in the inputs.
template <class Result>
answer point_of(const Result& point, const inputs& in, double slack = 0) {
  if (!point) return {point.error()};
  return {point.error(), {{in.from, in.velocity, in.axis, point->time, point->position, false, -1, slack}}};
}

template <class T, class... Parts>
answer ask_to_aim(const arcshot::solver<T, Parts...>& gun, call what, const inputs& in) {
  const auto wanted = request_in<T>(in, what == call::aim_high ? arcshot::arc::high : arcshot::arc::low);
  const vec from = vec{wanted.from} + vec{wanted.shooter_velocity} * double{wanted.delay};
  const double speed = gun.weapon().init_speed;
  switch (what) {
    case call::aim_all: {
      const auto all = gun.aim_all(wanted);
      answer said{all.error()};
      for (const auto& shot : all) add_hit(said, from, shot, speed);
      return said;
    }
    case call::mounted: {
      const auto shot =
          gun.aim(wanted, arcshot::mount<T>{as<T>(in.pivot), T(in.barrel_length), radians(in.lowest),
                                            radians(in.highest), radians(in.leftmost), radians(in.rightmost),
                                            as<T>(in.forward)});
      return hit_of(shot, shot->from, speed);
    }
    case call::path: {
      const auto path = [&](T t) {
        return vec{wanted.to} +
               (vec{wanted.target_velocity} + vec{wanted.target_acceleration} * (t / 2.)) * double{t};
      };
      return hit_of(aim_at_path(gun, wanted, path), from, speed);
    }
    case call::time:
      return hit_of(aim_for_time(gun, wanted, T(in.time)), from);
    case call::apex:
      return hit_of(aim_for_apex(gun, wanted, T(in.apex)), from);
    case call::elevation:
      return hit_of(aim_at_elevation(gun, wanted, radians(in.elevation)), from);
    case call::descent:
      return hit_of(aim_for_descent(gun, wanted, radians(in.elevation)), from);
    case call::least_speed:
      return hit_of(aim_with_least_speed(gun, wanted), from);
    default:
      return hit_of(gun.aim(wanted), from, speed);
  }
}

/// A shot that starts inside a solid hits at the muzzle, so contact is as loose as the casts.
double cast_slack(const inputs& in) { return 0.01 * in.metre; }

struct small_pool {
  std::array<std::byte, arcshot::projectile_pool<>::bytes_for(1)> memory{};
  arcshot::projectile_pool<> rounds{memory};
};

/// Where a round is after one frame, or where it ended.
answer ask_pool(const arcshot::detail::projectile_law& type, const inputs& in) {
  small_pool pool;
  const auto id = pool.rounds.spawn(type, {in.from, in.velocity, in.axis}, 0, {in.lifetime, in.age});
  if (!id) return {id.error()};
  answer said{id.error()};
  const auto note = [&](const auto& at) {
    said.claims.push_back({in.from, in.velocity, in.axis, at.time, at.position, false, -1, cast_slack(in)});
  };
  const arcshot::plane<double> ground{in.point, in.normal};
  if (const auto flown = pool.rounds.advance(in.time, arcshot::static_world{ground}, note, note); !flown)
    return {flown.error()};
  pool.rounds.for_each(note);
  return said;
}

/// A missile flies through a balloon over the ground, and past a listener.
template <class Ground>
answer ask_pool_rules(const arcshot::solver<double>& gun, const Ground& ground, const inputs& in) {
  const arcshot::homing seeker{radians(in.turn_rate)};
  const arcshot::state<double> target{in.to, in.target_velocity};
  const auto turned = steer(seeker, {in.from, in.velocity}, target, in.time);
  if (!turned) return {turned.error()};
  const arcshot::projectile_type missile{gun, {in.radius / 10, seeker}};
  small_pool pool;
  const auto id = pool.rounds.spawn(missile, {in.from, in.velocity, in.axis}, 0, {in.lifetime, in.age});
  if (!id) return {id.error()};
  const arcshot::material rubber{.ricochet_angle = radians(in.ricochet_angle), .resistance = in.resistance};
  const auto rule = [&](const auto& hit) { return ricochet_or_penetrate(hit, rubber, in.power); };
  const arcshot::sphere<double> balloon{{4, 11, 10}, 2};
  answer said{id.error(), {}, {length(*turned)}};
  const auto hear = [&](const auto& pass) { said.figures.push_back(pass.distance); };
  for (const arcshot::outcome& step :
       {pool.rounds.set_target(*id, target),
        pool.rounds.advance(in.time, arcshot::static_world{ground}.with(balloon), rule),
        pool.rounds.near_passes(in.point, 100, hear)})
    if (!step) return {step.error()};
  return said;
}

template <class Solver>
answer ask_solver(const Solver& gun, call what, const inputs& in) {
  const arcshot::reach_request<double> line{in.from, radians(in.heading), in.height, in.shooter_velocity};
  const arcshot::launch<double> shot{in.from, in.velocity, in.axis};
  switch (what) {
    case call::range:
      return reach_of(greatest_range(gun, line), in.from);
    case call::height:
      return reach_of(greatest_height(gun, line), in.from);
    case call::closest: {
      arcshot::request<double> distant = request_in<double>(in);
      distant.to.y += 500;
      return reach_of(closest_shot(gun, distant), in.from + in.shooter_velocity * in.delay);
    }
    case call::flight_at:
      return point_of(gun.fly(shot).at(in.time), in);
    case call::flight_apex:
      return point_of(gun.fly(shot).apex(), in);
    case call::flight_landing:
      return point_of(gun.fly(shot).landing(in.height), in);
    case call::pool:
      return ask_pool(arcshot::projectile_type{gun}, in);
    case call::impact:
      return point_of(
          gun.impact(shot, arcshot::plane<double>{in.point, in.normal}, arcshot::cast_options{in.margin}), in,
          cast_slack(in));
    default:
      return ask_to_aim(gun, what, in);
  }
}

answer ask_world(const arcshot::solver<double>& gun, call what, const inputs& in) {
  static constexpr std::array<float, 9> hills{0, -1, 2, -3, 0, 1, 2, -2, 0};
  const arcshot::heightmap map{
      hills,
      {.columns = 3, .rows = 3, .cell_size = in.cell_size, .west = -150, .south = -150, .scale = in.scale}};
  const arcshot::plane<double> ground{in.point, in.normal};
  const arcshot::sphere<double> balloon{{15, 45, 8}, in.radius};
  const auto shot = gun.fly({in.from, in.velocity, in.axis});
  const vec from = in.from + in.shooter_velocity * in.delay;
  switch (what) {
    case call::aim_clear:
      return hit_of(aim_clear(gun, request_in<double>(in), balloon, {in.margin}), from, in.init_speed);
    case call::throw_over:
      return hit_of(throw_over(gun, request_in<double>(in), balloon), from);
    case call::bounce: {
      const auto end = bounce(shot, ground, {in.restitution, in.friction, in.fuse});
      return {end.error(), {}, {length(end->position), length(end->velocity), end->time}};
    }
    case call::preview: {
      std::array<vec, 64> buffer;
      const auto line = preview(shot, ground, buffer, arcshot::even_in_time(in.gap));
      answer said{line.error()};
      for (const vec& point : line->points) said.figures.push_back(length(point));
      return said;
    }
    case call::approach:
      return point_of(closest_approach(shot, {in.point, in.velocity * 0.1, {}}, in.time), in);
    case call::pool_rules:
      return ask_pool_rules(gun, map, in);
    case call::terrain:
      return point_of(first_impact(shot, map), in, cast_slack(in));
    default:
      return point_of(clearance(shot, map, in.time), in);
  }
}

answer ask_spread(const arcshot::solver<double>& gun, call what, const inputs& in) {
  const auto wanted = request_in<double>(in);
  const auto shot = gun.aim(wanted);
  if (!shot) return {shot.error()};
  const arcshot::spread error{radians(in.horizontal), radians(in.vertical), in.speed};
  // A chance that is not from 0 to 1 becomes NaN, which the judge sees.
  const auto chance_of = [](const arcshot::result<double>& chance) {
    return answer{chance.error(), {}, {std::sqrt(*chance * (1 - *chance))}};
  };
  if (what == call::draw) {
    const auto fired = draw_shot(gun, wanted, *shot, error, 7);
    return {fired.error(), {}, {length(fired->velocity), length(fired->axis)}};
  }
  if (what == call::zone) {
    const auto zone = beaten_zone(gun, wanted, *shot, error, {in.share, in.normal});
    return {zone.error(),
            {},
            {length(zone->centre), length(zone->major_axis), zone->major_radius, zone->minor_radius}};
  }
  if (what == call::chance)
    return chance_of(hit_chance(gun, wanted, *shot, error, arcshot::disc{in.to, in.radius, in.normal}));
  return chance_of(hit_chance(gun, wanted, *shot, error, arcshot::sphere{in.to, in.radius},
                              arcshot::plane<double>{in.point, in.normal}, {{in.margin}, 16}));
}

/// A hit that is fired after `delay`, and passes `offset` from the target.
answer later_hit(const arcshot::result<arcshot::firing_solution<>>& shot, const inputs& in, double delay,
                 double offset = 0) {
  if (!shot) return {shot.error()};
  const double time = delay + shot->time;
  const vec target = in.to + (in.target_velocity + in.target_acceleration * (time / 2)) * time;
  const vec end = target + normalized(shot->aim_point - target) * offset;
  return {shot.error(),
          {{in.from + in.shooter_velocity * delay, shot->velocity, shot->direction, shot->time, end}}};
}

answer ask_timing(const arcshot::solver<double>& gun, call what, const inputs& in) {
  const auto wanted = request_in<double>(in);
  if (what == call::near_miss)
    return later_hit(near_miss(gun, wanted, {in.distance}), in, in.delay, in.distance);
  if (what == call::salvo) {
    const auto shots = plan_both_arcs(gun, wanted, in.reload);
    return shots ? later_hit((*shots)[1].shot, in, (*shots)[1].wanted.delay) : answer{shots.error()};
  }
  const auto shot = gun.aim(wanted, {.traverse_rate = radians(in.traverse_rate),
                                     .elevation_rate = radians(in.elevation_rate),
                                     .present_traverse = radians(in.present_traverse),
                                     .present_elevation = radians(in.present_elevation)});
  return shot ? later_hit({*shot}, in, shot->delay) : answer{shot.error()};
}

answer ask_gunnery(call what, const inputs& in) {
  const arcshot::fire_control control{arcshot::artillery<>{weapon_in<double>(in), {in.charge}},
                                      environment_in<double>(in), arcshot::automatic{in.tolerance}};
  switch (what) {
    case call::fire_plan: {
      const auto option = recommended_fire(control, in.from, in.to);
      if (!option) return {option.error()};
      return {option.error(), {{in.from, option->solution.velocity, {}, option->solution.time, in.to}}};
    }
    case call::range_row: {
      const auto row = range_row_at(control, 0, arcshot::arc::low, in.range);
      return {row.error(),
              {},
              {row->elevation.mils(), row->time, row->elevation_if_lower.mils(), row->crosswind.mils(),
               row->headwind, row->colder, row->denser_air}};
    }
    case call::weather: {
      const auto gun = in_weather(arcshot::artillery<>{{.init_speed = 200, .air_friction = 1e-4}},
                                  {in.temperature, in.density});
      return {gun.error(), {}, {gun->weapon.init_speed, gun->weapon.air_friction}};
    }
    case call::fit: {
      const std::array<arcshot::logged_shot, 2> shots{
          {{radians(in.elevation), in.range, in.time + 1.2}, {radians(0.3), 75, 2.2}}};
      const auto fit = fit_weapon(shots, arcshot::fit_settings<>{.environment = environment_in<double>(in)});
      return {fit.error(),
              {},
              {fit->weapon.init_speed, fit->weapon.air_friction, fit->rms_range, fit->speed_error}};
    }
    default: {
      const auto cell = arcshot::map_grid{in.point.x, in.point.y}.cell_of("123456");
      return {cell.error(), {}, {cell->east, cell->north}};
    }
  }
}

}  // namespace

answer ask(physics kind, call what, const inputs& in) {
  const arcshot::automatic closely{in.tolerance};
  const auto weapon = weapon_in<double>(in);
  const auto air = environment_in<double>(in);
  if (kind == physics::in_float)
    return ask_to_aim(arcshot::solver{weapon_in<float>(in), environment_in<float>(in), closely}, what, in);
  if (kind == physics::engine)
    return ask_solver(
        arcshot::solver{weapon, air, arcshot::engines::jolt<>{in.step, in.damping, 1, in.max_speed}}, what,
        in);
  if (kind == physics::own_force)
    return ask_solver(
        arcshot::solver{with_force(weapon, arcshot::launch_axis_drag{in.coefficient}), air, closely}, what,
        in);
  const arcshot::solver gun{weapon, air, closely};
  if (what <= call::impact) return ask_solver(gun, what, in);
  if (what <= call::clearance) return ask_world(gun, what, in);
  if (what <= call::covered_chance) return ask_spread(gun, what, in);
  return what <= call::salvo ? ask_timing(gun, what, in) : ask_gunnery(what, in);
}

}  // namespace hostile
