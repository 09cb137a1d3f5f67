// Whether a value that a step gave is among those that the reference allows.
#pragma once

#include "core/engine/exec/outcome.h"

namespace lanescope::check {

/// One for the comparison of two runs, as it learns where the compiler has moved each object.
class Refinement {
public:
    /// Without `mayHoldAddresses`, no word is taken for an address.
    Refinement(const exec::Memory& expected, const exec::Memory& actual, bool mayHoldAddresses)
        : expected_(expected), actual_(actual), mayHoldAddresses_(mayHoldAddresses) {}

    bool allows(const exec::Datum& expected, const exec::Datum& actual);
    /// Whether both are addresses of one byte of an object that the compiler is free to move.
    bool isSameAddress(exec::Word expected, exec::Word actual, int bits);

private:
    struct Move {
        const exec::Object* from;
        const exec::Object* to;
        std::int64_t distance;
    };
    bool fitsOtherMoves(const Move& move);

    const exec::Memory& expected_;
    const exec::Memory& actual_;
    bool mayHoldAddresses_;
    std::vector<Move> moves_;
};

} // namespace lanescope::check
