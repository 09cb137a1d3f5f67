#include "core/engine/analysis/fingerprint.h"
#include "core/engine/analysis/printer.h"
#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {
namespace {

/// Cuts a printed function into its instructions, each on one line. Printing them one by one is no
/// alternative: each call of LLVM's printer first walks the whole module.
class InstructionReader {
public:
    explicit InstructionReader(llvm::StringRef body) : rest_(body) {}

    llvm::StringRef next() {
        while (!rest_.empty() && !atInstruction())
            takeLine();
        const llvm::StringRef first = takeLine();
        if (!atContinuation())
            return first;
        joined_ = first;
        while (atContinuation())
            joined_.append(" ").append(takeLine());
        return joined_;
    }

private:
    bool atInstruction() const { return rest_.starts_with("  ") && !rest_.starts_with("   "); }
    /// The cases of a switch and the like; debug records are indented too, but are no instructions.
    bool atContinuation() const {
        return rest_.starts_with("  ]") || (rest_.starts_with("   ") && !rest_.starts_with("    #dbg_"));
    }
    llvm::StringRef takeLine() {
        llvm::StringRef line;
        std::tie(line, rest_) = rest_.split('\n');
        return line.ltrim(' ');
    }

    llvm::StringRef rest_;
    std::string joined_;
};

} // namespace

std::vector<LineId> linesOf(llvm::StringRef text, LineWriter& lines) {
    std::vector<LineId> ids;
    for (const llvm::StringRef line : llvm::split(text, '\n'))
        if (!line.trim().empty())
            ids.push_back(lines.add(line.rtrim()));
    return ids;
}

void Printer::printHeader(const llvm::Function& function, llvm::StringRef definition, Snapshot& snapshot) {
    // The attributes are written out, because the group that "#0" stands for is not on show.
    std::string line = definition.str();
    if (const std::size_t group = line.rfind(" #");
        group != std::string::npos && function.getAttributes().hasFnAttrs())
        line.erase(group, line.find(' ', group + 1) - group);
    snapshot.header = addLines(
        "; " + function.getAttributes().getAsString(llvm::AttributeList::FunctionIndex) + '\n' + line);
    snapshot.footer = addLines("}");
}

void Printer::print(const llvm::Function& function, Snapshot& snapshot) {
    std::string text = "\n";
    llvm::raw_string_ostream out(text);
    static_cast<const llvm::Value&>(function).print(out, numbering_.of(function));
    const auto [definition, body] = llvm::StringRef(text).substr(text.find("\ndefine ") + 1).split('\n');
    printHeader(function, definition, snapshot);

    numbering_.of(function);
    InstructionReader reader(body);
    for (auto [source, block] : llvm::zip_equal(function, snapshot.blocks)) {
        block.name = numbering_.nameOf(source);
        for (auto [each, instruction] : llvm::zip(source, block.instructions)) {
            const llvm::StringRef line = reader.next();
            instruction.line =
                hidesLocations_ ? lines_.add(withoutAttachment(line, ", !dbg !")) : lines_.add(line);
            instruction.key = static_cast<std::uint32_t>(fingerprint(each));
        }
    }
}

} // namespace lanescope
