#include "bounds/programme/star.hpp"

#include <algorithm>

#include "bounds/programme/curves.hpp"
#include "proofs-check/digits.hpp"
#include "proofs-check/interruption.hpp"
#include "proofs-check/problems/pairs.hpp"

namespace armbound {
namespace {

/// The hub's cost at x is f, and a rival's at x + margin is h. Their pulls n and m have one nat,
/// and are cheapest to fool at x, if n f + m h = 1 and n f' + m h' = 0. So 1/n is f - f' h / h',
/// the rival's *level* at x, which falls as x rises.
template <class T>
class Star {
 public:
  struct Rival {
    std::size_t arm;
    T cost, left, right;
    /// The log-odds of x in its range, and their slope in the closest rival's.
    T place = 0;
    T drift = 0;
    T x = 0;
    T mass = 0;
  };

  /// The value is sought to within the part `tolerance`.
  Star(const Programme& programme, const T& tolerance)
      : pairs_(dynamic_cast<const Pairs&>(*programme.alternatives)),
        curves_(curves_for<T>(*pairs_.model)),
        hub_(pairs_.pieces.front().high),
        hub_cost_(rounded<T>(programme.costs[hub_])),
        margin_(rounded<T>(pairs_.margin)),
        tolerance_(tolerance),
        last_step_(sqrt(tolerance)) {
    if (programme.share)
      odds_ = rounded<T>(programme.share->second / (1 - programme.share->second));
    for (const auto& [high, low, left, right] : pairs_.pieces) {
      if (left > pairs_.pieces[closest_].left) closest_ = rivals.size();
      rivals.push_back(
          {low, rounded<T>(programme.costs[low]), rounded<T>(left), rounded<T>(right)});
    }
  }

  /// Whether pulling only the hub is within the tolerance, as alternatives next to the top of the
  /// range show. If so, that is the solution.
  bool try_hub_alone() {
    const Rational fall = pairs_.model->means[hub_] - pairs_.pieces.front().right;
    if (fall.sign() == 0) return false;
    const T right = rivals.front().right;
    const T x = right - nearness() * std::min(rounded<T>(fall), right - rivals[closest_].left);
    level_ = curves_->cost(hub_, right);
    T wanted = hub_cost_ / level_;
    for (Rival& rival : rivals) {
      rival.x = x;
      rival.mass = 0;
      if (x == right && &rival != &rivals[closest_]) continue;
      if (x == right && pairs_.pieces[closest_].left == pairs_.pieces[closest_].right) {
        rival.mass = wanted;
      } else if (wanted > 0) {
        rival.mass = std::min(wanted, rival.cost / curves_->cost(rival.arm, x + margin_));
      }
      wanted -= rival.mass;
    }
    is_hub_alone_ = wanted == 0;
    return is_hub_alone_;
  }

  /// From the rivals' places. Throws Unproved.
  void solve() {
    const auto place = increasing_root([&](const T& at) { return room_at(at); },
                                       rivals[closest_].place, last_step_);
    if (!place) throw Unproved("no pulls of the answer balance its rivals");
    room_at(*place);
    if (!odds_) return;
    // Each pull of a rival brings some of the hub's, whose spare cost the rivals share.
    T raise = 1 + *odds_ * hub_cost_ / rivals.front().cost;
    raise /= 1 + *odds_ * load_ / rivals.front().cost;
    for (Rival& rival : rivals) rival.mass *= raise;
  }

  /// For a search with more bits to start from. If the hub seemed enough alone, the places are
  /// beyond T's reach, where the load is about inversely proportional to them.
  std::vector<T> places() {
    T shift = 0;
    if (is_hub_alone_) {
      const T lead = -log(nearness());
      for (Rival& rival : rivals) rival.place = lead;
      const Tangent<T> room = room_at(lead);
      shift = (exp(-room.value) - 1) / room.slope;
    }
    std::vector<T> all;
    for (const Rival& rival : rivals) all.push_back(rival.place + rival.drift * shift);
    return all;
  }

  [[nodiscard]] Hint hint(std::size_t piece) const {
    const Pairs::Piece& exact = pairs_.pieces[piece];
    return {exact.left == exact.right ? exact.left : to_rational(rivals[piece].x)};
  }

  [[nodiscard]] std::vector<Rational> allocation() const {
    std::vector<Rational> pulls(pairs_.model->size());
    pulls[hub_] = to_rational(1 / level_);
    if (is_hub_alone_) return pulls;
    for (const Rival& rival : rivals) {
      pulls[rival.arm] = to_rational(-curves_->slope(hub_, rival.x).value / level_ /
                                     curves_->slope(rival.arm, rival.x + margin_).value);
    }
    return pulls;
  }

  std::vector<Rival> rivals;

 private:
  /// With slopes in the place. `ratio` is of the rival's pulls to the hub's.
  struct Standing {
    Tangent<T> x, hub, rival, level, ratio;
  };

  /// How near an end x may be, as a part of its range, before it counts as there.
  [[nodiscard]] T nearness() const {
    return std::max(tolerance_, power_of_two<T>(-bits_of<T>() * 3 / 4));
  }

  [[nodiscard]] Standing standing(const Rival& rival, const T& place) const {
    const T odds = exp(place);
    const T above = (rival.right - rival.left) / (1 + odds);
    const T x = odds < 1 ? rival.left + above * odds : rival.right - above;
    const T speed = above * odds / (1 + odds);
    const T moved = x + margin_;
    const T f = curves_->cost(hub_, x);
    const T h = curves_->cost(rival.arm, moved);
    const Tangent<T> df = curves_->slope(hub_, x);
    const Tangent<T> dh = curves_->slope(rival.arm, moved);
    const T reach = h / dh.value;
    const T fall = reach * (df.value * dh.slope / dh.value - df.slope) * speed;
    return {Tangent<T>{x, speed}, Tangent<T>{f, df.value * speed}, Tangent<T>{h, dh.value * speed},
            Tangent<T>{f - df.value * reach, fall}, Tangent<T>{-df.value / dh.value, fall / h}};
  }

  /// The logarithm of the hub's cost over its load, or of its pulls over those that a fixed share
  /// gives it, with the closest rival at this place.
  Tangent<T> room_at(const T& lead) {
    const T shift = lead - rivals[closest_].place;
    const Tangent<T> level = standing(rivals[closest_], lead).level;
    const T noise = power_of_two<T>(3 - bits_of<T>());
    level_ = level.value;
    Tangent<T> load{0, 0};
    Tangent<T> ratio{0, 0};
    for (Rival& rival : rivals) {
      interruption_point();
      Standing last;
      T tried;
      const auto shortfall = [&](const T& place) {
        last = standing(rival, tried = place);
        const T value = level_ - last.level.value;
        const T blur = level_ + abs(last.level.slope / last.x.slope * last.x.value);
        return Tangent<T>{abs(value) <= noise * blur ? T(0) : value, -last.level.slope};
      };
      const T start = &rival == &rivals[closest_] ? lead : rival.place + rival.drift * shift;
      const std::optional<T> place = increasing_root(shortfall, start, last_step_);
      if (!place) throw Unproved("no pulls of a rival give one nat");
      // The square of so small a step is lost, so tangents give the values after it.
      const T step = *place - tried;
      for (Tangent<T>* one : {&last.x, &last.hub, &last.rival, &last.ratio})
        add_product(one->value, one->slope, step);
      const T drift = level.slope / last.level.slope;
      rival.place = *place;
      rival.drift = std::min(drift, T(2));
      rival.x = last.x.value;
      rival.mass = rival.cost / last.rival.value;
      add_product(load.value, rival.mass, last.hub.value);
      add_product(load.slope, rival.mass * drift,
                  last.hub.slope - last.hub.value * last.rival.slope / last.rival.value);
      ratio.value += last.ratio.value;
      add_product(ratio.slope, drift, last.ratio.slope);
    }
    load_ = load.value;
    if (odds_) return {-log(*odds_ * ratio.value), -ratio.slope / ratio.value};
    return {log(hub_cost_ / load.value), -load.slope / load.value};
  }

  const Pairs& pairs_;
  std::unique_ptr<Curves<T>> curves_;
  std::size_t hub_;
  T hub_cost_;
  T margin_;
  T tolerance_;
  T last_step_;
  /// Of the hub's share, if that is fixed.
  std::optional<T> odds_;
  std::size_t closest_ = 0;
  T load_ = 0;
  /// One over the hub's pulls.
  T level_ = 0;
  bool is_hub_alone_ = false;
};

std::optional<Star<double>> star_in_doubles(const Programme& programme) {
  try {
    Star<double> star(programme, 1e-16);
    if (!star.try_hub_alone()) star.solve();
    return star;
  } catch (const Unproved&) {
    return std::nullopt;
  }
}

}  // namespace

bool is_star(const Programme& programme) {
  const auto* pairs = dynamic_cast<const Pairs*>(programme.alternatives.get());
  if (pairs == nullptr || pairs->size() == 0) return false;
  const auto costs_as_first = [&](const Pairs::Piece& piece) {
    return programme.costs[piece.low] == programme.costs[pairs->pieces.front().low];
  };
  return (!programme.share || std::ranges::all_of(pairs->pieces, costs_as_first)) &&
         pairs->pieces.front().high == pairs->pieces.back().high &&
         !std::holds_alternative<const UnknownVarianceModel*>(pairs->model->form());
}

double rough_star_value(const Programme& programme) {
  const std::optional<Star<double>> star = star_in_doubles(programme);
  if (!star) return HUGE_VAL;
  double value = 0;
  for (const auto& rival : star->rivals) value += rival.mass;
  return value;
}

std::optional<ProgrammeWitness> guess_star_above(const Programme& programme, double bar) {
  constexpr double kMargin = 1 + 1e-9;
  const std::optional<Star<double>> star = star_in_doubles(programme);
  if (!star) return std::nullopt;
  std::vector<std::pair<double, std::size_t>> masses;
  for (const auto& rival : star->rivals) masses.emplace_back(rival.mass, masses.size());
  if (!std::ranges::all_of(masses, [](const auto& one) { return one.first >= 0; }))
    return std::nullopt;
  std::sort(masses.begin(), masses.end(), std::greater());
  ProgrammeWitness witness{
      {}, std::vector<Rational>(masses.size()), std::vector<Hint>(masses.size())};
  const Real::Precision enough(64);
  double total = 0;
  for (const auto& [mass, piece] : masses) {
    witness.masses[piece] = to_rational(mass);
    witness.hints[piece] = star->hint(piece);
    total += mass;
    if (total > kMargin * bar) return witness;
  }
  return std::nullopt;
}

ProgrammeWitness guess_star(const Programme& programme, int digits, bool uses_doubles) {
  // The checker sets the hub's pulls from its share, which must leave the hints in their valleys.
  const long sought = programme.share ? Real::precision() / 5 : digits + kGuardDigits + 2;
  Star<Real> star(programme, Real(ten_to(-sought)));
  if (!star.try_hub_alone()) {
    if (uses_doubles) {
      std::optional<Star<double>> rough = star_in_doubles(programme);
      if (!rough) throw Unproved("doubles did not balance the answer and its rivals");
      const std::vector<double> places = rough->places();
      for (std::size_t i = 0; i < places.size(); ++i) star.rivals[i].place = places[i];
    }
    star.solve();
  }
  ProgrammeWitness witness{star.allocation()};
  for (const auto& rival : star.rivals) {
    witness.hints.push_back(star.hint(witness.masses.size()));
    witness.masses.push_back(to_rational(rival.mass));
  }
  return witness;
}

}  // namespace armbound
