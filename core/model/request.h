// What the engine is asked to do.
#pragma once

#include "core/model/wave.h"

namespace lanescope {

/// How to compile. An empty triple or processor is taken from the input.
struct Options {
    std::string triple;
    std::string processor;
    std::string features; ///< As for `-mattr`.
    int optLevel = 2;
    bool hasOptLevel = false; ///< The user gave it, so a RUN line does not replace it.
    bool globalIsel = false;
    bool skipUniformRegions = false;
    std::string passes; ///< In place of llc's pipeline: as for `opt`, or machine passes for a MIR file.
    std::vector<std::string> llvmOptions;
    std::string llvm; ///< Another build: a folder, an `llc`, an engine or a version.
    std::vector<std::string>
        orderInside;           ///< Exit blocks that the structurizer is to order inside their loop.
    std::string orderFunction; ///< Empty for the first function that has those blocks.
    int runLine = 0;           ///< The lit test's RUN line to follow, from 1.
    bool middleEnd = false;    ///< The optimizer's passes come before llc's.
    std::string clang;
    std::vector<std::string> clangFlags;
    std::string compileCommands; ///< Where the source's flags are. Empty looks for them near the source.
    std::string compileCommand;  ///< A compiler's command line, which gives flags and is never run.
    bool showsInternals = false; ///< The functions of libraries and of clang count as the user's own.
    bool drawsInvalid = false;   ///< IR that fails the verifier is shown, and no pass is run.
    std::string through;         ///< The step after which a check ends; empty for the last.
    bool everyStep = false;      ///< A check runs each step of machine code, and not only the last.
    /// LLVM's source tree, whose changes are compiled into the engine. Only the user's own options set it.
    std::string llvmSource;
    std::string patch;        ///< A diff against that tree. Empty takes the tree's uncommitted changes.
    bool isUnpatched = false; ///< The files that the patch touches are compiled as they were before it.
    bool countsLiveRegisters = false; ///< At each step of machine code, which costs several times llc.

    bool operator==(const Options&) const = default;
};

struct Source {
    /// `Llvm` is IR, bitcode or MIR, and `Compiled` the IR that clang made of a source file. `Assembly` may
    /// be a disassembler's listing, and `Binary` is a code object or a file that holds some.
    enum class Kind : std::uint8_t { Llvm, OpenCl, Hip, Compiled, Assembly, Binary, Log };

    std::string path;  ///< As the user gave it.
    std::string bytes; ///< Text is UTF-8 with Unix line ends. A large log stays in its file.
    Kind kind = Kind::Llvm;

    bool needsClang() const { return kind == Kind::OpenCl || kind == Kind::Hip; }
    bool isFinished() const { return kind == Kind::Assembly || kind == Kind::Binary; }
};

/// Which functions to report.
enum class Scope : std::uint8_t {
    Module,
    Function, ///< The chosen one, compiled with the rest of its module.
    Preview,  ///< The chosen one, compiled with only what it refers to, for a quick first picture.
};

/// At which steps to take snapshots.
enum class Capture : std::uint8_t {
    Nothing,
    Selected, ///< Before and after `Request::steps`; the engine stops when it has them.
    Everything,
};

/// How much another build is asked to print. Each step costs it far more to print than to run.
enum class Dumps : std::uint8_t {
    /// Of much code, only the input, the code before and after instruction selection, and the assembly.
    Checkpoints,
    IrSteps,    ///< Those and each step of the IR, without uniformity.
    SsaSteps,   ///< Those and each step of the machine code through `lastSsaPass`.
    Steps,      ///< Each step, without uniformity.
    Everything, ///< Each step, with all that the build can tell of it.
};

/// A comparison has a checkpoint after it too, as most graphs first differ in the few passes before it.
inline const std::string lastSsaPass = "phi-node-elimination";

/// What to do besides recording.
enum class Job : std::uint8_t {
    Record,
    Run,     ///< A wave at each of `Request::steps`.
    Check,   ///< Waves at every step of the IR and on the machine code, compared.
    Print,   ///< Runs no pass; the output is the chosen function and what it refers to, as LLVM prints them.
    Measure, ///< The metrics of the IR that reaches instruction selection.
    CheckEquivalence, ///< Runs no pass; checks that `Request::patched` refines the source.
    Profile, ///< Counts what a launch issues at the first of `Request::steps`, and tests claims at the
             ///< second.
    Reduce,  ///< Shrinks the source for as long as a check of the function has `Request::findingKey`.
};

struct Request {
    Source source;
    Options options;
    std::string function; ///< Empty chooses the first kernel, else the first function.
    Scope scope = Scope::Module;
    Capture capture = Capture::Everything;
    std::vector<std::string> steps;
    Job job = Job::Record;
    WaveInput input;
    /// If there are any, these stand for the module, compiled with only what they refer to.
    std::vector<std::string> group;
    Source patched;
    std::string patchedProcessor; ///< Which of its processors to take, if it is a binary.
    /// A check of these functions alone, which keeps each step of their machine code to blame one.
    std::vector<std::string> suspects;
    bool linksBuild = false; ///< The engine was built for `Options::llvm`, and runs the passes itself.
    Dumps dumps = Dumps::Everything;
    bool expectsEdits = false; ///< The source will be compiled again, so its headers are worth precompiling.
    bool choosesInput =
        false; ///< A profile takes the seed and the open arguments that put most lanes to work.
    std::string
        findingKey; ///< As `keyOf` gives it. With one, arguments that the function lacks are left out.
    bool takesFewInputs = false; ///< A check searches for none, as it is one of very many.
    /// The module is a hunt's batch of kernels that share nothing. Steps of IR are judged together, and the
    /// other functions only within the kernels.
    bool isBatch = false;

    bool gathersSteps() const {
        return isBatch && !options.everyStep && options.passes.empty() && options.through.empty();
    }
    /// Such a job needs the code of the chosen function's callees, and reports only that function.
    bool launchesAtSteps() const { return job == Job::Run || job == Job::Profile; }
};

} // namespace lanescope
