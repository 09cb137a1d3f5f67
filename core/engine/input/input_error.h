// Why an input or an option cannot be used, as an `llvm::Error`.
#pragma once

#include "core/model/events.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

namespace lanescope {

llvm::Error refuse(const llvm::Twine& message, std::optional<SourceLocation> location = {},
                   Failure::Remedy remedy = Failure::Remedy::None);
Failure toFailure(llvm::Error error);

/// "; did you mean 'x'?" for the nearest of `known`, or nothing if none is near.
std::string suggestion(llvm::StringRef typed, llvm::ArrayRef<std::string> known);

} // namespace lanescope
