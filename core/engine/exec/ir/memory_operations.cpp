#include "core/engine/exec/ir/memory_operations.h"

#include "core/engine/exec/resources.h"

#include <llvm/Analysis/ValueTracking.h>

namespace lanescope::exec::ir {
namespace {

/// Gives the access with its lanes and their places. Lanes out of a buffer's range have none.
Access prepare(Wave& wave, const Op& op, Access::Kind kind, bool mayShare) {
    const MemoryOperation& operation = wave.function().memoryOperations[op.index];
    Access access(kind, wave.at(op), operation.type);
    access.part = operation.part;
    access.isVolatile = operation.isVolatile;
    access.isAtomic = operation.isAtomic;
    access.operation = operation.operation;
    wave.mayBeWaiting |= operation.isVolatile || operation.isAtomic;
    wave.requireDefinite(wave.taint(op.a), access.location, useOfAddress(kind));
    access.lanes = kind == Access::Kind::Load ? wave.exec : wave.exec & ~wave.helpers;
    if (operation.mayBeDiscarded)
        access.lanes = lanesUnlike(wave[op.a], discardedAddress, access.lanes);
    const Word alignment = wave.rules().isReference ? laneBit(operation.alignmentShift) : 1;
    // Arguments and descriptors are most of all loads, and every lane asks for the same. Two lanes stand
    // for all, as one of them differs from any lane that writes there.
    const Word address = wave[op.a][firstLane(access.lanes)];
    if (mayShare && !operation.isVolatile && access.lanes != 0 &&
        lanesUnlike(wave[op.a], address, wave.exec) == 0)
        if (const Place place = wave.placeOf(address + operation.type.offset, operation.space);
            place.allocation && place.allocation->laneStride == 0 && address % alignment == 0 &&
            place.allocation->holds(place.offset, operation.type.bytes()))
            access.lanes = (access.lanes & -access.lanes) | std::bit_floor(access.lanes);
    locate(wave, access, wave[op.a], operation.type.offset, operation.space, alignment);
    return access;
}

void zeroDiscarded(Wave& wave, const Op& op) {
    if (!wave.function().memoryOperations[op.index].mayBeDiscarded)
        return;
    const LaneMask lanes = wave.exec & ~lanesUnlike(wave[op.a], discardedAddress, wave.exec);
    fillLanes(wave[op.result], 0, lanes);
    wave.taint(op.result).assign({}, lanes);
}

void runUpdate(Wave& wave, const Op& op) {
    Access access = prepare(wave, op, Access::Kind::Update, false);
    update(wave, access, wave.value(op.b), wave.value(op.c), wave.value(op.result));
    zeroDiscarded(wave, op);
}

/// A vector of odd-sized elements lies in memory as one integer.
const Scalars& storedAs(Builder& builder, llvm::Type& type) {
    const bool isPacked = type.isVectorTy() && type.getScalarSizeInBits() % 8 != 0;
    return builder.linker.scalarsOf(
        isPacked ? *llvm::Type::getIntNTy(type.getContext(), type.getPrimitiveSizeInBits()) : type);
}

Op operationOn(Builder& builder, Handler run, const Target& target, Scalar type, std::size_t part) {
    const Slot address = target.addressOf(type);
    MemoryOperation& operation = builder.function.memoryOperations.emplace_back(target.operation);
    operation.type = type;
    operation.part = part;
    if (operation.isVolatile)
        builder.markAsResult();
    return {.run = run, .a = address, .index = builder.function.memoryOperations.size() - 1};
}

bool mayBeSeen(const llvm::Value& pointer) {
    const llvm::Value* object = llvm::getUnderlyingObject(&pointer, /*MaxLookup=*/0);
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object))
        return !variable->hasLocalLinkage() && !isNarrow(variable->getAddressSpace());
    return !llvm::isa<llvm::AllocaInst>(object);
}

} // namespace

void locate(Wave& wave, Access& access, const Word* addresses, Word offset, unsigned space, Word alignment) {
    faultOnAddresses(wave, access, findPlaces(wave, access, addresses, offset, space, alignment));
}

void runLoad(Wave& wave, const Op& op) {
    const Access access = prepare(wave, op, Access::Kind::Load, true);
    const LaneValue result = wave.value(op.result);
    load(wave, access, result);
    if (const LaneMask rest = wave.exec & ~access.lanes; rest != 0 && access.lanes != 0) {
        const int first = firstLane(access.lanes);
        fillLanes(result.words, result.words[first], rest);
        if (hasLane(result.taint.bounded, first))
            fillLanes(result.highs, result.highs[first], rest);
        result.taint.assign(result.taint.spread(laneBit(first)), rest);
    }
    zeroDiscarded(wave, op);
}

void runStore(Wave& wave, const Op& op) {
    Access access = prepare(wave, op, Access::Kind::Store, false);
    access.isCopy = wave.function().memoryOperations[op.index].storesPadding;
    store(wave, access, wave.value(op.b));
}

Target targetOf(Builder& builder, const llvm::Value& pointer, llvm::Align alignment, bool isVolatile) {
    const unsigned space = pointer.getType()->getPointerAddressSpace();
    if (space > BufferPointer)
        throw Unsupported("memory in address space " + llvm::Twine(space));
    const Slots slots = builder.slotsOf(&pointer);
    Target target{[address = slots.front()](Scalar&) { return address; },
                  {.space = static_cast<std::uint8_t>(space),
                   .alignmentShift = static_cast<std::uint8_t>(llvm::Log2(alignment))},
                  mayBeSeen(pointer)};
    if (space == BufferPointer)
        target = targetOf(builder, BufferAddress{{slots[1], slots[2]}, slots[0]});
    target.operation.isVolatile = isVolatile;
    return target;
}

Slots loadScalars(Builder& builder, const Target& target, const Scalars& types) {
    Slots slots;
    for (const auto [part, type] : llvm::enumerate(types))
        slots.push_back(builder.emit(operationOn(builder, runLoad, target, type, part)));
    return slots;
}

void storeScalars(Builder& builder, const Target& target, const Slots& slots, const Scalars& types) {
    for (const auto [part, slot, type] : llvm::enumerate(slots, types)) {
        Op op = operationOn(builder, runStore, target, type, part);
        op.b = slot;
        builder.function.memoryOperations[op.index].storesPadding = builder.isUndefined(slot);
        builder.append(op);
        builder.function.exposesAddresses |= type.isPointer();
        if (target.mayBeSeen && !builder.isUndefined(slot))
            builder.markAsResult();
    }
}

Slots loadValue(Builder& builder, const Target& target, llvm::Type& type) {
    const Scalars& stored = storedAs(builder, type);
    return repack(builder, loadScalars(builder, target, stored), stored, builder.linker.scalarsOf(type));
}

void storeValue(Builder& builder, const Target& target, const llvm::Value& value) {
    // The bits of a NaN are open, but that they are those of a NaN is not.
    const auto* cast = llvm::dyn_cast<llvm::BitCastInst>(&value);
    if (cast && cast->getSrcTy()->isFPOrFPVectorTy() && !target.operation.isVolatile &&
        cast->getSrcTy()->getScalarSizeInBits() == cast->getDestTy()->getScalarSizeInBits() &&
        cast->getParent() == builder.block)
        return storeValue(builder, target, *cast->getOperand(0));
    const Scalars& stored = storedAs(builder, *value.getType());
    storeScalars(builder, target, repack(builder, builder.slotsOf(&value), builder.typesOf(&value), stored),
                 stored);
}

Slots updateValue(Builder& builder, Target target, AtomicOperation operation, const llvm::Value& value,
                  const llvm::Value* expected) {
    const Scalars& types = builder.typesOf(&value);
    if (types.size() > 1 && !value.getType()->isVectorTy())
        throw Unsupported("an atomic of type " + nameOf(*value.getType()));
    target.operation.operation = operation;
    target.operation.isAtomic = true;
    // The lanes of a volatile one get values that depend on their order.
    target.operation.isVolatile = false;
    if (target.mayBeSeen)
        builder.markAsResult();
    Slots slots = builder.slotsOf(&value);
    for (const auto [part, slot, type] : llvm::enumerate(slots, types)) {
        Op op = operationOn(builder, runUpdate, target, type, part);
        op.b = slot;
        op.c = expected ? builder.slotsOf(expected)[part] : zeroSlot;
        slot = builder.emit(op);
        builder.function.exposesAddresses |= type.isPointer();
    }
    return slots;
}

} // namespace lanescope::exec::ir
