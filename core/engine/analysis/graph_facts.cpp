#include "core/engine/analysis/graph_facts.h"

#include "core/engine/analysis/analyses.h"
#include "core/engine/analysis/facts.h"
#include "core/engine/llvm/internals.h"
#include "core/engine/llvm/releases.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace lanescope {
namespace {

struct Skeleton {
    Skeleton(const llvm::TargetMachine& machine, const Snapshot& snapshot) : module("skeleton", context) {
        module.setTargetTriple(releases::asArgument(machine.getTargetTriple()));
        llvm::IRBuilder<> builder(context);
        function = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), false),
                                          llvm::GlobalValue::ExternalLinkage, "skeleton", module);
        for (std::size_t index = 0; index < snapshot.blocks.size(); ++index)
            blocks.push_back(llvm::BasicBlock::Create(context, "", function));
        for (const auto [source, block] : llvm::zip(snapshot.blocks, blocks)) {
            builder.SetInsertPoint(block);
            if (source.successors.empty()) {
                builder.CreateRetVoid();
                continue;
            }
            llvm::SwitchInst* choice =
                builder.CreateSwitch(builder.getInt32(0), blocks[source.successors[0].block]);
            for (const auto [index, successor] : llvm::enumerate(llvm::drop_begin(source.successors)))
                choice->addCase(builder.getInt32(index), blocks[successor.block]);
        }
    }

    llvm::LLVMContext context;
    llvm::Module module;
    llvm::Function* function = nullptr;
    std::vector<llvm::BasicBlock*> blocks;
};

void claimCycles(const Claims* claims, Snapshot& snapshot) {
    for (Cycle& cycle : snapshot.cycles) {
        const llvm::StringRef header = llvm::StringRef(snapshot.blocks[cycle.entries.front()].name).trim('"');
        const auto isIt = [&](llvm::StringRef entries) {
            return entries.consume_front(header) && (entries.empty() || entries.starts_with(" "));
        };
        cycle.assumedDivergent = claims && llvm::any_of(claims->assumedDivergent, isIt);
        cycle.divergentExit = claims && llvm::any_of(claims->divergentExits, isIt);
    }
    std::erase_if(snapshot.temporal,
                  [&](const TemporalDivergence& each) { return !snapshot.cycles[each.cycle].divergentExit; });
    for (const TemporalDivergence& each : snapshot.temporal)
        for (const auto& [at, flag] :
             {std::pair(each.definition, Instruction::TemporalValue), {each.use, Instruction::TemporalUse}})
            snapshot.blocks[at.block].instructions[at.instruction].flags |= flag;
}

} // namespace

void addGraphFacts(const llvm::TargetMachine& machine, Snapshot& snapshot) {
    if (snapshot.blocks.empty())
        return;
    const Skeleton skeleton(machine, snapshot);
    Numbering numbering(skeleton.module);
    FactFinder(machine, numbering).addShape(*skeleton.function, *analysesFor(machine), snapshot);
}

void addJoins(const llvm::TargetMachine& machine, Snapshot& snapshot) {
    const Skeleton skeleton(machine, snapshot);
    const auto analyses = analysesFor(machine);
    const auto& dominators = analyses->getResult<llvm::DominatorTreeAnalysis>(*skeleton.function);
    const auto& uniformity = analyses->getResult<llvm::UniformityInfoAnalysis>(*skeleton.function);
    llvm::DenseMap<const llvm::BasicBlock*, int> indexOf;
    for (const auto [index, block] : llvm::enumerate(skeleton.blocks))
        indexOf[block] = static_cast<int>(index);
    const auto indicesOf = [&](const auto& blocks) {
        std::vector<int> indices;
        for (const llvm::BasicBlock* block : blocks)
            indices.push_back(indexOf.lookup(block));
        llvm::sort(indices);
        return indices;
    };
    for (auto [source, block] : llvm::zip(skeleton.blocks, snapshot.blocks))
        if (block.divergentBranch && dominators.isReachableFromEntry(source)) {
            const auto joins = internals::Uniformity<llvm::SSAContext>::joinsOf(uniformity, *source);
            block.joins = indicesOf(joins.blocks);
            block.divergentExits = indicesOf(joins.cycleExits);
        }
}

void applyClaims(const llvm::TargetMachine& machine, const Claims* claims, Snapshot& snapshot) {
    std::size_t count = 0;
    for (const Block& block : snapshot.blocks)
        count += block.instructions.size();
    if (claims && (count == 0 || !claims->fits(count)))
        claims = nullptr;
    std::size_t position = 0;
    for (Block& block : snapshot.blocks) {
        for (Instruction& instruction : block.instructions) {
            instruction.flags &=
                ~(Instruction::Divergent | Instruction::TemporalValue | Instruction::TemporalUse);
            if (claims && claims->isDivergent(position++))
                instruction.flags |= Instruction::Divergent;
        }
        if (block.successors.empty() && !block.instructions.empty())
            block.instructions.back().flags |= Instruction::Exit;
        block.divergentBranch = block.successors.size() > 1 && !block.instructions.empty() &&
                                block.instructions.back().is(Instruction::Divergent);
        block.joins.clear();
        block.divergentExits.clear();
    }
    snapshot.hasUniformity = claims != nullptr;
    snapshot.divergentArguments = claims ? claims->arguments : std::vector<std::string>();
    claimCycles(claims, snapshot);
    if (claims)
        addJoins(machine, snapshot);
}

} // namespace lanescope
