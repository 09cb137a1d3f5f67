#include "core/engine/dump/crash_report.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {
namespace {

using llvm::StringRef;

constexpr std::size_t maxLastLines = 8;

} // namespace

std::optional<CrashReport> findCrashReport(StringRef text) {
    CrashReport report;
    std::vector<StringRef> said;
    for (StringRef line : llvm::split(text, '\n')) {
        if (line.starts_with(" ") || line.starts_with("\t"))
            continue;
        report.isCrash |= line.starts_with("Stack dump") || line.starts_with("PLEASE submit");
        if (const std::size_t at = line.find("Running pass ");
            at != StringRef::npos && at + 13 < line.size()) {
            const char quote = line[at + 13];
            const auto [title, rest] = line.substr(at + 14).split(quote);
            report.passTitle = title;
            report.function = rest.split(" on function ").second.trim("'\"@");
        } else if (said.size() < maxLastLines &&
                   (line.starts_with("LLVM ERROR") || line.contains("error: ") ||
                    line.contains("Assertion `") || line.starts_with("UNREACHABLE") ||
                    line.starts_with("*** Bad machine code"))) {
            said.push_back(line);
        }
    }
    if (!report.isCrash && said.empty())
        return std::nullopt;
    report.isCrash &= !text.contains("LLVM ERROR");
    report.message = llvm::join(said, "\n");
    return report;
}

} // namespace lanescope
