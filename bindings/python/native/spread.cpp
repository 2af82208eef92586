// How shots scatter, and their chance to hit.
#include <nanobind/stl/variant.h>

#include "parts.hpp"
#include "record.hpp"
#include "solver.hpp"
#include "world.hpp"

ARCSHOT_CHOICES(spread_shape, "normal", "cone");

namespace arcshot::python {
namespace {

result<double> chance_of(const gun_solver& self, const solution& shot, const spread& error,
                         const any_target& target, const std::optional<world_argument>& given,
                         const cast_options& options, std::uint32_t shots) {
  if (!given) return hit_chance(self.gun, shot.wanted, shot, error, target);
  const call_world scene{*given};
  return hit_chance(self.gun, shot.wanted, shot, error, target, *scene, {options, shots});
}

}  // namespace

void def_spread(nb::module_& scope) {
  def_record<spread>(
      scope, "Spread", "How a weapon's shots scatter around its aim.",
      field{"horizontal", &spread::horizontal, "Degrees to either side of the barrel."},
      field{"vertical", &spread::vertical, "Degrees above and below the barrel."},
      field{"speed", &spread::speed, "A standard deviation, as a share of the speed: 0.01 is 1%."},
      field{"shape", &spread::shape,
            "The angles are standard deviations, or the half widths of an even cone."});

  def_record<disc<>>(
      scope, "Disc", "A flat target, which is hit from either side.",
      field{"centre", &disc<>::centre, "Its middle."}, field{"radius", &disc<>::radius, "m."},
      field{"normal", &disc<>::normal, "Of any length. Zero turns the disc to face the muzzle."});

  def_record<blast<>>(
      scope, "Blast", "A target that is hit by any shot that lands near enough.",
      field{"centre", &blast<>::centre, "Where it stands."},
      field{"radius", &blast<>::radius, "m: how near."},
      field{"normal", &blast<>::normal, "Of the ground there, in open air. Zero means level."});

  using zone = ellipse<>;
  def_record<zone>(scope, "Ellipse", "A beaten zone.", field{"centre", &zone::centre, "Its middle."},
                   field{"major_axis", &zone::major_axis, "A unit vector."},
                   field{"minor_axis", &zone::minor_axis, "A unit vector."},
                   field{"major_radius", &zone::major_radius, "m."},
                   field{"minor_radius", &zone::minor_radius, "m."})
      .def("point_at", &zone::point_at, "turn"_a,
           "Return the point of the outline `turn` degrees from the major axis.");
}

void def_chances(nb::class_<gun_solver>& type) {
  const cover_options cover;
  type.def("hit_chance", &chance_of, "shot"_a, "spread"_a, "target"_a, "world"_a = nb::none(), nb::kw_only(),
           "options"_a = cover.casts, "shots"_a = cover.shots,
           "Return the chance, from 0 to 1, that a solution hits `target`, right to a percentage point.\n\n"
           "The target is given where it is now, and moves as the aim was told. With a `world`, up to "
           "`shots` are flown\n"
           "through it, and one that hits it first is a miss.")
      .def(
          "beaten_zone",
          [](const gun_solver& self, const solution& shot, const spread& error, double share,
             const vec& normal, bool faces_shot) {
            return beaten_zone(self.gun, shot.wanted, shot, error, {share, normal, faces_shot});
          },
          "shot"_a, "spread"_a, nb::kw_only(), "share"_a = zone_options{}.share, "normal"_a = vec{},
          "faces_shot"_a = false,
          "Return the ellipse that holds `share` of the shots, on a plane through the aim point.\n\n"
          "The plane is level, unless it has a `normal` or faces the arriving shot.")
      .def(
          "draw_shot",
          [](const gun_solver& self, const solution& shot, const spread& error, std::uint64_t seed) {
            return self.gun.fly(value_of(draw_shot(self.gun, shot.wanted, shot, error, seed)));
          },
          "shot"_a, "spread"_a, "seed"_a,
          "Return the flight of one shot with a random error. A seed gives the same shot on every machine.");
}

}  // namespace arcshot::python
