// Terrain, from an array or from a file.
#include "heightmap.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

#include <arcshot/ext/terrain_file.hpp>

#include "files.hpp"
#include "parts.hpp"

ARCSHOT_CHOICES(diagonal, "north_west_to_south_east", "south_west_to_north_east");

namespace arcshot::python {
namespace {

using pair = std::array<double, 2>;
using height_array = nb::ndarray<nb::numpy, const float, nb::ndim<2>, nb::c_contig>;

void make_heightmap(owned_heightmap* self, const array_like& heights, double cell_size, double west,
                    double south, bool north_row_first, diagonal split, double row_spacing,
                    const axes& frame) {
  const nb::object floats = heights.as("float32");
  if (nb::cast<int>(floats.attr("ndim")) != 2)
    check("heights must be a 2D array: rows of samples from west to east.");
  const auto samples = nb::cast<height_array>(floats);
  terrain map{{samples.data(), samples.data() + samples.size()},
              {.columns = samples.shape(1),
               .rows = samples.shape(0),
               .cell_size = cell_size,
               .west = west,
               .south = south,
               .diagonal = split,
               .north_row_first = north_row_first,
               .row_spacing = row_spacing,
               .axes = frame}};
  check(heightmap<float>{map.heights, map.layout}.fault());
  new (self) owned_heightmap{std::move(map)};
}

owned_heightmap load(const std::filesystem::path& path, std::optional<double> cell_size,
                     std::optional<pair> height_range, std::optional<pair> origin,
                     std::optional<bool> north_row_first, const axes& frame, std::size_t most_samples) {
  const nb::object file = python_path(path);
  if (!nb::bool_{file.attr("is_fifo")()})
    file.attr("open")("rb").attr("close")();  // for Python's own OSError
  terrain_result read;
  {
    const nb::gil_scoped_release unlocked;
    read = load_terrain(path, {.cell_size = cell_size,
                               .height_range = height_range,
                               .origin = origin,
                               .most_samples = most_samples,
                               .north_row_first = north_row_first});
  }
  check_file(read.error, file);
  std::ranges::replace(read.map.heights, terrain::no_data, std::numeric_limits<float>::quiet_NaN());
  read.map.layout.axes = frame;
  check(heightmap<float>{read.map.heights, read.map.layout}.fault());
  return owned_heightmap{std::move(read.map)};
}

template <auto Member>
auto layout_part(const owned_heightmap& self) {
  return self.map.layout.*Member;
}

}  // namespace

void def_heightmap(nb::module_& scope) {
  const heightmap_layout usual;
  nb::class_<owned_heightmap>(scope, "Heightmap",
                              "Terrain: a world that is solid below its triangles, and empty off the map.")
      .def("__init__", &make_heightmap, "heights"_a, "cell_size"_a = usual.cell_size, nb::kw_only(),
           "west"_a = usual.west, "south"_a = usual.south, "north_row_first"_a = usual.north_row_first,
           "diagonal"_a = usual.diagonal, "row_spacing"_a = usual.row_spacing, "axes"_a = usual.axes,
           "Copy `heights[row, column]` as 32-bit floats. NaN marks a hole.\n\n"
           "`west` and `south` place the south-west sample, and `diagonal` says how each cell is split into\n"
           "triangles. `row_spacing` is for rows that are not `cell_size` apart. `axes` must be the "
           "environment's.")
      .def_prop_ro(
          "heights",
          [](const owned_heightmap& self) {
            return height_array{self.map.heights.data(), {self.map.layout.rows, self.map.layout.columns}};
          },
          "The samples, as a read-only array. NaN marks a hole.")
      .def_prop_ro("cell_size", &layout_part<&heightmap_layout::cell_size>, "Between neighbouring columns.")
      .def_prop_ro("row_spacing", &layout_part<&heightmap_layout::row_spacing>,
                   "Between neighbouring rows, or 0 if that is `cell_size`.")
      .def_prop_ro("west", &layout_part<&heightmap_layout::west>, "The east coordinate of the first column.")
      .def_prop_ro("south", &layout_part<&heightmap_layout::south>,
                   "The north coordinate of the southernmost row.")
      .def_prop_ro("north_row_first", &layout_part<&heightmap_layout::north_row_first>,
                   "Whether `heights[0]` is the northernmost row, as in images.")
      .def(
          "height",
          [](const owned_heightmap& self, double east, double north) {
            return self.view.height(east, north);
          },
          "east"_a, "north"_a,
          "Return the ground's height. Off the map or in a hole, raise `OutOfRangeError`.")
      .def(
          "normal",
          [](const owned_heightmap& self, double east, double north) {
            return self.view.normal(east, north);
          },
          "east"_a, "north"_a, "Return the upward unit normal of the triangle there.")
      .def(
          "ground", [](const owned_heightmap& self, const vec& point) { return self.view.ground(point); },
          "point"_a, "Return the point of the ground that is straight below or above `point`.");

  scope.def("load_terrain", &load, "path"_a, nb::kw_only(), "cell_size"_a = nb::none(),
            "height_range"_a = nb::none(), "origin"_a = nb::none(), "north_row_first"_a = nb::none(),
            "axes"_a = usual.axes, "most_samples"_a = terrain_options{}.most_samples,
            "Read an Esri ASCII grid, `x y height` text, a JSON array, a raw 16-bit square or a grey PNG.\n\n"
            "The file may be gzipped. PNG, raw and JSON files need `cell_size`, and the first two "
            "`height_range`: the\n"
            "heights of black and white. `origin` is the east and north of the south-west sample. A `.raw` "
            "file needs\n"
            "`north_row_first`. It releases the GIL, and raises `OSError` or `InvalidInputError`.");
}

}  // namespace arcshot::python
