// Loads, stores and atomics on registers, however their addresses come about.
#pragma once

#include "core/engine/exec/machine/builder.h"

namespace lanescope::exec::machine {

struct Address {
    Ref base; ///< It lies in a temporary, so that a load may overwrite the registers that it came from.
    Word offset = 0;
    unsigned space = Global;
};
/// The address of the bytes at this offset from the first.
using Target = std::function<Address(int offset, int bytes)>;

Target targetAt(Address address);

/// Up to four bytes, extended with zeros.
void loadScalar(Builder& builder, Ref result, const Address& address, int bytes);
void storeScalar(Builder& builder, Ref value, const Address& address, int bytes);
/// Dword by dword. The last may be short.
void loadRegisters(Builder& builder, const Operand& result, const Target& target, int bytes);
void storeRegisters(Builder& builder, const Operand& value, const Target& target, int bytes);

struct Atomic {
    /// From "add_u32", "smin_x2", "cmpswap_b64" and their kin.
    static std::optional<Atomic> named(llvm::StringRef name);

    AtomicOperation operation;
    Scalar type;
    int count = 1; ///< Packed ones have two scalars.
};
/// Only a compare-and-swap uses `expected`. `result` may be null.
void updateMemory(Builder& builder, const Atomic& atomic, const Target& target, const Operand& result,
                  const Operand& value, const Operand& expected);
/// For instructions whose data has the expected value after the new one.
void updateMemory(Builder& builder, const Atomic& atomic, const Target& target, const Operand& result,
                  const Operand& data);

} // namespace lanescope::exec::machine
