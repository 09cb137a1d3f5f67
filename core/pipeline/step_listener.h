// Work that is done on the IR as the pipeline leaves it after each step.
#pragma once

#include "core/model/events.h"

#include <llvm/IR/Function.h>

namespace lanescope {

struct EndedStep {
    FunctionId id;
    llvm::Function& function;
    int number;
    const std::string& pass;
    bool changed;
    bool isSelected; ///< By `Request::steps`.
    bool isIr;
    bool sawWholeModule;
};

class StepListener {
public:
    virtual ~StepListener() = default;
    /// Before any step. `functions` are those that the request is about.
    virtual void begin(llvm::ArrayRef<std::pair<FunctionId, llvm::Function*>> functions) = 0;
    /// A loop pass may end one step several times.
    virtual llvm::Error stepEnded(const EndedStep& step) = 0;
    /// Further passes on it would tell nothing, and might crash.
    virtual bool isWrittenOff(const llvm::Function&) const { return false; }
    /// The pipeline has run to its end.
    virtual void finish() = 0;
};

} // namespace lanescope
