// The build prints the whole module before each IR pass. That names the pass that crashes or hangs, and gives
// text that its opt can read again.
#include "core/engine/dump/crash_report.h"
#include "core/engine/input/child_process.h"
#include "core/engine/input/excerpt.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/input/pass_names.h"
#include "core/engine/input/program.h"
#include "core/engine/input/target.h"
#include "core/engine/replay/other_build.h"
#include "core/engine/replay/replay.h"
#include "core/engine/replay/replays.h"
#include "core/model/code_text.h"
#include "core/model/source_signs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/Threading.h>

#include <csignal>
#include <cstring>
#include <deque>
#include <future>

namespace lanescope {
namespace {

using llvm::StringRef;
using Words = std::vector<std::string>;

/// The size of a module times its functions, from which printing it for each of them takes too long.
constexpr std::size_t largestSingleRun = 512 << 10;

const std::string firstPass = "pre-isel-intrinsic-lowering";

/// With one of llc's -start and -stop options.
bool runsPartOfPipeline(const Options& options) {
    return llvm::any_of(options.llvmOptions, [](StringRef option) {
        return option.ltrim('-').starts_with("start-") || option.ltrim('-').starts_with("stop-");
    });
}

/// All is printed where that is cheap, or where the pipeline has no checkpoints.
Dumps dumpsFor(const Request& request, bool isMir) {
    constexpr std::size_t largestTest = 16 << 10;
    const Options& options = request.options;
    const bool hasCheckpoints = !isMir && options.passes.empty() && !runsPartOfPipeline(options) &&
                                !options.everyStep && options.through.empty();
    return hasCheckpoints && request.source.bytes.size() > largestTest ? request.dumps : Dumps::Everything;
}

class BuildRun {
public:
    BuildRun(const Request& request, OtherBuild build, const Opened& opened)
        : request_(request), options_(request.options), build_(std::move(build)), opened_(opened) {}

    Words toolWords(const std::string& tool) const {
        Words words{tool, "-mtriple=" + opened_.triple, "-mcpu=" + opened_.processor};
        if (options_.skipUniformRegions)
            words.emplace_back("-structurizecfg-skip-uniform-regions");
        if (!options_.features.empty())
            words.push_back("-mattr=" + options_.features);
        llvm::append_range(words, options_.llvmOptions);
        return words;
    }

    std::string askUniformity(StringRef module) const {
        if (build_.uniformityPrinter.empty())
            return {};
        Words words = toolWords(build_.opt);
        words.insert(words.end(), {"-passes=" + build_.uniformityPrinter, "-disable-output"});
        const ChildResult result = runChild(words, module);
        return result.output + result.errors;
    }

    llvm::Expected<std::string> disassemble() const {
        if (build_.opt.empty())
            return refuse("this input needs an opt beside " + build_.llc);
        ChildResult result = runChild({build_.opt, "-S"}, request_.source.bytes);
        if (!result.succeeded())
            return refuseInput(result.errors);
        return std::move(result.output);
    }

    llvm::Error run(Replay& replay, Channel& channel, StringRef input) {
        if (usesOpt() && build_.opt.empty())
            return refuse("--passes needs an opt beside " + build_.llc);
        askForSchedule();
        const bool isLarge =
            input.count("define ") > 1 && input.count("define ") * input.size() > largestSingleRun;
        const bool goesByFunction = !opened_.isMir && !usesOpt() && request_.job != Job::Measure &&
                                    (isLarge || !request_.group.empty());
        std::optional<std::string> output;
        if (llvm::Error error =
                (goesByFunction ? runEach(replay, input) : runOnce(replay, input)).moveInto(output))
            return error;
        if (output && !usesOpt() && !opened_.isMir)
            channel.send(Output{std::move(*output)});
        return llvm::Error::success();
    }

private:
    bool usesOpt() const { return !options_.passes.empty() && !opened_.isMir; }

    /// The input as llc has read it, with the alignments that its data layout gives.
    llvm::Expected<std::string> reprint(StringRef input) const {
        const ChildResult result = runChild({build_.llc, "-mtriple=" + opened_.triple,
                                             "-mcpu=" + opened_.processor, "-stop-before=" + firstPass},
                                            input);
        if (!result.succeeded())
            return refuseInput(result.errors);
        return irOfMir(result.output);
    }

    bool printsFew() const { return opened_.dumps == Dumps::Checkpoints; }
    std::string lastOfSelection() const { return options_.globalIsel ? "instruction-select" : "amdgpu-isel"; }

    Words compileWords() const {
        Words words = toolWords(usesOpt() ? build_.opt : build_.llc);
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

    Words printWords() const {
        if (request_.job == Job::Measure && !usesOpt() && !opened_.isMir)
            return {"-print-before=" + firstPass, "-print-isel-input"};
        if (printsFew())
            return {"-print-module-scope", "-print-before=" + firstPass, "-print-isel-input",
                    "-print-after=" + lastOfSelection()};
        if (opened_.isMir)
            return {"-print-before-all", "-print-after-all"};
        // Before the structurizer, only a region is printed, so the pass ahead of it has to show its result.
        Words words{"-print-module-scope", "-print-after=unify-loop-exits,amdgpu-unify-divergent-exit-nodes"};
        const auto selection = llvm::find_if(schedule_, [](const std::string& pass) {
            return pass == "amdgpu-isel" || pass == "irtranslator";
        });
        if (selection == schedule_.end())
            words.emplace_back("-print-before-all");
        else // -print-changed would print each step twice, to compare it
            words.insert(words.end(),
                         {"-print-before=" + llvm::join(schedule_.begin(), selection, ","),
                          "-print-slotindexes=false",
                          "-print-after=" + (opened_.dumps == Dumps::IrSteps
                                                 ? lastOfSelection()
                                                 : llvm::join(selection, schedule_.end(), ","))});
        return words;
    }

    Words commandWords() const {
        Words words = compileWords();
        llvm::append_range(words, printWords());
        return words;
    }

    void askForSchedule() {
        Words words = compileWords();
        words.emplace_back("-debug-pass=Arguments");
        if (usesOpt() || opened_.isMir || request_.job == Job::Measure || printsFew())
            return;
        const std::string said = runChild(words).errors;
        for (const StringRef pass :
             llvm::split(StringRef(said).split("Pass Arguments:  -").second.split('\n').first, " -"))
            schedule_.push_back(pass.str());
    }

    /// A machine pass is named only once it has ended, so the schedule has to tell which is running.
    void followSchedule(const DumpHeader& header, Replay& replay) {
        auto found = std::find(schedule_.begin() + position_, schedule_.end(), header.pass);
        if (found == schedule_.end())
            found = llvm::find(schedule_, header.pass);
        if (found == schedule_.end() || found + 1 == schedule_.end() ||
            header.kind == DumpHeader::Kind::Before)
            return;
        position_ = found + 1 - schedule_.begin();
        // An analysis prints nothing, and is rarely what hangs.
        const auto next = std::find_if(found + 1, schedule_.end() - 1, [](const std::string& pass) {
            const llvm::PassInfo* registration = llvm::Pass::lookupPassInfo(pass);
            return !registration || !registration->isAnalysis();
        });
        replay.expect(*next);
    }

    llvm::Error refuseInput(StringRef said) const {
        llvm::SmallVector<StringRef> parts;
        const std::string who = "LLVM " + build_.version + " rejects the input";
        if (!llvm::Regex("<stdin>:([0-9]+):([0-9]+): (error: )?([^\n]*)\n([^\n]*)").match(said, &parts))
            return refuse(who + " or its options\n" + said.take_front(2000));
        if (request_.source.kind == Source::Kind::Compiled)
            return refuse("LLVM " + build_.version + " cannot read the IR that clang wrote: " + parts[4] +
                          "\nName a clang of its own version with --clang.");
        return refuse(who + ": " + parts[4], SourceLocation{request_.source.path, std::stoi(parts[1].str()),
                                                            std::stoi(parts[2].str()), parts[5].str()});
    }

    /// Gives what the tool wrote, or nothing if a pass failed.
    llvm::Expected<std::optional<std::string>> runOnce(Replay& replay, StringRef input,
                                                       std::optional<ChildResult> ranAhead = {}) {
        const Words words = commandWords();
        const std::uint32_t runsBefore = replay.runs();
        std::string errors; // after which llc carries on
        DumpReader reader([&](const DumpHeader& header, StringRef body) {
            replay.take(header, body);
            followSchedule(header, replay);
            if (const auto said = body.contains("error: ") ? findCrashReport(body) : std::nullopt;
                said && errors.empty() && !said->isCrash)
                replay.fail(Failure::Kind::Error, {.message = errors = said->message});
        });
        bool isProcessorKnown = true;
        auto listen = [&, isFirst = true](StringRef piece) mutable {
            if (!piece.empty() && isFirst) {
                isFirst = false;
                isProcessorKnown = !piece.starts_with("'");
            }
            if (isProcessorKnown)
                piece.empty() ? reader.flush() : reader.feed(piece);
        };
        if (ranAhead)
            listen(ranAhead->errors);
        ChildResult result = ranAhead ? std::move(*ranAhead) : runChild(words, input, listen);
        if (!isProcessorKnown)
            return refuse("LLVM " + build_.version + " does not know the processor " + opened_.processor +
                          ", or one of its features");
        reader.finish();
        if (replay.runs() == runsBefore &&
            (result.signal != 0 || (result.succeeded() && input.contains("define "))))
            return refuse(words.front() +
                          (result.signal != 0
                               ? std::string(" crashed before its first pass: ") + strsignal(result.signal)
                               : " ran, but printed none of its passes") +
                          '\n' + reader.tail().take_front(1000));
        if (replay.runs() == runsBefore && !result.succeeded())
            return refuseInput(reader.tail());
        if (!result.succeeded()) {
            CrashReport said = findCrashReport(reader.tail()).value_or(CrashReport{.isCrash = true});
            if (said.message.empty())
                said.message = result.signal != 0
                                   ? strsignal(result.signal)
                                   : "It ended with code " + std::to_string(result.exitCode) + '.';
            const bool wasKilled = result.signal == SIGKILL || result.signal == SIGTERM ||
                                   llvm::StringRef(said.message).contains("out of memory");
            const Failure::Kind fault = said.isCrash ? Failure::Kind::Crash : Failure::Kind::Error;
            replay.fail(wasKilled ? Failure::Kind::Killed : fault, said);
            return std::nullopt;
        }
        if (usesOpt())
            replay.take({.kind = DumpHeader::Kind::Start}, result.output);
        else
            replay.endWithAssembly(result.output);
        return std::move(result.output);
    }

    /// Nothing waits for it unless it is asked for.
    std::future<ChildResult> startRun(std::string input) const {
        std::packaged_task<ChildResult()> task(
            [words = commandWords(), input = std::move(input)] { return runChild(words, input); });
        std::future<ChildResult> result = task.get_future();
        std::thread(std::move(task)).detach();
        return result;
    }

    llvm::Expected<std::optional<std::string>> runEach(Replay& replay, StringRef input) {
        std::string module;
        if (llvm::Error error = reprint(input).moveInto(module))
            return error;
        const Words subjects = replay.announceAll(module);
        replay.note("As the module is large, that build compiles each function with only what it refers to.");
        std::deque<std::future<ChildResult>> ahead;
        const std::size_t cores = llvm::hardware_concurrency().compute_thread_count();
        for (const auto [index, function] : llvm::enumerate(subjects)) {
            while (subjects.size() > 1 && ahead.size() <= cores && index + ahead.size() < subjects.size())
                ahead.push_back(
                    startRun(excerptFor(module, subjects[index + ahead.size()], ExcerptUse::Compiling)));
            // One that takes long is run again and listened to, so that a hang has its pass.
            std::optional<ChildResult> ranAhead;
            if (!ahead.empty()) {
                if (ahead.front().wait_for(std::chrono::seconds(5)) == std::future_status::ready)
                    ranAhead = ahead.front().get();
                ahead.pop_front();
            }
            replay.restartFor(function);
            replay.setFraction(static_cast<float>(index) / static_cast<float>(subjects.size()));
            if (auto output =
                    runOnce(replay, excerptFor(module, function, ExcerptUse::Compiling), std::move(ranAhead));
                !output || !*output)
                return output;
        }
        if (!llvm::is_contained(request_.steps, assemblyStepName))
            return std::nullopt;
        return runChild(compileWords(), request_.source.bytes).output;
    }

    const Request& request_;
    const Options& options_;
    OtherBuild build_;
    const Opened& opened_;
    Words schedule_;
    std::ptrdiff_t position_ = 0;
};

} // namespace

llvm::Error replayBuild(const Request& request, Opened opened, const CreateListener& createListener,
                        Channel& channel) {
    const Options& options = request.options;
    if (!options.orderInside.empty() || options.middleEnd)
        return refuse(llvm::Twine(options.middleEnd ? "--middle-end" : "--order-inside-loop") +
                      " needs the linked LLVM, or a lanescope-engine built against that build");
    auto build = OtherBuild::open(options.llvm);
    if (!build)
        return build.takeError();
    if (request.job != Job::Measure || !options.passes.empty())
        build->askForPasses();
    opened.origin = Opened::Origin::OtherBuild;
    opened.llvmVersion = build->version;
    opened.analysisVersion = build->uniformityPrinter.empty() ? "" : build->version;
    opened.toolsFolder = llvm::sys::path::parent_path(build->llc);
    BuildRun run(request, std::move(*build), opened);

    std::string text = request.source.bytes;
    if (isBitcode(text))
        if (llvm::Error error = run.disassemble().moveInto(text))
            return error;
    if (!looksLikeMir(text) &&
        llvm::any_of(functionsIn(text), [](const FunctionText& function) { return isNumber(function.name); }))
        text = withGlobalsNamed(text);
    if (opened.llvmVersion.starts_with("13.") &&
        llvm::Regex("^[^;]*[( ]ptr[ ,)]", llvm::Regex::Newline).match(text))
        return refuse("LLVM " + opened.llvmVersion +
                      " reads the type ptr but crashes on it; it needs typed pointers");
    // A newer build has processors that ours lacks.
    Options ours{.triple = options.triple,
                 .processor = options.processor,
                 .features = options.features,
                 .llvm = options.llvm,
                 .runLine = options.runLine};
    if (llvm::errorToBool(checkProcessor(llvm::Triple("amdgcn"), ours.processor)))
        ours.processor.clear();
    auto target = Program::loadTargetOf(text, ours);
    if (!target)
        return target.takeError();
    setLlvmFlag("allow-incomplete-ir");
    opened = (*target)->describe(std::move(opened));
    opened.isMir = looksLikeMir(text);
    opened.dumps = dumpsFor(request, opened.isMir);
    if (!options.processor.empty())
        opened.processor = options.processor;

    DumpFacts facts((*target)->machine(), [&](StringRef module) { return run.askUniformity(module); });
    facts.hasOnlyGraphs = opened.dumps == Dumps::IrSteps || opened.dumps == Dumps::Steps;
    if (opened.isMir)
        facts.module.takeModule(irOfMir(text));
    const auto listener =
        createListener((*target)->machine(), opened.isMir, [&](const llvm::Function& function) {
            return request.job == Job::Check ? facts.claimsOf(function.getName().str()) : nullptr;
        });
    Replay replay(request, opened, facts, channel, listener.get());
    if (llvm::Error error = run.run(replay, channel, text))
        return error;
    replay.finish();
}

} // namespace lanescope
