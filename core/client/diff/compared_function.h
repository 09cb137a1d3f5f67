// All that a comparison found out about one function.
#pragma once

#include "core/client/diff/metrics.h"
#include "core/client/diff/trace_diff.h"

namespace lanescope {

enum class Difference : std::uint8_t { None, Text, Graph, Cycle, Behaviour };
/// "none", "text", ...
std::string_view nameOf(Difference difference);

struct ComparedFunction {
    /// Of the blocks or the passes in one remark.
    static constexpr std::size_t maxListed = 8;

    /// A finding that only one side has.
    struct OwnFinding {
        Finding finding;
        Side side;
        int step; ///< The patched side's.
    };

    Sides<std::string> names; ///< Empty on a side that lacks the function.
    std::string demangled;
    Sides<Metrics> metrics;
    std::shared_ptr<const TraceDiff> steps;     ///< Null where they were not fetched.
    Sides<std::shared_ptr<const Trace>> traces; ///< Those that the steps are in.
    std::vector<OwnFinding> findings;           ///< In the order of a verdict's.
    std::string inconclusiveReason;             ///< Why behaviour could not be compared, if so.
    std::optional<Verdict> verdict; ///< How far behaviour was compared, with the notes of both sides.

    /// One side is finished code and the other is not, so only their behaviour can agree.
    bool isAcrossLevels = false;

    const std::string& name() const { return names.after.empty() ? names.before : names.after; }
    Difference difference() const;
    /// The patched side's first step whose graph or behaviour differs, else the first whose text does; `none`
    /// if there is no such step.
    int landing() const;
    /// The worst comes first in rising order.
    std::pair<int, double> rank() const;
    /// One line: "the graph differs, first at structurizecfg".
    std::string summary() const;
    /// A sentence for each thing that is not a finding or a metric.
    std::vector<std::string> remarks() const;
};

/// "9 functions: 2 with no difference, ...". Without `hasSteps`, the kinds of difference are not known.
std::string describeCounts(const std::vector<Difference>& differences, bool hasSteps);

} // namespace lanescope
