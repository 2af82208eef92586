// Simple hit rules for a `projectile_pool`: ricochet by angle, and penetration by thickness and material.
#pragma once

#include <optional>

#include "detail/cast/chord.hpp"
#include "projectile.hpp"

namespace arcshot {

/// `material{}` stops every round.
struct material {
  angle ricochet_angle{};    ///< A round that meets the surface at less than this glances off.
  double kept_across = 0.5;  ///< The share of its speed into the surface that a ricochet comes back with.
  double kept_along = 0.8;   ///< The share of its speed along the surface that it keeps.
  /// 1/s: the speed that a round loses for each length that it goes through, in any unit. At 1000, a round at
  /// 800 m/s gets through 0.8 m. Empty lets nothing through.
  std::optional<double> resistance{};
  /// In the caller's unit, for a sheet that has no back, such as a fence of single triangles. Empty measures
  /// it.
  std::optional<double> sheet_thickness{};

  [[nodiscard]] constexpr const char* fault() const {
    if (!detail::is_between(ricochet_angle.radians(), 0, degrees(90).radians()))
      return "material.ricochet_angle must be from 0 to 90 degrees.";
    ARCSHOT_CHECK_MEMBER(material, kept_across, 0, 1);
    ARCSHOT_CHECK_MEMBER(material, kept_along, 0, 1);
    if (!detail::is_between(resistance.value_or(0), 0, 1e12))
      return "material.resistance must be a number from 0 to 1e12.";
    if (!detail::is_between(sheet_thickness.value_or(0), 0, 1e12))
      return "material.sheet_thickness must be a number from 0 to 1e12.";
    return nullptr;
  }
};

/// Invented figures, which play well with rounds of 300 to 900 m/s.
namespace materials {

inline constexpr material glass{.resistance = 400};
inline constexpr material wood{.ricochet_angle = degrees(5), .resistance = 1500};
inline constexpr material brick{.ricochet_angle = degrees(12), .resistance = 6000};
inline constexpr material concrete{.ricochet_angle = degrees(15), .resistance = 12000};
inline constexpr material steel{.ricochet_angle = degrees(25), .resistance = 80000};
inline constexpr material soil{.ricochet_angle = degrees(7)};

}  // namespace materials

/// Deflects a round that glances off, and stops any other.
template <scalar T, class Hit>
hit_response ricochet(const impact<T, Hit>& contact, const material& surface) {
  if (surface.fault() != nullptr) return {.fault = surface.fault()};
  const detail::vec velocity = detail::widen(contact.velocity);
  const detail::vec normal = normalized(detail::widen(contact.normal));
  const double closing = -dot(velocity, normal);
  const double grazing = detail::atan2(closing, length(cross(velocity, normal)));
  if (closing <= 0 || grazing >= surface.ricochet_angle.radians()) return hit_response::stop();
  return hit_response::deflect((velocity + normal * closing) * surface.kept_along +
                               normal * (closing * surface.kept_across));
}

/// Lets a round through at a loss of speed, or stops it. One of twice the `power` goes twice as deep.
template <class Data, scalar T, class Hit>
hit_response penetrate(const projectile_hit<Data, T, Hit>& contact, const material& surface,
                       double power = 1) {
  if (surface.fault() != nullptr) return {.fault = surface.fault()};
  if (!detail::is_between(power, 0, 1e12))
    return {.fault = "A round's power must be a number from 0 to 1e12."};
  if (!surface.resistance) return hit_response::stop();
  const double speed = length(detail::widen(contact.velocity));
  const double depth = speed * power / (*surface.resistance + detail::tiny_divisor);
  const std::optional<double> thickness =
      surface.sheet_thickness ? surface.sheet_thickness : std::optional<double>{contact.thickness(depth)};
  if (!thickness || *thickness >= depth) return hit_response::stop();
  return hit_response::pass_through(detail::widen(contact.velocity) * (1 - *thickness / depth),
                                    surface.sheet_thickness ? 0 : *thickness);
}

/// The first of the two that does not stop the round.
template <class Data, scalar T, class Hit>
hit_response ricochet_or_penetrate(const projectile_hit<Data, T, Hit>& contact, const material& surface,
                                   double power = 1) {
  const hit_response glancing = ricochet(contact, surface);
  return glancing.action != hit_action::stop ? glancing : penetrate(contact, surface, power);
}

}  // namespace arcshot
