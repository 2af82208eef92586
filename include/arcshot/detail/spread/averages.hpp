// The mean of a function over one of a spread's errors, by Gauss-Legendre quadrature in panels.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>

#include "../cast/chord.hpp"
#include "../math/gauss.hpp"
#include "../math/random.hpp"

namespace arcshot::detail {

/// Of an error in standard deviations. A cone's vertical error has the semicircle's, and a fan's is uniform.
struct distribution {
  enum class form : std::uint8_t { normal, semicircle, uniform };
  form kind = form::normal;

  /// No error is larger, but for 0.02% of normal ones.
  [[nodiscard]] double limit() const {
    return std::array{3.7, 2.0, std::numbers::sqrt3}[static_cast<std::size_t>(kind)];
  }

  /// The mean of the fourth power.
  [[nodiscard]] double kurtosis() const { return std::array{3.0, 2.0, 1.8}[static_cast<std::size_t>(kind)]; }

  /// To 3e-4. The semicircle's is a series in the distance from its end.
  [[nodiscard]] ARCSHOT_INLINE double share_below(double at) const {
    if (kind == form::normal) return normal_share_below(at);
    if (kind == form::uniform) return 0.5 + at * density(0);
    const double u = larger(1 - abs(at) / 2, 0.0);
    const double tail = u * sqrt(u) * (0.600211 - u * (0.090032 + u * (0.008039 + u * 0.00214)));
    return at < 0 ? tail : 1 - tail;
  }

  /// A normal one is only good to 0.1% of its peak: exp(-x) is taken as a Taylor series in x / 16.
  [[nodiscard]] ARCSHOT_INLINE double density(double at) const {
    if (kind == form::uniform) return 1 / (2 * std::numbers::sqrt3);
    if (kind == form::semicircle) return sqrt(larger(4 - at * at, 0.0)) * (std::numbers::inv_pi / 2);
    const double x = at * at / 32;
    return square(square(square(square(1 - x * (1 - x * (0.5 - x * (1. / 6))))))) *
           (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  }
};

/// What is known of a function before it is integrated.
struct smoothness {
  double widest_panel = 0;
  double narrow_panel = 0;  ///< Three nodes do for one that is narrower.
  bool is_sharp = false;    ///< Whether it may jump, even between a panel's last node and its end.
  bool is_small = false;    ///< Whether a jump is judged by the function's greatest value, and not by 1.
};

/// Looks for jumps between the neighbouring values of a function.
class jump_watch {
 public:
  explicit jump_watch(const interval& first) : last_{first} {}

  /// `mass` is about the distribution's share between this value and the last.
  ARCSHOT_INLINE void add(const interval& value, double mass) {
    const double change = larger(abs(value.start - last_.start), abs(value.end - last_.end));
    highest_ = larger(highest_, value.end);
    jump_ = larger(jump_, change);
    doubt_ = larger(doubt_, change * mass);
    last_ = value;
  }

  [[nodiscard]] bool is_rough(bool is_small) const {
    constexpr double smooth_jump =
        0.4;  // what a normal distribution's share gains over one standard deviation
    constexpr double harmless = 0.001;  // a jump's error is up to half of its doubt
    return jump_ > smooth_jump * (is_small ? highest_ : 1) && doubt_ > harmless;
  }

 private:
  interval last_;
  double highest_ = 0, jump_ = 0, doubt_ = 0;
};

/// The integral over one panel, or nothing if the function is too rough for that. `places` and `shares` are a
/// rule from 0 to 1.
template <std::size_t Count, std::invocable<double> Function>
ARCSHOT_INLINE std::optional<double> sum_panel(const distribution& errors, const interval& over,
                                               Function& function, const smoothness& known,
                                               const std::array<double, Count>& places,
                                               const std::array<double, Count>& shares) {
  const double width = over.end - over.start;
  std::array<interval, Count> values;
  std::array<double, Count> masses;
  for (std::size_t i = 0; i < Count; ++i) {
    const double at = over.start + width * places[i];
    values[i] = function(at);
    masses[i] = shares[i] * width * errors.density(at);
  }
  constexpr double inside = 0.002;  // of the width: a jump beyond that is harmless
  jump_watch watch{known.is_sharp ? function(over.start + inside * width) : values.front()};
  double sum = 0, mass = 0;
  for (std::size_t i = 0; i < Count; ++i) {
    watch.add(values[i], i == 0 ? masses[i] / 2 : masses[i]);
    sum += masses[i] * (values[i].end - values[i].start);
    mass += masses[i];
  }
  if (known.is_sharp) watch.add(function(over.end - inside * width), masses.back() / 2);
  if (watch.is_rough(known.is_small)) return std::nullopt;
  return sum * (errors.share_below(over.end) - errors.share_below(over.start)) / (mass + tiny_divisor);
}

/// The integral of the density times the length of `function(error)`, an `interval` within 0 to 1.
template <std::invocable<double> Function>
double integral_over(const distribution& errors, const interval& over, smoothness known, Function function) {
  static constexpr std::array<double, 3> places{0.1127016653792583, 0.5, 0.8872983346207417};
  static constexpr std::array<double, 3> shares{5. / 18, 8. / 18, 5. / 18};
  double total = 0;
  double width = known.widest_panel;
  for (double start = over.start; start < over.end;) {
    const interval panel{start, smaller(start + width, over.end)};
    width = panel.end - panel.start;
    const std::optional<double> found =
        width < known.narrow_panel ? sum_panel(errors, panel, function, known, places, shares)
                                   : sum_panel(errors, panel, function, known, gauss::nodes, gauss::weights);
    if (!found) {
      width /= 2;
      known.is_sharp = true;
      continue;
    }
    total += *found;
    start = panel.end;
    width = smaller(2 * width, known.widest_panel);
  }
  return total;
}

/// A rule for a distribution itself: nodes, and their weights.
struct moment_rule {
  std::size_t count = 0;  ///< 0 if there is none.
  std::array<double, 9> nodes{};
  std::array<double, 9> weights{};
};

/// For a function that a standard deviation of the error moves by `strength` times the scale over which it is
/// smooth. Each limit keeps the first moment that its rule misses under 0.2 percentage points.
inline moment_rule moment_rule_for(const distribution& errors, double strength) {
  if (strength <= 0.08) return {1, {0}, {1}};
  if (strength <= 0.35) return {2, {-1, 1}, {0.5, 0.5}};
  const double node = sqrt(errors.kurtosis()), weight = 0.5 / errors.kurtosis();
  if (strength <= 0.6) return {3, {-node, 0, node}, {weight, 1 - 2 * weight, weight}};
  if (strength > 1.8 || errors.kind != distribution::form::normal) return {};
  constexpr double middle = 1 - 2 * (0.001908 + 0.017920 + 0.088756 + 0.231804);
  if (strength > 1)  // The trapezoidal rule, which over a bell curve beats Gauss-Legendre.
    return {9,
            {-3.2, -2.4, -1.6, -0.8, 0, 0.8, 1.6, 2.4, 3.2},
            {0.001908, 0.017920, 0.088756, 0.231804, middle, 0.231804, 0.088756, 0.017920, 0.001908}};
  return {5,
          {-2.856970013872806, -1.355626179974266, 0, 1.355626179974266, 2.856970013872806},
          {0.011257411327721, 0.222075922005613, 8. / 15, 0.222075922005613, 0.011257411327721}};
}

/// The mean of a function with values from 0 to 1.
template <std::invocable<double> Function>
double mean_over(const distribution& errors, double strength, const smoothness& known, Function function) {
  const moment_rule rule = moment_rule_for(errors, strength);
  if (rule.count == 0)
    return integral_over(errors, {-errors.limit(), errors.limit()}, known,
                         [&](double at) { return interval{0, function(at)}; });
  double mean = 0;
  for (std::size_t i = 0; i < rule.count; ++i) mean += rule.weights[i] * function(rule.nodes[i]);
  return mean;
}

}  // namespace arcshot::detail
