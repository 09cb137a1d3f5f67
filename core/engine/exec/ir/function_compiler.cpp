#include "core/engine/exec/ir/function_compiler.h"

#include "core/engine/analysis/analyses.h"
#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/exec/ir/annotations.h"
#include "core/engine/exec/ir/builder.h"
#include "core/engine/exec/ir/impossible_edges.h"
#include "core/engine/exec/ir/schedule.h"
#include "core/engine/exec/ir/whole_modes.h"
#include "core/engine/llvm/internals.h"
#include "core/engine/llvm/releases.h"
#include "core/model/hash.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

namespace lanescope::exec::ir {
namespace {

namespace id = llvm::Intrinsic;

/// For an instruction with no result.
std::string nameOfEffect(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call && call->getCalledFunction())
        return '@' + call->getCalledFunction()->getName().str();
    return instruction.getOpcodeName();
}

id::ID intrinsicOf(const llvm::Value* value) {
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(value);
    return call ? call->getIntrinsicID() : id::not_intrinsic;
}

bool isMaskOperation(const llvm::Value* value) {
    return maskOpOfIntrinsic(intrinsicOf(value)) != MaskOp::None;
}

bool mayLookOutside(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::StoreInst>(instruction)) // a volatile one counts as a read for LLVM
        return false;
    return instruction.mayReadFromMemory() || instruction.mayHaveSideEffects() ||
           (llvm::isa<llvm::CallBase>(instruction) && intrinsicOf(&instruction) == id::not_intrinsic);
}

/// By name where that will do, so that it also holds between steps that were parsed apart.
Word identityOf(const llvm::Instruction& instruction) {
    const llvm::Value* named =
        llvm::isa<llvm::StoreInst>(instruction) ? instruction.getOperand(1) : &instruction;
    return named->hasName() ? hashOf(std::string_view(named->getName()), instruction.getOpcode())
                            : hashOf(&instruction, instruction.getOpcode());
}

struct UniformityClaim {
    Claim claim;
    Scalar::Kind kind;
    std::uint8_t bits;
    std::array<std::uint8_t, 5> padding{};
};

void testUniformity(Wave& wave, const Op& op) {
    if (!wave.isObserved(Observer::Claims) ||
        lanesUnlike(wave[op.a], wave[op.a][firstLane(wave.exec)], wave.exec) == 0 ||
        wave.convergenceIsUndefined(op.instruction))
        return;
    const auto claimed = std::bit_cast<UniformityClaim>(op.immediate);
    wave.notify(Observer::Claims, [&](Observer& each) {
        each.claimedUniform(wave, wave.at(op), claimed.claim, wave.value(op.a), {claimed.kind, claimed.bits});
    });
}

class FunctionCompiler {
public:
    FunctionCompiler(Linker& linker, llvm::Function& source, Function& target)
        : builder_(linker, target), source_(source), function_(target),
          analyses_(analysesFor(linker.machine())),
          cycles_(analyses_->getResult<llvm::CycleAnalysis>(source)),
          uniformity_(analyses_->getResult<llvm::UniformityInfoAnalysis>(source)),
          wholeModes_(builder_, source, uniformity_) {}

    void run() {
        function_.constants.emplace_back(zeroSlot, 0);
        describe();
        findMaskPhis();
        takeClaims();
        // In this order every value but a phi's is lowered before it is used.
        const llvm::ReversePostOrderTraversal<llvm::Function*> order(&source_);
        for (const llvm::BasicBlock* block : order)
            lowerBlock(*block);
        for (const llvm::BasicBlock* block : order)
            addEdges(*block);
        schedule(function_, blocks_, indexOf_, cycles_);
        markImpossibleEdges(function_, blocks_);
    }

private:
    /// Runs `lower`, or leaves an operation that stops the wave.
    template <typename Lower>
    void attempt(const Lower& lower) {
        try {
            lower();
        } catch (const Unsupported& unsupported) {
            builder_.append({.run =
                                 [](Wave& wave, const Op& op) {
                                     wave.stop(Ending::Unsupported, wave.at(op), wave.exec,
                                               wave.function().unsupportedNames[op.index]);
                                 },
                             .index = function_.unsupportedNames.size()});
            function_.unsupportedNames.emplace_back(unsupported.what());
        }
    }

    void describe() {
        int unnamed = 0;
        const auto nameOf = [&](const llvm::Value& value) {
            return value.hasName() ? value.getName().str() : std::to_string(unnamed++);
        };
        for (const llvm::Argument& argument : source_.args())
            unnamed += !argument.hasName();
        for (const llvm::BasicBlock& source : source_) {
            indexOf_[&source] = static_cast<int>(blocks_.size());
            blocks_.push_back(&source);
            BasicBlock& block = function_.blocks.emplace_back(BasicBlock{
                .name = nameOf(source),
                .identity = source.hasName() ? hashOf(std::string_view(source.getName())) : hashOf(&source)});
            block.firstInstruction = static_cast<int>(function_.instructions.size());
            for (const llvm::Instruction& instruction : source) {
                numberOf_[&instruction] = static_cast<int>(function_.instructions.size());
                function_.instructions.push_back(
                    {.name = instruction.getType()->isVoidTy() ? nameOfEffect(instruction)
                                                               : '%' + nameOf(instruction),
                     .identity = identityOf(instruction),
                     .block = indexOf_[&source],
                     .line = static_cast<int>(sourceLineOf(instruction.getDebugLoc())),
                     .isPhi = llvm::isa<llvm::PHINode>(instruction),
                     .isComparison = llvm::isa<llvm::CmpInst, llvm::SwitchInst>(instruction),
                     .isChoice = llvm::isa<llvm::SelectInst>(instruction) &&
                                 !instruction.getOperand(0)->getType()->isVectorTy()});
            }
            block.endInstruction = static_cast<int>(function_.instructions.size());
            for (const llvm::Cycle* cycle = cycles_.getCycle(&source); cycle; cycle = cycle->getParentCycle())
                block.convergenceIsUndefined |= isIrreducibleAndDivergent(*cycle);
        }
    }

    bool isIrreducibleAndDivergent(const llvm::Cycle& cycle) {
        const auto [known, isNew] = irreducibleAndDivergent_.try_emplace(&cycle, false);
        if (isNew && !cycle.isReducible())
            known->second = internals::Uniformity<llvm::SSAContext>::isAssumedDivergent(uniformity_, cycle) ||
                            llvm::any_of(cycle.blocks(), [&](const llvm::BasicBlock* block) {
                                return uniformity_.hasDivergentTerminator(*block);
                            });
        return known->second;
    }

    void findMaskPhis() {
        llvm::SmallVector<const llvm::Value*> masks;
        for (const llvm::Instruction& instruction : llvm::instructions(source_))
            if (isMaskOperation(&instruction)) {
                function_.usesExecMask = true;
                if (const id::ID intrinsic = intrinsicOf(&instruction); intrinsic != id::amdgcn_if)
                    masks.push_back(instruction.getOperand(intrinsic == id::amdgcn_if_break ? 1 : 0));
            }
        while (!masks.empty())
            if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(masks.pop_back_val());
                phi && maskPhis_.insert(phi).second)
                llvm::append_range(masks, phi->operand_values());
    }

    void takeClaims() {
        if (!builder_.linker.claimsOf())
            return;
        const Claims* claims = builder_.linker.claimsOf()(source_);
        claimedUniform_.emplace();
        if (!claims || !claims->fits(source_.getInstructionCount()))
            return;
        for (const auto [index, instruction] : llvm::enumerate(llvm::instructions(source_)))
            if (!claims->isDivergent(index))
                claimedUniform_->insert(&instruction);
    }

    bool isClaimedUniform(const llvm::Instruction& instruction) const {
        if (claimedUniform_)
            return claimedUniform_->contains(&instruction);
        return instruction.isTerminator() ? !uniformity_.hasDivergentTerminator(*instruction.getParent())
                                          : !uniformity_.isDivergent(&instruction);
    }

    static Claim markOn(const llvm::Instruction& instruction) {
        if (!instruction.hasMetadataOtherThanDebugLoc())
            return Claim::None;
        if (instruction.hasMetadata("structurizecfg.uniform"))
            return Claim::StructurizerUniform;
        return instruction.hasMetadata("amdgpu.uniform") ? Claim::AmdgpuUniform : Claim::None;
    }

    /// Any other instruction gives equal results if its operands are equal, and those are checked themselves.
    bool mayBreakUniformity(const llvm::Instruction& instruction) const {
        return llvm::isa<llvm::PHINode, llvm::CallInst>(instruction) ||
               llvm::any_of(instruction.operand_values(), [&](const llvm::Value* operand) {
                   const auto* definition = llvm::dyn_cast<llvm::Instruction>(operand);
                   const llvm::Cycle* cycle =
                       definition ? cycles_.getCycle(definition->getParent()) : nullptr;
                   return (definition ? !isClaimedUniform(*definition) : uniformity_.isDivergent(operand)) ||
                          (cycle && !cycle->contains(instruction.getParent()));
               });
    }

    void addUniformityChecks(const llvm::Instruction& instruction, const InstructionInfo& info) {
        Claim claim = Claim::None;
        if (!isClaimedUniform(instruction))
            claim = markOn(instruction);
        else if (mayBreakUniformity(instruction))
            claim = Claim::Analysis;
        if (claim == Claim::None)
            return;
        for (const auto [slot, type] : llvm::zip(info.results, info.types))
            builder_.append({.run = testUniformity,
                             .a = slot,
                             .immediate = std::bit_cast<Word>(UniformityClaim{claim, type.kind, type.bits})});
    }

    void lowerValue(const llvm::Instruction& instruction, InstructionInfo& info) {
        info.types = builder_.typesOf(&instruction);
        builder_.resultIsUniform = !uniformity_.isDivergent(&instruction);
        requireDefinedArguments(builder_, instruction);
        info.results =
            applyAnnotations(builder_, instruction,
                             info.isPhi ? builder_.slotsOf(&instruction) : wholeModes_.lower(instruction));
        builder_.assign(instruction, info.results);
        const auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction);
        info.isMask = isMaskOperation(part ? part->getAggregateOperand() : &instruction) ||
                      maskPhis_.contains(&instruction);
        if (!info.isMask)
            addUniformityChecks(instruction, info);
    }

    void noteOperands(const llvm::Instruction& instruction, InstructionInfo& info) {
        for (const llvm::Value* operand : instruction.operand_values())
            if (llvm::isa<llvm::Instruction, llvm::Argument, llvm::ConstantData>(operand))
                for (const Slots slots = builder_.slotsOf(operand);
                     const auto [slot, type] : llvm::zip(slots, builder_.typesOf(operand)))
                    info.operands.push_back({slot, type, releases::lookupOr(numberOf_, operand, none)});
    }

    void lowerTerminator(const llvm::Instruction& terminator, BasicBlock& block) {
        const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator);
        if (const auto* exit = llvm::dyn_cast<llvm::ReturnInst>(&terminator)) {
            block.returned = exit->getReturnValue() ? applyAnnotations(builder_, *exit) : Slots();
            block.exit = BasicBlock::Exit::Return;
            if (!llvm::all_of(block.returned, [&](Slot slot) { return builder_.isUndefined(slot); }))
                builder_.markAsResult();
        } else if (const auto* call = llvm::dyn_cast<llvm::CallBrInst>(&terminator)) {
            block.condition = lowerCallBranch(builder_, *call);
            block.exit = BasicBlock::Exit::Switch;
        } else if (branch && branch->isUnconditional()) {
            block.exit = BasicBlock::Exit::Jump;
        } else if (branch || llvm::isa<llvm::SwitchInst>(terminator)) {
            const llvm::Value* condition = terminator.getOperand(0);
            const auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(condition);
            block.condition = builder_.slotOf(condition);
            block.conditionType = builder_.typesOf(condition).front();
            if (!branch)
                block.exit = BasicBlock::Exit::Switch;
            else if (intrinsicOf(condition) == id::amdgcn_loop)
                block.exit = BasicBlock::Exit::Loop;
            else if (part && isMaskOperation(part->getAggregateOperand()))
                block.exit = BasicBlock::Exit::IfOrElse;
            else
                block.exit = BasicBlock::Exit::Branch;
            block.isElse = part && intrinsicOf(part->getAggregateOperand()) == id::amdgcn_else;
            if (block.exit == BasicBlock::Exit::Branch || block.exit == BasicBlock::Exit::Switch)
                block.uniformBranch = isClaimedUniform(terminator) ? Claim::Analysis : markOn(terminator);
        } else if (!llvm::isa<llvm::UnreachableInst>(terminator)) {
            throw Unsupported(terminator.getOpcodeName());
        }
    }

    void lowerBlock(const llvm::BasicBlock& source) {
        BasicBlock& block = function_.blocks[indexOf_[&source]];
        block.firstOp = static_cast<int>(function_.ops.size());
        builder_.block = &source;
        builder_.instruction = block.firstInstruction;
        attempt([&] {
            if (source.isEntryBlock())
                lowerInterface();
            for (const llvm::PHINode& phi : source.phis())
                builder_.assign(phi, builder_.fresh(builder_.typesOf(&phi).size()));
            for (const llvm::Instruction& instruction : source)
                if (intrinsicOf(&instruction) == id::amdgcn_else)
                    builder_.assign(instruction,
                                    {lowerStartOfElse(builder_, llvm::cast<llvm::CallInst>(instruction))});
        });
        for (const llvm::Instruction& instruction : source) {
            InstructionInfo& info = function_.instructions[builder_.instruction];
            info.firstOp = static_cast<int>(function_.ops.size());
            attempt([&] {
                if (instruction.isTerminator())
                    lowerTerminator(instruction, block);
                else
                    lowerValue(instruction, info);
                if (!info.isPhi)
                    noteOperands(instruction, info);
            });
            info.endOp = static_cast<int>(function_.ops.size());
            block.work += !info.isPhi && !info.isMask;
            block.dependsOnlyOnRegisters &= info.isMask || !mayLookOutside(instruction);
            ++builder_.instruction;
        }
        block.endOp = static_cast<int>(function_.ops.size());
    }

    void lowerInterface() {
        for (const llvm::Argument& argument : source_.args())
            builder_.assign(argument, function_.parameters.emplace_back(
                                          builder_.fresh(builder_.typesOf(&argument).size())));
        if (source_.isVarArg())
            function_.parameters.push_back(builder_.fresh(1));
        for (const llvm::Argument& argument : source_.args())
            applyAnnotations(builder_, argument);
        function_.returnTypes = builder_.linker.scalarsOf(*source_.getReturnType());
    }

    /// Phis read their sources all at once, so a source that is also a target is first put aside.
    void order(std::vector<Move>& moves) {
        llvm::SmallDenseSet<Slot, 16> targets;
        std::vector<Move> sidebar;
        for (Move& move : moves) {
            if (targets.contains(move.from))
                move.from = sidebar.emplace_back(Move{builder_.fresh(), move.from, none, none}).to;
            targets.insert(move.to);
        }
        moves.insert(moves.begin(), sidebar.begin(), sidebar.end());
    }

    Edge edgeBetween(const llvm::BasicBlock& from, const llvm::BasicBlock& to) {
        Edge edge{indexOf_[&from], indexOf_[&to]};
        unsigned position = 0; // the phis of a block nearly always list their predecessors in one order
        for (const llvm::PHINode& phi : to.phis()) {
            if (phi.getIncomingBlock(position) != &from)
                position = phi.getBasicBlockIndex(&from);
            const llvm::Value* value = phi.getIncomingValue(position);
            const int number = numberOf_[&phi];
            Slots sources(function_.instructions[number].results.size(), builder_.poison());
            try {
                sources = builder_.slotsOf(value);
            } catch (const Unsupported& unsupported) {
                function_.unsupported = unsupported.what();
            }
            for (const auto [target, source] : llvm::zip(function_.instructions[number].results, sources))
                (maskPhis_.contains(&phi) ? edge.maskMoves : edge.moves)
                    .push_back({target, source, number, releases::lookupOr(numberOf_, value, none)});
        }
        order(edge.moves);
        order(edge.maskMoves);
        return edge;
    }

    void addEdges(const llvm::BasicBlock& source) {
        BasicBlock& block = function_.blocks[indexOf_[&source]];
        block.firstEdge = static_cast<int>(function_.edges.size());
        if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(source.getTerminator())) {
            llvm::SmallDenseMap<const llvm::BasicBlock*, int> edgeTo;
            for (const llvm::BasicBlock* target : llvm::successors(&source))
                if (edgeTo.try_emplace(target, function_.edges.size()).second)
                    function_.edges.push_back(edgeBetween(source, *target));
            for (const auto& each : choice->cases())
                block.cases.emplace_back(each.getCaseValue()->getLimitedValue(),
                                         edgeTo[each.getCaseSuccessor()]);
            llvm::sort(block.cases);
        } else {
            for (const llvm::BasicBlock* target : llvm::successors(&source)) {
                if (block.exit == BasicBlock::Exit::Switch)
                    block.cases.emplace_back(block.cases.size(), function_.edges.size());
                function_.edges.push_back(edgeBetween(source, *target));
            }
        }
        block.endEdge = static_cast<int>(function_.edges.size());
    }

    Builder builder_;
    llvm::Function& source_;
    Function& function_;
    std::unique_ptr<llvm::FunctionAnalysisManager> analyses_;
    const llvm::CycleInfo& cycles_;
    llvm::UniformityInfo& uniformity_;
    WholeModes wholeModes_;
    std::vector<const llvm::BasicBlock*> blocks_;
    BlockIndices indexOf_;
    llvm::DenseMap<const llvm::Value*, int> numberOf_;
    llvm::SmallPtrSet<const llvm::Value*, 16> maskPhis_;
    llvm::DenseMap<const llvm::Cycle*, bool> irreducibleAndDivergent_;
    std::optional<llvm::DenseSet<const llvm::Instruction*>> claimedUniform_; ///< By another build.
};

} // namespace

void compileFunction(Linker& linker, llvm::Function& source, Function& target) {
    FunctionCompiler(linker, source, target).run();
}

} // namespace lanescope::exec::ir
