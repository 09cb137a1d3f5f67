// Writes small kernels that mix what is hard for a back end, as LLVM IR. Each is defined for every input, and
// ends.
#pragma once

#include <cstdint>
#include <string>

namespace lanescope {

struct MixedRecipe {
    std::uint32_t seed = 0;
    bool isForGlobalIsel = false; ///< GlobalISel gives up on odd widths, on bfloat and on a few operations.
    bool isPortable = false;      ///< It has nothing that LLVM 19 lacks.
};

/// What the kernels refer to, to go under `kernelPreamble`.
std::string mixedPreamble();
/// A kernel, and the functions and LDS of its own, whose names start with its name.
std::string generateMixedKernel(const std::string& name, const MixedRecipe& recipe);

} // namespace lanescope
