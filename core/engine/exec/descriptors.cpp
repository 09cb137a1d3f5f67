#include "core/engine/exec/descriptors.h"

namespace lanescope::exec {
namespace {

constexpr int extentBits = 10;

} // namespace

Descriptor describeBuffer(Word base) {
    constexpr std::uint32_t stride = 16;
    constexpr std::uint32_t records = 1U << 28;
    return {static_cast<std::uint32_t>(base), static_cast<std::uint32_t>(base >> 32) | stride << 16, records};
}

Descriptor describeImage(Word base) {
    return {static_cast<std::uint32_t>(base >> 8), static_cast<std::uint32_t>(base >> 40)};
}

Word baseOfImage(const Descriptor& descriptor) {
    return (Word{descriptor[1] & 0xff} << 32 | descriptor[0]) << 8;
}

BufferView::BufferView(Word low, Word high)
    : base(low & maskOfWidth(48)), stride(low >> 48 & maskOfWidth(14)), records(high & maskOfWidth(32)),
      isSwizzled(low >> 62 != 0) {}

bool BufferView::holds(std::optional<Word> index, Word offset, int bytes) const {
    if (index && stride != 0)
        return *index < records;
    return offset + bytes <= records;
}

std::int64_t offsetOfTexel(Dim3 position) {
    std::int64_t texel = 0;
    for (const int coordinate : llvm::reverse(position))
        texel = texel * (1 << extentBits) + signedOf(coordinate, extentBits);
    return texel * texelBytes;
}

Dim3 texelAt(std::int64_t offset) {
    std::int64_t texel = llvm::divideFloorSigned(offset, texelBytes);
    Dim3 position{};
    for (int& coordinate : position) {
        coordinate = static_cast<int>(signedOf(texel, extentBits));
        texel = (texel - coordinate) >> extentBits;
    }
    return position;
}

std::int64_t offsetOfHashedTexel(Word hash) {
    return signedOf(randomWord(hash, 0), 3 * extentBits - 1) * texelBytes;
}

std::int64_t toSubtexels(double coordinate) {
    constexpr double far = 1e12;
    return std::isnan(coordinate) ? 0 : std::llrint(std::clamp(coordinate, -far, far) * (1 << subtexelBits));
}

} // namespace lanescope::exec
