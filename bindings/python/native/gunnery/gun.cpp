// Guns with several charges: as values, as presets and in weapon files.
#include "gun.hpp"

#include <algorithm>
#include <arcshot/gunnery/arma3.hpp>
#include <arcshot/gunnery/weather.hpp>

#include "../files.hpp"
#include "../parts.hpp"
#include "../weapon.hpp"

ARCSHOT_CHOICES(air_model, "still", "wind", "wind_and_altitude");

namespace arcshot::python {

listed_gun::listed_gun(const weapon_file& file) : weapon_file{file} {
  for (std::size_t charge = 0; charge < gun.charge_count(); ++charge) {
    speeds.push_back(gun.weapon.init_speed * gun.charges[charge]);
    names.push_back(charge_names[charge]);
  }
  if (std::ranges::all_of(names, &std::string::empty)) names.clear();
}

void listed_gun::complete() {
  if (speeds.size() > most_charges) check("A gun has at most 12 speeds.");
  if (!std::ranges::all_of(speeds, [](double speed) { return speed > 0; }) || !std::ranges::is_sorted(speeds))
    check("A gun's speeds must be positive numbers, weakest first.");
  if (!names.empty() && names.size() != speeds.size())
    check("charge_names must be empty, or as long as speeds.");
  if (speeds.empty()) return;
  gun.weapon.init_speed = speeds.back();
  gun.charges = {};
  std::ranges::transform(speeds, gun.charges.begin(), [&](double speed) { return speed / speeds.back(); });
  charge_names = {};
  std::ranges::copy(names, charge_names.begin());
}

namespace {

listed_gun preset_named(std::string_view name) {
  const arma3::preset* preset = arma3::find_preset(name);
  if (preset == nullptr) check("No preset has that name; gunnery.PRESETS lists them.");
  return listed_gun{weapon_file_of(*preset)};
}

listed_gun parsed(std::string_view text, const nb::object& name = nb::none()) {
  const weapon_file_result read = parse_weapon_file(text);
  check_file(read.error, name);
  return listed_gun{read.weapon};
}

listed_gun loaded(const std::filesystem::path& path) {
  const nb::bytes content{python_path(path).attr("read_bytes")()};
  return parsed({content.c_str(), content.size()}, python_path(path));
}

std::string json_of(const listed_gun& self) {
  check(fire_control{self.gun}.fault());
  const std::string text = weapon_file_text(self);
  check_file(parse_weapon_file(text).error);  // The format has narrower limits than a gun in memory.
  return text;
}

void save(const listed_gun& self, const std::filesystem::path& path) {
  python_path(path).attr("write_text")(json_of(self), "encoding"_a = "utf-8");
}

listed_gun weathered(const listed_gun& self, const weather& air) {
  weapon_file file = self;
  file.gun = value_of(in_weather(self.gun, air));
  return listed_gun{file};
}

}  // namespace

void def_guns(nb::module_& scope) {
  def_record<sight>(
      scope, "Sight", "The scale that a gunner reads.",
      field{"mils_per_circle", &sight::mils_per_circle, "6400, 6000, or 2000 pi for milliradians."},
      field{"offset", &sight::offset, "Degrees: the barrel's elevation when the sight reads 0."})
      .def("reading", &sight::reading, "elevation"_a,
           "Return what the sight reads, in degrees, at an elevation.")
      .def("mils", &sight::mils, "degrees"_a, "Return an angle in this sight's mils.");

  def_record<weather>(scope, "Weather", "The air at the gun, by the rules of the ACE3 mod for Arma 3.",
                      field{"temperature", &weather::temperature, "Celsius. It changes the muzzle speed."},
                      field{"air_density", &weather::air_density, "kg/m^3. Drag is in proportion."})
      .def_static("at", &weather_at, "altitude"_a, "temperature"_a = nb::none(),
                  "Return the standard atmosphere's air at a height above the sea, or its pressure at a "
                  "temperature.");

  const auto def_gun = [&](const auto&... flying) {
    return def_record<listed_gun>(
        scope, "Gun", "A gun with several charges and elevation limits: all that a weapon file holds.",
        field{"speeds", &listed_gun::speeds, "m/s of each charge, weakest first."}, flying...,
        field{"name", &listed_gun::name, "For people."},
        field{"charge_names", &listed_gun::names, "What the game calls each charge, or empty."},
        field{"gravity", &listed_gun::gravity, "m/s^2."},
        field{"time_step", &listed_gun::time_step,
              "s, if the game's steps of Euler's method are to be followed."},
        field{"lowest_elevation", ARCSHOT_NESTED(gun.lowest_elevation), "Degrees."},
        field{"highest_elevation", ARCSHOT_NESTED(gun.highest_elevation), "Degrees."},
        field{"preferred_arc", ARCSHOT_NESTED(gun.preferred_arc), "The arc to recommend, if both hit."},
        field{"air_model", ARCSHOT_NESTED(gun.air_model),
              "What the game lets the air do to a round that has drag."},
        field{"sight", ARCSHOT_NESTED(gun.sight), "The scale that a gunner reads."},
        field{"spread", ARCSHOT_NESTED(gun.spread), "How its rounds scatter."});
  };
  std::apply(def_gun, flight_fields(ARCSHOT_NESTED(gun.weapon), ARCSHOT_NESTED(gun.weapon.force)))
      .def_static("preset", &preset_named, "name"_a, "Return one of Arma 3's guns, by a name in `PRESETS`.")
      .def_static("load", &loaded, "path"_a,
                  "Read a weapon file. It raises `OSError` or `InvalidInputError`.")
      .def_static(
          "from_json", [](std::string_view text) { return parsed(text); }, "text"_a,
          "Read the text of a weapon file.")
      .def("save", &save, "path"_a, "Write a weapon file, which the command line reads too.")
      .def("to_json", &json_of, "Return the text of a weapon file.")
      .def("in_weather", &weathered, "weather"_a, "Return the gun as it fires in that weather.");

  std::vector<std::string> names;
  std::ranges::transform(arma3::presets, std::back_inserter(names), &arma3::preset::name);
  scope.attr("PRESETS") = names;
}

}  // namespace arcshot::python
