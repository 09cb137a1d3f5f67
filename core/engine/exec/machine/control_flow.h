// Branches, calls, the control-flow pseudo instructions, and phis.
#pragma once

#include "core/engine/exec/machine/builder.h"

namespace lanescope::exec::machine {

/// Each phi has a shadow register. A block writes the shadows of all its successors, as its lanes may reach
/// any of them sooner or later, and a phi reads its shadow whenever lanes arrive.
class ControlFlow {
public:
    explicit ControlFlow(Builder& builder);

    void startBlock(int block);
    /// Before each instruction's own operations.
    void prepareFor(const Instruction& instruction);
    bool lower(const Instruction& instruction);
    void endBlock();

private:
    struct Phi {
        const Instruction* source;
        Operand shadow;
        bool isByLane;
    };
    void move(const Phi& phi, const Operand& to, const Operand& from);
    void writeShadows(bool onlyScalars);
    void readShadow(const Phi& phi);
    void admitLanes(const Operand& mask);
    void branchIf(Handler test, Ref value, const Operand& target);
    bool lowerBranch(const Instruction& instruction);
    bool lowerCall(const Instruction& instruction);
    bool lowerPseudo(const Instruction& instruction);

    Builder& builder_;
    std::vector<std::vector<Phi>> phis_;                                ///< For each block.
    std::vector<std::vector<std::pair<const Phi*, Operand>>> outgoing_; ///< Likewise.
    int block_ = none;
    bool hasWrittenShadows_ = false;
    bool fallsThrough_ = true;
    const Instruction* otherwise_ = nullptr; ///< The block's `SI_ELSE`, if it has one.
    std::optional<Operand> enteredLanes_;    ///< Those that came from the first side.
};

} // namespace lanescope::exec::machine
