// Reads terrain: Esri ASCII grids, `x y height` text, JSON arrays, raw 16-bit squares and grey PNG images.
//
//   const arcshot::terrain_result altis = arcshot::load_terrain("altis.asc.gz");
//   if (!altis) std::puts(altis.error.c_str());
//   const auto ground = altis.map.view();
//
// Needs fast_float, zlib and libpng. The content tells the format, except that a raw file has no header,
// so the names .r16 and .raw tell it too.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "terrain/esri_ascii.hpp"
#include "terrain/json_heights.hpp"
#include "terrain/png_image.hpp"
#include "terrain/raw_image.hpp"
#include "terrain/xyz_text.hpp"

namespace arcshot {

enum class terrain_format : std::uint8_t { unknown, esri_ascii, xyz_text, json_array, raw, png };

struct [[nodiscard]] terrain_result {
  terrain map;        ///< Empty after a failure.
  std::string error;  ///< A sentence that names the cause, and the line if there is one; or empty.
  /// Known after most failures too, so that a program can ask its user for the scale that the file lacks.
  terrain_format format = terrain_format::unknown;

  explicit operator bool() const { return error.empty(); }
};

namespace detail {

inline bool read_any_terrain(byte_source& bytes, std::string_view extension, const terrain_options& options,
                             terrain& map, terrain_format& format) {
  const std::string_view start = bytes.ahead(4);
  if (start.empty()) return bytes.fail("The file is empty.");
  if (start.starts_with("\x89PNG")) {
    format = terrain_format::png;
    return read_png_image(bytes, options, map);
  }
  const bool is_named_raw = extension == ".raw" || extension == ".r16";
  if (!is_named_raw && (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")))
    return bytes.fail("The file is UTF-16 text; save it as UTF-8.");
  if (is_named_raw || (!bytes.is_gzip() && looks_raw(bytes.size(), start))) {
    format = terrain_format::raw;
    if (extension == ".raw" && !options.north_row_first)
      return bytes.fail(
          "A .raw file may start at either edge; say which row is first: Unity writes south, and Unreal "
          "north.");
    return read_raw_image(bytes, options, map);
  }
  text_scanner text{bytes};
  if (text.next_word(0) && is_json_array(text.rest_of_line())) {
    format = terrain_format::json_array;
    return json_heights_reader{text, options, map}.read();
  }
  if (text.word().starts_with('{'))
    return bytes.fail("The file is a JSON object; save its array of heights alone.");
  if (extension == ".json" && text.word().find_first_of("/`#") == 0)
    return bytes.fail("A JSON array of heights starts with [; take out the comment or the marks before it.");
  xyz_columns columns;
  constexpr int most_title_lines = 100;
  for (int titles = 0; titles < most_title_lines && text.next_word(0); ++titles) {
    if (esri_header{}.field(text.word()) != nullptr) {
      format = terrain_format::esri_ascii;
      return read_esri_ascii(text, options, map);
    }
    const std::string_view line = text.rest_of_line();
    if (looks_like_point(line) || columns.holds_point(line)) {
      format = terrain_format::xyz_text;
      return read_xyz_text(text, columns, options, map);
    }
    columns = xyz_columns::named_in(line).value_or(columns);
    if (line.find('\0') != std::string_view::npos || !text.take(line)) break;
  }
  return bytes.fail(
      "The file is not an Esri ASCII grid, `x y height` text, a JSON array, a raw 16-bit square or a PNG.");
}

inline terrain_result read_terrain(byte_source::reader read, std::uintmax_t size,
                                   const std::filesystem::path& path, const terrain_options& options) {
  if (const fault found = fault_in(options)) return {{}, found};
  byte_source bytes{std::move(read), size, options.progress};
  const std::filesystem::path name = path.extension() == ".gz" ? path.stem() : path;
  terrain map;
  terrain_format format = terrain_format::unknown;
  if (!read_any_terrain(bytes, in_lower_case(name.extension().string()), options, map, format) ||
      !bytes.error().empty())
    return {{}, bytes.error(), format};
  if (options.cell_size) map.layout.cell_size = map.layout.row_spacing = *options.cell_size;
  if (options.origin) {
    map.layout.west = (*options.origin)[0];
    map.layout.south = (*options.origin)[1];
  }
  if (const fault found = heightmap<float>{map.heights, map.layout}.fault()) return {{}, found, format};
  if (options.progress) options.progress(1);
  return {std::move(map), {}, format};
}

}  // namespace detail

/// Reads a file's content from memory. Its name matters only to a raw file.
inline terrain_result parse_terrain(std::string_view content, const terrain_options& options = {},
                                    const std::filesystem::path& name = {}) {
  const auto read = [&](char* into, std::size_t capacity) {
    const std::size_t count = content.copy(into, capacity);
    content.remove_prefix(count);
    return count;
  };
  return detail::read_terrain(read, content.size(), name, options);
}

/// Reads a file a piece at a time, so that it needs little more memory than the heights.
inline terrain_result load_terrain(const std::filesystem::path& path, const terrain_options& options = {}) {
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) error = std::make_error_code(std::errc::is_a_directory);
  if (error) return {{}, "The file cannot be read: " + error.message() + '.'};
  std::ifstream file{path, std::ios::binary};
  if (!file) return {{}, "The file cannot be opened; check its permissions."};
  const std::uintmax_t size = std::filesystem::file_size(path, error);  // A pipe has none.
  const auto read = [&](char* into, std::size_t capacity) {
    return static_cast<std::size_t>(file.read(into, static_cast<std::streamsize>(capacity)).gcount());
  };
  return detail::read_terrain(read, error ? 0 : size, path, options);
}

}  // namespace arcshot
