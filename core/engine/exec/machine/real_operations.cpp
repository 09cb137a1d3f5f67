// Arithmetic on floats. Halves are computed as doubles, and rounded once at the end.
#include "core/engine/exec/float_helpers.h"
#include "core/engine/exec/machine/operations.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope::exec::machine {
namespace {

/// Each name gets the three types, and the scalar ALU's forms too. `Lane` takes three floats of any one type.
template <bool IsCommon, typename Lane>
void addForAllTypes(OperationTable& table, llvm::StringRef names, std::size_t sources, Lane) {
    const auto ofFloats = [](In x) { return static_cast<float>(Lane()(f32(x.a), f32(x.b), f32(x.c))); };
    Formula floats = laneByLane(ofFloats);
    if constexpr (IsCommon)
        floats = lanewise(ofFloats);
    const Formula doubles = laneByLane([](In x) { return Lane()(f64(x.a), f64(x.b), f64(x.c)); });
    const Formula halves = laneByLane([](In x) { return toHalf(Lane()(f16(x.a), f16(x.b), f16(x.c))); });
    for (const llvm::StringRef name : llvm::split(names, ' '))
        for (const auto& [type, letter, formula] :
             {std::tuple("_f16", 'h', halves), {"_f32", 'f', floats}, {"_f64", 'd', doubles}})
            table.add("v_" + name + type + " s_" + name + type + " v_s_" + name + type,
                      std::string{letter, ':'}.append(sources, letter), formula);
}

/// These have no denormals of 32 bits, whatever the mode.
template <typename Real>
Real normal(Real real) {
    return sizeof(Real) == 4 && std::abs(real) < std::numeric_limits<Real>::min()
               ? std::copysign(Real{0}, real)
               : real;
}

template <typename Real>
Real minimum(Real a, Real b) {
    return std::isunordered(a, b) ? a + b : lesser(a, b);
}
template <typename Real>
Real maximum(Real a, Real b) {
    return std::isunordered(a, b) ? a + b : greater(a, b);
}

void addArithmetic(OperationTable& table) {
    const auto common = [&](const char* names, int sources, auto lane) {
        addForAllTypes<true>(table, names, sources, lane);
    };
    const auto rare = [&](const char* names, int sources, auto lane) {
        addForAllTypes<false>(table, names, sources, lane);
    };
    common("add", 2, [](auto a, auto b, auto) { return a + b; });
    common("sub", 2, [](auto a, auto b, auto) { return a - b; });
    common("subrev", 2, [](auto a, auto b, auto) { return b - a; });
    common("mul", 2, [](auto a, auto b, auto) { return a * b; });
    common("fma fmac fmaak fmamk", 3, [](auto a, auto b, auto c) { return std::fma(a, b, c); });
    common("min", 2, [](auto a, auto b, auto) { return lesser(a, b); });
    common("max", 2, [](auto a, auto b, auto) { return greater(a, b); });
    common("floor", 1, [](auto a, auto, auto) { return std::floor(a); });
    common("trunc", 1, [](auto a, auto, auto) { return std::trunc(a); });
    common("rndne", 1, [](auto a, auto, auto) { return std::rint(a); });
    common("frexp_mant", 1, [](auto a, auto, auto) { return split(a).first; });
    common("rcp rcp_iflag", 1, [](auto a, auto, auto) { return normal(1 / normal(a)); });
    common("sqrt", 1, [](auto a, auto, auto) { return std::sqrt(normal(a)); });
    rare("ceil", 1, [](auto a, auto, auto) { return std::ceil(a); });
    rare("fract", 1, [](auto a, auto, auto) { return fractionOf(a); });
    rare("rsq", 1, [](auto a, auto, auto) { return 1 / std::sqrt(normal(a)); });
    rare("exp", 1, [](auto a, auto, auto) { return normal(std::exp2(normal(a))); });
    rare("log", 1, [](auto a, auto, auto) { return std::log2(normal(a)); });
    rare("sin", 1, [](auto a, auto, auto) { return sineOfTurns(a); });
    rare("cos", 1, [](auto a, auto, auto) { return cosineOfTurns(a); });
    rare("min3", 3, [](auto a, auto b, auto c) { return lesser(lesser(a, b), c); });
    rare("max3", 3, [](auto a, auto b, auto c) { return greater(greater(a, b), c); });
    rare("minmax", 3, [](auto a, auto b, auto c) { return greater(lesser(a, b), c); });
    rare("maxmin", 3, [](auto a, auto b, auto c) { return lesser(greater(a, b), c); });
    rare("med3", 3, [](auto a, auto b, auto c) { return median(a, b, c); });
    rare("minimum", 2, [](auto a, auto b, auto) { return minimum(a, b); });
    rare("maximum", 2, [](auto a, auto b, auto) { return maximum(a, b); });
    rare("minimum3", 3, [](auto a, auto b, auto c) { return minimum(minimum(a, b), c); });
    rare("maximum3", 3, [](auto a, auto b, auto c) { return maximum(maximum(a, b), c); });
    rare("minimummaximum", 3, [](auto a, auto b, auto c) { return maximum(minimum(a, b), c); });
    rare("maximumminimum", 3, [](auto a, auto b, auto c) { return minimum(maximum(a, b), c); });
    rare("div_fixup", 3, [](auto a, auto b, auto c) { return fixUpDivision(a, b, c); });
    rare("mul_legacy", 2, [](auto a, auto b, auto) { return a == 0 || b == 0 ? 0 : a * b; });
    rare("fma_legacy fmac_legacy", 3,
         [](auto a, auto b, auto c) { return a == 0 || b == 0 ? 0 + c : std::fma(a, b, c); });
    // No instructions: the modifier of that name, and a generic operation.
    rare("canonicalize", 1, [](auto a, auto, auto) { return a; });
    rare("clamp", 1, [](auto a, auto, auto) { return a > 0 ? std::min(a, decltype(a){1}) : 0; });
}

Word halfProductAndSum(In x) {
    const auto flush = [](Word word) { return f16(flushed(word, halfType)); };
    return flushed(toHalf(flush(toHalf(flush(x.a) * flush(x.b))) + flush(x.c)), halfType);
}

void addIrregular(OperationTable& table) {
    table.add("v_mad_f32 v_mac_f32 v_madak_f32 v_madmk_f32", "f:fff", lanewise([](In x) {
                  return normal(normal(normal(f32(x.a)) * normal(f32(x.b))) + normal(f32(x.c)));
              }));
    table.add("v_mad_legacy_f32 v_mac_legacy_f32", "f:fff", laneByLane([](In x) {
                  const float a = normal(f32(x.a));
                  const float b = normal(f32(x.b));
                  return normal((a == 0 || b == 0 ? 0 : normal(a * b)) + normal(f32(x.c)));
              }));
    table.add("v_mad_f16 v_mad_legacy_f16 v_mac_f16 v_madak_f16 v_madmk_f16", "h:hhh",
              laneByLane([](In x) { return halfProductAndSum(x); }));
    table.add("v_fract_f16", "h:h", laneByLane([](In x) {
                  constexpr Word one = 0x3c00;
                  const Word fraction = toHalf(fractionOf(f16(x.a)));
                  return fraction - (fraction == one);
              }));
    table.add("v_ldexp_f32", "f:fi", lanewise([](In x) { return scaled(f32(x.a), i32(x.b)); }));
    table.add("v_ldexp_f64", "d:di",
              laneByLane([](In x) { return std::ldexp(f64(x.a), static_cast<int>(x.b)); }));
    table.add("v_ldexp_f16", "h:hs",
              laneByLane([](In x) { return toHalf(std::ldexp(f16(x.a), static_cast<int>(i16(x.b)))); }));
    table.add("v_frexp_exp_i32_f32", "i:f", lanewise([](In x) { return split(f32(x.a)).second; }));
    table.add("v_frexp_exp_i32_f64", "i:d", laneByLane([](In x) { return split(f64(x.a)).second; }));
    table.add("v_frexp_exp_i16_f16", "s:h", laneByLane([](In x) { return split(f16(x.a)).second; }));
    table.add("v_trig_preop_f64", "d:di", laneByLane([](In x) { return segmentOfTwoOverPi(f64(x.a), x.b); }));
    table.add("v_dot2_f32_f16 v_dot2c_f32_f16", "f:ppf", laneByLane([](In x) {
                  return static_cast<float>(f16(x.a) * f16(x.b) + f16(x.a >> 16) * f16(x.b >> 16) + f32(x.c));
              }));
    table.add("v_dot2_f16_f16", "h:pph", laneByLane([](In x) {
                  return toHalf(f16(x.a) * f16(x.b) + f16(x.a >> 16) * f16(x.b >> 16) + f16(x.c));
              }));
    for (const auto [part, name] : llvm::enumerate(std::array{"id", "sc", "tc", "ma"}))
        table.add("v_cube" + llvm::Twine(name) + "_f32", "f:fff", laneByLane([](In x) {
                      const auto [face, s, t, major] = projectOnCube(f32(x.a), f32(x.b), f32(x.c));
                      return static_cast<float>(std::array{face, s, t, major}[x.d]);
                  }),
                  {}, part);
}

template <typename Real>
void addDivision(OperationTable& table, const char* suffix, char letter) {
    static constexpr Scalar type = sizeof(Real) == 4 ? floatType : doubleType;
    static constexpr auto scale = [](In x) {
        return scaleForDivision(toDouble(x.c, type), toDouble(x.b, type), x.a == x.c && x.a != x.b, type);
    };
    table.add("v_div_scale" + llvm::Twine(suffix), std::string{letter, 'm', ':', letter, letter, letter},
              laneByLane([](In x) { return static_cast<Real>(scale(x).value); }),
              laneByLane([](In x) { return scale(x).quotientIsScaled; }));
    table.add("v_div_fmas" + llvm::Twine(suffix), std::string{letter, ':', letter, letter, letter, 'm'},
              laneByLane([](In x) {
                  return finishDivision(toDouble(x.a, type), toDouble(x.b, type), toDouble(x.c, type),
                                        x.d != 0, type);
              }));
}

} // namespace

void addRealOperations(OperationTable& table) {
    addArithmetic(table);
    addIrregular(table);
    addDivision<float>(table, "_f32", 'f');
    addDivision<double>(table, "_f64", 'd');
}

} // namespace lanescope::exec::machine
