// The ALU instructions of the table, with all that their encodings add: modifiers, halves, SDWA, DPP, and
// packed and dual issue.
#include "core/engine/exec/machine/builder.h"

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;
using Sources = std::array<Ref, 4>;

constexpr std::int64_t wholeDword = 6;
/// The offset and the width of an SDWA selector.
std::pair<int, int> fieldOf(std::int64_t selector) {
    const int index = static_cast<int>(selector);
    return index < 4 ? std::pair(8 * index, 8) : std::pair(16 * (index % 2), 16);
}

Ref applySign(Builder& builder, Ref value, int bits, bool takesMagnitude, bool negates) {
    if (!takesMagnitude && !negates)
        return value;
    return builder.compute(lanewise([](In x) { return (x.a & ~x.b) ^ x.c; }),
                           {value, builder.constant(takesMagnitude ? signBit(bits) : 0),
                            builder.constant(negates ? signBit(bits) : 0)});
}

Op& computeOperation(Builder& builder, const Operation& operation, Ref result, const Sources& sources) {
    Op& op = builder.computeInto(result, operation.formula, sources,
                                 bitsOfType(operation.results.front(), builder.subtarget));
    for (const auto [bits, type] : llvm::zip(op.sourceRealBits, operation.sources))
        op.hasReals |= (bits = realBitsOfType(type)) != 0;
    op.resultRealBits = realBitsOfType(operation.results.front());
    op.hasReals |= op.resultRealBits != 0;
    return op;
}

Ref applyOutputModifiers(Builder& builder, const Instruction& instruction, Ref value, char type) {
    const auto bits = static_cast<std::uint8_t>(realBitsOfType(type));
    if (bits == 0)
        return value;
    const std::string suffix = "_f" + std::to_string(bits);
    if (const std::int64_t omod = instruction.field("omod"); omod != 0)
        value = builder.compute("v_mul" + suffix,
                                {value, builder.constant(fromDouble(std::array{1.0, 2.0, 4.0, 0.5}[omod % 4],
                                                                    {Scalar::Kind::Ieee, bits}))});
    return instruction.field("clamp") != 0 ? builder.compute("v_clamp" + suffix, {value}) : value;
}

const Operation* findOperation(const Instruction& instruction, const std::string& name) {
    const OperationTable& table = OperationTable::instance();
    const Operation* operation = table.find(name);
    if (operation && realBitsOfType(operation->results.front()) == 0 && instruction.field("clamp") != 0 &&
        operation->results != "m")
        return table.find(name + "_clamp");
    return operation;
}

class AluLowering {
public:
    AluLowering(Builder& builder, const Instruction& instruction, const Operation& operation)
        : builder_(builder), instruction_(instruction), operation_(operation), name_(instruction.name) {
        std::size_t next = 0;
        const bool omitsMask = name_.starts_with("v_cmpx") && builder.subtarget.generation >= 10;
        for (const char type : operation.results) {
            const bool isNamed =
                instruction.results == none ? type != 'c' : std::cmp_less(next, instruction.results);
            if (omitsMask)
                results_.push_back(builder.implied("exec"));
            else
                results_.push_back(isNamed ? instruction[next++]
                                           : builder.implied(type == 'c' ? "scc" : "vcc"));
        }
        for (const char type : operation.sources) {
            if (type != 'c' && next < instruction.operands.size())
                sources_.push_back(instruction[next++]);
            else if (type == 'c' || type == 'm')
                sources_.push_back(builder.implied(type == 'c' ? "scc" : "vcc"));
            else
                sources_.push_back(results_.front());
        }
        if (next < instruction.operands.size())
            throw Unsupported(instruction.opcode + " with these operands");
    }

    /// With `substitute`, the first result goes there.
    void lower(std::optional<Ref> substitute = std::nullopt) {
        const char type = operation_.results.front();
        const bool isDpp = instruction_.find("dpp_ctrl") || instruction_.find("dpp8");
        const bool isPartial = bitsOfType(type, builder_.subtarget) == 16 ||
                               instruction_.find("dst_sel").value_or(wholeDword) != wholeDword;
        instruction_.field("dst_unused");
        Sources sources;
        for (std::size_t index = 0; index < sources_.size(); ++index)
            sources[index] =
                builder_.read(sources_[index], isSelected(index) ? 'i' : operation_.sources[index]);
        if (isDpp || isPartial)
            builder_.copyTied(instruction_);
        if (isDpp)
            sources[0] = readThroughDpp(builder_, instruction_, sources[0]);
        for (std::size_t index = 0; index < sources_.size(); ++index)
            sources[index] = modified(sources[index], index);
        if (const auto constant = constantOperand())
            sources[sources_.size()] = builder_.constant(*constant);
        const bool isModified =
            realBitsOfType(type) != 0 && (instruction_.field("clamp") | instruction_.field("omod")) != 0;
        const bool isDirect = !isPartial && !isModified;
        const Ref flag =
            results_.size() > 1 ? builder_.destination(results_[1], operation_.results[1]) : Ref();
        const Ref result =
            substitute.value_or(isDirect ? builder_.destination(results_[0], type) : builder_.temporary());
        Op& op = computeOperation(builder_, operation_, result, sources);
        op.flag = flag;
        op.flagFormula =
            results_.size() > 1 && results_[1].kind != Operand::Kind::Null ? operation_.flag : Formula();
        if (!isDirect)
            writeResult(applyOutputModifiers(builder_, instruction_, result, type), type);
        if (name_.starts_with("v_cmpx") && results_[0].slot != slots::exec)
            builder_.write(builder_.implied("exec"), builder_.read(results_[0], 'w'), 'w');
    }

    /// Both halves, each as the operation of that width would compute it.
    void lowerPacked() {
        const char type = operation_.results.front();
        const int bits = bitsOfType(type, builder_.subtarget);
        const std::int64_t highsForHigh = instruction_.find("op_sel_hi").value_or(7);
        std::array<Ref, 2> halves;
        for (const auto [isHigh, half] : llvm::enumerate(halves)) {
            Sources sources;
            for (const auto [index, operand] : llvm::enumerate(sources_)) {
                const bool takesHigh =
                    isHigh != 0 ? hasLane(highsForHigh, index) : instruction_.bit("op_sel", index);
                sources[index] =
                    applySign(builder_, halfOf(operand, takesHigh, operation_.sources[index]), bits, false,
                              instruction_.bit(isHigh != 0 ? "neg_hi" : "neg_lo", index));
            }
            half = applyOutputModifiers(
                builder_, instruction_,
                computeOperation(builder_, operation_, builder_.temporary(), sources).result, type);
        }
        builder_.computeInto(builder_.destination(results_[0], bits == 16 ? 'i' : 'l'),
                             lanewise([](In x) { return x.a | x.b << x.c; }),
                             {halves[0], halves[1], builder_.constant(bits)});
    }

private:
    std::int64_t selectorOf(std::size_t index) const {
        return index > 1 ? wholeDword
                         : instruction_.find(index == 0 ? "src0_sel" : "src1_sel").value_or(wholeDword);
    }
    bool takesHighHalf(std::size_t index) const {
        return bitsOfType(operation_.sources[index], builder_.subtarget) == 16 &&
               instruction_.bit("op_sel", index) && sources_[index].half == Operand::Half::Both &&
               sources_[index].isRegister();
    }
    bool isSelected(std::size_t index) const {
        return selectorOf(index) != wholeDword || takesHighHalf(index);
    }

    Ref modified(Ref value, std::size_t index) {
        const Operand& operand = sources_[index];
        const char type = operation_.sources[index];
        const int bits = bitsOfType(type, builder_.subtarget);
        // SDWA's integers have a sign extension where floats have a negation.
        const bool isInteger = instruction_.find("src0_sel") && realBitsOfType(type) == 0 &&
                               !name_.contains("cndmask") && (!name_.contains("class") || index != 0);
        if (isSelected(index)) {
            const auto [offset, width] =
                takesHighHalf(index) ? std::pair(16, 16) : fieldOf(selectorOf(index));
            const bool isSigned = operand.signExtends && (isInteger || !operand.negates);
            value = builder_.compute(
                OperationTable::instance().find(isSigned ? "v_bfe_i32" : "v_bfe_u32")->formula,
                {value, builder_.constant(offset), builder_.constant(width)}, bits);
        } else if (!operand.isRegister() && name_.starts_with("s_") && name_.contains("k_i32")) {
            return builder_.constant(i16(operand.value) & maskOfWidth(32));
        } else if (!operand.isRegister() && name_.starts_with("s_cmpk")) {
            return builder_.constant((name_.ends_with("i32") ? i16(operand.value) : operand.value & 0xffff) &
                                     maskOfWidth(32));
        }
        if (type == 'p' || (type == 'f' && name_.starts_with("v_dot")))
            return builder_.compute(
                "v_xor_b32",
                {value, builder_.constant(Word{instruction_.bit("neg_lo", index)} << (type == 'p' ? 15 : 31) |
                                          Word{instruction_.bit("neg_hi", index) && type == 'p'} << 31)});
        return applySign(builder_, value, bits, operand.takesMagnitude, operand.negates && !isInteger);
    }

    std::optional<Word> constantOperand() const {
        if (name_.starts_with("v_bitop3"))
            return instruction_.field("bitop3");
        if (name_.starts_with("v_dot") && instruction_.find("op_sel_hi").value_or(3) % 4 != 3 &&
            sources_[0].isRegister() && sources_[1].isRegister())
            throw Unsupported(instruction_.opcode + " with op_sel_hi");
        if (name_.starts_with("v_dot") && name_.contains("_iu"))
            return operation_.constant.value_or(0) | (instruction_.field("neg_lo") & 3) << 8;
        return operation_.constant;
    }

    Ref halfOf(const Operand& operand, bool isHigh, char type) {
        if (bitsOfType(type, builder_.subtarget) == 32)
            return operand.kind == Operand::Kind::Real && isHigh ? Ref()
                                                                 : builder_.read(operand.part(isHigh), type);
        return builder_.compute("v_bfe_u32", {builder_.read(operand, type == 'h' ? 'p' : 'i'),
                                              builder_.constant(isHigh ? 16 : 0), builder_.constant(16)});
    }

    /// Of 16-bit instructions, gfx8 and the old ones of gfx9 clear the other half.
    bool clearsHighHalf() const {
        const int generation = builder_.subtarget.generation;
        const bool isNew =
            (operation_.sources.size() == 3 && !name_.contains("legacy") && !name_.contains("mac")) ||
            llvm::is_contained({"v_add_i16", "v_sub_i16"}, name_);
        return name_.starts_with("s_") || name_.starts_with("v_s_") || generation == 8 ||
               (generation == 9 && !isNew);
    }

    void writeResult(Ref value, char type) {
        const Operand& result = results_.front();
        if (const auto selector = instruction_.find("dst_sel"); selector && *selector != wholeDword) {
            const auto [offset, bits] = fieldOf(*selector);
            const std::int64_t unused = instruction_.field("dst_unused");
            if (unused == 2)
                return builder_.writeField(result, value, offset, bits);
            const Ref field = builder_.compute(unused == 1 ? "v_bfe_i32" : "v_bfe_u32",
                                               {value, Ref(), builder_.constant(bits)});
            return builder_.write(result,
                                  builder_.compute("v_lshlrev_b32", {builder_.constant(offset), field}));
        }
        if (bitsOfType(type, builder_.subtarget) != 16 || result.half != Operand::Half::Both ||
            instruction_.find("dst_sel")) {
            instruction_.field("op_sel");
            return builder_.write(result, value, type);
        }
        const bool isHigh = instruction_.bit("op_sel", sources_.size());
        if (!isHigh && clearsHighHalf())
            return builder_.write(result, value);
        builder_.writeField(result, value, isHigh ? 16 : 0, 16);
    }

    Builder& builder_;
    const Instruction& instruction_;
    const Operation& operation_;
    StringRef name_;
    llvm::SmallVector<Operand, 2> results_;
    llvm::SmallVector<Operand, 4> sources_;
};

/// Both read their sources before either writes.
void lowerDual(Builder& builder, const Instruction& instruction) {
    const Ref first = builder.temporary();
    for (const auto [index, each] : llvm::enumerate(instruction.pair)) {
        const Operation* operation = findOperation(each, each.name);
        if (!operation)
            throw Unsupported(each.opcode);
        AluLowering(builder, each, *operation).lower(index == 0 ? std::optional(first) : std::nullopt);
    }
    builder.write(instruction.pair[0][0], first);
}

/// A float product and sum, whose sources may each be a half, and so may its result.
void lowerMixed(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    Sources sources;
    for (std::size_t index = 0; index < 3; ++index) {
        Operand operand = instruction[1 + index];
        const bool isHalf = instruction.bit("op_sel_hi", index);
        if (instruction.bit("op_sel", index) && isHalf)
            operand.half = Operand::Half::High;
        const Ref value = builder.read(operand, isHalf ? 'h' : 'f');
        sources[index] = applySign(builder, isHalf ? builder.compute("v_cvt_f32_f16", {value}) : value, 32,
                                   operand.takesMagnitude, operand.negates);
    }
    const Operation& operation =
        *OperationTable::instance().find(name.starts_with("v_mad") ? "v_mad_f32" : "v_fma_f32");
    const Ref result = applyOutputModifiers(
        builder, instruction, computeOperation(builder, operation, builder.temporary(), sources).result, 'f');
    if (name.ends_with("f32"))
        return builder.write(instruction[0], result, 'f');
    const Ref half = builder.compute("v_cvt_f16_f32", {result});
    builder.copyTied(instruction);
    builder.writeField(instruction[0], half,
                       name.contains("mixhi") || instruction[0].half == Operand::Half::High ? 16 : 0, 16);
}

void lowerPackedMove(Builder& builder, const Instruction& instruction) {
    instruction.field("op_sel_hi");
    const auto dword = [&](std::size_t index) {
        return builder.read(instruction[1 + index].part(instruction.bit("op_sel", index)));
    };
    builder.computeInto(builder.destination(instruction[0], 'l'),
                        lanewise([](In x) { return x.a | x.b << 32; }), {dword(0), dword(1)});
}

} // namespace

bool lowerArithmetic(Builder& builder, const Instruction& instruction) {
    const StringRef name = instruction.name;
    if (name == "v_dual") {
        lowerDual(builder, instruction);
    } else if ((name.starts_with("v_fma_mix") || name.starts_with("v_mad_mix")) && !name.contains("bf16")) {
        lowerMixed(builder, instruction);
    } else if (name == "v_pk_mov_b32") {
        lowerPackedMove(builder, instruction);
    } else if (name.starts_with("v_pk_")) {
        const Operation* operation = findOperation(instruction, "v_" + name.substr(5).str());
        if (operation)
            AluLowering(builder, instruction, *operation).lowerPacked();
        return operation != nullptr;
    } else {
        const Operation* operation = findOperation(
            instruction, name.starts_with("v_cmpx") ? "v_cmp" + name.substr(6).str() : name.str());
        if (operation)
            AluLowering(builder, instruction, *operation).lower();
        return operation != nullptr;
    }
    return true;
}

} // namespace lanescope::exec::machine
