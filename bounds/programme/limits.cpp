#include "bounds/programme/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bounds/programme/path.hpp"
#include "bounds/programme/star.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/problems/pairs.hpp"

namespace armbound {

namespace {

/// Whether the search takes time about linear in the arms.
bool is_linear_in_arms(const Programme& programme) {
  return is_of_pairs(programme) && (!programme.share || is_star(programme));
}

/// For such a programme. The central path takes more steps with more arms, and other models may
/// need it.
std::size_t most_arms_in_pairs(const Programme& programme) {
  constexpr std::size_t kMostOnPath = 10'000;
  const auto* pairs = dynamic_cast<const Pairs*>(programme.alternatives.get());
  const bool is_direct =
      pairs == nullptr || (is_star(programme) && family_arms(*pairs->model) != nullptr);
  return is_direct ? kMostPieces : kMostOnPath;
}

}  // namespace

/// Each piece is work, and so is factoring a matrix of the arms for each programme that has one.
void require_tractable(const Programmes& programmes, int digits, bool uses_structure) {
  constexpr double kMostWork = 4e8;
  const double allowed = kMostWork / (1 + digits * digits / 2500.0);
  const auto whole = [](double limit) { return static_cast<std::size_t>(limit); };
  const std::string setting = fmt::format("for the general solver at {} digits", digits);
  std::size_t matrices = 0;
  for (const Programme& programme : programmes.all) {
    if (programme.pieces() == 0 || is_separable(programme)) continue;
    if (uses_structure && is_linear_in_arms(programme)) {
      require_within(programmes.arms,
                     std::min(whole(allowed / 3000), most_arms_in_pairs(programme)),
                     "arms " + setting);
    } else {
      ++matrices;
    }
  }
  if (matrices > 0) {
    std::size_t arms = programmes.arms;
    const std::size_t most_arms = whole(std::cbrt(6 * allowed));
    if (is_linear(programmes.all.front()) && most_arms >= kMostSolvedWhole)
      arms = std::min(arms, kMostSolvedWhole);
    require_within(arms, most_arms, "arms " + setting);
    // Only epsilon-best has more than one programme.
    const std::size_t most = std::max<std::size_t>(1, whole(6 * allowed / std::pow(arms, 3)));
    if (matrices > most) {
      throw InputError(
          "{} epsilon-good arms are past the limit of {} for {} arms at {} digits: each is an "
          "answer, with a programme of its own",
          matrices, most, programmes.arms, digits);
    }
  }
  require_within(programmes.pieces(), whole(allowed / 100), "pieces of alternatives " + setting);
}

}  // namespace armbound
