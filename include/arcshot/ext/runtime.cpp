// The one file to compile for runtime.hpp. Each call finds the `solver` and the world behind its arguments,
// and passes them to the template of the same name.
#include "runtime.hpp"

#include "runtime/detail/aims.ipp"
#include "runtime/detail/flights.ipp"
#include "runtime/detail/projectile.ipp"
#include "runtime/detail/settings.ipp"
#include "runtime/detail/solver.ipp"
#include "runtime/detail/spread.ipp"
