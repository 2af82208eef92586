#include "handles.hpp"

#include <mutex>
#include <vector>

namespace arcshot::c {
namespace {

struct free_slots {
  std::mutex lock;
  std::vector<std::uint32_t> next_ids;  ///< Of the slots that have been freed.
  std::uint32_t first_unused = 0;
};

/// Never destroyed: a garbage collector may free a handle while the process exits.
free_slots& slots() {
  static auto* const all = new free_slots;
  return *all;
}

constexpr std::uint32_t one_use = slot::index_mask + 1;

}  // namespace

arcshot_status add_slot(std::shared_ptr<void> object, const void* kind, std::uint32_t& id) {
  free_slots& all = slots();
  const std::scoped_lock guard{all.lock};
  if (all.next_ids.empty()) {
    if (all.first_unused > slot::index_mask)
      return fail(ARCSHOT_OUT_OF_MEMORY, "Four million handles are live; destroy those that are done with.");
    if (all.first_unused % block_size == 0) {
      all.next_ids.reserve(all.first_unused + block_size);  // so that freeing never allocates
      blocks[all.first_unused / block_size].store(new slot[block_size], std::memory_order_release);
    }
    all.next_ids.push_back(one_use + all.first_unused++);
  }
  id = all.next_ids.back();
  all.next_ids.pop_back();
  slot& place = blocks[(id & slot::index_mask) / block_size].load()[id % block_size];
  place.kind = kind;
  place.object = std::move(object);
  place.id.store(id, std::memory_order_release);
  return ARCSHOT_OK;
}

arcshot_status free_slot(std::uint32_t id, const void* kind) {
  free_slots& all = slots();
  const std::scoped_lock guard{all.lock};
  slot* const place = slot_of(id, kind);
  if (place == nullptr)
    return stale("The handle is not live: it was never created, or is destroyed already.");
  place->id.store(0, std::memory_order_release);
  place->object.reset();
  if (id + one_use > id) all.next_ids.push_back(id + one_use);
  return ARCSHOT_OK;
}

}  // namespace arcshot::c
