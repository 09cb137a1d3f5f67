#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace lanescope {

/// What LLVM said as it crashed or gave up.
struct CrashReport {
    bool isCrash = false;
    std::string message;
    std::string passTitle; ///< Empty where it does not say, like `function`.
    std::string function;
};
std::optional<CrashReport> findCrashReport(llvm::StringRef text);

} // namespace lanescope
