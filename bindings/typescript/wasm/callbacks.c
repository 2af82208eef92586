// Gives each of the functions that src/wasm.ts supplies an address, to pass to the C interface.
#include <arcshot/arcshot.h>

#define FROM_JAVASCRIPT(name, ...)                                                             \
  __attribute__((import_module("host"), import_name(#name))) int32_t host_##name(__VA_ARGS__); \
  __attribute__((export_name(#name))) uintptr_t address_of_##name(void) { return (uintptr_t)host_##name; }

FROM_JAVASCRIPT(cast, void*, const arcshot_vec3*, const arcshot_vec3*, double, arcshot_hit*)
FROM_JAVASCRIPT(path, void*, double, arcshot_vec3*)
FROM_JAVASCRIPT(adjust, void*, const arcshot_impact*, arcshot_bouncing*)
FROM_JAVASCRIPT(onBounce, void*, const arcshot_impact*, const arcshot_vec3*)
