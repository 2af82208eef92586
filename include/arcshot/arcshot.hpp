// arcshot: ballistics for games. How do I aim to hit that, and where will this land?
//
//   struct launcher {
//     static constexpr double init_speed = 350;         // m/s
//     static constexpr double air_friction = 0.000132;  // 1/m
//   };
//   const arcshot::solver gun{arcshot::weapon_of<launcher>};
//   if (const auto shot = gun.aim({.from = {0, 0, 0}, .to = {0, 2000, 0}})) fire(shot->direction);
//
// The same with the numerics swapped:
//
//   const arcshot::solver plain{arcshot::weapon_of<launcher>, {}, arcshot::euler{0.05}, arcshot::secant{}};
//
// This header needs only the standard library. The ones in ext/ are opt-in.
#pragma once

#include "aims.hpp"
#include "beaten_zone.hpp"
#include "clear_aims.hpp"
#include "draw_shot.hpp"
#include "engines.hpp"
#include "forces.hpp"
#include "hit_chance.hpp"
#include "integrators.hpp"
#include "materials.hpp"
#include "near_miss.hpp"
#include "pool.hpp"
#include "preview.hpp"
#include "root_finders.hpp"
#include "salvo.hpp"
#include "solver.hpp"
#include "stepper.hpp"
#include "version.hpp"
#include "world.hpp"
