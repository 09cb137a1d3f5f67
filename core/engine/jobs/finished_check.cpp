#include "core/engine/jobs/finished_check.h"

#include "core/engine/check/machine_check.h"
#include "core/engine/check/machine_reference.h"
#include "core/engine/input/input_error.h"
#include "core/engine/jobs/machine_code.h"
#include "core/model/step_selector.h"

#include <set>

namespace lanescope {
namespace {

using binary::Address;
using binary::FinishedCode;

const std::string assemblyStep(assemblyStepName);

/// One function of finished code with its callees, ready for waves.
struct Loaded {
    Loaded(const WaveJob& job, exec::ir::Compiler& compiler, FinishedCode& code, Address address,
           const binary::Stubs::Stub& stub)
        : signature(exec::ir::readSignature(*stub.function, job.machine)), machineCode(job, compiler) {
        // The two sides may have different functions of one name.
        compiler.forgetAll();
        const exec::ir::Executable stubs = compiler.compile(*stub.function);
        for (const Address each : llvm::concat<const Address>(llvm::ArrayRef(address), stub.callees)) {
            const std::string& name = code.binary().symbols.at(each).name;
            machineCode.add({FunctionId(), name, 0, assemblyStep, true, false, Level::Assembly, false,
                             [&](FunctionId) { return llvm::cantFail(code.stubOf(each)).function; },
                             [&] { return llvm::cantFail(code.codeAt(each)).text; }},
                            {name, assemblyStep, assemblyStep}, MachineCode::Keep::Assembly);
        }
        history = machineCode.historyOf(stubs, 0).value();
    }

    exec::Signature signature;
    MachineCode machineCode;
    check::MachineHistory history;
};

/// Why the two cannot be given the same launch; empty if they can.
std::string mismatchOf(const exec::Signature& baseline, const exec::Signature& patched, bool knowsArguments) {
    const auto offsetOf = [](const exec::Parameter& each) {
        return each.byRefOffset.value_or(each.scalars.empty() ? 0 : each.scalars.front().kernargBit / 8);
    };
    if (baseline.waveSize != patched.waveSize)
        return "one side has waves of 32 lanes, and the other of 64";
    if (baseline.isKernel != patched.isKernel)
        return "only one side is a kernel with a descriptor, which tells the registers of its inputs";
    if (baseline.isKernel && baseline.hasCodeObject4 != patched.hasCodeObject4)
        return "only one side has the hidden arguments of code object version 4";
    if (knowsArguments &&
        !std::ranges::equal(baseline.parameters, patched.parameters, {}, offsetOf, offsetOf))
        return "the two sides take different arguments";
    return {};
}

class FinishedCheck : public StepListener {
public:
    FinishedCheck(const WaveJob& job, FinishedCode* baseline, FinishedCode* patched)
        : job_(job), baseline_(baseline), patched_(patched),
          compiler_(job.machine, [](const llvm::Function&) { return nullptr; }) {}

    void watch(FunctionId function) override { subjects_.insert(function); }

    llvm::Error stepEnded(const EndedStep& step) override {
        if (step.number > 0 || !subjects_.contains(step.id))
            return llvm::Error::success();
        auto verdict = patched_ ? compare(step) : checkAlone(step);
        if (!verdict)
            return refuse(toFailure(verdict.takeError()).message);
        verdict->isFinal = true;
        job_.channel.send(Checked{step.id, std::move(*verdict)});
        return llvm::Error::success();
    }

    void finish() override {}

private:
    llvm::Expected<std::unique_ptr<Loaded>> load(FinishedCode& code, Address address) {
        auto stub = code.stubOf(address);
        if (!stub)
            return stub.takeError();
        return std::make_unique<Loaded>(job_, compiler_, code, address, *stub);
    }

    llvm::Expected<Verdict> checkAlone(const EndedStep& step) {
        auto loaded = load(*baseline_, baseline_->find(step.key).value());
        if (!loaded)
            return loaded.takeError();
        check::FunctionCheck check;
        if (check::MachineCheck(check, (*loaded)->history).checkWaits())
            check.markInconclusive("finished code has no steps to compare, so only its waits were checked; "
                                   "'lanescope compare' checks it against its IR or another binary");
        return check.verdict;
    }

    llvm::Expected<Verdict> compare(const EndedStep& step) {
        const bool isOnly = subjects_.size() == 1 && patched_->functions().size() == 1;
        const auto address = isOnly ? patched_->functions().front() : patched_->find(step.key);
        if (!address || job_.isMir)
            return Verdict{.inconclusiveReason = job_.isMir ? "MIR is no reference for finished code"
                                                            : "the other side has no function of this name"};
        auto patched = load(*patched_, *address);
        if (!patched)
            return patched.takeError();
        // Each side's own check finds a missing wait.
        for (std::vector<check::MachineStep>& steps : (*patched)->history.functions)
            steps.back().hasWaits = false;
        llvm::Function& function = *step.irOf(step.id);
        const exec::Signature signature = exec::ir::readSignature(function, job_.machine);
        const std::optional<binary::Kernel>& kernel = patched_->binary().symbols.at(*address).kernel;
        if (std::string why = mismatchOf(signature, (*patched)->signature, kernel && kernel->arguments);
            !why.empty())
            return Verdict{.inconclusiveReason = std::move(why)};
        const WaveInput given = inputFor(signature, job_.request.input);
        return baseline_ ? compareWithCode(step, given, **patched)
                         : compareWithIr(step, function, signature, given, (*patched)->history);
    }

    llvm::Expected<Verdict> compareWithIr(const EndedStep& step, llvm::Function& function,
                                          const exec::Signature& signature, const WaveInput& given,
                                          check::MachineHistory& history) {
        compiler_.forgetAll();
        auto check = check::FunctionCheck::start(compiler_.compile(function), signature, given,
                                                 {step.key, step.pass, step.pass}, check::Effort::ForOneStep);
        if (!check)
            return refuse(llvm::toString(check.takeError()));
        history.data =
            std::exchange(history.ir, std::make_shared<const exec::ir::Executable>((*check)->latest()));
        if (!signature.isKernel)
            history.abi =
                exec::machine::Abi::of(function, history.functions.front().back().code()->subtarget);
        history.hasEveryStep = true;
        if ((*check)->isRunning())
            check::MachineCheck(**check, history).judge(/*runsEveryStep=*/false);
        return (*check)->verdict;
    }

    llvm::Expected<Verdict> compareWithCode(const EndedStep& step, const WaveInput& given,
                                            const Loaded& patched) {
        auto baseline = load(*baseline_, baseline_->find(step.key).value());
        if (!baseline)
            return baseline.takeError();
        const check::MachineHistory& history = (*baseline)->history;
        check::FunctionCheck check;
        check.inputs() = check::takeAsReference(history.link(history.lastSteps()), (*baseline)->signature,
                                                given, check.verdict);
        check.verdict.through = assemblyStep;
        check.verdict.level = Level::Assembly;
        for (check::TestInput& input : check.inputs()) {
            auto result = check::MachineComparison(input, nullptr)
                              .compare(patched.history, patched.history.lastSteps());
            if (!result.obstacle.empty())
                check.markInconclusive("in the patched side, " + result.obstacle);
            if (!result.finding)
                continue;
            result.finding->input = result.launch.input;
            result.finding->level = Level::Assembly;
            check.report(std::move(*result.finding), {step.key, assemblyStep, assemblyStep});
            break;
        }
        return check.verdict;
    }

    WaveJob job_;
    FinishedCode* baseline_;
    FinishedCode* patched_;
    exec::ir::Compiler compiler_;
    std::set<FunctionId> subjects_;
};

} // namespace

std::unique_ptr<StepListener> createFinishedCheck(const WaveJob& job, FinishedCode& code) {
    return std::make_unique<FinishedCheck>(job, &code, nullptr);
}

std::unique_ptr<StepListener> createFinishedComparison(const WaveJob& job, FinishedCode* baseline,
                                                       FinishedCode& patched) {
    return std::make_unique<FinishedCheck>(job, baseline, &patched);
}

} // namespace lanescope
