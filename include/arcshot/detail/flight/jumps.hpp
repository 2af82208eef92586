// Looks for the jumps of a force that does not name them.
#pragma once

#include <array>
#include <cstddef>

#include "field.hpp"

namespace arcshot::detail {

/// A force is sampled at least this often: every 0.025 s, plus a twentieth of the time flown.
constexpr double longest_unseen(double time) { return 0.025 + 0.05 * time; }

/// A panel that starts at `time` and lasts no longer than this needs no samples but its nodes and those of
/// its check. The widest gap between those is a ninth of it.
constexpr double longest_seen_whole(double time) { return 9 * longest_unseen(time); }

/// Whether a force jumps along a stretch of a flight, whose positions at the Lobatto nodes are `course`. It
/// is sampled at one velocity, so that only a jump makes two neighbouring changes differ by much.
template <force Force>
bool jumps_along(const field<Force>& forces, double from, double duration, const vec3<nodes>& course) {
  // The gaps between samples grow by one factor, so eight of them do too.
  constexpr double growth = 1 + (longest_unseen(1) - longest_unseen(0));
  static constexpr node_row offsets = [] {
    node_row sums{};
    for (std::size_t i = 1; i < node_count; ++i) sums[i] = sums[i - 1] * growth + 1;
    return sums;
  }();
  const double per_duration = 1 / duration;
  vec velocity = (at_node(course, node_count - 1) - at_node(course, 0)) * per_duration;
  double start = longest_unseen(from) / 2;
  nodes wait;
  // Calls `take(index, force)` for the eight samples from `start` on, while it returns true.
  const auto sample = [&](auto take) ARCSHOT_INLINE_LAMBDA {
    wait = smaller(start + nodes{offsets} * longest_unseen(from + start), duration);
    vec3<nodes> position = lobatto_weights_at(wait * per_duration) * course;
    ARCSHOT_UNROLL
    for (std::size_t i = 0; i < node_count; ++i)
      if (!take(i, forces.own(state<double>{at_node(position, i), velocity}, from + wait[i]))) return false;
    start += longest_unseen(from + start) * (offsets.back() * growth + 1);
    return true;
  };

  // Most forces depend on the velocity alone.
  vec first = forces.own(state<double>{at_node(course, 0), velocity}, from + start);
  nodes counts{node_row{0, 0, 1, 1, 1, 1, 1, 1}};  // A bend takes three samples.
  while (sample([&](std::size_t /*index*/, const vec& own) { return own == first; })) {
    if (start >= duration) return false;
    counts = 1.0;
  }

  std::array<vec, node_count + 2> own{first, first};
  nodes most_change{0.0}, most_bend{0.0};
  while (start < duration) {
    sample([&](std::size_t index, const vec& each) { return own[index + 2] = each, true; });
    counts = counts * where_positive(duration - wait);
    vec3<nodes> middle = joined<nodes>(&own[1]), change = joined<nodes>(&own[2]) - middle;
    most_change = larger(most_change, length_squared(change) * counts);
    most_bend = larger(most_bend, length_squared(change - (middle - joined<nodes>(own.data()))) * counts);
    own[0] = own[node_count];
    own[1] = own.back();
    counts = 1.0;
  }
  // A jump gives 1, and the ten or more samples of a parabola under a quarter.
  constexpr double jump_share = 0.5;
  return !(square(jump_share) * most_change.greatest() + 1e-24 * length_squared(own.back()) - most_bend)
              .is_positive();
}

}  // namespace arcshot::detail
