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
  /// A pool `goes_on` with its other rounds after an abort, so that none of them is lost.
  explicit callback_scope(bool goes_on = false) : outer_{std::exchange(innermost, this)}, goes_on_{goes_on} {}
  callback_scope(const callback_scope&) = delete;
  ~callback_scope() { innermost = outer_; }

  /// What the callback returns, or `ARCSHOT_ABORT` without asking it once any has returned that.
  template <class Callback, class... Arguments>
  static int32_t call(Callback* callback, Arguments... arguments) {
    const callback_scope& scope = *innermost;
    const int32_t answer = scope.has_aborted_ && !scope.goes_on_ ? ARCSHOT_ABORT : callback(arguments...);
    if (answer < 0) scope.has_aborted_ = true;
    return answer;
  }

  /// `answer`, or the failure of a callback in its place.
  template <class Result>
  [[nodiscard]] Result unless_aborted(Result answer) const {
    if (has_aborted_)
      answer = failure{static_cast<status>(ARCSHOT_CALLBACK_FAILED), "A callback has failed."};
    return answer;
  }

 private:
  static inline thread_local const callback_scope* innermost = nullptr;
  const callback_scope* outer_;
  bool goes_on_;
  mutable bool has_aborted_ = false;
};

}  // namespace arcshot::c
