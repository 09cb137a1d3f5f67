// The calling conventions of kernels, shaders and callable functions.
#include "core/engine/exec/machine/abi.h"

#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/ir/types.h"
#include "core/engine/llvm/releases.h"

#include <llvm/IR/Module.h>

namespace lanescope::exec::machine {
namespace {

using llvm::CallingConv::AMDGPU_CS;
using llvm::CallingConv::AMDGPU_Gfx;
using llvm::CallingConv::AMDGPU_PS;
using Kind = SystemInput::Kind;

/// The pieces that share one register.
struct Dword {
    llvm::SmallVector<Piece, 2> pieces;
    bool isReal;
};

/// Only the 16-bit elements of a vector share registers. `scalars` are those so far.
void split(llvm::Type& type, const llvm::DataLayout& layout, Scalars& scalars, std::vector<Dword>& dwords) {
    if (type.isAggregateType()) {
        const Word count = type.isArrayTy() ? type.getArrayNumElements() : type.getNumContainedTypes();
        for (Word index = 0; index < count; ++index)
            split(*type.getContainedType(type.isArrayTy() ? 0 : index), layout, scalars, dwords);
        return;
    }
    const std::optional<Scalars> own = ir::scalarsOf(type, layout);
    if (!own)
        throw Unsupported("the type " + ir::nameOf(type));
    for (const auto [index, scalar] : llvm::enumerate(*own)) {
        for (int bit = 0; bit < scalar.bits; bit += 32) {
            const bool isHighHalf = type.isVectorTy() && scalar.bits == 16 && index % 2 == 1;
            if (!isHighHalf)
                dwords.push_back({{}, scalar.isReal()});
            dwords.back().pieces.push_back({.scalar = static_cast<int>(scalars.size()),
                                            .firstBit = bit,
                                            .bits = std::min(32, scalar.bits - bit),
                                            .shift = isHighHalf ? 16 : 0});
        }
        scalars.push_back(scalar);
    }
}

Piece::Extension extensionOf(llvm::AttributeSet attributes) {
    if (attributes.hasAttribute(llvm::Attribute::SExt))
        return Piece::Extension::Sign;
    return attributes.hasAttribute(llvm::Attribute::ZExt) ? Piece::Extension::Zeros : Piece::Extension::Any;
}

/// Hands out registers in order, and then the stack.
class Assigner {
public:
    Assigner(Slot firstSgpr, Slot endOfSgprs, int vgprs)
        : next_{slots::firstVgpr, firstSgpr}, end_{slots::firstVgpr + vgprs, endOfSgprs} {}

    void skipVgprs(int count) { next_[0] += count; }
    void assign(const Dword& dword, bool isScalar, std::vector<Piece>& pieces) {
        while (isScalar && next_[1] < maxLanes && hasLane(reserved, next_[1]))
            ++next_[1];
        const bool fits = next_[isScalar] < end_[isScalar];
        if (isScalar && !fits)
            throw Unsupported("these arguments in SGPRs");
        for (Piece piece : dword.pieces) {
            piece.slot = fits ? std::optional(next_[isScalar]) : std::nullopt;
            piece.stackOffset = stack_;
            pieces.push_back(piece);
        }
        next_[isScalar] += fits;
        stack_ += fits ? 0 : 4;
    }
    bool usesStack() const { return stack_ != 0; }

    Word reserved = 0; ///< A set of SGPRs.

private:
    std::array<Slot, 2> next_;
    std::array<Slot, 2> end_;
    int stack_ = 0;
};

Assigner assignerFor(const llvm::Function& function, Abi::Kind kind, bool isForResults) {
    if (kind == Abi::Kind::Shader)
        return {0, 44, 136};
    if (function.getCallingConv() == AMDGPU_Gfx)
        return {4, 30, isForResults ? 136 : 32};
    return {0, 30, isForResults ? 32 : 31}; // v31 has the work-item ids
}

/// Those that a callable function has for the scratch descriptor, and for the inputs that it may need.
Word inputSgprsOf(const llvm::Function& function, const Subtarget& subtarget) {
    Word sgprs = subtarget.hasFlatScratch ? 0 : 0xf;
    for (const auto& [input, own] : {std::pair("dispatch-ptr", 0x30),
                                     {"queue-ptr", 0xc0},
                                     {"implicitarg-ptr", 0x300},
                                     {"dispatch-id", 0xc00},
                                     {"workgroup-id-x", 0x1000},
                                     {"workgroup-id-y", 0x2000},
                                     {"workgroup-id-z", 0x4000},
                                     {"lds-kernel-id", 0x8000}})
        sgprs |= function.hasFnAttribute(std::string("amdgpu-no-") + input) ? 0 : own;
    return sgprs;
}

/// A pixel shader gets only the inputs that it uses, and always some barycentric coordinates.
std::vector<bool> skippedInputs(const llvm::Function& function, Assigner& assigner) {
    std::vector<bool> isSkipped(function.arg_size());
    if (function.getCallingConv() != AMDGPU_PS)
        return isSkipped;
    Word allocated = function.getFnAttributeAsParsedInteger("InitialPSInputAddr", 0);
    int input = 0;
    for (const llvm::Argument& argument : function.args()) {
        if (argument.hasInRegAttr() || input > 15)
            continue;
        allocated |= argument.use_empty() ? 0 : laneBit(input);
        isSkipped[argument.getArgNo()] = (allocated & laneBit(input++)) == 0;
    }
    constexpr int positionW = 11;
    if ((allocated & 0x7f) == 0 || ((allocated & 0xf) == 0 && (allocated & laneBit(positionW)) != 0))
        assigner.skipVgprs(2);
    return isSkipped;
}

void assignArguments(const llvm::Function& function, const Subtarget& subtarget, Abi& abi) {
    Assigner assigner = assignerFor(function, abi.kind, false);
    if (abi.kind == Abi::Kind::Callable && function.getCallingConv() != AMDGPU_Gfx)
        assigner.reserved = inputSgprsOf(function, subtarget);
    const std::vector<bool> isSkipped = skippedInputs(function, assigner);
    for (const llvm::Argument& argument : function.args()) {
        if (argument.hasByValAttr())
            throw Unsupported("a byval argument, except in a call");
        Scalars& scalars = abi.parameterTypes.emplace_back();
        std::vector<Dword> dwords;
        if (!isSkipped[argument.getArgNo()])
            split(*argument.getType(), function.getDataLayout(), scalars, dwords);
        for (Dword& dword : dwords) {
            for (Piece& piece : dword.pieces) {
                piece.parameter = static_cast<int>(argument.getArgNo());
                piece.extension = extensionOf(function.getAttributes().getParamAttrs(argument.getArgNo()));
            }
            assigner.assign(dword, argument.hasInRegAttr(), abi.arguments);
        }
    }
}

void assignResults(const llvm::Function& function, Abi& abi) {
    std::vector<Dword> dwords;
    if (!function.getReturnType()->isVoidTy())
        split(*function.getReturnType(), function.getDataLayout(), abi.returnTypes, dwords);
    Assigner assigner = assignerFor(function, abi.kind, true);
    for (const Dword& dword : dwords)
        assigner.assign(dword, abi.kind == Abi::Kind::Shader && !dword.isReal, abi.results);
    const llvm::AttributeSet attributes = function.getAttributes().getRetAttrs();
    for (Piece& piece : abi.results)
        piece.extension = extensionOf(attributes);
    if (assigner.usesStack())
        throw Unsupported("a result that is returned through memory, except in a call");
}

std::int64_t implicitArgumentOffsetOf(const llvm::Function& function) {
    const llvm::DataLayout& layout = function.getDataLayout();
    Word offset = 0;
    for (const llvm::Argument& argument : function.args()) {
        llvm::Type* stored = argument.hasByRefAttr() ? argument.getParamByRefType() : argument.getType();
        const llvm::MaybeAlign own = argument.hasByRefAttr() ? argument.getParamAlign() : std::nullopt;
        if (stored->isSized())
            offset = llvm::alignTo(offset, layout.getValueOrABITypeAlignment(own, stored)) +
                     layout.getTypeAllocSize(stored).getKnownMinValue();
    }
    const llvm::Triple triple = releases::tripleOf(*function.getParent());
    return static_cast<std::int64_t>(llvm::alignTo(offset, triple.getOS() == llvm::Triple::AMDHSA ? 8 : 4) +
                                     ir::kernargHeaderBytes(triple));
}

Word modeOf(const llvm::Function& function) {
    const auto field = [&](const llvm::fltSemantics& semantics) {
        const llvm::DenormalMode mode = function.getDenormalMode(semantics);
        return (mode.Input == llvm::DenormalMode::PreserveSign ? 0 : keepsDenormalInputs) |
               (mode.Output == llvm::DenormalMode::PreserveSign ? 0 : keepsDenormalResults);
    };
    return field(llvm::APFloat::IEEEsingle()) << floatDenormalShift | field(llvm::APFloat::IEEEdouble())
                                                                          << otherDenormalShift;
}

void addCallersInputs(const llvm::Function& function, Abi& abi) {
    if (abi.isSeeded)
        return;
    abi.inputs.insert(abi.inputs.end(),
                      {{Kind::DispatchPointer, 4},
                       {Kind::QueuePointer, 6},
                       {Kind::ImplicitArgumentPointer, 8},
                       {Kind::Constant, 10},
                       {Kind::Constant, 11},
                       {Kind::Constant, 15, static_cast<int>(ir::ldsKernelIdOf(function).value_or(0))}});
    for (int dimension = 0; dimension < 3; ++dimension) {
        abi.inputs.push_back({Kind::WorkgroupId, 12 + dimension, dimension});
        abi.inputs.push_back({Kind::WorkItemId, slots::firstVgpr + 31, dimension, 10 * dimension});
    }
}

/// gfx12 has these in trap temporaries, whatever the function asks for.
void addArchitectedInputs(Abi& abi) {
    abi.inputs.insert(abi.inputs.end(), {{Kind::WorkgroupId, slots::firstTtmp + 9, 0},
                                         {Kind::WorkgroupId, slots::firstTtmp + 7, 1},
                                         {Kind::WorkgroupId, slots::firstTtmp + 7, 2, 16},
                                         {Kind::WaveId, slots::firstTtmp + 8, 0, 25}});
}

} // namespace

Word Piece::putInto(Word dword, Word whole) const {
    const Word own = whole >> firstBit & maskOfWidth(bits);
    if (extension == Extension::Any)
        return (dword & ~(maskOfWidth(bits) << shift)) | own << shift;
    return (extension == Extension::Sign ? signedOf(own, bits) : own) & maskOfWidth(32);
}

Abi Abi::of(const llvm::Function& function, const Subtarget& subtarget) {
    const llvm::CallingConv::ID convention = function.getCallingConv();
    Abi abi{.implicitArgumentOffset = INT64_MAX, .mode = modeOf(function)};
    abi.isSeeded =
        function.arg_empty() && function.getReturnType()->isVoidTy() && function.getInstructionCount() == 1;
    addArchitectedInputs(abi);
    if (convention == llvm::CallingConv::AMDGPU_KERNEL || convention == llvm::CallingConv::SPIR_KERNEL) {
        abi.kind = Kind::Kernel;
        abi.implicitArgumentOffset = implicitArgumentOffsetOf(function);
        return abi;
    }
    if (llvm::is_contained({llvm::CallingConv::AMDGPU_VS, llvm::CallingConv::AMDGPU_LS,
                            llvm::CallingConv::AMDGPU_HS, llvm::CallingConv::AMDGPU_ES,
                            llvm::CallingConv::AMDGPU_GS, AMDGPU_PS, AMDGPU_CS},
                           convention))
        abi.kind = Kind::Shader;
    else if (llvm::is_contained({llvm::CallingConv::C, llvm::CallingConv::Fast, llvm::CallingConv::Cold},
                                convention))
        addCallersInputs(function, abi);
    else if (convention != AMDGPU_Gfx)
        abi.unsupported = "this calling convention";
    try {
        assignArguments(function, subtarget, abi);
        assignResults(function, abi);
    } catch (const Unsupported& obstacle) {
        abi.unsupported = obstacle.what();
    }
    return abi;
}

} // namespace lanescope::exec::machine
