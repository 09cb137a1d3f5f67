#include "core/engine/check/poison_origin.h"
#include "core/engine/check/undef.h"
#include "core/engine/exec/host_launch.h"
#include "core/engine/exec/ir/report.h"
#include "core/engine/exec/machine/report.h"
#include "core/engine/jobs/step_runner.h"
#include "core/model/finding_wording.h"

namespace lanescope {
namespace {

class Runner : public StepRunner {
public:
    using StepRunner::StepRunner;

private:
    void run(const EndedStep& step, const exec::ir::Executable& code, const exec::Launch& launch) override {
        const exec::Word budget = exec::watchedBudget(launch);
        const std::optional<exec::Word> undef = check::harmlessUndef(code, launch, budget);
        WaveRun report = exec::ir::runAndReport(code, launch, undef);
        if (report.ending == Ending::Undefined)
            if (const auto origin = check::findPoisonOrigin(code, launch, {.budget = budget, .undef = undef}))
                report.reason += "; " + describe(*origin);
        if (!job.request.findingKey.empty())
            report.host =
                exec::hostLaunchOf(*signature, launch, exec::run(code, launch, {.budget = budget}).memory);
        send(std::move(report), step.number);
    }

    void run(int step, const exec::machine::Executable& code, const exec::Launch& launch) override {
        send(exec::machine::runAndReport(code, launch), step);
    }

    void giveUp(int step, const exec::Launch* launch, const char* obstacle) override {
        send({.input = launch ? launch->input : WaveInput(),
              .size = launch ? launch->waveSize : maxLanes,
              .ending = Ending::Unsupported,
              .reason = obstacle},
             step);
    }

    void send(WaveRun report, int step) const {
        report.step = step;
        job.channel.send(Ran{subject, std::move(report)});
    }
};

} // namespace

std::unique_ptr<StepListener> createRunner(const WaveJob& job) {
    return std::make_unique<Runner>(job);
}

} // namespace lanescope
