// Checks of input. They read a number's bits, so they refuse NaN under -ffast-math too.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "../../result.hpp"
#include "real.hpp"

// Each of these returns from a function that gives a `fault` or a `result`, unless its check holds. The
// message quotes the arguments, so name a parameter as the user knows it: `weapon.init_speed`.

/// A number is from `lowest` to `highest`.
#define ARCSHOT_CHECK_RANGE(value, lowest, highest)                                    \
  if (!::arcshot::detail::is_between(static_cast<double>(value), (lowest), (highest))) \
  return ::arcshot::detail::invalid(#value " must be a number from " #lowest " to " #highest ".")

/// The same for a member, in a member function of `type`.
#define ARCSHOT_CHECK_MEMBER(type, member, lowest, highest)                             \
  if (!::arcshot::detail::is_between(static_cast<double>(member), (lowest), (highest))) \
  return ::arcshot::detail::invalid(#type "." #member " must be a number from " #lowest " to " #highest ".")

/// A number, or each part of a vector, is within `largest_input`.
#define ARCSHOT_CHECK_FINITE(value)       \
  if (!::arcshot::detail::is_sane(value)) \
  return ::arcshot::detail::invalid(#value " must be finite, and within 1e12.")

/// Another check found no fault.
#define ARCSHOT_CHECK(...)                                          \
  if (const ::arcshot::detail::fault arcshot_fault = (__VA_ARGS__)) \
  return ::arcshot::detail::invalid(arcshot_fault)

namespace arcshot::detail {

/// What a check of input finds: a sentence that names the field, or null if all is well.
using fault = const char*;

/// An `invalid_input`, which is a `fault` too.
struct refusal : failure {
  constexpr operator fault() const { return message; }
};

constexpr refusal invalid(fault message) { return {{status::invalid_input, message}}; }

/// Whether |value| <= limit.
constexpr bool is_within(double value, double limit) {
  return std::bit_cast<std::uint64_t>(value) << 1U <= std::bit_cast<std::uint64_t>(limit) << 1U;
}

template <real Lanes>
  requires(!std::is_arithmetic_v<Lanes> && requires { typename Lanes::value_type; })
mask<Lanes> is_within(const Lanes& values, double limit) {
  return abs(values) <= constant<Lanes>(limit);
}

/// No input may be larger: a `double` that large has steps of 0.1 mm.
inline constexpr double largest_input = 1e12;

constexpr bool is_sane(double value) { return is_within(value, largest_input); }
constexpr bool is_between(double value, double lowest, double highest) {
  if (lowest < 0) return is_within(value, larger(highest, -lowest)) && lowest <= value && value <= highest;
  // Numbers that are not negative are in the order of their bits.
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto low = std::bit_cast<std::uint64_t>(lowest);
  return bits - low <= std::bit_cast<std::uint64_t>(highest) - low || (lowest == 0 && is_within(value, 0));
}

}  // namespace arcshot::detail
