#include "world.hpp"

#include "callback.hpp"
#include "heightmap.hpp"
#include "parts.hpp"
#include "record.hpp"

namespace arcshot::python {
namespace {

nb::handle impact_type;  // never released, so it outlives every call

bool is_list(nb::handle source) { return PyList_Check(source.ptr()) || PyTuple_Check(source.ptr()); }

bool is_part(nb::handle source) {
  return nb::isinstance<plane<>>(source) || nb::isinstance<sphere<>>(source) ||
         nb::isinstance<box<>>(source) || nb::isinstance<owned_heightmap>(source) ||
         PyCallable_Check(source.ptr()) != 0;
}

}  // namespace

bool is_world(nb::handle source) noexcept { return is_list(source) || is_part(source); }

call_world::call_world(const world_argument& given) {
  if (!is_list(given.source)) {
    add(given.source);
    return;
  }
  for (const nb::handle part : given.source) add(part);
}

void call_world::add(nb::handle part) {
  constexpr const char* demand =
      "A part of a world must be a Plane, a Sphere, a Box, a Heightmap or a function.";
  if (!is_part(part)) throw nb::type_error(demand);
  if (nb::isinstance<plane<>>(part)) {
    scene_.planes.push_back(returned<plane<>>(part, demand));
    bodies(world_part::plane).push_back(nb::borrow(part));
  } else if (nb::isinstance<sphere<>>(part)) {
    scene_.spheres.push_back(returned<sphere<>>(part, demand));
    bodies(world_part::sphere).push_back(nb::borrow(part));
  } else if (nb::isinstance<box<>>(part)) {
    scene_.boxes.push_back(returned<box<>>(part, demand));
    bodies(world_part::box).push_back(nb::borrow(part));
  } else if (nb::isinstance<owned_heightmap>(part)) {
    scene_.heightmaps.push_back(returned<const owned_heightmap&>(part, demand).view);
    bodies(world_part::heightmap).push_back(nb::borrow(part));
  } else {
    if (scene_.cast) check("A world has at most one cast; let one function ask the others.");
    scene_.cast = [this, cast = nb::borrow(part)](const vec& from, const vec& to, double radius) {
      return hit_of(radius > 0 ? call_back(cast, from, to, radius) : call_back(cast, from, to));
    };
  }
}

std::optional<runtime_hit> call_world::hit_of(const nb::object& answer) {
  constexpr const char* demand = "A cast must return None, or a Hit of a fraction and a normal.";
  if (answer.is_none()) return std::nullopt;
  const std::size_t size = nb::isinstance<nb::tuple>(answer) ? nb::borrow<nb::tuple>(answer).size() : 0;
  if (size != 2 && size != 3) throw nb::type_error(demand);
  const auto parts = nb::borrow<nb::tuple>(answer);
  std::vector<nb::object>& seen = bodies(world_part::cast);
  const nb::object body = size == 3 ? nb::borrow(parts[2]) : nb::none();
  if (seen.empty() || !seen.back().is(body)) seen.push_back(body);
  return runtime_hit{returned<double>(parts[0], demand), returned<vec>(parts[1], demand),
                     std::ssize(seen) - 1};
}

python_impact call_world::impact_of(const runtime_impact& contact) const {
  const std::vector<nb::object>& known = bodies_[static_cast<std::size_t>(contact.hit.part)];
  const auto index = static_cast<std::size_t>(contact.hit.id);
  return {impact_type(contact.position, contact.normal, contact.velocity, contact.time,
                      index < known.size() ? known[index] : nb::none())};
}

std::optional<python_impact> call_world::impact_of(const std::optional<runtime_impact>& contact) const {
  return contact ? std::optional{impact_of(*contact)} : std::nullopt;
}

void def_shapes(nb::module_& scope) {
  impact_type = nb::object{nb::module_::import_("arcshot.hits").attr("Impact")}.release();

  def_record<plane<>>(
      scope, "Plane", "Endless, and it stops shots from either side. `Plane()` is level ground.",
      field{"point", &plane<>::point, "Any point of it."},
      field{"normal", &plane<>::normal, "Of any length. If it is left out, it is the solver's up."});

  def_record<sphere<>>(scope, "Sphere", "A solid ball.", field{"centre", &sphere<>::centre, "Its middle."},
                       field{"radius", &sphere<>::radius, "m."});

  def_record<box<>>(
      scope, "Box", "A solid box. A half size of zero makes a wall of no thickness.",
      field{"centre", &box<>::centre, "Its middle."},
      field{"half_size", &box<>::half_size, "m along x, y and z, or along `axes` if it is turned."},
      field{"axes", &box<>::axes, "For a turned box."});

  def_record<cast_options>(
      scope, "CastOptions", "How a shot is flown through a world.",
      field{"margin", &cast_options::margin,
            "Metres, in any unit: the furthest that something may reach into the flight without a cast "
            "finding it."},
      field{"until", &cast_options::until, "s: the flight ends here, or at the weapon's `max_flight_time`."},
      field{"target_radius", &cast_options::target_radius,
            "m: a hit this near to the target is no obstacle."},
      field{"radius", &cast_options::radius,
            "m: the shot is a ball, and positions are those of its centre."});
}

}  // namespace arcshot::python
