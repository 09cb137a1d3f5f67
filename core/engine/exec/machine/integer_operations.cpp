// The vector ALU's operations on integers and bits.
#include "core/engine/exec/machine/operations.h"
#include "core/engine/exec/packed_arithmetic.h"

namespace lanescope::exec::machine {
namespace {

constexpr Word u24(Word word) {
    return word & 0xffffff;
}
constexpr std::int64_t i24(Word word) {
    return signedOf(word, 24);
}
/// In a form that becomes one vector instruction.
constexpr Word productOfDwords(Word a, Word b) {
    return Word{static_cast<std::uint32_t>(a)} * static_cast<std::uint32_t>(b);
}

void addSums(OperationTable& table) {
    const Formula sum = lanewise([](In x) { return x.a + x.b + x.c; });
    const Formula difference = lanewise([](In x) { return x.a - x.b - x.c; });
    const Formula reversed = lanewise([](In x) { return x.b - x.a - x.c; });
    const Formula carry = lanewise([](In x) { return (x.a + x.b + x.c) >> 32; });
    const Formula borrow = lanewise([](In x) { return (x.a - x.b - x.c) >> 63; });
    const Formula reversedBorrow = lanewise([](In x) { return (x.b - x.a - x.c) >> 63; });
    table.add("v_add_u32 v_add_i32", "i:ii", sum);
    table.add("v_sub_u32 v_sub_i32", "i:ii", difference);
    table.add("v_subrev_u32", "i:ii", reversed);
    table.add("v_add3_u32", "i:iii", sum);
    table.add("v_add_u16 v_add_i16", "s:ss", sum);
    table.add("v_sub_u16 v_sub_i16", "s:ss", difference);
    table.add("v_subrev_u16", "s:ss", reversed);
    table.add("v_add_u64", "l:ll", sum);
    table.add("v_sub_u64", "l:ll", difference);
    table.add("v_add_co_u32", "im:ii", sum, carry);
    table.add("v_sub_co_u32", "im:ii", difference, borrow);
    table.add("v_subrev_co_u32", "im:ii", reversed, reversedBorrow);
    table.add("v_addc_u32", "im:iim", sum, carry);
    table.add("v_subb_u32", "im:iim", difference, borrow);
    table.add("v_subbrev_u32", "im:iim", reversed, reversedBorrow);

    const Formula floored = laneByLane([](In x) { return x.a - std::min(x.a, x.b); });
    const Formula reversedFloored = laneByLane([](In x) { return x.b - std::min(x.a, x.b); });
    const Formula capped = laneByLane([](In x) { return std::min(x.a + x.b, maskOfWidth(32)); });
    table.add("v_add_u32_clamp", "i:ii", capped);
    table.add("v_sub_u32_clamp", "i:ii", floored);
    table.add("v_subrev_u32_clamp", "i:ii", reversedFloored);
    table.add("v_add_co_u32_clamp", "im:ii", capped, carry);
    table.add("v_sub_co_u32_clamp", "im:ii", floored, borrow);
    table.add("v_subrev_co_u32_clamp", "im:ii", reversedFloored, reversedBorrow);
    table.add("v_add_u16_clamp", "s:ss",
              laneByLane([](In x) { return std::min(x.a + x.b, maskOfWidth(16)); }));
    table.add("v_sub_u16_clamp", "s:ss", floored);
    table.add("v_subrev_u16_clamp", "s:ss", reversedFloored);
    table.add("v_add_i32_clamp", "i:ii",
              laneByLane([](In x) { return saturate(i32(x.a) + i32(x.b), 32, true); }));
    table.add("v_sub_i32_clamp", "i:ii",
              laneByLane([](In x) { return saturate(i32(x.a) - i32(x.b), 32, true); }));
    table.add("v_add_i16_clamp", "s:ss",
              laneByLane([](In x) { return saturate(i16(x.a) + i16(x.b), 16, true); }));
    table.add("v_sub_i16_clamp", "s:ss",
              laneByLane([](In x) { return saturate(i16(x.a) - i16(x.b), 16, true); }));
}

void addProducts(OperationTable& table) {
    const Formula plain = lanewise([](In x) { return productOfDwords(x.a, x.b) + x.c; });
    const Formula unsigned24 = lanewise([](In x) { return productOfDwords(u24(x.a), u24(x.b)) + x.c; });
    const Formula signed24 = lanewise([](In x) { return productOfDwords(i24(x.a), i24(x.b)) + x.c; });
    table.add("v_mul_lo_u32 v_mul_lo_i32", "i:ii", plain);
    table.add("v_mul_lo_u16", "s:ss", plain);
    table.add("v_mad_u16 v_mad_i16 v_mad_legacy_u16 v_mad_legacy_i16", "s:sss", plain);
    table.add("v_mad_u32_u16", "i:ssi", plain);
    table.add("v_mad_i32_i16", "i:ssi", laneByLane([](In x) { return i16(x.a) * i16(x.b) + x.c; }));
    table.add("v_mul_u32_u24", "i:ii", unsigned24);
    table.add("v_mul_i32_i24", "i:ii", signed24);
    table.add("v_mad_u32_u24", "i:iii", unsigned24);
    table.add("v_mad_i32_i24", "i:iii", signed24);
    table.add("v_mul_hi_u32", "i:ii", lanewise([](In x) { return productOfDwords(x.a, x.b) >> 32; }));
    table.add("v_mul_hi_i32", "i:ii", laneByLane([](In x) { return i32(x.a) * i32(x.b) >> 32; }));
    table.add("v_mul_hi_u32_u24", "i:ii", laneByLane([](In x) { return u24(x.a) * u24(x.b) >> 32; }));
    table.add("v_mul_hi_i32_i24", "i:ii", laneByLane([](In x) { return i24(x.a) * i24(x.b) >> 32; }));
    table.add("v_mad_u64_u32", "lm:iil", plain, lanewise([](In x) { return x.d < x.c; }));
    // The flag is the 65th bit of the signed sum.
    table.add("v_mad_i64_i32", "lm:iil", laneByLane([](In x) { return i32(x.a) * i32(x.b) + x.c; }),
              laneByLane([](In x) {
                  return (static_cast<Word>(i32(x.a) * i32(x.b)) >> 63) + (x.c >> 63) + (x.d < x.c);
              }));
}

/// Of one width and signedness.
template <typename Number>
void addExtremes(OperationTable& table, const char* type, char letter) {
    const auto add = [&]<typename Lane>(const char* name, std::size_t sources, Lane) {
        const auto lane = [](In x) { return Lane()(Number(x.a), Number(x.b), Number(x.c)); };
        const std::string types = std::string{letter, ':'}.append(sources, letter);
        if constexpr (sizeof(Number) == 4)
            table.add(name + llvm::Twine(type), types, lanewise(lane));
        else
            table.add(name + llvm::Twine(type), types, laneByLane(lane));
    };
    add("v_min_", 2, [](Number a, Number b, Number) { return std::min(a, b); });
    add("v_max_", 2, [](Number a, Number b, Number) { return std::max(a, b); });
    add("v_min3_", 3, [](Number a, Number b, Number c) { return std::min(std::min(a, b), c); });
    add("v_max3_", 3, [](Number a, Number b, Number c) { return std::max(std::max(a, b), c); });
    add("v_minmax_", 3, [](Number a, Number b, Number c) { return std::max(std::min(a, b), c); });
    add("v_maxmin_", 3, [](Number a, Number b, Number c) { return std::min(std::max(a, b), c); });
    add("v_med3_", 3,
        [](Number a, Number b, Number c) { return std::max(std::min(a, b), std::min(std::max(a, b), c)); });
}

void addLogic(OperationTable& table) {
    const auto addBoth = [&](const llvm::Twine& name, std::string types, Formula formula) {
        table.add(name + "_b32", types, formula);
        std::ranges::replace(types, 'i', 's');
        table.add(name + "_b16", types, formula);
    };
    const Formula same = lanewise([](In x) { return x.a; });
    const Formula choice = lanewise([](In x) { return x.c != 0 ? x.b : x.a; });
    const Formula any = lanewise([](In x) { return x.a | x.b | x.c; });
    const Formula parity = lanewise([](In x) { return x.a ^ x.b ^ x.c; });
    addBoth("v_mov", "i:i", same);
    addBoth("v_cndmask", "i:iim", choice);
    addBoth("v_not", "i:i", lanewise([](In x) { return ~x.a; }));
    addBoth("v_and", "i:ii", lanewise([](In x) { return x.a & x.b; }));
    addBoth("v_or", "i:ii", any);
    addBoth("v_xor", "i:ii", parity);
    addBoth("v_bitop3", "i:iii", laneByLane([](In x) { return lookUpBits(x.a, x.b, x.c, x.d); }));
    table.add("v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32 av_mov_b32_imm", "i:i", same);
    table.add("v_mov_b64 av_mov_b64_imm s_mov_b64_imm", "l:l", same);
    table.add("v_cndmask_b64", "l:llm", choice);
    table.add("v_set_inactive_b32", "i:iim", lanewise([](In x) { return x.c != 0 ? x.a : x.b; }));
    table.add("v_or3_b32", "i:iii", any);
    table.add("v_xor3_b32", "i:iii", parity);
    table.add("v_xnor_b32", "i:ii", lanewise([](In x) { return ~(x.a ^ x.b); }));
    table.add("v_and_or_b32", "i:iii", lanewise([](In x) { return (x.a & x.b) | x.c; }));
    table.add("v_xad_u32", "i:iii", lanewise([](In x) { return (x.a ^ x.b) + x.c; }));
    table.add("v_bfi_b32", "i:iii", lanewise([](In x) { return (x.a & x.b) | (~x.a & x.c); }));
}

void addShifts(OperationTable& table) {
    table.add("v_lshlrev_b32", "i:ii", lanewise([](In x) { return x.b << x.a % 32; }));
    table.add("v_lshrrev_b32", "i:ii", lanewise([](In x) { return x.b >> x.a % 32; }));
    table.add("v_ashrrev_i32", "i:ii",
              lanewise([](In x) { return static_cast<Word>(i32(x.b)) >> x.a % 32; }));
    table.add("v_lshlrev_b64", "l:il", lanewise([](In x) { return x.b << x.a % 64; }));
    table.add("v_lshrrev_b64", "l:il", lanewise([](In x) { return x.b >> x.a % 64; }));
    table.add("v_ashrrev_i64", "l:il", laneByLane([](In x) { return i64(x.b) >> x.a % 64; }));
    table.add("v_lshlrev_b16", "s:ss", laneByLane([](In x) { return x.b << x.a % 16; }));
    table.add("v_lshrrev_b16", "s:ss", laneByLane([](In x) { return x.b >> x.a % 16; }));
    table.add("v_ashrrev_i16", "s:ss", laneByLane([](In x) { return i16(x.b) >> x.a % 16; }));
    table.add("v_lshl_add_u32", "i:iii", lanewise([](In x) { return (x.a << x.b % 32) + x.c; }));
    table.add("v_lshl_add_u64", "l:lil", lanewise([](In x) { return (x.a << x.b % 8) + x.c; }));
    table.add("v_add_lshl_u32", "i:iii", lanewise([](In x) { return (x.a + x.b) << x.c % 32; }));
    table.add("v_lshl_or_b32", "i:iii", lanewise([](In x) { return x.a << x.b % 32 | x.c; }));
    table.add("v_alignbit_b32", "i:iii", lanewise([](In x) { return (x.a << 32 | x.b) >> x.c % 32; }));
    table.add("v_alignbyte_b32", "i:iii", laneByLane([](In x) { return (x.a << 32 | x.b) >> x.c % 4 * 8; }));
    table.add("v_bfe_u32", "i:iii",
              lanewise([](In x) { return x.a >> x.b % 32 & ((Word{1} << x.c % 32) - 1); }));
    table.add("v_bfe_i32", "i:iii",
              laneByLane([](In x) { return bitField(i32(x.a), x.b % 32, x.c % 32, true); }));
    table.add("v_bfm_b32", "i:ii", laneByLane([](In x) { return ((Word{1} << x.a % 32) - 1) << x.b % 32; }));
    table.add("v_bfrev_b32", "i:i", laneByLane([](In x) { return llvm::reverseBits(x.a) >> 32; }));
    table.add("v_bcnt_u32_b32", "i:ii", laneByLane([](In x) { return std::popcount(x.a) + x.b; }));
    table.add("v_ffbh_u32", "i:i", laneByLane([](In x) { return leadingZeros(x.a, 32); }));
    table.add("v_ffbh_i32", "i:i", laneByLane([](In x) { return leadingSignBits(x.a, 32); }));
    table.add("v_ffbl_b32", "i:i", laneByLane([](In x) { return trailingZeros(x.a); }));
}

void addPacked(OperationTable& table) {
    table.add("v_perm_b32", "i:iii", laneByLane([](In x) { return permuteBytes(x.a, x.b, x.c); }));
    table.add("v_lerp_u8", "i:iii", laneByLane([](In x) { return averageBytes(x.a, x.b, x.c); }));
    for (const auto& [name, bits] : {std::pair("v_sad_u8", 8), {"v_sad_u16", 16}, {"v_sad_u32", 32}})
        table.add(name, "i:iii",
                  laneByLane([](In x) { return sumOfDifferences(x.a, x.b, static_cast<int>(x.d)) + x.c; }),
                  {}, bits);
    table.add("v_sad_hi_u8", "i:iii",
              laneByLane([](In x) { return (sumOfDifferences(x.a, x.b, 8) << 16) + x.c; }));
    table.add("v_msad_u8", "i:iii",
              laneByLane([](In x) { return sumOfDifferences(x.a, x.b, 8, true) + x.c; }));
    table.add("v_sat_pk_u8_i16", "s:i", laneByLane([](In x) {
                  return saturate(i16(x.a), 8, false) | saturate(i16(x.a >> 16), 8, false) << 8;
              }));
    // The constant has the width of a field, then whether each factor and the sum are signed, then `clamp`.
    const Formula dot = laneByLane([](In x) {
        const bool isSigned = hasLane(x.d, 10);
        const std::int64_t sum =
            dotProduct(x.a, hasLane(x.d, 8), x.b, hasLane(x.d, 9), static_cast<int>(x.d & 31)) +
            (isSigned ? i32(x.c) : i64(x.c));
        return hasLane(x.d, 11) ? saturate(sum, 32, isSigned) : sum;
    });
    for (const auto& [name, form] : {std::pair("v_dot2_u32_u16", 16),
                                     {"v_dot4_u32_u8", 8},
                                     {"v_dot8_u32_u4", 4},
                                     {"v_dot2_i32_i16", 0x710},
                                     {"v_dot4_i32_i8", 0x708},
                                     {"v_dot8_i32_i4", 0x704},
                                     {"v_dot2c_i32_i16", 0x710},
                                     {"v_dot4c_i32_i8", 0x708},
                                     {"v_dot8c_i32_i4", 0x704},
                                     {"v_dot4_i32_iu8", 0x408},
                                     {"v_dot8_i32_iu4", 0x404}}) {
        table.add(name, "i:iii", dot, {}, form);
        table.add(name + llvm::Twine("_clamp"), "i:iii", dot, {}, form | 0x800);
    }
}

} // namespace

void addIntegerOperations(OperationTable& table) {
    for (const auto add : {addSums, addProducts, addLogic, addShifts, addPacked})
        add(table);
    addExtremes<std::int32_t>(table, "i32", 'i');
    addExtremes<std::uint32_t>(table, "u32", 'i');
    addExtremes<std::int16_t>(table, "i16", 's');
    addExtremes<std::uint16_t>(table, "u16", 's');
}

} // namespace lanescope::exec::machine
