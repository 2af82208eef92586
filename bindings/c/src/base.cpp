#include <arcshot/version.hpp>

#include "convert.hpp"

using namespace arcshot::c;

namespace {

thread_local const char* latest_message = "No call has failed on this thread.";

const char* fault_in(const arcshot_axes& axes, double first, double second, double third = 0) {
  if (!arcshot::detail::is_sane(from_c(axes))) return "axes must be three unit vectors at right angles.";
  const arcshot::vec3<double> each_angle{first, second, third};
  ARCSHOT_CHECK_FINITE(each_angle);
  return nullptr;
}

}  // namespace

arcshot_status arcshot::c::fail(arcshot_status status, const char* message) {
  latest_message = message;
  return status;
}

const char* arcshot_message() { return latest_message; }

int32_t arcshot_abi_version() { return ARCSHOT_ABI_VERSION; }

#define ARCSHOT_QUOTE(text) #text
#define ARCSHOT_DOTTED(major, minor, patch) \
  ARCSHOT_QUOTE(major) "." ARCSHOT_QUOTE(minor) "." ARCSHOT_QUOTE(patch)

const char* arcshot_version() {
  return ARCSHOT_DOTTED(ARCSHOT_VERSION_MAJOR, ARCSHOT_VERSION_MINOR, ARCSHOT_VERSION_PATCH);
}

arcshot_status arcshot_axes_from_up(const arcshot_vec3* up, const arcshot_vec3* northward,
                                    int32_t is_left_handed, arcshot_axes* axes) {
  ARCSHOT_NEED(axes);
  ARCSHOT_NEED(up);
  const auto made =
      arcshot::axes::from_up(from_c(*up), or_default(northward),
                             is_left_handed != 0 ? arcshot::handedness::left : arcshot::handedness::right);
  if (!arcshot::detail::is_sane(made))
    return refuse("up must have a length, and both vectors must be finite.");
  *axes = to_c(made);
  return ARCSHOT_OK;
}

arcshot_status arcshot_axes_turned(const arcshot_axes* axes, double heading, double pitch, double roll,
                                   arcshot_axes* turned) {
  ARCSHOT_NEED(turned);
  ARCSHOT_NEED(axes);
  if (const char* fault = fault_in(*axes, heading, pitch, roll)) return refuse(fault);
  using arcshot::radians;
  *turned = to_c(from_c(*axes).turned(radians(heading), radians(pitch), radians(roll)));
  return ARCSHOT_OK;
}

arcshot_status arcshot_direction(const arcshot_axes* axes, double elevation, double heading,
                                 arcshot_vec3* direction) {
  ARCSHOT_NEED(direction);
  ARCSHOT_NEED(axes);
  if (const char* fault = fault_in(*axes, elevation, heading)) return refuse(fault);
  *direction = to_c(from_c(*axes).direction(arcshot::radians(elevation), arcshot::radians(heading)));
  return ARCSHOT_OK;
}

arcshot_status arcshot_angles_of(const arcshot_vec3* local, arcshot_angles* angles) {
  ARCSHOT_NEED(angles);
  ARCSHOT_NEED(local);
  arcshot::mounted_solution<> shot;
  shot.local_direction = shot.hull_direction = from_c(*local);
  if (!arcshot::detail::is_sane(shot.local_direction))
    return refuse("local must be finite, and within 1e12.");
  *angles = {shot.elevation().radians(), shot.heading().radians(), shot.traverse().radians()};
  return ARCSHOT_OK;
}
