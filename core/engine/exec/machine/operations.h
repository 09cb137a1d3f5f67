// The one table of what scalar and vector ALU instructions compute, whatever their encoding.
#pragma once

#include "core/engine/exec/machine/formula.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {

/// The types of an operation's operands are letters:
///
///   s i l  an integer, or plain bits: 16, 32 and 64 of them
///   h f d  a float of those sizes
///   p      two halves in a dword
///   m      each lane's bit of a mask, by default VCC
///   w      a whole mask
///   c      SCC
///
/// A source that an instruction does not name is its result, unless it has a default.
struct Operation {
    std::string results;
    std::string sources;
    Formula formula;
    Formula flag;                 ///< For the second result. It has the first for `In::d`.
    std::optional<Word> constant; ///< One more source.
};

class OperationTable {
public:
    static const OperationTable& instance();
    /// The form of an integer operation that saturates has "_clamp" after its name.
    const Operation* find(llvm::StringRef name) const;

    /// `names` has spaces between them, and `types` is such as "ic:ii". With no formula for it, a flag says
    /// whether the result is not 0.
    void add(const llvm::Twine& names, const llvm::Twine& types, Formula formula, Formula flag = {},
             std::optional<Word> constant = std::nullopt);

private:
    llvm::StringMap<Operation> operations_;
};

void addScalarOperations(OperationTable& table);
void addIntegerOperations(OperationTable& table);
void addRealOperations(OperationTable& table);
void addConversions(OperationTable& table);
void addComparisons(OperationTable& table);

/// All ones if there is no such bit.
constexpr Word leadingZeros(Word word, int bits) {
    return word == 0 ? ~Word{0} : std::countl_zero(word) - (64 - bits);
}
constexpr Word trailingZeros(Word word) {
    return word == 0 ? ~Word{0} : std::countr_zero(word);
}
constexpr Word leadingSignBits(Word word, int bits) {
    return leadingZeros((signedOf(word, bits) < 0 ? ~word : word) & maskOfWidth(bits), bits);
}
/// The bits beyond the top of a signed one are copies of its sign.
constexpr Word bitField(Word word, Word offset, Word width, bool isSigned) {
    const int bits = static_cast<int>(std::min<Word>(width, 64));
    if (bits == 0)
        return 0;
    return isSigned ? signedOf(i64(word) >> offset, bits) : word >> offset & maskOfWidth(bits);
}

} // namespace lanescope::exec::machine
