// What the command line asks for, and the commands that answer it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

enum class exit_code : std::uint8_t { done = 0, no_solution = 1, bad_input = 2 };

enum class format : std::uint8_t { text, csv, markdown, json, html };

/// Lists, angles and positions stay as typed, so that the messages about them can quote them.
struct arguments {
  std::string weapon;
  std::optional<double> speed, air_friction, launch_height, lifetime, gravity, time_step;
  std::string charges, elevation_limits, arc, charge, mils, sight_offset;
  std::string spread, spread_shape;
  std::optional<double> speed_spread;

  std::vector<std::string> from;
  std::string guns, hull, line, area;
  std::string to, targets, at;
  bool all = false;

  std::string observer, bearing, vertical_angle;
  std::optional<double> distance;
  std::vector<std::string> corrections;

  std::string wind;
  std::optional<double> temperature, air_density;

  std::string terrain, height_range, origin, first_row, sea_level, grid_origin;
  std::optional<double> cell_size, square_size;
  bool northing_down = false;
  bool y_up = false;
  bool z_up = false;

  std::optional<double> step;

  std::string shots;
  std::vector<std::string> also_fit;
  std::optional<double> range_precision, time_precision;

  std::string save, name;
  bool overwrite = false;

  std::string encoding = "UTF-8";
  cli::format format = cli::format::text;

  [[nodiscard]] bool is_for_people() const { return format == format::text || format == format::markdown; }
};

exit_code aim(const arguments& given);
exit_code table(const arguments& given);
exit_code card(const arguments& given);
exit_code height(const arguments& given);
exit_code fit(const arguments& given);
exit_code weapons(const arguments& given);

}  // namespace cli
