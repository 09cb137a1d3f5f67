#include "core/client/explain/pass_notes.h"

#include "core/model/step_selector.h"

namespace lanescope {
namespace {

constexpr PassNote notes[] = {
    {"simplifycfg", "Merges, removes and threads blocks, and turns small branches into selects.",
     "Nothing. It must keep the lanes of each convergent operation together."},
    {"loop-simplify", "Gives each loop one block to enter from, one back edge, and exit blocks of its own.",
     "Nothing."},
    {"lcssa",
     "Puts a phi at a loop's exit for each value that is used after the loop. Temporal divergence then "
     "shows at those phis.",
     "Nothing."},
    {"codegenprepare",
     "Readies the IR for selection, which sees one block at a time. It also removes empty blocks.",
     "Nothing."},
    {"lower-switch",
     "Turns each switch into a tree of two-way branches, the only kind that the structurizer knows.",
     "Nothing."},
    {"unreachableblockelim", "Deletes the blocks that no path reaches.", "Nothing."},
    {"flatten-cfg", "Merges nested conditions into one, so that fewer branches need a mask.", "Nothing."},
    {"sink",
     "Moves instructions down into the blocks that use them, so that fewer values have to cross Flow "
     "blocks.",
     "Nothing."},
    {"amdgpu-unify-divergent-exit-nodes",
     "Sends lanes that return at different places to one return, and gives an endless loop a way out "
     "that is never taken.",
     "The uniformity analysis. Returns that only uniform branches lead to are left as they are."},
    {"fix-irreducible",
     "Gives each cycle that has several entries a single one: guard blocks that send each lane on to the "
     "entry it wanted.",
     "Branches only, so lower-switch."},
    {"order-inside-loop",
     "Is Lanescope's, not LLVM's: it gives an exit block an edge back to its loop's header that is never "
     "taken, so that the structurizer orders it inside.",
     "A block that only its loop leads to."},
    {"unify-loop-exits",
     "Gives each loop one exit: guard blocks that send each lane on to the exit it wanted.",
     "Loops with one entry, so fix-irreducible."},
    {"structurizecfg",
     "Puts the blocks into one order, with Flow blocks between them, so that a wave can run each side of "
     "a branch in turn.",
     "lower-switch, fix-irreducible and unify-loop-exits, and a function with one exit."},
    {"amdgpu-annotate-uniform",
     "Marks the branches and load addresses that the analysis finds uniform with !amdgpu.uniform, for "
     "instruction selection.",
     "The final graph, so structurizecfg."},
    {"si-annotate-control-flow",
     "Surrounds each divergent branch with calls that say how the exec mask changes: if, else, if.break, "
     "loop and end.cf.",
     "structurizecfg, and the uniformity analysis. Of the marks, it reads only !structurizecfg.uniform."},
    {"amdgpu-rewrite-undef-for-phi",
     "Replaces a phi that is uniform only because its other inputs are undefined by its one real input.",
     "structurizecfg, which makes such phis."},
    {"amdgpu-isel",
     "Selects machine instructions: scalar ones for what is uniform, vector ones for what is divergent. "
     "The mask calls become SI_IF and its kin.",
     "si-annotate-control-flow and lcssa."},
    {"irtranslator",
     "Starts GlobalISel: each IR instruction becomes a generic one, on registers that have types but no "
     "banks.",
     "si-annotate-control-flow."},
    {"legalizer",
     "Splits or widens what the target has no instruction for. The calls if, else and loop become SI_IF and "
     "its kin.",
     "irtranslator."},
    {"amdgpu-global-isel-divergence-lowering",
     "Turns divergent truth values at phis into masks, and merges them by exec.",
     "The uniformity analysis, on machine code."},
    {"regbankselect",
     "Decides for each value whether one SGPR holds it for the wave, or a VGPR for each lane. It puts a "
     "loop around an instruction that needs a divergent operand in an SGPR.",
     "legalizer."},
    {"amdgpu-regbankselect",
     "Gives uniform values the scalar bank and divergent ones the vector bank, as the uniformity "
     "analysis says.",
     "legalizer."},
    {"instruction-select", "Picks the scalar or the vector instruction for each generic one, by its banks.",
     "regbankselect."},
    {"si-fix-sgpr-copies",
     "No instruction copies a VGPR into an SGPR. So this makes the users vector instructions, or reads "
     "the first lane.",
     "amdgpu-isel."},
    {"finalize-isel",
     "Expands pseudo instructions. A divergent index into registers becomes a loop over its different "
     "values.",
     "si-fix-sgpr-copies."},
    {"early-machinelicm",
     "Moves what does not change out of loops. It must leave what depends on exec where it is.",
     "Machine code in SSA form."},
    {"machinelicm",
     "Moves what does not change out of loops, now with physical registers. It may split an edge to make "
     "room.",
     "Registers to be allocated."},
    {"machine-cse",
     "Reuses an earlier result. That of a vector comparison depends on exec, so it is kept apart.",
     "Machine code in SSA form."},
    {"machine-sink",
     "Moves instructions down to their uses. One that reads an SGPR must not leave a loop whose lanes "
     "exit at different times.",
     "The cycles, and their divergent exits."},
    {"si-fold-operands", "Puts constants and SGPRs straight into the instructions that use copies of them.",
     "Machine code in SSA form."},
    {"gcn-dpp-combine",
     "Folds a move across lanes into the instruction that uses it, if exec does not change between them.",
     "Machine code in SSA form."},
    {"si-peephole-sdwa", "Folds shifts and masks into operands that select a byte or a half.",
     "Machine code in SSA form."},
    {"phi-node-elimination",
     "Replaces each phi by copies in its predecessors. A copy of a VGPR reaches only the lanes that are "
     "on, which is how the sides merge.",
     "si-opt-vgpr-liverange."},
    {"register-coalescer", "Gives both ends of a copy one register, so that the copy can go.",
     "Phis to be gone, so phi-node-elimination."},
    {"greedy",
     "Allocates registers: first SGPRs, then those of the whole wave, then VGPRs. In a join block, its "
     "copies and reloads belong after exec is restored.",
     "si-lower-control-flow."},
    {"regallocfast",
     "Allocates registers at -O0, and spills all that lives across blocks. In a join block, its reloads "
     "belong after exec is restored.",
     "si-lower-control-flow."},
    {"si-lower-sgpr-spills", "Keeps spilled SGPRs, saved masks among them, in single lanes of a VGPR.",
     "SGPRs to be allocated."},
    {"si-pre-allocate-wwm-regs",
     "Reserves registers for values that live in all lanes, which ordinary allocation would share with "
     "lanes that are off.",
     "si-wqm."},
    {"si-lower-wwm-copies", "Switches all lanes on around each copy of a whole-wave register.",
     "Those registers to be allocated."},
    {"prologepilog",
     "Lays out the frame, and turns spills into accesses of scratch memory. It switches all lanes on to "
     "save whole-wave registers.",
     "Registers to be allocated."},
    {"si-insert-waitcnts", "Makes the wave wait for each load before its result is used.",
     "The final instructions."},
    {"si-late-branch-lowering", "Lets a wave end early once all its lanes are killed.",
     "The final order of the blocks."},
    {"si-i1-copies",
     "Turns divergent truth values into masks with a bit for each lane, and merges them by exec at phis.",
     "Machine code in SSA form."},
    {"si-opt-vgpr-liverange",
     "Tells the register allocator that the two sides of a branch run with different lanes, and so can "
     "share registers.",
     "SI_IF and SI_ELSE."},
    {"si-lower-control-flow",
     "Turns SI_IF, SI_ELSE, SI_IF_BREAK, SI_LOOP and SI_END_CF into scalar instructions on exec.",
     "Phis to be gone, so phi-node-elimination."},
    {"si-wqm", "Switches helper lanes on where an operation needs whole quads or the whole wave.",
     "The exec mask to be explicit, so si-lower-control-flow."},
    {"si-optimize-exec-masking-pre-ra", "Removes work on the exec mask that changes nothing.",
     "si-lower-control-flow."},
    {"si-optimize-exec-masking",
     "Fuses saving and narrowing the exec mask into one instruction, such as s_and_saveexec.",
     "Registers to be allocated."},
    {"branch-folder", "Merges equal ends of blocks, and removes branches to the next block.",
     "Registers to be allocated."},
    {"block-placement", "Chooses the order of the blocks in memory. The order in which they run stays.",
     "Branch probabilities."},
    {"si-pre-emit-peephole",
     "Among other things, drops the jump over a short block that would do nothing with all lanes off.",
     "The final order of the blocks."},
};

} // namespace

const PassNote* noteOn(std::string_view pass) {
    for (const PassNote& note : notes)
        if (isSamePass(note.pass, StepSelector(pass).pass()))
            return &note;
    return nullptr;
}

} // namespace lanescope
