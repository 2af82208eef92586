// Where guns and targets are: on the map, in a grid, and as an observer reports them.
#include <arcshot/gunnery/battery.hpp>
#include <arcshot/gunnery/keypad_grid.hpp>
#include <arcshot/gunnery/observer.hpp>

#include "../heightmap.hpp"
#include "../parts.hpp"
#include "../record.hpp"

namespace arcshot::python {
namespace {

void def_surface(nb::module_& scope) {
  nb::class_<surface>(scope, "MapSurface",
                      "What guns and targets stand on: terrain, with the sea over its low parts.")
      .def(
          "__init__",
          [](surface* self, const owned_heightmap& ground, std::optional<double> sea_level) {
            new (self) surface{ground.view, sea_level};
          },
          "ground"_a, "sea_level"_a = 0.0, nb::keep_alive<1, 2>(),
          "Arma's sea is at height 0. For a map with dry land below that, pass None.")
      .def("height", &surface::height, "east"_a, "north"_a,
           "Return the height of the ground, or of the water over it.")
      .def("is_sea", &surface::is_sea, "east"_a, "north"_a, "Return whether the surface there is water.")
      .def(
          "locate",
          [](const surface& self, double east, double north, std::optional<double> height,
             double square_size) { return self.locate({east, north, height, square_size}); },
          "east"_a, "north"_a, "height"_a = nb::none(), nb::kw_only(), "square_size"_a = 0.0,
          "Return the point that a position means.\n\n"
          "With no height, or one a little under the surface, it is on the surface. One far under raises\n"
          "`BlockedError`. `square_size` is the side of the grid square whose centre this is.");
}

void def_grids(nb::module_& scope) {
  def_record<grid_cell>(scope, "GridCell", "The square that a grid reference names.",
                        field{"east", &grid_cell::east, "m: its centre."},
                        field{"north", &grid_cell::north, "m: its centre."},
                        field{"size", &grid_cell::size, "m: its side."});

  def_record<map_grid>(
      scope, "MapGrid", "Grid references such as 034056: the easting's digits, then the northing's.",
      field{"origin_east", &map_grid::origin_east, "m: where the easting is 0."},
      field{"origin_north", &map_grid::origin_north, "m: where the northing is 0."},
      field{"northing_down", &map_grid::northing_down, "Whether the northing grows southward."})
      .def("cell_of", &map_grid::cell_of, "reference"_a, "Return the square that 6, 8 or 10 digits name.")
      .def(
          "reference_of",
          [](const map_grid& self, double east, double north, int digits) {
            return std::string{value_of(self.reference_of(east, north, digits)).c_str()};
          },
          "east"_a, "north"_a, "digits"_a = 6, "Return the reference of the square that holds a point.");

  def_record<keypad_grid>(
      scope, "KeypadGrid", "Grid references such as C4-7-3, as in Squad and Project Reality.",
      field{"west", &keypad_grid::west, "m: the map's west edge."},
      field{"north", &keypad_grid::north, "m: the map's north edge."},
      field{"square_size", &keypad_grid::square_size, "m: the side of a lettered square."})
      .def("cell_of", &keypad_grid::cell_of, "reference"_a, "Return the square that a reference names.");
}

void def_observer(nb::module_& scope) {
  scope.def(
      "sighted_point",
      [](const vec& observer, angle bearing, double distance, angle vertical_angle) {
        return sighted_point(observer, {bearing, distance, vertical_angle});
      },
      "observer"_a, "bearing"_a, "distance"_a, "vertical_angle"_a = angle{},
      "Return the point that an observer sees. `distance` is along the line of sight.");
  scope.def(
      "bearing_between", [](const vec& from, const vec& to) { return bearing_between(from, to); }, "from_"_a,
      "to"_a, "Return the bearing, in degrees clockwise from north.");
  scope.def(
      "corrected",
      [](const vec& aim_point, angle bearing, double add, double right, double up) {
        return corrected(aim_point, bearing, {add, right, up});
      },
      "aim_point"_a, "bearing"_a, nb::kw_only(), "add"_a = 0.0, "right"_a = 0.0, "up"_a = 0.0,
      "Return the aim point after a correction by an observer who looks along `bearing`.\n\n"
      "\"Drop 100, left 50\" is `add=-100, right=-50`.");
  scope.def(
      "aim_point_in",
      [](const vec& centre, std::size_t gun, std::size_t guns, double length, double width, angle bearing) {
        return aim_point_in({length, width, bearing}, centre, gun, guns);
      },
      "centre"_a, "gun"_a, "guns"_a, nb::kw_only(), "length"_a = 0.0, "width"_a = 0.0, "bearing"_a = angle{},
      "Return the middle of one gun's share of a rectangle, whose length runs along `bearing`.");
}

}  // namespace

void def_places(nb::module_& scope) {
  def_surface(scope);
  def_grids(scope);
  def_observer(scope);
}

}  // namespace arcshot::python
