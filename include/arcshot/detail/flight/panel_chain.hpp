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
#include <utility>

#include "arrival.hpp"
#include "chain_panel.hpp"
#include "corners.hpp"
#include "jumps.hpp"

namespace arcshot::detail {

template <real Real>
struct chain_arrival : isotropic_arrival<Real> {
  Real mismatch;     ///< How far this round has moved the flight from where it was expected.
  Real contraction;  ///< The share of that, and of a correction, that the next round would still change.
  vec3<Real> axis;   ///< Of the barrel.
  vec3<Real> bend;   ///< How far lift has carried the shot across that, for each m/s of the launch.

  [[nodiscard]] ARCSHOT_INLINE vec3<Real> correction(const vec3<Real>& miss) const {
    const Real scale = Real(1) / this->position_sensitivity;
    return (miss + axis * (dot(miss, bend) * scale)) * scale;
  }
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
  Real final_boost;
  Real barrel_time;
  Real air_friction;
};

template <real Real, force Force>
class panel_chain {
  using pack = node_pack<Real>;
  using panel = chain_panel<Real>;

 public:
  /// All three must outlive this.
  ARCSHOT_INLINE panel_chain(const motion& law, const Force& push, const chain_launch<Real>& launch)
      : flight_{&law,
                &push,
                launch.air_friction,
                Real(1) / launch.speed,
                launch.inherited_velocity,
                law.departure_of<Real>({}, {}, {})},
        launch_{&launch} {}

  /// One round, for a launch of the fixed speed. A lane whose time is 0 keeps its launch and its time.
  ARCSHOT_INLINE chain_arrival<Real> fly(const vec3<Real>& velocity, Real time) {
    time = move_to(velocity, time);
    state<Real> expected = panels_[count_ - 1].last_state();
    for (std::size_t index = 0; index < count_; ++index) panels_[index].evaluate(flight_);
    typename panel::integrals so_far{1.0, 0.0, vec_cast<pack>(airflow_), {}, 0.0};
    panel* part = &panels_[0];
    for (;; ++part) {
      part->integrate(flight_, so_far);
      if (part == &panels_[count_ - 1]) break;
    }
    state<Real> now = part->last_state();
    const Real mismatch = sqrt(squared_distance(now, expected, time * Real(0.5F)));
    const Real contraction = mismatch / (mismatch_ + Real(1e-30F));
    constexpr float most_doubted = 2 / 3.F;  // which triples the errors, enough for every one in random aims
    slowest_ =
        larger(slowest_, select(mismatch_ > Real(0), smaller(contraction, Real(most_doubted)), Real(0)));
    mismatch_ = mismatch;
    const vec3<Real>& axis = flight_.start.axis;
    vec3<Real> turning = at_node(part->nodes.back().turning, panel::last);
    const Real velocity_sensitivity = dot(turning, axis);
    return {{{time,
              {now.position + velocity * launch_->barrel_time, now.velocity},
              at_node(part->nodes.back().acceleration, panel::last),
              part->nodes.back().position_sensitivity[panel::last] + launch_->barrel_time,
              velocity_sensitivity}},
            mismatch,
            contraction / (Real(1) - slowest_),
            axis,
            (turning - axis * velocity_sensitivity) * (time * Real(0.5F))};
  }

  /// Flies an answer at the Gauss nodes, and gives those of the lanes `wanted` in which that ends within
  /// `tolerance` of where the last round said, and of the `target`. In the others it halves the panels at
  /// fault.
  ARCSHOT_INLINE mask<Real> confirm(const vec3<Real>& velocity, Real time, const vec3<Real>& target,
                                    Real tolerance, mask<Real> wanted) {
    time = move_to(velocity, select(wanted, time, Real(0)));
    // Both integrals may err alike at a panel's end. So this share of their difference inside it counts too,
    // the least that caught each such case in 300,000 random aims.
    constexpr float inner_share = 0.03F;
    std::array<Real, most_panels> errors;
    Real total(0);
    state<Real> so_far{{}, airflow_}, last_gap;
    for (std::size_t index = 0; index < count_; ++index) {
      const panel& part = panels_[index];
      auto [flown, most_squared] = part.by_gauss(flight_, so_far);
      so_far = flown;
      state<Real> end = part.last_state();
      state<Real> gap{so_far.position - end.position, so_far.velocity - end.velocity};
      // What this panel has added. An error in velocity adds up until the end, and counts a little even
      // there.
      const Real duration = part.end - part.begin;
      last_gap.position += last_gap.velocity * duration;
      errors[index] = sqrt(squared_distance(gap, last_gap, time - part.end + duration * Real(0.25F)) +
                           most_squared * square(duration * Real(inner_share)));
      if (has_corners<Force> && has_table_)
        errors[index] *= select(passes_corner(part), Real(corner_doubt), Real(1));
      total += errors[index];
      last_gap = gap;
    }
    const Real miss = length(so_far.position + velocity * launch_->barrel_time - target);
    const mask<Real> holds =
        wanted && is_within(larger(miss, total) + tolerance * slowest_, first_lane(tolerance));
    if (all(holds || !wanted)) return holds;
    constexpr float first_slack = 4;  // A first check that fails by less has mostly come a round too soon.
    const Real share = tolerance * (Real(1) - slowest_) *
                       Real(std::exchange(is_first_check_, false) ? first_slack : 1) /
                       Real(static_cast<double>(count_));
    for (std::size_t index = count_; index-- > 0;) {
      const panel& part = panels_[index];
      if (any(wanted && !holds && errors[index] > share))
        split(index, (part.begin + part.end) * Real(0.5F), Real(0));
    }
    return holds;
  }

  /// Whether it has needed more panels than it holds. Its flights mean nothing then.
  [[nodiscard]] bool is_full() const { return is_full_; }

  /// Whether a force that names no switch times jumps between the nodes.
  [[nodiscard]] bool has_jump() const {
    const field<Force> forces{flight_.law, flight_.push, {flight_.start}};
    for (std::size_t index = 0; index < count_; ++index) {
      const panel& part = panels_[index];
      const double start = part.begin, duration = part.end - start;
      if (duration <= longest_seen_whole(start)) continue;
      vec3<nodes> course = vec_cast<nodes>(flight_.start.wind) * (nodes{lobatto_nodes} * duration + start);
      std::array<vec, node_count> in_air;
      ARCSHOT_UNROLL
      for (std::size_t i = 0; i < node_count; ++i)
        in_air[i] = at_node(part.nodes[i / pack::count].position, i % pack::count);
      if (jumps_along(forces, start, duration, course + joined<nodes>(in_air.data()))) return true;
    }
    return false;
  }

 private:
  /// They take 45 kB of stack, or 130 kB in lanes of eight.
  static constexpr std::size_t most_panels = scalar<Real> ? 32 : 12;

  /// Readies the panels for a round, and gives its time.
  ARCSHOT_INLINE Real move_to(const vec3<Real>& velocity, Real time) {
    const mask<Real> is_held = time <= Real(0);
    vec3<Real> own = velocity - launch_->inherited_velocity;
    if (count_ == 0) {
      guess(own, time);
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
    airflow_ = own + launch_->inherited_velocity - start.axis * launch_->boost;
    start.velocity = airflow_ + vec_cast<Real>(start.wind);
    for (; any(Real(next_switch_) < time) && !is_full_;
         next_switch_ = next_switch(*flight_.push, next_switch_))
      split(count_ - 1, Real(next_switch_), Real(0));
    if (has_corners<Force> && has_table_) split_at_corners();
    return time;
  }

  /// Flat fire, in one panel from each switch time to the next. A motor is taken to burn evenly from the
  /// launch.
  ARCSHOT_INLINE void guess(const vec3<Real>& own, Real end) {
    const chain_launch<Real>& shot = *launch_;
    vec3<Real> axis = own * flight_.per_speed;
    vec3<pack> airflow = vec_cast<pack>(own + shot.inherited_velocity - axis * shot.boost);
    const Real air_speed = shot.speed - shot.boost + dot(axis, shot.inherited_velocity);
    const Real rate = shot.air_friction * larger(air_speed, Real(0)) + Real(flight_.law->linear_drag);
    const Real burn = Real(2) * end * (Real(1) - shot.boost / (shot.final_boost + Real(1e-30F)));
    const Real thrust = shot.final_boost / (burn + Real(1e-30F));
    for (Real start(0);; next_switch_ = next_switch(*flight_.push, next_switch_)) {
      panel& part = *new (&panels_[count_++]) panel;
      const bool is_last = !any(Real(next_switch_) < end) || count_ == most_panels;
      part.boundary = Real(is_last ? never : next_switch_);
      part.corner = Real(0);
      part.begin = start;
      part.end = smaller(part.boundary, end);
      ARCSHOT_UNROLL
      for (std::size_t i = 0; i < panel::packs; ++i) {
        auto& at = part.nodes[i];
        pack time = pack{lobatto_nodes, i} * (part.end - start) + start;
        pack burnt = smaller(time, pack{burn});
        pack gained = burnt * thrust;
        pack ahead = gained * (time - burnt * 0.5);
        pack slowing = time * rate + ahead * shot.air_friction;
        vec3<pack> bending = (flight_.gravity() * (1.0 + slowing * 0.5) + vec_cast<pack>(shot.lift)) * time;
        at.e = 1.0 + slowing;
        at.u = (airflow + vec_cast<pack>(axis) * gained + bending) / at.e;
        at.position =
            ((airflow + bending * 0.5) * time + vec_cast<pack>(axis) * ahead) / (1.0 + slowing * 0.5);
      }
      if (is_last) return;
      start = part.end;
    }
  }

  /// Moves the nodes to a flight that ends at `end`, and whose launch differs by `change`.
  ARCSHOT_INLINE void carry(const vec3<Real>& change, Real end) {
    if (has_corners<Force> && has_table_) follow_corners(change);
    vec3<pack> turn = vec_cast<pack>(change);
    for (std::size_t index = count_; index-- > 0;) {
      const Real start = index > 0 ? smaller(panels_[index - 1].boundary, end) : Real(0);
      panels_[index].carry(vec_cast<pack>(flight_.start.axis), turn, start, end);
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
                             : select(entered > Real(0), entered, length(at_node(part.nodes[0].u, 0)));
      const Real second = select(part.corner > Real(0), part.corner, length(part.last_state().velocity));
      const auto [below, above] = corners_around(*flight_.push, first, first);
      const mask<Real> passes = (second < below || second > above) && part.end > part.begin;
      if (!any(passes)) continue;
      const Real corner = select(passes, select(second < below, below, above), part.corner);
      // Under drag, one over the speed grows evenly.
      const Real share = (corner - first) * second / ((second - first) * corner + Real(1e-30F));
      split(index, select(passes, part.begin + (part.end - part.begin) * share, part.boundary), corner);
    }
  }

  /// Whether a corner lies well inside a panel, as where the speed dips past one and back.
  [[nodiscard]] mask<Real> passes_corner(const panel& part) const {
    constexpr double at_corner = 1e-4;  // of the speed: a boundary follows its corner more closely than this
    pack fastest = length_squared(part.nodes[0].u), slowest = fastest;
    for (const auto& at : part.nodes) {
      fastest = larger(fastest, length_squared(at.u));
      slowest = smaller(slowest, length_squared(at.u));
    }
    const Real least = sqrt(-(-slowest).greatest()) * Real(1 + at_corner);
    return corners_around(*flight_.push, least, least)[1] < sqrt(fastest.greatest()) * Real(1 - at_corner);
  }

  /// A step of Newton's method for each boundary that follows a corner.
  void follow_corners(const vec3<Real>& change) {
    Real earliest(0);
    for (std::size_t index = 0; index + 1 < count_; ++index) {
      panel& part = panels_[index];
      vec3<Real> u = part.last_state().velocity +
                     change * dot(at_node(part.nodes.back().turning, panel::last), flight_.start.axis);
      const Real speed = length(u);
      const Real rate = dot(u, at_node(part.nodes.back().acceleration, panel::last));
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
    first.end = second.begin = clamped(boundary, first.begin, second.end);
    first.boundary = boundary;
    first.corner = corner;
    const Real share = (first.end - first.begin) / (second.end - first.begin + Real(1e-30F));
    first.narrow(Real(0), share);
    second.narrow(share, Real(1));
  }

  chain_flight<Real, Force> flight_;
  const chain_launch<Real>* launch_;
  vec3<Real> own_;
  vec3<Real> airflow_;  ///< At the muzzle.
  Real mismatch_ = Real(0);
  /// The greatest contraction so far. The whole error is what one more round would change, over 1 minus this.
  Real slowest_ = Real(0);
  double next_switch_ = next_switch(*flight_.push, 0);
  bool has_table_ = has_table(*flight_.push);
  bool is_first_check_ = true;
  bool is_full_ = false;
  std::size_t count_ = 0;
  union {                        // which spares an aim the clearing of panels that it never uses
    panel panels_[most_panels];  // NOLINT(*-avoid-c-arrays)
  };
};

}  // namespace arcshot::detail
