// Which lane reads which, in the operations that move data within a wave.
#pragma once

#include "core/engine/exec/scalar.h"

namespace lanescope::exec {

struct DppControl {
    std::uint32_t pattern;
    std::uint16_t rowMask;
    std::uint8_t bankMask;
    bool readsZero; ///< From a lane that is off or out of range. Otherwise the lane keeps its old value.

    bool isValid() const;
    bool writes(int lane) const { return (rowMask >> lane / 16 & bankMask >> lane / 4 % 4 & 1) != 0; }
    /// `none` if it is out of range.
    int sourceOf(int lane, int waveSize) const;
};

int dpp8Source(Word selectors, int lane);
/// `selectors` has four bits for each lane of a row.
int permlane16Source(Word selectors, int lane, bool crossesRows);
int swizzleSource(Word pattern, int lane);
/// The lane that a byte address names. With `inHalves`, each 32 lanes keep to themselves.
int permuteLane(Word address, int lane, int waveSize, bool inHalves);

/// All lanes of each quad that has one.
constexpr LaneMask wholeQuads(LaneMask lanes) {
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111) * 0xf;
}

} // namespace lanescope::exec
