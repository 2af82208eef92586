// The numbers of a NumPy array, by the buffer protocol. It takes a tenth of the time of nanobind's `ndarray`,
// which a small batch would notice.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "conversions.hpp"

namespace arcshot::python {

/// It keeps the array alive and in place. Make it and destroy it under the GIL.
class array_memory {
 public:
  /// The numbers of `given` as doubles in C order. They are copied only if they are not like that already.
  static array_memory of_doubles(const array_like& given) {
    array_memory direct{given.source};
    if (direct.view_->obj != nullptr && direct.view_->format == std::string_view{"d"}) return direct;
    PyErr_Clear();
    return checked(given.as("float64"));
  }

  /// `numpy.empty(shape, dtype)`. NumPy asks for huge pages, which makes a large batch's fresh memory cheap.
  static array_memory empty(nb::handle shape, nb::handle dtype = nb::none()) {
    static nb::handle allocate;  // An initialiser could wait for the GIL, and so deadlock.
    if (!allocate) allocate = nb::object{nb::module_::import_("numpy").attr("empty")}.release();
    return checked(allocate(shape, dtype));
  }

  template <class Item>
  [[nodiscard]] std::span<Item> items() const {
    return {static_cast<Item*>(view_->buf), static_cast<std::size_t>(view_->len) / sizeof(Item)};
  }
  [[nodiscard]] std::span<const Py_ssize_t> shape() const {
    return {view_->shape, static_cast<std::size_t>(view_->ndim)};
  }
  [[nodiscard]] nb::handle array() const { return view_->obj; }

 private:
  struct release {
    void operator()(Py_buffer* view) const {
      PyBuffer_Release(view);
      delete view;
    }
  };

  explicit array_memory(nb::handle source) : view_{new Py_buffer{}} {
    if (PyObject_CheckBuffer(source.ptr()) != 0)
      PyObject_GetBuffer(source.ptr(), view_.get(), PyBUF_C_CONTIGUOUS | PyBUF_FORMAT);
  }

  static array_memory checked(nb::handle array) {
    array_memory memory{array};
    if (memory.view_->obj == nullptr) throw nb::python_error{};
    return memory;
  }

  std::unique_ptr<Py_buffer, release> view_;
};

}  // namespace arcshot::python
