// What every C call does around its work: it checks pointers and handles, and reports how it ended.
#pragma once

#include <arcshot/arcshot.h>

#include <arcshot/result.hpp>
#include <new>
#include <utility>

/// Returns from the call if a pointer is null.
#define ARCSHOT_NEED(pointer) \
  if ((pointer) == nullptr) return ::arcshot::c::refuse(#pointer " must not be null.")

/// The same for an array, which may be null if it is empty.
#define ARCSHOT_NEED_ARRAY(pointer, count)                                       \
  if ((count) < 0) return ::arcshot::c::refuse(#count " must not be negative."); \
  if ((count) > 0) ARCSHOT_NEED(pointer)

namespace arcshot::c {

/// Sets `arcshot_message()`, and gives `status` back.
arcshot_status fail(arcshot_status status, const char* message);

inline arcshot_status refuse(const char* message) { return fail(ARCSHOT_INVALID_INPUT, message); }

inline arcshot_status report(const outcome& ending) {
  static_assert(static_cast<int>(status::no_convergence) == ARCSHOT_NO_CONVERGENCE);
  return ending ? ARCSHOT_OK : fail(static_cast<arcshot_status>(ending.status()), ending.message());
}

/// `work()`, with no exception let out into C.
template <class Work>
arcshot_status allocating(const Work& work) {
#ifdef __cpp_exceptions
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(ARCSHOT_OUT_OF_MEMORY, "There is not enough memory.");
  }
#else
  return work();
#endif
}

/// Lasts as long as one call that may call back. A callback may make such a call of its own.
class callback_scope {
 public:
  callback_scope() : outer_{std::exchange(aborted, false)} {}
  callback_scope(const callback_scope&) = delete;
  ~callback_scope() { aborted = outer_; }

  /// What the callback returns, or `ARCSHOT_ABORT` without asking it once any has returned that.
  template <class Callback, class... Arguments>
  static int32_t call(Callback* callback, Arguments... arguments) {
    bool& has_aborted = aborted;
    const int32_t answer = has_aborted ? ARCSHOT_ABORT : callback(arguments...);
    has_aborted = answer < 0;
    return answer;
  }

  /// `answer`, or the failure of a callback in its place.
  template <class Result>
  Result unless_aborted(Result answer) const {
    if (aborted) answer = failure{static_cast<status>(ARCSHOT_CALLBACK_FAILED), "A callback has failed."};
    return answer;
  }

 private:
  static inline thread_local bool aborted = false;
  bool outer_;
};

}  // namespace arcshot::c
