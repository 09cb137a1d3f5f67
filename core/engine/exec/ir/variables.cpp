#include "core/engine/exec/ir/variables.h"

#include "core/engine/exec/ir/types.h"
#include "core/engine/exec/narrow_addresses.h"

#include <llvm/Demangle/Demangle.h>

namespace lanescope::exec::ir {
namespace {

bool isLds(const llvm::GlobalValue& global) {
    return global.getAddressSpace() == Local || global.getAddressSpace() == Gds;
}

std::int64_t sizeOf(const llvm::GlobalValue& global) {
    llvm::Type* type = global.getValueType();
    return type->isSized()
               ? static_cast<std::int64_t>(global.getDataLayout().getTypeAllocSize(type).getKnownMinValue())
               : 0;
}

} // namespace

bool isDynamicLds(const llvm::GlobalValue& global) {
    return global.getAddressSpace() == Local && global.isDeclaration() && sizeOf(global) == 0;
}

bool isFilledByHost(const llvm::GlobalVariable& variable) {
    if (!variable.hasInitializer())
        return !isLds(variable);
    // A constant of zeros is there for the host to fill, as HIP's __constant__ variables are.
    return variable.getAddressSpace() == Constant && variable.isExternallyInitialized() &&
           variable.getInitializer()->isNullValue();
}

Object objectFor(const llvm::GlobalVariable& variable) {
    const unsigned space = variable.getAddressSpace();
    const std::string name = variable.getName().str();
    // amdgpu-late-codegenprepare widens a load of constant memory to its whole dword.
    const int granule = space == Constant || space == Constant32 ? 4 : 1;
    Object object{.name = '@' + (isLds(variable) ? llvm::demangle(name) : name),
                  .kind = isLds(variable) ? Object::Kind::Lds : Object::Kind::Global,
                  .size = static_cast<std::int64_t>(llvm::alignTo(sizeOf(variable), granule)),
                  .isVisible = !variable.hasLocalLinkage() && !isNarrow(space),
                  .isConstant = variable.isConstant(),
                  .placement = isLds(variable) || variable.hasLocalLinkage() ? Object::Placement::Movable
                                                                             : Object::Placement::Fixed};
    if (const Scalar element = elementOf(*variable.getValueType(), variable.getDataLayout());
        !element.isPointer())
        object.element = element;
    if (const auto range = variable.getAbsoluteSymbolRange(); range && isLds(variable))
        object.ldsAddress = range->getLower().getSExtValue();
    if (isDynamicLds(variable))
        object.size = dynamicSize;
    else if (object.size == 0 && !variable.hasInitializer())
        object.size = isNarrow(space) ? maxLdsBytes : unboundedSize;
    if (isFilledByHost(variable))
        object.fill = Object::Fill::Random;
    else if (variable.hasInitializer() && variable.getInitializer()->isNullValue())
        object.fill = Object::Fill::Zeros;
    return object;
}

} // namespace lanescope::exec::ir
