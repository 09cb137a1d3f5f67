// Writes seeded kernels of any size as LLVM IR. Each one ends, and stores a hash of its path to out[lane].
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace lanescope {

enum class Shape : std::uint8_t {
    Structured,  ///< if, else, loops, break, continue and early return
    Goto,        ///< Also jumps to the end of any enclosing construct.
    Irreducible, ///< Also loops with a second way in.
    Switch,      ///< Also switches, some of whose cases fall through.
};

inline constexpr std::array allShapes{Shape::Structured, Shape::Goto, Shape::Irreducible, Shape::Switch};
const char* nameOf(Shape shape);

struct KernelRecipe {
    int blocks = 30; ///< Roughly.
    Shape shape = Shape::Structured;
    std::uint32_t seed = 1;
    int functions = 1; ///< Named kernel, kernel1, kernel2 and so on.
};

constexpr const char* kernelPreamble = "target triple = \"amdgcn-amd-amdhsa\"\n";

/// A whole module.
std::string generateKernel(const KernelRecipe& recipe);
/// One small function, to go under `kernelPreamble`: most are random graphs, and the rest have the four
/// shapes.
std::string generateSmallKernel(const std::string& name, std::uint32_t seed, bool mayBallot = true);

} // namespace lanescope
