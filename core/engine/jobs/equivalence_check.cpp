#include "core/engine/check/function_check.h"
#include "core/engine/input/input_error.h"
#include "core/engine/jobs/wave_jobs.h"

#include <set>

namespace lanescope {
namespace {

class EquivalenceCheck : public StepListener {
public:
    EquivalenceCheck(const WaveJob& job, std::unique_ptr<Program> patched)
        : job_(job), patched_(std::move(patched)),
          compiler_(job.machine, [](const llvm::Function&) { return nullptr; }) {}

    void watch(FunctionId function) override { subjects_.insert(function); }

    llvm::Error stepEnded(const EndedStep& step) override {
        llvm::Function& function = *step.irOf(step.id);
        llvm::Function* patched = patchedVersionOf(function);
        if (!subjects_.contains(step.id) || !patched || job_.isMir || patched_->isMir())
            return llvm::Error::success();
        const exec::Signature signature = exec::ir::readSignature(function, job_.machine);
        const check::Blame blame{step.key, step.pass, step.pass};
        // The two files may have different functions of one name.
        compiler_.forgetAll();
        auto check = check::FunctionCheck::start(compiler_.compile(function), signature,
                                                 inputFor(signature, job_.request.input), blame,
                                                 check::Effort::ForOneStep);
        if (!check)
            return refuse(llvm::toString(check.takeError()));
        compiler_.forgetAll();
        if ((*check)->isRunning())
            (*check)->judge(compiler_.compile(*patched), blame);
        (*check)->verdict.through = step.pass;
        (*check)->verdict.isFinal = true;
        job_.channel.send(Checked{step.id, (*check)->verdict});
        return llvm::Error::success();
    }

    void finish() override {}

private:
    /// Its namesake or, where each file has one function, that one.
    llvm::Function* patchedVersionOf(const llvm::Function& function) const {
        const auto isDefined = [](const llvm::Function& each) { return !each.isDeclaration(); };
        llvm::Module& module = patched_->module();
        if (llvm::count_if(module, isDefined) == 1 && llvm::count_if(*function.getParent(), isDefined) == 1)
            return &*llvm::find_if(module, isDefined);
        llvm::Function* namesake = module.getFunction(function.getName());
        return namesake && isDefined(*namesake) ? namesake : nullptr;
    }

    WaveJob job_;
    std::unique_ptr<Program> patched_;
    exec::ir::Compiler compiler_;
    std::set<FunctionId> subjects_;
};

} // namespace

llvm::Expected<std::unique_ptr<StepListener>> createEquivalenceCheck(const WaveJob& job) {
    auto patched = Program::load(job.request.patched, job.request.options);
    if (!patched)
        return patched.takeError();
    return std::make_unique<EquivalenceCheck>(job, std::move(*patched));
}

} // namespace lanescope
