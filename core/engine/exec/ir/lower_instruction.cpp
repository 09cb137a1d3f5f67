// Finds the lowering for an instruction.
#include "core/engine/exec/ir/builder.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace lanescope::exec::ir {
namespace {

std::optional<Slots> lowerReduction(Builder& builder, const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (!call || !call->getCalledFunction()->getName().starts_with("llvm.vector.reduce.") ||
        builder.typesOf(call).size() != 1)
        return std::nullopt;
    // LLVM's table of opcodes lacks these two.
    const bool keepsNan = llvm::is_contained<llvm::Intrinsic::ID>(
        {llvm::Intrinsic::vector_reduce_fmaximum, llvm::Intrinsic::vector_reduce_fminimum},
        call->getIntrinsicID());
    const unsigned opcode = keepsNan ? unsigned{llvm::Instruction::FCmp}
                                     : llvm::getArithmeticReductionInstruction(call->getIntrinsicID());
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

} // namespace

std::optional<Slot> lowerElement(Builder& builder, const Element& element) {
    for (const auto lower : {lowerInteger, lowerConversion, lowerReal})
        if (const std::optional<Slot> result = lower(builder, element))
            return result;
    return std::nullopt;
}

Slots lowerInstruction(Builder& builder, const llvm::Instruction& instruction) {
    for (const auto lower : {lowerShape, lowerAddress, lowerWide, lowerMemory, lowerStack})
        if (std::optional<Slots> slots = lower(builder, instruction))
            return *slots;
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call && call->getCalledFunction() && call->getCalledFunction()->isDeclaration())
        for (const auto lower :
             {lowerMaskOperation, lowerLaunchQuery, lowerWaveControl, lowerCrossLane, lowerImageOperation,
              lowerBufferOperation, lowerTargetArithmetic, lowerTargetConversion, lowerMatrixProduct})
            if (std::optional<Slots> slots = lower(builder, *call))
                return *slots;
    for (const auto lower : {lowerReduction, lowerElementwise})
        if (std::optional<Slots> slots = lower(builder, instruction))
            return *slots;
    if (call)
        return lowerCall(builder, *call);
    throw Unsupported(llvm::Twine(instruction.getOpcodeName()) + " of type " +
                      nameOf(*instruction.getType()));
}

} // namespace lanescope::exec::ir
