#include "proofs-check/problems/pose.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/linear.hpp"

namespace armbound {

Problem pose(Problem arms, const Question& question) {
  const auto named = [&](std::string_view word) {
    return fmt::format("{}{}", question.prefix, word);
  };
  const auto is_given = [&](std::string_view word) { return question.given.contains(word); };
  Problem problem = std::move(arms);
  const bool is_linear = problem.has("features");
  std::string_view chosen_by;
  for (const ProblemKind& kind : all_kinds()) {
    if (kind.aim != question.aim) continue;
    for (const auto& [word, key, takes, value, help, companion_of] : kind.parameters) {
      if (!companion_of.empty() && is_given(word) != is_given(companion_of)) {
        throw InputError(is_given(word) ? named(word) + " needs " + named(companion_of)
                                        : named(word) + " is required");
      }
      if (!is_given(word)) continue;
      if (takes != ProblemKind::Takes::kNothing)
        problem.fields.emplace(key, question.given.find(word)->second);
      if (!companion_of.empty()) continue;
      if (!chosen_by.empty())
        throw InputError(named(word) + " cannot be used with " + named(chosen_by));
      chosen_by = word;
      problem.kind = kind.name;
    }
  }
  if (is_linear) {
    const auto kind = std::ranges::find_if(all_kinds(), [&](const ProblemKind& one) {
      return one.is_linear && one.aim == question.aim && one.asked_by == chosen_by;
    });
    if (kind == all_kinds().end())
      throw InputError(named(chosen_by) + " cannot be used with a linear bandit");
    problem.kind = kind->name;
  }
  if (is_given("costs")) problem.fields["costs"] = question.given.at("costs");

  const bool is_regret = question.aim == Aim::kRegret;
  if (problem.kind.empty()) {
    const bool is_plain = !question.is_general && !problem.has("costs") &&
                          std::ranges::count(kFamilies, problem.family, &FamilyFacts::name) > 0;
    problem.kind = is_plain ? (is_regret ? kLaiRobbins : kBestArm) : (is_regret ? "plays" : "top");
  }
  // These two count arms, and the count is 1 unless it is given.
  if ((problem.kind == "top" || problem.kind == "plays") && !problem.has(problem.kind))
    problem.set_number(problem.kind, 1);
  return problem;
}

Problem linear_arms(NumberTable features, std::vector<Rational> theta,
                    std::vector<Rational> variances) {
  Problem arms("",
               Instance(Family::kGaussian, linear_means(features, theta), std::move(variances)));
  arms.set_table("features", std::move(features));
  arms.set_list("theta", std::move(theta));
  return arms;
}

Problem unknown_variance_arms(const Instance& arms) {
  Problem problem("", arms);
  problem.family = UnknownVarianceModel::kName;
  return problem;
}

}  // namespace armbound
