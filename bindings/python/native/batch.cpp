// Many aims at once, from NumPy arrays and into them.
#include <nanobind/ndarray.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <numeric>
#include <span>

#include "request_arrays.hpp"
#include "solver.hpp"

namespace arcshot::python {
namespace {

using answer = result<firing_solution<>>;
using shape = std::vector<std::size_t>;
template <class Number>
using output_array = nb::ndarray<nb::numpy, const Number>;

constexpr std::size_t answer_size = sizeof(answer) / sizeof(double);  // in doubles
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// The library writes its results straight into `memory`, and most of the arrays are views of that.
class batch_answers {
 public:
  explicit batch_answers(const shape& sizes)
      : shape_{sizes},
        count_{std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies{})},
        memory_{count_ * answer_size} {}

  [[nodiscard]] std::span<answer> all() const { return memory_.items<answer>().first(count_); }

  template <class Value>
  [[nodiscard]] output_array<double> view(Value firing_solution<>::* member) const {
    shape sizes = shape_;
    std::vector<std::int64_t> strides(sizes.size());
    auto stride = static_cast<std::int64_t>(answer_size);
    for (std::size_t axis = sizes.size(); axis-- > 0; stride *= static_cast<std::int64_t>(sizes[axis]))
      strides[axis] = stride;
    if constexpr (std::same_as<Value, vec>) {
      sizes.push_back(3);
      strides.push_back(1);
    }
    static const answer none;
    const void* first = &(*(count_ == 0 ? none : all()[0]).*member);
    return {first, sizes.size(), sizes.data(), memory_.array(), strides.data()};
  }

  /// An array of `read(answer)`, which is kept for the next time.
  template <class Number, class Read>
  output_array<Number> computed(const char* name, const char* dtype, Read read) {
    if (!computed_.contains(name)) {
      const array_memory numbers = array_memory::empty(nb::cast(shape_), nb::str{dtype});
      std::ranges::transform(all(), numbers.items<Number>().begin(), read);
      numbers.array().attr("setflags")("write"_a = false);
      computed_[name] = numbers.array();
    }
    return nb::cast<output_array<Number>>(computed_[name]);
  }

 private:
  shape shape_;
  std::size_t count_;
  reused_memory memory_;
  nb::dict computed_;
};

/// Aims the requests from number `first` on, for a moment, and returns the number of the next.
std::size_t aim_some(const runtime_solver& gun, const request_arrays& given, std::span<answer> answers,
                     std::size_t first) {
  constexpr std::size_t chunk = 64;                   // requests and results stay in the first-level cache
  constexpr std::chrono::milliseconds patience{100};  // before Ctrl-C is heard
  const vec nowhere{no_number, no_number, no_number};
  const auto end = std::chrono::steady_clock::now() + patience;
  std::vector<request<>> requests(std::min(chunk, answers.size()), given.shared());
  do {
    const std::span<answer> part = answers.subspan(first, std::min(chunk, answers.size() - first));
    given.fill(first, std::span{requests}.first(part.size()));
    aim_batch(gun, std::span{requests}.first(part.size()), part);
    for (const answer& each : part)
      if (!each)
        const_cast<firing_solution<>&>(*each) = {nowhere,   nowhere, no_number, nowhere,
                                                 no_number, nowhere, nowhere};
    first += part.size();
  } while (first < answers.size() && std::chrono::steady_clock::now() < end);
  return first;
}

using optional_array = std::optional<array_like>;

batch_answers aim_many(const gun_solver& self, const array_like& from, const array_like& to, arc which,
                       const optional_array& target_velocity, const optional_array& target_acceleration,
                       const optional_array& shooter_velocity, const optional_array& delay,
                       const optional_array& target_lifetime) {
  request_arrays given{which};
  given.add("from_", from, &request<>::from);
  given.add("to", to, &request<>::to);
  given.add("target_velocity", target_velocity, &request<>::target_velocity);
  given.add("target_acceleration", target_acceleration, &request<>::target_acceleration);
  given.add("shooter_velocity", shooter_velocity, &request<>::shooter_velocity);
  given.add("delay", delay, &request<>::delay);
  given.add("target_lifetime", target_lifetime, &request<>::target_lifetime);
  batch_answers answers{given.shape()};
  for (std::size_t done = 0; done < answers.all().size();) {
    {
      const nb::gil_scoped_release unlocked;
      done = aim_some(self.gun, given, answers.all(), done);
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error{};
  }
  return answers;
}

const char* message_at(const batch_answers& self, std::ptrdiff_t index) {
  const std::ptrdiff_t count = std::ssize(self.all());
  if (index < -count || index >= count) throw nb::index_error("The batch has no aim at that index.");
  return self.all()[static_cast<std::size_t>(index < 0 ? index + count : index)].message();
}

}  // namespace

void def_batch(nb::module_& scope, nb::class_<gun_solver>& type) {
  nb::class_<batch_answers> answers{
      scope, "Solutions",
      "A batch's answers, as read-only arrays in the shape of its arguments. An aim that failed has NaN."};
  const auto def_view = [&](const char* name, auto member, const char* doc) {
    answers.def_prop_ro(
        name, [member](const batch_answers& self) { return self.view(member); }, nb::rv_policy::reference,
        doc);
  };
  const auto def_computed = [&](const char* name, const char* dtype, auto read, const char* doc) {
    using number = decltype(read(answer{}));
    answers.def_prop_ro(
        name, [=](batch_answers& self) { return self.computed<number>(name, dtype, read); },
        nb::rv_policy::reference, doc);
  };
  using shot = firing_solution<>;
  def_computed(
      "ok", "bool", [](const answer& each) { return static_cast<bool>(each); }, "Whether each aim hits.");
  def_computed(
      "status", "uint8", [](const answer& each) { return static_cast<std::uint8_t>(each.status()); },
      "Each aim's `Status`.");
  def_computed(
      "elevation", "float64",
      [](const answer& each) { return each ? each->elevation().degrees() : no_number; },
      "Degrees above level.");
  def_computed(
      "heading", "float64", [](const answer& each) { return each ? each->heading().degrees() : no_number; },
      "Degrees clockwise from north.");
  def_view("time", &shot::time, "s from the shot to the hit.");
  def_view("direction", &shot::direction, "Of the barrel: unit vectors.");
  def_view("velocity", &shot::velocity, "m/s at the muzzle, the shooter's own included.");
  def_view("impact_velocity", &shot::impact_velocity, "m/s.");
  def_view("aim_point", &shot::aim_point, "Where each shot meets its target.");
  answers.def("message", &message_at, "index"_a,
              "Return a sentence on how one aim ended, by its flat index.");

  type.def("aim_batch", &aim_many, "from_"_a, "to"_a, "arc"_a = arc::low, nb::kw_only(),
           "target_velocity"_a = nb::none(), "target_acceleration"_a = nb::none(),
           "shooter_velocity"_a = nb::none(), "delay"_a = nb::none(), "target_lifetime"_a = nb::none(),
           "Aim as `aim` does at many targets, in SIMD lanes and without the GIL.\n\n"
           "Each argument but `arc` is one value for all aims, or an array with one for each: (n, 3) for "
           "vectors,\n"
           "or (rows, columns, 3) for a grid. An aim that fails raises nothing, but has its `status`.");
}

}  // namespace arcshot::python
