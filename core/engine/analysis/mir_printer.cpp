#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/fingerprint.h"
#include "core/engine/analysis/printer.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/analysis/trail.h"
#include "core/model/hash.h"

#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/Support/Format.h>

namespace lanescope {
namespace {

std::string headerOf(const llvm::MachineFunction& function) {
    std::string text;
    llvm::raw_string_ostream out(text);
    out << "; properties: ";
    function.getProperties().print(out);
    out << '\n';
    function.getFrameInfo().print(function, out);
    return text;
}

std::string lineOf(const llvm::MachineInstr& instruction, llvm::ModuleSlotTracker& slots) {
    std::string text = instruction.isInsideBundle() ? "  " : "";
    llvm::raw_string_ostream out(text);
    instruction.print(out, slots, /*IsStandalone=*/false, /*SkipOpers=*/false, /*SkipDebugLoc=*/true,
                      /*AddNewLine=*/false, instruction.getMF()->getSubtarget().getInstrInfo());
    return text;
}

} // namespace

std::string printFunctionInfo(const llvm::MachineFunction& function) {
    std::string text;
    llvm::raw_string_ostream out(text);
    llvm::yaml::Output yaml(out);
    auto info = std::unique_ptr<llvm::yaml::MachineFunctionInfo>(
        function.getTarget().convertFuncInfoToYAML(function));
    yaml << info;
    return text;
}

const std::vector<LineId>& Printer::preambleOf(const llvm::MachineBasicBlock& block) {
    const auto [known, isNew] = preambles_.try_emplace(preambleFingerprint(block));
    if (!isNew)
        return known->second;
    std::string text;
    llvm::raw_string_ostream out(text);
    if (block.getAlignment() > 1)
        out << "align " << block.getAlignment().value();
    for (auto each = block.succ_begin(); each != block.succ_end(); ++each)
        out << (each == block.succ_begin() ? "\nsuccessors: " : ", ") << llvm::printMBBReference(**each)
            << '(' << llvm::format_hex(block.getSuccProbability(each).getNumerator(), 10) << ')';
    const char* separator = "\nliveins: ";
    for (const auto& liveIn : block.liveins_dbg()) {
        out << std::exchange(separator, ", ")
            << llvm::printReg(liveIn.PhysReg, block.getParent()->getSubtarget().getRegisterInfo());
        if (!liveIn.LaneMask.all())
            out << ":0x" << llvm::PrintLaneMask(liveIn.LaneMask);
    }
    return known->second = addLines(text);
}

std::uint32_t Printer::keyOf(const llvm::MachineInstr& instruction, LineId line) const {
    if (llvm::none_of(instruction.operands(), [](const auto& operand) { return operand.isMBB(); }))
        return static_cast<std::uint32_t>(hashOf(line));
    Hash hash;
    hash.add(instruction.getOpcode());
    for (const llvm::MachineOperand& operand : instruction.operands()) {
        if (operand.isMBB())
            hash.add(identities_.of(*operand.getMBB()).id);
        else
            hash.add(static_cast<std::size_t>(llvm::hash_value(operand)));
        if (operand.isReg())
            hash.add(operand.isKill(), operand.isDead(), operand.isUndef());
        if (operand.isReg() && operand.getReg().isVirtual())
            hash.add(
                instruction.getMF()->getRegInfo().getRegClassOrRegBank(operand.getReg()).getOpaqueValue());
    }
    return static_cast<std::uint32_t>(hash.value());
}

void Printer::print(const llvm::MachineFunction& function, Snapshot& snapshot) {
    snapshot.header = addLines(headerOf(function));
    llvm::ModuleSlotTracker& slots = numbering_.of(function.getFunction());
    Trail& trail = Trail::start();
    for (auto [source, block] : llvm::zip(function, snapshot.blocks)) {
        trail.pass(source);
        block.name = "bb." + std::to_string(source.getNumber());
        if (const llvm::BasicBlock* irBlock = source.getBasicBlock())
            block.irName = numbering_.nameOf(*irBlock);
        block.preamble = preambleOf(source);
        for (auto [each, instruction] : llvm::zip(source.instrs(), block.instructions)) {
            trail.pass(each);
            const auto [known, isNew] = machineLines_.try_emplace(fingerprint(each, function.getRegInfo()));
            if (isNew)
                known->second = lines_.add(lineOf(each, slots));
            instruction.line = known->second;
            instruction.key = keyOf(each, instruction.line);
        }
    }
}

MachineText Printer::textOf(const llvm::MachineFunction& function) {
    MachineText text{.header = headerOf(function), .footer = printFunctionInfo(function)};
    llvm::ModuleSlotTracker& slots = numbering_.of(function.getFunction());
    for (const llvm::MachineBasicBlock& source : function) {
        MachineText::Block& block = text.blocks.emplace_back("bb." + std::to_string(source.getNumber()));
        for (const llvm::MachineInstr& each : source.instrs()) {
            const auto [known, isNew] = machineTexts_.try_emplace(fingerprint(each, function.getRegInfo()));
            if (isNew)
                known->second = lineOf(each, slots);
            block.lines.push_back({known->second, sourceLineOf(each.getDebugLoc())});
        }
    }
    return text;
}

} // namespace lanescope
