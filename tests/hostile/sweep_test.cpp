#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>

#include "trial.hpp"

namespace hostile {
namespace {

using arcshot::status;

template <class Visit>
void for_each_call(Visit visit) {
  for (int kind = 0; kind < static_cast<int>(physics::count); ++kind)
    for (int what = 0; what < static_cast<int>(call::count); ++what) {
      CAPTURE(kind);
      CAPTURE(what);
      if (exists(static_cast<physics>(kind), static_cast<call>(what)))
        visit(static_cast<physics>(kind), static_cast<call>(what));
    }
}

std::string flaw_of(const answer& said, physics kind, const inputs& in) {
  const char* const flaw = flaw_in(said, kind, in);
  return flaw == nullptr ? "" : flaw;
}

/// Some calls take a field under another name.
bool names(std::string_view message, std::string_view name, call what) {
  const auto says = [&](std::string_view word) { return message.find(word) != std::string_view::npos; };
  if (what == call::descent && name == "elevation") return says("descent");
  if (what == call::path && (name == "to" || name.starts_with("target"))) return says("path");
  if (what == call::approach && name == "point") return says("position");
  if (what == call::approach && name == "time") return says("until");
  if (what == call::preview && says("buffer is too small")) return true;  // The flight got longer.
  if (what == call::fit && name == "elevation") return says("elevation") || says("line of its barrel");
  if (what == call::pool && name == "time") return says("seconds");
  if (what == call::pool_rules && name == "time") return says("seconds") || says("duration");
  if (what == call::pool_rules && (name == "from" || name == "to")) return says("position");
  if (what == call::pool_rules && name == "target_velocity") return says("target.velocity");
  if (what == call::grid) return says("origin");
  return says(name);
}

TEST_CASE("every call succeeds with the usual numbers, and the judge sees a shot that is 3 cm off") {
  for_each_call([](physics kind, call what) {
    answer said = ask(kind, what, {});
    CHECK(std::string{said.outcome.message} == "Solved.");
    CHECK(flaw_of(said, kind, {}) == "");
    for (claim& shot : said.claims) shot.from.x += 0.03;
    CHECK(flaw_of(said, kind, {}).empty() == said.claims.empty());
  });
}

TEST_CASE("any one bad number gets a refusal that names it, or a true answer") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for_each_call([](physics kind, call what) {
    const answer usual = ask(kind, what, {});
    for (const field& each : fields) {
      const std::string name = each.name;
      CAPTURE(name);
      for (const double number : {std::nan(""), infinity, -infinity, 1e300, -1e300, 0., -1., 5e-324}) {
        CAPTURE(number);
        auto row = std::bit_cast<numbers>(inputs{});
        // A vector's parts take turns.
        row[each.offset / sizeof(double) + static_cast<std::size_t>(what) % each.count] = number;
        const auto in = std::bit_cast<inputs>(row);
        const answer said = ask(kind, what, in);
        const std::string message = said.outcome.message;
        CAPTURE(message);
        CHECK(flaw_of(said, kind, in) == "");
        if (said.outcome.status == status::invalid_input) CHECK(names(message, name, what));
        if (std::isnan(number) && said.outcome.status != status::invalid_input) {
          // The call does not use this field.
          CHECK(said.outcome.status == status::ok);
          CHECK(said.figures == usual.figures);
          break;
        }
      }
    }
  });
}

TEST_CASE("a negative drag is told of Arma's sign") {
  for_each_call([](physics kind, call what) {
    if (what >= call::weather) return;
    CHECK(names(ask(kind, what, {.air_friction = -0.001}).outcome.message, "Arma", what));
  });
}

TEST_CASE("what the fuzzer found") {
  // Very heavy drag takes many steps, whose errors add up.
  for (const double friction : {4., 29.8317119140625, 100.})
    for (const call what : {call::approach, call::clearance}) {
      const inputs in{.air_friction = friction};
      CHECK(flaw_of(ask(physics::exact, what, in), physics::exact, in) == "");
    }
  // This path leaves the bounds only late in a search.
  const inputs runaway{.target_acceleration = {0, 0, 1e9}};
  CHECK(names(ask(physics::own_force, call::path, runaway).outcome.message, "path", call::path));
  // No launch can make up for this wind.
  CHECK(names(ask(physics::own_force, call::range, {.wind = {0, 4e11, 0}}).outcome.message, "wind",
              call::range));
  // Drag this stiff stops a shot at once, and following it for long needs too many steps.
  for (const call what : {call::aim, call::path})
    CHECK(ask(physics::own_force, what, {.linear_drag = 2e8}).outcome.status == status::out_of_range);
  CHECK(names(ask(physics::own_force, call::elevation, {.linear_drag = 2e8}).outcome.message, "steps",
              call::elevation));
}

TEST_CASE("an absurd number of steps is refused") {
  for (const call what : {call::aim, call::time, call::range, call::flight_at, call::impact}) {
    const answer said = ask(physics::engine, what, {.step = 1e-9, .time = 60});
    CHECK(said.outcome.status == status::invalid_input);
    CHECK(names(said.outcome.message, "step", what));
  }
  // Ticks are summed, so their number costs nothing.
  CHECK(ask(physics::engine, call::flight_at, {.step = 1e-6, .time = 60}).outcome.status == status::ok);
}

}  // namespace
}  // namespace hostile
