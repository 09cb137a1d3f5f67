#include "core/engine/check/undef.h"
#include "core/engine/exec/ir/report.h"
#include "core/engine/exec/ir/types.h"
#include "core/engine/input/input_error.h"
#include "core/engine/jobs/wave_jobs.h"

#include <llvm/IR/Verifier.h>

namespace lanescope {
namespace {

WaveRun runToWatch(const exec::ir::Executable& executable, const exec::Launch& launch) {
    const bool isHarmless =
        check::runWhateverUndefIs(executable, launch, exec::ir::watchedBudget(launch), nullptr).has_value();
    return exec::ir::runAndReport(executable, launch,
                                  isHarmless ? std::optional(check::someUndef) : std::nullopt);
}

class Runner : public StepListener {
public:
    explicit Runner(const WaveJob& job) : job_(job), compiler_(job.machine, job.claimsOf) {}

    void watch(FunctionId) override {}

    llvm::Error stepEnded(const EndedStep& step) override {
        compiler_.notePass(step.key, step.pass);
        if (!step.isSelected && step.number > 0)
            return llvm::Error::success();
        llvm::Function* function = step.irOf(step.id);
        if (step.number == 0 && function) {
            type_ = exec::ir::nameOf(*function->getFunctionType());
            signature_ = exec::ir::readSignature(*function, job_.machine);
        }
        if (!step.isSelected)
            return llvm::Error::success();
        compiler_.forgetAll();
        std::optional<exec::Launch> launch;
        if (signature_)
            if (llvm::Error error = exec::Launch::create(*signature_, job_.request.input).moveInto(launch))
                return refuse(llvm::toString(std::move(error)));
        const char* obstacle = obstacleAt(step, function);
        WaveRun run = obstacle ? WaveRun{.input = launch ? launch->input : WaveInput(),
                                         .size = launch ? launch->waveSize : maxLanes,
                                         .ending = Ending::Unsupported,
                                         .reason = obstacle}
                               : runToWatch(compiler_.compile(*function), *launch);
        run.step = step.number;
        job_.channel.send(Ran{step.id, std::move(run)});
        return llvm::Error::success();
    }

    void finish() override {}

private:
    /// Null if the step can be run.
    const char* obstacleAt(const EndedStep& step, const llvm::Function* function) const {
        if (!step.isIr)
            return "waves run on IR, and this step is machine code";
        if (!function || !signature_)
            return unreadableIr;
        if (llvm::verifyFunction(*function))
            return "the IR is invalid at this step";
        if (exec::ir::nameOf(*function->getFunctionType()) != type_)
            return "the function's signature has changed";
        return nullptr;
    }

    WaveJob job_;
    exec::ir::Compiler compiler_;
    std::string type_;
    std::optional<exec::Signature> signature_;
};

} // namespace

std::unique_ptr<StepListener> createRunner(const WaveJob& job) {
    return std::make_unique<Runner>(job);
}

} // namespace lanescope
