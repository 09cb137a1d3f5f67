#include "core/client/outline/outline.h"

#include "core/client/outline/outline_builder.h"
#include "core/model/wording.h"

#include <algorithm>
#include <ranges>

namespace lanescope {

int callWithin(const Snapshot& snapshot, int inner, int outer) {
    int call = inner;
    while (call != none && call != outer && snapshot.inlinedCalls[call].parent != outer)
        call = snapshot.inlinedCalls[call].parent;
    return call == outer ? none : call;
}

Outline::Outline(const Snapshot& snapshot) : snapshot_(snapshot), parts_(buildOutline(snapshot)) {}

std::vector<int> Outline::blocksOf(int part) const {
    std::vector<int> blocks;
    for (std::vector pending{part}; !pending.empty();) {
        const OutlinePart& next = parts_[pending.back()];
        pending.pop_back();
        if (next.kind == OutlinePart::Kind::Block)
            blocks.push_back(next.entry);
        pending.insert(pending.end(), next.children.rbegin(), next.children.rend());
    }
    return blocks;
}

std::string Outline::titleOf(int index) const {
    const OutlinePart& part = parts_[index];
    if (part.kind == OutlinePart::Kind::Block)
        return snapshot_.blocks[part.entry].name;
    const auto calleeOf = [&](const OutlinePart& inner, int outer) {
        const int call = callWithin(snapshot_, inner.call, outer);
        return call == none ? "" : snapshot_.inlinedCalls[call].callee;
    };
    const std::string callee = calleeOf(part, part.parent == none ? none : parts_[part.parent].call);
    if (part.kind == OutlinePart::Kind::Loop)
        return callee.empty() ? "loop" : "loop in " + callee;
    if (part.times == 1)
        return callee.empty() ? snapshot_.blocks[part.entry].name + " …" : callee;
    const OutlinePart* once = &part;
    while (once->times > 1)
        once = &parts_[once->children.front()];
    const std::string repeated = callee.empty() ? calleeOf(*once, part.call) : callee;
    return std::to_string(part.times) + " times" + (repeated.empty() ? "" : " " + repeated);
}

std::string Outline::linesOf(int index) const {
    const OutlinePart& part = parts_[index];
    const int scope = part.parent == none ? none : parts_[part.parent].call;
    int first = INT32_MAX;
    int last = 0;
    for (const int block : blocksOf(index))
        // Code is moved far from its line, but the branches that give a part its shape are not.
        for (const Instruction& each : std::views::reverse(snapshot_.blocks[block].instructions)) {
            const int call = callWithin(snapshot_, each.inlinedCall, scope);
            if (const auto line =
                    static_cast<int>(call == none ? each.sourceLine : snapshot_.inlinedCalls[call].line);
                line != 0) {
                first = std::min(first, line);
                last = std::max(last, line);
                break;
            }
        }
    return last == 0
               ? ""
               : sourcePlace(snapshot_.sourceFile, first) + (first == last ? "" : "–" + std::to_string(last));
}

} // namespace lanescope
