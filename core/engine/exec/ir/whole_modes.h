// Whole-wave and whole-quad mode. The IR only marks a result as needing one; all that computes that result
// then runs in more lanes than are active.
#pragma once

#include "core/engine/exec/ir/builder.h"

#include <llvm/Analysis/UniformityAnalysis.h>

namespace lanescope::exec::ir {

class WholeModes {
public:
    /// In rising order of the lanes that they add.
    enum class Mode : std::uint8_t { None, WithHelpers, WholeQuads, WholeWave };

    WholeModes(Builder& builder, const llvm::Function& function, const llvm::UniformityInfo& uniformity);

    /// As `lowerInstruction`, in the mode that the instruction needs.
    Slots lower(const llvm::Instruction& instruction);

private:
    Slots widened(const llvm::Value& operand);

    Builder& builder_;
    const llvm::UniformityInfo& uniformity_;
    llvm::DenseMap<const llvm::Value*, Mode> modes_;
    llvm::DenseMap<const llvm::Value*, Slots> wideSlots_;
};

} // namespace lanescope::exec::ir
