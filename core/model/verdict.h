// What checking a function found, and how much that covers.
#pragma once

#include "core/model/wave.h"

namespace lanescope {

struct Finding {
    enum class Kind : std::uint8_t {
        WrongValue,
        Hang,
        Undefined,
        LaneSet,
        UnsoundUniformity,
        InvalidIr,
        Crash
    };

    Kind kind = Kind::WrongValue;
    std::string message;
    std::string function; ///< The one that the pass changed, which may be a callee of the one checked.
    std::string pass;
    std::string step; ///< As a `StepSelector`.
    std::string block;
    int lane = none;
    std::string expected;
    std::string actual;
    std::string phi; ///< That delivered the wrong value, on the edge from `from` to `block`.
    std::string from;
    std::optional<WaveInput> input;
    /// For a lane-set finding: the lanes of each execution of the operation, as they were and as they are.
    std::vector<LaneMask> groupsBefore;
    std::vector<LaneMask> groupsAfter;
    std::string instruction;
    int line = 0;
    int wave = 0;
    bool isOnlyPoison = false; ///< Every value that differs is poison that the reference did not have.
};

struct Verdict {
    enum class Kind : std::uint8_t { Clean, Finding, Inconclusive };

    std::vector<Finding> findings; ///< In the pipeline's order, except that those of poison come last.
    std::string doubt;             ///< Why some of the IR pipeline could not be judged, if so.
    bool isFinal = false;

    std::string through; ///< The last pass that was judged.
    bool reachesSelection = false;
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
        return !findings.empty()          ? Kind::Finding
               : isFinal && doubt.empty() ? Kind::Clean
                                          : Kind::Inconclusive;
    }
    int takenEdges() const { return edges - static_cast<int>(untakenEdges.size()); }
};

} // namespace lanescope
