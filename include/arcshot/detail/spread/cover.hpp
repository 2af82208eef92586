// A hit chance past the cover of a world. Shots are cast only along the pieces of their bundle that may meet
// something: the library's shapes tell which pieces are clear, and the first shots find what else is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "../../world.hpp"
#include "open_chance.hpp"

namespace arcshot::detail {

struct fate {
  bool comes_close = false;  ///< Whether it would hit in open air, or pass within a blast's radius.
  bool hits = false;
  bool is_changed = false;  ///< Whether the world may have made the difference.
};

template <any_flight Flight, class World>
class covered_shots {
  using scalar_type = scalar_of<Flight>;
  using piece_set = std::uint32_t;  ///< A bit for each piece.
  static_assert(bundle::piece_count <= 32);

 public:
  covered_shots(const pattern<Flight>& all, const target_shape& shape, World& scene,
                const cast_options& options)
      : all_{&all},
        shape_{&shape},
        scene_{&scene},
        options_{options},
        // A shot may burst anywhere within a blast's radius.
        open_{all, is_blast() ? target_shape{target_shape::form::sphere, shape.radius} : shape},
        caster_{caster_for<scalar_type>(scene, all.physics.motion, options)} {
    const bundle& flights = open_.flights();
    for (std::size_t i = 0; i < bundle::piece_count; ++i) may_meet_ |= is_clear(flights, i) ? 0 : bit(i);
    to_cast_ = may_meet_;
  }

  /// Null, or what is wrong with the world.
  [[nodiscard]] detail::fault fault() const { return caster_.fault(); }

  /// Whether the world is known to change no shot's fate.
  [[nodiscard]] bool is_open() const { return may_meet_ == 0 && !is_blast() && options_.until >= all_->end; }

  /// From now on, shots are cast only where others have met something, and next to that.
  void narrow() { to_cast_ = may_meet_ & (met_ | met_ << 1U | met_ >> 1U); }

  /// See `open_shots::narrow`.
  void narrow_in_time() { open_.narrow(); }

  result<fate> fate_of(const deviation& off) {
    const std::optional<fate> quick = open_.flights().judged(
        *all_, off, [&](const bundle::shot& each) { return fate_in_bundle(each, false); });
    ARCSHOT_CHECK(fault());
    return quick ? *quick : fate_in_doubt(off);
  }

 private:
  using caster_type = decltype(caster_for<scalar_type>(std::declval<World&>(), {}, {}));

  struct contact : surface_plane {
    double time = 0;
  };

  static piece_set bit(std::size_t index) { return piece_set{1} << index; }

  [[nodiscard]] bool is_blast() const { return shape_->kind == target_shape::form::blast; }

  /// Whether a ball that holds every shot of a piece meets nothing.
  [[nodiscard]] bool is_clear(const bundle& flights, std::size_t index) const {
    if constexpr (caster_type::has_callback) {
      return false;
    } else {
      const double radius = flights.radius_of(index);
      const auto grown = geometry_of(*scene_, {all_->physics.motion.up, options_.radius + radius});
      const chord line = chord_of(flights.position({}, index), flights.position({}, index + 1), {});
      return is_sane(radius) && grown.classify(line) == chord_class::clear;
    }
  }

  /// When to stop casting a shot that hits in open air at `time`.
  [[nodiscard]] double last_time(double time) const {
    const double own_end = all_->end < all_->physics.motion.max_flight_time ? larger(all_->end, 0.0) : never;
    return smaller(options_.until, is_blast() ? own_end : time);
  }

  /// Of a shot that comes close, and that the world stops.
  [[nodiscard]] fate fate_at(const contact& stop) const {
    const vec offset = stop.point - all_->target.position_at(stop.time);
    const double skin = skin_at(stop.point);
    if (is_blast()) {
      const bool is_on_ground =
          abs(dot(offset, shape_->normal)) <= skin && is_one_surface(stop.normal, shape_->normal);
      return {true, length(offset) <= shape_->radius, !is_on_ground};
    }
    // The surface may be the target's own, or the one that a disc lies on.
    const bool hits =
        !shape_->part_within(offset, {}, skin + options_.target_radius + options_.radius).empty();
    return {true, hits, !hits};
  }

  /// Of one that gets there at `time`, and meets nothing.
  [[nodiscard]] fate fate_in_time(double time) const {
    const bool hits = !is_blast() && time <= options_.until;
    return {true, hits, !hits};
  }

  [[nodiscard]] double skin_at(const vec& place) const {
    return skin_width * resolution_at<scalar_type>(place, all_->physics.motion.metre);
  }

  /// A shot's first contact in a piece, by the time `last`.
  std::optional<contact> contact_in(const bundle::shot& shot, std::size_t index, double last) {
    const bundle& flights = open_.flights();
    const int chords = flights.accuracy_of(shot, index).chords;
    const bend way = flights.bend_of(shot, index);
    const vec first = flights.position(shot, index), second = flights.position(shot, index + 1);
    const double last_share = (last - flights.start_of(index)) / flights.duration();
    const double width = 1.0 / chords;
    // Rounding may have put a muzzle that stands on the ground just under it.
    vec from = index == 0 ? first + all_->physics.motion.up * skin_at(first) : first;
    // The library's shapes can clear many chords at once.
    const int most = caster_type::has_callback ? 1 : chords;
    for (int done = 0, count = most; done < chords && done * width < last_share;) {
      const double start = done * width, span = count * width;
      const vec to = way.between(first, second, start + span);
      if (count == 1) {
        // The hit on the target was found on this very chord.
        const double part = smaller((last_share - start) / span, 1.0);
        if (const auto found = caster_(from, from + (to - from) * part))
          return contact{
              *found, flights.start_of(index) + flights.duration() * (start + span * part * found->fraction)};
      } else if (caster_.classify(chord_of(from, to, way.part(start, span))) != chord_class::clear) {
        count /= 2;
        continue;
      }
      from = to;
      done += count;
      if (most > 1) count = count > 1 ? 2 * count : 1 + done % 2;
      if (count > chords - done) count = chords - done;
    }
    return std::nullopt;
  }

  /// One that is not at the launch, where a surface that it touches would not count.
  static chord chord_of(const vec& from, const vec& to, const bend& way) {
    return {{1, from, {}}, {2, to, {}}, way.bow, way.twist};
  }

  /// Empty if the shot is in doubt. A guess takes a piece that is fair for one that is sure.
  std::optional<fate> fate_in_bundle(const bundle::shot& shot, bool is_guess) {
    const std::optional<double> time = open_.hit_time(shot);
    if (!time) return std::nullopt;
    if (*time >= never) return fate{};
    const bundle& flights = open_.flights();
    const double last = smaller(last_time(*time), all_->end);
    const vec muzzle = flights.position({}, 0);
    // A caster remembers the surfaces along one flight, to make up for what an engine's casts miss.
    if constexpr (caster_type::has_callback)
      caster_ = caster_for<scalar_type>(*scene_, all_->physics.motion, options_);
    for (std::size_t i = 0; i < bundle::piece_count && flights.start_of(i) < last; ++i) {
      if ((to_cast_ & bit(i)) == 0) continue;
      const bundle::accuracy& accuracy = flights.accuracy_of(shot, i);
      const bool is_trusted = accuracy.is_sure || is_guess;
      if (!accuracy.is_fair || (!is_trusted && (met_ & bit(i)) != 0)) return std::nullopt;
      if (i > 0 && (to_cast_ & bit(i - 1)) == 0) caster_.resume(muzzle, 0, false);
      if (const std::optional<contact> stop = contact_in(shot, i, last)) {
        met_ |= bit(i);
        // A shot may be leaving a wall that the muzzle touches.
        if (!is_trusted || length(stop->point - muzzle) <= 2 * skin_at(muzzle)) return std::nullopt;
        return fate_at(*stop);
      }
    }
    if (is_blast() && !open_.ends_past(shot)) return std::nullopt;
    return fate_in_time(*time);
  }

  /// It gives up once the shot has passed a blast's target, since one that misses the world falls for an
  /// hour.
  auto burst_of(const Flight& shot, cast_options options) {
    const double last = options.until;
    for (double time = open_.flights().start_of(bundle::piece_count);; time *= 2) {
      options.until = smaller(time, last);
      const auto stop = first_impact(shot, *scene_, options);
      if (stop.status() != status::out_of_range ||
          !is_between(time, tiny_divisor, smaller(last, all_->end)) ||
          has_passed(all_->target.relative(track{shot}.at(time)), all_->physics.motion, all_->target,
                     shape_->radius))
        return stop;
    }
  }

  /// It is flown, until enough have been to show that the bundle's guesses are right.
  result<fate> fate_in_doubt(const deviation& off) {
    constexpr double most_wrong = 1.0 / 400;  // of the guesses, counting one more than were seen
    const auto guessed = [&](const bundle::shot& each) { return fate_in_bundle(each, true); };
    const std::optional<fate> guess = open_.flights().judged_roughly(*all_, off, guessed);
    if (guess && wrong_guesses_ + 1 <= most_wrong * checked_guesses_) return *guess;
    const result<fate> real = flown(all_->fly(off));
    if (guess) {
      ++checked_guesses_;
      wrong_guesses_ += guess->hits != real->hits ? 1 : 0;
    }
    return real;
  }

  result<fate> flown(const Flight& shot) {
    const result<double> time = is_blast() ? 0 : time_of_hit(*all_, shot, *shape_);
    if (!time) return time.error();
    if (*time >= never) return fate{};
    open_.note_hit(*time);
    cast_options options = options_;
    options.until = last_time(*time);
    const auto stop = is_blast() ? burst_of(shot, options) : first_impact(shot, *scene_, options);
    if (!stop && stop.status() != status::out_of_range) return stop.error();
    if (!stop) return fate_in_time(*time);
    const double piece = stop->time / open_.flights().duration();
    if (is_within(piece, bundle::piece_count - 0.5)) met_ |= bit(static_cast<std::size_t>(piece));
    const fate end = fate_at({{widen(stop->position), widen(stop->normal)}, stop->time});
    if (end.hits) open_.note_hit(stop->time);
    return end;
  }

  const pattern<Flight>* all_;
  const target_shape* shape_;
  World* scene_;
  cast_options options_;
  open_shots<Flight> open_;
  caster_type caster_;
  piece_set may_meet_ = 0;  ///< Those that are not known to be clear.
  piece_set to_cast_ = 0;
  piece_set met_ = 0;  ///< Where the world has stopped a shot.
  double checked_guesses_ = 0;
  double wrong_guesses_ = 0;
};

/// The chance in a world, or nothing if the world changes no shot's fate.
template <any_flight Flight, class World>
ARCSHOT_NOINLINE result<std::optional<double>> chance_in_world(const pattern<Flight>& all,
                                                               const target_shape& shape, World& scene,
                                                               const cast_options& options,
                                                               std::uint32_t most_shots) {
  constexpr double enough_close = 32;  // so that a small chance is not taken for a clear or a closed way
  covered_shots<Flight, World> shots{all, shape, scene, options};
  ARCSHOT_CHECK(shots.fault());
  if (shots.is_open()) return std::optional<double>{};
  sobol_sequence points;
  double hits = 0, close = 0;
  bool differs = false;
  std::uint32_t count = 0;
  for (; count < most_shots; ++count) {
    if (count == most_shots / first_share) shots.narrow_in_time();
    if (close >= enough_close && count >= most_shots / first_share) {
      if (!differs) return std::optional<double>{};
      if (is_settled(hits, count, most_shots)) break;
      shots.narrow();
    }
    const result<fate> shot = shots.fate_of(all.shots.deviation_at(points.next()));
    if (!shot) return shot.error();
    hits += shot->hits ? 1 : 0;
    close += shot->comes_close ? 1 : 0;
    differs = differs || shot->is_changed;
  }
  return std::optional{hits / count};
}

}  // namespace arcshot::detail
