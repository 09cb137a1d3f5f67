// MFMA and WMMA. Their names have their shapes and formats.
#include "core/engine/exec/machine/builder.h"
#include "core/engine/exec/matrix.h"

#include <llvm/Support/Regex.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// As the intrinsic is spelled.
std::string intrinsicNameOf(StringRef name) {
    name.consume_front("v_");
    for (const StringRef form :
         {"_twoaddr", "_threeaddr", "_w32", "_w64", "_twoaddr", "_threeaddr", "_vgprcd", "_mac"})
        name.consume_back(form);
    // gfx942's assembly adds the number of blocks, which the operands tell too.
    std::string spelled = llvm::Regex("_[0-9]+b_").sub("_", name);
    std::ranges::replace(spelled, '_', '.');
    return spelled;
}

/// The elements that each lane holds of one matrix.
class Elements {
public:
    struct Layout {
        std::vector<Ref> dwords;
        int bits;
        int first = 0;  ///< In bits.
        int stride = 0; ///< Likewise.

        int count() const { return static_cast<int>(dwords.size()) * 32 / stride; }
    };

    Elements(const Wave& wave, const Layout& layout) : rows_(layout.count()), taints_(layout.count()) {
        for (const auto [index, row, taint] : llvm::enumerate(rows_, taints_)) {
            const std::size_t bit = layout.first + index * layout.stride;
            for (int lane = 0; lane < maxLanes; ++lane) {
                const Word high = layout.bits == 64 ? wave.read(layout.dwords[bit / 32 + 1], lane) : 0;
                row[lane] = (wave.read(layout.dwords[bit / 32], lane) | high << 32) >> bit % 32 &
                            maskOfWidth(layout.bits);
            }
            values.push_back({row.data(), nullptr, taint});
        }
    }

    void writeTo(Wave& wave, const Layout& layout) const {
        for (const auto [index, row] : llvm::enumerate(rows_))
            for (int done = 0; done < layout.bits; done += 32) {
                const std::size_t bit = layout.first + index * layout.stride + done;
                const Word mask = maskOfWidth(std::min(layout.bits, 32)) << bit % 32;
                Word* lanes = wave[layout.dwords[bit / 32].slot].lanesToChange();
                forLanes(wave.allOfWave(), [&](int lane) {
                    lanes[lane] = (lanes[lane] & ~mask) | (row[lane] >> done << bit % 32 & mask);
                });
            }
    }

    std::vector<LaneValue> values;

private:
    std::vector<LaneWords> rows_;
    std::vector<Taint> taints_;
};

/// A constant stands for every element.
Elements::Layout layoutOf(Builder& builder, const Operand& operand, int dwords, const NumberFormat& format) {
    Elements::Layout layout{{}, format.bits, 0, format.bits};
    for (int dword = 0; dword < dwords; ++dword) {
        const Ref element = operand.isRegister() ? builder.read(operand.part(dword))
                                                 : builder.read(operand, typeOfBits(format.bits));
        const int shift = format.bits == 64 && dword % 2 == 1 ? 32 : 0;
        layout.dwords.push_back(
            operand.isRegister()
                ? element
                : builder.compute(
                      laneByLane([](In x) { return x.a * x.b >> x.c; }),
                      {element, builder.constant(format.bits == 16 ? 0x10001 : 1), builder.constant(shift)},
                      32));
    }
    return layout;
}

} // namespace

bool lowerMatrix(Builder& builder, const Instruction& instruction) {
    const Subtarget& subtarget = builder.subtarget;
    std::optional<MatrixProduct> product =
        MatrixProduct::named(intrinsicNameOf(instruction.name), subtarget.isGfx942);
    if (!product)
        return false;
    if (product->layout == MatrixProduct::Layout::Mfma) {
        product->cbsz = static_cast<int>(instruction.field("cbsz") % 8);
        product->abid = static_cast<int>(instruction.field("abid") % 16) * (product->cbsz != 0);
        product->blgp = static_cast<int>(instruction.field("blgp") % 8);
        if (product->d.bits == 64 && (product->cbsz | product->blgp) != 0)
            return false;
    } else {
        product->waveSize = subtarget.waveSize;
        product->layout = subtarget.generation == 11 ? MatrixProduct::Layout::Gfx11Wmma : product->layout;
        instruction.field("op_sel_hi");
    }
    if (instruction.name.contains("_iu")) {
        product->a.isSigned = instruction.bit("neg_lo", 0);
        product->b.isSigned = instruction.bit("neg_lo", 1);
        product->clamps = instruction.field("clamp") != 0;
    }
    const Operand& result = instruction[0];
    const Elements::Layout a = layoutOf(builder, instruction[1], instruction[1].dwords, product->a);
    const Elements::Layout b = layoutOf(builder, instruction[2], instruction[2].dwords, product->b);
    Elements::Layout c = layoutOf(builder, instruction[3], result.dwords, product->d);
    // On gfx11, results of 16 bits take one half of each dword.
    if (product->layout == MatrixProduct::Layout::Gfx11Wmma && product->d.bits == 16)
        std::tie(c.first, c.stride) = std::pair(instruction.bit("op_sel", 2) ? 16 : 0, 32);
    const int cells = product->size * product->size;
    const int held = c.count() * product->waveSize;
    if (held % cells != 0 || a.count() != b.count() ||
        held / cells * product->size * product->depth > a.count() * product->waveSize)
        throw Unsupported(instruction.opcode + " with operands of these sizes");
    builder.copyTied(instruction);
    Elements::Layout d = c;
    for (const auto [index, dword] : llvm::enumerate(d.dwords))
        dword = builder.destination(result.part(static_cast<int>(index)));
    builder.act([a, b, c, d, product = *product](Wave& wave, Location location) {
        wave.spend(c.count() * product.depth, location);
        const Elements sums(wave, d);
        product.compute(Elements(wave, a).values, Elements(wave, b).values, Elements(wave, c).values,
                        sums.values);
        sums.writeTo(wave, d);
    });
    return true;
}

} // namespace lanescope::exec::machine
