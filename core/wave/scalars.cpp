#include "core/wave/scalars.h"

#include "core/model/wave_wording.h"

#include <llvm/IR/DerivedTypes.h>

namespace lanescope::wave {
namespace {

constexpr std::size_t mostScalars = 4096;

bool addScalars(llvm::Type& type, const llvm::DataLayout& layout, Word offset, Scalars& scalars) {
    const auto addElements = [&](llvm::Type& element, Word count, Word stride) {
        for (Word index = 0; index < count; ++index)
            if (count > mostScalars || !addScalars(element, layout, offset + index * stride, scalars))
                return false;
        return true;
    };
    if (type.isVoidTy() || type.isTokenTy() || type.isMetadataTy())
        return true;
    if (!type.isSized() || type.isScalableTy() || scalars.size() > mostScalars)
        return false;
    if (auto* structure = llvm::dyn_cast<llvm::StructType>(&type))
        return llvm::all_of(llvm::enumerate(structure->elements()), [&](const auto& field) {
            return addScalars(*field.value(), layout,
                              offset + layout.getStructLayout(structure)->getElementOffset(field.index()),
                              scalars);
        });
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(&type))
        return addElements(*array->getElementType(), array->getNumElements(),
                           layout.getTypeAllocSize(array->getElementType()));
    if (auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type))
        return addElements(*vector->getElementType(), vector->getNumElements(),
                           layout.getTypeStoreSize(vector->getElementType()));

    const Word bits = layout.getTypeSizeInBits(&type);
    Scalar scalar;
    if (type.isPointerTy() && bits <= 64)
        scalar = {.kind = Scalar::Kind::Pointer,
                  .space = static_cast<std::uint16_t>(type.getPointerAddressSpace())};
    else if (type.isFloatingPointTy() && bits <= 64)
        scalar.kind = type.isBFloatTy() ? Scalar::Kind::BFloat : Scalar::Kind::Ieee;
    else if (!type.isIntOrPtrTy() || bits / 64 > mostScalars)
        return false;
    for (Word done = 0; done < bits; done += 64) {
        scalar.bits = std::min<Word>(bits - done, 64);
        scalar.offset = offset + done / 8;
        scalars.push_back(scalar);
    }
    return true;
}

} // namespace

std::optional<Scalars> scalarsOf(llvm::Type& type, const llvm::DataLayout& layout) {
    Scalars scalars;
    return addScalars(type, layout, 0, scalars) ? std::optional(std::move(scalars)) : std::nullopt;
}

const llvm::fltSemantics& semanticsOf(Scalar type) {
    if (type.bits != 16)
        return type.bits == 64 ? llvm::APFloat::IEEEdouble() : llvm::APFloat::IEEEsingle();
    return type.kind == Scalar::Kind::BFloat ? llvm::APFloat::BFloat() : llvm::APFloat::IEEEhalf();
}

bool isNan(Word word, Scalar type) {
    return type.isReal() && std::isnan(toDouble(word, type));
}

unsigned classOf(Word word, Scalar type) {
    return llvm::APFloat(semanticsOf(type), llvm::APInt(type.bits, word & maskOfWidth(type.bits))).classify();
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
    return type.isReal()                        ? LaneValues::Kind::Real
           : type.kind == Scalar::Kind::Pointer ? LaneValues::Kind::Pointer
                                                : LaneValues::Kind::Integer;
}

Word shownWord(Word word, Scalar type) {
    return type.isReal() ? std::bit_cast<Word>(toDouble(word, type)) : word;
}

std::string format(Word word, Scalar type, bool isPoison) {
    return isPoison ? "poison" : formatScalar(kindOf(type), type.bits, shownWord(word, type));
}

} // namespace lanescope::wave
