// What a wave starts with and what it returns, by its function's ABI.
#include "core/engine/exec/machine/addresses.h"
#include "core/engine/exec/machine/wave.h"
#include "core/engine/exec/narrow_addresses.h"

namespace lanescope::exec::machine {
namespace {

/// Where the stack pointer stands for code whose caller, or whose prologue, is not run.
constexpr Word someStackOffset = 1024;

} // namespace

Word Wave::valueOf(const SystemInput& input, int lane) const {
    using enum SystemInput::Kind;
    switch (input.kind) {
    case DispatchPointer: return globalAddressOf(DispatchPacket);
    case QueuePointer: return globalAddressOf(Heap);
    case KernargPointer: return globalAddressOf(Kernarg);
    case ImplicitArgumentPointer: return globalAddressOf(ImplicitArguments);
    case PreloadedKernarg:
        return memory().read(placeOf(globalAddressOf(Kernarg) + 4 * input.index, Global), 4).word;
    case WorkgroupId: return launch().groupIdOf(index)[input.index];
    case WorkItemId: return launch().workItemIdOf(index, lane)[input.index];
    case WaveId: return index % launch().wavesPerGroup();
    case Constant: return input.index;
    }
    std::unreachable();
}

/// With an even seed, each aligned pair is an address in the heap.
void Wave::seedRegisters() {
    const Word seed = launch().input.seed;
    const auto wordFor = [&](Slot slot, int lane) -> Word {
        if (seed % 2 == 0)
            return slot % 2 == 0 ? 16 * (lane + maxLanes * slot) : globalAddressOf(Heap) >> 32;
        return randomValue(randomWord(seed, slot * maxLanes + lane), int32Type, spreadFor(seed, slot));
    };
    for (Slot slot = slots::firstSgpr; slot < slots::returnAddress; ++slot)
        (*this)[slot].set(wordFor(slot, 0));
    for (Slot slot = slots::firstVgpr; slot < slots::firstVgpr + 32; ++slot)
        forLanes(allLanes, [&, lanes = (*this)[slot].lanesToReplace()](int lane) {
            lanes[lane] = wordFor(slot, lane);
        });
}

void Wave::takeInputs() {
    const Abi& abi = executable.abi;
    const auto setPair = [&](Slot slot, Word word) { write({slot, Ref::Shape::Pair}, word); };
    setPair(slots::exec, exec);
    setPair(slots::zero, 0);
    setPair(slots::sharedBase, apertureOf(Local));
    setPair(slots::privateBase, apertureOf(Private));
    (*this)[slots::scc].set(0);
    (*this)[slots::mode].set(abi.mode);
    if (abi.kind == Abi::Kind::Callable)
        setPair(slots::returnAddress, tagged(Tag::Return, 0));
    if (abi.kind == Abi::Kind::Callable || !function().isFrameLowered)
        for (const Slot slot : {slots::stackPointer, slots::pendingStackPointer})
            (*this)[slot].set(someStackOffset * function().subtarget.stackScale());
    if (abi.isSeeded)
        seedRegisters();
    for (const SystemInput& input : abi.inputs)
        (*this)[input.slot].set(0);
    for (const SystemInput& input : abi.inputs) {
        Register& target = (*this)[input.slot];
        if (input.kind == SystemInput::Kind::WorkItemId) {
            Word* lanes = target.lanesToChange();
            forLanes(allOfWave_, [&](int lane) { lanes[lane] |= valueOf(input, lane) << input.shift; });
        } else if (input.kind <= SystemInput::Kind::ImplicitArgumentPointer) {
            setPair(input.slot, valueOf(input, 0));
        } else {
            target.set(target.in(0) | valueOf(input, 0) << input.shift);
        }
    }
}

void Wave::takeArguments() {
    for (const Piece& piece : executable.abi.arguments) {
        if (piece.parameter >= std::ssize(launch().arguments) ||
            piece.scalar >= std::ssize(launch().arguments[piece.parameter]))
            stop(Ending::Unsupported, {function().symbol, none}, exec,
                 "a function whose signature has changed");
        const auto& words = launch().arguments[piece.parameter][piece.scalar];
        const auto wordOf = [&](int lane) { return words[lane % words.size()]; };
        if (piece.slot && *piece.slot < slots::firstVgpr) {
            Register& target = (*this)[*piece.slot];
            target.set(piece.putInto(target.in(0), words.front()));
        } else if (piece.slot) {
            Word* lanes = (*this)[*piece.slot].lanesToChange();
            forLanes(exec, [&](int lane) { lanes[lane] = piece.putInto(lanes[lane], wordOf(lane)); });
        } else {
            const Place first = placeOf(someStackOffset + piece.stackOffset, Private);
            forLanes(exec, [&](int lane) {
                const Place own = first + lane * first.allocation->laneStride;
                memory().write(own, 4, {piece.putInto(memory().read(own, 4).word, wordOf(lane))}, {});
            });
        }
    }
}

void Wave::recordImplicitOperands(Location location) {
    llvm::SmallVector<Slot> dwords;
    for (const Operand& operand : function().instructions[location.instruction].source->implicitUses)
        for (int dword = 0; operand.isRegister() && dword < operand.dwords; ++dword)
            dwords.push_back(operand.slot + dword);
    forLanes(dwords.empty() ? 0 : exec & alive, [&](int lane) {
        auto& scalars = record(Event::Kind::Return, lane, location).operands;
        for (const Slot slot : dwords)
            scalars.push_back({read({slot}, lane), int32Type});
    });
}

void Wave::recordResults(Location location) {
    const Abi& abi = executable.abi;
    if (abi.returnsImplicitOperands && location.instruction != none)
        return recordImplicitOperands(location);
    forLanes(abi.returnTypes.empty() ? 0 : exec & alive, [&](int lane) {
        auto& scalars = record(Event::Kind::Return, lane, location).operands;
        for (const Scalar type : abi.returnTypes)
            scalars.push_back({0, type});
        for (const Piece& piece : abi.results)
            scalars[piece.scalar].word |= piece.takeFrom(read({piece.slot.value_or(slots::unused)}, lane));
    });
}

} // namespace lanescope::exec::machine
