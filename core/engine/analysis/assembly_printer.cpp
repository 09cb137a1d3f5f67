#include "core/engine/analysis/assembly_printer.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/printer.h"
#include "core/model/hash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope {
namespace {

/// The machine block that `.LBB0_3:` or `; %bb.3:` starts, as "bb.3"; empty for any other line.
std::string blockStartedBy(llvm::StringRef line) {
    if (line.consume_front("; %bb."))
        return "bb." + line.split(':').first.str();
    if (line.consume_front(".LBB"))
        return "bb." + line.split(':').first.split('_').second.str();
    return {};
}

Instruction classify(llvm::StringRef text) {
    const auto [mnemonic, operands] = text.split(' ');
    Instruction instruction;
    if (mnemonic.contains("branch") || mnemonic.starts_with("s_endpgm") || mnemonic.starts_with("s_setpc"))
        instruction.flags = Instruction::Terminator;
    const bool compares = mnemonic.starts_with("s_cmp") || mnemonic.starts_with("s_bitcmp");
    if (writesExec(mnemonic, {compares ? "" : operands.split(',').first}))
        instruction.maskOp = MaskOp::ExecWrite;
    return instruction;
}

} // namespace

void replaceByAssembly(llvm::StringRef assembly, LineWriter& lines, Snapshot& snapshot) {
    snapshot.level = Level::Assembly;
    snapshot.header.clear();
    llvm::StringMap<Block*> blocks;
    for (Block& block : snapshot.blocks) {
        block.preamble.clear();
        block.instructions.clear();
        blocks[block.name] = &block;
    }

    Block* current = nullptr;
    std::uint32_t sourceLine = 0;
    for (const llvm::StringRef line : llvm::split(assembly, '\n')) {
        if (Block* started = blocks.lookup(blockStartedBy(line))) {
            current = started;
        } else if (!current) {
            llvm::append_range(snapshot.header, linesOf(line, lines));
        } else if (line.starts_with("\t.section") || line.starts_with(".Lfunc_end")) {
            snapshot.footer = linesOf(assembly.substr(line.data() - assembly.data()), lines);
            return;
        } else if (llvm::StringRef place = line; place.consume_front("\t.loc\t")) {
            const auto [file, rest] = place.split(' ');
            llvm::StringRef number =
                file == "0" ? rest : rest.split("<stdin>:").second; // the file that was compiled
            if (number.consumeInteger(10, sourceLine))
                sourceLine = 0;
        } else if (!line.starts_with(" ") && !line.trim().empty()) { // spaces lead a comment about loops
            Instruction instruction = classify(line.trim());
            instruction.line = lines.add(line.trim());
            instruction.sourceLine = sourceLine;
            instruction.key = static_cast<std::uint32_t>(hashOf(instruction.line));
            current->instructions.push_back(instruction);
        }
    }
}

} // namespace lanescope
