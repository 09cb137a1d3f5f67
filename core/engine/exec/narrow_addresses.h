// Addresses of 32 bits: of LDS and private memory, and their flat forms. They too are an object's
// number and an offset.
#pragma once

#include "core/engine/exec/object.h"

namespace lanescope::exec {

constexpr int narrowOffsetBits = 20;

constexpr bool isNarrow(unsigned space) {
    return space == Gds || space == Local || space == Private || space == Constant32;
}
constexpr Word addressOf(int object, unsigned space) {
    return isNarrow(space) ? Word(object) << narrowOffsetBits : globalAddressOf(object);
}
constexpr Word nullPointer(unsigned space) {
    return isNarrow(space) && space != Constant32 ? maskOfWidth(32) : 0;
}

/// Flat addresses of narrow memory carry their space in the top 16 bits, as those of the hardware do.
constexpr Word apertureOf(unsigned space) {
    return Word{0xfff0U + space} << 48;
}
constexpr bool pointsInto(Word flatAddress, unsigned space) {
    return flatAddress >> 32 == apertureOf(space) >> 32;
}

constexpr Word castAddress(Word address, unsigned from, unsigned to) {
    if (isNarrow(from) == isNarrow(to))
        return address;
    if (address == nullPointer(from))
        return nullPointer(to);
    return isNarrow(from) ? apertureOf(from) | address : address & maskOfWidth(32);
}

struct ObjectOffset {
    Word object;
    std::int64_t offset;
};

/// Of an address in any space: a narrow one has no upper half, or that of an aperture.
constexpr ObjectOffset splitAddress(Word address, unsigned space) {
    if (!isNarrow(space) && address >> 52 != apertureOf(0) >> 52)
        return {address >> offsetBits, offsetOfGlobal(address)};
    return {(address & maskOfWidth(32)) >> narrowOffsetBits,
            static_cast<std::int64_t>(address & maskOfWidth(narrowOffsetBits))};
}

} // namespace lanescope::exec
