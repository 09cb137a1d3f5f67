// Reads the assembly as `llc` prints it.
#include "core/engine/analysis/assembly_comments.h"
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

std::int64_t numberIn(StringRef text) {
    if (const auto number = integerIn(text.trim()))
        return *number;
    throw Unsupported("the operand " + text);
}

/// "[1,0,3]", with the first in the lowest bits.
std::int64_t packedList(StringRef list, int bits) {
    std::int64_t packed = 0;
    for (const auto [index, item] : llvm::enumerate(splitOutsideBrackets(list.trim("[]"), ',')))
        packed |= numberIn(item) << (index * bits % 64);
    return packed;
}

std::int64_t positionIn(std::initializer_list<StringRef> names, StringRef name) {
    const auto* found = llvm::find(names, name);
    if (found == names.end())
        throw Unsupported("the operand " + name);
    return found - names.begin();
}

/// The pattern that `swizzleSource` takes, from "QUAD_PERM,0,1,2,3" and its kin.
std::int64_t swizzlePattern(StringRef text) {
    const auto [kind, rest] = text.split(',');
    const auto [first, second] = rest.split(',');
    if (kind == "QUAD_PERM")
        return 0x8000 | packedList(rest, 2);
    if (kind == "SWAP" || kind == "REVERSE")
        return 31 | (numberIn(first) - (kind == "REVERSE")) << 10;
    if (kind == "BROADCAST")
        return (32 - numberIn(first)) | numberIn(second) << 5;
    if (kind == "FFT")
        return 0xe000 | numberIn(first);
    if (kind == "ROTATE")
        return 0xc000 | numberIn(first) << 10 | numberIn(second) << 5;
    std::int64_t pattern = 0;
    for (const char bit : first.trim('"'))
        pattern = pattern << 1 | (bit == 'p' || bit == 'i') | (bit == '1') << 5 | (bit == 'i') << 10;
    return pattern;
}

std::optional<std::int64_t> dppControl(StringRef name, StringRef value) {
    static const llvm::StringMap<int> bases{
        {"row_shl", 0x100},         {"row_shr", 0x110},   {"row_ror", 0x120},      {"wave_shl", 0x12f},
        {"wave_rol", 0x133},        {"wave_shr", 0x137},  {"wave_ror", 0x13b},     {"row_mirror", 0x140},
        {"row_half_mirror", 0x141}, {"row_share", 0x150}, {"row_newbcast", 0x150}, {"row_xmask", 0x160}};
    if (name == "quad_perm")
        return packedList(value, 2);
    if (name == "row_bcast")
        return value == "15" ? 0x142 : 0x143;
    if (const int base = bases.lookup(name); base != 0)
        return base + (value.empty() ? 0 : numberIn(value));
    return std::nullopt;
}

void addField(Instruction& instruction, StringRef token) {
    auto [name, value] = token.split(':');
    if (value.empty() && token.ends_with(")"))
        std::tie(name, value) = token.drop_back().split('(');
    if (const auto control = dppControl(name, value))
        instruction.set("dpp_ctrl", *control);
    else if (name == "mul" || name == "div")
        instruction.set("omod", name == "div" ? 3 : numberIn(value) / 2);
    else if (value.starts_with("["))
        instruction.set(name, name == "format" ? 1 : packedList(value, name == "dpp8" ? 3 : 1));
    else if (name.ends_with("_sel") && name != "byte_sel")
        instruction.set(
            name, positionIn({"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"}, value));
    else if (name == "dst_unused")
        instruction.set(name, positionIn({"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"}, value));
    else if (name == "dim" && value.consume_front("SQ_RSRC_IMG_"))
        instruction.set(
            name, positionIn({"1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"},
                             value));
    else if (name == "th")
        instruction.set("glc", value.contains("RETURN") || value.ends_with("_RT"));
    else if (value.consume_front("swizzle("))
        instruction.set(name, swizzlePattern(value.drop_back()));
    else if (name == "bound_ctrl") // older releases print 0 for it when it is set
        instruction.set(name, 1);
    else
        instruction.set(name, integerIn(value).value_or(1));
}

/// "HW_REG_MODE, 4, 2" as the instruction encodes it.
std::int64_t hardwareRegister(StringRef text) {
    const auto parts = splitOutsideBrackets(text, ',');
    const bool isWhole = parts.size() < 3;
    if (parts.empty())
        return 0;
    static const llvm::StringMap<int> ids{
        {"MODE", 1}, {"SH_MEM_BASES", 15}, {"FLAT_SCR_LO", 20}, {"FLAT_SCR_HI", 21}};
    const std::int64_t id =
        ids.lookup(parts[0].split(parts[0].contains("WAVE_") ? "WAVE_" : "HW_REG_").second);
    return id | (isWhole ? 0 : numberIn(parts[1])) << 6 | ((isWhole ? 32 : numberIn(parts[2])) - 1) << 11;
}

class AssemblyReader {
public:
    AssemblyReader(const MachineText& text, const Subtarget& subtarget) : subtarget_(subtarget) {
        for (const auto [index, block] : llvm::enumerate(text.blocks))
            blocks_[StringRef(block.name).split('.').second] = static_cast<int>(index);
    }

    Instruction read(StringRef line) {
        Instruction instruction;
        if (line.ends_with(unknownAddressSize))
            instruction.unreadable =
                "an image instruction whose encoding does not tell how many coordinates it has";
        line = line.split(';').first.trim();
        if (line.empty() || line.starts_with(".") || line.ends_with(":"))
            return instruction;
        try {
            if (const auto [first, second] = line.split(" :: "); second.empty()) {
                readOne(line, instruction);
            } else {
                instruction = {.opcode = first.split(' ').first, .name = "v_dual"};
                readOne(first, instruction.pair.emplace_back());
                readOne(second, instruction.pair.emplace_back());
            }
        } catch (const Unsupported& obstacle) {
            instruction.unreadable = obstacle.what();
        }
        bytesSincePc_ = instruction.name == "s_getpc_b64" ? 0 : bytesSincePc_ + 4;
        return instruction;
    }

private:
    void readOne(StringRef line, Instruction& instruction) {
        instruction.opcode = line.take_until(llvm::isSpace);
        instruction.name = nameOfMnemonic(instruction.opcode, subtarget_);
        for (const StringRef piece : splitOutsideBrackets(line.substr(instruction.opcode.size()), ','))
            for (const auto [index, token] : llvm::enumerate(splitOutsideBrackets(piece, ' '))) {
                const bool isField =
                    token.take_until([](char each) { return each == '[' || each == '('; }).contains(':');
                if (index > 0 || isField || token.contains("cnt("))
                    addField(instruction, token);
                else if (token.starts_with("["))
                    for (const StringRef item : splitOutsideBrackets(token.drop_front().drop_back(), ','))
                        instruction.operands.push_back(operandIn(item));
                else
                    instruction.operands.push_back(operandIn(token));
            }
    }

    Operand blockNamed(StringRef label) const {
        const auto found = blocks_.find(label.split('_').second.take_while(llvm::isDigit));
        if (found == blocks_.end())
            throw Unsupported("a branch to " + label);
        return {.kind = Operand::Kind::Block, .value = found->second, .text = label};
    }

    /// The program counter reads as 0, so a relative address is the whole one. Its addend holds the
    /// distance from the counter's place to its own.
    Operand symbolIn(StringRef token) {
        const auto [name, relocation] = token.split('@');
        const std::size_t sign = relocation.find_first_of("+-");
        Operand symbol{.kind = Operand::Kind::Symbol,
                       .half = relocation.contains("@hi") ? Operand::Half::High : Operand::Half::Low,
                       .isInGot = relocation.starts_with("gotpcrel"),
                       .value = sign == StringRef::npos ? 0 : numberIn(relocation.substr(sign).ltrim('+')),
                       .text = name.trim('"')};
        symbol.text.consume_front(".L");
        bytesSincePc_ += 4;
        if (relocation.contains("rel"))
            symbol.value -= bytesSincePc_;
        return symbol;
    }

    Operand operandIn(StringRef token) {
        if (const auto number = integerIn(token))
            return Operand::integer(*number);
        if (double real = 0;
            token.contains('.') && llvm::isDigit(token.back()) && llvm::to_float(token, real))
            return {.kind = Operand::Kind::Real, .value = std::bit_cast<std::int64_t>(real)};
        if (const auto named = physicalRegister(token))
            return *named;
        for (const auto& [open, close, flag] : {std::tuple("-", "", &Operand::negates),
                                                {"neg(", ")", &Operand::negates},
                                                {"|", "|", &Operand::takesMagnitude},
                                                {"sext(", ")", &Operand::signExtends}})
            if (StringRef inner = token; inner.consume_front(open) && inner.consume_back(close)) {
                Operand modified = operandIn(inner);
                modified.*flag = true;
                return modified;
            }
        if (token.starts_with(".LBB") || (token.starts_with("BB") && !token.contains('@')))
            return blockNamed(token);
        if (token.starts_with("(.LBB")) { // half of the distance of a long branch
            Operand block = blockNamed(token);
            block.half = token.contains(">>") ? Operand::Half::High : Operand::Half::Low;
            return block;
        }
        if (token.consume_front("hwreg("))
            return Operand::integer(hardwareRegister(token.drop_back()));
        if (token.contains('@'))
            return symbolIn(token);
        if (token.starts_with("SCRATCH_RSRC_DWORD"))
            return Operand::integer(0);
        return {.kind = Operand::Kind::Keyword, .text = token};
    }

    const Subtarget& subtarget_;
    llvm::StringMap<int> blocks_; ///< By their numbers.
    int bytesSincePc_ = 0;
};

} // namespace

Code readAssembly(std::shared_ptr<const MachineText> text, const Subtarget& subtarget) {
    Code code{std::move(text)};
    AssemblyReader reader(*code.text, subtarget);
    for (const MachineText::Block& block : code.text->blocks) {
        std::vector<Instruction>& instructions = code.blocks.emplace_back();
        instructions.reserve(block.lines.size());
        for (const MachineText::Line& line : block.lines)
            instructions.push_back(reader.read(line.text));
    }
    return code;
}

} // namespace lanescope::exec::machine
