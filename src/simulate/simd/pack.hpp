#if defined(ARMBOUND_SIMD_PACK) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_PACK
#undef ARMBOUND_SIMD_PACK
#else
#define ARMBOUND_SIMD_PACK
#endif

// Highway compiles a file once for each instruction set. The headers of this folder therefore have
// guards that reopen for each, and put their contents in that set's namespace.

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <bit>
#include <limits>

#include "src/simulate/engine/board.hpp"

/// For a lambda that is part of a formula.
#define ARMBOUND_INLINED HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kDoubles;
constexpr hn::ScalableTag<std::uint64_t> kWords;
constexpr std::size_t kPackSize = hn::MaxLanes(kDoubles);
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The doubles of one vector register, with the arithmetic of a double.
using Pack = hn::Vec<decltype(kDoubles)>;
using Mask = hn::Mask<decltype(kDoubles)>;
using Words = hn::Vec<decltype(kWords)>;

struct PackPair {
  Pack first;
  Pack second;
};

HWY_INLINE Pack all(double x) { return hn::Set(kDoubles, x); }
HWY_INLINE Pack all(std::size_t x) { return all(static_cast<double>(static_cast<long>(x))); }
HWY_INLINE Words all_words(std::uint64_t x) { return hn::Set(kWords, x); }
HWY_INLINE Words bits_of(Pack x) { return hn::BitCast(kWords, x); }
HWY_INLINE Pack from_bits(Words x) { return hn::BitCast(kDoubles, x); }

/// A number in every lane of a vector like the first.
template <class V>
HWY_INLINE V like(V /*model*/, double x) {
  return hn::Set(hn::DFromV<V>(), static_cast<hn::TFromV<V>>(x));
}

#define ARMBOUND_MIXED(V, Result, op)                                      \
  HWY_INLINE Result operator op(V a, double b) { return a op like(a, b); } \
  HWY_INLINE Result operator op(double a, V b) { return like(b, a) op b; }
/// The arithmetic of a vector V, whose mask is M.
#define ARMBOUND_ARITHMETIC(V, M)                                                    \
  ARMBOUND_MIXED(V, V, +)                                                            \
  ARMBOUND_MIXED(V, V, -)                                                            \
  ARMBOUND_MIXED(V, V, *)                                                            \
  ARMBOUND_MIXED(V, V, /)                                                            \
  ARMBOUND_MIXED(V, M, <)                                                            \
  ARMBOUND_MIXED(V, M, <=)                                                           \
  ARMBOUND_MIXED(V, M, >)                                                            \
  ARMBOUND_MIXED(V, M, >=)                                                           \
  HWY_INLINE M operator==(V a, double b) { return a == like(a, b); }                 \
  HWY_INLINE V operator-(V a) { return hn::Neg(a); }                                 \
  HWY_INLINE M operator&(M a, M b) { return hn::And(a, b); }                         \
  HWY_INLINE M operator|(M a, M b) { return hn::Or(a, b); }                          \
  HWY_INLINE M operator~(M a) { return hn::Not(a); }                                 \
  HWY_INLINE bool any(M mask) { return !hn::AllFalse(hn::DFromV<V>(), mask); }       \
  HWY_INLINE V select(M mask, V yes, V no) { return hn::IfThenElse(mask, yes, no); } \
  HWY_INLINE V where(M mask, V value) { return hn::IfThenElseZero(mask, value); }    \
  HWY_INLINE V mul_add(V a, V b, V c) { return hn::MulAdd(a, b, c); }                \
  HWY_INLINE V min(V a, V b) { return hn::Min(a, b); }                               \
  HWY_INLINE V max(V a, V b) { return hn::Max(a, b); }                               \
  HWY_INLINE V abs(V a) { return hn::Abs(a); }                                       \
  HWY_INLINE V sqrt(V a) { return hn::Sqrt(a); }
ARMBOUND_ARITHMETIC(Pack, Mask)

HWY_INLINE Mask no_lanes() { return hn::FirstN(kDoubles, 0); }
/// A bit for each lane, from the lowest.
HWY_INLINE std::uint32_t lanes_in(Mask mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kDoubles, mask, bits);
  return bits[0];
}
HWY_INLINE Pack one_where(Mask mask) { return where(mask, all(1.0)); }
HWY_INLINE Pack floor(Pack a) { return hn::Floor(a); }
HWY_INLINE Pack exp(Pack a) { return hn::Exp(kDoubles, a); }
/// Finite, and meaningless, where the argument is not positive.
HWY_INLINE Pack log(Pack a) { return hn::Log(kDoubles, a); }

/// Room for a Pack in a container.
struct alignas(sizeof(Pack)) Slot {
  HWY_INLINE Pack operator*() const { return hn::Load(kDoubles, values); }
  HWY_INLINE void set(Pack x) { hn::Store(x, kDoubles, values); }
  double values[kPackSize];
};

/// The lanes of a board that one Pack spans.
struct Group {
  const Board& board;
  std::size_t first;

  HWY_INLINE Pack operator()(const Lanes& lanes) const { return hn::Load(kDoubles, &lanes[first]); }
  HWY_INLINE void set(Lanes& lanes, Pack x) const { hn::Store(x, kDoubles, &lanes[first]); }
  HWY_INLINE Mask live() const { return (*this)(board.live) > 0.0; }
  HWY_INLINE Pack time() const { return (*this)(board.time); }
  HWY_INLINE Pack pulls(std::size_t arm) const { return (*this)(board.pulls[arm]); }
  HWY_INLINE Pack mean(std::size_t arm) const { return (*this)(board.means[arm]); }

  /// `value(arm)` for each lane's own arm.
  template <class Value>
  HWY_INLINE Pack of(Pack arm, Value value) const {
    Pack result = value(std::size_t{0});
    for (std::size_t a = 1; a < board.arms; ++a) result = select(arm == all(a), value(a), result);
    return result;
  }
};

/// Calls `action(i, lane)` for each place i in the group that is `wanted`.
template <class Action>
HWY_INLINE void for_each_wanted(const Group& group, Mask wanted, Action action) {
  Slot flags;
  flags.set(one_where(wanted));
  for (std::size_t i = 0; i < kPackSize; ++i) {
    if (flags.values[i] != 0) action(i, group.first + i);
  }
}

/// Calls `action` on each group that may hold a run.
template <class Action>
HWY_INLINE void for_each_group(const Board& board, Action action) {
  for (std::size_t first = 0; first < board.width; first += kPackSize) action(Group{board, first});
}

/// Some of them. A short loop over the groups lets their chains of dependent operations overlap,
/// where one long formula for each would not.
struct Groups {
  HWY_INLINE void add_if(const Group& group, Mask lanes) {
    firsts[count] = static_cast<std::uint32_t>(group.first);
    count += any(lanes) ? 1 : 0;
  }
  template <class Action>
  HWY_INLINE void each(Action action) const {
    for (std::size_t i = 0, end = count; i < end; ++i) action(Group{board, firsts[i]});
  }

  const Board& board;
  std::size_t count = 0;
  std::array<std::uint32_t, kLanes / kPackSize> firsts{};
};

/// Calls `action` on each lane of the groups that may hold a run.
template <class Action>
HWY_INLINE void for_each_lane(const Board& board, Action action) {
  for (std::size_t first = 0, width = board.width; first < width; first += kPackSize) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kPackSize; ++i) action(first + i);
  }
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
