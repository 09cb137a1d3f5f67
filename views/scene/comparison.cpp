#include "views/scene/comparison.h"

#include "core/model/wording.h"

namespace lanescope {

Comparison::Comparison(Recipe made)
    : recipe(std::move(made)), snapshots{recipe.snapshots.before.unpack(), recipe.snapshots.after.unpack()},
      diff(diffSteps(snapshots.before, snapshots.after)),
      scenes{Scene(snapshots.before, diff.blocks.before, Side::Before, recipe.detail, recipe.folding),
             Scene(snapshots.after, diff.blocks.after, Side::After, recipe.detail, recipe.folding)} {}

Caption captionOf(const Trace& trace, const FunctionTrace& function, int step) {
    const State& state = function.stateAfter(step);
    std::vector<std::string> facts{"step " + std::to_string(step),
                                   state.level == Level::Ir    ? "IR"
                                   : state.level == Level::Mir ? "MIR"
                                                               : "assembly",
                                   counted(state.tally.blocks, "block")};
    if (step > 0 && !function.changed(step))
        facts.emplace_back(function.steps()[step].skipped ? "skipped (optnone)" : "changed nothing");
    return {trace.selectorOf(function, step), joined(facts, " · ")};
}

std::string caveatOf(const Snapshot& snapshot) {
    if (!snapshot.invalid.empty())
        return "Invalid IR, so no facts: " + snapshot.invalid.substr(0, snapshot.invalid.find('\n'));
    if (snapshot.blocks.empty())
        return "The function was deleted.";
    return snapshot.hasUniformity ? "" : "Not in SSA form: uniformity no longer applies.";
}

} // namespace lanescope
