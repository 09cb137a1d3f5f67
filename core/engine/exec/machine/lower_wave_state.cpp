// Instructions about the wave as a whole: exec, the mode, barriers and its own addresses.
#include "core/engine/exec/machine/builder.h"
#include "core/engine/exec/narrow_addresses.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// "s_and_saveexec_b64" gives the old exec, and "s_andn2_wrexec_b64" the new.
void lowerExecUpdate(Builder& builder, const Instruction& instruction) {
    const auto [logic, rest] = StringRef(instruction.name).substr(2).split('_');
    const char type = rest.ends_with("32") ? 'i' : 'l';
    const Operand exec = physicalRegister(type == 'i' ? "exec_lo" : "exec").value_or(Operand());
    const Ref old = builder.compute("s_mov_b64", {builder.read(exec, type)});
    const Ref updated = builder.compute(("s_" + logic + "_b" + rest.take_back(2)).str(),
                                        {builder.read(instruction[1], type), old});
    builder.write(instruction[0], rest.starts_with("save") ? old : updated, type);
    builder.write(exec, updated, type);
    builder.write(builder.implied("scc"), builder.compute("s_cmp_lg_u64", {updated}));
}

void lowerHardwareRegister(Builder& builder, const Instruction& instruction) {
    constexpr int modeId = 1;
    constexpr int aperturesId = 15;
    constexpr int flatScratchId = 20;
    const bool reads = instruction.name == "s_getreg_b32";
    // MIR has the value first.
    const bool comesFirst = !reads && instruction.results == none;
    const Word field = instruction[comesFirst ? 0 : 1].value;
    const int offset = static_cast<int>(field >> 6 & 31);
    const int bits = static_cast<int>(field >> 11 & 31) + 1;
    if (!reads && field % 64 / 2 == flatScratchId / 2) // its two halves; scratch lies at 0 here
        return;
    if (field % 64 != modeId && (!reads || field % 64 != aperturesId))
        throw Unsupported(instruction.opcode + " of this register");
    const Operand mode = builder.implied("mode");
    if (!reads)
        return builder.writeField(mode, builder.read(instruction[comesFirst ? 1 : 0]), offset,
                                  std::min(bits, 32 - offset));
    const Ref whole = field % 64 == modeId
                          ? builder.read(mode)
                          : builder.constant(apertureOf(Private) >> 48 | apertureOf(Local) >> 32);
    builder.write(instruction[0],
                  builder.compute("s_bfe_u32", {whole, builder.constant(offset | bits << 16)}));
}

} // namespace

bool lowerWaveState(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    if (name.starts_with("s_") && (name.contains("_saveexec_") || name.contains("_wrexec_"))) {
        lowerExecUpdate(builder, instruction);
    } else if (name == "enter_strict_wwm" || name == "enter_strict_wqm") {
        builder.write(instruction[0], builder.readMask("exec"), 'w');
        builder.write(builder.implied("exec"),
                      name.ends_with("wwm") ? builder.constant(allLanes)
                                            : builder.compute("s_wqm_b64", {builder.readMask("exec")}),
                      'w');
    } else if (name == "si_init_exec" || name == "si_init_m0") {
        builder.copy(builder.implied(name.ends_with("m0") ? "m0" : "exec"), instruction[0]);
    } else if (name == "s_inverse_ballot_u32" || name == "s_inverse_ballot_u64") {
        builder.copy(instruction[0], instruction[1]);
    } else if (name == "s_barrier" || name == "s_barrier_wait") {
        builder.emit([](Wave& wave, const Op& op) { wave.waitAtBarrier(op); });
    } else if (name == "s_denorm_mode" || name == "s_round_mode") {
        builder.writeField(builder.implied("mode"), builder.read(instruction[0]),
                           name == "s_round_mode" ? 0 : floatDenormalShift, 4);
    } else if (name.starts_with("s_setreg_") || name == "s_getreg_b32") {
        lowerHardwareRegister(builder, instruction);
    } else if (name == "si_pc_add_rel_offset") {
        Operand symbol = instruction[1];
        symbol.half = Operand::Half::Both;
        builder.write(instruction[0], builder.read(symbol, 'l'), 'l');
    } else if (llvm::is_contained({"s_trap", "endpgm_trap", "simulated_trap", "g_trap"}, name)) {
        builder.emit(
            [](Wave& wave, const Op& op) { wave.stop(Ending::Undefined, wave.at(op), wave.exec, "traps"); });
    } else {
        return false;
    }
    return true;
}

} // namespace lanescope::exec::machine
