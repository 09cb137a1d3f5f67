// What checking a function found, and how much that covers.
#pragma once

#include "core/model/finding.h"
#include "core/model/wave.h"

namespace lanescope {

struct Verdict {
    enum class Kind : std::uint8_t { Clean, Finding, Inconclusive };

    std::vector<Finding> findings;  ///< In the pipeline's order, except that those of poison come last.
    std::string inconclusiveReason; ///< Why some of the pipeline could not be judged, if so.
    bool isFinal = false;

    std::string through;     ///< The last pass that was judged.
    Level level = Level::Ir; ///< Of the code that it left.
    std::vector<WaveInput> inputs;
    int edges = 0;
    std::vector<std::pair<std::string, std::string>> untakenEdges; ///< Of the input, by block names.
    int results = 0; ///< The instructions whose effect the outside sees.
    int comparedResults = 0;
    int lanes = 0; ///< The most that one wave had, and the most waves that one input had.
    int waves = 0;
    std::vector<std::string> notes;
    std::vector<Warning> warnings;

    Kind kind() const {
        if (!findings.empty())
            return Kind::Finding;
        return isFinal && inconclusiveReason.empty() ? Kind::Clean : Kind::Inconclusive;
    }
    int takenEdges() const { return edges - static_cast<int>(untakenEdges.size()); }
};

} // namespace lanescope
