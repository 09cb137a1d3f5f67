#include "core/engine/analysis/predicates.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/PatternMatch.h>

namespace lanescope {

void addPredicates(const llvm::Function& function, Snapshot& snapshot,
                   llvm::function_ref<std::string(const llvm::Value&)> nameOf) {
    const auto steers = [](const Block& block) {
        return llvm::is_contained({Role::Flow, Role::IrreducibleGuard, Role::LoopExitGuard}, block.role);
    };
    if (llvm::none_of(snapshot.blocks, steers))
        return;
    llvm::DenseMap<const llvm::Value*, int> numbers;
    const auto numberOf = [&](const llvm::Value* value) {
        return numbers.try_emplace(value, numbers.size()).first->second;
    };
    // Blocks come first, so that their numbers are their indices.
    for (const llvm::BasicBlock& block : function)
        numberOf(&block);
    const auto predicateOf = [&](llvm::Value* value) -> std::optional<Predicate> {
        using namespace llvm::PatternMatch;
        bool isNegated = false;
        // In unreachable code, a negation may be its own operand.
        llvm::SmallPtrSet<llvm::Value*, 2> seen{value};
        for (llvm::Value* operand = nullptr; match(value, m_Not(m_Value(operand)));) {
            value = operand;
            isNegated = !isNegated;
            if (!seen.insert(value).second)
                return std::nullopt;
        }
        if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value))
            return Predicate{none, isNegated != constant->isZero()};
        if (llvm::isa<llvm::Constant>(value))
            return std::nullopt;
        return Predicate{numberOf(value), isNegated};
    };
    for (auto [source, block] : llvm::zip_equal(function, snapshot.blocks)) {
        if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(source.getTerminator());
            branch && branch->isConditional())
            block.condition = predicateOf(branch->getCondition());
        for (const llvm::PHINode& phi : source.phis()) {
            if (block.madeBy.empty() || !phi.getType()->isIntegerTy(1))
                continue;
            PredicatePhi& own = block.predicatePhis.emplace_back(numberOf(&phi), nameOf(phi));
            for (const llvm::Use& incoming : phi.incoming_values())
                if (const auto predicate = predicateOf(incoming))
                    own.incoming.emplace_back(numberOf(phi.getIncomingBlock(incoming)), *predicate);
        }
    }
}

} // namespace lanescope
