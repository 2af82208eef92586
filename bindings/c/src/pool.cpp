// A pool's rounds. frames.cpp flies them.
#include "pool.hpp"

using namespace arcshot;
using namespace arcshot::c;

namespace {

arcshot_status no_such_round() {
  return fail(ARCSHOT_OUT_OF_RANGE, "The round has ended, or is not of this pool.");
}

}  // namespace

arcshot_status arcshot_projectile_type_create(arcshot_solver solver,
                                              const arcshot_projectile_options* options,
                                              arcshot_projectile_type* type) {
  ARCSHOT_NEED(type);
  type->id = 0;
  ARCSHOT_FIND(gun, runtime_solver, solver);
  const arcshot_projectile_options given = options != nullptr ? *options : arcshot_projectile_options{};
  if (given.guidance != ARCSHOT_LEAD && given.guidance != ARCSHOT_PURSUIT)
    return refuse("options.guidance must be ARCSHOT_LEAD or ARCSHOT_PURSUIT.");
  const homing steering{radians(given.turn_rate),
                        given.guidance == ARCSHOT_LEAD ? guidance::lead : guidance::pursuit};
  return allocating([&] {
    auto made = std::make_shared<runtime_projectile_type>(*gun, projectile_options{given.radius, steering});
    return made->fault() != nullptr ? refuse(made->fault()) : store(std::move(made), type->id);
  });
}

arcshot_status arcshot_projectile_type_destroy(arcshot_projectile_type type) {
  return destroy<runtime_projectile_type>(type.id);
}

arcshot_status arcshot_pool_create(int32_t capacity, arcshot_pool* pool) {
  ARCSHOT_NEED(pool);
  pool->id = 0;
  constexpr int32_t most_rounds = 16'000'000;  // gigabytes
  if (capacity < 0 || capacity > most_rounds) return refuse("capacity must be from 0 to 16 million.");
  return allocating([&] { return store(std::make_shared<stored_pool>(capacity), pool->id); });
}

arcshot_status arcshot_pool_destroy(arcshot_pool pool) { return destroy<stored_pool>(pool.id); }

arcshot_status arcshot_pool_spawn(arcshot_pool pool, arcshot_projectile_type type, const arcshot_spawn* spawn,
                                  arcshot_projectile_id* id) {
  ARCSHOT_NEED(spawn);
  ARCSHOT_FIND(stored, stored_pool, pool);
  ARCSHOT_FIND(kind, runtime_projectile_type, type);
  const spawn_options options{spawn->has_lifetime != 0 ? spawn->lifetime : spawn_options{}.lifetime,
                              spawn->age};
  const result<projectile_id> made = stored->rounds.spawn(*kind, from_c(spawn->launch), spawn->data, options);
  if (!made) return report(made);
  if (auto& kept = stored->types[made->slot]; kept.get() != kind)
    kept = share<runtime_projectile_type>(type.id);
  if (id != nullptr) *id = to_c(*made);
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_level_changed(arcshot_pool pool) {
  ARCSHOT_FIND(stored, stored_pool, pool);
  stored->rounds.static_world_changed();
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_set_target(arcshot_pool pool, const arcshot_projectile_id* id,
                                       const arcshot_vec3* position, const arcshot_vec3* velocity) {
  ARCSHOT_NEED(id);
  ARCSHOT_FIND(stored, stored_pool, pool);
  const state<double> target{or_default(position), or_default(velocity)};
  return report(
      stored->rounds.set_target(from_c(*id), position != nullptr ? std::optional{target} : std::nullopt));
}

arcshot_status arcshot_pool_remove(arcshot_pool pool, const arcshot_projectile_id* id) {
  ARCSHOT_NEED(id);
  ARCSHOT_FIND(stored, stored_pool, pool);
  return stored->rounds.remove(from_c(*id)) ? ARCSHOT_OK : no_such_round();
}

arcshot_status arcshot_pool_clear(arcshot_pool pool) {
  ARCSHOT_FIND(stored, stored_pool, pool);
  stored->rounds.clear();
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_find(arcshot_pool pool, const arcshot_projectile_id* id,
                                 arcshot_projectile* round) {
  ARCSHOT_NEED(round);
  ARCSHOT_NEED(id);
  ARCSHOT_FIND(stored, stored_pool, pool);
  const auto found = stored->rounds.find(from_c(*id));
  if (!found) return no_such_round();
  *round = to_c(*found);
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_list(arcshot_pool pool, arcshot_projectile* rounds, int32_t capacity,
                                 int32_t* count) {
  ARCSHOT_NEED(count);
  ARCSHOT_NEED_ARRAY(rounds, capacity);
  ARCSHOT_FIND(stored, stored_pool, pool);
  int32_t listed = 0;
  if (capacity > 0)
    stored->rounds.for_each([&](const auto& round) {
      if (listed < capacity) rounds[listed++] = to_c(round);
    });
  *count = static_cast<int32_t>(stored->rounds.size());
  return ARCSHOT_OK;
}

arcshot_status arcshot_pool_near_passes(arcshot_pool pool, const arcshot_vec3* point, double radius,
                                        arcshot_near_pass* passes, int32_t capacity, int32_t* count) {
  ARCSHOT_NEED(count);
  ARCSHOT_NEED(point);
  ARCSHOT_NEED_ARRAY(passes, capacity);
  ARCSHOT_FIND(stored, stored_pool, pool);
  *count = 0;
  return report(stored->rounds.near_passes(from_c(*point), radius, [&](const auto& pass) {
    if (*count < capacity) passes[*count] = {to_c(pass), pass.distance, pass.is_closest ? 1 : 0};
    ++*count;
  }));
}
