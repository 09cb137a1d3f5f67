#include "core/client/diff/step_diff.h"

#include "core/model/matching/sequence_diff.h"

#include <algorithm>

namespace lanescope {
namespace {

std::vector<std::uint32_t> numbersOf(const std::vector<LineId>& lines) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(lines.size());
    for (const LineId line : lines)
        numbers.push_back(static_cast<std::uint32_t>(line));
    return numbers;
}

/// Walks an edit script: `visit(change, position)` gets a position before for a removal, else one after.
template <typename Visit>
void walk(const std::vector<std::uint32_t>& before, const std::vector<std::uint32_t>& after,
          const Visit& visit) {
    int inBefore = 0;
    int inAfter = 0;
    const auto catchUp = [&](int beforeEnd, int afterEnd) {
        while (inBefore < beforeEnd)
            visit(Change::Removed, inBefore++);
        while (inAfter < afterEnd)
            visit(Change::Added, inAfter++);
    };
    if (before == after) {
        while (inAfter < after.size())
            visit(Change::Same, inAfter++);
        return;
    }
    for (const auto& [commonBefore, commonAfter] : commonSubsequence(before, after)) {
        catchUp(commonBefore, commonAfter);
        ++inBefore;
        visit(Change::Same, inAfter++);
    }
    catchUp(static_cast<int>(before.size()), static_cast<int>(after.size()));
}

class Differ {
public:
    Differ(const Snapshot& before, const Snapshot& after) : snapshots_{&before, &after} {}

    StepDiff run() {
        matchBlocks();
        for (const Side side : bothSides)
            findOwnEdges(side);

        addLines(snapshots_.before->header, snapshots_.after->header, {none, none});
        addRemovedFrom(0);
        for (int block = 0; block < diff_.blocks.after.size(); ++block) {
            const int counterpart = diff_.blocks.after[block].counterpart;
            addBlock({counterpart, block});
            if (counterpart != none)
                addRemovedFrom(counterpart + 1);
        }
        addLines(snapshots_.before->footer, snapshots_.after->footer, {none, none});
        // No line of the assembly is one of MIR, so it is only listed.
        if (snapshots_.after->level == Level::Assembly && !isSameLevel()) {
            std::erase_if(diff_.rows, [](const DiffRow& row) { return row.change == Change::Removed; });
            for (DiffRow& row : diff_.rows)
                row.change = Change::Same;
        }
        return std::move(diff_);
    }

private:
    void matchBlocks() {
        diff_.blocks.before.assign(snapshots_.before->blocks.size(), {.change = Change::Removed});
        diff_.blocks.after.assign(snapshots_.after->blocks.size(), {.change = Change::Added});
        const auto indexBefore = snapshots_.before->indexById();
        for (int block = 0; block < diff_.blocks.after.size(); ++block)
            if (const auto found = indexBefore.find(snapshots_.after->blocks[block].id);
                found != indexBefore.end()) {
                diff_.blocks.after[block] = {.counterpart = found->second};
                diff_.blocks.before[found->second] = {.counterpart = block};
            }
    }

    void findOwnEdges(Side side) {
        std::vector<BlockDiff>& diffs = diff_.blocks[side];
        const std::vector<Block>& others = snapshots_[opposite(side)]->blocks;
        std::vector<int> reachedFrom(others.size(), none);
        for (int block = 0; block < diffs.size(); ++block) {
            if (diffs[block].counterpart != none)
                for (const Successor& successor : others[diffs[block].counterpart].successors)
                    reachedFrom[successor.block] = block;
            for (const Successor& successor : snapshots_[side]->blocks[block].successors)
                if (const int target = diffs[successor.block].counterpart;
                    target == none || reachedFrom[target] != block)
                    diffs[block].ownTargets.push_back(successor.block);
        }
    }

    /// A removed block is listed behind the block that it used to follow.
    void addRemovedFrom(int block) {
        for (; block < diff_.blocks.before.size() && diff_.blocks.before[block].counterpart == none; ++block)
            addBlock({block, none});
    }

    const Block& blockOn(Side side, Sides<int> pair) const {
        static const Block missing;
        return pair[side] == none ? missing : snapshots_[side]->blocks[pair[side]];
    }

    void addBlock(Sides<int> pair) {
        const Block& before = blockOn(Side::Before, pair);
        const Block& after = blockOn(Side::After, pair);
        const std::size_t label = diff_.rows.size();
        Change presence = Change::Same;
        if (pair.before == none)
            presence = Change::Added;
        else if (pair.after == none)
            presence = Change::Removed;
        diff_.rows.push_back({.kind = DiffRow::Kind::Label, .change = presence, .block = pair});
        addLines(before.preamble, after.preamble, pair);
        addInstructions(before, after, pair);
        if (presence != Change::Same)
            return;

        const bool edited =
            std::any_of(diff_.rows.begin() + label, diff_.rows.end(), [&](const DiffRow& row) {
                // The successors' line also changes when blocks are merely renumbered.
                return row.change != Change::Same &&
                       (row.kind == DiffRow::Kind::Instruction ||
                        !snapshots_[row.side()]->lines[row.line].starts_with("successors"));
            });
        const bool rewired = !diff_.blocks.before[pair.before].ownTargets.empty() ||
                             !diff_.blocks.after[pair.after].ownTargets.empty();
        if (rewired || (edited && isSameLevel()))
            diff_.rows[label].change = diff_.blocks.before[pair.before].change =
                diff_.blocks.after[pair.after].change = Change::Changed;
    }

    bool isSameLevel() const { return snapshots_.before->level == snapshots_.after->level; }

    void addLines(const std::vector<LineId>& before, const std::vector<LineId>& after, Sides<int> pair) {
        walk(numbersOf(before), numbersOf(after), [&](Change change, int position) {
            diff_.rows.push_back({.change = change,
                                  .block = pair,
                                  .line = (change == Change::Removed ? before : after)[position]});
        });
    }

    /// An instruction is compared by its text, but by its new text if it was only renumbered.
    void numberInstructions(const Block& before, const Block& after) {
        numbers_.before.clear();
        numbers_.after.clear();
        for (const Instruction& instruction : before.instructions)
            numbers_.before.push_back(static_cast<std::uint32_t>(instruction.line));
        for (const Instruction& instruction : after.instructions)
            numbers_.after.push_back(static_cast<std::uint32_t>(instruction.line));
        if (numbers_.before == numbers_.after)
            return;
        byKey_.assign(after.instructions.begin(), after.instructions.end());
        std::ranges::sort(byKey_, {}, &Instruction::key);
        for (std::size_t position = 0; position < before.instructions.size(); ++position) {
            const std::uint32_t key = before.instructions[position].key;
            if (const auto found = std::ranges::lower_bound(byKey_, key, {}, &Instruction::key);
                found != byKey_.end() && found->key == key)
                numbers_.before[position] = static_cast<std::uint32_t>(found->line);
        }
    }

    void addInstructions(const Block& before, const Block& after, Sides<int> pair) {
        numberInstructions(before, after);
        walk(numbers_.before, numbers_.after, [&](Change change, int position) {
            DiffRow& row =
                diff_.rows.emplace_back(DiffRow{DiffRow::Kind::Instruction, change, pair, position});
            row.line = blockOn(row.side(), pair).instructions[position].line;
            if (change != Change::Same && isSameLevel())
                diff_.blocks[row.side()][pair[row.side()]].ownInstructions.push_back(position);
        });
    }

    Sides<const Snapshot*> snapshots_;
    StepDiff diff_;
    Sides<std::vector<std::uint32_t>> numbers_;
    std::vector<Instruction> byKey_;
};

} // namespace

StepDiff diffSteps(const Snapshot& before, const Snapshot& after) {
    return Differ(before, after).run();
}

} // namespace lanescope
