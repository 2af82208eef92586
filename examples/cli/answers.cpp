#include "answers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <utility>

namespace cli {
namespace {

std::string_view name_of_status(arcshot::status outcome) {
  constexpr std::array names{"ok",      "out_of_range",  "no_such_arc",   "outside_limits",
                             "blocked", "invalid_input", "no_convergence"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::vector<column> answer_columns(const arguments& given, const any_gun& piece,
                                   const std::vector<gun_site>& guns) {
  const arcshot::sight& sight = piece.sight;
  const auto when = [](bool condition, const char* text) { return condition ? text : nullptr; };
  const bool is_battery = guns.size() > 1;
  const bool is_one_shot = given.targets.empty() && !is_battery;
  const bool is_shared_out = !given.line.empty() || !given.area.empty();
  const bool has_aim_point = is_shared_out || given.distance || !given.corrections.empty();
  const bool has_hull = std::ranges::any_of(guns, [](const gun_site& gun) { return gun.hull.has_value(); });
  const char* mil = unit_of(sight);
  return {{"target", when(!given.targets.empty(), "target")},
          {when(is_battery, "gun"), "gun"},
          {"range_m", when(!is_one_shot, "range m"), 1},
          {"charge", "charge"},
          {"mode", "mode"},
          {"arc", "arc"},
          {"elevation_deg", has_hull ? "sight elevation deg" : "elevation deg", 3},
          {"elevation_mil", mil, 1},
          {when(has_hull, "traverse_deg"), "traverse deg", 3},
          {when(has_hull, "traverse_mil"), mil, 1},
          {"heading_deg", has_hull ? "true heading deg" : "heading deg", 3},
          {"heading_mil", mil, 1},
          {when(has_hull || sight.offset != arcshot::angle{}, "true_elevation_deg"), "true elevation deg", 3},
          {"time_s", "time s", 2},
          {when(is_battery, "delay_s"), "delay s", 2},
          {when(piece.has_spread(), "spread_length_m"), "spread long m", 1},
          {when(piece.has_spread(), "spread_width_m"), "wide m", 1},
          {when(has_aim_point, "aim_east_m"), when(is_shared_out, "aim east"), 1},
          {when(has_aim_point, "aim_north_m"), when(is_shared_out, "north"), 1},
          {when(has_aim_point, "aim_height_m"), when(is_shared_out, "height"), 1},
          {"speed_mps", nullptr, 1},
          {"recommended", when(is_one_shot || given.all, "recommended")},
          {"status", nullptr},
          {"reason", "reason"},
          {"blocked_east_m", when(is_one_shot || given.all, "blocked at east"), 1},
          {"blocked_north_m", when(is_one_shot || given.all, "north"), 1}};
}

}  // namespace

double engagement::range() const {
  return aim_point ? std::hypot(aim_point->x - gun->position.x, aim_point->y - gun->position.y) : 0;
}

answers::answers(const arguments& given, const weapon_file& weapon, const std::vector<gun_site>& guns,
                 zone_finder zone)
    : weapon_{&weapon},
      zone_{std::move(zone)},
      has_legend_{given.is_for_people() && weapon.gun.has_spread()},
      style_{given.format},
      is_parted_{style_ == format::json ||
                 (given.is_for_people() && given.targets.empty() && guns.size() == 1)},
      solutions_{answer_columns(given, weapon.gun, guns), style_},
      rejected_{answer_columns(given, weapon.gun, guns), style_} {}

void answers::start() {
  if (style_ == format::json) json_.key("solutions");
  solutions_.stream();
}

void answers::add(const engagement& shot, const arcshot::fire_option& option, bool is_recommended,
                  double delay) {
  const bool is_blocked = option.status == arcshot::status::blocked;
  add_row(shot, &option, option.status, is_blocked ? "The terrain is in the way." : option.message,
          is_recommended, delay);
}

void answers::add_miss(const engagement& shot, arcshot::status status, std::string_view reason) {
  add_row(shot, nullptr, status, reason, false, 0);
}

void answers::add_row(const engagement& shot, const arcshot::fire_option* option, arcshot::status status,
                      std::string_view reason, bool is_recommended, double delay) {
  const arcshot::fire_option way = option != nullptr ? *option : arcshot::fire_option{};
  const bool hits = status == arcshot::status::ok;
  const auto placed = [&](double value) { return only_if(shot.aim_point.has_value(), value); };
  const auto chosen = [&](cell value) { return only_if(option != nullptr, value); };
  const auto aimed = [&](double value) { return only_if(way.has_solution(), value); };
  const auto blocked = [&](double value) { return only_if(way.status == arcshot::status::blocked, value); };

  const arcshot::sight& sight = weapon_->gun.sight;
  const arcshot::angle elevation = way.solution.elevation();
  const bool has_hull = shot.gun != nullptr && shot.gun->hull;
  const arcshot::hull_angles laid =
      has_hull ? angles_on(*shot.gun->hull, way.solution) : arcshot::hull_angles{elevation, {}};
  const arcshot::angle reading = sight.reading(laid.elevation);
  arcshot::angle heading = way.solution.heading();
  if (heading > arcshot::degrees(359.9995)) heading = {};  // It would print as a full circle.
  const point aim_point = shot.aim_point.value_or(point{});

  arcshot::result<arcshot::ellipse<double>> zone;
  point ahead;
  if (hits && shot.gun != nullptr && weapon_->gun.has_spread()) {
    zone = zone_(shot.gun->position, way);
    const point line = aim_point - shot.gun->position;
    ahead = normalized(point{line.x, line.y, 0}, {0, 1, 0});
  }
  const auto extent = [&](const point& direction) {
    return only_if(static_cast<bool>(zone), extent_along(*zone, direction));
  };

  (is_parted_ && !hits ? rejected_ : solutions_)
      .add({unless_empty(shot.target),
            shot.gun != nullptr ? unless_empty(shot.gun->name) : cell{},
            placed(shot.range()),
            chosen(charge_number(*weapon_, way.charge)),
            chosen(unless_empty(mode_of(*weapon_, way.charge))),
            chosen(name_of(way.arc)),
            aimed(reading.degrees()),
            aimed(sight.mils(reading)),
            aimed(laid.traverse.degrees()),
            aimed(sight.mils(laid.traverse)),
            aimed(heading.degrees()),
            aimed(sight.mils(heading)),
            aimed(elevation.degrees()),
            aimed(way.solution.time),
            only_if(hits, delay),
            extent(ahead),
            extent({ahead.y, -ahead.x, 0}),
            placed(aim_point.x),
            placed(aim_point.y),
            placed(aim_point.z),
            aimed(way.solution.speed),
            only_if(hits, is_recommended),
            name_of_status(status),
            only_if(!hits, reason),
            blocked(way.blocked_at.x),
            blocked(way.blocked_at.y)});
}

void answers::finish() {
  solutions_.finish();
  if (has_legend_ && solutions_.rows() > 0) std::cout << '\n' << spread_legend;
  if (style_ == format::json) {
    json_.list("rejected", rejected_).close();
  } else if (rejected_.rows() > 0) {
    std::cout << (solutions_.rows() > 0 ? "\n" : "") << "Not possible:\n\n";
    rejected_.finish();
  }
}

}  // namespace cli
