#include "views/scene/caption.h"

#include "core/model/wording.h"

namespace lanescope {

Caption captionOf(const Trace& trace, const FunctionTrace& function, int step) {
    const State& state = function.stateAfter(step);
    std::vector<std::string> facts{"step " + std::to_string(step),
                                   std::array{"IR", "MIR", "assembly"}[std::to_underlying(state.level)],
                                   counted(state.counts.blocks, "block")};
    if (step > 0 && !function.changed(step))
        facts.emplace_back(
            std::array{"changed nothing", "skipped (optnone)",
                       "not shown in the log"}[static_cast<int>(function.steps()[step].status)]);
    Caption caption{trace.selectorOf(function, step), joined(facts, " · ")};
    if (function.steps()[step].pass == PassId())
        caption.lead = "The";
    return caption;
}

Sides<Caption> captionsOf(const Trace& trace, const FunctionTrace& function, Sides<int> steps) {
    Sides<Caption> captions{captionOf(trace, function, steps.before),
                            captionOf(trace, function, steps.after)};
    if (Caption& before = captions.before;
        steps.before < steps.after &&
        function.stateBefore(steps.after).step == function.stateAfter(steps.before).step) {
        before.facts =
            (steps.before == 0 ? "the input" : "as " + before.step + " left it") + " · " + before.facts;
        before.lead = "Before";
        before.subject = captions.after.step;
    }
    return captions;
}

std::string roleOf(const Caption& caption, Side side) {
    if (caption.sideLabel.empty())
        return side == Side::Before ? "Before" : "After";
    return side == Side::Before ? "Baseline" : "Patched";
}

std::string caveatOf(const Snapshot& snapshot) {
    if (!snapshot.invalid.empty())
        return "Invalid IR, so no facts: " + snapshot.invalid.substr(0, snapshot.invalid.find('\n'));
    if (snapshot.blocks.empty())
        return "The function was deleted.";
    return snapshot.hasUniformity || !snapshot.caveat.empty()
               ? snapshot.caveat
               : "Not in SSA form: uniformity no longer applies.";
}

} // namespace lanescope
