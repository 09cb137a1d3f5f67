// Image instructions, and the buffer instructions that convert a format. resources.h has their model.
#include "core/engine/exec/machine/memory_operations.h"
#include "core/engine/exec/resources.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
constexpr int channels = 4;
constexpr int multisampledArray = 7; ///< A value of `dim`.

struct TexelOperands {
    struct Weighted {
        Ref value;
        Word role;
        bool isReal;
    };
    llvm::SmallVector<Ref, 8> descriptor;
    llvm::SmallVector<Ref, 4> sampler;
    llvm::SmallVector<Weighted> leading;
    llvm::SmallVector<Ref, 3> coordinates;
    Ref level;
    Word variant = 0;
    bool hasLeastLevel = false;
    bool mayBeNormalized = false;
    std::optional<Word> part; ///< Of a gather, which reads four texels.

    Word addressIn(const Wave& wave, int lane) const;
    bool hasUniformImage(const Wave& wave) const {
        return llvm::all_of(descriptor, [&](Ref dword) { return wave.isUniform(dword); });
    }
    Word imageIn(const Wave& wave, int lane) const {
        Descriptor dwords{};
        for (const auto [dword, ref] : llvm::zip(dwords, descriptor))
            dword = wave.read(ref, lane);
        return addressOfImage(wave, dwords);
    }
};

/// From the image's start.
Word TexelOperands::addressIn(const Wave& wave, int lane) const {
    const bool samples = !sampler.empty();
    const auto number = [&](Ref ref, bool isReal) -> Word {
        return isReal ? toSubtexels(f32(wave.read(ref, lane))) : wave.read(ref, lane);
    };
    TexelChoice choice{.variant = variant, .fractionBits = samples ? subtexelBits : 0};
    for (const auto [index, dword] : llvm::enumerate(sampler))
        choice.sampler += wave.read(dword, lane) * weightOf(index);
    for (const Weighted& each : leading)
        choice.variant += number(each.value, each.isReal) * weightOf(each.role);
    for (const auto [coordinate, ref] : llvm::zip(choice.coordinates, coordinates))
        coordinate = number(ref, samples);
    if (mayBeNormalized && (wave.read(sampler.front(), lane) & forcesUnnormalized) == 0)
        choice.variant += weightOf(normalizedRole);
    Word detail = number(level, samples);
    detail = hasLeastLevel ? std::max<std::int64_t>(i64(detail), 0) : detail;
    choice.variant += (part ? (detail & ~Word{3}) + *part : detail) * weightOf(levelRole);
    return choice.offset();
}

Ref addressOfTexel(Builder& builder, const TexelOperands& operands) {
    const Ref result = builder.temporary();
    builder.act([=](Wave& wave, Location) {
        const bool isUniform = operands.hasUniformImage(wave);
        const Word image = isUniform && wave.exec != 0 ? operands.imageIn(wave, 0) : 0;
        Word* addresses = wave[result.slot].lanesToReplace();
        forLanes(wave.exec, [&](int lane) {
            addresses[lane] =
                (isUniform ? image : operands.imageIn(wave, lane)) + operands.addressIn(wave, lane);
        });
    });
    return result;
}

template <typename Refs>
void appendDwords(Builder& builder, const Operand& operand, Refs& refs) {
    for (int dword = 0; dword < operand.dwords; ++dword)
        refs.push_back(builder.read(operand.part(dword)));
}

/// Before gfx10, only the number of registers tells how many axes there are.
std::pair<unsigned, unsigned> axesAndCoordinates(const Instruction& instruction, const ImageForm& form,
                                                 std::size_t registers) {
    const bool hasLayer = instruction.field("da") != 0;
    if (const auto shape = instruction.find("dim"))
        return std::array<std::pair<unsigned, unsigned>, 8>{
            {{1, 1}, {2, 2}, {3, 3}, {2, 3}, {1, 2}, {2, 3}, {2, form.has("msaa") ? 2 : 3}, {2, 3}}}[*shape %
                                                                                                     8];
    const bool hasLevel = form.has("l") || form.has("cl") || form.has("mip");
    const std::size_t rest = registers - form.leadingRoles(0).size() - hasLevel - hasLayer;
    const auto axes = static_cast<unsigned>(std::min<std::size_t>(form.hasGradients() ? rest / 3 : rest, 3));
    return {axes, std::min(axes + hasLayer, 3U)};
}

llvm::SmallVector<Ref> widenHalves(Builder& builder, llvm::ArrayRef<Ref> dwords, bool areReal) {
    llvm::SmallVector<Ref> values;
    for (const Ref dword : dwords)
        for (const int offset : {0, 16}) {
            const Ref half =
                builder.compute("v_bfe_u32", {dword, builder.constant(offset), builder.constant(16)});
            values.push_back(areReal ? builder.compute("v_cvt_f32_f16", {half}) : half);
        }
    return values;
}

TexelOperands readImageOperands(Builder& builder, const Instruction& instruction, const ImageForm& form) {
    const bool samples = form.has("sample") || form.has("gather4") || form.has("getlod");
    const std::size_t descriptor = instruction.operands.size() - 1 - samples;
    TexelOperands operands{.variant = form.variant(),
                           .hasLeastLevel = form.has("l"),
                           .mayBeNormalized = instruction.field("unorm") == 0 && samples};
    appendDwords(builder, instruction[descriptor], operands.descriptor);
    if (samples)
        appendDwords(builder, instruction.operands.back(), operands.sampler);
    llvm::SmallVector<Ref> address;
    for (std::size_t index = 1; index < descriptor; ++index)
        appendDwords(builder, instruction[index], address);
    // Before gfx10, nothing tells whether the last half is in use.
    if (builder.subtarget.generation >= 10 && form.leadingRoles(1).empty() && instruction.field("a16") != 0)
        address = widenHalves(builder, address, samples);
    auto [axes, count] = axesAndCoordinates(instruction, form, address.size());
    count = form.has("getresinfo") ? 0 : count;
    const auto roles = form.leadingRoles(axes);
    if (roles.size() + count > address.size())
        throw Unsupported(instruction.opcode + " with these operands");
    for (const auto [role, value] : llvm::zip(roles, address))
        operands.leading.push_back({value, role, role != 'o'});
    llvm::append_range(operands.coordinates, llvm::ArrayRef(address).slice(roles.size(), count));
    const bool hasLevel = form.has("l") || form.has("cl") || form.has("mip") || form.has("getresinfo") ||
                          form.has("msaa") || instruction.field("dim") == multisampledArray ||
                          (!instruction.find("dim") && !samples);
    if (hasLevel && roles.size() + count < address.size())
        operands.level = address[roles.size() + count];
    return operands;
}

void loadChannels(Builder& builder, TexelOperands operands, const Operand& result, Word mask,
                  bool spansTexels) {
    std::array<Ref, channels> addresses;
    for (const auto [part, address] : llvm::enumerate(addresses)) {
        operands.part = spansTexels ? std::optional(part) : std::nullopt;
        address = spansTexels || part == 0 ? addressOfTexel(builder, operands) : addresses.front();
    }
    for (int dword = 0; dword < std::min(result.dwords, channels) && mask != 0; ++dword) {
        loadScalar(builder, builder.destination(result.part(dword)),
                   {addresses[dword], Word{4} * std::countr_zero(mask)}, 4);
        mask &= spansTexels ? mask : mask - 1;
    }
}

/// All channels are written: the missing ones with 0, or from gfx12 on with the first.
void storeChannels(Builder& builder, const TexelOperands& operands, const Operand& data, Word mask) {
    const Ref address = addressOfTexel(builder, operands);
    const Ref otherwise = builder.subtarget.generation >= 12 ? builder.read(data.part(0)) : Ref();
    for (int channel = 0, next = 0; channel < channels; ++channel) {
        const bool isGiven = hasLane(mask, channel) && next < data.dwords;
        storeScalar(builder, isGiven ? builder.read(data.part(next++)) : otherwise,
                    {address, Word{4} * channel}, 4);
    }
}

bool lowerFormattedBuffer(Builder& builder, const Instruction& instruction) {
    const auto [verb, components] = StringRef(instruction.name).split("_format_");
    if (!components.starts_with("x"))
        return false;
    const bool hasIndex = instruction.field("idxen") != 0;
    const Ref offset = instruction.field("offen") != 0 ? builder.read(instruction[1].part(hasIndex)) : Ref();
    TexelOperands operands{
        .coordinates = {hasIndex ? builder.read(instruction[1].part(0)) : Ref(),
                        builder.compute("v_add3_u32", {offset, builder.read(instruction[3]),
                                                       builder.constant(instruction.field("offset"))})}};
    appendDwords(builder, instruction[2], operands.descriptor);
    if (verb.ends_with("load"))
        loadChannels(builder, operands, instruction[0], maskOfWidth(channels), false);
    else
        storeChannels(builder, operands, instruction[0], maskOfWidth(channels));
    return true;
}

} // namespace

bool lowerImage(Builder& builder, const Instruction& instruction) {
    StringRef name = instruction.name;
    if (name.starts_with("buffer_") && name.contains("_format_"))
        return lowerFormattedBuffer(builder, instruction);
    if (!name.consume_front("image_") || name.contains("bvh") || name.contains("pck") ||
        name.contains("g16") || name.contains("nortn"))
        return false;
    ImageForm form;
    if (name.starts_with("get_"))
        form.words = {name == "get_lod" ? "getlod" : "getresinfo"};
    else
        name.split(form.words, '_');
    const TexelOperands operands = readImageOperands(builder, instruction, form);
    const Word mask = instruction.field("dmask") & maskOfWidth(channels);
    if (name.consume_front("atomic_")) {
        std::optional<Atomic> atomic = Atomic::named(name);
        if (!atomic)
            return false;
        if (atomic->count == 1)
            atomic->type.bits = 32 * std::popcount(mask) / (atomic->operation == compareAndSwap ? 2 : 1);
        updateMemory(builder, *atomic, targetAt({addressOfTexel(builder, operands)}),
                     instruction.field("glc") != 0 ? instruction[0] : Operand(),
                     instruction.tied.value_or(instruction[0]));
    } else if (form.has("store")) {
        storeChannels(builder, operands, instruction[0], mask);
    } else {
        loadChannels(builder, operands, instruction[0], mask, form.has("gather4") || form.has("msaa"));
    }
    return true;
}

} // namespace lanescope::exec::machine
