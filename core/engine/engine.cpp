#include "core/engine/engine.h"

#include "core/engine/input/clang.h"
#include "core/engine/input/excerpt.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/llvm_setup.h"
#include "core/engine/input/parse_errors.h"
#include "core/engine/input/pasted_text.h"
#include "core/engine/input/run_options.h"
#include "core/engine/jobs/wave_jobs.h"
#include "core/engine/pipeline/failure_handlers.h"
#include "core/engine/pipeline/llc_pipeline.h"
#include "core/engine/pipeline/opt_pipeline.h"
#include "core/engine/replay/other_build.h"
#include "core/engine/replay/replays.h"
#include "core/model/wire.h"

#include <llvm/Config/llvm-config.h>

namespace lanescope {
namespace {

/// Leaves IR, bitcode or MIR.
llvm::Error prepare(Source& source, const Options& options, std::vector<std::string>& notes) {
    if (!isBitcode(source.bytes))
        unfence(source.bytes, notes);
    if (!source.needsClang())
        return llvm::Error::success();
    llvm::Error error = compileSource(source, options, notes).moveInto(source.bytes);
    source.kind = Source::Kind::Compiled;
    return error;
}

std::unique_ptr<StepListener> listenerFor(const WaveJob& job) {
    switch (job.request.job) {
    case Job::Run: return createRunner(job);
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

llvm::Error runLinked(Request& request, std::string_view packedRequest, const Opened& opened,
                      Channel& channel) {
    if (llvm::Error error = applyOptions(request.options))
        return error;
    if (request.scope == Scope::Preview && request.options.orderInside.empty())
        request.source.bytes = excerptFor(request.source.bytes, request.function, ExcerptUse::Compiling);
    auto loaded = Program::load(request.source, request.options);
    if (!loaded)
        return loaded.takeError();
    // Never destroyed, like the passes that refer to it.
    Program& program = *loaded->release();

    const WaveJob job{request, channel, program.machine(), program.isMir(), {}, packedRequest};
    std::unique_ptr<StepListener> listener = listenerFor(job);
    if (request.job == Job::CheckEquivalence)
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

    const bool compiles = request.source.needsClang();
    for (Source* source : {&request.source, &request.patched})
        if (llvm::Error error = prepare(*source, request.options, opened.notes))
            return error;
    if (compiles)
        channel.send(Compiled{request.source.bytes});
    const std::vector<RunLine> runLines =
        isBitcode(request.source.bytes) ? std::vector<RunLine>() : readRunLines(request.source.bytes);
    llvm::transform(runLines, std::back_inserter(opened.runLines),
                    [](const RunLine& line) { return line.text; });
    if (llvm::Error error = followRunLine(runLines, request.options, opened.notes))
        return error;
    opened.options = request.options;

    const bool runsPasses = request.job != Job::Print && request.job != Job::CheckEquivalence;
    if (runsPasses && !request.linksBuild && !request.options.llvm.empty() &&
        !isLinkedBuild(request.options.llvm))
        return replayBuild(request, opened, createListener, channel);
    return runLinked(request, packedRequest, opened, channel);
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
