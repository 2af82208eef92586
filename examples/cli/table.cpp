// `arcshot table` and `arcshot card`: range tables for the screen and for print.
#include <arcshot/gunnery/range_table.hpp>
#include <cmath>
#include <iostream>
#include <vector>

#include "gun.hpp"
#include "report.hpp"

namespace cli {
namespace {

constexpr const char* lower_legend = "lower: the change for a target 100 m lower.\n";
constexpr const char* northward_legend =
    "This gun's steady force has a direction, so the table holds only for firing north.\n";
constexpr const char* drift_legend = "drift: the turn to the right that makes up for the round's curve.\n";
constexpr const char* corrections_legend =
    "cross: the turn into the wind for each m/s of crosswind.\n"
    "The rest are metres to add to the range: head and tail for each m/s of wind, colder and warmer for "
    "each\n"
    "degree from 15 Celsius, thinner and denser for each percent of air density.\n";

/// A4 leaves 273 mm between the margins. A card's 50 rows take 230 of them.
constexpr std::size_t card_rows = 50;
constexpr const char* card_style = R"(<style>
@page { size: A4; margin: 12mm }
body { font: 10pt sans-serif; max-width: 186mm; margin: auto; color: #000; background: #fff }
section + section { break-before: page }
h1 { font-size: 14pt; margin: 0 0 1mm }
p { font-size: 8pt; margin: 2mm 0 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0 1.5mm; line-height: 4.3mm; text-align: right; white-space: nowrap }
th { font-size: 8pt; border-bottom: 1pt solid }
td:nth-child(-n + 2) { font-weight: bold }
table:has(th:nth-child(14)) :is(th, td) { font-size: 8pt; padding: 0 0.8mm }
tbody tr:nth-child(5n) td { border-bottom: 0.5pt solid #777 }
@media screen { section { margin: 10mm 0 } }
</style>
)";

struct charge_table {
  std::size_t charge = 0;
  std::vector<arcshot::range_row> rows;
};

/// A round step that gives a table of a screen or two.
double screen_step(const arcshot::range_band& band) {
  if (band.longest < 300) return 5;
  if (band.longest < 7000) return 50;
  return band.longest < 20'000 ? 100 : 500;
}

/// The charges that have rows. None, after a note, if there is no table.
std::vector<charge_table> tables_of(const weapon_file& weapon, const arguments& given,
                                    double (*step_for)(const arcshot::range_band&)) {
  const std::optional<std::size_t> only = charge_from(given, weapon);
  return with_checked_control(weapon, {}, [&](const auto& control) {
    const arcshot::arc which = weapon.gun.preferred_arc;
    std::vector<charge_table> tables;
    for (std::size_t charge = 0; charge < weapon.gun.charge_count(); ++charge) {
      if (only.value_or(charge) != charge) continue;
      charge_table next{charge, {}};
      const double step = given.step ? *given.step : step_for(*range_band_of(control, charge, which));
      const auto band = range_table(control, charge, which, step,
                                    [&](const arcshot::range_row& row) { next.rows.push_back(row); });
      if (band.status() == arcshot::status::invalid_input) throw bad_input{band.message()};
      if (!band) note("charge " + fixed(charge_number(weapon, charge), 0) + ": " + band.message());
      if (!band && band.status() != arcshot::status::no_such_arc) return std::vector<charge_table>{};
      if (!next.rows.empty()) tables.push_back(std::move(next));
    }
    if (tables.empty()) note("the table has no rows; try another --arc or a shorter --step.");
    return tables;
  });
}

bool drifts(const weapon_file& weapon) {
  const arcshot::any_force& push = weapon.gun.weapon.force;
  return push.spin.curve != 0 || push.steady_acceleration.x != 0;
}

report report_of(const weapon_file& weapon, std::span<const charge_table> tables, format style) {
  const arcshot::sight& sight = weapon.gun.sight;
  const bool is_card = style == format::html;
  const auto correction = [&](const char* key, const char* heading) {
    return column{key, weapon.gun.feels_air() ? heading : nullptr, 1};
  };
  const bool in_mils = sight.mils_per_circle != arcshot::milliradians_per_circle;
  report rows{
      {{"charge", is_card ? nullptr : "charge"},
       {"mode", is_card ? nullptr : "mode"},
       {"range_m", "range m", is_card ? 0 : 1},
       {"elevation_deg", is_card ? nullptr : "elevation deg", 2},
       {"elevation_mil", unit_of(sight), 1},
       {is_card ? "elevation_deg" : nullptr, "deg", 2},
       {"lower_100m_mil", in_mils ? "lower mil" : "lower mrad", 1},
       {"lower_100m_s", "lower s", 1},
       {"time_s", "time s", 2},
       {drifts(weapon) ? "drift_mil" : nullptr, "drift", 1},
       {weapon.gun.has_spread() ? "spread_length_m" : nullptr, is_card ? "long" : "spread long m",
        is_card ? 0 : 1},
       {weapon.gun.has_spread() ? "spread_width_m" : nullptr, is_card ? "wide" : "wide m", is_card ? 0 : 1},
       correction("crosswind_mil", "cross"),
       correction("headwind_m", "head"),
       correction("tailwind_m", "tail"),
       correction("colder_m", "colder"),
       correction("warmer_m", "warmer"),
       correction("thinner_air_m", "thinner"),
       correction("denser_air_m", "denser")},
      style};
  for (const auto& [charge, lines] : tables) {
    for (const arcshot::range_row& row : lines) {
      const arcshot::angle reading = sight.reading(row.elevation);
      const bool has_zone = row.zone_length > 0 || row.zone_width > 0;
      rows.add({charge_number(weapon, charge), unless_empty(mode_of(weapon, charge)), row.range,
                reading.degrees(), sight.mils(reading), reading.degrees(), sight.mils(row.elevation_if_lower),
                row.time_if_lower, row.time, sight.mils(row.drift), only_if(has_zone, row.zone_length),
                only_if(has_zone, row.zone_width), sight.mils(row.crosswind), row.headwind, row.tailwind,
                row.colder, row.warmer, row.thinner_air, row.denser_air});
    }
  }
  return rows;
}

std::string arc_and_sight(const weapon_file& weapon) {
  const double circle = weapon.gun.sight.mils_per_circle;
  return std::string{name_of(weapon.gun.preferred_arc)} + " arc, " +
         (circle == arcshot::milliradians_per_circle ? "milliradians" : circle_of(circle) + " mils");
}

std::string legend_of(const weapon_file& weapon) {
  const arcshot::vec3<double>& pull = weapon.gun.weapon.force.steady_acceleration;
  return std::string{pull.x != 0 || pull.y != 0 ? northward_legend : ""} + lower_legend +
         (drifts(weapon) ? drift_legend : "") + (weapon.gun.has_spread() ? spread_legend : "") +
         (weapon.gun.feels_air() ? corrections_legend : "");
}

}  // namespace

exit_code table(const arguments& given) {
  const weapon_file weapon = weapon_from(given);
  const std::vector<charge_table> tables = tables_of(weapon, given, screen_step);
  if (tables.empty()) return exit_code::no_solution;
  report rows = report_of(weapon, tables, given.format);
  if (given.format == format::json) {
    json_object{}.list("rows", rows).close();
    return exit_code::done;
  }
  if (given.is_for_people())
    std::cout << escaped(weapon.name, given.format) << ", " << arc_and_sight(weapon) << "\n\n";
  rows.finish();
  if (given.is_for_people()) std::cout << '\n' << legend_of(weapon);
  return exit_code::done;
}

exit_code card(const arguments& given) {
  if (given.step && *given.step != std::floor(*given.step))
    throw bad_input{"A card's --step is in whole metres."};
  const weapon_file weapon = weapon_from(given);
  const std::vector<charge_table> tables =
      tables_of(weapon, given, [](const arcshot::range_band& band) { return round_step(band, card_rows); });
  if (tables.empty()) return exit_code::no_solution;
  const std::string name = escaped(weapon.name, format::html);
  std::cout << "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>" << name
            << "</title>\n"
            << card_style;
  for (const charge_table& page : tables) {
    const std::string mode = escaped(mode_of(weapon, page.charge), format::html);
    std::cout << "<section>\n<h1>" << name << ": charge " << fixed(charge_number(weapon, page.charge), 0)
              << (mode.empty() ? "" : ", " + mode) << "</h1>\n<p>"
              << fixed(weapon.gun.weapon.init_speed * weapon.gun.charges[page.charge], 1) << " m/s, "
              << arc_and_sight(weapon) << ". For level ground at sea level, in still air.</p>\n";
    report_of(weapon, {&page, 1}, format::html).finish();
    std::cout << "<p>" << legend_of(weapon) << "</p>\n</section>\n";
  }
  std::cout << "</html>\n";
  return exit_code::done;
}

}  // namespace cli
