// Instructions that move registers: copies, tuples, spills and indexed moves.
#include "core/engine/exec/machine/builder.h"

#include <llvm/CodeGen/TargetRegisterInfo.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
using Bank = Operand::Bank;

bool isScc(const Operand& operand) {
    return operand.isRegister() && operand.slot == slots::scc;
}

/// A boolean that is not a mask: GlobalISel's in a register of its own bank, or SelectionDAG's in a VGPR.
bool isPlainBoolean(const Operand& operand) {
    return operand.isVector() || (operand.bank == Bank::Scalar && operand.elementBits == 1);
}

/// Gives false for a copy that only moves bits.
bool copyBoolean(Builder& builder, const Operand& to, const Operand& from) {
    const bool isFromGlobalIsel = builder.function.code.isFromGlobalIsel;
    const Formula nonZero = lanewise([](In x) { return (x.a & x.b) != 0; });
    if (isScc(to) && !isScc(from)) {
        const Ref lanes = isFromGlobalIsel ? builder.read(from) : builder.lanesWhereTrue(from);
        builder.computeInto(builder.destination(to), nonZero, {lanes, builder.constant(allLanes)});
    } else if (to.bank == Bank::Mask && to.elementBits == 0) { // vreg_1 has a lane's bit as a VGPR would
        const Ref lanes = builder.lanesWhereTrue(from);
        const Ref result = builder.destination(to, 'w');
        builder.computeInto(result, laneByLane([](In x) { return (x.a & ~x.b) | x.c; }),
                            {result, builder.readMask("exec"), lanes});
    } else if (to.bank == Bank::Mask && isPlainBoolean(from)) {
        builder.computeInto(builder.destination(to, 'm'), nonZero, {builder.read(from), builder.constant(1)});
    } else if (from.bank == Bank::Mask && isPlainBoolean(to)) {
        builder.write(to, builder.compute("v_sub_u32", {Ref(), builder.read(from, 'm')}));
    } else if (isScc(from) && !isScc(to)) {
        const Ref bit = builder.read(from);
        builder.write(to, isFromGlobalIsel ? bit : builder.compute("v_sub_u64", {Ref(), bit}),
                      to.dwords == 1 ? 'i' : 'l');
    } else {
        return false;
    }
    return true;
}

/// `index` names the subregister, as in `REG_SEQUENCE`.
Operand partNamed(const Operand& whole, const Operand& index) {
    if (index.kind != Operand::Kind::Keyword)
        throw Unsupported("a subregister by number");
    Operand part = whole.part(index.slot, index.dwords);
    part.half = index.half;
    return part;
}

/// Moves a dword between a register and the one that lies `index` past another.
void moveIndexed(Builder& builder, const Operand& to, const Operand& from, Ref index, bool indexesResult) {
    const Operand& base = indexesResult ? to : from;
    const Slot endOfBank = base.isVector() ? slots::firstOwn : slots::vcc;
    const Slot end = base.slot >= slots::firstOwn ? base.slot + base.dwords : endOfBank;
    const Ref source = builder.read(from.part(0));
    const Ref result = builder.destination(to.part(0));
    builder.act([=, first = base.slot](Wave& wave, Location) {
        const auto moveIn = [&](int lane) {
            Ref read = source;
            Ref written = result;
            const std::int64_t slot = first + i32(wave.read(index, lane));
            if (slot < first || slot >= end)
                return;
            (indexesResult ? written : read).slot = static_cast<Slot>(slot);
            if (wave.isUniform(read) && wave.isUniform(index))
                wave.write(written, wave.read(read));
            else
                wave[written.slot].lanesToChange()[lane] = wave.read(read, lane);
        };
        forLanes(result.isVector || wave.exec != 0 ? wave.exec : 1, moveIn);
    });
}

bool lowerIndexedMove(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    const auto m0 = [&] { return builder.read(builder.implied("m0")); };
    const auto offsetBy = [&](Ref index, std::int64_t dwords) {
        return builder.compute("v_add_u32", {index, builder.constant(dwords)});
    };
    const auto offsetByLast = [&](Ref index) {
        const auto number = static_cast<unsigned>(instruction.operands.back().value) %
                            builder.subtarget.registers->getNumSubRegIndices();
        return offsetBy(index,
                        number == 0 ? 0 : builder.subtarget.registers->getSubRegIdxOffset(number) / 32);
    };
    if (name == "s_set_gpr_idx_on") {
        const Operand& mode = instruction[1];
        builder.indexedOperands = {mode.text.contains("SRC0") || (mode.value & 1) != 0,
                                   mode.text.contains("DST") || (mode.value & 8) != 0};
        builder.writeField(builder.implied("m0"), builder.read(instruction[0]), 0, 8);
    } else if (name == "s_set_gpr_idx_off") {
        builder.indexedOperands.reset();
    } else if (builder.indexedOperands && name.starts_with("v_mov_b32")) {
        moveIndexed(builder, instruction[0], instruction[1],
                    builder.compute("v_and_b32", {m0(), builder.constant(0xff)}),
                    builder.indexedOperands->second);
    } else if (name.contains("_movrels_b") || name.contains("_movreld_b")) {
        for (int dword = 0; dword < (name.ends_with("64") ? 2 : 1); ++dword)
            moveIndexed(builder, instruction[0].part(dword), instruction[1].part(dword), m0(),
                        name.contains("movreld"));
    } else if (name.starts_with("si_indirect_src")) {
        moveIndexed(builder, instruction[0], instruction[1],
                    offsetBy(builder.read(instruction[2]), instruction[3].value), false);
    } else if (name.starts_with("si_indirect_dst")) {
        builder.copy(instruction[0], instruction[1]);
        moveIndexed(builder, instruction[0], instruction[4],
                    offsetBy(builder.read(instruction[2]), instruction[3].value), true);
    } else if (name.starts_with("v_indirect_reg_read")) {
        moveIndexed(builder, instruction[0], instruction[1], offsetByLast(builder.read(instruction[2])),
                    false);
    } else if (name.contains("_indirect_reg_write") && name.contains("_b32")) {
        builder.copy(instruction[0], instruction[1]);
        moveIndexed(builder, instruction[0], instruction[2],
                    offsetByLast(name.contains("movrel") ? m0() : builder.read(instruction[3])), true);
    } else {
        return false;
    }
    return true;
}

void lowerSpill(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    const Operand& value = instruction[0];
    const Operand slot = builder.spillSlot(instruction[1], value.isVector());
    if (name.contains("wwm"))
        builder.enableAllLanes();
    if (name.ends_with("save"))
        builder.copy(slot, value);
    else
        builder.copy(value, slot);
}

} // namespace

void Builder::copy(const Operand& to, const Operand& from) {
    if (to.kind == Operand::Kind::Null || copyBoolean(*this, to, from))
        return;
    const int dwords = from.isRegister() ? std::min(to.dwords, from.dwords) : to.dwords;
    for (int step = 0; step < dwords; ++step) {
        const int dword = to.slot > from.slot ? dwords - 1 - step : step; // they may overlap
        write(to.part(dword), read(from.part(dword)));
    }
}

bool lowerCopy(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    if (llvm::is_contained(
            {"copy", "kill", "soft_wqm", "exit_strict_wwm", "exit_strict_wqm", "wwm_copy", "pred_copy"},
            name)) {
        if (name == "wwm_copy")
            builder.enableAllLanes();
        builder.copy(instruction[0], instruction[1]);
    } else if (name == "reg_sequence") {
        for (std::size_t index = 1; index < instruction.operands.size(); index += 2)
            builder.copy(partNamed(instruction[0], instruction[index + 1]), instruction[index]);
    } else if (name == "insert_subreg" || name == "subreg_to_reg") {
        builder.copy(instruction[0], instruction[1]);
        builder.copy(partNamed(instruction[0], instruction[3]), instruction[2]);
    } else if (name == "extract_subreg") {
        builder.copy(instruction[0], partNamed(instruction[1], instruction[2]));
    } else if (name == "v_swap_b32") {
        const Ref first = builder.compute("v_mov_b32", {builder.read(instruction[0])});
        builder.copy(instruction[0], instruction[1]);
        builder.write(instruction[1], first);
    } else if (name.starts_with("si_spill_") && (name.ends_with("_save") || name.ends_with("_restore"))) {
        lowerSpill(builder, instruction);
    } else {
        return lowerIndexedMove(builder, instruction);
    }
    return true;
}

} // namespace lanescope::exec::machine
