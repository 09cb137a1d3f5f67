// MIR has modifiers as plain numbers among the operands, and LLVM exports no names for them. So their roles
// come from their types and their order in the linked LLVM's description of the opcode.
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/MC/MCInstrInfo.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
using Operands = llvm::SmallVector<Operand, 4>;

const llvm::MCInstrDesc* describe(StringRef opcode, const llvm::MCInstrInfo& opcodes) {
    static const llvm::StringMap<unsigned> numbers = [&] {
        llvm::StringMap<unsigned> all;
        for (unsigned number = 0; number < opcodes.getNumOpcodes(); ++number)
            if (opcodes.getName(number).starts_with("V_"))
                all[opcodes.getName(number)] = number;
        return all;
    }();
    const auto found = numbers.find(opcode);
    return found == numbers.end() ? nullptr : &opcodes.get(found->second);
}

/// Makes fields of them. Any beyond the names have to be 0.
void nameNumbers(Instruction& instruction, llvm::ArrayRef<Operand> numbers, llvm::ArrayRef<StringRef> names) {
    for (const auto [index, number] : llvm::enumerate(numbers))
        instruction.set(index < names.size() ? names[index] : "modifier", number.value);
}

void takeTrailing(Instruction& instruction, Operands& numbers, llvm::ArrayRef<StringRef> names) {
    if (numbers.size() < names.size())
        throw Unsupported(instruction.opcode + " with these operands");
    nameNumbers(instruction, llvm::ArrayRef(numbers).take_back(names.size()), names);
    numbers.truncate(numbers.size() - names.size());
}

void applyModifiers(Instruction& instruction, llvm::ArrayRef<std::int64_t> modifiers) {
    const StringRef name = instruction.name;
    const bool mixes = name.contains("_mix");
    const bool isPacked = name.starts_with("v_pk_") || name.starts_with("v_wmma") ||
                          instruction.opcode == instruction.opcode.upper();
    std::array<std::int64_t, 4> bits{};
    for (const auto [index, modifier] : llvm::enumerate(modifiers)) {
        for (const auto [bit, all] : llvm::enumerate(bits))
            all |= (modifier >> bit & 1) << index;
        if (isPacked && !mixes)
            continue;
        Operand& source = instruction.operands[instruction.results + index];
        // Up to LLVM 20, one bit stands for both; the operand's type tells which is meant.
        source.negates = (modifier & 1) != 0;
        source.signExtends = (modifier & 0x11) != 0;
        source.takesMagnitude = (modifier & 2) != 0;
    }
    if (isPacked && !mixes) {
        instruction.set("neg_lo", bits[0]);
        instruction.set("neg_hi", bits[1]);
    }
    if (isPacked || mixes)
        instruction.set("op_sel_hi", bits[3]);
    instruction.set("op_sel", bits[2] | (isPacked || mixes ? 0 : (bits[3] & 1) << modifiers.size()));
}

void nameAluNumbers(Instruction& instruction, Operands numbers, std::size_t sources) {
    const StringRef opcode = instruction.opcode;
    if (opcode.contains("_dpp8")) {
        takeTrailing(instruction, numbers, {"dpp8", "fi"});
        instruction.fields.back().value &= 2; // as encoded
    } else if (opcode.contains_insensitive("_dpp")) {
        takeTrailing(instruction, numbers, {"dpp_ctrl", "row_mask", "bank_mask", "bound_ctrl"});
    } else if (opcode.contains("_sdwa")) {
        takeTrailing(instruction, numbers,
                     llvm::ArrayRef<StringRef>({"src0_sel", "src1_sel"}).take_front(sources));
        if (!opcode.starts_with("V_CMP"))
            takeTrailing(instruction, numbers, {"dst_sel", "dst_unused"});
    }
    if (opcode.contains("BITOP3"))
        nameNumbers(instruction, numbers, {"bitop3"});
    else if (opcode.contains("MFMA"))
        nameNumbers(instruction, numbers, {"cbsz", "abid", "blgp"});
    else if (opcode.contains("WMMA"))
        nameNumbers(instruction, llvm::ArrayRef(numbers).take_front(opcode.contains("_IU")), {"clamp"});
    else if (opcode == opcode.upper()) // packed ones repeat their sources' modifiers
        nameNumbers(instruction, llvm::ArrayRef(numbers).take_front(), {"clamp"});
    else
        nameNumbers(instruction, numbers, {"clamp", "omod"});
}

void arrangeVectorAlu(Instruction& instruction, const Subtarget& subtarget) {
    const llvm::MCInstrDesc* description = describe(instruction.opcode, *subtarget.opcodes);
    if (!description || description->getNumOperands() != instruction.operands.size())
        throw Unsupported(instruction.opcode + " with operands that the linked LLVM does not know");
    static const unsigned modifierType =
        describe("V_ADD_F32_e64", *subtarget.opcodes)->operands()[1].OperandType;
    const Operands all = std::exchange(instruction.operands, {});
    Operands numbers;
    llvm::SmallVector<std::int64_t, 4> modifiers;
    bool hasModifiers = false;
    for (std::int64_t modifier = 0;
         const auto [index, operand, info] : llvm::enumerate(all, description->operands())) {
        const bool isTied = description->getOperandConstraint(index, llvm::MCOI::TIED_TO) == 0;
        const bool isOld = index == instruction.results && instruction.opcode.contains_insensitive("_dpp");
        if (isTied)
            instruction.tied = operand;
        if (index < instruction.results) {
            instruction.operands.push_back(operand);
        } else if (info.OperandType == modifierType) {
            modifier = operand.value;
            hasModifiers = true;
        } else if (info.RegClass < 0 && info.OperandType < llvm::MCOI::OPERAND_FIRST_TARGET) {
            numbers.push_back(operand);
        } else if (!isTied || (!isOld && numbers.empty())) {
            instruction.operands.push_back(operand);
            modifiers.push_back(std::exchange(modifier, 0));
        }
    }
    if (hasModifiers)
        applyModifiers(instruction, modifiers);
    nameAluNumbers(instruction, std::move(numbers), modifiers.size() > 1 ? 2 : 1);
}

/// "V_DUAL_FMAC_F32_e32_X_MOV_B32_e32_gfx11" has both results, and then the sources of each.
void arrangeDual(Instruction& instruction) {
    const auto [first, second] = instruction.opcode.substr(std::strlen("V_DUAL_")).split("_X_");
    const auto sources = llvm::ArrayRef(instruction.operands).drop_front(instruction.results);
    const std::size_t firstCount =
        2 - first.starts_with("MOV") + (first.starts_with("FMA") || first.starts_with("DOT"));
    if (instruction.results != 2 || sources.size() <= firstCount)
        throw Unsupported(instruction.opcode + " with these operands");
    for (const auto [index, opcode] : llvm::enumerate(std::array{first, second})) {
        Instruction& each = instruction.pair.emplace_back(Instruction{.opcode = instruction.opcode,
                                                                      .name = "v_" + nameOfOpcode(opcode),
                                                                      .operands = {instruction[index]},
                                                                      .results = 1});
        llvm::append_range(each.operands,
                           index == 0 ? sources.take_front(firstCount) : sources.drop_front(firstCount));
    }
    instruction.name = "v_dual";
}

/// Splits off the numbers that follow the last register.
Operands takeNumbers(Instruction& instruction, std::size_t registers) {
    Operands& operands = instruction.operands;
    if (instruction.results == 1 && operands.size() > registers && operands.back().isRegister())
        instruction.tied = operands.pop_back_val();
    if (operands.size() < registers)
        throw Unsupported(instruction.opcode + " with these operands");
    Operands numbers(operands.begin() + registers, operands.end());
    operands.truncate(registers);
    return numbers;
}

std::size_t leadingRegisters(const Instruction& instruction) {
    return llvm::find_if(instruction.operands,
                         [](const Operand& each) { return each.kind == Operand::Kind::Integer; }) -
           instruction.operands.begin();
}

bool consumeWord(std::string& name, StringRef word) {
    const std::size_t at = (name + '_').find((word + "_").str());
    if (at != std::string::npos)
        name.erase(at, word.size());
    return at != std::string::npos;
}

void arrangeFlat(Instruction& instruction) {
    std::string& name = instruction.name;
    const bool isScratch = name.starts_with("scratch");
    const bool hasBoth = consumeWord(name, "_svs");
    const bool hasScalar = consumeWord(name, "_saddr") || hasBoth;
    const bool hasVector = !consumeWord(name, "_st") && (!isScratch || !hasScalar || hasBoth);
    const bool hasData = !name.contains("_load");
    consumeWord(name, "_agpr");
    consumeWord(name, "_rtn");
    nameNumbers(instruction, takeNumbers(instruction, instruction.results + hasScalar + hasVector + hasData),
                {"offset", "cpol"});
    Operands given(llvm::reverse(llvm::drop_begin(instruction.operands, instruction.results)));
    const auto next = [&](bool isThere) { return isThere ? given.pop_back_val() : Operand(); };
    Operand scalar = next(hasScalar && !isScratch && !hasData);
    Operand data = next(hasData && isScratch);
    const Operand vector = next(hasVector);
    data = hasData && !isScratch ? next(true) : data;
    scalar = given.empty() ? scalar : next(true);
    instruction.operands.truncate(instruction.results);
    instruction.operands.push_back(vector);
    if (hasData)
        instruction.operands.push_back(data);
    if (!name.starts_with("flat"))
        instruction.operands.push_back(scalar);
}

void arrangeBuffer(Instruction& instruction) {
    std::string& name = instruction.name;
    const bool hasBoth = consumeWord(name, "_bothen");
    const bool hasOffset = consumeWord(name, "_offen") || hasBoth;
    const bool hasIndex = consumeWord(name, "_idxen") || hasBoth;
    const bool returns = consumeWord(name, "_rtn");
    if (!consumeWord(name, "_offset") && !hasOffset && !hasIndex)
        return;
    for (const StringRef word : {"_vbuffer", "_exact", "_agpr"})
        consumeWord(name, word);
    const Operands numbers = takeNumbers(instruction, 3 + returns + (hasOffset || hasIndex));
    nameNumbers(instruction, numbers, {"offset", name.starts_with("t") ? "format" : "cpol", "swz"});
    if (returns)
        instruction.tied = instruction.operands[1];
    instruction.operands.erase(instruction.operands.begin() + 1, instruction.operands.begin() + 1 + returns);
    if (!hasOffset && !hasIndex)
        instruction.operands.insert(instruction.operands.begin() + 1, Operand());
    instruction.set("offen", hasOffset);
    instruction.set("idxen", hasIndex);
    instruction.set("glc", returns);
}

void arrangeScalarLoad(Instruction& instruction) {
    const bool hasOffset = consumeWord(instruction.name, "_imm");
    const bool hasRegister = consumeWord(instruction.name, "_sgpr");
    nameNumbers(instruction, takeNumbers(instruction, 2 + hasRegister),
                {hasOffset ? "offset" : "cpol", "cpol"});
    if (!hasRegister)
        instruction.operands.emplace_back();
}

void arrangeImage(Instruction& instruction, const Subtarget& subtarget) {
    std::string& name = instruction.name;
    name.resize(std::min(name.size(), name.find("_v")));
    Operands numbers = takeNumbers(instruction, leadingRegisters(instruction));
    const bool isAtomic = name.contains("atomic");
    if (isAtomic && instruction.results == 1) {
        instruction.tied = instruction[1];
        instruction.operands.erase(instruction.operands.begin() + 1);
        instruction.set("glc", 1);
    }
    if (subtarget.generation >= 10) {
        const bool hasUnorm =
            subtarget.generation < 12 ||
            !(isAtomic || name.contains("load") || name.contains("store") || name.contains("resinfo"));
        return nameNumbers(instruction, numbers,
                           {"dmask", "dim", hasUnorm ? "unorm" : "cpol", hasUnorm ? "cpol" : "r128",
                            hasUnorm ? "r128" : "a16", hasUnorm ? "a16" : "d16"});
    }
    if (!isAtomic && !name.contains("_get_"))
        takeTrailing(instruction, numbers, {"d16"});
    takeTrailing(instruction, numbers, {"da"});
    nameNumbers(instruction, numbers, {"dmask", "unorm", "cpol"});
}

void arrangeLds(Instruction& instruction) {
    consumeWord(instruction.name, "_agpr");
    const Operands numbers = takeNumbers(instruction, leadingRegisters(instruction));
    if (numbers.size() == 3)
        nameNumbers(instruction, numbers, {"offset0", "offset1", "gds"});
    else
        nameNumbers(instruction, numbers, {"offset", "gds"});
}

} // namespace

void arrangeMirOperands(Instruction& instruction, const Subtarget& subtarget) {
    const StringRef name = instruction.name;
    const auto startsWithAny = [&](std::initializer_list<StringRef> starts) {
        return llvm::any_of(starts, [&](StringRef start) { return name.starts_with(start); });
    };
    const bool accesses = name.contains("_load") || name.contains("_store") || name.contains("_atomic");
    if (name.starts_with("v_dual_"))
        arrangeDual(instruction);
    else if (name.starts_with("v_") && !name.starts_with("v_indirect"))
        arrangeVectorAlu(instruction, subtarget);
    else if (accesses && startsWithAny({"global_", "flat_", "scratch_"}))
        arrangeFlat(instruction);
    else if (accesses && startsWithAny({"buffer_", "tbuffer_"}))
        arrangeBuffer(instruction);
    else if (startsWithAny({"s_load_", "s_buffer_load_"}))
        arrangeScalarLoad(instruction);
    else if (name.starts_with("image_"))
        arrangeImage(instruction, subtarget);
    else if (name.starts_with("ds_"))
        arrangeLds(instruction);
}

} // namespace lanescope::exec::machine
