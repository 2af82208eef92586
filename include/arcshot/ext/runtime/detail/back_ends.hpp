// The few `solver` types that stand behind every `runtime_solver`. Each is compiled once for every call, so
// one more adds a fifth to the time that runtime.cpp takes.
#pragma once

#include <array>
#include <variant>

#include "../../../solver.hpp"
#include "../solver.hpp"
#include "chosen_forces.hpp"
#include "worlds.hpp"

namespace arcshot::detail {

/// Any engine as one type: its rule, and what was wrong with the settings that the rule came from.
struct chosen_rule {
  step_rule steps;
  detail::fault refusal = nullptr;
  double step = refusal != nullptr ? step_rule{}.step : steps.step;

  [[nodiscard]] constexpr step_rule rule() const { return steps; }
  [[nodiscard]] constexpr detail::fault fault() const { return refusal; }
};

template <integrator Integrator, force Force>
using back_end = solver<double, Integrator, automatic, Force>;

struct runtime_state {
  explicit runtime_state(runtime_settings given);
  runtime_state(const runtime_state&) = delete;  // `gun` looks at the drag table in `settings`

  runtime_settings settings;
  std::variant<back_end<automatic, steady_acceleration>, back_end<automatic, chosen_forces>,
               back_end<chosen_rule, steady_acceleration>, back_end<chosen_rule, chosen_forces>,
               back_end<rk4, chosen_forces>>
      gun;
};

/// `use(solver)`, with the `solver` that stands behind `gun`.
template <class Use>
decltype(auto) with_solver(const runtime_solver& gun, const Use& use) {
  return std::visit(use, gun.state().gun);
}

/// `use(flight)`, with the `flight` that stands behind `shot`.
template <class Use>
auto with_flight(const runtime_flight& shot, const Use& use) {
  return with_solver(shot.solver(), [&](const auto& typed) { return use(typed.fly(shot.launch())); });
}

/// `use(solver, world)`.
template <class Use>
auto with_solver_in(const runtime_solver& gun, const runtime_world& scene, const Use& use) {
  return with_solver(gun, [&](const auto& typed) {
    return with_world(scene, [&](const auto& world) { return use(typed, world); });
  });
}

/// `use(flight, world)`.
template <class Use>
auto with_flight_in(const runtime_flight& shot, const runtime_world& scene, const Use& use) {
  return with_flight(shot, [&](const auto& typed) {
    return with_world(scene, [&](const auto& world) { return use(typed, world); });
  });
}

}  // namespace arcshot::detail
