// A profile, summed up by source line, block, loop and function, with the branches that are to blame.
#pragma once

#include "core/client/explain/chain_note.h"
#include "core/model/trace.h"

namespace lanescope {

struct Cost {
    void add(const CountedInstruction& counted, int waveSize);
    /// The share of the vector instructions' lane slots that were used; 1 without any.
    double utilisation() const;

    std::uint64_t instructions = 0;
    std::array<std::uint64_t, instructionKindCount> byKind{};
    std::uint64_t activeSlots = 0;
    std::uint64_t idleSlots = 0;
};

struct CodePlace {
    std::string file;
    int line = 0;
    std::string block;
    std::string callee; ///< Empty in the launched function.
    InstructionRef at;  ///< In the profiled step; only in the launched function.
};

struct CostRow {
    std::string name;
    CodePlace place; ///< Of its first instruction; for a line, of the one that was issued most.
    Cost cost;
    std::uint64_t visits = 0;   ///< Of a block, of a loop's header, or of that instruction.
    bool isInlined = false;     ///< For a function.
    std::vector<Charge> causes; ///< Each names a row of `CostReport::branches`. The costliest is first.
};

struct BranchCost {
    CodePlace place;
    bool isDivergent = false; ///< As LLVM claims.
    std::uint64_t executions = 0;
    std::uint64_t diverged = 0;
    std::uint64_t idleSlots = 0;
    std::vector<ChainNote> chain;
    int claimsBlock = none; ///< The block that ends in it, at the step of the claims.
};

struct AccessCost {
    CodePlace place;
    std::string name;
    MemoryCounts counts;
};

/// A value or a branch that LLVM calls divergent, and in which no two lanes were seen to differ.
struct UnconfirmedClaim {
    std::string name;
    CodePlace place;
    bool isBranch = false;
    int vgprs = 0;
    int maskInstructions = 0; ///< In the profiled step's machine code.
    std::uint64_t issuedMaskInstructions = 0;
    ChainNote start; ///< The first link of its chain in which lanes did not differ.
};

struct CostReport {
    /// The function has a profile, and the snapshots of its steps.
    CostReport(const Trace& trace, const FunctionTrace& function);

    std::shared_ptr<const Profile> profile;
    FunctionInfo function;
    std::string step;
    std::string claimsStep; ///< Empty where there is no IR, or no uniformity of it.
    Snapshot snapshot;
    std::optional<Resources> resources;

    Cost total;
    std::uint64_t unchargedSlots = 0; ///< Of lanes that no branch switched off.
    // Each has the costliest first.
    std::vector<BranchCost> branches;
    std::vector<CostRow> lines; ///< Empty without debug information.
    std::vector<CostRow> blocks;
    std::vector<CostRow> loops;     ///< With the loops in them, but not their callees.
    std::vector<CostRow> functions; ///< With what was inlined into them.
    std::vector<AccessCost> accesses;
    std::vector<UnconfirmedClaim> agreed;
    std::vector<UnconfirmedClaim> untested; ///< They never ran with two lanes.
};

} // namespace lanescope
