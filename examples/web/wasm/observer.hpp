// Targets as an observer calls them. map.d.ts describes each type and function.
#pragma once

#include <optional>
#include <vector>

#include "land.hpp"

namespace web {

struct correction {
  double add = 0;
  double right = 0;
  double bearing = 0;
};

struct target {
  web::place place;
  std::vector<correction> corrections;
};

inline std::optional<point> sighted(const place& observer, double bearing, double distance) {
  const auto seen =
      arcshot::sighted_point({observer.x, observer.y, 0}, {arcshot::degrees(bearing), distance});
  return seen ? std::optional{*seen} : std::nullopt;
}

inline std::optional<double> bearing_of(const place& from, const place& to) {
  const auto bearing = arcshot::bearing_between({from.x, from.y, 0}, {to.x, to.y, 0});
  return bearing ? std::optional{bearing->degrees()} : std::nullopt;
}

/// The target after its corrections, as far above the ground as it was.
inline location aim_point(const land& ground, const target& goal, bool sea) {
  const location start = ground.locate(goal.place, sea);
  if (!start.point) return {{}, "Target: " + start.message};
  point moved = *start.point;
  for (const correction& call : goal.corrections) {
    const auto next = arcshot::corrected(moved, arcshot::degrees(call.bearing), {call.add, call.right});
    if (!next) return {{}, next.message()};
    moved = *next;
  }
  moved = ground.surface_with(sea).following_ground(*start.point, moved);
  // A target with no altitude of its own needs ground under it.
  const location end =
      ground.locate({moved.x, moved.y, goal.place.z ? std::optional{moved.z} : std::nullopt}, sea);
  return end.point ? end : location{{}, "Corrected target: " + end.message};
}

}  // namespace web
