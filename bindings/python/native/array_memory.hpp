// The numbers of a NumPy array, by the buffer protocol. It takes a tenth of the time of nanobind's `ndarray`,
// which a small batch would notice.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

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
  /// Whether it holds an array that nothing else refers to.
  [[nodiscard]] bool is_only_owner() const { return view_ && Py_REFCNT(view_->obj) == 1; }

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

/// Room for some doubles. When it is dropped, the next of a like size takes it over, since the system needs
/// up to half as long to clear fresh pages as a batch needs to fill them. Make it and destroy it under the
/// GIL.
class reused_memory : public array_memory {
 public:
  explicit reused_memory(std::size_t doubles) : array_memory{take(doubles)} {}
  reused_memory(reused_memory&&) = default;
  ~reused_memory() {
    constexpr std::size_t most_kept = std::size_t{256} << 20U;  // bytes: 1.7 million answers
    if (is_only_owner() && items<std::byte>().size() <= most_kept) spare() = std::move(*this);
  }

 private:
  /// It is never destroyed, since Python would be gone by then.
  static std::optional<array_memory>& spare() {
    static auto* const kept = new std::optional<array_memory>;
    return *kept;
  }

  static array_memory take(std::size_t doubles) {
    std::optional<array_memory> last = std::exchange(spare(), std::nullopt);
    const std::size_t room = last ? last->items<double>().size() : 0;
    return last && doubles <= room && room / 2 <= doubles ? std::move(*last) : empty(nb::int_{doubles});
  }
};

}  // namespace arcshot::python
