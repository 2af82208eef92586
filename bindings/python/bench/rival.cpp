// The calls that bench.py times, made in C++ on the `solver` template.
#include <arcshot/arcshot.hpp>
#include <arcshot/ext/xsimd.hpp>
#include <chrono>
#include <cstddef>
#include <vector>

/// Returns the seconds that all passes take. `targets` has a position and a velocity for each aim. `times`
/// gets each flight time, or 0.
extern "C" double time_aims(double speed, double air_friction, bool high, bool batch,
                            const arcshot::state<double>* targets, std::size_t count, std::size_t passes,
                            double* times) {
  const arcshot::solver gun{arcshot::weapon<>{speed, air_friction}};
  // They are kept, since freeing them would hand Python's memory back to the system too.
  static std::vector<arcshot::request<>> requests;
  static std::vector<arcshot::result<arcshot::firing_solution<>>> shots;
  requests.resize(count);
  shots.resize(count);
  for (std::size_t i = 0; i < count; ++i)
    requests[i] = {.to = targets[i].position,
                   .arc = high ? arcshot::arc::high : arcshot::arc::low,
                   .target_velocity = targets[i].velocity};

  const auto start = std::chrono::steady_clock::now();
  for (std::size_t pass = 0; pass < passes; ++pass) {
    if (batch) {
      arcshot::aim_batch(gun, requests, shots);
    } else {
      for (std::size_t i = 0; i < count; ++i) shots[i] = gun.aim(requests[i]);
    }
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  for (std::size_t i = 0; i < count; ++i) times[i] = shots[i]->time;
  return taken.count();
}
