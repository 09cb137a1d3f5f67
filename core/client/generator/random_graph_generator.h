// Writes small kernels with edges between any blocks, as LLVM IR. Each one ends, and stores to out[lane].
#pragma once

#include <cstdint>
#include <string>

namespace lanescope {

struct RandomGraphRecipe {
    std::uint32_t seed = 1;
    bool mayBallot = true; ///< Without ballots, each lane's result is what it would be alone.
};

/// One function, to go under `kernelPreamble`.
std::string generateRandomGraph(const std::string& name, const RandomGraphRecipe& recipe);

} // namespace lanescope
