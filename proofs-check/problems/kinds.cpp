#include "proofs-check/problems/kinds.hpp"

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {

// Each is in kinds/.
ProblemKind best_arm_kind(), top_kind(), epsilon_best_kind(), above_kind(), polyhedra_kind(),
    lipschitz_best_arm_kind(), linear_best_arm_kind(), linear_top_kind(),
    linear_epsilon_best_kind(), linear_above_kind(), lai_robbins_kind(), plays_kind(),
    unimodal_kind(), lipschitz_kind(), linear_regret_kind();

const std::vector<ProblemKind>& all_kinds() {
  static const std::vector<ProblemKind> kinds{
      best_arm_kind(),        top_kind(),         epsilon_best_kind(),
      above_kind(),           polyhedra_kind(),   lipschitz_best_arm_kind(),
      linear_best_arm_kind(), linear_top_kind(),  linear_epsilon_best_kind(),
      linear_above_kind(),    lai_robbins_kind(), plays_kind(),
      unimodal_kind(),        lipschitz_kind(),   linear_regret_kind()};
  return kinds;
}

const ProblemKind* find_kind(std::string_view name) {
  const auto found = std::ranges::find(all_kinds(), name, &ProblemKind::name);
  return found == all_kinds().end() ? nullptr : &*found;
}

const ProblemKind& kind_of(const Problem& problem) {
  if (const ProblemKind* kind = find_kind(problem.kind)) return *kind;
  throw InputError("unknown kind of problem {}", excerpt(problem.kind));
}

void require_within(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) throw InputError("{} {} are past the limit of {}", count, what, limit);
}

long Programmes::most_precision() const {
  return limits::most_programme_precision(arms + pieces());
}

std::size_t Programmes::pieces() const {
  std::size_t count = 0;
  for (const Programme& programme : all) count += programme.pieces();
  return count;
}

namespace {

Programmes derived_programmes(const Problem& problem, bool abridges) {
  const ProblemKind& kind = kind_of(problem);
  const bool is_regret = kind.aim == Aim::kRegret;
  const std::shared_ptr<const Model> model =
      minimises(problem) ? negated_model(problem) : model_of(problem);
  require_within(model->size(), kMostPieces, "arms for the general solver");
  std::vector<std::string_view> keys = model->keys();
  keys.insert(keys.end(), {"means", is_regret ? "means" : "costs"});
  // Polyhedra state their alternatives outright, and so have no direction.
  if (!problem.has("constraints")) keys.emplace_back(kMinimises);
  if (kind.is_linear) keys.insert(keys.end(), {"features", "theta"});
  if (kind.is_linear && !is_regret) keys.emplace_back("items");
  for (const ProblemKind& other : all_kinds()) {
    for (const ProblemKind::Parameter& parameter : other.parameters) {
      const bool is_own = &other == &kind || parameter.word == kind.asked_by;
      if (is_own && parameter.takes != ProblemKind::Takes::kNothing) keys.push_back(parameter.key);
    }
  }
  for (const auto& [key, field] : problem.fields) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    throw InputError("{} has no place in a problem of kind '{}'", excerpt(key), kind.name);
  }
  const std::vector<Rational> costs = costs_of(problem, model->size());
  for (std::size_t arm = 0; arm < costs.size(); ++arm) {
    if (costs[arm].sign() <= 0) throw InputError("the cost of arm {} is not positive", arm + 1);
  }
  if (kind.require_structure != nullptr) kind.require_structure(problem);
  const auto derive = abridges && kind.abridge != nullptr ? kind.abridge : &kind.derive;
  // To a kind, a higher mean is always better.
  Programmes result{minimises(problem) ? derive(Mirror()(problem), model) : derive(problem, model),
                    is_regret, kind.subject, kind.meaning, model->size()};
  for (Programme& programme : result.all) {
    if (!is_regret) programme.costs = costs;
  }
  return result;
}

}  // namespace

Programmes programmes_of(const Problem& problem) { return derived_programmes(problem, false); }

Programmes abridged_programmes_of(const Problem& problem) {
  return derived_programmes(problem, true);
}

Programmes programmes_for_witness(const Problem& problem, std::size_t programmes,
                                  std::size_t masses) {
  if (kind_of(problem).abridge != nullptr) {
    Programmes abridged = abridged_programmes_of(problem);
    if (abridged.all.size() == programmes && abridged.pieces() == masses) return abridged;
  }
  return programmes_of(problem);
}

}  // namespace armbound
