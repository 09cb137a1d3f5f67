#include "core/engine/exec/access.h"

#include "core/engine/exec/narrow_addresses.h"
#include "core/engine/exec/wave.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringSwitch.h>

namespace lanescope::exec {
namespace {

using llvm::AtomicRMWInst;

unsigned stateOf(const Taint& taint, int lane) {
    return hasLane(taint.poison, lane) * PoisonByte | hasLane(taint.open, lane) * OpenByte |
           hasLane(taint.uninitialized, lane) * UninitializedByte |
           hasLane(taint.bounded, lane) * BoundedByte;
}

Taint taintOf(unsigned state, int lane) {
    const auto bit = [&](unsigned flag) { return LaneMask{(state & flag) != 0} << lane; };
    return {bit(PoisonByte), bit(OpenByte), bit(UninitializedByte), bit(BoundedByte)};
}

/// An interval and a NaN keep their meaning only if they are read as they were written.
unsigned interpret(Wave& wave, Place place, Scalar type, unsigned state, Word* high) {
    const auto note = wave.memory().noteAt(place);
    const bool isWhole = note && note->type.bits == type.bits;
    if ((state & NanByte) != 0 && !(isWhole && type.isReal()))
        state |= OpenByte;
    if ((state & BoundedByte) == 0)
        return state;
    if (!isWhole || !high)
        return (state & ~BoundedByte) | OpenByte;
    *high = note->high;
    return state;
}

[[gnu::always_inline]] inline void write(Wave& wave, const Access& access, int lane, Cell cell, Word high) {
    const Place place = access.places[lane];
    if (wave.rules().isReference) {
        if ((wave.memory().racesAt(place, access.type.bytes()) & ChangesContent) != 0)
            cell.state |= OpenByte;
        if (isNan(cell.word, access.type))
            cell.state |= NanByte;
        if ((cell.state & (NanByte | BoundedByte)) != 0)
            wave.memory().note(place, {access.type, high});
    }
    wave.memory().write(place, access.type.bytes(), cell, Writer::of(wave.item(lane), access.location));
}

/// Notes what the stores left where the outside sees them.
void noteResult(Wave& wave, const Access& access) {
    if (access.isAssumed)
        return;
    const auto isVisible = [&](int lane) { return access.places[lane].object().isVisible; };
    if (!wave.rules().isReference && access.lanes != 0 && isVisible(firstLane(access.lanes))) {
        wave.outcome().results.try_emplace(access.location.key());
        return;
    }
    const LaneMask visible = lanesWhere(access.lanes, isVisible);
    if (visible == 0)
        return;
    ResultUse& use = wave.outcome().results[access.location.key()];
    const std::uint32_t part = 1U << access.part % 32;
    for (LaneMask lanes = wave.rules().isReference ? visible : 0; lanes != 0 && (use.compared & part) == 0;
         lanes &= lanes - 1) {
        const unsigned state = wave.memory().read(access.places[firstLane(lanes)], access.type.bytes()).state;
        use.compared |= (state & indefiniteByte) == 0 ? part : 0;
        use.open |= (state & indefiniteByte) == OpenByte ? part : 0;
    }
}

Datum addressOfPlace(Place place) {
    const Object& object = place.object();
    // Passes split and merge private objects that never escape.
    if (object.placement != Object::Placement::Fixed && object.kind == Object::Kind::Private)
        return {0, {Scalar::Kind::Pointer, 32, Private}};
    if (object.kind == Object::Kind::Lds)
        return {addressOf(object.number, Local) + place.offset, {Scalar::Kind::Pointer, 32, Local}};
    return {place.key(), {Scalar::Kind::Pointer, 64, Global}};
}

void recordVolatile(Wave& wave, const Access& access, const LaneValue* value) {
    if (access.lanes == 0)
        return;
    forLanes(access.lanes, [&](int lane) {
        wave.record(value ? Event::Kind::VolatileStore : Event::Kind::VolatileLoad, lane, access.location)
            .operands = {addressOfPlace(access.places[lane]),
                         value ? datumOf(*value, access.type, lane) : Datum{0, access.type}};
    });
    wave.noteResult(access.location, access.part, value ? value->taint : Taint(), access.lanes);
}

Word updated(AtomicOperation operation, Word old, Word given, Scalar type) {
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
    case releases::atomicFMaximum:
        return real([](double a, double b) { return std::isunordered(a, b) ? NAN : greater(a, b); });
    case releases::atomicFMinimum:
        return real([](double a, double b) { return std::isunordered(a, b) ? NAN : lesser(a, b); });
    case AtomicRMWInst::UIncWrap: return old >= given ? 0 : old + 1;
    case AtomicRMWInst::UDecWrap: return old == 0 || old > given ? given : old - 1;
    case releases::atomicUSubCond: return old >= given ? old - given : old;
    case releases::atomicUSubSat: return old >= given ? old - given : 0;
    default: return given;
    }
}

void announce(Wave& wave, const Access& access) {
    wave.notify(Observer::Accesses, [&](Observer& each) { each.accessed(wave, access); });
}

} // namespace

Datum datumOf(const LaneValue& value, Scalar type, int lane) {
    return {value.words[lane], type, static_cast<std::uint8_t>(stateOf(value.taint, lane)),
            hasLane(value.taint.bounded, lane) ? value.highs[lane] : 0};
}

const char* useOfAddress(Access::Kind kind) {
    return std::array{"loads from an address that is", "stores to an address that is",
                      "updates an address that is"}[static_cast<int>(kind)];
}

LaneMask findPlaces(Wave& wave, Access& access, const Word* addresses, Word offset, unsigned space,
                    Word alignment) {
    const int bytes = access.type.bytes();
    LaneMask faulty = 0;
    // Nearly always, all lanes are within one object.
    for (LaneMask rest = access.lanes; rest != 0;) {
        const Word address = addresses[firstLane(rest)];
        const Place first = wave.placeOf(address + offset, space);
        if (!first.allocation || !first.allocation->holds(first.offset, bytes)) {
            if (faulty == 0)
                wave.notify(Observer::Faults,
                            [&](Observer& each) { each.leftBounds(wave, access, firstLane(rest), first); });
            faulty |= rest & -rest;
            rest &= rest - 1;
            continue;
        }
        const Object& object = first.object();
        const Word origin = address - first.offset + object.lowest;
        const auto span = static_cast<Word>(object.size - object.lowest - bytes);
        const std::int64_t lowest = object.lowest;
        const std::int64_t stride = first.allocation->laneStride;
        LaneMask outside = 0;
        Word lowBits = 0;
        forLanes(rest, [&](int lane) {
            const Word within = addresses[lane] - origin;
            outside |= LaneMask{within > span} << lane;
            lowBits |= addresses[lane];
            access.places[lane] = {first.allocation,
                                   static_cast<std::int64_t>(within + lowest + lane * stride)};
        });
        if ((lowBits & (alignment - 1)) != 0)
            faulty |= lanesWhere(rest & ~outside,
                                 [&](int lane) { return (addresses[lane] & (alignment - 1)) != 0; });
        rest = outside;
    }
    access.lanes &= ~faulty;
    return faulty;
}

void faultOnAddresses(Wave& wave, const Access& access, LaneMask lanes) {
    wave.fault(access.location, lanes,
               useOfAddress(access.kind) + llvm::Twine(" outside every object, or misaligned"));
}

void load(Wave& wave, const Access& access, const LaneValue& result) {
    announce(wave, access);
    Memory& memory = wave.memory();
    const int bytes = access.type.bytes();
    const Word mask = maskOfWidth(access.type.bits);
    const bool mayRace = wave.rules().races != nullptr;
    Taint taint;
    forLanes(access.lanes, [&](int lane) {
        const Place place = access.places[lane];
        if (bytes == 4 && !mayRace && memory.readDefiniteDword(place, result.words[lane])) {
            result.words[lane] &= mask;
            return;
        }
        auto [word, state] = memory.read(place, bytes);
        result.words[lane] = word & mask;
        if (mayRace && (memory.racesAt(place, bytes) & ChangesReads) != 0)
            state = OpenByte;
        if ((state & ~WrittenByte) == 0)
            return;
        if ((state & (NanByte | BoundedByte)) != 0)
            state = interpret(wave, place, access.type, state, result.highs ? &result.highs[lane] : nullptr);
        taint |= taintOf(state, lane);
    });
    result.taint.assign(taint, access.lanes);
    if (taint.uninitialized != 0)
        wave.notify(Observer::Faults,
                    [&](Observer& each) { each.readUninitialized(wave, access, taint.uninitialized); });
    if (access.isVolatile)
        recordVolatile(wave, access, nullptr);
}

void store(Wave& wave, Access& access, const LaneValue& value) {
    access.values = value.words;
    announce(wave, access);
    const Taint taint = value.taint & access.lanes;
    const bool isPlain = (taint.indefinite() | taint.bounded) == 0;
    forLanes(access.lanes, [&](int lane) {
        write(wave, access, lane, {value.words[lane], isPlain ? 0 : stateOf(taint, lane)},
              hasLane(taint.bounded, lane) ? value.highs[lane] : 0);
    });
    if (taint.uninitialized != 0 && !access.isCopy)
        wave.useUninitialized(
            access.location,
            lanesWhere(taint.uninitialized, [&](int lane) { return access.places[lane].object().isVisible; }),
            "stores");
    noteResult(wave, access);
    if (access.isVolatile)
        recordVolatile(wave, access, &value);
}

void update(Wave& wave, Access& access, const LaneValue& value, const LaneValue& expected,
            const LaneValue& result) {
    access.values = value.words;
    announce(wave, access);
    const int bytes = access.type.bytes();
    const Taint given = (value.taint | expected.taint).inherited();
    Taint taint;
    forLanes(access.lanes, [&](int lane) {
        const Place place = access.places[lane];
        const auto [old, state] = wave.memory().read(place, bytes);
        const unsigned oldState = interpret(wave, place, access.type, state, nullptr) & indefiniteByte;
        const bool isKept = access.operation == compareAndSwap && old != expected.words[lane];
        write(wave, access, lane,
              {isKept ? old : updated(access.operation, old, value.words[lane], access.type),
               stateOf(given, lane) | (access.operation == AtomicRMWInst::Xchg ? 0 : oldState)},
              0);
        result.words[lane] = old;
        const bool dependsOnOrder = (wave.memory().racesAt(place, bytes) & ChangesAtomicResults) != 0;
        taint |= taintOf(oldState | (dependsOnOrder ? OpenByte : 0), lane);
    });
    result.taint.assign(taint, access.lanes);
    noteResult(wave, access);
}

void copy(Wave& wave, Access& from, Access& to) {
    announce(wave, from);
    Memory& memory = wave.memory();
    const int bytes = from.type.bytes();
    LaneWords words;
    std::array<unsigned, maxLanes> states;
    forLanes(from.lanes, [&](int lane) {
        const Cell cell = memory.read(from.places[lane], bytes);
        words[lane] = cell.word;
        states[lane] =
            (memory.racesAt(from.places[lane], bytes) & ChangesReads) != 0 ? unsigned{OpenByte} : cell.state;
    });
    to.values = words.data();
    announce(wave, to);
    Taint taint;
    forLanes(to.lanes, [&](int lane) {
        write(wave, to, lane, {words[lane], states[lane]}, 0);
        if ((states[lane] & (NanByte | BoundedByte)) != 0)
            memory.note(to.places[lane], memory.noteAt(from.places[lane]).value_or(Memory::FloatNote()));
        taint |= taintOf(states[lane] & indefiniteByte, lane);
    });
    noteResult(wave, to);
    if (to.isVolatile) {
        const LaneValue value{words.data(), nullptr, taint};
        recordVolatile(wave, from, nullptr);
        recordVolatile(wave, to, &value);
    }
}

std::optional<AtomicOperation> atomicOperationNamed(llvm::StringRef name) {
    return llvm::StringSwitch<std::optional<AtomicOperation>>(name)
        .Case("swap", AtomicRMWInst::Xchg)
        .Case("cmpswap", compareAndSwap)
        .Case("add", AtomicRMWInst::Add)
        .Case("sub", AtomicRMWInst::Sub)
        .Case("smin", AtomicRMWInst::Min)
        .Case("umin", AtomicRMWInst::UMin)
        .Case("smax", AtomicRMWInst::Max)
        .Case("umax", AtomicRMWInst::UMax)
        .Case("and", AtomicRMWInst::And)
        .Case("or", AtomicRMWInst::Or)
        .Case("xor", AtomicRMWInst::Xor)
        .Case("inc", AtomicRMWInst::UIncWrap)
        .Case("dec", AtomicRMWInst::UDecWrap)
        .Case("cond.sub.u32", releases::atomicUSubCond)
        .Case("sub.clamp.u32", releases::atomicUSubSat)
        .Case("fadd", AtomicRMWInst::FAdd)
        .Case("add.flt", AtomicRMWInst::FAdd)
        .Case("pk.add.f16", AtomicRMWInst::FAdd)
        .Case("pk.add.bf16", AtomicRMWInst::FAdd)
        .Case("fmin", AtomicRMWInst::FMin)
        .Case("fmin.num", AtomicRMWInst::FMin)
        .Case("min.flt", AtomicRMWInst::FMin)
        .Case("fmax", AtomicRMWInst::FMax)
        .Case("fmax.num", AtomicRMWInst::FMax)
        .Case("max.flt", AtomicRMWInst::FMax)
        .Default(std::nullopt);
}

bool commute(AtomicOperation one, AtomicOperation other) {
    const auto familyOf = [](AtomicOperation operation) {
        if (operation == AtomicRMWInst::FSub)
            return AtomicRMWInst::FAdd;
        return operation == AtomicRMWInst::Sub ? AtomicRMWInst::Add : operation;
    };
    return familyOf(one) == familyOf(other) &&
           !llvm::is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Nand, AtomicRMWInst::UIncWrap,
                                AtomicRMWInst::UDecWrap, releases::atomicUSubCond, compareAndSwap},
                               one);
}

} // namespace lanescope::exec
