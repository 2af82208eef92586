// Files by their Python paths, with Python's own errors.
#pragma once

#include <nanobind/stl/filesystem.h>

#include <filesystem>
#include <string>

#include "conversions.hpp"

namespace arcshot::python {

/// A `pathlib.Path`.
inline nb::object python_path(const std::filesystem::path& path) { return nb::cast(path); }

/// Throws `InvalidInputError` if a reader has reported an `error`. That may quote bytes that are no UTF-8.
inline void check_file(const std::string& error, const nb::object& name = nb::none()) {
  if (error.empty()) return;
  const nb::object cause = nb::bytes{error.data(), error.size()}.attr("decode")("utf-8", "backslashreplace");
  const nb::object message = name.is_none() ? cause : nb::str{"{}: {}"}.format(name, cause);
  PyErr_SetObject(error_for({status::invalid_input, ""}).type().ptr(), message.ptr());
  throw nb::python_error{};
}

}  // namespace arcshot::python
