// Lets a pool treat a heightmap as a static world for as long as its samples stay the same.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "../cast/geometry.hpp"
#include "../cast/height_field.hpp"

namespace arcshot::detail {

/// A heightmap whose summit and fingerprint are known.
template <class Sample>
struct surveyed_ground {
  height_field<Sample> field;

  [[nodiscard]] shape_geometry<height_field_shape<Sample>> geometry(const cast_setting& shot) const {
    return {{&field, shot}};
  }
};

class ground_watch {
 public:
  /// Once a frame. It is empty if casting all the `rounds` is the quicker way.
  template <class Sample>
  std::optional<surveyed_ground<Sample>> still_ground(const height_field<Sample>& field, std::size_t rounds) {
    // A view from `with_summit` is made again whenever the ground rises.
    if (field.fingerprint() != 0) return {{field}};
    const bool is_worth_reading = rounds > 0 && field.sample_bytes() / bytes_for_a_cast < rounds;
    const std::uint64_t fingerprint = is_worth_reading ? field.hash() : 0;
    if (std::exchange(fingerprint_, fingerprint) != fingerprint || fingerprint == 0) still_frames_ = 0;
    if (still_frames_ <= frames_to_wait) {
      if (++still_frames_ <= frames_to_wait) return std::nullopt;
      summit_ = field.highest_ground();
    }
    surveyed_ground<Sample> ground{field};
    ground.field.set_survey(summit_, fingerprint);
    return ground;
  }

 private:
  /// About this many can be hashed in the time of one round's cast.
  static constexpr std::size_t bytes_for_a_cast = 1024;
  /// Casting a round ahead costs as much as casting it in about this many frames, and the next change of the
  /// ground wastes that.
  static constexpr int frames_to_wait = 8;

  std::uint64_t fingerprint_ = 0;
  double summit_ = unbounded;
  int still_frames_ = 0;
};

}  // namespace arcshot::detail
