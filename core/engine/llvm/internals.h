// What Lanescope needs of LLVM that has no public interface. The source file is compiled without access
// control. A patch to a header that it includes has it compiled anew, so it includes nothing else of ours.
#pragma once

#include <llvm/ADT/GenericUniformityInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/LegacyPassManagers.h>

namespace lanescope::internals {

/// Results of the uniformity analysis that LLVM only prints, or keeps to itself.
template <typename Context>
struct Uniformity {
    using Info = llvm::GenericUniformityInfo<Context>;
    using Block = typename Context::BlockT;
    using Cycle = typename Info::CycleT;

    struct Joins {
        const llvm::SmallPtrSetImpl<const Block*>& blocks;
        const llvm::SmallPtrSetImpl<const Block*>& cycleExits;
    };
    /// A value from a cycle with a divergent exit, a use of it outside, and that cycle.
    using Temporal =
        std::tuple<typename Context::ConstValueRefT, const typename Context::InstructionT*, const Cycle*>;

    static std::vector<Temporal> temporalDivergencesOf(const Info& info);
    static bool isAssumedDivergent(const Info& info, const Cycle& cycle);
    static bool hasDivergentExit(const Info& info, const Cycle& cycle);
    static Joins joinsOf(const Info& info, const Block& branch);
};

/// The passes that a legacy pass manager will run, in order, with those scheduled as requirements.
llvm::SmallVectorImpl<llvm::Pass*>& scheduledPasses(llvm::PMDataManager& manager);
/// The manager of module passes, found from any pass that was added to the pipeline.
llvm::PMDataManager& outermostManager(llvm::Pass& anyPass);

} // namespace lanescope::internals
