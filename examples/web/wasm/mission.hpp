// The orders for each gun against one target, and their arcs. map.d.ts describes each type and function.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battery.hpp"
#include "observer.hpp"

namespace web {

struct shot {
  double elevation = 0;
  double heading = 0;
  double time = 0;
};

struct zone {
  arcshot::ellipse<double> outline;
  double length = 0;
  double width = 0;
};

struct option {
  std::string mode;
  std::string arc;
  std::string verdict;
  std::string message;
  std::optional<web::shot> shot;
  std::optional<point> obstacle;
  std::optional<web::zone> zone;
};

struct order {
  std::string message;
  std::optional<point> from;
  std::vector<option> options;
  std::optional<int> recommended;
  double delay = 0;
};

struct mission {
  std::string message;
  std::optional<point> to;
  std::vector<order> orders;
  double time_on_target = 0;
  bool has_common_charge = false;
  bool prefers_low_arc = false;
};

inline const char* verdict_of(arcshot::status outcome) {
  switch (outcome) {
    case arcshot::status::ok:
      return "ok";
    case arcshot::status::blocked:
      return "blocked";
    case arcshot::status::outside_limits:
      return "outside limits";
    case arcshot::status::out_of_range:
      return "out of range";
    case arcshot::status::no_such_arc:
      return "no such arc";
    default:
      return "no answer";
  }
}

/// The library tells a programmer which field to look at when a search fails. A player has no such fields.
inline const char* message_of(arcshot::status outcome, const char* message) {
  return outcome == arcshot::status::no_convergence ? "No answer was found for this weapon in this wind."
                                                    : message;
}

inline option option_of(const arcshot::fire_option& way, const arcshot::weapon_file& weapon, double circle) {
  option shown{.mode = charge_title(weapon, way.charge),
               .arc = way.arc == arcshot::arc::low ? "low" : "high",
               .verdict = verdict_of(way.status),
               .message = message_of(way.status, way.message),
               .shot = {},
               .obstacle = {},
               .zone = {}};
  const arcshot::firing_solution<double>& aim = way.solution;
  if (way.has_solution())
    shown.shot = {weapon.gun.sight.reading(aim.elevation()).mils(circle), aim.heading().mils(circle),
                  aim.time};
  if (way.status == arcshot::status::blocked) shown.obstacle = way.blocked_at;
  return shown;
}

inline zone zone_of(const arcshot::ellipse<double>& outline, const point& line_of_fire) {
  const point ahead = normalized(point{line_of_fire.x, line_of_fire.y, 0}, {0, 1, 0});
  return {outline, extent_along(outline, ahead), extent_along(outline, {ahead.y, -ahead.x, 0})};
}

template <class Control, class World>
order order_of(const Control& control, const point& from, const point& to, const World& world,
               const arcshot::weapon_file& weapon, double circle) {
  const arcshot::fire_plan ways = plan_fire(control, from, to, world);
  order told;
  told.from = from;
  for (const arcshot::fire_option& way : ways) {
    option& shown = told.options.emplace_back(option_of(way, weapon, circle));
    if (!way || !weapon.gun.has_spread()) continue;
    if (const auto outline = beaten_zone(control, from, way, world))
      shown.zone = zone_of(*outline, to - from);
  }
  if (const arcshot::fire_option* best = ways.recommended()) {
    told.recommended = static_cast<int>(best - ways.begin());
  } else {
    told.message = message_of(ways.status(), ways.message());
  }
  return told;
}

/// Puts the guns that can hit on a common charge, and gives each its delay.
template <class Control, class World>
void fire_together(mission& told, const point& to, const Control& control, const World& world) {
  std::vector<order*> firing;
  std::vector<arcshot::battery_gun> guns;
  for (order& each : told.orders) {
    if (!each.from || !each.recommended) continue;
    firing.push_back(&each);
    guns.push_back({*each.from, to});
  }
  std::vector<arcshot::gun_order> orders(guns.size());
  const auto together = arcshot::plan_battery(control, guns, orders, world);
  if (!together) return;
  told.time_on_target = together->time_on_target;
  told.has_common_charge = together->common_charge.has_value();
  for (std::size_t i = 0; i < orders.size(); ++i) {
    const arcshot::result<arcshot::fire_option>& way = orders[i].option;
    firing[i]->delay = orders[i].delay;
    firing[i]->recommended.reset();
    // A plan has two options for each charge that it tries, the low arc first.
    if (way) {
      firing[i]->recommended =
          static_cast<int>(2 * (control.only_charge ? 0 : way->charge)) + static_cast<int>(way->arc);
    } else {
      firing[i]->message = message_of(way.status(), way.message());
    }
  }
}

inline mission plan(const land& ground, const battery& setup, const target& goal, double circle) {
  const arcshot::weapon_file weapon = weapon_of(setup);
  const location to = aim_point(ground, goal, setup.sea);
  mission told;
  told.prefers_low_arc = weapon.gun.preferred_arc == arcshot::arc::low;
  told.to = to.point;
  if (!to.point) {
    told.message = to.message;
    return told;
  }
  const auto world = ground.surface_with(setup.sea).world();
  with_battery(weapon, setup, [&](const auto& control) {
    for (const place& gun : setup.guns) {
      const location from = ground.locate(gun, setup.sea);
      if (from.point) {
        told.orders.push_back(order_of(control, *from.point, *to.point, world, weapon, circle));
      } else {
        told.orders.emplace_back().message = "Gun: " + from.message;
      }
    }
    if (setup.guns.size() > 1) fire_together(told, *to.point, control, world);
  });
  return told;
}

inline std::vector<std::vector<point>> arcs(const land& ground, const battery& setup, const point& from,
                                            const point& to, int count) {
  const auto world = ground.surface_with(setup.sea).world();
  std::vector<std::vector<point>> all;
  with_battery(weapon_of(setup), setup, [&](const auto& control) {
    for (const arcshot::fire_option& way : plan_fire(control, from, to, world)) {
      std::vector<point>& points = all.emplace_back();
      if (!way.has_solution()) continue;
      arcshot::placed_at(control, from)->with_solver(way.charge, [&](const auto& charged) {
        const auto flight = charged.fly({from, way.solution.velocity});
        for (int i = 0; i < count; ++i)
          if (const auto now = flight.at(way.solution.time * i / (count - 1)))
            points.push_back(now->position);
      });
    }
  });
  return all;
}

}  // namespace web
