// Compilers have options and passes that write files, load libraries and start programs. A file gets to use
// only those that shape the code.
#pragma once

#include <string_view>

namespace lanescope {

/// A regular expression for clang's flags.
inline constexpr const char* codeShapingFlags =
    "-(std=(c|gnu)\\+\\+[0-9a-z]+|cl-[a-z-]+(=[A-Za-z0-9.+]+)?|fdenormal-fp-math(-f32)?=[a-z,-]+|"
    "ffp-contract=[a-z-]+|"
    "f(no-)?(fast-math|finite-math-only|unsafe-math-optimizations|associative-math|reciprocal-math|"
    "approx-func|signed-zeros|honor-(nans|infinities)|strict-aliasing|wrapv|strict-overflow|unroll-loops|"
    "vectorize|slp-vectorize|inline|inline-functions|(un)?signed-char|short-enums|ms-extensions|"
    "gpu-flush-denormals-to-zero|gpu-approx-transcendentals|hip-fp32-correctly-rounded-divide-sqrt|"
    "offload-uniform-block|atomic-(remote-memory|fine-grained-memory|ignore-denormal-mode))|"
    "m(no-)?(wavefrontsize64|cumode|unsafe-fp-atomics|amdgpu-ieee)|-gpu-max-threads-per-block=[0-9]+)";

/// Of one of LLVM's options, with or without its hyphens and its value.
bool onlyTunesPasses(std::string_view option);
bool passReachesOutside(std::string_view pipeline);

} // namespace lanescope
