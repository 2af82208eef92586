// A pool's slots, laid out in the caller's bytes. A round keeps its slot for life.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

#include "round.hpp"

namespace arcshot::detail {

template <class Data>
class slots {
 public:
  enum class use : std::uint8_t { flying, just_ended, free };

  struct slot {
    std::uint32_t generation;
    std::uint32_t next;  ///< In its list, once it has ended.
    slots::use use;
    round_state shot;
    Data data;
  };

  static constexpr std::size_t most = 0x7FFF'FFFF;

  static constexpr std::size_t bytes_for(std::size_t capacity) {
    return capacity > smaller_of(most, (SIZE_MAX - alignof(slot)) / bytes_each)
               ? SIZE_MAX
               : alignof(slot) - 1 + capacity * bytes_each;
  }

  slots() = default;
  explicit slots(std::span<std::byte> memory) {
    if (memory.size() < bytes_for(1)) return;
    capacity_ = static_cast<std::uint32_t>(smaller_of((memory.size() - bytes_for(0)) / bytes_each, most));
    const std::size_t padding = (0 - std::bit_cast<std::uintptr_t>(memory.data())) % alignof(slot);
    slots_ = reinterpret_cast<slot*>(memory.data() + padding);
    due_ = reinterpret_cast<double*>(slots_ + capacity_);
    bounds_ = reinterpret_cast<way_bounds*>(due_ + capacity_);
  }

  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// No slot from here on has ever been taken.
  [[nodiscard]] std::uint32_t used() const { return used_; }

  [[nodiscard]] slot& operator[](std::uint32_t index) const { return slots_[index]; }
  [[nodiscard]] projectile_id id_of(std::uint32_t index) const { return {index, slots_[index].generation}; }

  /// When a slot next needs work in a static world, on the pool's clock; `never` if it holds no round. These
  /// lie side by side, so that a frame reads nothing else of most rounds.
  [[nodiscard]] double& due(std::uint32_t index) const { return due_[index]; }
  [[nodiscard]] way_bounds& bounds(std::uint32_t index) const { return bounds_[index]; }

  /// Lists the slots from `first` up to `end` that are due by `time`, with no branch to guess, and counts
  /// them. `list` needs room for all.
  std::uint32_t list_due(std::uint32_t first, std::uint32_t end, double time, std::uint32_t* list) const {
    std::size_t count = 0;
    ARCSHOT_UNROLL
    for (std::size_t index = first; index < end; ++index) {
      list[count] = static_cast<std::uint32_t>(index);
      count += time >= due_[index] ? 1 : 0;
    }
    return static_cast<std::uint32_t>(count);
  }

  /// Asks the processor for the first `Bytes` of a round, which few frames touch and so no cache holds.
  template <std::size_t Bytes>
  ARCSHOT_INLINE void prefetch([[maybe_unused]] std::uint32_t index) const {
#if defined(__GNUC__)
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t bytes = Bytes + cache_line;
    if (index >= used_) return;
    const auto* const start = reinterpret_cast<const char*>(slots_ + index);
    ARCSHOT_UNROLL
    for (std::size_t offset = 0; offset < bytes; offset += cache_line) __builtin_prefetch(start + offset);
#endif
  }

  /// How many slots ahead to ask, in a loop over all of them.
  static constexpr std::uint32_t lead = 8;

  [[nodiscard]] slot* find(projectile_id id) const {
    const bool is_flying = id.slot < used_ && id_of(id.slot) == id && slots_[id.slot].use == use::flying;
    return is_flying ? slots_ + id.slot : nullptr;
  }

  /// There must be room. A round that has just ended is the last to give up its slot.
  projectile_id take(const Data& data) {
    const bool is_new = free_ == none && used_ < capacity_;
    std::uint32_t& list = free_ != none ? free_ : just_ended_;
    const std::uint32_t index = is_new ? used_++ : std::exchange(list, slots_[list].next);
    const std::uint32_t generation =
        is_new || slots_[index].generation == none ? 1 : slots_[index].generation + 1;
    const Data copy = data;  // it may be that of the slot's last round
    ::new (static_cast<void*>(slots_ + index)) slot{generation, none, use::flying, {}, copy};
    ::new (static_cast<void*>(due_ + index)) double{-never};
    ::new (static_cast<void*>(bounds_ + index)) way_bounds{};
    ++size_;
    return {index, generation};
  }

  /// The slot keeps its contents until `free_the_ended`, unless the pool has no other.
  void release(std::uint32_t index) {
    slots_[index].use = use::just_ended;
    slots_[index].next = std::exchange(just_ended_, index);
    due_[index] = never;
    --size_;
  }

  void free_the_ended() {
    while (just_ended_ != none) {
      const std::uint32_t index = std::exchange(just_ended_, slots_[just_ended_].next);
      slots_[index].use = use::free;
      slots_[index].next = std::exchange(free_, index);
    }
  }

 private:
  static constexpr std::uint32_t none = 0xFFFF'FFFF;
  static constexpr std::size_t bytes_each = sizeof(slot) + sizeof(double) + sizeof(way_bounds);

  static constexpr std::size_t smaller_of(std::size_t a, std::size_t b) { return a < b ? a : b; }

  slot* slots_ = nullptr;
  double* due_ = nullptr;
  way_bounds* bounds_ = nullptr;
  std::uint32_t capacity_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t used_ = 0;
  std::uint32_t free_ = none;
  std::uint32_t just_ended_ = none;
};

}  // namespace arcshot::detail
