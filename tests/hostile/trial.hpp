// One call of the library with any numbers at all, and what it answered.
#pragma once

#include <arcshot/result.hpp>
#include <arcshot/vec3.hpp>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hostile {

using vec = arcshot::vec3<double>;

enum class physics : std::uint8_t { exact, engine, own_force, in_float, count };

enum class call : std::uint8_t {
  // With every physics:
  aim,
  aim_high,
  aim_all,
  mounted,
  path,
  time,
  apex,
  elevation,
  descent,
  least_speed,
  range,
  height,
  closest,
  flight_at,
  flight_apex,
  flight_landing,
  pool,
  impact,
  // With the exact one:
  aim_clear,
  throw_over,
  bounce,
  preview,
  approach,
  terrain,
  pool_rules,
  clearance,
  draw,
  zone,
  chance,
  covered_chance,
  near_miss,
  turning,
  salvo,
  fire_plan,
  range_row,
  weather,
  fit,
  grid,
  count
};

constexpr bool exists(physics kind, call what) {
  return kind == physics::exact ||
         (kind == physics::in_float ? what <= call::least_speed : what <= call::impact);
}

/// Every number that a call may take. As they stand, every call succeeds.
struct inputs {
  double init_speed = 60, air_friction = 0.002, gravity_coefficient = 1, launch_height = 1.5;
  double linear_drag = 0, max_flight_time = 60;
  double gravity = 9.81, metre = 1;
  vec wind{2, 1, 0}, up{0, 0, 1};
  double tolerance = 1e-3, step = 1. / 60, damping = 0.05, max_speed = 500, coefficient = 0.001;
  vec from{1, 2, 3}, to{30, 90, 5}, target_velocity{1, -2, 0}, target_acceleration{}, shooter_velocity{};
  double delay = 0;
  vec velocity{10, 30, 20}, axis{};
  double time = 3, apex = 30, height = 0, elevation = 0.6, heading = 0.3;
  vec pivot{0, 0.5, 1}, forward{0, 1, 0.1};
  double barrel_length = 2, lowest = -1, highest = 1.5, leftmost = -2, rightmost = 2;
  vec point{}, normal{0, 0, 1};
  double radius = 2, margin = 0.1, restitution = 0.5, friction = 0.3, fuse = 20, gap = 0.2, cell_size = 200,
         scale = 1;
  double age = 0.1, lifetime = 30, turn_rate = 0.2, ricochet_angle = 0.1, resistance = 5, power = 1;
  double range = 120, charge = 1, temperature = 20, density = 1.2;
  double horizontal = 0.01, vertical = 0.01, speed = 0.02, share = 0.9, distance = 3;
  double traverse_rate = 0.5, elevation_rate = 0.2, present_traverse = -1, present_elevation = 0, reload = 1;
};

struct field {
  const char* name;  ///< What a refusal of it has to say.
  std::size_t offset;
  std::size_t count = 1;
};

#define HOSTILE_FIELD(member, name) field{name, offsetof(inputs, member), sizeof(inputs::member) / 8}
#define HOSTILE_NAMED(member) HOSTILE_FIELD(member, #member)
inline constexpr std::array fields{HOSTILE_NAMED(init_speed),
                                   HOSTILE_NAMED(air_friction),
                                   HOSTILE_NAMED(gravity_coefficient),
                                   HOSTILE_NAMED(launch_height),
                                   HOSTILE_NAMED(linear_drag),
                                   HOSTILE_NAMED(max_flight_time),
                                   HOSTILE_NAMED(gravity),
                                   HOSTILE_NAMED(metre),
                                   HOSTILE_NAMED(wind),
                                   HOSTILE_FIELD(up, "axes"),
                                   HOSTILE_NAMED(tolerance),
                                   HOSTILE_NAMED(step),
                                   HOSTILE_NAMED(damping),
                                   HOSTILE_NAMED(max_speed),
                                   HOSTILE_NAMED(coefficient),
                                   HOSTILE_NAMED(from),
                                   HOSTILE_NAMED(to),
                                   HOSTILE_NAMED(target_velocity),
                                   HOSTILE_NAMED(target_acceleration),
                                   HOSTILE_NAMED(shooter_velocity),
                                   HOSTILE_NAMED(delay),
                                   HOSTILE_NAMED(velocity),
                                   HOSTILE_NAMED(axis),
                                   HOSTILE_NAMED(time),
                                   HOSTILE_FIELD(apex, "height"),
                                   HOSTILE_NAMED(height),
                                   HOSTILE_NAMED(elevation),
                                   HOSTILE_NAMED(heading),
                                   HOSTILE_NAMED(pivot),
                                   HOSTILE_NAMED(forward),
                                   HOSTILE_NAMED(barrel_length),
                                   HOSTILE_NAMED(lowest),
                                   HOSTILE_NAMED(highest),
                                   HOSTILE_NAMED(leftmost),
                                   HOSTILE_NAMED(rightmost),
                                   HOSTILE_NAMED(point),
                                   HOSTILE_NAMED(normal),
                                   HOSTILE_NAMED(radius),
                                   HOSTILE_NAMED(margin),
                                   HOSTILE_NAMED(restitution),
                                   HOSTILE_NAMED(friction),
                                   HOSTILE_NAMED(fuse),
                                   HOSTILE_FIELD(gap, "spacing"),
                                   HOSTILE_NAMED(cell_size),
                                   HOSTILE_NAMED(scale),
                                   HOSTILE_NAMED(age),
                                   HOSTILE_NAMED(lifetime),
                                   HOSTILE_NAMED(turn_rate),
                                   HOSTILE_NAMED(ricochet_angle),
                                   HOSTILE_NAMED(resistance),
                                   HOSTILE_NAMED(power),
                                   HOSTILE_NAMED(range),
                                   HOSTILE_NAMED(charge),
                                   HOSTILE_NAMED(temperature),
                                   HOSTILE_NAMED(density),
                                   HOSTILE_NAMED(horizontal),
                                   HOSTILE_NAMED(vertical),
                                   HOSTILE_NAMED(speed),
                                   HOSTILE_NAMED(share),
                                   HOSTILE_NAMED(distance),
                                   HOSTILE_NAMED(traverse_rate),
                                   HOSTILE_NAMED(elevation_rate),
                                   HOSTILE_NAMED(present_traverse),
                                   HOSTILE_NAMED(present_elevation),
                                   HOSTILE_NAMED(reload)};

/// `inputs` as a row of numbers.
using numbers = std::array<double, sizeof(inputs) / sizeof(double)>;

/// A launch that is said to be somewhere at some time.
struct claim {
  vec from, velocity, axis;
  double time = 0;
  vec end;
  bool ends_on_target = false;  ///< In place of `end`.
  double speed = -1;            ///< Relative to the shooter, if it has to be the weapon's.
  double slack = 0;             ///< m that the call's own contract adds to the tolerance
};

struct answer {
  arcshot::failure outcome{};
  std::vector<claim> claims{};
  std::vector<double> figures{};  ///< Whatever else it returned.
};

/// In calls.cpp, which is built as a game would build it.
answer ask(physics kind, call what, const inputs& in);

/// Null if the answer is a refusal or true, and else what is wrong with it. In judge.cpp, under strict
/// arithmetic.
const char* flaw_in(const answer& said, physics kind, inputs in);

}  // namespace hostile
