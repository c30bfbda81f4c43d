#include "proofs-check/problems/linear.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs-check/error.hpp"
#include "proofs-check/problems/kinds/kind.hpp"
#include "proofs-check/problems/linear_frame.hpp"

namespace armbound {
namespace {

using Row = std::vector<Rational>;
using Places = std::vector<std::size_t>;

void require_linear_means(const Problem& problem) {
  if (problem.family != name_of(Family::kGaussian))
    throw InputError("a linear bandit has gaussian arms, not {}", excerpt(problem.family));
  const Row& means = problem.means();
  const Row implied = linear_means(problem.table("features"), problem.list("theta"));
  if (implied.size() != means.size())
    throw InputError("{} rows of features are given for {} arms", implied.size(), means.size());
  for (std::size_t arm = 0; arm < means.size(); ++arm) {
    if (means[arm] == implied[arm]) continue;
    throw InputError("the mean of arm {} is {}, but its features times theta are {}", arm + 1,
                     excerpt(means[arm].to_string()), excerpt(implied[arm].to_string()));
  }
  if (candidate_means(problem).size() < 2) throw InputError("there must be two items or more");
}

Places with_mean(const Row& means, const Rational& mean) {
  Places found;
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (means[i] == mean) found.push_back(i);
  }
  return found;
}

/// The arms or the items among which the answer lies, and the half-spaces that would change it.
class Candidates {
 public:
  Candidates(const Problem& problem, LinearFrame frame)
      : means(candidate_means(problem)),
        noun_(problem.has("items") ? "item" : "arm"),
        frame_(std::move(frame)),
        variances_(problem.list("variances")) {
    if (variances_.size() == 1) variances_ = Row(frame_.arms.size(), variances_.front());
  }
  explicit Candidates(const Problem& problem) : Candidates(problem, frame_of(problem)) {}

  [[nodiscard]] const Row& features(std::size_t i) const { return frame_.candidates()[i]; }

  /// Where they differ, theta + t (z_a - z_b) puts a ahead of b for every t > 0. Where they are
  /// equal, no theta does.
  [[nodiscard]] bool always_tie(const Places& some) const {
    return std::ranges::all_of(some, [&](auto i) { return features(i) == features(some.front()); });
  }

  [[nodiscard]] std::string name(Places some) const {
    for (std::size_t& i : some) ++i;
    if (some.size() == 1) return fmt::format("{} {}", noun_, some.front());
    return fmt::format("{}s {} and {}", noun_, fmt::join(some.begin(), some.end() - 1, ", "),
                       some.back());
  }

  /// Adds the moves u with direction . u = rise, and those beyond, if there are any.
  void add(Row direction, const Rational& rise) {
    if (std::ranges::all_of(direction, [](const Rational& x) { return x.sign() == 0; })) return;
    for (Rational& x : direction) x = x / rise;
    normals_.push_back(std::move(direction));
  }

  /// Adds those that put `low` ahead of `high` by the margin.
  void add_overtaking(std::size_t high, std::size_t low, const Rational& margin = 0) {
    Row direction = features(low);
    for (std::size_t i = 0; i < direction.size(); ++i)
      direction[i] = direction[i] - features(high)[i];
    add(std::move(direction), means[high] + margin - means[low]);
  }

  /// The programme of the pieces added since the last one.
  Programme programme(Places answer, std::string remark = "") {
    auto pieces =
        std::make_shared<HalfSpaces>(frame_.arms, variances_, std::exchange(normals_, {}));
    return {.alternatives = pieces, .remark = std::move(remark), .answer = std::move(answer)};
  }

  /// That of the alternatives in which some other leads this one by the margin.
  Programme against(std::size_t leader, const Rational& margin, std::string remark = "") {
    for (std::size_t rival = 0; rival < means.size(); ++rival)
      add_overtaking(leader, rival, margin);
    return programme({leader}, std::move(remark));
  }

  const Row means;

 private:
  std::string_view noun_;
  LinearFrame frame_;
  Row variances_;
  NumberTable normals_;
};

Derived linear_best_arm(const Problem& problem, const ModelPointer& /*model*/) {
  Candidates all(problem);
  const Places best = with_mean(all.means, nth_best(all.means, 1));
  if (!all.always_tie(best)) return {infinite(all.name(best) + " tie for best")};
  return {all.against(
      best.front(), 0,
      best.size() > 1 ? all.name(best) + " have equal features, so they are one answer" : "")};
}

Derived linear_top(const Problem& problem, const ModelPointer& model) {
  const std::size_t count = count_of(problem, "top");
  if (count == 1) return linear_best_arm(problem, model);
  Candidates all(problem);
  const std::size_t size = all.means.size();
  const Rational last = nth_best(all.means, count);
  if (nth_best(all.means, count + 1) == last) {
    const Places tied = with_mean(all.means, last);
    const std::string why =
        fmt::format("{} tie, and the top {} cannot hold all that do", all.name(tied), count);
    if (all.always_tie(tied)) throw InputError(why + ": leave out the repeated features");
    return {infinite(why)};
  }
  require_within(count * (size - count), kMostPieces, "pairs of a top arm and another");
  Places top;
  for (std::size_t high = 0; high < size; ++high) {
    if (all.means[high] < last) continue;
    top.push_back(high);
    for (std::size_t low = 0; low < size; ++low) {
      if (all.means[low] < last) all.add_overtaking(high, low);
    }
  }
  return {all.programme(top)};
}

Derived linear_epsilon_best(const Problem& problem, const ModelPointer& model) {
  const Rational& epsilon = problem.number("epsilon");
  if (epsilon.sign() == 0) return linear_best_arm(problem, model);
  Candidates all(problem);
  Derived programmes;
  for (const std::size_t answer : easy_answers(all.means, epsilon))
    programmes.push_back(all.against(answer, epsilon, all.name({answer})));
  return programmes;
}

Derived linear_above(const Problem& problem, const ModelPointer& /*model*/) {
  const Rational& level = problem.number("level");
  Candidates all(problem);
  const Row still(all.features(0).size());
  Places above;
  for (std::size_t i = 0; i < all.means.size(); ++i) {
    if (all.means[i] == level && all.features(i) != still)
      return {infinite(fmt::format("the mean of {} is the level", all.name({i})))};
    all.add(all.features(i), level - all.means[i]);
    if (all.means[i] > level) above.push_back(i);
  }
  return {all.programme(above)};
}

Derived linear_regret(const Problem& problem, const ModelPointer& /*model*/) {
  const Row& means = problem.means();
  const Places best = with_mean(means, nth_best(means, 1));
  // The best arms are pulled at no cost, so an alternative that moves one is ruled out for free.
  Programme programme =
      Candidates(problem, frame_of(problem.table("features"), {}, best)).against(best.front(), 0);
  for (const Rational& mean : means) programme.costs.push_back(means[best.front()] - mean);
  return {programme};
}

}  // namespace

std::vector<Rational> candidate_means(const Problem& problem) {
  if (!problem.has("items")) return problem.means();
  return linear_means(problem.table("items"), problem.list("theta"), "item");
}

ProblemKind linear_best_arm_kind() {
  return {"linear-best-arm",
          Aim::kIdentification,
          "the best arm of a linear bandit",
          "identifying the best arm, where means are 'features' times an unknown 'theta', and arms "
          "with equal features are one answer",
          {},
          never,
          linear_best_arm,
          true,
          "",
          require_linear_means};
}

ProblemKind linear_top_kind() {
  return {"linear-top",
          Aim::kIdentification,
          "the top arms of a linear bandit",
          "identifying the set of best arms, of which there are 'top', where means are 'features' "
          "times an unknown 'theta'",
          {},
          never,
          linear_top,
          true,
          "top",
          require_linear_means};
}

ProblemKind linear_epsilon_best_kind() {
  return {"linear-epsilon-best",
          Aim::kIdentification,
          "an arm within epsilon of the best of a linear bandit",
          "identifying any arm whose mean is within 'epsilon' of the best, where means are "
          "'features' times an unknown 'theta'",
          {},
          has_several_answers,
          linear_epsilon_best,
          true,
          "epsilon",
          require_linear_means};
}

ProblemKind linear_above_kind() {
  return {"linear-above",
          Aim::kIdentification,
          "all arms of a linear bandit above a level",
          "identifying all arms whose mean is strictly above 'level', where means are 'features' "
          "times an unknown 'theta'",
          {},
          never,
          linear_above,
          true,
          "above",
          require_linear_means};
}

ProblemKind linear_regret_kind() {
  return {"linear-regret",
          Aim::kRegret,
          "regret of a linear bandit",
          "when means are 'features' times an unknown 'theta'",
          {},
          never,
          linear_regret,
          true,
          "",
          require_linear_means};
}

}  // namespace armbound
