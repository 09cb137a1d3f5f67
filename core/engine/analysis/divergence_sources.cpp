#include "core/engine/analysis/divergence_sources.h"

#include <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/Support/AMDGPUAddrSpace.h>

namespace lanescope {
namespace {

using enum DivergenceSource;

DivergenceSource ofIntrinsic(llvm::Intrinsic::ID intrinsic) {
    switch (intrinsic) {
    case llvm::Intrinsic::amdgcn_workitem_id_x:
    case llvm::Intrinsic::amdgcn_workitem_id_y:
    case llvm::Intrinsic::amdgcn_workitem_id_z: return WorkItemId;
    case llvm::Intrinsic::amdgcn_mbcnt_lo:
    case llvm::Intrinsic::amdgcn_mbcnt_hi: return LaneCount;
    default: return llvm::Intrinsic::getBaseName(intrinsic).contains(".atomic.") ? Atomic : Other;
    }
}

DivergenceSource ofLoadFrom(unsigned space) {
    if (space == llvm::AMDGPUAS::PRIVATE_ADDRESS)
        return PrivateLoad;
    return space == llvm::AMDGPUAS::FLAT_ADDRESS ? FlatLoad : Other;
}

} // namespace

DivergenceSource divergenceSourceOf(const llvm::Instruction& instruction) {
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        return ofLoadFrom(load->getPointerAddressSpace());
    if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
        return Atomic;
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call)
        return Other;
    if (call->isInlineAsm())
        return InlineAssembly;
    return call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic ? Call
                                                                    : ofIntrinsic(call->getIntrinsicID());
}

DivergenceSource divergenceSourceOf(const llvm::MachineInstr& instruction) {
    if (const auto* intrinsic = llvm::dyn_cast<llvm::GIntrinsic>(&instruction))
        return ofIntrinsic(intrinsic->getIntrinsicID());
    if (instruction.isInlineAsm())
        return InlineAssembly;
    const llvm::StringRef opcode =
        instruction.getMF()->getSubtarget().getInstrInfo()->getName(instruction.getOpcode());
    if (opcode.starts_with("V_MBCNT"))
        return LaneCount;
    if (opcode.contains("ATOMIC") || (opcode.starts_with("DS_") && opcode.contains("_RTN")))
        return Atomic;
    if (instruction.mayLoad())
        for (const llvm::MachineMemOperand* memory : instruction.memoperands())
            if (const DivergenceSource source = ofLoadFrom(memory->getAddrSpace()); source != Other)
                return source;
    // Once instructions are selected, the target counts each one that reads anything but an SGPR.
    const llvm::MachineRegisterInfo& registers = instruction.getMF()->getRegInfo();
    const auto isVector = [&](const llvm::MachineOperand& operand) {
        const llvm::Register reg = operand.getReg();
        const llvm::TargetRegisterInfo& info = *registers.getTargetRegisterInfo();
        if (reg.isPhysical())
            return llvm::StringRef(info.getName(reg)).starts_with("VGPR") ||
                   llvm::StringRef(info.getName(reg)).starts_with("AGPR");
        const llvm::TargetRegisterClass* kind = reg ? registers.getRegClassOrNull(reg) : nullptr;
        return kind && info.isDivergentRegClass(kind);
    };
    return llvm::any_of(instruction.all_uses(), isVector) ? VectorRegister : Other;
}

} // namespace lanescope
