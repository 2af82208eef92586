// Part of runtime.cpp: the members of projectile.hpp.
#include "../projectile.hpp"
#include "back_ends.hpp"

namespace arcshot {

runtime_projectile_type::runtime_projectile_type(const runtime_solver& gun, const projectile_options& options)
    : gun_{gun}, law_{detail::with_solver(gun, [&]<class Solver>(const Solver& typed) {
        return std::shared_ptr<const detail::projectile_law>{
            std::make_shared<projectile_type<Solver>>(typed, options)};
      })} {}

}  // namespace arcshot
