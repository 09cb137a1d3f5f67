#include "core/client/explain/divergence.h"

#include "core/client/explain/paths.h"

#include <algorithm>
#include <array>
#include <utility>

namespace lanescope {

std::string_view describe(DivergenceSource source) {
    using enum DivergenceSource;
    switch (source) {
    case WorkItemId: return "It is the work-item's own id in its workgroup.";
    case LaneCount: return "It counts the bits of its mask that lie below the lane.";
    case Atomic: return "It is an atomic update: the lanes take turns, and each may get another result.";
    case PrivateLoad: return "It loads from private memory, of which each lane has its own.";
    case FlatLoad:
        return "It loads through a flat pointer, which may reach private memory, of which each lane has its "
               "own.";
    case Call: return "It is the result of a call, and the analysis does not look into the callee.";
    case InlineAssembly: return "It is inline assembly whose result is not held to an SGPR.";
    case VectorRegister: return "It reads a vector register, which holds a value for each lane.";
    case Other: break;
    }
    return "The target says that this operation may give each lane another result.";
}

std::string_view nameOf(Cause cause) {
    return std::array{"source", "operand", "join", "temporal", "cycle"}[static_cast<int>(cause)];
}

/// A breadth-first search, so that each subject is reached by a shortest chain.
class Divergence::Spread {
public:
    explicit Spread(const Divergence& owner)
        : links(owner.firstNumbers_.back()), owner_(owner), snapshot_(owner.snapshot_),
          joinIsDone_(snapshot_.blocks.size()), exitIsDone_(snapshot_.cycles.size()),
          cycleIsDone_(snapshot_.cycles.size()) {}

    void reach(Link link) {
        Subject& subject = link.subject;
        if (subject.block != none && !snapshot_.at(subject).is(Instruction::Divergent))
            return;
        if (auto& known = links[owner_.numberOf(subject)]; !known)
            reached.push_back(known.emplace(link));
    }

    void run() {
        for (; done_ < reached.size(); ++done_) {
            const Subject subject = reached[done_].subject;
            if (subject.block == none)
                reachUsers(subject, snapshot_.divergentArguments[subject.instruction]);
            else if (snapshot_.at(subject).is(Instruction::Terminator))
                leaveBranch(subject);
            else
                for (const std::string_view name : owner_.values_.namesIn(subject).defined)
                    if (std::ranges::count(snapshot_.uniformResults, name) == 0)
                        reachUsers(subject, name);
        }
    }

    std::vector<std::optional<Link>> links;
    std::vector<Link> reached;

private:
    void reachUsers(Subject subject, std::string_view name) {
        for (const InstructionRef user : owner_.values_.usersOf(name))
            reach({user, Cause::Operand, subject, name});
    }

    template <typename Visit>
    void forInstructions(const std::vector<int>& blocks, const Visit& visit) const {
        for (const int block : blocks)
            for (int index = 0; index < snapshot_.blocks[block].instructions.size(); ++index)
                visit(InstructionRef{block, index}, snapshot_.blocks[block].instructions[index]);
    }

    void leaveBranch(Subject branch) {
        for (const int cycle : owner_.cyclesMadeDivergentBy(branch.block))
            if (!cycleIsDone_[cycle]) {
                cycleIsDone_[cycle] = 1;
                forInstructions(snapshot_.cycles[cycle].blocks,
                                [&](InstructionRef at, const Instruction& instruction) {
                                    if (!instruction.is(Instruction::Terminator))
                                        reach({at, Cause::Cycle, branch, {}, cycle});
                                });
            }
        for (const int join : snapshot_.blocks[branch.block].joins)
            if (!joinIsDone_[join]) {
                joinIsDone_[join] = 1;
                forInstructions({join}, [&](InstructionRef at, const Instruction& instruction) {
                    if (instruction.is(Instruction::Phi))
                        reach({at, Cause::Join, branch});
                });
            }
        for (const int cycle : owner_.cyclesLeftBy(branch.block))
            if (!exitIsDone_[cycle]) {
                exitIsDone_[cycle] = 1;
                forInstructions(snapshot_.cycles[cycle].blocks, [&](InstructionRef at, const Instruction&) {
                    for (const std::string_view name : owner_.values_.namesIn(at).defined)
                        for (const InstructionRef user : owner_.values_.usersOf(name))
                            if (!isInCycle(snapshot_, user.block, cycle))
                                reach({user, Cause::Temporal, branch, name, cycle});
                });
            }
    }

    const Divergence& owner_;
    const Snapshot& snapshot_;
    std::size_t done_ = 0;
    std::vector<char> joinIsDone_;
    std::vector<char> exitIsDone_;
    std::vector<char> cycleIsDone_;
};

Divergence::Divergence(const Values& values) : values_(values), snapshot_(values.snapshot) {
    firstNumbers_.push_back(snapshot_.divergentArguments.size());
    for (const Block& block : snapshot_.blocks)
        firstNumbers_.push_back(firstNumbers_.back() + block.instructions.size());
    Spread spread(*this);
    for (int argument = 0; argument < snapshot_.divergentArguments.size(); ++argument)
        spread.reach({{none, argument}});
    for (int block = 0; block < snapshot_.blocks.size(); ++block)
        for (int index = 0; index < snapshot_.blocks[block].instructions.size(); ++index)
            if (snapshot_.at({block, index}).is(Instruction::Source))
                spread.reach({{block, index}});
    spread.run();
    // Another build may have sources that ours has not. Each starts a chain, on that build's word.
    for (const int block : visitingOrder(snapshot_))
        for (int index = 0; index < snapshot_.blocks[block].instructions.size(); ++index) {
            spread.reach({{block, index}});
            spread.run();
        }
    links_ = std::move(spread.links);
}

/// The terminators of a machine block are one branch, and count as the last.
std::size_t Divergence::numberOf(Subject subject) const {
    if (subject.block == none)
        return subject.instruction;
    return snapshot_.at(subject).is(Instruction::Terminator)
               ? firstNumbers_[subject.block + 1] - 1
               : firstNumbers_[subject.block] + subject.instruction;
}

std::vector<int> Divergence::cyclesLeftBy(int branch) const {
    std::vector<int> cycles;
    for (const int exit : snapshot_.blocks[branch].divergentExits) {
        int outermost = none;
        for (int cycle = snapshot_.blocks[branch].cycle; cycle != none && !isInCycle(snapshot_, exit, cycle);
             cycle = snapshot_.cycles[cycle].parent)
            outermost = cycle;
        if (outermost != none && std::ranges::count(cycles, outermost) == 0)
            cycles.push_back(outermost);
    }
    return cycles;
}

std::vector<int> Divergence::cyclesMadeDivergentBy(int branch) const {
    std::vector<int> cycles;
    for (const int join : snapshot_.blocks[branch].joins)
        for (int cycle = snapshot_.blocks[join].cycle; cycle != none;
             cycle = snapshot_.cycles[cycle].parent) {
            if (!snapshot_.cycles[cycle].assumedDivergent || std::ranges::count(cycles, cycle) > 0)
                continue;
            // Inside the cycle, paths that meet where all of them have to pass do no harm.
            const auto isUnavoidable = [&](int block) {
                return block != join && !reachesAvoiding(snapshot_, 0, block)[join];
            };
            if (!isInCycle(snapshot_, branch, cycle) ||
                (!isUnavoidable(branch) && !isUnavoidable(snapshot_.cycles[cycle].entries.front())))
                cycles.push_back(cycle);
        }
    return cycles;
}

std::vector<int> Divergence::branchesLeaving(int cycle) const {
    std::vector<int> branches;
    for (const int block : snapshot_.cycles[cycle].blocks)
        if (std::ranges::count(cyclesLeftBy(block), cycle) > 0)
            branches.push_back(block);
    std::ranges::sort(branches);
    return branches;
}

std::vector<int> Divergence::branchesTangling(int cycle) const {
    std::vector<int> branches;
    for (const bool isInside : {false, true})
        for (int block = 0; block < snapshot_.blocks.size() && branches.empty(); ++block)
            if (isInCycle(snapshot_, block, cycle) == isInside &&
                std::ranges::count(cyclesMadeDivergentBy(block), cycle) > 0)
                branches.push_back(block);
    return branches;
}

std::optional<Subject> Divergence::find(std::string_view name) const {
    if (name.starts_with('%'))
        name.remove_prefix(1);
    const std::string quoted = '"' + std::string(name) + '"';
    for (const std::string_view spelling : {name, std::string_view(quoted)}) {
        if (const InstructionRef definition = values_.definitionOf(spelling); definition.block != none)
            return definition;
        if (const auto argument = std::ranges::find(snapshot_.divergentArguments, spelling);
            argument != snapshot_.divergentArguments.end())
            return Subject{none, static_cast<int>(argument - snapshot_.divergentArguments.begin())};
        for (const auto member : {&Block::name, &Block::irName})
            if (const auto block = std::ranges::find(snapshot_.blocks, spelling, member);
                block != snapshot_.blocks.end() && !block->instructions.empty())
                return Subject{static_cast<int>(block - snapshot_.blocks.begin()),
                               static_cast<int>(block->instructions.size()) - 1};
    }
    return std::nullopt;
}

std::vector<Link> Divergence::chainOf(Subject subject) const {
    std::vector<Link> chain;
    for (const auto* link = &links_[numberOf(subject)]; *link; link = &links_[numberOf((*link)->parent)])
        if (chain.emplace_back(**link).cause == Cause::Source)
            break;
    return chain;
}

std::vector<Link> Divergence::effectsOf(Subject subject) const {
    Spread spread(*this);
    spread.reach({subject});
    spread.run();
    return {spread.reached.begin() + !spread.reached.empty(), spread.reached.end()};
}

std::string Divergence::textOf(Subject subject) const {
    return subject.block == none ? '%' + snapshot_.divergentArguments[subject.instruction]
                                 : std::string(snapshot_.text(snapshot_.at(subject)));
}

std::string Divergence::nameOf(Subject subject) const {
    if (subject.block == none)
        return textOf(subject);
    const std::string& block = snapshot_.blocks[subject.block].name;
    if (snapshot_.at(subject).is(Instruction::Terminator))
        return (snapshot_.at(subject).isBranch() ? "the branch of " : "the end of ") + block;
    const auto defined = values_.namesIn(subject).defined;
    return defined.empty() ? "an instruction of " + block : '%' + std::string(defined.front());
}

std::string Divergence::variableOf(Subject subject) const {
    const std::string value = snapshot_.variables.empty() ? "" : nameOf(subject);
    const auto found = std::ranges::find_if(
        snapshot_.variables, [&](const SourceVariable& each) { return '%' + each.value == value; });
    return found == snapshot_.variables.end() ? "" : found->name;
}

std::string Divergence::describe(const Link& link) const {
    const std::string value = '%' + std::string(link.value);
    const std::string cycle =
        link.cycle == none
            ? ""
            : "the cycle at " + snapshot_.blocks[snapshot_.cycles[link.cycle].entries.front()].name;
    switch (link.cause) {
    case Cause::Operand:
        return (snapshot_.at(link.subject).isBranch() ? "It goes by " : "It uses ") + value + '.';
    case Cause::Join: return "It is a phi where lanes meet again that parted at " + nameOf(link.parent) + '.';
    case Cause::Temporal:
        return "It uses " + value + " outside " + cycle +
               ", which lanes leave in different iterations because of " + nameOf(link.parent) + '.';
    case Cause::Cycle:
        return "It is in " + cycle + ", which is assumed divergent because of " + nameOf(link.parent) + '.';
    case Cause::Source: break;
    }
    if (link.subject.block == none)
        return "It is an argument of a function that is not a kernel, so each lane may pass its own.";
    return snapshot_.at(link.subject).is(Instruction::Source)
               ? std::string(lanescope::describe(snapshot_.at(link.subject).source))
               : "The analysis calls it divergent for a reason that this step does not show.";
}

} // namespace lanescope
