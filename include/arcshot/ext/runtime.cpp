// The one file to compile for runtime.hpp. Each call finds the `solver` and the world behind its arguments,
// and passes them to the template of the same name.
#include "runtime.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/detail/back_ends.hpp"
#include "runtime/detail/engines.hpp"
#include "runtime/detail/worlds.hpp"

#ifdef ARCSHOT_RUNTIME_XSIMD
#include "xsimd/aim_batch.hpp"
#endif

namespace arcshot {

using detail::with_flight;
using detail::with_solver;

namespace {

/// `use(solver, world)`.
template <class Use>
auto with_solver_in(const runtime_solver& gun, const runtime_world& scene, const cast_options& options,
                    const Use& use) {
  return with_solver(gun, [&](const auto& typed) {
    return detail::with_world(scene, {typed.environment().axes.up, options.radius},
                              [&](const auto& world) { return use(typed, world); });
  });
}

/// `use(flight, world)`.
template <class Use>
auto with_flight_in(const runtime_flight& shot, const runtime_world& scene, const cast_options& options,
                    const Use& use) {
  return with_solver_in(shot.solver(), scene, options, [&](const auto& typed, const auto& world) {
    return use(typed.fly(shot.launch()), world);
  });
}

auto surfaces_of(const runtime_bouncing& given) {
  return by_surface{given.rule, [&given](const runtime_impact& contact, bouncing& rule) {
                      if (given.adjust) given.adjust(contact, rule);
                    }};
}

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

// settings.hpp

std::span<const char* const> engine_names() {
  static constexpr auto names = [] {
    std::array<const char*, detail::engine_entries.size()> all{};
    std::ranges::transform(detail::engine_entries, all.begin(), &detail::engine_entry::name);
    return all;
  }();
  return names;
}

result<engine_preset> preset_of(const named_engine& engine) {
  const detail::engine_setup setup = detail::set_up_by_name(engine, {});
  ARCSHOT_CHECK(setup.fault);
  return setup.preset;
}

result<environment<>> environment_named(std::string_view name) {
  if (name == "default") return environment<>{};
  if (name == "arma") return environment<>::arma();
  if (name == "unity") return environment<>::unity();
  if (name == "godot") return environment<>::godot();
  if (name == "unreal") return environment<>::unreal();
  if (name == "side_view") return environment<>{.axes = axes::side_view()};
  if (name == "screen") return environment<>{.axes = axes::screen()};
  return detail::invalid(
      "An environment's name must be default, arma, unity, godot, unreal, side_view or screen.");
}

// world.hpp

result<runtime_hit> cast_through(const runtime_world& scene, const vec3<double>& from, const vec3<double>& to,
                                 double radius, const vec3<double>& up) {
  ARCSHOT_CHECK_FINITE(from);
  ARCSHOT_CHECK_FINITE(to);
  ARCSHOT_CHECK_RANGE(radius, 0, 1e12);
  ARCSHOT_CHECK_FINITE(up);
  const detail::chosen_cast whole{scene, {normalized(up), radius}};
  ARCSHOT_CHECK(whole.fault());
  const std::optional<runtime_hit> found = whole(from, to, radius);
  if (!found) return failure{status::out_of_range, "The cast hits nothing."};
  return *found;
}

// solver.hpp

detail::runtime_state::runtime_state(runtime_settings given)
    : settings{std::move(given)}, gun{back_end_for(settings)} {}

runtime_solver::runtime_solver() : runtime_solver{runtime_settings{}} {}

runtime_solver::runtime_solver(runtime_settings settings)
    : state_{std::make_shared<const detail::runtime_state>(std::move(settings))} {}

const runtime_settings& runtime_solver::settings() const { return state_->settings; }

const environment<>& runtime_solver::environment() const {
  return *with_solver(*this, [](const auto& typed) { return &typed.environment(); });
}

const char* runtime_solver::fault() const {
  return with_solver(*this, [](const auto& typed) { return typed.fault(); });
}

result<firing_solution<>> runtime_solver::aim(const request<>& wanted) const {
  return with_solver(*this, [&](const auto& typed) { return typed.aim(wanted); });
}

firing_solutions<> runtime_solver::aim_all(const request<>& wanted) const {
  return with_solver(*this, [&](const auto& typed) { return typed.aim_all(wanted); });
}

aim_result<mounted_solution<>> runtime_solver::aim(const request<>& wanted, const mount<>& turret) const {
  return with_solver(*this, [&](const auto& typed) { return typed.aim(wanted, turret); });
}

checked_aim<double, runtime_hit> runtime_solver::aim(const request<>& wanted, const runtime_world& scene,
                                                     const cast_options& options) const {
  return with_solver_in(*this, scene, options, [&](const auto& typed, const auto& world) {
    return typed.aim(wanted, world, options);
  });
}

checked_aim<double, runtime_hit, mounted_solution<>> runtime_solver::aim(const request<>& wanted,
                                                                         const mount<>& turret,
                                                                         const runtime_world& scene,
                                                                         const cast_options& options) const {
  return with_solver_in(*this, scene, options, [&](const auto& typed, const auto& world) {
    return typed.aim(wanted, turret, world, options);
  });
}

result<runtime_impact> runtime_solver::impact(const launch<>& shot, const runtime_world& scene,
                                              const cast_options& options) const {
  return with_solver_in(*this, scene, options, [&](const auto& typed, const auto& world) {
    return typed.impact(shot, world, options);
  });
}

result<flight_point<>> runtime_flight::at(double time) const {
  return with_flight(*this, [&](const auto& typed) { return typed.at(time); });
}

result<flight_point<>> runtime_flight::apex() const {
  return with_flight(*this, [](const auto& typed) { return typed.apex(); });
}

result<flight_point<>> runtime_flight::landing(double height) const {
  return with_flight(*this, [&](const auto& typed) { return typed.landing(height); });
}

const char* runtime_flight::fault() const {
  return with_flight(*this, [](const auto& typed) { return typed.fault(); });
}

// aims.hpp

result<firing_solution<>> aim_for_time(const runtime_solver& gun, const request<>& wanted, double time,
                                       const free_speed_options& options) {
  return with_solver(gun, [&](const auto& typed) { return aim_for_time(typed, wanted, time, options); });
}

result<firing_solution<>> aim_for_apex(const runtime_solver& gun, const request<>& wanted, double height,
                                       const free_speed_options& options) {
  return with_solver(gun, [&](const auto& typed) { return aim_for_apex(typed, wanted, height, options); });
}

result<firing_solution<>> aim_at_elevation(const runtime_solver& gun, const request<>& wanted,
                                           angle elevation, const free_speed_options& options) {
  return with_solver(gun,
                     [&](const auto& typed) { return aim_at_elevation(typed, wanted, elevation, options); });
}

result<firing_solution<>> aim_for_descent(const runtime_solver& gun, const request<>& wanted, angle descent,
                                          const free_speed_options& options) {
  return with_solver(gun,
                     [&](const auto& typed) { return aim_for_descent(typed, wanted, descent, options); });
}

result<firing_solution<>> aim_with_least_speed(const runtime_solver& gun, const request<>& wanted,
                                               const free_speed_options& options) {
  return with_solver(gun, [&](const auto& typed) { return aim_with_least_speed(typed, wanted, options); });
}

result<reach<>> greatest_range(const runtime_solver& gun, const reach_request<>& wanted) {
  return with_solver(gun, [&](const auto& typed) { return greatest_range(typed, wanted); });
}

result<reach<>> greatest_height(const runtime_solver& gun, const reach_request<>& wanted) {
  return with_solver(gun, [&](const auto& typed) { return greatest_height(typed, wanted); });
}

result<attempt<>> closest_shot(const runtime_solver& gun, const request<>& wanted) {
  return with_solver(gun, [&](const auto& typed) { return closest_shot(typed, wanted); });
}

aim_result<mounted_solution<>> aim_at_path(const runtime_solver& gun, const request<>& wanted,
                                           const std::function<vec3<double>(double time)>& path,
                                           const mount<>& turret) {
  if (!path) return detail::invalid("The target's path is empty; give a function of time.");
  return with_solver(gun, [&](const auto& typed) { return aim_at_path(typed, wanted, path, turret); });
}

checked_aim<double, runtime_hit> aim_clear(const runtime_solver& gun, const request<>& wanted,
                                           const runtime_world& scene, const cast_options& options) {
  return with_solver_in(gun, scene, options, [&](const auto& typed, const auto& world) {
    return aim_clear(typed, wanted, world, options);
  });
}

checked_aim<double, runtime_hit> throw_over(const runtime_solver& gun, const request<>& wanted,
                                            const runtime_world& scene, const throw_options& options) {
  return with_solver_in(gun, scene, options.casts, [&](const auto& typed, const auto& world) {
    return throw_over(typed, wanted, world, options);
  });
}

void aim_batch(const runtime_solver& gun, std::span<const request<>> requests,
               std::span<result<firing_solution<>>> results) {
#ifdef ARCSHOT_RUNTIME_XSIMD
  with_solver(gun, [&](const auto& typed) { aim_batch(typed, requests, results); });
#else
  if (requests.size() != results.size()) {
    std::ranges::fill(results, detail::invalid("aim_batch needs as many results as requests."));
    return;
  }
  std::ranges::transform(requests, results.begin(), [&](const request<>& wanted) { return gun.aim(wanted); });
#endif
}

// flights.hpp

result<runtime_impact> first_impact(const runtime_flight& shot, const runtime_world& scene,
                                    const cast_options& options) {
  return shot.solver().impact(shot.launch(), scene, options);
}

path_check<double, runtime_hit> check_path(const runtime_flight& shot, const runtime_world& scene,
                                           double time, const cast_options& options) {
  return with_flight_in(shot, scene, options, [&](const auto& typed, const auto& world) {
    return check_path(typed, world, time, options);
  });
}

result<bounce_end<>> bounce(const runtime_flight& shot, const runtime_world& scene,
                            const runtime_bouncing& rule, const bounce_listener& on_bounce,
                            const cast_options& options) {
  const auto tell = [&](const runtime_impact& contact, const vec3<double>& velocity) {
    if (on_bounce) on_bounce(contact, velocity);
  };
  return with_flight_in(shot, scene, options, [&](const auto& typed, const auto& world) {
    return bounce(typed, world, surfaces_of(rule), tell, options);
  });
}

result<approach<>> closest_approach(const runtime_flight& shot, const actor<>& actor, double until) {
  return with_flight(shot, [&](const auto& typed) { return closest_approach(typed, actor, until); });
}

result<lowest_pass<>> clearance(const runtime_flight& shot, const heightmap<float>& map, double time,
                                double ignored) {
  return with_flight(shot, [&](const auto& typed) { return clearance(typed, map, time, ignored); });
}

preview_result<double, flight_point<>> preview(const runtime_flight& shot, double duration,
                                               std::span<vec3<double>> buffer, const spacing& spread) {
  return with_flight(shot, [&](const auto& typed) { return preview(typed, duration, buffer, spread); });
}

preview_result<double, std::optional<runtime_impact>> preview(const runtime_flight& shot,
                                                              const runtime_world& scene,
                                                              std::span<vec3<double>> buffer,
                                                              const spacing& spread,
                                                              const cast_options& options) {
  return with_flight_in(shot, scene, options, [&](const auto& typed, const auto& world) {
    return preview(typed, world, buffer, spread, options);
  });
}

preview_result<double, bounce_end<>> preview(const runtime_flight& shot, const runtime_world& scene,
                                             const runtime_bouncing& rule, std::span<vec3<double>> buffer,
                                             const spacing& spread, const cast_options& options) {
  return with_flight_in(shot, scene, options, [&](const auto& typed, const auto& world) {
    return preview(typed, world, surfaces_of(rule), buffer, spread, options);
  });
}

}  // namespace arcshot
