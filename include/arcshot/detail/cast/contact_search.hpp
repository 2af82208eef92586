// The search for the first contact of one leg of a flight.
//
// The casts form one unbroken line from the muzzle, so no closed surface is ever skipped. The line keeps
// within a margin of the flight. A hit on it is only a candidate: the plane of that hit says where the flight
// itself should arrive, and one more cast, through that point, confirms it. Failing that, the chords shorten.
#pragma once

#include <optional>

#include "caster.hpp"
#include "open_air.hpp"

namespace arcshot::detail {

/// How a leg ends.
template <class Hit>
struct leg_end {
  std::optional<cast_hit<Hit>> surface;  ///< Empty if it hits nothing.
  double time = 0;                       ///< Without a hit: the time limit, or when the shot stops.
  vec velocity;                          ///< At a hit.
  bool is_at_rest = false;
};

template <class Hit>
bool is_endless(const leg_end<Hit>& end, const time_limit& limit) {
  return !end.surface && !end.is_at_rest && limit.is_open;
}

template <class Track, class Caster>
class contact_search {
  using hit_type = typename Caster::hit_type;
  using candidate = cast_hit<hit_type>;

 public:
  contact_search(Track& course, Caster& cast, double margin)
      : course_{&course},
        cast_{&cast},
        margin_{margin_share * margin * course.law().metre},
        from_{course.start()},
        // Rounding may have put a muzzle that stands on the ground just under it.
        cast_start_{from_.position + course.law().up * course.skin(from_.position)} {}

  /// Starts the casts at a point beside the leg's start that is known to be in the open.
  void start_from(const vec& open) {
    cast_start_ = open;
    may_stand_ = false;
  }

  /// All is clear up to here.
  [[nodiscard]] const waypoint& reached() const { return from_; }

  /// The first contact that the casts find, with what the caster knows of the world so far.
  result<leg_end<hit_type>> until(const time_limit& limit) {
    // Library shapes on long steps cost next to nothing, however long the fall.
    constexpr bool follows_steps = !Caster::has_callback && Track::has_long_steps;
    fall_watch fall{*course_};
    duration_ = first_duration();
    for (int tries = 0; tries < most_chords; ++tries) {
      if (course_->broken() != nullptr) return *course_->broken();
      ARCSHOT_CHECK(cast_->fault());
      if (found_.surface) return found_;
      if (from_.time >= limit.end) return leg_end<hit_type>{{}, limit.end, {}};
      if (has_stopped(*course_, from_))
        return leg_end<hit_type>{{}, time_of_stop(*course_, from_.time), {}, true};
      if (!follows_steps && limit.is_open && fall.is_long(from_) &&
          !has_floor_ahead(*cast_, from_, limit.end))
        return leg_end<hit_type>{{}, limit.end, {}};
      const double planned = smaller(from_.time + duration_, limit.end);
      const double time = follows_steps ? smaller(planned, course_->end_of_step(from_.time)) : planned;
      if (bends && from_.time >= short_until_) {
        try_bent(time);
      } else {
        try_plain(time);
      }
    }
    return too_many_chords;
  }

 private:
  /// The search aims a little under the margin, since it only estimates a chord's sag.
  static constexpr double margin_share = 0.99;
  /// Split a chord at a corner that is outside the flight by this share of its sag, 3 - 2 sqrt(2), and the
  /// halves stray by just that much to either side. So they can be a fifth longer than plain chords.
  static constexpr double bent_error = 0.1716;
  /// Such a chord crosses the flight at this share of its length: 2 sqrt(2) - 2.
  static constexpr double bent_crossing = 0.828;
  /// A twist adds 3/8 of itself to one half's bow, and 1/8 to its twist.
  static constexpr double twist_error = (3 + chord::twist_share) / 8;
  static constexpr bool bends = !Caster::has_shape;

  [[nodiscard]] double first_duration() const {
    constexpr double shape_sag = 5;      // m: a shape splits a chord as it needs, so the first is long
    constexpr double drag_share = 0.95;  // of the margin, which leaves room for what drag adds to the sag
    if constexpr (!Caster::has_callback) return course_->first_duration(shape_sag * course_->law().metre);
    return course_->first_duration(drag_share * margin_ * (bends ? 1 / bent_error : 1));
  }

  /// Sets the duration to try next, from how far a try strayed, and says whether that was near enough.
  bool keeps_margin(double tried, double error, double resolution) {
    const double room = larger(margin_, resolution) / (error + tiny_divisor);
    duration_ = Track::next_duration(tried, room);
    return room >= 1 || is_instant(tried, from_.time);
  }

  void try_plain(double time) {
    const chord line = course_->between(from_, course_->at(time));
    if (course_->broken() != nullptr) return;
    const bool is_straight = line.sag() <= line.resolution || is_instant(line.duration(), from_.time);
    if constexpr (Caster::has_callback) {
      if (!keeps_margin(line.duration(), line.sag(), line.resolution)) return shorten_chords(time, duration_);
    } else {
      duration_ = larger(duration_, line.duration() * Track::growth);
    }
    if (from_.time < short_until_) duration_ = smaller(duration_, line.duration());
    if constexpr (Caster::has_shape) {
      const chord_class ahead = cast_->classify(line.at_worst());
      if (ahead == chord_class::clear && !may_stand_) return move_to(line.to);
      if (ahead == chord_class::needs_split && !is_straight) return shorten_chords(time, line.duration() / 2);
    }
    const std::optional<candidate> first = (*cast_)(cast_start_, line.to.position);
    if (!first) return move_to(line.to);
    const double guess = from_.time + line.duration() * first->fraction;
    if (steps_off(*first, line.to.position) || confirm(*first, guess, time)) return;
    if (!is_straight) return shorten_chords(time, line.duration() / 2);
    // The flight only grazes the surface, or the normal misleads; but the hit is as good as on the flight.
    finish_abreast(*first, guess, time);
  }

  void try_bent(double time) {
    const double half = (time - from_.time) / 2;
    const vec middle = course_->position_at(from_.time + half);
    const chord line = course_->between(from_, course_->at(time));
    if (course_->broken() != nullptr) return;
    const double bow = length(line.bow);
    // The corners of a stepped path may all fall in one half, which has a quarter of the bow.
    const double corners = (line.sag_factor - 1) * (line.sag_factor - 1 + 1.0 / 4);
    const double error = (bent_error + corners) * bow + line.sag_factor * twist_error * length(line.twist);
    if (!keeps_margin(2 * half, error, line.resolution)) return;
    if (line.sag_factor * bow + error < margin_) {  // one chord will do
      const double next = duration_;
      try_plain(time);
      if (from_.time == time) duration_ = next;
      return;
    }

    const vec corner = middle + line.bow * bent_error;
    if (const std::optional<candidate> first = (*cast_)(cast_start_, corner)) {
      // A plain chord to beyond the crossing sags too much, unless this cast has cleared most of its way.
      constexpr double most_of_the_way = 0.8;
      const double latest = from_.time + half * (first->fraction > most_of_the_way ? 1 : bent_crossing);
      if (steps_off(*first, corner) ||
          confirm(*first, smaller(from_.time + half * first->fraction, latest), latest))
        return;
      shorten_chords(from_.time + half, half / 2);
    } else if (const std::optional<candidate> second = (*cast_)(corner, line.to.position)) {
      if (!confirm(*second, from_.time + half + half * second->fraction, time))
        shorten_chords(time, 2 * half / 3);
    } else {
      move_to(line.to);
    }
  }

  /// Goes on with plain chords that do not lengthen, up to `time`.
  void shorten_chords(double time, double duration) {
    constexpr double rounding = 1e-9;  // so that chords which add up to `time` do reach it
    short_until_ = time - rounding * (time - from_.time);
    duration_ = duration;
  }

  void move_to(const waypoint& reached) {
    from_ = reached;
    start_from(reached.position);
    course_->settle(reached.time);
  }

  /// Whether the muzzle touches this surface, a wall or a ceiling, and the shot leaves it. The casts then
  /// start just outside.
  bool steps_off(const candidate& found, const vec& toward) {
    if (!may_stand_) return false;
    const double skin = course_->skin(cast_start_);
    const vec out = normalized(widen(vec3<typename Caster::scalar_type>{found.hit.normal}));
    if (dot(out, toward - cast_start_) <= 0 || length(found.point - cast_start_) > skin) return false;
    start_from(from_.position + out * skin);
    duration_ = first_duration();
    return true;
  }

  /// Follows a candidate to where the flight itself hits, by the time `latest`. It says if that worked.
  bool confirm(candidate found, double guess, double latest) {
    constexpr int most_casts = 3;             // on a smooth surface, each doubles the digits
    constexpr double unconfirmed = 1.0 / 16;  // of the resolution: a candidate this near needs no other cast
    constexpr double run_on = 4;              // resolutions, so that a cast does not end on the surface
    const double resolution = course_->resolution(found.point);
    if (found.fraction == 0 && found.from == cast_start_) return finish(found, from_);  // it starts inside
    bool is_noisy = false;
    for (int casts = 0;; ++casts) {
      const bool is_past = found.height_of(from_.position) <= 0 && dot(found.normal, from_.velocity) <= 0;
      const std::optional<waypoint> arrival =
          is_past ? from_ : course_->crossing(found.point, found.normal, guess, from_.time, latest);
      if (!arrival) return false;
      const double apart = length(arrival->position - found.point);
      if (apart <= (casts == 0 ? unconfirmed : 1) * resolution) return finish(found, *arrival);
      if (casts == most_casts) return is_noisy && finish_abreast(found, guess, latest);
      // A surface that curves away still gives a better plane, if the cast runs on far enough.
      const vec onward =
          normalized(arrival->position - found.from) * (run_on * resolution + smaller(apart, margin_) / 2);
      const std::optional<candidate> again = (*cast_)(found.from, arrival->position + onward);
      if (!again) return false;
      is_noisy = Caster::has_callback && is_same_face(found, *again);
      found = *again;
      guess = arrival->time;
    }
  }

  /// Whether two hits are on planes too parallel to meet between them, and within an engine's error.
  [[nodiscard]] bool is_same_face(const candidate& a, const candidate& b) const {
    const double shift = abs(a.height_of(b.point));
    return shift <= engine_error * course_->law().metre &&
           shift > length(a.normal - b.normal) * length(a.point - b.point);
  }

  bool finish(const candidate& found, const waypoint& arrival) {
    found_ = {found, arrival.time, arrival.velocity};
    return true;
  }

  /// Takes the hit as it is, at the time when the flight passes it.
  bool finish_abreast(const candidate& found, double guess, double latest) {
    const vec back = -normalized(course_->at(guess).velocity, -found.normal);
    const std::optional<waypoint> abreast = course_->crossing(found.point, back, guess, from_.time, latest);
    const bool is_passed = dot(back, from_.position - found.point) <= 0;
    return finish(found, abreast.value_or(is_passed ? from_ : course_->at(guess)));
  }

  Track* course_;
  Caster* cast_;
  double margin_;
  waypoint from_;
  vec cast_start_;  ///< At `from_`, or just outside the surface that it is on.
  double duration_ = 0;
  double short_until_ = 0;
  bool may_stand_ = true;
  leg_end<hit_type> found_;
};

}  // namespace arcshot::detail
