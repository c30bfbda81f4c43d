#pragma once

#include "bounds/programme/active_set.hpp"
#include "bounds/programme/adversary.hpp"

namespace armbound {

template <class T>
class AdversaryOf<Polyhedra, T> final : public Adversary<T> {
 public:
  explicit AdversaryOf(const Polyhedra& all) : all_(all), is_solved_(all.size()) {
    for (const Polyhedra::Piece& piece : all.pieces) solvers_.emplace_back(all, piece);
  }

  void respond(const std::vector<T>& allocation) override {
    this->gradients.clear();
    for (std::size_t piece = 0; piece < solvers_.size(); ++piece) {
      const std::vector<std::size_t>& arms = all_.pieces[piece].arms;
      ActiveSet<T>& solver = solvers_[piece];
      std::vector<T> pulls;
      pulls.reserve(arms.size());
      for (const std::size_t arm : arms) pulls.push_back(allocation[arm]);
      if (!is_solved_[piece]) solver.restart(cold_start(piece, pulls));
      is_solved_[piece] = solver.solve(pulls);
      Entries<T>& gradient = this->gradients.emplace_back();
      for (std::size_t j = 0; j < arms.size(); ++j)
        gradient.emplace_back(arms[j], is_solved_[piece] ? solver.cost(j) : T(NAN));
    }
  }

  void add_curvature(const std::vector<T>& masses, ArrowMatrix<T>& matrix) override {
    for (std::size_t piece = 0; piece < solvers_.size(); ++piece) {
      if (is_solved_[piece])
        solvers_[piece].add_curvature(masses[piece], all_.pieces[piece].arms, matrix.hub());
    }
  }

  Hint hint(std::size_t piece) override {
    const Polyhedra::Piece& exact = all_.pieces[piece];
    if (!is_solved_[piece]) return Hint(exact.arms.size() + exact.stated);
    Hint hint;
    for (const T& move : solvers_[piece].moves()) hint.push_back(to_rational(move));
    for (std::size_t i = 0; i < exact.stated; ++i) {
      const T multiplier = solvers_[piece].multiplier(i);
      const bool is_free = exact.constraints[i].relation == LinearConstraint::Relation::kEqual;
      hint.push_back(is_free || multiplier > 0 ? to_rational(multiplier) : 0);
    }
    return hint;
  }

  [[nodiscard]] bool has_corners() const override {
    return std::ranges::any_of(solvers_, &ActiveSet<T>::has_linear_cost);
  }

  void round_corners(const T& part) override {
    for (ActiveSet<T>& solver : solvers_) solver.bend(part);
  }

 private:
  [[nodiscard]] std::vector<T> cold_start(std::size_t piece, const std::vector<T>& pulls) const {
    const T most = *std::ranges::max_element(pulls);
    std::vector<double> shares;
    shares.reserve(pulls.size());
    for (const T& n : pulls) shares.push_back(mpfr_get_d(Real(n / most).raw(), MPFR_RNDN));
    return rounded<T>(first_moves(all_, all_.pieces[piece], shares));
  }

  const Polyhedra& all_;
  std::vector<ActiveSet<T>> solvers_;
  std::vector<bool> is_solved_;
};

}  // namespace armbound
