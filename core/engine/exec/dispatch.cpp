#include "core/engine/exec/dispatch.h"

#include "core/engine/exec/wave.h"
#include "core/model/invariant.h"

namespace lanescope::exec {

Dispatch::Dispatch(const Program& code, const Launch& start, const Rules& howToRun)
    : program(code), launch(start), rules(howToRun), outcome(Memory(start.input.seed, howToRun.races)) {
    for (Observer* observer : rules.observers)
        for (const Observer::Topic topic : observer->topics)
            observers[topic].push_back(observer);
    program.defineObjects(outcome.memory, launch);
    for (const SharedObject& object : launch.objects)
        outcome.memory.define(object);
}

Outcome Dispatch::run() && {
    try {
        for (int group = 0; group < launch.groupCount(); ++group)
            runWorkgroup(group);
    } catch (const Wave::Stopped&) {
        invariant(!outcome.hasFinished(), "a wave that stops the launch says why");
    }
    return std::move(outcome);
}

void Dispatch::runWorkgroup(int group) {
    outcome.memory.clearLds();
    llvm::SmallVector<std::unique_ptr<Wave>, 16> waves;
    for (int index = 0; index < launch.wavesPerGroup(); ++index)
        waves.push_back(program.createWave(*this, group * launch.wavesPerGroup() + index));
    const auto anyIs = [&](Wave::Status status) {
        return llvm::any_of(waves, [&](const auto& wave) { return wave->status == status; });
    };
    for (;;) {
        for (const auto& wave : waves)
            if (wave->status == Wave::Status::Ready)
                wave->resume();
        if (anyIs(Wave::Status::Ready))
            continue;
        if (!anyIs(Wave::Status::AtBarrier))
            return;
        // As on the hardware, a barrier does not wait for waves that have ended.
        for (Observer* observer : observers[Observer::Accesses])
            observer->passedBarrier(waves);
        for (const auto& wave : waves)
            if (wave->status == Wave::Status::AtBarrier)
                wave->status = Wave::Status::Ready;
    }
}

} // namespace lanescope::exec
