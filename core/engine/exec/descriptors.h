// Where buffer and image descriptors lead.
//
// An image is an object of texels with four 32-bit channels. Of its descriptor only the base address has a
// meaning: there are no formats, no edges and no filtering.
#pragma once

#include "core/engine/exec/object.h"

#include <llvm/ADT/ArrayRef.h>

namespace lanescope::exec {

using Descriptor = std::array<std::uint32_t, 8>;

/// Both are of all that lies past `base`.
Descriptor describeBuffer(Word base);
Descriptor describeImage(Word base);
Word baseOfImage(const Descriptor& descriptor);

struct BufferView {
    /// From the two halves of a descriptor.
    BufferView(Word low, Word high);

    Word base;
    Word stride;
    Word records;
    bool isSwizzled;

    /// Whether the access is within the range. One that is not reads 0 and writes nothing.
    bool holds(std::optional<Word> index, Word offset, int bytes) const;
};

constexpr int texelBytes = 16;
/// Positions wrap around at 1,024, and stay apart below 512.
std::int64_t offsetOfTexel(Dim3 position);
Dim3 texelAt(std::int64_t offset);
/// A texel for a read that is no plain fetch, chosen by all that the read depends on.
std::int64_t offsetOfHashedTexel(Word hash);

/// Samplers have eight bits of a coordinate's fraction.
constexpr int subtexelBits = 8;
std::int64_t toSubtexels(double coordinate);

} // namespace lanescope::exec
