#include "core/engine/replay/build_commands.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/pass_names.h"
#include "core/model/code_text.h"

namespace lanescope {
namespace {

using llvm::StringRef;

constexpr std::size_t largestTest = 16 << 10;
const std::string firstPass = "pre-isel-intrinsic-lowering";

/// With one of llc's -start and -stop options.
bool runsPartOfPipeline(const Options& options) {
    return llvm::any_of(options.llvmOptions, [](StringRef option) {
        return option.ltrim('-').starts_with("start-") || option.ltrim('-').starts_with("stop-");
    });
}

Words operator+(Words words, const Words& more) {
    llvm::append_range(words, more);
    return words;
}

} // namespace

Dumps dumpsFor(const Request& request, bool isMir) {
    const Options& options = request.options;
    const bool hasCheckpoints = !isMir && options.passes.empty() && !runsPartOfPipeline(options) &&
                                !options.everyStep && options.through.empty();
    return hasCheckpoints && request.source.bytes.size() > largestTest ? request.dumps : Dumps::Everything;
}

void BuildCommands::askForSchedule() {
    if (usesOpt() || opened_.isMir || request_.job == Job::Measure || opened_.dumps == Dumps::Checkpoints ||
        runsPartOfPipeline(options_))
        return;
    schedule_ = Schedule(runChild(compiling() + Words{"-debug-pass=Arguments"}).errors);
}

Words BuildCommands::tool(const std::string& program) const {
    Words words{program, "-mtriple=" + opened_.triple, "-mcpu=" + opened_.processor};
    if (options_.skipUniformRegions)
        words.emplace_back("-structurizecfg-skip-uniform-regions");
    if (!options_.features.empty())
        words.push_back("-mattr=" + options_.features);
    return words + options_.llvmOptions;
}

Words BuildCommands::printingUniformity() const {
    return tool(build_.opt) + Words{"-passes=" + build_.uniformityPrinter, "-disable-output"};
}

Words BuildCommands::reprinting() const {
    return {build_.llc, "-mtriple=" + opened_.triple, "-mcpu=" + opened_.processor,
            "-stop-before=" + firstPass};
}

Words BuildCommands::compiling() const {
    Words words = tool(usesOpt() ? build_.opt : build_.llc);
    words.insert(words.end(), {usesOpt() ? "-S" : "-O" + std::to_string(options_.optLevel), "-o", "-"});
    if (usesOpt())
        words.push_back("-passes=" + respell(options_.passes, build_.passNames));
    else if (opened_.isMir && options_.passes.empty() && runsPartOfPipeline(options_))
        words.emplace_back("-x=mir");
    else if (opened_.isMir)
        words.insert(words.end(), {"-x=mir", "-run-pass=" + (options_.passes.empty() ? "machineverifier"
                                                                                     : options_.passes)});
    else if (options_.globalIsel)
        words.emplace_back("-global-isel");
    return words;
}

std::string BuildCommands::printingCheckpoints() const {
    const std::string selection = options_.globalIsel ? "instruction-select" : "amdgpu-isel";
    return "-print-after=" + selection + (request_.capture == Capture::Nothing ? "" : ',' + lastSsaPass);
}

Words BuildCommands::printingWithoutSchedule() const {
    if (request_.job == Job::Measure && !usesOpt() && !opened_.isMir)
        return {"-print-before=" + firstPass, "-print-isel-input"};
    if (opened_.dumps == Dumps::Checkpoints)
        return {"-print-module-scope", "-print-before=" + firstPass, "-print-isel-input",
                printingCheckpoints()};
    if (opened_.isMir)
        return {"-print-before-all", "-print-after-all"};
    // Before the structurizer, only a region is printed, so the pass ahead of it has to show its result.
    return {"-print-module-scope", "-print-before-all",
            "-print-after=unify-loop-exits,amdgpu-unify-divergent-exit-nodes"};
}

// -print-changed would print each step twice, to compare it.
BuildCommands::Printing BuildCommands::printing(StringRef input) const {
    Schedule schedule = schedule_;
    if (schedule.selection().empty())
        return {{compiling() + printingWithoutSchedule()}, schedule};
    const bool isMuch = input.size() > largestTest;
    // Without a freeze, only one of the loop passes that take turns can change anything.
    schedule.omitPiecewisePasses(isMuch && !input.contains("= freeze "));
    const bool isOnlyIr = opened_.dumps == Dumps::IrSteps;
    const Words ir = compiling() + schedule.printingIr();
    const Words machine{"-print-slotindexes=false",
                        isOnlyIr ? printingCheckpoints()
                                 : schedule.printingMachineCode(opened_.dumps == Dumps::SsaSteps)};
    // Up to LLVM 18, a pass over the call graph also prints the functions that have reached selection.
    const bool mayStop = toNumber<int>(StringRef(build_.version).split('.').first) >= 19;
    if (isOnlyIr || !isMuch || !mayStop)
        return {{ir + machine}, schedule};
    return {{ir + Words{"-stop-before=" + schedule.selection()}, compiling() + machine}, schedule};
}

} // namespace lanescope
