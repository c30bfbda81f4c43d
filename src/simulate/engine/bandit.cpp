#include "src/simulate/engine/bandit.hpp"

#include <array>
#include <bit>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/bounded.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {
namespace {

unsigned traits_of(const Problem& problem) {
  if (problem.has("costs") || problem.has("beta") ||
      (problem.has("plays") && problem.number("plays") != 1))
    throw InputError("a problem with costs, a fixed share or several plays is not simulated");
  if (minimises(problem)) throw InputError("a problem that minimises must first be turned round");
  // In the order of the bits.
  const std::array found{problem.has("features"),
                         problem.has("lipschitz"),
                         problem.kind == "unimodal",
                         problem.has("items"),
                         problem.has("constraints"),
                         problem.family == BoundedModel::kName,
                         problem.family == UnknownVarianceModel::kName};
  unsigned traits = 0;
  for (std::size_t bit = 0; bit < found.size(); ++bit) traits |= (found[bit] ? 1U : 0U) << bit;
  return traits;
}

Instance instance_of(const Problem& problem, unsigned traits) {
  if ((traits & kOtherModels) == 0) return problem.instance();
  const std::shared_ptr<const Model> model = model_of(problem);
  if ((traits & kUnknownVariances) != 0)
    return {Family::kGaussian, model->means, problem.list("variances")};
  const Rational half = (model->highest.value() - model->lowest.value()) / 2;
  return {Family::kGaussian, model->means, {half * half}};
}

}  // namespace

std::string_view name_of_trait(unsigned traits) {
  constexpr std::array kNames{"a linear bandit", "Lipschitz means", "unimodal means",   "--items",
                              "--alternatives",  "bounded rewards", "unknown variances"};
  return kNames.at(std::countr_zero(traits));
}

Rational placeholder_mean(Family family) { return facts_of(family).lowest() ? Rational(1, 2) : 0; }

Bandit::Bandit(Problem given)
    : problem(std::move(given)),
      traits(traits_of(problem)),
      instance(instance_of(problem, traits)) {
  if (problem.kind.empty()) return;
  if (const auto check = kind_of(problem).require_structure) check(problem);
}

}  // namespace armbound
