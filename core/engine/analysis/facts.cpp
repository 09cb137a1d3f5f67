#include "core/engine/analysis/facts.h"

#include "core/engine/analysis/analyses.h"
#include "core/engine/analysis/classify.h"
#include "core/engine/analysis/divergence_sources.h"
#include "core/engine/analysis/predicates.h"
#include "core/engine/analysis/source_places.h"
#include "core/engine/llvm/internals.h"
#include "core/engine/llvm/releases.h"
#include "core/model/hash.h"

#include <llvm/Analysis/DominanceFrontierImpl.h>
#include <llvm/Analysis/RegionInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/MachinePostDominators.h>
#include <llvm/CodeGen/MachineRegionInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/MachineUniformityAnalysis.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Verifier.h>

namespace lanescope {
namespace {

/// Turns the results of LLVM's templates over IR and MIR into a snapshot's indices.
template <typename Context>
class FactWriter {
    using Function = typename Context::FunctionT;
    using LlvmBlock = typename Context::BlockT;
    using LlvmInstruction = typename Context::InstructionT;
    using CycleInfo = llvm::GenericCycleInfo<Context>;
    using LlvmCycle = typename CycleInfo::CycleT;
    using Uniformity = llvm::GenericUniformityInfo<Context>;
    using Hidden = internals::Uniformity<Context>;

public:
    FactWriter(Function& function, Snapshot& snapshot) : function_(function), snapshot_(snapshot) {
        for (const LlvmBlock& block : function)
            blockIndex_.try_emplace(&block, blockIndex_.size());
    }

    void writeCycles(const CycleInfo& info) {
        std::vector<const LlvmCycle*> pending(info.toplevel_cycles().begin(), info.toplevel_cycles().end());
        const auto laterHeader = [&](const LlvmCycle* one, const LlvmCycle* other) {
            return indexOf(one->getHeader()) > indexOf(other->getHeader());
        };
        llvm::sort(pending, laterHeader);
        while (!pending.empty()) {
            const LlvmCycle* source = pending.back();
            pending.pop_back();
            const int index = static_cast<int>(snapshot_.cycles.size());
            cycleIndex_[source] = index;
            Cycle& cycle = snapshot_.cycles.emplace_back();
            cycle.parent = releases::lookupOr(cycleIndex_, source->getParentCycle(), none);
            cycle.depth = static_cast<int>(source->getDepth());
            cycle.entries = indicesOf(source->entries());
            cycle.blocks = indicesOf(source->blocks());
            for (const int block : cycle.blocks)
                snapshot_.blocks[block].cycle = index;
            const auto children = pending.insert(pending.end(), source->child_begin(), source->child_end());
            std::sort(children, pending.end(), laterHeader);
        }
    }

    template <typename RegionInfo>
    void writeRegions(const RegionInfo& info) {
        llvm::DenseMap<const void*, int> regionIndex;
        for (std::vector pending{info.getTopLevelRegion()}; !pending.empty();) {
            const auto* region = pending.back();
            pending.pop_back();
            if (!region->isTopLevelRegion()) {
                regionIndex[region] = static_cast<int>(snapshot_.regions.size());
                snapshot_.regions.push_back({releases::lookupOr(regionIndex, region->getParent(), none),
                                             indexOf(region->getEntry()), indexOf(region->getExit())});
            }
            for (const auto& child : llvm::reverse(*region))
                pending.push_back(child.get());
        }
        for (auto [source, block] : llvm::zip(function_, snapshot_.blocks))
            block.region = releases::lookupOr(regionIndex, info.getRegionFor(&source), none);
    }

    /// `isDivergent` judges an instruction that is no terminator; `define` gives a value's name and
    /// definition.
    template <typename IsDivergent, typename IsSource, typename Define>
    void writeUniformity(Uniformity& info, const typename Context::DominatorTreeT& dominators,
                         const IsDivergent& isDivergent, const IsSource& isSource, const Define& define) {
        snapshot_.hasUniformity = true;
        for (auto [source, block] : llvm::zip(function_, snapshot_.blocks)) {
            // LLVM also says this of a `ret` of a divergent value.
            const bool hasDivergentTerminator = info.hasDivergentTerminator(source);
            block.divergentBranch = hasDivergentTerminator && !block.successors.empty();
            for (auto [each, instruction] : llvm::zip(instructionsOf(source), block.instructions)) {
                if (!(instruction.is(Instruction::Terminator) ? hasDivergentTerminator : isDivergent(each)))
                    continue;
                instruction.flags |= Instruction::Divergent;
                if (isSource(each)) {
                    instruction.flags |= Instruction::Source;
                    instruction.source = divergenceSourceOf(each);
                }
            }
            if (block.divergentBranch && dominators.isReachableFromEntry(&source)) {
                const auto joins = Hidden::joinsOf(info, source);
                block.joins = indicesOf(joins.blocks);
                block.divergentExits = indicesOf(joins.cycleExits);
                llvm::sort(block.joins);
                llvm::sort(block.divergentExits);
            }
        }
        for (const auto& [source, index] : cycleIndex_) {
            snapshot_.cycles[index].assumedDivergent = Hidden::isAssumedDivergent(info, *source);
            snapshot_.cycles[index].divergentExit = Hidden::hasDivergentExit(info, *source);
        }
        for (const auto& [value, user, cycle] : Hidden::temporalDivergencesOf(info)) {
            auto [name, definition] = define(value);
            snapshot_.temporal.push_back({std::move(name), mark(*definition, Instruction::TemporalValue),
                                          mark(*user, Instruction::TemporalUse), cycleIndex_.lookup(cycle)});
        }
        // LLVM's order follows addresses.
        std::ranges::sort(snapshot_.temporal, {}, [](const TemporalDivergence& each) {
            return std::tie(each.definition.block, each.definition.instruction, each.use.block,
                            each.use.instruction, each.cycle);
        });
    }

private:
    int indexOf(const LlvmBlock* block) const { return releases::lookupOr(blockIndex_, block, none); }

    template <typename Blocks>
    std::vector<int> indicesOf(const Blocks& blocks) const {
        std::vector<int> indices;
        for (const LlvmBlock* block : blocks)
            indices.push_back(indexOf(block));
        return indices;
    }

    InstructionRef mark(const LlvmInstruction& instruction, Instruction::Flag flag) {
        if (!position_.contains(&instruction))
            for (const auto& [position, each] : llvm::enumerate(instructionsOf(*instruction.getParent())))
                position_[&each] = static_cast<int>(position);
        const InstructionRef ref{indexOf(instruction.getParent()), position_[&instruction]};
        snapshot_.blocks[ref.block].instructions[ref.instruction].flags |= flag;
        return ref;
    }

    Function& function_;
    Snapshot& snapshot_;
    llvm::DenseMap<const LlvmBlock*, int> blockIndex_;
    llvm::DenseMap<const LlvmCycle*, int> cycleIndex_;
    llvm::DenseMap<const LlvmInstruction*, int> position_;
};

std::string nameOf(llvm::Register reg, const llvm::MachineRegisterInfo& registers) {
    const llvm::StringRef name = registers.getVRegName(reg);
    return name.empty() ? std::to_string(reg.virtRegIndex()) : name.str();
}

} // namespace

template <typename Compute>
void FactFinder::addRegions(Snapshot& snapshot, const Compute& compute) {
    Hash graph;
    for (const Block& block : snapshot.blocks) {
        graph.add(block.successors.size());
        for (const Successor& successor : block.successors)
            graph.add(successor.block);
    }
    const bool isSameGraph = regionsGraph_ == graph.value();
    regionsGraph_ = graph.value();
    if (isSameGraph) {
        snapshot.regions = regions_;
        for (auto [block, region] : llvm::zip_equal(snapshot.blocks, regionOfBlock_))
            block.region = region;
        return;
    }
    compute();
    regions_ = snapshot.regions;
    regionOfBlock_.clear();
    for (const Block& block : snapshot.blocks)
        regionOfBlock_.push_back(block.region);
}

void FactFinder::addShape(llvm::Function& function, llvm::FunctionAnalysisManager& analyses,
                          Snapshot& snapshot) {
    FactWriter<llvm::SSAContext> writer(function, snapshot);
    writer.writeCycles(analyses.getResult<llvm::CycleAnalysis>(function));
    writer.writeRegions(analyses.getResult<llvm::RegionInfoAnalysis>(function));
}

void FactFinder::addFacts(llvm::Function& function, Snapshot& snapshot) {
    // The analyses may crash on invalid IR, and a later pass may turn it into valid, wrong IR.
    llvm::raw_string_ostream errorStream(snapshot.invalid);
    if (llvm::verifyFunction(function, &errorStream))
        return;

    const auto owner = analysesFor(machine_);
    llvm::FunctionAnalysisManager& analyses = *owner;
    FactWriter<llvm::SSAContext> writer(function, snapshot);
    writer.writeCycles(analyses.getResult<llvm::CycleAnalysis>(function));
    addRegions(snapshot,
               [&] { writer.writeRegions(analyses.getResult<llvm::RegionInfoAnalysis>(function)); });
    auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    auto& uniformity = analyses.getResult<llvm::UniformityInfoAnalysis>(function);
    writer.writeUniformity(
        uniformity, dominators, [&](const llvm::Value& value) { return uniformity.isDivergent(&value); },
        [&target = analyses.getResult<llvm::TargetIRAnalysis>(function)](const llvm::Value& value) {
            return releases::isSourceOfDivergence(target, value);
        },
        [&](const llvm::Value* value) {
            return std::pair(numbering_.nameOf(*value), llvm::cast<llvm::Instruction>(value));
        });
    for (const llvm::Argument& argument : function.args())
        if (uniformity.isDivergent(&argument))
            snapshot.divergentArguments.push_back(numbering_.nameOf(argument));
    for (const auto& [name, value] : variablesOf(function))
        snapshot.variables.push_back({name.str(), numbering_.nameOf(*value)});
    addPredicates(function, snapshot, [&](const llvm::Value& value) { return numbering_.nameOf(value); });
}

void FactFinder::addFacts(llvm::MachineFunction& function, Snapshot& snapshot) {
    FactWriter<llvm::MachineSSAContext> writer(function, snapshot);
    llvm::MachineCycleInfo cycles;
    cycles.compute(function);
    writer.writeCycles(cycles);
    addRegions(snapshot, [&] {
        llvm::MachineDominatorTree dominators(function);
        llvm::MachinePostDominatorTree postDominators(function);
        llvm::MachineDominanceFrontier frontier;
        frontier.getBase().analyze(dominators);
        llvm::MachineRegionInfo regions;
        regions.recalculate(function, &dominators, &postDominators, &frontier);
        writer.writeRegions(regions);
    });

    const llvm::MachineRegisterInfo& registers = function.getRegInfo();
    if (!registers.isSSA())
        return;
    const llvm::MachineDominatorTree dominators(function);
    auto uniformity = llvm::computeMachineUniformityInfo(function, cycles, dominators, true);
    const auto isDivergent = [&](const llvm::MachineInstr& instruction) {
        if (llvm::none_of(instruction.all_defs(),
                          [&](const auto& def) { return uniformity.isDivergent(def.getReg()); }))
            return false;
        for (const llvm::MachineOperand& def : instruction.all_defs())
            if (def.getReg().isVirtual() && uniformity.isUniform(def.getReg()))
                snapshot.uniformResults.push_back(nameOf(def.getReg(), registers));
        return true;
    };
    const auto isSource = [opcodes = function.getSubtarget().getInstrInfo()](
                              const llvm::MachineInstr& instruction) {
        return opcodes->getInstructionUniformity(instruction) == llvm::InstructionUniformity::NeverUniform;
    };
    writer.writeUniformity(uniformity, dominators, isDivergent, isSource, [&](llvm::Register reg) {
        return std::pair(nameOf(reg, registers), registers.getVRegDef(reg));
    });
}

} // namespace lanescope
