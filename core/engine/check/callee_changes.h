// A caller is run again whenever a callee changes. With many callees that would take quadratic time, so their
// changes are gathered and judged together, and taken apart only if something is wrong.
#pragma once

#include "core/engine/check/function_check.h"

namespace lanescope::check {

class CalleeChanges {
public:
    /// Gives false, and does nothing, if the change has to be judged at once.
    bool add(const FunctionCheck& check, exec::ir::SharedFunction callee, const Blame& blame);
    void judge(FunctionCheck& check);

private:
    struct Change {
        exec::ir::SharedFunction callee;
        Blame blame;
    };
    static void judge(FunctionCheck& check, llvm::ArrayRef<Change> changes);

    std::vector<Change> changes_;
    exec::Word size_ = 0;      ///< Of the changed callees together.
    exec::Word wholeSize_ = 0; ///< Of the caller with all its callees.
};

} // namespace lanescope::check
