// The complete search. For each flight time one launch meets the target, and a goal is one equation along
// those launches, such as that the speed is the weapon's. Scanning that equation finds every answer, in
// order.
//
// A goal has the members of `goal_defaults`, and:
//
//   unmet                 the failure if it has no answer
//   first_time()          a time before any answer
//   sample(met)           its equation at an `interception`
//   are_alike(met, met)   whether two are so alike that the equation does nothing unseen between them
#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include "../../integrators.hpp"
#include "../math/scan.hpp"
#include "search_end.hpp"

namespace arcshot::detail {

/// A hit that meets a goal, in the frame of the air.
struct aim_answer : air_solution<double> {
  double speed = 0;  ///< With the problem's `boost`.
  double share = 1;  ///< Of the way to the target, if that slides.
};

/// A search may try launches this much faster than any of use, so that its equation is smooth around the
/// roots.
inline constexpr double search_headroom = 1.5;

/// The share of the tolerance that an answer's flight may miss by. The rest is for that flight's own error.
inline constexpr double most_miss = 0.75;

struct goal_sample : scan_sample {
  double uncertainty = 0;  ///< Of the value.
  /// The value is this much less than it should be, so that a target which only grazes the front crosses it.
  double graze = 0;
  interception met{};
};

struct goal_defaults {
  /// Whether its answers are the least values of a `cost`, and not just roots.
  static constexpr bool minimises = false;
  /// Whether the speed is the weapon's.
  static constexpr bool has_fixed_speed = false;
  /// Whether the flight time is given, as its member `time`.
  static constexpr bool has_fixed_time = false;
  /// Whether its equation is that of the curve which an engine's straight lines follow.
  static constexpr bool rounds_corners = true;

  std::optional<sliding_line> line;

  /// How many answers come before the one that is wanted.
  static int answers_to_skip() { return 0; }
  /// An answer at time 0.
  static std::optional<aim_answer> at_muzzle() { return std::nullopt; }
  /// Whether a force has carried a shot past the first answer even by `first_time`.
  static bool is_past_first(const goal_sample& /*first*/) { return false; }
  /// The launch to fire, if a root of the equation is an answer.
  static std::optional<vec> launch(const goal_sample& root) {
    return abs(root.value) <= 4 * root.noise ? std::optional{root.met.velocity} : std::nullopt;
  }
};

inline constexpr failure search_gave_up{status::no_convergence,
                                        "The search gave up: it could not follow the launches that meet the "
                                        "target. If that falls, end its fall with request.target_lifetime."};
inline constexpr failure root_unconfirmed{
    status::no_convergence,
    "The root finder's answer does not hit within the tolerance; try another finder."};
inline constexpr failure too_large_to_confirm{status::no_convergence,
                                              "The flight is too long to confirm within the tolerance; lower "
                                              "weapon.max_flight_time or loosen the tolerance."};

template <flight_family Flights, moving_target Target, std::derived_from<goal_defaults> Goal>
class search {
 public:
  /// The first three must outlive the search.
  search(Flights& flights, const aim_problem<Target>& task, Goal& goal, const launch_limits& limits)
      : flights_{&flights},
        task_{&task},
        goal_{&goal},
        interceptor_{flights, task, limits, Goal::rounds_corners} {
    interceptor_.line = goal.line;
  }

  search(const search&) = delete;  // Its parts point to each other.
  search& operator=(const search&) = delete;

  /// Null, or why the search broke off.
  [[nodiscard]] const failure* broken() const { return broken_; }

  /// How many answers it has passed or reported.
  [[nodiscard]] int count() const { return count_; }

  /// Tries no launch from now on that is much faster than `speed`.
  void limit_speed(double speed) {
    launch_limits& limits = interceptor_.limits;
    const double radius = search_headroom * speed + length(task_->inherited_velocity) + task_->tolerance;
    if (radius + length(task_->inherited_velocity + limits.centre) < limits.radius)
      limits = {limits.slowest, -task_->inherited_velocity, radius};
    end_.fastest_of_use = speed + length(limits.centre);
  }

  /// Calls `found(answer)` for each answer after the first `skip`, for as long as it returns true. If one is
  /// `known` already, the root finder is spared that one.
  template <root_finder_choice Finder, std::predicate<aim_answer> Found>
  void run(const Finder& finder, int skip, const aim_answer* known, Found found) {
    const auto report = [&](const auto& locate) {
      if (count_++ < skip) return true;
      const std::optional<aim_answer> answer = locate();
      count_ -= answer ? 0 : 1;
      return broken_ == nullptr && (!answer || found(*answer));
    };
    known_ = known;
    if (goal_->at_muzzle() && !report([&] { return goal_->at_muzzle(); })) return;
    const auto at_root = [&](const goal_sample& before, const goal_sample& after) {
      if (broken_ != nullptr || (Goal::minimises && before.value >= 0)) return broken_ == nullptr;
      if ((before.value < 0) == (after.value < 0))
        return Goal::minimises || report([&] { return answer_at(after.at); });
      const bool is_known = known != nullptr && before.at <= known->time && known->time <= after.at;
      return report([&] { return is_known ? *known : root_between(finder, before, after); });
    };
    const auto last =
        scan([this](double time) { return sample_at(time); }, first_sample(), task_->max_time, most_samples,
             [this](const goal_sample& a, const goal_sample& b) {
               return broken_ != nullptr || goal_->are_alike(a.met, b.met);
             },
             at_root);
    if (broken_ == nullptr && (!last || (has_jumped_ && count_ <= skip))) broken_ = &search_gave_up;
    // A least value may lie at the end of the flight time.
    if (Goal::minimises && broken_ == nullptr && last->at == task_->max_time && last->value < last->noise)
      report([&] { return answer_at(task_->max_time); });
  }

  /// Runs the root finder around an answer that is expected, if the equation changes sign there.
  template <root_finder Finder>
  std::optional<aim_answer> refine_near(const Finder& finder, const aim_answer& expected) {
    // Shares of the time. They differ, so that the middle of the bracket is not the answer already.
    constexpr double earlier = 0.96, later = 1.07;
    suggest(expected);
    const goal_sample before = sample_at(earlier * expected.time);
    const goal_sample after = sample_at(smaller(later * expected.time, task_->max_time));
    if ((before.value < 0) == (after.value < 0) || broken_ != nullptr) return std::nullopt;
    return refine(finder, before, after);
  }

  void suggest(const aim_answer& near_by) {
    interceptor_.suggest({near_by.time, near_by.direction * near_by.speed});
  }

  /// The hit at a given time, if the goal takes it. It is flown to be sure.
  std::optional<aim_answer> answer_at(double time) {
    const std::optional<aim_answer> answer = confirmed(sample_at(time, true));
    if (broken_ == &root_unconfirmed) broken_ = &search_gave_up;
    return answer;
  }

 private:
  static constexpr int most_samples = 20000;
  static constexpr double coarse = 5e-3;  ///< The share of a flight's length that a first look may miss by.
  static constexpr double finest = 1. / 16;  ///< Of the tolerance: how near the launches of a root get.

  goal_sample first_sample() {
    double time = smaller(goal_->first_time(), smaller(task_->max_time / 2, task_->target.longest_stride(0)));
    goal_sample first = sample_at(time);
    for (int tries = 0; tries < 12 && broken_ == nullptr && goal_->is_past_first(first); ++tries)
      first = sample_at(time /= 8);
    return first;
  }

  /// It looks coarsely first, and more closely until the sign of the value is sure.
  goal_sample sample_at(double time, bool is_fine = false) {
    const goal_sample dead_end{{.at = time, .value = 1, .noise = never}};
    if (broken_ != nullptr) return dead_end;
    const double speed = last_.time > 0 ? length(last_.velocity) : interceptor_.limits.radius;
    const double air_speed = smaller(speed, interceptor_.limits.radius) + length(task_->inherited_velocity);
    // The front grows with the time, but drag and the speed cap can stop that at any point.
    const double extent = last_.time > 0 ? extent_of(last_) * smaller(time / last_.time, 1.5)
                                         : air_speed * coasting_time(task_->law.drag_rate(air_speed), time);
    // Close to a sample that took a close look, this one will too.
    const double wait = abs(time - last_.time) / time;
    constexpr double curvature = 0.1;  // a usual second derivative of the equation, in its own units
    double tolerance =
        is_fine ? 0 : smaller(coarse * extent, last_tolerance_ + curvature * square(wait) * extent);
    double jacobian_limit = coarsest_jacobian;
    for (int look = 0;; ++look) {
      const double size = look == 0 ? extent : extent_of(last_);
      const double rounding =
          task_->rounding_after(time, look == 0 ? air_speed : length(last_.impact_velocity));
      const double least = larger(finest * task_->tolerance_over(size), rounding);
      tolerance = larger(tolerance, least);
      // The slope of the equation, or a least value's equation itself, rests on how squarely the target
      // crosses.
      const double crossing = abs(dot(normalized(last_.gradient), normalized(last_.closing)));
      constexpr double slope_error = 0.05;  // the share by which a slope may be off
      const double jacobian_error =
          clamped(larger(slope_error * crossing, sqrt(tolerance / (size + 1e-100))), 1e-6, jacobian_limit);
      last_tolerance_ = tolerance;
      last_ = interceptor_.at(time, tolerance, jacobian_error);
      broken_ = flights_->broken();
      if (broken_ == nullptr && !task_->bends_by_law && interceptor_.is_lost()) broken_ = &search_gave_up;
      if (broken_ != nullptr) return dead_end;
      goal_sample sample = goal_->sample(last_);
      constexpr double beside = 0.1;  // of the time
      if (Goal::minimises && known_ != nullptr && abs(time - known_->time) < beside * time &&
          abs(sample.value) < 3 * sample.uncertainty) {
        // Beside a least value that is known, so is the sign.
        sample.value = (time < known_->time ? -1 : 1) * larger(abs(sample.value), 1e-100);
        sample.noise = larger(sample.noise, sample.uncertainty);
      }
      constexpr double sure_sign = 0.4;  // of the value: under a half, so that two samples cannot swap
      const bool is_sure =
          is_fine ? last_.error <= 2 * finest * task_->tolerance_over(extent_of(last_)) + 2 * rounding ||
                        (!Goal::has_fixed_speed && last_.shortfall != 0)
                  : sample.uncertainty <= larger(sure_sign * abs(sample.value), sample.noise);
      if (!is_sure && look < most_looks && (tolerance > least || look < 2)) {
        tolerance /= 30;
        jacobian_limit = larger(jacobian_error / 4, sqrt(least / (size + 1e-100)));
        continue;
      }
      if (!is_within(last_.error + abs(sample.value) + abs(sample.slope), never / 2)) {
        broken_ = rounding > task_->tolerance ? &too_large_to_confirm : &search_gave_up;
        return dead_end;
      }
      // Looking ever closer at a value that is no better known would find nothing.
      if (!is_sure && !is_fine) sample.noise = larger(sample.noise, sample.uncertainty);
      if (goal_->line && sample.value > 0) end_.passed_farthest(last_);
      sample.met = last_;
      sample.stride =
          is_fine || end_.is_reached(last_) ? 0 : smaller(sample.stride, task_->target.longest_stride(time));
      return sample;
    }
  }

  static constexpr int most_looks = 5;

  [[nodiscard]] double extent_of(const interception& met) const {
    const double speed =
        smaller(length(met.velocity), interceptor_.limits.radius + length(interceptor_.limits.centre));
    return met.position_sensitivity * (speed + fall_share * length(met.impact_velocity));
  }

  /// With no root finder named, Newton's method has the first try.
  template <root_finder_choice Finder>
  std::optional<aim_answer> root_between(const Finder& finder, const goal_sample& before,
                                         const goal_sample& after) {
    if constexpr (root_finder<Finder>) {
      return refine_or_widen(finder, before, after);
    } else {
      const bool is_rising = before.value < 0;
      const bool is_later = Goal::minimises ? after.met.shortfall <= before.met.shortfall
                                            : abs(after.value) < abs(before.value);
      const std::optional<aim_answer> found =
          newton_from(*flights_, *task_, *goal_, (is_later ? after : before).met, is_rising);
      broken_ = flights_->broken();
      if (broken_ != nullptr) return std::nullopt;
      const bool is_between = found && before.at <= found->time && found->time <= after.at;
      if (is_between) return found;
      const std::optional<aim_answer> refined = refine_or_widen(chandrupatla{}, before, after);
      if (broken_ != &root_unconfirmed) return refined;
      // Where lift folds the front, the launches jump from one sheet to another, and no root lies at the
      // jump.
      broken_ = nullptr;
      has_jumped_ = true;
      return std::nullopt;
    }
  }

  /// A coarse look may have had the wrong sign. The root is then just beyond that end of the bracket.
  template <root_finder Finder>
  std::optional<aim_answer> refine_or_widen(const Finder& finder, const goal_sample& before,
                                            const goal_sample& after) {
    const std::optional<aim_answer> found = refine(finder, before, after);
    if (found || Flights::is_one_to_one || (broken_ != nullptr && broken_ != &root_unconfirmed)) return found;
    const failure* const why = std::exchange(broken_, nullptr);
    for (const goal_sample* end : {&before, &after}) {
      if (abs(end->value) < most_doubt * end->uncertainty &&
          (sample_at(end->at, true).value < 0) != (end->value < 0))
        return refine_near(finder, {{normalized(end->met.velocity), end->at, {}}, length(end->met.velocity)});
    }
    if (broken_ == nullptr) broken_ = why;
    return std::nullopt;
  }

  /// Times its uncertainty: no sample has been seen to be that far off.
  static constexpr double most_doubt = 100;

  template <root_finder Finder>
  std::optional<aim_answer> refine(const Finder& finder, const goal_sample& before,
                                   const goal_sample& after) {
    const goal_sample& inner = before.value < 0 ? before : after;
    const double graze_share = inner.value + inner.graze < 0 ? 1 : 0;
    const auto value_of = [&](const goal_sample& sample) {
      return sample.value + graze_share * sample.graze;
    };
    const bracket around{{before.at, value_of(before)}, {after.at, value_of(after)}};
    interceptor_.suggest(before.met);
    interceptor_.suggest(after.met);
    goal_sample latest{{.at = -1}};
    int calls = 0;
    double previous = 0;
    const auto value = [&](double time) {
      latest = sample_at(is_sane(time) ? clamped(time, before.at, after.at) : around.middle());
      constexpr double time_precision = 1e-6;  // a least value is flat, unless it is a speed of zero
      // The equation may jump across zero, where no answer lies.
      const bool is_root = abs(value_of(latest)) <= latest.noise ||
                           (!Goal::has_fixed_speed && ++calls > most_calls) ||
                           (Goal::minimises && abs(time - previous) < time_precision * time &&
                            goal_->launch(latest) && latest.met.shortfall > -task_->tolerance / 4);
      previous = time;
      return is_root || broken_ != nullptr ? 0 : value_of(latest);
    };
    const double noise = smaller(before.noise, after.noise) / 4;
    if (const double time = finder(value, around, noise); !is_sane(time) || time != latest.at) value(time);
    if (latest.met.error > 2 * finest * task_->tolerance_over(extent_of(latest.met)))
      latest = sample_at(latest.at, true);
    std::optional<aim_answer> answer = confirmed(latest);
    // A graze may just fail to be a hit, but a crossing is one.
    if (graze_share == 0 && broken_ == &root_unconfirmed) broken_ = nullptr;
    return answer;
  }

  static constexpr int most_calls = 40;  ///< Enough to halve a bracket down to a millionth of a millionth.

  std::optional<aim_answer> confirmed(const goal_sample& root) {
    const bool is_beyond_limits = !Goal::has_fixed_speed && abs(root.met.shortfall) > task_->tolerance / 2;
    std::optional<vec> launch = broken_ == nullptr && !is_beyond_limits ? goal_->launch(root) : std::nullopt;
    if (!launch) return std::nullopt;
    if (!Goal::has_fixed_speed) launch = interceptor_.limits.nearest(*launch);
    flights_->set_accuracy(task_->tolerance / 16, coarsest_jacobian);
    const state<double> proof = flights_->state_after(*launch + task_->inherited_velocity, root.at);
    const double miss = length(interceptor_.target_at(root.at, root.met.share).position - proof.position);
    broken_ = flights_->broken();
    if (broken_ == nullptr &&
        task_->rounding_after(root.at, length(*launch + task_->inherited_velocity)) > task_->tolerance / 4)
      broken_ = &too_large_to_confirm;
    if (broken_ == nullptr && !is_within(miss, most_miss * task_->tolerance)) broken_ = &root_unconfirmed;
    if (broken_ != nullptr) return std::nullopt;
    return aim_answer{
        {normalized(*launch, task_->law.rise), root.at, proof.velocity}, length(*launch), root.met.share};
  }

  bool has_jumped_ = false;
  Flights* flights_;
  const aim_problem<Target>* task_;
  Goal* goal_;
  interceptor<Flights, Target> interceptor_;
  search_end<Flights, Target> end_{*flights_, *task_, interceptor_};
  interception last_;
  double last_tolerance_ = never;
  const aim_answer* known_ = nullptr;
  int count_ = 0;
  const failure* broken_ = nullptr;
};

}  // namespace arcshot::detail
