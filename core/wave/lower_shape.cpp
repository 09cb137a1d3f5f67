// Instructions that move scalars about, and hints that do nothing to them.
#include "core/wave/builder.h"

namespace lanescope::wave {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

constexpr Word frozenPattern = 0x5b5b5b5b5b5b5b5b;

void runSelect(Wave& wave, const Op& op) {
    Word* __restrict result = wave[op.result];
    const Word* condition = wave[op.a];
    const Word* b = wave[op.b];
    const Word* c = wave[op.c];
    forLanes(wave.exec,
             [&](int lane) { result[lane] = c[lane] ^ ((b[lane] ^ c[lane]) & -(condition[lane] & 1)); });
    const LaneMask chosen =
        ((wave.poison(op.b) ^ wave.poison(op.c)) & wave.exec) != 0 ? wave.trueLanes(op.a) : 0;
    wave.define(op.result, wave.poison(op.a) | (wave.poison(op.b) & chosen) | (wave.poison(op.c) & ~chosen));
}

/// Poison takes a neighbour's value, so that freezing makes no uniform value divergent.
void runFreeze(Wave& wave, const Op& op) {
    const Word* a = wave[op.a];
    const LaneMask poisoned = wave.poison(op.a);
    const LaneMask defined = wave.exec & ~poisoned;
    const Word filler =
        defined != 0 ? a[std::countr_zero(defined)] : frozenPattern & maskOfWidth(op.resultBits);
    forLanes(wave.exec,
             [&](int lane) { wave[op.result][lane] = (poisoned >> lane & 1) != 0 ? filler : a[lane]; });
    wave.define(op.result, wave.isStrict() ? poisoned : 0);
}

/// How many scalars of an aggregate come before the part that the indices name.
std::size_t scalarsBefore(Builder& builder, llvm::Type* type, llvm::ArrayRef<unsigned> indices) {
    std::size_t count = 0;
    for (const unsigned index : indices) {
        for (unsigned earlier = 0; earlier < index; ++earlier)
            count += builder.linker.scalarsOf(*llvm::ExtractValueInst::getIndexedType(type, earlier)).size();
        type = llvm::ExtractValueInst::getIndexedType(type, index);
    }
    return count;
}

Slot equals(Builder& builder, Slot slot, Word number) {
    return builder.emit({.run = lanewise([](In x) { return x.a == x.b; }),
                         .a = slot,
                         .b = builder.constant(number),
                         .resultBits = 1});
}

Slots lowerElementAccess(Builder& builder, const Instruction& instruction) {
    const bool inserts = llvm::isa<llvm::InsertElementInst>(instruction);
    Slots vector = builder.slotsOf(instruction.getOperand(0));
    const llvm::Value* index = instruction.getOperand(inserts ? 2 : 1);
    const Slots inserted = inserts ? builder.slotsOf(instruction.getOperand(1)) : Slots();
    const std::size_t count =
        llvm::cast<llvm::FixedVectorType>(instruction.getOperand(0)->getType())->getNumElements();
    const std::size_t stride = vector.size() / count;
    Slots extracted(stride, builder.poison());
    const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(index);
    for (std::size_t element = 0; element < count; ++element) {
        if (fixed && !fixed->equalsInt(element))
            continue;
        const Slot isMeant = fixed ? zeroSlot : equals(builder, builder.slotOf(index), element);
        for (std::size_t part = 0; part < stride; ++part) {
            Slot& target = inserts ? vector[element * stride + part] : extracted[part];
            const Slot source = inserts ? inserted[part] : vector[element * stride + part];
            target = fixed ? source : select(builder, isMeant, source, target);
        }
    }
    if (!inserts)
        return extracted;
    if (fixed && fixed->uge(count))
        return Slots(vector.size(), builder.poison());
    if (!fixed)
        for (const Slot slot : vector)
            builder.append({.run = poisonWhere([](In x) { return x.a >= x.b; }),
                            .result = slot,
                            .a = builder.slotOf(index),
                            .b = builder.constant(count)});
    return vector;
}

Slots lowerShuffle(Builder& builder, const llvm::ShuffleVectorInst& shuffle) {
    Slots both = builder.slotsOf(shuffle.getOperand(0));
    both.append(builder.slotsOf(shuffle.getOperand(1)));
    const std::size_t stride = builder.linker.scalarsOf(*shuffle.getType()->getScalarType()).size();
    Slots slots;
    for (const int index : shuffle.getShuffleMask())
        for (std::size_t part = 0; part < stride; ++part)
            slots.push_back(index < 0 ? builder.poison() : both[index * stride + part]);
    return slots;
}

std::optional<Slots> lowerHint(Builder& builder, const llvm::IntrinsicInst& call) {
    switch (call.getIntrinsicID()) {
    case id::expect:
    case id::expect_with_probability:
    case id::arithmetic_fence:
    case id::launder_invariant_group:
    case id::strip_invariant_group: return builder.slotsOf(call.getOperand(0));
    case id::invariant_start: return Slots{zeroSlot};
    case id::assume:
        builder.append({.run =
                            [](Wave& wave, const Op& op) {
                                if (const LaneMask lanes =
                                        wave.exec & (wave.poison(op.a) | ~wave.trueLanes(op.a)))
                                    wave.stop(Ending::Undefined, op.site, lanes, "breaks an assumption");
                            },
                        .a = builder.slotOf(call.getOperand(0))});
        return Slots();
    case id::donothing:
    case id::sideeffect:
    case id::fake_use:
    case id::prefetch:
    case id::pseudoprobe:
    case id::lifetime_end:
    case id::invariant_end:
    case id::experimental_noalias_scope_decl:
    case id::experimental_convergence_entry:
    case id::experimental_convergence_anchor:
    case id::experimental_convergence_loop: return Slots();
    default: return std::nullopt;
    }
}

} // namespace

Slot select(Builder& builder, Slot condition, Slot ifTrue, Slot ifFalse) {
    return builder.emit({.run = runSelect, .a = condition, .b = ifTrue, .c = ifFalse});
}

Slots repack(Builder& builder, const Slots& slots, const Scalars& from, const Scalars& to) {
    Slots results;
    std::size_t source = 0;
    int used = 0;
    for (const Scalar target : to) {
        Slot gathered = zeroSlot;
        for (int filled = 0; filled < target.bits;) {
            const int taken = std::min(target.bits - filled, from[source].bits - used);
            gathered = taken == target.bits && taken == from[source].bits
                           ? slots[source]
                           : builder.emit({lanewise([](In x) { return x.b | x.a >> x.c % 64 << x.c / 64; }),
                                           zeroSlot, slots[source], gathered,
                                           builder.constant(64 * filled + used), 0, target.bits});
            filled += taken;
            used = (used + taken) % from[source].bits;
            source += used == 0;
        }
        results.push_back(gathered);
    }
    return results;
}

std::optional<Slots> lowerShape(Builder& builder, const Instruction& instruction) {
    const auto operand = [&](unsigned index) { return builder.slotsOf(instruction.getOperand(index)); };
    switch (instruction.getOpcode()) {
    case Instruction::ExtractElement:
    case Instruction::InsertElement: return lowerElementAccess(builder, instruction);
    case Instruction::ShuffleVector:
        return lowerShuffle(builder, llvm::cast<llvm::ShuffleVectorInst>(instruction));
    case Instruction::BitCast:
        return repack(builder, operand(0), builder.typesOf(instruction.getOperand(0)),
                      builder.typesOf(&instruction));
    case Instruction::ExtractValue: {
        const Slots whole = operand(0);
        const std::size_t start = scalarsBefore(builder, instruction.getOperand(0)->getType(),
                                                llvm::cast<llvm::ExtractValueInst>(instruction).getIndices());
        return Slots(llvm::ArrayRef(whole).slice(start, builder.typesOf(&instruction).size()));
    }
    case Instruction::InsertValue: {
        Slots whole = operand(0);
        llvm::copy(operand(1),
                   whole.begin() +
                       scalarsBefore(builder, instruction.getType(),
                                     llvm::cast<llvm::InsertValueInst>(instruction).getIndices()));
        return whole;
    }
    case Instruction::Select: {
        const Slots conditions = operand(0);
        const Slots ifFalse = operand(2);
        Slots slots = operand(1);
        for (const auto [index, slot] : llvm::enumerate(slots))
            slot =
                select(builder, conditions[index * conditions.size() / slots.size()], slot, ifFalse[index]);
        return slots;
    }
    case Instruction::Freeze: {
        Slots slots = operand(0);
        for (const auto [slot, type] : llvm::zip(slots, builder.typesOf(&instruction)))
            slot = builder.emit({.run = runFreeze, .a = slot, .resultBits = type.bits});
        return slots;
    }
    default:
        const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
        return call ? lowerHint(builder, *call) : std::nullopt;
    }
}

} // namespace lanescope::wave
