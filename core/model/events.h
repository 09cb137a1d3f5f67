// What the engine reports while it records. `Trace` puts these together again.
#pragma once

#include "core/model/profile.h"
#include "core/model/request.h"
#include "core/model/resources.h"
#include "core/model/verdict.h"

#include <optional>
#include <variant>

namespace lanescope {

/// Passes and functions are numbered in the order of their announcement. Pass 0 is the input.
enum class PassId : std::int32_t {};
enum class FunctionId : std::int32_t {};

/// The input has loaded, and this is how it will be compiled. A later one replaces it.
struct Opened {
    /// `Finished` is assembly or a binary, on which no pass is run.
    enum class Origin : std::uint8_t { Linked, OtherBuild, Finished, Log };

    Origin origin = Origin::Linked;
    Source::Kind sourceKind = Source::Kind::Llvm;
    std::string llvmVersion;     ///< Of the LLVM that runs the passes. A log does not tell.
    std::string analysisVersion; ///< Of the LLVM whose uniformity is shown.
    std::string toolsFolder;     ///< Where this LLVM's `llc` and `opt` are.
    std::string triple;
    std::string processor;
    std::vector<std::string> knownProcessors;
    bool isMir = false;
    bool lacksDeviceCode = false; ///< Some of the source's did not compile, and a note says which.
    FunctionId chosen{};
    std::vector<std::string> notes;
    std::vector<std::string> runLines; ///< Of a lit test.
    Options options;                   ///< Those asked for, with what the chosen RUN line adds.
    Dumps dumps = Dumps::Everything;   ///< What was printed, which may be more than was asked for.
};

/// The IR that clang made, so that further questions need not compile the source again.
struct Compiled {
    std::string ir;
};

struct PassInfo {
    std::string name;
    std::string title;
    /// The `llc` option that shows the code as this pass leaves it, such as `-stop-after=sink`.
    std::string llcOption;
};

struct FunctionInfo {
    std::string name;
    std::string demangled;
    bool isKernel = false;
    /// Not the user's own: a library's, or the copy that clang makes of each OpenCL kernel.
    bool isInternal = false;
    std::string sourceFile; ///< That which defines it, without its folder. Empty without debug information.
    int line = 0;           ///< Of its definition there.
    int size = 0;           ///< Instructions of the input, or bytes of finished code; 0 if unknown.
};

enum class StepStatus : std::uint8_t {
    Seen,
    Skipped, ///< As `opt` skips an `optnone` function.
    Unseen,  ///< A log names the pass and does not show what it left.
};

/// Adds a step to a function.
struct PassRan {
    FunctionId function{};
    PassId pass{};
    StepStatus status = StepStatus::Seen;
};

struct Counts {
    int blocks = 0;
    int flowBlocks = 0;
    int guardBlocks = 0;
    int edges = 0;
    int instructions = 0;
    int phis = 0;
    int maskOps = 0;
    int uniformMarks = 0;
};

/// The outline of a function after a step that changed it. A function that was deleted has no blocks.
struct State {
    int step = 0;
    Level level = Level::Ir;
    Counts counts;
    std::uint64_t graphHash = 0;        ///< Of the blocks' identities and edges, in any order.
    std::uint64_t orderHash = 0;        ///< Of the blocks' order.
    std::optional<Resources> resources; ///< Of MIR, under `Options::countsLiveRegisters`.
};

/// A loop pass that changes one loop after another reports its step again; the last report stands.
struct Changed {
    FunctionId function{};
    State state;
};

/// The snapshot of the function's latest state.
struct Captured {
    FunctionId function{};
    std::string newLines;
    std::string packedSnapshot;
};

/// A later run of the same step replaces it.
struct Ran {
    FunctionId function{};
    WaveRun run;
};

struct Profiled {
    FunctionId function{};
    Profile profile;
};

/// The verdict so far.
struct Checked {
    FunctionId function{};
    Verdict verdict;
};

/// The smallest version so far that still has the finding.
struct Shrunk {
    std::string text;
    int instructions = 0;
    std::vector<std::string> operations; ///< Sorted; without those that any kernel has.
    Finding finding;
};

/// Of a function's last IR.
struct Measured {
    FunctionId function{};
    int liveOuts = 0; ///< Values that are used outside the cycle which defines them.
    std::optional<double> utilisation;
};

struct Progress {
    enum class Phase : std::uint8_t { Loading, Running, Analysing };
    Phase phase = Phase::Loading;
    PassId pass{};
    std::optional<FunctionId> function; ///< Empty for a pass over the whole module.
    std::uint32_t runs = 0;             ///< How many pass runs have begun; it stands still in a hang.
    float fraction = 0;                 ///< 0 where the pipeline's length is unknown.
};

/// What `llc` would print.
struct Output {
    std::string text;
};

struct SourceLocation {
    std::string path;
    int line = 0; ///< From 1, like `column`.
    int column = 0;
    std::string lineText;
};

struct Failure {
    /// `Killed` is from outside, or for want of memory, and says nothing of LLVM.
    enum class Kind : std::uint8_t { BadInput, Error, Crash, Killed, Timeout, Cancelled };
    /// The change of options with which the input would open.
    enum class Remedy : std::uint8_t { None, DrawInvalid, OverrideTriple, OtherFunction };

    Kind kind = Kind::BadInput;
    std::string message;
    std::optional<SourceLocation> location;
    Progress during;
    Remedy remedy = Remedy::None;
};

/// After a crash, this line of the engine's standard error ends what LLVM said.
constexpr std::string_view stackTraceHeading = "Stack trace:\n";

struct Finished {};

using Event = std::variant<PassRan, Changed, Captured, Progress, PassInfo, FunctionInfo, Opened, Output,
                           Failure, Finished, Ran, Checked, Measured, Compiled, Profiled, Shrunk>;

} // namespace lanescope
