// MFMA and WMMA. Their names have their shapes and formats.
#include "core/engine/exec/ir/builder.h"
#include "core/engine/exec/matrix.h"

namespace lanescope::exec::ir {
namespace {

/// The operands are the elements of A, B and C. The constant is the index of its function's product.
void runMatrixProduct(Wave& wave, const Op& op) {
    const Operands& list = operandsOf(wave, op);
    const auto valuesOf = [&](const Slots& slots) {
        std::vector<LaneValue> values;
        values.reserve(slots.size());
        for (const Slot slot : slots)
            values.push_back(wave.value(slot));
        return values;
    };
    const std::vector<LaneValue> operands = valuesOf(list.operands);
    const llvm::ArrayRef all(operands);
    const std::size_t perLane = (all.size() - list.results.size()) / 2;
    const MatrixProduct& product = wave.function().matrixProducts[list.constants.front()];
    wave.spend(list.results.size() * product.depth, wave.at(op));
    product.compute(all.take_front(perLane), all.slice(perLane, perLane), all.drop_front(2 * perLane),
                    valuesOf(list.results));
}

Slots elementsOf(Builder& builder, const llvm::Value* value, const NumberFormat& format) {
    const Word bits = builder.linker.layout.getTypeSizeInBits(value->getType());
    return repack(builder, builder.slotsOf(value), builder.typesOf(value),
                  Scalars(bits / format.bits, {.bits = static_cast<std::uint8_t>(format.bits)}));
}

} // namespace

std::optional<Slots> lowerMatrixProduct(Builder& builder, const llvm::CallBase& call) {
    if (call.arg_size() < 3 || !call.isConvergent() || !call.getCalledFunction()->isTargetIntrinsic())
        return std::nullopt;
    const llvm::StringRef name = llvm::Intrinsic::getBaseName(call.getIntrinsicID());
    std::optional<MatrixProduct> product =
        MatrixProduct::named(name.substr(std::strlen("llvm.amdgcn.")), builder.isGfx942());
    if (!product)
        return std::nullopt;
    const bool isMfma = product->layout == MatrixProduct::Layout::Mfma;
    const bool hasSigns = !isMfma && !product->a.semantics;
    if (isMfma) {
        product->cbsz = static_cast<int>(immediate(call, 3) % 8);
        product->abid = product->cbsz == 0 ? 0 : static_cast<int>(immediate(call, 4) % 16);
        product->blgp = static_cast<int>(immediate(call, 5) % 8);
        // For doubles these mean other things.
        if (product->d.bits == 64 && (product->cbsz | product->blgp) != 0)
            return std::nullopt;
    } else {
        if (product->depth > (product->a.bits == 4 ? 32 : 16) || product->a.bits > 16)
            return std::nullopt; // those of gfx1250
        product->waveSize = builder.hasFeature("+wavefrontsize32") ? 32 : 64;
        product->layout =
            builder.hasFeature("+gfx12-insts") ? product->layout : MatrixProduct::Layout::Gfx11Wmma;
    }
    if (hasSigns) {
        product->a.isSigned = immediate(call, 0) != 0;
        product->b.isSigned = immediate(call, 2) != 0;
        product->clamps = immediate(call, 5) != 0;
    }
    Operands list{.operands = elementsOf(builder, call.getArgOperand(hasSigns ? 1 : 0), product->a),
                  .constants = {builder.function.matrixProducts.size()}};
    const std::size_t perLane = list.operands.size();
    list.operands.append(elementsOf(builder, call.getArgOperand(hasSigns ? 3 : 1), product->b));
    // On gfx11, results of 16 bits take one half of each dword.
    const bool usesHalves = product->layout == MatrixProduct::Layout::Gfx11Wmma && product->d.bits == 16;
    Slots slots = builder.slotsOf(call.getArgOperand(hasSigns ? 4 : 2));
    for (std::size_t index = usesHalves ? immediate(call, 3) : 0; index < slots.size();
         index += 1 + usesHalves) {
        list.operands.push_back(slots[index]);
        list.results.push_back(slots[index] = builder.fresh());
    }
    const std::size_t cells = product->size * product->size;
    const std::size_t held = list.results.size() * product->waveSize;
    if (held % cells != 0 || (!isMfma && held != cells) ||
        held / cells * product->size * product->depth > perLane * product->waveSize)
        throw Unsupported("@" + name + " with operands of these sizes");
    builder.function.matrixProducts.push_back(*product);
    builder.emit(runMatrixProduct, std::move(list));
    builder.noteConvergent(name);
    return slots;
}

} // namespace lanescope::exec::ir
