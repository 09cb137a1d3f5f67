#include "core/engine/exec/machine/control_flow.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

bool isPhi(const Instruction& instruction) {
    return (instruction.name == "phi" || instruction.name == "g_phi") && instruction.unreadable.empty();
}

bool isTerminator(const Instruction& instruction) {
    const StringRef name = instruction.name;
    return name.contains("branch") || name.starts_with("g_br") || instruction.opcode.ends_with("_term") ||
           llvm::is_contained({"si_if", "si_else", "si_loop", "si_waterfall_loop"}, name);
}

template <bool OnZero>
void branchOn(Wave& wave, const Op& op) {
    if ((wave.read(op.sources[0]) == 0) == OnZero)
        wave.jumpTo(static_cast<int>(op.immediate));
}

Operand unnamed(Operand operand) {
    operand.text = operand.isRegister() ? "" : operand.text;
    return operand;
}

} // namespace

ControlFlow::ControlFlow(Builder& builder)
    : builder_(builder), phis_(builder.function.code.blocks.size()), outgoing_(phis_.size()) {
    for (const auto [phis, block] : llvm::zip(phis_, builder.function.code.blocks)) {
        for (const Instruction& instruction : block) {
            if (!isPhi(instruction))
                continue;
            const Operand& result = instruction[0];
            // GlobalISel's lowered phis of booleans merge their lanes by instructions of their own.
            const bool mergesMask = result.bank == Operand::Bank::Mask &&
                                    (instruction.name == "g_phi" || result.elementBits == 0);
            phis.push_back({&instruction, unnamed(builder.fresh(result)), result.isVector() || mergesMask});
        }
        for (const Phi& phi : phis)
            for (std::size_t index = 1; index + 1 < phi.source->operands.size(); index += 2)
                outgoing_.at((*phi.source)[index + 1].value)
                    .emplace_back(&phi, unnamed((*phi.source)[index]));
    }
}

void ControlFlow::move(const Phi& phi, const Operand& to, const Operand& from) {
    Operand target = to;
    if (phi.isByLane && to.bank == Operand::Bank::Mask)
        target.elementBits = 0; // as for vreg_1
    builder_.copy(target, from);
}

void ControlFlow::writeShadows(bool onlyScalars) {
    for (const auto& [phi, value] : outgoing_[block_])
        if (!onlyScalars || !phi->isByLane)
            move(*phi, phi->shadow, value);
    hasWrittenShadows_ = true;
}

void ControlFlow::readShadow(const Phi& phi) {
    for (const Operand& incoming : llvm::drop_begin(phi.source->operands))
        if (incoming.isRegister())
            builder_.info().reads.push_back({incoming});
    move(phi, (*phi.source)[0], phi.shadow);
}

void ControlFlow::admitLanes(const Operand& mask) {
    const Ref admitted = builder_.compute("s_or_b64", {builder_.readMask("exec"), builder_.read(mask, 'w')});
    builder_.emit([](Wave& wave, const Op& op) { wave.write(op.result, wave.read(op.sources[0])); },
                  builder_.destination(builder_.implied("exec"), 'w'), {admitted});
    builder_.readExec();
    for (const Phi& phi : phis_[block_])
        if (phi.isByLane)
            readShadow(phi);
}

void ControlFlow::startBlock(int block) {
    block_ = block;
    hasWrittenShadows_ = false;
    fallsThrough_ = true;
    enteredLanes_.reset();
    const std::vector<Instruction>& instructions = builder_.function.code.blocks[block];
    const auto found = std::ranges::find(instructions, "si_else", &Instruction::name);
    otherwise_ = found == instructions.end() ? nullptr : &*found;
    builder_.emit([](Wave& wave, const Op& op) { wave.enterBlock(op); }, {}, {}, block);
}

void ControlFlow::prepareFor(const Instruction& instruction) {
    // The lanes of the other side join at the block's start, or as soon as their mask has been copied.
    const auto definesMask = [&](const Instruction& each) {
        return isPhi(each) || (each.results > 0 && each[0].overlaps((*otherwise_)[1]));
    };
    if (otherwise_ && !enteredLanes_ && std::none_of(&instruction, otherwise_, definesMask)) {
        enteredLanes_ = unnamed(builder_.fresh((*otherwise_)[0]));
        builder_.write(*enteredLanes_, builder_.readMask("exec"), 'w');
        admitLanes((*otherwise_)[1]);
    }
    if (isTerminator(instruction) && !hasWrittenShadows_)
        writeShadows(false);
}

void ControlFlow::endBlock() {
    writeShadows(hasWrittenShadows_);
    Function& function = builder_.function;
    if (block_ + 1 < std::ssize(phis_)) {
        if (fallsThrough_)
            function.blocks[block_].successors.push_back(block_ + 1);
        return;
    }
    builder_.emit(
        [](Wave& wave, const Op& op) {
            // A shader's results go to an epilogue that is joined to its end.
            if (wave.exec != 0 && wave.executable.abi.kind != Abi::Kind::Shader &&
                !wave.executable.abi.isSeeded)
                wave.stop(Ending::Undefined, {wave.function().symbol, static_cast<int>(op.immediate) - 1},
                          wave.exec, "runs past the end of the function");
            wave.leaveFunction({.instruction = static_cast<int>(op.immediate) - 1});
        },
        {}, {}, function.instructions.size());
}

void ControlFlow::branchIf(Handler test, Ref value, const Operand& target) {
    if (target.kind != Operand::Kind::Block)
        throw Unsupported("a branch to " + target.text);
    writeShadows(true);
    builder_.emit(test, {}, {value}, target.value);
    builder_.function.blocks[block_].successors.push_back(static_cast<int>(target.value));
}

bool ControlFlow::lowerBranch(const Instruction& instruction) {
    StringRef name = instruction.name;
    if (name == "s_branch" || name == "g_br") {
        branchIf(branchOn<true>, {}, instruction[0]);
        fallsThrough_ = false;
    } else if (name == "g_brcond") {
        const Operand& condition = instruction[0];
        const Ref isTrue =
            condition.bank == Operand::Bank::Mask
                ? builder_.lanesWhereTrue(condition)
                : builder_.compute("v_and_b32", {builder_.read(condition), builder_.constant(1)});
        branchIf(branchOn<false>, isTrue, instruction[1]);
    } else if (name == "si_waterfall_loop") {
        branchIf(branchOn<false>, builder_.readMask("exec"), instruction[0]);
    } else if (name == "si_br_undef") {
        branchIf(branchOn<false>, {}, instruction[0]);
    } else if (name.consume_front("s_cbranch_") &&
               (name.starts_with("scc") || name.starts_with("vcc") || name.starts_with("exec"))) {
        const bool isOnZero = name == "scc0" || name == "vccz" || name == "execz";
        const Ref value = name.starts_with("scc")
                              ? builder_.read(builder_.implied("scc"))
                              : builder_.readMask(name.starts_with("vcc") ? "vcc" : "exec");
        branchIf(isOnZero ? branchOn<true> : branchOn<false>, value, instruction[0]);
    } else {
        return false;
    }
    return true;
}

bool ControlFlow::lowerCall(const Instruction& instruction) {
    const StringRef name = instruction.name;
    if (name == "s_swappc_b64" || name == "si_call" || name == "si_call_isel" || name == "g_si_call") {
        const bool namesLink = name != "si_call_isel";
        const Ref target = builder_.read(instruction[namesLink], 'l');
        builder_.emit(
            [](Wave& wave, const Op& op) {
                const Word address = wave.read(op.sources[0]);
                if (lanesWhere(wave.exec,
                               [&](int lane) { return wave.read(op.sources[0], lane) != address; }) != 0)
                    wave.stop(Ending::Unsupported, wave.at(op), wave.exec,
                              "a divergent call before it is put in a loop");
                wave.call(op, address, op.result);
            },
            namesLink ? builder_.destination(instruction[0], 'l')
                      : Ref{slots::returnAddress, Ref::Shape::Pair},
            {target});
        return true;
    }
    if (name == "s_setpc_b64" || name == "s_setpc_b64_return" || name == "si_tcreturn" ||
        name == "si_tcreturn_gfx")
        builder_.emit([](Wave& wave, const Op& op) { wave.jumpToAddress(op, wave.read(op.sources[0])); }, {},
                      {builder_.read(instruction[0], 'l')});
    else if (name == "si_return" || name == "si_return_to_epilog")
        builder_.emit([](Wave& wave, const Op& op) { wave.leaveFunction(op); });
    else if (name == "s_endpgm")
        builder_.emit([](Wave& wave, const Op& op) { wave.end(op); });
    else
        return false;
    fallsThrough_ = false;
    return true;
}

bool ControlFlow::lowerPseudo(const Instruction& instruction) {
    const StringRef name = instruction.name;
    const auto setExec = [&](Ref lanes) {
        builder_.write(builder_.implied("exec"), lanes, 'w');
        builder_.readExec();
    };
    const auto scalar = [&](const Operand& mask) {
        const Ref source = builder_.read(mask, 'w');
        return builder_
            .emit([](Wave& wave, const Op& op) { wave.write(op.result, wave.read(op.sources[0])); },
                  builder_.temporary(), {source})
            .result;
    };
    const StringRef intrinsic = name.starts_with("g_intrinsic") ? instruction[instruction.results].text : "";
    if (name == "si_if") {
        const Ref taken = builder_.lanesWhereTrue(instruction[1]);
        builder_.write(instruction[0], builder_.compute("s_andn2_b64", {builder_.readMask("exec"), taken}),
                       'w');
        setExec(taken);
        branchIf(branchOn<true>, taken, instruction[2]);
    } else if (name == "si_else" && enteredLanes_) {
        const Ref entered =
            builder_.compute("s_and_b64", {builder_.readMask("exec"), builder_.read(*enteredLanes_, 'w')});
        builder_.write(instruction[0], entered, 'w');
        setExec(builder_.compute("s_xor_b64", {builder_.readMask("exec"), entered}));
        branchIf(branchOn<true>, builder_.readMask("exec"), instruction[2]);
    } else if (name == "si_if_break" || intrinsic.contains("amdgcn.if.break")) {
        const std::size_t first = intrinsic.empty() ? 1 : 2;
        builder_.write(instruction[0],
                       builder_.compute("s_or_b64", {builder_.lanesWhereTrue(instruction[first]),
                                                     scalar(instruction[first + 1])}),
                       'w');
    } else if (name == "si_loop") {
        setExec(builder_.compute("s_andn2_b64", {builder_.readMask("exec"), scalar(instruction[0])}));
        branchIf(branchOn<false>, builder_.readMask("exec"), instruction[1]);
    } else if (name == "si_end_cf" || intrinsic.contains("amdgcn.end.cf")) {
        admitLanes(instruction.operands.back());
    } else {
        return false;
    }
    return true;
}

bool ControlFlow::lower(const Instruction& instruction) {
    if (!isPhi(instruction))
        return lowerBranch(instruction) || lowerCall(instruction) || lowerPseudo(instruction);
    readShadow(*std::ranges::find(phis_[block_], &instruction, &Phi::source));
    return true;
}

} // namespace lanescope::exec::machine
