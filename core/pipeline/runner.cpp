#include "core/input/refusal.h"
#include "core/pipeline/wave_jobs.h"
#include "core/wave/compiler.h"
#include "core/wave/report.h"

#include <llvm/IR/Verifier.h>

namespace lanescope {
namespace {

class Runner : public StepListener {
public:
    Runner(Program& program, const Request& request, Channel& channel)
        : program_(program), request_(request), channel_(channel), compiler_(program.machine()) {}

    void begin(llvm::ArrayRef<std::pair<FunctionId, llvm::Function*>> functions) override {
        type_ = functions.front().second->getFunctionType();
        signature_.emplace(*functions.front().second, program_.machine());
    }

    llvm::Error stepEnded(const EndedStep& step) override {
        compiler_.notePass(step.function, step.pass);
        if (!step.isSelected)
            return llvm::Error::success();
        auto launch = wave::Launch::create(*signature_, request_.input);
        if (!launch)
            return refuse(llvm::toString(launch.takeError()));
        const char* obstacle = !step.isIr ? "waves run on IR, and this step is machine code"
                               : llvm::verifyFunction(step.function) ? "the IR is invalid at this step"
                               : step.function.getFunctionType() != type_
                                   ? "the function's signature has changed"
                                   : nullptr;
        WaveRun run = obstacle ? WaveRun{.input = launch->input,
                                         .size = launch->waveSize,
                                         .ending = Ending::Unsupported,
                                         .reason = obstacle}
                               : wave::runAndReport(compiler_.compile(step.function), *launch);
        run.step = step.number;
        channel_.send(Ran{step.id, std::move(run)});
        return llvm::Error::success();
    }

    void finish() override {}

private:
    Program& program_;
    const Request& request_;
    Channel& channel_;
    wave::Compiler compiler_;
    const llvm::FunctionType* type_ = nullptr;
    std::optional<wave::Signature> signature_;
};

} // namespace

std::unique_ptr<StepListener> createRunner(Program& program, const Request& request, Channel& channel) {
    return std::make_unique<Runner>(program, request, channel);
}

} // namespace lanescope
