#include "views/scene/folding.h"

#include "views/scene/overview_folds.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace lanescope {
namespace {

std::vector<int> reversePostOrder(const Snapshot& snapshot) {
    std::vector<int> order;
    std::vector<bool> seen(snapshot.blocks.size());
    seen[0] = true;
    for (std::vector<std::pair<int, std::size_t>> path{{0, 0}}; !path.empty();) {
        auto& [block, next] = path.back();
        const auto& successors = snapshot.blocks[block].successors;
        if (next == successors.size()) {
            order.push_back(block);
            path.pop_back();
        } else if (const int target = successors[next++].block; !seen[target]) {
            seen[target] = true;
            path.emplace_back(target, 0);
        }
    }
    std::ranges::reverse(order);
    return order;
}

/// Joins blocks into sets, each led by the block at which it is entered.
class Grouper {
public:
    explicit Grouper(const Snapshot& snapshot) : snapshot_(snapshot), leader_(snapshot.blocks.size()) {
        std::iota(leader_.begin(), leader_.end(), 0);
    }

    void foldChosen(const std::set<Fold>& folds) {
        std::vector<std::pair<Fold, std::vector<int>>> chosen;
        for (const Cycle& cycle : snapshot_.cycles)
            if (const Fold fold = foldOf(snapshot_, cycle); folds.contains(fold))
                chosen.emplace_back(fold, cycle.blocks);
        for (const Fold& fold : folds)
            if (const int region = regionMeantBy(fold); region != none)
                chosen.emplace_back(fold, blocksOf(region));
        // The outermost wins.
        std::ranges::sort(chosen, std::greater(),
                          [](const auto& each) { return std::pair(each.second.size(), each.first); });
        std::vector<bool> taken(leader_.size());
        for (const auto& [fold, blocks] : chosen) {
            if (std::ranges::any_of(blocks, [&](int block) { return taken[block]; }))
                continue;
            const int entry = snapshot_.find(fold.entry);
            foldAt_[entry] = fold;
            for (const int block : blocks) {
                taken[block] = true;
                leader_[block] = entry;
            }
        }
    }

    /// Folds each cycle in which nothing is kept, then lets each such block join the set that alone leads to
    /// it.
    void foldAllBut(std::vector<bool> kept) {
        for (std::size_t block = 0; block < kept.size(); ++block)
            kept[block] = kept[block] || foldAt_.contains(leader_[block]);
        std::vector<int> drawnCycle(leader_.size(), none);
        std::vector<bool> hidden(snapshot_.cycles.size());
        for (int index = 0; index < hidden.size(); ++index) {
            const Cycle& cycle = snapshot_.cycles[index];
            const bool parentHidden = cycle.parent != none && hidden[cycle.parent];
            hidden[index] =
                parentHidden || std::ranges::none_of(cycle.blocks, [&](int block) { return kept[block]; });
            if (parentHidden)
                continue;
            for (const int block : cycle.blocks)
                (hidden[index] ? leader_[block] : drawnCycle[block]) =
                    hidden[index] ? cycle.entries.front() : index;
        }

        std::vector<std::vector<int>> sources(leader_.size());
        for (int block = 0; block < leader_.size(); ++block)
            for (const Successor& successor : snapshot_.blocks[block].successors)
                if (leader_[successor.block] != leader_[block])
                    sources[leader_[successor.block]].push_back(block);
        for (const int block : reversePostOrder(snapshot_)) {
            if (kept[block] || sources[block].empty())
                continue;
            const int above = leaderOf(sources[block].front());
            if (!kept[above] && drawnCycle[above] == drawnCycle[block] &&
                std::ranges::all_of(sources[block], [&](int source) { return leaderOf(source) == above; }))
                leader_[block] = above;
        }
        quietCycles_ = std::move(hidden);
    }

    void foldOutline(const std::vector<Opening>& openings) {
        const Outline outline(snapshot_);
        for (const int index : overviewParts(outline, snapshot_, openings))
            if (const OutlinePart& part = outline[index]; !part.children.empty()) {
                partAt_[part.entry] = {outline.titleOf(index), outline.linesOf(index), part.weight};
                for (const int block : outline.blocksOf(index))
                    leader_[block] = part.entry;
            }
    }

    Grouping finish() const {
        Grouping result{.groupOfBlock = std::vector<int>(leader_.size(), none)};
        result.groups.reserve(leader_.size());
        for (int block = 0; block < leader_.size(); ++block) {
            const int leader = leaderOf(block);
            int& group = result.groupOfBlock[leader];
            if (group == none) {
                group = static_cast<int>(result.groups.size());
                const auto fold = foldAt_.find(leader);
                result.groups.push_back(
                    {{leader}, fold == foldAt_.end() ? std::nullopt : std::optional(fold->second)});
                if (const auto part = partAt_.find(leader); part != partAt_.end())
                    result.groups.back().part = part->second;
            }
            result.groupOfBlock[block] = group;
            if (block != leader)
                result.groups[group].blocks.push_back(block);
        }
        placeInCycles(result);
        return result;
    }

private:
    int leaderOf(int block) const {
        while (leader_[block] != block)
            block = leader_[block];
        return block;
    }

    /// A pass may give a region another exit; the innermost region with the same entry stands in then.
    int regionMeantBy(const Fold& fold) const {
        int found = none;
        for (int index = 0; fold.regionExit && index < snapshot_.regions.size(); ++index) {
            const Fold candidate = foldOf(snapshot_, snapshot_.regions[index]);
            if (candidate == fold)
                return index;
            if (candidate.entry == fold.entry)
                found = index;
        }
        return found;
    }

    std::vector<int> blocksOf(int region) const {
        std::vector<bool> inside(snapshot_.regions.size());
        for (int index = region; index < inside.size(); ++index) {
            const int parent = snapshot_.regions[index].parent;
            inside[index] = index == region || (parent != none && inside[parent]);
        }
        std::vector<int> blocks;
        for (int block = 0; block < leader_.size(); ++block)
            if (const int own = snapshot_.blocks[block].region; own != none && inside[own])
                blocks.push_back(block);
        return blocks;
    }

    void placeInCycles(Grouping& result) const {
        std::vector<int> drawnAround; // for each cycle, the innermost one that is drawn, itself included
        for (const Cycle& cycle : snapshot_.cycles) {
            const int index = static_cast<int>(drawnAround.size());
            const int group = result.groupOfBlock[cycle.entries.front()];
            const bool folded =
                (result.groups[group].isFolded() || (!quietCycles_.empty() && quietCycles_[index])) &&
                std::ranges::all_of(cycle.blocks,
                                    [&](int block) { return result.groupOfBlock[block] == group; });
            result.cycleIsFolded.push_back(folded);
            result.groups[group].cyclesInside += folded;
            const int outer = cycle.parent == none ? none : drawnAround[cycle.parent];
            drawnAround.push_back(folded ? outer : index);
        }
        for (Group& group : result.groups)
            for (const int block : group.blocks)
                if (const int cycle = snapshot_.blocks[block].cycle; cycle != none)
                    group.cycle = std::max(group.cycle, drawnAround[cycle]);
    }

    const Snapshot& snapshot_;
    std::vector<int> leader_;
    std::map<int, Fold> foldAt_;
    std::map<int, Group::Part> partAt_;
    std::vector<bool> quietCycles_;
};

} // namespace

Fold foldOf(const Snapshot& snapshot, const Cycle& cycle) {
    return {snapshot.blocks[cycle.entries.front()].id};
}

Fold foldOf(const Snapshot& snapshot, const Region& region) {
    return {snapshot.blocks[region.entry].id, snapshot.blocks[region.exit].id};
}

Grouping groupBlocks(const Snapshot& snapshot, const std::vector<BlockDiff>& diff, const Folding& folding) {
    Grouper grouper(snapshot);
    grouper.foldChosen(folding.folds);
    if (folding.onlyChanged && !snapshot.blocks.empty()) {
        std::vector<bool> kept(diff.size());
        for (std::size_t block = 0; block < kept.size(); ++block)
            kept[block] =
                diff[block].change != Change::Same || folding.revealed.contains(snapshot.blocks[block].id);
        grouper.foldAllBut(std::move(kept));
    }
    Grouping grouping = grouper.finish();
    if (std::ssize(grouping.groups) <= folding.overviewAbove.value_or(INT32_MAX))
        return grouping;
    Grouper overview(snapshot);
    overview.foldOutline(folding.openings);
    return overview.finish();
}

} // namespace lanescope
