// Part of runtime.cpp: the functions of settings.hpp.
#include <algorithm>
#include <array>

#include "engines.hpp"

namespace arcshot {

std::span<const char* const> engine_names() {
  static constexpr auto names = [] {
    std::array<const char*, detail::engine_entries.size()> all{};
    std::ranges::transform(detail::engine_entries, all.begin(), &detail::engine_entry::name);
    return all;
  }();
  return names;
}

result<engine_preset> preset_of(const named_engine& engine) {
  const detail::engine_setup setup = detail::set_up_by_name(engine, {});
  ARCSHOT_CHECK(setup.fault);
  return setup.preset;
}

result<environment<>> environment_named(std::string_view name) {
  if (name == "default") return environment<>{};
  if (name == "arma") return environment<>::arma();
  if (name == "unity") return environment<>::unity();
  if (name == "godot") return environment<>::godot();
  if (name == "unreal") return environment<>::unreal();
  if (name == "side_view") return environment<>{.axes = axes::side_view()};
  if (name == "screen") return environment<>{.axes = axes::screen()};
  return detail::invalid(
      "An environment's name must be default, arma, unity, godot, unreal, side_view or screen.");
}

}  // namespace arcshot
