#include "views/state/saved_folding.h"

namespace lanescope {

SavedFolding toSaved(const Folding& folding, const Sides<Snapshot>& snapshots) {
    std::unordered_map<BlockId, std::string> names;
    for (const Side side : folding == Folding() ? std::span<const Side>() : bothSides)
        for (const Block& block : snapshots[side].blocks)
            names[block.id] = block.name;
    SavedFolding saved{.onlyChanged = folding.onlyChanged, .overviewAbove = folding.overviewAbove};
    for (const auto& [entry, exit] : folding.folds)
        if (names.contains(entry) && (!exit || names.contains(*exit)))
            saved.folds.emplace_back(names[entry], exit ? names[*exit] : "");
    for (const BlockId block : folding.revealed)
        if (names.contains(block))
            saved.revealed.push_back(names[block]);
    for (const auto& [block, weight] : folding.openings)
        if (names.contains(block))
            saved.openings.emplace_back(names[block], weight);
    return saved;
}

Folding fromSaved(const SavedFolding& saved, const Sides<Snapshot>& snapshots) {
    std::unordered_map<std::string, BlockId> ids;
    for (const Side side : bothSides)
        for (const Block& block : snapshots[side].blocks)
            ids[block.name] = block.id;
    Folding folding{.onlyChanged = saved.onlyChanged, .overviewAbove = saved.overviewAbove};
    for (const auto& [entry, exit] : saved.folds)
        if (ids.contains(entry) && (exit.empty() || ids.contains(exit)))
            folding.folds.insert({ids[entry], exit.empty() ? std::nullopt : std::optional(ids[exit])});
    for (const std::string& block : saved.revealed)
        if (ids.contains(block))
            folding.revealed.insert(ids[block]);
    for (const auto& [block, weight] : saved.openings)
        if (ids.contains(block))
            folding.openings.push_back({ids[block], weight});
    return folding;
}

} // namespace lanescope
