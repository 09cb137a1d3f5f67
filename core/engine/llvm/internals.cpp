#include "core/engine/llvm/internals.h"

#include <llvm/ADT/GenericUniformityImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/MachineUniformityAnalysis.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>

namespace lanescope::internals {

#if LLVM_VERSION_MAJOR >= 21
template <typename Context>
auto Uniformity<Context>::temporalDivergencesOf(const Info& info) -> std::vector<Temporal> {
    const auto list = info.getTemporalDivergenceList();
    return {list.begin(), list.end()};
}
#else
namespace {

void forEachUse(const llvm::Instruction& definition, const auto& visit) {
    for (const llvm::User* user : definition.users())
        visit(&definition, *llvm::cast<llvm::Instruction>(user));
}

void forEachUse(const llvm::MachineInstr& definition, const auto& visit) {
    for (const llvm::MachineOperand& result : definition.all_defs())
        if (result.getReg().isVirtual())
            for (const llvm::MachineInstr& user :
                 definition.getMF()->getRegInfo().use_instructions(result.getReg()))
                visit(result.getReg(), user);
}

} // namespace

// These releases keep no list, but the cycles that they found are enough to make it.
template <typename Context>
auto Uniformity<Context>::temporalDivergencesOf(const Info& info) -> std::vector<Temporal> {
    std::vector<Temporal> list;
    for (const Cycle* cycle : info.DA->DivergentExitCycles) {
        if (llvm::any_of(info.DA->AssumedDivergent,
                         [&](const Cycle* outer) { return outer->contains(cycle); }))
            continue;
        for (const Block* block : cycle->blocks())
            for (const auto& definition : *block)
                forEachUse(definition, [&](auto value, const auto& user) {
                    if (!cycle->contains(user.getParent()))
                        list.emplace_back(value, &user, cycle);
                });
    }
    return list;
}
#endif

template <typename Context>
bool Uniformity<Context>::isAssumedDivergent(const Info& info, const Cycle& cycle) {
    return llvm::is_contained(info.DA->AssumedDivergent, &cycle);
}

template <typename Context>
bool Uniformity<Context>::hasDivergentExit(const Info& info, const Cycle& cycle) {
    return info.DA->DivergentExitCycles.contains(&cycle);
}

template <typename Context>
auto Uniformity<Context>::joinsOf(const Info& info, const Block& branch) -> Joins {
    // The analysis has already asked this of every divergent branch, so the answer is cached.
    const auto& descriptor = info.DA->SDA.getJoinBlocks(&branch);
    return {descriptor.JoinDivBlocks, descriptor.CycleDivBlocks};
}

template struct Uniformity<llvm::SSAContext>;
template struct Uniformity<llvm::MachineSSAContext>;

llvm::SmallVectorImpl<llvm::Pass*>& scheduledPasses(llvm::PMDataManager& manager) {
    return manager.PassVector;
}

llvm::PMDataManager& outermostManager(llvm::Pass& anyPass) {
    return *anyPass.getResolver()->getPMDataManager().getTopLevelManager()->PassManagers.front();
}

} // namespace lanescope::internals
