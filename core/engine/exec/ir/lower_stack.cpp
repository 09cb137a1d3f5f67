// Private objects: allocas, the copies of `byval` arguments, and variadic arguments.
#include "core/engine/exec/ir/memory_operations.h"

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// AMDGPU aligns each variadic argument to four bytes, whatever its type.
constexpr Word variadicAlignment = 4;

/// `op.a` is the number of elements, `op.b` their size and `op.c` the space of the pointer to give.
void runAllocate(Wave& wave, const Op& op) {
    wave.requireDefinite(wave.taint(op.a), wave.at(op), "allocates a number of bytes that is");
    Word most = 0;
    forLanes(wave.exec, [&](int lane) { most = std::max(most, wave[op.a][lane]); });
    const Word address = wave.allocate(*wave.function().stackObjects[op.index],
                                       llvm::SaturatingMultiply(most, wave[op.b][0]), wave.at(op));
    fillLanes(wave[op.result], castAddress(address, Private, wave[op.c][0]), wave.exec);
    wave.define(op.result, {});
}

/// In any other run, what was there will do for uninitialized bytes.
void runLifetimeStart(Wave& wave, const Op& op) {
    forLanes(wave.rules().isReference ? wave.exec & ~wave.taint(op.a).poison : 0, [&](int lane) {
        Place place = wave.placeOf(wave[op.a][lane], op.immediate);
        if (!place.allocation || place.object().number < FirstStackObject || place.allocation->pages.empty())
            return;
        place.offset = lane * place.allocation->laneStride;
        for (std::int64_t done = 0; done < place.allocation->laneStride; done += sizeof(Word))
            wave.memory().write(place + done, sizeof(Word), {0, UninitializedByte}, {});
    });
}

Target privateTarget(Slot address, unsigned space, std::uint32_t offset) {
    return {[=](Scalar& type) {
                type.offset += offset;
                return address;
            },
            {.space = static_cast<std::uint8_t>(space)},
            /*mayBeSeen=*/false};
}

Slot plus(Builder& builder, Slot address, Word bytes) {
    return builder.emit({.run = lanewise([](In x) { return x.a + x.b; }),
                         .a = address,
                         .b = builder.constant(bytes),
                         .resultBits = 64});
}

Slots lowerVariadicArgument(Builder& builder, const llvm::VAArgInst& argument) {
    const Scalars pointer{{Scalar::Kind::Pointer, 64}};
    const Target list = targetOf(builder, *argument.getPointerOperand(), {});
    const Slot next = loadScalars(builder, list, pointer).front();
    const Word size = builder.linker.layout.getTypeAllocSize(argument.getType());
    storeScalars(builder, list, {plus(builder, next, llvm::alignTo(size, variadicAlignment))}, pointer);
    return loadValue(builder, privateTarget(next, Flat, 0), *argument.getType());
}

std::optional<Slots> lowerIntrinsic(Builder& builder, const llvm::IntrinsicInst& call) {
    const Scalars pointer{{Scalar::Kind::Pointer, 64}};
    const auto list = [&](unsigned index) { return targetOf(builder, *call.getOperand(index), {}); };
    switch (call.getIntrinsicID()) {
    case id::lifetime_start:
        builder.append({.run = runLifetimeStart,
                        .a = builder.slotOf(call.getOperand(0)),
                        .immediate = call.getOperand(0)->getType()->getPointerAddressSpace()});
        return Slots();
    case id::vastart:
        storeScalars(builder, list(0), builder.function.parameters.back(), pointer);
        return Slots();
    case id::vacopy:
        storeScalars(builder, list(0), loadScalars(builder, list(1), pointer), pointer);
        return Slots();
    case id::vaend: return Slots();
    case id::stacksave:
        return Slots{
            builder.emit({.run = perLane([](Wave& wave, const Op&, int) { return wave.stackDepth(); }),
                          .resultBits = 32})};
    case id::stackrestore:
        builder.append({.run =
                            [](Wave& wave, const Op& op) {
                                // The objects of lanes that wait elsewhere lie on the same stack.
                                if (wave.exec != 0 && wave.exec == wave.alive)
                                    wave.popStack(
                                        static_cast<int>(wave[op.a][firstLane(wave.exec)] % EndOfObjects));
                            },
                        .a = builder.slotOf(call.getOperand(0))});
        return Slots();
    default: return std::nullopt;
    }
}

} // namespace

Slot allocate(Builder& builder, llvm::Type& type, Slot count, unsigned space, llvm::StringRef name) {
    builder.function.stackObjects.push_back(std::make_shared<Object>(
        Object{.name = name.str(),
               .kind = Object::Kind::Private,
               .placement = name.empty() ? Object::Placement::Transient : Object::Placement::Movable,
               .element = elementOf(type, builder.linker.layout)}));
    return builder.emit(
        {.run = runAllocate,
         .a = count,
         .b = builder.constant(builder.linker.layout.getTypeAllocSize(&type).getKnownMinValue()),
         .c = builder.constant(space),
         .index = builder.function.stackObjects.size() - 1});
}

Slot copyToStack(Builder& builder, const llvm::Value& pointer, llvm::Type& type) {
    const unsigned space = pointer.getType()->getPointerAddressSpace();
    const Slot copy = allocate(builder, type, builder.constant(1), space, "");
    copyBytes(builder, copy, space, builder.slotOf(&pointer), space,
              builder.constant(builder.linker.layout.getTypeAllocSize(&type)));
    return copy;
}

Slot packVariadicArguments(Builder& builder, const llvm::CallBase& call) {
    const auto rest = llvm::drop_begin(call.args(), call.getFunctionType()->getNumParams());
    const auto typeInMemory = [&](const llvm::Use& argument) {
        const unsigned index = call.getArgOperandNo(&argument);
        return call.isByValArgument(index) ? call.getParamByValType(index) : call.getParamByRefType(index);
    };
    const auto sizeOf = [&](const llvm::Use& argument) -> Word {
        llvm::Type* type = typeInMemory(argument);
        return builder.linker.layout.getTypeAllocSize(type ? type : argument->getType());
    };
    Word size = 0;
    for (const llvm::Use& argument : rest)
        size = llvm::alignTo(size, variadicAlignment) + sizeOf(argument);
    const Slot buffer = allocate(builder, *llvm::Type::getInt8Ty(call.getContext()),
                                 builder.constant(std::max<Word>(size, 1)), Flat, "");
    Word offset = 0;
    for (const llvm::Use& argument : rest) {
        if (typeInMemory(argument))
            copyBytes(builder, plus(builder, buffer, offset), Flat, builder.slotOf(argument),
                      argument->getType()->getPointerAddressSpace(), builder.constant(sizeOf(argument)));
        else
            storeValue(builder, privateTarget(buffer, Flat, offset), *argument);
        offset = llvm::alignTo(offset + sizeOf(argument), variadicAlignment);
    }
    return buffer;
}

std::optional<Slots> lowerStack(Builder& builder, const llvm::Instruction& instruction) {
    if (const auto* object = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        return Slots{allocate(builder, *object->getAllocatedType(), builder.slotOf(object->getArraySize()),
                              object->getAddressSpace(),
                              builder.function.instructions[builder.instruction].name)};
    if (const auto* argument = llvm::dyn_cast<llvm::VAArgInst>(&instruction))
        return lowerVariadicArgument(builder, *argument);
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    return call ? lowerIntrinsic(builder, *call) : std::nullopt;
}

} // namespace lanescope::exec::ir
