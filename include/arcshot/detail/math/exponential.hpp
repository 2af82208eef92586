// Exponential decay, by series that lose no digits at small rates.
#pragma once

#include "elementary.hpp"

namespace arcshot::detail {

template <real Real>
struct relaxation {
  Real decay;  ///< e^(-rate t)
  Real once;   ///< Its integral from 0 to t: t, at rate 0.
  Real twice;  ///< The integral of that: t^2 / 2, at rate 0.
};

template <real Real>
ARCSHOT_INLINE relaxation<Real> relax(Real rate, Real time) {
  if (all(rate == Real(0))) return {Real(1), time, time * time * Real(0.5F)};
  const Real x = rate * time;
  const mask<Real> slow = x < Real(0.5F);
  const Real twice = time * time * exp_remainder<Real>(-smaller(x, Real(0.5F)));
  const Real once = time - rate * twice;
  if (all(slow)) return {Real(1) - rate * once, once, twice};
  // The bounds keep a lane that holds no real problem from upsetting exp.
  const Real decay = exp(-clamped(x, Real(0), Real(is_single<Real> ? 80 : 700)));
  const Real per_rate = Real(1) / rate;
  const Real fast_once = (Real(1) - decay) * per_rate;
  return {decay, select(slow, once, fast_once), select(slow, twice, (time - fast_once) * per_rate)};
}

/// e^-x in any kind of lanes, for x from -32 to 32, to 1e-12. Beyond those it stays as it is there.
template <real Real>
ARCSHOT_INLINE Real decay_by(Real x) {
  constexpr int squarings = 6;
  const Real small_part = smaller(larger(x, Real(-32)), Real(32)) * Real(-1.0 / (1 << squarings));
  Real excess = small_part + square(small_part) * exp_remainder<Real>(small_part);
  ARCSHOT_UNROLL
  for (int i = 0; i < squarings; ++i) excess = excess * (excess + Real(2));
  return excess + Real(1);
}

}  // namespace arcshot::detail
