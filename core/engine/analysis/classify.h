// What an instruction or an edge is, as far as control flow goes: the same questions of IR and of MIR.
#pragma once

#include "core/model/snapshot.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/Function.h>

namespace lanescope {

inline auto instructionsOf(const llvm::BasicBlock& block) {
    return llvm::make_range(block.begin(), block.end());
}
/// With those inside bundles.
inline auto instructionsOf(const llvm::MachineBasicBlock& block) {
    return block.instrs();
}

MaskOp maskOpOfIntrinsic(llvm::Intrinsic::ID intrinsic);

/// "llvm.amdgcn.if.i64".
MaskOp maskOpOfIntrinsicName(llvm::StringRef name);
/// "SI_IF". A target's opcode and register numbers are not in LLVM's installed headers, but their names are
/// stable.
MaskOp maskOpOfOpcode(llvm::StringRef name);
/// For an instruction of MIR or of the assembly, given the physical registers that it names as results. Case
/// does not count.
bool writesExec(llvm::StringRef opcode, llvm::ArrayRef<llvm::StringRef> results);

class IrClassifier {
public:
    static constexpr Level level = Level::Ir;

    explicit IrClassifier(const llvm::Function& function);
    /// Sets the flags that need no analysis, and the mask operation.
    Instruction classify(const llvm::Instruction& instruction) const;
    /// In the order of `llvm::successors`.
    static llvm::SmallVector<EdgeKind, 2> edgeKinds(const llvm::BasicBlock& block);

private:
    unsigned amdgpuUniform_;
    unsigned structurizerUniform_;
};

class MirClassifier {
public:
    static constexpr Level level = Level::Mir;

    explicit MirClassifier(const llvm::MachineFunction& function);
    Instruction classify(const llvm::MachineInstr& instruction) const;
    llvm::SmallVector<EdgeKind, 2> edgeKinds(const llvm::MachineBasicBlock& block) const;

private:
    MaskOp maskOpOf(const llvm::MachineInstr& instruction) const;

    const llvm::TargetInstrInfo& opcodes_;
    const llvm::TargetRegisterInfo& registers_;
};

} // namespace lanescope
