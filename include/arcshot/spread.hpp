// How a weapon's shots scatter around its aim: the input of `draw_shot`, `beaten_zone` and `hit_chance`.
#pragma once

#include <cstdint>

#include "axes.hpp"

namespace arcshot {

enum class spread_shape : std::uint8_t {
  normal,  ///< The two angles are standard deviations.
  cone,    ///< They are half widths, and shots fill the cone evenly. With one of them zero, they fill a fan.
};

struct spread {
  angle horizontal{};  ///< To either side of the barrel. A 2D game seen from the side has none.
  angle vertical{};    ///< Above and below the barrel.
  double speed = 0;    ///< A standard deviation with either shape, as a share of the speed: 0.01 is 1%.
  spread_shape shape = spread_shape::normal;

  /// A sentence on what is wrong with it, or null.
  [[nodiscard]] constexpr const char* fault() const {
    constexpr double widest = degrees(90).radians();
    if (!detail::is_between(horizontal.radians(), 0, widest))
      return "spread.horizontal must be from 0 to 90 degrees.";
    if (!detail::is_between(vertical.radians(), 0, widest))
      return "spread.vertical must be from 0 to 90 degrees.";
    if (!detail::is_between(speed, 0, 0.5))
      return "spread.speed must be from 0 to 0.5: it is a share, and 0.01 is 1%.";
    return shape > spread_shape::cone ? "spread.shape must be spread_shape::normal or spread_shape::cone."
                                      : nullptr;
  }
};

}  // namespace arcshot
