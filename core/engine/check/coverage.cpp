#include "core/engine/check/coverage.h"

#include "core/engine/exec/wave.h"

namespace lanescope::check {

int Goals::instructionOf(int goal) const {
    if (isEdge(goal))
        return function_.blocks[function_.edges[goal].from].terminator();
    const int instruction = (goal - edges()) / 2;
    return function_.instructions[instruction].isChoice ? instruction : none;
}

std::pair<int, int> Goals::siblingsOf(int goal) const {
    if (!isEdge(goal))
        return {ofChoice((goal - edges()) / 2, true), ofChoice((goal - edges()) / 2, false) + 1};
    const exec::ir::BasicBlock& block = function_.blocks[function_.edges[goal].from];
    return {block.firstEdge, block.endEdge};
}

void Coverage::note(const exec::Wave& wave, int goal, LaneMask lanes) {
    if (lanes != 0 && wave.isInEntry() && !reachedBy[goal])
        reachedBy[goal] =
            wave.item((exec::firstLane(std::rotr(lanes, preferredLane_)) + preferredLane_) % maxLanes);
}

void Coverage::chose(const exec::Wave& wave, int instruction, LaneMask lanes) {
    if (!wave.isInEntry() || goals_.instructionOf(goals_.ofChoice(instruction, true)) == none)
        return;
    note(wave, goals_.ofChoice(instruction, true), lanes);
    note(wave, goals_.ofChoice(instruction, false), wave.exec & ~lanes);
}

} // namespace lanescope::check
