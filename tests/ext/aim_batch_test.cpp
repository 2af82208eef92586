#include <doctest/doctest.h>

#include <arcshot/ext/xsimd.hpp>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "aiming_cases.hpp"
#include "forces/planted.hpp"
#include "support/planted_hit.hpp"

namespace aim_batch_test {

template <class T>
using answer = arcshot::result<arcshot::firing_solution<T>>;

template <class T, class... Parts>
static void check_promise(const arcshot::solver<T, Parts...>& gun, const arcshot::request<T>& wanted,
                          const answer<T>& shot) {
  const double allowed = sizeof(T) == 8 ? 1e-3 : 1e-2 + 2e-6 * gun.weapon().init_speed * shot->time;
  CHECK(support::true_miss(gun, wanted, *shot) <= allowed);
}

/// The batch gives what the solver gives for each request alone.
template <class T, class... Parts>
static void check_batch(const arcshot::solver<T, Parts...>& gun,
                        const std::vector<arcshot::request<T>>& requests) {
  std::vector<answer<T>> shots(requests.size());
  arcshot::aim_batch(gun, requests, shots);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    CAPTURE(i);
    const answer<T> alone = gun.aim(requests[i]);
    REQUIRE(shots[i].status() == alone.status());
    if (!alone) continue;
    check_promise(gun, requests[i], shots[i]);
    CHECK(shots[i]->time == doctest::Approx(alone->time).epsilon(2e-3));
    CHECK(length(shots[i]->local_direction - alone->local_direction) < 2e-3);
    CHECK(length(shots[i]->impact_velocity - alone->impact_velocity) < 2e-3 * alone->speed);
  }
}

TEST_CASE_TEMPLATE("a batch solves every problem of the collection", T, float, double) {
  const auto cases = aiming_cases<T>();
  REQUIRE(cases.size() == 2000);
  for (const auto& known : cases) {
    // Rounding such a target to float moves it across the edge of the range.
    if (sizeof(T) == 4 && known.family.starts_with("edge")) continue;
    CAPTURE(&known - cases.data());
    const arcshot::solver gun{known.weapon, known.environment};
    std::array requests{known.request, known.request};
    requests[1].arc = arcshot::arc::high;
    std::array<answer<T>, 2> shots;
    arcshot::aim_batch(gun, requests, shots);
    if (sizeof(T) == 8) CHECK(gun.aim_all(known.request).size() == known.times.size());
    for (std::size_t i = 0; i < 2; ++i) {
      if (i >= known.times.size()) {
        CHECK(shots[i].status() ==
              (known.times.empty() ? arcshot::status::out_of_range : arcshot::status::no_such_arc));
        continue;
      }
      REQUIRE(shots[i]);
      check_promise(gun, requests[i], shots[i]);
      for (const double other : known.times)
        CHECK(std::abs(shots[i]->time - known.times[i]) <= std::abs(shots[i]->time - other));
    }
  }
}

TEST_CASE_TEMPLATE("a batch of any length mixes easy, hard and invalid requests", T, float, double) {
  support::random draw{7};
  for (std::size_t count = 0; count < 40; ++count) {
    CAPTURE(count);
    const arcshot::weapon<T> weapon{.init_speed = 120,
                                    .air_friction = count % 2 == 0 ? T(0.002) : 0,
                                    .launch_height = 2,
                                    .linear_drag = count % 3 == 0 ? T(0.05) : 0};
    const arcshot::solver gun{
        weapon,
        {.wind = arcshot::vec_cast<T>(draw.vector(count % 4 == 0 ? 0 : 10)), .axes = arcshot::axes::unity()}};
    std::vector<arcshot::request<T>> requests(count);
    for (auto& wanted : requests) {
      wanted = {.from = arcshot::vec_cast<T>(draw.vector(50)),
                .to = arcshot::vec_cast<T>(draw.vector(700)),
                .arc = draw.chance(0.5) ? arcshot::arc::low : arcshot::arc::high,
                .target_velocity = arcshot::vec_cast<T>(draw.vector(draw.chance(0.2) ? 200 : 10)),
                .shooter_velocity = arcshot::vec_cast<T>(draw.vector(5)),
                .delay = draw.chance(0.2) ? T(0.5) : 0};
      if (draw.chance(0.05)) wanted.to.y = std::numeric_limits<T>::quiet_NaN();
      if (draw.chance(0.05)) wanted.from.x = std::numeric_limits<T>::infinity();
      if (draw.chance(0.05)) wanted.delay = -1;
    }
    check_batch(gun, requests);
  }
}

TEST_CASE("a batch refuses a bad weapon, and results of another length") {
  const std::vector<arcshot::request<float>> requests(3, {.to = {10, 0, 0}});
  check_batch(arcshot::solver{arcshot::weapon<float>{.init_speed = 20, .air_friction = -1}}, requests);
  check_batch(arcshot::solver{arcshot::weapon<float>{}}, requests);

  const arcshot::solver gun{arcshot::weapon<float>{.init_speed = 20}};
  std::vector<answer<float>> shots(2, gun.aim(requests[0]));
  arcshot::aim_batch(gun, requests, shots);
  for (const auto& shot : shots) CHECK(shot.status() == arcshot::status::invalid_input);
}

TEST_CASE("a batch with the library's forces gives what each aim gives") {
  support::random draw{13};
  for (int i = 0; i < 6; ++i) {
    CAPTURE(i);
    const forces_test::random_weapon arms{draw};
    const auto gun = arms.solver();
    std::vector<arcshot::request<>> requests(70);
    for (auto& wanted : requests) wanted = forces_test::planted_request(gun, draw).first;
    requests[3].to.x = std::numeric_limits<double>::quiet_NaN();
    requests[5].to = {1e6, 0, 0};
    requests[8].arc = arcshot::arc::high;
    requests[13].target_lifetime = 0.01;
    requests[21].to = requests[21].from;
    check_batch(gun, requests);
  }
}

}  // namespace aim_batch_test
