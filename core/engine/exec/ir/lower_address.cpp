// Computing addresses: getelementptr, and the pointers that hold a buffer descriptor.
#include "core/engine/exec/ir/builder.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Operator.h>

namespace lanescope::exec::ir {
namespace {

/// One element's scalars of a value that is a vector, or stands for one.
Slots elementOf(Builder& builder, const llvm::Value& value, unsigned element) {
    const Slots slots = builder.slotsOf(&value);
    const std::size_t count = builder.linker.scalarsOf(*value.getType()->getScalarType()).size();
    return Slots(llvm::ArrayRef(slots).slice(element * count % slots.size(), count));
}

/// The first scalar of a pointer is its address, or a fat pointer's offset.
Slot lowerStep(Builder& builder, const llvm::GEPOperator& step, Slot start, unsigned element) {
    const llvm::DataLayout& layout = builder.linker.layout;
    const auto bits =
        static_cast<std::uint8_t>(layout.getIndexTypeSizeInBits(step.getType()->getScalarType()));
    Slot address = start;
    Word fixed = 0;
    const auto add = [&](Slot index, std::uint8_t indexBits, Word scale) {
        address = builder.emit({lanewise([](In x) { return x.b + x.sa() * x.c; }), zeroSlot, index, address,
                                builder.constant(scale), indexBits, bits});
    };
    for (auto each = llvm::gep_type_begin(step); each != llvm::gep_type_end(step); ++each) {
        const auto* constant = llvm::dyn_cast<llvm::Constant>(each.getOperand());
        if (constant && constant->getType()->isVectorTy())
            constant = constant->getAggregateElement(element);
        const auto* number = llvm::dyn_cast_or_null<llvm::ConstantInt>(constant);
        if (llvm::StructType* structure = each.getStructTypeOrNull()) {
            fixed += layout.getStructLayout(structure)->getElementOffset(number->getZExtValue());
            continue;
        }
        const Word scale = each.getSequentialElementStride(layout).getKnownMinValue();
        if (number) {
            fixed += number->getValue().sextOrTrunc(64).getZExtValue() * scale;
            continue;
        }
        const Slot index = elementOf(builder, *each.getOperand(), element).front();
        const std::uint8_t indexBits = builder.typesOf(each.getOperand()).front().bits;
        add(index, indexBits, scale);
        if (step.hasNoUnsignedWrap() && step.hasNoUnsignedSignedWrap() && scale != 0)
            builder.append({.run = poisonWhere([](In x) { return x.sa() < 0; }),
                            .result = address,
                            .a = index,
                            .bits = indexBits,
                            .isOnlyInReference = true});
    }
    const bool isVariable = address != start;
    if (fixed != 0)
        add(builder.constant(fixed), 64, 1);
    // An index so large that it leads into another object.
    if (isVariable && step.isInBounds() && step.getPointerAddressSpace() <= Constant32)
        builder.append({.run = poisonWhere([](In x) { return (x.a ^ x.c) >> x.bits != 0; }),
                        .result = address,
                        .a = start,
                        .bits = static_cast<std::uint8_t>(bits == 32 ? narrowOffsetBits : offsetBits),
                        .isOnlyInReference = true});
    return address;
}

unsigned elementsOf(const llvm::Value& value) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(value.getType());
    return vector ? vector->getNumElements() : 1;
}

Slots describeBuffer(Builder& builder, const llvm::CallBase& call) {
    const auto join = [&](unsigned low, unsigned high, int lowBits) {
        return builder.emit({lanewise([](In x) { return (x.a & maskOfWidth(x.bits)) | x.b << x.bits; }),
                             zeroSlot, builder.slotOf(call.getOperand(low)),
                             builder.slotOf(call.getOperand(high)), zeroSlot,
                             static_cast<std::uint8_t>(lowBits), 64});
    };
    return {join(0, 1, 48), join(2, 3, 32)};
}

} // namespace

std::optional<Slots> lowerAddress(Builder& builder, const llvm::Instruction& instruction) {
    if (!instruction.getType()->isPtrOrPtrVectorTy())
        return std::nullopt;
    const unsigned space = instruction.getType()->getPointerAddressSpace();
    Slots slots;
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&instruction)) {
        if (space > BufferPointer)
            throw Unsupported("getelementptr of type " + nameOf(*step->getType()));
        for (unsigned element = 0; element < elementsOf(instruction); ++element) {
            Slots pointer = elementOf(builder, *step->getPointerOperand(), element);
            pointer.front() = lowerStep(builder, *step, pointer.front(), element);
            slots.append(pointer);
        }
        return slots;
    }
    if (space < BufferPointer)
        return std::nullopt;
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (llvm::isa<llvm::AddrSpaceCastInst>(instruction)) {
        if (space != BufferPointer ||
            instruction.getOperand(0)->getType()->getPointerAddressSpace() != BufferResource)
            throw Unsupported("addrspacecast to " + nameOf(*instruction.getType()));
        for (unsigned element = 0; element < elementsOf(instruction); ++element) {
            slots.push_back(zeroSlot);
            slots.append(elementOf(builder, *instruction.getOperand(0), element));
        }
    } else if (call && call->getIntrinsicID() == llvm::Intrinsic::amdgcn_make_buffer_rsrc &&
               space <= BufferResource) {
        slots.assign(space == BufferPointer ? 1 : 0, zeroSlot);
        slots.append(describeBuffer(builder, *call));
    } else if (call && call->getIntrinsicID() == llvm::Intrinsic::ptrmask && space == BufferPointer &&
               elementsOf(instruction) == 1) {
        slots = builder.slotsOf(call->getOperand(0));
        slots.front() = builder.emit({.run = lanewise([](In x) { return x.a & x.b; }),
                                      .a = slots.front(),
                                      .b = builder.slotOf(call->getOperand(1)),
                                      .resultBits = 32});
    } else {
        return std::nullopt;
    }
    return slots;
}

} // namespace lanescope::exec::ir
