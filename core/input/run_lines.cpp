#include "core/input/run_lines.h"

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
    for (const llvm::StringRef word : words) {
        if (line.tool.empty())
            line.tool = word == "opt" || word == "llc" ? word : "";
        else if (word.starts_with("|") || word == "&&" || word == ";")
            break;
        else
            line.arguments.push_back(word.str());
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
    const std::string given = valueOf("mtriple");
    return given.empty() ? valueOf("march") : given;
}

std::vector<RunLine> readRunLines(llvm::StringRef text) {
    std::vector<RunLine> lines;
    std::string begun;
    for (std::size_t at = text.find("RUN:"); at != llvm::StringRef::npos; at = text.find("RUN:", at)) {
        const bool isDirective = at == 0 || (!llvm::isAlnum(text[at - 1]) && text[at - 1] != '-');
        llvm::StringRef rest = text.substr(at + 4).split('\n').first;
        at += 4 + rest.size();
        if (!isDirective)
            continue;
        rest = rest.trim();
        const bool goesOn = rest.consume_back("\\");
        begun += rest;
        if (!goesOn)
            lines.push_back(parse(std::exchange(begun, {})));
    }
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
