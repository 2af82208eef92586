// Flights with any drag that end at a given time, with no stepping.
#pragma once

#include <cmath>

#include "drag_flights.hpp"

namespace arcshot::detail {

struct exact_arrival : drag_arrival<double> {
  [[nodiscard]] double end_after(const vec& /*change*/, double wait) const { return time + wait; }
};

struct exact_flights : formula_flights {
  still_air<double> law;
  double barrel_time = 0;  ///< As in `linear_flights`.
  double tolerance = 0;    ///< In position.

  [[nodiscard]] ARCSHOT_NOINLINE exact_arrival fly(const vec& velocity, double time) const {
    quadrature<double> sums{law, velocity};
    // The flight is no longer than a coast and a fall, and a fall gathers error only until its speed settles.
    const double settling = law.settling_rate();
    const double extent = (sums.scaled_speed + law.gravity * time / (1 + settling * time)) * time /
                          sqrt(1 + (sums.e_rate() + settling) * time);
    const drag_flights<double> flights{
        {}, law, barrel_time, limits_for(tolerance / (8 * extent + tolerance))};
    const double allowed = 0.25 * smaller(tolerance, 1e-6 * extent);
    for (int panel = 0; panel < drag_flights<double>::most_panels; ++panel) {
      const double left = time - sums.t.value;
      if (error_of_coasting(velocity, sums, left) <= allowed) break;
      // H's Taylor series in time, whose third term has the change of speed in it.
      const double rate = sums.e_rate() * sums.per_e;
      const double rising = (sums.launch_rise - law.gravity * sums.h) / (sums.scaled_speed + 1e-300);
      const double third = law.linear_drag * rate - law.air_friction * law.gravity * rising;
      const double span = left * sums.e * larger(1 + left * (rate / 2 + left * third / 6), 0.5);
      const double longest = sums.longest_panel(flights.limits);
      sums.add_panel(clamped(span, -longest / (2 + 4 * flights.limits.growth), longest), flights.limits);
    }
    return coast({flights.arrive(velocity, sums)}, time);
  }

  [[nodiscard]] state<double> state_after(const vec& velocity, double time) const {
    return fly(velocity, time).now;
  }

 private:
  /// How wrong it is to take the drag as linear in the change of velocity from here on. That is right with no
  /// air friction, for a short while, and once a fall is near its terminal speed.
  [[nodiscard]] double error_of_coasting(const vec& velocity, const quadrature<double>& sums,
                                         double left) const {
    const double rate = sums.e_rate() * sums.per_e;
    const vec now = (velocity - law.rise * (law.gravity * sums.h)) * sums.per_e;
    const double lapse = rate * left;
    const double memory = lapse > 0 ? left / (1 + lapse) : left * (1 + square(square(lapse)));
    return law.air_friction * length_squared(law.acceleration(now, rate)) * square(memory) *
           abs(left * memory);
  }

  /// Flies on to `time` under that linear drag. Air friction resists a change along the flight twice as much
  /// as one across it.
  [[nodiscard]] exact_arrival coast(exact_arrival end, double time) const {
    const double left = time - end.time;
    const double speed = length(end.now.velocity) + 1e-100;
    const vec ahead = end.now.velocity / speed;
    const relaxation<double> across = relax(end.drag_rate, left);
    const relaxation<double> along =
        law.air_friction > 0 ? relax(end.drag_rate + law.air_friction * speed, left) : across;
    // One of the three factors, applied to something of which `forward` is the part along the flight.
    const auto carry = [&](const auto& whole, const auto& forward, double relaxation<double>::* factor) {
      return whole * (across.*factor) + forward * (along.*factor - across.*factor);
    };
    const planar<double> forward_unit{end.velocity_sensitivity / speed, dot(ahead, law.rise)};
    const auto carry_effect = [&](exact_arrival::effect& effect, double forward_launch) {
      auto& [position, change, h] = effect;
      const double forward = change.level * forward_unit.level * end.level_squared +
                             change.rise * forward_unit.rise + end.velocity_sensitivity * forward_launch;
      position.level += carry(change.level, forward * forward_unit.level, &relaxation<double>::once);
      position.rise += carry(change.rise, forward * forward_unit.rise, &relaxation<double>::once);
      change = {carry(change.level, forward * forward_unit.level, &relaxation<double>::decay),
                carry(change.rise, forward * forward_unit.rise, &relaxation<double>::decay)};
    };
    carry_effect(end.by_level, forward_unit.level);
    carry_effect(end.by_rise, forward_unit.rise);

    const vec forward = ahead * dot(end.acceleration, ahead);
    end.now.position +=
        end.now.velocity * left + carry(end.acceleration, forward, &relaxation<double>::twice);
    end.now.velocity += carry(end.acceleration, forward, &relaxation<double>::once);
    end.acceleration = carry(end.acceleration, forward, &relaxation<double>::decay);
    end.time = time;
    end.position_sensitivity += end.velocity_sensitivity * across.once;
    end.velocity_sensitivity *= across.decay;
    end.curvature = law.air_friction > 0 ? 1 - end.velocity_sensitivity : 0;
    return end;
  }
};

}  // namespace arcshot::detail
