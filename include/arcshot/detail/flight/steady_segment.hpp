// A segment under drag and a steady pull f, such as gravity with a motor's thrust. The panels' equations
// (panel.hpp) then need only two scalars, which makes this several times as quick as a fit to a path:
//
//     u = (u0 + f R) / E,    dR/dt = E,    dE/dt = k |u0 + f R| + c E,    R(0) = 0,  E(0) = 1.
//
// Over an engine's ticks of h seconds the integrals are sums. With L that rate of E, a tick adds h L / (1 - h
// L / E) to E, and then h E to R.
//
// With a drag table, k depends on the speed, and the segment's end moves to the table's next point meanwhile.
#pragma once

#include <cstddef>
#include <cstdint>

#include "panel.hpp"
#include "segment.hpp"
#include "table_stretch.hpp"
#include "ticks.hpp"

namespace arcshot::detail {

/// Rates in each second, or as means over a tick. The position's is (carry - lag |u|) u + drift.
struct steady_law {
  double k = 0;
  double c = 0;
  vec pull;
  vec wind;
  vec drift;
  double carry = 1;
  double lag = 0;
  double tick = 0;
  double free_speed = 0;  ///< It holds only below this speed, unless that is 0.

  /// `push` is the weapon's own force.
  static steady_law smooth(const motion& law, const vec& push) {
    return {law.air_friction, law.linear_drag, push - law.rise * law.gravity, law.wind, law.wind};
  }

  static steady_law ticked(const motion& law, const vec& push, const tick_law& tick) {
    const double per_step = tick.per_step;
    return {.k = tick.dv_da * law.air_friction * per_step,
            .c = (1 - tick.dv_dv + tick.dv_da * law.linear_drag) * per_step,
            .pull = (tick.kick + push * tick.dv_da) * per_step,
            .wind = law.wind,
            .drift = (tick.drift + push * tick.dx_da) * per_step + law.wind,
            .carry = (tick.dx_dv - tick.dx_da * law.linear_drag) * per_step,
            .lag = tick.dx_da * law.air_friction * per_step,
            .tick = tick.step,
            .free_speed = tick.max_speed > 0 ? larger(tick.free_speed, 1e-100) : 0};
  }
};

struct segment_limits {
  /// s: an error in the velocity at a segment's end may add up for this long.
  static constexpr double horizon = 30;
  /// Of the tolerance: for each segment's error that carries over, and for that which does not.
  static constexpr double lasting_share = 0.03;
  static constexpr double passing_share = 0.3;
  /// Over more of the drag's own time, a bullet's path is a third of a millimetre off any one polynomial.
  static constexpr double most_slowing = 1.25;
  /// A try this much shorter has a twenty-fifth of the error.
  static constexpr double shorter = 0.7;
};

/// The terms of the integral of values at the Lobatto nodes, from the first power on.
ARCSHOT_INLINE nodes integral_terms(const nodes& rates) {
  constexpr node_row per_power{1, 1. / 2, 1. / 3, 1. / 4, 1. / 5, 1. / 6, 1. / 7, 1. / 8};
  return powers_of<lobatto_nodes>(rates) * nodes{per_power};
}

template <bool HasTicks, bool HasTable = false>
class steady_fit : segment_limits {
 public:
  /// `tolerance` is that of the whole flight. A `table` must outlive this.
  ARCSHOT_INLINE steady_fit(const steady_law& law, const vec& velocity, double tolerance,
                            const table_stretch* table = nullptr)
      : law_{law},
        table_{table},
        airflow_{velocity - law.wind},
        speed_squared_{length_squared(airflow_)},
        alignment_{2 * dot(airflow_, law.pull)},
        pull_squared_{length_squared(law.pull)},
        tolerance_{tolerance} {}

  /// Sets the segment's shape. It gives the duration, or 0 if none will do.
  ARCSHOT_NOINLINE double fit(double longest, segment& fitted) const {
    constexpr int most_tries = HasTable ? 4 : 40;
    const double k = friction(sqrt(speed_squared_));
    const double rate = k * sqrt(speed_squared_) + law_.c;
    const double settling = sqrt(larger(k, 0.0) * sqrt(pull_squared_));
    double duration = smaller(longest, most_slowing / (rate + settling + 1e-100));
    if (HasTicks && is_near_cap(sqrt(speed_squared_))) return 0;
    for (int tries = 0; tries < most_tries; ++tries, duration *= shorter) {
      if constexpr (HasTicks) {
        const auto ticks = static_cast<std::int64_t>(duration / law_.tick);
        if (ticks < std::int64_t{segment::degree}) break;
        duration = static_cast<double>(ticks) * law_.tick;
      }
      if (fits(duration, rate, fitted)) return duration;
    }
    return 0;
  }

 private:
  static constexpr std::size_t last = node_count - 1;

  [[nodiscard]] bool is_near_cap(double air_speed) const {
    constexpr double safety = 1.001;  // for a peak between the nodes
    return law_.free_speed > 0 && safety * air_speed + length(law_.wind) >= law_.free_speed;
  }

  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE auto friction([[maybe_unused]] const Real& speed) const {
    if constexpr (HasTable) {
      return table_->friction(speed) + law_.k;
    } else {
      return law_.k;
    }
  }

  /// The table's `wait_for_exit` at the segment's end, where dE/dt is `loss`.
  [[nodiscard]] ARCSHOT_INLINE double wait_for_exit(const nodes& e, double loss, double duration) const {
    const double r = (e * nodes{integral_weights<lobatto_nodes>}).total() * duration;
    const double size = size_at(r), speed = size / e[last];
    return table_->wait_for_exit(
        speed, (alignment_ / 2 + r * pull_squared_) / (size + 1e-100) - speed * loss / e[last]);
  }

  /// |u0 + f R|
  template <real Real>
  [[nodiscard]] ARCSHOT_INLINE Real size_at(const Real& r) const {
    return sqrt(larger(speed_squared_ + r * (alignment_ + r * pull_squared_), 0.0));
  }

  ARCSHOT_NOINLINE static void set_sums(double step, node_matrix& sums) {
    running_sums<lobatto_nodes, nodes>(step, sums);
  }

  /// The terms of the running integral of `rates`, from the first power on.
  static nodes terms_of(const nodes& rates, const node_matrix& sums) {
    const nodes integral = integral_terms(rates);
    if constexpr (!HasTicks) return integral;
    // The sum has the integral's last term, and differs from it by a polynomial that the nodes can hold.
    const nodes excess =
        powers_of<lobatto_nodes>(sums * rates - change_in_derivative<lobatto_nodes, -1> * rates);
    node_row shifted{};
    for (std::size_t n = 0; n < last; ++n) shifted[n] = excess[n + 1];
    return integral + nodes{shifted};
  }

  /// With a table it may shorten the duration.
  ARCSHOT_INLINE bool fits(double& duration, double rate, segment& fitted) const {
    const double longest = duration;
    if constexpr (HasTable) duration = smaller(duration, table_->likely_duration());
    constexpr int most_iterations = 20;  // three are usual, and a dozen with linear drag
    node_matrix of_ticks;
    if constexpr (HasTicks) set_sums(law_.tick / duration, of_ticks);
    const node_matrix& sums = HasTicks ? of_ticks : change_in_derivative<lobatto_nodes, -1>;
    const double h = law_.tick / duration;
    const auto r_of = [&](const nodes& e) ARCSHOT_INLINE_LAMBDA {
      return HasTicks ? sums * (e * duration) + (e - 1.0) * law_.tick : sums * (e * duration);
    };
    const double top_speed = sqrt(speed_squared_) + sqrt(pull_squared_) * duration;
    // Of E; but no less than rounding leaves.
    const double allowed = larger(lasting_share * tolerance_ / (top_speed * horizon + 1e-100), 1e-14);

    nodes e = 1.0 + nodes{lobatto_nodes} * (rate * duration);
    nodes r{0.0}, size{0.0};
    double last_change = 0, wait = 0;
    for (int iteration = 0;; ++iteration) {
      r = r_of(e);
      size = size_at(r);
      const nodes before = e;
      const nodes loss = size * (friction(size / e) * duration) + e * (law_.c * duration);
      e = sums * (HasTicks ? loss * e / (e - loss * h) : loss) + 1.0;
      if constexpr (HasTable) {
        wait = wait_for_exit(e, loss[last] / duration, duration);
        const double later =
            clamped(duration + wait, duration * shorter, smaller(duration / shorter, longest));
        e = e + loss * nodes{lobatto_nodes} * (later / duration - 1);
        duration = later;
      }
      // The changes shrink at least geometrically, so the next is known.
      const double change = square(e - before).total();
      if (change == 0 || 4 * square(change) <= square(allowed) * larger(last_change, 4 * change)) break;
      if (iteration == most_iterations) return false;
      last_change = change;
    }
    // The speed has a corner where it is nearly zero, which another set of nodes shows.
    const nodes other_size = size_at(interpolation<lobatto_nodes, gauss_nodes> * r);
    if (!is_within(friction(size[last] / e[last]) * duration *
                       (other_size * nodes{integral_weights<gauss_nodes>} -
                        size * nodes{integral_weights<lobatto_nodes>})
                           .total(),
                   allowed))
      return false;

    const nodes kept = 1.0 / e;
    r = r_of(e);
    if constexpr (HasTable)
      if (!table_->holds(size_at(r) * kept, wait == 0)) return false;
    const nodes moved = HasTicks ? (law_.carry - size * kept * law_.lag) * kept * duration : kept * duration;
    const nodes along = terms_of(moved, sums), pulled = terms_of(moved * r, sums);
    ARCSHOT_UNROLL
    for (std::size_t n = 0; n < node_count; ++n)
      fitted.terms[n + 1] = airflow_ * along[n] + law_.pull * pulled[n];
    fitted.terms[1] += law_.drift * duration;
    fitted.end_velocity = (airflow_ + law_.pull * r[last]) * kept[last] + law_.wind;
    fitted.tick = law_.tick;
    if constexpr (HasTicks)
      for (std::size_t n = 0; n < node_count && law_.free_speed > 0; ++n)
        if (is_near_cap(size[n] * kept[n])) return false;
    const double rounding = 1e-12 * top_speed * duration;
    return fitted.has_converged(passing_share * tolerance_ + rounding);
  }

  steady_law law_;
  const table_stretch* table_;
  vec airflow_;
  double speed_squared_;
  double alignment_;
  double pull_squared_;
  double tolerance_;
};

}  // namespace arcshot::detail
