#include "core/wave/promises.h"

#include "core/model/hash.h"
#include "core/wave/scalars.h"

#include <llvm/IR/ConstantRange.h>

namespace lanescope::wave {
namespace {

struct Promise {
    llvm::SmallVector<llvm::APInt> bounds; ///< The start and the end of each range, as `!range` has them.
    unsigned classes = 0;                  ///< Those that it is not of.
};

Promise promiseOf(const std::optional<llvm::ConstantRange>& range, unsigned classes) {
    Promise promise{.classes = classes};
    if (range && !range->isFullSet())
        promise.bounds = {range->getLower(), range->getUpper()};
    return promise;
}

Promise promiseOf(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    Promise promise = call ? promiseOf(call->getRange(), call->getRetNoFPClass()) : Promise();
    if (const llvm::MDNode* ranges = instruction.getMetadata(llvm::LLVMContext::MD_range)) {
        promise.bounds.clear();
        for (const llvm::MDOperand& bound : ranges->operands())
            promise.bounds.push_back(llvm::mdconst::extract<llvm::ConstantInt>(bound)->getValue());
    }
    if (const auto* real = llvm::dyn_cast<llvm::FPMathOperator>(&instruction);
        real && llvm::isa<llvm::SelectInst, llvm::PHINode, llvm::CastInst>(instruction))
        promise.classes = classesRuledOutBy(real->getFastMathFlags());
    return promise;
}

void keep(Builder& builder, const Promise& promise, Slot slot, Scalar type) {
    if (type.isReal())
        return ruleOutClasses(builder, slot, slot, type, promise.classes);
    const auto& bounds = promise.bounds;
    for (std::size_t end = 1; end < bounds.size() && bounds[end].getBitWidth() <= 64; end += 2) // each gap
        builder.append(
            {.run = poisonWhere([](In x) { return ((x.c - x.a) & maskOfWidth(x.bits)) < x.b; }),
             .result = slot,
             .a = builder.constant(bounds[end].getZExtValue()),
             .b = builder.constant((bounds[(end + 1) % bounds.size()] - bounds[end]).getZExtValue()),
             .bits = type.bits,
             .detail = onlyIfStrict});
}

/// With `isShared`, the slots may be those of another value too, which has made no promise.
Slots keep(Builder& builder, const Promise& promise, Slots slots, const Scalars& types, bool isShared) {
    if (promise.bounds.empty() && promise.classes == 0)
        return slots;
    for (const auto [slot, type] : llvm::zip(slots, types)) {
        if (isShared)
            slot =
                builder.emit({.run = lanewise([](In x) { return x.a; }), .a = slot, .resultBits = type.bits});
        keep(builder, promise, slot, type);
    }
    return slots;
}

} // namespace

void keepPromises(Builder& builder, const llvm::Argument& argument) {
    keep(builder, promiseOf(argument.getRange(), argument.getNoFPClass()), builder.slotsOf(&argument),
         builder.typesOf(&argument), /*isShared=*/false);
}

Slots keepPromises(Builder& builder, const llvm::Instruction& instruction, Slots slots) {
    if (llvm::isa<llvm::SelectInst, llvm::CastInst>(instruction) &&
        llvm::isa<llvm::FPMathOperator>(instruction) && instruction.hasNoSignedZeros())
        for (const Slot slot : slots)
            builder.loosen(slot, hashOf(instruction.getOpcode()));
    return keep(builder, promiseOf(instruction), std::move(slots), builder.typesOf(&instruction),
                llvm::isa<llvm::CallInst>(instruction));
}

Slots keepPromises(Builder& builder, const llvm::ReturnInst& exit) {
    const llvm::AttributeList attributes = exit.getFunction()->getAttributes();
    const llvm::Attribute range = attributes.getRetAttr(llvm::Attribute::Range);
    const llvm::Value* value = exit.getReturnValue();
    return keep(builder,
                promiseOf(range.isValid() ? std::optional(range.getRange()) : std::nullopt,
                          attributes.getRetNoFPClass()),
                builder.slotsOf(value), builder.typesOf(value), /*isShared=*/true);
}

unsigned classesRuledOutBy(llvm::FastMathFlags flags) {
    return (flags.noNaNs() ? llvm::fcNan : 0U) | (flags.noInfs() ? llvm::fcInf : 0U);
}

void ruleOutClasses(Builder& builder, Slot result, Slot tested, Scalar type, unsigned classes) {
    if (classes != 0)
        builder.append({.run = poisonWhere([](In x) {
                            return (classOf(x.a, {static_cast<Scalar::Kind>(x.b >> 16),
                                                  static_cast<std::uint8_t>(x.bits)}) &
                                    x.b) != 0;
                        }),
                        .result = result,
                        .a = tested,
                        .b = builder.constant(static_cast<Word>(type.kind) << 16 | classes),
                        .bits = type.bits,
                        .detail = onlyIfStrict});
}

} // namespace lanescope::wave
