// Calling the user's Python functions from inside the library.
#pragma once

#include "conversions.hpp"

namespace arcshot::python {

/// Counts the callbacks that run inside one another. A search has large frames, so the C stack could run out
/// before Python's own limit is reached.
class callback_depth {
 public:
  callback_depth() {
    if (depth_ == deepest) {
      PyErr_SetString(PyExc_RecursionError, "More than 8 of arcshot's callbacks run inside one another.");
      throw nb::python_error{};
    }
    ++depth_;
  }
  callback_depth(const callback_depth&) = delete;
  ~callback_depth() { --depth_; }

 private:
  static constexpr int deepest = 8;  // fits a thread's stack of 1 MB
  static inline thread_local int depth_ = 0;
};

/// `function(arguments...)`. An exception passes through the library to the user's call.
template <class... Arguments>
nb::object call_back(nb::handle function, const Arguments&... arguments) {
  const callback_depth nested;
  return function(nb::cast(arguments, nb::rv_policy::copy)...);
}

/// What a callback has returned, or else a `TypeError` with the `demand`.
template <class Value>
Value returned(nb::handle answer, const char* demand) {
  nb::detail::make_caster<Value> reader;
  constexpr auto converting = static_cast<std::uint8_t>(nb::detail::cast_flags::convert);
  if (answer.is_none() || !reader.from_python(answer, converting, nullptr)) throw nb::type_error(demand);
  return reader.operator nb::detail::cast_t<Value>();
}

}  // namespace arcshot::python
