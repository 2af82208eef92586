// A whole flight under a force as a chain of panels, iterated together while the aim is still being
// corrected.
//
// `panel_flight` finishes each panel before it starts the next. Here one round evaluates the force once at
// every node and integrates once. Between rounds the nodes are carried to the new launch and the new end. So
// an aim costs about as much as one flight. It is written once for one aim and for SIMD lanes of them.
#pragma once

#include <array>
#include <cstddef>
#include <new>

#include "arrival.hpp"
#include "chain_panel.hpp"
#include "panel_steps.hpp"

namespace arcshot::detail {

template <real Real>
struct chain_arrival : isotropic_arrival<Real> {
  Real mismatch;     ///< How far this round has moved the flight from where it was expected.
  Real contraction;  ///< The share of that, and of a correction, that the next round would still change.

  /// It is an estimate, which `panel_chain::confirm` has to check.
  [[nodiscard]] ARCSHOT_INLINE Real error_bound(const vec3<Real>& change, Real wait) const {
    return contraction * (mismatch + sqrt(length_squared(change) * square(this->position_sensitivity) +
                                          length_squared(this->now.velocity) * square(wait)));
  }
};

/// What stays the same through the rounds of one aim. `problem` and `physics_notes` say what each member is.
template <real Real>
struct chain_launch {
  vec3<Real> muzzle;
  vec3<Real> inherited_velocity;
  vec3<Real> lift;
  Real speed;
  Real boost;
  Real barrel_time;
  Real air_friction;
};

template <real Real, force Force>
class panel_chain {
  using values = nodes_of<Real>;
  using panel = chain_panel<Real>;

 public:
  /// All three must outlive this.
  ARCSHOT_INLINE panel_chain(const motion& law, const Force& push, const chain_launch<Real>& launch)
      : flight_{&law, &push, launch.air_friction, Real(1) / launch.speed, law.departure_of<Real>({}, {}, {})},
        launch_{&launch} {}

  /// One round, for a launch of the fixed speed. A lane whose time is 0 keeps its launch and its time.
  ARCSHOT_INLINE chain_arrival<Real> fly(const vec3<Real>& velocity, Real time) {
    time = move_to(velocity, time);
    state<Real> expected = panels_[count_ - 1].last_state();
    panel* part = &panels_[0];
    for (;; ++part) {
      typename panel::integrals so_far = part->template iterate<lobatto_nodes>(flight_);
      if (part == &panels_[count_ - 1]) break;
      part[1].from = so_far;
    }
    state<Real> now = part->last_state();
    const Real mismatch = sqrt(squared_distance(now, expected, time * Real(0.5F)));
    constexpr float least_contraction =
        0.04F;  // few aims converge faster, so one round that seems to is luck
    const Real contraction = larger(mismatch / (mismatch_ + Real(1e-30F)), Real(least_contraction));
    mismatch_ = mismatch;
    return {{{time,
              {now.position + velocity * launch_->barrel_time, now.velocity},
              at_node(part->acceleration, panel::last),
              part->position_sensitivity[panel::last] + launch_->barrel_time,
              part->velocity_sensitivity[panel::last]}},
            mismatch,
            contraction};
  }

  /// Flies an answer at the Gauss nodes, and gives those of the lanes `wanted` in which that ends within
  /// `tolerance` of where the last round said, and of the `target`. In the others it halves the panels at
  /// fault.
  ARCSHOT_INLINE mask<Real> confirm(const vec3<Real>& velocity, Real time, const vec3<Real>& target,
                                    Real tolerance, mask<Real> wanted) {
    time = move_to(velocity, select(wanted, time, Real(0)));
    std::array<Real, most_panels> errors;
    Real total(0);
    typename panel::integrals so_far = panels_[0].from;
    state<Real> last_gap;
    for (std::size_t index = 0; index < count_; ++index) {
      const panel& part = panels_[index];
      state<Real> gap = part.gap_by_gauss(flight_, so_far);
      // What this panel has added. An error in velocity adds up until the end, and counts a little even
      // there.
      const Real duration = part.end - part.from.time;
      last_gap.position += last_gap.velocity * duration;
      errors[index] = sqrt(squared_distance(gap, last_gap, time - part.end + duration * Real(0.25F)));
      if (has_corners<Force> && has_table_)
        errors[index] *= select(passes_corner(part), Real(corner_doubt), Real(1));
      total += errors[index];
      last_gap = gap;
    }
    const Real miss = length(so_far.position + velocity * launch_->barrel_time - target);
    const mask<Real> holds = wanted && is_within(larger(miss, total), first_lane(tolerance));
    if (all(holds || !wanted)) return holds;
    const Real share = tolerance / Real(static_cast<double>(count_));
    for (std::size_t index = count_; index-- > 0;) {
      const panel& part = panels_[index];
      if (any(wanted && !holds && errors[index] > share))
        split(index, (part.from.time + part.end) * Real(0.5F), Real(0));
    }
    return holds;
  }

  /// Whether it has needed more panels than it holds. Its flights mean nothing then.
  [[nodiscard]] bool is_full() const { return is_full_; }

  /// Whether a force that names no switch times jumps between the nodes.
  [[nodiscard]] bool has_jump() const {
    const double time = panels_[count_ - 1].end;
    state<double> end = panels_[count_ - 1].last_state();
    const departure& start = flight_.start;
    return time > gaps_in_panel * longest_unseen(0.0) &&
           jumps_between(field<Force>{flight_.law, flight_.push, {start}}, {0, {{}, start.velocity}, {}},
                         {time, {end.position + start.wind * time, end.velocity + start.wind}, {}});
  }

 private:
  /// As many as fit in 32 kB of stack, or 128 kB in lanes of eight.
  static constexpr std::size_t most_panels = scalar<Real> ? 32 : 16;

  /// Readies the panels for a round, and gives its time.
  ARCSHOT_INLINE Real move_to(const vec3<Real>& velocity, Real time) {
    const mask<Real> is_held = time <= Real(0);
    vec3<Real> own = velocity - launch_->inherited_velocity;
    if (count_ == 0) {
      guess(velocity, time);
    } else {
      if constexpr (!scalar<Real>) {
        own = select(is_held, own_, own);
        time = select(is_held, panels_[count_ - 1].end, time);
      }
      carry(own - own_, time);
    }
    own_ = own;
    basic_departure<Real>& start = flight_.start;
    start.axis = own * flight_.per_speed;
    start.muzzle = launch_->muzzle + own * launch_->barrel_time;
    vec3<Real> airflow = own + launch_->inherited_velocity - start.axis * launch_->boost;
    start.velocity = airflow + vec_cast<Real>(start.wind);
    for (; any(Real(next_switch_) < time) && !is_full_;
         next_switch_ = next_switch(*flight_.push, next_switch_))
      split(count_ - 1, Real(next_switch_), Real(0));
    if (has_corners<Force> && has_table_) split_at_corners();
    panels_[0].from = {Real(0), Real(1), airflow, {}, Real(1) - launch_->boost * flight_.per_speed, Real(0)};
    return time;
  }

  /// One panel of flat fire.
  ARCSHOT_INLINE void guess(const vec3<Real>& velocity, Real end) {
    const motion& law = *flight_.law;
    values time = values{lobatto_nodes} * end;
    values slowing = time * (launch_->air_friction * launch_->speed + Real(law.linear_drag));
    vec3<values> airflow = vec_cast<values>(velocity);
    vec3<values> falling = vec_cast<values>(law.rise * -law.gravity) * (1.0 + slowing * 0.5);
    panel& whole = *new (&panels_[0]) panel;
    whole.path.e = 1.0 + slowing;
    whole.path.u = (airflow + (falling + vec_cast<values>(launch_->lift)) * time) / whole.path.e;
    whole.path.position = (airflow + whole.path.u) * (time * 0.5);
    whole.from.time = Real(0);
    whole.end = end;
    whole.boundary = Real(never);
    whole.corner = Real(0);
    count_ = 1;
  }

  /// Moves the nodes to a flight that ends at `end`, and whose launch differs by `change`.
  ARCSHOT_INLINE void carry(const vec3<Real>& change, Real end) {
    if (has_corners<Force> && has_table_) follow_corners(change);
    vec3<values> turn = vec_cast<values>(change);
    for (std::size_t index = count_; index-- > 0;) {
      const Real start = index > 0 ? smaller(panels_[index - 1].boundary, end) : Real(0);
      panels_[index].carry(turn, start, end);
      end = start;
    }
  }

  /// Ends a panel wherever the air speed passes a corner of the force.
  void split_at_corners() {
    for (std::size_t index = 0; index < count_ && !is_full_; ++index) {
      const panel& part = panels_[index];
      const Real entered = index > 0 ? panels_[index - 1].corner : Real(0);
      const Real first = all(entered > Real(0))
                             ? entered
                             : select(entered > Real(0), entered, length(at_node(part.path.u, 0)));
      const Real second =
          select(part.corner > Real(0), part.corner, length(at_node(part.path.u, panel::last)));
      const auto [below, above] = corners_around(*flight_.push, first, first);
      const mask<Real> passes = (second < below || second > above) && part.end > part.from.time;
      if (!any(passes)) continue;
      const Real corner = select(passes, select(second < below, below, above), part.corner);
      // Under drag, one over the speed grows evenly.
      const Real share = (corner - first) * second / ((second - first) * corner + Real(1e-30F));
      split(index, select(passes, part.from.time + (part.end - part.from.time) * share, part.boundary),
            corner);
    }
  }

  /// Whether a corner lies well inside a panel, as where the speed dips past one and back.
  [[nodiscard]] mask<Real> passes_corner(const panel& part) const {
    constexpr double at_corner = 1e-4;  // of the speed: a boundary follows its corner more closely than this
    values speed = length(part.path.u);
    const Real slowest = (-speed).greatest() * Real(-1 - at_corner);
    return corners_around(*flight_.push, slowest, slowest)[1] < speed.greatest() * Real(1 - at_corner);
  }

  /// A step of Newton's method for each boundary that follows a corner.
  void follow_corners(const vec3<Real>& change) {
    Real earliest(0);
    for (std::size_t index = 0; index + 1 < count_; ++index) {
      panel& part = panels_[index];
      vec3<Real> u = at_node(part.path.u, panel::last) + change * part.velocity_sensitivity[panel::last];
      const Real speed = length(u);
      const Real rate = dot(u, at_node(part.acceleration, panel::last));
      const Real wait = (part.corner - speed) * speed * rate / (square(rate) + Real(1e-30F));
      const Real moved = larger(part.end + clamped(wait, Real(-0.5F) * part.end, part.end), earliest);
      earliest = part.boundary = select(part.corner > Real(0), moved, part.boundary);
    }
  }

  /// Cuts a panel in two at `boundary`. If it ends sooner, the second part has no length.
  ARCSHOT_NOINLINE void split(std::size_t index, Real boundary, Real corner) {
    is_full_ = is_full_ || count_ == most_panels;
    if (is_full_) return;
    for (std::size_t later = count_++; later > index; --later)
      new (&panels_[later]) panel(panels_[later - 1]);
    panel &first = panels_[index], &second = panels_[index + 1];
    first.end = second.from.time = clamped(boundary, first.from.time, second.end);
    first.boundary = boundary;
    first.corner = corner;
    const Real share = (first.end - first.from.time) / (second.end - first.from.time + Real(1e-30F));
    first.narrow(Real(0), share);
    second.narrow(share, Real(1));
  }

  chain_flight<Real, Force> flight_;
  const chain_launch<Real>* launch_;
  vec3<Real> own_;
  Real mismatch_ = Real(0);
  double next_switch_ = next_switch(*flight_.push, 0);
  bool has_table_ = corners_around(*flight_.push, 0.0, 0.0)[1] < never;
  bool is_full_ = false;
  std::size_t count_ = 0;
  union {                        // which spares an aim the clearing of panels that it never uses
    panel panels_[most_panels];  // NOLINT(*-avoid-c-arrays)
  };
};

}  // namespace arcshot::detail
