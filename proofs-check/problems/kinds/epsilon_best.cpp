#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "proofs-check/problems/pairs.hpp"

namespace armbound {
namespace {

/// A programme for each answer that is right with room to spare; the others' are infinite.
Derived epsilon_best(const Problem& problem, const ModelPointer& model) {
  const Rational& epsilon = problem.number("epsilon");
  if (epsilon.sign() == 0) return {top_arms(model, 1)};
  Derived programmes;
  for (const std::size_t answer : easy_answers(model->means, epsilon)) {
    auto pairs = std::make_shared<Pairs>(model, epsilon);
    for (std::size_t arm = 0; arm < model->size(); ++arm) {
      if (arm != answer) pairs->add(answer, arm);
    }
    programmes.push_back(
        {.alternatives = pairs, .remark = fmt::format("arm {}", answer + 1), .answer = {answer}});
  }
  return programmes;
}

}  // namespace

std::vector<std::size_t> easy_answers(const std::vector<Rational>& means, const Rational& epsilon) {
  if (epsilon.sign() < 0) throw InputError("epsilon {} is negative", excerpt(epsilon.to_string()));
  const Rational bar = nth_best(means, 1) - epsilon;
  std::vector<std::size_t> answers;
  for (std::size_t arm = 0; arm < means.size(); ++arm) {
    if (means[arm] > bar) answers.push_back(arm);
  }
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
          epsilon_best};
}

}  // namespace armbound
