#include "core/engine/exec/ir/whole_modes.h"

#include "core/engine/exec/lane_patterns.h"

#include <llvm/IR/InstIterator.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;
using Mode = WholeModes::Mode;

id::ID intrinsicOf(const llvm::Value& value) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&value);
    return call ? call->getIntrinsicID() : id::not_intrinsic;
}

Mode modeAskedBy(const llvm::Value& value) {
    switch (intrinsicOf(value)) {
    case id::amdgcn_wwm:
    case id::amdgcn_strict_wwm: return Mode::WholeWave;
    case id::amdgcn_strict_wqm: return Mode::WholeQuads;
    case id::amdgcn_wqm: return Mode::WithHelpers;
    default: return Mode::None;
    }
}

/// Whether it does no harm in a lane that is off.
bool mayRunWider(const llvm::Value& value) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
    return instruction && !llvm::isa<llvm::PHINode, llvm::AllocaInst>(value) && !instruction->isIntDivRem() &&
           !instruction->mayReadOrWriteMemory() && modeAskedBy(value) == Mode::None &&
           (!llvm::isa<llvm::CallBase>(value) || intrinsicOf(value) != id::not_intrinsic);
}

void enterMode(Wave& wave, const Op& op) {
    wave.ordinaryExec = wave.exec;
    switch (static_cast<Mode>(op.immediate)) {
    case Mode::WholeWave: wave.exec = wave.exec == 0 ? 0 : firstLanes(wave.launch().waveSize); break;
    case Mode::WholeQuads: wave.exec = wholeQuads(wave.exec); break;
    default: wave.exec |= wholeQuads(wave.exec) & ~wave.alive;
    }
}

/// `op.immediate` says whether the value is uniform. If not, the other lanes hold whatever was in the
/// register.
void widen(Wave& wave, const Op& op) {
    wave.broadcast(op.result, wave[op.a][firstLane(wave.exec)],
                   op.immediate != 0 ? wave.taint(op.a).inherited().spread(wave.exec & -wave.exec)
                                     : Taint{.poison = allLanes});
    wave.copy(op.result, op.a, wave.exec);
}

void setInactive(Wave& wave, const Op& op) {
    wave.copy(op.result, op.a, wave.ordinaryExec);
    wave.copy(op.result, op.b, wave.exec & ~wave.ordinaryExec);
}

} // namespace

WholeModes::WholeModes(Builder& builder, const llvm::Function& function,
                       const llvm::UniformityInfo& uniformity)
    : builder_(builder), uniformity_(uniformity) {
    llvm::SmallVector<std::pair<const llvm::Value*, Mode>> needed;
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (const Mode mode = modeAskedBy(instruction); mode != Mode::None)
            needed.emplace_back(instruction.getOperand(0), mode);
    while (!needed.empty()) {
        const auto [value, mode] = needed.pop_back_val();
        if (!mayRunWider(*value) || modes_.lookup(value) >= mode)
            continue;
        modes_[value] = mode;
        if (intrinsicOf(*value) != id::amdgcn_set_inactive)
            for (const llvm::Value* operand : llvm::cast<llvm::Instruction>(value)->operand_values())
                needed.emplace_back(operand, mode);
    }
}

Slots WholeModes::widened(const llvm::Value& operand) {
    if (const auto known = wideSlots_.find(&operand); known != wideSlots_.end())
        return known->second;
    Slots slots = builder_.slotsOf(&operand);
    for (Slot& slot : slots)
        slot = builder_.emit({.run = widen, .a = slot, .immediate = !uniformity_.isDivergent(&operand)});
    return slots;
}

Slots WholeModes::lower(const llvm::Instruction& instruction) {
    const Mode mode = modes_.lookup(&instruction);
    if (mode == Mode::None)
        return lowerInstruction(builder_, instruction);
    llvm::SmallDenseMap<const llvm::Value*, Slots> ordinary;
    for (const llvm::Value* operand : instruction.operand_values())
        if (llvm::isa<llvm::Instruction>(operand) &&
            ordinary.try_emplace(operand, builder_.slotsOf(operand)).second)
            builder_.assign(*operand, widened(*operand));
    builder_.append({.run = enterMode, .immediate = static_cast<Word>(mode)});
    Slots slots;
    if (intrinsicOf(instruction) == id::amdgcn_set_inactive)
        for (const Slots active = builder_.slotsOf(instruction.getOperand(0)),
                         inactive = builder_.slotsOf(instruction.getOperand(1));
             const auto [a, b] : llvm::zip(active, inactive))
            slots.push_back(builder_.emit({.run = setInactive, .a = a, .b = b}));
    else
        slots = lowerInstruction(builder_, instruction);
    builder_.append(
        {.run = [](Wave& wave, const Op&) { wave.exec = std::exchange(wave.ordinaryExec, 0) & wave.alive; }});
    for (auto& [operand, own] : ordinary)
        builder_.assign(*operand, std::move(own));
    wideSlots_[&instruction] = slots;
    // A lane that has left a loop must keep what it last computed.
    for (Slot& slot : slots)
        slot = builder_.copy(slot);
    return slots;
}

} // namespace lanescope::exec::ir
