// Image operations, and the buffer operations that convert a format, which use the same model: see
// resources.h.
#include "core/engine/exec/ir/memory_operations.h"
#include "core/engine/exec/ir/reals.h"
#include "core/engine/exec/ir/resource_intrinsics.h"
#include "core/engine/exec/resources.h"

namespace lanescope::exec::ir {
namespace {

using Action = ResourceIntrinsic::Action;
constexpr int channels = 4;

/// The operands are a hash of the sampler, a hash of all else that the read depends on (0 if there is
/// nothing), the three coordinates, and the descriptor's dwords. The constant is the number of bits of the
/// coordinates' fractions.
void runTexelAddress(Wave& wave, const Op& op) {
    const Operands& list = operandsOf(wave, op);
    const Slot result = list.results.front();
    const auto descriptorSlots = llvm::ArrayRef(list.operands).drop_front(5);
    Taint taint;
    for (const Slot slot : list.operands)
        taint |= wave.taint(slot);
    const int fractionBits = static_cast<int>(list.constants.front());
    for (LaneMask rest = wave.exec & ~taint.poison; rest != 0;) {
        Descriptor descriptor{};
        LaneMask lanes = rest;
        for (const auto [dword, slot] : llvm::zip(descriptor, descriptorSlots)) {
            dword = wave[slot][firstLane(rest)];
            lanes &= ~lanesUnlike(wave[slot], dword, lanes);
        }
        rest &= ~lanes;
        const Word base = addressOfImage(wave, descriptor);
        forLanes(lanes, [&](int lane) {
            const auto operand = [&](int index) { return wave[list.operands[index]][lane]; };
            wave[result][lane] =
                base + TexelChoice{operand(0), operand(1), {operand(2), operand(3), operand(4)}, fractionBits}
                           .offset();
        });
    }
    wave.define(result, taint);
}

class TexelOperation {
public:
    TexelOperation(Builder& builder, const llvm::CallBase& call, const ResourceIntrinsic& intrinsic)
        : builder_(builder), call_(call), intrinsic_(intrinsic) {
        intrinsic.variant.split(form_.words, '.');
        const llvm::Value* descriptor = call.getArgOperand(intrinsic.descriptor);
        descriptor_ =
            repack(builder, builder.slotsOf(descriptor), builder.typesOf(descriptor),
                   Scalars(builder.linker.layout.getTypeSizeInBits(descriptor->getType()) / 32, int32Type));
        intrinsic.kind == ResourceIntrinsic::Kind::Image ? readImageOperands() : readBufferOperands();
    }

    Slots lower() {
        if (intrinsic_.action == Action::Update) {
            const auto operation = atomicOperationNamed(intrinsic_.variant);
            if (!operation)
                throw Unsupported("@" + call_.getCalledFunction()->getName());
            return updateValue(builder_, target(address()), *operation, *call_.getArgOperand(0),
                               operation == compareAndSwap ? call_.getArgOperand(1) : nullptr);
        }
        return intrinsic_.action == Action::Load ? lowerLoad() : lowerStore();
    }

private:
    bool has(llvm::StringRef word) const { return form_.has(word); }

    /// Integers as they are, and floats in the steps that a sampler tells apart.
    Slot number(unsigned index) {
        const llvm::Value* value = call_.getArgOperand(index);
        const Scalar type = builder_.typesOf(value).front();
        if (!type.isReal())
            return builder_.slotOf(value);
        return builder_.emit({.run = laneByLane([](In x) { return toSubtexels(Reals<float>(x).a); }),
                              .a = convertReal(builder_, builder_.slotOf(value), type, floatType),
                              .bits = 32,
                              .resultBits = 64,
                              .bounding = Bounding::Stepwise});
    }

    /// A value of 0 leaves the hash as it is.
    void mix(Slot& hash, Slot value, Word role) {
        if (value != zeroSlot)
            hash = builder_.emit({lanewise([](In x) { return x.a + x.b * x.c; }), zeroSlot, hash, value,
                                  builder_.constant(weightOf(role)), 64, 64});
    }

    void readImageOperands() {
        unsigned next = intrinsic_.action == Action::Load ? 0 : 1 + has("cmpswap");
        if (intrinsic_.action != Action::Update)
            channelMask_ = immediate(call_, next++);
        const bool samples = intrinsic_.descriptor + 5 == call_.arg_size();
        fractionBits_ = samples ? subtexelBits : 0;
        variant_ = builder_.constant(form_.variant());
        const llvm::StringRef shape = intrinsic_.shape;
        const unsigned axes = shape == "cube" ? 2 : shape.front() - '0';
        for (const Word role : form_.leadingRoles(axes))
            mix(variant_, number(next++), role);
        // Before gfx10, machine code does not tell the number of a sample from a third coordinate.
        const bool hasLayer =
            shape.contains("array") || shape == "cube" || (shape == "2dmsaa" && !has("msaa"));
        const unsigned count = has("getresinfo") ? 0 : axes + hasLayer;
        for (unsigned axis = 0; axis < count; ++axis)
            coordinates_[axis] = number(next++);
        if (next < intrinsic_.descriptor)
            level_ = number(next);
        if (has("l")) // no level is below the first
            level_ = builder_.emit({.run = lanewise([](In x) { return std::max<std::int64_t>(x.sa(), 0); }),
                                    .a = level_,
                                    .bits = 64,
                                    .resultBits = 64});
        if (samples)
            readSampler();
    }

    /// Only a sampler that counts in texels fetches the very texel that a load would.
    void readSampler() {
        const Slots dwords = builder_.slotsOf(call_.getArgOperand(intrinsic_.descriptor + 1));
        for (const auto [index, dword] : llvm::enumerate(dwords))
            mix(sampler_, dword, index);
        if (immediate(call_, intrinsic_.descriptor + 2) == 0)
            mix(variant_,
                builder_.emit({.run = lanewise([](In x) { return (x.a & forcesUnnormalized) == 0; }),
                               .a = dwords.front(),
                               .resultBits = 64}),
                normalizedRole);
    }

    void readBufferOperands() {
        unsigned next = intrinsic_.descriptor + 1;
        const Slot index = intrinsic_.shape == "struct" ? number(next++) : zeroSlot;
        const Slot offset = builder_.emit({.run = lanewise([](In x) { return x.a + x.b; }),
                                           .a = number(next),
                                           .b = number(next + 1),
                                           .resultBits = 32});
        coordinates_ = {index, offset, zeroSlot};
        if (next + 3 < call_.arg_size())
            mix(variant_, number(next + 2), formatRole);
    }

    Slot address(Slot level) {
        Slot variant = variant_;
        mix(variant, level, levelRole);
        Operands list{
            .operands = {sampler_, variant}, .results = builder_.fresh(1), .constants = {fractionBits_}};
        llvm::append_range(list.operands, coordinates_);
        list.operands.append(descriptor_);
        return builder_.emit(runTexelAddress, std::move(list)).front();
    }
    Slot address() { return address(level_); }

    static Target target(Slot address) {
        return {[address](Scalar&) { return address; }, {.space = Global}};
    }
    static Scalar channel(int index, Scalar like) {
        return {like.kind, 32, 0, static_cast<std::uint32_t>(4 * index)};
    }

    /// Between 16 bits and the 32 of a channel.
    Slot resized(Slot slot, Scalar from, Scalar to) {
        if (from.isReal() || from.bits <= to.bits)
            return from.isReal() ? convertReal(builder_, slot, from, to) : slot;
        return builder_.emit({.run = lanewise([](In x) { return x.a; }), .a = slot, .resultBits = to.bits});
    }

    /// A gather and a load of several samples give one channel of four texels.
    Slot addressOfPart(std::size_t part) {
        return address(builder_.emit({.run = lanewise([](In x) { return (x.a & ~Word{3}) + x.b; }),
                                      .a = level_,
                                      .b = builder_.constant(part),
                                      .resultBits = 64}));
    }

    Slots lowerLoad() {
        const Scalars& types = builder_.typesOf(&call_);
        const bool hasStatus = call_.getType()->isStructTy();
        const bool spansTexels = has("gather4") || has("msaa");
        const Slot first = spansTexels ? zeroSlot : address();
        Slots slots;
        Word mask = channelMask_ & maskOfWidth(channels);
        for (const auto [part, type] : llvm::enumerate(llvm::ArrayRef(types).drop_back(hasStatus))) {
            if (mask == 0) {
                slots.push_back(builder_.poison());
                continue;
            }
            const Scalar stored = channel(std::countr_zero(mask), type);
            const Slot word =
                loadScalars(builder_, target(spansTexels ? addressOfPart(part) : first), {stored}).front();
            slots.push_back(resized(word, stored, type));
            mask &= spansTexels ? mask : mask - 1;
        }
        slots.resize(types.size(), zeroSlot);
        return slots;
    }

    /// All channels are written: the missing ones with 0, or from gfx12 on with the first.
    Slots lowerStore() {
        const llvm::Value* data = call_.getArgOperand(0);
        const Scalar type = builder_.typesOf(data).front();
        Slots given = builder_.slotsOf(data);
        for (Slot& slot : given)
            slot = resized(slot, type, channel(0, type));
        const bool repeatsFirst = builder_.hasFeature("+gfx12-insts");
        Slots slots;
        Scalars types;
        std::size_t next = 0;
        for (int index = 0; index < channels; ++index) {
            const bool isGiven = (channelMask_ >> index & 1) != 0 && next < given.size();
            const Slot otherwise = repeatsFirst ? given.front() : zeroSlot;
            slots.push_back(isGiven ? given[next++] : otherwise);
            types.push_back(channel(index, type));
        }
        storeScalars(builder_, target(address()), slots, types);
        return {};
    }

    Builder& builder_;
    const llvm::CallBase& call_;
    const ResourceIntrinsic intrinsic_;
    ImageForm form_;
    Slots descriptor_;
    Word channelMask_ = maskOfWidth(channels);
    Word fractionBits_ = 0;
    std::array<Slot, 3> coordinates_{};
    Slot level_ = zeroSlot; ///< Of detail, or the number of a sample.
    Slot sampler_ = zeroSlot;
    Slot variant_ = zeroSlot;
};

} // namespace

std::optional<Slots> lowerImageOperation(Builder& builder, const llvm::CallBase& call) {
    const auto intrinsic = describeResourceIntrinsic(call);
    if (!intrinsic || intrinsic->kind == ResourceIntrinsic::Kind::Buffer)
        return std::nullopt;
    return TexelOperation(builder, call, *intrinsic).lower();
}

} // namespace lanescope::exec::ir
