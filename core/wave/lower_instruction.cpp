// Finds the lowering for an instruction, and adds what its annotations promise.
#include "core/wave/builder.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace lanescope::wave {
namespace {

std::optional<Slot> lowerElement(Builder& builder, const Element& element) {
    const std::optional<Slot> result = lowerInteger(builder, element);
    return result ? result : lowerReal(builder, element);
}

std::optional<Slots> lowerReduction(Builder& builder, const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!call || !call->getCalledFunction()->getName().starts_with("llvm.vector.reduce.") ||
        builder.typesOf(call).size() != 1)
        return std::nullopt;
    const unsigned opcode = llvm::getArithmeticReductionInstruction(call->getIntrinsicID());
    const bool compares = opcode == llvm::Instruction::ICmp || opcode == llvm::Instruction::FCmp;
    Slots terms;
    for (const llvm::Value* argument : call->args())
        terms.append(builder.slotsOf(argument));
    const Scalar type = builder.typesOf(call).front();
    std::optional<Slot> total = terms.front();
    for (const Slot term : llvm::drop_begin(terms))
        if (total)
            total =
                lowerElement(builder, {instruction,
                                       compares ? unsigned{llvm::Instruction::Call} : opcode,
                                       compares ? llvm::getMinMaxReductionIntrinsicOp(call->getIntrinsicID())
                                                : llvm::Intrinsic::not_intrinsic,
                                       {*total, term, zeroSlot},
                                       type,
                                       type,
                                       0});
    return total ? std::optional(Slots{*total}) : std::nullopt;
}

std::optional<Slots> lowerElementwise(Builder& builder, const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    const unsigned count = call ? call->arg_size() : instruction.getNumOperands();
    if (!(call || instruction.isBinaryOp() || instruction.isUnaryOp() ||
          llvm::isa<llvm::CastInst, llvm::CmpInst>(instruction)) ||
        count == 0 || count > 3)
        return std::nullopt;
    const Scalars& types = builder.typesOf(instruction.getOperand(0));
    const Scalars& resultTypes = builder.typesOf(&instruction);
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(instruction.getOperand(0)->getType());
    const std::size_t elements = vector ? vector->getNumElements() : 1;
    const std::size_t fields =
        instruction.getType()->isStructTy() ? instruction.getType()->getStructNumElements() : 1;
    if (types.size() != elements || resultTypes.size() != elements * fields)
        return std::nullopt;
    std::array<Slots, 3> operands;
    for (unsigned index = 0; index < operands.size(); ++index)
        operands[index] = index < count ? builder.slotsOf(instruction.getOperand(index)) : Slots{zeroSlot};
    if (llvm::any_of(operands, [](const Slots& slots) { return slots.empty(); }))
        return std::nullopt;

    Slots results;
    for (const auto [index, type] : llvm::enumerate(resultTypes)) {
        const auto pick = [&](const Slots& slots) { return slots[index % slots.size()]; };
        const Element element{instruction,
                              instruction.getOpcode(),
                              call ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic,
                              {pick(operands[0]), pick(operands[1]), pick(operands[2])},
                              types.front(),
                              type,
                              static_cast<int>(index / elements)};
        const std::optional<Slot> result = lowerElement(builder, element);
        if (!result)
            return std::nullopt;
        results.push_back(*result);
    }
    return results;
}

Slots lowerPlainly(Builder& builder, const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    for (const auto lower :
         {lowerShape, lowerWide, lowerAccess, lowerWaveIntrinsic, lowerReduction, lowerElementwise})
        if (std::optional<Slots> slots = lower(builder, instruction))
            return *slots;
    if (call)
        return lowerCall(builder, *call);
    throw Unsupported(llvm::Twine(instruction.getOpcodeName()) + " of type " +
                      nameOf(*instruction.getType()));
}

std::optional<llvm::ConstantRange> promisedRange(const llvm::Instruction& instruction) {
    if (const llvm::MDNode* node = instruction.getMetadata(llvm::LLVMContext::MD_range))
        return llvm::getConstantRangeFromMetadata(*node);
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    return call ? call->getRange() : std::nullopt;
}

} // namespace

Slots lowerInstruction(Builder& builder, const llvm::Instruction& instruction) {
    Slots slots = lowerPlainly(builder, instruction);
    if (!llvm::isa<llvm::LoadInst, llvm::CallInst>(instruction))
        return slots;
    // Made-up memory knows nothing of these promises, and passes rely on them.
    if (const auto range = promisedRange(instruction);
        range && range->getBitWidth() <= 64 && !range->isFullSet())
        for (Slot& slot : slots) {
            const auto bits = static_cast<std::uint8_t>(range->getBitWidth());
            slot = builder.emit({.run = lanewise([](In x) { return x.a; }), .a = slot, .resultBits = bits});
            builder.append(
                {.run = poisonWhere([](In x) { return ((x.c - x.a) & maskOfWidth(x.bits)) >= x.b; }),
                 .result = slot,
                 .a = builder.constant(range->getLower().getZExtValue()),
                 .b = builder.constant((range->getUpper() - range->getLower()).getZExtValue()),
                 .bits = bits,
                 .detail = onlyIfStrict});
        }
    return slots;
}

} // namespace lanescope::wave
