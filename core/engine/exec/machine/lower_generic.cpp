// GlobalISel's generic instructions, as the legalizer leaves them. A value lies in its dwords as in memory.
#include "core/engine/exec/machine/memory_operations.h"
#include "core/engine/exec/machine/readers.h"

#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace lanescope::exec::machine {
namespace {

using llvm::StringRef;

int bitsOf(const Operand& operand) {
    return operand.elementBits == 0 ? 32 * operand.dwords : operand.elementBits * operand.elements;
}
int elementBitsOf(const Operand& operand) {
    return bitsOf(operand) / operand.elements;
}

/// They take the width of their operands for `In::d`.
const Formula* integerFormula(StringRef name) {
    static constexpr auto sa = [](In x) { return signedOf(x.a, static_cast<int>(x.d)); };
    static constexpr auto sb = [](In x) { return signedOf(x.b, static_cast<int>(x.d)); };
    const Formula same = laneByLane([](In x) { return x.a; });
    const Formula product = laneByLane([](In x) { return x.a * x.b; });
    const Formula sum = laneByLane([](In x) { return x.a + x.b + x.c; });
    const Formula difference = laneByLane([](In x) { return x.a - x.b - x.c; });
    static const llvm::StringMap<Formula> formulas{
        {"add", sum},
        {"ptr_add", sum},
        {"uaddo", sum},
        {"uadde", sum},
        {"sub", difference},
        {"usubo", difference},
        {"usube", difference},
        {"mul", product},
        {"amdgpu_s_mul_u64_u32", product},
        {"amdgpu_s_mul_i64_i32", product},
        {"trunc", same},
        {"zext", same},
        {"anyext", same},
        {"ptrtoint", same},
        {"inttoptr", same},
        {"sext", laneByLane([](In x) { return sa(x); })},
        {"sext_inreg", laneByLane([](In x) { return signedOf(x.a, static_cast<int>(x.b)); })},
        {"and", laneByLane([](In x) { return x.a & x.b; })},
        {"ptrmask", laneByLane([](In x) { return x.a & x.b; })},
        {"or", laneByLane([](In x) { return x.a | x.b; })},
        {"xor", laneByLane([](In x) { return x.a ^ x.b; })},
        {"shl", laneByLane([](In x) { return x.a << x.b % x.d; })},
        {"lshr", laneByLane([](In x) { return x.a >> x.b % x.d; })},
        {"ashr", laneByLane([](In x) { return sa(x) >> x.b % x.d; })},
        {"fshr",
         laneByLane([](In x) { return x.c % x.d == 0 ? x.b : x.b >> x.c % x.d | x.a << (x.d - x.c % x.d); })},
        {"umin", laneByLane([](In x) { return std::min(x.a, x.b); })},
        {"umax", laneByLane([](In x) { return std::max(x.a, x.b); })},
        {"smin", laneByLane([](In x) { return std::min(sa(x), sb(x)); })},
        {"smax", laneByLane([](In x) { return std::max(sa(x), sb(x)); })},
        {"abs", laneByLane([](In x) { return sa(x) < 0 ? -x.a : x.a; })},
        {"ubfx", laneByLane([](In x) { return bitField(x.a, x.b % x.d, x.c, false); })},
        {"sbfx", laneByLane([](In x) { return bitField(sa(x), x.b % x.d, x.c, true); })},
        {"ctpop", laneByLane([](In x) { return std::popcount(x.a); })},
        {"amdgpu_ffbh_u32", laneByLane([](In x) { return leadingZeros(x.a, static_cast<int>(x.d)); })},
        {"ctlz_zero_undef", laneByLane([](In x) { return leadingZeros(x.a, static_cast<int>(x.d)); })},
        {"amdgpu_ffbl_b32", laneByLane([](In x) { return trailingZeros(x.a); })},
        {"cttz_zero_undef", laneByLane([](In x) { return trailingZeros(x.a); })},
        {"bitreverse", laneByLane([](In x) { return llvm::reverseBits(x.a) >> (64 - x.d); })},
        {"bswap", laneByLane([](In x) { return std::byteswap(x.a) >> (64 - x.d); })},
        {"fneg", laneByLane([](In x) { return x.a ^ signBit(static_cast<int>(x.d)); })},
        {"fabs", laneByLane([](In x) { return magnitudeOf(x.a, static_cast<int>(x.d)); })},
        {"select", laneByLane([](In x) { return (x.a & 1) != 0 ? x.b : x.c; })}};
    const auto found = formulas.find(name);
    return found == formulas.end() ? nullptr : &found->second;
}

/// The table's name, with "#" for the width of the first source and "@" for that of the result.
StringRef instructionFor(StringRef name) {
    static const llvm::StringMap<StringRef> names{{"fadd", "v_add_f#"},
                                                  {"fsub", "v_sub_f#"},
                                                  {"fmul", "v_mul_f#"},
                                                  {"fma", "v_fma_f#"},
                                                  {"fmad", "v_mad_f#"},
                                                  {"fminnum", "v_min_f#"},
                                                  {"fmaxnum", "v_max_f#"},
                                                  {"fminnum_ieee", "v_min_f#"},
                                                  {"fmaxnum_ieee", "v_max_f#"},
                                                  {"fminimumnum", "v_min_f#"},
                                                  {"fmaximumnum", "v_max_f#"},
                                                  {"fminimum", "v_minimum_f#"},
                                                  {"fmaximum", "v_maximum_f#"},
                                                  {"ffloor", "v_floor_f#"},
                                                  {"fceil", "v_ceil_f#"},
                                                  {"intrinsic_trunc", "v_trunc_f#"},
                                                  {"intrinsic_roundeven", "v_rndne_f#"},
                                                  {"fldexp", "v_ldexp_f#"},
                                                  {"fcanonicalize", "v_canonicalize_f#"},
                                                  {"fpext", "v_cvt_f@_f#"},
                                                  {"fptrunc", "v_cvt_f@_f#"},
                                                  {"sitofp", "v_cvt_f@_i#"},
                                                  {"uitofp", "v_cvt_f@_u#"},
                                                  {"fptosi", "v_cvt_i@_f#"},
                                                  {"fptoui", "v_cvt_u@_f#"},
                                                  {"umulh", "v_mul_hi_u#"},
                                                  {"smulh", "v_mul_hi_i#"},
                                                  {"is_fpclass", "v_cmp_class_f#"},
                                                  {"uaddsat", "v_add_u#_clamp"},
                                                  {"usubsat", "v_sub_u#_clamp"},
                                                  {"saddsat", "v_add_i#_clamp"},
                                                  {"ssubsat", "v_sub_i#_clamp"},
                                                  {"amdgpu_clamp", "v_clamp_f#"},
                                                  {"amdgpu_fmed3", "v_med3_f#"},
                                                  {"amdgpu_smed3", "v_med3_i#"},
                                                  {"amdgpu_umed3", "v_med3_u#"},
                                                  {"amdgpu_rcp_iflag", "v_rcp_f#"},
                                                  {"amdgpu_mad_u64_u32", "v_mad_u64_u32"},
                                                  {"amdgpu_mad_i64_i32", "v_mad_i64_i32"},
                                                  {"amdgpu_cvt_f32_ubyte0", "v_cvt_f32_ubyte0"},
                                                  {"amdgpu_cvt_f32_ubyte1", "v_cvt_f32_ubyte1"},
                                                  {"amdgpu_cvt_f32_ubyte2", "v_cvt_f32_ubyte2"},
                                                  {"amdgpu_cvt_f32_ubyte3", "v_cvt_f32_ubyte3"},
                                                  {"rcp", "v_rcp_f#"},
                                                  {"rsq", "v_rsq_f#"},
                                                  {"sqrt", "v_sqrt_f#"},
                                                  {"exp2", "v_exp_f#"},
                                                  {"log", "v_log_f#"},
                                                  {"sin", "v_sin_f#"},
                                                  {"cos", "v_cos_f#"},
                                                  {"fract", "v_fract_f#"},
                                                  {"fmed3", "v_med3_f#"},
                                                  {"class", "v_cmp_class_f#"},
                                                  {"perm", "v_perm_b32"},
                                                  {"frexp.mant", "v_frexp_mant_f#"},
                                                  {"frexp.exp", "v_frexp_exp_i@_f#"},
                                                  {"div.fmas", "v_div_fmas_f#"},
                                                  {"div.fixup", "v_div_fixup_f#"},
                                                  {"mul.u24", "v_mul_u32_u24"},
                                                  {"mul.i24", "v_mul_i32_i24"},
                                                  {"mulhi.u24", "v_mul_hi_u32_u24"},
                                                  {"mulhi.i24", "v_mul_hi_i32_i24"},
                                                  {"fmad.ftz", "v_mad_f#"},
                                                  {"fmul.legacy", "v_mul_legacy_f#"}};
    return names.lookup(name);
}

/// "intpred(ult)" gives "v_cmp_lt_u#", and "floatpred(ult)" gives "v_cmp_nge_f#".
std::string comparisonFor(StringRef predicate) {
    static const llvm::StringMap<StringRef> ofFloats{
        {"false", "f"}, {"one", "lg"},  {"ord", "o"},   {"uno", "u"},   {"ueq", "nlg"}, {"ugt", "nle"},
        {"uge", "nlt"}, {"ult", "nge"}, {"ule", "ngt"}, {"une", "neq"}, {"true", "tru"}};
    const StringRef word = predicate.split('(').second.drop_back();
    if (predicate.starts_with("float"))
        return ("v_cmp_" + (ofFloats.contains(word) ? ofFloats.lookup(word) : word.substr(1)) + "_f#").str();
    return ("v_cmp_" + word.take_back(2) + (word.starts_with("s") ? "_i64" : "_u64")).str();
}

class GenericLowering {
public:
    GenericLowering(Builder& builder, const Instruction& instruction)
        : builder_(builder), instruction_(instruction), name_(StringRef(instruction.name).substr(2)),
          sources_(llvm::ArrayRef(instruction.operands).drop_front(instruction.results)) {
        if (!sources_.empty() && sources_.front().text.starts_with("intrinsic(")) {
            intrinsic_ =
                std::exchange(sources_, sources_.drop_front()).front().text.split('@').second.drop_back();
            name_ = intrinsic_.split("amdgcn.").second;
        }
    }

    void lower() {
        if (!lowerShape() && !lowerAccess() && !lowerImageIntrinsic() && !lowerLaneOperation() &&
            !lowerElementwise())
            throw Unsupported(intrinsic_.empty() ? instruction_.opcode.str() : "@" + intrinsic_.str());
    }

private:
    /// Up to 64 bits, which lie in one dword or in whole ones.
    Ref bitsAt(const Operand& operand, int offset, int bits) {
        if (operand.bank == Operand::Bank::Mask)
            return builder_.read(operand, 'm');
        if (bits > 64 || (offset % 32 != 0 && offset % 32 + bits > 32))
            throw Unsupported(instruction_.opcode + " of this type");
        const Ref whole = builder_.read(operand.part(offset / 32, (bits + 31) / 32), bits > 32 ? 'l' : 'i');
        return builder_.compute(laneByLane([](In x) { return x.a >> x.b; }),
                                {whole, builder_.constant(offset % 32)}, bits);
    }
    void setBits(const Operand& operand, int offset, int bits, Ref value) {
        if (operand.bank == Operand::Bank::Mask)
            builder_.computeInto(builder_.destination(operand, 'm'), laneByLane([](In x) { return x.a; }),
                                 {value}, 1);
        else if (bits > 64 || (offset % 32 != 0 && offset % 32 + bits > 32))
            throw Unsupported(instruction_.opcode + " of this type");
        else if (bits < 32 && bits != bitsOf(operand))
            builder_.writeField(operand.part(offset / 32), value, offset % 32, bits);
        else
            builder_.write(operand.part(offset / 32, (bits + 31) / 32), value, bits > 32 ? 'l' : 'i');
    }
    void copyBits(const Operand& to, int toOffset, const Operand& from, int fromOffset, int bits) {
        const int piece = std::gcd(std::gcd(std::gcd(toOffset, fromOffset), bits), 32);
        for (int done = 0; done < bits; done += piece)
            setBits(to, toOffset + done, piece, bitsAt(from, fromOffset + done, piece));
    }
    Ref elementOf(const Operand& operand, int index) {
        if (!operand.isRegister())
            return builder_.read(operand, 'l');
        return bitsAt(operand, index % operand.elements * elementBitsOf(operand), elementBitsOf(operand));
    }

    bool lowerShape() {
        const auto isAny = [&](std::initializer_list<StringRef> names) {
            return llvm::is_contained(names, name_);
        };
        if (isAny({"constant", "fconstant", "frame_index", "global_value"})) {
            setBits(instruction_[0], 0, bitsOf(instruction_[0]),
                    builder_.compute(laneByLane([](In x) { return x.a; }),
                                     {builder_.read(instruction_[1], 'l')}, bitsOf(instruction_[0])));
        } else if (isAny({"bitcast", "freeze", "constant_fold_barrier", "assert_zext", "assert_sext",
                          "assert_align"}) ||
                   (name_ == "trunc" && instruction_[0].elements == 1)) {
            copyBits(instruction_[0], 0, instruction_[1], 0, bitsOf(instruction_[0]));
        } else if (isAny({"merge_values", "build_vector", "build_vector_trunc", "concat_vectors"})) {
            const int bits = bitsOf(instruction_[0]) / static_cast<int>(sources_.size());
            for (const auto [index, source] : llvm::enumerate(sources_))
                copyBits(instruction_[0], static_cast<int>(index) * bits, source, 0, bits);
        } else if (name_ == "unmerge_values") {
            for (int index = 0; index < instruction_.results; ++index)
                copyBits(instruction_[index], 0, sources_.front(), index * bitsOf(instruction_[0]),
                         bitsOf(instruction_[0]));
        } else if (name_ == "extract") {
            copyBits(instruction_[0], 0, instruction_[1], static_cast<int>(instruction_[2].value),
                     bitsOf(instruction_[0]));
        } else if (name_ == "insert") {
            builder_.copy(instruction_[0], instruction_[1]);
            copyBits(instruction_[0], static_cast<int>(instruction_[3].value), instruction_[2], 0,
                     bitsOf(instruction_[2]));
        } else if (name_ == "amdgpu_wave_address") {
            builder_.write(instruction_[0],
                           builder_.compute("s_lshr_b32", {builder_.read(instruction_[1]),
                                                           builder_.constant(std::countr_zero<unsigned>(
                                                               builder_.subtarget.stackScale()))}));
        } else {
            return false;
        }
        return true;
    }

    bool lowerAccess() {
        StringRef verb = name_;
        const bool isAtomic = verb.consume_front("atomicrmw_") || verb.ends_with("atomic_cmpxchg");
        if (!isAtomic && !llvm::is_contained({"load", "zextload", "sextload", "store"}, name_))
            return false;
        const Operand& data = instruction_[0];
        const Operand& pointer = instruction_[1];
        if (pointer.space > Private)
            return false;
        const Target target = targetAt({elementOf(pointer, 0), 0, pointer.space});
        if (isAtomic)
            return lowerAtomic(verb, target);
        // "(load (s8) from", "(store (<2 x s16>) into", "(load (p1) from".
        const StringRef type =
            instruction_.memory.split(name_ == "store" ? "store " : "load ").second.split('(').second;
        const int bits =
            type.starts_with("s") && llvm::isDigit(type[1])
                ? static_cast<int>(integerIn(type.substr(1).take_while(llvm::isDigit)).value_or(0))
                : bitsOf(data);
        if (name_ == "store")
            storeRegisters(builder_, data, target, (bits + 7) / 8);
        else
            loadRegisters(builder_, data, target, (bits + 7) / 8);
        if (name_ == "sextload")
            builder_.write(
                data, builder_.compute("v_bfe_i32", {builder_.read(data), Ref(), builder_.constant(bits)}));
        return true;
    }

    bool lowerAtomic(StringRef verb, const Target& target) {
        static const llvm::StringMap<StringRef> words{
            {"xchg", "swap"}, {"min", "smin"}, {"max", "smax"}, {"uinc_wrap", "inc"}, {"udec_wrap", "dec"}};
        const StringRef word = words.contains(verb) ? words.lookup(verb) : verb;
        std::optional<Atomic> atomic = Atomic::named(verb.ends_with("cmpxchg") ? "cmpswap" : word);
        if (!atomic || instruction_[0].elements != 1)
            return false;
        atomic->type.bits = bitsOf(instruction_[0]);
        if (verb == "atomic_cmpxchg")
            updateMemory(builder_, *atomic, target, instruction_[0], instruction_[3], instruction_[2]);
        else
            updateMemory(builder_, *atomic, target, instruction_[0], instruction_[2]);
        return true;
    }

    /// The legalizer has put its operands into the registers that the instruction will have.
    bool lowerImageIntrinsic() {
        if (instruction_.name != "g_amdgpu_intrin_image_load" &&
            instruction_.name != "g_amdgpu_intrin_image_store")
            return false;
        const auto [variant, shape] = name_.rsplit('.');
        Instruction selected{.opcode = instruction_.opcode, .name = variant.str()};
        std::ranges::replace(selected.name, '.', '_');
        llvm::SmallVector<std::int64_t> numbers;
        for (const Operand& operand : instruction_.operands)
            if (operand.isRegister())
                selected.operands.push_back(operand);
            else if (operand.kind == Operand::Kind::Integer)
                numbers.push_back(operand.value);
        constexpr std::array<StringRef, 8> shapes{"1d",      "2d",      "3d",     "cube",
                                                  "1darray", "2darray", "2dmsaa", "2darraymsaa"};
        // The numbers are the mask, a sampler's `unorm`, the status, the cache policy, and whether addresses
        // are short.
        if (variant.contains("atomic") || numbers.size() < 4 || numbers.end()[-3] != 0)
            return false;
        selected.set("dmask", numbers.front());
        selected.set("dim", llvm::find(shapes, shape) - shapes.begin());
        selected.set("unorm", numbers.size() > 4 ? numbers[1] : 0);
        return numbers.back() == 0 && lowerImage(builder_, selected);
    }

    bool lowerLaneOperation() {
        if (name_ == "ballot") {
            setBits(instruction_[0], 0, bitsOf(instruction_[0]), builder_.lanesWhereTrue(sources_.front()));
        } else if (name_ == "s.barrier" || name_ == "s.barrier.wait") {
            builder_.emit([](Wave& wave, const Op& op) { wave.waitAtBarrier(op); });
        } else if (name_ == "readfirstlane" || name_ == "amdgpu_readanylane") {
            for (int dword = 0; dword < instruction_[0].dwords; ++dword)
                builder_.emit(
                    [](Wave& wave, const Op& op) { wave.write(op.result, wave.read(op.sources[0])); },
                    builder_.destination(instruction_[0].part(dword)),
                    {builder_.read(sources_.front().part(dword))});
        } else {
            return name_ == "wave.barrier" || name_ == "s.barrier.signal" || name_ == "unreachable";
        }
        return true;
    }

    const Operation* operationNamed(std::string pattern) const {
        for (const auto& [mark, operand] : {std::pair('#', &sources_.front()), {'@', &instruction_[0]}})
            if (const std::size_t at = pattern.find(mark); at != std::string::npos)
                pattern.replace(at, 1, std::to_string(elementBitsOf(*operand)));
        return OperationTable::instance().find(pattern);
    }

    bool lowerElementwise() {
        if (instruction_.results == 0 || sources_.empty())
            return false;
        const StringRef predicate = name_ == "icmp" || name_ == "fcmp"
                                        ? std::exchange(sources_, sources_.drop_front()).front().text
                                        : "";
        const Formula* own = intrinsic_.empty() ? integerFormula(name_) : nullptr;
        const Operation* operation =
            operationNamed(predicate.empty() ? instructionFor(name_).str() : comparisonFor(predicate));
        if ((!own && !operation) || sources_.size() > (own ? 3 : 4))
            return false;
        const Operand& result = instruction_[0];
        const int width = elementBitsOf(sources_[name_ == "select"]);
        for (int element = 0; element < result.elements; ++element) {
            std::array<Ref, 4> in;
            for (const auto [ref, source] : llvm::zip(in, sources_)) {
                ref = elementOf(source, element);
                if (predicate.starts_with("intpred(s"))
                    ref = builder_.compute(*integerFormula("sext"),
                                           {ref, Ref(), Ref(), builder_.constant(width)});
            }
            if (own)
                in[3] = builder_.constant(width);
            else if (operation->constant)
                in[sources_.size()] = builder_.constant(*operation->constant);
            const Ref value = builder_.compute(own ? *own : operation->formula, in, elementBitsOf(result));
            if (instruction_.results == 2)
                setBits(instruction_[1], 0, 1,
                        builder_.compute(own ? carryOf(name_) : operation->flag, {in[0], in[1], in[2], value},
                                         1));
            setBits(result, element * elementBitsOf(result), elementBitsOf(result), value);
        }
        return true;
    }

    static Formula carryOf(StringRef name) {
        return name.contains("add") ? laneByLane([](In x) { return x.d < x.a || (x.d == x.a && x.c != 0); })
                                    : laneByLane([](In x) { return x.a < x.b || (x.a == x.b && x.c != 0); });
    }

    Builder& builder_;
    const Instruction& instruction_;
    StringRef name_;
    StringRef intrinsic_;
    llvm::ArrayRef<Operand> sources_;
};

} // namespace

bool lowerGeneric(Builder& builder, const Instruction& instruction) {
    if (!instruction.name.starts_with("g_"))
        return false;
    GenericLowering(builder, instruction).lower();
    return true;
}

} // namespace lanescope::exec::machine
