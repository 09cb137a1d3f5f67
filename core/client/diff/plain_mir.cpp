#include "core/client/diff/plain_mir.h"

#include "core/model/code_text.h"

#include <algorithm>

namespace lanescope {
namespace {

/// Implicit operands come last, and after them the memory operands.
std::string plainLine(std::string_view line) {
    const std::size_t memory = std::min(line.find(" :: "), line.size());
    std::string_view operands = line.substr(0, std::min(line.find(" implicit"), memory));
    if (operands.ends_with(','))
        operands.remove_suffix(1);
    std::string plain(operands);
    for (const std::string_view flag : {"renamable ", "killed "})
        for (std::size_t at = plain.find(flag); at != std::string::npos; at = plain.find(flag, at))
            plain.erase(at, flag.size());
    return plain;
}

} // namespace

Sides<Snapshot> withPlainMir(Sides<Snapshot> snapshots) {
    if (snapshots.before.level != Level::Mir && snapshots.after.level != Level::Mir)
        return snapshots;
    // Both sides share their lines, so that equal text has equal ids.
    LineWriter writer;
    for (const Side side : bothSides) {
        Snapshot& snapshot = snapshots[side];
        const auto keep = [&](std::vector<LineId>& lines) {
            std::erase_if(lines, [&](LineId line) { return snapshot.lines[line].starts_with("liveins:"); });
            for (LineId& line : lines)
                line = writer.add(snapshot.lines[line]);
        };
        keep(snapshot.header);
        keep(snapshot.footer);
        for (Block& block : snapshot.blocks) {
            keep(block.preamble);
            for (Instruction& instruction : block.instructions) {
                const std::string_view text = snapshot.text(instruction);
                instruction.line =
                    snapshot.level == Level::Mir ? writer.add(plainLine(text)) : writer.add(text);
            }
        }
    }
    Lines lines;
    lines.append(writer.takeChunk());
    snapshots.before.lines = snapshots.after.lines = lines;
    return snapshots;
}

std::string_view opcodeIn(std::string_view line) {
    // MIR has its results and flags first, and only its opcodes start with a capital.
    const auto startsOpcode = [](char before, char first) {
        return before == ' ' && first >= 'A' && first <= 'Z';
    };
    const bool isFirst = line.empty() || (line.front() >= 'A' && line.front() <= 'Z') ||
                         line.substr(0, line.find(' ')).contains('_');
    const auto found = isFirst && !line.starts_with('$') && !line.starts_with('%')
                           ? line.end()
                           : std::ranges::adjacent_find(line, startsOpcode);
    line = found == line.end() ? line : std::string_view(found + 1, line.end());
    return {line.begin(), std::ranges::find_if_not(line, isNamePart)};
}

} // namespace lanescope
