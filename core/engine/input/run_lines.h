// The RUN lines of a lit test. They are read, never executed.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace lanescope {

struct RunLine {
    std::string text;
    std::string tool;                   ///< The first "opt" or "llc" in it; empty if it has neither.
    std::vector<std::string> arguments; ///< That tool's.

    bool hasSecondTool = false;
    /// What makes the text that the tool reads, such as "sed", if that is not the file as it stands.
    std::string filter;
    std::string moduleTriple; ///< Of the file that it stands in.

    /// Of `-name=value` or `-name value`; empty if it is not there.
    std::string valueOf(llvm::StringRef name) const;
    /// Empty if it names neither a triple nor an architecture.
    std::string triple() const;
};

std::vector<RunLine> readRunLines(llvm::StringRef text);

/// The first of each that the lines for AMDGPU name; empty where they name none.
struct RunLineTarget {
    std::string triple;
    std::string processor;
};
RunLineTarget targetOf(const std::vector<RunLine>& lines);

} // namespace lanescope
