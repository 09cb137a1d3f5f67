// Why LLVM calls a value or a branch divergent. This decides nothing: it only links what the snapshot already
// calls divergent, by the rules of LLVM's ConvergenceAndUniformity document, from the sources outward.
#pragma once

#include "core/client/explain/values.h"

#include <optional>

namespace lanescope {

enum class Cause : std::uint8_t { Source, Operand, Join, Temporal, Cycle };
std::string_view nameOf(Cause cause);
/// One sentence.
std::string_view describe(DivergenceSource source);

/// An instruction or, with no block, the divergent argument of that index.
using Subject = InstructionRef;

struct Link {
    Subject subject;
    Cause cause = Cause::Source;
    Subject parent;         ///< The divergent operand, or the branch.
    std::string_view value; ///< The operand that makes it divergent, or that comes out of the cycle.
    int cycle = none;
};

class Divergence {
public:
    /// They outlive this object.
    explicit Divergence(const Values& values);

    const Snapshot& snapshot() const { return snapshot_; }
    /// The value of that name, or else that block's branch.
    std::optional<Subject> find(std::string_view name) const;
    /// The shortest, from the subject back to a source. Empty for what is uniform.
    std::vector<Link> chainOf(Subject subject) const;
    /// All that it alone would make divergent, the nearest first.
    std::vector<Link> effectsOf(Subject subject) const;
    /// The divergent branches at which lanes part so that they leave the cycle in different iterations.
    std::vector<int> branchesLeaving(int cycle) const;
    /// The divergent branches for which the cycle is assumed divergent.
    std::vector<int> branchesTangling(int cycle) const;

    std::string textOf(Subject subject) const;
    /// "%c", or "the branch of b".
    std::string nameOf(Subject subject) const;
    /// The variable of the source that has this value; empty without debug records of one.
    std::string variableOf(Subject subject) const;
    /// One sentence.
    std::string describe(const Link& link) const;

private:
    class Spread;
    std::vector<int> cyclesLeftBy(int branch) const;
    std::vector<int> cyclesMadeDivergentBy(int branch) const;
    std::size_t numberOf(Subject subject) const;

    const Values& values_;
    const Snapshot& snapshot_;
    std::vector<std::size_t> firstNumbers_; ///< Of each block's instructions; the arguments come before all.
    std::vector<std::optional<Link>> links_;
};

} // namespace lanescope
