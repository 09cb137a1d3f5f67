// Lines up the steps of one function in two recordings: a baseline, and the one that is patched.
#pragma once

#include "core/client/diff/alignment.h"
#include "core/client/diff/ordering.h"
#include "core/model/trace.h"

namespace lanescope {

struct StepPair {
    Sides<int> steps;
    std::string name; ///< The patched side's, as a `StepSelector`.
    Similarity similarity = Similarity::Same;
};

struct TraceDiff {
    /// Both functions have steps.
    /// `ofAssembly` stands in where a side has not printed the steps that give the assembly its graph.
    TraceDiff(Sides<const Trace*> traces, Sides<const FunctionTrace*> functions, Similarity ofAssembly);

    /// The first pair that is at least so unlike, or null.
    const StepPair* first(Similarity similarity) const;
    /// The pair that holds for a step of the patched side.
    const StepPair& at(int step) const;

    /// What both sides have to print to tell at which pass the text and the graph first differ.
    Dumps neededDumps = Dumps::Checkpoints;
    /// The least that either side printed. Steps that one side lacks are not compared.
    Dumps dumps = Dumps::Everything;
    std::shared_ptr<const BlockPairing> pairing;
    std::vector<int> baselineStep; ///< For each step of the patched side.
    std::vector<StepPair> pairs;   ///< Wherever either side has changed.
    /// Passes that changed the function, and that the other side did not run there.
    Sides<std::vector<std::string>> ownPasses;
    int orderStep = 0; ///< The patched side's step at which the order is final: the last of the IR.
    std::vector<MovedBlock> moves;
};

} // namespace lanescope
