#include "core/engine/analysis/classify.h"

#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

#include <cstring>

namespace lanescope {
namespace {

const llvm::Value* conditionOf(const llvm::Instruction* terminator) {
    if (const auto* branch = llvm::dyn_cast_or_null<llvm::BranchInst>(terminator))
        return branch->isConditional() ? branch->getCondition() : nullptr;
    const auto* choice = llvm::dyn_cast_or_null<llvm::SwitchInst>(terminator);
    return choice ? choice->getCondition() : nullptr;
}

void set(Instruction& instruction, Instruction::Flag flag, bool on) {
    if (on)
        instruction.flags |= flag;
}

} // namespace

MaskOp maskOpOfIntrinsic(llvm::Intrinsic::ID intrinsic) {
    switch (intrinsic) {
    case llvm::Intrinsic::amdgcn_if: return MaskOp::If;
    case llvm::Intrinsic::amdgcn_else: return MaskOp::Else;
    case llvm::Intrinsic::amdgcn_if_break: return MaskOp::IfBreak;
    case llvm::Intrinsic::amdgcn_loop: return MaskOp::Loop;
    case llvm::Intrinsic::amdgcn_end_cf: return MaskOp::EndCf;
    default: return MaskOp::None;
    }
}

MaskOp maskOpOfIntrinsicName(llvm::StringRef name) {
    return name.starts_with("llvm.amdgcn.") ? maskOpOfIntrinsic(releases::intrinsicNamed(name))
                                            : MaskOp::None;
}

MaskOp maskOpOfOpcode(llvm::StringRef name) {
    return llvm::StringSwitch<MaskOp>(name)
        .Case("SI_IF", MaskOp::If)
        .Case("SI_ELSE", MaskOp::Else)
        .Case("SI_IF_BREAK", MaskOp::IfBreak)
        .Case("SI_LOOP", MaskOp::Loop)
        .Case("SI_END_CF", MaskOp::EndCf)
        .Default(MaskOp::None);
}

bool writesExec(llvm::StringRef opcode, llvm::ArrayRef<llvm::StringRef> results) {
    // The assembly leaves the write implicit for these.
    const bool isImplied =
        opcode.starts_with_insensitive("v_cmpx") ||
        (opcode.starts_with_insensitive("s_") &&
         (opcode.contains_insensitive("saveexec") || opcode.contains_insensitive("wrexec")));
    const auto isExec = [](llvm::StringRef name) { return name.starts_with_insensitive("exec"); };
    return opcode != "BUNDLE" && (isImplied || llvm::any_of(results, isExec));
}

IrClassifier::IrClassifier(const llvm::Function& function)
    : amdgpuUniform_(function.getContext().getMDKindID("amdgpu.uniform")),
      structurizerUniform_(function.getContext().getMDKindID("structurizecfg.uniform")) {}

Instruction IrClassifier::classify(const llvm::Instruction& instruction) const {
    Instruction result;
    set(result, Instruction::Phi, llvm::isa<llvm::PHINode>(instruction));
    set(result, Instruction::Terminator, instruction.isTerminator());
    set(result, Instruction::Exit, instruction.isTerminator() && instruction.getNumSuccessors() == 0);
    set(result, Instruction::Condition,
        conditionOf(instruction.getParent()->getTerminator()) == &instruction);
    set(result, Instruction::AmdgpuUniform, instruction.hasMetadata(amdgpuUniform_));
    set(result, Instruction::StructurizerUniform, instruction.hasMetadata(structurizerUniform_));
    const auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction);
    set(result, Instruction::PassesOnMask,
        part ? part->getIndices().back() == 1
             : result.is(Instruction::Phi) && !instruction.getType()->isIntegerTy(1));
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        result.maskOp = maskOpOfIntrinsic(call->getIntrinsicID());
        set(result, Instruction::Convergent, result.maskOp == MaskOp::None && call->isConvergent());
    }
    return result;
}

llvm::SmallVector<EdgeKind, 2> IrClassifier::edgeKinds(const llvm::BasicBlock& block) {
    const llvm::Instruction* terminator = block.getTerminator();
    if (!conditionOf(terminator))
        return llvm::SmallVector<EdgeKind, 2>(llvm::succ_size(&block), EdgeKind::Always);
    if (llvm::isa<llvm::BranchInst>(terminator))
        return {EdgeKind::True, EdgeKind::False};
    llvm::SmallVector<EdgeKind, 2> kinds(terminator->getNumSuccessors(), EdgeKind::Case);
    kinds.front() = EdgeKind::Default;
    return kinds;
}

MirClassifier::MirClassifier(const llvm::MachineFunction& function)
    : opcodes_(*function.getSubtarget().getInstrInfo()),
      registers_(*function.getSubtarget().getRegisterInfo()) {}

MaskOp MirClassifier::maskOpOf(const llvm::MachineInstr& instruction) const {
    if (const auto* intrinsic = llvm::dyn_cast<llvm::GIntrinsic>(&instruction))
        return maskOpOfIntrinsic(intrinsic->getIntrinsicID());
    if (instruction.isPseudo(llvm::MachineInstr::IgnoreBundle))
        if (const MaskOp op = maskOpOfOpcode(opcodes_.getName(instruction.getOpcode())); op != MaskOp::None)
            return op;
    // Unlike the assembly, MIR names each register that is written.
    const bool isExecWritten = llvm::any_of(instruction.operands(), [&](const llvm::MachineOperand& operand) {
        return operand.isReg() && operand.isDef() && operand.getReg().isPhysical() &&
               std::strncmp(registers_.getName(operand.getReg()), "EXEC", 4) == 0;
    });
    return isExecWritten && !instruction.isBundle() ? MaskOp::ExecWrite : MaskOp::None;
}

Instruction MirClassifier::classify(const llvm::MachineInstr& instruction) const {
    constexpr auto alone = llvm::MachineInstr::IgnoreBundle;
    Instruction result{.maskOp = maskOpOf(instruction)};
    set(result, Instruction::Phi, instruction.isPHI());
    set(result, Instruction::PassesOnMask,
        instruction.isPHI() || (instruction.isCopy() && instruction.getOperand(1).getReg().isVirtual()));
    set(result, Instruction::Terminator, instruction.isTerminator(alone));
    set(result, Instruction::Exit, instruction.isReturn(alone));
    set(result, Instruction::Meta, instruction.isMetaInstruction() || instruction.isBundle());
    set(result, Instruction::Convergent, result.maskOp == MaskOp::None && instruction.isConvergent(alone));
    return result;
}

llvm::SmallVector<EdgeKind, 2> MirClassifier::edgeKinds(const llvm::MachineBasicBlock& block) const {
    llvm::SmallVector<EdgeKind, 2> kinds(block.succ_size(), EdgeKind::Always);
    if (kinds.size() != 2)
        return kinds;
    for (const llvm::MachineInstr& terminator : block.terminators()) {
        const auto* target =
            llvm::find_if(terminator.operands(), [](const auto& each) { return each.isMBB(); });
        if (target == terminator.operands_end() || terminator.isBarrier())
            continue;
        // SI_IF, SI_ELSE and SI_LOOP name the block that their IR branch went to on false.
        const bool takenOnTrue = maskOpOfOpcode(opcodes_.getName(terminator.getOpcode())) == MaskOp::None;
        const bool firstIsTaken = *block.succ_begin() == target->getMBB();
        if (firstIsTaken == takenOnTrue)
            return {EdgeKind::True, EdgeKind::False};
        return {EdgeKind::False, EdgeKind::True};
    }
    return kinds;
}

} // namespace lanescope
