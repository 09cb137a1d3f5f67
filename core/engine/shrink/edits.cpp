#include "core/engine/shrink/edits.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace lanescope::shrink {
namespace {

using namespace llvm;

template <typename Target, typename Applies, typename Apply>
Edit editOf(Applies applies, Apply apply, bool addsInput = false) {
    return {[=](Value& value, const Function& subject) {
                return isa<Target>(value) && applies(cast<Target>(value), subject);
            },
            [=](Value& value) { apply(cast<Target>(value)); }, addsInput};
}

bool isNumber(const Type* type) {
    return type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy();
}

void replace(llvm::Instruction& instruction, Value* value) {
    instruction.replaceAllUsesWith(value);
    instruction.eraseFromParent();
}

/// Moves the body to a function that lacks `dropped` and has one more parameter of type `added`, where these
/// are given.
Function* changeParameters(Function& old, const llvm::Argument* dropped, Type* added) {
    SmallVector<Type*> types;
    SmallVector<AttributeSet> attributes;
    for (const llvm::Argument& each : old.args())
        if (&each != dropped) {
            types.push_back(each.getType());
            attributes.push_back(old.getAttributes().getParamAttrs(each.getArgNo()));
        }
    if (added)
        types.push_back(added);
    Function* function = Function::Create(FunctionType::get(old.getReturnType(), types, false),
                                          old.getLinkage(), old.getAddressSpace(), "", old.getParent());
    function->copyAttributesFrom(&old);
    function->copyMetadata(&old, 0);
    function->setAttributes(AttributeList::get(old.getContext(), old.getAttributes().getFnAttrs(),
                                               old.getAttributes().getRetAttrs(), attributes));
    function->takeName(&old);
    function->splice(function->begin(), &old);
    for (unsigned next = 0; llvm::Argument& each : old.args())
        if (&each != dropped) {
            function->getArg(next)->takeName(&each);
            each.replaceAllUsesWith(function->getArg(next++));
        }
    old.eraseFromParent();
    return function;
}

Value* addParameter(Function& function, Type* type, const char* name) {
    llvm::Argument* added = std::prev(changeParameters(function, nullptr, type)->arg_end());
    added->setName(name);
    return added;
}

/// Another value for each work-item.
void loadFromNewBuffer(llvm::Instruction& instruction) {
    Value* buffer =
        addParameter(*instruction.getFunction(), PointerType::get(instruction.getContext(), 1), "from");
    IRBuilder<> builder(&instruction);
    Value* item = nullptr;
    for (llvm::Instruction& each : instruction.getFunction()->getEntryBlock())
        if (const auto* call = dyn_cast<CallInst>(&each);
            !item && call && call->getIntrinsicID() == Intrinsic::amdgcn_workitem_id_x)
            item = &each;
    if (!item)
        item =
            builder.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, ArrayRef<Type*>(), ArrayRef<Value*>());
    replace(instruction, builder.CreateLoad(instruction.getType(),
                                            builder.CreateGEP(instruction.getType(), buffer, item)));
}

bool mayBecomeInput(const llvm::Instruction& instruction, const Function& subject) {
    return instruction.getFunction() == &subject && subject.use_empty() && isNumber(instruction.getType()) &&
           !isa<PHINode>(instruction) &&
           any_of(instruction.operands(), [](const Value* each) { return isa<llvm::Instruction>(each); });
}

Edit takingSuccessor(unsigned index) {
    return editOf<llvm::Instruction>(
        [=](const llvm::Instruction& each, const Function&) {
            return each.isTerminator() && each.getNumSuccessors() > std::max(index, 1U);
        },
        [=](llvm::Instruction& terminator) {
            for (unsigned other = 0; other < terminator.getNumSuccessors(); ++other)
                if (other != index)
                    terminator.getSuccessor(other)->removePredecessor(terminator.getParent(),
                                                                      /*KeepOneInputPHIs=*/true);
            IRBuilder<>(&terminator).CreateBr(terminator.getSuccessor(index));
            terminator.eraseFromParent();
        });
}

Edit takingOperand(unsigned index) {
    return editOf<llvm::Instruction>(
        [=](const llvm::Instruction& each, const Function&) {
            return index < each.getNumOperands() && each.getOperand(index)->getType() == each.getType() &&
                   !isa<UndefValue>(each.getOperand(index));
        },
        [=](llvm::Instruction& each) {
            if (each.getOperand(index) != &each)
                replace(each, each.getOperand(index));
        });
}

Edit becomingConstant(int number) {
    return editOf<llvm::Instruction>(
        [](const llvm::Instruction& each, const Function&) { return isNumber(each.getType()); },
        [=](llvm::Instruction& each) {
            Type* type = each.getType();
            replace(each, type->isFPOrFPVectorTy() ? ConstantFP::get(type, number)
                                                   : ConstantInt::get(type, number));
        });
}

/// Cuts off the top of an expression.
Edit storingOperand(unsigned index) {
    const auto operandOf = [=](const StoreInst& store) -> Value* {
        const auto* top = dyn_cast<llvm::Instruction>(store.getValueOperand());
        auto* operand = top && index < top->getNumOperands()
                            ? dyn_cast<llvm::Instruction>(top->getOperand(index))
                            : nullptr;
        return operand && isNumber(operand->getType()) && operand->getType()->getScalarSizeInBits() % 8 == 0
                   ? operand
                   : nullptr;
    };
    return editOf<StoreInst>(
        [=](const StoreInst& each, const Function&) { return operandOf(each) != nullptr; },
        [=](StoreInst& each) {
            each.setOperand(0, operandOf(each) ? operandOf(each) : each.getValueOperand());
        });
}

bool hasAnnotations(const llvm::Instruction& instruction) {
    const auto* call = dyn_cast<CallBase>(&instruction);
    return instruction.hasMetadataOtherThanDebugLoc() || instruction.getRawSubclassOptionalData() != 0 ||
           (call && !call->getAttributes().isEmpty());
}

void dropAnnotations(llvm::Instruction& instruction) {
    instruction.dropUnknownNonDebugMetadata();
    instruction.clearSubclassOptionalData();
    if (auto* call = dyn_cast<CallBase>(&instruction))
        call->setAttributes(
            call->getCalledFunction()
                ? call->getCalledFunction()->getAttributes().removeFnAttributes(call->getContext())
                : AttributeList());
    if (auto* call = dyn_cast<IntrinsicInst>(&instruction))
        call->setAttributes({});
}

/// Its parameters keep only what says how they are passed, and whether they may alias.
AttributeList withoutHints(const Function& function) {
    AttributeList list = function.getAttributes();
    for (const llvm::Argument& each : function.args())
        for (const Attribute hint : function.getAttributes().getParamAttrs(each.getArgNo()))
            if (!hint.isStringAttribute() && !hint.isTypeAttribute() &&
                !is_contained({Attribute::NoAlias, Attribute::InReg, Attribute::SExt, Attribute::ZExt},
                              hint.getKindAsEnum()))
                list =
                    list.removeParamAttribute(function.getContext(), each.getArgNo(), hint.getKindAsEnum());
    return list;
}

void removeUnused(Function& function) {
    SmallPtrSet<llvm::Instruction*, 32> used;
    SmallVector<llvm::Instruction*> pending;
    for (llvm::Instruction& each : instructions(function))
        if (!wouldInstructionBeTriviallyDead(&each))
            pending.push_back(&each);
    while (!pending.empty())
        if (llvm::Instruction* next = pending.pop_back_val(); used.insert(next).second)
            for (Value* operand : next->operands())
                if (auto* definition = dyn_cast<llvm::Instruction>(operand))
                    pending.push_back(definition);
    for (llvm::Instruction& each : make_early_inc_range(instructions(function)))
        if (!used.contains(&each))
            replace(each, PoisonValue::get(each.getType()));
}

} // namespace

std::span<const Edit> allEdits() {
    using Subject = const Function&;
    static const std::vector<Edit> edits{
        editOf<Function>(
            [](Function& each, Subject subject) {
                return &each == &subject && each.getParent()->getNamedMetadata("llvm.dbg.cu");
            },
            [](Function& each) { StripDebugInfo(*each.getParent()); }),
        editOf<llvm::Instruction>(
            [](llvm::Instruction& each, Subject) { return each.use_empty() && !each.isTerminator(); },
            [](llvm::Instruction& each) { each.eraseFromParent(); }),
        takingSuccessor(0),
        takingSuccessor(1),
        takingSuccessor(2),
        editOf<BasicBlock>(
            [](BasicBlock& each, Subject) {
                return each.getSinglePredecessor() && each.getSinglePredecessor()->getSingleSuccessor();
            },
            [](BasicBlock& each) { MergeBlockIntoPredecessor(&each); }),
        storingOperand(0),
        storingOperand(1),
        storingOperand(2),
        takingOperand(0),
        takingOperand(1),
        takingOperand(2),
        becomingConstant(0),
        becomingConstant(1),
        editOf<BasicBlock>(
            [](BasicBlock& each, Subject) {
                return !each.isEntryBlock() && each.getSingleSuccessor() &&
                       &*each.getFirstNonPHIIt() == each.getTerminator();
            },
            [](BasicBlock& each) { TryToSimplifyUncondBranchFromEmptyBlock(&each); }),
        editOf<CallBase>(
            [](CallBase& each, Subject) {
                return each.getCalledFunction() && !each.getCalledFunction()->isDeclaration();
            },
            [](CallBase& each) {
                InlineFunctionInfo info;
                InlineFunction(each, info);
            }),
        editOf<llvm::Instruction>(
            mayBecomeInput,
            [](llvm::Instruction& each) {
                replace(each, addParameter(*each.getFunction(), each.getType(), "x"));
            },
            true),
        editOf<llvm::Instruction>(
            [](llvm::Instruction& each, Subject subject) {
                return mayBecomeInput(each, subject) && each.getType()->getScalarSizeInBits() % 8 == 0;
            },
            loadFromNewBuffer, true),
        editOf<llvm::Argument>(
            [](llvm::Argument& each, Subject subject) {
                return each.use_empty() && each.getParent() == &subject && subject.use_empty();
            },
            [](llvm::Argument& each) { changeParameters(*each.getParent(), &each, nullptr); }),
        editOf<llvm::Instruction>([](llvm::Instruction& each, Subject) { return hasAnnotations(each); },
                                  dropAnnotations),
        editOf<Function>([](Function& each,
                            Subject) { return !each.isDeclaration() && each.getAttributes().hasFnAttrs(); },
                         [](Function& each) {
                             const bool isConvergent = each.isConvergent();
                             each.setAttributes(each.getAttributes().removeFnAttributes(each.getContext()));
                             if (isConvergent && !each.use_empty())
                                 each.setConvergent();
                         }),
        // Their spelling changes, so that other releases could not read the test.
        editOf<Function>(
            [](Function& each, Subject) {
                return !each.isDeclaration() && withoutHints(each) != each.getAttributes();
            },
            [](Function& each) { each.setAttributes(withoutHints(each)); }),
        editOf<Function>([](Function& each, Subject subject) { return &each == &subject; },
                         [](Function& each) {
                             each.clearMetadata();
                             for (NamedMDNode& node :
                                  make_early_inc_range(each.getParent()->named_metadata()))
                                 node.eraseFromParent();
                         }),
    };
    return edits;
}

std::vector<Value*> targetsOf(const Edit& edit, Function& subject) {
    std::vector<Value*> targets;
    const auto offer = [&](Value& value) {
        if (edit.applies(value, subject))
            targets.push_back(&value);
    };
    for (Function& function : *subject.getParent()) {
        offer(function);
        for_each(function.args(), offer);
        for_each(function, offer);
        for_each(instructions(function), offer);
    }
    std::ranges::reverse(targets);
    return targets;
}

void tidy(Module& module, StringRef subject, bool removesUnused) {
    for (Function& function : module)
        if (!function.isDeclaration()) {
            EliminateUnreachableBlocks(function, nullptr, /*KeepOneInputPHIs=*/true);
            if (removesUnused)
                removeUnused(function);
        }
    for (bool hasRemoved = removesUnused; std::exchange(hasRemoved, false);) {
        std::vector<GlobalValue*> unused;
        for (GlobalValue& each : module.global_values())
            if (each.removeDeadConstantUsers(); each.use_empty() && each.getName() != subject)
                unused.push_back(&each);
        for (GlobalValue* each : unused)
            each->eraseFromParent();
        hasRemoved = !unused.empty();
    }
}

} // namespace lanescope::shrink
