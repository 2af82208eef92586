// What stands behind an `arcshot_pool`.
#pragma once

#include <arcshot/pool.hpp>
#include <cstddef>
#include <memory>
#include <vector>

#include "convert.hpp"

namespace arcshot::c {

using pool_of_rounds = projectile_pool<std::uint64_t>;
using round_hit = projectile_hit<std::uint64_t, double, runtime_hit>;

struct stored_pool {
  explicit stored_pool(std::size_t capacity)
      : memory(pool_of_rounds::bytes_for(capacity)), rounds{memory}, types(rounds.capacity()) {}

  std::vector<std::byte> memory;
  pool_of_rounds rounds;
  std::vector<std::shared_ptr<runtime_projectile_type>> types;  ///< Of each slot's latest round.
  std::shared_ptr<stored_world> level;                          ///< Of the latest frame.
  const round_hit* hit = nullptr;                               ///< What `on_hit` is being asked about.
};

inline projectile_id from_c(const arcshot_projectile_id& id) { return {id.slot, id.generation}; }
inline arcshot_projectile_id to_c(const projectile_id& id) { return {id.slot, id.generation}; }

inline arcshot_projectile to_c(const projectile<std::uint64_t>& round) {
  return {to_c(round.id), round.data, to_c(round.position), to_c(round.velocity), round.time};
}

}  // namespace arcshot::c
