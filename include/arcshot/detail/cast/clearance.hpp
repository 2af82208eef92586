// The search for where a flight is least high over a heightmap.
#pragma once

#include <array>

#include "height_field.hpp"
#include "track.hpp"

namespace arcshot::detail {

struct lowest_point : waypoint {
  double height = unbounded;
};

/// Branch and bound: a flight is no lower than its chord less its dip, so most chords need one look.
template <any_flight Flight, class Sample>
class clearance_search {
 public:
  clearance_search(const Flight& shot, const height_field<Sample>& map) : course_{shot}, map_{&map} {}

  result<lowest_point> over(double time, double ignored) {
    constexpr double growth = 1.5;  // gentle, since a chord that fails has cost a walk over the map
    ARCSHOT_CHECK(map_->fault(course_.law().up));
    const double end = smaller(time, course_.law().max_flight_time);
    waypoint from = course_.start();
    const waypoint last = course_.at(end);
    ends_ = {from.position, last.position};
    ignored_ = ignored;
    double duration = course_.first_duration(course_.law().metre);
    for (int tries = 0; tries == 0 || from.time < end; ++tries) {
      const chord line = course_.between(from, course_.at(smaller(from.time + duration, end)));
      if (course_.broken() != nullptr) return *course_.broken();
      if (tries == most_chords) return too_many_chords;
      const bool settled = look_under(line) || is_instant(line.duration(), from.time);
      duration = settled ? line.duration() * growth : line.duration() / 2;
      if (!settled) continue;
      from = line.to;
      course_.settle(from.time);
    }
    if (lowest_.height < unbounded) return lowest_;
    return failure{status::out_of_range,
                   "No part of the flight that counts is over ground that the map has."};
  }

 private:
  /// Says whether the flight along this chord can hold nothing lower than has been found.
  bool look_under(chord line) {
    const vec& up = map_->up();
    const bool is_straight = line.sag() <= line.resolution;
    line = line.at_worst();
    const double dip = line.sag_along(-up);
    if (const double aside = line.sag_across(up);
        !is_straight && aside > sideways_resolutions * line.resolution) {
      const vec drop = up * (lowest_.height + dip);
      return lowest_.height < unbounded &&
             map_->clear_share(line.from.position - drop, line.to.position - drop, aside) >= 1;
    }
    const vec along = line.to.position - line.from.position;
    double within = lowest_.height + dip;
    double fraction = -1;
    const auto look = [&](const interval& part) {
      if (part.empty()) return;
      const vec start = line.from.position + along * part.start;
      map_->walk(start, line.from.position + along * part.end, within, [&](const triangle_span& piece) {
        const bool at_start = piece.start_gap <= piece.end_gap;
        const double gap = at_start ? piece.start_gap : piece.end_gap;
        if (gap < within)
          fraction = part.start + (part.end - part.start) * (at_start ? piece.start : piece.end);
        within = smaller(within, gap);
        return true;
      });
    };
    const interval first = near_to(ends_[0], line);
    const interval second = near_to(ends_[1], line);
    for (const interval& outer : around(first))
      for (const interval& inner : around(second))
        look({larger(outer.start, inner.start), smaller(outer.end, inner.end)});
    if (fraction < 0) return true;
    note(line, fraction, within);
    return is_straight || within - dip >= lowest_.height - line.resolution;
  }

  /// Takes in the point of the flight that is over the chord's point at `fraction`, which is `gap` high.
  void note(const chord& line, double fraction, double gap) {
    const vec& up = map_->up();
    const vec along = line.to.position - line.from.position;
    const vec under = line.from.position + along * fraction;
    const double guess = line.from.time + line.duration() * fraction;
    const auto abreast =
        course_.crossing(under, -normalized(level(along)), guess, line.from.time, line.to.time);
    const waypoint point = abreast ? *abreast : course_.at(guess);
    const double height = gap + dot(point.position - under, up);
    if (height < lowest_.height) lowest_ = {point, height};
  }

  [[nodiscard]] vec level(const vec& offset) const {
    const vec& up = map_->up();
    return offset - up * dot(offset, up);
  }

  /// The fractions of a chord that are within the ignored distance of a point, on the level.
  [[nodiscard]] interval near_to(const vec& point, const chord& line) const {
    const vec start = level(line.from.position - point);
    const vec along = level(line.to.position - line.from.position);
    const double per_along = 1 / (length_squared(along) + tiny_divisor);
    const double nearest = -dot(start, along) * per_along;
    const double depth = square(ignored_) - length_squared(start + along * nearest);
    if (depth <= 0) return {2, 2};
    return {nearest - sqrt(depth * per_along), nearest + sqrt(depth * per_along)};
  }

  /// The parts of a chord before and after a gap.
  static std::array<interval, 2> around(const interval& gap) {
    return {{{0, smaller(gap.start, 1.0)}, {larger(gap.end, 0.0), 1}}};
  }

  track<Flight> course_;
  const height_field<Sample>* map_;
  std::array<vec, 2> ends_;
  double ignored_ = 0;
  lowest_point lowest_;
};

}  // namespace arcshot::detail
