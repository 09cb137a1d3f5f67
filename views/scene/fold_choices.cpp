#include "views/scene/fold_choices.h"

#include "core/model/wording.h"

#include <algorithm>
#include <map>

namespace lanescope {

std::vector<FoldChoice> foldsAround(const Scene& scene, int node) {
    const Snapshot& snapshot = scene.snapshot;
    const Group& group = scene.nodes[node].group;
    std::vector<std::size_t> regionSize(snapshot.regions.size());
    for (const Block& block : snapshot.blocks)
        if (block.region != none)
            ++regionSize[block.region];
    for (int region = static_cast<int>(regionSize.size()) - 1; region >= 0; --region)
        if (const int parent = snapshot.regions[region].parent; parent != none)
            regionSize[parent] += regionSize[region];

    // A region that is just a cycle is offered once, as the cycle.
    std::map<std::size_t, FoldChoice> bySize;
    const auto offer = [&](const Fold& fold, std::string_view kind, int entry, std::size_t size) {
        bySize.try_emplace(size, FoldChoice{fold, std::string(kind) + " at " + snapshot.blocks[entry].name +
                                                      " (" + counted(size, "block") + ")"});
    };
    for (int index = group.cycle; index != none; index = snapshot.cycles[index].parent) {
        const Cycle& cycle = snapshot.cycles[index];
        offer(foldOf(snapshot, cycle), "cycle", cycle.entries.front(), cycle.blocks.size());
    }
    for (int index = snapshot.blocks[group.blocks.front()].region; index != none;
         index = snapshot.regions[index].parent)
        if (const Region& region = snapshot.regions[index]; regionSize[index] > group.blocks.size())
            offer(foldOf(snapshot, region), "region", region.entry, regionSize[index]);

    std::vector<FoldChoice> choices;
    choices.reserve(bySize.size());
    for (auto& [size, choice] : bySize)
        choices.push_back(std::move(choice));
    return choices;
}

Folding withFolded(Folding folding, const Fold& fold) {
    folding.overviewAbove.reset();
    folding.folds.insert(fold);
    return folding;
}

Folding withOpened(Folding folding, const Opening& opening) {
    if (!std::ranges::contains(folding.openings, opening))
        folding.openings.push_back(opening);
    return folding;
}

Folding withUnfolded(Folding folding, const Scene& scene, int node) {
    const Group& group = scene.nodes[node].group;
    if (group.part)
        return withOpened(std::move(folding), {scene.idOf(node), group.part->weight});
    if (group.fold)
        folding.folds.erase(*group.fold);
    if (folding.onlyChanged)
        for (const int block : group.blocks)
            folding.revealed.insert(scene.snapshot.blocks[block].id);
    return folding;
}

} // namespace lanescope
