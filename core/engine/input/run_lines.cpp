#include "core/engine/input/run_lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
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
    llvm::StringRef command; // the first of the pipeline so far that changes text
    bool startsCommand = true;
    for (const llvm::StringRef word : words) {
        const bool isTool = word.ltrim('|') == "opt" || word.ltrim('|') == "llc";
        if (line.tool.empty()) {
            const bool passesOn =
                llvm::is_contained({"", "not", "--crash", "cat", "llvm-as", "llvm-dis"}, word.ltrim('|'));
            if (isTool && (word.starts_with("|") || (startsCommand && !command.empty())))
                line.filter = command;
            else if ((startsCommand || word.starts_with("|")) && !passesOn && !isTool && command.empty())
                command = word.ltrim('|');
            if (word == "&&" || word.ends_with(";"))
                command = "";
            startsCommand = word.ends_with("|") || word == "&&" || word.ends_with(";") ||
                            (startsCommand && (word == "not" || word == "--crash"));
            line.tool = isTool ? word.ltrim('|') : "";
        } else if (hasEnded || word.starts_with("|") || word == "&&" || word == ";") {
            hasEnded = true;
            line.hasSecondTool |= isTool;
        } else {
            line.arguments.push_back(word.split('|').first.str());
            hasEnded = word.contains('|');
        }
    }
    // An earlier line has written that file.
    const auto readsOwn = [&](const char* start) {
        return llvm::any_of(line.arguments,
                            [&](llvm::StringRef each) { return each.ltrim('<').starts_with(start); });
    };
    if (line.filter.empty() && readsOwn("%t") && !readsOwn("%s") && !text.contains("%s"))
        line.filter = "an earlier line";
    return line;
}

/// lit's DEFINE and REDEFINE.
class Substitutions {
public:
    void define(llvm::StringRef definition) {
        const auto [name, value] = definition.split('=');
        values_[name.trim()] = value.trim();
    }

    std::string applyTo(std::string text) const {
        constexpr std::size_t maxSize = 1 << 16;
        constexpr int maxUses = 1000; // as one may refer to itself
        int uses = 0;
        for (std::size_t at = text.find("%{");
             at != std::string::npos && uses < maxUses && text.size() < maxSize;) {
            const std::size_t size = text.find('}', at) - at + 1;
            const auto found = values_.find(llvm::StringRef(text).substr(at, size));
            if (found != values_.end())
                text.replace(at, size, found->second);
            at = text.find("%{", at + (found == values_.end()));
            ++uses;
        }
        return text;
    }

private:
    llvm::StringMap<std::string> values_;
};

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
    Substitutions substitutions;
    for (const llvm::StringRef line : llvm::split(text.contains("RUN:") ? text : "", '\n')) {
        const std::size_t run = line.find("RUN:");
        const std::size_t definition = line.find("DEFINE:");
        if (run == definition) // it has neither
            continue;
        llvm::StringRef rest = line.substr(std::min(run, definition)).split(':').second.trim();
        const bool goesOn = rest.consume_back("\\");
        begun += rest;
        if (!goesOn && definition < run)
            substitutions.define(std::exchange(begun, {}));
        else if (!goesOn)
            lines.push_back(parse(substitutions.applyTo(std::exchange(begun, {}))));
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
