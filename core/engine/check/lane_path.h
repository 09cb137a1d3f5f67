// What one lane did in the function that was launched, in order.
#pragma once

#include "core/engine/exec/ir/executable.h"

namespace lanescope::check {

struct LanePath {
    struct Entry {
        enum class Kind : std::uint8_t { Instruction, Edge, Phi };
        Kind kind;
        int instruction = none;
        int from = none; ///< Blocks, for an edge or a phi.
        int to = none;
        exec::ir::Move move{};
        llvm::SmallVector<exec::Datum, 2> operands; ///< For a phi, what it gets.
        llvm::SmallVector<exec::Datum, 1> results;
    };
    /// A longer path is cut off.
    static constexpr std::size_t maxEntries = 200'000;

    LanePath(const exec::ir::Executable& code, const exec::Launch& launch, exec::WorkItem item,
             exec::Rules rules);

    /// The last entry before `end` that passes the test, or `none`.
    template <typename Test>
    int lastBefore(int end, const Test& test) const {
        for (int time = end - 1; time >= 0; --time)
            if (test(entries[time]))
                return time;
        return none;
    }
    /// Phis on one edge read their sources before any of them is written.
    int edgeOf(int time) const {
        return lastBefore(time, [](const Entry& each) { return each.kind == Entry::Kind::Edge; });
    }
    int deliveryOf(exec::ir::Slot slot, int end) const {
        return lastBefore(
            end, [&](const Entry& each) { return each.kind == Entry::Kind::Phi && each.move.to == slot; });
    }

    const exec::ir::Executable& executable;
    const exec::ir::Function& function;
    std::vector<Entry> entries;
};

} // namespace lanescope::check
