#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs-check/problems/better.hpp"
#include "proofs-check/problems/mirror.hpp"

namespace armbound {

struct Bandit;
struct Experiment;

/// How a user's arms are put to the simulator and to those theorems for which a higher mean is
/// always better. Where a lower one is, they get the arms' mirror image. If there is none they get
/// the arms themselves, and seek all but the lowest.
///
/// Each `turned` is its own inverse: it takes the user's value to theirs, and theirs back.
class Orientation {
 public:
  /// A higher mean is better.
  Orientation() = default;
  /// As the problem says.
  explicit Orientation(const Problem& stated);
  /// A lower mean is better, and nothing is turned: the solver is told so itself.
  static Orientation unturned();

  [[nodiscard]] bool minimises() const { return minimises_; }
  [[nodiscard]] const std::optional<Mirror>& mirror() const { return mirror_; }
  [[nodiscard]] bool seeks_the_others() const { return arms_ > 0; }

  [[nodiscard]] Rational turned(const Rational& mean) const;
  [[nodiscard]] Interval turned(const Interval& mean) const;
  [[nodiscard]] Instance turned(const Instance& instance) const;
  [[nodiscard]] Problem turned(Problem problem) const;
  /// These two throw InputError, naming the flag, if a mean is outside the family's range.
  [[nodiscard]] std::vector<Rational> turned(std::vector<Rational> means,
                                             std::string_view flag) const;
  [[nodiscard]] Experiment turned(Experiment experiment) const;
  /// Two parameters of a conjugate prior, for all arms or for each.
  [[nodiscard]] std::vector<Rational> turned_prior(std::vector<Rational> prior) const;
  /// The arms that a run names, in order.
  [[nodiscard]] std::vector<std::size_t> turned_answer(std::vector<std::size_t> answer) const;

  /// The user's arms and experiment, turned. They throw InputError if they cannot be simulated.
  [[nodiscard]] Bandit simulated(Problem stated) const;
  [[nodiscard]] Experiment simulated(Experiment stated) const;
  /// Throws InputError unless the algorithm of a turned experiment can answer the user's question.
  void require_algorithm(const Experiment& experiment) const;
  /// Throws InputError: these arms have no mirror, which `what` needs.
  [[noreturn]] void refuse(std::string_view what) const;

  /// At which end of a turned instance the user's best arms are.
  [[nodiscard]] bool prefers_lowest() const { return minimises_ && !mirror_; }
  [[nodiscard]] Better better() const {
    return prefers_lowest() ? Better::kLower : Better::kHigher;
  }
  /// "1-mean". Requires a mirror.
  [[nodiscard]] std::string formula() const;

 private:
  bool minimises_ = false;
  std::optional<Mirror> mirror_;
  /// Gaussian for a model that is no family, as in a Bandit.
  Family family_ = Family::kGaussian;
  /// Their number, if the others are sought.
  std::size_t arms_ = 0;
};

}  // namespace armbound
