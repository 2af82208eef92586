// What a caller may give as the rule of a bounce, and its check.
#pragma once

#include <concepts>

#include "../../bouncing.hpp"
#include "../math/checks.hpp"

namespace arcshot::detail {

/// A `bouncing`, or a `by_surface` for these impacts.
template <class Rule, class Impact>
concept bounce_rule =
    std::same_as<Rule, bouncing> || requires(const Rule& given, const Impact& contact, bouncing rule) {
      rule = given.rule;
      given.adjust(contact, rule);
    };

constexpr bouncing base_of(const bouncing& rule) { return rule; }
template <class Adjust>
constexpr bouncing base_of(const by_surface<Adjust>& given) {
  return given.rule;
}

constexpr fault fault_in(const arcshot::bouncing& bouncing) {
  ARCSHOT_CHECK_RANGE(bouncing.restitution, 0, 1);
  ARCSHOT_CHECK_RANGE(bouncing.friction, 0, 1e6);
  ARCSHOT_CHECK_RANGE(bouncing.fuse, 0, 1e9);
  ARCSHOT_CHECK_RANGE(bouncing.most_bounces, 0, 1e12);
  if (!is_within(bouncing.inertia, 0)) ARCSHOT_CHECK_RANGE(bouncing.inertia, 1e-6, 1e6);
  ARCSHOT_CHECK_RANGE(bouncing.rolling_resistance, 0, 1e6);
  ARCSHOT_CHECK_RANGE(bouncing.bounce_threshold, 0, 1e12);
  if (bouncing.inertia == 0 && bouncing.rolling_resistance > 0)
    return "bouncing.rolling_resistance needs a body that rolls; set bouncing.inertia, to 0.4 for a ball.";
  if (bouncing.friction_law > friction_law::proportional)
    return "bouncing.friction_law must be coulomb or proportional.";
  return nullptr;
}

}  // namespace arcshot::detail
