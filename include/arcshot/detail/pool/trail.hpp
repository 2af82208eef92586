// Where a round has been in one frame, for near passes.
#pragma once

#include <array>
#include <cstddef>

#include "../cast/chord.hpp"
#include "../flight/segment.hpp"

namespace arcshot::detail {

struct timed_point {
  double time = 0;
  vec position;
};

/// Calls `visit(timed_point)` along a segment, from `from` to `to`.
template <class Visit>
ARCSHOT_INLINE void sample_segment(const segment& path, double from, double to, Visit&& visit) {
  constexpr double interval = 1.0 / 16;  // s: gravity bends a flight by 5 mm in that
  constexpr double most = 64;            // for four seconds, which is longer than most segments
  const auto count = static_cast<int>(smaller((to - from) / interval, most)) + 1;
  for (int i = 0; i <= count; ++i) {
    const double time = i == count ? to : from + (to - from) * i / count;
    visit(timed_point{time, path.position_at(time)});
  }
}

/// A line through the segments that a round has left behind. The one that it is on needs no record.
class trail {
 public:
  void clear() { count_ = 0; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] const timed_point* begin() const { return points_.data(); }
  [[nodiscard]] const timed_point* end() const { return points_.data() + count_; }
  [[nodiscard]] const timed_point& back() const { return points_[count_ - 1]; }

  void add(const segment& path, double from, double to) {
    if (to < from) return;
    sample_segment(path, from, to, [this](const timed_point& next) {
      if (count_ > 0 && next.time <= back().time) return;
      if (count_ == points_.size()) drop_straightest();
      points_[count_++] = next;
    });
  }

 private:
  /// Enough for five ricochets in one frame, or for catching up 0.4 s.
  static constexpr std::size_t most_points = 8;

  void drop_straightest() {
    std::size_t straightest = 1;
    double least = unbounded;
    for (std::size_t i = 1; i + 1 < count_; ++i) {
      const timed_point &before = points_[i - 1], &after = points_[i + 1];
      const double share = (points_[i].time - before.time) / (after.time - before.time);
      const double bend =
          length_squared(before.position + (after.position - before.position) * share - points_[i].position);
      if (bend >= least) continue;
      least = bend;
      straightest = i;
    }
    --count_;
    for (std::size_t i = straightest; i < count_; ++i) points_[i] = points_[i + 1];
  }

  std::size_t count_ = 0;
  std::array<timed_point, most_points> points_;
};

/// A ball around a round's way in one frame. It is in `float`, so that many fit a cache.
struct way_bounds {
  vec3<float> centre;
  float radius = -1;  ///< Negative if there is no way.

  [[nodiscard]] ARCSHOT_INLINE bool may_come_within(double distance, const vec& place) const {
    return length_squared(widen(centre) - place) <= square(distance + double{radius}) && radius >= 0;
  }
};

/// Bounds a line that it is given point by point.
class bounds_of_line {
 public:
  ARCSHOT_INLINE void operator()(const timed_point& next) {
    const vec& p = next.position;
    low_ = {smaller(low_.x, p.x), smaller(low_.y, p.y), smaller(low_.z, p.z)};
    high_ = {larger(high_.x, p.x), larger(high_.y, p.y), larger(high_.z, p.z)};
  }

  [[nodiscard]] ARCSHOT_INLINE way_bounds bounds() const {
    if (low_.x > high_.x) return {};
    constexpr double rounding = 1e-6;  // several steps of a float
    const vec centre = (low_ + high_) * 0.5;
    const double radius = length(high_ - centre);
    return {vec_cast<float>(centre), static_cast<float>(radius + rounding * (radius + largest_part(centre)))};
  }

 private:
  vec low_{unbounded, unbounded, unbounded};
  vec high_ = -low_;
};

/// Finds where a line, which it is given point by point, is nearest to a place.
class nearest_on_line {
 public:
  explicit nearest_on_line(const vec& place) : place_{place} {}

  void operator()(const timed_point& next) {
    if (has_started_ && next.time > last_.time) {
      const vec along = next.position - last_.position;
      const double share = dot(place_ - last_.position, along) / (length_squared(along) + tiny_divisor);
      const double within = clamped(share, 0.0, 1.0);
      const vec position = last_.position + along * within;
      if (const double gap = length_squared(position - place_); gap < gap_squared_) {
        const double duration = next.time - last_.time;
        gap_squared_ = gap;
        nearest_ = {within < 1 ? last_.time + duration * within : next.time, position, along / duration};
      }
    }
    if (!has_started_) first_time_ = next.time;
    has_started_ = true;
    last_ = next;
  }

  [[nodiscard]] double gap_squared() const { return gap_squared_; }
  [[nodiscard]] const waypoint& nearest() const { return nearest_; }
  /// Whether the nearest point is the first, and that is no launch.
  [[nodiscard]] bool was_leaving() const { return nearest_.time <= first_time_ && first_time_ > 0; }
  [[nodiscard]] bool is_closing() const { return nearest_.time >= last_.time; }

 private:
  vec place_;
  bool has_started_ = false;
  double first_time_ = 0;
  timed_point last_;
  double gap_squared_ = unbounded;
  waypoint nearest_;
};

}  // namespace arcshot::detail
