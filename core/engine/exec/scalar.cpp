#include "core/engine/exec/scalar.h"

#include "core/model/wave_wording.h"

namespace lanescope::exec {

const llvm::fltSemantics& semanticsOf(Scalar type) {
    if (type.bits != 16)
        return type.bits == 64 ? llvm::APFloat::IEEEdouble() : llvm::APFloat::IEEEsingle();
    return type.kind == Scalar::Kind::BFloat ? llvm::APFloat::BFloat() : llvm::APFloat::IEEEhalf();
}

unsigned classOf(Word word, Scalar type) {
    const Word magnitude = magnitudeOf(word, type.bits);
    if (magnitude > infinityOf(type))
        return magnitude >= arithmeticNan(type) ? llvm::fcQNan : llvm::fcSNan;
    const unsigned sign = (word & signBit(type.bits)) != 0 ? llvm::fcNegative : llvm::fcPositive;
    if (magnitude == infinityOf(type))
        return sign & llvm::fcInf;
    if (magnitude == 0)
        return sign & llvm::fcZero;
    return sign & (isDenormal(word, type) ? llvm::fcSubnormal : llvm::fcNormal);
}

double toDouble(Word word, Scalar type) {
    if (type.bits == 16)
        return llvm::APFloat(semanticsOf(type), llvm::APInt(16, word & 0xffff)).convertToDouble();
    return type.bits == 64 ? std::bit_cast<double>(word)
                           : std::bit_cast<float>(static_cast<std::uint32_t>(word));
}

Word fromDouble(double real, Scalar type) {
    if (type.bits != 16)
        return type.bits == 64 ? std::bit_cast<Word>(real)
                               : std::bit_cast<std::uint32_t>(static_cast<float>(real));
    llvm::APFloat narrow(real);
    bool losesInfo = false;
    narrow.convert(semanticsOf(type), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
    return narrow.bitcastToAPInt().getZExtValue();
}

LaneValues::Kind kindOf(Scalar type) {
    if (type.isReal())
        return LaneValues::Kind::Real;
    return type.isPointer() ? LaneValues::Kind::Pointer : LaneValues::Kind::Integer;
}

Word shownWord(Word word, Scalar type) {
    return type.isReal() ? std::bit_cast<Word>(toDouble(word, type)) : word;
}

std::string format(Word word, Scalar type, bool isPoison) {
    return isPoison ? "poison" : formatScalar(kindOf(type), type.bits, shownWord(word, type));
}

} // namespace lanescope::exec
