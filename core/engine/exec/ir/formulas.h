// Handlers for operations in which each lane works alone.
#pragma once

#include "core/engine/exec/host_vectors.h"
#include "core/engine/exec/ir/wave.h"

namespace lanescope::exec::ir {

/// One lane's operands.
struct In {
    Word a;
    Word b;
    Word c;
    int bits;

    std::int64_t sa() const { return signedOf(a, bits); }
    std::int64_t sb() const { return signedOf(b, bits); }
};

namespace loops {

template <typename Lane>
void laneByLane(Word* result, const Word* a, const Word* b, const Word* c, LaneMask lanes, int bits,
                int resultBits) {
    const Word mask = maskOfWidth(resultBits);
    for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        result[lane] = static_cast<Word>(Lane()(In{a[lane], b[lane], c[lane], bits})) & mask;
    }
}

template <typename Lane>
struct AllLanes {
    [[gnu::always_inline]] static void run(Word* __restrict result, const Word* a, const Word* b,
                                           const Word* c, LaneMask lanes, int bits, int resultBits) {
        const Word mask = maskOfWidth(resultBits);
        for (Word lane = 0; lane < maxLanes; ++lane) {
            const Word isOn = -(lanes >> lane & 1);
            const auto word = static_cast<Word>(Lane()(In{a[lane], b[lane], c[lane], bits}));
            result[lane] = (word & mask & isOn) | (result[lane] & ~isOn);
        }
    }
};

template <typename Test>
struct FindLanes {
    [[gnu::always_inline]] static LaneMask run(const Word* a, const Word* b, const Word* c, int bits) {
        LaneMask found = 0;
        for (Word lane = 0; lane < maxLanes; ++lane)
            found |= LaneMask{Test()(In{a[lane], b[lane], c[lane], bits})} << lane;
        return found;
    }
};

} // namespace loops

/// Computes `Lane` with the host's vector instructions, and so for the lanes that are off too.
template <typename Lane>
Handler lanewise(Lane) {
    return {nullptr, forHost<loops::AllLanes<Lane>>()};
}

/// For what is slow, or could trap in a lane that is off.
template <typename Lane>
Handler laneByLane(Lane) {
    return {nullptr, loops::laneByLane<Lane>};
}

/// The handler that gives each active lane what `Lane` makes of the wave and the lane's number.
template <typename Lane>
Handler perLane(Lane) {
    return [](Wave& wave, const Op& op) {
        forLanes(wave.exec, [&](int lane) {
            wave[op.result][lane] = Lane()(wave, op, lane) & maskOfWidth(op.resultBits);
        });
        wave.define(op.result, wave.taint(op.a) | wave.taint(op.b));
    };
}

/// The handler that adds to one kind of `op.result`'s taint where `Test` holds; `In::c` is that result. It
/// does not judge values that are open.
template <LaneMask Taint::* Kind, typename Test>
Handler taintWhere(Test) {
    return [](Wave& wave, const Op& op) {
        if (op.isOnlyInReference && !wave.rules().isReference)
            return;
        static const auto find = forHost<loops::FindLanes<Test>>();
        Taint& taint = wave.taint(op.result);
        taint.*Kind |= find(wave[op.a], wave[op.b], wave[op.result], op.bits) & wave.exec & ~taint.open;
    };
}

template <typename Test>
Handler poisonWhere(Test test) {
    return taintWhere<&Taint::poison>(test);
}

template <typename Test>
Handler openWhere(Test test) {
    return taintWhere<&Taint::open>(test);
}

} // namespace lanescope::exec::ir
