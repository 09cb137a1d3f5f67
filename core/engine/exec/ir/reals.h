// What the lowering of float operations shares. Half and bfloat values are computed as doubles and rounded
// once at the end.
#pragma once

#include "core/engine/exec/ir/builder.h"
#include "core/engine/exec/real_arithmetic.h"

namespace lanescope::exec::ir {

/// One lane's operands as floats.
template <typename Real>
struct Reals {
    explicit Reals(In words) : a(from(words.a)), b(from(words.b)), c(from(words.c)), raw(words) {}
    static Real from(Word word) { return std::bit_cast<Real>(static_cast<BitsOf<Real>>(word)); }

    Real a;
    Real b;
    Real c;
    In raw;
};

/// Makes handlers for floats or for doubles, from a formula that takes the `Reals` of either.
struct RealHandlers {
    template <typename Lane>
    Handler operator()(Lane) const {
        return isFloat ? lanewise([](In x) { return toWord(Lane()(Reals<float>(x))); })
                       : lanewise([](In x) { return toWord(Lane()(Reals<double>(x))); });
    }
    /// For one that calls the maths library.
    template <typename Lane>
    Handler slow(Lane) const {
        return isFloat ? laneByLane([](In x) { return toWord(Lane()(Reals<float>(x))); })
                       : laneByLane([](In x) { return toWord(Lane()(Reals<double>(x))); });
    }
    bool isFloat;
};

/// With denormals as zeros.
Slot flush(Builder& builder, Slot slot, Scalar type);
/// The same if the function's mode flushes the operands, or the results, of arithmetic. Since a pass need
/// not keep to that, the value is open in a reference.
Slot flushOperand(Builder& builder, const llvm::Instruction& source, Slot slot, Scalar type);
Slot flushResult(Builder& builder, const llvm::Instruction& source, Slot slot, Scalar type);

} // namespace lanescope::exec::ir
