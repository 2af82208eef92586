// Versions, statuses, vectors and axes.
#ifndef ARCSHOT_C_BASE_H
#define ARCSHOT_C_BASE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && defined(ARCSHOT_C_BUILD)
#define ARCSHOT_API __declspec(dllexport)
#elif defined(_WIN32)
#define ARCSHOT_API
#else
#define ARCSHOT_API __attribute__((visibility("default")))
#endif

/// It rises whenever a struct or a call changes. Compare it with `arcshot_abi_version()` at start-up.
#define ARCSHOT_ABI_VERSION 1

ARCSHOT_API int32_t arcshot_abi_version(void);
/// The release, such as "0.1.0".
ARCSHOT_API const char* arcshot_version(void);

typedef int32_t arcshot_status;
enum {
  ARCSHOT_OK,
  ARCSHOT_OUT_OF_RANGE,     ///< No solution within the weapon's `max_flight_time`.
  ARCSHOT_NO_SUCH_ARC,      ///< The target can be hit, but not on the arc that was asked for.
  ARCSHOT_OUTSIDE_LIMITS,   ///< The mount cannot point that way.
  ARCSHOT_BLOCKED,          ///< The shot hits something else first.
  ARCSHOT_INVALID_INPUT,    ///< The message names the field or the null pointer to correct.
  ARCSHOT_NO_CONVERGENCE,   ///< No answer could be confirmed; the message says what to try.
  ARCSHOT_INVALID_HANDLE,   ///< A handle was never created, or has been destroyed.
  ARCSHOT_CALLBACK_FAILED,  ///< A callback returned `ARCSHOT_ABORT`.
  ARCSHOT_OUT_OF_MEMORY
};

/// One sentence on this thread's latest failure. The text stays valid while the library is loaded.
ARCSHOT_API const char* arcshot_message(void);

/// Any callback may return this. The call then ends, and calls back no more.
enum { ARCSHOT_ABORT = -1 };

typedef struct arcshot_vec3 {
  double x, y, z;
} arcshot_vec3;

/// Which way is east, north and up in your coordinates: unit vectors at right angles, of either handedness.
typedef struct arcshot_axes {
  arcshot_vec3 east, north, up;
  int32_t is_2d;  ///< Whether the game is seen from the side, and has only east and up.
} arcshot_axes;

/// Axes for any up vector, of any length. North is the level part of `northward`, which may be null.
ARCSHOT_API arcshot_status arcshot_axes_from_up(const arcshot_vec3* up, const arcshot_vec3* northward,
                                                int32_t is_left_handed, arcshot_axes* axes);

/// A vehicle's right, forward and up: turned to `heading`, nose up by `pitch`, right side down by `roll`.
ARCSHOT_API arcshot_status arcshot_axes_turned(const arcshot_axes* axes, double heading, double pitch,
                                               double roll, arcshot_axes* turned);

/// The unit vector at `elevation` above level, and `heading` clockwise from north.
ARCSHOT_API arcshot_status arcshot_direction(const arcshot_axes* axes, double elevation, double heading,
                                             arcshot_vec3* direction);

typedef struct arcshot_angles {
  double elevation;  ///< Above level, from -pi/2 to pi/2.
  double heading;    ///< Clockwise from north, from 0 up to 2 pi.
  double traverse;   ///< The same, from -pi to pi.
} arcshot_angles;

/// The angles of a solution's `local_direction` or `hull_direction`.
ARCSHOT_API arcshot_status arcshot_angles_of(const arcshot_vec3* local, arcshot_angles* angles);

#ifdef __cplusplus
}
#endif
#endif
