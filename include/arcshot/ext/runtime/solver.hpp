// The solver that is chosen at run time, and its flights. solver.hpp and flight.hpp describe each call.
// It includes none of the code that aims, so it is the header for a file that only aims and flies in open
// air.
#pragma once

#include <concepts>
#include <memory>

#include "../../mount.hpp"
#include "hit.hpp"
#include "settings.hpp"

namespace arcshot {

namespace detail {
struct runtime_state;
}

class runtime_flight;

// A caller that has a world has included world.hpp, which defines these.
struct runtime_world;
template <scalar T, hit_record<T> Hit, std::derived_from<firing_solution<T>> Solution>
class checked_aim;

/// Making one allocates once, and picks the fastest back end for its settings. Copies share that memory.
/// It is assignable, and safe to share between threads.
class runtime_solver {
 public:
  /// For a class member that is assigned later. Until then it flies launches, but has no speed to aim with.
  runtime_solver();
  explicit runtime_solver(runtime_settings settings);

  // A move copies, so that no solver is ever empty.
  runtime_solver(const runtime_solver&) = default;
  runtime_solver& operator=(const runtime_solver&) = default;
  ~runtime_solver() = default;

  result<firing_solution<>> aim(const request<>& wanted) const;
  firing_solutions<> aim_all(const request<>& wanted) const;
  aim_result<mounted_solution<>> aim(const request<>& wanted, const mount<>& turret) const;
  checked_aim<double, runtime_hit, firing_solution<>> aim(const request<>& wanted, const runtime_world& scene,
                                                          const cast_options& options = {}) const;
  checked_aim<double, runtime_hit, mounted_solution<>> aim(const request<>& wanted, const mount<>& turret,
                                                           const runtime_world& scene,
                                                           const cast_options& options = {}) const;
  result<runtime_impact> impact(const launch<>& shot, const runtime_world& scene,
                                const cast_options& options = {}) const;
  [[nodiscard]] runtime_flight fly(const launch<>& shot) const;

  /// As they were given. To change one, make another solver from a copy.
  [[nodiscard]] const runtime_settings& settings() const;
  [[nodiscard]] const arcshot::weapon<>& weapon() const { return settings().weapon; }
  /// The one in use, which may be the engine's default.
  [[nodiscard]] const arcshot::environment<>& environment() const;
  /// A sentence on what is wrong with the settings, or null. Only the aims that use `init_speed` check that.
  [[nodiscard]] const char* fault() const;

  /// Serves the library itself.
  [[nodiscard]] const detail::runtime_state& state() const { return *state_; }

 private:
  std::shared_ptr<const detail::runtime_state> state_;
};

/// Made by `runtime_solver::fly`. It may outlive the solver.
class runtime_flight {
 public:
  runtime_flight(const runtime_solver& gun, const arcshot::launch<>& shot) : gun_{gun}, shot_{shot} {}

  result<flight_point<>> at(double time) const;
  result<flight_point<>> apex() const;
  result<flight_point<>> landing(double height = 0) const;
  /// A sentence on what is wrong with the solver or the launch, or null.
  [[nodiscard]] const char* fault() const;

  [[nodiscard]] const runtime_solver& solver() const { return gun_; }
  [[nodiscard]] const arcshot::launch<>& launch() const { return shot_; }

 private:
  runtime_solver gun_;
  arcshot::launch<> shot_;
};

inline runtime_flight runtime_solver::fly(const launch<>& shot) const { return {*this, shot}; }

}  // namespace arcshot
