#include "core/engine/analysis/global_key.h"
#include "core/engine/check/callee_changes.h"
#include "core/engine/check/gathered_steps.h"
#include "core/engine/exec/ir/compiler.h"
#include "core/engine/input/input_error.h"
#include "core/engine/jobs/machine_blame.h"
#include "core/engine/jobs/machine_code.h"
#include "core/model/code_text.h"
#include "core/model/step_selector.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Verifier.h>

#include <map>

namespace lanescope {
namespace {

constexpr FunctionId noModulePass{INT32_MAX};

class Checker : public StepListener {
public:
    explicit Checker(const WaveJob& job)
        : job_(job), request_(job.request), channel_(job.channel), compiler_(job.machine, job.claimsOf),
          machineCode_(job, compiler_) {}

    void watch(FunctionId id) override {
        subjects_[id] = {id};
        channel_.send(Checked{id, {}});
    }

    llvm::Error stepEnded(const EndedStep& step) override {
        const check::Blame blame = blameFor(step);
        if (step.level != Level::Ir)
            machineCode_.add(step, blame, keepingFor(step));
        const auto own = subjects_.find(step.id);
        if (own != subjects_.end() && step.number == 0)
            if (llvm::Error error = start(own->second, step, blame))
                return error;
        if (step.level == Level::Ir && step.number > 0)
            judgeIr(step, blame);
        const bool isLast =
            !request_.options.through.empty() &&
            StepSelector(request_.options.through).matches(step.number, step.pass, runOf(step));
        hasMetLast_ |= isLast;
        if (own == subjects_.end() || !own->second.check || (!isLast && step.level != Level::Assembly))
            return llvm::Error::success();
        own->second.lastStep = step.number;
        if (step.level == Level::Ir || !own->second.check->isRunning() ||
            machineCode_.hasAssemblyOfCallees(own->second.check->latest()))
            conclude(own->second);
        // What comes after is not to be checked, not even for crashes.
        if (isLast && llvm::all_of(llvm::make_second_range(subjects_),
                                   [](const Subject& each) { return each.isConcluded; })) {
            finish();
            channel_.finish();
        }
        return llvm::Error::success();
    }

    void miss(FunctionId id, const std::string& why) override {
        if (const auto subject = subjects_.find(id);
            subject != subjects_.end() && subject->second.check &&
            subject->second.check->verdict.inconclusiveReason.empty())
            subject->second.check->verdict.inconclusiveReason = why;
    }

    bool hasInvalidIr(const llvm::Function& function) const override {
        return invalid_.contains(keyOf(function));
    }

    void finish() override {
        for (auto& [id, subject] : subjects_)
            conclude(subject);
        if (!hasMetLast_ && !request_.options.through.empty())
            channel_.endWith(toFailure(refuse("there is no step '" + request_.options.through +
                                              "'\n'lanescope steps' lists the steps.")));
        if (!unblamed_.empty())
            blameInAnotherRun(job_, std::move(unblamed_), std::move(suspects_));
    }

private:
    struct Subject {
        FunctionId id{};
        std::unique_ptr<check::FunctionCheck> check; ///< Null once its verdict is final.
        check::CalleeChanges calleeChanges;
        check::GatheredSteps gathered;
        int modulePass = 0; ///< The last that it was judged after.
        bool isInvalid = false;
        bool isConcluded = false;
        std::string key;
        int lastStep = INT32_MAX; ///< The one that decides for its machine code.
        std::optional<check::MirInput> mirInput;
    };

    int runOf(const EndedStep& step) {
        std::vector<const std::string*>& passes = passesOf_[step.id];
        passes.resize(std::max<std::size_t>(passes.size(), step.number + 1), &step.pass);
        return static_cast<int>(std::count_if(passes.begin(), passes.begin() + step.number + 1,
                                              [&](const std::string* each) { return *each == step.pass; }));
    }

    check::Blame blameFor(const EndedStep& step) {
        const auto [name, isNew] = printedNames_.try_emplace(step.key, step.key);
        // A dump's unnamed function is parsed under its number, which is its key too.
        if (const llvm::Function* function = isNew ? step.irOf(step.id) : nullptr;
            function && !isNumber(function->getName())) {
            std::string printed;
            llvm::raw_string_ostream out(printed);
            function->printAsOperand(out, /*PrintType=*/false);
            name->second = printed.substr(1);
        }
        return {name->second, step.pass, stepName(step.pass, runOf(step))};
    }

    /// Printing each step would cost several times as much as compiling, so only a suspect's are kept.
    MachineCode::Keep keepingFor(const EndedStep& step) {
        const Options& options = request_.options;
        if (!request_.suspects.empty() && !llvm::is_contained(request_.suspects, step.key) &&
            !callers_.contains(compiler_.symbolOf(step.key)))
            return MachineCode::Keep::Nothing;
        const bool stopsEarly =
            !options.through.empty() || llvm::any_of(options.llvmOptions, [](llvm::StringRef option) {
                return option.ltrim('-').starts_with("stop-");
            });
        const bool keepsAll =
            !request_.suspects.empty() || options.everyStep || stopsEarly || job_.isMir || job_.readsDumps();
        return keepsAll ? MachineCode::Keep::EveryStep : MachineCode::Keep::Assembly;
    }

    void judgeIr(const EndedStep& step, const check::Blame& blame) {
        const auto own = subjects_.find(step.id);
        const bool runsDifferently = compiler_.notePass(step.key, step.pass) || step.changed;
        const std::string errorText = verify(step);
        if (runsDifferently)
            forgetCompiled(step);
        if (own != subjects_.end()) {
            if (own->second.check && own->second.check->isRunning() && step.pass != "verify")
                own->second.check->verdict.through = step.pass;
            if (runsDifferently || !errorText.empty())
                judge(own->second, step, blame, errorText);
        }
        if (runsDifferently)
            for (const FunctionId caller : callers_.lookup(compiler_.symbolOf(step.key)))
                if (caller != step.id)
                    judgeCaller(subjects_[caller], step, blame, errorText);
    }

    /// Gives what the verifier says of the function, or of its module.
    std::string verify(const EndedStep& step) {
        // After a pass over the module, each function has its turn.
        const bool startsModulePass = step.sawWholeModule && step.id <= lastOfModulePass_;
        lastOfModulePass_ = step.sawWholeModule ? step.id : noModulePass;
        modulePass_ += startsModulePass;
        std::string errorText;
        llvm::raw_string_ostream out(errorText);
        if (const llvm::Function* function = step.changed ? step.irOf(step.id) : nullptr;
            function && llvm::verifyFunction(*function, &out)) {
            invalid_.insert(step.key);
            compiler_.markInvalid(step.key);
            return errorText;
        }
        // llc's module passes are too many to afford it, and an invalid function has had its finding.
        if (llvm::raw_string_ostream moduleOut(moduleError_);
            startsModulePass && !request_.options.passes.empty() && invalid_.empty() && moduleError_.empty())
            if (const llvm::Function* function = step.irOf(step.id))
                llvm::verifyModule(*function->getParent(), &moduleOut);
        return step.sawWholeModule ? moduleError_ : "";
    }

    /// A pass over the module has changed all that it will before the first function's turn.
    void forgetCompiled(const EndedStep& step) {
        if (!step.sawWholeModule)
            compiler_.forget(step.key);
        else if (forgottenAt_ != modulePass_) {
            forgottenAt_ = modulePass_;
            compiler_.forgetAll();
        }
    }

    exec::ir::Executable compile(const Subject& subject, llvm::Function& function) {
        exec::ir::Executable executable = compiler_.compile(function);
        for (const exec::ir::Function& callee : llvm::drop_begin(executable.functions()))
            callers_[callee.symbol].insert(subject.id);
        return executable;
    }

    llvm::Error start(Subject& subject, const EndedStep& step, const check::Blame& blame) {
        subject.key = step.key;
        subject.isConcluded = true;
        if (!request_.suspects.empty() && !llvm::is_contained(request_.suspects, step.key))
            return llvm::Error::success();
        llvm::Function* function = step.irOf(subject.id);
        if (!function || llvm::verifyFunction(*function)) {
            const char* unreadable = step.level == Level::Ir
                                         ? unreadableIr
                                         : "the log has no IR, which tells what the function takes";
            channel_.send(Checked{
                subject.id,
                {.inconclusiveReason = function ? "the input is invalid IR" : unreadable, .isFinal = true}});
            return llvm::Error::success();
        }
        if (request_.isBatch && function->hasLocalLinkage()) {
            channel_.send(
                Checked{subject.id, {.inconclusiveReason = "its kernel stands for it", .isFinal = true}});
            return llvm::Error::success();
        }
        const exec::Signature signature = exec::ir::readSignature(*function, job_.machine);
        // With several functions, an argument is meant for those that have it.
        const WaveInput given = subjects_.size() > 1 || !request_.findingKey.empty()
                                    ? inputFor(signature, request_.input)
                                    : request_.input;
        if (llvm::Error error = check::FunctionCheck::start(
                                    compile(subject, *function), signature, given, blame,
                                    request_.takesFewInputs ? check::Effort::Little : check::Effort::Usual)
                                    .moveInto(subject.check))
            return refuse(blame.function + ": " + llvm::toString(std::move(error)));
        subject.isConcluded = false;
        if (step.level != Level::Ir)
            subject.mirInput = {signature, given};
        subject.check->verdict.through = blame.pass;
        channel_.send(Checked{subject.id, subject.check->verdict});
        return llvm::Error::success();
    }

    void judge(Subject& subject, const EndedStep& step, const check::Blame& blame,
               const std::string& errorText) {
        if (!subject.check || subject.isInvalid)
            return;
        check::FunctionCheck& check = *subject.check;
        const std::size_t findings = check.verdict.findings.size();
        subject.calleeChanges.judge(check);
        llvm::Function* function = step.irOf(subject.id);
        if (!function)
            return loseFunction(check, blame);
        if (errorText.empty())
            compareWithReference(subject, *function, step, blame);
        else
            reportInvalid(subject, blame, errorText);
        // The next pass may crash.
        if (check.verdict.findings.size() != findings)
            channel_.send(Checked{subject.id, check.verdict});
    }

    /// With the linked LLVM, a function has no IR only because it was deleted, which is no fault.
    void loseFunction(check::FunctionCheck& check, const check::Blame& blame) const {
        if (job_.readsDumps())
            check.giveUp("after " + blame.step + ", " + unreadableIr);
    }

    static void reportInvalid(Subject& subject, const check::Blame& blame, llvm::StringRef errorText) {
        subject.isInvalid = true;
        subject.gathered.judge(*subject.check);
        subject.check->report(
            {.kind = Finding::Kind::InvalidIr, .symptom = symptom::LlvmMessage{errorText.trim().str()}},
            blame);
        subject.check->giveUp({});
    }

    /// Once for a pass over the module, however many of the function's callees that changed.
    void compareWithReference(Subject& subject, llvm::Function& function, const EndedStep& step,
                              check::Blame blame) {
        if (!subject.check->isRunning() || (step.sawWholeModule && subject.modulePass == modulePass_))
            return;
        if (step.sawWholeModule)
            subject.modulePass = modulePass_;
        blame.mayNarrow = step.sawWholeModule && function.hasLocalLinkage();
        subject.gathered.add(compile(subject, function), blame);
        // What these two get wrong, or lead the uniformity analysis to, is often gone after the structurizer.
        if (!request_.gathersSteps() || step.pass == "fix-irreducible" || step.pass == "unify-loop-exits")
            subject.gathered.judge(*subject.check);
    }

    void judgeCaller(Subject& subject, const EndedStep& step, const check::Blame& blame,
                     const std::string& errorText) {
        if (!subject.check || !subject.check->isRunning())
            return;
        llvm::Function* callee = step.sawWholeModule || !errorText.empty() || request_.gathersSteps()
                                     ? nullptr
                                     : step.irOf(step.id);
        if (!callee || !subject.calleeChanges.add(*subject.check, compiler_.compileAlone(*callee), blame))
            judge(subject, step, blame, errorText);
    }

    void conclude(Subject& subject) {
        const auto check = std::move(subject.check);
        if (!check)
            return;
        subject.isConcluded = true;
        subject.calleeChanges.judge(*check);
        subject.gathered.judge(*check);
        check->verdict.isFinal = true;
        if (const auto history = check->isRunning() || subject.mirInput
                                     ? machineCode_.historyOf(check->latest(), subject.lastStep)
                                     : std::nullopt) {
            check::MachineCheck machine(*check, *history);
            if (subject.mirInput)
                machine.takeReferenceFrom(*subject.mirInput);
            check->verdict.isFinal = machine.judge(request_.options.everyStep);
        }
        if (!check->verdict.isFinal) {
            unblamed_[subject.id] = check->verdict;
            suspects_.push_back(subject.key);
        }
        channel_.send(Checked{subject.id, std::move(check->verdict)});
        if (const int symbol = compiler_.symbolOf(subject.key); !callers_.contains(symbol))
            machineCode_.forget(symbol);
    }

    WaveJob job_;
    const Request& request_;
    Channel& channel_;
    exec::ir::Compiler compiler_;
    MachineCode machineCode_;
    std::map<FunctionId, Subject> subjects_;
    std::map<FunctionId, Verdict> unblamed_; ///< Their assembly is wrong.
    std::vector<std::string> suspects_;      ///< The keys of those.
    bool hasMetLast_ = false;
    std::map<FunctionId, std::vector<const std::string*>> passesOf_;
    llvm::DenseMap<int, llvm::SmallSetVector<FunctionId, 2>> callers_; ///< By the callee's symbol.
    llvm::StringMap<std::string> printedNames_;                        ///< By key.
    llvm::StringSet<> invalid_;
    FunctionId lastOfModulePass_ = noModulePass;
    int modulePass_ = 0; ///< Counts them.
    int forgottenAt_ = 0;
    std::string moduleError_;
};

} // namespace

WaveInput inputFor(const exec::Signature& signature, WaveInput given) {
    std::erase_if(given.arguments, [&](const Argument& each) { return !signature.has(each.name); });
    if (given.workgroup && !signature.allowsWorkgroup(*given.workgroup))
        given.workgroup.reset();
    return given;
}

std::unique_ptr<StepListener> createChecker(const WaveJob& job) {
    return std::make_unique<Checker>(job);
}

} // namespace lanescope
