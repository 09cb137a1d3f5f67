// The machine code of a function and its callees, at those steps that were kept.
#pragma once

#include "core/engine/check/function_check.h"
#include "core/engine/exec/machine/executable.h"

namespace lanescope::check {

struct MachineStep {
    Blame blame;
    Level level;
    bool hasWaits;
    bool selects; ///< It chose the instructions, and so how floats are rounded.
    /// Compiles it the first time.
    std::function<exec::machine::SharedFunction()> code;
};

struct MachineHistory {
    /// One step of each function.
    using Choice = std::vector<std::size_t>;

    Choice lastSteps() const;
    /// Each function goes back to its selection, unless it has yet to come to that.
    Choice backToSelection(Choice choice) const;
    exec::machine::Executable link(const Choice& choice) const;

    std::vector<std::vector<MachineStep>> functions; ///< The entry first. None is empty.
    exec::machine::Abi abi;
    llvm::StringMap<exec::machine::External> externals;
    std::shared_ptr<const exec::ir::Executable> ir; ///< That which was selected.
    /// For code that was compiled elsewhere: the stubs, which have its own constants and variables.
    std::shared_ptr<const exec::ir::Executable> data;
    std::string lastPass; ///< It may come after the last step that changed the code.
    bool hasEveryStep = false;
};

} // namespace lanescope::check
