// When each shot of a bundle hits a target in open air.
#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "bundle.hpp"
#include "target_shape.hpp"
#include "trial_shots.hpp"

namespace arcshot::detail {

template <any_flight Flight>
class open_shots {
 public:
  open_shots(const pattern<Flight>& all, const target_shape& shape)
      : all_{&all}, shape_{shape}, flights_{all, flown_trials{all}.aimed(), shape.radius} {
    for (std::size_t i = 0; i <= count; ++i) targets_[i] = all.target.position_at(flights_.start_of(i));
    const target_shape around{target_shape::form::sphere, shape.radius};
    const double lag = length(all.target.acceleration) * square(flights_.duration()) / 8;
    double step = tiny_divisor, rise = tiny_divisor;
    for (std::size_t i = count; i-- > 0;) {
      step = larger(step, flights_.longest_step(i, all.target, {}));
      rise = larger(rise, flights_.longest_step(i, all.target, shape.normal));
      bounds_[i] = {flights_.bend_of({}, i).sag() + lag, 1 / step, 1 / rise};
      const vec from = offset({}, i);
      if (!around.part_within(from, offset({}, i + 1) - from, flights_.radius_of(i) + lag).empty())
        first_ = i;
    }
  }

  [[nodiscard]] const bundle& flights() const { return flights_; }

  /// Or `never`. It is empty if the shot is in doubt.
  [[nodiscard]] std::optional<double> hit_time(const bundle::shot& shot) const {
    const double doubt = bundle::doubt_of(shot);
    vec from = offset(shot, first_);
    for (std::size_t i = first_; i < count;) {
      const double margin = bounds_[i].sag + doubt * flights_.accuracy_of(shot, i).error;
      // The shot cannot get to the target within this many pieces.
      const double clear = larger((length(from) - shape_.radius - margin) * bounds_[i].per_step,
                                  (abs(dot(from, shape_.normal)) - margin) * bounds_[i].per_rise);
      const std::size_t step = clear >= 2 ? static_cast<std::size_t>(smaller(clear, double{count})) : 1;
      const std::size_t next = i + step < count ? i + step : count;
      const vec to = offset(shot, next);
      if (step == 1 && !(clear >= 1)) {
        const std::optional<double> share = flights_.accuracy_of(shot, i).is_sure
                                                ? share_of_hit(shot, from, to, i)
                                                : share_of_plain_hit(from, to - from, margin);
        if (!share) return std::nullopt;
        if (*share < never) {
          const double time = flights_.start_of(i) + flights_.duration() * *share;
          if (!flights_.accuracy_of(shot, i).is_sure && flights_.start_of(i + 2) > all_->end)
            return std::nullopt;
          return time <= all_->end ? time : never;
        }
      }
      if (flights_.start_of(next) >= all_->end) return never;
      if (step == 1 && dot(to, to - from) > 0 && is_past(shot, from, to, i)) return never;
      from = to;
      i = next;
    }
    return ends_past(shot) ? std::optional{never} : std::nullopt;
  }

  /// Takes note of a shot that was flown, and hit at `time`, or `never`.
  void note_hit(double time) {
    has_late_hit_ = has_late_hit_ || (time > flights_.start_of(count) && time < never);
  }

  /// From now on, no shot is taken to hit after the bundle's end, unless one has.
  void narrow() { is_narrowed_ = true; }

  /// Whether a shot is done with the target by the end of the bundle.
  [[nodiscard]] bool ends_past(const bundle::shot& shot) const {
    return (is_narrowed_ && !has_late_hit_) ||
           is_past(shot, offset(shot, count - 1), offset(shot, count), count - 1);
  }

 private:
  static constexpr std::size_t count = bundle::piece_count;

  /// Of a piece, as the target sees it.
  struct bound {
    double sag = 0;
    double per_step = 0;  ///< 1 over the furthest that a shot moves in this piece or a later one,
    double per_rise = 0;  ///< and the same along a flat target's normal.
  };

  /// From the target to a shot, as a piece starts.
  [[nodiscard]] ARCSHOT_INLINE vec offset(const bundle::shot& shot, std::size_t index) const {
    return flights_.position(shot, index) - targets_[index];
  }

  [[nodiscard]] bool is_past(const bundle::shot& shot, const vec& from, const vec& to,
                             std::size_t index) const {
    const double reach = shape_.radius + bundle::doubt_of(shot) * flights_.accuracy_of(shot, index).error;
    return length_squared(to) > square(reach) &&
           has_passed({flights_.start_of(index + 1), to, (to - from) / flights_.duration()},
                      all_->physics.motion, all_->target, reach);
  }

  /// The share of a piece at which a shot hits, or `never`.
  [[nodiscard]] double share_of_hit(const bundle::shot& shot, const vec& from, const vec& to,
                                    std::size_t index) const {
    const int chords = flights_.accuracy_of(shot, index).chords;
    if (chords == 1) return shape_.first_hit(from, to - from).value_or(never);
    const interval close = shape_.part_within(from, to - from, bounds_[index].sag);
    if (close.empty()) return never;
    bend seen = flights_.bend_of(shot, index);
    seen.bow += all_->target.acceleration * (square(flights_.duration()) / 8);
    const auto at = [&](double share) { return seen.between(from, to, share); };
    const double width = 1.0 / chords;
    for (int chord = static_cast<int>(close.start * chords); chord < chords && chord * width <= close.end;
         ++chord) {
      const vec start = at(chord * width);
      if (const auto share = shape_.first_hit(start, at((chord + 1) * width) - start))
        return (chord + *share) * width;
    }
    return never;
  }

  /// The same for a shot that may be `margin` off its chord. It is empty if that could change its fate.
  [[nodiscard]] std::optional<double> share_of_plain_hit(const vec& from, const vec& along,
                                                         double margin) const {
    if (!is_sane(margin)) return std::nullopt;
    if (shape_.part_within(from, along, margin).empty()) return never;
    if (!shape_.is_flat()) {
      const interval inside = shape_.part_within(from, along, -margin);
      return inside.empty() ? std::nullopt : std::optional{inside.start};
    }
    const double closing = -dot(along, shape_.normal);
    if (abs(closing) <= 2 * margin || (shape_.kind == target_shape::form::blast && closing < 0))
      return std::nullopt;
    const double share = dot(from, shape_.normal) / closing;
    const bool is_inside =
        length(from + along * share) + margin * length(along) / abs(closing) < shape_.radius;
    return is_inside ? std::optional{larger(share, 0.0)} : std::nullopt;
  }

  const pattern<Flight>* all_;
  target_shape shape_;
  bundle flights_;
  std::array<vec, count + 1> targets_;
  std::array<bound, count> bounds_;
  std::size_t first_ = count - 1;  ///< No shot gets to the target before this piece.
  bool is_narrowed_ = false;
  bool has_late_hit_ = false;
};

}  // namespace arcshot::detail
