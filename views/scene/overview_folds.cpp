#include "views/scene/overview_folds.h"

#include <queue>

namespace lanescope {
namespace {

constexpr std::size_t boxesAtAGlance = 10;

} // namespace

std::vector<int> overviewParts(const Outline& outline, const Snapshot& snapshot,
                               const std::vector<Opening>& openings) {
    std::vector<bool> isOpen(outline.size());
    std::priority_queue<std::pair<int, int>> closed;
    closed.emplace(0, outline.root());
    for (std::size_t boxes = 1; !closed.empty();) {
        const int index = closed.top().second;
        const OutlinePart& part = outline[index];
        closed.pop();
        // "16 times" says more than 16 boxes do.
        const bool isWanted =
            boxes == 1 || (part.times == 1 && boxes + part.children.size() - 1 <= boxesAtAGlance);
        if (part.children.empty() || !isWanted)
            continue;
        isOpen[index] = true;
        boxes += part.children.size() - 1;
        for (const int child : part.children)
            closed.emplace(outline[child].blocks, child);
    }
    for (const auto& [block, weight] : openings)
        for (int part = snapshot.find(block); part != none; part = outline[part].parent)
            isOpen[part] =
                isOpen[part] || (!outline[part].children.empty() && outline[part].weight >= weight);

    std::vector<int> parts;
    for (std::vector pending{outline.root()}; !pending.empty();) {
        const int part = pending.back();
        pending.pop_back();
        if (isOpen[part])
            pending.insert(pending.end(), outline[part].children.begin(), outline[part].children.end());
        else
            parts.push_back(part);
    }
    return parts;
}

} // namespace lanescope
