// Loads, stores and atomics of whole values, wherever their addresses come from.
#pragma once

#include "core/engine/exec/ir/builder.h"

namespace lanescope::exec::ir {

/// Where a value lies, and how it is accessed.
struct Target {
    /// Gives the slot with the address of this scalar. It may move the scalar's offset into that.
    std::function<Slot(Scalar&)> addressOf;
    MemoryOperation operation;
    bool mayBeSeen = true; ///< From outside, so a store to it is a result.
};

Target targetOf(Builder& builder, const llvm::Value& pointer, llvm::Align alignment, bool isVolatile = false);

struct BufferAddress {
    Slots descriptor; ///< Its two halves.
    Slot offset;
    Slot scalarOffset = zeroSlot; ///< It is left out of the check of the range.
    std::optional<Slot> index;
};
Target targetOf(Builder& builder, const BufferAddress& address);

Slots loadScalars(Builder& builder, const Target& target, const Scalars& types);
void storeScalars(Builder& builder, const Target& target, const Slots& slots, const Scalars& types);
Slots loadValue(Builder& builder, const Target& target, llvm::Type& type);
void storeValue(Builder& builder, const Target& target, const llvm::Value& value);
/// Gives the old value. `expected` is for a compare-and-swap.
Slots updateValue(Builder& builder, Target target, AtomicOperation operation, const llvm::Value& value,
                  const llvm::Value* expected = nullptr);

/// A private object that holds nothing yet.
Slot allocate(Builder& builder, llvm::Type& type, Slot count, unsigned space, llvm::StringRef name);
/// A private copy of the bytes at a pointer, as a `byval` argument needs.
Slot copyToStack(Builder& builder, const llvm::Value& pointer, llvm::Type& type);
/// The arguments past a variadic callee's own, in a private buffer as the ABI has them.
Slot packVariadicArguments(Builder& builder, const llvm::CallBase& call);
void copyBytes(Builder& builder, Slot to, unsigned toSpace, Slot from, unsigned fromSpace, Slot count);

// The handlers whose `op.a` is an address, `op.b` any value to store, and `op.index` a `MemoryOperation`.
void runLoad(Wave& wave, const Op& op);
void runStore(Wave& wave, const Op& op);

/// Finds the places of these addresses. Lanes whose access is out of bounds or misaligned fault.
void locate(Wave& wave, Access& access, const Word* addresses, Word offset, unsigned space,
            Word alignment = 1);

} // namespace lanescope::exec::ir
