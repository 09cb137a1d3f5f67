// Which instruction defines a value and which use it, read from a snapshot's text. That works alike for IR
// and MIR, and for steps from a log or another build.
#pragma once

#include "core/model/code_text.h"
#include "core/model/snapshot.h"

#include <span>

namespace lanescope {

class Values {
public:
    /// The snapshot outlives this object.
    explicit Values(const Snapshot& snapshot);

    LocalNames namesIn(InstructionRef instruction) const;
    /// Its block is `none` for an argument, and for a name that is no value.
    InstructionRef definitionOf(std::string_view name) const;
    std::span<const InstructionRef> usersOf(std::string_view name) const;

    const Snapshot& snapshot;

private:
    struct Value {
        InstructionRef definition;
        std::vector<InstructionRef> users;
    };
    std::unordered_map<std::string_view, Value> values_;
};

bool isInCycle(const Snapshot& snapshot, int block, int cycle);

} // namespace lanescope
