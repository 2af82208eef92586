// How the library's vectors, angles, choices and results look in Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/detail/nb_list.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <arcshot/request.hpp>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace arcshot::python {

namespace nb = nanobind;
using namespace nb::literals;
using vec = vec3<double>;

/// Looks up the classes that are written in Python. The module calls it first.
void import_python_types();

/// A new `arcshot.Vec3`, or null with Python's error set.
nb::handle new_vector(const vec& value) noexcept;

/// Reads a sequence of numbers, and returns its length, or -1 if it is something else. Up to three are kept.
std::ptrdiff_t read_vector(nb::handle source, vec& value) noexcept;

/// A member of `arcshot.Status`, or null with Python's error set.
nb::handle new_status(status ending) noexcept;

/// The exception for a failure.
nb::object error_for(failure why);

/// Sets Python's error and returns null, for a function to return. It takes a tenth of the time of a `throw`.
nb::handle set_error(failure why) noexcept;

[[noreturn]] void throw_error(failure why);

/// Throws `InvalidInputError` unless `fault` is null.
inline void check(const char* fault) {
  if (fault != nullptr) throw_error({status::invalid_input, fault});
}

template <class Value>
Value value_of(const result<Value>& outcome) {
  if (!outcome) throw_error(outcome.error());
  return *outcome;
}

/// Anything that NumPy can make an array of.
struct array_like {
  nb::object source;

  /// As `numpy.asarray`, in rows that follow one another in memory.
  [[nodiscard]] nb::object as(const char* dtype) const {
    return nb::module_::import_("numpy").attr("asarray")(source, dtype, "C");
  }
};

/// The base of a conversion that can meet the right type with a wrong value. That is an `InvalidInputError`,
/// where nanobind's own would give a `TypeError`.
template <class Type>
struct checked_caster {
  using Value = Type;
  template <class Wanted>
  using Cast = Type;

  Type value{};
  const char* fault = nullptr;

  template <class Wanted>
  [[nodiscard]] bool can_cast() const noexcept {
    return fault == nullptr;
  }
  explicit operator Type() const {
    check(fault);
    return value;
  }
};

}  // namespace arcshot::python

namespace nanobind::detail {

template <>
struct type_caster<arcshot::vec3<double>> : arcshot::python::checked_caster<arcshot::vec3<double>> {
  static constexpr auto Name = io_name("arcshot.vector.VectorLike", "arcshot.vector.Vec3");

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    const std::ptrdiff_t size = arcshot::python::read_vector(source, value);
    fault = size == 2 || size == 3 ? nullptr : "A vector must have 3 numbers, or 2 in a 2D game.";
    return size >= 0;
  }
  static handle from_cpp(const Value& vector, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return arcshot::python::new_vector(vector);
  }
};

template <>
struct type_caster<arcshot::python::array_like> {
  NB_TYPE_CASTER(arcshot::python::array_like, const_name("numpy.typing.ArrayLike"))

  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    value.source = borrow(source);
    return true;
  }
};

/// An angle is a number of degrees.
template <>
struct type_caster<arcshot::angle> {
  NB_TYPE_CASTER(arcshot::angle, const_name("float"))

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    make_caster<double> number;
    if (!number.from_python(source, flags, cleanup)) return false;
    value = arcshot::degrees(number.value);
    return true;
  }
  static handle from_cpp(arcshot::angle angle, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    // An angle that was given as 30 reads 30 again, though its way through radians may change the last digit.
    constexpr double digits = 1e9;
    const double typed = std::nearbyint(angle.degrees() * digits) / digits;
    return PyFloat_FromDouble(arcshot::degrees(typed) == angle ? typed : angle.degrees());
  }
};

/// An enumeration as a string. `Choices` has the `names`, and the `complaint` about any other.
template <class Enumeration, class Choices>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): only ARCSHOT_CHOICES uses it
struct choice_caster : arcshot::python::checked_caster<Enumeration> {
  bool from_python(handle source, std::uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    if (!PyUnicode_Check(source.ptr())) return false;
    this->fault = Choices::complaint;
    for (std::size_t index = 0; index < Choices::names.size() && this->fault != nullptr; ++index) {
      this->value = static_cast<Enumeration>(index);
      if (PyUnicode_CompareWithASCIIString(source.ptr(), Choices::names[index]) == 0) this->fault = nullptr;
    }
    return true;
  }
  static handle from_cpp(Enumeration choice, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_InternFromString(Choices::names[static_cast<std::size_t>(choice)]);
  }
};

template <>
struct type_caster<arcshot::status> {
  NB_TYPE_CASTER(arcshot::status, const_name("arcshot.errors.Status"))

  bool from_python(handle source, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    make_caster<std::uint8_t> number;
    if (!number.from_python(source, flags, cleanup)) return false;
    value = static_cast<Value>(number.value);
    return true;
  }
  static handle from_cpp(Value ending, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return arcshot::python::new_status(ending);
  }
};

/// A list that comes from a record is a tuple, since changing it would change nothing.
template <class Item>
struct type_caster<std::vector<Item>> : list_caster<std::vector<Item>, Item> {
  static constexpr auto Name = io_name("collections.abc.Sequence", "tuple") + const_name("[") +
                               make_caster<Item>::Name + io_name("", ", ...") + const_name("]");

  static handle from_cpp(const std::vector<Item>& items, rv_policy /*policy*/,
                         cleanup_list* cleanup) noexcept {
    const object list =
        steal(list_caster<std::vector<Item>, Item>::from_cpp(items, rv_policy::copy, cleanup));
    return list ? PyList_AsTuple(list.ptr()) : nullptr;
  }
};

/// A function that returns a result gives its value, or raises.
template <class Answer>
struct type_caster<arcshot::result<Answer>> {
  NB_TYPE_CASTER(arcshot::result<Answer>, make_caster<Answer>::Name)

  static handle from_cpp(const Value& outcome, rv_policy /*policy*/, cleanup_list* cleanup) noexcept {
    if (!outcome) return arcshot::python::set_error(outcome.error());
    return make_caster<Answer>::from_cpp(*outcome, rv_policy::copy, cleanup);
  }
};

}  // namespace nanobind::detail

/// Makes an enumeration of arcshot's a choice of strings, which are listed in its order.
#define ARCSHOT_CHOICES(enumeration, ...)                                                   \
  template <>                                                                               \
  struct nanobind::detail::type_caster<arcshot::enumeration>                                \
      : choice_caster<arcshot::enumeration, type_caster<arcshot::enumeration>> {            \
    static constexpr std::array names{__VA_ARGS__};                                         \
    static constexpr auto Name = const_name("typing.Literal[" #__VA_ARGS__ "]");            \
    static constexpr const char* complaint = "The string must be one of " #__VA_ARGS__ "."; \
  }

ARCSHOT_CHOICES(arc, "low", "high");
