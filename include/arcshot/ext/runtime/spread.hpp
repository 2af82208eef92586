// The calls of draw_shot.hpp, beaten_zone.hpp, hit_chance.hpp and near_miss.hpp for a `runtime_solver`. Those
// headers describe them.
#pragma once

#include <variant>

#include "../../beaten_zone.hpp"
#include "../../draw_shot.hpp"
#include "../../hit_chance.hpp"
#include "../../near_miss.hpp"
#include "solver.hpp"
#include "world.hpp"

namespace arcshot {

/// A parameter that takes a plain or a mounted solution, and refers to it.
class any_solution {
 public:
  any_solution(const firing_solution<>& shot) : shot_{&shot} {}
  any_solution(const mounted_solution<>& shot) : shot_{&shot}, mounted_{&shot} {}

  const firing_solution<>& operator*() const { return *shot_; }

  /// The request for which it is a plain solution: a mount moves the muzzle, and may fire later.
  [[nodiscard]] request<> as_fired(request<> wanted) const {
    if (mounted_ == nullptr) return wanted;
    wanted.delay = mounted_->delay;
    wanted.from = mounted_->from - wanted.shooter_velocity * wanted.delay;
    return wanted;
  }

 private:
  const firing_solution<>* shot_;
  const mounted_solution<>* mounted_ = nullptr;
};

using any_target = std::variant<sphere<>, box<>, disc<>, blast<>>;

result<launch<>> draw_shot(const runtime_solver& gun, const launch<>& aimed, const spread& error,
                           const random_draw& draw, const vec3<double>& shooter_velocity = {});
result<launch<>> draw_shot(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                           const spread& error, const random_draw& draw);

result<ellipse<>> beaten_zone(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                              const spread& error, const zone_options& options = {});

result<double> hit_chance(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                          const spread& error, const any_target& target);
result<double> hit_chance(const runtime_solver& gun, const request<>& wanted, const any_solution& shot,
                          const spread& error, const any_target& target, const runtime_world& scene,
                          const cover_options& options = {});

result<firing_solution<>> near_miss(const runtime_solver& gun, const request<>& wanted, const miss& by);
aim_result<mounted_solution<>> near_miss(const runtime_solver& gun, const request<>& wanted, const miss& by,
                                         const mount<>& turret);

}  // namespace arcshot
