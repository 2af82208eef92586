#include <doctest/doctest.h>

#include <arcshot/ext/weapon_file.hpp>
#include <arcshot/gunnery/range_table.hpp>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace {

/// Every release must read this sample of the first version alike.
void check_first_version(const arcshot::weapon_file_result& read) {
  REQUIRE_MESSAGE(static_cast<bool>(read), read.error);
  const auto& [name, gun, charge_names, gravity, time_step] = read.weapon;
  CHECK(name == "Made-up mortar");
  CHECK((gun.charge_count() == 2 && gun.charges[0] == 0.5 && gun.weapon.init_speed == 160));
  CHECK((charge_names[0] == "Short" && charge_names[1] == "Long"));
  CHECK((gravity == 12 && time_step == 0.02));
  CHECK((gun.weapon.launch_height == 1.25 && gun.weapon.max_flight_time == 60));
  CHECK((gun.weapon.air_friction == 0.0002 && gun.weapon.linear_drag == 0.01));
  const arcshot::any_force& push = gun.weapon.force;
  CHECK(push.launch_axis_drag == 0.00005);
  REQUIRE((push.drag_curve.size() == 2 && push.thin_air));
  CHECK((push.drag_curve[1].speed == 200 && push.drag_curve[1].air_friction == 0.0003));
  const arcshot::thin_air air = push.thin_air.value_or(arcshot::thin_air{});
  CHECK((air.scale_height == 4000 && air.sea_level == -50));
  CHECK((push.motor.thrust == 30 && push.motor.burn_time == 2 && push.motor.ignition == 0.5));
  CHECK((push.spin.lift == 0.00002 && push.spin.curve == -0.00004 && push.spin.fade_rate == 0.1));
  CHECK(push.steady_acceleration == arcshot::vec3<double>{0.2, -0.1, 0.5});
  CHECK((gun.spread.horizontal == arcshot::degrees(0.3) && gun.spread.vertical == arcshot::degrees(0.2)));
  CHECK((gun.spread.speed == 0.015 && gun.spread.shape == arcshot::spread_shape::cone));
  CHECK((gun.air_model == arcshot::air_model::still && gun.preferred_arc == arcshot::arc::high));
  CHECK((gun.lowest_elevation == arcshot::degrees(40) && gun.highest_elevation == arcshot::degrees(85)));
  CHECK(gun.sight.mils(arcshot::radians(1)) == doctest::Approx(1000));
  CHECK(gun.sight.offset == arcshot::degrees(1.5));
}

std::string first_version_text() {
  std::ostringstream text;
  text << std::ifstream{std::filesystem::path{__FILE__}.replace_filename("weapon_v1.json")}.rdbuf();
  return text.str();
}

std::string weapon_with(const std::string& members) {
  return R"({"arcshot_weapon": 1, "charges": [{"speed": 100}])" + members + '}';
}

}  // namespace

TEST_CASE("a weapon file of version 1 is read, and written back without loss") {
  const arcshot::weapon_file_result read = arcshot::parse_weapon_file(first_version_text());
  check_first_version(read);
  check_first_version(arcshot::parse_weapon_file(weapon_file_text(read.weapon)));
  check_first_version(arcshot::parse_weapon_file("\xEF\xBB\xBF// From my notes\r\n" + first_version_text()));
}

TEST_CASE("a weapon file needs only its version and a speed") {
  const arcshot::weapon_file_result read = arcshot::parse_weapon_file(weapon_with(""));
  const arcshot::fire_control control{read.weapon.gun, {.gravity = read.weapon.gravity}};
  CHECK(control.landing(0, arcshot::degrees(45))->position.y == doctest::Approx(100 * 100 / 9.80665));
  CHECK(read.weapon.gun.sight.mils_per_circle == 6400);
  CHECK(arcshot::parse_weapon_file(weapon_with(R"(, "arc": "High")")).weapon.gun.preferred_arc ==
        arcshot::arc::high);
}

TEST_CASE("a fire plan flies every force of a weapon file") {
  arcshot::weapon_file file = arcshot::parse_weapon_file(first_version_text()).weapon;
  file.time_step.reset();
  const std::array<arcshot::drag_point, 2> table{{{100, 0}, {200, 0.0003}}};
  const arcshot::forces each{
      arcshot::launch_axis_drag{0.00005},    arcshot::drag_curve{table},
      arcshot::thin_air{4000, -50},          arcshot::motor{30, 2, 0.5},
      arcshot::spin{0.00002, -0.00004, 0.1}, arcshot::steady_acceleration{{0.2, -0.1, 0.5}}};
  const arcshot::solver stepped{with_only_force(file.gun.weapon, each), {.gravity = 12}, arcshot::rk4{0.005}};
  const arcshot::vec3<double> from{0, 0, 700};
  const arcshot::vec3<double> to{900, 1200, 650};
  const auto option = recommended_fire(arcshot::fire_control{file.gun, {.gravity = file.gravity}}, from, to);
  REQUIRE(option);
  CHECK(length(stepped.fly({from, option->solution.velocity}).at(option->solution.time)->position - to) <
        0.01);
}

TEST_CASE("a table gives the drift of a steady force, and thinner air scales a drag curve") {
  const auto row_of = [](const std::string& forces) {
    const arcshot::fire_control control{
        arcshot::parse_weapon_file(weapon_with(R"(, "forces": )" + forces)).weapon.gun};
    return *range_row_at(control, 0, arcshot::arc::low, 600);
  };
  const arcshot::range_row pushed = row_of(R"({"steady_acceleration": {"east": 1}})");
  CHECK(std::tan(pushed.drift.radians()) ==
        doctest::Approx(-pushed.time * pushed.time / 2 / 600).epsilon(1e-4));
  CHECK(pushed.colder == 0);
  CHECK(row_of(R"({"drag_curve": [{"speed": 50, "air_friction": 0.0004}]})").thinner_air ==
        doctest::Approx(row_of(R"({"air_friction": 0.0004})").thinner_air).epsilon(1e-3));
}

TEST_CASE("a wrong weapon file gets the key and the cause") {
  const auto check_error = [](const std::string& text, const std::string& cause) {
    const std::string error = arcshot::parse_weapon_file(text).error;
    CHECK_MESSAGE(error.find(cause) != std::string::npos, cause, " is not in: ", error);
  };
  check_error("{\n\"name\": 'a'}", "line 2");
  check_error("[1]", "must be a JSON object");
  check_error("{}", "no weapon file");
  check_error(R"({"arcshot_weapon": 2, "new": 1})", "reads version 1");
  check_error(R"({"arcshot_weapon": 1})", "charges must be a list");
  check_error(R"({"arcshot_weapon": 1, "charges": [{"speed": 9}, {"speed": 8}]})",
              "charges[1].speed is out of");
  check_error(R"({"arcshot_weapon": 1, "charges": [{"name": "a"}]})", "charges[0].speed is missing");
  check_error(weapon_with(R"(, "gravty": 5)"), "\"gravty\" means nothing");
  check_error(weapon_with(R"(, "gravity": 5, "gravity": 6)"), "\"gravity\" is given twice");
  check_error(weapon_with(R"(, "gravity": "9.8")"), "without quotation marks");
  check_error(weapon_with(R"(, "gravity": 1e999)"), "overflow");
  check_error(weapon_with(R"(, "forces": {"air_friction": -0.001})"),
              "forces.air_friction must be a number from 0");
  check_error(weapon_with(R"(, "forces": {"motor": {"burn_time": 2}})"), "forces.motor.thrust is missing");
  check_error(weapon_with(R"(, "forces": {"spin": 0.001})"), "forces.spin must be a JSON object");
  check_error(weapon_with(R"(, "forces": {"drag_curve": [{"speed": 9}]})"),
              "forces.drag_curve[0].air_friction is missing");
  check_error(weapon_with(R"(, "air": "wind_and_altitude", "forces": {"thin_air": {}})"), "a second time");
  check_error(weapon_with(R"(, "spread": {"speed": 1})"), "speed_percent");
  check_error(weapon_with(R"(, "arc": "steep")"), "one of: low, high");
  check_error(weapon_with(R"(, "lowest_elevation_deg": 800)"), "from -90 to 90");
}
