#include "core/engine/profile/counter.h"

#include "core/engine/exec/outcome_wording.h"

namespace lanescope::profile {

Counter::Counter(const exec::Launch& launch, int cacheLineBytes)
    : Observer({Edges, Instructions, Accesses}), profile{.input = launch.input,
                                                         .waveSize = launch.waveSize,
                                                         .workgroup = launch.groupSize,
                                                         .waves = launch.waveCount(),
                                                         .cacheLineBytes = cacheLineBytes},
      memory(launch.waveSize, cacheLineBytes), launch_(launch),
      waves_(launch.wavesPerGroup(), {none, IdleLanes(0, 0)}) {}

Profile Counter::count(const exec::Program& program, exec::Rules rules) && {
    rules.observers = {this};
    const exec::Outcome outcome = exec::run(program, launch_, rules);
    for (int block = 0; block < std::ssize(stretches_); ++block)
        endStretch(block);
    profile.ending = outcome.stop.ending;
    if (!outcome.hasFinished())
        profile.reason = describeStop(program, launch_, outcome.stop, outcome.stop.lanes);
    return std::move(profile);
}

int Counter::blockAt(int symbol, int block,
                     llvm::function_ref<std::pair<ProfiledFunction, std::string>()> describe) {
    int& index = slotOf(blocks_, symbol, block);
    if (index != none)
        return index;
    auto [function, name] = describe();
    const auto [known, isNew] = functions_.try_emplace(symbol, profile.functions.size());
    if (isNew)
        profile.functions.push_back(std::move(function));
    profile.blocks.push_back({known->second, block, std::move(name)});
    stretches_.emplace_back();
    return index = static_cast<int>(profile.blocks.size()) - 1;
}

IdleLanes& Counter::idleLanesOf(const exec::Wave& wave) {
    auto& [number, lanes] = waves_[wave.index % waves_.size()];
    if (std::exchange(number, wave.index) != wave.index)
        lanes = IdleLanes(launch_.lanesOf(wave.index), firstLanes(launch_.waveSize));
    return lanes;
}

void Counter::endStretch(int block) {
    const auto [lanes, length] = std::exchange(stretches_[block], {});
    exec::forLanes(lanes, [&](int lane) { profile.blocks[block].laneInstructions[lane] += length; });
}

void Counter::issue(const exec::Wave& wave, int instruction, LaneMask exec) {
    CountedInstruction& counted = profile.instructions[instruction];
    ++counted.issued;
    counted.activeLanes += std::popcount(exec);
    if (!isVector(counted.kind))
        return;
    if (stretches_[counted.block].lanes != exec)
        endStretch(counted.block);
    stretches_[counted.block] = {exec, stretches_[counted.block].length + 1};
    for (const auto& [branch, lanes] : idleLanesOf(wave).groupsBeside(exec)) {
        const auto charge = std::ranges::find(counted.idle, branch, &Charge::branch);
        (charge == counted.idle.end() ? counted.idle.emplace_back(branch) : *charge).slots +=
            std::popcount(lanes);
    }
}

} // namespace lanescope::profile
