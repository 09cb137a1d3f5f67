// The build prints the whole module before each IR pass. That names the pass that crashes or hangs, and gives
// text that its opt can read again.
#include "core/engine/dump/crash_report.h"
#include "core/engine/dump/text_search.h"
#include "core/engine/input/child_process.h"
#include "core/engine/input/excerpt.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/input/program.h"
#include "core/engine/input/target.h"
#include "core/engine/replay/build_commands.h"
#include "core/engine/replay/replay.h"
#include "core/engine/replay/replays.h"
#include "core/engine/replay/run_ahead.h"
#include "core/model/code_text.h"
#include "core/model/source_signs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/Threading.h>

#include <csignal>
#include <cstring>
#include <deque>

namespace lanescope {
namespace {

using llvm::StringRef;

/// The size of a module times its functions, from which printing it for each of them takes too long.
constexpr std::size_t largestSingleRun = 512 << 10;

class BuildRun {
public:
    BuildRun(const Request& request, OtherBuild build, const Opened& opened)
        : request_(request), build_(std::move(build)), opened_(opened), commands_(request, build_, opened) {}

    std::string askUniformity(StringRef module) const {
        if (build_.uniformityPrinter.empty())
            return {};
        // For each instruction with a numbered value or metadata, LLVM would number the whole function anew.
        const ChildResult result =
            runChild(commands_.printingUniformity(),
                     withLocalsNamed(withoutAttachment(module, ", !amdgpu.uniform !")));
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
        const bool usesOpt = commands_.usesOpt();
        if (usesOpt && build_.opt.empty())
            return refuse("--passes needs an opt beside " + build_.llc);
        commands_.askForSchedule();
        const bool isLarge =
            input.count("define ") > 1 && input.count("define ") * input.size() > largestSingleRun;
        const bool goesByFunction = !opened_.isMir && !usesOpt && request_.job != Job::Measure &&
                                    (isLarge || !request_.group.empty());
        std::optional<std::string> output;
        if (llvm::Error error =
                (goesByFunction ? runEach(replay, input) : read(start(input), replay)).moveInto(output))
            return error;
        if (output && !usesOpt && !opened_.isMir)
            channel.send(Output{std::move(*output)});
        return llvm::Error::success();
    }

private:
    /// The runs that between them print the steps of one input.
    struct Compilation {
        std::vector<RunAhead> runs;
        Schedule schedule;
        bool hasFunctions = false;
    };

    Compilation start(StringRef input) const {
        auto [commands, schedule] = commands_.printing(input);
        Compilation compilation{.schedule = std::move(schedule), .hasFunctions = input.contains("define ")};
        for (Words& words : commands)
            compilation.runs.emplace_back(std::move(words), input.str());
        return compilation;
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
    llvm::Expected<std::optional<std::string>> read(Compilation compilation, Replay& replay) {
        const std::uint32_t runsBefore = replay.runs();
        std::string errors; // after which llc carries on
        std::optional<DumpReader> reader;
        ChildResult result;
        std::optional<bool> isProcessorKnown; // llc says so before its first dump
        for (RunAhead& run : compilation.runs) {
            reader.emplace([&](const DumpHeader& header, StringRef body) {
                replay.take(header, body);
                compilation.schedule.follow(header, body, replay);
                if (const auto said = has(body, "error: ") ? findCrashReport(body) : std::nullopt;
                    said && errors.empty() && !said->isCrash)
                    replay.fail(Failure::Kind::Error, {.message = errors = said->message});
            });
            result = run.listenToEnd([&](StringRef piece) {
                if (!piece.empty() && !isProcessorKnown)
                    isProcessorKnown = !piece.starts_with("'");
                if (isProcessorKnown.value_or(true))
                    piece.empty() ? reader->flush() : reader->feed(piece);
            });
            if (!isProcessorKnown.value_or(true))
                return refuse("LLVM " + build_.version + " does not know the processor " + opened_.processor +
                              ", or one of its features");
            reader->finish();
            if (!result.succeeded())
                break;
            if (&run != &compilation.runs.back())
                replay.expect(compilation.schedule.selection());
        }
        if (replay.runs() == runsBefore &&
            (result.signal != 0 || (result.succeeded() && compilation.hasFunctions)))
            return refuse(commands_.compiling().front() +
                          (result.signal != 0
                               ? std::string(" crashed before its first pass: ") + strsignal(result.signal)
                               : " ran, but printed none of its passes") +
                          '\n' + reader->tail().take_front(1000));
        if (replay.runs() == runsBefore && !result.succeeded())
            return refuseInput(reader->tail());
        if (!result.succeeded()) {
            CrashReport said = findCrashReport(reader->tail()).value_or(CrashReport{.isCrash = true});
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
        if (commands_.usesOpt())
            replay.take({.kind = DumpHeader::Kind::Start}, result.output);
        else
            replay.endWithAssembly(result.output);
        return std::move(result.output);
    }

    llvm::Expected<std::optional<std::string>> runEach(Replay& replay, StringRef input) {
        const ChildResult reprinted = runChild(commands_.reprinting(), input);
        if (!reprinted.succeeded())
            return refuseInput(reprinted.errors);
        const std::string module = irOfMir(reprinted.output);
        const Words subjects = replay.announceAll(module);
        replay.note("As the module is large, that build compiles each function with only what it refers to.");
        std::deque<Compilation> ahead;
        const std::size_t cores = llvm::hardware_concurrency().compute_thread_count();
        for (const auto [index, function] : llvm::enumerate(subjects)) {
            while (ahead.size() <= cores && index + ahead.size() < subjects.size())
                ahead.push_back(
                    start(excerptFor(module, subjects[index + ahead.size()], ExcerptUse::Compiling)));
            replay.restartFor(function);
            replay.setFraction(static_cast<float>(index) / static_cast<float>(subjects.size()));
            if (auto output = read(std::move(ahead.front()), replay); !output || !*output)
                return output;
            ahead.pop_front();
        }
        if (!llvm::is_contained(request_.steps, assemblyStepName))
            return std::nullopt;
        return runChild(commands_.compiling(), request_.source.bytes).output;
    }

    const Request& request_;
    OtherBuild build_;
    const Opened& opened_;
    BuildCommands commands_;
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
    facts.hasOnlyGraphs = opened.dumps != Dumps::Checkpoints && opened.dumps != Dumps::Everything;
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
