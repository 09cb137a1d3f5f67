// What each line of the open text cost, for the editor's gutter.
#pragma once

#include "core/client/profile/cost_report.h"
#include "views/source/source_map.h"

#include <map>

namespace lanescope {

struct LineHeat {
    enum class Branch : std::uint8_t { None, NeverDiverged, Diverged };

    /// As shares of the lane slots of the line that has most.
    double active = 0;
    double idle = 0;
    Branch branch = Branch::None; ///< Of those that LLVM calls divergent.
    QString remark;               ///< Behind the few lines that matter most.
    QString tooltip;
};

/// By line. Without `hasOwnLines`, the text is IR or MIR, and a block's cost stands at its label.
std::map<int, LineHeat> heatOfLines(const CostReport& report, const SourceMap& map, bool hasOwnLines);

} // namespace lanescope
