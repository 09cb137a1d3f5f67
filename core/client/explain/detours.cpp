#include "core/client/explain/detours.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace lanescope {
namespace {

/// Phis that are looked at; a block with hundreds of predicates gets a partial answer.
constexpr int budget = 200'000;

/// A constant has no name.
struct Truth {
    std::string_view name;
    bool isNegated = false;
};

struct Lanes {
    int origin;
    int previous;
    int block;
    std::map<std::string_view, Truth> phis;
    std::map<std::string_view, bool> assumed;
    std::vector<int> passed;
};

class Follower {
public:
    Follower(const Values& values, int block) : values_(values), snapshot_(values.snapshot), block_(block) {}

    std::set<Detour> run() {
        for (const int origin : origins())
            leave({origin, none, origin});
        while (!pending_.empty() && work_ < budget) {
            Lanes lanes = std::move(pending_.back());
            pending_.pop_back();
            isMade(lanes.block) ? enter(std::move(lanes)) : arrive(lanes);
        }
        return std::move(detours_);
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

    /// `operand` starts with "true", "false", "poison" or a value.
    std::optional<Truth> truthOf(std::string_view operand, const Lanes& lanes) const {
        if (!operand.starts_with('%'))
            return operand.starts_with("true") || operand.starts_with("false")
                       ? std::optional(Truth{{}, operand.starts_with('f')})
                       : std::nullopt;
        const std::string_view name = leadingName(operand.substr(1));
        if (const auto phi = lanes.phis.find(name); phi != lanes.phis.end())
            return phi->second;
        const InstructionRef definition = values_.definitionOf(name);
        const std::string_view text =
            definition.block == none ? "" : snapshot_.text(snapshot_.at(definition));
        const std::size_t inversion = text.find("= xor i1 %");
        if (inversion == std::string_view::npos || text.find(", true") == std::string_view::npos)
            return Truth{name};
        auto inner = truthOf(text.substr(text.find('%', inversion)), lanes);
        if (inner)
            inner->isNegated = !inner->isNegated;
        return inner;
    }

    static std::optional<bool> valueOf(const Truth& truth, const Lanes& lanes) {
        const auto known = lanes.assumed.find(truth.name);
        if (!truth.name.empty() && known == lanes.assumed.end())
            return std::nullopt;
        return (truth.name.empty() || known->second) != truth.isNegated;
    }

    void enter(Lanes lanes) {
        if (std::ranges::count(lanes.passed, lanes.block) > 0)
            return;
        lanes.passed.push_back(lanes.block);
        const std::string from = ", %" + snapshot_.blocks[lanes.previous].name + " ]";
        std::vector<std::pair<std::string_view, Truth>> incoming;
        for (const Instruction& instruction : snapshot_.blocks[lanes.block].instructions) {
            const std::string_view text = snapshot_.text(instruction);
            ++work_;
            if (const std::size_t at = text.find(" = phi i1 ") == std::string_view::npos
                                           ? std::string_view::npos
                                           : text.find(from);
                at != std::string_view::npos)
                if (const auto truth = truthOf(text.substr(text.rfind("[ ", at) + 2), lanes))
                    incoming.emplace_back(leadingName(text.substr(1)), *truth);
        }
        for (const auto& [name, truth] : incoming)
            lanes.phis[name] = truth;
        leave(lanes);
    }

    void leave(const Lanes& lanes) {
        const Block& block = snapshot_.blocks[lanes.block];
        const std::string_view branch =
            block.instructions.empty() ? "" : snapshot_.text(block.instructions.back());
        const auto condition = truthOf(branch.starts_with("br i1 ") ? branch.substr(6) : "", lanes);
        for (const Successor& successor : block.successors) {
            const bool isTrueEdge = successor.kind == EdgeKind::True;
            if (condition && valueOf(*condition, lanes).value_or(isTrueEdge) != isTrueEdge)
                continue;
            Lanes& next = pending_.emplace_back(lanes);
            work_ += static_cast<int>(lanes.phis.size());
            next.previous = std::exchange(next.block, successor.block);
            if (condition && !condition->name.empty())
                next.assumed[condition->name] = isTrueEdge != condition->isNegated;
        }
    }

    void arrive(const Lanes& lanes) {
        if (std::ranges::count(lanes.passed, block_) == 0)
            return;
        Detour detour{lanes.origin, lanes.block};
        for (const auto& [name, truth] : lanes.phis)
            if (const auto value = valueOf(truth, lanes); value && values_.definitionOf(name).block == block_)
                detour.predicates[name] = *value;
        detours_.insert(std::move(detour));
    }

    const Values& values_;
    const Snapshot& snapshot_;
    int block_;
    int work_ = 0;
    std::vector<Lanes> pending_;
    std::set<Detour> detours_;
};

} // namespace

std::vector<Detour> detoursThrough(const Values& values, int block, const Snapshot* earlier) {
    const auto wasAnEdge = [&](const Detour& detour) {
        const int from = earlier->find(values.snapshot.blocks[detour.from].id);
        const int to = earlier->find(values.snapshot.blocks[detour.to].id);
        return from != none &&
               std::ranges::count(earlier->blocks[from].successors, to, &Successor::block) > 0;
    };
    std::vector<Detour> detours;
    for (const Detour& detour : Follower(values, block).run())
        if (!earlier || wasAnEdge(detour))
            detours.push_back(detour);
    return detours;
}

} // namespace lanescope
