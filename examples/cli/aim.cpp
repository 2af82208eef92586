// `arcshot aim`: a gun or a battery, against one target or a file of them.
#include <functional>
#include <iostream>

#include "answers.hpp"
#include "place_list.hpp"

namespace cli {
namespace {

/// The library's three ways to plan, and the spread of an option, whatever the integrator and the world.
struct planner {
  std::function<arcshot::fire_plan(const point&)> every_option;
  std::function<arcshot::result<arcshot::fire_option>(const point&)> recommended;
  std::function<arcshot::result<arcshot::battery_plan>(std::span<const arcshot::battery_gun>,
                                                       std::span<arcshot::gun_order>)>
      battery;
  answers::zone_finder zone;
};

template <class Control, class... World>
planner planner_of(const Control& control, const point& from, const World&... world) {
  return {[=](const point& to) { return plan_fire(control, from, to, world...); },
          [=](const point& to) { return recommended_fire(control, from, to, world...); },
          [=](auto guns, auto orders) { return plan_battery(control, guns, orders, world...); },
          [=](const point& gun, const arcshot::fire_option& option) {
            return beaten_zone(control, gun, option, world...);
          }};
}

/// The weapon in the weather that the options state. With none stated, the library sees to the altitude.
weapon_file in_stated_weather(weapon_file weapon, const arguments& given, double altitude) {
  if (!weapon.gun.feels_air() && (!given.wind.empty() || given.temperature || given.air_density))
    note(weapon.gun.air_model == arcshot::air_model::still
             ? "wind and weather do not move this round in its game; with ACE3 they move those named -ace."
             : "this round has no drag, so wind and weather do not move it.");
  if (!given.temperature && !given.air_density) return weapon;
  arcshot::weather air;
  if (weapon.gun.air_model == arcshot::air_model::wind_and_altitude)
    air = value_of(arcshot::weather_at(altitude, given.temperature));
  weapon.gun = value_of(in_weather(weapon.gun, {given.temperature.value_or(air.temperature),
                                                given.air_density.value_or(air.air_density)}));
  return weapon;
}

planner planner_from(const arguments& given, const weapon_file& weapon, const std::vector<gun_site>& guns,
                     const ground& terrain) {
  const point wind = wind_from(given, weapon.gun.sight);
  return with_checked_control(in_stated_weather(weapon, given, centre_of(guns).z), wind, [&](auto control) {
    control.only_charge = charge_from(given, weapon);
    for (const gun_site& gun : guns) {
      control.hull = gun.hull.value_or(arcshot::hull{});
      value_of(placed_at(control, gun.position));
    }
    return terrain.surface() ? planner_of(control, guns[0].position, terrain.surface()->world())
                             : planner_of(control, guns[0].position);
  });
}

void check_choices(const arguments& given, std::size_t guns) {
  if (given.to.empty() && given.targets.empty() && !given.distance)
    throw bad_input{"Give a target with --to, or with --bearing and --distance, or a file of --targets."};
  if (!given.to.empty() && given.corrections.empty() && (!given.bearing.empty() || !given.observer.empty()))
    throw bad_input{"Beside --to, --observer and --bearing serve only --correct."};
  if (guns == 1 && (!given.line.empty() || !given.area.empty()))
    throw bad_input{"--line and --area are shared among several guns; repeat --from, or give --guns."};
  if (guns > 1 && given.all) throw bad_input{"--all is for one gun; a battery has one solution for each."};
}

class fire_mission {
 public:
  explicit fire_mission(const arguments& given)
      : given_{&given},
        weapon_{weapon_from(given)},
        sheaf_{given, weapon_.gun.sight},
        terrain_{given},
        guns_{guns_from(given, terrain_, weapon_.gun.sight)},
        planner_{planner_from(given, weapon_, guns_, terrain_)},
        answers_{given, weapon_, guns_, planner_.zone} {
    check_choices(given, guns_.size());
  }

  exit_code at_one_target() {
    const point target = target_from(*given_, terrain_, guns_, weapon_.gun.sight);
    if (!given_->distance || !given_->observer.empty())
      terrain_.note_missing_height(!guns_[0].typed.height, target.z, "--from");
    const std::string shortfall = guns_.size() > 1 ? fire_battery({}, target) : fire_every_option({}, target);
    if (given_->is_for_people()) std::cout << title(target) << "\n\n";
    answers_.start();
    answers_.finish();
    if (shortfall.empty()) return exit_code::done;
    note(shortfall);
    return exit_code::no_solution;
  }

  exit_code at_listed_targets() {
    const place_list list{given_->targets, place_list::of::targets, *given_, terrain_};
    const sheet& file = list.file();
    std::size_t done = 0;
    std::size_t missed = 0;
    std::size_t unread = 0;
    answers_.start();
    {
      // On a terminal the rows themselves show it.
      progress aiming{"Aiming", !output_is_terminal()};
      file.each_row([&](const sheet::row& row) {
        const std::string name = place_list::name_in(row);
        try {
          row.check_cells();
          missed += fire_at_listed(name, list.place_in(row)).empty() ? 0U : 1U;
        } catch (const bad_input& error) {
          const std::string cause = file.at_line(row.line(), error.what());
          answers_.add_miss({name}, arcshot::status::invalid_input, cause);
          if (++unread <= most_noted_rows) note(cause);
        }
        aiming.show(static_cast<double>(++done) / static_cast<double>(file.rows()));
      });
    }
    answers_.finish();
    const std::string of_all = " of " + std::to_string(file.rows());
    if (missed > 0)
      note(std::to_string(missed) + of_all + " targets cannot be hit" +
           (guns_.size() > 1 ? " by every gun." : "."));
    if (unread > 0) note(std::to_string(unread) + of_all + " rows cannot be read.");
    if (unread > 0) return exit_code::bad_input;
    return missed > 0 ? exit_code::no_solution : exit_code::done;
  }

 private:
  /// A screenful. The output has them all.
  static constexpr std::size_t most_noted_rows = 20;

  [[nodiscard]] std::string title(const point& target) const {
    const place_reader& places = terrain_.places();
    const std::string name = escaped(weapon_.name, given_->format);
    if (guns_.size() == 1)
      return name + " from " + places.text_of(guns_[0].position) + " to " + places.text_of(target) + ": " +
             fixed(engagement{{}, guns_.data(), target}.range(), 0) + " m";
    std::string text = name + ", " + std::to_string(guns_.size()) + " guns, on " + places.text_of(target);
    if (battery_.firing == 0) return text;
    return text + ": " + (battery_.common_charge ? "a common charge" : "no common charge") +
           ", time on target " + fixed(battery_.time_on_target, 2) + " s after the first shot";
  }

  // Each of these adds a target's rows, and returns why it is not hit, or nothing.

  std::string fire_at_listed(std::string_view name, const place& spot) {
    const point target = locate_target(spot, "The target", guns_[0], terrain_);
    if (!has_noted_heights_ && spot.height.has_value() != guns_[0].typed.height.has_value()) {
      terrain_.note_missing_height(!spot.height, guns_[0].position.z, "the targets");
      terrain_.note_missing_height(!guns_[0].typed.height, target.z, "--from");
      has_noted_heights_ = target.z != guns_[0].position.z;
    }
    if (guns_.size() > 1) return fire_battery(name, target);
    if (given_->all) return fire_every_option(name, target);
    const arcshot::result<arcshot::fire_option> best = planner_.recommended(target);
    if (best.status() == arcshot::status::invalid_input) throw bad_input{best.message()};
    add_best({name, guns_.data(), target}, best, 0);
    return best ? "" : best.message();
  }

  std::string fire_every_option(std::string_view name, const point& target) {
    const arcshot::fire_plan plan = planner_.every_option(target);
    if (plan.status() == arcshot::status::invalid_input) throw bad_input{plan.message()};
    for (const arcshot::fire_option& option : plan)
      answers_.add({name, guns_.data(), target}, option, &option == plan.recommended());
    return plan ? "" : plan.message();
  }

  std::string fire_battery(std::string_view name, const point& target) {
    const std::vector<arcshot::battery_gun> aimed = sheaf_.aimed(guns_, target, terrain_);
    std::vector<arcshot::gun_order> orders(guns_.size());
    battery_ = value_of(planner_.battery(aimed, orders));
    for (std::size_t i = 0; i < guns_.size(); ++i)
      add_best({name, &guns_[i], aimed[i].to}, orders[i].option, orders[i].delay);
    if (battery_.firing == guns_.size()) return {};
    return std::to_string(guns_.size() - battery_.firing) + " of " + std::to_string(guns_.size()) +
           " guns cannot hit.";
  }

  void add_best(const engagement& shot, const arcshot::result<arcshot::fire_option>& best, double delay) {
    if (best) {
      answers_.add(shot, *best, true, delay);
    } else {
      answers_.add_miss(shot, best.status(), best.message());
    }
  }

  const arguments* given_;
  weapon_file weapon_;
  sheaf sheaf_;
  ground terrain_;
  std::vector<gun_site> guns_;
  planner planner_;
  answers answers_;
  arcshot::battery_plan battery_;  ///< Of the last target.
  bool has_noted_heights_ = false;
};

}  // namespace

exit_code aim(const arguments& given) {
  fire_mission mission{given};
  return given.targets.empty() ? mission.at_one_target() : mission.at_listed_targets();
}

}  // namespace cli
