#include "core/client/diff/trace_diff.h"

#include "core/model/hash.h"
#include "core/model/matching/sequence_diff.h"
#include "core/model/step_selector.h"

#include <QtConcurrentMap>

#include <algorithm>

namespace lanescope {
namespace {

std::vector<std::uint32_t> passesOf(const Trace& trace, const FunctionTrace& function) {
    std::vector<std::uint32_t> passes;
    passes.reserve(function.stepCount());
    for (int step = 0; step < function.stepCount(); ++step)
        passes.push_back(static_cast<std::uint32_t>(
            hashOf(passKey(trace.pass(function, step).name), function.stateAfter(step).level)));
    return passes;
}

/// The least that shows each step of this one's level.
Dumps dumpsOf(const Trace& trace, const FunctionTrace& function, int step) {
    if (step <= function.lastIrStep())
        return Dumps::IrSteps;
    return step <= trace.findStep(function, lastSsaPass) ? Dumps::SsaSteps : Dumps::Steps;
}

} // namespace

TraceDiff::TraceDiff(Sides<const Trace*> traces, Sides<const FunctionTrace*> functions,
                     Similarity ofAssembly) {
    const auto& [baseline, patched] = functions;
    const auto unpack = [&](Sides<int> steps) {
        return Sides<Snapshot>{functions.before->snapshotAfter(steps.before).unpack(),
                               functions.after->snapshotAfter(steps.after).unpack()};
    };
    // Finished code has only its assembly to be compared.
    if (std::ranges::any_of(bothSides, [&](Side side) {
            return traces[side]->opened()->origin == Opened::Origin::Finished;
        })) {
        const Sides<int> last{baseline->stepCount() - 1, patched->stepCount() - 1};
        pairing = std::make_shared<const BlockPairing>(pairBlocks(unpack(last)));
        baselineStep.assign(patched->stepCount(), last.before);
        pairs.push_back(
            {last, traces.after->selectorOf(*patched, last.after), similarityOf(unpack(last), *pairing)});
        orderStep = last.after;
        return;
    }
    pairing = std::make_shared<const BlockPairing>(pairBlocks(unpack({0, 0})));

    baselineStep.assign(patched->stepCount(), none);
    baselineStep.front() = 0;
    Sides<std::vector<bool>> isShared{std::vector<bool>(baseline->stepCount()),
                                      std::vector<bool>(patched->stepCount())};
    for (const auto& [before, after] :
         commonSubsequence(passesOf(*traces.before, *baseline), passesOf(*traces.after, *patched))) {
        baselineStep[after] = before;
        isShared.before[before] = isShared.after[after] = true;
    }
    dumps = std::min(traces.before->opened()->dumps, traces.after->opened()->dumps);
    // The analyses of liveness edit flags, which another build shows only with the next pass.
    const auto isUnprinted = [&](Side side, int step) {
        return !isShared[side][step] &&
               traces[opposite(side)]->opened()->origin == Opened::Origin::OtherBuild &&
               traces[side]->pass(*functions[side], step).name.starts_with("live");
    };
    orderStep = std::max(patched->lastIrStep(), 0);
    if (dumps == Dumps::Checkpoints)
        baselineStep[orderStep] = baseline->lastIrStep();
    for (const Side side : bothSides)
        for (int step = 0; step < functions[side]->stepCount(); ++step)
            if (!isShared[side][step] && functions[side]->changed(step) && !isUnprinted(side, step) &&
                !traces[opposite(side)]->failure() && dumps >= dumpsOf(*traces[side], *functions[side], step))
                ownPasses[side].push_back(traces[side]->selectorOf(*functions[side], step));

    Sides<int> compared{none, none};
    for (int step = 0; step < patched->stepCount(); ++step) {
        int& partner = baselineStep[step];
        if (partner == none)
            partner = baselineStep[step - 1];
        // Selection is a pass of another name on the other side: the first machine code is compared with its
        // own.
        if (patched->stateAfter(step).level != Level::Ir &&
            baseline->lastIrStep() + 1 < baseline->stepCount())
            partner = std::max(partner, baseline->lastIrStep() + 1);
        // Behind a baseline that was cut short, there is nothing to compare a step with.
        if (step > 0 && traces.before->failure() && !baseline->isComplete() && !isShared.after[step] &&
            partner + 1 == baseline->stepCount())
            continue;
        const bool isCheckpoint =
            step == 0 || step == orderStep || (step > orderStep && isShared.after[step]);
        if ((!isCheckpoint && dumps < dumpsOf(*traces.after, *patched, step)) ||
            isUnprinted(Side::After, step))
            continue;
        const Sides<int> states{baseline->stateAfter(partner).step, patched->stateAfter(step).step};
        if (compared != states) {
            compared = states;
            pairs.push_back({{partner, step}, traces.after->selectorOf(*patched, step)});
        }
    }
    // What the baseline did after the last shared pass would otherwise go unseen.
    if (const Sides<int> last{baseline->stepCount() - 1, patched->stepCount() - 1};
        baseline->stateAfter(last.before).step != compared.before && !traces.after->failure()) {
        baselineStep.back() = last.before;
        std::erase_if(pairs,
                      [&](const StepPair& pair) { return pair.steps.after == last.after && last.after > 0; });
        pairs.push_back({last, traces.after->selectorOf(*patched, last.after)});
    }
    QThreadPool pool; // the shared one may be full of callers that wait here
    QtConcurrent::blockingMap(
        &pool, pairs, [&](StepPair& pair) { pair.similarity = similarityOf(unpack(pair.steps), *pairing); });
    if (dumps < Dumps::Steps && patched->stateAfter(pairs.back().steps.after).level == Level::Assembly)
        pairs.back().similarity = ofAssembly;
    for (const Similarity kind : {Similarity::TextDiffers, Similarity::GraphDiffers})
        if (const StepPair* pair = first(kind);
            pair && pair->steps.after > 0 && !isSamePass(pair->name, "amdgpu-isel"))
            neededDumps = std::max(neededDumps, dumpsOf(*traces.after, *patched, pair->steps.after));
    if (!traces.before->failure() || baseline->lastIrStep() + 1 < baseline->stepCount())
        moves = Ordering(align(unpack({baselineStep[orderStep], orderStep}), *pairing)).moves;
}

const StepPair* TraceDiff::first(Similarity similarity) const {
    const auto found =
        std::ranges::find_if(pairs, [&](const StepPair& pair) { return pair.similarity >= similarity; });
    return found == pairs.end() ? nullptr : &*found;
}

const StepPair& TraceDiff::at(int step) const {
    const auto next =
        std::ranges::upper_bound(pairs, step, {}, [](const StepPair& pair) { return pair.steps.after; });
    return next == pairs.begin() ? *next : *std::prev(next);
}

} // namespace lanescope
