#include "core/model/matching/instruction_keys.h"

#include "core/model/code_text.h"
#include "core/model/hash.h"

namespace lanescope {
namespace {

/// What stands for a block or a numbered value in a key.
using Meanings = std::unordered_map<std::string_view, std::uint64_t>;

/// Dumps repeat a register's class and type at each use, and MIR does not.
std::size_t lengthOfClass(std::string_view rest) {
    std::size_t length = rest.starts_with(':') ? 1 + leadingName(rest.substr(1)).size() : 0;
    if (rest.substr(length).starts_with('('))
        length = std::min(rest.find(')', length), rest.size() - 1) + 1;
    return length;
}

std::uint64_t hashLine(std::string_view line, bool isMachineCode, const Meanings& meanings) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (line.starts_with("DBG_"))
        line = line.substr(0, line.find(' '));
    // Dumps have these where LLVM's other printers do not.
    std::string plain;
    if (line.find(", !dbg !") != std::string_view::npos)
        line = plain = withoutAttachment(line, ", !dbg !");
    for (std::size_t at = line.find("(tied-def "); at != std::string_view::npos; at = line.find("(tied-def "))
        line = plain = std::string(line).erase(at, std::min(line.find(')', at), line.size()) + 1 - at);
    const LocalNames names = localNamesIn(line, isMachineCode);
    Hash hash;
    std::size_t done = 0;
    for (const auto* part : {&names.defined, &names.used})
        for (const std::string_view name : *part) {
            const std::size_t at = name.data() - line.data();
            if (at < done)
                continue;
            hash.add(withoutNumbers(line.substr(done, at - done), "!#"));
            done = at + name.size();
            if (const auto known = meanings.find(name); known != meanings.end() && part == &names.used)
                hash.add(known->second);
            else if (!isNumber(name))
                hash.add(name);
            if (!isMachineCode || part == &names.defined)
                continue;
            const std::string_view subregister = leadingName(line.substr(done));
            hash.add(subregister);
            done += subregister.size() + lengthOfClass(line.substr(done + subregister.size()));
        }
    return hash.add(withoutNumbers(line.substr(done), "!#")).value();
}

} // namespace

void keyByText(Snapshot& snapshot, const std::function<std::string_view(int, int)>& textOf) {
    const bool isMachineCode = snapshot.level != Level::Ir;
    Meanings meanings;
    for (const Block& block : snapshot.blocks)
        meanings[block.name] = hashOf(block.id);
    // A numbered value means what its definition says, but no further back: one edit is to change few keys.
    Meanings values;
    for (int block = 0; block < snapshot.blocks.size(); ++block)
        for (int index = 0; index < snapshot.blocks[block].instructions.size(); ++index)
            for (const std::string_view name : localNamesIn(textOf(block, index), isMachineCode).defined)
                if (isNumber(name))
                    values.try_emplace(name, snapshot.blocks[block].instructions[index].is(Instruction::Phi)
                                                 ? 0
                                                 : hashLine(textOf(block, index), isMachineCode, meanings));
    meanings.merge(values);

    for (int block = 0; block < snapshot.blocks.size(); ++block) {
        std::unordered_map<std::uint64_t, int> twins;
        for (int index = 0; Instruction& instruction : snapshot.blocks[block].instructions) {
            const std::uint64_t hash = hashLine(textOf(block, index++), isMachineCode, meanings);
            instruction.key = static_cast<std::uint32_t>(hashOf(hash, twins[hash]++));
        }
    }
}

} // namespace lanescope
