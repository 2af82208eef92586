// Python's shapes, heightmaps and casts as a `runtime_world`.
#pragma once

#include <arcshot/ext/runtime/world.hpp>
#include <array>
#include <vector>

#include "conversions.hpp"

namespace arcshot::python {

/// An argument that is annotated as an `arcshot.World`.
struct world_argument {
  nb::handle source;
};

/// An `arcshot.Impact`.
struct python_impact {
  nb::object value;
};

bool is_world(nb::handle source) noexcept;

/// Lives for one call. It holds every part, so a callback that changes the user's list frees none.
class call_world {
 public:
  explicit call_world(const world_argument& given);
  call_world(const call_world&) = delete;  // The cast refers to it.

  const runtime_world& operator*() const { return scene_; }
  [[nodiscard]] python_impact impact_of(const runtime_impact& contact) const;
  [[nodiscard]] std::optional<python_impact> impact_of(const std::optional<runtime_impact>& contact) const;

 private:
  void add(nb::handle part);
  std::optional<runtime_hit> hit_of(const nb::object& answer);
  std::vector<nb::object>& bodies(world_part part) { return bodies_[static_cast<std::size_t>(part)]; }

  runtime_world scene_;
  /// By `world_part`, what a hit's `id` counts in.
  std::array<std::vector<nb::object>, 5> bodies_;
};

}  // namespace arcshot::python

namespace nanobind::detail {

template <>
struct type_caster<arcshot::python::world_argument> {
  NB_TYPE_CASTER(arcshot::python::world_argument, const_name("arcshot.worlds.World"))

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.source = source;
    return arcshot::python::is_world(source);
  }
};

template <>
struct type_caster<arcshot::python::python_impact> {
  NB_TYPE_CASTER(arcshot::python::python_impact, const_name("arcshot.hits.Impact"))

  static handle from_cpp(const Value& contact, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return contact.value.inc_ref();
  }
};

}  // namespace nanobind::detail
