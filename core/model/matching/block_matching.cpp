// The evidence is taken from the strongest to the weakest: names, shared lines, and neighbours that are
// already paired. Flow blocks have nothing but neighbours to go by.
#include "core/model/matching/block_matching.h"

#include "core/model/code_text.h"
#include "core/model/hash.h"
#include "core/model/matching/sequence_diff.h"

#include <algorithm>
#include <map>
#include <queue>

namespace lanescope {
namespace {

using Sketches = std::vector<BlockSketch>;
using Pair = std::pair<int, int>;

/// Around a large switch, neighbours are tried only in their order.
constexpr std::size_t maxPairsOfNeighbours = 1024;

struct Lines {
    explicit Lines(const Sketches& blocks, const std::vector<int>& partners) {
        for (int block = 0; block < blocks.size(); ++block)
            if (partners[block] == none)
                for (const std::uint32_t line : blocks[block].lines) {
                    hashes.push_back(line);
                    owners.push_back(block);
                    const auto [known, isNew] = onlyOwner.try_emplace(line, block);
                    known->second = isNew ? block : none;
                }
    }

    std::vector<std::uint32_t> hashes;
    std::vector<int> owners;
    std::unordered_map<std::uint32_t, int> onlyOwner;
};

std::vector<std::vector<int>> predecessorsIn(const Sketches& blocks) {
    std::vector<std::vector<int>> predecessors(blocks.size());
    for (int block = 0; block < blocks.size(); ++block)
        for (const int successor : blocks[block].successors)
            predecessors[successor].push_back(block);
    return predecessors;
}

class Matcher {
public:
    Matcher(const Sketches& one, const Sketches& other, std::vector<int> known)
        : one_(one), other_(other), ofOne_(one.size(), none), ofOther_(other.size(), none) {
        for (int block = 0; block < known.size(); ++block)
            if (known[block] != none)
                pair({known[block], block});
    }

    std::vector<int> run() {
        byName();
        if (!one_.empty() && !other_.empty() && isFree({0, 0}))
            pair({0, 0});
        if (std::ranges::count(ofOne_, none) > 0 && std::ranges::count(ofOther_, none) > 0) {
            byLines();
            byNeighbours();
            byElimination();
        }
        return std::move(ofOther_);
    }

private:
    bool isFree(Pair blocks) const { return ofOne_[blocks.first] == none && ofOther_[blocks.second] == none; }
    bool mayPair(Pair blocks) const {
        return isFree(blocks) && one_[blocks.first].family == other_[blocks.second].family;
    }
    void pair(Pair blocks) {
        ofOne_[blocks.first] = blocks.second;
        ofOther_[blocks.second] = blocks.first;
    }

    void byName() {
        std::unordered_map<std::string_view, int> named;
        for (int block = 0; block < one_.size(); ++block)
            if (one_[block].isNameStable)
                named.try_emplace(one_[block].name, block);
        for (int block = 0; block < other_.size(); ++block)
            if (const auto found = named.find(other_[block].name);
                other_[block].isNameStable && found != named.end() && isFree({found->second, block}))
                pair({found->second, block});
    }

    void byLines() {
        const Lines ones(one_, ofOne_);
        const Lines others(other_, ofOther_);
        std::map<Pair, int> votes;
        for (const auto& [here, there] : commonSubsequence(ones.hashes, others.hashes))
            ++votes[{ones.owners[here], others.owners[there]}];
        // A line that each side has once tells even where blocks have changed places.
        for (const auto& [line, owner] : ones.onlyOwner)
            if (const auto twin = others.onlyOwner.find(line);
                owner != none && twin != others.onlyOwner.end() && twin->second != none)
                votes[{owner, twin->second}] += 2;
        std::vector<std::pair<int, Pair>> ranking;
        ranking.reserve(votes.size());
        for (const auto& [blocks, count] : votes)
            ranking.emplace_back(-count, blocks);
        std::ranges::sort(ranking);
        for (const auto& [count, blocks] : ranking)
            if (mayPair(blocks))
                pair(blocks);
    }

    void vouchFor(const std::vector<int>& ones, const std::vector<int>& others) {
        const bool isInOrder = ones.size() * others.size() > maxPairsOfNeighbours;
        for (std::size_t here = 0; here < ones.size(); ++here)
            for (std::size_t there = isInOrder ? here : 0;
                 there < std::min(isInOrder ? here + 1 : others.size(), others.size()); ++there)
                if (const Pair blocks{ones[here], others[there]}; mayPair(blocks)) {
                    const BlockSketch& first = one_[blocks.first];
                    const BlockSketch& second = other_[blocks.second];
                    // A block that had work of its own does not turn into a Flow block.
                    const int similarity = 6 * (first.lines.empty() == second.lines.empty()) +
                                           2 * (first.lines == second.lines) + (first.name == second.name) +
                                           2 * (first.successors.size() == second.successors.size());
                    int& score = scores_.try_emplace(blocks, similarity).first->second;
                    candidates_.emplace(score += here == there ? 7 : 6, blocks);
                }
    }

    void byNeighbours() {
        const auto intoOne = predecessorsIn(one_);
        const auto intoOther = predecessorsIn(other_);
        const auto vouch = [&](Pair blocks) {
            vouchFor(one_[blocks.first].successors, other_[blocks.second].successors);
            vouchFor(intoOne[blocks.first], intoOther[blocks.second]);
        };
        for (int block = 0; block < one_.size(); ++block)
            if (ofOne_[block] != none)
                vouch({block, ofOne_[block]});
        while (!candidates_.empty()) {
            const Pair blocks = candidates_.top().second;
            candidates_.pop();
            if (isFree(blocks)) {
                pair(blocks);
                vouch(blocks);
            }
        }
    }

    /// Where both sides have as many of a family left, they are taken in their order.
    void byElimination() {
        std::map<int, std::pair<std::vector<int>, std::vector<int>>> left;
        for (int block = 0; block < one_.size(); ++block)
            if (ofOne_[block] == none)
                left[one_[block].family].first.push_back(block);
        for (int block = 0; block < other_.size(); ++block)
            if (ofOther_[block] == none)
                left[other_[block].family].second.push_back(block);
        for (const auto& [family, blocks] : left)
            for (std::size_t index = 0;
                 blocks.first.size() == blocks.second.size() && index < blocks.first.size(); ++index)
                if (one_[blocks.first[index]].lines == other_[blocks.second[index]].lines)
                    pair({blocks.first[index], blocks.second[index]});
    }

    const Sketches& one_;
    const Sketches& other_;
    std::vector<int> ofOne_;
    std::vector<int> ofOther_;
    std::map<Pair, int> scores_;
    std::priority_queue<std::pair<int, Pair>> candidates_;
};

} // namespace

void BlockSketch::addLine(std::string_view text, const Instruction& instruction) {
    if (!instruction.is(Instruction::Phi | Instruction::Terminator) || text.starts_with("ret ") ||
        text.starts_with("unreachable"))
        lines.push_back(static_cast<std::uint32_t>(hashOf(withoutNumbers(text, "%!#"))));
}

std::vector<int> matchBlocks(const Sketches& one, const Sketches& other, std::vector<int> known) {
    return Matcher(one, other, std::move(known)).run();
}

} // namespace lanescope
