// Many rounds in flight, over the caller's memory:
//
//   std::vector<std::byte> memory(arcshot::projectile_pool<int>::bytes_for(1000));
//   arcshot::projectile_pool<int> pool{memory};
//   const arcshot::projectile_type bullet{rifle};  // any solver
//   const auto id = pool.spawn(bullet, launch_of(wanted, *shot), damage);
//   pool.advance(frame_time, world, [](const auto& hit) { return arcshot::hit_response::stop(); });
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "detail/pool/frames.hpp"

namespace arcshot {

/// The caller's own data of a round. The pool copies it in, and never destroys it.
template <class Data>
concept projectile_data = std::copy_constructible<Data> && std::is_trivially_destructible_v<Data>;

/// What a pool's hit rule is given, for a type of world.
template <class World, class Data, scalar T>
using projectile_hit_on = projectile_hit<Data, T, hit_of<detail::whole_of<World>, T>>;

/// It answers with a `hit_response`, or with nothing to stop every round.
template <class Rule, class Hit>
concept hit_rule = std::invocable<Rule&, const Hit&> &&
                   (std::is_void_v<std::invoke_result_t<Rule&, const Hit&>> ||
                    std::convertible_to<std::invoke_result_t<Rule&, const Hit&>, hit_response>);

/// T is the number type of its launches, worlds and reports. Its callbacks may call any of its members but
/// `advance` and `catch_up`. It can be moved, but not copied.
template <projectile_data Data = std::uint64_t, scalar T = double>
class projectile_pool {
 public:
  /// The memory that holds `capacity` rounds.
  static constexpr std::size_t bytes_for(std::size_t capacity) {
    return detail::slots<Data>::bytes_for(capacity);
  }

  /// It has no room until another is moved into it.
  projectile_pool() = default;
  /// `memory` may have any alignment and contents, and must outlive the pool.
  explicit projectile_pool(std::span<std::byte> memory) : frames_{memory} {}
  projectile_pool(projectile_pool&& other) noexcept : frames_{std::exchange(other.frames_, {})} {}
  projectile_pool& operator=(projectile_pool&& other) noexcept {
    frames_ = std::exchange(other.frames_, {});
    return *this;
  }

  [[nodiscard]] std::size_t size() const { return frames_.rounds.size(); }
  [[nodiscard]] std::size_t capacity() const { return frames_.rounds.capacity(); }

  /// Adds a round, which the next `advance` flies. From a hit rule or an expiry, it is launched at the moment
  /// of that event. It is `out_of_range` if the pool is full.
  result<projectile_id> spawn(const detail::projectile_law& type, const launch<T>& shot,
                              const Data& data = {}, const spawn_options& options = {}) {
    ARCSHOT_CHECK(detail::fault_in(type, shot, options));
    if (size() == capacity()) return failure{status::out_of_range, "The pool is full; give it more memory."};
    return frames_.spawn(type, shot, data, options);
  }
  void spawn(detail::projectile_law&&, const launch<T>&, const Data& = {}, const spawn_options& = {}) =
      delete;  // The projectile_type must outlive its rounds: give it a name.

  /// Flies every round on by `seconds`, through a world or a `static_world`. Events come slot by slot, and in
  /// order of time for each round. It is false if the call is refused, when nothing has moved; or if a round
  /// has failed, which `on_expiry` is told of too.
  template <detail::callable_object World, hit_rule<projectile_hit_on<World, Data, T>> Rule = detail::ignore,
            std::invocable<const projectile_expiry<Data, T>&> OnExpiry = detail::ignore>
  outcome advance(double seconds, World&& scene, Rule&& on_hit = {}, OnExpiry&& on_expiry = {}) {
    ARCSHOT_CHECK_RANGE(seconds, 0, 1e6);
    if constexpr (requires { scene.with_summit(); }) {
      if (const auto ground = frames_.ground.still_ground(*scene.geometry({}).shape.map, size())) {
        using parts = detail::world_parts<decltype(*ground), detail::no_world, World&>;
        return frames_.advance(seconds, parts{*ground, {}, scene}, on_hit, on_expiry,
                               ground->field.fingerprint());
      }
    }
    return frames_.advance(seconds, detail::parts_of_world(scene), on_hit, on_expiry);
  }

  /// Flies one round that was spawned with an `age` by up to `seconds` of what it has to catch up, through a
  /// world of its own: one that is rewound to that time, say.
  template <detail::callable_object World, hit_rule<projectile_hit_on<World, Data, T>> Rule = detail::ignore,
            std::invocable<const projectile_expiry<Data, T>&> OnExpiry = detail::ignore>
  outcome catch_up(projectile_id id, double seconds, World&& scene, Rule&& on_hit = {},
                   OnExpiry&& on_expiry = {}) {
    ARCSHOT_CHECK_RANGE(seconds, 0, 1e6);
    if (frames_.rounds.find(id) == nullptr) return no_such_round;
    return frames_.catch_up(id.slot, seconds, detail::parts_of_world(scene), on_hit, on_expiry);
  }

  /// Call it when something has appeared or moved in the `static_world`, or before passing another.
  void static_world_changed() { frames_.forget_level(); }

  /// Gives a round whose type has `homing` something to steer for, which is taken to keep its velocity until
  /// it is set again. With none, the round stops steering. It is `out_of_range` if the round has ended.
  outcome set_target(projectile_id id, const std::optional<state<T>>& target) {
    if (target) {
      ARCSHOT_CHECK_FINITE(target->position);
      ARCSHOT_CHECK_FINITE(target->velocity);
    }
    auto* const slot = frames_.rounds.find(id);
    if (slot == nullptr) return no_such_round;
    if (target && slot->shot.type->options.homing.turn_rate == angle{})
      return detail::invalid("This round cannot steer; give its projectile_type a homing.turn_rate.");
    frames_.set_target(id.slot, target);
    return detail::all_done;
  }

  /// Ends a round, with no event. It is false if that had ended already.
  bool remove(projectile_id id) {
    if (frames_.rounds.find(id) == nullptr) return false;
    frames_.remove(id.slot);
    return true;
  }

  /// Ends every round, with no events.
  void clear() {
    for (std::uint32_t index = 0; index < frames_.rounds.used(); ++index) remove(frames_.rounds.id_of(index));
  }

  /// Empty if the round has ended.
  [[nodiscard]] std::optional<projectile<Data, T>> find(projectile_id id) const {
    if (frames_.rounds.find(id) == nullptr) return std::nullopt;
    return frames_.view(id.slot);
  }

  /// Calls `visit(projectile)` for each round, slot by slot.
  template <std::invocable<const projectile<Data, T>&> Visit>
  void for_each(Visit&& visit) const {
    for (std::uint32_t index = 0, used = frames_.rounds.used(); index < used; ++index) {
      frames_.rounds.template prefetch<detail::bytes_to_place>(index + frames_.rounds.lead);
      if (frames_.rounds.due(index) < detail::never) visit(frames_.view(index));
    }
  }

  /// Calls `visit(near_pass)` for each round that came within `radius` of `point` in the last `advance`, slot
  /// by slot. Those that ended in it count too.
  template <std::invocable<const near_pass<Data, T>&> Visit>
  outcome near_passes(const vec3<T>& point, double radius, Visit&& visit) {
    ARCSHOT_CHECK_FINITE(point);
    ARCSHOT_CHECK_RANGE(radius, 0, 1e12);
    frames_.near_passes(detail::widen(point), radius, visit);
    return detail::all_done;
  }

 private:
  static constexpr failure no_such_round{status::out_of_range,
                                         "The round has ended, or is not of this pool."};

  detail::frames<Data, T> frames_;
};

}  // namespace arcshot
