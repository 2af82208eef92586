// The arguments of a batch, as requests.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "array_memory.hpp"

namespace arcshot::python {

/// Each argument is one value for all requests, or an array with one for each.
class request_arrays {
 public:
  explicit request_arrays(arc which) : shared_{.arc = which} {}

  /// `member` is a number or a vector. An argument that is None leaves it at its default.
  template <class Value>
  void add(const char* name, const std::optional<array_like>& given, Value request<>::* member) {
    constexpr bool is_vector = std::same_as<Value, vec>;
    if (!given) return;
    if constexpr (is_vector)
      if (nb::isinstance<nb::tuple>(given->source) && read_vector(given->source, shared_.*member) == 3)
        return;
    shared_.*member = {};
    const auto offset =
        reinterpret_cast<std::byte*>(&(shared_.*member)) - reinterpret_cast<std::byte*>(&shared_);
    add(name, {array_memory::of_doubles(*given), offset}, is_vector);
  }

  /// Of the batch: that of its arrays, less the last axis of vectors.
  [[nodiscard]] const std::vector<std::size_t>& shape() const { return shape_; }
  [[nodiscard]] const request<>& shared() const { return shared_; }

  /// Changes copies of `shared()` into the requests from number `first` on.
  void fill(std::size_t first, std::span<request<>> requests) const {
    for (const column& each : columns_) each.copy(first, requests);
  }

 private:
  struct column {
    array_memory numbers;
    std::ptrdiff_t offset = 0;  ///< Bytes into a request.
    std::size_t width = 1;      ///< Numbers for each request.

    template <std::size_t Width>
    void copy(std::size_t first, std::span<request<>> requests) const {
      constexpr std::size_t size = Width * sizeof(double);
      const std::byte* next = numbers.items<std::byte>().data() + first * size;
      for (request<>& wanted : requests) {
        std::memcpy(reinterpret_cast<std::byte*>(&wanted) + offset, next, size);
        next += size;
      }
    }

    void copy(std::size_t first, std::span<request<>> requests) const {
      if (width == 1) copy<1>(first, requests);
      if (width == 2) copy<2>(first, requests);
      if (width == 3) copy<3>(first, requests);
    }
  };

  void add(const char* name, column each, bool is_vector) {
    const auto refuse = [&](const char* demand) { check((std::string{name} + ' ' + demand).c_str()); };
    std::vector<std::size_t> sizes(each.numbers.shape().begin(), each.numbers.shape().end());
    if (is_vector) {
      each.width = sizes.empty() ? 0 : sizes.back();
      if (each.width != 2 && each.width != 3)
        refuse("must have 3 numbers along its last axis, or 2 in a 2D game.");
      sizes.pop_back();
    }
    if (each.numbers.items<double>().size() == each.width) {
      each.copy(0, {&shared_, 1});
      if (columns_.empty() && sizes.size() > shape_.size()) shape_ = std::move(sizes);
      return;
    }
    if (!columns_.empty() && sizes != shape_) refuse("must have one value, or as many as the other arrays.");
    columns_.push_back(std::move(each));
    shape_ = std::move(sizes);
  }

  request<> shared_;
  std::vector<column> columns_;
  std::vector<std::size_t> shape_;
};

}  // namespace arcshot::python
