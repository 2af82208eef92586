// A launch's flight: in open air, through a world, and as a line to draw.
#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>

#include <arcshot/ext/runtime/flights.hpp>

#include "callback.hpp"
#include "heightmap.hpp"
#include "parts.hpp"
#include "record.hpp"
#include "world.hpp"

ARCSHOT_CHOICES(friction_law, "coulomb", "proportional");
ARCSHOT_CHOICES(ending, "at_rest", "fuse", "bounce_limit", "flight_time", "endless");
ARCSHOT_CHOICES(spacing::measure, "time", "length", "sag");

namespace arcshot::python {
struct given_vector;
}

/// Annotates a callback's argument. That is always a `Vec3`, where the package's own take any sequence.
template <>
struct nanobind::detail::type_caster<arcshot::python::given_vector> {
  static constexpr auto Name = const_name("arcshot.vector.Vec3");
};

namespace arcshot::python {
namespace {

using surface_rule = std::optional<nb::typed<nb::callable, bouncing(python_impact)>>;
using listener = std::optional<nb::typed<nb::callable, nb::object(python_impact, given_vector)>>;
using point_array = nb::ndarray<nb::numpy, double, nb::shape<-1, 3>, nb::c_contig>;

std::optional<python_impact> impact_in(const runtime_flight& self, const world_argument& given,
                                       const cast_options& options) {
  const call_world scene{given};
  const result<runtime_impact> contact = first_impact(self, *scene, options);
  if (contact.status() == status::out_of_range) return std::nullopt;
  return scene.impact_of(value_of(contact));
}

std::optional<python_impact> obstacle_in(const runtime_flight& self, const world_argument& given, double time,
                                         const cast_options& options) {
  const call_world scene{given};
  const auto way = check_path(self, *scene, time, options);
  if (!way && !way.obstacle()) throw_error(way.error());
  return scene.impact_of(way.obstacle());
}

runtime_bouncing bouncing_in(const call_world& scene, const bouncing& rule, const surface_rule& by_surface) {
  if (!by_surface) return {rule};
  return {rule, [&](const runtime_impact& contact, bouncing& there) {
            there = returned<bouncing>(call_back(*by_surface, scene.impact_of(contact)),
                                       "by_surface must return a Bouncing.");
          }};
}

result<bounce_end<>> bounce_in(const runtime_flight& self, const world_argument& given, const bouncing& rule,
                               const cast_options& options, const surface_rule& by_surface,
                               const listener& on_bounce) {
  const call_world scene{given};
  const auto tell = [&](const runtime_impact& contact, const vec& velocity) {
    if (on_bounce) call_back(*on_bounce, scene.impact_of(contact), velocity);
  };
  return bounce(self, *scene, bouncing_in(scene, rule, by_surface), tell, options);
}

/// The points of `draw(buffer, spacing)`, and its end. With a gap the buffer grows to what the line needs.
template <class Draw>
auto line_of(std::ptrdiff_t points, spacing::measure by, std::optional<double> gap, Draw draw) {
  constexpr std::ptrdiff_t most_points = 1'000'000;  // as many as the library counts
  if (points < 2 || points > most_points) check("points must be from 2 to 1,000,000.");
  if (by == spacing::measure::sag && !gap) check("The spacing 'sag' needs a gap.");
  auto buffer = std::make_unique<std::vector<vec>>(static_cast<std::size_t>(points));
  auto line = draw(*buffer, spacing{by, gap});
  if (line.points_needed() > buffer->size()) {
    buffer->resize(line.points_needed());
    line = draw(*buffer, spacing{by, gap});
  }
  if (!line) throw_error(line.error());
  const nb::capsule owner{buffer.get(),
                          [](void* kept) noexcept { delete static_cast<std::vector<vec>*>(kept); }};
  return std::pair{point_array{buffer.release()->data(), {line->points.size(), 3}, owner}, line->end};
}

void def_previews(nb::class_<runtime_flight>& type) {
  const auto def = [&](auto function, const char* doc, const auto&... arguments) {
    type.def("preview", function, arguments..., "points"_a = 100, "spacing"_a = spacing::measure::time,
             "gap"_a = nb::none(), doc);
  };
  using gap_size = std::optional<double>;
  def(
      [](const runtime_flight& self, double duration, std::ptrdiff_t points, spacing::measure by,
         gap_size gap) {
        return line_of(points, by, gap, [&](std::span<vec> buffer, spacing apart) {
          return preview(self, duration, buffer, apart);
        });
      },
      "Return the line of the first `duration` seconds in open air, as an array of points, and its end.\n\n"
      "The points are even in 'time' or in 'length'. A `gap`, in seconds or metres, takes the place of their "
      "number.\n"
      "With 'sag', they are as few as keep the line within `gap` of the curve.",
      "duration"_a, nb::kw_only());
  def(
      [](const runtime_flight& self, const world_argument& given, const cast_options& options,
         std::ptrdiff_t points, spacing::measure by, gap_size gap) {
        const call_world scene{given};
        auto [line, end] = line_of(points, by, gap, [&](std::span<vec> buffer, spacing apart) {
          return preview(self, *scene, buffer, apart, options);
        });
        return std::pair{std::move(line), scene.impact_of(end)};
      },
      "Return the line up to the first impact, and that impact, or None if the shot hits nothing.", "world"_a,
      nb::kw_only(), "options"_a = cast_options{});
  def(
      [](const runtime_flight& self, const world_argument& given, const bouncing& rule,
         const cast_options& options, const surface_rule& by_surface, std::ptrdiff_t points,
         spacing::measure by, gap_size gap) {
        const call_world scene{given};
        return line_of(points, by, gap, [&](std::span<vec> buffer, spacing apart) {
          return preview(self, *scene, bouncing_in(scene, rule, by_surface), buffer, apart, options);
        });
      },
      "Return the line through the shot's bounces, and how it ends.", "world"_a, "rule"_a, nb::kw_only(),
      "options"_a = cast_options{}, "by_surface"_a = nb::none());
}

void def_bouncing(nb::module_& scope) {
  def_record<bouncing>(
      scope, "Bouncing", "How a shot bounces, slides and rolls.",
      field{"restitution", &bouncing::restitution,
            "The share of its speed into a surface that it comes back with."},
      field{"friction", &bouncing::friction, "As `friction_law` takes it."},
      field{"fuse", &bouncing::fuse, "s from the launch to the end."},
      field{"most_bounces", &bouncing::most_bounces, "It ends on the hit after this many."},
      field{"inertia", &bouncing::inertia, "0.4 for a ball, and 0.5 for a disc. With 0 it cannot turn."},
      field{"rolling_resistance", &bouncing::rolling_resistance,
            "The force against rolling, over the weight."},
      field{"bounce_threshold", &bouncing::bounce_threshold, "m/s: a slower hit does not rebound."},
      field{"friction_law", &bouncing::friction_law,
            "A rigid body's, or a fixed share of the speed as in Unreal."});

  using end = bounce_end<>;
  def_record<end>(
      scope, "BounceEnd", "Where and why a bouncing shot ends.",
      field{"position", &end::position, "At the end."}, field{"velocity", &end::velocity, "At the end."},
      field{"time", &end::time, "s since the launch."}, field{"ending", &end::ending, "Why it ends."},
      field{"bounces", &end::bounces, "Sliding does not count."});
}

void def_points(nb::module_& scope) {
  using point = flight_point<>;
  def_record<point>(scope, "FlightPoint", "A shot's state at one moment.",
                    field{"position", &point::position, "Of the shot."},
                    field{"velocity", &point::velocity, "m/s."},
                    field{"time", &point::time, "s since the launch."});

  using pass = approach<>;
  def_record<pass>(
      scope, "Approach", "The moment at which a shot is nearest to an actor.",
      field{"distance", &pass::distance, "m."}, field{"time", &pass::time, "s since the launch."},
      field{"position", &pass::position, "Of the shot."}, field{"velocity", &pass::velocity, "Of the shot."},
      field{"offset", &pass::offset, "From the actor to the shot."});

  using lowest = lowest_pass<>;
  def_record<lowest>(scope, "LowestPass", "The point of a flight that is least high over the ground.",
                     field{"height", &lowest::height, "m over the ground straight below; negative under it."},
                     field{"position", &lowest::position, "Of the shot."},
                     field{"time", &lowest::time, "s since the launch."});
}

}  // namespace

void def_flight(nb::module_& scope) {
  def_points(scope);
  def_bouncing(scope);
  nb::class_<runtime_flight> type{scope, "Flight", "Where a launch goes. `Solver.fly` makes one."};
  type.def_prop_ro(
          "from_", [](const runtime_flight& self) { return self.launch().from; },
          "The muzzle is the weapon's `launch_height` above this.")
      .def_prop_ro(
          "velocity", [](const runtime_flight& self) { return self.launch().velocity; }, "m/s at the muzzle.")
      .def("at", &runtime_flight::at, "time"_a,
           "Return the state `time` seconds after the launch, in open air.")
      .def("apex", &runtime_flight::apex, "Return where the shot first stops rising.")
      .def("landing", &runtime_flight::landing, "height"_a = 0.0,
           "Return where the shot first comes down through a height.")
      .def("impact", &impact_in, "world"_a, nb::kw_only(), "options"_a = cast_options{},
           "Return where the shot first hits a world, or None.")
      .def("obstacle", &obstacle_in, "world"_a, "time"_a, nb::kw_only(), "options"_a = cast_options{},
           "Return what stops the shot before the target that it would reach at `time`, or None.")
      .def("bounce", &bounce_in, "world"_a, "rule"_a = bouncing{}, nb::kw_only(),
           "options"_a = cast_options{}, "by_surface"_a = nb::none(), "on_bounce"_a = nb::none(),
           "Follow the shot through its bounces, slides and rolls, and return its end.\n\n"
           "`by_surface(impact)` gives the rule at a contact, and may be asked twice about one.\n"
           "`on_bounce(impact, velocity_after)` hears of each bounce.")
      .def(
          "closest_approach",
          [](const runtime_flight& self, const vec& position, const vec& velocity, const vec& acceleration,
             double until) { return closest_approach(self, {position, velocity, acceleration}, until); },
          "position"_a, "velocity"_a = vec{}, "acceleration"_a = vec{}, nb::kw_only(),
          "until"_a = cast_options{}.until,
          "Return when the shot is nearest to an actor. Pass its impact's time as `until`, to end it there.")
      .def(
          "clearance",
          [](const runtime_flight& self, const owned_heightmap& ground, double time, double ignored) {
            return clearance(self, ground.view, time, ignored);
          },
          "ground"_a, "time"_a, nb::kw_only(), "ignored"_a = 0.0,
          "Return where the shot is least high over the ground, up to `time`, but for `ignored` metres at "
          "each end.");
  def_previews(type);
}

}  // namespace arcshot::python
