// The scalar ALU's operations on integers.
#include "core/engine/exec/lane_patterns.h"
#include "core/engine/exec/machine/operations.h"

namespace lanescope::exec::machine {
namespace {

void addSums(OperationTable& table) {
    const Formula sum = laneByLane([](In x) { return x.a + x.b + x.c; });
    const Formula difference = laneByLane([](In x) { return x.a - x.b - x.c; });
    const Formula product = laneByLane([](In x) { return x.a * x.b; });
    const Formula carry = laneByLane([](In x) { return (x.a + x.b + x.c) >> 32; });
    const Formula borrow = laneByLane([](In x) { return x.b + x.c > x.a; });
    table.add("s_add_u32", "ic:ii", sum, carry);
    table.add("s_addc_u32", "ic:iic", sum, carry);
    table.add("s_sub_u32", "ic:ii", difference, borrow);
    table.add("s_subb_u32", "ic:iic", difference, borrow);
    table.add("s_add_i32 s_addk_i32", "ic:ii", sum,
              laneByLane([](In x) { return i32(x.a) + i32(x.b) != i32(x.d); }));
    table.add("s_sub_i32", "ic:ii", difference,
              laneByLane([](In x) { return i32(x.a) - i32(x.b) != i32(x.d); }));
    table.add("s_add_u64", "l:ll", sum);
    table.add("s_sub_u64", "l:ll", difference);
    table.add("s_uaddo", "im:ii", sum, carry);
    table.add("s_usubo", "im:ii", difference, borrow);
    table.add("s_add_co_pseudo", "im:iim", sum, carry);
    table.add("s_sub_co_pseudo", "im:iim", difference, borrow);
    for (int shift = 1; shift <= 4; ++shift)
        table.add("s_lshl" + llvm::Twine(shift) + "_add_u32", "ic:ii",
                  laneByLane([](In x) { return (x.a << x.c) + x.b; }),
                  laneByLane([](In x) { return ((x.a << x.c) + x.b) >> 32 != 0; }), shift);
    table.add("s_mul_i32 s_mulk_i32", "i:ii", product);
    table.add("s_mul_u64 s_mul_u64_u32 s_mul_i64_i32", "l:ll", product);
    table.add("s_mul_hi_u32", "i:ii", laneByLane([](In x) { return x.a * x.b >> 32; }));
    table.add("s_mul_hi_i32", "i:ii", laneByLane([](In x) { return i32(x.a) * i32(x.b) >> 32; }));
    table.add("s_abs_i32", "ic:i", laneByLane([](In x) { return std::abs(i32(x.a)); }));
    table.add("s_absdiff_i32", "ic:ii", laneByLane([](In x) { return std::abs(i32(x.a - x.b)); }));
    const Formula takesFirst = laneByLane([](In x) { return x.d == x.a && x.a != x.b; });
    table.add("s_min_i32", "ic:ii", laneByLane([](In x) { return std::min(i32(x.a), i32(x.b)); }),
              takesFirst);
    table.add("s_max_i32", "ic:ii", laneByLane([](In x) { return std::max(i32(x.a), i32(x.b)); }),
              takesFirst);
    table.add("s_min_u32", "ic:ii", laneByLane([](In x) { return std::min(x.a, x.b); }), takesFirst);
    table.add("s_max_u32", "ic:ii", laneByLane([](In x) { return std::max(x.a, x.b); }), takesFirst);
}

template <int Bits>
void addBitOperations(OperationTable& table) {
    const auto add = [&](const llvm::Twine& name, std::string types, auto lane) {
        std::ranges::replace(types, 'x', Bits == 32 ? 'i' : 'l');
        table.add("s_" + name + llvm::Twine(Bits), types, laneByLane(lane));
    };
    add("mov_b", "x:x", [](In x) { return x.a; });
    add("cmov_b", "x:xcx", [](In x) { return x.b != 0 ? x.a : x.c; });
    add("cselect_b", "x:xxc", [](In x) { return x.c != 0 ? x.a : x.b; });
    add("not_b", "xc:x", [](In x) { return ~x.a; });
    add("and_b", "xc:xx", [](In x) { return x.a & x.b; });
    add("or_b", "xc:xx", [](In x) { return x.a | x.b; });
    add("xor_b", "xc:xx", [](In x) { return x.a ^ x.b; });
    add("andn1_b", "xc:xx", [](In x) { return ~x.a & x.b; });
    add("andn2_b", "xc:xx", [](In x) { return x.a & ~x.b; });
    add("orn1_b", "xc:xx", [](In x) { return ~x.a | x.b; });
    add("orn2_b", "xc:xx", [](In x) { return x.a | ~x.b; });
    add("nand_b", "xc:xx", [](In x) { return ~(x.a & x.b); });
    add("nor_b", "xc:xx", [](In x) { return ~(x.a | x.b); });
    add("xnor_b", "xc:xx", [](In x) { return ~(x.a ^ x.b); });
    add("lshl_b", "xc:xi", [](In x) { return x.a << x.b % Bits; });
    add("lshr_b", "xc:xi", [](In x) { return x.a >> x.b % Bits; });
    add("ashr_i", "xc:xi", [](In x) { return signedOf(x.a, Bits) >> x.b % Bits; });
    add("bfm_b", "x:ii", [](In x) { return ((Word{1} << x.a % Bits) - 1) << x.b % Bits; });
    add("bfe_u", "xc:xi", [](In x) { return bitField(x.a, x.b % Bits, x.b >> 16 & 127, false); });
    add("bfe_i", "xc:xi",
        [](In x) { return bitField(signedOf(x.a, Bits), x.b % Bits, x.b >> 16 & 127, true); });
    add("brev_b", "x:x", [](In x) { return llvm::reverseBits(x.a) >> (64 - Bits); });
    add("bcnt0_i32_b", "ic:x", [](In x) { return Bits - std::popcount(x.a); });
    add("bcnt1_i32_b", "ic:x", [](In x) { return std::popcount(x.a); });
    add("ff0_i32_b", "i:x", [](In x) { return trailingZeros(~x.a & maskOfWidth(Bits)); });
    add("ff1_i32_b", "i:x", [](In x) { return trailingZeros(x.a); });
    add("flbit_i32_b", "i:x", [](In x) { return leadingZeros(x.a, Bits); });
    add("bitset0_b", "x:ix", [](In x) { return x.b & ~(Word{1} << x.a % Bits); });
    add("bitset1_b", "x:ix", [](In x) { return x.b | Word{1} << x.a % Bits; });
    add("bitcmp0_b", "c:xi", [](In x) { return ~x.a >> x.b % Bits; });
    add("bitcmp1_b", "c:xi", [](In x) { return x.a >> x.b % Bits; });
    add("wqm_b", "xc:x", [](In x) { return wholeQuads(x.a); });
    add("quadmask_b", "xc:x",
        [](In x) { return lanesWhere(0xffff, [&](int quad) { return (x.a >> 4 * quad & 15) != 0; }); });
}

} // namespace

void addScalarOperations(OperationTable& table) {
    addSums(table);
    addBitOperations<32>(table);
    addBitOperations<64>(table);
    table.add("s_movk_i32 s_sext_i32_i16", "i:i", laneByLane([](In x) { return i16(x.a); }));
    table.add("s_cmovk_i32", "i:ici", laneByLane([](In x) { return x.b != 0 ? x.a : x.c; }));
    table.add("s_sext_i32_i8", "i:i", laneByLane([](In x) { return signedOf(x.a, 8); }));
    table.add("s_flbit_i32", "i:i", laneByLane([](In x) { return leadingSignBits(x.a, 32); }));
    table.add("s_flbit_i32_i64", "i:l", laneByLane([](In x) { return leadingSignBits(x.a, 64); }));
    table.add("s_bitreplicate_b64_b32", "l:i", laneByLane([](In x) {
                  return lanesWhere(allLanes, [&](int bit) { return hasLane(x.a, bit / 2); });
              }));
    for (const auto [highs, halves] : llvm::enumerate(std::array{"ll", "hl", "lh", "hh"}))
        table.add("s_pack_" + llvm::Twine(halves) + "_b32_b16", "i:ii", laneByLane([](In x) {
                      return (x.a >> 16 * (x.c & 1) & 0xffff) | x.b >> 8 * (x.c & 2) << 16;
                  }),
                  {}, highs);
    table.add("s_getpc_b64", "l:", laneByLane([](In) { return 0; }));
}

} // namespace lanescope::exec::machine
