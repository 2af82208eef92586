// Python's `Gun`.
#pragma once

#include <arcshot/ext/weapon_file.hpp>
#include <string>
#include <vector>

namespace arcshot::python {

/// A weapon file with its charges as lists, the way that the file's text has them.
struct listed_gun : weapon_file {
  std::vector<double> speeds;
  std::vector<std::string> names;

  listed_gun() = default;
  explicit listed_gun(const weapon_file& file);

  /// Sets the file's charges from the lists.
  void complete();
};

}  // namespace arcshot::python
