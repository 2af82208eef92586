// The rows that `arcshot aim` prints.
#pragma once

#include <arcshot/gunnery/ground_spread.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gun.hpp"
#include "mission.hpp"
#include "report.hpp"

namespace cli {

/// One gun against one point.
struct engagement {
  std::string_view target;
  const gun_site* gun = nullptr;
  std::optional<point> aim_point = std::nullopt;  ///< Nothing, for a row that could not be read.

  [[nodiscard]] double range() const;
};

/// The options that hit and those that do not: apart in JSON and in one shot's text, or else in one list.
class answers {
 public:
  /// The beaten zone of an option, from a gun's position.
  using zone_finder =
      std::function<arcshot::result<arcshot::ellipse<double>>(const point&, const arcshot::fire_option&)>;

  answers(const arguments& given, const weapon_file& weapon, const std::vector<gun_site>& guns,
          zone_finder zone);

  /// Call it once nothing can be refused any more, before the first row.
  void start();
  void add(const engagement& shot, const arcshot::fire_option& option, bool is_recommended, double delay = 0);
  void add_miss(const engagement& shot, arcshot::status status, std::string_view reason);
  void finish();

 private:
  void add_row(const engagement& shot, const arcshot::fire_option* option, arcshot::status status,
               std::string_view reason, bool is_recommended, double delay);

  const weapon_file* weapon_;
  zone_finder zone_;
  bool has_legend_;
  format style_;
  bool is_parted_;
  report solutions_;
  report rejected_;
  json_object json_;
};

}  // namespace cli
