#include "conversions.hpp"

namespace arcshot::python {
namespace {

// They are never released, so they outlive every call.
nb::handle vector_type;
nb::handle status_type;
nb::handle error_types;  // by status

bool read_number(PyObject* source, double& number) {
  number = PyFloat_CheckExact(source) ? PyFloat_AS_DOUBLE(source) : PyFloat_AsDouble(source);
  return number != -1 || PyErr_Occurred() == nullptr;
}

}  // namespace

void import_python_types() {
  vector_type = nb::object{nb::module_::import_("arcshot.vector").attr("Vec3")}.release();
  status_type = nb::object{nb::module_::import_("arcshot.errors").attr("Status")}.release();
  error_types = nb::object{nb::module_::import_("arcshot.errors").attr("_BY_STATUS")}.release();
}

nb::handle new_vector(const vec& value) noexcept {
  // As tuple.__new__ does it. Calling the class would take longer than an aim.
  nb::object vector = nb::steal(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(vector_type.ptr()), 3));
  if (!vector) return {};
  for (Py_ssize_t index = 0; const double part : {value.x, value.y, value.z}) {
    PyObject* number = PyFloat_FromDouble(part);
    if (number == nullptr) return {};
    PyTuple_SET_ITEM(vector.ptr(), index++, number);
  }
  return vector.release();
}

std::ptrdiff_t read_vector(nb::handle source, vec& value) noexcept {
  PyObject* sequence = source.ptr();
  const bool is_tuple = PyTuple_Check(sequence);
  if (!is_tuple && (PyUnicode_Check(sequence) || PyBytes_Check(sequence))) return -1;
  Py_ssize_t size = is_tuple ? PyTuple_GET_SIZE(sequence) : PySequence_Size(sequence);
  std::array<double, 3> parts{};
  for (Py_ssize_t index = 0; index < size && index < 3; ++index) {
    const nb::object item = is_tuple ? nb::borrow(PyTuple_GET_ITEM(sequence, index))
                                     : nb::steal(PySequence_GetItem(sequence, index));
    if (!item || !read_number(item.ptr(), parts[static_cast<std::size_t>(index)])) size = -1;
  }
  if (size < 0) PyErr_Clear();
  value = {parts[0], parts[1], parts[2]};
  return size;
}

nb::handle new_status(status ending) noexcept {
  return PyObject_CallFunction(status_type.ptr(), "i", static_cast<int>(ending));
}

nb::object error_for(failure why) { return error_types[nb::int_(static_cast<int>(why.status))](why.message); }

nb::handle set_error(failure why) noexcept {
  const nb::object code = nb::steal(PyLong_FromLong(static_cast<int>(why.status)));
  const nb::object type = nb::steal(PyObject_GetItem(error_types.ptr(), code.ptr()));
  if (type) PyErr_SetString(type.ptr(), why.message);
  return {};
}

void throw_error(failure why) {
  set_error(why);
  throw nb::python_error{};
}

}  // namespace arcshot::python
