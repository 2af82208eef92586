// Finds a throw, at any speed up to the weapon's, that gets over a wall, under a ceiling or through a window.
//
// There is one throw for each flight time, and a longer one goes higher. So the search is along one line: it
// tries evenly spread times, and then looks between neighbours that hit far apart or on different surfaces.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "../../obstacle.hpp"
#include "aim.hpp"

namespace arcshot::detail {

template <class Solver, scalar T, world<T> World, class Options>
class throw_search {
  using checked = checked_aim<T, hit_of<World, T>>;

 public:
  /// All four must outlive the search.
  throw_search(const Solver& gun, const request<T>& wanted, World& scene, const Options& options)
      : gun_{&gun},
        wanted_{&wanted},
        scene_{&scene},
        options_{&options},
        physics_{physics_of(gun)},
        task_{problem_of(physics_, wanted, 0)} {}

  /// Searches the flight times from `earliest` to `latest`, all of which the weapon's speed allows.
  checked between(double earliest, double latest) {
    earliest_ = earliest;
    latest_ = larger(latest, earliest);
    aim_problem<> until_latest = task_;
    until_latest.max_time = latest_;
    const result<aim_answer> slowest = solve(physics_, gun_->root_finder(), until_latest,
                                             least_speed_goal{physics_.motion, until_latest}, as_answer);
    gentlest_ = slowest && slowest->time >= earliest_ ? slowest->time : (earliest_ + latest_) / 2;
    const checked first = attempt(gentlest_);
    if (const std::optional<double> clear = first ? gentlest_ : find_clear_time(first)) {
      checked roomy = attempt(time_with_headroom(*clear));
      if (!roomy) roomy = attempt(*clear);
      if (!failed_) return roomy;
    }
    if (failed_) return *failed_;
    if (!first.obstacle()) return first;
    return {first.blocked_shot(), *first.obstacle(),
            "Every throw that was tried is blocked; obstacle() tells of the gentlest."};
  }

 private:
  static constexpr int spread_tries = 24;  ///< Evenly spread, to each side of the gentlest throw.
  static constexpr int halvings = 14;      ///< Enough to get from there to a gap of millimetres.
  static constexpr int most_tries =
      2000;  ///< Then it stops looking between them, so as to end in milliseconds.

  /// What a blocked throw hit.
  struct block {
    double time = 0;
    vec point;
    vec normal;
  };

  checked attempt(double time) {
    if (failed_) return *failed_;
    ++tries_;
    const result<aim_answer> found =
        solve(physics_, automatic{}, task_, time_goal{{physics_.motion, task_}, time}, as_answer);
    if (!found && found.status() != status::out_of_range) failed_ = found.error();
    if (!found) return found.error();
    const firing_solution<T> shot = solution_of(
        *gun_, *wanted_, *found, smaller(found->speed - task_.boost, double{gun_->weapon().init_speed}));
    checked tried = check_arc(gun_->fly(launch_of(*wanted_, shot)), shot, *scene_, options_->casts);
    if (!tried && tried.status() != status::blocked) failed_ = tried.error();
    return tried;
  }

  static block block_of(double time, const checked& tried) {
    if (!tried.obstacle()) return {time, {}, {}};
    return {time, widen(tried.obstacle()->position), widen(tried.obstacle()->normal)};
  }

  /// Works outward from the gentlest throw, higher and lower in turn.
  std::optional<double> find_clear_time(const checked& first) {
    std::array<block, 2> last{block_of(gentlest_, first), block_of(gentlest_, first)};
    const std::array<double, 2> ends{latest_, earliest_};
    for (int step = 1; step <= spread_tries && !failed_; ++step) {
      for (std::size_t side = 0; side < 2; ++side) {
        // Close together near the gentlest, where a strong arm's useful throws are.
        const double time = gentlest_ * pow(ends[side] / gentlest_, static_cast<double>(step) / spread_tries);
        const checked tried = attempt(time);
        if (tried) return time;
        const block next = block_of(time, tried);
        if (const std::optional<double> clear = look_between(last[side], next)) return clear;
        last[side] = next;
      }
    }
    return std::nullopt;
  }

  /// A window lies between hits that are far apart, and the gap over a wall where the surface that is hit
  /// changes.
  [[nodiscard]] bool may_have_gap(const block& a, const block& b) const {
    constexpr double same_plane = 0.02;  // m, and radians
    const double metre = physics_.motion.metre;
    const vec apart = b.point - a.point;
    return length(apart) > options_->smallest_opening * metre ||
           abs(dot(apart, a.normal)) + abs(dot(apart, b.normal)) + length(a.normal - b.normal) * metre >
               same_plane * metre;
  }

  std::optional<double> look_between(block near_end, const block& far_end) {
    std::array<block, halvings + 1> ahead{far_end};  // nearest last
    const double finest = abs(far_end.time - near_end.time) / (1 << halvings);
    for (std::size_t count = 1; count > 0 && !failed_ && tries_ < most_tries;) {
      const block& next = ahead[count - 1];
      if (count == ahead.size() || abs(next.time - near_end.time) <= finest ||
          !may_have_gap(near_end, next)) {
        near_end = ahead[--count];
        continue;
      }
      const double time = (near_end.time + next.time) / 2;
      const checked tried = attempt(time);
      if (tried) return time;
      ahead[count++] = block_of(time, tried);
    }
    return std::nullopt;
  }

  /// The last clear time on the way from `clear` to `limit`; nothing, if the throw at `limit` is clear.
  std::optional<double> edge(double clear, double limit, double precision) {
    const auto is_clear = [&](double time) { return static_cast<bool>(attempt(time)); };
    limit = clamped(limit, earliest_, latest_);
    if (is_clear(limit)) return std::nullopt;
    return last_where(is_clear, clear, limit, precision);
  }

  /// The gentlest time near `clear` that keeps the headroom.
  double time_with_headroom(double clear) {
    // A throw tops out about gravity * time^2 / 8 above the line to its target.
    const double room =
        smaller(4 * options_->headroom * physics_.motion.metre / (task_.law.gravity * clear + 1e-30),
                latest_ - earliest_);
    const double precision = larger(room / 64, 1e-5 * clear);
    const std::optional<double> lower =
        edge(clear, clear > gentlest_ ? gentlest_ : clear - 2 * room, precision);
    const std::optional<double> upper =
        edge(clear, clear < gentlest_ ? gentlest_ : clear + 2 * room, precision);
    if (lower && upper && *upper - *lower < 2 * room) return (*lower + *upper) / 2;
    return clamped(clamped(gentlest_, lower ? *lower + room : earliest_, upper ? *upper - room : latest_),
                   earliest_, latest_);
  }

  const Solver* gun_;
  const request<T>* wanted_;
  World* scene_;
  const Options* options_;
  decltype(physics_of(std::declval<const Solver&>())) physics_;
  aim_problem<> task_;
  double earliest_ = 0;
  double latest_ = 0;
  double gentlest_ = 0;
  int tries_ = 0;
  std::optional<failure> failed_;
};

template <class Solver, scalar T, world<T> World, class Options>
checked_aim<T, hit_of<World, T>> find_throw(const Solver& gun, const request<T>& wanted, World& scene,
                                            const Options& throw_options) {
  ARCSHOT_CHECK_RANGE(throw_options.headroom, 0, 1e6);
  ARCSHOT_CHECK_RANGE(throw_options.smallest_opening, 0.001, 1e6);
  // The throws at full speed bound the flight times that a slower one can have.
  const firing_solutions<T> all = gun.aim_all(wanted);
  if (!all) return all.error();
  if (all[0].time == 0) return all[0];
  throw_search<Solver, T, World, Options> search{gun, wanted, scene, throw_options};
  const auto last_time = smaller<double>(gun.weapon().max_flight_time, wanted.target_lifetime - wanted.delay);
  const auto from = [&](std::size_t index) {
    return search.between(all[index].time, index + 1 < all.size() ? all[index + 1].time : last_time);
  };
  auto earliest = from(0);
  for (std::size_t index = 2; index < all.size() && earliest.status() == status::blocked; index += 2)
    if (auto later = from(index); later.status() != status::blocked) return later;
  return earliest;
}

}  // namespace arcshot::detail
