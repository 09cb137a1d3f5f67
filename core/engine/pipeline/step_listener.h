// Work that is done on the code as the pipeline leaves it after each step.
#pragma once

#include "core/engine/analysis/machine_text.h"
#include "core/model/events.h"

#include <llvm/IR/Function.h>

namespace lanescope {

struct EndedStep {
    FunctionId id;
    std::string key; ///< The function's, as `keyOf` gives it.
    int number;
    const std::string& pass;
    bool changed;
    bool isSelected; ///< By `Request::steps`.
    Level level;
    bool sawWholeModule;
    /// The latest IR of any function, valid until the next call. Null where there is none that can be read.
    llvm::function_ref<llvm::Function*(FunctionId)> irOf;
    /// Unless the level is IR. Printing MIR costs about as much as a pass.
    llvm::function_ref<MachineText()> machineText;
};

class StepListener {
public:
    virtual ~StepListener() = default;
    /// Before its first step, for each function that the request is about.
    virtual void watch(FunctionId function) = 0;
    /// A loop pass may end one step several times.
    virtual llvm::Error stepEnded(const EndedStep& step) = 0;
    /// A log lacks what a pass did to it.
    virtual void miss(FunctionId, const std::string& /*why*/) {}
    /// Further passes on it would tell nothing, and might crash.
    virtual bool hasInvalidIr(const llvm::Function&) const { return false; }
    /// The pipeline has run to its end.
    virtual void finish() = 0;
};

} // namespace lanescope
