#include "core/engine/exec/machine/external_call.h"

#include "core/engine/exec/machine/addresses.h"
#include "core/engine/exec/machine/wave.h"

#include <deque>

namespace lanescope::exec::machine {
namespace {

/// Some scalars in all lanes.
struct Values {
    void add(Scalar type) {
        values.push_back({{words.emplace_back().data(), nullptr, taints.emplace_back()}, type});
    }

    std::deque<LaneWords> words;
    std::deque<Taint> taints;
    std::vector<TypedValue> values;
};

Word dwordOf(const Wave& wave, const Piece& piece, int lane) {
    if (piece.slot)
        return wave.read({*piece.slot}, lane);
    const Word stack = wave.read({slots::stackPointer}) / wave.function().subtarget.stackScale();
    const Place first = wave.placeOf((stack + piece.stackOffset) % firstInventedFrame, Private);
    return wave.memory().read(first + lane * first.allocation->laneStride, 4).word;
}

} // namespace

void callExternal(Wave& wave, Location location, const External& callee) {
    const Abi& abi = callee.abi;
    Values operands;
    std::vector<std::size_t> firstOf; // for each parameter
    for (const Scalars& types : abi.parameterTypes) {
        firstOf.push_back(operands.values.size());
        llvm::for_each(types, [&](Scalar type) { operands.add(type); });
    }
    for (const Piece& piece : abi.arguments)
        forLanes(wave.exec, [&](int lane) {
            operands.words[firstOf[piece.parameter] + piece.scalar][lane] |=
                piece.takeFrom(dwordOf(wave, piece, lane));
        });
    Values results;
    llvm::for_each(abi.returnTypes, [&](Scalar type) { results.add(type); });
    if (callee.effects)
        callUnknown(wave, location, *callee.effects, nullptr, operands.values, results.values);
    else if (const auto query = callee.query)
        forLanes(wave.exec, [&](int lane) {
            results.words[0][lane] = answer(*query, wave, lane, operands.words[0][lane]);
        });
    for (const Piece& piece : abi.results) {
        Word* lanes = wave[piece.slot.value_or(slots::unused)].lanesToChange();
        forLanes(wave.exec, [&](int lane) {
            lanes[lane] = piece.putInto(lanes[lane], results.words[piece.scalar][lane]);
        });
    }
}

} // namespace lanescope::exec::machine
