// A gun from logged shots, or from a game's printed table.
#include <algorithm>
#include <arcshot/gunnery/fit_diagnosis.hpp>

#include "../parts.hpp"
#include "../record.hpp"
#include "gun.hpp"

namespace arcshot::python {
namespace {

using shot_log = std::vector<logged_shot>;

struct fit_report : weapon_fit {
  listed_gun gun;
  std::vector<shot_residual> residuals;
};

listed_gun fitted_gun(listed_gun gun, const weapon_fit& found) {
  gun.gun.weapon.air_friction = found.weapon.air_friction;
  gun.gun.sight = found.sight;
  gun.gun.preferred_arc = found.arc;
  gun.gravity = found.gravity;
  if (gun.speeds.empty()) {
    std::ranges::copy_if(found.speeds, std::back_inserter(gun.speeds),
                         [](double speed) { return speed > 0; });
    std::ranges::sort(gun.speeds);
  }
  gun.complete();
  return gun;
}

/// Defines a function that calls `job(shots, known, settings)` without the GIL.
template <class Job>
void def_fit(nb::module_& scope, const char* name, Job job, const char* doc) {
  const fit_settings<> usual;
  scope.def(
      name,
      [job](const shot_log& shots, const listed_gun& known, bool fit_drag, bool fit_gravity, bool fit_offset,
            double range_precision, double time_precision) {
        if (known.gun.has_own_force()) check("A gun with forces beyond gravity and drag cannot be fitted.");
        const nb::gil_scoped_release unlocked;
        return with_control(known, {}, [&](const auto& control) {
          return job(shots, known,
                     fit_settings<decltype(control.integrator)>{
                         .known = with_only_force(known.gun.weapon, no_force{}),
                         .environment = control.environment,
                         .integrator = control.integrator,
                         .range_precision = range_precision,
                         .time_precision = time_precision,
                         .sight = known.gun.sight,
                         .charges = known.gun.charges,
                         .fit_drag = fit_drag,
                         .fit_gravity = fit_gravity,
                         .fit_offset = fit_offset});
        });
      },
      "shots"_a, "known"_a = listed_gun{}, nb::kw_only(), "fit_drag"_a = usual.fit_drag,
      "fit_gravity"_a = usual.fit_gravity, "fit_offset"_a = usual.fit_offset,
      "range_precision"_a = usual.range_precision, "time_precision"_a = usual.time_precision, doc);
}

void def_fit_records(nb::module_& scope) {
  def_record<logged_shot>(
      scope, "LoggedShot", "A shot that was fired in the game, or a row of its range table.",
      field{"elevation", &logged_shot::elevation, "Degrees, as the sight read it."},
      field{"range", &logged_shot::range, "m, measured level."},
      field{"time", &logged_shot::time, "s of flight, if known."},
      field{"height", &logged_shot::height, "m of the landing point above the gun's position."},
      field{"charge", &logged_shot::charge, "From 0. Each charge has a speed of its own."});

  def_record<shot_residual>(scope, "Residual", "A logged shot minus the fitted one.",
                            field{"range", &shot_residual::range, "m."},
                            field{"time", &shot_residual::time, "s, or 0 if the shot has no time."});

  def_record<fit_report>(
      scope, "Fit", "The best match. Each error is one standard error, and 0 for a value that was held.",
      field{"gun", &fit_report::gun,
            "The known gun with the fitted values. Fitted speeds are sorted, weakest first."},
      field{"determined", &fit_report::determined,
            "Whether the shots pin the values down. If not, quite different guns match them too."},
      field{"rms_range", &fit_report::rms_range, "m."},
      field{"rms_time", &fit_report::rms_time, "s, over the shots that have a time."},
      field{"speed_error", &fit_report::speed_error, "m/s, of the fastest charge."},
      field{"drag_error", &fit_report::drag_error, "1/m."},
      field{"gravity_error", &fit_report::gravity_error, "m/s^2."},
      field{"offset_error", &fit_report::offset_error, "Degrees."},
      field{"residuals", &fit_report::residuals, "One for each shot."});

  def_record<fit_diagnosis>(
      scope, "FitDiagnosis",
      "If the shots do not match, the fields that are set are the change with which they would.",
      field{"matches", &fit_diagnosis::matches, "Whether the best fit is good enough."},
      field{"mils_per_circle", &fit_diagnosis::mils_per_circle, "The elevations were read in these mils."},
      field{"gravity", &fit_diagnosis::gravity, "m/s^2."},
      field{"offset", &fit_diagnosis::offset, "Degrees: the sight's."},
      field{"held_speed_is_wrong", &fit_diagnosis::held_speed_is_wrong,
            "They would match if the speed were fitted."},
      field{"held_drag_is_wrong", &fit_diagnosis::held_drag_is_wrong,
            "They would match if the drag were fitted."},
      field{"stray_shot", &fit_diagnosis::stray_shot, "The others match without the shot at this index."});
}

}  // namespace

void def_fitting(nb::module_& scope) {
  def_fit_records(scope);
  def_fit(
      scope, "fit_weapon",
      [](const shot_log& shots, const listed_gun& known, const auto& settings) -> result<fit_report> {
        std::vector<shot_residual> residuals(shots.size());
        const result<weapon_fit> found = fit_weapon(shots, settings, residuals);
        if (!found) return found.error();
        return fit_report{*found, fitted_gun(known, *found), std::move(residuals)};
      },
      "Return the gun that matches the shots best, however poorly. `diagnose_fit` says if that is good "
      "enough.\n\n"
      "What is not fitted is held as `known` has it. If that has no speeds, they are fitted. The precisions "
      "are\n"
      "the steps that ranges and times were rounded to. It releases the GIL.");
  def_fit(
      scope, "diagnose_fit",
      [](const shot_log& shots, const listed_gun& /*known*/, const auto& settings) {
        return diagnose_fit(shots, settings);
      },
      "Return whether any gun matches the shots and, if not, the likely mistake. It takes what `fit_weapon` "
      "takes.");
}

}  // namespace arcshot::python
