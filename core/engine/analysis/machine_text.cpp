#include "core/engine/analysis/machine_text.h"

#include <llvm/ADT/StringExtras.h>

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

} // namespace

MachineText MachineText::ofAssembly(llvm::StringRef assembly) {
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
            const auto [file, rest] = place.split(' ');
            llvm::StringRef number =
                file == "0" ? rest : rest.split("<stdin>:").second; // the file that was compiled
            if (number.consumeInteger(10, sourceLine))
                sourceLine = 0;
        } else if (!line.starts_with(" ") && !line.trim().empty()) { // spaces lead a comment about loops
            text.blocks.back().lines.push_back({line.trim().str(), sourceLine});
        }
    }
    return text;
}

} // namespace lanescope
