#include "convert.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

arcshot_environment environment_to_c(const environment<>& e) {
  return {e.gravity, to_c(e.wind), to_c(e.axes), e.metre};
}

force_set forces_of(const arcshot_forces& f) {
  force_set set{.steady_acceleration = from_c(f.steady_acceleration),
                .motor = {f.motor.thrust, f.motor.burn_time, f.motor.ignition},
                .spin = {f.spin.lift, f.spin.curve, f.spin.fade_rate},
                .launch_axis_drag = f.launch_axis_drag};
  if (f.has_thin_air != 0)
    set.thin_air = {f.scale_height != 0 ? std::optional{f.scale_height} : std::nullopt, f.sea_level};
  for (const auto& point : span_of(f.drag_curve, f.drag_point_count))
    set.drag_curve.push_back({point.speed, point.air_friction});
  return set;
}

named_engine engine_of(const arcshot_engine& e) {
  named_engine engine = preset_of({e.name})->settings;
  engine.name = e.name;
  engine.is_float = e.is_float != 0;
  // A setting that the engine lacks is passed on only if it is not 0, and is then refused.
  const auto pass_on = [](auto& setting, auto value) {
    if (setting || value != 0) setting = value;
  };
  pass_on(engine.step, e.step);
  pass_on(engine.damping, e.damping);
  pass_on(engine.default_damping, e.default_damping);
  pass_on(engine.max_speed, e.max_speed);
  pass_on(engine.max_translation, e.max_translation);
  pass_on(engine.substeps, e.substeps);
  return engine;
}

decltype(runtime_settings::integrator) integrator_of(const arcshot_settings& s) {
  const arcshot_step_rule& r = s.rule;
  switch (s.integrator) {
    case ARCSHOT_ENGINE:
      return engine_of(s.engine);
    case ARCSHOT_STEP_RULE:
      return step_rule{
          r.step,     r.keep_before,      r.keep_after,  r.new_velocity_share,       r.max_speed,
          r.substeps, r.caps_launch != 0, r.keep_at_end, r.forces_are_impulses != 0, r.brake_speed,
          r.braking};
    case ARCSHOT_RK4:
      return rk4{s.rk4_step};
    default:
      return automatic{s.tolerance};
  }
}

arcshot_status store_solver(const arcshot_settings* settings, std::uint32_t& id) {
  ARCSHOT_NEED(settings);
  ARCSHOT_NEED_ARRAY(settings->forces.drag_curve, settings->forces.drag_point_count);
  if (settings->integrator < ARCSHOT_AUTOMATIC || settings->integrator > ARCSHOT_RK4)
    return refuse("settings.integrator must be one of ARCSHOT_AUTOMATIC to ARCSHOT_RK4.");
  if (settings->integrator == ARCSHOT_ENGINE) ARCSHOT_NEED(settings->engine.name);
  return allocating([&] {
    const arcshot_weapon& w = settings->weapon;
    const arcshot_environment& e = settings->environment;
    auto gun = std::make_shared<runtime_solver>(
        runtime_settings{{w.init_speed, w.air_friction, w.gravity_coefficient, w.launch_height, w.linear_drag,
                          w.max_flight_time},
                         forces_of(settings->forces),
                         {e.gravity, from_c(e.wind), from_c(e.axes), e.metre},
                         integrator_of(*settings)});
    return gun->fault() != nullptr ? refuse(gun->fault()) : store(std::move(gun), id);
  });
}

}  // namespace

arcshot_status arcshot_environment_named(const char* name, arcshot_environment* environment) {
  ARCSHOT_NEED(environment);
  ARCSHOT_NEED(name);
  const auto found = environment_named(name);
  if (found) *environment = environment_to_c(*found);
  return report(found);
}

arcshot_settings arcshot_default_settings() {
  constexpr weapon<> w;
  constexpr step_rule r;
  arcshot_settings settings{};
  settings.weapon = {w.init_speed,    w.air_friction, w.gravity_coefficient,
                     w.launch_height, w.linear_drag,  w.max_flight_time};
  settings.environment = environment_to_c({});
  settings.tolerance = automatic{}.tolerance;
  settings.rk4_step = rk4{}.step;
  settings.rule = {
      r.step, r.keep_before, r.keep_after, r.new_velocity_share, r.max_speed, r.substeps, 0, r.keep_at_end,
      0,      r.brake_speed, r.braking};
  settings.forces.motor.burn_time = motor{}.burn_time;
  return settings;
}

const char* arcshot_engine_name(int32_t index) {
  const auto place = static_cast<std::size_t>(index);
  return place < engine_names().size() ? engine_names()[place] : nullptr;
}

arcshot_status arcshot_use_engine(const char* name, arcshot_settings* settings) {
  ARCSHOT_NEED(settings);
  ARCSHOT_NEED(name);
  return allocating([&] {
    const auto preset = preset_of({name});
    if (!preset) return report(preset);
    const named_engine& e = preset->settings;
    const char* const kept_name = *std::ranges::find(engine_names(), e.name);
    settings->integrator = ARCSHOT_ENGINE;
    settings->engine = {e.step.value_or(0),
                        e.damping.value_or(0),
                        e.default_damping.value_or(0),
                        e.max_speed.value_or(0),
                        e.max_translation.value_or(0),
                        e.substeps.value_or(0),
                        0,
                        kept_name};
    settings->environment = environment_to_c(preset->environment);
    return arcshot_status{ARCSHOT_OK};
  });
}

arcshot_status arcshot_solver_create(const arcshot_settings* settings, arcshot_solver* solver) {
  ARCSHOT_NEED(solver);
  solver->id = 0;
  return store_solver(settings, solver->id);
}

arcshot_status arcshot_solver_set(arcshot_solver solver, const arcshot_settings* settings) {
  ARCSHOT_FIND(former, runtime_solver, solver);
  return store_solver(settings, solver.id);
}

arcshot_status arcshot_solver_destroy(arcshot_solver solver) { return destroy<runtime_solver>(solver.id); }
