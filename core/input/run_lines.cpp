#include "core/input/run_lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

namespace lanescope {
namespace {

std::string valueOf(llvm::StringRef option, llvm::StringRef line) {
    llvm::SmallVector<llvm::StringRef, 2> groups;
    const llvm::Regex pattern((" --?" + option + "[= ] *['\"]?([A-Za-z0-9_.-]+)").str());
    return pattern.match(line, &groups) ? groups[1].str() : "";
}

} // namespace

RunLineTarget readRunLines(llvm::StringRef text) {
    RunLineTarget target;
    for (std::size_t at = text.find("RUN:"); at != llvm::StringRef::npos; at = text.find("RUN:", at + 1)) {
        const llvm::StringRef line = text.slice(at, text.find('\n', at));
        const std::string triple = valueOf("mtriple", line);
        // A test may run for several targets; only the lines for AMDGPU count.
        if (!triple.empty() && !triple.starts_with("amdg") && !triple.starts_with("r600"))
            continue;
        if (target.triple.empty())
            target.triple = triple;
        if (target.processor.empty() && (triple.empty() || triple == target.triple))
            target.processor = valueOf("mcpu", line);
    }
    return target;
}

} // namespace lanescope
