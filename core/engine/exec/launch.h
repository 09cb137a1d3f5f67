// One choice of everything that a function takes: its grid, its arguments and the memory behind them.
#pragma once

#include "core/engine/exec/signature.h"

#include <llvm/Support/Error.h>

namespace lanescope::exec {

struct Launch {
    /// Refuses an argument that the function does not have, a value that does not fit it, and a grid that
    /// the function's attributes rule out.
    static llvm::Expected<Launch> create(const Signature& signature, const WaveInput& given);

    int wavesPerGroup() const { return (groupItems + waveSize - 1) / waveSize; }
    /// Of those that run.
    int groupCount() const { return input.onlyGroup ? 1 : static_cast<int>(volumeOf(groups)); }
    int waveCount() const { return groupCount() * wavesPerGroup(); }
    LaneMask lanesOf(int wave) const;
    Dim3 groupIdOf(int wave) const;
    Dim3 workItemIdOf(int wave, int lane) const;

    WaveInput input; ///< Complete: it gives this launch again.
    int waveSize = maxLanes;
    Dim3 groupSize{1, 1, 1};
    int groupItems = 1;
    Dim3 groups{1, 1, 1};
    std::array<Word, 3> globalOffset{};
    std::int64_t dynamicLds = maxLdsBytes;
    /// For each parameter and each of its scalars: one word, or one for each lane.
    std::vector<std::vector<llvm::SmallVector<Word, 1>>> arguments;
    std::vector<SharedObject> objects;
    std::vector<Object> variables; ///< Those of the signature that were given some content.
};

} // namespace lanescope::exec
