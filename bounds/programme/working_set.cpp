#include "bounds/programme/working_set.hpp"

#include <algorithm>
#include <numeric>

#include "bounds/programme/path.hpp"
#include "bounds/programme/support.hpp"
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

/// By arm, features / sqrt(2 variance).
template <class T>
std::vector<std::vector<T>> scaled_features(const HalfSpaces& spaces) {
  std::vector<std::vector<T>> all;
  for (const std::vector<Rational>& row : spaces.features) {
    const T spread = sqrt(2 * rounded<T>(spaces.variances[all.size()]));
    for (T& x : all.emplace_back(rounded<T>(row))) x /= spread;
  }
  return all;
}

Vector in_doubles(const std::vector<Real>& all) {
  Vector near;
  for (const Real& x : all) near.push_back(mpfr_get_d(x.raw(), MPFR_RNDN));
  return near;
}

/// Where many arms all but bind, a set would grow with the number of arms. It needs only a basic
/// support, the basis, and a batch of the most pressed to hold the prices in place.
Places needless_arms(const HalfSpaces& spaces, const Places& members,
                     const std::vector<DesignArm>& design, const Vector& pressure) {
  const std::size_t batch = batch_for(spaces);
  if (members.size() <= spaces.dimension() * (spaces.dimension() + 3) / 2 + batch) return {};
  const std::vector<bool> is_basic = basic_support(design);
  const Places basis = basis_of(spaces);
  Places rest;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (!is_basic[i] && std::ranges::count(basis, members[i]) == 0) rest.push_back(members[i]);
  }
  std::ranges::stable_sort(rest, {}, [&](std::size_t arm) { return pressure[arm]; });
  rest.resize(rest.size() - batch);
  return rest;
}

class ColumnGeneration {
 public:
  ColumnGeneration(const Programme& programme, bool prunes)
      : programme_(programme),
        spaces_(dynamic_cast<const HalfSpaces&>(*programme.alternatives)),
        prunes_(prunes),
        batch_(batch_for(spaces_)),
        arms_(programme.costs.size(), programme.costs.size() <= 3 * batch_),
        pieces_(spaces_.size(), spaces_.size() <= 3 * batch_),
        features_(scaled_features<double>(spaces_)) {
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
        for (const std::size_t arm : needless(set)) {
          if (arms_.drops_left[arm]-- > 0) arms_.is_member[arm] = false;
        }
      } else if (std::exchange(target, accuracy) == accuracy) {
        break;
      }
    }
    return set;
  }

  /// After `solve`: the basis and the members that all but bind; and all the members.
  std::vector<WorkingSet> final_sets(const WorkingSet& solved) {
    constexpr double kNearlyBinding = 1 - 1e-7;
    constexpr double kClose = 1 - 1e-3;
    arms_.admit(batch_, kNearlyBinding);
    pieces_.admit(batch_, kNearlyBinding);
    for (const std::size_t arm : basis_of(spaces_)) arms_.pressure[arm] = 1;
    const WorkingSet all{arms_.members(), pieces_.members()};
    for (const std::size_t arm : needless(solved)) arms_.is_member[arm] = false;
    return {WorkingSet{arms_.members(kClose), pieces_.members(kClose)}, all};
  }

 private:
  [[nodiscard]] Places needless(const WorkingSet& set) const {
    if (!prunes_) return {};
    std::vector<DesignArm> design;
    for (const std::size_t arm : set.arms) {
      design.push_back({features_[arm], set.pulls[design.size()],
                        (1 - arms_.pressure[arm]) * programme_.costs[arm].to_double()});
    }
    return needless_arms(spaces_, set.arms, design, arms_.pressure);
  }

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
  bool prunes_;
  std::size_t batch_;
  Pool arms_;
  Pool pieces_;
  std::vector<Vector> features_;
  std::vector<Vector> normals_;
};

/// Sets each pressure to its excess over the greatest of a member.
Pool pool_of(const Places& members, const std::vector<Real>& pressure) {
  Real bar;
  for (const std::size_t i : members) bar = std::max(bar, pressure[i]);
  Pool pool(pressure.size(), false);
  for (const std::size_t i : members) pool.is_member[i] = true;
  for (std::size_t i = 0; i < pressure.size(); ++i)
    pool.pressure[i] = mpfr_get_d((pressure[i] / bar - 1).raw(), MPFR_RNDN);
  return pool;
}

}  // namespace

Pricing::Pricing(const Programme& whole, bool prunes)
    : whole_(whole),
      spaces_(dynamic_cast<const HalfSpaces&>(*whole.alternatives)),
      prunes_(prunes),
      features_(scaled_features<Real>(spaces_)),
      costs_(rounded<Real>(whole.costs)) {
  for (const auto& normal : spaces_.normals) normals_.push_back(rounded<double>(normal));
}

std::vector<Real> Pricing::arm_pressures(const WorkingSet& set,
                                         const ProgrammeWitness& part) const {
  const std::size_t dimension = spaces_.dimension();
  SymmetricMatrix<Real> spread(dimension);
  for (std::size_t i = 0; i < set.pieces.size(); ++i)
    spread.add_square(Real(part.masses[i]), rounded<Real>(part.hints[i]));
  for (std::size_t i = 0; i < dimension; ++i) spread(i, i) /= 2;
  std::vector<Real> pressure(features_.size());
  for (const std::size_t arm : spaces_.movable) {
    interruption_point();
    for (std::size_t i = 0; i < dimension; ++i) {
      Real sum;
      for (std::size_t j = 0; j <= i; ++j) add_product(sum, spread(i, j), features_[arm][j]);
      add_product(pressure[arm], sum, features_[arm][i]);
    }
    pressure[arm] *= 2 / costs_[arm];
  }
  return pressure;
}

std::vector<Real> Pricing::piece_pressures(const WorkingSet& set,
                                           const ProgrammeWitness& part) const {
  const std::size_t dimension = spaces_.dimension();
  SymmetricMatrix<Real> design(dimension);
  for (std::size_t i = 0; i < set.arms.size(); ++i)
    design.add_square(Real(part.allocation[i]), features_[set.arms[i]]);
  design.factor();
  std::vector<Vector> inverse;
  for (std::size_t i = 0; i < dimension; ++i) {
    std::vector<Real> unit(dimension);
    unit[i] = 1;
    inverse.push_back(in_doubles(design.solve(unit)));
  }
  std::vector<Real> pressure;
  for (const Vector& normal : normals_) {
    // Doubles show most pieces to be slack, whatever cancels.
    double form = 0;
    for (std::size_t i = 0; i < dimension; ++i) {
      for (std::size_t j = 0; j < dimension; ++j) {
        const double term = normal[i] * inverse[i][j] * normal[j];
        form += term + 1e-12 * std::abs(term);
      }
    }
    if (form < Pool::kPlainlySlack) {
      pressure.emplace_back(form);
      continue;
    }
    interruption_point();
    const std::vector<Real> exact = rounded<Real>(spaces_.normals[pressure.size()]);
    pressure.push_back(dot(exact, design.solve(exact)));
  }
  return pressure;
}

bool Pricing::widen(WorkingSet& set, const ProgrammeWitness& part, double tolerance) const {
  Pool arms = pool_of(set.arms, arm_pressures(set, part));
  Pool pieces = pool_of(set.pieces, piece_pressures(set, part));
  const auto is_missed = [&](double excess) { return excess > tolerance; };
  if (std::ranges::none_of(arms.pressure, is_missed) &&
      std::ranges::none_of(pieces.pressure, is_missed))
    return false;
  if (prunes_) {
    std::vector<DesignArm> design;
    for (const std::size_t arm : set.arms) {
      design.push_back({in_doubles(features_[arm]), part.allocation[design.size()].to_double(),
                        -arms.pressure[arm] * whole_.costs[arm].to_double()});
    }
    for (const std::size_t arm : needless_arms(spaces_, set.arms, design, arms.pressure))
      arms.is_member[arm] = false;
  }
  arms.admit(batch_for(spaces_), tolerance);
  pieces.admit(batch_for(spaces_), tolerance);
  set = {arms.members(), pieces.members()};
  return true;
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
  return ColumnGeneration(programme, false).solve(accuracy);
}

std::vector<WorkingSet> working_sets(const Programme& programme, bool prunes) {
  constexpr std::size_t kFewestDropped = 20;
  const std::size_t size = std::max(programme.costs.size(), programme.pieces());
  if (size <= kFewestDropped) return {};
  ColumnGeneration search(programme, prunes);
  const std::optional<WorkingSet> solved = search.solve(1e-9);
  if (!solved) return {};
  std::vector<WorkingSet> sets = search.final_sets(*solved);
  std::erase_if(sets, [&](const WorkingSet& set) {
    return set.arms.empty() || set.pieces.empty() ||
           (set.arms.size() + kFewestDropped > programme.costs.size() &&
            set.pieces.size() + kFewestDropped > programme.pieces());
  });
  return sets;
}

}  // namespace armbound
