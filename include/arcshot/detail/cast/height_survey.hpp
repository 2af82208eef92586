// Questions about many samples of a height grid at once, which read them in rows and look at no triangle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "height_grid.hpp"

namespace arcshot::detail {

/// Tells whether memory has changed, about as fast as that can be read. Each step can be undone, so a change
/// to one word always shows. It is not the same on every machine.
class memory_hash {
 public:
  ARCSHOT_INLINE void add(const void* memory, std::size_t size) {
    const auto* bytes = static_cast<const unsigned char*>(memory);
    for (; size >= sizeof lanes_; size -= sizeof lanes_, bytes += sizeof lanes_) {
      ARCSHOT_UNROLL
      for (std::size_t i = 0; i < lanes_.size(); ++i) lanes_[i] = mixed(lanes_[i], word_at(bytes + i * word));
    }
    for (; size >= word; size -= word, bytes += word) rest_ = mixed(rest_, word_at(bytes));
    for (; size > 0; --size, ++bytes) rest_ = mixed(rest_, *bytes);
  }

  /// Never 0.
  [[nodiscard]] std::uint64_t value() const {
    constexpr std::uint64_t golden = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio
    std::uint64_t all = rest_;
    for (const std::uint64_t lane : lanes_) all = mixed(all * golden, lane);
    return all != 0 ? all : 1;
  }

 private:
  static constexpr std::size_t word = sizeof(std::uint64_t);

  ARCSHOT_INLINE static std::uint64_t word_at(const unsigned char* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, word);
    return value;
  }

  /// Shifts and sums, since SSE2 and NEON cannot multiply words this wide.
  ARCSHOT_INLINE static std::uint64_t mixed(std::uint64_t hash, std::uint64_t next) {
    hash += next;
    hash ^= hash >> 29U;
    return hash + (hash << 17U);
  }

  std::array<std::uint64_t, 16> lanes_{};
  std::uint64_t rest_ = 0;
};

template <class Sample>
ARCSHOT_INLINE void add_samples(const height_grid<Sample>& grid, memory_hash& hash) {
  const auto row_size = static_cast<std::size_t>(grid.east_cells + 1) * sizeof(Sample);
  for (std::ptrdiff_t row = 0; row <= grid.north_cells; ++row)
    hash.add(grid.south_west + row * grid.north_stride, row_size);
}

/// The height of the highest sample that has data.
template <class Sample>
double summit_of(const height_grid<Sample>& grid) {
  double summit = -unbounded;
  Sample top = std::numeric_limits<Sample>::lowest();
  for (std::ptrdiff_t row = 0; row <= grid.north_cells; ++row) {
    const Sample* const line = grid.south_west + row * grid.north_stride;
    for (std::ptrdiff_t column = 0; column <= grid.east_cells; ++column) {
      if (line[column] < top || (line[column] == top && summit > -unbounded)) [[likely]]
        continue;
      if (const std::optional<double> height = grid.sample(column, row)) {
        top = line[column];
        summit = *height;
      }
    }
  }
  return summit;
}

/// Whether a short segment is above all the samples that shape the ground within `aside` cells of it. False
/// tells nothing. No branch depends on one sample, so the reads for many segments overlap.
template <class Sample>
ARCSHOT_INLINE bool is_above_samples(const height_grid<Sample>& grid, const vec& from, const vec& to,
                                     double aside) {
  constexpr std::ptrdiff_t side = 4;  // samples: a bullet's frame, over cells of a few metres
  constexpr double cells = side - 1;
  const double west = smaller(from.x, to.x) - aside, south = smaller(from.y, to.y) - aside;
  const bool is_on_map = west >= 0 && south >= 0 && west + cells <= static_cast<double>(grid.east_cells) &&
                         south + cells <= static_cast<double>(grid.north_cells);
  if (!is_on_map) return false;
  const auto column = static_cast<std::ptrdiff_t>(west), row = static_cast<std::ptrdiff_t>(south);
  if (larger(larger(from.x, to.x) - static_cast<double>(column),
             larger(from.y, to.y) - static_cast<double>(row)) +
          aside >
      cells)
    return false;
  std::array<Sample, side> tops;
  tops.fill(std::numeric_limits<Sample>::lowest());
  const Sample* line = grid.south_west + row * grid.north_stride + column;
  ARCSHOT_UNROLL
  for (std::ptrdiff_t north = 0; north < side; ++north) {
    ARCSHOT_UNROLL
    for (std::size_t east = 0; east < tops.size(); ++east) {
      const Sample each = (line + north * grid.north_stride)[east];
      tops[east] = each > tops[east] ? each : tops[east];
    }
  }
  const double top = larger(larger(static_cast<double>(tops[0]), static_cast<double>(tops[1])),
                            larger(static_cast<double>(tops[2]), static_cast<double>(tops[3])));
  return top * grid.scale + grid.offset < smaller(from.z, to.z);
}

}  // namespace arcshot::detail
