#include "core/engine/analysis/fingerprint.h"
#include "core/engine/analysis/trail.h"
#include "core/engine/llvm/releases.h"
#include "core/model/hash.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace lanescope {
namespace {

void addRegister(Hash& hash, const llvm::MachineOperand& operand,
                 const llvm::MachineRegisterInfo& registers) {
    const llvm::Register reg = operand.getReg();
    const unsigned flags = operand.isDef() | operand.isImplicit() << 1 |
                           (operand.isDead() || operand.isKill()) << 2 | operand.isUndef() << 3 |
                           operand.isInternalRead() << 4 | operand.isEarlyClobber() << 5 |
                           operand.isTied() << 6 | (reg.isPhysical() && operand.isRenamable()) << 7;
    hash.add(std::uint64_t{reg.id()} << 32 | operand.getSubReg() << 8 | flags);
    if (reg.isVirtual())
        hash.add(reinterpret_cast<std::uintptr_t>(registers.getRegClassOrRegBank(reg).getOpaqueValue()) ^
                 registers.getType(reg).getUniqueRAWLLTData());
}

void addMemoryAccess(Hash& hash, const llvm::MachineMemOperand& access) {
    const llvm::AAMDNodes aliasing = access.getAAInfo();
    hash.add(access.getOpaqueValue(), access.getOffset(), access.getAddrSpace(), access.getFlags(),
             access.getMemoryType().getUniqueRAWLLTData(), access.getBaseAlign().value(), access.getRanges(),
             access.getSuccessOrdering(), access.getFailureOrdering(), access.getSyncScopeID(), aliasing.TBAA,
             aliasing.Scope, aliasing.NoAlias, releases::noAliasAddressSpacesIn(aliasing));
}

void addHeader(Hash& hash, const llvm::MachineFunction& function) {
    using Property = llvm::MachineFunctionProperties::Property;
    for (unsigned property = 0; property <= static_cast<unsigned>(Property::LastProperty); ++property)
        hash.add(function.getProperties().hasProperty(static_cast<Property>(property)));
    const llvm::MachineFrameInfo& frame = function.getFrameInfo();
    for (int object = frame.getObjectIndexBegin(); object < frame.getObjectIndexEnd(); ++object) {
        if (frame.isDeadObjectIndex(object))
            hash.add(object);
        else
            hash.add(frame.getObjectSize(object), frame.getObjectOffset(object), frame.getStackID(object),
                     frame.getObjectAlign(object).value());
    }
}

} // namespace

std::uint64_t fingerprint(const llvm::MachineInstr& instruction, const llvm::MachineRegisterInfo& registers) {
    Hash hash;
    hash.add(std::uint64_t{instruction.getOpcode()} << 32 | instruction.getFlags(),
             instruction.peekDebugInstrNum());
    for (const llvm::MachineOperand& operand : instruction.operands()) {
        if (operand.isReg())
            addRegister(hash, operand, registers);
        else if (operand.isImm())
            hash.add(~operand.getImm());
        else if (operand.isMBB())
            hash.add(operand.getType(), operand.getMBB()->getNumber());
        else
            hash.add(static_cast<std::size_t>(llvm::hash_value(operand)));
    }
    for (const llvm::MachineMemOperand* access : instruction.memoperands())
        addMemoryAccess(hash, *access);
    if (instruction.getPreInstrSymbol() || instruction.getPostInstrSymbol())
        hash.add(instruction.getPreInstrSymbol(), instruction.getPostInstrSymbol());
    return hash.value();
}

std::uint64_t preambleFingerprint(const llvm::MachineBasicBlock& block) {
    Hash hash;
    hash.add(block.getAlignment().value());
    for (auto successor = block.succ_begin(); successor != block.succ_end(); ++successor)
        hash.add((*successor)->getNumber(), block.getSuccProbability(successor).getNumerator());
    for (const auto& liveIn : block.liveins_dbg())
        hash.add(llvm::MCRegister(liveIn.PhysReg).id(), liveIn.LaneMask.getAsInteger());
    return hash.value();
}

std::uint64_t fingerprint(const llvm::MachineFunction& function) {
    Hash hash;
    addHeader(hash, function);
    Trail& trail = Trail::start();
    for (const llvm::MachineBasicBlock& block : function) {
        trail.pass(block);
        hash.add(&block, block.getNumber(), preambleFingerprint(block));
        for (const llvm::MachineInstr& instruction : block.instrs()) {
            trail.pass(instruction);
            hash.add(fingerprint(instruction, function.getRegInfo()));
        }
    }
    return hash.value();
}

} // namespace lanescope
