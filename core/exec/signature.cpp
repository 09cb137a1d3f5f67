#include "core/exec/signature.h"

#include <llvm/ADT/STLExtras.h>

namespace lanescope::exec {

bool names(llvm::StringRef name, const ArgumentScalar& scalar) {
    return llvm::any_of(
        std::array<llvm::StringRef, 2>{scalar.path, scalar.number}, [&](llvm::StringRef path) {
            return !path.empty() && path.consume_front(name) && (path.empty() || path.starts_with('.'));
        });
}

bool Signature::has(llvm::StringRef name) const {
    const llvm::StringRef whole = name.ends_with(']') ? name.rsplit('[').first : name;
    return std::ranges::count(variables, whole, &Object::name) > 0 ||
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
    return volumeOf(size) >= fewestWorkItems && volumeOf(size) <= mostWorkItems;
}

} // namespace lanescope::exec
