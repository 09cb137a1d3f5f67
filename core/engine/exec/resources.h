// The addresses that buffer and image operations reach. `descriptors.h` has the model.
#pragma once

#include "core/engine/exec/descriptors.h"
#include "core/engine/exec/wave.h"

namespace lanescope::exec {

/// Where a buffer access out of range goes: it reads 0 and writes nothing.
constexpr Word discardedAddress = 1;

struct BufferElement {
    std::array<Word, 2> descriptor;
    std::optional<Word> index;
    Word offset;
    Word scalarOffset; ///< It does not count towards the range.
    int bytes;
};
Word addressOf(Wave& wave, const BufferElement& element, Location location);

/// The address of its first texel.
Word addressOfImage(const Wave& wave, const Descriptor& descriptor);

/// What an image operation depends on. Its hashes are sums of values times the weights of their roles, so a
/// value of 0 counts as none, and the shorter forms that passes choose reach the same texel.
struct TexelChoice {
    Word sampler = 0;
    Word variant = 0; ///< Of all that is neither sampler nor coordinate.
    std::array<Word, 3> coordinates{};
    int fractionBits = 0; ///< Of the coordinates.

    std::int64_t offset() const;
};
constexpr Word weightOf(Word role) {
    return randomWord(role, 0) | 1;
}
constexpr Word levelRole = 'l';
constexpr Word normalizedRole = 's';
constexpr Word formatRole = 'f';
/// The bit of a sampler's first dword that makes coordinates count in texels.
constexpr Word forcesUnnormalized = 1 << 15;

/// The words of an image operation's name, such as "sample", "c" and "l".
struct ImageForm {
    bool has(llvm::StringRef word) const { return llvm::is_contained(words, word); }
    bool hasGradients() const { return has("d") || has("cd"); }
    /// What the name alone adds to `TexelChoice::variant`.
    Word variant() const;
    /// Those of the operands that come before the coordinates.
    llvm::SmallVector<Word> leadingRoles(unsigned axes) const;

    llvm::SmallVector<llvm::StringRef> words;
};

} // namespace lanescope::exec
