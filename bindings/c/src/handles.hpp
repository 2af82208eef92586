// Handles: numbers that stand for objects, so that a stale one can be told from a live one.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "calls.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): they declare their arguments
/// Declares `name`, a pointer to the `type` behind a handle, or else returns from the call.
#define ARCSHOT_FIND(name, type, handle)                    \
  auto* const name = ::arcshot::c::find<type>((handle).id); \
  if ((name) == nullptr)                                    \
  return ::arcshot::c::stale(#handle " is not a live handle: create one, or do not destroy it yet.")

/// The same for a call that calls back. It shares the object, which a callback may then set or destroy.
#define ARCSHOT_HOLD(name, type, handle)    \
  ARCSHOT_FIND(name##_found, type, handle); \
  const std::shared_ptr<type> name = ::arcshot::c::share<type>((handle).id)
// NOLINTEND(bugprone-macro-parentheses)

namespace arcshot::c {

/// An id is a slot's index, under a count of that slot's uses. A slot whose count is spent is retired.
struct slot {
  static constexpr unsigned index_bits = 22;  // four million live handles, and 1,023 uses of each slot
  static constexpr std::uint32_t index_mask = (1U << index_bits) - 1;

  std::atomic<std::uint32_t> id = 0;  ///< 0 while it is free.
  const void* kind = nullptr;
  std::shared_ptr<void> object;
};

/// Slots come in blocks that never move, so finding one takes no lock.
inline constexpr std::uint32_t block_size = 2048;
inline constinit std::array<std::atomic<slot*>, (slot::index_mask + 1) / block_size> blocks{};

/// Its address tells one type from another. It is not const, so that no linker merges two.
template <class Object>
inline char kind_of = 0;

inline slot* slot_of(std::uint32_t id, const void* kind) {
  slot* const block = blocks[(id & slot::index_mask) / block_size].load(std::memory_order_acquire);
  if (block == nullptr || id == 0) return nullptr;
  slot& place = block[id % block_size];
  return place.id.load(std::memory_order_acquire) == id && place.kind == kind ? &place : nullptr;
}

inline arcshot_status stale(const char* message) { return fail(ARCSHOT_INVALID_HANDLE, message); }

arcshot_status add_slot(std::shared_ptr<void> object, const void* kind, std::uint32_t& id);
arcshot_status free_slot(std::uint32_t id, const void* kind);

template <class Object>
Object* find(std::uint32_t id) {
  const slot* const place = slot_of(id, &kind_of<Object>);
  return place != nullptr ? static_cast<Object*>(place->object.get()) : nullptr;
}

/// The handle must be live.
template <class Object>
std::shared_ptr<Object> share(std::uint32_t id) {
  return std::static_pointer_cast<Object>(slot_of(id, &kind_of<Object>)->object);
}

/// Gives `object` the handle `id`, which must be live, or a new one if that is 0.
template <class Object>
arcshot_status store(std::shared_ptr<Object> object, std::uint32_t& id) {
  if (id == 0) return add_slot(std::move(object), &kind_of<Object>, id);
  slot_of(id, &kind_of<Object>)->object = std::move(object);
  return ARCSHOT_OK;
}

template <class Object>
arcshot_status destroy(std::uint32_t id) {
  return free_slot(id, &kind_of<Object>);
}

}  // namespace arcshot::c
