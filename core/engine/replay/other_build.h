// Another build of LLVM, known by its llc and its opt.
#pragma once

#include "core/model/request.h"

#include <llvm/Support/Error.h>

namespace lanescope {

struct OtherBuild {
    /// `name` is a build folder, an llc, or the number of an installed version.
    static llvm::Expected<std::string> findLlc(const std::string& name);
    static llvm::Expected<OtherBuild> open(const std::string& name);

    /// Fills `passNames` and `uniformityPrinter`.
    void askForPasses();

    std::string llc;
    std::string opt; ///< Empty if there is none beside it.
    std::string version;
    std::vector<std::string> passNames;
    std::string uniformityPrinter; ///< Empty if it has none.
};

/// Whether the name leads to the very LLVM that this engine links.
bool isLinkedBuild(const std::string& name);

} // namespace lanescope
