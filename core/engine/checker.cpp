#include "core/check/function_check.h"
#include "core/engine/wave_jobs.h"
#include "core/input/refusal.h"
#include "core/wave/compiler.h"

#include <llvm/IR/Verifier.h>

#include <map>

namespace lanescope {
namespace {

constexpr const char* onlyMachineCode = "waves run on IR, and this is machine code";

class Checker : public StepListener {
public:
    explicit Checker(const WaveJob& job)
        : job_(job), request_(job.request), channel_(job.channel), compiler_(job.machine, job.claimsOf) {}

    void watch(FunctionId id) override {
        subjects_[id] = {id};
        channel_.send(Checked{id, {.doubt = job_.isMir ? onlyMachineCode : ""}});
    }

    llvm::Error stepEnded(const EndedStep& step) override {
        const auto own = subjects_.find(step.id);
        if (!step.isIr) {
            if (own != subjects_.end() && step.number == 0)
                channel_.send(Checked{step.id, {.doubt = onlyMachineCode, .isFinal = true}});
            else if (own != subjects_.end())
                conclude(own->second, /*wasSelected=*/true);
            return llvm::Error::success();
        }
        const check::Blame blame = blameFor(step);
        const bool runsDifferently = compiler_.notePass(step.key, step.pass) || step.changed;
        if (own != subjects_.end() && step.number == 0)
            return start(own->second, step, blame);

        std::string complaint;
        llvm::raw_string_ostream out(complaint);
        if (const llvm::Function* function = step.changed ? step.irOf(step.id) : nullptr;
            function && llvm::verifyFunction(*function, &out))
            invalid_.insert(step.key);
        else if (step.sawWholeModule && step.number > 0)
            complaint = complaintAboutModule(step);
        if (own != subjects_.end()) {

            if (own->second.check && own->second.check->isRunning() && step.pass != "verify")
                own->second.check->verdict.through = step.pass;
            if (runsDifferently || !complaint.empty())
                judge(own->second, step, blame, complaint);
        }
        if (runsDifferently && step.number > 0)
            for (const FunctionId caller : callers_.lookup(step.key))
                if (caller != step.id)
                    judge(subjects_[caller], step, blame, complaint);
        return llvm::Error::success();
    }

    void miss(FunctionId id, const std::string& why) override {
        if (const auto subject = subjects_.find(id); subject != subjects_.end() && subject->second.check &&
                                                     subject->second.check->verdict.doubt.empty())
            subject->second.check->verdict.doubt = why;
    }

    bool isWrittenOff(const llvm::Function& function) const override {
        return invalid_.contains(wave::keyOf(function));
    }

    void finish() override {
        for (auto& [id, subject] : subjects_)
            conclude(subject);
    }

private:
    struct Subject {
        FunctionId id{};

        std::unique_ptr<check::FunctionCheck> check; ///< Null once its verdict is final.
        bool isInvalid = false;
    };

    check::Blame blameFor(const EndedStep& step) {
        std::vector<const std::string*>& passes = passesOf_[step.id];
        passes.resize(std::max<std::size_t>(passes.size(), step.number + 1), &step.pass);
        const auto run = std::count_if(passes.begin(), passes.begin() + step.number + 1,
                                       [&](const std::string* each) { return *each == step.pass; });
        return {step.key, step.pass, run == 1 ? step.pass : step.pass + '#' + std::to_string(run)};
    }

    /// Asked for each function in turn after a pass over the module, and worked out for the first.
    const std::string& complaintAboutModule(const EndedStep& step) {
        // llc's module passes are too many to afford it, and an invalid function has had its finding.
        const bool isFirst = step.id <= std::exchange(lastAsker_, step.id);
        if (llvm::raw_string_ostream out(moduleComplaint_);
            isFirst && !request_.options.passes.empty() && invalid_.empty() && moduleComplaint_.empty())
            if (const llvm::Function* function = step.irOf(step.id))
                llvm::verifyModule(*function->getParent(), &out);
        return moduleComplaint_;
    }

    wave::Executable compile(const Subject& subject, llvm::Function& function) {
        wave::Executable executable = compiler_.compile(function, invalid_);
        for (const wave::Routine& callee : llvm::drop_begin(executable.routines))
            if (auto& callers = callers_[callee.name]; !llvm::is_contained(callers, subject.id))
                callers.push_back(subject.id);
        return executable;
    }

    llvm::Error start(Subject& subject, const EndedStep& step, const check::Blame& blame) {
        llvm::Function* function = step.irOf(subject.id);
        if (!function || llvm::verifyFunction(*function)) {
            channel_.send(Checked{
                subject.id, {.doubt = function ? "the input is invalid IR" : unreadableIr, .isFinal = true}});
            return llvm::Error::success();
        }
        const wave::Signature signature(*function, job_.machine);
        // With several functions, an argument is meant for those that have it.
        const WaveInput given = subjects_.size() > 1 ? inputFor(signature, request_.input) : request_.input;
        if (llvm::Error error =
                check::FunctionCheck::start(compile(subject, *function), signature, given, blame)
                    .moveInto(subject.check))
            return refuse(blame.function + ": " + llvm::toString(std::move(error)));
        subject.check->verdict.through = blame.pass;
        channel_.send(Checked{subject.id, subject.check->verdict});
        return llvm::Error::success();
    }

    void judge(Subject& subject, const EndedStep& step, const check::Blame& blame,
               const std::string& complaint) {
        if (!subject.check || subject.isInvalid)
            return;
        check::FunctionCheck& check = *subject.check;
        llvm::Function* function = step.irOf(subject.id);
        // The linked LLVM has none only for a function that was deleted.
        if (!function)
            return job_.claimsOf ? check.giveUp("after " + blame.step + ", " + unreadableIr) : void();
        const std::size_t findings = check.verdict.findings.size();
        if (!complaint.empty()) {
            subject.isInvalid = true;
            check.report({.kind = Finding::Kind::InvalidIr,
                          .message = "the verifier says: " + llvm::StringRef(complaint).trim().str()},
                         blame);
            check.giveUp({});
        } else if (check.isRunning()) {
            check.judge(compile(subject, *function), blame,
                        step.sawWholeModule && function->hasLocalLinkage());
        }
        // The next pass may crash.
        if (check.verdict.findings.size() != findings || subject.id == step.id)
            channel_.send(Checked{subject.id, check.verdict});
    }

    void conclude(Subject& subject, bool wasSelected = false) {
        if (const auto check = std::move(subject.check)) {
            check->verdict.isFinal = true;
            check->verdict.reachesSelection = wasSelected && check->isRunning();
            channel_.send(Checked{subject.id, std::move(check->verdict)});
        }
    }

    WaveJob job_;
    const Request& request_;
    Channel& channel_;
    wave::Compiler compiler_;
    std::map<FunctionId, Subject> subjects_;
    std::map<FunctionId, std::vector<const std::string*>> passesOf_;
    llvm::StringMap<llvm::SmallVector<FunctionId, 2>> callers_;
    wave::Functions invalid_;
    FunctionId lastAsker_{};
    std::string moduleComplaint_;
};

} // namespace

WaveInput inputFor(const wave::Signature& signature, WaveInput given) {
    std::erase_if(given.arguments, [&](const Argument& each) {
        return std::ranges::count(signature.parameters, each.name, &wave::Parameter::name) == 0;
    });
    return given;
}

std::unique_ptr<StepListener> createChecker(const WaveJob& job) {
    return std::make_unique<Checker>(job);
}

} // namespace lanescope
