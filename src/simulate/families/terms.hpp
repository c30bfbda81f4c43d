#if defined(ARMBOUND_FAMILIES_TERMS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_FAMILIES_TERMS
#undef ARMBOUND_FAMILIES_TERMS
#else
#define ARMBOUND_FAMILIES_TERMS
#endif

#include "src/simulate/engine/conjugate.hpp"
#include "src/simulate/engine/model.hpp"
#include "src/simulate/simd/random.hpp"

namespace armbound::HWY_NAMESPACE {

/// What the simulator knows of one of the checker's families. It has the members of RewardModel,
/// with constants named in the usual way, and these:
///
///   reward(uniforms, mean, dispersion)  from two uniforms; or else, from as many as it takes,
///   reward(source, mean, dispersion)    with the one dispersion that all arms share
///   posterior(source, seen)             a draw of the mean, or of an increasing function of it
///   conjugate(prior, dispersion, sum, pulls)   that posterior in doubles, as a Conjugate
///   natural(draws, conjugate)           a draw of its natural parameter h
///   log_tilt(conjugate, s)              log E exp(s h)
/// and at dispersion 1:
///   log_likelihood(mean, pulls, sum)    in doubles, up to a term that is the same for all means
///   divergence(p, q, q - p)             for q inside the range of means; in Packs and in Floats
///   variance(mean)                      likewise; of degree 2 at most, with no root in that range
///   upper_limit(mean, level, wanted)    the greatest q with d(mean, q) <= level, for level > 0, in
///   lower_limit(mean, level, wanted)    the wanted lanes; and the least
///   kLimitIsConcave                     whether the greatest is concave in the level. If not, -1/q
///                                       must be, and relative_variance(q) gives V(q) / q^2
///
/// It may add close_divergence and either_limit, if it has faster ones than simd/formulas.hpp;
/// and succeeds(uniforms, mean), if its rewards are 0 or 1.
template <class Descriptor>
struct Simulated;

/// An arm's prior and rewards.
struct Seen {
  PriorCounts prior;
  double dispersion;
  Pack sum;
  Pack pulls;
};

/// Where the second of two variates begins in a Source.
constexpr std::uint32_t kLaterAttempts = 2048;

}  // namespace armbound::HWY_NAMESPACE

#endif
