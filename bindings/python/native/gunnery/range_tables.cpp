// How far each charge reaches, and its range table.
#include <nanobind/stl/pair.h>

#include <arcshot/gunnery/range_table.hpp>

#include "../record.hpp"
#include "fire_control.hpp"

namespace arcshot::python {
namespace {

std::pair<double, double> band_of(const gun_control& self, std::size_t charge, std::optional<arc> which) {
  const range_band band = value_of(self.with_control([&](const auto& control) {
    return range_band_of(control, charge, which.value_or(control.gun.preferred_arc));
  }));
  return {band.shortest, band.longest};
}

std::vector<range_row> table_of(const gun_control& self, std::size_t charge, std::optional<arc> which,
                                double step) {
  std::vector<range_row> rows;
  value_of(self.with_control([&](const auto& control) {
    return range_table(control, charge, which.value_or(control.gun.preferred_arc), step,
                       [&](const range_row& row) { rows.push_back(row); });
  }));
  return rows;
}

}  // namespace

void def_range_tables(nb::module_& scope, nb::class_<gun_control>& type) {
  def_record<range_row>(
      scope, "RangeRow",
      "One range, on level ground in still air. A correction in metres is added to the range before looking "
      "it up.",
      field{"range", &range_row::range, "m."}, field{"elevation", &range_row::elevation, "Degrees."},
      field{"time", &range_row::time, "s of flight."},
      field{"elevation_if_lower", &range_row::elevation_if_lower,
            "Degrees: the change for a target 100 m lower."},
      field{"time_if_lower", &range_row::time_if_lower, "s: the same for the time."},
      field{"crosswind", &range_row::crosswind, "Degrees for each m/s; turn into the wind."},
      field{"headwind", &range_row::headwind, "m for each m/s."},
      field{"tailwind", &range_row::tailwind, "m for each m/s."},
      field{"colder", &range_row::colder, "m for each degree below 15 Celsius."},
      field{"warmer", &range_row::warmer, "m for each degree above."},
      field{"thinner_air", &range_row::thinner_air, "m for each percent less density."},
      field{"denser_air", &range_row::denser_air, "m for each percent more."},
      field{"drift", &range_row::drift,
            "Degrees to the right that make up for spin, or a force from the side."},
      field{"zone_length", &range_row::zone_length, "m along the line of fire that hold 90% of the rounds."},
      field{"zone_width", &range_row::zone_width, "m across it. Both are 0 if the gun has no spread."});

  type.def("range_band", &band_of, "charge"_a = 0, "arc"_a = nb::none(),
           "Return the shortest and the longest range of one charge, by default on the gun's preferred arc.")
      .def("range_table", &table_of, "charge"_a = 0, "arc"_a = nb::none(), "step"_a = 100.0,
           "Return a row for each multiple of `step` metres that the charge reaches, nearest first.");
}

}  // namespace arcshot::python
