#include "src/simulate/engine/orientation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds.hpp"
#include "src/simulate/engine/algorithm.hpp"
#include "src/simulate/engine/arms.hpp"
#include "src/simulate/engine/model.hpp"
#include "src/simulate/engine/question.hpp"
#include "src/simulate/policies/list.hpp"

namespace armbound {
namespace {

void swap_in_pairs(std::vector<Rational>& numbers) {
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) std::swap(numbers[i], numbers[i + 1]);
}

}  // namespace

Orientation::Orientation(const Problem& stated) : minimises_(armbound::minimises(stated)) {
  if (!minimises_) return;
  mirror_ = mirror_of(stated);
  for (const FamilyFacts& facts : kFamilies) {
    if (facts.name == stated.family) family_ = facts.family;
  }
  if (!mirror_) arms_ = stated.means().size();
}

Orientation Orientation::unturned() {
  Orientation orientation;
  orientation.minimises_ = true;
  return orientation;
}

Rational Orientation::turned(const Rational& mean) const {
  return mirror_ ? (*mirror_)(mean) : mean;
}

Interval Orientation::turned(const Interval& mean) const {
  return mirror_ ? Interval(mirror_->sum, mean.precision()) - mean : mean;
}

Instance Orientation::turned(const Instance& instance) const {
  if (!mirror_) return instance;
  return {instance.family(), (*mirror_)(instance.means()), instance.parameters()};
}

Problem Orientation::turned(Problem problem) const {
  if (mirror_) return (*mirror_)(std::move(problem));
  if (seeks_the_others() && problem.fields.erase(kMinimises) == 0)
    problem.set_number(kMinimises, 1);
  return problem;
}

std::vector<Rational> Orientation::turned(std::vector<Rational> means,
                                          std::string_view flag) const {
  if (!mirror_) return means;
  // A later refusal would name the image, which the user has never seen.
  for (const Rational& mean : means) naming(flag, [&] { require_mean(family_, mean); });
  return (*mirror_)(std::move(means));
}

std::vector<Rational> Orientation::turned_prior(std::vector<Rational> prior) const {
  if (!mirror_) return prior;
  if (model_of(family_).prior.roles[0] == PriorRole::kLocation) {
    for (std::size_t i = 0; i < prior.size(); i += 2) prior[i] = turned(prior[i]);
  } else {
    swap_in_pairs(prior);  // which count the rewards at the two ends
  }
  return prior;
}

Experiment Orientation::turned(Experiment experiment) const {
  if (seeks_the_others()) {
    const std::uint64_t top = experiment.top.value_or(1);
    if (top < 1 || top >= arms_) throw InputError("--top must be from 1 to {}", arms_ - 1);
    experiment.top = arms_ - top == 1 ? std::nullopt : std::optional(arms_ - top);
  }
  if (!mirror_) return experiment;
  if (experiment.above) experiment.above = turned(*experiment.above);
  experiment.prior = turned_prior(std::move(experiment.prior));
  for (Hypothesis& row : experiment.joint_prior)
    row.means = turned(std::move(row.means), "--joint-prior");
  experiment.random_means = turned(std::move(experiment.random_means), "--random-means");
  swap_in_pairs(experiment.random_means);
  experiment.tuned_to = turned(std::move(experiment.tuned_to), "--tuned-to");
  return experiment;
}

std::vector<std::size_t> Orientation::turned_answer(std::vector<std::size_t> answer) const {
  if (!seeks_the_others()) return answer;
  std::vector<std::size_t> others;
  for (std::size_t arm = 0; arm < arms_; ++arm) {
    if (!std::ranges::binary_search(answer, arm)) others.push_back(arm);
  }
  return others;
}

Bandit Orientation::simulated(Problem stated) const {
  if (!minimises_) return stated;
  // Both checks are made again later, but then in terms of the image.
  if (const ProblemKind* kind = find_kind(stated.kind);
      kind != nullptr && kind->require_structure != nullptr)
    kind->require_structure(stated);
  if (seeks_the_others() && (stated.kind == "unimodal" || stated.has("lipschitz")))
    refuse("a simulation of means with a structure");
  Bandit bandit(turned(std::move(stated)));
  static_cast<void>(Arms(turned(bandit.instance)));
  return bandit;
}

Experiment Orientation::simulated(Experiment stated) const {
  if (seeks_the_others()) {
    if (stated.horizon) refuse("a simulation of regret");
    if (stated.budget && arms_ > 2) refuse("a budget for more than two arms");
    if (has_several_answers(stated)) refuse("a simulation with --epsilon");
    if (stated.above) refuse("a simulation with --above");
    // The leader would be the user's worst arm.
    if (stated.beta && *stated.beta != Rational(1, 2)) refuse("a simulation with --beta");
  }
  return turned(std::move(stated));
}

void Orientation::require_algorithm(const Experiment& experiment) const {
  if (!seeks_the_others()) return;
  if (experiment.custom) refuse("a rule of your own");
  if (!experiment.top || algorithm_of(experiment).uses(&Experiment::top)) return;
  std::vector<std::string_view> names;
  for (const Algorithm* other : policies::kAlgorithms) {
    if (other->goal == Goal::kDelta && other->uses(&Experiment::top) && other->depends_on == 0 &&
        other->is_defined_for(family_))
      names.push_back(other->name);
  }
  throw InputError(
      "{} cannot be run with --minimise on {} {} arms: they have no mirror image, so it would have "
      "to find the {} highest. Choose from {}",
      experiment.algorithm, arms_, name_of(family_), *experiment.top, fmt::join(names, ", "));
}

void Orientation::refuse(std::string_view what) const {
  throw InputError(
      "with --minimise, {} needs arms that have a mirror image, as bernoulli and gaussian arms do, "
      "and {} arms have none. For them, identify and regret give the constants, and simulate and "
      "tightness find the lowest arms at a --delta",
      what, name_of(family_));
}

std::string Orientation::formula() const {
  const Rational& sum = mirror_.value().sum;
  return sum.sign() == 0 ? "-mean" : sum.to_string() + "-mean";
}

}  // namespace armbound
