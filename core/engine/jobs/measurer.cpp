
#include "core/engine/exec/dispatch.h"
#include "core/engine/jobs/wave_jobs.h"

#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

#include <map>

namespace lanescope {
namespace {

/// Enough for a metric, and far less than a check spends.
constexpr exec::Word measuringBudget = 1 << 17;

int countLiveOuts(llvm::Function& function) {
    llvm::CycleInfo cycles;
    cycles.compute(function);
    return static_cast<int>(llvm::count_if(llvm::instructions(function), [&](const llvm::Instruction& value) {
        const llvm::Cycle* cycle = cycles.getCycle(value.getParent());
        return cycle && llvm::any_of(value.users(), [&](const llvm::User* user) {
                   return !cycle->contains(llvm::cast<llvm::Instruction>(user)->getParent());
               });
    }));
}

class Measurer : public StepListener {
public:
    explicit Measurer(const WaveJob& job)
        : job_(job), compiler_(job.machine, [](const llvm::Function&) { return nullptr; }) {}

    void watch(FunctionId function) override { subjects_[function]; }

    llvm::Error stepEnded(const EndedStep& step) override {
        const auto subject = subjects_.find(step.id);
        const bool isLlc = job_.request.options.passes.empty();
        // llc's last IR is still there at the first machine step, or comes as one dump.
        const bool isLast = isLlc ? step.level != Level::Ir || step.pass == "isel-input" : step.changed;
        if (job_.isMir || subject == subjects_.end() || (!isLast && step.number > 0))
            return llvm::Error::success();
        llvm::Function* function = step.irOf(step.id);
        if (function && !llvm::verifyFunction(*function)) {
            if (step.number == 0)
                subject->second = exec::ir::readSignature(*function, job_.machine);
            if (isLlc)
                compiler_.useExecMask(step.key);
            if (isLast)
                job_.channel.send(
                    Measured{step.id, countLiveOuts(*function), utilisationOf(*function, subject->second)});
        }
        if (isLast && isLlc)
            subjects_.erase(subject);
        return llvm::Error::success();
    }

    void finish() override {}

private:
    std::optional<double> utilisationOf(llvm::Function& function,
                                        const std::optional<exec::Signature>& signature) {
        if (!signature || signature->parameters.size() != function.arg_size())
            return std::nullopt;
        const auto launch = llvm::expectedToOptional(
            exec::Launch::create(*signature, inputFor(*signature, job_.request.input)));
        if (!launch)
            return std::nullopt;
        compiler_.forgetAll();
        const exec::Outcome outcome =
            exec::run(compiler_.compile(function), *launch, {.budget = measuringBudget});
        if (!outcome.hasFinished())
            return std::nullopt;
        return WaveRun{.size = launch->waveSize,
                       .waveInstructions = outcome.waveInstructions,
                       .laneInstructions = outcome.laneInstructions}
            .utilisation();
    }

    WaveJob job_;
    exec::ir::Compiler compiler_;
    std::map<FunctionId, std::optional<exec::Signature>> subjects_;
};

} // namespace

std::unique_ptr<StepListener> createMeasurer(const WaveJob& job) {
    return std::make_unique<Measurer>(job);
}

} // namespace lanescope
