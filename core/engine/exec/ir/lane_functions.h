// Intrinsics in which each lane works alone on more scalars than a formula takes.
#pragma once

#include "core/engine/exec/ir/builder.h"

namespace lanescope::exec::ir {

/// One lane's scalars of all operands, and of the result.
struct LaneCall {
    const Operands& list;
    llvm::SmallVector<Word, 8> in;
    llvm::SmallVector<Word, 4> out;

    std::int64_t integer(std::size_t index) const {
        return signedOf(in[index], list.operandTypes[index].bits);
    }
    double real(std::size_t index) const { return toDouble(in[index], list.operandTypes[index]); }
    /// As a word of the result's type.
    Word rounded(double value) const {
        return std::isnan(value) ? arithmeticNan(list.resultTypes.front())
                                 : fromDouble(value, list.resultTypes.front());
    }
};

/// `Lane` fills `LaneCall::out`, or gives the result's only scalar.
template <typename Lane>
Handler laneFunction(Lane) {
    return [](Wave& wave, const Op& op) {
        LaneCall call{operandsOf(wave, op)};
        call.in.resize(call.list.operands.size());
        call.out.resize(call.list.results.size());
        forLanes(wave.exec, [&](int lane) {
            for (const auto [word, slot] : llvm::zip(call.in, call.list.operands))
                word = wave[slot][lane];
            if constexpr (std::is_void_v<decltype(Lane()(call))>)
                Lane()(call);
            else
                call.out.front() = Lane()(call);
            for (const auto [word, slot, type] :
                 llvm::zip(call.out, call.list.results, call.list.resultTypes))
                wave[slot][lane] = word & maskOfWidth(type.bits);
        });
        Taint taint;
        for (const Slot slot : call.list.operands)
            taint |= wave.taint(slot);
        for (const Slot slot : call.list.results)
            wave.define(slot, taint);
    };
}

} // namespace lanescope::exec::ir
