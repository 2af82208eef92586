// Every flight of a pattern, interpolated between 13 real ones.
//
// At evenly spaced times, a shot's position is a quadratic in the three parts of its launch velocity, which
// is exact in a vacuum. Between two such times it bends as the aimed shot does. More real flights tell on
// which of these pieces that is good enough. A shot that it leaves in doubt is flown roughly, and the same
// flights tell how good that is.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numbers>

#include "pattern.hpp"
#include "rough_flight.hpp"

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

  /// `{}` is the aimed one.
  struct shot {
    vec launch_error;  ///< Its launch velocity less the aimed one's, in about standard deviations.
    const rough_flight<piece_count>* rough = nullptr;  ///< Null if it is interpolated.
  };

  /// Of a piece, for the interpolated shots or for the rough ones.
  struct accuracy {
    int chords = 1;            ///< As many follow it closely enough.
    double error = unbounded;  ///< How far a typical shot is from its real flight.
    bool is_sure = false;      ///< Whether that is lost in the pattern.
    bool is_fair = false;      ///< Whether it is good enough to tell if the pattern meets something.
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
    usual_speed_ = length(aimed.velocity + all.target.velocity_at(aimed.time)) / 2;
    fit(all);
    test(all);
  }

  /// What `judge(shot)` says of an interpolated shot; or if that is empty, of a rough one.
  template <any_flight Flight, std::invocable<shot> Judge>
  [[nodiscard]] auto judged(const pattern<Flight>& all, const deviation& off, const Judge& judge) const {
    const auto verdict = judge(shot{launch_error(off)});
    return verdict ? verdict : judged_roughly(all, off, judge);
  }

  /// Empty if the rough flight blows up.
  template <any_flight Flight, std::invocable<shot> Judge>
  [[nodiscard]] ARCSHOT_NOINLINE auto judged_roughly(const pattern<Flight>& all, const deviation& off,
                                                     const Judge& judge) const {
    rough_flight<piece_count> rough;
    return fly_roughly(all, off, rough) ? judge(shot{launch_error(off), &rough}) : std::nullopt;
  }

  [[nodiscard]] const accuracy& accuracy_of(const shot& each, std::size_t index) const {
    return accuracies_[each.rough != nullptr ? 1 : 0][index];
  }
  /// Of each piece, in seconds.
  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] double start_of(std::size_t index) const { return static_cast<double>(index) * duration_; }

  /// Where a shot is as a piece starts.
  [[nodiscard]] ARCSHOT_INLINE vec position(const shot& each, std::size_t index) const {
    return each.rough != nullptr ? each.rough->points[index] + correction_.points[index]
                                 : points_[index].at(each.launch_error);
  }

  [[nodiscard]] ARCSHOT_INLINE bend bend_of(const shot& each, std::size_t index) const {
    return each.rough != nullptr ? each.rough->bends[index] + correction_.bends[index] : bends_[index];
  }

  /// How far a shot may be from the aimed one's chord.
  [[nodiscard]] double radius_of(std::size_t index) const {
    const auto reach = [&](const quadratic_point& point) {
      return point.reach_from({}, [](const vec& way) { return length_squared(way); });
    };
    return bends_[index].sag() + doubt_ratio * accuracy_of({}, index).error +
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
  [[nodiscard]] static double doubt_of(const shot& each) {
    const double size = length_squared(each.launch_error) / 3;
    return doubt_ratio * larger(size * sqrt(size), 1.0);
  }

 private:
  static constexpr double doubt_ratio = 3;  ///< Of the largest error to a typical one.
  /// Gauss and Hermite's, through which a parabola is nearest to a function of a normal error.
  static constexpr double node = std::numbers::sqrt3;
  /// Of the pattern's standard deviation. A shift by this much moves a chance by 0.4 percentage points at the
  /// most, and these errors go both ways.
  static constexpr double most_error = 0.01;

  [[nodiscard]] ARCSHOT_INLINE vec launch_error(const deviation& off) const {
    const vec own = shots_->turned_by(off) * larger(1 + off.speed * shots_->error.speed, 0.0);
    return {own.x * per_unit_.x, (own.y - 1) * per_unit_.y, own.z * per_unit_.z};
  }

  template <any_flight Flight>
  ARCSHOT_NOINLINE bool fly_roughly(const pattern<Flight>& all, const deviation& off,
                                    rough_flight<piece_count>& rough) const {
    return rough.fly(all.physics, all.departure_with(off), duration_, usual_speed_);
  }

  /// Calls `visit(index, position)` at `count` times that are `step` apart.
  template <any_flight Flight, std::invocable<std::size_t, vec> Visit>
  void follow(const Flight& flight, double first, double step, std::size_t count, Visit visit) {
    track course{flight};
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
      const Flight flight{
          all.physics,
          shots_->launch_along<scalar_of<Flight>>(normalized(own, {0, 1, 0}), shots_->speed * length(own)),
          nullptr};
      std::array<vec, piece_count + 1> path;
      follow(flight, 0, duration_, path.size(), [&](std::size_t i, const vec& at) { path[i] = at; });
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
    // A quarter of the way from either end, a flight is off its chord by 3/4 bow and 3/8 twist.
    follow(all.fly({}), duration_ / 4, duration_ / 2, 2 * piece_count, [&](std::size_t half, const vec& at) {
      const std::size_t i = half / 2;
      const double side = half % 2 == 0 ? 1 : -1;
      const vec off = at - aimed[i] - (aimed[i + 1] - aimed[i]) * (0.5 - side / 4);
      bends_[i] = bends_[i] + bend{off * (2. / 3), off * (side * 4 / 3)};
    });
    fly_roughly(all, {}, correction_);
    for (std::size_t i = 0; i <= piece_count; ++i) correction_.points[i] = aimed[i] - correction_.points[i];
    for (std::size_t i = 0; i < piece_count; ++i) correction_.bends[i] = bends_[i] - correction_.bends[i];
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
    std::array<vec, piece_count> sizes{};
    std::array<std::array<vec, piece_count>, 2> errors{};
    sobol_sequence points;
    for (int trial = 0; trial < trials; ++trial) {
      const deviation off = shots_->deviation_at(points.next());
      rough_flight<piece_count> rough;
      fly_roughly(all, off, rough);
      const std::array<shot, 2> ways{{{launch_error(off)}, {launch_error(off), &rough}}};
      // Each is at its own share of the pieces, which shows an engine's corners and a force's kinks.
      const double share = (trial + 0.5) / trials;
      follow(all.fly(off), share * duration_, duration_, piece_count, [&](std::size_t i, const vec& real) {
        const auto squares = [&](const vec& way) {
          const vec apart = views[i].to_local(way);
          return vec{square(apart.x), length_squared(apart), square(apart.z)} / trials;
        };
        for (std::size_t way = 0; way < ways.size(); ++way) {
          const vec from = position(ways[way], i), to = position(ways[way], i + 1);
          errors[way][i] += squares(real - bend_of(ways[way], i).between(from, to, share));
          if (way == 0) sizes[i] += squares((from - points_[i].centre + to - points_[i + 1].centre) / 2);
        }
      });
    }
    for (std::size_t i = 0; i < piece_count; ++i) {
      const vec bow = views[i].to_local(bends_[i].bow);
      const vec twist = views[i].to_local(bends_[i].twist);
      const vec lag = views[i].to_local(all.target.acceleration * (square(duration_) / 8));
      const vec sags{abs(bow.x) + abs(twist.x) + abs(lag.x), 0, abs(bow.z) + abs(twist.z) + abs(lag.z)};
      for (std::size_t way = 0; way < errors.size(); ++way)
        accuracies_[way][i] = accuracy_from(errors[way][i], sizes[i], sags, all.physics.tolerance);
    }
  }

  /// The errors and the sizes are mean squares.
  [[nodiscard]] accuracy accuracy_from(const vec& errors, const vec& sizes, const vec& sags,
                                       double tolerance) const {
    // Both are in units of what is allowed.
    double error = 0, sag = 0;
    for (const auto part : {&vec::x, &vec::y, &vec::z}) {
      const double allowed = larger(most_error * sqrt(sizes.*part), tolerance);
      error = larger(error, sqrt(errors.*part) / allowed);
      sag = larger(sag, sags.*part / allowed);
    }
    constexpr double most_in_piece = 256, fair_error = 10;
    if (is_broken_ || !is_within(errors.y, unbounded) || !is_within(sag, square(most_in_piece))) return {};
    return {1 + static_cast<int>(sqrt(sag)), sqrt(errors.y), error <= 1, error <= fair_error};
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
  double usual_speed_ = 0;  ///< Half that of the aimed shot as it arrives.
  bool is_broken_ = false;
  std::array<quadratic_point, piece_count + 1> points_;
  std::array<bend, piece_count> bends_;                          ///< Of the aimed shot.
  rough_flight<piece_count> correction_;                         ///< Its real flight less its rough one.
  std::array<std::array<accuracy, piece_count>, 2> accuracies_;  ///< Interpolated, and rough.
};

}  // namespace arcshot::detail
