// The input is chosen, and LLVM's claims are tested, on a thread of their own while the passes go on.
#include "core/engine/check/undef.h"
#include "core/engine/exec/outcome_report.h"
#include "core/engine/jobs/step_runner.h"
#include "core/engine/profile/input_choice.h"
#include "core/engine/profile/observations.h"
#include "core/engine/profile/profile.h"
#include "core/model/step_selector.h"

#include <future>

namespace lanescope {
namespace {

class Profiler : public StepRunner {
public:
    using StepRunner::StepRunner;

private:
    void start(llvm::Function& function) override {
        cacheLineBytes_ = profile::cacheLineBytesOf(exec::machine::Subtarget::of(function, job.machine));
        if (job.request.choosesInput)
            chosen_ = std::async(std::launch::async, [this, code = compiler.compile(function)] {
                return profile::chooseInput(code, code.size(), *signature, job.request.input);
            });
    }

    void run(const EndedStep& step, const exec::ir::Executable& code, const exec::Launch& given) override {
        const bool isForClaims = isSamePass(step.pass, claimsStepName) &&
                                 !StepSelector(job.request.steps.front()).matches(step.number, step.pass, 1);
        if (isForClaims && isSent_)
            return;
        // The runs of IR share one pool of registers, so they take turns.
        if (observations_.valid())
            observations_.wait();
        claimsStep_ = step.number;
        observations_ = std::async(std::launch::async, [this, code, given] {
            return profile::observeLanes(code, *signature, inputToTake(),
                                         budgetFor(launchLike(given), code.size()), job.request.input);
        });
        if (isForClaims)
            return;
        observations_.wait();
        const exec::Launch launch = launchLike(given);
        const exec::Word budget = budgetFor(launch, code.size());
        send(profile::profileOf(code, launch,
                                {.budget = budget, .undef = check::harmlessUndef(code, launch, budget)},
                                cacheLineBytes_),
             step.number);
    }

    void run(int step, const exec::machine::Executable& code, const exec::Launch& given) override {
        // Finished code and MIR have no IR to choose on.
        if (job.request.choosesInput && !chosen_.valid())
            chosen_ = std::async(std::launch::deferred, profile::chooseInput, std::cref(code), code.size(),
                                 std::cref(*signature), job.request.input);
        const exec::Launch launch = launchLike(given);
        send(profile::profileOf(code, launch, {.budget = 4 * budgetFor(launch, code.size())}), step);
    }

    void giveUp(int step, const exec::Launch*, const char* obstacle) override {
        if (!isSent_)
            send({.input = job.request.input, .ending = Ending::Unsupported, .reason = obstacle}, step);
    }

    std::optional<WaveInput> chosenInput() const {
        const auto own = chosen_; // each thread waits on a copy
        return own.valid() ? own.get() : std::nullopt;
    }
    WaveInput inputToTake() const { return chosenInput().value_or(job.request.input); }

    exec::Launch launchLike(const exec::Launch& given) const {
        return llvm::expectedToOptional(exec::Launch::create(*signature, inputToTake())).value_or(given);
    }

    /// An input that was chosen has ended soon, so a hang need not be waited out.
    exec::Word budgetFor(const exec::Launch& launch, exec::Word size) const {
        return chosenInput() ? 16 * profile::budgetForTry(size) * launch.waveCount()
                             : exec::watchedBudget(launch);
    }

    void send(Profile counted, int step) {
        counted.step = step;
        if (observations_.valid()) {
            profile::Observations seen = observations_.get();
            counted.claimsStep = claimsStep_;
            counted.claimsInputs = seen.inputs;
            counted.observations = std::move(seen.byBlock);
        }
        isSent_ = true;
        job.channel.send(Profiled{subject, std::move(counted)});
    }

    int cacheLineBytes_ = 0;
    int claimsStep_ = none;
    bool isSent_ = false;
    std::shared_future<std::optional<WaveInput>> chosen_;
    std::future<profile::Observations> observations_;
};

} // namespace

std::unique_ptr<StepListener> createProfiler(const WaveJob& job) {
    return std::make_unique<Profiler>(job);
}

} // namespace lanescope
