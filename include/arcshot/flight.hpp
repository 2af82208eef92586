// Where a launch goes in open air: its state at any time, its apex and its landing.
#pragma once

#include "detail/flight/landmarks.hpp"
#include "detail/physics/choice.hpp"
#include "request.hpp"

namespace arcshot {

/// Made by `solver::fly`. It is a value that holds no steps, so each question flies it from the launch.
template <scalar T, integrator Integrator = automatic, force Force = no_force>
class flight {
 public:
  using physics_type = detail::physics_for<Integrator, Force>;

  /// The state `time` seconds after the launch.
  result<flight_point<T>> at(T time) const {
    ARCSHOT_CHECK(fault_);
    ARCSHOT_CHECK_RANGE(time, 0, 1e9);
    if (time > physics_.motion.max_flight_time)
      return failure{status::out_of_range, "The time is past weapon.max_flight_time."};
    const result<state<double>> now = physics_.state_at(start_, time);
    if (!now) return now.error();
    return point(*now, time);
  }

  /// Where the shot first stops rising: the muzzle, if it leaves level or downward.
  result<flight_point<T>> apex() const {
    return landmark([](auto& walk) { return walk.time_of_apex(); });
  }

  /// Where the shot first comes down through `height`, which is a coordinate along the up axis.
  result<flight_point<T>> landing(T height = 0) const {
    ARCSHOT_CHECK(fault_);
    ARCSHOT_CHECK_FINITE(height);
    const bool keeps_falling = !physics_type::has_force && physics_.motion.keeps_falling();
    return landmark([&](auto& walk) {
      return walk.time_of_landing(height - dot(start_.muzzle, start_.up), keeps_falling);
    });
  }

  /// A sentence on what is wrong with the solver or the launch, or null.
  [[nodiscard]] const char* fault() const { return fault_; }

  /// The launch as a force sees it.
  [[nodiscard]] const departure& start() const { return start_; }

  // The rest serves the library itself.
  flight(const physics_type& physics, const launch<T>& shot, const char* solver_fault)
      : physics_{physics},
        fault_{solver_fault != nullptr ? solver_fault : detail::fault_in(shot)},
        start_{physics.motion.departure_of(shot, physics_type::has_force)} {
    if constexpr (physics_type::has_force)
      if (fault_ == nullptr && shot.velocity == vec3<T>{} && shot.axis == vec3<T>{} &&
          physics.needs_axis(start_))
        fault_ = "A motor that starts from rest needs launch.axis.";
  }
  [[nodiscard]] const physics_type& physics() const { return physics_; }

 private:
  [[nodiscard]] flight_point<T> point(const state<double>& now, double time) const {
    return {vec_cast<T>(start_.muzzle + now.position), vec_cast<T>(now.velocity), static_cast<T>(time)};
  }

  template <class TimeOf>
  result<flight_point<T>> landmark(TimeOf time_of) const {
    ARCSHOT_CHECK(fault_);
    // An error in height moves a shallow landing many times as far.
    auto course = physics_.path({start_}, 0.05);
    detail::height_walk walk{course, physics_.motion, physics_.corner_time() > 0};
    const result<double> time = time_of(walk);
    if (!time) return time.error();
    return point(course.at(*time), *time);
  }

  physics_type physics_;
  const char* fault_;
  departure start_;
};

}  // namespace arcshot
