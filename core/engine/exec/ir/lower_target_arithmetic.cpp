// AMDGPU's own arithmetic on packed integers, dot products, and the helpers for division and graphics.
#include "core/engine/exec/float_helpers.h"
#include "core/engine/exec/ir/lane_functions.h"
#include "core/engine/exec/lane_patterns.h"
#include "core/engine/exec/number_format.h"
#include "core/engine/exec/packed_arithmetic.h"
#include "core/engine/llvm/newer_intrinsics.h"

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

template <bool IsMasked>
Word sumsOfWindows(LaneCall& x) {
    Word sums = 0;
    for (int window = 0; window < 4; ++window)
        sums |= ((sumOfDifferences(x.in[0] >> 8 * window, x.in[1], 8, IsMasked) + (x.in[2] >> 16 * window)) &
                 0xffff)
                << 16 * window;
    return sums;
}

template <bool IsSigned>
Word shiftAndPack(LaneCall& x) {
    const auto byte = [&](int index) { return saturate(x.integer(index) >> x.in[2] % 32, 8, IsSigned); };
    return byte(0) | byte(1) << 8;
}

template <bool IsSigned>
Word packNibbles(LaneCall& x) {
    Word nibbles = 0;
    for (int index = 0; index < 4; ++index)
        nibbles |=
            saturate(IsSigned ? signedOf(x.in[0] >> 8 * index, 8) : x.in[0] >> 8 * index & 0xff, 4, IsSigned)
            << 4 * index;
    return nibbles;
}

template <auto Function>
Handler calling() {
    return laneFunction([](LaneCall& x) { return Function(x); });
}

Handler ofBytes(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_perm:
        return laneFunction([](LaneCall& x) { return permuteBytes(x.in[0], x.in[1], x.in[2]); });
    case id::amdgcn_alignbyte:
        return laneFunction([](LaneCall& x) { return (x.in[0] << 32 | x.in[1]) >> x.in[2] % 4 * 8; });
    case id::amdgcn_lerp:
        return laneFunction([](LaneCall& x) { return averageBytes(x.in[0], x.in[1], x.in[2]); });
    case id::amdgcn_sad_u8:
        return laneFunction([](LaneCall& x) { return sumOfDifferences(x.in[0], x.in[1], 8) + x.in[2]; });
    case id::amdgcn_sad_u16:
        return laneFunction([](LaneCall& x) { return sumOfDifferences(x.in[0], x.in[1], 16) + x.in[2]; });
    case id::amdgcn_sad_hi_u8:
        return laneFunction(
            [](LaneCall& x) { return (sumOfDifferences(x.in[0], x.in[1], 8) << 16) + x.in[2]; });
    case id::amdgcn_msad_u8:
        return laneFunction(
            [](LaneCall& x) { return sumOfDifferences(x.in[0], x.in[1], 8, true) + x.in[2]; });
    case id::amdgcn_qsad_pk_u16_u8: return calling<sumsOfWindows<false>>();
    case id::amdgcn_mqsad_pk_u16_u8: return calling<sumsOfWindows<true>>();
    case id::amdgcn_mqsad_u32_u8:
        return laneFunction([](LaneCall& x) {
            for (const auto [window, sum] : llvm::enumerate(x.out))
                sum = sumOfDifferences(x.in[0] >> 8 * window, x.in[1], 8, true) + x.in[2 + window];
        });
    case id::amdgcn_ashr_pk_i8_i32: return calling<shiftAndPack<true>>();
    case id::amdgcn_ashr_pk_u8_i32: return calling<shiftAndPack<false>>();
    case id::amdgcn_sat_pk4_i4_i8: return calling<packNibbles<true>>();
    case id::amdgcn_sat_pk4_u4_u8: return calling<packNibbles<false>>();
    default: return nullptr;
    }
}

Handler ofBits(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_bitop3:
        return laneFunction([](LaneCall& x) { return lookUpBits(x.in[0], x.in[1], x.in[2], x.in[3]); });
    case id::amdgcn_prng_b32:
        return laneFunction([](LaneCall& x) { return x.in[0] << 1 ^ (x.in[0] >> 31) * 197; });
    case id::amdgcn_sffbh:
        return laneFunction([](LaneCall& x) -> Word {
            const auto unlikeSign = static_cast<Word>(x.integer(0) ^ x.integer(0) >> 63);
            return unlikeSign == 0 ? -1 : std::countl_zero(unlikeSign) - (64 - x.list.operandTypes[0].bits);
        });
    case id::amdgcn_s_wqm: return laneFunction([](LaneCall& x) { return wholeQuads(x.in[0]); });
    case id::amdgcn_s_quadmask:
        return laneFunction([](LaneCall& x) {
            return lanesWhere(0xffff, [&](int quad) { return (x.in[0] >> 4 * quad & 15) != 0; });
        });
    case id::amdgcn_s_bitreplicate:
        return laneFunction([](LaneCall& x) {
            return lanesWhere(allLanes, [&](int bit) { return hasLane(x.in[0], bit / 2); });
        });
    default: return nullptr;
    }
}

/// The last operand says whether the sum saturates.
template <bool IsSigned, bool TakesGreater>
void addThenCompare(LaneCall& x) {
    const int bits = x.list.resultTypes[0].bits;
    const auto number = [&](Word word) {
        return IsSigned ? signedOf(word, bits) : static_cast<std::int64_t>(word & maskOfWidth(bits));
    };
    for (const std::size_t count = x.out.size(); const auto [index, result] : llvm::enumerate(x.out)) {
        const std::int64_t exact = number(x.in[index]) + number(x.in[count + index]);
        const std::int64_t sum = number(x.in.back() != 0 ? saturate(exact, bits, IsSigned) : exact);
        const std::int64_t other = number(x.in[2 * count + index]);
        result = TakesGreater ? std::max(sum, other) : std::min(sum, other);
    }
}

Word accumulate(LaneCall& x, std::int64_t product, bool isSigned) {
    const std::size_t addend = x.in.size() - 2;
    const std::int64_t sum =
        product + (isSigned ? x.integer(addend) : static_cast<std::int64_t>(x.in[addend]));
    return x.in.back() != 0 ? saturate(sum, 32, isSigned) : sum;
}

template <int FieldBits, bool IsSigned>
Word integerDot(LaneCall& x) {
    const auto dword = [&](int index) {
        return FieldBits == 16 ? x.in[2 * index] | x.in[2 * index + 1] << 16 : x.in[index];
    };
    return accumulate(x, dotProduct(dword(0), IsSigned, dword(1), IsSigned, FieldBits), IsSigned);
}

template <int FieldBits>
Word mixedDot(LaneCall& x) {
    return accumulate(x, dotProduct(x.in[1], x.in[0] != 0, x.in[3], x.in[2] != 0, FieldBits), true);
}

Word realDot(LaneCall& x) {
    const double sum = x.real(0) * x.real(2) + x.real(1) * x.real(3) + x.real(4);
    const bool clamps = x.in.size() > 5 && x.in[5] != 0;
    return x.rounded(clamps ? lesser(greater(sum, 0.0), 1.0) : sum);
}

template <bool IsABf8, bool IsBBf8>
Word smallFloatDot(LaneCall& x) {
    static const NumberFormat a = NumberFormat::named(IsABf8 ? "bf8" : "fp8", false).value();
    static const NumberFormat b = NumberFormat::named(IsBBf8 ? "bf8" : "fp8", false).value();
    double sum = x.real(2);
    for (int start = 0; start < 32; start += 8)
        sum += a.decode(x.in[0] >> start) * b.decode(x.in[1] >> start);
    return x.rounded(sum);
}

Handler ofSums(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_add_max_i32:
    case id::amdgcn_pk_add_max_i16: return calling<addThenCompare<true, true>>();
    case id::amdgcn_add_max_u32:
    case id::amdgcn_pk_add_max_u16: return calling<addThenCompare<false, true>>();
    case id::amdgcn_add_min_i32:
    case id::amdgcn_pk_add_min_i16: return calling<addThenCompare<true, false>>();
    case id::amdgcn_add_min_u32:
    case id::amdgcn_pk_add_min_u16: return calling<addThenCompare<false, false>>();
    case id::amdgcn_sdot2: return calling<integerDot<16, true>>();
    case id::amdgcn_udot2: return calling<integerDot<16, false>>();
    case id::amdgcn_sdot4: return calling<integerDot<8, true>>();
    case id::amdgcn_udot4: return calling<integerDot<8, false>>();
    case id::amdgcn_sdot8: return calling<integerDot<4, true>>();
    case id::amdgcn_udot8: return calling<integerDot<4, false>>();
    case id::amdgcn_sudot4: return calling<mixedDot<8>>();
    case id::amdgcn_sudot8: return calling<mixedDot<4>>();
    case id::amdgcn_fdot2:
    case id::amdgcn_fdot2_f16_f16:
    case id::amdgcn_fdot2_bf16_bf16:
    case id::amdgcn_fdot2_f32_bf16:
    case id::amdgcn_fdot2c_f32_bf16: return calling<realDot>();
    case id::amdgcn_dot4_f32_fp8_fp8: return calling<smallFloatDot<false, false>>();
    case id::amdgcn_dot4_f32_fp8_bf8: return calling<smallFloatDot<false, true>>();
    case id::amdgcn_dot4_f32_bf8_fp8: return calling<smallFloatDot<true, false>>();
    case id::amdgcn_dot4_f32_bf8_bf8: return calling<smallFloatDot<true, true>>();
    default: return nullptr;
    }
}

template <double CubePoint::* Part>
Word cubePart(LaneCall& x) {
    return x.rounded(projectOnCube(x.real(0), x.real(1), x.real(2)).*Part);
}

Handler ofFloatHelpers(id::ID intrinsic) {
    switch (intrinsic) {
    case id::amdgcn_cubeid: return calling<cubePart<&CubePoint::face>>();
    case id::amdgcn_cubesc: return calling<cubePart<&CubePoint::s>>();
    case id::amdgcn_cubetc: return calling<cubePart<&CubePoint::t>>();
    case id::amdgcn_cubema: return calling<cubePart<&CubePoint::majorAxis>>();
    case id::amdgcn_trig_preop:
        return laneFunction([](LaneCall& x) { return x.rounded(segmentOfTwoOverPi(x.real(0), x.in[1])); });
    case id::amdgcn_div_scale:
        return laneFunction([](LaneCall& x) {
            const auto [value, isScaled] =
                scaleForDivision(x.real(0), x.real(1), x.in[2] != 0, x.list.resultTypes[0]);
            x.out = {x.rounded(value), isScaled};
        });
    case id::amdgcn_div_fmas:
        return laneFunction([](LaneCall& x) {
            return finishDivision(x.real(0), x.real(1), x.real(2), x.in[3] != 0, x.list.resultTypes[0]);
        });
    case id::amdgcn_div_fixup:
        return laneFunction(
            [](LaneCall& x) { return x.rounded(fixUpDivision(x.real(0), x.real(1), x.real(2))); });
    default: return nullptr;
    }
}

} // namespace

std::optional<Slots> lowerTargetArithmetic(Builder& builder, const llvm::CallBase& call) {
    for (const auto find : {ofBytes, ofBits, ofSums, ofFloatHelpers})
        if (const Handler run = find(call.getIntrinsicID()))
            return builder.emit(run, builder.operandsOf(call, call.args()));
    return std::nullopt;
}

} // namespace lanescope::exec::ir
