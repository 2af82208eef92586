// A hit chance from a `cross_section`, as three integrals, one inside the other:
//
//   the horizontal error   in closed form, between the target's two sides
//   p                      the other error that moves a shot most: by quadrature, between the roots of the
//                          quadratics that say how it clears the target's marks
//   q                      the third: it usually changes little, and takes one to three nodes
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>
#include <utility>

#include "averages.hpp"
#include "outline.hpp"

namespace arcshot::detail {

/// Over how far a shot must move for the chance to change much: the pattern's standard deviation, or a
/// quarter of the way from its centre to the target's edge.
class smooth_scale {
 public:
  smooth_scale(const crossing& centre, const auto& outline) {
    const vec half = outline.half_size();
    const double outside = larger(abs(centre.x) - half.x, abs(centre.y) - half.y);
    least_ = larger(outside, outline.inner_radius() - sqrt(square(centre.x) + square(centre.y))) / 4;
  }

  double operator()(double deviation) const { return larger(deviation, least_) + tiny_divisor; }

 private:
  double least_;
};

template <class Outline>
class section_integral {
 public:
  section_integral(const cross_section& section, const scatter& shots, const Outline& outline,
                   const smooth_scale& scale_of)
      : outline_{&outline},
        fit_{section.fit},
        horizontal_{shots.error.horizontal.radians()},
        per_horizontal_{1 / (horizontal_ + tiny_divisor)},
        is_cone_{shots.is_cone()} {
    using form = distribution::form;
    const double by_p = abs(fit_.p.y) + 2 * abs(fit_.pp.y);
    const double by_q = abs(fit_.q.y) + 2 * abs(fit_.qq.y);
    const double linear = sqrt(square(fit_.p.y) + square(fit_.q.y));
    if (is_cone_) inner_.kind = shots.is_fan() ? form::uniform : form::semicircle;
    if (!is_cone_ && linear > larger(by_p, by_q) / 2) {
      // Two normal errors are as good as any two others at right angles, and one of those leaves y alone.
      fit_ = fit_.turned(fit_.p.y / linear, fit_.q.y / linear);
    } else if (by_q > by_p) {
      fit_ = fit_.turned(0, 1);
      std::swap(inner_, outer_);
    }

    const vec half = outline.half_size();
    const double x_deviation = fit_.centre.lever * horizontal_ * shots.angle_deviation();
    const auto y_effect = [&](const crossing& term) { return abs(term.y) + half.z * abs(term.y_slope); };
    const auto x_effect = [&](const crossing& term) {
      return abs(term.x) + half.z * abs(term.x_slope) +
             smaller(half.x, x_deviation) * abs(term.lever) / fit_.centre.lever;
    };
    // Where the pattern folds over, as at the greatest range, only what is left of the linear term smooths
    // it.
    const double y_scale = scale_of(larger(abs(fit_.p.y) - 4 * abs(fit_.pp.y), 0.0));
    const double x_scale = scale_of(x_deviation);
    const double y_by_q = y_effect(fit_.q) + 2 * y_effect(fit_.pq) + 4 * y_effect(fit_.qq);
    const double x_by_q = x_effect(fit_.q) + x_effect(fit_.pq) + 2 * x_effect(fit_.qq);
    const double sharpness = is_cone_ ? 1.5 : 1;  // a cone has an edge
    strength_ = sharpness * sqrt(square(y_by_q / y_scale) + square(x_by_q / x_scale));

    // The vertical error also sets how wide a cone is.
    if (outer_.kind == form::semicircle) strength_ = larger(strength_, 1.0);

    // No panel may be so wide that the whole target slips between its nodes.
    constexpr double panel_per_target = 4, narrowest = 0.25;
    const auto widest = [&](double size, double effect) {
      return larger(panel_per_target * size / (effect + tiny_divisor), narrowest);
    };
    const double x_by_p = x_effect(fit_.p) + 2 * x_effect(fit_.pp);
    constexpr double sharp = 0.15;  // the least that a horizontal spread must be, to blur the target's sides
    by_p_ = {2 * inner_.limit(), Outline::narrow_panel, x_deviation < sharp * larger(half.x, x_by_p)};
    by_q_.widest_panel =
        smaller(smaller(widest(half.x + 2 * x_deviation, x_by_q), widest(half.y + 2 * abs(fit_.p.y), y_by_q)),
                outer_.limit() * (strength_ > 1 ? 1 : 2));
  }

  [[nodiscard]] double chance() const {
    return clamped(mean_over(outer_, strength_, by_q_, [&](double q) { return chance_at(q); }), 0.0, 1.0);
  }

 private:
  static constexpr std::size_t mark_count =
      std::tuple_size_v<std::remove_cvref_t<decltype(std::declval<Outline>().marks())>>;

  /// The values of p, in order, at which a shot passes through a mark; and the two limits.
  struct breakpoints {
    std::array<double, 2 * mark_count + 2> at;
    std::size_t count = 0;

    void add(double p) {
      std::size_t place = count++;
      for (; place > 0 && at[place - 1] > p; --place) at[place] = at[place - 1];
      at[place] = p;
    }

    /// Those of a p^2 + b p + c that are within `limit`.
    void add_roots(double a, double b, double c, double limit) {
      const double squared = b * b - 4 * a * c;
      if (squared <= 0) return;
      const double half_sum = -(b + (b < 0 ? -1 : 1) * sqrt(squared)) / 2;
      if (abs(c) < limit * abs(half_sum)) add(c / half_sum);
      if (abs(half_sum) < limit * abs(a)) add(half_sum / a);
    }
  };

  [[nodiscard]] ARCSHOT_NOINLINE double chance_at(double q) const {
    const crossing constant = fit_.centre + (fit_.q + fit_.qq * q) * q;
    const crossing linear = fit_.p + fit_.pq * q;
    const auto terms_at = [&](double p)
                              ARCSHOT_INLINE_LAMBDA { return constant + (linear + fit_.pp * p) * p; };
    const auto& marks = outline_->marks();
    breakpoints breaks;
    breaks.add(-inner_.limit());
    for (const auto& [z, height] : marks)
      breaks.add_roots(fit_.pp.y_at(z), linear.y_at(z), constant.y_at(z) - height, inner_.limit());
    breaks.add(inner_.limit());

    constexpr double thinnest = 1e-9;  // between the corners of one edge, which differ only by rounding
    double total = 0;
    for (std::size_t i = 1; i < breaks.count; ++i) {
      const interval piece{breaks.at[i - 1], breaks.at[i]};
      if (piece.end - piece.start < thinnest) continue;
      const crossing middle = terms_at((piece.start + piece.end) / 2);
      std::size_t over = 0;
      for (const auto& [z, height] : marks) over += middle.y_at(z) > height ? 1U : 0U;
      if (over == 0 || over == mark_count) continue;
      const auto sides = outline_->sides_near(middle);
      total += integral_over(inner_, piece, by_p_, [&](double p) ARCSHOT_INLINE_LAMBDA {
        return shares_below(sides(terms_at(p)), p, q);
      });
    }
    return total;
  }

  /// The shares of the horizontal errors that are below each side.
  [[nodiscard]] ARCSHOT_INLINE interval shares_below(const interval& sides, double p, double q) const {
    using form = distribution::form;
    const double left = sides.start * per_horizontal_, right = sides.end * per_horizontal_;
    if (!is_cone_) return {normal_share_below(left), normal_share_below(right)};
    const double vertical =
        (inner_.kind == form::semicircle ? p : 0) + (outer_.kind == form::semicircle ? q : 0);
    const double per_width = 1 / sqrt(larger(4 - square(vertical), tiny_divisor));
    return {clamped(0.5 + left * per_width, 0.0, 1.0), clamped(0.5 + right * per_width, 0.0, 1.0)};
  }

  const Outline* outline_;
  crossing_fit fit_;
  distribution inner_;
  distribution outer_;
  double horizontal_;
  double per_horizontal_;
  bool is_cone_;
  double strength_;  ///< Of q, as `mean_over` takes it.
  smoothness by_p_;
  smoothness by_q_{.narrow_panel = 0.3, .is_small = true};
};

}  // namespace arcshot::detail
