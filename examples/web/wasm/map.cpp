// The artillery map's WebAssembly module, which holds one terrain. map.d.ts describes it.
#include "coverage.hpp"
#include "marshal.hpp"
#include "mission.hpp"
#include "values.hpp"

namespace {

using emscripten::val;

std::string file;
std::optional<web::land> current;

val cell_of(const arcshot::map_grid& grid, const std::string& reference) {
  const auto cell = grid.cell_of(reference);
  val answer = val::object();
  if (cell) answer.set("place", web::place{cell->east, cell->north, {}});
  answer.set("message", cell.message());
  return answer;
}

std::string reference_of(const arcshot::map_grid& grid, double x, double y) {
  return grid.reference_of(x, y, 8)->c_str();
}

val file_buffer(std::size_t size) {
  file.resize(size);
  return val{emscripten::typed_memory_view(size, reinterpret_cast<std::uint8_t*>(file.data()))};
}

/// Text with coordinates has its own scale, which the figures left from another file must not replace. So the
/// file is first read with none, which stops at the header of a format that needs one.
web::file_outcome read_file(const std::string& name, const web::file_options& given, const val& progress) {
  using enum arcshot::terrain_format;
  const std::string content = std::exchange(file, {});
  arcshot::terrain_options options{.progress = [&](double share) { progress(share); }};
  arcshot::terrain_result read = arcshot::parse_terrain(content, options, name);
  std::vector<std::string> uses;
  if (read.format == png || read.format == raw) {
    uses = {"cell", "black", "white", "firstRow"};
    if (given.black && given.white) options.height_range = {*given.black, *given.white};
  } else if (read.format == json_array) {
    uses = {"cell", "firstRow"};
  }
  if (!uses.empty()) {
    options.cell_size = given.cell;
    if (given.first_row) options.north_row_first = given.first_row == "north";
    read = arcshot::parse_terrain(content, options, name);
  }
  if (!read) return {read.error, uses};
  const web::extent& extent = current.emplace(std::move(read.map)).extent();
  return {extent.lowest > extent.highest ? "None of its samples has data." : "", uses};
}

void use_heights(const val& heights, std::size_t side, double cell) {
  current.emplace(arcshot::terrain{emscripten::convertJSArrayToNumberVector<float>(heights),
                                   {.columns = side, .rows = side, .cell_size = cell}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(map) {
  using emscripten::function;
  using namespace web;
  register_questions();
  register_answers();
  function("presets", &presets);
  function("readWeapon", &read_weapon);
  function("sighted", &sighted);
  function("bearing", &bearing_of);
  function("cellOf", &cell_of);
  function("referenceOf", &reference_of);
  function("fileBuffer", &file_buffer);
  function("readFile", &read_file);
  function("useHeights", &use_heights);
  function("extent", +[] { return current->extent(); });
  function("height", +[](double x, double y) { return current->height(x, y); });
  function(
      "heights", +[](const box& area, int side) { return typed_array<float>(current->heights(area, side)); });
  function("locate", +[](const place& where, bool sea) { return current->locate(where, sea); });
  function(
      "plan", +[](const battery& setup, const target& goal, double circle) {
        return plan(*current, setup, goal, circle);
      });
  function(
      "arcs", +[](const battery& setup, const point& from, const point& to, int count) {
        return arcs(*current, setup, from, to, count);
      });
  function("reach", +[](const battery& setup) { return reach(*current, setup); });
  function(
      "coverage", +[](const battery& setup, const box& area, int side, int row) {
        return typed_array<std::uint8_t>(coverage(*current, setup, area, side, row));
      });
}
