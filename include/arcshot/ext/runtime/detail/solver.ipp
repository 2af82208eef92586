// Part of runtime.cpp: the members of solver.hpp.
#include <utility>

#include "back_ends.hpp"
#include "engines.hpp"

namespace arcshot {
namespace {

auto back_end_for(const runtime_settings& given) {
  using choice = decltype(detail::runtime_state::gun);
  const detail::chosen_forces push{given.forces};
  const auto fastest = [&](const environment<>& air, const auto& method) -> choice {
    if (!push.joins_gravity() || push.fault() != nullptr)
      return solver{with_force(given.weapon, push), air, method};
    return solver{with_force(given.weapon, steady_acceleration{given.forces.steady_acceleration}), air,
                  method};
  };
  if (const auto* engine = std::get_if<named_engine>(&given.integrator)) {
    const detail::engine_setup setup = detail::set_up_by_name(*engine, given.environment);
    return fastest(setup.in_use, detail::chosen_rule{setup.preset.rule, setup.fault});
  }
  if (const auto* rule = std::get_if<step_rule>(&given.integrator))
    return fastest(given.environment, detail::chosen_rule{*rule});
  if (const auto* method = std::get_if<automatic>(&given.integrator))
    return fastest(given.environment, *method);
  return choice{
      solver{with_force(given.weapon, push), given.environment, *std::get_if<rk4>(&given.integrator)}};
}

}  // namespace

detail::runtime_state::runtime_state(runtime_settings given)
    : settings{std::move(given)}, gun{back_end_for(settings)} {}

runtime_solver::runtime_solver() : runtime_solver{runtime_settings{}} {}

runtime_solver::runtime_solver(runtime_settings settings)
    : state_{std::make_shared<const detail::runtime_state>(std::move(settings))} {}

const runtime_settings& runtime_solver::settings() const { return state_->settings; }

const environment<>& runtime_solver::environment() const {
  return *detail::with_solver(*this, [](const auto& typed) { return &typed.environment(); });
}

const char* runtime_solver::fault() const {
  return detail::with_solver(*this, [](const auto& typed) { return typed.fault(); });
}

result<firing_solution<>> runtime_solver::aim(const request<>& wanted) const {
  return detail::with_solver(*this, [&](const auto& typed) { return typed.aim(wanted); });
}

firing_solutions<> runtime_solver::aim_all(const request<>& wanted) const {
  return detail::with_solver(*this, [&](const auto& typed) { return typed.aim_all(wanted); });
}

aim_result<mounted_solution<>> runtime_solver::aim(const request<>& wanted, const mount<>& turret) const {
  return detail::with_solver(*this, [&](const auto& typed) { return typed.aim(wanted, turret); });
}

checked_aim<double, runtime_hit> runtime_solver::aim(const request<>& wanted, const runtime_world& scene,
                                                     const cast_options& options) const {
  return detail::with_solver_in(
      *this, scene, [&](const auto& typed, const auto& world) { return typed.aim(wanted, world, options); });
}

checked_aim<double, runtime_hit, mounted_solution<>> runtime_solver::aim(const request<>& wanted,
                                                                         const mount<>& turret,
                                                                         const runtime_world& scene,
                                                                         const cast_options& options) const {
  return detail::with_solver_in(*this, scene, [&](const auto& typed, const auto& world) {
    return typed.aim(wanted, turret, world, options);
  });
}

result<runtime_impact> runtime_solver::impact(const launch<>& shot, const runtime_world& scene,
                                              const cast_options& options) const {
  return detail::with_solver_in(
      *this, scene, [&](const auto& typed, const auto& world) { return typed.impact(shot, world, options); });
}

result<flight_point<>> runtime_flight::at(double time) const {
  return detail::with_flight(*this, [&](const auto& typed) { return typed.at(time); });
}

result<flight_point<>> runtime_flight::apex() const {
  return detail::with_flight(*this, [](const auto& typed) { return typed.apex(); });
}

result<flight_point<>> runtime_flight::landing(double height) const {
  return detail::with_flight(*this, [&](const auto& typed) { return typed.landing(height); });
}

const char* runtime_flight::fault() const {
  return detail::with_flight(*this, [](const auto& typed) { return typed.fault(); });
}

}  // namespace arcshot
