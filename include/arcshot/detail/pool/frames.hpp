// A pool's clock, and which rounds each frame has work for.
//
// A round's path is a polynomial that lasts for many frames. In a static world that is cast once, so most
// frames do nothing to the round: where it is follows from the clock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "../cast/bouncer.hpp"
#include "ground_watch.hpp"
#include "round_flight.hpp"
#include "slots.hpp"

namespace arcshot::detail {

inline constexpr failure all_done{status::ok, "Done."};

template <class World>
using whole_of =
    std::remove_reference_t<typename decltype(parts_of_world(std::declval<World&>()))::whole_type>;

template <scalar T>
fault fault_in(const projectile_law& type, const launch<T>& shot,
               const arcshot::spawn_options& spawn_options) {
  ARCSHOT_CHECK(type.settings_fault);
  ARCSHOT_CHECK(fault_in(shot));
  ARCSHOT_CHECK_RANGE(spawn_options.lifetime, 0, 1e9);
  ARCSHOT_CHECK_RANGE(spawn_options.age, 0, 1e6);
  if (shot.velocity == vec3<T>{} && shot.axis == vec3<T>{} &&
      type.needs_axis(type, type.law.departure_of(shot, true)))
    return "A motor that starts from rest needs launch.axis.";
  return nullptr;
}

template <class Data, scalar T>
class frames {
  using use = typename slots<Data>::use;

 public:
  slots<Data> rounds;
  ground_watch ground;

  frames() = default;
  explicit frames(std::span<std::byte> memory) : rounds{memory} {}

  /// The moment of the event that is being reported, or else the end of the last frame.
  [[nodiscard]] double present() const { return is_busy_ ? event_time_ : now_; }

  projectile_id spawn(const projectile_law& type, const launch<T>& fired, const Data& data,
                      const spawn_options& options) {
    const departure start = type.law.departure_of(fired, type.has_force);
    if (rounds.size() == 0) faces_ = {};  // the level may be another
    const projectile_id id = rounds.take(data);
    round_state& shot = rounds[id.slot].shot;
    shot.type = &type;
    shot.born = present() - options.age;
    shot.lifetime = smaller(options.lifetime, type.law.max_flight_time);
    shot.frame = frame_;
    shot.path = segment::at_point(0, {start.muzzle, start.velocity});
    shot.leg_start = shot.muzzle = start.muzzle;
    shot.muzzle_velocity = start.velocity;
    shot.axis = start.axis;
    up_ = type.law.up;
    return id;
  }

  /// The round of an event keeps its slot until the callback returns.
  void remove(std::uint32_t index) {
    if (is_busy_ && index == busy_slot_) {
      is_removed_ = true;
    } else {
      round_state& shot = rounds[index].shot;
      if (shot.frame != frame_)
        shot.frame_start = shot.is_behind ? shot.reached : larger(began_ - shot.born, shot.reached);
      shot.reached = time_of(shot);
      end(index);
    }
  }

  void set_target(std::uint32_t index, const std::optional<state<T>>& target) {
    round_state& shot = rounds[index].shot;
    std::optional<quarry> chased;
    if (target) chased = {{widen(target->position), widen(target->velocity)}, present() - shot.born};
    if (shot.set_target(chased, time_of(shot))) rounds.due(index) = -never;
  }

  void forget_level() {
    faces_ = {};
    for (std::uint32_t index = 0; index < rounds.used(); ++index) {
      if (rounds.due(index) == never) continue;
      rounds.due(index) = -never;
      rounds[index].shot.clear_until = -1;
      rounds[index].shot.faces = {};
      rounds[index].shot.looked_down_until = 0;
    }
  }

  /// `fingerprint` is that of a static world which has one.
  template <class Parts, class Rule, class OnExpiry>
  outcome advance(double seconds, Parts scene, Rule& on_hit, OnExpiry& on_expiry,
                  std::uint64_t fingerprint = 0) {
    ARCSHOT_CHECK(fault_in_call(scene));
    if (Parts::has_level && std::exchange(fingerprint_, fingerprint) != fingerprint) forget_level();
    const busy_scope busy{*this};
    rounds.free_the_ended();
    if (rounds.size() == 0) now_ = settled_ = 0;  // which keeps the clock's digits
    began_ = settled_;
    now_ += seconds;
    ++frame_;
    scene.faces = faces_;
    if constexpr (Parts::has_moving) {
      cast_all(scene, on_hit, on_expiry);
    } else {
      fly_those_due(scene, on_hit, on_expiry);
    }
    faces_ = scene.faces;
    settled_ = now_;
    return first_error_;
  }

  template <class Parts, class Rule, class OnExpiry>
  outcome catch_up(std::uint32_t index, double seconds, Parts scene, Rule& on_hit, OnExpiry& on_expiry) {
    ARCSHOT_CHECK(fault_in_call(scene));
    const busy_scope busy{*this};
    round_state& shot = rounds[index].shot;
    shot.clear_until = -1;
    fly(index, smaller(time_of(shot) + seconds, now_ - shot.born), scene, on_hit, on_expiry);
    shot.clear_until = -1;
    if (rounds.due(index) < never) rounds.due(index) = -never;
    return first_error_;
  }

  [[nodiscard]] ARCSHOT_INLINE projectile<Data, T> view(std::uint32_t index) const {
    const round_state& shot = rounds[index].shot;
    const double time = time_of(shot);
    const state<double> now = shot.path.at(time);
    return view(index, {time, now.position, now.velocity});
  }

  /// The first question of a frame bounds each round's way, and later ones read little else.
  template <class Visit>
  void near_passes(const vec& point, double radius, Visit& visit) {
    const std::uint32_t used = rounds.used();
    for (std::uint32_t index = 0; index < used && !has_bounds_; ++index) {
      rounds.template prefetch<bytes_to_place>(index + rounds.lead);
      bounds_of_line line;
      if (rounds[index].use != use::free) trace(rounds[index].shot, line);
      rounds.bounds(index) = line.bounds();
    }
    has_bounds_ = !is_busy_;
    for (std::uint32_t index = 0; index < used; ++index) {
      if (!rounds.bounds(index).may_come_within(radius, point)) continue;
      nearest_on_line line{point};
      trace(rounds[index].shot, line);
      if (line.gap_squared() > square(radius)) continue;
      const bool is_closest =
          !line.was_leaving() && (!line.is_closing() || rounds[index].use == use::just_ended);
      visit(near_pass<Data, T>{view(index, line.nearest()), static_cast<T>(sqrt(line.gap_squared())),
                               is_closest});
    }
  }

 private:
  /// It ends even if a callback throws. The rounds that were not flown then catch up in the next frame.
  class busy_scope {
   public:
    explicit busy_scope(frames& pool) : pool_{&pool} {
      pool.is_busy_ = true;
      pool.has_bounds_ = false;
      pool.first_error_ = all_done;
    }
    busy_scope(const busy_scope&) = delete;
    busy_scope& operator=(const busy_scope&) = delete;
    ~busy_scope() { pool_->is_busy_ = false; }

   private:
    frames* pool_;
  };

  template <class Parts>
  [[nodiscard]] fault fault_in_call(Parts& scene) const {
    if (is_busy_) return "A pool's callback cannot call its advance or catch_up.";
    if (rounds.size() == 0) return nullptr;
    motion law;
    law.up = scene.checked_up = up_;
    return caster_for<T>(scene.whole, law, {}).fault();
  }

  /// A callback may have removed it, or spawned it.
  [[nodiscard]] bool awaits_frame(std::uint32_t index) const {
    return rounds.due(index) < never && rounds[index].shot.frame != frame_;
  }

  template <class Parts, class Rule, class OnExpiry>
  void fly_those_due(Parts& scene, Rule& on_hit, OnExpiry& on_expiry) {
    constexpr std::uint32_t batch = 1024;  // of which about twenty are due
    std::array<std::uint32_t, batch> due;
    for (std::uint32_t first = 0, used = rounds.used(); first < used; first += batch) {
      const std::uint32_t count =
          rounds.list_due(first, used - first < batch ? used : first + batch, now_, due.data());
      for (std::uint32_t i = 0; i < count; ++i) {
        if (i + 1 < count) rounds.template prefetch<sizeof(round_state)>(due[i + 1]);
        if (awaits_frame(due[i])) fly(due[i], now_ - rounds[due[i]].shot.born, scene, on_hit, on_expiry);
      }
    }
  }

  /// A round whose one ray is clear needs no other work. The rays of a batch are made before any is cast, so
  /// that the processor works on several at once.
  template <class Parts, class Rule, class OnExpiry>
  void cast_all(Parts& scene, Rule& on_hit, OnExpiry& on_expiry) {
    constexpr std::uint32_t batch = 32;
    std::array<frame_ray<T>, batch> rays;
    std::array<bool, batch> has_ray{};
    for (std::uint32_t first = 0, used = rounds.used(); first < used; first += batch) {
      const std::uint32_t count = used - first < batch ? used - first : batch;
      for (std::uint32_t i = 0; i < count; ++i) {
        round_state& shot = rounds[first + i].shot;
        has_ray[i] =
            awaits_frame(first + i) && rays[i].follow_frame(shot, scene, time_of(shot), now_ - shot.born);
      }
      for (std::uint32_t i = 0, index = first; i < count; ++i, ++index) {
        rounds.template prefetch<bytes_to_cast>(index + batch);
        if constexpr (world<std::remove_reference_t<decltype(scene.moving)>, T>) {
          if (has_ray[i] && rays[i].is_clear(geometry_of(scene.moving, {scene.checked_up, 0}))) continue;
        }
        if (awaits_frame(index)) fly(index, now_ - rounds[index].shot.born, scene, on_hit, on_expiry);
      }
    }
  }

  [[nodiscard]] double time_of(const round_state& shot) const {
    return shot.is_behind ? shot.reached : larger(shot.reached, settled_ - shot.born);
  }

  [[nodiscard]] projectile<Data, T> view(std::uint32_t index, const waypoint& now) const {
    return {rounds.id_of(index), rounds[index].data, vec_cast<T>(now.position), vec_cast<T>(now.velocity),
            static_cast<T>(now.time)};
  }

  /// Calls `line(timed_point)` along a round's way in this frame.
  template <class Line>
  ARCSHOT_INLINE void trace(const round_state& shot, Line& line) const {
    double from = larger(began_ - shot.born, shot.reached);
    if (shot.frame == frame_) {
      for (const timed_point& each : shot.trail) line(each);
      from = shot.trail.empty() ? shot.frame_start : shot.trail.back().time;
    } else if (shot.is_behind) {
      from = shot.frame_start;
    }
    sample_segment(shot.path, from, time_of(shot), line);
  }

  void end(std::uint32_t index) {
    rounds[index].shot.is_behind = true;
    rounds.release(index);
  }

  /// Up to `time` after its launch.
  template <class Parts, class Rule, class OnExpiry>
  ARCSHOT_INLINE void fly(std::uint32_t index, double time, Parts& scene, Rule& on_hit, OnExpiry& on_expiry) {
    round_state& shot = rounds[index].shot;
    shot.reached = time_of(shot);
    shot.is_behind = true;
    if (std::exchange(shot.frame, frame_) != frame_) {
      shot.frame_start = shot.reached;
      shot.trail.clear();
    }
    busy_slot_ = index;
    is_removed_ = false;
    event_time_ = now_;
    const auto ask = [&]<class Hit>(const impact<T, Hit>& contact, const thickness_gauge& gauge) {
      const projectile_hit<Data, T, Hit> event{contact, rounds.id_of(index), rounds[index].data,
                                               begin_event(shot), gauge};
      if constexpr (std::is_void_v<decltype(on_hit(event))>) {
        on_hit(event);
        return hit_response::stop();
      } else {
        const hit_response response = on_hit(event);
        return is_removed_ ? hit_response::stop() : response;
      }
    };
    const round_fate fate =
        round_flight<T, Parts, decltype(ask)>{shot, scene, ask}.until(smaller(time, shot.lifetime));
    if (fate.is_stopped || is_removed_) return end(index);
    if (fate.error || shot.reached >= shot.lifetime) {
      if (fate.error && first_error_.status == status::ok) first_error_ = *fate.error;
      on_expiry(projectile_expiry<Data, T>{view(index), begin_event(shot), fate.error});
      return end(index);
    }
    shot.is_behind = time < now_ - shot.born;
    rounds.due(index) = shot.born + shot.clear_until;
  }

  /// Gives the time that is left of the frame.
  T begin_event(const round_state& shot) {
    event_time_ = smaller(shot.born + shot.reached, now_);
    return static_cast<T>(now_ - event_time_);
  }

  double now_ = 0;      ///< The end of this frame.
  double began_ = 0;    ///< Its start.
  double settled_ = 0;  ///< The end of the last frame that was finished.
  double event_time_ = 0;
  std::uint64_t frame_ = 0;
  std::uint64_t fingerprint_ = 0;
  vec up_;            ///< Of the latest round, for checking a world.
  kept_faces faces_;  ///< For the rounds of the next frame.
  failure first_error_ = all_done;
  std::uint32_t busy_slot_ = 0;
  bool has_bounds_ = false;
  bool is_busy_ = false;
  bool is_removed_ = false;  ///< Whether a callback has removed the round in `busy_slot_`.
};

}  // namespace arcshot::detail
