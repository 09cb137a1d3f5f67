// Calls of functions with a body, and of those whose meaning is unknown.
#include "core/model/hash.h"
#include "core/wave/builder.h"
#include "core/wave/made_up.h"
#include "core/wave/scalars.h"

#include <llvm/IR/InlineAsm.h>

namespace lanescope::wave {
namespace {

/// `op.a` is set if the call has effects, and `op.b` if its result is uniform. Each result is a fixed
/// function of the callee, the arguments and its channel.
void runUnknown(Wave& wave, const Op& op) {
    const Extra& call = wave.extra(op);
    const Word callee = hashOf(call.name);
    std::array<Word, mostLanes> hashes{};
    LaneMask poisoned = 0;
    for (const auto [slot, type] : llvm::zip(call.operands, call.operandTypes)) {
        poisoned |= type.isMovableAddress() && wave.isStrict() ? allLanes : wave.poison(slot);
        forLanes(wave.exec, [&, words = wave[slot]](int lane) {
            hashes[lane] = std::rotl(hashes[lane], 23) * 0x9e3779b97f4a7c15U + words[lane];
        });
    }
    if (op.a != 0)
        forLanes(wave.exec, [&](int lane) {
            wave.spend(call.operands.size() / 8 + 1, op.site);
            auto& arguments = wave.outcome.effects
                                  .emplace_back(Effect{lane, callee, call.name.starts_with("@llvm."),
                                                       wave.where(op.site), static_cast<int>(op.detail)})
                                  .arguments;
            arguments.reserve(call.operands.size());
            for (const auto [slot, type] : llvm::zip(call.operands, call.operandTypes))
                arguments.push_back(
                    {wave[slot][lane], type,
                     (wave.poison(slot) >> lane & 1) != 0 || (type.isMovableAddress() && wave.isStrict())});
        });
    if (op.b != 0 && wave.exec != 0) {
        const Word first = hashes[std::countr_zero(wave.exec)];
        if (wave.isStrict() && lanesWhere(wave.exec, [&](int lane) { return hashes[lane] != first; }) != 0)
            poisoned = allLanes;
        hashes.fill(first);
    }

    Word channels = call.number;
    const Word seed = wave.launch.input.seed;
    for (const auto [slot, type] : llvm::zip(call.results, call.resultTypes)) {
        const Word salt = callee + std::countr_zero(channels);
        channels = (channels & (channels - 1)) | laneBit(mostLanes - 1);
        forLanes(wave.exec, [&](int lane) {
            const Word index = hashes[lane] * 31 + salt;
            wave[slot][lane] = type.isReal() ? fromDouble(randomReal(seed, index), type)
                               : type.kind == Scalar::Kind::Pointer
                                   ? addressOf(Heap, type.space)
                                   : randomInteger(seed, index) & maskOfWidth(type.bits);
        });
        wave.define(slot, poisoned);
    }
}

Slots lowerUnknown(Builder& builder, const llvm::CallInst& call) {
    const llvm::Function* callee = call.getCalledFunction();
    Extra extra{.resultTypes = builder.typesOf(&call), .number = allLanes};
    if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand()))
        extra.name = "asm \"" + assembly->getAsmString().str() + '"';
    else
        extra.name = '@' + (callee->isIntrinsic() ? llvm::Intrinsic::getBaseName(callee->getIntrinsicID())
                                                  : callee->getName())
                               .str();
    const bool hasEffects = call.mayWriteToMemory() || (call.isInlineAsm() && call.mayHaveSideEffects());
    // An image read's first argument says which channels it wants, and passes narrow that.
    const bool picksChannels = !hasEffects && extra.name.starts_with("@llvm.amdgcn.image.") &&
                               llvm::isa<llvm::ConstantInt>(call.getOperand(0));
    if (picksChannels)
        extra.number = llvm::cast<llvm::ConstantInt>(call.getOperand(0))->getZExtValue() | ~maskOfWidth(4);
    for (const llvm::Value* argument : llvm::drop_begin(call.args(), picksChannels)) {
        extra.operands.append(builder.slotsOf(argument));
        extra.operandTypes.append(builder.typesOf(argument));
    }
    const std::string name = extra.name;
    const Slots results = extra.results = builder.fresh(extra.resultTypes.size());
    builder.append({.run = runUnknown,
                    .a = hasEffects,
                    .b = builder.resultIsUniform,
                    .detail = builder.addExtra(std::move(extra))});
    builder.linker.executable.unknownCallees.push_back(name);
    if (!hasEffects || (callee && callee->isIntrinsic())) {
        Hash shape;
        for (const llvm::Value* operand : call.operand_values())
            shape.add(llvm::isa<llvm::Constant>(operand) ? operand : nullptr);
        builder.linker.executable.opaqueCalls += randomWord(shape.add(&call).value(), 0);
        for (const Slot result : results)
            builder.loosen(result);
    }
    if (call.isConvergent())
        builder.noteMeeting(name);
    return results;
}

/// An intrinsic whose meaning matters to other lanes or to control flow cannot stand for "some function".
bool mayBeUnknown(const llvm::CallInst& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee || !callee->isIntrinsic())
        return true;
    const llvm::StringRef name = callee->getName();
    for (const char* start : {"llvm.amdgcn.kill", "llvm.amdgcn.wqm", "llvm.amdgcn.softwqm", "llvm.amdgcn.wwm",
                              "llvm.amdgcn.strict.", "llvm.amdgcn.init.", "llvm.amdgcn.endpgm",
                              "llvm.amdgcn.cs.chain", "llvm.amdgcn.call.whole"})
        if (name.starts_with(start))
            return false;
    if (!callee->isTargetIntrinsic())
        return name.starts_with("llvm.read") || name == "llvm.debugtrap";
    return !call.isConvergent() || !call.doesNotAccessMemory();
}

} // namespace

Slots lowerCall(Builder& builder, const llvm::CallInst& call) {
    llvm::Function* callee = call.getCalledFunction();
    if (!callee && !call.isInlineAsm())
        throw Unsupported("an indirect call");
    if (!mayBeUnknown(call))
        throw Unsupported("@" + callee->getName());
    if (const auto answer =
            callee && callee->isDeclaration() ? lowerLibraryQuery(builder, call) : std::nullopt)
        return {*answer};
    if (!callee || callee->isDeclaration())
        return lowerUnknown(builder, call);
    if (callee->isVarArg())
        throw Unsupported("a call with variable arguments");

    Extra extra{.results = builder.fresh(builder.typesOf(&call).size()),
                .number = static_cast<Word>(builder.site)};
    for (const auto [index, argument] : llvm::enumerate(call.args()))
        extra.operands.append(
            call.isByValArgument(index)
                ? Slots{copyToStack(builder, *argument,
                                    builder.linker.layout.getTypeAllocSize(call.getParamByValType(index)))}
                : builder.slotsOf(argument));
    const Slots results = extra.results;
    builder.append({.run =
                        [](Wave& wave, const Op& op) {
                            if (wave.exec != 0)
                                wave.call(static_cast<int>(op.a), wave.extra(op));
                        },
                    .a = static_cast<Slot>(builder.linker.routineOf(*callee)),
                    .detail = builder.addExtra(std::move(extra))});
    return results;
}

} // namespace lanescope::wave
