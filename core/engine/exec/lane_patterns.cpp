#include "core/engine/exec/lane_patterns.h"

namespace lanescope::exec {
namespace {

enum DppPattern : std::uint16_t {
    RowShiftLeft = 0x100,
    RowShiftRight = 0x110,
    RowRotateRight = 0x120,
    WaveShiftLeft = 0x130,
    WaveRotateLeft = 0x134,
    WaveShiftRight = 0x138,
    WaveRotateRight = 0x13c,
    RowMirror = 0x140,
    RowHalfMirror = 0x141,
    Broadcast15 = 0x142,
    Broadcast31 = 0x143,
    RowShare = 0x150,
    RowXor = 0x160,
    EndOfPatterns = 0x170,
};

int quadSource(Word selectors, int lane) {
    return (lane & ~3) | static_cast<int>(selectors >> 2 * (lane & 3) & 3);
}

} // namespace

bool DppControl::isValid() const {
    if (pattern >= WaveShiftLeft && pattern < RowMirror)
        return pattern % 4 == 0;
    return pattern <= Broadcast31 || (pattern >= RowShare && pattern < EndOfPatterns);
}

int DppControl::sourceOf(int lane, int waveSize) const {
    if (pattern < RowShiftLeft)
        return quadSource(pattern, lane);
    const int row = lane & ~15;
    const int inRow = lane & 15;
    const int count = pattern & 15;
    switch (pattern & ~15) {
    case RowShiftLeft: return inRow + count < 16 ? lane + count : none;
    case RowShiftRight: return inRow >= count ? lane - count : none;
    case RowRotateRight: return row | ((inRow - count) & 15);
    case RowShare: return row | count;
    case RowXor: return lane ^ count;
    default: break;
    }
    switch (pattern) {
    case WaveShiftLeft: return lane + 1 < waveSize ? lane + 1 : none;
    case WaveRotateLeft: return (lane + 1) % waveSize;
    case WaveShiftRight: return lane > 0 ? lane - 1 : none;
    case WaveRotateRight: return (lane + waveSize - 1) % waveSize;
    case RowMirror: return lane ^ 15;
    case RowHalfMirror: return lane ^ 7;
    case Broadcast15: return row > 0 ? row - 1 : none;
    default: return lane >= 32 ? 31 : none;
    }
}

int dpp8Source(Word selectors, int lane) {
    return (lane & ~7) | static_cast<int>(selectors >> 3 * (lane & 7) & 7);
}

int permlane16Source(Word selectors, int lane, bool crossesRows) {
    return ((lane & ~15) ^ (crossesRows ? 16 : 0)) | static_cast<int>(selectors >> 4 * (lane & 15) & 15);
}

int swizzleSource(Word pattern, int lane) {
    constexpr Word quadMode = 0x8000;
    constexpr Word rotateMode = 0xc000;
    constexpr Word fftMode = 0xe000;
    const int half = lane & 32;
    const int mask = static_cast<int>(pattern & 31);
    if (pattern >= fftMode) {
        const int reversed = llvm::reverseBits(static_cast<std::uint8_t>(lane & 31)) >> 3;
        return half | reversed >> std::popcount(pattern & 31) | (lane & mask);
    }
    if (pattern >= rotateMode) {
        const int distance = static_cast<int>(pattern >> 5 & 31);
        const int rotated = lane + ((pattern & 0x400) != 0 ? -distance : distance);
        return half | (lane & mask) | (rotated & ~mask & 31);
    }
    if (pattern >= quadMode)
        return quadSource(pattern, lane);
    return half | static_cast<int>((((lane & mask) | pattern >> 5) ^ pattern >> 10) & 31);
}

int permuteLane(Word address, int lane, int waveSize, bool inHalves) {
    return static_cast<int>(inHalves ? (lane & 32) | address / 4 % 32 : address / 4 % waveSize);
}

} // namespace lanescope::exec
