#include "core/wave/launch.h"
#include "core/wave/scalars.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/Operator.h>
#include <llvm/Target/TargetMachine.h>

#include <set>

namespace lanescope::wave {
namespace {

Object::Fill fillFor(const llvm::Type& loaded) {
    const llvm::Type* scalar = loaded.getScalarType();
    return scalar->isFloatTy()     ? Object::Fill::Floats
           : scalar->isDoubleTy()  ? Object::Fill::Doubles
           : scalar->isPointerTy() ? Object::Fill::Pointers
                                   : Object::Fill::Integers;
}

/// A buffer that is only stored to starts as zeros; any other holds what its first load expects.
void guessFills(const llvm::Function& function, std::vector<Parameter>& parameters) {
    std::vector<bool> isLoaded(parameters.size());
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
        if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
            pointer = update->getPointerOperand();
        if (!pointer)
            continue;
        llvm::SmallVector<const llvm::Value*> objects;
        llvm::getUnderlyingObjects(pointer, objects);
        for (const llvm::Value* object : objects)
            if (const auto* argument = llvm::dyn_cast<llvm::Argument>(object);
                argument && !isLoaded[argument->getArgNo()]) {
                const bool loads = llvm::isa<llvm::LoadInst>(instruction);
                isLoaded[argument->getArgNo()] = loads;
                parameters[argument->getArgNo()].fill =
                    loads ? fillFor(*instruction.getType()) : Object::Fill::Zeros;
            }
    }
}

/// The constants that the value meets in comparisons, switches and masks, also after a cast or a mask.
void addTellingValues(const llvm::Value& value, std::int64_t added, int depth,
                      std::set<std::int64_t>& values) {
    for (const llvm::User* user : value.users()) {
        if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(user))
            for (const auto& each : choice->cases())
                values.insert(static_cast<std::int64_t>(each.getCaseValue()->getLimitedValue() - added));
        const auto* constant = llvm::isa<llvm::ICmpInst, llvm::BinaryOperator>(user)
                                   ? llvm::dyn_cast<llvm::ConstantInt>(user->getOperand(1))
                                   : nullptr;
        const std::int64_t number =
            constant && constant->getValue().isSignedIntN(33) ? constant->getSExtValue() : 0;
        const unsigned opcode = llvm::Operator::getOpcode(user);
        if (constant && (opcode == llvm::Instruction::ICmp || opcode == llvm::Instruction::And))
            values.insert({number - added, number - added + 1});
        const bool keepsValue =
            llvm::isa<llvm::CastInst, llvm::FreezeInst>(user) ||
            (constant && (opcode == llvm::Instruction::And || opcode == llvm::Instruction::Add));
        if (keepsValue && depth > 0)
            addTellingValues(*user, added + (opcode == llvm::Instruction::Add ? number : 0), depth - 1,
                             values);
    }
}

std::vector<Parameter> parametersOf(const llvm::Function& function, bool isKernel) {
    const llvm::DataLayout& layout = function.getDataLayout();
    const auto system = function.getParent()->getTargetTriple().getOS();
    const bool hasHeader =
        !llvm::is_contained({llvm::Triple::AMDHSA, llvm::Triple::AMDPAL, llvm::Triple::Mesa3D}, system);
    const Word headerBytes = hasHeader ? 36 : 0;
    std::vector<Parameter> parameters;
    Word offset = 0;
    int unnamed = 0;
    for (const llvm::Argument& argument : function.args()) {
        Parameter& parameter = parameters.emplace_back();
        llvm::StringRef name = argument.getName();
        name.consume_back(".coerce"); // which clang adds to the pointers of a HIP kernel
        parameter.name = argument.hasName() ? name.str() : std::to_string(unnamed++);
        parameter.scalars = scalarsOf(*argument.getType(), layout).value_or(Scalars());
        parameter.isUniform = isKernel || argument.hasInRegAttr();
        if (argument.getType()->isIntegerTy() && parameter.scalars.size() == 1 && !argument.getRange()) {
            std::set<std::int64_t> values;
            addTellingValues(argument, 0, 3, values);
            parameter.tellingValues.assign(values.begin(), values.end());
        }
        parameter.isPacked =
            argument.getType()->isVectorTy() && argument.getType()->getScalarSizeInBits() % 8 != 0;
        parameter.outlivesCall =
            !argument.hasByValAttr() && !argument.hasAttribute(llvm::Attribute::DeadOnReturn);
        if (const auto range = argument.getRange(); range && range->getBitWidth() <= 64)
            parameter.range = {range->getLower().getZExtValue(), (range->getUpper() - 1).getZExtValue()};
        llvm::Type* stored = argument.hasByRefAttr() ? argument.getParamByRefType() : argument.getType();
        if (!isKernel || !stored->isSized())
            continue;
        const llvm::MaybeAlign own = argument.hasByRefAttr() ? argument.getParamAlign() : std::nullopt;
        offset = llvm::alignTo(offset, layout.getValueOrABITypeAlignment(own, stored));
        parameter.kernargOffset = headerBytes + offset;
        parameter.byRefSize = argument.hasByRefAttr() ? layout.getTypeAllocSize(stored).getFixedValue() : 0;
        offset += layout.getTypeAllocSize(stored).getKnownMinValue();
    }
    guessFills(function, parameters);
    return parameters;
}

} // namespace

Signature::Signature(const llvm::Function& function, const llvm::TargetMachine& machine)
    : isKernel(function.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL ||
               function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL),
      hasManyGroups(!function.hasFnAttribute("amdgpu-max-num-workgroups")),
      parameters(parametersOf(function, isKernel)) {
    if (machine.getTargetTriple().isAMDGCN() &&
        machine.getSubtargetImpl(function)->checkFeatures("+wavefrontsize32"))
        waveSize = 32;
    const llvm::StringRef sizes = function.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
    if (int most = 0; llvm::to_integer(sizes.split(',').second.trim(), most) && most > 0)
        mostWorkItems = most;
    if (int fewest = 0; llvm::to_integer(sizes.split(',').first.trim(), fewest))
        fewestWorkItems = std::clamp(fewest, 1, mostWorkItems);
    const auto* version = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(
        function.getParent()->getModuleFlag("amdhsa_code_object_version"));
    hasCodeObject4 = version && version->getLimitedValue() < 500;
    if (const llvm::MDNode* node = function.getMetadata("reqd_work_group_size");
        node && node->getNumOperands() == 3) {
        requiredSize.emplace();
        for (int dimension = 0; dimension < 3; ++dimension) {
            const auto* size = llvm::mdconst::dyn_extract<llvm::ConstantInt>(node->getOperand(dimension));
            (*requiredSize)[dimension] =
                size ? std::max(static_cast<int>(size->getLimitedValue(1024)), 1) : 1;
        }
    }

    const auto note = [&](const llvm::Value* value) {
        if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
            constant && constant->getBitWidth() <= 64)
            comparedIntegers.push_back(constant->getSExtValue());
    };
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (llvm::isa<llvm::ICmpInst>(instruction))
            llvm::for_each(instruction.operand_values(), note);
        else if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction))
            for (const auto& each : choice->cases())
                note(each.getCaseValue());
        else if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
            usesSecondDimension |= call->getIntrinsicID() == llvm::Intrinsic::amdgcn_workitem_id_y;
    }
    llvm::sort(comparedIntegers);
    comparedIntegers.erase(llvm::unique(comparedIntegers), comparedIntegers.end());
}

} // namespace lanescope::wave
