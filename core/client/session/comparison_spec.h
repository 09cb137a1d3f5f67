#pragma once

#include "core/client/diff/sides.h"
#include "core/model/request.h"

#include <QString>

#include <memory>

namespace lanescope {

/// What is compared with what. `before` is the baseline, and `after` the side that is patched.
struct ComparisonSpec {
    Sides<QString> paths;
    Sides<Options> options;
    /// An earlier text of the patched side's file, which stands for the baseline's.
    std::shared_ptr<const Source> keptText;

    bool hasOneText() const { return paths.before == paths.after && !keptText; }
    /// What tells each side from the other: "LLVM 19", "-O1", "a.ll".
    Sides<std::string> labels() const;
    /// The sides differ in nothing but a patch.
    bool isOfPatch() const;
    std::string title() const;
    /// For folders, one for each kernel in either.
    std::vector<ComparisonSpec> perFile() const;
    /// The command that repeats the comparison; empty if one text is in no file.
    std::string command(const WaveInput& input) const;
};

} // namespace lanescope
