// What several engines have in common.
#pragma once

#include "../../environment.hpp"
#include "../../integrators.hpp"
#include "../math/exponential.hpp"

namespace arcshot::detail {

template <scalar T>
constexpr environment<T> y_up(double gravity, const axes& frame = axes::godot()) {
  return {.gravity = static_cast<T>(gravity), .axes = frame};
}

/// With y down. Godot's default gravity implies 100 pixels to the metre.
template <scalar T>
constexpr environment<T> in_pixels(double gravity) {
  return {.gravity = static_cast<T>(gravity), .axes = axes::screen(), .metre = 100};
}

constexpr fault damping_fault(double damping) {
  ARCSHOT_CHECK_RANGE(damping, 0, 1e9);
  return nullptr;
}

constexpr fault translation_fault(double damping, double max_translation) {
  ARCSHOT_CHECK_RANGE(max_translation, 0.001, 1e39);
  return damping_fault(damping);
}

constexpr fault share_fault(double damping) {
  ARCSHOT_CHECK_RANGE(damping, 0, 1);
  return nullptr;
}

template <scalar T>
constexpr T substep_of(T step, int substeps) {
  return substeps > 1 ? step / static_cast<T>(substeps) : step;
}

// Two first-order stand-ins for e^(-damping step).
template <scalar T>
constexpr double keep_by_subtraction(T damping, T step) {
  return larger(1 - damping * step, T(0));
}
template <scalar T>
constexpr double keep_by_division(T damping, T step) {
  return 1 / (1 + damping * step);
}

/// Box2D up to 2.4 limits the move in one step, not the speed.
template <scalar T>
constexpr step_rule box2d_v2_rule(T step, T damping, T max_translation) {
  return {.step = step,
          .keep_after = keep_by_division(damping, step),
          .max_speed = double{max_translation} / double{step}};
}

template <scalar T>
constexpr step_rule physx_rule(T step, T damping, T max_speed) {
  return {.step = step, .keep_after = keep_by_subtraction(damping, step), .max_speed = max_speed};
}

}  // namespace arcshot::detail
