#include "core/engine/exec/machine/compiler.h"

#include "core/engine/exec/machine/control_flow.h"
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

#include <ranges>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// They steer caches, waits and the schedule, or are notes for later passes.
bool changesNoValue(StringRef name) {
    static const llvm::StringSet<> names{"s_nop",
                                         "v_nop",
                                         "s_clause",
                                         "s_delay_alu",
                                         "s_inst_prefetch",
                                         "s_set_inst_prefetch_distance",
                                         "s_setprio",
                                         "s_sleep",
                                         "s_barrier_signal",
                                         "s_barrier_signal_imm",
                                         "s_code_end",
                                         "s_icache_inv",
                                         "s_gl1_inv",
                                         "s_incperflevel",
                                         "s_decperflevel",
                                         "buffer_gl0_inv",
                                         "buffer_gl1_inv",
                                         "buffer_inv",
                                         "buffer_invl2",
                                         "buffer_wbl2",
                                         "buffer_wbinvl1",
                                         "buffer_wbinvl1_vol",
                                         "global_inv",
                                         "global_wb",
                                         "global_wbinv",
                                         "atomic_fence",
                                         "g_fence",
                                         "wave_barrier",
                                         "sched_barrier",
                                         "sched_group_barrier",
                                         "iglp_opt",
                                         "kill",
                                         "implicit_def",
                                         "g_implicit_def",
                                         "init_undef",
                                         "lifetime_start",
                                         "lifetime_end",
                                         "adjcallstackup",
                                         "adjcallstackdown",
                                         "si_masked_unreachable",
                                         "fake_use",
                                         "membarrier",
                                         "eh_label"};
    return names.contains(name) || name.starts_with("s_wait") || name.starts_with("s_dcache") ||
           name.starts_with("s_prefetch") || name.starts_with("convergencectrl");
}

bool changesNoValue(const Instruction& instruction) {
    // The message that frees the registers, which the assembly names.
    if (instruction.name == "s_sendmsg")
        return instruction[0].text.contains("DEALLOC_VGPRS") || instruction[0].value == 3;
    // Before register allocation, KILL may stand for a copy.
    return changesNoValue(instruction.name) &&
           (instruction.name != "kill" || instruction.results < 1 || instruction[0].slot < slots::firstOwn);
}

/// Any other that nobody has asked for would change the instruction's meaning.
void checkFields(const Instruction& instruction) {
    static const llvm::StringSet<> cacheControls{"glc", "slc", "dlc",   "scc",  "sc0", "sc1",
                                                 "nt",  "nv",  "scope", "cpol", "swz"};
    for (const Instruction::Field& field : instruction.fields)
        if (!field.isRead && field.value != 0 && !cacheControls.contains(field.name))
            throw Unsupported(instruction.opcode + " with " + field.name);
}

void lowerInstruction(Builder& builder, ControlFlow& controlFlow, const Instruction& instruction) {
    controlFlow.prepareFor(instruction);
    if (!instruction.unreadable.empty())
        throw Unsupported(instruction.unreadable);
    if (instruction.name.empty() ||
        (instruction.name.front() != 'v' &&
         (changesNoValue(instruction) || controlFlow.lower(instruction))) ||
        instruction.name == "v_nop")
        return;
    for (const auto lower : {lowerCopy, lowerArithmetic, lowerMemory, lowerImage, lowerCrossLane,
                             lowerWaveState, lowerMatrix, lowerGeneric})
        if (lower(builder, instruction))
            return checkFields(instruction);
    throw Unsupported(instruction.opcode);
}

/// Until GlobalISel chooses banks, every value is one for each lane, save the masks of control flow.
void makeMasksScalar(Code& code) {
    llvm::DenseSet<Slot> masks;
    for (std::size_t known = -1; known != masks.size();) {
        known = masks.size();
        for (const Instruction& instruction : code.blocks | std::views::join) {
            if (!instruction.unreadable.empty())
                continue;
            const StringRef name = instruction.name;
            const StringRef intrinsic =
                name.starts_with("g_intrinsic") ? instruction[instruction.results].text : "";
            if (intrinsic.contains("amdgcn.end.cf") || intrinsic.contains("amdgcn.if.break"))
                masks.insert(instruction.operands.back().slot);
            if (name == "si_else" || name == "si_loop")
                masks.insert(instruction[name == "si_else"].slot);
            if ((name == "g_phi" || name == "copy") && masks.contains(instruction[0].slot))
                for (const Operand& operand : instruction.operands)
                    masks.insert(operand.slot);
        }
    }
    for (Instruction& instruction : code.blocks | std::views::join)
        for (Operand& operand : instruction.operands)
            if (operand.isVector() && operand.slot >= slots::firstOwn && masks.contains(operand.slot))
                operand.bank = Operand::Bank::Scalar;
}

std::string obstacleIn(const Code& code) {
    if (code.blocks.empty())
        return "a function that has no machine code";
    for (const Instruction& instruction : code.blocks | std::views::join)
        if (instruction.name == "strict_wwm" || instruction.name == "strict_wqm" || instruction.name == "wqm")
            return "whole-wave code before si-wqm has put it in brackets";
    return {};
}

} // namespace

SharedFunction compile(Function function, std::shared_ptr<const MachineText> text, AddressOf addressOf) {
    auto compiled = std::make_shared<Function>(std::move(function));
    if (!compiled->subtarget.isSupported()) {
        compiled->unsupported = "machine code for a processor outside gfx8 to gfx12";
        return compiled;
    }
    const auto read = text->level == Level::Mir ? readMir : readAssembly;
    Code& code = compiled->code = read(std::move(text), compiled->subtarget);
    if (code.isFromGlobalIsel)
        makeMasksScalar(code);
    compiled->unsupported = obstacleIn(code);
    compiled->blocks.resize(code.blocks.size());
    Builder builder(*compiled, addressOf);
    ControlFlow controlFlow(builder);
    for (const auto [number, block, instructions] : llvm::enumerate(compiled->blocks, code.blocks)) {
        block.firstOp = static_cast<int>(compiled->ops.size());
        block.firstInstruction = static_cast<int>(compiled->instructions.size());
        controlFlow.startBlock(static_cast<int>(number));
        for (const auto [index, instruction] : llvm::enumerate(instructions)) {
            builder.startInstruction(instruction, static_cast<int>(number), static_cast<int>(index));
            try {
                lowerInstruction(builder, controlFlow, instruction);
            } catch (const Unsupported& obstacle) {
                builder.act([what = std::string(obstacle.what())](Wave& wave, Location location) {
                    wave.stop(Ending::Unsupported, location, wave.exec, what);
                });
            }
            builder.endInstruction();
            block.work += !instruction.name.empty();
        }
        block.endInstruction = static_cast<int>(compiled->instructions.size());
        try {
            controlFlow.endBlock();
        } catch (const Unsupported& obstacle) {
            compiled->unsupported = obstacle.what();
        }
    }
    return compiled;
}

} // namespace lanescope::exec::machine
