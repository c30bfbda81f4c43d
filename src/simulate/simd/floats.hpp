#if defined(ARMBOUND_SIMD_FLOATS) == defined(HWY_TARGET_TOGGLE)
#ifdef ARMBOUND_SIMD_FLOATS
#undef ARMBOUND_SIMD_FLOATS
#else
#define ARMBOUND_SIMD_FLOATS
#endif

#include "src/simulate/simd/pack.hpp"

HWY_BEFORE_NAMESPACE();
namespace armbound::HWY_NAMESPACE {

// Single precision, for screens: they make a choice only where it is clear by more than their
// error, and leave the rest to doubles.

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::ScalableTag<std::uint32_t> kHalves;
constexpr hn::Rebind<float, decltype(kDoubles)> kPackOfFloats;
constexpr std::size_t kFloatsSize = hn::MaxLanes(kFloats);

using Floats = hn::Vec<decltype(kFloats)>;
using FloatMask = hn::Mask<decltype(kFloats)>;
using Halves = hn::Vec<decltype(kHalves)>;

ARMBOUND_ARITHMETIC(Floats, FloatMask)

HWY_INLINE Floats floats(double x) { return hn::Set(kFloats, static_cast<float>(x)); }

struct alignas(64) FloatLanes : std::array<float, kLanes> {
  HWY_INLINE Floats from(std::size_t first) const { return hn::Load(kFloats, data() + first); }
  HWY_INLINE void set(std::size_t first, Floats x) { hn::Store(x, kFloats, data() + first); }
};

/// Calls `action` on the first lane of each Floats that may hold a run.
template <class Action>
HWY_INLINE void for_each_floats(const Board& board, Action action) {
  for (std::size_t first = 0, width = board.width; first < width; first += kFloatsSize)
    action(first);
}

/// A group's lanes of a row of floats.
HWY_INLINE Pack widened(const Group& group, const FloatLanes& lanes) {
  return hn::PromoteTo(kDoubles, hn::Load(kPackOfFloats, &lanes[group.first]));
}
HWY_INLINE void set_rounded(const Group& group, FloatLanes& lanes, Pack x) {
  hn::Store(hn::DemoteTo(kPackOfFloats, x), kPackOfFloats, &lanes[group.first]);
}

// The same for a row of doubles, for code that serves both.
HWY_INLINE Pack widened(const Group& group, const Lanes& lanes) { return group(lanes); }
HWY_INLINE void set_rounded(const Group& group, Lanes& lanes, Pack x) { group.set(lanes, x); }

HWY_INLINE std::uint32_t lanes_in(FloatMask mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kFloats, mask, bits);
  return bits[0] | std::uint32_t{bits[1]} << 8;
}

/// Lanes `first`, `first` + 2 and so on.
HWY_INLINE Pack every_other(const Lanes& lanes, std::size_t first) {
  Slot picked;
  for (std::size_t i = 0; i < kPackSize; ++i) picked.values[i] = lanes[first + 2 * i];
  return *picked;
}

/// The low halves of the words of the even lanes and of the odd, in order.
HWY_INLINE Halves low_halves(Words evens, [[maybe_unused]] Words odds) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kHalves, static_cast<std::uint32_t>(hn::GetLane(evens)));
#else
  return hn::OddEven(hn::BitCast(kHalves, hn::ShiftLeft<32>(odds)), hn::BitCast(kHalves, evens));
#endif
}

/// A word without its last bit, rounded.
HWY_INLINE Floats halved(Halves word) {
  return hn::ConvertTo(kFloats,
                       hn::BitCast(hn::ScalableTag<std::int32_t>(), hn::ShiftRight<1>(word)));
}

}  // namespace armbound::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
