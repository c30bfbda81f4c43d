#include "bounds/identification/general_test.hpp"

#include "bounds/programme/solve.hpp"
#include "bounds/search/piece_designs.hpp"
#include "proofs-check/error.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"

namespace armbound {

struct GeneralTest::Tuning {
  Tuning(const Problem& problem, const Rational& delta) : model(model_of(problem)) {
    constexpr int kDigits = 6;
    require_delta(delta);
    if (!takes_bets(*model)) {
      throw InputError(
          "witness is not defined for this problem on {} arms: its test would not be sound",
          problem.family);
    }
    const Solution solution = solve_in_full(problem, kDigits);
    place = solution.best;
    programme = solution.programmes.all[place];
    if (!programme.alternatives)
      throw InputError("the witness needs a finite c*, but " + programme.remark);
    if (programme.omits_some)
      throw InputError("the witness cannot rule out alternatives that may be at an infinite KL");
    if (!solution.value.is_positive() || !solution.value.is_at_most(ten_to(18)))
      throw InputError("the witness needs a c* above 0 and below 1e18 for this problem");
    std::vector<double> pulls;
    for (const Interval& own : solution.allocation) pulls.push_back(own.upper_double());
    design =
        choose_design(*model, programme, pulls, log1p(Interval(1 / delta - 1, 64)).upper_double());
  }

  std::shared_ptr<const Model> model;
  std::size_t place = 0;
  Programme programme;
  TestDesign design;
};

GeneralTest::GeneralTest(const Problem& problem, const Rational& delta)
    : GeneralTest(Tuning(problem, delta), delta) {}

GeneralTest::GeneralTest(const Tuning& tuning, const Rational& delta)
    : Witness(tuning.design.block, delta),
      model_(tuning.model),
      answer_(tuning.programme.answer),
      programme_(tuning.place),
      designs_(tuning.design.pieces),
      time_(*model_, tuning.programme, delta, block(), designs_, 256) {
  for (const PieceTest& test : time_.tests()) add_piece(test.walk.drift());
}

double GeneralTest::pivot_for(const std::vector<std::size_t>& pieces,
                              const std::function<Interval(double)>& bound) const {
  Interval drift = Interval::infinity();
  for (const std::size_t piece : pieces) drift = min(drift, time_.tests()[piece].walk.drift());
  return best_pivot(bound, drift);
}

Interval GeneralTest::proved_time() const {
  return time_.mean(std::bind_front(&GeneralTest::pivot_for, this));
}

std::vector<double> GeneralTest::pivots() const {
  std::vector<double> all;
  static_cast<void>(time_.mean([&](const std::vector<std::size_t>& pieces, const auto& bound) {
    return all.emplace_back(pivot_for(pieces, bound));
  }));
  return all;
}

}  // namespace armbound
