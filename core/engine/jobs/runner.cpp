#include "core/engine/check/undef.h"
#include "core/engine/exec/ir/report.h"
#include "core/engine/exec/ir/types.h"
#include "core/engine/exec/machine/report.h"
#include "core/engine/input/input_error.h"
#include "core/engine/jobs/machine_code.h"
#include "core/engine/jobs/wave_jobs.h"

#include <llvm/IR/Verifier.h>

namespace lanescope {
namespace {

WaveRun runToWatch(const exec::ir::Executable& executable, const exec::Launch& launch) {
    const bool isHarmless =
        check::runWhateverUndefIs(executable, launch, exec::watchedBudget(launch), nullptr).has_value();
    return exec::ir::runAndReport(executable, launch,
                                  isHarmless ? std::optional(check::someUndef) : std::nullopt);
}

class Runner : public StepListener {
public:
    explicit Runner(const WaveJob& job)
        : job_(job), compiler_(job.machine, job.claimsOf), machineCode_(job, compiler_) {}

    void watch(FunctionId function) override { subject_ = function; }

    llvm::Error stepEnded(const EndedStep& step) override {
        compiler_.notePass(step.key, step.pass);
        const bool isSelected = step.isSelected && step.id == subject_;
        if (step.level != Level::Ir)
            machineCode_.add(step, {}, keepingFor(step, isSelected));
        if (step.id != subject_ || (!isSelected && step.number > 0))
            return llvm::Error::success();
        llvm::Function* function = step.irOf(step.id);
        if (step.number == 0 && function) {
            type_ = exec::ir::nameOf(*function->getFunctionType());
            signature_ = exec::ir::readSignature(*function, job_.machine);
        }
        if (!isSelected)
            return llvm::Error::success();
        compiler_.forgetAll();
        std::optional<exec::Launch> launch;
        if (signature_)
            if (llvm::Error error = exec::Launch::create(*signature_, job_.request.input).moveInto(launch))
                return refuse(llvm::toString(std::move(error)));
        if (const char* obstacle = obstacleAt(function))
            send({.input = launch ? launch->input : WaveInput(),
                  .size = launch ? launch->waveSize : maxLanes,
                  .ending = Ending::Unsupported,
                  .reason = obstacle},
                 step.number);
        else if (step.level == Level::Ir)
            send(runToWatch(compiler_.compile(*function), *launch), step.number);
        else
            waiting_.push_back({step.number, compiler_.compile(*function), *launch});
        // Another build tells where a kernel's inputs are only with its assembly.
        if (!job_.readsDumps())
            finish();
        return llvm::Error::success();
    }

    void finish() override {
        for (const auto& [step, ir, launch] : std::exchange(waiting_, {}))
            if (const auto history = machineCode_.historyOf(ir, step))
                send(exec::machine::runAndReport(history->link(history->lastSteps()), launch), step);
    }

private:
    struct Waiting {
        int step;
        exec::ir::Executable ir;
        exec::Launch launch;
    };

    MachineCode::Keep keepingFor(const EndedStep& step, bool isSelected) const {
        const bool mayLackAssembly = job_.isMir || job_.readsDumps();
        return isSelected || (mayLackAssembly && step.changed && step.id != subject_)
                   ? MachineCode::Keep::ThisStep
                   : MachineCode::Keep::Assembly;
    }

    void send(WaveRun run, int step) const {
        run.step = step;
        job_.channel.send(Ran{subject_, std::move(run)});
    }

    /// Null if the step can be run.
    const char* obstacleAt(const llvm::Function* function) const {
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
    MachineCode machineCode_;
    FunctionId subject_{INT32_MAX};
    std::vector<Waiting> waiting_;
    std::string type_;
    std::optional<exec::Signature> signature_;
};

} // namespace

std::unique_ptr<StepListener> createRunner(const WaveJob& job) {
    return std::make_unique<Runner>(job);
}

} // namespace lanescope
