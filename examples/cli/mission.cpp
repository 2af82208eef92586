#include "mission.hpp"

#include <algorithm>
#include <arcshot/ext/terrain/number_text.hpp>
#include <arcshot/gunnery/observer.hpp>
#include <utility>

#include "messages.hpp"
#include "place_list.hpp"
#include "typed.hpp"

namespace cli {
namespace {

std::optional<arcshot::hull> hull_from(const arguments& given, const arcshot::sight& sight) {
  if (given.hull.empty()) return std::nullopt;
  const std::vector<std::string_view> parts = parts_of(given.hull, ',');
  if (parts.size() != 3)
    throw bad_input{"--hull is heading,pitch,roll, but it is " + in_quotes(given.hull) + '.'};
  const auto part = [&](std::size_t index) { return angle_in(parts[index], "--hull", sight); };
  return arcshot::hull{part(0), part(1), part(2)};
}

/// "add 100, left 50"
arcshot::correction correction_in(const std::string& text) {
  std::string lowered = text;
  std::ranges::transform(text, lowered.begin(), arcshot::detail::lower_case);
  std::string_view rest = lowered;
  const auto take = [&](const char* letters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
    rest.remove_prefix(taken.size());
    return taken;
  };
  arcshot::correction call;
  do {
    const std::string_view word = take("abcdefghijklmnopqrstuvwxyz");
    take(" ");
    const std::optional<double> metres = arcshot::detail::plain_number(take("0123456789."));
    take(" m");
    take(" ,;");
    double* shift = nullptr;
    if (word == "add" || word == "drop") shift = &call.add;
    if (word == "right" || word == "left") shift = &call.right;
    if (word == "up" || word == "down") shift = &call.up;
    if (shift == nullptr || !metres)
      throw bad_input{
          "--correct takes add, drop, left, right, up and down in metres, as in \"add 100, left 50\", "
          "but it is " +
          in_quotes(text) + '.'};
    *shift += word == "drop" || word == "left" || word == "down" ? -*metres : *metres;
  } while (!rest.empty());
  return call;
}

point following_ground(const point& start, const point& moved, const ground& terrain,
                       const std::string& subject) {
  if (!terrain.surface()) return moved;
  const point followed = terrain.surface()->following_ground(start, moved);
  return terrain.locate({{followed.x, followed.y, followed.z}}, subject);
}

point sighted_from(const point& observer, arcshot::angle bearing, const arguments& given,
                   const ground& terrain, const arcshot::sight& sight) {
  const bool is_level = given.vertical_angle.empty();
  const arcshot::angle slope =
      is_level ? arcshot::angle{} : angle_in(given.vertical_angle, "--vertical-angle", sight);
  const point seen = value_of(arcshot::sighted_point(observer, {bearing, given.distance.value_or(0), slope}));
  const bool is_on_ground = is_level && terrain.surface();
  if (is_level && !is_on_ground && observer.z != 0)
    note("with no --terrain or --vertical-angle, the target is taken to be as high as the observer.");
  return terrain.locate({{seen.x, seen.y, is_on_ground ? std::nullopt : std::optional{seen.z}}},
                        "The target");
}

}  // namespace

std::vector<gun_site> guns_from(const arguments& given, const ground& terrain, const arcshot::sight& sight) {
  std::vector<gun_site> guns;
  const auto add = [&](std::string name, const place& spot, const std::optional<arcshot::hull>& hull,
                       const std::string& subject) {
    terrain.places().check(spot, guns.empty() ? spot : guns[0].typed, subject);
    if (!guns.empty()) terrain.places().check(guns[0].typed, spot, "The first gun");
    guns.push_back({std::move(name), spot, terrain.locate(spot, subject), hull});
  };
  for (const std::string& text : given.from)
    add(std::to_string(guns.size() + 1), terrain.places().read(text, "--from"), hull_from(given, sight),
        "--from");
  if (given.from.size() > 1 && !given.hull.empty())
    throw bad_input{"--hull is for one gun; give each gun's heading, pitch and roll in a file of --guns."};
  if (!given.guns.empty()) {
    const place_list list{given.guns, place_list::of::guns, given, terrain};
    list.file().each_sound_row([&](const sheet::row& row) {
      add(place_list::name_in(row), list.place_in(row),
          list.has_hulls() ? std::optional{place_list::hull_in(row)} : std::nullopt, "The gun");
    });
  }
  if (guns.empty()) throw bad_input{"Give the gun's position with --from, or a file of --guns."};
  return guns;
}

point centre_of(const std::vector<gun_site>& guns) {
  point sum{};
  for (const gun_site& gun : guns) sum += gun.position;
  return sum / static_cast<double>(guns.size());
}

point locate_target(const place& spot, const std::string& subject, const gun_site& gun,
                    const ground& terrain) {
  terrain.places().check(spot, gun.typed, subject);
  terrain.places().check(gun.typed, spot, "The gun");
  return terrain.locate(spot, subject);
}

point target_from(const arguments& given, const ground& terrain, const std::vector<gun_site>& guns,
                  const arcshot::sight& sight) {
  const auto typed = [&](const std::string& text, const char* option) {
    const place spot = terrain.places().read(text, option);
    const point position = locate_target(spot, option, guns[0], terrain);
    terrain.note_missing_height(!spot.height, guns[0].position.z, option);
    return position;
  };
  const point observer = given.observer.empty() ? guns[0].position : typed(given.observer, "--observer");
  std::optional<arcshot::angle> bearing;
  if (!given.bearing.empty()) bearing = angle_in(given.bearing, "--bearing", sight);
  point target = given.to.empty()
                     ? sighted_from(observer, bearing.value_or(arcshot::angle{}), given, terrain, sight)
                     : typed(given.to, "--to");
  if (given.corrections.empty()) return target;

  if (!bearing) bearing = value_of(arcshot::bearing_between(observer, target), "--correct needs --bearing");
  point moved = target;
  for (const std::string& text : given.corrections)
    moved = value_of(arcshot::corrected(moved, *bearing, correction_in(text)));
  return following_ground(target, moved, terrain, "The corrected target");
}

sheaf::sheaf(const arguments& given, const arcshot::sight& sight) {
  const bool is_line = !given.line.empty();
  if (!is_line && given.area.empty()) return;
  const std::string option = is_line ? "--line" : "--area";
  const std::string usage = is_line ? "--line is a length in metres, or length@bearing, such as 200@90"
                                    : "--area is in metres, such as 200x100, or 200x100@90 with a bearing";
  const std::string_view text = is_line ? given.line : given.area;
  const std::size_t mark = text.find('@');
  const std::size_t count = is_line ? 1 : 2;
  const std::vector<double> sides = numbers_in(text.substr(0, mark), count, count, usage, 'x');
  if (std::ranges::min(sides) < 0) throw bad_input{usage + '.'};
  area_ = {sides[0], is_line ? 0 : sides[1]};
  has_bearing_ = mark != std::string_view::npos;
  if (has_bearing_) area_.bearing = angle_in(text.substr(mark + 1), option, sight);
}

std::vector<arcshot::battery_gun> sheaf::aimed(const std::vector<gun_site>& guns, const point& target,
                                               const ground& terrain) const {
  arcshot::target_area area = area_;
  // Across the line of fire, from left to right.
  if (!has_bearing_)
    area.bearing = *arcshot::bearing_between(centre_of(guns), target) - arcshot::degrees(270);
  std::vector<arcshot::battery_gun> battery;
  for (const gun_site& gun : guns) {
    const point share = value_of(aim_point_in(area, target, battery.size(), guns.size()));
    battery.push_back({gun.position, following_ground(target, share, terrain, "An aim point"),
                       gun.hull.value_or(arcshot::hull{})});
  }
  return battery;
}

}  // namespace cli
