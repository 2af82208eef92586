// Random numbers and the normal distribution, with the same bits on every machine. The fitted coefficients
// are those of M. Abramowitz and I. Stegun, "Handbook of Mathematical Functions", 1964, section 26.2.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "elementary.hpp"

namespace arcshot::detail {

/// Three numbers from 0 to 1, by SplitMix64: G. Steele, D. Lea and C. Flood, "Fast splittable pseudorandom
/// number generators", 2014. Neighbouring seeds give unrelated numbers.
constexpr std::array<double, 3> uniform_numbers(std::uint64_t seed) {
  const auto mixed = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  };
  std::uint64_t state = mixed(seed);
  std::array<double, 3> numbers{};
  for (double& number : numbers)
    number = static_cast<double>(mixed(state += 0x9E3779B97F4A7C15U) >> 11U) * 0x1p-53;
  return numbers;
}

/// Sobol's sequence in three dimensions: the first 2^n points fill the unit cube far more evenly than random
/// ones do.
class sobol_sequence {
 public:
  constexpr std::array<double, 3> next() {
    const std::array<double, 3> point{share(bits_[0]), share(bits_[1]), share(bits_[2])};
    const auto& change = directions[static_cast<unsigned>(std::countr_one(index_++))];
    bits_ = {bits_[0] ^ change[0], bits_[1] ^ change[1], bits_[2] ^ change[2]};
    return point;
  }

 private:
  using word = std::uint32_t;

  /// For the primitive polynomials 1, x + 1 and x^2 + x + 1.
  static constexpr auto directions = [] {
    std::array<std::array<word, 3>, 32> rows{
        {{1U << 31U, 1U << 31U, 1U << 31U}, {1U << 30U, 3U << 30U, 3U << 30U}}};
    for (unsigned k = 2; k < rows.size(); ++k)
      rows[k] = {rows[k - 1][0] >> 1U, rows[k - 1][1] ^ (rows[k - 1][1] >> 1U),
                 rows[k - 1][2] ^ rows[k - 2][2] ^ (rows[k - 2][2] >> 2U)};
    return rows;
  }();

  static constexpr double share(word bits) { return (bits + 0.5) * 0x1p-32; }

  word index_ = 0;
  /// The fractions of the roots of 2, 3 and 5: any start that keeps the points off the cube's own lines.
  std::array<word, 3> bits_{0x6A09E667U, 0xBB67AE85U, 0x3C6EF372U};
};

/// The share of a normal distribution that is below `z` standard deviations, to 2.5e-4 (26.2.18).
ARCSHOT_INLINE double normal_share_below(double z) {
  const double x = smaller(abs(z), 1e9);
  const double base = 1 + x * (0.196854 + x * 0.115194) + x * x * x * (0.000344 + x * 0.019527);
  const double tail = 0.5 / square(square(base));
  return z < 0 ? tail : 1 - tail;
}

/// No number from 0 to 1 counts as nearer to either end than this, which is 8.2 standard deviations out.
inline constexpr double thinnest_tail = 0x1p-53;

/// The standard deviations below which `share` of a normal distribution lies, to 4.5e-4 (26.2.23).
inline double normal_quantile(double share) {
  const double t = sqrt(-2 * log(larger(smaller(share, 1 - share), thinnest_tail)));
  const double z =
      t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
  return share < 0.5 ? -larger(z, 0.0) : larger(z, 0.0);
}

}  // namespace arcshot::detail
