#include "core/client/explain/pass_notes.h"

#include "core/model/step_selector.h"

namespace lanescope {

const PassNote* noteOn(std::string_view pass) {
    static constexpr PassNote notes[] = {
        {"simplifycfg", "Merges, removes and threads blocks, and turns small branches into selects.",
         "Nothing. It must keep the lanes of each convergent operation together."},
        {"loop-simplify",
         "Gives each loop one block to enter from, one back edge, and exit blocks of its own.", "Nothing."},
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
         "The uniformity analysis. Without it, the function would be no single region."},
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
         "the passes that follow.",
         "The final graph, so structurizecfg."},
        {"si-annotate-control-flow",
         "Surrounds each divergent branch with calls that say how the exec mask changes: if, else, if.break, "
         "loop and end.cf.",
         "structurizecfg, and the marks of amdgpu-annotate-uniform."},
        {"amdgpu-rewrite-undef-for-phi",
         "Replaces a phi that is uniform only because its other inputs are undefined by its one real input.",
         "structurizecfg, which makes such phis."},
        {"amdgpu-isel",
         "Selects machine instructions: scalar ones for what is uniform, vector ones for what is divergent. "
         "The mask calls become SI_IF and its kin.",
         "si-annotate-control-flow and lcssa."},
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
    for (const PassNote& note : notes)
        if (isSamePass(note.pass, StepSelector(pass).pass()))
            return &note;
    return nullptr;
}

} // namespace lanescope
