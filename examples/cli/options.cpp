#include "options.hpp"

#include <string>
#include <vector>

namespace cli {
namespace {

constexpr const char* aim_help = R"(Examples:
  arcshot aim --weapon sochor --from 0,0,0 --to 0,5000,100
  arcshot aim --weapon mk6-ace --terrain altis.asc.gz --from 034056 --to 04120633 --wind 4@270
  arcshot aim --weapon mk6 --from 034056 --targets targets.csv --csv
  arcshot aim --weapon mk6 --from 034056 --observer 040060 --bearing 80 --distance 600 --correct "add 100, left 50"
  arcshot aim --weapon sochor --from 034056 --from 035055 --to 081092 --line 200@90
  arcshot aim --weapon mortar.json --from C4-7-3 --to E6-2

The recommended solution is the weakest charge that hits on the preferred arc, or else the
weakest that hits at all.

A position is east,north,height in metres, or east,north, or a grid reference of 6, 8 or 10
digits (034056 or 034/056), or a keypad reference (C4-7-3). 034056@120 adds a height. Heights
are above sea level; a missing one is that of the ground or the water, or else 0.
An angle is in degrees, or in mils if it is written as 1600mil.)";

CLI::Validator one_of(const std::vector<std::string>& words) {
  return CLI::IsMember(words, CLI::ignore_case);
}

/// An option that may be given several times, with one value each time.
CLI::Option* add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values,
                          const char* help) {
  return command.add_option(name, values, help)->allow_extra_args(false);
}

void add_output(CLI::App& command, arguments& given) {
  const auto choose = [&given](const std::string& name) {
    given.format = format::text;
    if (name == "csv") given.format = format::csv;
    if (name == "markdown") given.format = format::markdown;
    if (name == "json") given.format = format::json;
  };
  command.option_defaults()->group("Output");
  command.add_option_function<std::string>("--format", choose, "How to print the answer")
      ->transform(one_of({"text", "csv", "markdown", "json"}));
  for (const std::string name : {"csv", "markdown", "json"})
    command.add_flag_callback("--" + name, [=] { choose(name); }, "--format " + name);
}

void add_saving(CLI::App& command, arguments& given) {
  CLI::Option* save = command.add_option("--save", given.save, "Write a weapon file, for --weapon");
  command.add_option("--name", given.name, "The saved weapon's name")->needs(save);
  command.add_flag("--overwrite", given.overwrite, "Replace the file if it exists")->needs(save);
}

void add_ballistics(CLI::App& command, arguments& given) {
  command.option_defaults()->group("Weapon");
  command.add_option("--speed", given.speed, "Muzzle speed at charge factor 1, m/s");
  command.add_option("--charges", given.charges, "Factors of the speed, such as 0.35,0.7,1");
  command.add_option("--air-friction", given.air_friction,
                     "Drag, 1/m; negative as in Arma's configs will do");
  command.add_option("--gravity", given.gravity, "m/s^2; Arma's 9.8066 by default");
  command.add_option("--launch-height", given.launch_height, "Of the muzzle above the gun's position, m");
  command.add_option("--lifetime", given.lifetime, "Longest flight, s");
  command.add_option("--time-step", given.time_step, "Step velocity first, in s, instead of flying exactly");
  command.add_option("--elevation-limits", given.elevation_limits, "lowest,highest in degrees");
  command.add_option("--arc", given.arc, "The preferred arc; high for artillery by default")
      ->transform(one_of({"low", "high"}));
  command.add_option("--mils", given.mils, "The sight's mils in a circle; mrad and 6283 mean milliradians")
      ->transform(one_of({"6400", "6000", "6283", "mrad"}));
  command.add_option("--sight-offset", given.sight_offset, "The barrel's elevation when the sight reads 0");
  command.add_option("--spread", given.spread,
                     "Standard deviation of the barrel's angles, or horizontal,vertical");
  command
      .add_option("--spread-shape", given.spread_shape,
                  "With cone, --spread is a half width that shots fill evenly")
      ->transform(one_of({"normal", "cone"}));
  command.add_option("--speed-spread", given.speed_spread, "Standard deviation of the muzzle speed, percent")
      ->transform([](const std::string& text) {
        return text.ends_with('%') ? text.substr(0, text.size() - 1) : text;
      });
  command.add_option("--encoding", given.encoding, "Of text files with no byte-order mark; UTF-8 by default")
      ->group("Options");
}

void add_gun(CLI::App& command, arguments& given) {
  command.option_defaults()->group("Weapon");
  command.add_option("-w,--weapon", given.weapon,
                     "One of `arcshot weapons`, or a file; the options below change it");
  add_ballistics(command, given);
}

void add_charge(CLI::App& command, arguments& given) {
  command.add_option("--charge", given.charge,
                     "Only this charge, by number or name; a preset's weakest is 0");
}

CLI::Option* add_map(CLI::App& command, arguments& given) {
  command.option_defaults()->group("Map");
  CLI::Option* terrain = command.add_option("--terrain", given.terrain,
                                            "Esri ASCII, `x y height` text, JSON, raw 16-bit or PNG");
  command.add_option("--cell-size", given.cell_size, "m between samples; PNG, raw and JSON need it")
      ->needs(terrain);
  command
      .add_option("--height-range", given.height_range, "black,white: the heights in a PNG or raw file, m")
      ->needs(terrain);
  command
      .add_option("--first-row", given.first_row,
                  "Of a PNG, raw or JSON file; north by default, but .raw needs it")
      ->transform(one_of({"north", "south"}))
      ->needs(terrain);
  command.add_option("--origin", given.origin, "east,north of the south-west sample, to move the map")
      ->needs(terrain);
  command.add_option("--grid-origin", given.grid_origin,
                     "east,north where grid references are 0, or A1 starts");
  command.add_flag("--northing-down", given.northing_down, "Grid references count southward");
  command.add_option("--square-size", given.square_size, "m of a keypad grid's squares; 300 by default");
  CLI::Option* y_up =
      command.add_flag("--y-up", given.y_up, "Positions are east,height,north, as in Reforger and DayZ");
  command.add_flag("--z-up", given.z_up, "Positions are east,north,height, however high")->excludes(y_up);
  return terrain;
}

void add_battery(CLI::App& command, arguments& given) {
  command.option_defaults()->group("Guns");
  CLI::Option* from =
      add_repeated(command, "--from", given.from, "The gun's position; repeat it for a battery");
  command.add_option("--hull", given.hull, "heading,pitch,roll: nose up and right side down are positive")
      ->needs(from);
  command
      .add_option("--guns", given.guns,
                  "A CSV file like that of --targets, and optionally heading, pitch, roll")
      ->excludes(from);
  CLI::Option* line =
      command.add_option("--line", given.line, "Share out a line: its length in m, or length@bearing");
  command.add_option("--area", given.area, "Share out a rectangle: 200x100, or 200x100@bearing")
      ->excludes(line);
}

void add_target(CLI::App& command, arguments& given) {
  command.option_defaults()->group("Target");
  CLI::Option* to = command.add_option("--to", given.to, "The target's position");
  CLI::Option* list =
      command.add_option("--targets", given.targets, "A CSV file: name, and x, y, height or grid")
          ->excludes(to);
  command.add_flag("--all", given.all, "With --targets: every charge and arc, not only the recommended");
  command.add_option("--observer", given.observer, "The observer's position; the first gun's by default")
      ->excludes(list);
  CLI::Option* bearing =
      command.add_option("--bearing", given.bearing, "From the observer to the target")->excludes(list);
  CLI::Option* distance =
      command.add_option("--distance", given.distance, "From the observer to the target, m")
          ->needs(bearing)
          ->excludes(to);
  command
      .add_option("--vertical-angle", given.vertical_angle,
                  "Up to the target; the distance is then along the slope")
      ->needs(distance);
  add_repeated(command, "--correct", given.corrections,
               "Such as \"add 100, left 50\"; repeat it for each correction")
      ->excludes(list);
}

void add_rows(CLI::App& command, arguments& given) {
  add_charge(command, given);
  command.add_option("--step", given.step, "m between rows");
  add_gun(command, given);
}

}  // namespace

void add_aim_options(CLI::App& command, arguments& given) {
  command.footer(aim_help);
  add_battery(command, given);
  add_target(command, given);
  add_gun(command, given);
  add_charge(command, given);
  command.option_defaults()->group("Weather");
  command.add_option("--wind", given.wind,
                     "east,north in m/s as the air moves; or 4@270: 4 m/s from 270 deg");
  command.add_option("--temperature", given.temperature, "Celsius at the gun, as ACE3 models it");
  command.add_option("--air-density", given.air_density, "kg/m^3 at the gun; 1.225 at sea level");
  CLI::Option* terrain = add_map(command, given);
  command.add_option("--sea-level", given.sea_level, "m, 0 by default; or none for a map with no sea")
      ->needs(terrain);
  add_output(command, given);
}

void add_table_options(CLI::App& command, arguments& given) {
  command.footer(R"(Examples:
  arcshot table --weapon mk6
  arcshot table --weapon sochor --charge 1 --arc low --step 250 --markdown
  arcshot table --weapon mk6-ace --time-step 0.02 --gravity 9.8 --csv)");
  add_rows(command, given);
  add_output(command, given);
}

void add_card_options(CLI::App& command, arguments& given) {
  command.footer("Example:\n  arcshot card --weapon mk6-ace > card.html     (then print it from a browser)");
  add_rows(command, given);
}

void add_height_options(CLI::App& command, arguments& given) {
  command.footer(R"(Examples:
  arcshot height --terrain altis.asc.gz --at 10000,10000
  arcshot height --terrain island.png --cell-size 5 --height-range -100,350 --at 034056)");
  command.add_option("--at", given.at, "east,north in metres, or a grid reference")->required();
  add_map(command, given)->required();
  add_output(command, given);
}

void add_fit_options(CLI::App& command, arguments& given) {
  command.footer(R"(Examples:
  arcshot fit shots.csv --mils 6000 --save mortar.json
  arcshot fit shots.csv --speed 350 --launch-height 1.53     (drag alone)
  arcshot fit shots.csv --air-friction 0 --fit gravity,offset

Speed and drag are fitted unless they are given. Gravity and the sight's offset are held
unless --fit names them.)");
  command
      .add_option("file", given.shots,
                  "CSV: elevation_deg or elevation_mil, range_m, and optionally time_s, height_m and charge")
      ->required();
  add_repeated(command, "--fit", given.also_fit, "Fit these as well")
      ->delimiter(',')
      ->transform(one_of({"gravity", "offset"}));
  command.add_option("--range-precision", given.range_precision, "m; by default, that of the file's digits");
  command.add_option("--time-precision", given.time_precision, "s; by default, that of the file's digits");
  add_saving(command, given);
  add_ballistics(command, given);
  command.get_option("--charges")->needs("--speed");
  add_output(command, given);
}

void add_weapons_options(CLI::App& command, arguments& given) {
  command.footer(R"(Examples:
  arcshot weapons --markdown
  arcshot weapons --weapon mk6 --mils 6000 --save mortar.json)");
  add_saving(command, given);
  add_gun(command, given);
  add_output(command, given);
}

}  // namespace cli
