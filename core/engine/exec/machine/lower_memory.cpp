// The instructions for scalar, global, flat, scratch, buffer and LDS memory. They differ in their addresses.
#include "core/engine/exec/machine/memory_operations.h"
#include "core/engine/exec/narrow_addresses.h"
#include "core/engine/exec/resources.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

/// What the end of a load's or a store's name says: "dwordx2", "b96", "sbyte_d16_hi", "d16_u8".
struct Width {
    static std::optional<Width> named(StringRef name) {
        static const llvm::StringMap<int> sizes{
            {"byte", 1},  {"ubyte", 1},   {"sbyte", -1},   {"short", 2},    {"ushort", 2},   {"sshort", -2},
            {"dword", 4}, {"dwordx2", 8}, {"dwordx3", 12}, {"dwordx4", 16}, {"dwordx8", 32}, {"dwordx16", 64},
            {"b8", 1},    {"u8", 1},      {"i8", -1},      {"b16", 2},      {"u16", 2},      {"i16", -2},
            {"b32", 4},   {"b64", 8},     {"b96", 12},     {"b128", 16},    {"b256", 32},    {"b512", 64}};
        Width width;
        for (const StringRef word : llvm::split(name, '_')) {
            if (word == "d16" || word == "hi")
                width.half = word == "hi" ? Operand::Half::High : Operand::Half::Low;
            else if (const int size = sizes.lookup(word); size != 0)
                std::tie(width.bytes, width.isSigned) = std::pair(std::abs(size), size < 0);
            else
                return std::nullopt;
        }
        return width;
    }

    int bytes = 0;
    bool isSigned = false;
    Operand::Half half = Operand::Half::Both;
};

bool transfer(Builder& builder, const Instruction& instruction, bool loads, StringRef widthName, Operand data,
              const Target& target) {
    const std::optional<Width> width = Width::named(widthName);
    if (!width)
        return false;
    if (data.half == Operand::Half::Both)
        data.half = width->half;
    if (!loads) {
        storeRegisters(builder, data, target, width->bytes);
    } else if (width->bytes >= 4) {
        loadRegisters(builder, data, target, width->bytes);
    } else {
        const Ref loaded = builder.temporary();
        loadScalar(builder, loaded, target(0, width->bytes), width->bytes);
        builder.copyTied(instruction);
        builder.write(data,
                      width->isSigned
                          ? builder.compute("v_bfe_i32", {loaded, Ref(), builder.constant(8 * width->bytes)})
                          : loaded);
    }
    return true;
}

bool lowerFlat(Builder& builder, const Instruction& instruction, StringRef segment, StringRef verb,
               StringRef rest) {
    const std::size_t count = instruction.operands.size() - (segment != "flat");
    const bool hasResult = verb == "load" || count == 3;
    const Operand& vector = instruction[hasResult];
    const Operand scalar = segment == "flat" ? Operand() : instruction.operands.back();
    const bool isScratch = segment == "scratch";
    const Ref base = builder.compute(isScratch ? "v_add_u32" : "v_add_u64",
                                     {builder.read(vector, isScratch || scalar.isRegister() ? 'i' : 'l'),
                                      builder.read(scalar, isScratch ? 'i' : 'l')});
    const Target target =
        targetAt({base, static_cast<Word>(instruction.field("offset")), isScratch ? Private : Flat});
    if (verb != "atomic")
        return transfer(builder, instruction, hasResult, rest, instruction[hasResult ? 0 : 1], target);
    const std::optional<Atomic> atomic = Atomic::named(rest);
    if (atomic)
        updateMemory(builder, *atomic, target, hasResult ? instruction[0] : Operand(),
                     instruction[hasResult + 1]);
    return atomic.has_value();
}

/// The scratch descriptor adds the lane's number. Nothing provides one here, so it may also be all junk.
bool isScratch(const Wave& wave, std::array<Word, 2> descriptor) {
    constexpr Word addsLane = Word{1} << (32 + 23);
    constexpr Word indexStride = 3 << 21;
    return (descriptor[0] == 0 && (descriptor[1] & addsLane) != 0) ||
           (descriptor[1] >> 32 | indexStride) == (wave.executable.junk | indexStride);
}

struct BufferOperands {
    Operand descriptor;
    std::optional<Ref> index;
    Ref offset;
    Ref scalarOffset;
    Word fixedOffset;
};

Target targetIn(Builder& builder, const BufferOperands& buffer) {
    const Ref low = builder.read(buffer.descriptor.part(0, 2), 'l');
    const Ref high = builder.read(buffer.descriptor.part(2, 2), 'l');
    return [&builder, buffer, low, high](int offset, int bytes) {
        const Ref result = builder.temporary();
        builder.act([=](Wave& wave, Location location) {
            const auto addressIn = [&](int lane) {
                const BufferElement element{
                    {wave.read(low, lane), wave.read(high, lane)},
                    buffer.index.transform([&](Ref index) { return wave.read(index, lane); }),
                    wave.read(buffer.offset, lane) + buffer.fixedOffset + offset,
                    wave.read(buffer.scalarOffset, lane),
                    bytes};
                if (!isScratch(wave, element.descriptor))
                    return addressOf(wave, element, location);
                return apertureOf(Private) |
                       ((element.offset + element.scalarOffset / wave.launch().waveSize) & maskOfWidth(32));
            };
            if (llvm::all_of(
                    std::array{low, high, buffer.index.value_or(Ref()), buffer.offset, buffer.scalarOffset},
                    [&](Ref each) { return wave.isUniform(each); }))
                return wave.write(result, addressIn(0));
            Word* addresses = wave[result.slot].lanesToReplace();
            forLanes(wave.exec, [&](int lane) { addresses[lane] = addressIn(lane); });
        });
        return Address{result};
    };
}

bool lowerBuffer(Builder& builder, const Instruction& instruction, StringRef verb, StringRef rest) {
    const bool hasIndex = instruction.field("idxen") != 0;
    const bool hasOffset = instruction.field("offen") != 0;
    const Target target =
        targetIn(builder, {instruction[2],
                           hasIndex ? std::optional(builder.read(instruction[1].part(0))) : std::nullopt,
                           hasOffset ? builder.read(instruction[1].part(hasIndex)) : Ref(),
                           builder.read(instruction[3]), static_cast<Word>(instruction.field("offset"))});
    if (verb != "atomic")
        return transfer(builder, instruction, verb == "load", rest, instruction[0], target);
    const std::optional<Atomic> atomic = Atomic::named(rest);
    const bool returns = instruction.field("glc") != 0 || instruction.field("sc0") != 0;
    if (atomic)
        updateMemory(builder, *atomic, target, returns ? instruction[0] : Operand(),
                     instruction.tied.value_or(instruction[0]));
    return atomic.has_value();
}

bool lowerScalarLoad(Builder& builder, const Instruction& instruction, bool isBuffer, StringRef rest) {
    const bool isFixed = !instruction[2].isRegister();
    const Ref offset = isFixed ? Ref() : builder.read(instruction[2]);
    const Word fixed = instruction.field("offset") + (isFixed ? instruction[2].value : 0);
    return transfer(
        builder, instruction, true, rest, instruction[0],
        isBuffer
            ? targetIn(builder, {instruction[1], std::nullopt, offset, Ref(), fixed})
            : targetAt({builder.compute("v_add_u64", {builder.read(instruction[1], 'l'), offset}), fixed}));
}

bool lowerLds(Builder& builder, const Instruction& instruction) {
    auto [verb, rest] = StringRef(instruction.name).substr(3).split('_');
    const bool returns = verb.starts_with("read") || instruction.name.contains("_rtn");
    auto at = [&, base = std::optional<Ref>()](Word offset) mutable {
        base = base ? base : builder.compute("v_mov_b32", {builder.read(instruction[returns])});
        return targetAt({*base, offset, Local});
    };
    if (verb == "read" || verb == "write")
        return transfer(builder, instruction, returns, rest, instruction[returns ? 0 : 1],
                        at(instruction.field("offset")));
    if (verb.starts_with("read2") || verb.starts_with("write2")) {
        const int dwords = rest == "b64" ? 2 : 1;
        const Word stride = 4 * dwords * (verb.ends_with("st64") ? 64 : 1);
        for (const int half : {0, 1})
            transfer(builder, instruction, returns, rest,
                     returns ? instruction[0].part(half * dwords, dwords) : instruction[1 + half],
                     at(stride * instruction.field(half == 0 ? "offset0" : "offset1")));
        return true;
    }
    const auto [before, after] = StringRef(instruction.name).substr(3).split("_rtn");
    const std::optional<Atomic> atomic = Atomic::named((before + after).str());
    if (!atomic)
        return false;
    const bool expectsFirst = verb == "cmpst";
    updateMemory(builder, *atomic, at(instruction.field("offset")), returns ? instruction[0] : Operand(),
                 instruction[returns + 1 + expectsFirst],
                 atomic->operation == compareAndSwap ? instruction[returns + 2 - expectsFirst] : Operand());
    return true;
}

} // namespace

bool lowerMemory(Builder& builder, const Instruction& instruction) {
    StringRef name = instruction.name;
    const bool isScalar = name.consume_front("s_");
    const auto [segment, action] = name.split('_');
    const auto [verb, rest] = action.split('_');
    if (isScalar)
        return segment == "load" ? lowerScalarLoad(builder, instruction, false, action)
                                 : segment == "buffer" && verb == "load" &&
                                       lowerScalarLoad(builder, instruction, true, rest);
    if (segment == "ds")
        return lowerLds(builder, instruction);
    if ((verb != "load" && verb != "store" && verb != "atomic") || rest.contains("format"))
        return false;
    if (segment == "buffer")
        return lowerBuffer(builder, instruction, verb, rest);
    return (segment == "global" || segment == "flat" || segment == "scratch") &&
           lowerFlat(builder, instruction, segment, verb, rest);
}

} // namespace lanescope::exec::machine
