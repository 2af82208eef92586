// When a salvo hits, and how long each of its guns waits.
#pragma once

#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>

#include "../../result.hpp"
#include "../cast/chord.hpp"

namespace arcshot::detail {

/// `moment_of(gun)` is the seconds until a gun hits, if it can. `hold(gun, moment)` delays it to hit then.
template <class Salvo, std::invocable<std::size_t> MomentOf, std::invocable<std::size_t, double> Hold>
Salvo time_salvo(std::size_t guns, MomentOf moment_of, Hold hold) {
  Salvo together;
  for (std::size_t gun = 0; gun < guns; ++gun)
    together.time_on_target = larger(together.time_on_target, moment_of(gun).value_or(0));
  for (std::size_t gun = 0; gun < guns; ++gun) {
    if (moment_of(gun)) hold(gun, together.time_on_target);
    together.firing += moment_of(gun) ? 1U : 0U;
  }
  return together;
}

/// `Order` is a `salvo_shot`.
template <class Order>
std::optional<double> moment_of(const Order& order) {
  if (!order.shot) return std::nullopt;
  return double{order.wanted.delay} + double{order.shot->time};
}

/// Lengthens the delay of an order that hits until it hits at `moment`. `fire()` aims it again. A still
/// target takes one more aim; for a moving one this is the secant method, kept between the delays that have
/// failed.
template <class Order, std::invocable Fire>
void hold_fire(Order& order, double moment, Fire fire) {
  using number = decltype(order.wanted.delay);
  constexpr int most_aims = 48;      // enough to halve an hour down to the precision
  constexpr double together = 1e-4;  // s: far less than a frame, and more than an aim's own error in time
  const double precision = together + 4 * moment * double{std::numeric_limits<number>::epsilon()};
  double early = order.wanted.delay, late = moment;
  double last = early, slope = 1;
  double wait = moment - moment_of(order).value_or(moment);
  for (int aims = 0; aims < most_aims; ++aims) {
    if (order.shot && abs(wait) <= (aims == 0 ? 0 : precision)) return;
    if (aims > 0 && late - early <= precision / 16) break;
    const double next = last + wait / slope;
    order.wanted.delay =
        static_cast<number>(early < next && next <= late && order.shot ? next : (early + late) / 2);
    fire();
    const double delay = order.wanted.delay;
    const double left = moment - moment_of(order).value_or(unbounded);
    (left > 0 ? early : late) = delay;
    if (!order.shot || delay == last) continue;
    slope = larger((wait - left) / (delay - last), tiny_divisor);
    last = delay;
    wait = left;
  }
  order.shot =
      failure{status::out_of_range, "This gun can hit sooner, but not at the same moment as the others."};
}

}  // namespace arcshot::detail
