#include "core/engine/exec/ir/types.h"

#include <llvm/IR/DerivedTypes.h>

namespace lanescope::exec::ir {
namespace {

constexpr std::size_t maxScalars = 4096;

bool addScalars(llvm::Type& type, const llvm::DataLayout& layout, Word offset, Scalars& scalars) {
    const auto addElements = [&](llvm::Type& element, Word count, Word stride) {
        for (Word index = 0; index < count; ++index)
            if (count > maxScalars || !addScalars(element, layout, offset + index * stride, scalars))
                return false;
        return true;
    };
    if (type.isVoidTy() || type.isTokenTy() || type.isMetadataTy())
        return true;
    if (!type.isSized() || type.isScalableTy() || scalars.size() > maxScalars)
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
    if (type.isPointerTy() && type.getPointerAddressSpace() == BufferPointer) {
        for (const auto& [width, start] : {std::pair<std::uint8_t, Word>(32, 0), {64, 4}, {64, 12}})
            scalars.push_back({.bits = width, .offset = static_cast<std::uint32_t>(offset + start)});
        return true;
    }
    Scalar scalar;
    if (type.isPointerTy() && bits <= 64)
        scalar = {.kind = Scalar::Kind::Pointer,
                  .space = static_cast<std::uint16_t>(type.getPointerAddressSpace())};
    else if (type.isFloatingPointTy() && bits <= 64)
        scalar.kind = type.isBFloatTy() ? Scalar::Kind::BFloat : Scalar::Kind::Ieee;
    else if (!type.isIntOrPtrTy() || bits / 64 > maxScalars)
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

Scalar elementOf(llvm::Type& type, const llvm::DataLayout& layout) {
    llvm::Type* element = &type;
    while (element->getNumContainedTypes() > 0)
        element = element->getContainedType(0);
    const auto scalars = scalarsOf(*element, layout);
    return scalars && scalars->size() == 1 && llvm::isPowerOf2_32(scalars->front().bytes()) ? scalars->front()
                                                                                            : int32Type;
}

std::string nameOf(const llvm::Type& type) {
    std::string name;
    llvm::raw_string_ostream(name) << type;
    return name;
}

} // namespace lanescope::exec::ir
