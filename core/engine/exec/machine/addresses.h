// The addresses that only machine code has. They lie above those of all objects.
#pragma once

#include "core/engine/exec/object.h"

namespace lanescope::exec::machine {

constexpr int tagShift = 48;
enum class Tag : std::uint8_t {
    Function = 1, ///< One whose address the IR never takes.
    Block,
    Return, ///< The rest is the depth of the call.
};
constexpr Word tagged(Tag tag, Word rest) {
    return Word{std::to_underlying(tag)} << tagShift | rest;
}
/// Marks the entry of the GOT that holds the rest of the address.
constexpr Word gotTag = Word{1} << (tagShift + 3);
constexpr bool hasTag(Word address, Tag tag) {
    return address >> tagShift == std::to_underlying(tag);
}

/// The real stack lies below. LLVM counts on 17 bits for the address of a frame object.
constexpr Word firstInventedFrame = 1 << 16;

} // namespace lanescope::exec::machine
