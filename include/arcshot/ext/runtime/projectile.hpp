// Rounds of a `runtime_solver`, for a `projectile_pool`.
#pragma once

#include <memory>

#include "../../projectile.hpp"
#include "solver.hpp"

namespace arcshot {

/// As a `projectile_type`, but it may move: it, or any copy of it, must outlive its rounds.
class runtime_projectile_type {
 public:
  explicit runtime_projectile_type(const runtime_solver& gun = {}, const projectile_options& options = {});

  // A move copies, so that no type is ever empty.
  runtime_projectile_type(const runtime_projectile_type&) = default;
  runtime_projectile_type& operator=(const runtime_projectile_type&) = default;
  ~runtime_projectile_type() = default;

  /// A sentence on what is wrong with the solver or the options, or null.
  [[nodiscard]] const char* fault() const { return law_->settings_fault; }

  /// For `projectile_pool::spawn`.
  operator const detail::projectile_law&() const& { return *law_; }
  operator const detail::projectile_law&() const&& = delete;  // It must outlive its rounds: give it a name.

 private:
  runtime_solver gun_;  // owns the drag table
  std::shared_ptr<const detail::projectile_law> law_;
};

}  // namespace arcshot
