#include <arcshot/ext/runtime/solver.hpp>

int main() {
  const arcshot::runtime_solver gun{
      {.weapon = {.init_speed = 30}, .integrator = arcshot::named_engine{"unity"}}};
  return gun.aim({.to = {0, 0, 50}}) ? 0 : 1;
}
