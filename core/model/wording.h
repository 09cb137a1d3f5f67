// The words for facts and outcomes, shared by the window and the command line.
#pragma once

#include "core/model/trace.h"

namespace lanescope {

/// "1 block", "2 blocks".
std::string counted(long long count, std::string_view noun);
std::string joined(const std::vector<std::string>& parts, std::string_view separator = ", ");
/// Joined by `separator`; past the first `most`, they are only counted: "a, b, and 3 more".
std::string someOf(std::vector<std::string> parts, std::size_t most, std::string_view separator = ", ");

/// "50,400".
std::string withCommas(std::uint64_t number);
/// "12%". A share that is not quite none or all never rounds to that.
std::string percent(double share);
/// "k.hip:7", or "line 7" without a file; empty without a line.
std::string sourcePlace(std::string_view file, int line);
/// The same for the line near an instruction.
std::string sourcePlace(const Snapshot& snapshot, InstructionRef at);

std::vector<std::string> blockNames(const Snapshot& snapshot, const std::vector<int>& blocks);

/// "ir", "mir" or "asm".
std::string_view nameOf(Level level);
/// "Flow block", "irreducible guard", ...
std::string_view nameOf(Role role);
/// "T", "F" or "D" for a switch's default; empty for other edges.
std::string_view letterOf(EdgeKind kind);
/// "if", "end.cf", ...
std::string_view nameOf(MaskOp op);
/// The metadata names of `Instruction::Flag`s, without the "!".
std::vector<std::string> markNames(unsigned flags);
/// "s12 v40", with "a8" if there are any.
std::string describe(LiveRegisters live);
/// "loop" or "irreducible", then what is divergent about it.
std::vector<std::string> describe(const Cycle& cycle);

struct SummaryPart {
    enum class Topic : std::uint8_t { Other, FlowBlocks, Guards, UniformMarks };
    std::string text;
    Topic topic = Topic::Other;
    int change = 0; ///< For a count that changed; the text has its size, without the sign.

    /// `minus` is the sign for a count that fell.
    std::string withSign(std::string_view minus = "-") const;
    bool operator==(const SummaryPart&) const = default;
};
/// What a step did, at a glance and most telling first.
std::vector<SummaryPart> summaryOf(const FunctionTrace& function, int step);
/// The same as text: {"+4 Flow", "+6 phi"}.
std::vector<std::string> summarize(const FunctionTrace& function, int step);

/// "LLVM 19.1.7", or "log".
std::string nameOfLlvm(const Opened& opened);
/// Whose uniformity analysis is shown.
std::string describeAnalysis(const Opened& opened);

} // namespace lanescope
