#include "core/client/profile/cost_report.h"

#include "core/client/profile/claims.h"

#include <algorithm>
#include <map>
#include <set>

namespace lanescope {
namespace {

/// Sums instructions up in one row for each key.
template <typename Key>
class Rows {
public:
    explicit Rows(const std::vector<int>& rowOfBranch, int waveSize)
        : rowOfBranch_(rowOfBranch), waveSize_(waveSize) {}

    CostRow& add(const Key& key, const CountedInstruction& counted, const CodePlace& place) {
        const auto [found, isNew] = rows_.try_emplace(key);
        CostRow& row = found->second;
        if (isNew)
            row.place = place;
        row.cost.add(counted, waveSize_);
        for (const auto& [instruction, slots] : counted.idle) {
            const int branch = instruction == none ? none : rowOfBranch_[instruction];
            const auto cause = std::ranges::find(row.causes, branch, &Charge::branch);
            (cause == row.causes.end() ? row.causes.emplace_back(branch) : *cause).slots += slots;
        }
        return row;
    }

    std::vector<CostRow> costliestFirst() && {
        std::vector<CostRow> rows;
        for (auto& [key, row] : rows_)
            std::ranges::stable_sort(rows.emplace_back(std::move(row)).causes, std::greater(),
                                     &Charge::slots);
        std::ranges::stable_sort(rows, std::greater(), [](const CostRow& row) {
            return std::pair(row.cost.idleSlots, row.cost.instructions);
        });
        return rows;
    }

private:
    const std::vector<int>& rowOfBranch_;
    int waveSize_;
    std::map<Key, CostRow> rows_;
};

class Summation {
public:
    explicit Summation(CostReport& report)
        : report_(report), profile_(*report.profile), snapshot_(report.snapshot),
          rowOfBranch_(profile_.instructions.size(), none) {}

    void addBranches() {
        std::vector<std::uint64_t> charged(profile_.instructions.size());
        for (const CountedInstruction& counted : profile_.instructions)
            for (const auto& [branch, slots] : counted.idle)
                (branch == none ? report_.unchargedSlots : charged[branch]) += slots;
        std::vector<int> order;
        for (int index = 0; index < std::ssize(charged); ++index)
            if (charged[index] > 0 ||
                profile_.instructions[index].decision != CountedInstruction::Decision::None)
                order.push_back(index);
        std::ranges::stable_sort(order, std::greater(), [&](int index) {
            return std::pair(charged[index], profile_.instructions[index].diverged);
        });
        for (const int index : order) {
            const CountedInstruction& counted = profile_.instructions[index];
            rowOfBranch_[index] = static_cast<int>(report_.branches.size());
            BranchCost& branch = report_.branches.emplace_back(
                BranchCost{placeOf(counted), counted.decision != CountedInstruction::Decision::Uniform,
                           counted.issued, counted.diverged, charged[index]});
            if (const InstructionRef at = branch.place.at; at.block != none) {
                branch.place.line = snapshot_.lineNear(at);
                if (snapshot_.hasUniformity && snapshot_.level == Level::Ir)
                    branch.isDivergent = snapshot_.blocks[at.block].divergentBranch;
            }
        }
    }

    void addRows() {
        Rows<std::pair<std::string, int>> lines(rowOfBranch_, profile_.waveSize);
        Rows<int> blocks(rowOfBranch_, profile_.waveSize);
        Rows<int> loops(rowOfBranch_, profile_.waveSize);
        Rows<std::pair<std::string, bool>> functions(rowOfBranch_, profile_.waveSize);
        std::vector<std::uint64_t> visits(snapshot_.blocks.size());
        for (const CountedBlock& block : profile_.blocks)
            if (block.function == 0 && block.index >= 0 && block.index < std::ssize(visits))
                visits[block.index] = block.visits;
        bool hasLines = false;
        for (const CountedInstruction& counted : profile_.instructions) {
            const CodePlace place = placeOf(counted);
            report_.total.add(counted, profile_.waveSize);
            if (counted.issued == 0)
                continue;
            hasLines |= place.line != 0;
            if (CostRow& line = lines.add({place.line == 0 ? "" : place.file, place.line}, counted, place);
                counted.issued > line.visits)
                std::tie(line.place, line.visits) = std::pair(place, counted.issued);
            CostRow& block = blocks.add(counted.block, counted, place);
            block.name = place.block;
            block.visits = profile_.blocks[counted.block].visits;
            block.place.line = block.place.line == 0 ? place.line : block.place.line;
            if (counted.memory.cached + counted.memory.inLds > 0)
                report_.accesses.push_back({place, counted.name, counted.memory});
            if (!place.callee.empty())
                functions.add({place.callee, false}, counted, place).name = place.callee;
            if (place.at.block == none)
                continue;
            for (int cycle = snapshot_.blocks[place.at.block].cycle; cycle != none;
                 cycle = snapshot_.cycles[cycle].parent) {
                const int header = snapshot_.cycles[cycle].entries.front();
                CostRow& loop = loops.add(cycle, counted, place);
                loop.name = snapshot_.blocks[header].name;
                loop.visits = visits[header];
                loop.place.line = loop.place.line == 0 ? place.line : loop.place.line;
            }
            addInlinedCalls(counted, place, functions);
        }
        if (hasLines)
            report_.lines = std::move(lines).costliestFirst();
        report_.blocks = std::move(blocks).costliestFirst();
        report_.loops = std::move(loops).costliestFirst();
        report_.functions = std::move(functions).costliestFirst();
        std::ranges::stable_sort(report_.accesses, std::greater(), [](const AccessCost& each) {
            const MemoryCounts& counts = each.counts;
            return std::pair(counts.cacheLines - counts.leastCacheLines + counts.bankConflicts,
                             counts.cacheLines + counts.inLds);
        });
    }

private:
    CodePlace placeOf(const CountedInstruction& counted) const {
        const CountedBlock& block = profile_.blocks[counted.block];
        const ProfiledFunction& function = profile_.functions[block.function];
        if (const InstructionRef at{block.index, counted.index};
            block.function == 0 && !snapshot_.textAt(at).empty())
            return {snapshot_.sourceFile, static_cast<int>(snapshot_.at(at).sourceLine), block.name, "", at};
        return {function.sourceFile, counted.line, block.name, block.function == 0 ? "" : function.name};
    }

    void addInlinedCalls(const CountedInstruction& counted, CodePlace place,
                         Rows<std::pair<std::string, bool>>& functions) const {
        std::set<std::string_view> names; // a function may have been inlined into itself
        for (int index = snapshot_.at(place.at).inlinedCall; index != none;
             index = snapshot_.inlinedCalls[index].parent) {
            const InlinedCall& call = snapshot_.inlinedCalls[index];
            place.line = static_cast<int>(call.line);
            if (!names.insert(call.callee).second)
                continue;
            CostRow& row = functions.add({call.callee, true}, counted, place);
            row.name = call.callee;
            row.isInlined = true;
        }
    }

    CostReport& report_;
    const Profile& profile_;
    const Snapshot& snapshot_;
    std::vector<int> rowOfBranch_; ///< For each counted instruction.
};

} // namespace

void Cost::add(const CountedInstruction& counted, int waveSize) {
    instructions += counted.issued;
    byKind[std::to_underlying(counted.kind)] += counted.issued;
    if (!isVector(counted.kind))
        return;
    activeSlots += counted.activeLanes;
    idleSlots += counted.issued * waveSize - counted.activeLanes;
}

double Cost::utilisation() const {
    return idleSlots == 0 ? 1
                          : static_cast<double>(activeSlots) / static_cast<double>(activeSlots + idleSlots);
}

CostReport::CostReport(const Trace& trace, const FunctionTrace& profiled)
    : profile(profiled.profile()), function(profiled.info()), step(trace.selectorOf(profiled, profile->step)),
      snapshot(profiled.snapshotAfter(profile->step).unpack()), resources(profiled.resources()) {
    Summation summation(*this);
    summation.addBranches();
    summation.addRows();
    const Snapshot claimed =
        profile->claimsStep == none ? Snapshot() : profiled.snapshotAfter(profile->claimsStep).unpack();
    if (claimed.hasUniformity)
        claimsStep = trace.selectorOf(profiled, profile->claimsStep);
    addChainsAndClaims(*this, claimed);
}

} // namespace lanescope
