// AMDGPU's conversions to and from packed formats: `llvm.amdgcn.cvt.*`.
#include "core/engine/exec/ir/lane_functions.h"
#include "core/engine/exec/number_format.h"
#include "core/engine/exec/packed_arithmetic.h"
#include "core/engine/llvm/newer_intrinsics.h"

#include <llvm/Support/Regex.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

Handler ofPlainConversion(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_cvt_pkrtz:
        return laneFunction(
            [](LaneCall& x) { x.out = {toHalfTowardZero(x.real(0)), toHalfTowardZero(x.real(1))}; });
    case id::amdgcn_cvt_pknorm_i16:
        return laneFunction(
            [](LaneCall& x) { x.out = {normalized(x.real(0), true), normalized(x.real(1), true)}; });
    case id::amdgcn_cvt_pknorm_u16:
        return laneFunction(
            [](LaneCall& x) { x.out = {normalized(x.real(0), false), normalized(x.real(1), false)}; });
    case id::amdgcn_cvt_pk_i16:
        return laneFunction([](LaneCall& x) {
            x.out = {saturate(x.integer(0), 16, true), saturate(x.integer(1), 16, true)};
        });
    case id::amdgcn_cvt_pk_u16:
        return laneFunction(
            [](LaneCall& x) { x.out = {std::min<Word>(x.in[0], 0xffff), std::min<Word>(x.in[1], 0xffff)}; });
    case id::amdgcn_cvt_pk_u8_f32:
        return laneFunction([](LaneCall& x) { return packByte(x.real(0), x.in[1], x.in[2]); });
    case id::amdgcn_cvt_off_f32_i4:
        return laneFunction(
            [](LaneCall& x) { return x.rounded(static_cast<double>(signedOf(x.in[0], 4)) / 16); });
    default: return nullptr;
    }
}

/// Only the exponent of a scale counts.
double powerOf(const LaneCall& x) {
    return std::ldexp(1, static_cast<int>(x.in[1] >> 23 & 0xff) - 127);
}

NumberFormat formatOf(const LaneCall& x) {
    const auto& semantics =
        llvm::APFloat::EnumToSemantics(static_cast<llvm::APFloat::Semantics>(x.list.constants[0]));
    return {&semantics, static_cast<int>(llvm::APFloat::semanticsSizeInBits(semantics))};
}

/// To or from floats of eight bits or fewer. The types of the operands tell their roles.
class SmallFloatConversion {
public:
    SmallFloatConversion(Builder& builder, const llvm::CallBase& call, const NumberFormat& format,
                         bool isScaled)
        : builder_(builder), call_(call), format_(format),
          scale_(builder.constant(fromDouble(1, floatType))) {
        for (const auto [index, operand] : llvm::enumerate(call.args()))
            if (call.paramHasAttr(index, llvm::Attribute::ImmArg))
                selectors_.push_back(immediate(call, index));
            else
                (operand->getType()->isFPOrFPVectorTy() ? reals_ : integers_).push_back(operand);
        if (isScaled)
            scale_ = builder.slotOf(reals_.pop_back_val());
        selectors_.resize(2);
    }

    Slots unpack() {
        const Slots fields = fieldsOf(integers_.front());
        const Scalars& types = builder_.typesOf(&call_);
        Slots slots = reals_.empty() ? Slots(types.size()) : builder_.slotsOf(reals_.front());
        const std::size_t count = reals_.empty() ? slots.size() : 1;
        for (std::size_t index = 0; index < count; ++index)
            slots[(selectors_[1] + index) % slots.size()] = convert(
                laneFunction([](LaneCall& x) { return x.rounded(formatOf(x).decode(x.in[0]) * powerOf(x)); }),
                fields[(selectors_[0] * count + index) % fields.size()], fieldType(), types.front());
        return slots;
    }

    Slots pack(bool interleaves) {
        Slots given;
        for (const llvm::Value* operand : reals_)
            given.append(builder_.slotsOf(operand));
        const std::size_t count = given.size();
        Slots fields = integers_.empty() ? Slots(count) : fieldsOf(integers_.front());
        for (std::size_t index = 0; index < count; ++index)
            fields[(selectors_[0] * count + index) % fields.size()] =
                convert(laneFunction([](LaneCall& x) { return formatOf(x).encode(x.real(0) / powerOf(x)); }),
                        given[interleaves ? index / 2 + index % 2 * count / 2 : index],
                        builder_.typesOf(reals_.front()).front(), fieldType());
        return repack(builder_, fields, Scalars(fields.size(), fieldType()), builder_.typesOf(&call_));
    }

private:
    Scalar fieldType() const { return {.bits = static_cast<std::uint8_t>(format_.bits)}; }

    Slots fieldsOf(const llvm::Value* packed) {
        const Word bits = builder_.linker.layout.getTypeSizeInBits(packed->getType());
        return repack(builder_, builder_.slotsOf(packed), builder_.typesOf(packed),
                      Scalars(bits / format_.bits, fieldType()));
    }

    Slot convert(Handler run, Slot slot, Scalar from, Scalar to) {
        const auto semantics = static_cast<Word>(llvm::APFloat::SemanticsToEnum(*format_.semantics));
        return builder_.emit(run, {{slot, scale_}, {from, floatType}, builder_.fresh(1), {to}, {semantics}})
            .front();
    }

    Builder& builder_;
    const llvm::CallBase& call_;
    NumberFormat format_;
    Slot scale_;
    llvm::SmallVector<const llvm::Value*> reals_;
    llvm::SmallVector<const llvm::Value*> integers_;
    llvm::SmallVector<Word>
        selectors_; ///< Which fields of the packed operand, then which half of the result.
};

} // namespace

std::optional<Slots> lowerTargetConversion(Builder& builder, const llvm::CallBase& call) {
    if (!call.getCalledFunction()->getName().starts_with("llvm.amdgcn.cvt.") || !call.getIntrinsicID())
        return std::nullopt;
    if (const Handler run = ofPlainConversion(call.getIntrinsicID()))
        return builder.emit(run, builder.operandsOf(call, call.args()));
    static const llvm::Regex pattern(
        R"(^llvm\.amdgcn\.cvt\.(scalef32\.)?((2x)?pk[0-9]*\.)?([bfp]+[0-9]+)\.([bfp]+[0-9]+)$)");
    llvm::SmallVector<llvm::StringRef> parts;
    if (!pattern.match(id::getBaseName(call.getIntrinsicID()), &parts))
        return std::nullopt;
    const auto to = NumberFormat::named(parts[4], builder.isGfx942());
    const auto from = NumberFormat::named(parts[5], builder.isGfx942());
    if (!to || !from)
        return std::nullopt;
    const bool packs = to->bits < from->bits;
    SmallFloatConversion conversion(builder, call, packs ? *to : *from, !parts[1].empty());
    return packs ? conversion.pack(!parts[3].empty()) : conversion.unpack();
}

} // namespace lanescope::exec::ir
