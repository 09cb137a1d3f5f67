#include "core/client/explain/paths.h"

#include <algorithm>
#include <deque>

namespace lanescope {
namespace {

/// Each block is an inlet and an outlet with room for one path between them; two units of flow are two paths.
class Network {
public:
    explicit Network(std::size_t blocks) : arcsFrom_(2 * blocks + 1) {}

    static int inlet(int block) { return 2 * block; }
    static int outlet(int block) { return 2 * block + 1; }
    int sink() const { return static_cast<int>(arcsFrom_.size()) - 1; }

    void connect(int from, int to, int room = 1) {
        arcsFrom_[from].push_back(static_cast<int>(arcs_.size()));
        arcs_.push_back({to, room});
        arcsFrom_[to].push_back(static_cast<int>(arcs_.size()));
        arcs_.push_back({from, 0});
    }

    bool push(int source) {
        std::vector<int> cameBy(arcsFrom_.size(), none);
        for (std::deque pending{source}; !pending.empty() && cameBy[sink()] == none; pending.pop_front())
            for (const int arc : arcsFrom_[pending.front()])
                if (const int to = arcs_[arc].to; arcs_[arc].room > 0 && to != source && cameBy[to] == none) {
                    cameBy[to] = arc;
                    pending.push_back(to);
                }
        for (int arc = cameBy[sink()]; arc != none; arc = cameBy[arcs_[arc ^ 1].to]) {
            --arcs_[arc].room;
            ++arcs_[arc ^ 1].room;
        }
        return cameBy[sink()] != none;
    }

    Path takePath(int branch) {
        Path path{branch};
        for (int node = outlet(branch); node != sink();) {
            const int arc = *std::ranges::find_if(
                arcsFrom_[node], [&](int each) { return each % 2 == 0 && arcs_[each ^ 1].room > 0; });
            --arcs_[arc ^ 1].room;
            node = arcs_[arc].to;
            if (node != sink() && node % 2 == 0)
                path.push_back(node / 2);
        }
        return path;
    }

private:
    struct Arc {
        int to;
        int room;
    };
    std::vector<Arc> arcs_; ///< Each is followed by its reverse.
    std::vector<std::vector<int>> arcsFrom_;
};

} // namespace

std::vector<bool> reachesAvoiding(const Snapshot& snapshot, int start, int avoided) {
    std::vector<bool> isReached(snapshot.blocks.size());
    for (std::vector pending{start}; !pending.empty();) {
        const int block = pending.back();
        pending.pop_back();
        if (block == avoided || isReached[block])
            continue;
        isReached[block] = true;
        for (const Successor& successor : snapshot.blocks[block].successors)
            pending.push_back(successor.block);
    }
    return isReached;
}

std::vector<Path> disjointPaths(const Snapshot& snapshot, int branch, const std::vector<int>& goals) {
    Network network(snapshot.blocks.size());
    for (int block = 0; block < snapshot.blocks.size(); ++block) {
        if (std::ranges::count(goals, block) > 0)
            network.connect(Network::inlet(block), network.sink(), goals.size() == 1 ? 2 : 1);
        else if (block != branch)
            network.connect(Network::inlet(block), Network::outlet(block));
        std::vector<int> targets;
        for (const Successor& successor : snapshot.blocks[block].successors)
            targets.push_back(successor.block);
        std::ranges::sort(targets);
        targets.erase(std::ranges::unique(targets).begin(), targets.end());
        for (const int target : targets)
            network.connect(Network::outlet(block), Network::inlet(target));
    }
    for (int paths = 0; paths < 2; ++paths)
        if (!network.push(Network::outlet(branch)))
            return {};
    return {network.takePath(branch), network.takePath(branch)};
}

} // namespace lanescope
