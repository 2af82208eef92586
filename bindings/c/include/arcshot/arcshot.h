// arcshot for C99: ballistics for games. How do I aim to hit that, and where will this land?
//
// Units are metres, seconds and radians, unless the environment has another unit of length.
//
// A call that can fail returns a status, and `arcshot_message()` then says why. It writes its answer through
// its last argument, which a failure leaves as it was unless the call says otherwise. A pointer may be null
// only where a comment says so, and none is kept after the call but a callback's `context`.
//
// Any number of threads may use one solver, world or heightmap, as long as none sets or destroys it
// meanwhile.
#ifndef ARCSHOT_ARCSHOT_H
#define ARCSHOT_ARCSHOT_H

#include "c/aims.h"
#include "c/base.h"
#include "c/flights.h"
#include "c/pool.h"
#include "c/solver.h"
#include "c/spread.h"
#include "c/worlds.h"

#endif
