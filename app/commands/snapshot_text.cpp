#include "app/commands/snapshot_output.h"
#include "core/model/wording.h"

#include <format>

namespace lanescope {
namespace {

void printFunctionFacts(std::ostream& out, const Snapshot& snapshot) {
    if (!snapshot.invalid.empty())
        out << "; INVALID IR, so there are no facts: "
            << snapshot.invalid.substr(0, snapshot.invalid.find('\n')) << '\n';
    else if (snapshot.blocks.empty())
        out << "; the function was deleted\n";
    else if (!snapshot.caveat.empty())
        out << "; " << snapshot.caveat << '\n';
    else if (!snapshot.hasUniformity)
        out << "; uniformity no longer applies: the code is not in SSA form\n";
    if (!snapshot.divergentArguments.empty())
        out << "; divergent arguments: " << joined(snapshot.divergentArguments) << '\n';
    for (const Cycle& cycle : snapshot.cycles)
        out << "; " << std::string(2 * (cycle.depth - 1), ' ') << "cycle entered at "
            << joined(blockNames(snapshot, cycle.entries)) << " (" << joined(describe(cycle))
            << "): " << joined(blockNames(snapshot, cycle.blocks), " ") << '\n';
    for (const TemporalDivergence& each : snapshot.temporal)
        out << "; temporal divergence: %" << each.value << " leaves the cycle at "
            << snapshot.blocks[snapshot.cycles[each.cycle].entries.front()].name << " and is used in "
            << snapshot.blocks[each.use.block].name << '\n';
}

std::vector<std::string> blockFacts(const Snapshot& snapshot, const Block& block,
                                    const std::vector<int>& joinedHere) {
    std::vector<std::string> facts;
    const auto list = [&](const char* lead, const std::vector<int>& blocks) {
        if (!blocks.empty())
            facts.push_back(lead + joined(blockNames(snapshot, blocks)));
    };
    if (!block.irName.empty())
        facts.push_back("from " + block.irName);
    if (block.role != Role::Original)
        facts.push_back(std::string(nameOf(block.role)) + " made by " + block.madeBy);
    list("join of ", joinedHere);
    if (block.divergentBranch)
        facts.emplace_back("divergent branch");
    list("joins at ", block.joins);
    list("divergent exit to ", block.divergentExits);
    if (block.marksDisagree())
        facts.push_back("DISAGREEMENT: marked !" + joined(markNames(block.branchMarks()), " and !"));
    return facts;
}

} // namespace

void printSnapshot(std::ostream& out, const Snapshot& snapshot) {
    printFunctionFacts(out, snapshot);
    for (const LineId line : snapshot.header)
        out << snapshot.lines[line] << '\n';
    const auto joinedBranches = snapshot.joinedBranches();
    for (std::size_t index = 0; index < snapshot.blocks.size(); ++index) {
        const Block& block = snapshot.blocks[index];
        const std::string facts = joined(blockFacts(snapshot, block, joinedBranches[index]), "; ");
        out << (index == 0 ? "" : "\n") << block.name << ':' << (facts.empty() ? "" : "  ; ") << facts
            << '\n';
        const char* indent = snapshot.hasUniformity ? "             " : "  ";
        for (const LineId line : block.preamble)
            out << indent << snapshot.lines[line] << '\n';
        for (auto live = block.liveRegisters.begin(); const Instruction& instruction : block.instructions)
            out << (block.liveRegisters.empty() ? "" : std::format("  {:14}", describe(*live++)))
                << (instruction.is(Instruction::Divergent) ? "  DIVERGENT  " : indent)
                << snapshot.text(instruction)
                << (instruction.is(Instruction::Convergent) ? "  ; convergent\n" : "\n");
    }
    for (const LineId line : snapshot.footer)
        out << snapshot.lines[line] << '\n';
}

} // namespace lanescope
