#include "core/pipeline/engine.h"

#include "core/input/llvm_setup.h"
#include "core/input/refusal.h"
#include "core/model/wire.h"
#include "core/pipeline/failure_handlers.h"
#include "core/pipeline/llc_pipeline.h"
#include "core/pipeline/opt_pipeline.h"

namespace lanescope {
namespace {

[[noreturn]] void finish(Channel& channel, llvm::Error error) {
    if (error)
        channel.fail(toFailure(std::move(error)));
    channel.finish();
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
    auto loaded = Program::load(request.source, request.options);
    if (!loaded)
        finish(channel, loaded.takeError());

    Program& program = **loaded;
    Recorder recorder(program, request, channel);
    const auto run = request.options.passes.empty() || program.isMir() ? runLlcPipeline : runOptPipeline;
    if (llvm::Error error = run(program, request.options, recorder, channel))
        finish(channel, std::move(error));
    finish(channel, recorder.checkSelectedSteps());
}

} // namespace lanescope
