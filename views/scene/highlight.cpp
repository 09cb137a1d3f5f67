#include "views/scene/highlight.h"

#include "core/model/wording.h"
#include "views/scene/sizes.h"

namespace lanescope {

std::span<const HighlightInfo> allHighlights() {
    using enum Highlight;
    static constexpr HighlightInfo all[] = {
        {DivergentBranch, "divergent-branch", "Divergent branch",
         "Lanes of one wave may go different ways here."},
        {Join, "join", "Join block",
         "Paths from a divergent branch meet here, so its phis can be divergent. Select the branch to light "
         "its joins."},
        {DivergentValue, "divergent-value", "Divergent value",
         "May differ from lane to lane. Shown in instructions."},
        {Cycle, "cycle", "Cycle", "A loop, or any other set of blocks that can repeat. Cycles nest."},
        {DivergentExit, "divergent-exit", "Divergent exit",
         "Lanes may leave this cycle in different iterations."},
        {Temporal, "temporal", "Temporal divergence",
         "A value from a cycle with a divergent exit is used outside it, where each lane sees its own last "
         "iteration."},
        {Irreducible, "irreducible", "Irreducible entry",
         "One of several blocks at which a cycle can be entered."},
        {AssumedDivergent, "assumed-divergent", "Assumed divergent",
         "Divergent paths meet in this irreducible cycle, so LLVM calls its values divergent, except those "
         "that are always uniform."},
        {Flow, "flow", "Flow block",
         "Made by structurizecfg, to run the sides of a branch one after the other."},
        {IrreducibleGuard, "irreducible-guard", "Irreducible guard",
         "Made by fix-irreducible, to give a cycle one entry."},
        {LoopExitGuard, "loop-exit-guard", "Loop-exit guard",
         "Made by unify-loop-exits, to give a loop one exit."},
        {UnifiedExit, "unified-exit", "Unified exit", "Made to give the function one way out."},
        {Region, "region", "Region",
         "Blocks with one entry and one exit. The structurizer works on one at a time."},
        {StructurizerUniform, "structurizecfg-uniform", "!structurizecfg.uniform",
         "The structurizer skipped this branch's region as uniform."},
        {AmdgpuUniform, "amdgpu-uniform", "!amdgpu.uniform",
         "amdgpu-annotate-uniform found this branch or address uniform. Only instruction selection reads the "
         "mark."},
        {Disagreement, "disagreement", "Disagreement",
         "The branch is marked uniform, but the analysis calls it divergent."},
        {MaskOp, "mask-op", "Exec-mask operation",
         "llvm.amdgcn.if, else, if.break, loop or end.cf, its machine form, or a write to exec."},
        {Convergent, "convergent", "Convergent operation",
         "What it does may depend on which lanes run it together."},
        {Change, "change", "Added, removed, changed",
         "What the step did to blocks and instructions. Such edges are thick."},
        {EdgeKind, "edge-kind", "True and false edge",
         "Where a branch goes when its condition holds, and when not. A switch's default is D."},
        {BackEdge, "back-edge", "Back edge", "Starts a cycle's next iteration."},
        {Order, "order", "Visiting order", "In a comparison, the order in which a wave comes to the blocks."},
        {Moved, "moved", "Moved block",
         "In a comparison, a block at another place in that order. It is ringed if it entered or left a "
         "cycle."},
    };
    return all;
}

Highlights Highlights::defaults() {
    Highlights highlights;
    for (const HighlightInfo& info : allHighlights())
        highlights.set(info.highlight, info.highlight != Highlight::Region);
    return highlights;
}

std::optional<Highlight> highlightOf(Role role) {
    switch (role) {
    case Role::Flow: return Highlight::Flow;
    case Role::IrreducibleGuard: return Highlight::IrreducibleGuard;
    case Role::LoopExitGuard: return Highlight::LoopExitGuard;
    case Role::UnifiedExit: return Highlight::UnifiedExit;
    default: return std::nullopt;
    }
}

std::string_view Badge::text() const {
    switch (highlight) {
    case Highlight::MaskOp: return nameOf(maskOp);
    case Highlight::StructurizerUniform: return "S";
    case Highlight::AmdgpuUniform: return "U";
    default: return {};
    }
}

double Badge::width() const {
    return std::max(sizes::badgeSize, sizes::textWidth(text(), sizes::badgeText) + 7);
}

std::vector<Badge> badgesOf(const Instruction& instruction) {
    std::vector<Badge> badges;
    const auto add = [&](bool present, Highlight highlight, MaskOp op = MaskOp::None) {
        if (present)
            badges.push_back({highlight, op});
    };
    const bool isDivergentBranch = instruction.isBranch() && instruction.is(Instruction::Divergent);
    add(isDivergentBranch && instruction.is(Instruction::AmdgpuUniform | Instruction::StructurizerUniform),
        Highlight::Disagreement);
    add(instruction.is(Instruction::TemporalValue | Instruction::TemporalUse), Highlight::Temporal);
    add(instruction.is(Instruction::Convergent), Highlight::Convergent);
    add(isDivergentBranch, Highlight::DivergentBranch);
    add(instruction.is(Instruction::StructurizerUniform), Highlight::StructurizerUniform);
    add(instruction.is(Instruction::AmdgpuUniform), Highlight::AmdgpuUniform);
    add(instruction.maskOp != MaskOp::None, Highlight::MaskOp, instruction.maskOp);
    add(instruction.is(Instruction::Divergent) && !isDivergentBranch, Highlight::DivergentValue);
    return badges;
}

} // namespace lanescope
