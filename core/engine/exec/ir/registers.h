// The slots of one call of a function.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::exec::ir {

struct Registers {
    struct alignas(64) Row {
        LaneWords words;
    };
    std::vector<Row> rows;
    std::vector<Row> highs; ///< Only in a run that has intervals.
    std::vector<Taint> taints;
    Word constantsOf = 0; ///< The serial of the function whose constants they hold.
};

/// Registers are large and runs are many, so they are used again.
class RegisterPool {
public:
    /// With the function's constants, poison everywhere else, and room for what it returns.
    std::unique_ptr<Registers> take(const Function& function, const Rules& rules);
    void giveBack(std::unique_ptr<Registers> registers) { free_.push_back(std::move(registers)); }

private:
    std::vector<std::unique_ptr<Registers>> free_;
};

} // namespace lanescope::exec::ir
