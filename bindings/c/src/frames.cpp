// Flies a pool's rounds, and asks the caller about their hits.
#include <arcshot/ext/runtime/detail/worlds.hpp>
#include <arcshot/materials.hpp>
#include <array>
#include <string_view>

#include "pool.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

hit_response response_of(const arcshot_hit_response& r) {
  switch (r.action) {
    case ARCSHOT_STOP:
      return hit_response::stop();
    case ARCSHOT_DEFLECT:
      return hit_response::deflect(from_c(r.velocity));
    case ARCSHOT_PASS_THROUGH:
      return hit_response::pass_through(from_c(r.velocity), r.thickness);
    case ARCSHOT_IGNORE:
      return hit_response::ignore();
    default:
      return {.fault = "response.action must be one of ARCSHOT_STOP to ARCSHOT_IGNORE."};
  }
}

/// The caller's two functions, as a pool takes them.
struct frame_events {
  stored_pool* pool;
  arcshot_frame frame;
  const callback_scope* scope;

  hit_response ask(const round_hit& hit, bool is_moving) const {
    if (frame.on_hit == nullptr) return hit_response::stop();
    const arcshot_projectile_hit told{to_c(hit.id), hit.data, to_c(hit), hit.time_left, is_moving ? 1 : 0};
    arcshot_hit_response response{};
    pool->hit = &hit;
    const int32_t answer = callback_scope::call(frame.on_hit, frame.context, &told, &response);
    pool->hit = nullptr;
    return answer < 0 ? hit_response::stop() : response_of(response);
  }

  hit_response operator()(const round_hit& hit) const { return ask(hit, false); }

  template <class... Parts>
  hit_response operator()(const projectile_hit<std::uint64_t, double, combined_hit<Parts...>>& hit) const {
    const auto& [on_level, on_moving] = hit.hit.parts;
    const runtime_impact contact{hit.position, hit.normal, hit.velocity, hit.time,
                                 on_level ? *on_level : *on_moving};
    return ask({contact, hit.id, hit.data, hit.time_left, hit.gauge}, !on_level);
  }

  void operator()(const projectile_expiry<std::uint64_t>& end) const {
    if (frame.on_expiry == nullptr) return;
    arcshot_expiry told{to_c(end), end.time_left, nullptr, ARCSHOT_OK};
    if (end.error) {
      const failure why = scope->unless_aborted(*end.error);
      told.message = why.message;
      told.status = static_cast<arcshot_status>(why.status);
    }
    callback_scope::call(frame.on_expiry, frame.context, &told);
  }
};

/// `fly(pool, level, moving, events)` gives an outcome. A world that the frame leaves out is null.
template <class Fly>
arcshot_status run_frame(arcshot_pool pool, const arcshot_frame* frame, const Fly& fly) {
  ARCSHOT_NEED(frame);
  ARCSHOT_HOLD(stored, stored_pool, pool);
  std::array<std::shared_ptr<stored_world>, 2> worlds;
  for (auto* place = worlds.data(); const arcshot_world world : {frame->level, frame->moving}) {
    if (world.id != 0) {
      ARCSHOT_HOLD(found, stored_world, world);
      *place = found;
    }
    ++place;
  }
  const callback_scope scope{true};
  return report(
      scope.unless_aborted(fly(*stored, worlds[0], worlds[1], frame_events{stored.get(), *frame, &scope})));
}

const runtime_world& scene_of(const std::shared_ptr<stored_world>& world) {
  static const runtime_world empty;
  return world ? world->scene : empty;
}

constexpr const char* not_in_a_hit = "Only a pool's on_hit may ask about the body that was hit.";

}  // namespace

arcshot_status arcshot_pool_advance(arcshot_pool pool, const arcshot_frame* frame) {
  return run_frame(
      pool, frame,
      [](stored_pool& stored, const auto& level, const auto& moving, const frame_events& events) {
        if (std::exchange(stored.level, level) != level) stored.rounds.static_world_changed();
        return detail::with_world(scene_of(level), [&](const auto& fixed) {
          const static_world unmoving{fixed};
          const auto advance = [&](const auto& scene) {
            return stored.rounds.advance(events.frame.seconds, scene, events, events);
          };
          return moving ? advance(unmoving.with(detail::chosen_cast{moving->scene})) : advance(unmoving);
        });
      });
}

arcshot_status arcshot_pool_catch_up(arcshot_pool pool, const arcshot_projectile_id* id,
                                     const arcshot_frame* frame) {
  ARCSHOT_NEED(id);
  return run_frame(
      pool, frame,
      [&](stored_pool& stored, const auto& level, const auto& moving, const frame_events& events) {
        const combined both{detail::chosen_cast{scene_of(level)}, detail::chosen_cast{scene_of(moving)}};
        return stored.rounds.catch_up(from_c(*id), events.frame.seconds, both, events, events);
      });
}

arcshot_status arcshot_material_named(const char* name, arcshot_material* material) {
  ARCSHOT_NEED(material);
  ARCSHOT_NEED(name);
  using namespace materials;
  static constexpr std::array<std::pair<std::string_view, arcshot::material>, 7> known{
      {{"default", {}},
       {"glass", glass},
       {"wood", wood},
       {"brick", brick},
       {"concrete", concrete},
       {"steel", steel},
       {"soil", soil}}};
  for (const auto& [its_name, m] : known) {
    if (its_name != name) continue;
    *material = {m.ricochet_angle.radians(),
                 m.kept_across,
                 m.kept_along,
                 m.resistance.value_or(0),
                 m.sheet_thickness.value_or(0),
                 m.resistance ? 1 : 0,
                 m.sheet_thickness ? 1 : 0};
    return ARCSHOT_OK;
  }
  return refuse("A material's name must be default, glass, wood, brick, concrete, steel or soil.");
}

arcshot_status arcshot_pool_ricochet_or_penetrate(arcshot_pool pool, const arcshot_material* material,
                                                  double power, arcshot_hit_response* response) {
  ARCSHOT_NEED(response);
  ARCSHOT_NEED(material);
  ARCSHOT_FIND(stored, stored_pool, pool);
  if (stored->hit == nullptr) return refuse(not_in_a_hit);
  const arcshot_material& m = *material;
  const arcshot::material surface{radians(m.ricochet_angle), m.kept_across, m.kept_along,
                                  m.is_penetrable != 0 ? std::optional{m.resistance} : std::nullopt,
                                  m.is_sheet != 0 ? std::optional{m.sheet_thickness} : std::nullopt};
  const hit_response answer = ricochet_or_penetrate(*stored->hit, surface, power);
  if (answer.fault != nullptr) return refuse(answer.fault);
  static_assert(static_cast<int>(hit_action::pass_through) == ARCSHOT_PASS_THROUGH);
  *response = {to_c(answer.velocity.value_or(vec3<double>{})), answer.thickness,
               static_cast<int32_t>(answer.action)};
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_thickness(arcshot_pool pool, double most, double* thickness) {
  ARCSHOT_NEED(thickness);
  ARCSHOT_FIND(stored, stored_pool, pool);
  if (stored->hit == nullptr) return refuse(not_in_a_hit);
  if (!detail::is_between(most, 0, 1e12)) return refuse("most must be a number from 0 to 1e12.");
  const std::optional<double> found = stored->hit->thickness(most);
  if (!found) return fail(ARCSHOT_OUT_OF_RANGE, "The body is thicker than that.");
  *thickness = *found;
  return ARCSHOT_OK;
}
