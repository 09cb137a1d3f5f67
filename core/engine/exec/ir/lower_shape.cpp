// Instructions that move scalars about, and hints that do nothing to them.
#include "core/engine/exec/ir/builder.h"
#include "core/engine/llvm/newer_intrinsics.h"

namespace lanescope::exec::ir {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

constexpr Word frozenPattern = 0x5b5b5b5b5b5b5b5b;

void runSelect(Wave& wave, const Op& op) {
    op.run.formula(wave[op.result], wave[op.a], wave[op.b], wave[op.c], wave.exec, 1, 64);
    const Taint condition = wave.taint(op.a).inherited();
    const Taint arms = (wave.taint(op.b) | wave.taint(op.c)) & wave.exec;
    if ((arms.indefinite() | arms.bounded) == 0 && !wave.isObserved(Observer::Choices))
        return wave.define(op.result, condition);
    const LaneMask chosen = wave.trueLanes(op.a);
    wave.notify(Observer::Choices, [&](Observer& each) { each.chose(wave, op.instruction, chosen); });
    wave.copy(op.result, op.b, chosen);
    wave.copy(op.result, op.c, wave.exec & ~chosen);
    wave.taint(op.result) |= condition & wave.exec;
}

/// Poison takes a neighbour's value, so that freezing makes no uniform value divergent.
void runFreeze(Wave& wave, const Op& op) {
    const LaneMask poisoned = wave.taint(op.a).poison & wave.exec;
    const LaneMask defined = wave.exec & ~poisoned;
    wave.copy(op.result, op.a, wave.exec);
    if (poisoned == 0)
        return;
    fillLanes(wave[op.result],
              defined != 0 ? wave[op.a][firstLane(defined)] : frozenPattern & maskOfWidth(op.resultBits),
              poisoned);
    wave.taint(op.result).assign(wave.openIn(allLanes), poisoned);
}

/// The sign and the payload of a NaN from arithmetic are open, which shows once its bits are looked at.
Slots bitsOfReals(Builder& builder, Slots slots, const Scalars& types) {
    for (const auto [slot, type] : llvm::zip(slots, types)) {
        slot = builder.copy(slot);
        builder.append({.run = openWhere([](In x) { return magnitudeOf(x.c, x.bits) == x.b; }),
                        .result = slot,
                        .b = builder.constant(arithmeticNan(type)),
                        .bits = type.bits,
                        .isOnlyInReference = true});
    }
    return slots;
}

Slots lowerBitCast(Builder& builder, const Instruction& cast) {
    const Scalars& from = builder.typesOf(cast.getOperand(0));
    const Scalars& to = builder.typesOf(&cast);
    const Slots slots = builder.slotsOf(cast.getOperand(0));
    const bool showsBits = from.front().isReal() && !from.front().isLike(to.front());
    return repack(builder, showsBits ? bitsOfReals(builder, slots, from) : slots, from, to);
}

/// `llvm.vector.insert` and `llvm.vector.extract`.
Slots lowerSubvector(Builder& builder, const llvm::IntrinsicInst& call) {
    Slots whole = builder.slotsOf(call.getOperand(0));
    const std::size_t start = immediate(call, call.arg_size() - 1) *
                              builder.linker.scalarsOf(*call.getType()->getScalarType()).size();
    if (call.getIntrinsicID() == id::vector_extract)
        return Slots(llvm::ArrayRef(whole).slice(start, builder.typesOf(&call).size()));
    llvm::copy(builder.slotsOf(call.getOperand(1)), whole.begin() + start);
    return whole;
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
    case id::amdgcn_wqm:
    case id::amdgcn_softwqm:
    case id::amdgcn_strict_wqm:
    case id::amdgcn_wwm:
    case id::amdgcn_strict_wwm:
    case id::amdgcn_set_inactive:
    case id::launder_invariant_group:
    case id::strip_invariant_group: return builder.slotsOf(call.getOperand(0));
    case id::vector_insert:
    case id::vector_extract: return lowerSubvector(builder, call);
    case id::amdgcn_dead: return Slots(builder.typesOf(&call).size(), builder.poison());
    case id::invariant_start: return Slots{zeroSlot};
    case id::assume:
        builder.append({.run =
                            [](Wave& wave, const Op& op) {
                                wave.fault(wave.at(op),
                                           wave.exec & ~wave.taint(op.a).open &
                                               (wave.taint(op.a).poison | ~wave.trueLanes(op.a)),
                                           "breaks an assumption");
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
    const Formula formula = lanewise([](In x) { return x.c ^ ((x.b ^ x.c) & -(x.a & 1)); }).formula;
    return builder.emit({{runSelect, formula}, zeroSlot, condition, ifTrue, ifFalse, 1, 64});
}

Slots repack(Builder& builder, const Slots& slots, const Scalars& from, const Scalars& to) {
    Slots results;
    std::size_t source = 0;
    int used = 0;
    for (const Scalar target : to) {
        Slot gathered = zeroSlot;
        for (int filled = 0; filled < target.bits;) {
            const int taken = std::min(target.bits - filled, from[source].bits - used);
            gathered =
                taken == target.bits && taken == from[source].bits
                    ? slots[source]
                    : builder.emit({lanewise([](In x) { return x.b | x.a >> x.c % 64 << x.c / 64 % 64; }),
                                    zeroSlot, slots[source], gathered, builder.constant(64 * filled + used),
                                    0, target.bits});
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
    case Instruction::BitCast: return lowerBitCast(builder, instruction);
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
            slot = builder.emit({.run = {runFreeze, lanewise([](In x) { return x.a; }).formula},
                                 .a = slot,
                                 .resultBits = type.bits});
        return slots;
    }
    default:
        const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
        return call ? lowerHint(builder, *call) : std::nullopt;
    }
}

} // namespace lanescope::exec::ir
