// A C++ struct as a Python class that behaves like a frozen dataclass.
#pragma once

#include <functional>
#include <new>
#include <type_traits>

#include "conversions.hpp"

namespace arcshot::python {

/// `access` is a pointer to a member, or a function that gives a reference to one.
template <class Access>
struct field {
  const char* name;
  Access access;
  const char* doc;
};

template <class Access>
field(const char*, Access, const char*) -> field<Access>;

/// The `access` for a member of a member.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a lambda
#define ARCSHOT_NESTED(path) [](auto& record) -> auto& { return record.path; }

template <class Record, class Access>
using field_type = std::remove_cvref_t<std::invoke_result_t<Access, Record&>>;

/// Adds `repr`, `==`, `hash`, `replace`, pickling and `match`. The constructor must take the named
/// attributes.
void add_value_methods(nb::handle type, const nb::tuple& names);

/// The constructor takes every field, with the default that it has in `defaults`. If the struct has a
/// `complete()`, the constructor calls that last.
template <class Record, class... Base, class... Access>
nb::class_<Record, Base...> def_record(nb::handle scope, const char* name, const char* doc,
                                       const field<Access>&... fields) {
  nb::class_<Record, Base...> type{scope, name, doc};
  const Record defaults{};
  type.def(
      "__init__",
      [... access = fields.access](Record* self, const field_type<Record, Access>&... values) {
        Record record{};
        ((std::invoke(access, record) = values), ...);
        if constexpr (requires { record.complete(); }) record.complete();
        new (self) Record{std::move(record)};
      },
      (nb::arg(fields.name) = std::invoke(fields.access, defaults))...);
  (type.def_prop_ro(
       fields.name, [access = fields.access](const Record& self) { return std::invoke(access, self); },
       fields.doc),
   ...);
  add_value_methods(type, nb::make_tuple(fields.name...));
  return type;
}

}  // namespace arcshot::python
