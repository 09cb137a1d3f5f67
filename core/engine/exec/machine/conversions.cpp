// Conversions between integers and floats, and comparisons of both.
#include "core/engine/exec/machine/operations.h"
#include "core/engine/exec/packed_arithmetic.h"

namespace lanescope::exec::machine {
namespace {

/// Toward zero. It saturates, and a NaN gives 0.
template <typename Integer>
Word truncated(double real) {
    using Limits = std::numeric_limits<Integer>;
    const double within = std::clamp<double>(std::isnan(real) ? 0 : real, Limits::min(), Limits::max());
    return static_cast<Integer>(within);
}

Word joinHalves(Word low, Word high) {
    return (low & 0xffff) | high << 16;
}

Word toBFloat(Word word) {
    return std::isnan(f32(word)) ? arithmeticNan(bfloatType) : fromDouble(f32(word), bfloatType);
}

void addPacking(OperationTable& table) {
    table.add("v_pack_b32_f16", "i:hh", laneByLane([](In x) { return joinHalves(x.a, x.b); }));
    table.add("v_cvt_pkrtz_f16_f32 s_cvt_pkrtz_f16_f32", "i:ff", laneByLane([](In x) {
                  return joinHalves(toHalfTowardZero(f32(x.a)), toHalfTowardZero(f32(x.b)));
              }));
    table.add("v_cvt_pk_f16_f32", "i:ff",
              laneByLane([](In x) { return joinHalves(toHalf(f32(x.a)), toHalf(f32(x.b))); }));
    table.add("v_cvt_pk_bf16_f32", "i:ff",
              laneByLane([](In x) { return joinHalves(toBFloat(x.a), toBFloat(x.b)); }));
    for (const auto [isSigned, type] : llvm::enumerate(std::array{"u16", "i16"}))
        table.add("v_cvt_pknorm_" + llvm::Twine(type) + "_f32", "i:ff", laneByLane([](In x) {
                      return joinHalves(normalized(f32(x.a), x.c != 0), normalized(f32(x.b), x.c != 0));
                  }),
                  {}, isSigned);
    table.add("v_cvt_pk_i16_i32", "i:ii", laneByLane([](In x) {
                  return joinHalves(saturate(i32(x.a), 16, true), saturate(i32(x.b), 16, true));
              }));
    table.add("v_cvt_pk_u16_u32", "i:ii", laneByLane([](In x) {
                  return joinHalves(saturate(i64(x.a), 16, false), saturate(i64(x.b), 16, false));
              }));
    table.add("v_cvt_pk_u8_f32", "i:fii", laneByLane([](In x) { return packByte(f32(x.a), x.b, x.c); }));
}

/// A predicate is a set of the outcomes that `relation` has.
void addPredicates(OperationTable& table, const char* type, char letter, Formula formula) {
    using Names = llvm::SmallVector<const char*, 16>;
    const Names names = type[0] == 'f' ? Names{"f", "eq",  "gt",  "ge",  "lt",  "le",  "lg",  "o",
                                               "u", "nlg", "nle", "nlt", "nge", "ngt", "neq", "tru"}
                                       : Names{"f", "eq", "gt", "ge", "lt", "le", "ne", "t"};
    for (const auto [predicate, name] : llvm::enumerate(names)) {
        const llvm::StringRef scalarName = name == llvm::StringRef("ne") ? "lg" : name;
        table.add("v_cmp_" + llvm::Twine(name) + "_" + type, std::string{'m', ':', letter, letter}, formula,
                  {}, predicate);
        table.add("s_cmp_" + scalarName + "_" + type + " s_cmpk_" + scalarName + "_" + type,
                  std::string{'c', ':', letter, letter}, formula, {}, predicate);
    }
}

template <typename Number>
bool holds(Number a, Number b, Word predicate) {
    return ((Word{a == b} | Word{a > b} << 1 | Word{a < b} << 2) & predicate) != 0;
}

} // namespace

void addConversions(OperationTable& table) {
    const auto add = [&](const llvm::Twine& name, const char* types, Formula formula) {
        table.add("v_cvt_" + name + " s_cvt_" + name, types, formula);
    };
    add("f32_i32", "f:i", lanewise([](In x) { return static_cast<float>(static_cast<std::int32_t>(x.a)); }));
    add("f32_u32", "f:i", laneByLane([](In x) { return static_cast<float>(x.a); }));
    add("f64_i32", "d:i", laneByLane([](In x) { return static_cast<double>(i32(x.a)); }));
    add("f64_u32", "d:i", laneByLane([](In x) { return static_cast<double>(x.a); }));
    add("f16_i16", "h:s", laneByLane([](In x) { return toHalf(static_cast<double>(i16(x.a))); }));
    add("f16_u16", "h:s", laneByLane([](In x) { return toHalf(static_cast<double>(x.a)); }));
    add("i32_f32", "i:f", lanewise([](In x) { return truncated<std::int32_t>(f32(x.a)); }));
    add("u32_f32", "i:f", laneByLane([](In x) { return truncated<std::uint32_t>(f32(x.a)); }));
    add("i32_f64", "i:d", laneByLane([](In x) { return truncated<std::int32_t>(f64(x.a)); }));
    add("u32_f64", "i:d", laneByLane([](In x) { return truncated<std::uint32_t>(f64(x.a)); }));
    add("i16_f16", "s:h", laneByLane([](In x) { return truncated<std::int16_t>(f16(x.a)); }));
    add("u16_f16", "s:h", laneByLane([](In x) { return truncated<std::uint16_t>(f16(x.a)); }));
    add("flr_i32_f32", "i:f", laneByLane([](In x) { return truncated<std::int32_t>(std::floor(f32(x.a))); }));
    add("rpi_i32_f32", "i:f",
        laneByLane([](In x) { return truncated<std::int32_t>(std::floor(f32(x.a) + 0.5F)); }));
    add("f32_f64", "f:d", laneByLane([](In x) { return static_cast<float>(f64(x.a)); }));
    add("f64_f32", "d:f", laneByLane([](In x) { return static_cast<double>(f32(x.a)); }));
    add("f16_f32", "h:f", laneByLane([](In x) { return toHalf(f32(x.a)); }));
    add("f32_f16", "f:h", laneByLane([](In x) { return static_cast<float>(f16(x.a)); }));
    add("hi_f32_f16", "f:i", laneByLane([](In x) { return static_cast<float>(f16(x.a >> 16)); }));
    add("f32_bf16", "i:s", laneByLane([](In x) { return x.a << 16; }));
    add("i32_i16", "i:s", laneByLane([](In x) { return i16(x.a); }));
    add("u32_u16", "i:s", laneByLane([](In x) { return x.a; }));
    add("off_f32_i4", "f:i", laneByLane([](In x) { return static_cast<float>(signedOf(x.a, 4)) / 16; }));
    for (int byte = 0; byte < 4; ++byte)
        table.add("v_cvt_f32_ubyte" + llvm::Twine(byte), "f:i", lanewise([](In x) {
                      return static_cast<float>(static_cast<std::int32_t>(x.a >> x.b & 0xff));
                  }),
                  {}, 8 * byte);
    addPacking(table);
}

void addComparisons(OperationTable& table) {
    const Formula ofUnsigned = lanewise([](In x) { return holds(x.a, x.b, x.c); });
    addPredicates(table, "u16", 's', ofUnsigned);
    addPredicates(table, "u32", 'i', ofUnsigned);
    addPredicates(table, "u64", 'l', ofUnsigned);
    addPredicates(table, "i16", 's', laneByLane([](In x) { return holds(i16(x.a), i16(x.b), x.c); }));
    addPredicates(table, "i32", 'i',
                  lanewise([](In x) { return holds(i64(x.a << 32), i64(x.b << 32), x.c); }));
    addPredicates(table, "i64", 'l', lanewise([](In x) { return holds(i64(x.a), i64(x.b), x.c); }));
    addPredicates(table, "f16", 'h',
                  laneByLane([](In x) { return (relation(f16(x.a), f16(x.b)) & x.c) != 0; }));
    addPredicates(table, "f32", 'f',
                  lanewise([](In x) { return (relation(f32(x.a), f32(x.b)) & x.c) != 0; }));
    addPredicates(table, "f64", 'd',
                  laneByLane([](In x) { return (relation(f64(x.a), f64(x.b)) & x.c) != 0; }));
    for (const auto& [bits, types] : {std::pair(16, "m:si"), {32, "m:ii"}, {64, "m:li"}})
        table.add("v_cmp_class_f" + llvm::Twine(bits), types, laneByLane([](In x) {
                      return (classOf(x.a, {Scalar::Kind::Ieee, static_cast<std::uint8_t>(x.c)}) & x.b) != 0;
                  }),
                  {}, bits);
}

} // namespace lanescope::exec::machine
