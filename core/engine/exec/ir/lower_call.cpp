// Calls of functions with a body, and of those whose meaning is unknown.
#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/ir/memory_operations.h"
#include "core/model/hash.h"

#include <llvm/IR/InlineAsm.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// Whether an intrinsic only takes from the outside or gives to it, as an unknown function may. Any other
/// has a meaning that a value from the seed would belie.
bool meetsOutside(llvm::StringRef name) {
    if (!name.consume_front("llvm.amdgcn."))
        return name.starts_with("llvm.read") || name == "llvm.write_register" || name == "llvm.debugtrap";
    return llvm::is_contained({"exp", "exp.compr", "exp.row"}, name) ||
           llvm::any_of(std::array{"interp.", "lds.param.load", "lds.direct.load", "s.getreg", "s.getpc",
                                   "s.mem", "s.sendmsg", "s.ttracedata", "s.sethalt", "s.incperflevel",
                                   "s.decperflevel", "s.dcache.", "s.wait.event", "buffer.wbinvl1",
                                   "reloc.constant", "pops."},
                        [&](const char* start) { return name.starts_with(start); });
}

llvm::StringRef nameOfCallee(const llvm::CallBase& call) {
    if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
        return intern("asm \"" + assembly->getAsmString() + "\"");
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee)
        return "(a function pointer)";
    return intern("@" +
                  (callee->isIntrinsic() ? id::getBaseName(callee->getIntrinsicID()) : callee->getName()));
}

bool hasEffects(const llvm::CallBase& call) {
    // Printed functions lose the attributes of their calls, so assembly is judged by its own text.
    if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
        return assembly->hasSideEffects() || assembly->getConstraintString().contains("memory") ||
               assembly->getConstraintString().contains('*');
    return call.mayWriteToMemory();
}

/// Assembly that is a comment, with a VGPR that goes in and comes out, keeps the optimizer from a value.
bool onlyHidesValue(const llvm::CallBase& call) {
    const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
    const llvm::StringRef text = assembly ? llvm::StringRef(assembly->getAsmString()).trim() : "";
    return assembly && assembly->getConstraintString() == "=v,0" &&
           call.getType() == call.getArgOperand(0)->getType() &&
           (text.empty() || (text.starts_with(";") && !text.contains('\n')));
}

void addPointer(Call& lowered, bool reads, bool writes) {
    if (const std::size_t index = lowered.operands.size() - 1; index < 64) {
        lowered.readPointers |= Word{reads} << index;
        lowered.writtenPointers |= Word{writes} << index;
    }
}

Call describeCall(Builder& builder, const llvm::CallBase& call) {
    Call lowered{builder.operandsOf(call, {call.arg_begin(), call.arg_begin()}), {nameOfCallee(call)}};
    lowered.hasEffects = hasEffects(call);
    lowered.isUniform = builder.resultIsUniform;
    const llvm::ModRefInfo access = call.getMemoryEffects().getModRef(llvm::IRMemLocation::ArgMem);
    const unsigned count = call.getFunctionType()->getNumParams();
    for (unsigned index = 0; index < count; ++index) {
        const llvm::Value* argument = call.getArgOperand(index);
        const bool isCopied = call.isByValArgument(index);
        lowered.operands.append(isCopied
                                    ? Slots{copyToStack(builder, *argument, *call.getParamByValType(index))}
                                    : builder.slotsOf(argument));
        lowered.operandTypes.append(builder.typesOf(argument));
        if (argument->getType()->isPointerTy() && builder.typesOf(argument).size() == 1 &&
            (!call.isInlineAsm() || lowered.hasEffects))
            addPointer(lowered, isCopied || (llvm::isRefSet(access) && !call.onlyWritesMemory(index)),
                       !isCopied && llvm::isModSet(access) && !call.onlyReadsMemory(index));
    }
    if (call.getFunctionType()->isVarArg()) {
        lowered.operands.push_back(packVariadicArguments(builder, call));
        lowered.operandTypes.push_back({Scalar::Kind::Pointer, 64});
        addPointer(lowered, llvm::isRefSet(access), false);
    }
    return lowered;
}

Slots emitCall(Builder& builder, const llvm::CallBase& call, Call lowered) {
    const llvm::Function* callee = call.getCalledFunction();
    const bool isUnknown = call.isInlineAsm() || (callee && isOutsideProgram(*callee));
    if (isUnknown) {
        builder.function.unknownCallees.push_back(lowered.name);
        lowered.isLibraryCall =
            !lowered.hasEffects && (lowered.name.starts_with("@_Z") || lowered.name.starts_with("@__ocml"));
        if (lowered.isLibraryCall)
            builder.noteRelaxation(LibraryCall, hashOf(std::string_view(lowered.name)));
        if (call.isConvergent())
            builder.noteConvergent(lowered.name);
    } else if (callee) {
        lowered.callee = builder.linker.symbolOf(*callee);
    }
    if (lowered.callee == none) {
        builder.function.exposesAddresses = true;
        if (lowered.hasEffects)
            builder.markAsResult();
    }
    builder.append(
        {.run = isUnknown ? Handler(callUnknown) : Handler([](Wave& wave, const Op& op) { wave.call(op); }),
         .a = isUnknown || callee ? zeroSlot : builder.slotOf(call.getCalledOperand()),
         .index = builder.function.calls.size()});
    return builder.function.calls.emplace_back(std::move(lowered)).results;
}

} // namespace

void callUnknown(Wave& wave, const Op& op) {
    const Call& call = wave.function().calls[op.index];
    const auto valuesOf = [&](const Slots& slots, const Scalars& types) {
        std::vector<TypedValue> values;
        for (const auto [slot, type] : llvm::zip(slots, types))
            values.push_back({wave.value(slot), type});
        return values;
    };
    const LaneValue target = wave.value(op.a);
    exec::callUnknown(wave, wave.at(op), call, op.a == zeroSlot ? nullptr : &target,
                      valuesOf(call.operands, call.operandTypes), valuesOf(call.results, call.resultTypes));
}

Slots lowerCall(Builder& builder, const llvm::CallBase& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (callee && callee->isIntrinsic() && !meetsOutside(id::getBaseName(callee->getIntrinsicID())))
        throw Unsupported("@" + callee->getName());
    if (onlyHidesValue(call))
        return builder.slotsOf(call.getArgOperand(0));
    // Copied and variadic arguments lie on the stack only during the call.
    const bool allocates = call.getFunctionType()->isVarArg() || call.hasByValArgument();
    const Handler noteDepth = [](Wave& wave, const Op& op) { wave.broadcast(op.result, wave.stackDepth()); };
    const Slot depth = allocates ? builder.emit({.run = noteDepth}) : zeroSlot;
    Slots results = emitCall(builder, call, describeCall(builder, call));
    if (allocates)
        builder.append(
            {.run = [](Wave& wave, const Op& op) { wave.popStack(static_cast<int>(wave[op.a][0])); },
             .a = depth});
    return results;
}

Slot lowerCallBranch(Builder& builder, const llvm::CallBrInst& branch) {
    if (branch.getIntrinsicID() == id::amdgcn_kill) {
        // The lanes that it kills are gone, whichever way they were to go.
        lowerWaveControl(builder, branch);
        return zeroSlot;
    }
    if (!branch.isInlineAsm())
        throw Unsupported("callbr of " + nameOfCallee(branch));
    Call lowered = describeCall(builder, branch);
    builder.assign(branch, lowered.results);
    lowered.hasEffects = true;
    lowered.isUniform = false;
    lowered.results.push_back(builder.fresh());
    lowered.resultTypes.push_back(int32Type);
    const Slot choice = emitCall(builder, branch, std::move(lowered)).back();
    return builder.emit({.run = laneByLane([](In x) { return x.a % x.b; }),
                         .a = choice,
                         .b = builder.constant(branch.getNumSuccessors()),
                         .resultBits = 32});
}

} // namespace lanescope::exec::ir
