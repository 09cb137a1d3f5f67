#include "core/engine/exec/signature.h"

#include <llvm/ADT/STLExtras.h>

namespace lanescope::exec {

bool names(llvm::StringRef name, const ArgumentScalar& scalar) {
    llvm::StringRef rest = scalar.path;
    return rest.consume_front(name) && (rest.empty() || rest.starts_with('.'));
}

bool Signature::has(llvm::StringRef name) const {
    const llvm::StringRef whole = name.ends_with(']') ? name.rsplit('[').first : name;
    return (isOpenCl && llvm::is_contained(globalOffsetNames, name)) ||
           std::ranges::count(variables, whole, &Object::name) > 0 ||
           llvm::any_of(objects, [&](const ArgumentObject& each) { return each.object.name == whole; }) ||
           llvm::any_of(parameters, [&](const Parameter& parameter) {
               return parameter.name == name || llvm::any_of(parameter.scalars, [&](const auto& scalar) {
                          return names(name, scalar);
                      });
           });
}

bool Signature::allowsWorkgroup(Dim3 size) const {
    if (requiredSize)
        return size == *requiredSize;
    return volumeOf(size) >= minWorkItems && volumeOf(size) <= maxWorkItems;
}

} // namespace lanescope::exec
