#include "src/export/constants/witness.hpp"

#include <algorithm>

#include "proofs-check/digits.hpp"
#include "proofs-check/error.hpp"
#include "src/export/constants/rehearsal.hpp"

namespace armbound {
namespace {

[[noreturn]] void refuse_bits(long most) {
  throw InputError(
      "Coq would need more than {} bits, the limit for an export of this size: certify fewer "
      "digits",
      most);
}

/// Scales the numbers that `part` picks out so that they are whole, which Coq adds quickly.
template <class Item, class Part>
void make_whole(std::vector<Item>& items, Part part) {
  Rational unit;
  for (Item& item : items) unit = gcd(unit, std::invoke(part, item));
  for (Item& item : items) std::invoke(part, item) = std::invoke(part, item) / unit;
}

/// Keeps, for each end of the claim, the first of the witnesses offered that proves it.
class WitnessChoice {
 public:
  WitnessChoice(const ExportedConstant& constant, long most_bits)
      : constant_(constant), claim_(constant.certificate.claim), most_bits_(most_bits) {}

  /// Returns whether both ends are now proved.
  bool offer(DualityWitness witness) {
    if (needs_pulls() && passes([&](long bits) {
          return upper_end_passes(constant_, witness.pulls, *claim_.hi, bits);
        })) {
      make_whole(witness.pulls, std::identity());
      chosen_.duality.pulls = std::move(witness.pulls);
    }
    if (needs_mixture() && passes([&](long bits) {
          return lower_end_passes(constant_, witness.mixture, *claim_.lo, bits);
        })) {
      make_whole(witness.mixture, &PairMove::mass);
      chosen_.duality.mixture = std::move(witness.mixture);
    }
    return !needs_pulls() && !needs_mixture();
  }
  [[nodiscard]] const CoqWitness& chosen() const { return chosen_; }

 private:
  [[nodiscard]] bool needs_pulls() const { return claim_.hi && chosen_.duality.pulls.empty(); }
  [[nodiscard]] bool needs_mixture() const {
    return claim_.lo && claim_.lo->sign() > 0 && chosen_.duality.mixture.empty();
  }
  bool passes(const std::function<bool(long)>& check) {
    const std::optional<long> bits = bits_to_pass(most_bits_, check);
    chosen_.bits = std::max(chosen_.bits, bits.value_or(0));
    return bits.has_value();
  }

  const ExportedConstant& constant_;
  const ClaimedEnds& claim_;
  long most_bits_;
  CoqWitness chosen_{{}, 1};
};

}  // namespace

int shared_digits(const ClaimedEnds& claim) {
  if (!claim.lo || !claim.hi || *claim.lo == *claim.hi) return 0;
  const long bits = Interval(*claim.hi / (*claim.hi - *claim.lo), 64).exponent();
  return static_cast<int>(std::max(0L, bits * 3 / 10));
}

CoqWitness coq_witness(const ExportedConstant& constant) {
  if (constant.is_tied()) return {{}, 1};
  const Certificate& certificate = constant.certificate;
  const Instance& instance = constant.instance;
  const long most_bits =
      coq_limits::most_bits(constant.high_arms * (instance.size() - constant.high_arms));
  const auto* general = std::get_if<Certificate::General>(&certificate.body);
  // The witness of a general certificate is of the right kind, and only longer than it need be.
  const auto found = [&](int digits) {
    return general != nullptr ? top_arms_duality(certificate.problem, general->front())
                              : best_arm_duality(instance, digits);
  };
  WitnessChoice choice(constant, most_bits);
  // An end that equals c* needs the optimum itself. The verifier accepts such an end only where
  // that is in binary fractions, which enough digits reach.
  const int first = shared_digits(certificate.claim) + 3;
  for (int more = 0; (first + more) * 3L < most_bits; more = 2 * more + 3) {
    if (choice.offer(shortened(found(first + more), instance, first + more)))
      return choice.chosen();
  }
  refuse_bits(most_bits);
}

long coq_regret_bits(const ExportedConstant& constant) {
  const long most = coq_limits::most_bits(constant.instance.size() - 1);
  const auto bits = bits_to_pass(most, [&](long tried) { return regret_passes(constant, tried); });
  if (!bits) refuse_bits(most);
  return *bits;
}

}  // namespace armbound
