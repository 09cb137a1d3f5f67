#include "core/engine/exec/ir/annotations.h"

#include "core/model/hash.h"

#include <llvm/IR/ConstantRange.h>

namespace lanescope::exec::ir {
namespace {

struct Annotation {
    llvm::SmallVector<llvm::APInt> bounds; ///< The start and the end of each range, as `!range` has them.
    unsigned classes = 0;                  ///< Those that it is not of.
};

Annotation annotationOf(const std::optional<llvm::ConstantRange>& range, unsigned classes) {
    Annotation annotation{.classes = classes};
    if (range && !range->isFullSet())
        annotation.bounds = {range->getLower(), range->getUpper()};
    return annotation;
}

Annotation annotationOf(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    Annotation annotation = call ? annotationOf(call->getRange(), call->getRetNoFPClass()) : Annotation();
    if (const llvm::MDNode* ranges = instruction.getMetadata(llvm::LLVMContext::MD_range)) {
        annotation.bounds.clear();
        for (const llvm::MDOperand& bound : ranges->operands())
            annotation.bounds.push_back(llvm::mdconst::extract<llvm::ConstantInt>(bound)->getValue());
    }
    if (const auto* real = llvm::dyn_cast<llvm::FPMathOperator>(&instruction);
        real && llvm::isa<llvm::SelectInst, llvm::PHINode, llvm::CastInst>(instruction))
        annotation.classes = classesRuledOutBy(real->getFastMathFlags());
    return annotation;
}

void apply(Builder& builder, const Annotation& annotation, Slot slot, Scalar type) {
    if (type.isReal())
        return ruleOutClasses(builder, slot, slot, type, annotation.classes);
    const auto& bounds = annotation.bounds;
    for (std::size_t end = 1; end < bounds.size() && bounds[end].getBitWidth() <= 64; end += 2) // each gap
        builder.append(
            {.run = poisonWhere([](In x) { return ((x.c - x.a) & maskOfWidth(x.bits)) < x.b; }),
             .result = slot,
             .a = builder.constant(bounds[end].getZExtValue()),
             .b = builder.constant((bounds[(end + 1) % bounds.size()] - bounds[end]).getZExtValue()),
             .bits = type.bits,
             .isOnlyInReference = true});
}

/// With `isShared`, the slots may be those of another value too, which has no annotation.
Slots apply(Builder& builder, const Annotation& annotation, Slots slots, const Scalars& types,
            bool isShared) {
    if (annotation.bounds.empty() && annotation.classes == 0)
        return slots;
    for (const auto [slot, type] : llvm::zip(slots, types)) {
        if (isShared)
            slot = builder.copy(slot);
        apply(builder, annotation, slot, type);
    }
    return slots;
}

/// Real code passes vectors with undefined padding as noundef, and no pass acts on that. So only a value that
/// is undefined as a whole counts.
void requireDefined(Builder& builder, const Slots& slots) {
    const Handler run = [](Wave& wave, const Op& op) {
        LaneMask lanes = wave.exec;
        LaneMask uninitialized = 0;
        for (const Slot slot : operandsOf(wave, op).operands) {
            const Taint& taint = wave.taint(slot);
            lanes &= taint.poison | (wave.rules().isReference ? taint.uninitialized : 0);
            uninitialized |= taint.uninitialized;
        }
        if (lanes == 0)
            return;
        wave.useUninitialized(wave.at(op), lanes & uninitialized, "passes on");
        wave.fault(wave.at(op), lanes, "has poison or undef for a value that is noundef");
    };
    if (!slots.empty())
        builder.emit(run, {.operands = slots});
}

/// The padding of vectors goes through maths intrinsics one scalar at a time, so their results do not count.
bool isNoUndef(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call)
        return instruction.hasMetadata(llvm::LLVMContext::MD_noundef);
    return call->hasRetAttr(llvm::Attribute::NoUndef) && !call->hasFnAttr(llvm::Attribute::Speculatable);
}

} // namespace

void requireDefinedArguments(Builder& builder, const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    for (unsigned index = 0; call && index < call->arg_size(); ++index) {
        const llvm::Value* argument = call->getArgOperand(index);
        if (call->paramHasAttr(index, llvm::Attribute::NoUndef) &&
            (!llvm::isa<llvm::ConstantData>(argument) || llvm::isa<llvm::UndefValue>(argument)))
            requireDefined(builder, builder.slotsOf(argument));
    }
}

void applyAnnotations(Builder& builder, const llvm::Argument& argument) {
    apply(builder, annotationOf(argument.getRange(), argument.getNoFPClass()), builder.slotsOf(&argument),
          builder.typesOf(&argument), /*isShared=*/false);
}

Slots applyAnnotations(Builder& builder, const llvm::Instruction& instruction, Slots slots) {
    if (llvm::isa<llvm::SelectInst, llvm::CastInst>(instruction) &&
        llvm::isa<llvm::FPMathOperator>(instruction) && instruction.hasNoSignedZeros())
        for (const auto [slot, type] : llvm::zip(slots, builder.typesOf(&instruction))) {
            builder.noteRelaxation(SignOfZero, hashOf(instruction.getOpcode()));
            slot = builder.emit({.run = lanewise([](In x) { return x.a; }),
                                 .a = slot,
                                 .bits = type.bits,
                                 .resultBits = type.bits,
                                 .bounding = Bounding::Monotone,
                                 .tolerance = {.relaxations = 1 << SignOfZero}});
        }
    slots = apply(builder, annotationOf(instruction), std::move(slots), builder.typesOf(&instruction),
                  llvm::isa<llvm::CallInst>(instruction));
    if (isNoUndef(instruction))
        requireDefined(builder, slots);
    return slots;
}

Slots applyAnnotations(Builder& builder, const llvm::ReturnInst& exit) {
    const llvm::AttributeList attributes = exit.getFunction()->getAttributes();
    const llvm::Attribute range = attributes.getRetAttr(llvm::Attribute::Range);
    const llvm::Value* value = exit.getReturnValue();
    const Slots slots = apply(builder,
                              annotationOf(range.isValid() ? std::optional(range.getRange()) : std::nullopt,
                                           attributes.getRetNoFPClass()),
                              builder.slotsOf(value), builder.typesOf(value), /*isShared=*/true);
    if (attributes.hasRetAttr(llvm::Attribute::NoUndef))
        requireDefined(builder, slots);
    return slots;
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
                        .isOnlyInReference = true});
}

} // namespace lanescope::exec::ir
