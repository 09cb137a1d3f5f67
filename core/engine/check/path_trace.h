// How the conditions on one work-item's path depend on the input: a graph of the formulas that it computed,
// down to arguments and to the words that buffers held at the start. Addresses are taken as they were.
#pragma once

#include "core/engine/exec/ir/wave.h"

namespace lanescope::check {

struct PathTrace {
    /// A scalar of the input.
    struct Variable {
        exec::Scalar type;
        const exec::ArgumentScalar* argument = nullptr;
        exec::SharedObject object; ///< If it is no argument.
        std::int64_t offset = 0;
    };
    /// A constant, a variable or a formula of earlier nodes.
    struct Node {
        exec::Word value = 0;
        int variable = none;
        const exec::ir::Op* op = nullptr;
        std::array<int, 3> operands{};
        bool isComparison = false;
        bool comparesReals = false;
    };
    struct Condition {
        int node;
        int instruction;                    ///< `none` in a callee.
        const exec::ir::BasicBlock* branch; ///< Null for a `select`.
    };

    std::vector<Variable> variables;
    std::vector<Node> nodes;
    std::vector<Condition> conditions; ///< In order; only those that depend on a variable.
};

PathTrace tracePath(const exec::ir::Executable& executable, const exec::Signature& signature,
                    const exec::Launch& launch, exec::WorkItem item, exec::Word budget);

} // namespace lanescope::check
