// The names that JavaScript has for the fields of each struct, as in map.d.ts.
#pragma once

#include "marshal.hpp"
#include "mission.hpp"

namespace web {

struct file_options {
  std::optional<double> cell;
  std::optional<double> black;
  std::optional<double> white;
  std::optional<std::string> first_row;
};

struct file_outcome {
  std::string error;
  std::vector<std::string> uses;
};

inline void register_questions() {
  using emscripten::value_object;
  register_point();
  emscripten::register_optional<double>();
  emscripten::register_optional<int>();
  emscripten::register_optional<std::string>();
  value_object<place>{"Place"}.field("x", &place::x).field("y", &place::y).field("z", &place::z);
  value_object<battery>{"Battery"}
      .field("weapon", &battery::weapon)
      .field("speed", &battery::speed)
      .field("drag", &battery::drag)
      .field("wind", &battery::wind)
      .field("file", &battery::file)
      .field("charge", &battery::charge)
      .field("spreadAngle", &battery::spread_angle)
      .field("spreadSpeed", &battery::spread_speed)
      .field("guns", &battery::guns)
      .field("sea", &battery::sea);
  value_object<correction>{"Correction"}
      .field("add", &correction::add)
      .field("right", &correction::right)
      .field("bearing", &correction::bearing);
  value_object<target>{"Goal"}.field("place", &target::place).field("corrections", &target::corrections);
  value_object<arcshot::map_grid>{"Grid"}
      .field("east", &arcshot::map_grid::origin_east)
      .field("north", &arcshot::map_grid::origin_north)
      .field("down", &arcshot::map_grid::northing_down);
  value_object<box>{"Box"}
      .field("west", &box::west)
      .field("south", &box::south)
      .field("east", &box::east)
      .field("north", &box::north);
  value_object<file_options>{"FileOptions"}
      .field("cell", &file_options::cell)
      .field("black", &file_options::black)
      .field("white", &file_options::white)
      .field("firstRow", &file_options::first_row);
}

inline void register_answers() {
  using emscripten::value_object;
  emscripten::register_optional<shot>();
  emscripten::register_optional<box>();
  value_object<file_outcome>{"FileOutcome"}
      .field("error", &file_outcome::error)
      .field("uses", &file_outcome::uses);
  value_object<weapon_facts>{"Weapon"}
      .field("name", &weapon_facts::name)
      .field("title", &weapon_facts::title)
      .field("charges", &weapon_facts::charges)
      .field("feelsWind", &weapon_facts::feels_wind)
      .field("hasSpread", &weapon_facts::has_spread)
      .field("circle", &weapon_facts::circle)
      .field("sightOffset", &weapon_facts::sight_offset)
      .field("file", &weapon_facts::file)
      .field("error", &weapon_facts::error);
  value_object<extent>{"Extent"}
      .field("box", &extent::box)
      .field("columns", &extent::columns)
      .field("rows", &extent::rows)
      .field("cell", &extent::cell)
      .field("lowest", &extent::lowest)
      .field("highest", &extent::highest);
  value_object<location>{"Location"}.field("point", &location::point).field("message", &location::message);
  value_object<shot>{"Shot"}
      .field("elevation", &shot::elevation)
      .field("heading", &shot::heading)
      .field("time", &shot::time);
  using ellipse = arcshot::ellipse<double>;
  emscripten::register_optional<zone>();
  value_object<ellipse>{"Ellipse"}
      .field("centre", &ellipse::centre)
      .field("majorAxis", &ellipse::major_axis)
      .field("minorAxis", &ellipse::minor_axis)
      .field("majorRadius", &ellipse::major_radius)
      .field("minorRadius", &ellipse::minor_radius);
  value_object<zone>{"Zone"}
      .field("outline", &zone::outline)
      .field("length", &zone::length)
      .field("width", &zone::width);
  value_object<option>{"Option"}
      .field("mode", &option::mode)
      .field("arc", &option::arc)
      .field("verdict", &option::verdict)
      .field("message", &option::message)
      .field("shot", &option::shot)
      .field("obstacle", &option::obstacle)
      .field("zone", &option::zone);
  value_object<order>{"Order"}
      .field("message", &order::message)
      .field("from", &order::from)
      .field("options", &order::options)
      .field("recommended", &order::recommended)
      .field("delay", &order::delay);
  value_object<mission>{"Mission"}
      .field("message", &mission::message)
      .field("to", &mission::to)
      .field("orders", &mission::orders)
      .field("timeOnTarget", &mission::time_on_target)
      .field("hasCommonCharge", &mission::has_common_charge)
      .field("prefersLowArc", &mission::prefers_low_arc);
}

}  // namespace web
