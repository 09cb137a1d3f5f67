#include "core/engine/analysis/assembly_printer.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/printer.h"
#include "core/model/hash.h"

#include <llvm/ADT/StringMap.h>

namespace lanescope {
namespace {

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

void replaceByAssembly(const MachineText& assembly, LineWriter& lines, Snapshot& snapshot) {
    snapshot.level = Level::Assembly;
    snapshot.header = linesOf(assembly.header, lines);
    snapshot.footer = linesOf(assembly.footer, lines);
    llvm::StringMap<Block*> blocks;
    for (Block& block : snapshot.blocks) {
        block.preamble.clear();
        block.instructions.clear();
        blocks[block.name] = &block;
    }
    Block* current = &snapshot.blocks.front();
    for (const MachineText::Block& block : assembly.blocks) {
        current = blocks.contains(block.name) ? blocks[block.name] : current;
        for (const MachineText::Line& line : block.lines) {
            Instruction& instruction = current->instructions.emplace_back(classify(line.text));
            instruction.line = lines.add(line.text);
            instruction.sourceLine = line.sourceLine;
            instruction.key = static_cast<std::uint32_t>(hashOf(instruction.line));
        }
    }
}

} // namespace lanescope
