#include "core/engine/exec/packed_arithmetic.h"

namespace lanescope::exec {
namespace {

std::int64_t fieldOf(Word word, int start, int bits, bool isSigned = false) {
    return isSigned ? signedOf(word >> start, bits)
                    : static_cast<std::int64_t>(word >> start & maskOfWidth(bits));
}

} // namespace

Word permuteBytes(Word high, Word low, Word selector) {
    const Word bytes = high << 32 | low;
    Word result = 0;
    for (int start = 0; start < 32; start += 8) {
        const auto choice = static_cast<int>(fieldOf(selector, start, 8));
        Word byte = choice == 12 ? 0 : 0xff;
        if (choice < 8)
            byte = fieldOf(bytes, 8 * choice, 8);
        else if (choice < 12)
            byte = (bytes >> (16 * (choice - 8) + 15) & 1) * 0xff;
        result |= byte << start;
    }
    return result;
}

Word averageBytes(Word a, Word b, Word rounding) {
    Word result = 0;
    for (int start = 0; start < 32; start += 8)
        result |= (fieldOf(a, start, 8) + fieldOf(b, start, 8) + fieldOf(rounding, start, 1)) >> 1 << start;
    return result;
}

Word sumOfDifferences(Word source, Word reference, int fieldBits, bool isMasked) {
    Word sum = 0;
    for (int start = 0; start < 32; start += fieldBits)
        if (const std::int64_t own = fieldOf(reference, start, fieldBits); own != 0 || !isMasked)
            sum += std::abs(fieldOf(source, start, fieldBits) - own);
    return sum;
}

Word lookUpBits(Word a, Word b, Word c, Word table) {
    Word result = 0;
    for (int entry = 0; entry < 8; ++entry)
        if ((table >> entry & 1) != 0)
            result |= ((entry & 4) != 0 ? a : ~a) & ((entry & 2) != 0 ? b : ~b) & ((entry & 1) != 0 ? c : ~c);
    return result;
}

std::int64_t dotProduct(Word a, bool isASigned, Word b, bool isBSigned, int fieldBits) {
    std::int64_t sum = 0;
    for (int start = 0; start < 32; start += fieldBits)
        sum += fieldOf(a, start, fieldBits, isASigned) * fieldOf(b, start, fieldBits, isBSigned);
    return sum;
}

Word saturate(std::int64_t value, int bits, bool isSigned) {
    const auto most = static_cast<std::int64_t>(maskOfWidth(bits - isSigned));
    return std::clamp(value, isSigned ? -most - 1 : 0, most) & maskOfWidth(bits);
}

Word toHalfTowardZero(double real) {
    llvm::APFloat narrow(real);
    bool losesInfo = false;
    narrow.convert(llvm::APFloat::IEEEhalf(), llvm::APFloat::rmTowardZero, &losesInfo);
    return narrow.isNaN() ? arithmeticNan(halfType) : narrow.bitcastToAPInt().getZExtValue();
}

Word normalized(double real, bool isSigned) {
    const double most = isSigned ? 32767 : 65535;
    return std::isnan(real) ? 0 : std::llrint(std::clamp(real, isSigned ? -1.0 : 0.0, 1.0) * most);
}

Word packByte(double real, Word position, Word others) {
    const Word start = position % 4 * 8;
    const auto byte = static_cast<Word>(std::rint(lesser(greater(real, 0.0), 255.0)));
    return (others & ~(Word{0xff} << start)) | byte << start;
}

} // namespace lanescope::exec
