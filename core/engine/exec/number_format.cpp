#include "core/engine/exec/number_format.h"

#include "core/engine/llvm/releases.h"

#include <llvm/ADT/StringSwitch.h>

namespace lanescope::exec {

using llvm::APFloat;

std::optional<NumberFormat> NumberFormat::named(llvm::StringRef name, bool isGfx942) {
    const llvm::fltSemantics* semantics =
        llvm::StringSwitch<const llvm::fltSemantics*>(name)
            .Case("f64", &APFloat::IEEEdouble())
            .Case("f32", &APFloat::IEEEsingle())
            .Case("f16", &APFloat::IEEEhalf())
            .Case("bf16", &APFloat::BFloat())
            .Case("fp8", isGfx942 ? &APFloat::Float8E4M3FNUZ() : &APFloat::Float8E4M3FN())
            .Case("bf8", isGfx942 ? &APFloat::Float8E5M2FNUZ() : &APFloat::Float8E5M2())
            .Case("fp6", &APFloat::Float6E2M3FN())
            .Case("bf6", &APFloat::Float6E3M2FN())
            .Case("fp4", &APFloat::Float4E2M1FN())
            .Default(nullptr);
    if (semantics)
        return NumberFormat{semantics, static_cast<int>(APFloat::semanticsSizeInBits(*semantics))};
    int bits = 0;
    if (!(name.consume_front("iu") || name.consume_front("i")) || name.getAsInteger(10, bits))
        return std::nullopt;
    return NumberFormat{nullptr, bits};
}

double NumberFormat::decode(Word word) const {
    word &= maskOfWidth(bits);
    if (!semantics)
        return static_cast<double>(isSigned ? signedOf(word, bits) : static_cast<std::int64_t>(word));
    return APFloat(*semantics, llvm::APInt(bits, word)).convertToDouble();
}

Word NumberFormat::encode(double real) const {
    if (!semantics)
        return static_cast<std::int64_t>(real) & maskOfWidth(bits);
    // The smallest formats have only finite values.
    if (!releases::hasNan(*semantics) && !std::isfinite(real))
        return APFloat::getLargest(*semantics, std::signbit(real)).bitcastToAPInt().getZExtValue();
    APFloat narrow(std::isnan(real) ? std::numeric_limits<double>::quiet_NaN() : real);
    bool losesInfo = false;
    narrow.convert(*semantics, APFloat::rmNearestTiesToEven, &losesInfo);
    return narrow.bitcastToAPInt().getZExtValue();
}

} // namespace lanescope::exec
