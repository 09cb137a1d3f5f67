#include "core/pipeline/engine.h"

#include "core/input/excerpt.h"
#include "core/input/llvm_setup.h"
#include "core/input/refusal.h"
#include "core/model/wire.h"
#include "core/pipeline/failure_handlers.h"
#include "core/pipeline/llc_pipeline.h"
#include "core/pipeline/opt_pipeline.h"
#include "core/pipeline/wave_jobs.h"

namespace lanescope {
namespace {

[[noreturn]] void finish(Channel& channel, llvm::Error error) {
    if (error)
        channel.fail(toFailure(std::move(error)));
    channel.finish();
}

llvm::Error print(Program& program, const Options&, Recorder& recorder, Channel& channel) {
    if (llvm::Error error = recorder.recordInput(nullptr))
        return error;
    std::string text;
    llvm::raw_string_ostream out(text);
    program.module().print(out, nullptr);
    channel.send(Output{std::move(text)});
    return llvm::Error::success();
}

} // namespace

void serve(std::string_view packedRequest, Channel& channel) {
    reportCrashesTo(channel);
    Request request;
    try {
        request = wire::unpackRequest(packedRequest);
    } catch (const wire::Malformed& error) {
        finish(channel, refuse(error.what()));
    }
    if (llvm::Error error = setUpLlvm(request.options))
        finish(channel, std::move(error));
    if (request.scope == Scope::Preview)
        request.source.bytes = excerptFor(request.source.bytes, request.function);
    auto loaded = Program::load(request.source, request.options);
    if (!loaded)
        finish(channel, loaded.takeError());

    Program& program = **loaded;
    const std::unique_ptr<StepListener> listener =
        request.job == Job::Run     ? createRunner(program, request, channel)
        : request.job == Job::Check ? createChecker(program, request, channel)
                                    : nullptr;
    Recorder recorder(program, request, channel, listener.get());
    const auto run = request.job == Job::Print                           ? print
                     : request.options.passes.empty() || program.isMir() ? runLlcPipeline
                                                                         : runOptPipeline;
    if (llvm::Error error = run(program, request.options, recorder, channel))
        finish(channel, std::move(error));
    if (listener)
        listener->finish();
    finish(channel, recorder.checkSelectedSteps());
}

} // namespace lanescope
