// Reads MIR as LLVM prints it in dumps.
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

bool isInName(char each) {
    return llvm::isAlnum(each) || each == '_';
}

/// The first number in the text, or 0.
int numberAfter(StringRef text, StringRef mark) {
    int number = 0;
    text.split(mark).second.consumeInteger(10, number);
    return number;
}

/// "s32", "p1", "<2 x s16>".
void applyType(StringRef type, Operand& operand) {
    constexpr std::array pointerBits{64, 64, 32, 32, 64, 32, 32, 160, 128, 192};
    const bool isVector = type.consume_front("<");
    operand.elements = isVector ? numberAfter("<" + type.str(), "<") : 1;
    type = isVector ? type.split(" x ").second : type;
    const int number = numberAfter(type, type.take_front());
    operand.space = type.starts_with("p") ? number : 0;
    operand.elementBits = type.starts_with("p") ? pointerBits[number % pointerBits.size()] : number;
}

/// From what follows the colon: "vreg_64_align2", "sgpr(s32)", "_(<2 x s16>)".
Operand registerOfClass(StringRef text, const Subtarget& subtarget) {
    const StringRef name = text.take_while(isInName);
    Operand operand{.kind = Operand::Kind::Register};
    if (StringRef type = text.substr(name.size()); type.consume_front("(") && !type.starts_with("tied"))
        applyType(type, operand);
    const int typeBits = operand.elementBits * operand.elements;
    const StringRef digits = name.drop_until(llvm::isDigit).take_while(llvm::isDigit);
    const int bits = digits.empty() ? typeBits : static_cast<int>(integerIn(digits).value_or(0));
    const bool isScalar = name.starts_with("s") || name.contains("sgpr") || name.starts_with("ttmp");
    operand.bank = isScalar ? Operand::Bank::Scalar : Operand::Bank::Vector;
    operand.dwords = std::max(1, (bits + 31) / 32);
    if (name == "vcc" || (!digits.empty() && bits == 1) || (typeBits == 1 && name.starts_with("sreg"))) {
        operand.bank = Operand::Bank::Mask;
        operand.dwords = subtarget.maskDwords();
    } else if (!digits.empty() && bits == 16) {
        operand.half = Operand::Half::Low;
    }
    return operand;
}

/// "sub2_sub3", "hi16", "sub1_lo16".
Operand subregister(const Operand& whole, StringRef name) {
    Operand part = whole.part(numberAfter(name, "sub"), std::max(1, static_cast<int>(name.count("sub"))));
    if (name.ends_with("lo16") || name.ends_with("hi16"))
        part.half = name.ends_with("lo16") ? Operand::Half::Low : Operand::Half::High;
    part.bank = whole.bank == Operand::Bank::Mask ? Operand::Bank::Scalar : whole.bank;
    return part;
}

std::vector<FrameObject> frameIn(StringRef header) {
    std::vector<FrameObject> frame;
    for (const StringRef line : llvm::split(header, '\n'))
        if (line.ltrim().starts_with("fi#"))
            frame.push_back({.size = numberAfter(line, "size="),
                             .alignment = std::max(1, numberAfter(line, "align=")),
                             .offset = numberAfter(line, "[SP+"),
                             .isFixed = line.contains("fi#-")});
    return frame;
}

class MirReader {
public:
    MirReader(Code& code, const Subtarget& subtarget)
        : code_(code), subtarget_(subtarget), undefined_(allocate(registerOfClass("sreg_1024", subtarget))) {
        for (const auto [index, block] : llvm::enumerate(code.text->blocks)) {
            blocks_[block.name] = static_cast<int>(index);
            for (const MachineText::Line& line : block.lines)
                declareRegisters(line.text);
        }
    }

    Instruction read(StringRef line) const {
        Instruction instruction{.results = 0};
        std::tie(line, instruction.memory) = line.trim().split(" :: ");
        try {
            const std::size_t equals = line.find(" = ");
            if (equals != StringRef::npos && !line.take_front(equals).contains('"')) {
                for (const StringRef result : splitOutsideBrackets(line.take_front(equals), ','))
                    addOperand(result, instruction);
                instruction.results = static_cast<int>(instruction.operands.size());
                line = line.substr(equals + 3);
            }
            while (!line.empty() && !llvm::isUpper(line.front())) // flags such as nuw
                line = line.split(' ').second;
            instruction.opcode = line.take_while(isInName);
            instruction.name = nameOfOpcode(instruction.opcode);
            if (instruction.name == "bundle" || instruction.opcode.starts_with("DBG_") ||
                instruction.name == "cfi_instruction")
                return {};
            for (const StringRef operand : splitOutsideBrackets(line.substr(instruction.opcode.size()), ','))
                addOperand(operand, instruction);
            arrangeMirOperands(instruction, subtarget_);
        } catch (const Unsupported& obstacle) {
            instruction.unreadable = obstacle.what();
        }
        return instruction;
    }

private:
    Operand allocate(Operand operand) const {
        operand.slot = std::exchange(code_.endOfRegisters, code_.endOfRegisters + operand.dwords);
        return operand;
    }

    /// A register's class stands where it is defined, which may be after a use.
    void declareRegisters(StringRef line) {
        line = line.split(" :: ").first;
        while (line.contains('%')) {
            line = line.split('%').second;
            const StringRef name = line.take_while(isInName);
            StringRef rest = line.substr(name.size());
            if (rest.consume_front("."))
                rest = rest.drop_while(isInName);
            if (!rest.consume_front(":") || registers_.contains(name))
                continue;
            registers_[name] = allocate(registerOfClass(rest, subtarget_));
        }
    }

    void addOperand(StringRef text, Instruction& instruction) const {
        const bool isImplicit = text.starts_with("implicit");
        if (text.starts_with("debug-") || text.starts_with("implicit-def") ||
            text.starts_with("pcsections") || text.starts_with("mmra"))
            return;
        for (const StringRef flag :
             {"implicit ", "def ", "internal ", "dead ", "killed ", "undef ", "early-clobber ", "renamable "})
            text.consume_front(flag);
        const Operand operand = operandIn(text);
        if (text.contains("(tied-def 0)") && isImplicit)
            instruction.tied = operand;
        (isImplicit ? static_cast<llvm::SmallVectorImpl<Operand>&>(instruction.implicitUses)
                    : instruction.operands)
            .push_back(operand);
    }

    Operand virtualRegister(StringRef text) const {
        const StringRef name = text.take_while(isInName);
        const auto found = registers_.find(name);
        // Nothing defines it, so any register that holds junk will do.
        const Operand& whole = found == registers_.end() ? undefined_ : found->second;
        StringRef rest = text.substr(name.size());
        const StringRef part = rest.consume_front(".") ? rest.take_while(isInName) : "";
        Operand operand = part.empty() ? whole : subregister(whole, part);
        operand.text = {text.data() - 1, 1 + name.size() + (part.empty() ? 0 : 1 + part.size())};
        return operand;
    }

    Operand referenceIn(StringRef text) const {
        if (text.starts_with("bb.")) {
            const auto found =
                blocks_.find(text.take_front(3 + text.substr(3).take_while(llvm::isDigit).size()));
            if (found == blocks_.end())
                throw Unsupported("a branch to %" + text);
            return {.kind = Operand::Kind::Block, .value = found->second};
        }
        if (text.starts_with("subreg.")) {
            Operand index =
                subregister({.kind = Operand::Kind::Register, .dwords = 64}, text.split('.').second);
            index.kind = Operand::Kind::Keyword;
            return index;
        }
        if (!text.starts_with("stack.") && !text.starts_with("fixed-stack."))
            return virtualRegister(text);
        const auto fixed = llvm::count_if(code_.frame, [](const FrameObject& each) { return each.isFixed; });
        const std::int64_t index = numberAfter(text, ".") + (text.starts_with("fixed") ? 0 : fixed);
        if (index >= std::ssize(code_.frame))
            throw Unsupported("%" + text + ", whose size the dump lacks");
        return {.kind = Operand::Kind::FrameIndex, .value = index};
    }

    static Operand symbolIn(StringRef flags, StringRef text) {
        const bool isQuoted = text.consume_front("\"");
        const StringRef name = text.split(isQuoted ? '"' : ' ').first;
        const StringRef addend = text.substr(name.size());
        Operand symbol{.kind = Operand::Kind::Symbol,
                       .isInGot = flags.contains("gotprel"),
                       .value = numberAfter(addend, "+ ") - numberAfter(addend, "- "),
                       .text = name};
        if (flags.contains("32"))
            symbol.half = flags.ends_with("hi") ? Operand::Half::High : Operand::Half::Low;
        return symbol;
    }

    /// "i32 5", "i1 true", "float 1.000000e+00", "half 0xH3C00": as bits.
    static std::optional<std::int64_t> constantIn(StringRef text) {
        auto [type, value] = text.split(' ');
        if (type.starts_with("i"))
            return type == "i1" ? std::optional<std::int64_t>(value == "true") : integerIn(value);
        if (type == "half" || type == "bfloat")
            return integerIn("0x" + value.substr(3).str());
        double real = std::bit_cast<double>(integerIn(value).value_or(0));
        if ((type != "float" && type != "double") ||
            (!value.starts_with("0x") && !llvm::to_float(value, real)))
            return std::nullopt;
        return fromDouble(real, type == "float" ? floatType : doubleType);
    }

    Operand operandIn(StringRef text) const {
        StringRef flags;
        if (text.consume_front("target-flags("))
            std::tie(flags, text) = text.split(") ");
        if (text.consume_front("%"))
            return referenceIn(text);
        if (text.starts_with("$")) {
            if (const auto named = physicalRegister(text.substr(1).take_while(isInName)))
                return *named;
        } else if (text.starts_with("&SCRATCH_RSRC_DWORD")) {
            return Operand::integer(0);
        } else if (text.consume_front("@")) {
            return symbolIn(flags, text);
        } else if (const auto number =
                       llvm::isAlpha(text.front()) ? constantIn(text) : integerIn(text.split(' ').first)) {
            return Operand::integer(*number);
        }
        return {.kind = Operand::Kind::Keyword, .text = text};
    }

    Code& code_;
    const Subtarget& subtarget_;
    llvm::StringMap<int> blocks_;
    llvm::StringMap<Operand> registers_;
    Operand undefined_;
};

/// As in the assembly, an addend holds the distance from the place where the program counter was read.
void makeAddressesWhole(std::vector<Instruction>& block) {
    int bytesSincePc = 0;
    for (Instruction& instruction : block) {
        if (instruction.name == "si_pc_add_rel_offset" && instruction.operands.size() == 3) {
            // Up to LLVM 17 the pseudo has them too.
            const bool hasDistances = instruction[2].value - instruction[1].value == 8;
            instruction.operands[1].value -= hasDistances ? 4 : 0;
        } else if (instruction.name == "s_add_u32" || instruction.name == "s_addc_u32") {
            if (Operand& last = instruction.operands.back(); last.kind == Operand::Kind::Symbol) {
                bytesSincePc += 4;
                last.value -= bytesSincePc;
            }
        }
        bytesSincePc =
            instruction.name == "s_getpc_b64" ? 0 : bytesSincePc + (instruction.name.empty() ? 0 : 4);
    }
}

} // namespace

Code readMir(std::shared_ptr<const MachineText> text, const Subtarget& subtarget) {
    Code code{std::move(text)};
    const StringRef header = code.text->header;
    code.frame = frameIn(header);
    code.isFromGlobalIsel = header.contains("Legalized");
    const MirReader reader(code, subtarget);
    for (const MachineText::Block& block : code.text->blocks) {
        std::vector<Instruction>& instructions = code.blocks.emplace_back();
        instructions.reserve(block.lines.size());
        for (const MachineText::Line& line : block.lines)
            instructions.push_back(reader.read(line.text));
        makeAddressesWhole(instructions);
    }
    return code;
}

} // namespace lanescope::exec::machine
