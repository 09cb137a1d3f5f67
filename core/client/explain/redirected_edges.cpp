#include "core/client/explain/redirected_edges.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace lanescope {
namespace {

/// Phis that are looked at; a block with hundreds of predicates gets a partial answer.
constexpr int budget = 200'000;

struct Lanes {
    int origin;
    int previous;
    int block;
    std::map<int, Predicate> phis; ///< By `Predicate::value`, like the next.
    std::map<int, bool> assumed;
    std::vector<int> passed;
};

class Follower {
public:
    Follower(const Snapshot& snapshot, int block) : snapshot_(snapshot), block_(block) {}

    std::set<RedirectedEdge> run() {
        for (const int origin : origins())
            leave({origin, none, origin});
        while (!pending_.empty() && work_ < budget) {
            Lanes lanes = std::move(pending_.back());
            pending_.pop_back();
            if (isMade(lanes.block))
                enter(std::move(lanes));
            else
                arrive(lanes);
        }
        return std::move(redirectedEdges_);
    }

private:
    bool isMade(int block) const { return snapshot_.blocks[block].madeBy == snapshot_.blocks[block_].madeBy; }

    std::set<int> origins() const {
        const auto predecessors = snapshot_.predecessors();
        std::set<int> seen{block_};
        for (std::vector pending{block_}; !pending.empty();) {
            const int block = pending.back();
            pending.pop_back();
            for (const int predecessor : predecessors[block])
                if (seen.insert(predecessor).second && isMade(predecessor))
                    pending.push_back(predecessor);
        }
        std::erase_if(seen, [&](int block) { return isMade(block); });
        return seen;
    }

    /// With a phi replaced by what it holds for these lanes.
    static Predicate resolve(Predicate predicate, const Lanes& lanes) {
        const auto phi = lanes.phis.find(predicate.value);
        if (phi == lanes.phis.end())
            return predicate;
        return {phi->second.value, phi->second.isNegated != predicate.isNegated};
    }

    static std::optional<bool> valueOf(Predicate predicate, const Lanes& lanes) {
        if (predicate.value == none)
            return !predicate.isNegated;
        const auto known = lanes.assumed.find(predicate.value);
        if (known == lanes.assumed.end())
            return std::nullopt;
        return known->second != predicate.isNegated;
    }

    void enter(Lanes lanes) {
        if (std::ranges::count(lanes.passed, lanes.block) > 0)
            return;
        lanes.passed.push_back(lanes.block);
        std::vector<std::pair<int, Predicate>> received;
        for (const PredicatePhi& phi : snapshot_.blocks[lanes.block].predicatePhis) {
            ++work_;
            const auto incoming =
                std::ranges::find(phi.incoming, lanes.previous, &std::pair<int, Predicate>::first);
            if (incoming != phi.incoming.end())
                received.emplace_back(phi.value, resolve(incoming->second, lanes));
        }
        ++work_;
        for (const auto& [phi, predicate] : received)
            lanes.phis[phi] = predicate;
        leave(lanes);
    }

    void leave(const Lanes& lanes) {
        const Block& block = snapshot_.blocks[lanes.block];
        const auto condition = block.condition.transform([&](Predicate own) { return resolve(own, lanes); });
        for (const Successor& successor : block.successors) {
            const bool isTrueEdge = successor.kind == EdgeKind::True;
            if (condition && valueOf(*condition, lanes).value_or(isTrueEdge) != isTrueEdge)
                continue;
            Lanes& next = pending_.emplace_back(lanes);
            work_ += static_cast<int>(lanes.phis.size());
            next.previous = std::exchange(next.block, successor.block);
            if (condition && condition->value != none)
                next.assumed[condition->value] = isTrueEdge != condition->isNegated;
        }
    }

    void arrive(const Lanes& lanes) {
        if (std::ranges::count(lanes.passed, block_) == 0)
            return;
        RedirectedEdge redirected{lanes.origin, lanes.block};
        for (const PredicatePhi& phi : snapshot_.blocks[block_].predicatePhis)
            if (const auto value = valueOf(resolve({phi.value}, lanes), lanes);
                value && lanes.phis.contains(phi.value))
                redirected.predicates[phi.name] = *value;
        redirectedEdges_.insert(std::move(redirected));
    }

    const Snapshot& snapshot_;
    int block_;
    int work_ = 0;
    std::vector<Lanes> pending_;
    std::set<RedirectedEdge> redirectedEdges_;
};

} // namespace

std::vector<RedirectedEdge> edgesRedirectedThrough(const Snapshot& snapshot, int block,
                                                   const Snapshot* earlier) {
    const auto wasAnEdge = [&](const RedirectedEdge& redirected) {
        const int from = earlier->find(snapshot.blocks[redirected.from].id);
        const int to = earlier->find(snapshot.blocks[redirected.to].id);
        return from != none &&
               std::ranges::count(earlier->blocks[from].successors, to, &Successor::block) > 0;
    };
    std::vector<RedirectedEdge> redirectedEdges;
    for (const RedirectedEdge& redirected : Follower(snapshot, block).run())
        if (!earlier || wasAnEdge(redirected))
            redirectedEdges.push_back(redirected);
    return redirectedEdges;
}

} // namespace lanescope
