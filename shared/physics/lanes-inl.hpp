// What the searches' kernels share. Highway includes it once for each instruction set, so it has no usual guard.
#if defined(CAROM_PHYSICS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_PHYSICS_LANES_INL
#undef CAROM_PHYSICS_LANES_INL
#else
#define CAROM_PHYSICS_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "shared/physics/grid_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::physics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// A row of cells rarely holds more circles than this, and a wider load would only straddle more cache lines.
constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr hn::RebindToSigned<decltype(floats)> integers;

using Floats = hn::Vec<decltype(floats)>;
using Words = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(floats)>;

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Mask first_lanes(std::size_t count) { return hn::FirstN(floats, std::min(count, max_lanes)); }

HWY_INLINE std::uint8_t bits_of(Mask mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(floats, mask, bits.data());
    return bits[0];
}

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4

// For each mask, the lanes that it chooses. Highway 1.0's Compress copies its own such table on every call.
alignas(32) constexpr auto chosen_lanes = [] {
    constexpr std::size_t lanes = hn::MaxLanes(words);
    std::array<std::array<std::int32_t, lanes>, 1 << lanes> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask) {
        for (std::size_t lane = 0, count = 0; lane < lanes; ++lane) {
            if (mask >> lane & 1) table[mask][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}();

HWY_INLINE Words compress(Words values, Mask chosen) {
    return hn::TableLookupLanes(values, hn::SetTableIndices(words, chosen_lanes[bits_of(chosen)].data()));
}

#else

HWY_INLINE Words compress(Words values, Mask chosen) { return hn::Compress(values, hn::RebindMask(words, chosen)); }

#endif

HWY_INLINE std::uint32_t* append(Words values, Mask chosen, std::uint32_t* out) {
    hn::StoreU(compress(values, chosen), words, out);
    return out + hn::CountTrue(floats, chosen);
}

// The `chosen` lanes whose ball is neither of `pair`.
HWY_INLINE Mask without(BallPair pair, Words balls, Mask chosen) {
    const auto is = [&](std::size_t ball)
                        HWY_ATTR { return hn::Eq(balls, hn::Set(words, static_cast<std::uint32_t>(ball))); };
    return hn::AndNot(hn::RebindMask(floats, hn::Or(is(first_of(pair)), is(second_of(pair)))), chosen);
}

}  // namespace carom::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
