#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "proofs-check/problems/pairs.hpp"

namespace armbound {
namespace {

/// The answers that are right with room to spare. The others' programmes are infinite.
std::vector<std::size_t> roomy_answers(const std::vector<Rational>& means,
                                       const Rational& epsilon) {
  if (epsilon.sign() < 0) throw InputError("epsilon {} is negative", excerpt(epsilon.to_string()));
  const Rational bar = nth_best(means, 1) - epsilon;
  std::vector<std::size_t> answers;
  for (std::size_t arm = 0; arm < means.size(); ++arm) {
    if (means[arm] > bar) answers.push_back(arm);
  }
  return answers;
}

Derived programme_for_each(const std::vector<std::size_t>& answers, const ModelPointer& model,
                           const Rational& epsilon) {
  Derived programmes;
  for (const std::size_t answer : answers) {
    auto pairs = std::make_shared<Pairs>(model, epsilon);
    for (std::size_t arm = 0; arm < model->size(); ++arm) {
      if (arm != answer) pairs->add(answer, arm);
    }
    programmes.push_back(
        {.alternatives = pairs, .remark = fmt::format("arm {}", answer + 1), .answer = {answer}});
  }
  return programmes;
}

Derived epsilon_best(const Problem& problem, const ModelPointer& model) {
  const Rational& epsilon = problem.number("epsilon");
  if (epsilon.sign() == 0) return {top_arms(model, 1)};
  return programme_for_each(easy_answers(model->means, epsilon), model, epsilon);
}

/// Leaves out each answer a that is no easier than an answer b whose mean is at least a's.
///
/// In a family, evidence depends on an arm's weight, pulls / dispersion, and a unit of weight has
/// the price cost * dispersion. Take weights that are feasible for a. If the prices are equal, swap
/// a's and b's. The cost is the same, and they are feasible for b: in each pair, the arm that must
/// fall starts no lower and the arm that must rise starts no higher, with the same weights.
///
/// With a constant variance function, a pair's evidence is its gap squared times a function that is
/// symmetric in the weights and rises with each. Let G be an answer's gap to the lowest mean. It is
/// then enough that price / G^2 is no higher for b. If b's price is the lower, give b the larger of
/// the two weights. If not, the swap multiplies the cost by at most the ratio of the prices, and
/// each gap by at least G_b / G_a, so all weights can be divided by the square of that.
Derived undominated_answers(const Problem& problem, const ModelPointer& model) {
  constexpr std::size_t kMostPairs = 400'000;
  const Rational& epsilon = problem.number("epsilon");
  const Instance* arms = family_arms(*model);
  if (arms == nullptr || epsilon.sign() == 0) return epsilon_best(problem, model);
  const std::vector<Rational> costs = costs_of(problem, model->size());
  const bool is_symmetric = arms->facts().invariance == Invariance::kShift;
  std::vector<std::size_t> order = model->by_falling_mean();
  const Rational bottom = model->means[order.back()] - epsilon;
  order.resize(roomy_answers(model->means, epsilon).size());
  std::vector<std::size_t> answers;
  std::set<Rational> prices;
  for (const std::size_t arm : order) {
    const Rational gap = is_symmetric ? model->means[arm] - bottom : 1;
    const auto [price, is_new] = prices.insert(costs[arm] * arms->dispersion(arm) / (gap * gap));
    if (is_new && (!is_symmetric || price == prices.begin())) answers.push_back(arm);
  }
  require_within(answers.size() * (model->size() - 1), kMostPairs,
                 fmt::format("pairs of one of the {} epsilon-good arms that may be easiest, given "
                             "their costs and variances, and one of its {} rivals",
                             answers.size(), model->size() - 1));
  std::ranges::sort(answers);
  return programme_for_each(answers, model, epsilon);
}

}  // namespace

std::vector<std::size_t> easy_answers(const std::vector<Rational>& means, const Rational& epsilon) {
  std::vector<std::size_t> answers = roomy_answers(means, epsilon);
  require_within(answers.size() * (means.size() - 1), kMostPieces,
                 fmt::format("pairs of one of the {} epsilon-good arms and one of its {} rivals",
                             answers.size(), means.size() - 1));
  return answers;
}

std::size_t right_answers(const Problem& problem) {
  std::vector<Rational> means = candidate_means(problem);
  if (minimises(problem)) means = Mirror()(std::move(means));
  const Rational bar = nth_best(means, 1) - problem.number("epsilon");
  return std::ranges::count_if(means, [&](const Rational& mean) { return mean >= bar; });
}

bool has_several_answers(const Problem& problem) {
  return problem.has("epsilon") && problem.number("epsilon") > 0;
}

ProblemKind epsilon_best_kind() {
  return {"epsilon-best",
          Aim::kIdentification,
          "an arm within epsilon of the best",
          "identifying any arm whose mean is within 'epsilon' of the best",
          {{"epsilon", "epsilon", Takes::kNumber, "E", "Find an arm within E of the best"}},
          has_several_answers,
          epsilon_best,
          false,
          "",
          nullptr,
          undominated_answers};
}

}  // namespace armbound
