#include "core/client/explain/reasons.h"

#include "core/client/diff/mask_roles.h"
#include "core/client/diff/plain_mir.h"
#include "core/client/diff/step_diff.h"
#include "core/client/explain/redirected_edges.h"
#include "core/model/wording.h"

#include <algorithm>
#include <set>

namespace lanescope {
namespace {

using Topic = Reason::Topic;

constexpr std::size_t maxListed = 6;

class Writer {
public:
    Writer(const Values& values, const Divergence& divergence, int block, const OtherSteps& others)
        : values_(values), snapshot_(values.snapshot), divergence_(divergence), index_(block),
          block_(snapshot_.blocks[block]), others_(others) {}

    std::vector<Reason> run() {
        if (block_.role != Role::Original)
            explainMaking();
        explainJoin();
        for (int cycle = block_.cycle, shown = 0; cycle != none && shown < 2;
             cycle = snapshot_.cycles[cycle].parent) {
            shown += snapshot_.cycles[cycle].assumedDivergent || snapshot_.cycles[cycle].divergentExit;
            if (snapshot_.cycles[cycle].assumedDivergent)
                explainAssumedDivergence(cycle);
            if (snapshot_.cycles[cycle].divergentExit)
                explainExit(cycle);
        }
        explainMarks();
        explainMaskOps();
        explainConvergence();
        return std::move(reasons_);
    }

private:
    Reason& begin(Topic topic) { return reasons_.emplace_back(Reason{topic}); }

    template <typename... Parts>
    void say(const Parts&... parts) {
        (reasons_.back().text.emplace_back(parts), ...);
    }

    template <typename Items, typename Say>
    void sayEach(const Items& items, const Say& sayOne) {
        std::size_t count = 0;
        for (const auto& item : items) {
            if (count == maxListed)
                return say(" and " + std::to_string(items.size() - count) + " more");
            if (count > 0)
                say(count + 1 == items.size() ? " and " : ", ");
            sayOne(item);
            ++count;
        }
    }

    template <typename Items>
    void sayAll(const Items& items) {
        sayEach(items, [&](const auto& item) { say(item); });
    }

    /// A block of another step, as a link if this step has it too.
    Reason::Part partFor(const Block& block) const {
        const int here = snapshot_.find(block.id);
        return here == none ? Reason::Part(block.name) : here;
    }

    /// Before and after the first step of that pass that fits.
    template <typename Fits>
    std::optional<Sides<Snapshot>> stepOf(std::string_view pass, const Fits& fits) const {
        const FunctionTrace* function = others_.function;
        for (int step = 1; function && step < function->stepCount(); ++step)
            if (others_.trace->pass(*function, step).name == pass && function->changed(step) &&
                function->snapshotAfter(step) && function->snapshotAfter(step - 1))
                if (Snapshot after = function->snapshotAfter(step).unpack(); fits(after))
                    return Sides<Snapshot>{function->snapshotAfter(step - 1).unpack(), std::move(after)};
        return std::nullopt;
    }

    void explainMaking() {
        begin(Topic::Made);
        say("Made by " + block_.madeBy + '.');
        if (block_.role == Role::UnifiedExit)
            return say(" Lanes wait here for each other, so that the function has one way out.");
        if (block_.role == Role::Added)
            return;
        const auto making =
            stepOf(block_.madeBy, [&](const Snapshot& after) { return after.find(block_.id) != none; });
        const Snapshot& made = making ? making->after : snapshot_;
        if (made.level != Level::Ir)
            return;
        const std::vector<RedirectedEdge> redirectedEdges =
            edgesRedirectedThrough(made, made.find(block_.id), making ? &making->before : nullptr);
        std::set<std::pair<int, int>> edges;
        std::map<std::string_view, std::array<std::set<std::pair<int, int>>, 2>> meanings;
        for (const RedirectedEdge& redirected : redirectedEdges) {
            edges.emplace(redirected.from, redirected.to);
            for (const auto& [name, value] : redirected.predicates)
                meanings[name][value].emplace(redirected.from, redirected.to);
        }
        if (edges.empty())
            return;
        say(edges.size() == 1 ? " It stands for the edge " : " It stands for the edges ");
        sayEach(edges, [&](const auto& edge) {
            say(partFor(made.blocks[edge.first]), " → ", partFor(made.blocks[edge.second]));
        });
        say(".");
        for (std::size_t count = 0; const auto& [name, lanes] : meanings) {
            if (count++ == 3)
                break;
            const bool isTrue = !lanes[true].empty();
            say("\n%" + std::string(name) +
                (isTrue ? " is true for lanes that came " : " is false for lanes that came "));
            sayEach(lanes[isTrue], [&](const auto& edge) {
                say("from ", partFor(made.blocks[edge.first]), ", bound for ",
                    partFor(made.blocks[edge.second]));
            });
            say(".");
        }
        if (!meanings.empty() &&
            made.blocks[made.find(block_.id)].instructions.front().line !=
                (block_.instructions.empty() ? LineId() : block_.instructions.front().line))
            say("\nThe phis are named as " + block_.madeBy + " left them.");
    }

    void explainJoin() {
        const std::vector<int> branches = snapshot_.joinedBranches()[index_];
        if (branches.empty())
            return;
        begin(Topic::Join).paths = disjointPaths(snapshot_, branches.back(), {index_});
        say("Lanes part at ", branches.back());
        if (const std::vector<Path> paths = reasons_.back().paths; !paths.empty()) {
            const auto way = [&](const Path& path) {
                path.size() == 2 ? say("directly") : say("by ", path[1]);
            };
            say(" and meet here, some ");
            way(paths[0]);
            say(" and some ");
            way(paths[1]);
        } else {
            say(", and the analysis takes it that they may meet here");
        }
        say(". A phi here can give them different values, even if all that it chooses from is uniform.");
        if (branches.size() > 1) {
            say(" It is also the join of ");
            sayAll(std::vector(branches.begin(), branches.end() - 1));
            say(".");
        }
    }

    void explainAssumedDivergence(int index) {
        const Cycle& cycle = snapshot_.cycles[index];
        const std::vector<int> branches = divergence_.branchesTangling(index);
        begin(Topic::AssumedDivergent).blocks = cycle.entries;
        say("The cycle can be entered at ");
        sayAll(cycle.entries);
        say(".");
        if (!branches.empty()) {
            const std::vector<Path> paths = reasons_.back().paths =
                disjointPaths(snapshot_, branches.front(), cycle.entries);
            say(" Lanes part at ", branches.front());
            paths.empty() ? say(" and meet again inside it.")
                          : say(", and may reach it at ", paths[0].back(), " and at ", paths[1].back(), ".");
        }
        say(" No one block starts an iteration for all of them, so LLVM calls the cycle's values divergent.");
        std::vector<std::string> uniform;
        for (const int block : cycle.blocks)
            for (int each = 0; each < snapshot_.blocks[block].instructions.size(); ++each)
                if (const auto names = values_.namesIn({block, each}).defined;
                    !names.empty() &&
                    !snapshot_.at({block, each}).is(Instruction::Divergent | Instruction::Terminator))
                    uniform.push_back('%' + std::string(names.front()));
        if (uniform.empty())
            return;
        say(" Only ");
        sayAll(uniform);
        say(uniform.size() == 1 ? " stays uniform, as the target says that it always is."
                                : " stay uniform, as the target says that they always are.");
    }

    void explainExit(int index) {
        const std::vector<int> branches = divergence_.branchesLeaving(index);
        begin(Topic::DivergentExit).blocks = branches;
        say("Lanes leave the cycle at ", snapshot_.cycles[index].entries.front(), " in different iterations");
        if (!branches.empty()) {
            say(branches.size() == 1 ? ", because of the branch of " : ", because of the branches of ");
            sayAll(branches);
        }
        std::set<std::string> values;
        for (const TemporalDivergence& each : snapshot_.temporal)
            if (each.cycle == index && !snapshot_.at(each.definition).is(Instruction::Divergent))
                values.insert('%' + each.value);
        if (values.empty())
            return say(". Each takes along the values of its own last iteration; none that is used "
                       "afterwards was uniform inside.");
        say(". Afterwards ");
        sayAll(values);
        say(values.size() == 1 ? " differs by lane, though it is uniform inside."
                               : " differ by lane, though they are uniform inside.");
    }

    void explainMarks() {
        const unsigned marks = block_.branchMarks();
        const auto effect = [&](const char* onBranch) {
            return block_.successors.size() > 1 ? onBranch : " With one successor, the mark changes nothing.";
        };
        if (block_.marksDisagree()) {
            begin(Topic::Disagreement);
            say("The branch carries !" + joined(markNames(marks), " and !") +
                ", but the analysis calls it divergent. " +
                ((marks & Instruction::StructurizerUniform) != 0
                     ? "si-annotate-control-flow trusts !structurizecfg.uniform: no lanes are masked here, "
                       "and the whole wave goes one way. That is wrong for any lane that wanted the other."
                     : "si-annotate-control-flow goes by the analysis, and adds mask operations all the "
                       "same."));
        }
        if (marks & Instruction::StructurizerUniform) {
            begin(Topic::StructurizerMark);
            say(setBy(Instruction::StructurizerUniform, "structurizecfg") +
                " It says that the branches directly in this region were uniform, so that it needs no Flow "
                "blocks." +
                effect(" si-annotate-control-flow trusts it and adds no mask operations, and instruction "
                       "selection may branch on SCC."));
        }
        if (marks & Instruction::AmdgpuUniform) {
            begin(Topic::AmdgpuMark);
            say(setBy(Instruction::AmdgpuUniform, "amdgpu-annotate-uniform") +
                " It says that all lanes go the same way." +
                effect(" Only instruction selection reads it, and may then branch on SCC. "
                       "si-annotate-control-flow asks the analysis itself."));
        }
    }

    std::string setBy(unsigned mark, const std::string& pass) const {
        if (others_.function && others_.function->snapshotAfter(0)) {
            const Snapshot input = others_.function->snapshotAfter(0).unpack();
            if (const int block = input.find(block_.id);
                block != none && (input.blocks[block].branchMarks() & mark) != 0)
                return "The input has this mark already; as a rule, " + pass + " sets it.";
        }
        return "Set by " + pass + '.';
    }

    /// The mask operations that hand a mask to this one or take one from it.
    std::vector<InstructionRef> partnersOf(InstructionRef start) const {
        std::vector<InstructionRef> partners;
        std::set<std::pair<int, int>> seen{{start.block, start.instruction}};
        for (std::vector pending{start}; !pending.empty();) {
            const InstructionRef at = pending.back();
            pending.pop_back();
            LocalNames names = values_.namesIn(at);
            // A condition comes first, and is no mask.
            if (const MaskOp op = snapshot_.at(at).maskOp;
                op == MaskOp::If || (op == MaskOp::IfBreak && names.used.size() > 1))
                names.used.erase(names.used.begin(),
                                 op == MaskOp::If ? names.used.end() : names.used.begin() + 1);
            std::vector<InstructionRef> neighbours;
            neighbours.reserve(names.used.size());
            for (const std::string_view name : names.used)
                neighbours.push_back(values_.definitionOf(name));
            for (const std::string_view name : names.defined)
                std::ranges::copy(values_.usersOf(name), std::back_inserter(neighbours));
            for (const InstructionRef next : neighbours) {
                if (next.block == none || !seen.emplace(next.block, next.instruction).second)
                    continue;
                const bool isOperation = snapshot_.at(next).maskOp != MaskOp::None;
                if (isOperation)
                    partners.push_back(next);
                if (isOperation || snapshot_.at(next).is(Instruction::PassesOnMask))
                    pending.push_back(next);
            }
        }
        return partners;
    }

    void explainRole(const MaskRole& each) {
        const std::string keeper = each.mask.empty() ? "" : "; " + each.mask;
        switch (each.role) {
        case MaskOp::If:
            say("keeps the lanes whose condition holds", keeper,
                each.mask.empty() ? "." : " remembers those that wait.");
            break;
        case MaskOp::Else: say("turns to the lanes that waited", keeper, " remembers those that ran."); break;
        case MaskOp::IfBreak: say("adds the lanes that leave in this iteration to ", each.mask, "."); break;
        case MaskOp::Loop:
            say("switches off the lanes in ", each.mask, ", which are done. The others go round again.");
            break;
        default: say("switches the lanes in ", each.mask, " on again."); break;
        }
        if (each.restoredBy.block == none)
            return;
        say(" They come back at ", std::string(opcodeIn(snapshot_.textAt(each.restoredBy))), " in ",
            each.restoredBy.block, ".");
        reasons_.back().blocks.push_back(each.restoredBy.block);
        reasons_.back().restorers.emplace_back(each.at.instruction, each.restoredBy);
    }

    /// Gives false if the block has no lowered mask operation.
    bool explainMaskRoles() {
        bool hasAny = false;
        for (const MaskRole& each : findMaskRoles(snapshot_)) {
            if (each.at.block != index_)
                continue;
            if (std::exchange(hasAny, true))
                say("\n");
            else
                begin(Topic::MaskOp);
            say(std::string(nameOf(each.role)), ": ", std::string(opcodeIn(snapshot_.textAt(each.at))), " ");
            explainRole(each);
        }
        return hasAny;
    }

    void explainMaskOps() {
        static constexpr std::array meanings{
            "",
            "if keeps the lanes whose condition holds, and saves the others.",
            "else swaps: the lanes that waited run, and those that ran wait.",
            "if.break adds the lanes that leave in this iteration to those that have left.",
            "loop switches off the lanes that have left, and goes round again while any remain.",
            "end.cf switches the saved lanes on again.",
            "exec has a bit for each lane, and a lane does nothing while its bit is 0."};
        if (explainMaskRoles())
            return;
        std::set<MaskOp> told;
        for (int index = 0; index < block_.instructions.size(); ++index) {
            const MaskOp op = block_.instructions[index].maskOp;
            if (op == MaskOp::None)
                continue;
            if (told.empty())
                begin(Topic::MaskOp);
            if (told.insert(op).second)
                say(told.size() == 1 ? "" : "\n", meanings[static_cast<int>(op)]);
            if (op == MaskOp::ExecWrite) {
                reasons_.back().code.emplace_back(snapshot_.text(block_.instructions[index]));
            } else if (const auto partners = partnersOf({index_, index}); !partners.empty()) {
                say(" It goes with ");
                sayEach(partners, [&](InstructionRef at) {
                    say(std::string(nameOf(snapshot_.at(at).maskOp)) + " in ", at.block);
                    reasons_.back().blocks.push_back(at.block);
                });
                say(".");
            }
        }
        if (!told.empty() && !told.contains(MaskOp::ExecWrite))
            addLowering();
    }

    void addLowering() {
        const auto lowering = stepOf("si-lower-control-flow", [](const Snapshot&) { return true; });
        const StepDiff diff = lowering ? diffSteps(lowering->before, lowering->after) : StepDiff();
        for (std::size_t index = 0; index < diff.blocks.after.size(); ++index)
            if (const Block& block = lowering->after.blocks[index]; block.origin == block_.origin)
                for (const int added : diff.blocks.after[index].ownInstructions)
                    reasons_.back().code.emplace_back(lowering->after.text(block.instructions[added]));
        if (!reasons_.back().code.empty())
            say("\nsi-lower-control-flow makes this of it:");
    }

    void explainConvergence() {
        std::vector<std::string> code;
        for (const Instruction& instruction : block_.instructions)
            if (instruction.is(Instruction::Convergent))
                code.emplace_back(snapshot_.text(instruction));
        if (code.empty())
            return;
        begin(Topic::Convergent).code = code;
        say("What it does may depend on which lanes run it together, so no pass may change that set of "
            "lanes. ");
        block_.cycle == none ? say("Outside any cycle, it runs once for all lanes that come here, if they "
                                   "meet as early as they can.")
                             : say("In the cycle at ", snapshot_.cycles[block_.cycle].entries.front(),
                                   ", it runs once for the lanes that come here in each iteration.");
    }

    const Values& values_;
    const Snapshot& snapshot_;
    const Divergence& divergence_;
    int index_;
    const Block& block_;
    const OtherSteps& others_;
    std::vector<Reason> reasons_;
};

} // namespace

std::string Reason::plainText(const Snapshot& snapshot) const {
    std::string plain;
    for (const Part& part : text)
        plain += part.index() == 0 ? std::get<std::string>(part) : snapshot.blocks[std::get<int>(part)].name;
    return plain;
}

std::string_view titleOf(Topic topic) {
    return std::array{
        "Added block",     "Join block",   "Assumed divergent", "Divergent exit", "!structurizecfg.uniform",
        "!amdgpu.uniform", "Disagreement", "Exec mask",         "Convergent"}[static_cast<int>(topic)];
}

std::vector<Reason> reasonsFor(const Values& values, const Divergence& divergence, int block,
                               const OtherSteps& others) {
    return Writer(values, divergence, block, others).run();
}

} // namespace lanescope
