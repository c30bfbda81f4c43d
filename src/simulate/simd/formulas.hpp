#if defined(ARMBOUND_SIMD_FORMULAS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_FORMULAS
#undef ARMBOUND_SIMD_FORMULAS
#else
#define ARMBOUND_SIMD_FORMULAS
#endif

#include "src/simulate/engine/arms.hpp"
#include "src/simulate/families/list.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

/// Calls `action` with the family's Simulated. The checker's `visit_family` is not compiled for an
/// instruction set, so it cannot return a Pack.
template <std::size_t kPlace = 0, class Action>
HWY_INLINE auto with_family(Family family, Action action) {
  if constexpr (kPlace + 1 < std::tuple_size_v<Families>) {
    if (family != static_cast<Family>(kPlace)) return with_family<kPlace + 1>(family, action);
  }
  return action(Simulated<std::tuple_element_t<kPlace, Families>>());
}

/// Defines `function(family, arguments...)` to call this member of the family.
#define ARMBOUND_BY_FAMILY(function, member)                                                 \
  template <class... Arguments>                                                              \
  HWY_INLINE Pack function(Family family, const Arguments&... arguments) {                   \
    return with_family(family,                                                               \
                       [&](auto law) ARMBOUND_INLINED { return law.member(arguments...); }); \
  }
ARMBOUND_BY_FAMILY(unit_divergence, divergence)
ARMBOUND_BY_FAMILY(unit_variance, variance)
ARMBOUND_BY_FAMILY(upper_limit, upper_limit)
ARMBOUND_BY_FAMILY(lower_limit, lower_limit)
ARMBOUND_BY_FAMILY(posterior_draw, posterior)
#undef ARMBOUND_BY_FAMILY

/// The divergence, perhaps faster where the means are close and slower where they are not.
template <class Law, class V>
HWY_INLINE V close_divergence(V p, V q, V change) {
  if constexpr (requires { Law::close_divergence(p, q, change); }) {
    return Law::close_divergence(p, q, change);
  } else {
    return Law::divergence(p, q, change);
  }
}
HWY_INLINE Pack close_divergence(Family family, Pack p, Pack q, Pack change) {
  return with_family(
      family, [&]<class Law>(Law) ARMBOUND_INLINED { return close_divergence<Law>(p, q, change); });
}

/// d(an arm's mean, a greater or equal one); infinite if that is the end of their range, and not
/// the arm's.
HWY_INLINE Pack cost_to_reach(const Arms& arms, Pack mean, Pack best) {
  const Pack gap = best - mean;
  return where(gap > 0.0, select(best == arms.highest, all(kInfinity),
                                 unit_divergence(arms.family, mean, best, gap)));
}

/// The lower or the upper limit, lane by lane.
HWY_INLINE Pack either_limit(Family family, Pack mean, Pack level, Mask is_lower, Mask wanted) {
  return with_family(family, [&]<class Law>(Law) ARMBOUND_INLINED {
    if constexpr (requires { &Law::either_limit; }) {
      return Law::either_limit(mean, level, is_lower, wanted);
    } else {
      return select(is_lower, Law::lower_limit(mean, level, wanted & is_lower),
                    Law::upper_limit(mean, level, wanted & ~is_lower));
    }
  });
}

/// What a threshold has beyond its constant; for Kaufmann and Koolen's, what one arm adds.
HWY_INLINE Pack growth(const Threshold& threshold, Pack time, Pack pulls) {
  switch (threshold.kind) {
    case Threshold::Kind::kGarivierKaufmann:
      return log(time);
    case Threshold::Kind::kKaufmannKoolen:
      return 3.0 * log(1.0 + log(pulls));
    case Threshold::Kind::kLucb: {
      const Pack rounds = Threshold::kAlpha * log(1.0 + 0.5 * (time - threshold.arms));
      return rounds + log(threshold.constant + rounds);
    }
    case Threshold::Kind::kRacing:
      return Threshold::kAlpha * log(pulls);
    case Threshold::Kind::kUgape:
      return 3.0 * log(time);
    case Threshold::Kind::kHeuristic:
      break;
  }
  return log(1.0 + log(time));
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
