// Every flight of a pattern, interpolated between 13 real ones.
//
// At evenly spaced times, a shot's position is a quadratic in the three parts of its launch velocity, which
// is exact in a vacuum. Between two such times it bows as the aimed shot does. More real flights tell on
// which of these pieces that is good enough.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numbers>

#include "pattern.hpp"

namespace arcshot::detail {

/// In the three parts of `w`.
struct quadratic_point {
  vec centre;
  std::array<vec, 3> linear, squared;
  std::array<vec, 3> mixed;  ///< Each is the term in one part times the next.

  [[nodiscard]] ARCSHOT_INLINE vec at(const vec& w) const {
    return centre + (linear[0] + squared[0] * w.x + mixed[0] * w.y) * w.x +
           (linear[1] + squared[1] * w.y + mixed[1] * w.z) * w.y +
           (linear[2] + squared[2] * w.z + mixed[2] * w.x) * w.z;
  }

  /// How far this can be from `other`, beyond their centres, for all but 0.1% of the shots. `squared_size(v)`
  /// measures a vector.
  template <std::invocable<vec> Measure>
  [[nodiscard]] double reach_from(const quadratic_point& other, Measure squared_size) const {
    double first = 0, second = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      first += squared_size(linear[i] - other.linear[i]);
      second += squared_size(squared[i] - other.squared[i]) + squared_size(mixed[i] - other.mixed[i]) / 2;
    }
    constexpr double tail = 3.5;  // standard deviations
    return tail * (sqrt(first) + tail * sqrt(second));
  }
};

class bundle {
 public:
  static constexpr std::size_t piece_count = 32;

  struct piece {
    vec bow;               ///< From the middle of its chord to the flight.
    int chords = 1;        ///< As many follow it closely enough.
    double error = 0;      ///< How far a typical shot is from its real flight.
    bool is_sure = false;  ///< Whether that is lost in the pattern.
    bool is_fair = false;  ///< Whether it is good enough to tell if the pattern meets something.
  };

  /// It lasts until most shots are `reach` past the target.
  template <any_flight Flight>
  bundle(const pattern<Flight>& all, const passage& aimed, double reach) : shots_{&all.shots} {
    const spread& error = shots_->error;
    const double across = error.horizontal.radians() * shots_->angle_deviation();
    const double upward = error.vertical.radians() * shots_->angle_deviation();
    constexpr double least_along = 0.1;  // of the angles: less would magnify the flights' own errors
    unit_ = {across, error.speed + (across + upward) * (least_along + (across + upward) / 2), upward};
    per_unit_ = {1 / (unit_.x + tiny_divisor), 1 / (unit_.y + tiny_divisor), 1 / (unit_.z + tiny_divisor)};

    // The aimed shot arrives in the middle of a piece, which is where the pattern's size is taken.
    constexpr double least_stretch = 1.1, most_stretch = 4, tail = 3.5;
    const double arrival = aimed.time > 0 ? aimed.time : all.time;
    const double stretch = least_stretch + tail * (upward + error.speed) +
                           2 * reach / (length(aimed.velocity) * arrival + tiny_divisor);
    duration_ = arrival / (std::floor(piece_count / smaller(stretch, most_stretch)) - 0.5);
    fit(all);
    test(all);
  }

  [[nodiscard]] const piece& operator[](std::size_t index) const { return pieces_[index]; }
  /// Of each piece, in seconds.
  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] double start_of(std::size_t index) const { return static_cast<double>(index) * duration_; }

  /// A shot's launch velocity less the aimed one's, in about standard deviations.
  [[nodiscard]] ARCSHOT_INLINE vec launch_error(const deviation& off) const {
    const vec own = shots_->turned_by(off) * larger(1 + off.speed * shots_->error.speed, 0.0);
    return {own.x * per_unit_.x, (own.y - 1) * per_unit_.y, own.z * per_unit_.z};
  }

  /// Where a shot is as a piece starts.
  [[nodiscard]] ARCSHOT_INLINE vec position(const vec& launch_error, std::size_t index) const {
    return points_[index].at(launch_error);
  }

  /// Where it is at a share of the piece, given where it is at both ends.
  [[nodiscard]] ARCSHOT_INLINE vec between(const vec& from, const vec& to, std::size_t index,
                                           double share) const {
    return from + (to - from + pieces_[index].bow * (4 * (1 - share))) * share;
  }

  /// How far a shot may be from the aimed one's chord.
  [[nodiscard]] double radius_of(std::size_t index) const {
    const auto reach = [&](const quadratic_point& point) {
      return point.reach_from({}, [](const vec& way) { return length_squared(way); });
    };
    return length(pieces_[index].bow) + doubt_ratio * pieces_[index].error +
           larger(reach(points_[index]), reach(points_[index + 1]));
  }

  /// How far a shot may move in a piece, as the target sees it: along a unit vector, or any way if that is
  /// zero.
  [[nodiscard]] double longest_step(std::size_t index, const moving_point& target, const vec& along) const {
    const auto squared_size = [&](const vec& way) {
      return along == vec{} ? length_squared(way) : square(dot(way, along));
    };
    return sqrt(squared_size(aimed_step(index, target))) +
           points_[index + 1].reach_from(points_[index], squared_size);
  }

  /// How many times a piece's `error` this shot may be off by. A quadratic's error grows with the cube.
  [[nodiscard]] static double doubt_of(const vec& launch_error) {
    const double size = length_squared(launch_error) / 3;
    return doubt_ratio * larger(size * sqrt(size), 1.0);
  }

 private:
  static constexpr double doubt_ratio = 3;  ///< Of the largest error to a typical one.
  /// Gauss and Hermite's, through which a parabola is nearest to a function of a normal error.
  static constexpr double node = std::numbers::sqrt3;
  /// Of the pattern's standard deviation. A shift by this much moves a chance by 0.4 percentage points at the
  /// most, and these errors go both ways.
  static constexpr double most_error = 0.01;

  /// Calls `visit(index, position)` at `count` times that are `step` apart.
  template <any_flight Flight, std::invocable<std::size_t, vec> Visit>
  void follow(const Flight& shot, double first, double step, std::size_t count, Visit visit) {
    track course{shot};
    for (std::size_t i = 0; i < count; ++i) {
      const double time = first + step * static_cast<double>(i);
      visit(i, course.position_at(time));
      course.settle(time);
    }
    is_broken_ = is_broken_ || course.broken() != nullptr;
  }

  template <any_flight Flight>
  void fit(const pattern<Flight>& all) {
    const auto fly = [&](const vec& w) {
      const vec own{w.x * unit_.x, 1 + w.y * unit_.y, w.z * unit_.z};
      const Flight shot{
          all.physics,
          shots_->launch_along<scalar_of<Flight>>(normalized(own, {0, 1, 0}), shots_->speed * length(own)),
          nullptr};
      std::array<vec, piece_count + 1> path;
      follow(shot, 0, duration_, path.size(), [&](std::size_t i, const vec& at) { path[i] = at; });
      return path;
    };
    const auto aimed = fly({});
    constexpr std::array<vec, 3> offsets{{{node, 0, 0}, {0, node, 0}, {0, 0, node}}};
    for (std::size_t part = 0; part < 3; ++part) {
      const auto more = fly(offsets[part]), less = fly(-offsets[part]);
      for (std::size_t i = 0; i <= piece_count; ++i) {
        points_[i].centre = aimed[i];
        points_[i].linear[part] = (more[i] - less[i]) * (1 / (2 * node));
        points_[i].squared[part] = (more[i] + less[i] - aimed[i] * 2) * (1 / (2 * node * node));
      }
    }
    for (std::size_t part = 0; part < 3; ++part) {
      const std::size_t next = (part + 1) % 3;
      const vec both = (offsets[part] + offsets[next]) / node;
      const auto more = fly(both), less = fly(-both);
      for (std::size_t i = 0; i <= piece_count; ++i)
        points_[i].mixed[part] =
            (more[i] + less[i]) * 0.5 - aimed[i] - points_[i].squared[part] - points_[i].squared[next];
    }
    follow(all.fly({}), duration_ / 2, duration_, piece_count,
           [&](std::size_t i, const vec& at) { pieces_[i].bow = at - (aimed[i] + aimed[i + 1]) * 0.5; });
  }

  /// Holds the errors of some typical shots against the pattern's size: to the side, in height, and in all.
  template <any_flight Flight>
  void test(const pattern<Flight>& all) {
    constexpr int trials = 8;
    std::array<axes, piece_count> views;
    for (std::size_t i = 0; i < piece_count; ++i) {
      const vec ahead = normalized(aimed_step(i, all.target), shots_->ahead);
      const vec above = normalized(cross(shots_->right, ahead), shots_->above);
      views[i] = {cross(ahead, above), ahead, above};
    }
    std::array<vec, piece_count> errors{}, sizes{};
    sobol_sequence points;
    for (int trial = 0; trial < trials; ++trial) {
      const deviation off = shots_->deviation_at(points.next());
      const vec w = launch_error(off);
      // Each is at its own share of the pieces, which shows an engine's corners and a force's kinks.
      const double share = (trial + 0.5) / trials;
      follow(all.fly(off), share * duration_, duration_, piece_count, [&](std::size_t i, const vec& real) {
        const auto squares = [&](const vec& way) {
          const vec apart = views[i].to_local(way);
          return vec{square(apart.x), length_squared(apart), square(apart.z)} / trials;
        };
        const vec from = position(w, i), to = position(w, i + 1);
        errors[i] += squares(real - between(from, to, i, share));
        sizes[i] += squares((from - points_[i].centre + to - points_[i + 1].centre) / 2);
      });
    }
    for (std::size_t i = 0; i < piece_count; ++i) {
      const vec bow = views[i].to_local(pieces_[i].bow);
      const vec lag = views[i].to_local(all.target.acceleration * (square(duration_) / 8));
      // Both are in units of what is allowed.
      double error = 0, sag = 0;
      for (const auto part : {&vec::x, &vec::y, &vec::z}) {
        const double allowed = larger(most_error * sqrt(sizes[i].*part), all.physics.tolerance);
        error = larger(error, sqrt(errors[i].*part) / allowed);
        if (part != &vec::y) sag = larger(sag, (abs(bow.*part) + abs(lag.*part)) / allowed);
      }
      constexpr double most_in_piece = 256, fair_error = 10;
      const bool is_usable =
          !is_broken_ && is_within(errors[i].y, unbounded) && is_within(sag, square(most_in_piece));
      piece& each = pieces_[i];
      each.chords = is_usable ? 1 + static_cast<int>(sqrt(sag)) : 1;
      each.error = is_usable ? sqrt(errors[i].y) : unbounded;
      each.is_sure = is_usable && error <= 1;
      each.is_fair = is_usable && error <= fair_error;
    }
  }

  /// As the target sees it.
  [[nodiscard]] vec aimed_step(std::size_t index, const moving_point& target) const {
    return points_[index + 1].centre - points_[index].centre -
           target.velocity_at(start_of(index) + duration_ / 2) * duration_;
  }

  const scatter* shots_;
  vec unit_,
      per_unit_;  ///< Of a launch error along the barrel's right, ahead and above: shares of the speed.
  double duration_ = 0;
  bool is_broken_ = false;
  std::array<quadratic_point, piece_count + 1> points_;
  std::array<piece, piece_count> pieces_;
};

}  // namespace arcshot::detail
