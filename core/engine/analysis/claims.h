// What another build's uniformity analysis says of a function. It stands in for the linked LLVM's.
#pragma once

#include <llvm/IR/Function.h>

#include <functional>
#include <string>
#include <vector>

namespace lanescope {

struct Claims {
    /// Whether each is divergent, in the function's order. Empty where all are uniform.
    std::vector<bool> instructions;
    std::vector<std::string> arguments; ///< The divergent ones.
    bool hasCycles = false;             ///< The older divergence analysis says nothing of them.
    /// Each by the names of its entries, with spaces between.
    std::vector<std::string> assumedDivergent;
    std::vector<std::string> divergentExits;

    bool fits(std::size_t instructionCount) const {
        return instructions.empty() || instructions.size() == instructionCount;
    }
    bool isDivergent(std::size_t instruction) const {
        return !instructions.empty() && instructions[instruction];
    }
};

/// Gives null for a function of which nothing is claimed.
using ClaimsOf = std::function<const Claims*(const llvm::Function&)>;

} // namespace lanescope
