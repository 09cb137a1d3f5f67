#include "core/model/snapshot.h"

#include "core/model/nearest_line.h"

#include <algorithm>

namespace lanescope {

unsigned Block::branchMarks() const {
    if (instructions.empty() || !instructions.back().is(Instruction::Terminator))
        return 0;
    return instructions.back().flags & (Instruction::AmdgpuUniform | Instruction::StructurizerUniform);
}

bool Snapshot::isConsistent() const {
    using std::ranges::all_of;
    const auto isBlock = [&](int index) { return index >= 0 && index < std::ssize(blocks); };
    const auto isNoneOrBelow = [](int index, std::ptrdiff_t end) { return index >= none && index < end; };
    const auto isCall = [&](int index) { return isNoneOrBelow(index, std::ssize(inlinedCalls)); };
    const auto isInstruction = [&](InstructionRef at) {
        return isBlock(at.block) && at.instruction >= 0 &&
               at.instruction < std::ssize(blocks[at.block].instructions);
    };
    return all_of(blocks,
                  [&](const Block& block) {
                      return all_of(block.successors, isBlock, &Successor::block) &&
                             all_of(block.joins, isBlock) && all_of(block.divergentExits, isBlock) &&
                             isNoneOrBelow(block.cycle, std::ssize(cycles)) &&
                             isNoneOrBelow(block.region, std::ssize(regions)) &&
                             all_of(block.instructions, isCall, &Instruction::inlinedCall) &&
                             (block.liveRegisters.empty() ||
                              block.liveRegisters.size() == block.instructions.size());
                  }) &&
           all_of(inlinedCalls,
                  [&](const InlinedCall& call) {
                      return isNoneOrBelow(call.parent, &call - inlinedCalls.data());
                  }) &&
           all_of(cycles,
                  [&](const Cycle& cycle) {
                      return isNoneOrBelow(cycle.parent, &cycle - cycles.data()) && !cycle.entries.empty() &&
                             all_of(cycle.entries, isBlock) && all_of(cycle.blocks, isBlock);
                  }) &&
           all_of(regions,
                  [&](const Region& region) {
                      return isNoneOrBelow(region.parent, &region - regions.data()) &&
                             isBlock(region.entry) && isBlock(region.exit);
                  }) &&
           all_of(temporal, [&](const TemporalDivergence& each) {
               return isInstruction(each.definition) && isInstruction(each.use) && each.cycle != none &&
                      isNoneOrBelow(each.cycle, std::ssize(cycles));
           });
}

std::string_view Snapshot::textAt(InstructionRef ref) const {
    const bool isThere = ref.block >= 0 && ref.block < std::ssize(blocks) && ref.instruction >= 0 &&
                         ref.instruction < std::ssize(blocks[ref.block].instructions);
    return isThere ? text(at(ref)) : "";
}

int Snapshot::lineNear(InstructionRef ref) const {
    return ref.block == none
               ? 0
               : nearestLine(blocks[ref.block].instructions, ref.instruction, &Instruction::sourceLine);
}

int Snapshot::find(BlockId id) const {
    const auto found = std::ranges::find(blocks, id, &Block::id);
    return found == blocks.end() ? none : static_cast<int>(found - blocks.begin());
}

std::unordered_map<BlockId, int> Snapshot::indexById() const {
    std::unordered_map<BlockId, int> indices(blocks.size());
    for (int index = 0; index < blocks.size(); ++index)
        indices[blocks[index].id] = index;
    return indices;
}

std::vector<std::vector<int>> Snapshot::predecessors() const {
    std::vector<std::vector<int>> sources(blocks.size());
    for (int block = 0; block < blocks.size(); ++block)
        for (const Successor& successor : blocks[block].successors)
            sources[successor.block].push_back(block);
    return sources;
}

std::vector<std::vector<int>> Snapshot::joinedBranches() const {
    std::vector<std::vector<int>> branches(blocks.size());
    for (int branch = 0; branch < blocks.size(); ++branch)
        for (const int join : blocks[branch].joins)
            branches[join].push_back(branch);
    return branches;
}

} // namespace lanescope
