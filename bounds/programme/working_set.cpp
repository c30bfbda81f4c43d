#include "bounds/programme/working_set.hpp"

#include <algorithm>
#include <numeric>

#include "bounds/programme/path.hpp"
#include "proofs-check/problems/linear.hpp"

namespace armbound {
namespace {

using Places = std::vector<std::size_t>;
using Vector = std::vector<double>;

template <class T>
std::vector<T> gathered(const std::vector<T>& all, const Places& places) {
  std::vector<T> some(places.size());
  std::ranges::transform(places, some.begin(), [&](std::size_t place) { return all[place]; });
  return some;
}

/// Arms, or pieces. One's pressure is 1 where it binds, and above 1 where it is missed: what its
/// pulls are worth over their cost, or one nat over the evidence against it.
struct Pool {
  static constexpr double kPlainlySlack = 0.98;

  Pool(std::size_t size, bool is_whole)
      : is_member(size, is_whole), pressure(size), drops_left(size, 2) {}

  [[nodiscard]] Places members(double least_pressure = -HUGE_VAL) const {
    Places found;
    for (std::size_t i = 0; i < is_member.size(); ++i) {
      if (is_member[i] && !(pressure[i] < least_pressure)) found.push_back(i);
    }
    return found;
  }

  /// Takes in up to `count` of those most pressed beyond `bar`, and says whether there were any.
  bool admit(std::size_t count, double bar) {
    Places missed;
    for (std::size_t i = 0; i < is_member.size(); ++i) {
      if (!is_member[i] && pressure[i] > bar) missed.push_back(i);
    }
    std::ranges::stable_sort(missed, std::greater(), [&](std::size_t i) { return pressure[i]; });
    missed.resize(std::min(count, missed.size()));
    for (const std::size_t i : missed) is_member[i] = true;
    return !missed.empty();
  }

  /// Each is dropped only so often, so that the search ends.
  void drop_slack() {
    for (const std::size_t i : members()) {
      if (pressure[i] < kPlainlySlack && drops_left[i]-- > 0) is_member[i] = false;
    }
  }

  std::vector<bool> is_member;
  Vector pressure;
  std::vector<int> drops_left;
};

/// How many arms, and how many pieces, a round may take in.
std::size_t batch_for(const HalfSpaces& spaces) { return 10 + 2 * spaces.dimension(); }

class ColumnGeneration {
 public:
  explicit ColumnGeneration(const Programme& programme)
      : programme_(programme),
        spaces_(dynamic_cast<const HalfSpaces&>(*programme.alternatives)),
        batch_(batch_for(spaces_)),
        arms_(programme.costs.size(), programme.costs.size() <= 3 * batch_),
        pieces_(spaces_.size(), spaces_.size() <= 3 * batch_) {
    for (std::size_t arm = 0; arm < programme.costs.size(); ++arm) {
      const double spread = std::sqrt(2 * spaces_.variances[arm].to_double());
      for (double& x : features_.emplace_back(rounded<double>(spaces_.features[arm]))) x /= spread;
    }
    for (const auto& normal : spaces_.normals) normals_.push_back(rounded<double>(normal));
    // The basis stays in, so that no design is singular.
    for (const std::size_t arm : basis_of(spaces_)) {
      arms_.is_member[arm] = true;
      arms_.drops_left[arm] = 0;
    }
  }

  std::optional<WorkingSet> solve(double accuracy) {
    constexpr int kMostRounds = 200;
    WorkingSet set{arms_.members()};
    set.pulls.assign(set.arms.size(), 1);
    price(set, {});
    pieces_.admit(batch_, 0);
    // The early rounds only have to show what is plainly missed.
    double target = std::max(accuracy, 1e-4);
    for (int round = 0; round < kMostRounds; ++round) {
      set = {arms_.members(), pieces_.members()};
      const auto point = head_start(set.restricted(programme_), {}, target);
      if (!point) return std::nullopt;
      Vector masses;
      for (const auto& arm : point->arms) set.pulls.push_back(arm.primal);
      for (const auto& piece : point->pieces) masses.push_back(piece.dual);
      price(set, masses);
      const bool lacks_arms = arms_.admit(batch_, 1 + target);
      if (pieces_.admit(batch_, 1 + target) || lacks_arms) {
        arms_.drop_slack();
        pieces_.drop_slack();
      } else if (std::exchange(target, accuracy) == accuracy) {
        break;
      }
    }
    return set;
  }

  /// After `solve`: the basis and the members that all but bind; and all the members.
  std::vector<WorkingSet> final_sets() {
    constexpr double kNearlyBinding = 1 - 1e-7;
    constexpr double kClose = 1 - 1e-3;
    arms_.admit(batch_, kNearlyBinding);
    pieces_.admit(batch_, kNearlyBinding);
    for (const std::size_t arm : basis_of(spaces_)) arms_.pressure[arm] = 1;
    return {WorkingSet{arms_.members(kClose), pieces_.members(kClose)},
            WorkingSet{arms_.members(), pieces_.members()}};
  }

 private:
  void price(const WorkingSet& set, const Vector& masses) {
    SymmetricMatrix<double> design(spaces_.dimension());
    for (std::size_t i = 0; i < set.arms.size(); ++i)
      design.add_square(set.pulls[i], features_[set.arms[i]]);
    design.factor();
    for (std::size_t piece = 0; piece < normals_.size(); ++piece)
      pieces_.pressure[piece] = dot(normals_[piece], design.solve(normals_[piece]));
    std::ranges::fill(arms_.pressure, 0);
    for (std::size_t i = 0; i < masses.size(); ++i) {
      const Vector move = design.solve(normals_[set.pieces[i]]);
      const double weight = masses[i] / std::pow(pieces_.pressure[set.pieces[i]], 2);
      for (const std::size_t arm : spaces_.movable) {
        const double change = dot(features_[arm], move);
        arms_.pressure[arm] += weight * change * change;
      }
    }
    for (const std::size_t arm : spaces_.movable)
      arms_.pressure[arm] /= programme_.costs[arm].to_double();
  }

  const Programme& programme_;
  const HalfSpaces& spaces_;
  std::size_t batch_;
  Pool arms_;
  Pool pieces_;
  std::vector<Vector> features_;
  std::vector<Vector> normals_;
};

/// Adds the most pressed of those that are pressed more than every member.
bool admit_above(Places& members, const std::vector<Interval>& pressure, std::size_t count) {
  Interval bar;
  for (const std::size_t i : members) bar = max(bar, pressure[i]);
  Pool pool(pressure.size(), false);
  for (const std::size_t i : members) pool.is_member[i] = true;
  for (std::size_t i = 0; i < pressure.size(); ++i) {
    if (pressure[i] > bar) pool.pressure[i] = (pressure[i] - bar).upper_double();
  }
  const bool is_wider = pool.admit(count, 0);
  members = pool.members();
  return is_wider;
}

}  // namespace

bool WorkingSet::widen(const ProgrammeWitness& witness, const Programme& whole) {
  const auto& spaces = dynamic_cast<const HalfSpaces&>(*whole.alternatives);
  const long bits = Real::precision();
  std::vector<Interval> lacks = spaces.floors(witness.allocation, witness.hints, bits);
  for (Interval& floor : lacks) floor = Interval(1, bits) / (Interval(1, bits) + floor);
  std::vector<Interval> worths(whole.costs.size());
  for (const std::size_t piece : pieces) {
    const Interval mass(witness.masses[piece], bits);
    const auto moved = spaces.divergences(piece, witness.hints[piece], bits);
    for (const auto& [arm, kl] : moved.value_or(Alternatives::Divergences()))
      worths[arm] = worths[arm] + mass * kl / Interval(whole.costs[arm], bits);
  }
  const bool lacked_arms = admit_above(arms, worths, batch_for(spaces));
  return admit_above(pieces, lacks, batch_for(spaces)) || lacked_arms;
}

Programme WorkingSet::restricted(const Programme& whole) const {
  const auto& spaces = dynamic_cast<const HalfSpaces&>(*whole.alternatives);
  return {gathered(whole.costs, arms),
          std::make_shared<HalfSpaces>(gathered(spaces.features, arms),
                                       gathered(spaces.variances, arms),
                                       gathered(spaces.normals, pieces))};
}

ProgrammeWitness WorkingSet::extended(const ProgrammeWitness& part, const Programme& whole) const {
  ProgrammeWitness witness{std::vector<Rational>(whole.costs.size()),
                           std::vector<Rational>(whole.pieces()),
                           std::vector<Hint>(whole.pieces())};
  for (std::size_t i = 0; i < arms.size(); ++i) witness.allocation[arms[i]] = part.allocation[i];
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    witness.masses[pieces[i]] = part.masses[i];
    witness.hints[pieces[i]] = part.hints[i];
  }
  return witness;
}

std::vector<std::size_t> basis_of(const HalfSpaces& spaces) {
  const auto is_used = [](const Rational& x) { return x.sign() != 0; };
  std::vector<bool> is_found(spaces.dimension());
  Places basis;
  for (const std::size_t arm : spaces.movable) {
    const std::vector<Rational>& row = spaces.features[arm];
    const auto column = std::ranges::find_if(row, is_used) - row.begin();
    if (is_found[column] || std::ranges::count_if(row, is_used) > 1) continue;
    is_found[column] = true;
    basis.push_back(arm);
  }
  return basis;
}

std::optional<WorkingSet> sufficient_set(const Programme& programme, double accuracy) {
  return ColumnGeneration(programme).solve(accuracy);
}

std::vector<WorkingSet> working_sets(const Programme& programme) {
  constexpr std::size_t kFewestDropped = 20;
  const std::size_t size = std::max(programme.costs.size(), programme.pieces());
  ColumnGeneration search(programme);
  if (size <= kFewestDropped || !search.solve(1e-9)) return {};
  std::vector<WorkingSet> sets = search.final_sets();
  std::erase_if(sets, [&](const WorkingSet& set) {
    return set.arms.empty() || set.pieces.empty() ||
           (set.arms.size() + kFewestDropped > programme.costs.size() &&
            set.pieces.size() + kFewestDropped > programme.pieces());
  });
  return sets;
}

}  // namespace armbound
