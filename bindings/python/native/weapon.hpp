// The fields that a `Weapon` and a `Gun` share.
#pragma once

#include <nanobind/stl/pair.h>

#include <arcshot/ext/runtime/settings.hpp>
#include <tuple>

#include "record.hpp"

/// A point of a drag curve is a pair of numbers.
template <>
struct nanobind::detail::type_caster<arcshot::drag_point> {
  using pair_caster = make_caster<std::pair<double, double>>;
  NB_TYPE_CASTER(arcshot::drag_point, pair_caster::Name)

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    pair_caster pair;
    if (!pair.from_python(source, flags, cleanup)) return false;
    value = {pair.caster1.value, pair.caster2.value};
    return true;
  }
  static handle from_cpp(const Value& point, rv_policy policy, cleanup_list* cleanup) noexcept {
    return pair_caster::from_cpp(std::pair{point.speed, point.air_friction}, policy, cleanup);
  }
};

namespace arcshot::python {

/// `round` and `forces` give a record's `weapon` and its `force_set`.
template <class Round, class Forces>
auto flight_fields(Round round, Forces forces) {
#define ARCSHOT_PART(whole, name, doc)                                        \
  field {                                                                     \
    #name, [whole](auto& record) -> auto& { return whole(record).name; }, doc \
  }
  return std::tuple{
      ARCSHOT_PART(round, air_friction, "1/m: deceleration = air_friction * air speed^2."),
      ARCSHOT_PART(round, gravity_coefficient, "Multiplies gravity; negative falls upward."),
      ARCSHOT_PART(round, launch_height, "m: the muzzle is this far above `from_`."),
      ARCSHOT_PART(round, linear_drag, "1/s: deceleration = linear_drag * air speed."),
      ARCSHOT_PART(round, max_flight_time, "s: later hits do not count."),
      ARCSHOT_PART(forces, steady_acceleration, "m/s^2, the same everywhere, as a 2D duel's wind is."),
      ARCSHOT_PART(forces, motor, "A rocket's."),
      ARCSHOT_PART(forces, drag_curve, "Pairs of a speed and the further air friction at it, slowest first."),
      ARCSHOT_PART(forces, thin_air, "None means that the air is as dense everywhere."),
      ARCSHOT_PART(forces, spin, "A ball's."),
      ARCSHOT_PART(forces, launch_axis_drag,
                   "1/m: drag along the barrel's line only, as on Arma 3's rockets.")};
#undef ARCSHOT_PART
}

}  // namespace arcshot::python
