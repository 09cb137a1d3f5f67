// LLVM's cycles and regions give the nesting. They leave long rows of parts side by side, which are then
// gathered by inlined call, by repeated shape, and at last into stretches of about equal length.
#include "core/client/outline/outline_builder.h"

#include "core/model/block_order.h"
#include "core/model/hash.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>

namespace lanescope {
namespace {

using Kind = OutlinePart::Kind;
using Parts = std::vector<int>;

constexpr std::size_t maxChildren = 9;
constexpr std::size_t stretches = 6;
constexpr std::size_t longestPeriod = 48;
/// Of a part that has no source line at all, such as a Flow block.
constexpr int anyCall = -2;

class Builder {
public:
    explicit Builder(const Snapshot& snapshot)
        : snapshot_(snapshot), positions_(snapshot.blocks.size(), INT32_MAX) {
        for (int position = 0; const int block : visitingOrder(snapshot))
            positions_[block] = position++;
        for (const Block& block : snapshot.blocks) {
            const auto last = std::ranges::find_last_if(block.instructions, &Instruction::sourceLine);
            parts_.push_back({.kind = Kind::Block,
                              .entry = static_cast<int>(parts_.size()),
                              .blocks = 1,
                              .weight = block.role == Role::Original,
                              .call = last.empty() ? anyCall : last.front().inlinedCall});
            shapes_.push_back(hashOf(block.successors.size(), block.role));
        }
    }

    std::vector<OutlinePart> build() && {
        Parts blocks(parts_.size());
        std::ranges::iota(blocks, 0);
        addNests();
        join(Kind::Stretch, topsOf(blocks));
        for (OutlinePart& part : std::views::reverse(parts_))
            if (part.call == anyCall)
                part.call = part.parent == none ? none : parts_[part.parent].call;
        return std::move(parts_);
    }

private:
    struct Nest {
        Kind kind;
        int parent;
        int size = 0;
        Parts members;
    };

    /// The smallest come first, so that each takes in whole what it overlaps.
    void addNests() {
        std::vector<Nest> nests;
        nests.reserve(snapshot_.cycles.size() + snapshot_.regions.size());
        const int firstRegion = static_cast<int>(snapshot_.cycles.size());
        for (const Cycle& cycle : snapshot_.cycles)
            nests.push_back({Kind::Loop, cycle.parent});
        for (const Region& region : snapshot_.regions)
            nests.push_back({Kind::Region, region.parent == none ? none : firstRegion + region.parent});
        for (int index = 0; index < std::ssize(snapshot_.blocks); ++index)
            for (const Block& block = snapshot_.blocks[index];
                 const int nest : {block.cycle, block.region == none ? none : firstRegion + block.region})
                if (nest != none) {
                    nests[nest].members.push_back(index);
                    ++nests[nest].size;
                }
        for (const Nest& nest : std::views::reverse(nests))
            if (nest.parent != none)
                nests[nest.parent].size += nest.size;
        Parts order(nests.size());
        std::ranges::iota(order, 0);
        std::ranges::sort(order, {},
                          [&](int nest) { return std::tuple(nests[nest].size, nests[nest].kind, -nest); });
        for (const int index : order) {
            const Nest& nest = nests[index];
            const Parts tops = topsOf(nest.members);
            if (tops.empty())
                continue;
            const int part =
                tops.size() == 1 && nest.kind == Kind::Region ? tops.front() : join(nest.kind, tops);
            if (nest.parent != none)
                nests[nest.parent].members.push_back(part);
        }
    }

    Parts topsOf(const Parts& members) {
        Parts tops;
        above_.resize(parts_.size(), none);
        for (const int member : members) {
            int top = member;
            while (parts_[top].parent != none)
                top = above_[top] == none ? parts_[top].parent : above_[top];
            // Deep nests would be climbed again for each of their blocks.
            for (int part = member; part != top;)
                part = std::exchange(above_[part], top) == none ? parts_[part].parent : top;
            tops.push_back(top);
        }
        std::ranges::sort(tops, {},
                          [&](int part) { return std::pair(positions_[parts_[part].entry], part); });
        tops.erase(std::ranges::unique(tops).begin(), tops.end());
        return tops;
    }

    int commonCall(int one, int other) const {
        if (one == anyCall || other == anyCall)
            return std::max(one, other);
        while (one != other) // parents come before their children
            (one > other ? one : other) = snapshot_.inlinedCalls[std::max(one, other)].parent;
        return one;
    }

    int stretchOf(std::span<const int> parts) {
        return parts.size() == 1 ? parts.front() : join(Kind::Stretch, {parts.begin(), parts.end()});
    }

    int join(Kind kind, Parts children) {
        OutlinePart part{.kind = kind, .entry = parts_[children.front()].entry, .call = anyCall};
        Hash shape;
        shape.add(kind == Kind::Loop);
        for (const int child : children) {
            part.blocks += parts_[child].blocks;
            part.weight += parts_[child].weight;
            part.call = commonCall(part.call, parts_[child].call);
            shape.add(shapes_[child]);
        }
        part.children = gatherStretches(gatherRepeats(gatherCalls(children, part.call), part));
        for (const int child : part.children)
            parts_[child].parent = static_cast<int>(parts_.size());
        parts_.push_back(std::move(part));
        shapes_.push_back(shape.value());
        return static_cast<int>(parts_.size()) - 1;
    }

    Parts gatherCalls(std::span<const int> parts, int scope) {
        const auto callOf = [&](int part) {
            return parts_[part].call == anyCall ? anyCall : callWithin(snapshot_, parts_[part].call, scope);
        };
        Parts gathered;
        while (!parts.empty()) {
            const int call = callOf(parts.front());
            std::size_t length = 1;
            for (std::size_t next = 1; call >= 0 && next < parts.size() &&
                                       (callOf(parts[next]) == call || callOf(parts[next]) == anyCall);
                 ++next)
                length = callOf(parts[next]) == call ? next + 1 : length;
            gathered.push_back(stretchOf(parts.first(length)));
            parts = parts.subspan(length);
        }
        return gathered;
    }

    struct Repeat {
        std::size_t period = 1;
        std::size_t times = 1;
    };

    Repeat repeatAtStartOf(std::span<const int> parts) const {
        Repeat best;
        int blocks = 0;
        for (std::size_t period = 1; period <= std::min(longestPeriod, parts.size() / 2); ++period) {
            blocks += parts_[parts[period - 1]].blocks;
            std::size_t end = period;
            while (end < parts.size() && shapes_[parts[end]] == shapes_[parts[end - period]])
                ++end;
            // Two small shapes are alike by chance, and all single blocks are.
            const std::size_t times = end / period;
            if (blocks > static_cast<int>(period) && (times >= 3 || (times == 2 && blocks >= 8)) &&
                period * times > best.period * best.times)
                best = {period, times};
        }
        return best;
    }

    Parts gatherRepeats(std::span<const int> parts, OutlinePart& whole) {
        Parts gathered;
        for (std::span<const int> rest = parts; !rest.empty();) {
            const auto [period, times] = repeatAtStartOf(rest);
            const std::span<const int> repeated = rest.first(period * times);
            rest = rest.subspan(repeated.size());
            if (repeated.size() < parts.size() || times == 1 || whole.kind == Kind::Loop) {
                gathered.push_back(stretchOf(repeated));
                continue;
            }
            whole.times = static_cast<int>(times);
            for (const auto once : std::views::chunk(repeated, static_cast<std::ptrdiff_t>(period)))
                gathered.push_back(stretchOf(once));
        }
        return gathered;
    }

    Parts gatherStretches(const Parts& parts) {
        if (parts.size() <= maxChildren)
            return parts;
        Parts gathered;
        for (const auto stretch : std::views::chunk(
                 std::span(parts), static_cast<std::ptrdiff_t>((parts.size() + stretches - 1) / stretches)))
            gathered.push_back(stretchOf(stretch));
        return gathered;
    }

    const Snapshot& snapshot_;
    std::vector<int> positions_;
    std::vector<OutlinePart> parts_;
    std::vector<std::uint64_t> shapes_;
    std::vector<int> above_; ///< For each part, a further ancestor that has been found.
};

} // namespace

std::vector<OutlinePart> buildOutline(const Snapshot& snapshot) {
    return Builder(snapshot).build();
}

} // namespace lanescope
