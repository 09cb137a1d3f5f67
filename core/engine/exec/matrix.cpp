#include "core/engine/exec/matrix.h"

#include "core/engine/exec/packed_arithmetic.h"

#include <llvm/Support/Regex.h>

namespace lanescope::exec {
namespace {

using Layout = MatrixProduct::Layout;

/// MFMA multiplies several small matrices at once, as blocks.
struct Position {
    int block;
    int row;
};

/// That of this element of this lane of D. Its column is the lane's number, modulo the size.
Position positionOf(const MatrixProduct& product, int element, int lane) {
    const int group = lane / product.size;
    const int groups = product.waveSize / product.size;
    if (product.layout == Layout::Gfx11Wmma)
        return {0, element * groups + group};
    if (product.layout == Layout::Gfx12Wmma)
        return {0, 8 * (group % 2) + 4 * (group / 2) + element};
    // A lane holds runs of four rows, or single rows of doubles; the groups of lanes take turns with them.
    const int run = product.d.bits == 64 ? 1 : 4;
    if (product.d.bits == 64 && product.size == 4)
        return {group % 4, group / 4};
    const int rows = element % run + run * (group + groups * (element / run));
    return {rows / product.size, rows % product.size};
}

int laneOfB(int lane, int blgp) {
    switch (blgp) {
    case 0: return lane;
    case 1: return lane % 32;
    case 2: return lane % 32 + 32;
    case 3: return (lane + 16) % 64;
    default: return lane % 16 + 16 * (blgp - 4);
    }
}

std::vector<std::array<double, maxLanes>> decoded(llvm::ArrayRef<LaneValue> elements,
                                                  const NumberFormat& format) {
    std::vector<std::array<double, maxLanes>> all(elements.size());
    for (const auto [numbers, element] : llvm::zip(all, elements))
        for (int lane = 0; lane < maxLanes; ++lane)
            numbers[lane] = format.decode(element.words[lane]);
    return all;
}

} // namespace

std::optional<MatrixProduct> MatrixProduct::named(llvm::StringRef name, bool isGfx942) {
    static const llvm::Regex pattern(
        R"(^(mfma|wmma)\.([a-z0-9]+)\.([0-9]+)x[0-9]+x([0-9]+)\.?([a-z0-9]+)(\.([bf][fp]8))?(\.1k|\.tied)?$)");
    llvm::SmallVector<llvm::StringRef> parts;
    if (!pattern.match(name, &parts))
        return std::nullopt;
    const auto a = NumberFormat::named(parts[5], isGfx942);
    const auto b = parts[7].empty() ? a : NumberFormat::named(parts[7], isGfx942);
    const auto d = NumberFormat::named(parts[2], isGfx942);
    if (!a || !b || !d)
        return std::nullopt;
    return MatrixProduct{.layout = parts[1] == "mfma" ? MatrixProduct::Layout::Mfma
                                                      : MatrixProduct::Layout::Gfx12Wmma,
                         .size = std::stoi(parts[3].str()),
                         .depth = std::stoi(parts[4].str()),
                         .a = *a,
                         .b = *b,
                         .d = *d};
}

void MatrixProduct::compute(llvm::ArrayRef<LaneValue> as, llvm::ArrayRef<LaneValue> bs,
                            llvm::ArrayRef<LaneValue> cs, llvm::ArrayRef<LaneValue> ds) const {
    const auto left = decoded(as, a);
    const auto right = decoded(bs, b);
    const int perLane = static_cast<int>(as.size());
    const int blocks = layout == Layout::Mfma ? waveSize * static_cast<int>(ds.size()) / (size * size) : 1;
    for (const auto [element, result, addend] : llvm::enumerate(ds, cs)) {
        result.taint = addend.taint.inherited();
        for (int lane = 0; lane < waveSize; ++lane) {
            const auto [block, row] = positionOf(*this, static_cast<int>(element), lane);
            const int blockOfA = ((block >> cbsz << cbsz) + abid) % blocks;
            double sum = d.decode(addend.words[lane]);
            for (int k = 0; k < depth; ++k) {
                const int laneOfA = row + size * (blockOfA + blocks * (k / perLane));
                const int other = laneOfB(lane % size + size * (block + blocks * (k / perLane)), blgp);
                sum = std::fma(left[k % perLane][laneOfA], right[k % perLane][other], sum);
                result.taint |= (as[k % perLane].taint.spread(laneBit(laneOfA), laneBit(lane)) |
                                 bs[k % perLane].taint.spread(laneBit(other), laneBit(lane)))
                                    .inherited();
            }
            result.words[lane] = clamps ? saturate(static_cast<std::int64_t>(sum), 32, true) : d.encode(sum);
        }
    }
}

} // namespace lanescope::exec
