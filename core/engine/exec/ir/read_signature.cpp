#include "core/engine/exec/ir/read_signature.h"

#include "core/engine/exec/ir/launch_queries.h"
#include "core/engine/exec/ir/object_uses.h"
#include "core/engine/exec/ir/types.h"
#include "core/engine/exec/ir/variables.h"
#include "core/engine/llvm/releases.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/Module.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// One path for each scalar of the type: "p", or "p.0" and "p.1.2".
void addPaths(llvm::Type& type, const llvm::DataLayout& layout, const std::string& path,
              std::vector<std::string>& paths) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
    if (!vector && !type.isAggregateType()) {
        paths.insert(paths.end(), scalarsOf(type, layout).value_or(Scalars()).size(), path);
        return;
    }
    Word count = vector ? vector->getNumElements() : type.getNumContainedTypes();
    if (type.isArrayTy())
        count = type.getArrayNumElements();
    for (Word index = 0; index < count; ++index)
        addPaths(*type.getContainedType(type.isStructTy() ? index : 0), layout,
                 path + '.' + std::to_string(index), paths);
}

Parameter parameterOf(const llvm::Argument& argument, const std::string& name, bool isKernel,
                      Word kernargOffset) {
    const llvm::DataLayout& layout = argument.getParent()->getDataLayout();
    const bool isByRef = isKernel && argument.hasByRefAttr();
    llvm::Type& type = *(isByRef ? argument.getParamByRefType() : argument.getType());
    Parameter parameter{name,
                        {},
                        isKernel || argument.hasInRegAttr(),
                        isByRef ? std::optional(kernargOffset) : std::nullopt,
                        !argument.use_empty()};
    const Scalars scalars = scalarsOf(type, layout).value_or(Scalars());
    std::vector<std::string> paths;
    if (!scalars.empty())
        addPaths(type, layout, name, paths);
    const bool isPacked = type.isVectorTy() && type.getScalarSizeInBits() % 8 != 0;
    for (const auto [index, scalar, path] : llvm::enumerate(scalars, paths))
        parameter.scalars.push_back(
            {.path = path,
             .field = {.type = scalar},
             .kernargBit =
                 static_cast<int>(8 * kernargOffset + (isPacked ? index * scalar.bits : 8 * scalar.offset)),
             .mayBeNull = scalar.isPointer() && (isByRef || !argument.hasNonNullAttr()) &&
                          argument.getDereferenceableBytes() == 0});
    if (const auto range = argument.getRange(); range && range->getBitWidth() <= 64)
        for (ArgumentScalar& scalar : parameter.scalars)
            scalar.range = {range->getLower().getZExtValue(), (range->getUpper() - 1).getZExtValue()};
    return parameter;
}

void readParameters(const llvm::Function& function, Signature& signature) {
    const llvm::DataLayout& layout = function.getDataLayout();
    const Word headerBytes = kernargHeaderBytes(releases::tripleOf(*function.getParent()));
    signature.isOpenCl = function.hasMetadata("kernel_arg_addr_space");
    Word offset = 0;
    int unnamed = 0;
    for (const llvm::Argument& argument : function.args()) {
        llvm::StringRef name = argument.getName();
        name.consume_back(".coerce"); // which clang adds to the pointers of a HIP kernel
        llvm::Type* stored = argument.hasByRefAttr() ? argument.getParamByRefType() : argument.getType();
        const llvm::MaybeAlign own = argument.hasByRefAttr() ? argument.getParamAlign() : std::nullopt;
        if (stored->isSized())
            offset = llvm::alignTo(offset, layout.getValueOrABITypeAlignment(own, stored));
        signature.parameters.push_back(
            parameterOf(argument, argument.hasName() ? name.str() : std::to_string(unnamed++),
                        signature.isKernel, headerBytes + offset));

        offset += stored->isSized() ? layout.getTypeAllocSize(stored).getKnownMinValue() : 0;
    }
    if (function.isVarArg())
        signature.parameters.push_back(
            {"...", {{"...", {0, 0, {Scalar::Kind::Pointer, 64}, Handle::Pointer, Heap}}}});
    ObjectUses uses(layout);
    for (const auto [argument, parameter] : llvm::zip(function.args(), signature.parameters))
        uses.follow(argument, parameter);
    signature.objects = std::move(uses).finish();
}

void readLimits(const llvm::Function& function, Signature& signature) {
    const llvm::StringRef sizes = function.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
    if (int most = 0; llvm::to_integer(sizes.split(',').second.trim(), most) && most > 0)
        signature.maxWorkItems = std::min(most, maxWorkItems);
    else if (llvm::is_contained({llvm::CallingConv::AMDGPU_VS, llvm::CallingConv::AMDGPU_LS,
                                 llvm::CallingConv::AMDGPU_HS, llvm::CallingConv::AMDGPU_ES,
                                 llvm::CallingConv::AMDGPU_GS, llvm::CallingConv::AMDGPU_PS},
                                function.getCallingConv()))
        signature.maxWorkItems = signature.waveSize;
    if (int fewest = 0; llvm::to_integer(sizes.split(',').first.trim(), fewest))
        signature.minWorkItems = std::clamp(fewest, 1, signature.maxWorkItems);
    const llvm::StringRef groups = function.getFnAttribute("amdgpu-max-num-workgroups").getValueAsString();
    for (const auto [most, text] : llvm::zip(signature.maxGroups, llvm::to_vector(llvm::split(groups, ','))))
        if (int number = 0; llvm::to_integer(text.trim(), number) && number > 0)
            most = number;
    const llvm::MDNode* node = function.getMetadata("reqd_work_group_size");
    if (!node || node->getNumOperands() != 3)
        return;
    for (const auto [required, operand] : llvm::zip(signature.requiredSize.emplace(), node->operands())) {
        const auto* size = llvm::mdconst::dyn_extract<llvm::ConstantInt>(operand);
        required = size ? std::max(static_cast<int>(size->getLimitedValue(maxWorkItems)), 1) : 1;
    }
}

void noteCall(const llvm::CallBase& call, Signature& signature) {
    const auto use = [](int& dimensions, int count) { dimensions = std::max(dimensions, count); };
    switch (call.getIntrinsicID()) {
    case id::amdgcn_workitem_id_y: return use(signature.itemDimensions, 2);
    case id::amdgcn_workitem_id_z: return use(signature.itemDimensions, 3);
    case id::amdgcn_workgroup_id_x: return use(signature.groupDimensions, 1);
    case id::amdgcn_workgroup_id_y: return use(signature.groupDimensions, 2);
    case id::amdgcn_workgroup_id_z: return use(signature.groupDimensions, 3);
    case id::amdgcn_s_barrier:
    case id::amdgcn_s_barrier_wait: signature.sharesWithinGroup = true; return;
    default: break;
    }
    const std::optional<LaunchQuery> query = libraryQueryOf(call);
    const auto* dimension = query ? llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(0)) : nullptr;
    const int count = dimension ? static_cast<int>(dimension->getLimitedValue(2)) + 1 : 1;
    if (query == LaunchQuery::LocalId || query == LaunchQuery::GlobalId)
        use(signature.itemDimensions, count);
    if (query == LaunchQuery::GroupId || query == LaunchQuery::GlobalId)
        use(signature.groupDimensions, count);
}

void noteUses(const llvm::Function& entry, Signature& signature) {
    llvm::SmallSetVector<const llvm::Function*, 8> functions;
    functions.insert(&entry);
    const auto noteCompared = [&](const llvm::Value* value) {
        if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
            constant && constant->getBitWidth() <= 64)
            signature.comparedIntegers.push_back(constant->getSExtValue());
    };
    for (std::size_t next = 0; next < functions.size(); ++next) // NOLINT(modernize-loop-convert): it grows
        for (const llvm::Instruction& instruction : llvm::instructions(*functions[next])) {
            signature.hasAtomics |= llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction);
            if (llvm::isa<llvm::ICmpInst>(instruction))
                llvm::for_each(instruction.operand_values(), noteCompared);
            if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
                for (const auto& each : choice->cases())
                    noteCompared(each.getCaseValue());
            const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            if (const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
                callee && !callee->isDeclaration())
                functions.insert(callee);
            else if (callee)
                noteCall(*call, signature);
        }
    llvm::sort(signature.comparedIntegers);
    signature.comparedIntegers.erase(llvm::unique(signature.comparedIntegers),
                                     signature.comparedIntegers.end());
}

} // namespace

Signature readSignature(const llvm::Function& function, const llvm::TargetMachine& machine) {
    Signature signature{.isKernel = function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
                                    function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL};
    if (machine.getTargetTriple().isAMDGCN() &&
        machine.getSubtargetImpl(function)->checkFeatures("+wavefrontsize32"))
        signature.waveSize = 32;
    const auto* version = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
        function.getParent()->getModuleFlag("amdhsa_code_object_version"));
    signature.hasCodeObject4 = version && version->getLimitedValue() < 500;
    readLimits(function, signature);
    readParameters(function, signature);
    noteUses(function, signature);
    for (const llvm::GlobalVariable& variable : function.getParent()->globals())
        if (isFilledByHost(variable))
            signature.variables.push_back(objectFor(variable));
    return signature;
}

} // namespace lanescope::exec::ir
