#include "core/client/diff/ordering.h"

#include "core/client/diff/alignment.h"
#include "core/model/block_order.h"
#include "core/model/matching/sequence_diff.h"

#include <algorithm>

namespace lanescope {
namespace {

int depthOf(const Snapshot& snapshot, int block) {
    const int cycle = snapshot.blocks[block].cycle;
    return cycle == none ? 0 : snapshot.cycles[cycle].depth;
}

/// Of the side on which the block lies deeper.
bool isHazard(const Snapshot& snapshot, int index, int otherDepth) {
    const Block& block = snapshot.blocks[index];
    bool leavesApart = false;
    for (int cycle = block.cycle; cycle != none && snapshot.cycles[cycle].depth > otherDepth;
         cycle = snapshot.cycles[cycle].parent)
        leavesApart |= snapshot.cycles[cycle].divergentExit;
    return leavesApart && std::ranges::any_of(block.instructions, [](const Instruction& each) {
               return each.is(Instruction::Convergent);
           });
}

} // namespace

Ordering::Ordering(const Sides<Snapshot>& snapshots) {
    Sides<std::vector<std::uint32_t>> sequences;
    for (const Side side : bothSides) {
        blocks[side] = visitingOrder(snapshots[side]);
        turnOf[side].resize(snapshots[side].blocks.size());
        shiftOf[side].resize(snapshots[side].blocks.size());
        for (int turn = 0; const int block : blocks[side])
            turnOf[side][block] = ++turn;
    }

    const auto indexBefore = snapshots.before.indexById();
    std::vector<Sides<int>> staying;
    for (const int block : blocks.after) {
        const Block& after = snapshots.after.blocks[block];
        const auto partner = indexBefore.find(after.id);
        if (partner == indexBefore.end() || onlyCarriesOrder(after))
            continue;
        const Sides<int> depth{depthOf(snapshots.before, partner->second), depthOf(snapshots.after, block)};
        const Sides<int> pair{partner->second, block};
        const Side deeper = depth.after > depth.before ? Side::After : Side::Before;
        if (depth.before == depth.after)
            staying.push_back(pair);
        else
            moves.push_back({pair, after.irName.empty() ? after.name : after.irName,
                             deeper == Side::After ? Shift::EnteredCycle : Shift::LeftCycle,
                             isHazard(snapshots[deeper], pair[deeper], depth[opposite(deeper)])});
    }
    for (const Sides<int>& pair : staying)
        sequences.after.push_back(turnOf.before[pair.before]);
    sequences.before = sequences.after;
    std::ranges::sort(sequences.before);
    std::vector<bool> keepsOrder(staying.size());
    for (const auto& [ignored, position] : commonSubsequence(sequences.before, sequences.after))
        keepsOrder[position] = true;
    for (std::size_t position = 0; position < staying.size(); ++position)
        if (!keepsOrder[position])
            moves.push_back(
                {staying[position], snapshots.after.blocks[staying[position].after].name, Shift::Reordered});

    std::ranges::sort(moves, {}, [&](const MovedBlock& move) {
        return std::tuple(!move.isHazard, move.shift == Shift::Reordered, turnOf.after[move.block.after]);
    });
    for (const MovedBlock& move : moves)
        for (const Side side : bothSides)
            shiftOf[side][move.block[side]] = move.shift;
}

std::string describe(const MovedBlock& move) {
    if (move.shift == Shift::Reordered)
        return move.name + " comes at another place in the order";
    return move.name + (move.shift == Shift::EnteredCycle ? " entered a cycle" : " left a cycle") +
           (move.isHazard ? " with a divergent exit, and has a convergent operation" : "");
}

} // namespace lanescope
