#include "core/engine/pipeline/recorder.h"

#include "core/engine/analysis/global_key.h"
#include "core/engine/input/functions.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/isolation.h"

namespace lanescope {
namespace {

llvm::Function* definitionOf(const llvm::WeakVH& handle) {
    auto* function = llvm::cast_or_null<llvm::Function>(handle);
    return function && function->getParent() && !function->isDeclaration() ? function : nullptr;
}

} // namespace

Recorder::Recorder(Program& program, const Request& request, Opened opened, Channel& channel,
                   StepListener* listener)
    : program_(program), request_(request), opened_(std::move(opened)), channel_(channel),
      listener_(listener), tracker_(request, channel, listener), numbering_(program.module()),
      // The assembly is whole only when the pipeline has ended.
      mayStopEarly_(request.capture == Capture::Selected &&
                    !llvm::is_contained(request.steps, assemblyStepName)) {
    addPass({.name = std::string(inputStepName), .title = "The input"});
}

Recorder::Followed& Recorder::announce(llvm::Function& function) {
    const auto id = static_cast<FunctionId>(followed_.size());
    if (followed_.size() == tracker_.functions().size()) // a pass has made it
        tracker_.addFunctions({describeFunction(function, numbering_.ofGlobals())});
    Followed& followed = followed_.emplace_back(Followed{.function = &function, .id = id});
    byFunction_[&function] = &followed;
    if (function.hasName())
        byName_[function.getName()] = &followed;
    return followed;
}

void Recorder::startRecording(Followed& followed) {
    const bool isReported = !request_.launchesAtSteps() || tracker_.isSubject(followed.id);
    followed.record = &tracker_.startRecord(
        followed.id,
        std::make_unique<LiveWatcher>([this, &followed] { return codeOf(followed); }, program_.machine(),
                                      numbering_, request_.source.kind == Source::Kind::Compiled,
                                      request_.options.countsLiveRegisters),
        isReported);
    followed.satisfied = !isReported;
    unsatisfied_ += isReported;
}

bool Recorder::mayIsolate(llvm::ArrayRef<llvm::Function*> subjects) const {
    if (program_.isMir())
        return false;
    if (request_.scope != Scope::Function)
        return request_.scope == Scope::Preview || !request_.group.empty();
    const Options& options = request_.options;
    return (mayStopEarly_ || request_.job == Job::Check || request_.launchesAtSteps()) &&
           options.passes.empty() && options.llvmOptions.empty() && !options.middleEnd &&
           compilesAlike(*subjects.front());
}

void Recorder::leaveOutOthers() {
    llvm::SmallVector<llvm::Function*> subjects;
    for (const Followed& followed : followed_)
        if (tracker_.isSubject(followed.id))
            subjects.push_back(definitionOf(followed.function));
    if (mayIsolate(subjects))
        isolate(subjects);
    else if (program_.isMir() && machineModule_ && (request_.job == Job::Check || !request_.group.empty()))
        leaveOutMachineFunctions(program_.module(), *machineModule_, subjects);
}

llvm::Error Recorder::recordInput(llvm::MachineModuleInfo* machineModule) {
    machineModule_ = machineModule;
    if (!followed_.empty())
        return llvm::Error::success();
    llvm::Module& module = program_.module();
    if (request_.capture != Capture::Nothing)
        numbering_.numberWholeModule();
    std::vector<FunctionInfo> infos;
    for (const llvm::Function& function : module)
        if (!function.isDeclaration())
            infos.push_back(describeFunction(function, numbering_.ofGlobals()));
    tracker_.addFunctions(std::move(infos));
    for (llvm::Function& function : module)
        if (!function.isDeclaration())
            announce(function);
    if (llvm::Error error = tracker_.choose())
        return error;
    leaveOutOthers();

    opened_.chosen = *tracker_.chosen();
    channel_.send(program_.describe(opened_));
    for (Followed& followed : followed_)
        // A check has to know when a callee changes, and a wave in machine code needs its callees' code.
        if (const llvm::Function* function = definitionOf(followed.function);
            function && !(program_.isMir() && function->hasAvailableExternallyLinkage()) &&
            (tracker_.isSubject(followed.id) || request_.job == Job::Check || request_.launchesAtSteps()))
            startRecording(followed);
    tracker_.watchNewSubjects();
    const RecordedPass& input = tracker_.passes().front();
    afterOne(input, followed_[std::to_underlying(opened_.chosen)], Run::Step);
    afterModule(input, Run::StepIfChanged);
    stopIfSatisfied();
    return llvm::Error::success();
}

Recorder::Followed& Recorder::follow(llvm::Function& function) {
    if (Followed* known = byFunction_.lookup(&function); known && known->function == &function)
        return *known;
    // A pass that changes a signature moves the body into a new function of the same name.
    Followed* namesake = byName_.lookup(function.getName());
    if (namesake && !definitionOf(namesake->function) &&
        !(namesake->record && namesake->record->hasEnded())) {
        namesake->function = &function;
        byFunction_[&function] = namesake;
        return *namesake;
    }
    Followed& created = announce(function);
    if (request_.scope == Scope::Module)
        startRecording(created);
    return created;
}

Code Recorder::codeOf(const Followed& followed) const {
    llvm::Function* function = definitionOf(followed.function);
    llvm::MachineFunction* machine = machineModule_ ? machineModule_->getMachineFunction(*function) : nullptr;
    return {function, machine && !machine->empty() ? machine : nullptr};
}

llvm::Function* Recorder::irOf(FunctionId function) const {
    return definitionOf(followed_[std::to_underlying(function)].function);
}

void Recorder::before(const RecordedPass& pass, llvm::Function* function) {
    const auto prepare = [&](Followed& followed) {
        if (followed.record && !followed.record->hasEnded() && definitionOf(followed.function))
            followed.record->before(pass);
    };
    Progress& progress = tracker_.progress;
    progress.function.reset();
    if (function) {
        Followed& followed = follow(*function);
        progress.function = followed.id;
        prepare(followed);
    } else if (request_.capture == Capture::Selected) {
        llvm::for_each(followed_, prepare);
    }
    progress.phase = Progress::Phase::Running;
    progress.pass = pass.id;
    ++progress.runs;
    if (expectedPasses_ != 0)
        workDone_ += function ? 1.0 / static_cast<double>(followed_.size()) : 1.0;
    progress.fraction = static_cast<float>(std::min(1.0, workDone_ / std::max<double>(1, expectedPasses_)));
    tracker_.sendProgress();
}

void Recorder::afterOne(const RecordedPass& pass, Followed& followed, Run run, bool sawWholeModule) {
    if (!followed.record || followed.record->hasEnded())
        return;
    if (!definitionOf(followed.function)) {
        followed.record->endWithDeletion(pass);
        return noteSatisfaction(followed);
    }
    const Code code = codeOf(followed);
    // Of a batch, only the selected code and the assembly are run, until something is wrong.
    if (code.machine && request_.gathersSteps() && request_.suspects.empty() &&
        followed.record->level() != Level::Ir && pass.name != "instruction-select")
        return;
    const auto effect = followed.record->after(pass, run);
    const Level level = code.machine || program_.isMir() ? Level::Mir : Level::Ir;
    const auto machineText = [&] {
        return code.machine ? followed.record->machineText() : MachineText{.level = level};
    };
    if (effect && tracker_.needsCode(*followed.record))
        tracker_.analyse(*followed.record, {followed.id, keyOf(*code.ir), effect->step, pass.name,
                                            effect->changed, effect->isSelected, level, sawWholeModule,
                                            std::bind_front(&Recorder::irOf, this), machineText});
    noteSatisfaction(followed);
}

void Recorder::afterModule(const RecordedPass& pass, Run run) {
    for (llvm::Function& function : program_.module())
        if (!function.isDeclaration())
            follow(function);
    for (Followed& followed : followed_)
        afterOne(pass, followed, run, /*sawWholeModule=*/true);
}

void Recorder::after(const RecordedPass& pass, llvm::Function* function, Run run) {
    if (function)
        afterOne(pass, follow(*function), run);
    else
        afterModule(pass, run);
    stopIfSatisfied();
}

void Recorder::leaveLoops(llvm::Function& function) {
    if (Followed& followed = follow(function); followed.record) {
        followed.record->leaveLoops();
        noteSatisfaction(followed);
    }
    stopIfSatisfied();
}

void Recorder::afterAssembly(const RecordedPass& pass, llvm::Function& function, llvm::StringRef assembly) {
    Followed& followed = follow(function);
    if (codeOf(followed).machine && followed.record) {
        tracker_.endWithAssembly(*followed.record, pass, assembly, followed.id, keyOf(function),
                                 std::bind_front(&Recorder::irOf, this));
        noteSatisfaction(followed);
    }
}

void Recorder::noteSatisfaction(Followed& followed) {
    if (mayStopEarly_ && !followed.satisfied && followed.record->isSatisfied()) {
        followed.satisfied = true;
        --unsatisfied_;
    }
}

void Recorder::stopIfSatisfied() {
    if (!mayStopEarly_ || unsatisfied_ > 0)
        return;
    if (llvm::Error error = checkSelectedSteps())
        channel_.fail(toFailure(std::move(error)));
    channel_.finish();
}

} // namespace lanescope
