#include "core/engine/replay/build_commands.h"

#include "core/engine/input/child_process.h"
#include "core/engine/input/pass_names.h"

#include <llvm/ADT/StringExtras.h>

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
    if (usesOpt() || opened_.isMir || request_.job == Job::Measure || opened_.dumps == Dumps::Checkpoints)
        return;
    const std::string said = runChild(compiling() + Words{"-debug-pass=Arguments"}).errors;
    for (const StringRef pass :
         llvm::split(StringRef(said).split("Pass Arguments:  -").second.split('\n').first, " -"))
        schedule_.push_back(pass.str());
}

Words::const_iterator BuildCommands::selection() const {
    return llvm::find_if(
        schedule_, [](const std::string& pass) { return pass == "amdgpu-isel" || pass == "irtranslator"; });
}

std::string BuildCommands::passBeforeStructurizer() const {
    const auto structurizer = llvm::find(schedule_, "structurizecfg");
    if (structurizer == schedule_.end() || runsPartOfPipeline(options_))
        return {};
    const auto before =
        std::find_if_not(std::make_reverse_iterator(structurizer), schedule_.rend(), isAnalysisByName);
    return before == schedule_.rend() ? "" : *before;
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

std::vector<Words> BuildCommands::printing(StringRef input) const {
    if (selection() != schedule_.end())
        return printingSchedule(input.size() > largestTest);
    if (request_.job == Job::Measure && !usesOpt() && !opened_.isMir)
        return {compiling() + Words{"-print-before=" + firstPass, "-print-isel-input"}};
    if (opened_.dumps == Dumps::Checkpoints)
        return {compiling() + Words{"-print-module-scope", "-print-before=" + firstPass, "-print-isel-input",
                                    "-print-after=" + lastOfSelection()}};
    if (opened_.isMir)
        return {compiling() + Words{"-print-before-all", "-print-after-all"}};
    // Before the structurizer, only a region is printed, so the pass ahead of it has to show its result.
    return {compiling() + Words{"-print-module-scope", "-print-before-all",
                                "-print-after=unify-loop-exits,amdgpu-unify-divergent-exit-nodes"}};
}

// -print-changed would print each step twice, to compare it.
std::vector<Words> BuildCommands::printingSchedule(bool isMuch) const {
    const std::string shown = passBeforeStructurizer();
    // For each block of each region, LLVM numbers the whole function anew.
    const auto isPrinted = [&](const std::string& pass) {
        return pass != "DummyCGSCCPass" && (pass != "structurizecfg" || shown.empty());
    };
    const Words ir{
        "-print-module-scope",
        "-print-before=" +
            llvm::join(llvm::make_filter_range(llvm::make_range(schedule_.begin(), selection()), isPrinted),
                       ","),
        "-print-after=" + (shown.empty() ? "unify-loop-exits,amdgpu-unify-divergent-exit-nodes" : shown)};
    // Of the analyses that a build prints after, only this one edits the code.
    const auto mayEdit = [](const std::string& pass) {
        return pass == "liveintervals" || !isAnalysisByName(pass);
    };
    const auto editors = llvm::make_filter_range(llvm::make_range(selection(), schedule_.end()), mayEdit);
    const bool isOnlyIr = opened_.dumps == Dumps::IrSteps;
    const Words machine{"-print-slotindexes=false",
                        "-print-after=" + (isOnlyIr ? lastOfSelection() : llvm::join(editors, ","))};
    if (isOnlyIr || !isMuch || runsPartOfPipeline(options_))
        return {compiling() + ir + machine};
    return {compiling() + ir + Words{"-stop-before=" + *selection()}, compiling() + machine};
}

} // namespace lanescope
