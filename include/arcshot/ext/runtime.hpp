// One solver type for every weapon, force and engine, chosen at run time:
//
//   const arcshot::runtime_solver gun{{.weapon = {.init_speed = 30}, .integrator =
//   arcshot::named_engine{"unity"}}}; if (const auto shot = gun.aim({.to = {0, 0, 50}}))
//   fire(shot->velocity);
//
// Its calls are spelled as a `solver`'s are, and give the same answers. None is a template: link
// arcshot::runtime, or compile runtime.cpp once.
#pragma once

#include "runtime/aims.hpp"
#include "runtime/flights.hpp"
#include "runtime/projectile.hpp"
#include "runtime/settings.hpp"
#include "runtime/solver.hpp"
#include "runtime/spread.hpp"
#include "runtime/world.hpp"
