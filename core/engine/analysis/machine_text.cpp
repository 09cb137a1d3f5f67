#include "core/engine/analysis/machine_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace lanescope {
namespace {

/// The machine block that `.LBB0_3:` or `; %bb.3:` starts, as "bb.3"; empty for any other line.
std::string blockStartedBy(llvm::StringRef line) {
    if (line.consume_front("; %bb."))
        return "bb." + line.split(':').first.str();
    if (line.consume_front(".LBB") ||
        (line.consume_front("BB") && line.split(' ').first.ends_with(":"))) // the latter up to LLVM 13
        return "bb." + line.split(':').first.split('_').second.str();
    return {};
}

/// From what follows `.loc`: "3 21 9 ; a.h:21:9 @[ k.hip:7:3 ]".
std::uint32_t lineIn(llvm::StringRef directive, llvm::StringRef sourceFile) {
    std::uint32_t line = 0;
    if (sourceFile.empty() && directive.consume_front("0 "))
        directive.consumeInteger(10, line);
    for (const llvm::StringRef frame : llvm::split(directive.split("; ").second, " @[ ")) {
        const auto [path, number] = frame.rsplit(':').first.rsplit(':');
        if (line == 0 && llvm::sys::path::filename(path) == sourceFile)
            llvm::to_integer(number, line, 10);
    }
    return line;
}

} // namespace

MachineText MachineText::ofAssembly(llvm::StringRef assembly, llvm::StringRef sourceFile) {
    MachineText text{.level = Level::Assembly};
    std::uint32_t sourceLine = 0;
    for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
        if (std::string name = blockStartedBy(line); !name.empty()) {
            text.blocks.push_back({std::move(name)});
        } else if (text.blocks.empty()) {
            text.header.append(line).push_back('\n');
        } else if (line.starts_with("\t.section") || line.starts_with(".Lfunc_end")) {
            text.footer = assembly.substr(line.data() - assembly.data());
            break;
        } else if (llvm::StringRef place = line; place.consume_front("\t.loc\t")) {
            sourceLine = lineIn(place, sourceFile);
        } else if (!line.starts_with(" ") && !line.trim().empty()) { // spaces lead a comment about loops
            text.blocks.back().lines.push_back({line.trim().str(), sourceLine});
        }
    }
    return text;
}

} // namespace lanescope
