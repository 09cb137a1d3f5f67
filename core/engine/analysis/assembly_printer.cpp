#include "core/engine/analysis/assembly_printer.h"

#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/printer.h"
#include "core/model/hash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope {
namespace {

Instruction classify(llvm::StringRef text) {
    const auto [mnemonic, operands] = text.split(' ');
    Instruction instruction;
    if (mnemonic.contains("branch") || mnemonic.starts_with("s_endpgm") || mnemonic.starts_with("s_setpc"))
        instruction.flags = Instruction::Terminator;
    if (text.empty() || !llvm::isAlpha(text.front()) || mnemonic.ends_with(":"))
        instruction.flags = Instruction::Meta;
    const bool compares = mnemonic.starts_with("s_cmp") || mnemonic.starts_with("s_bitcmp");
    if (writesExec(mnemonic, {compares ? "" : operands.split(',').first}))
        instruction.maskOp = MaskOp::ExecWrite;
    return instruction;
}

/// The assembly tells less of an instruction than the MIR that it was printed from, one line for each.
void inherit(Block& block, const Block& mir, const std::vector<llvm::StringRef>& texts) {
    std::size_t next = 0;
    std::optional<std::size_t> origin;
    bool isInInlineAssembly = false;
    for (auto [instruction, text] : llvm::zip(block.instructions, texts)) {
        if (text.ends_with("#ASMSTART") || (!isInInlineAssembly && !instruction.is(Instruction::Meta))) {
            while (next < mir.instructions.size() && mir.instructions[next].is(Instruction::Meta))
                ++next;
            origin = next < mir.instructions.size() ? std::optional(next++) : origin;
        }
        isInInlineAssembly =
            text.ends_with("#ASMSTART") || (isInInlineAssembly && !text.ends_with("#ASMEND"));
        if (!mir.liveRegisters.empty())
            block.liveRegisters.push_back(mir.liveRegisters[origin.value_or(0)]);
        if (origin && mir.instructions[*origin].sourceLine != 0) {
            instruction.sourceLine = mir.instructions[*origin].sourceLine;
            instruction.inlinedCall = mir.instructions[*origin].inlinedCall;
        }
    }
}

} // namespace

void replaceByAssembly(const MachineText& assembly, LineWriter& lines, Snapshot& snapshot) {
    snapshot.level = Level::Assembly;
    snapshot.header = linesOf(assembly.header, lines);
    snapshot.footer = linesOf(assembly.footer, lines);
    std::vector<Block> mir(snapshot.blocks.size());
    llvm::StringMap<std::size_t> indices;
    for (auto [index, block] : llvm::enumerate(snapshot.blocks)) {
        block.preamble.clear();
        mir[index].instructions.swap(block.instructions);
        mir[index].liveRegisters.swap(block.liveRegisters);
        indices[block.name] = index;
    }
    std::vector<std::vector<llvm::StringRef>> texts(mir.size());
    for (std::size_t current = 0; const MachineText::Block& block : assembly.blocks) {
        current = indices.contains(block.name) ? indices[block.name] : current;
        for (const MachineText::Line& line : block.lines) {
            Instruction& instruction =
                snapshot.blocks[current].instructions.emplace_back(classify(line.text));
            instruction.line = lines.add(line.text);
            instruction.sourceLine = line.sourceLine;
            instruction.key = static_cast<std::uint32_t>(hashOf(instruction.line));
            texts[current].emplace_back(line.text);
        }
    }
    for (auto [block, earlier, own] : llvm::zip(snapshot.blocks, mir, texts))
        inherit(block, earlier, own);
}

} // namespace lanescope
