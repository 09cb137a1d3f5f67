#include "core/engine/profile/machine_instructions.h"

namespace lanescope::profile {
namespace {

using namespace exec::machine;
using llvm::StringRef;

bool startsWithAny(StringRef name, std::initializer_list<StringRef> starts) {
    return llvm::any_of(starts, [&](StringRef start) { return name.starts_with(start); });
}

bool hasResultByLane(const InstructionInfo& info) {
    return llvm::any_of(info.writes,
                        [](const Use& use) { return use.operand.bank != Operand::Bank::Scalar; });
}

/// At -O0 the lanes that stay on are worked out in a register first.
bool copiesCondition(const Function& function, int instruction) {
    const InstructionInfo& copy = function.instructions[instruction];
    for (int earlier = instruction - 1; earlier >= function.blocks[copy.block].firstInstruction; --earlier)
        for (const Use& written : function.instructions[earlier].writes)
            if (written.operand.overlaps(copy.source->operands.back()))
                return function.instructions[earlier].source->name.starts_with("s_and_b");
    return false;
}

void addRegisters(const Operand& operand, std::vector<PhysicalRegister>& registers) {
    using enum PhysicalRegister::Bank;
    for (Slot slot = operand.slot; operand.isRegister() && slot < operand.slot + operand.dwords; ++slot)
        for (const auto& [bank, first, end] : {std::tuple(Sgpr, slots::firstSgpr, slots::vcc),
                                               {Vcc, slots::vcc, slots::firstTtmp},
                                               {Vgpr, slots::firstVgpr, slots::firstAgpr},
                                               {Agpr, slots::firstAgpr, slots::firstOwn}})
            if (slot >= first && slot < end)
                registers.emplace_back(bank, slot - first);
}

std::optional<DivergenceSource> sourceOf(const InstructionInfo& info) {
    const StringRef name = info.source->name;
    if (name.starts_with("v_mbcnt"))
        return DivergenceSource::LaneCount;
    if (name.contains("atomic") || (info.loads && info.stores))
        return DivergenceSource::Atomic;
    // The scratch buffer's descriptor is in s0 to s3.
    const bool isScratch =
        name.starts_with("scratch_") || name.starts_with("si_spill_v") ||
        (name.starts_with("buffer_") && llvm::any_of(info.source->operands, [](const Operand& each) {
             return each.isRegister() && each.slot == slots::firstSgpr && each.dwords == 4;
         }));
    if (info.loads && isScratch)
        return DivergenceSource::PrivateLoad;
    if (startsWithAny(name, {"s_swappc", "si_call"}))
        return DivergenceSource::Call;
    return std::nullopt;
}

} // namespace

std::optional<InstructionKind> kindOf(const InstructionInfo& info) {
    using enum InstructionKind;
    const StringRef name = info.source->name;
    if (name.empty() || llvm::is_contained({"phi", "g_phi", "implicit_def", "g_implicit_def", "kill"}, name))
        return std::nullopt;
    if (name.starts_with("v_"))
        return Valu;
    if (startsWithAny(name, {"ds_", "lds_"}))
        return Lds;
    if (startsWithAny(name, {"s_load", "s_buffer_", "s_store", "s_atomic", "s_scratch"}))
        return Smem;
    if (startsWithAny(name, {"s_branch", "s_cbranch", "s_setpc", "s_swappc", "s_endpgm", "g_br", "si_call",
                             "g_si_call", "si_return", "si_tcreturn", "si_waterfall"}))
        return Branch;
    if (info.loads || info.stores || name.starts_with("image_") || name.starts_with("exp"))
        return Vmem;
    if (hasResultByLane(info))
        return Valu;
    return info.writes.empty() && !name.starts_with("si_") ? Other : Salu;
}

BranchRole branchRoleOf(const Function& function, int instruction) {
    const InstructionInfo& info = function.instructions[instruction];
    const StringRef name = info.source->name;
    if (startsWithAny(name, {"s_cbranch_scc", "s_cbranch_vcc", "g_brcond"}))
        return BranchRole::Uniform;
    if (llvm::none_of(info.writes, [](const Use& use) { return use.operand.slot == slots::exec; }))
        return BranchRole::None;
    if (startsWithAny(name, {"s_xor_b", "s_andn2_saveexec"}) || name == "si_else")
        return BranchRole::Else;
    const bool narrows =
        startsWithAny(name, {"s_and_saveexec", "s_and_b", "s_andn2_b", "v_cmpx"}) || name == "si_if" ||
        name == "si_loop" ||
        ((name == "copy" || name.starts_with("s_mov_b")) && copiesCondition(function, instruction));
    return narrows ? BranchRole::Narrows : BranchRole::None;
}

std::vector<std::vector<RegisterUse>> registerUsesOf(const Function& function) {
    std::vector<std::vector<RegisterUse>> blocks(function.blocks.size());
    for (const InstructionInfo& info : function.instructions) {
        const StringRef name = info.source->name;
        RegisterUse& use = blocks[info.block].emplace_back(RegisterUse{.source = sourceOf(info)});
        for (const Use& read : info.reads)
            addRegisters(read.operand, use.reads);
        for (const Use& written : info.writes)
            addRegisters(written.operand, use.writes);
        // Masks pass through the logic of the scalar unit.
        use.isByLane = !startsWithAny(name, {"v_readlane", "v_readfirstlane"}) &&
                       (isVector(kindOf(info).value_or(InstructionKind::Other)) ||
                        startsWithAny(name, {"s_and", "s_or", "s_xor", "s_not", "s_nor", "s_mov_b", "copy"}));
    }
    return blocks;
}

} // namespace lanescope::profile
