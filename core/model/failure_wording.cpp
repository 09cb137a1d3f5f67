#include "core/model/failure_wording.h"

#include "core/model/wording.h"

#include <algorithm>

namespace lanescope {

std::string describe(const Trace& trace, const Progress& progress) {
    if (progress.phase == Progress::Phase::Loading)
        return "reading the input";
    std::string text = trace.pass(progress.pass).name;
    if (progress.phase == Progress::Phase::Analysing)
        text.insert(0, "the analysis after ");
    if (progress.function)
        text += " on " + trace.function(*progress.function).info().name;
    return text;
}

std::string headline(const Trace& trace, const Failure& failure) {
    const std::string where = describe(trace, failure.during);
    switch (failure.kind) {
    case Failure::Kind::Error: return "LLVM reported an error in " + where;
    case Failure::Kind::Crash: return "LLVM crashed in " + where;
    case Failure::Kind::Killed: return "Stopped in " + where;
    case Failure::Kind::Timeout: return "Timed out in " + where;
    case Failure::Kind::Cancelled: return "Cancelled in " + where;
    case Failure::Kind::BadInput: break;
    }
    std::string place;
    if (const auto& at = failure.location)
        place = at->path + ':' + std::to_string(at->line) + ':' + std::to_string(at->column) + ": ";
    return place + failure.message.substr(0, failure.message.find('\n'));
}

std::string describe(const Trace& trace, const Failure& failure) {
    const std::string more = details(failure);
    return headline(trace, failure) + (more.empty() ? "" : "\n" + more);
}

std::string details(const Failure& failure) {
    if (failure.kind != Failure::Kind::BadInput)
        return failure.message;
    std::vector<std::string> parts;
    if (const auto& at = failure.location; at && !at->lineText.empty()) {
        // Tabs stay, so that the caret lines up however wide they are drawn.
        constexpr std::size_t reach = 70;
        const std::size_t column = std::min<std::size_t>(std::max(at->column - 1, 0), at->lineText.size());
        const std::size_t first = column - std::min(column, reach);
        std::string indent = at->lineText.substr(first, column - first);
        std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
        parts = {at->lineText.substr(first, 2 * reach), indent + '^'};
    }
    if (const std::size_t firstBreak = failure.message.find('\n'); firstBreak != std::string::npos)
        parts.push_back(failure.message.substr(firstBreak + 1));
    return joined(parts, "\n");
}

} // namespace lanescope
