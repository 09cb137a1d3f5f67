// Addresses, loads, stores and atomics.
#include "core/wave/builder.h"
#include "core/wave/scalars.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>

#include <cmath>

namespace lanescope::wave {
namespace {

using llvm::AtomicRMWInst;
using llvm::Instruction;
using Byte = Memory::Byte;

/// Fits into `Op::detail`.
struct Access {
    std::uint32_t offset;
    std::uint8_t space;
    std::uint8_t alignmentShift;
    std::uint8_t operation; ///< Of an `atomicrmw`.
    std::uint8_t kind;      ///< A `Scalar::Kind`.
};

/// Calls `body` with each active lane and its bytes, or ends the run for the lanes whose address is bad.
template <typename Body>
void forPlaces(Wave& wave, const Op& op, const char* verb, const Body& body) {
    const auto access = std::bit_cast<Access>(op.detail);
    const Word alignmentMask = wave.isStrict() ? maskOfWidth(access.alignmentShift) : 0;
    const Word* addresses = wave[op.a];
    const LaneMask poisoned = wave.poison(op.a) & wave.exec;
    LaneMask astray = 0;
    forLanes(wave.exec & ~poisoned, [&](int lane) {
        const auto place = wave.outcome.memory.locate(addresses[lane] + access.offset, access.space, lane,
                                                      (op.bits + 7) / 8);
        if (place && (addresses[lane] & alignmentMask) == 0)
            body(lane, *place);
        else
            astray |= laneBit(lane);
    });
    if (poisoned != 0)
        wave.stop(Ending::Undefined, op.site, poisoned, verb + std::string(" an address that is poison"));
    if (astray != 0)
        wave.stop(Ending::Undefined, op.site, astray,
                  verb + std::string(" an address that is outside every object, or misaligned"));
}

bool mayRace(const Wave& wave, Memory::Place place) {
    return wave.isStrict() && place.object >= Heap && !wave.outcome.memory.object(place.object).isPerLane;
}

bool hasRace(const Wave& wave, Memory::Place place, int bytes, Race least) {
    for (int index = 0; wave.rules.races && index < bytes; ++index)
        if (const auto found = wave.rules.races->find(place.key + index);
            found != wave.rules.races->end() && found->second >= least)
            return true;
    return false;
}

bool isPoison(const Wave& wave, Byte state) {
    return state == Byte::Poison || (state == Byte::Uninitialised && wave.isStrict());
}

Byte read(Wave& wave, Memory::Place place, int bytes, int lane, Word& word) {
    const Byte state = wave.outcome.memory.read(place, bytes, word);
    if (!mayRace(wave, place))
        return state;
    wave.raceDetector.read(place.key, bytes, lane);
    return hasRace(wave, place, bytes, Race::Content) ? Byte::Poison : state;
}

void write(Wave& wave, Memory::Place place, int bytes, int lane, Word word, Byte state) {
    if (mayRace(wave, place)) {
        Word earlier = 0;
        const bool changes = wave.outcome.memory.read(place, bytes, earlier) != state || earlier != word;
        wave.raceDetector.write(place.key, bytes, lane, changes);
        state = hasRace(wave, place, bytes, Race::Content) ? Byte::Poison : state;
    }
    wave.outcome.memory.write(place, bytes, word, state, lane);
}

void noteIfNan(Wave& wave, const Op& op, Memory::Place place, Word word) {
    const Scalar type{static_cast<Scalar::Kind>(std::bit_cast<Access>(op.detail).kind), op.bits};
    if (wave.isStrict() && isNan(word, type))
        wave.outcome.memory.noteNan(place, type);
}

void runLoad(Wave& wave, const Op& op) {
    Word* result = wave[op.result];
    const Word* addresses = wave[op.a];
    // Arguments and descriptors are most of all loads, and every lane asks for the same.
    const LaneMask lanes = wave.exec;
    const int first = std::countr_zero(lanes) % mostLanes;
    Word differences = wave.poison(op.a) & lanes;
    forLanes(lanes, [&](int lane) { differences |= addresses[lane] ^ addresses[first]; });
    const unsigned space = std::bit_cast<Access>(op.detail).space;
    const bool once = differences == 0 && (space == Constant || (space == Global && !wave.isStrict()));
    wave.exec = once ? lanes & laneBit(first) : lanes;
    LaneMask poisoned = 0;
    forPlaces(wave, op, "loads from", [&](int lane, Memory::Place place) {
        poisoned |= LaneMask{isPoison(wave, read(wave, place, (op.bits + 7) / 8, lane, result[lane]))}
                    << lane;
        result[lane] &= maskOfWidth(op.bits);
    });
    wave.exec = lanes;
    if (once)
        forLanes(lanes, [result, word = result[first]](int lane) { result[lane] = word; });
    wave.define(op.result, once && poisoned != 0 ? allLanes : poisoned);
}

/// `op.c` is not 0 for an address that the compiler is free to choose.
void runStore(Wave& wave, const Op& op) {
    forPlaces(wave, op, "stores to", [&](int lane, Memory::Place place) {
        const bool isArbitrary =
            op.c != 0 && wave.isStrict() && wave.outcome.memory.object(place.object).isVisible;
        const bool isPoison = (wave.poison(op.b) >> lane & 1) != 0 || isArbitrary;
        write(wave, place, (op.bits + 7) / 8, lane, wave[op.b][lane],
              isPoison ? Byte::Poison : Byte::Defined);
        noteIfNan(wave, op, place, wave[op.b][lane]);
    });
}

Word updated(AtomicRMWInst::BinOp operation, Word old, Word given, Scalar type) {
    const auto real = [&](auto formula) {
        return fromDouble(formula(toDouble(old, type), toDouble(given, type)), type);
    };
    const bool isLess = signedOf(old, type.bits) < signedOf(given, type.bits);
    switch (operation) {
    case AtomicRMWInst::Add: return old + given;
    case AtomicRMWInst::Sub: return old - given;
    case AtomicRMWInst::And: return old & given;
    case AtomicRMWInst::Nand: return ~(old & given);
    case AtomicRMWInst::Or: return old | given;
    case AtomicRMWInst::Xor: return old ^ given;
    case AtomicRMWInst::Max: return isLess ? given : old;
    case AtomicRMWInst::Min: return isLess ? old : given;
    case AtomicRMWInst::UMax: return std::max(old, given);
    case AtomicRMWInst::UMin: return std::min(old, given);
    case AtomicRMWInst::FAdd: return real(std::plus());
    case AtomicRMWInst::FSub: return real(std::minus());
    case AtomicRMWInst::FMax: return real(greater<double>);
    case AtomicRMWInst::FMin: return real(lesser<double>);
    case AtomicRMWInst::FMaximum:
        return real([](double a, double b) { return std::isunordered(a, b) ? NAN : greater(a, b); });
    case AtomicRMWInst::FMinimum:
        return real([](double a, double b) { return std::isunordered(a, b) ? NAN : lesser(a, b); });
    case AtomicRMWInst::UIncWrap: return old >= given ? 0 : old + 1;
    case AtomicRMWInst::UDecWrap: return old == 0 || old > given ? given : old - 1;
    case AtomicRMWInst::USubCond: return old >= given ? old - given : old;
    case AtomicRMWInst::USubSat: return old >= given ? old - given : 0;
    default: return given;
    }
}

int commutingKind(AtomicRMWInst::BinOp operation) {
    if (operation == AtomicRMWInst::Sub)
        return AtomicRMWInst::Add;
    const bool commutes = operation >= AtomicRMWInst::Add && operation <= AtomicRMWInst::UMin &&
                          operation != AtomicRMWInst::Nand;
    return commutes ? static_cast<int>(operation) : 0;
}

/// `BAD_BINOP` stands for `cmpxchg`, which expects `op.c`. Lanes take their turns from the lowest up.
void runUpdate(Wave& wave, const Op& op) {
    const auto access = std::bit_cast<Access>(op.detail);
    const auto operation = static_cast<AtomicRMWInst::BinOp>(access.operation);
    const int bytes = op.bits / 8;
    LaneMask poisoned = 0;
    forPlaces(wave, op, "updates", [&](int lane, Memory::Place place) {
        Word& old = wave[op.result][lane];
        bool oldIsPoison = isPoison(wave, wave.outcome.memory.read(place, bytes, old));
        const bool isKept = operation == AtomicRMWInst::BAD_BINOP && old != wave[op.c][lane];
        const Word next = isKept ? old
                                 : updated(operation, old, wave[op.b][lane],
                                           {static_cast<Scalar::Kind>(access.kind), op.bits});
        bool nextIsPoison = (oldIsPoison && operation != AtomicRMWInst::Xchg) ||
                            ((wave.poison(op.b) | wave.poison(op.c)) >> lane & 1) != 0;
        if (mayRace(wave, place)) {
            wave.raceDetector.update(place.key, bytes, lane, commutingKind(operation));
            oldIsPoison |= hasRace(wave, place, bytes, Race::AtomicResult);
            nextIsPoison |= hasRace(wave, place, bytes, Race::Content);
        }
        wave.outcome.memory.write(place, bytes, next, nextIsPoison ? Byte::Poison : Byte::Defined, lane);
        noteIfNan(wave, op, place, next);
        poisoned |= LaneMask{oldIsPoison} << lane;
    });
    wave.define(op.result, poisoned);
}

/// To `op.a` from `op.b`, `op.c` bytes. `op.bits` and `op.resultBits` are their address spaces; with
/// `op.detail` set, `op.b` is a byte to fill with.
void runCopy(Wave& wave, const Op& op) {
    wave.requireDefined(op.c, op.site, "copies a number of bytes that is poison");
    Memory& memory = wave.outcome.memory;
    const bool fills = op.detail != 0;
    forLanes(wave.exec, [&](int lane) {
        const Word count = wave[op.c][lane];
        if (count == 0)
            return;
        const auto to = memory.locate(wave[op.a][lane], op.bits, lane, count);
        const auto from = fills ? to : memory.locate(wave[op.b][lane], op.resultBits, lane, count);
        if (!to || !from || ((wave.poison(op.a) | (fills ? 0 : wave.poison(op.b))) >> lane & 1) != 0)
            wave.stop(Ending::Undefined, op.site, laneBit(lane),
                      "copies bytes that are outside every object");
        wave.spend(count / 16, op.site);
        for (Word done = 0; done < count; ++done) {
            const Word at = to->key > from->key ? count - 1 - done : done;
            Word byte = wave[op.b][lane];
            const Byte state = fills ? ((wave.poison(op.b) >> lane & 1) != 0 ? Byte::Poison : Byte::Defined)
                                     : read(wave, {from->object, from->key + at}, 1, lane, byte);
            write(wave, {to->object, to->key + at}, 1, lane, byte, state);
        }
    });
}

void runAllocate(Wave& wave, const Op& op) {
    wave.requireDefined(op.a, op.site, "allocates a number of bytes that is poison");
    Word most = 0;
    forLanes(wave.exec, [&](int lane) { most = std::max(most, wave[op.a][lane]); });
    const Word address =
        addressOf(wave.allocate(llvm::SaturatingMultiply(most, op.detail), op.site), Private);
    forLanes(wave.exec, [&](int lane) {
        wave[op.result][lane] = op.bits == Private ? address : castAddress(address, Private, op.bits);
    });
    wave.define(op.result, 0);
}

/// In any other run, what was there will do for uninitialised bytes.
void runLifetimeStart(Wave& wave, const Op& op) {
    Memory& memory = wave.outcome.memory;
    forLanes(wave.isStrict() ? wave.exec & ~wave.poison(op.a) : 0, [&](int lane) {
        if (const auto place = memory.locate(wave[op.a][lane], op.bits, lane, 0);
            place && place->object >= FirstStackObject)
            memory.forget(place->object, lane);
    });
}

std::uint8_t spaceOf(const llvm::Value& pointer) {
    const unsigned space = pointer.getType()->getPointerAddressSpace();
    if (space > Constant32)
        throw Unsupported("memory in address space " + llvm::Twine(space));
    return space;
}

Op accessOp(Builder& builder, Handler run, const llvm::Value& pointer, llvm::Align alignment, Scalar type,
            std::uint8_t operation = 0) {
    const Access access{type.offset, spaceOf(pointer), static_cast<std::uint8_t>(llvm::Log2(alignment)),
                        operation, static_cast<std::uint8_t>(type.kind)};
    return {
        .run = run, .a = builder.slotOf(&pointer), .bits = type.bits, .detail = std::bit_cast<Word>(access)};
}

/// A vector of odd-sized elements lies in memory as one integer.
const Scalars& storedAs(Builder& builder, llvm::Type& type) {
    const bool isPacked = type.isVectorTy() && type.getScalarSizeInBits() % 8 != 0;
    return builder.linker.scalarsOf(
        isPacked ? *llvm::Type::getIntNTy(type.getContext(), type.getPrimitiveSizeInBits()) : type);
}

Slots lowerAddress(Builder& builder, const llvm::GEPOperator& step) {
    const Scalars& types = builder.typesOf(&step);
    llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scaled;
    llvm::APInt fixed(types.front().bits, 0);
    if (types.size() != 1 || !step.collectOffset(builder.linker.layout, types.front().bits, scaled, fixed))
        throw Unsupported("getelementptr of type " + nameOf(*step.getType()));
    Slot address = builder.slotOf(step.getPointerOperand());
    const auto add = [&](Slot index, std::uint8_t bits, Word scale) {
        address = builder.emit({lanewise([](In x) { return x.b + x.sa() * x.c; }), zeroSlot, index, address,
                                builder.constant(scale), bits, types.front().bits});
        if (step.hasNoUnsignedWrap() && step.hasNoUnsignedSignedWrap() && scale != 1)
            builder.append({.run = poisonWhere([](In x) { return x.sa() < 0; }),
                            .result = address,
                            .a = index,
                            .bits = bits,
                            .detail = onlyIfStrict});
    };
    for (const auto& [index, scale] : scaled)
        add(builder.slotOf(index), builder.typesOf(index).front().bits, scale.getZExtValue());
    if (!fixed.isZero())
        add(builder.constant(fixed.getZExtValue()), types.front().bits, 1);
    return {address};
}

} // namespace

Slot copyToStack(Builder& builder, const llvm::Value& pointer, Word bytes) {
    const std::uint8_t space = spaceOf(pointer);
    const Slot copy =
        builder.emit({.run = runAllocate, .a = builder.constant(1), .bits = space, .detail = bytes});
    builder.append(
        {runCopy, zeroSlot, copy, builder.slotOf(&pointer), builder.constant(bytes), space, space});
    return copy;
}

std::optional<Slots> lowerAccess(Builder& builder, const Instruction& instruction) {
    Slots slots;
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&instruction))
        return lowerAddress(builder, *step);
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
        const Scalars& stored = storedAs(builder, *load->getType());
        for (const Scalar type : stored)
            slots.push_back(
                builder.emit(accessOp(builder, runLoad, *load->getPointerOperand(), load->getAlign(), type)));
        return repack(builder, slots, stored, builder.typesOf(load));
    }
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
        const llvm::Value* value = store->getValueOperand();
        const Scalars& stored = storedAs(builder, *value->getType());
        for (const Slots words = repack(builder, builder.slotsOf(value), builder.typesOf(value), stored);
             const auto [type, word] : llvm::zip(stored, words)) {
            Op op = accessOp(builder, runStore, *store->getPointerOperand(), store->getAlign(), type);
            op.b = word;
            op.c = type.isMovableAddress();
            builder.append(op);
        }
    } else if (const auto* update = llvm::dyn_cast<AtomicRMWInst>(&instruction)) {
        if (update->getType()->isIntegerTy() && update->getType()->getIntegerBitWidth() > 64)
            throw Unsupported("atomicrmw of type " + nameOf(*update->getType()));
        for (const Slots given = builder.slotsOf(update->getValOperand());
             const auto [type, word] : llvm::zip(builder.typesOf(update), given)) {
            Op op = accessOp(builder, runUpdate, *update->getPointerOperand(), update->getAlign(), type,
                             update->getOperation());
            op.b = word;
            slots.push_back(builder.emit(op));
        }
    } else if (const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
        Op op = accessOp(builder, runUpdate, *exchange->getPointerOperand(), exchange->getAlign(),
                         builder.typesOf(exchange).front(), AtomicRMWInst::BAD_BINOP);
        op.b = builder.slotOf(exchange->getNewValOperand());
        op.c = builder.slotOf(exchange->getCompareOperand());
        slots.push_back(builder.emit(op));
        slots.push_back(builder.emit({.run = lanewise([](In x) { return x.a == x.b; }),
                                      .a = slots.front(),
                                      .b = op.c,
                                      .resultBits = 1}));
    } else if (const auto* stack = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
        slots.push_back(builder.emit(
            {.run = runAllocate,
             .a = builder.slotOf(stack->getArraySize()),
             .bits = spaceOf(*stack),
             .detail =
                 builder.linker.layout.getTypeAllocSize(stack->getAllocatedType()).getKnownMinValue()}));
    } else if (const auto* bytes = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
        const bool fills = llvm::isa<llvm::MemSetInst>(bytes);
        builder.append({.run = runCopy,
                        .a = builder.slotOf(bytes->getRawDest()),
                        .b = builder.slotOf(bytes->getOperand(1)),
                        .c = builder.slotOf(bytes->getLength()),
                        .bits = spaceOf(*bytes->getRawDest()),
                        .resultBits = fills ? std::uint8_t{0} : spaceOf(*bytes->getOperand(1)),
                        .detail = fills});
    } else if (const auto* start = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
               start && start->getIntrinsicID() == llvm::Intrinsic::lifetime_start) {
        builder.append({.run = runLifetimeStart,
                        .a = builder.slotOf(start->getOperand(0)),
                        .bits = spaceOf(*start->getOperand(0))});
    } else if (!llvm::isa<llvm::FenceInst>(instruction)) {
        return std::nullopt;
    }
    return slots;
}

} // namespace lanescope::wave
