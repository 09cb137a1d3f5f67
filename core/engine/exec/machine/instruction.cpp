#include "core/engine/exec/machine/instruction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

struct Bank {
    StringRef inMir;
    StringRef inAssembly;
    Slot first;
    unsigned count;
};
constexpr std::array banks{
    Bank{"vgpr", "v", slots::firstVgpr, 256}, Bank{"sgpr", "s", slots::firstSgpr, slots::vcc},
    Bank{"agpr", "a", slots::firstAgpr, 256}, Bank{"ttmp", "ttmp", slots::firstTtmp, 16}};

std::optional<Operand> numberedRegister(StringRef name, const Bank& bank) {
    if (!name.consume_front(bank.inMir) && !name.consume_front(bank.inAssembly))
        return std::nullopt;
    Operand operand{.kind = Operand::Kind::Register,
                    .bank = bank.first >= slots::firstVgpr ? Operand::Bank::Vector : Operand::Bank::Scalar};
    if (name.consume_back("_lo16") || name.consume_back(".l"))
        operand.half = Operand::Half::Low;
    else if (name.consume_back("_hi16") || name.consume_back(".h"))
        operand.half = Operand::Half::High;
    const bool isRange = name.consume_front("[") && name.consume_back("]");
    unsigned first = 0;
    if (name.consumeInteger(10, first))
        return std::nullopt;
    unsigned last = first + name.count(bank.inMir);
    const bool isWellFormed = isRange ? name.consume_front(":") && llvm::to_integer(name, last, 10)
                                      : name.empty() || name.starts_with("_");
    if (!isWellFormed || last < first || last >= bank.count)
        return std::nullopt;
    operand.slot = bank.first + static_cast<int>(first);
    operand.dwords = static_cast<int>(last - first + 1);
    return operand;
}

std::optional<Operand> specialRegister(StringRef name) {
    static const llvm::StringMap<std::pair<Slot, int>> named{{"vcc", {slots::vcc, 2}},
                                                             {"exec", {slots::exec, 2}},
                                                             {"scc", {slots::scc, 1}},
                                                             {"src_scc", {slots::scc, 1}},
                                                             {"m0", {slots::m0, 1}},
                                                             {"mode", {slots::mode, 1}},
                                                             {"flat_scr", {slots::flatScratch, 2}},
                                                             {"flat_scratch", {slots::flatScratch, 2}},
                                                             {"src_shared_base", {slots::sharedBase, 2}},
                                                             {"src_private_base", {slots::privateBase, 2}},
                                                             {"sp_reg", {slots::pendingStackPointer, 1}},
                                                             {"fp_reg", {slots::unused, 1}},
                                                             {"private_rsrc_reg", {slots::unused, 4}}};
    if (llvm::is_contained({"null", "off", "noreg", "sgpr_null", "sgpr_null64"}, name))
        return Operand();
    const bool isLow = name.consume_back("_lo");
    const bool isHigh = name.consume_back("_hi");
    const auto found = named.find(name);
    if (found == named.end())
        return std::nullopt;
    const Operand whole{
        .kind = Operand::Kind::Register, .slot = found->second.first, .dwords = found->second.second};
    return isLow || isHigh ? whole.part(isHigh) : whole;
}

} // namespace

Operand Operand::part(int first, int count) const {
    Operand result = *this;
    result.dwords = count;
    if (isRegister() && (first < 0 || first + count > dwords))
        throw Unsupported("a register of another size than " + text);
    if (isRegister())
        result.slot += first;
    else if (kind == Kind::Integer)
        result.value = value >> std::min(32 * first, 63);
    else if (kind == Kind::Symbol && half == Half::Both && count == 1)
        result.half = first == 0 ? Half::Low : Half::High;
    return result;
}

std::optional<Operand> physicalRegister(StringRef name) {
    std::optional<Operand> found;
    for (const Bank& bank : banks)
        if (!found)
            found = numberedRegister(name, bank);
    if (!found)
        found = specialRegister(name);
    if (found)
        found->text = name;
    return found;
}

std::optional<std::int64_t> Instruction::find(StringRef fieldName) const {
    for (const Field& each : fields)
        if (each.name == fieldName) {
            each.isRead = true;
            return each.value;
        }
    return std::nullopt;
}

const Operand& Instruction::operator[](std::size_t index) const {
    if (index >= operands.size())
        throw Unsupported(opcode + " with these operands");
    return operands[index];
}

} // namespace lanescope::exec::machine
