#include "core/engine/analysis/fingerprint.h"
#include "core/engine/analysis/trail.h"
#include "core/model/hash.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace lanescope {
namespace {

using llvm::cast;

/// What an instruction holds besides its operands.
void addSpecialState(Hash& hash, const llvm::Instruction& instruction) {
    const auto addAccess = [&](const auto& access) {
        hash.add(access.getAlign().value(), access.isVolatile(), access.getSyncScopeID());
    };
    const auto addAll = [&](const auto& numbers) {
        for (const auto number : numbers)
            hash.add(number);
    };
    switch (instruction.getOpcode()) {
    case llvm::Instruction::Load:
        addAccess(cast<llvm::LoadInst>(instruction));
        hash.add(cast<llvm::LoadInst>(instruction).getOrdering());
        break;
    case llvm::Instruction::Store:
        addAccess(cast<llvm::StoreInst>(instruction));
        hash.add(cast<llvm::StoreInst>(instruction).getOrdering());
        break;
    case llvm::Instruction::AtomicRMW: {
        const auto& update = cast<llvm::AtomicRMWInst>(instruction);
        addAccess(update);
        hash.add(update.getOrdering(), update.getOperation());
        break;
    }
    case llvm::Instruction::AtomicCmpXchg: {
        const auto& exchange = cast<llvm::AtomicCmpXchgInst>(instruction);
        addAccess(exchange);
        hash.add(exchange.getSuccessOrdering(), exchange.getFailureOrdering(), exchange.isWeak());
        break;
    }
    case llvm::Instruction::Fence: {
        const auto& fence = cast<llvm::FenceInst>(instruction);
        hash.add(fence.getOrdering(), fence.getSyncScopeID());
        break;
    }
    case llvm::Instruction::Alloca: {
        const auto& slot = cast<llvm::AllocaInst>(instruction);
        hash.add(slot.getAllocatedType(), slot.getAlign().value());
        break;
    }
    case llvm::Instruction::Call:
        hash.add(cast<llvm::CallInst>(instruction).getTailCallKind());
        [[fallthrough]];
    case llvm::Instruction::Invoke:
    case llvm::Instruction::CallBr: {
        const auto& call = cast<llvm::CallBase>(instruction);
        hash.add(call.getFunctionType(), call.getAttributes().getRawPointer(), call.getCallingConv());
        break;
    }
    case llvm::Instruction::ICmp:
    case llvm::Instruction::FCmp: hash.add(cast<llvm::CmpInst>(instruction).getPredicate()); break;
    case llvm::Instruction::GetElementPtr:
        hash.add(cast<llvm::GetElementPtrInst>(instruction).getSourceElementType());
        break;
    case llvm::Instruction::ShuffleVector:
        addAll(cast<llvm::ShuffleVectorInst>(instruction).getShuffleMask());
        break;
    case llvm::Instruction::ExtractValue: addAll(cast<llvm::ExtractValueInst>(instruction).indices()); break;
    case llvm::Instruction::InsertValue: addAll(cast<llvm::InsertValueInst>(instruction).indices()); break;
    default: break;
    }
}

void addName(Hash& hash, const llvm::Value& value) {
    if (value.hasName())
        hash.add(std::string_view(value.getName()));
}

/// All but its own name.
template <typename Identify>
std::uint64_t hashInstruction(const llvm::Instruction& instruction, const Identify& identify) {
    Hash hash;
    hash.add(instruction.getOpcode(), instruction.getType(), instruction.getRawSubclassOptionalData());
    for (const llvm::Value* operand : instruction.operand_values()) {
        if (llvm::isa_and_nonnull<llvm::GlobalValue>(operand) && operand->hasName())
            addName(hash, *operand);
        else
            hash.add(identify(operand));
    }
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
        for (const llvm::BasicBlock* incoming : phi->blocks())
            hash.add(identify(incoming));
    addSpecialState(hash, instruction);
    if (instruction.hasMetadata()) {
        llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>, 4> attached;
        instruction.getAllMetadata(attached);
        for (const auto& [kind, node] : attached)
            hash.add(kind, node);
    }
    return hash.value();
}

template <typename Identify>
std::uint64_t hashFunction(const llvm::Function& function, const Identify& identify) {
    Hash hash;
    hash.add(function.getFunctionType(), function.getAttributes().getRawPointer(), function.getLinkage(),
             function.getCallingConv(), function.getUnnamedAddr());
    addName(hash, function);
    Trail& trail = Trail::start();
    for (const llvm::BasicBlock& block : function) {
        trail.pass(block);
        hash.add(identify(&block));
        for (const llvm::Instruction& instruction : block) {
            trail.pass(instruction);
            hash.add(identify(&instruction), hashInstruction(instruction, identify));
        }
    }
    // Asking each value for its name would cost as much as all the rest: it is a search in a large table.
    std::uint64_t names = 0;
    for (const llvm::ValueName& name : *function.getValueSymbolTable()) {
        trail.pass(&name);
        names += hashOf(identify(name.getValue()), std::string_view(name.getKey()));
    }
    return hash.add(names).value();
}

constexpr auto byAddress = [](const llvm::Value* value) { return reinterpret_cast<std::uintptr_t>(value); };

} // namespace

std::uint64_t quickFingerprint(const llvm::Function& function) {
    return hashFunction(function, byAddress);
}

std::uint64_t exactFingerprint(const llvm::Function& function) {
    llvm::DenseMap<const llvm::Value*, unsigned> firstMention(function.getInstructionCount());
    return hashFunction(function, [&](const llvm::Value* value) -> std::uintptr_t {
        if (!llvm::isa_and_nonnull<llvm::Instruction, llvm::BasicBlock>(value)) {
            const auto* argument = llvm::dyn_cast_or_null<llvm::Argument>(value);
            return argument ? ~std::uintptr_t{argument->getArgNo()} : byAddress(value);
        }
        return firstMention.try_emplace(value, firstMention.size()).first->second;
    });
}

std::uint64_t fingerprint(const llvm::Instruction& instruction) {
    Hash hash;
    addName(hash, instruction);
    return hash.add(&instruction, hashInstruction(instruction, byAddress)).value();
}

} // namespace lanescope
