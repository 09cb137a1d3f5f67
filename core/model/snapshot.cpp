#include "core/model/snapshot.h"

#include <algorithm>

namespace lanescope {

unsigned Block::branchMarks() const {
    if (instructions.empty() || !instructions.back().is(Instruction::Terminator))
        return 0;
    return instructions.back().flags & (Instruction::AmdgpuUniform | Instruction::StructurizerUniform);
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

std::vector<std::vector<int>> Snapshot::joinedBranches() const {
    std::vector<std::vector<int>> branches(blocks.size());
    for (int branch = 0; branch < blocks.size(); ++branch)
        for (const int join : blocks[branch].joins)
            branches[join].push_back(branch);
    return branches;
}

} // namespace lanescope
