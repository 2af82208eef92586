// Which charge and arc to fire: for one gun, and for a battery.
#include <arcshot/gunnery/battery.hpp>
#include <arcshot/gunnery/ground_spread.hpp>

#include "../heightmap.hpp"
#include "../record.hpp"
#include "../solver.hpp"
#include "fire_control.hpp"

namespace arcshot::python {
namespace {

/// A `fire_option` that owns its message, and has None for what it lacks.
struct option_record {
  std::size_t charge = 0;
  arcshot::arc arc{};
  arcshot::status status = status::invalid_input;
  std::string message;
  std::optional<python::solution> solution;
  std::optional<vec> blocked_at;
};

struct order_record {
  option_record option;
  double delay = 0;
};

struct battery_record : battery_plan {
  std::vector<order_record> orders;
};

option_record record_of(const fire_option& option, const vec& from) {
  return {option.charge,
          option.arc,
          option.status,
          option.message,
          option.has_solution() ? std::optional{solution_of({.from = from}, option.solution)} : std::nullopt,
          option.status == status::blocked ? std::optional{option.blocked_at} : std::nullopt};
}

/// Returns `job(fire_control, world)`, or `job(fire_control)` in open air.
template <class Job>
auto over(const gun_control& self, const surface* ground, Job job) {
  return self.with_control(
      [&](const auto& control) { return ground != nullptr ? job(control, ground->world()) : job(control); });
}

std::vector<option_record> options(const gun_control& self, const vec& from, const vec& to,
                                   const surface* ground) {
  const fire_plan plan = over(self, ground, [&](const auto& control, const auto&... world) {
    return plan_fire(control, from, to, world...);
  });
  if (plan.status() == status::invalid_input) throw_error(plan.error());
  std::vector<option_record> all;
  for (const fire_option& option : plan) all.push_back(record_of(option, from));
  return all;
}

result<option_record> recommend(const gun_control& self, const vec& from, const vec& to,
                                const surface* ground) {
  const result<fire_option> best = over(self, ground, [&](const auto& control, const auto&... world) {
    return recommended_fire(control, from, to, world...);
  });
  if (!best) return best.error();
  return record_of(*best, from);
}

result<ellipse<>> zone_of(const gun_control& self, const option_record& option, const surface* ground,
                          double share) {
  if (!option.solution) check("option must have a solution.");
  const fire_option fired{option.charge, option.arc, option.status, "", *option.solution};
  return self.with_control([&](const auto& control) {
    const vec& from = option.solution->from;
    return ground != nullptr ? beaten_zone(control, from, fired, ground->world(), share)
                             : beaten_zone(control, from, fired, {}, share);
  });
}

battery_record plan_for(const gun_control& self, const std::vector<battery_gun>& guns,
                        const surface* ground) {
  std::vector<gun_order> orders(guns.size());
  const result<battery_plan> plan = over(self, ground, [&](const auto& control, const auto&... world) {
    return plan_battery(control, guns, orders, world...);
  });
  battery_record mission{value_of(plan), {}};
  for (std::size_t index = 0; index < guns.size(); ++index) {
    const auto& [option, delay] = orders[index];
    const fire_option told =
        option ? *option : fire_option{.status = option.status(), .message = option.message()};
    mission.orders.push_back({record_of(told, guns[index].from), delay});
  }
  return mission;
}

}  // namespace

void def_missions(nb::module_& scope, nb::class_<gun_control>& type) {
  def_record<option_record>(
      scope, "FireOption", "One charge on one arc. It is true if it can be fired.",
      field{"charge", &option_record::charge, "From 0, the weakest."},
      field{"arc", &option_record::arc, "The low or the high one."},
      field{"status", &option_record::status, "`Status.OK` if it can be fired."},
      field{"message", &option_record::message, "A sentence on why it cannot."},
      field{"solution", &option_record::solution,
            "The aim through open air, even if it is blocked or off limits."},
      field{"blocked_at", &option_record::blocked_at, "Where it hits the ground, if it is blocked."})
      .def("__bool__", [](const option_record& self) { return self.status == status::ok; });

  def_record<battery_gun>(scope, "BatteryGun", "One gun of a battery.",
                          field{"from_", &battery_gun::from, "Where it stands."},
                          field{"to", &battery_gun::to, "Its aim point."},
                          field{"hull", &battery_gun::hull, "What it stands on."});

  def_record<order_record>(
      scope, "GunOrder", "What one gun of a battery does.",
      field{"option", &order_record::option, "How to fire, or why this gun cannot."},
      field{"delay", &order_record::delay, "s after the first shot, to land with the others."});

  def_record<battery_record>(scope, "BatteryPlan", "A mission for several guns.",
                             field{"orders", &battery_record::orders, "One for each gun."},
                             field{"firing", &battery_record::firing, "How many guns can hit."},
                             field{"common_charge", &battery_record::common_charge,
                                   "The charge that all of those share, if there is one."},
                             field{"time_on_target", &battery_record::time_on_target,
                                   "s from the first shot until the rounds land."});

  type.def("recommend", &recommend, "from_"_a, "to"_a, "surface"_a = nb::none(),
           "Return the weakest charge that hits on the gun's preferred arc, or else the weakest that hits at "
           "all.\n\n"
           "If none does, raise a `NoSolutionError`. Without a surface the air is open.")
      .def("options", &options, "from_"_a, "to"_a, "surface"_a = nb::none(),
           "Return both arcs of every charge, weakest first: those that hit, and why the others do not.")
      .def("beaten_zone", &zone_of, "option"_a, "surface"_a = nb::none(), nb::kw_only(),
           "share"_a = zone_options{}.share,
           "Return the ellipse that holds `share` of the rounds, by the gun's spread: on the surface's "
           "slope, or level.")
      .def("plan_battery", &plan_for, "guns"_a, "surface"_a = nb::none(),
           "Return an order for each gun, on a common charge where there is one, for all rounds to land "
           "together.");
}

}  // namespace arcshot::python
