#include "core/engine/engine.h"

#include "core/engine/frontend/clang.h"
#include "core/engine/frontend/compile_flags.h"
#include "core/engine/frontend/triton.h"
#include "core/engine/input/excerpt.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/needed_processor.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/input/pasted_text.h"
#include "core/engine/input/run_options.h"
#include "core/engine/jobs/finished_check.h"
#include "core/engine/pipeline/failure_handlers.h"
#include "core/engine/pipeline/llc_pipeline.h"
#include "core/engine/pipeline/opt_pipeline.h"
#include "core/engine/replay/other_build.h"
#include "core/engine/replay/replays.h"
#include "core/engine/shrink/shrinker.h"
#include "core/model/wire.h"

#include <llvm/Config/llvm-config.h>

namespace lanescope {
namespace {

/// Leaves IR, bitcode or MIR.
llvm::Error prepare(Source& source, Options& options, bool expectsEdits, Opened& opened) {
    if (!isBitcode(source.bytes) && source.kind != Source::Kind::Binary)
        unfence(source.bytes, opened.notes);
    // The build's -O and -mllvm also hold for the IR that was compiled before.
    if (source.needsClang() || source.kind == Source::Kind::Compiled)
        if (llvm::Error error = addBuildFlags(source.path, options, opened.notes))
            return error;
    if (!source.needsClang())
        return llvm::Error::success();
    llvm::Error error = compileSource(source, options, expectsEdits, opened).moveInto(source.bytes);
    source.kind = Source::Kind::Compiled;
    return error;
}

std::unique_ptr<StepListener> listenerFor(const WaveJob& job) {
    switch (job.request.job) {
    case Job::Run: return createRunner(job);
    case Job::Profile: return createProfiler(job);
    case Job::Check: return createChecker(job);
    case Job::Measure: return createMeasurer(job);
    default: return nullptr;
    }
}

llvm::Error runPasses(Program& program, const Options& options, Recorder& recorder, Channel& channel) {
    if (program.isMir() && !options.orderInside.empty())
        return refuse("--order-inside-loop needs IR, and this is machine code");
    std::unique_ptr<OrderInside> order;
    if (!options.orderInside.empty())
        if (llvm::Error error = OrderInside::create(program.module(), options, channel).moveInto(order))
            return error;
    if (options.middleEnd && !program.isMir())
        if (llvm::Error error = runOptPipeline(program, "default<O" + std::to_string(options.optLevel) + '>',
                                               nullptr, recorder, channel))
            return error;
    if (options.passes.empty() || program.isMir())
        return runLlcPipeline(program, options, order.get(), recorder, channel);
    return runOptPipeline(program, options.passes, order.get(), recorder, channel);
}

/// `patched` is what the input is to be compared with, if that is finished code.
llvm::Error runLinked(Request& request, std::string_view packedRequest, const Opened& opened,
                      binary::FinishedCode* patched, Channel& channel) {
    if (llvm::Error error = applyOptions(request.options))
        return error;
    if (request.scope == Scope::Preview && request.options.orderInside.empty())
        request.source.bytes = excerptFor(request.source.bytes, request.function, ExcerptUse::Compiling);
    auto loaded = Program::load(request.source, request.options);
    if (!loaded)
        return loaded.takeError();
    // Never destroyed, like the passes that refer to it.
    Program& program = *loaded->release();

    if (program.hasDefaultProcessor() && !program.isMir())
        channel.setAdviser([&request, target = program.describe({})] {
            return adviceOnIntrinsics(request.source.bytes, target.triple, target.processor);
        });

    const WaveJob job{request, channel, program.machine(), program.isMir(), {}, packedRequest};
    std::unique_ptr<StepListener> listener = listenerFor(job);
    if (patched)
        listener = createFinishedComparison(job, nullptr, *patched);
    else if (request.job == Job::CheckEquivalence)
        if (llvm::Error error = createEquivalenceCheck(job).moveInto(listener))
            return error;
    Recorder recorder(program, request, opened, channel, listener.get());
    const bool runsNoPass =
        request.job == Job::Print || request.job == Job::CheckEquivalence || program.isInvalid();
    if (llvm::Error error = runsNoPass ? recorder.recordInput(nullptr)
                                       : runPasses(program, request.options, recorder, channel))
        return error;
    if (std::string text; request.job == Job::Print) {
        llvm::raw_string_ostream(text) << program.module();
        channel.send(Output{std::move(text)});
    }
    if (listener)
        listener->finish();
    if (llvm::Error error = recorder.checkSelectedSteps())
        return error;
    channel.finish();
}

llvm::Error runFinished(const Request& request, const Opened& opened, binary::FinishedCode* patched,
                        Channel& channel) {
    auto code = binary::FinishedCode::open(request.source, request.options);
    if (!code)
        return code.takeError();
    const WaveJob job{request, channel, (*code)->program().machine(), false,
                      [](const llvm::Function&) { return nullptr; }};
    std::unique_ptr<StepListener> listener;
    if (patched)
        listener = createFinishedComparison(job, code->get(), *patched);
    else if (request.job == Job::Check)
        listener = createFinishedCheck(job, **code);
    else if (request.launchesAtSteps())
        listener = listenerFor(job);
    return replayFinished(request, opened, **code, listener.get(), channel);
}

llvm::Error answer(Request& request, std::string_view packedRequest, Channel& channel) {
    Opened opened{.sourceKind = request.source.kind,
                  .llvmVersion = LLVM_VERSION_STRING,
                  .analysisVersion = LLVM_VERSION_STRING,
                  .toolsFolder = LANESCOPE_LLVM_TOOLS};
    const CreateListener createListener = [&](const llvm::TargetMachine& machine, bool isMir,
                                              ClaimsOf claimsOf) {
        return listenerFor({request, channel, machine, isMir, std::move(claimsOf)});
    };
    opened.options = request.options;
    if (request.source.kind == Source::Kind::Log)
        return replayLog(request, opened, createListener, channel);

    addTritonMetadata(request, opened.notes);
    const bool compiles = request.source.needsClang();
    Options ofPatched = request.options;
    if (llvm::Error error = prepare(request.source, request.options, request.expectsEdits, opened))
        return error;
    if (llvm::Error error = prepare(request.patched, ofPatched, false, opened))
        return error;
    if (compiles)
        channel.send(Compiled{request.source.bytes});
    std::unique_ptr<binary::FinishedCode> patched;
    if (request.patched.isFinished())
        if (llvm::Error error =
                binary::FinishedCode::open(request.patched, {.processor = request.patchedProcessor})
                    .moveInto(patched))
            return error;
    if (request.source.isFinished())
        return runFinished(request, opened, patched.get(), channel);
    const std::vector<RunLine> runLines =
        isBitcode(request.source.bytes) ? std::vector<RunLine>() : readRunLines(request.source.bytes);
    llvm::transform(runLines, std::back_inserter(opened.runLines),
                    [](const RunLine& line) { return line.text; });
    if (llvm::Error error = followRunLine(runLines, request.options, opened.notes))
        return error;
    opened.options = request.options;

    if (request.job == Job::Reduce)
        return shrink::reduce(request, serve, channel);

    const bool runsPasses = request.job != Job::Print && request.job != Job::CheckEquivalence;
    if (runsPasses && !request.linksBuild && !request.options.llvm.empty() &&
        !isLinkedBuild(request.options.llvm))
        return replayBuild(request, opened, createListener, channel);
    return runLinked(request, packedRequest, opened, patched.get(), channel);
}

} // namespace

void serve(std::string_view packedRequest, Channel& channel) {
    reportCrashesTo(channel);
    limitMemory();
    registerLlvm();
    Request request;
    try {
        request = wire::unpackRequest(packedRequest);
    } catch (const wire::Malformed& error) {
        channel.endWith({.message = error.what()});
    }
    channel.endWith(toFailure(answer(request, packedRequest, channel)));
}

} // namespace lanescope
