#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"

namespace armbound {
namespace {

Derived best_arm(const Problem& /*problem*/, const ModelPointer& model) {
  return {top_arms(model, 1)};
}

bool fixes_share(const Problem& problem) { return problem.has("beta"); }

Derived top(const Problem& problem, const ModelPointer& model) {
  const std::size_t count = count_of(problem, "top");
  if (!fixes_share(problem)) return {top_arms(model, count)};
  const Rational& beta = problem.number("beta");
  if (count != 1 || beta <= 0 || beta >= 1)
    throw InputError("beta is the best arm's share, in (0, 1), when one arm is sought");
  Programme programme = top_arms(model, 1);
  const auto best = std::ranges::max_element(model->means) - model->means.begin();
  programme.share = {static_cast<std::size_t>(best), beta};
  return {programme};
}

Derived abridged_top(const Problem& problem, const ModelPointer& model) {
  if (fixes_share(problem)) return top(problem, model);
  return {top_arms(model, count_of(problem, "top"), true)};
}

}  // namespace

ProblemKind best_arm_kind() {
  return {kBestArm, Aim::kIdentification, "the best arm", "identifying the best arm", {}, never,
          best_arm};
}

ProblemKind top_kind() {
  return {"top",
          Aim::kIdentification,
          "the top arms",
          "identifying the set of best arms, of which there are 'top'",
          {{"top", "top", Takes::kNumber, "M", "Find the best M arms"},
           {"beta", "beta", Takes::kNumber, "B",
            "The best arm, with its share of the pulls fixed at B, as in Top Two"}},
          fixes_share,
          top,
          false,
          "",
          nullptr,
          abridged_top};
}

}  // namespace armbound
