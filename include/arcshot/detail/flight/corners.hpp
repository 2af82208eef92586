// Where a panel passes a corner of its force, such as a point of a drag table.
#pragma once

#include <cstddef>
#include <optional>

#include "panel.hpp"

namespace arcshot::detail {

/// Of the speed: a panel may start or end this far past a corner.
inline constexpr double corner_slack = 1e-6;

/// Across a corner the Gauss and Lobatto integrals may err alike, so their difference counts this many times.
inline constexpr double corner_doubt = 4;

/// About where values at the Lobatto nodes first turn negative.
inline double first_zero(const nodes& margin) {
  std::size_t node = 1;
  while (node + 1 < node_count && margin[node] >= 0) ++node;
  const double before = larger(margin[node - 1], 0.0);
  return lobatto_nodes[node - 1] +
         (lobatto_nodes[node] - lobatto_nodes[node - 1]) * before / (before - margin[node] + 1e-300);
}

/// If a panel with these air speeds passes corners: how far each node is short of the one to end it at. That
/// is the last before its middle, or else the first.
template <force Force>
std::optional<nodes> room_to_corner(const Force& push, const nodes& speed) {
  const double slack = corner_slack * speed[0];
  const auto [below, above] = corners_around(push, speed[0] - slack, speed[0] + slack);
  const nodes over = speed - (below - slack), under = (above + slack) - speed;
  const bool falls = !over.is_positive(), rises = !under.is_positive();
  if (!falls && !rises) return std::nullopt;
  const double midway = speed[node_count / 2];
  const auto [slower, faster] = corners_around(push, midway, midway);
  if (falls && (!rises || first_zero(over) < first_zero(under))) return speed - smaller(below, faster);
  return larger(above, slower) - speed;
}

/// The share of a panel at which its `room_to_corner` is used up.
inline double share_to_corner(const nodes& room) {
  // A step of Newton's method on the polynomial through the nodes, if that is short enough to trust.
  constexpr double nudge = 1e-4, longest_step = 0.05;
  const auto room_at = [&](double share) { return (nodes{lobatto_weights_at(share)} * room).total(); };
  double share = first_zero(room);
  const double left = room_at(share);
  const double slope = (room_at(share + nudge) - left) / nudge;
  if (abs(left) < -longest_step * slope) share -= left / slope;
  constexpr double least_part = 1e-6;  // of the panel, to keep and to cut off, so that a flight gets on
  return clamped(share, least_part, 1 - least_part);
}

}  // namespace arcshot::detail
