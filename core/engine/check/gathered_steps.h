// Most steps of most kernels are right. In a hunt, they are gathered and judged together, and taken apart
// only if something is wrong. A fault that a later step undoes then goes unseen.
#pragma once

#include "core/engine/check/function_check.h"

namespace lanescope::check {

class GatheredSteps {
public:
    void add(exec::ir::Executable next, const Blame& blame) { steps_.push_back({std::move(next), blame}); }
    void judge(FunctionCheck& check);

private:
    struct Step {
        exec::ir::Executable next;
        Blame blame;
    };

    std::vector<Step> steps_;
};

} // namespace lanescope::check
