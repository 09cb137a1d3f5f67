#include "core/engine/input/run_lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace lanescope {
namespace {

RunLine parse(const std::string& text) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    llvm::cl::TokenizeGNUCommandLine(text, saver, words);
    RunLine line{text};
    bool hasEnded = false;
    for (const llvm::StringRef word : words) {
        const bool isTool = word.ltrim('|') == "opt" || word.ltrim('|') == "llc";
        if (line.tool.empty()) {
            line.tool = isTool ? word.ltrim('|') : "";
        } else if (hasEnded || word.starts_with("|") || word == "&&" || word == ";") {
            hasEnded = true;
            line.hasSecondTool |= isTool;
        } else {
            line.arguments.push_back(word.split('|').first.str());
            hasEnded = word.contains('|');
        }
    }
    return line;
}

} // namespace

std::string RunLine::valueOf(llvm::StringRef name) const {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const auto [option, value] = llvm::StringRef(arguments[index]).split('=');
        if (option.starts_with("-") && option.ltrim('-') == name)
            return value.empty() && index + 1 < arguments.size() ? arguments[index + 1] : value.str();
    }
    return {};
}

std::string RunLine::triple() const {
    std::string given = valueOf("mtriple");
    const std::string architecture = valueOf("march");
    if (architecture.empty())
        return given;
    const std::string& rest = given.empty() ? moduleTriple : given;
    return architecture + rest.substr(std::min(rest.find('-'), rest.size()));
}

std::vector<RunLine> readRunLines(llvm::StringRef text) {
    std::vector<RunLine> lines;
    std::string begun;
    const llvm::StringRef whole = text;
    text = text.take_front(text.find(" END.\n")); // where lit stops
    for (std::size_t at = text.find("RUN:"); at != llvm::StringRef::npos; at = text.find("RUN:", at)) {
        llvm::StringRef rest = text.substr(at + 4).split('\n').first;
        at += 4 + rest.size();

        rest = rest.trim();
        const bool goesOn = rest.consume_back("\\");
        begun += rest;
        if (!goesOn)
            lines.push_back(parse(std::exchange(begun, {})));
    }
    const llvm::StringRef triple =
        lines.empty() ? "" : whole.split("target triple = \"").second.split('"').first;
    for (RunLine& line : lines)
        line.moduleTriple = triple;
    return lines;
}

RunLineTarget targetOf(const std::vector<RunLine>& lines) {
    RunLineTarget target;
    for (const RunLine& line : lines) {
        const std::string triple = line.triple();
        // A test may run for several targets; only the lines for AMDGPU count.
        if (!triple.empty() && !triple.starts_with("amdg") && !triple.starts_with("r600"))
            continue;
        if (target.triple.empty())
            target.triple = triple;
        if (target.processor.empty() && (triple.empty() || triple == target.triple))
            target.processor = line.valueOf("mcpu");
    }
    return target;
}

} // namespace lanescope
