#include "core/engine/exec/machine/memory_operations.h"

#include "core/engine/exec/machine/addresses.h"
#include "core/engine/exec/resources.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// Leaves in the access the lanes that have a place, and gives those that should have had one.
LaneMask prepare(Wave& wave, Access& access, const Address& address) {
    const Word* addresses = wave[address.base.slot].lanes();
    access.lanes = address.space == Global ? lanesUnlike(addresses, discardedAddress, wave.exec) : wave.exec;
    return findPlaces(wave, access, addresses, address.offset, address.space, 1);
}

/// Arguments and descriptors are most of all loads, and every lane asks for the same.
bool loadUniform(Wave& wave, Ref result, const Address& address, int bytes) {
    const Word whole = wave.read(address.base) + address.offset;
    if (whole >> tagShift < 0xf && (whole & gotTag) != 0) {
        wave.write(result, (wave.read(address.base) & ~gotTag) >> 8 * (address.offset % 8) & maskOfWidth(32));
        return true;
    }
    const Place place = wave.placeOf(whole, address.space);
    const bool isThere = place.allocation && place.allocation->holds(place.offset, bytes);
    if (isThere && place.allocation->laneStride == 0)
        wave.write(result, wave.memory().read(place, bytes).word);
    else if (!isThere && wave.exec == 0)
        wave.write(result, wave.executable.junk & maskOfWidth(8 * bytes));
    else
        return false;
    return true;
}

/// Passes widen loads and move them above their conditions, so one that leaves its object only gives junk.
void runLoad(Wave& wave, Location location, Ref result, const Address& address, int bytes) {
    if (wave.isUniform(address.base) && loadUniform(wave, result, address, bytes))
        return;
    Access access(Access::Kind::Load, location, {.bits = static_cast<std::uint8_t>(8 * bytes)});
    LaneWords words{};
    Taint taint;
    fillLanes(words.data(), wave.executable.junk & maskOfWidth(8 * bytes), prepare(wave, access, address));
    load(wave, access, {words.data(), nullptr, taint});
    if (wave.isUniform(address.base) && !result.isVector &&
        lanesUnlike(words.data(), words[firstLane(wave.exec)], wave.exec) == 0)
        wave.write(result, words[firstLane(wave.exec)]);
    else
        wave.write(result, words.data());
}

LaneWords wordsOf(const Wave& wave, Ref value, int bits) {
    LaneWords words{};
    forLanes(wave.exec, [&](int lane) { words[lane] = wave.read(value, lane) & maskOfWidth(bits); });
    return words;
}

} // namespace

Target targetAt(Address address) {
    return
        [address](int offset, int) { return Address{address.base, address.offset + offset, address.space}; };
}

void loadScalar(Builder& builder, Ref result, const Address& address, int bytes) {
    builder.info().loads = true;
    builder.act([=](Wave& wave, Location location) { runLoad(wave, location, result, address, bytes); });
}

void storeScalar(Builder& builder, Ref value, const Address& address, int bytes) {
    builder.info().stores = true;
    builder.act([=](Wave& wave, Location location) {
        Access access(Access::Kind::Store, location, {.bits = static_cast<std::uint8_t>(8 * bytes)});
        faultOnAddresses(wave, access, prepare(wave, access, address));
        LaneWords words = wordsOf(wave, value, 8 * bytes);
        Taint taint;
        store(wave, access, {words.data(), nullptr, taint});
    });
}

void loadRegisters(Builder& builder, const Operand& result, const Target& target, int bytes) {
    llvm::SmallVector<Address, 4> addresses;
    for (int offset = 0; offset < bytes; offset += 4)
        addresses.push_back(target(offset, std::min(4, bytes - offset)));
    for (int dword = 0; const Address& address : addresses) {
        loadScalar(builder, builder.destination(result.part(dword)), address, std::min(4, bytes - 4 * dword));
        ++dword;
    }
}

void storeRegisters(Builder& builder, const Operand& value, const Target& target, int bytes) {
    for (int offset = 0; offset < bytes; offset += 4) {
        const int size = std::min(4, bytes - offset);
        storeScalar(builder, builder.read(value.part(offset / 4)), target(offset, size), size);
    }
}

std::optional<Atomic> Atomic::named(StringRef name) {
    const bool isWide = name.consume_back("_x2") || name.ends_with("64");
    if (name == "pk_add_f16" || name == "pk_add_bf16")
        return Atomic{llvm::AtomicRMWInst::FAdd, name.contains("bf") ? bfloatType : halfType, 2};
    auto [verb, type] = name.rsplit('_');
    if (!type.ends_with("32") && !type.ends_with("64") && type != "flt")
        std::tie(verb, type) = std::pair(name, "");
    std::string word = verb.str();
    if (type.starts_with("f"))
        word = "f" + word;
    else if (verb == "min" || verb == "max")
        word = (type.starts_with("i") ? "s" : "u") + word;
    else if (verb == "wrxchg" || verb == "writexchg")
        word = "swap";
    else if (verb == "cmpst" || verb == "cmpstore")
        word = "cmpswap";
    else if (verb == "cond_sub")
        word = "cond.sub.u32";
    else if (verb == "sub_clamp" || verb == "csub")
        word = "sub.clamp.u32";
    const auto operation = atomicOperationNamed(word);
    if (!operation)
        return std::nullopt;
    return Atomic{*operation,
                  {word.starts_with('f') ? Scalar::Kind::Ieee : Scalar::Kind::Integer,
                   static_cast<std::uint8_t>(isWide ? 64 : 32)}};
}

void updateMemory(Builder& builder, const Atomic& atomic, const Target& target, const Operand& result,
                  const Operand& value, const Operand& expected) {
    const int bits = atomic.type.bits;
    const char letter = typeOfBits(bits * atomic.count);
    builder.info().stores = true;
    builder.info().loads = result.isRegister();
    Ref all;
    for (int part = 0; part < atomic.count; ++part) {
        const Ref given =
            builder.compute("v_lshrrev_b64", {builder.constant(part * bits), builder.read(value, letter)});
        const Ref compared = builder.read(expected, letter);
        const Ref old = builder.temporary();
        builder.act([=, address = target(part * bits / 8, bits / 8)](Wave& wave, Location location) {
            Access access(Access::Kind::Update, location, atomic.type);
            access.isAtomic = true;
            access.operation = atomic.operation;
            faultOnAddresses(wave, access, prepare(wave, access, address));
            std::array words{wordsOf(wave, given, bits), wordsOf(wave, compared, bits), LaneWords{}};
            std::array<Taint, 3> taints;
            update(wave, access, {words[0].data(), nullptr, taints[0]}, {words[1].data(), nullptr, taints[1]},
                   {words[2].data(), nullptr, taints[2]});
            wave.write(old, words[2].data());
        });
        all = builder.compute(lanewise([](In x) { return x.a | x.b << x.c; }),
                              {all, old, builder.constant(part * bits)});
    }
    builder.write(result, all, letter);
}

void updateMemory(Builder& builder, const Atomic& atomic, const Target& target, const Operand& result,
                  const Operand& data) {
    const int dwords = (atomic.type.bits * atomic.count + 31) / 32;
    updateMemory(builder, atomic, target, result, data,
                 atomic.operation == compareAndSwap ? data.part(dwords, dwords) : Operand());
}

} // namespace lanescope::exec::machine
