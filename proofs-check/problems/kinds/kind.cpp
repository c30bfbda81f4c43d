#include "proofs-check/problems/kinds/kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/mirror.hpp"
#include "proofs-check/problems/pairs.hpp"
#include "proofs-check/problems/staircase.hpp"

namespace armbound {

std::size_t count_of(const Problem& problem, std::string_view key) {
  const Rational& count = problem.number(key);
  const auto most = static_cast<long>(candidate_means(problem).size()) - 1;
  if (count.is_integer() && count >= 1 && count <= most)
    return static_cast<std::size_t>(count.to_double());
  throw InputError("{} is {}, and not a whole number from 1 to {}", key, excerpt(count.to_string()),
                   most);
}

Rational nth_best(std::vector<Rational> means, std::size_t n) {
  std::nth_element(means.begin(), means.begin() + static_cast<long>(n - 1), means.end(),
                   std::greater());
  return means[n - 1];
}

std::vector<Rational> costs_of(const Problem& problem, std::size_t arms) {
  return problem.has("costs") ? problem.per_arm("costs") : std::vector<Rational>(arms, 1);
}

Programme top_arms(const ModelPointer& model, std::size_t count, bool abridges) {
  const std::vector<Rational>& means = model->means;
  const Rational last = nth_best(means, count);
  if (nth_best(means, count + 1) == last) {
    const auto first = std::ranges::find(means, last);
    const auto second = std::find(first + 1, means.end(), last);
    return infinite(fmt::format("arms {} and {} tie, and the top {} cannot hold all that do",
                                first - means.begin() + 1, second - means.begin() + 1, count));
  }
  Programme programme;
  std::vector<std::size_t> others;
  for (std::size_t arm = 0; arm < means.size(); ++arm)
    (means[arm] >= last ? programme.answer : others).push_back(arm);
  if (abridges && count > 1 && others.size() > 1 && family_arms(*model) != nullptr) {
    programme.alternatives = std::make_shared<Staircase>(model, count);
    return programme;
  }
  require_within(count * (means.size() - count), kMostPieces,
                 fmt::format("pairs of one of the top {} arms and one of the other {}", count,
                             means.size() - count));
  auto pairs = std::make_shared<Pairs>(model, 0);
  for (const std::size_t high : programme.answer) {
    for (const std::size_t low : others) pairs->add(high, low);
  }
  programme.alternatives = pairs;
  return programme;
}

Programme regret_against(const ModelPointer& model, const Rational& best,
                         const std::function<Points::Point(std::size_t)>& raise) {
  auto points = std::make_shared<Points>(model);
  Programme programme{.alternatives = points};
  for (std::size_t arm = 0; arm < model->size(); ++arm) {
    programme.costs.push_back(std::max(best - model->means[arm], Rational()));
    if (model->means[arm] >= best) continue;
    if (Points::Point point = raise(arm); !point.empty()) points->add(std::move(point));
  }
  return programme;
}

}  // namespace armbound
