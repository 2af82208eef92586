// The artillery calculator: guns with several charges, fire missions, range tables, grid references, fitting,
// and Arma 3's weapons. It needs only the standard library; files are read by ext/terrain_file.hpp and
// ext/weapon_file.hpp.
//
//   using namespace arcshot;
//   const fire_control sochor{arma3::find_preset("sochor")->gun, arma3::environment};
//   const fire_plan plan = plan_fire(sochor, {0, 0, 0}, {0, 5000, 100});
//   if (const fire_option* best = plan.recommended()) lay(best->charge, best->solution.elevation());
#pragma once

#include "arcshot.hpp"
#include "gunnery/arma3.hpp"
#include "gunnery/battery.hpp"
#include "gunnery/fire_plan.hpp"
#include "gunnery/fit.hpp"
#include "gunnery/fit_diagnosis.hpp"
#include "gunnery/grid.hpp"
#include "gunnery/ground_spread.hpp"
#include "gunnery/keypad_grid.hpp"
#include "gunnery/map_surface.hpp"
#include "gunnery/observer.hpp"
#include "gunnery/range_table.hpp"
