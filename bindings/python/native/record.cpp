#include "record.hpp"

namespace arcshot::python {
namespace {

nb::dict fields_of(nb::handle self) {
  nb::dict fields;
  for (const nb::handle name : self.attr("__match_args__")) fields[name] = self.attr(name);
  return fields;
}

nb::tuple values_of(nb::handle self) { return nb::tuple{fields_of(self).values()}; }

nb::str text_of(nb::handle self) {
  nb::list parts;
  for (const auto& [name, value] : fields_of(self)) parts.append(nb::str{"{}={!r}"}.format(name, value));
  return nb::str{"{}({})"}.format(self.type().attr("__name__"), nb::str{", "}.attr("join")(parts));
}

nb::object replaced(nb::handle self, const nb::kwargs& changes) {
  nb::dict fields = fields_of(self);
  fields.update(changes);
  return self.type()(**fields);
}

template <class Function, class... Extra>
void add_method(nb::handle type, const char* name, Function method, const Extra&... extra) {
  nb::cpp_function_def(method, nb::scope(type), nb::name(name), nb::is_method(), extra...);
}

}  // namespace

void add_value_methods(nb::handle type, const nb::tuple& names) {
  type.attr("__match_args__") = names;
  add_method(type, "__repr__", &text_of);
  add_method(
      type, "__eq__",
      [](nb::handle self, nb::handle other) -> nb::object {
        if (!self.type().is(other.type())) return nb::not_implemented();
        return nb::bool_{values_of(self).equal(values_of(other))};
      },
      nb::arg().none(), nb::sig("def __eq__(self, other: object, /) -> bool"));
  add_method(type, "__hash__", [](nb::handle self) { return nb::hash(values_of(self)); });
  add_method(
      type, "__reduce__", [](nb::handle self) { return nb::make_tuple(self.type(), values_of(self)); },
      nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"));
  add_method(type, "replace", &replaced, nb::sig("def replace(self, **changes: object) -> typing.Self"),
             "Return a copy in which the named fields have other values.");
  type.attr("__replace__") = type.attr("replace");
}

}  // namespace arcshot::python
