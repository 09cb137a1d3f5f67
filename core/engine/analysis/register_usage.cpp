#include "core/engine/analysis/register_usage.h"

#include "core/engine/analysis/printer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/LiveIntervalCalc.h>
#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineDominators.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/RegisterBank.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace lanescope {
namespace {

using llvm::StringRef;

enum Bank : std::uint8_t { Sgpr, Vgpr, Agpr };
using ByBank = std::array<int, 3>;

struct VirtualRegister {
    Bank bank;
    int dwords;
};

/// A target's register classes are not in LLVM's installed headers, but their names are stable.
std::optional<VirtualRegister> describe(llvm::Register reg, const llvm::MachineFunction& function) {
    const llvm::MachineRegisterInfo& registers = function.getRegInfo();
    const llvm::TargetRegisterInfo& info = *registers.getTargetRegisterInfo();
    const llvm::TargetRegisterClass* kind = registers.getRegClassOrNull(reg);
    const llvm::RegisterBank* bank = registers.getRegBankOrNull(reg);
    if (!kind && !bank)
        return std::nullopt;
    const StringRef name = kind ? info.getRegClassName(kind) : bank->getName();
    if (name == "VReg_1" || name == "VCC") // a mask, with a bit for each lane
        return VirtualRegister{Sgpr, function.getSubtarget().checkFeatures("+wavefrontsize64") ? 2 : 1};
    const int dwords = static_cast<int>((info.getRegSizeInBits(reg, registers).getFixedValue() + 31) / 32);
    if (name.starts_with("AReg") || name.starts_with("AGPR"))
        return VirtualRegister{Agpr, dwords};
    return VirtualRegister{name.starts_with("V") || name.starts_with("AV") ? Vgpr : Sgpr, dwords};
}

/// Each dword has two bits of a lane mask, one for each half.
int dwordsIn(llvm::LaneBitmask lanes) {
    const std::uint64_t bits = lanes.getAsInteger();
    return std::popcount((bits | bits >> 1) & 0x5555555555555555);
}

/// Counts for each instruction that is in no bundle, or heads one.
class Liveness {
public:
    explicit Liveness(llvm::MachineFunction& function) : function_(function), indexes_(function) {
        for (const llvm::MachineBasicBlock& block : function)
            for (const llvm::MachineInstr& each : block)
                if (!each.isDebugOrPseudoInstr())
                    ends_.push_back(indexes_.getInstructionIndex(each).getDeadSlot());
        counts_.resize(ends_.size() + 1);
    }

    bool addVirtualRegisters() {
        llvm::MachineRegisterInfo& registers = function_.getRegInfo();
        llvm::MachineDominatorTree dominators(function_);
        if (!llvm::all_of(function_, [&](auto& block) { return dominators.isReachableFromEntry(&block); }))
            return false;
        llvm::VNInfo::Allocator allocator;
        llvm::LiveIntervalCalc calculator;
        for (unsigned index = 0; index < registers.getNumVirtRegs(); ++index) {
            const llvm::Register reg = llvm::Register::index2VirtReg(index);
            if (registers.def_empty(reg))
                continue;
            const auto kind = describe(reg, function_);
            if (!kind)
                return false;
            // The calculation clears kill flags, which later passes read.
            llvm::SmallVector<llvm::MachineOperand*> kills;
            for (llvm::MachineOperand& use : registers.use_nodbg_operands(reg))
                if (use.isKill())
                    kills.push_back(&use);
            llvm::LiveInterval interval(reg, 0);
            calculator.reset(&function_, &indexes_, &dominators, &allocator);
            calculator.calculate(interval, registers.getRegClassOrNull(reg) &&
                                               registers.shouldTrackSubRegLiveness(reg));
            for (llvm::MachineOperand* use : kills)
                use->setIsKill();
            if (!interval.hasSubRanges())
                add(interval, kind->bank, kind->dwords);
            for (const llvm::LiveInterval::SubRange& part : interval.subranges())
                add(part, kind->bank, dwordsIn(part.LaneMask));
        }
        for (std::size_t at = 1; at < counts_.size(); ++at)
            for (const Bank bank : {Sgpr, Vgpr, Agpr})
                counts_[at][bank] += counts_[at - 1][bank];
        return true;
    }

    void addPhysicalRegisters() {
        const llvm::TargetRegisterInfo& info = *function_.getSubtarget().getRegisterInfo();
        llvm::LiveRegUnits units(info);
        std::size_t at = ends_.size();
        for (const llvm::MachineBasicBlock& block : llvm::reverse(function_)) {
            units.clear();
            // `addLiveOuts` would add each register that a callee has to keep for its caller.
            for (const llvm::MachineBasicBlock* successor : block.successors())
                for (const auto& liveIn : successor->liveins_dbg())
                    units.addRegMasked(liveIn.PhysReg, liveIn.LaneMask);
            for (const llvm::MachineInstr& each : llvm::reverse(block))
                if (!each.isDebugOrPseudoInstr()) {
                    add(units.getBitVector(), info, counts_[--at]);
                    units.stepBackward(each);
                }
        }
    }

    std::vector<std::vector<LiveRegisters>> byInstruction() const {
        std::vector<std::vector<LiveRegisters>> blocks;
        std::size_t next = 0;
        for (const llvm::MachineBasicBlock& block : function_)
            for (auto& live = blocks.emplace_back(); const llvm::MachineInstr& each : block.instrs()) {
                next += !each.isDebugOrPseudoInstr() && !each.isInsideBundle();
                const auto [sgprs, vgprs, agprs] = next == 0 ? ByBank() : counts_[next - 1];
                live.emplace_back(sgprs, vgprs, agprs);
            }
        return blocks;
    }

private:
    void add(const llvm::LiveRange& range, Bank bank, int dwords) {
        for (const llvm::LiveRange::Segment& segment : range) {
            counts_[llvm::lower_bound(ends_, segment.start) - ends_.begin()][bank] += dwords;
            counts_[llvm::lower_bound(ends_, segment.end) - ends_.begin()][bank] -= dwords;
        }
    }

    /// A unit is half of a register, and the two halves follow each other.
    static void add(const llvm::BitVector& units, const llvm::TargetRegisterInfo& info, ByBank& counts) {
        StringRef previous;
        for (const unsigned unit : units.set_bits()) {
            const StringRef half =
                info.getName(*llvm::MCRegUnitRootIterator(static_cast<llvm::MCRegUnit>(unit), &info));
            const StringRef name = half.rsplit('_').first;
            if (std::exchange(previous, name) == name)
                continue;
            counts[Sgpr] += name.starts_with("SGPR") || name.starts_with("VCC");
            counts[Vgpr] += name.starts_with("VGPR");
            counts[Agpr] += name.starts_with("AGPR");
        }
    }

    llvm::MachineFunction& function_;
    llvm::SlotIndexes indexes_;
    std::vector<llvm::SlotIndex> ends_;
    std::vector<ByBank> counts_; ///< Differences, until `addVirtualRegisters` sums them up.
};

int numberBehind(StringRef label, StringRef text) {
    int number = 0;
    text.split(label).second.ltrim().consumeInteger(10, number);
    return number;
}

} // namespace

Resources RegisterUsage::measure(llvm::MachineFunction& function) {
    live_.clear();
    if (Liveness liveness(function); liveness.addVirtualRegisters()) {
        liveness.addPhysicalRegisters();
        live_ = liveness.byInstruction();
    }
    ByBank spills{};
    for (const llvm::MachineBasicBlock& block : function)
        for (const llvm::MachineInstr& each : block)
            if (StringRef name = function.getSubtarget().getInstrInfo()->getName(each.getOpcode());
                name.consume_front("SI_SPILL_") && name.consume_back("_SAVE"))
                spills[name.starts_with("S") ? Sgpr : Vgpr] +=
                    (numberBehind(name.take_until(llvm::isDigit), name) + 31) / 32;
    sgprSpills_ = std::max(sgprSpills_, spills[Sgpr]);
    vgprSpills_ = std::max(vgprSpills_, spills[Vgpr]);

    const std::string info = printFunctionInfo(function);
    const llvm::MachineFrameInfo& frame = function.getFrameInfo();
    Resources resources{.lds = numberBehind("\nldsSize:", info),
                        .scratch =
                            static_cast<int>(frame.getStackSize() != 0 ? frame.getStackSize()
                                                                       : frame.estimateStackSize(function)),
                        .spills = sgprSpills_ + vgprSpills_,
                        .occupancy = numberBehind("\noccupancy:", info)};
    for (const std::vector<LiveRegisters>& block : live_)
        for (const LiveRegisters& each : block) {
            resources.sgprs = std::max<int>(resources.sgprs.value_or(0), each.sgprs);
            resources.vgprs = std::max<int>(resources.vgprs.value_or(0), each.vgprs);
            resources.agprs = std::max<int>(resources.agprs.value_or(0), each.agprs);
        }
    return resources;
}

} // namespace lanescope
