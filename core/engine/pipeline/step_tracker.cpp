#include "core/engine/pipeline/step_tracker.h"

#include "core/engine/input/functions.h"
#include "core/engine/input/input_error.h"
#include "core/model/invariant.h"

#include <llvm/Support/Path.h>

namespace lanescope {
namespace {

llvm::Error refuseMissingStep(const std::string& step, const std::deque<RecordedPass>& recorded) {
    std::vector<std::string> passes;
    std::ranges::transform(recorded, std::back_inserter(passes), &RecordedPass::name);
    const std::string wanted = StepSelector(step).pass();
    const bool isMisspelt =
        !wanted.empty() && !llvm::is_contained(passes, wanted) && wanted != assemblyStepName;
    return refuse("there is no step '" + step + "'" + (isMisspelt ? suggestion(wanted, passes) : "") + "\n" +
                  (wanted == assemblyStepName ? "Only llc's whole pipeline ends in assembly."
                                              : "'lanescope steps' lists the steps."));
}

} // namespace

StepTracker::StepTracker(const Request& request, Channel& channel, StepListener* listener)
    : request_(request), channel_(channel), listener_(listener) {
    group_.insert(request.group.begin(), request.group.end());
}

const RecordedPass& StepTracker::addPass(PassInfo info) {
    invariant(!passes_.empty() || info.name == inputStepName, "the first pass is the input");
    passes_.push_back({static_cast<PassId>(passes_.size()), info.name});
    channel_.send(std::move(info));
    return passes_.back();
}

void StepTracker::addFunctions(std::vector<FunctionInfo> infos) {
    hasOwnFunction_ |= !llvm::all_of(infos, std::mem_fn(&FunctionInfo::isInternal));
    for (FunctionInfo& info : infos) {
        info.isInternal &= hasOwnFunction_ && !request_.options.showsInternals;
        // Printed IR and assembly do not tell.
        if (const Source& source = request_.source;
            info.sourceFile.empty() &&
            (source.kind == Source::Kind::Compiled || source.kind == Source::Kind::Assembly))
            info.sourceFile = llvm::sys::path::filename(source.path);
        channel_.send(functions_.emplace_back(std::move(info)));
    }
}

llvm::Error StepTracker::choose() {
    invariant(!chosen_, "a function is chosen only once");
    auto index = chooseFunction(functions_, request_.function);
    if (!index)
        return index.takeError();
    chosen_ = static_cast<FunctionId>(*index);
    return llvm::Error::success();
}

bool StepTracker::isSubject(FunctionId function) const {
    if (request_.scope != Scope::Module)
        return function == chosen_;
    const FunctionInfo& info = functions_[std::to_underlying(function)];
    return group_.empty() ? !info.isInternal : group_.contains(info.name);
}

void StepTracker::watchNewSubjects() {
    for (; watched_ < functions_.size(); ++watched_)
        if (const auto function = static_cast<FunctionId>(watched_); listener_ && isSubject(function))
            listener_->watch(function);
}

FunctionRecord& StepTracker::startRecord(FunctionId function, std::unique_ptr<FunctionWatcher> watcher,
                                         bool isReported) {
    const auto index = static_cast<std::size_t>(function);
    return records_.emplace_back(function, index < functions_.size() ? functions_[index].sourceFile : "",
                                 request_, isReported ? &channel_ : nullptr, std::move(watcher));
}

void StepTracker::analyse(FunctionRecord& record, const EndedStep& step) {
    invariant(!record.hasEnded(), "only a function that still exists has code to analyse");
    Progress analysing = progress;
    analysing.phase = Progress::Phase::Analysing;
    if (record.isReported())
        analysing.function = step.id;
    channel_.setProgress(analysing);
    if (record.wantsSnapshot())
        record.capture();
    if (llvm::Error error = listener_ ? listener_->stepEnded(step) : llvm::Error::success())
        channel_.endWith(toFailure(std::move(error)));
    sendProgress();
}

void StepTracker::endWithAssembly(FunctionRecord& record, const RecordedPass& pass, llvm::StringRef assembly,
                                  FunctionId function, const std::string& key,
                                  llvm::function_ref<llvm::Function*(FunctionId)> irOf) {
    MachineText text = listener_ || request_.capture != Capture::Nothing
                           ? MachineText::ofAssembly(assembly, record.sourceFile())
                           : MachineText();
    const FunctionRecord::Effect effect = record.addAssembly(pass, text);
    if (listener_)
        analyse(record,
                {function, key, effect.step, pass.name, effect.changed, effect.isSelected, Level::Assembly,
                 /*sawWholeModule=*/false, irOf, [&] { return text; }});
    record.end();
}

llvm::Error StepTracker::checkSelectedSteps() const {
    // A profile does without the step of its claims where the pipeline has none.
    const std::size_t needed = request_.job == Job::Profile ? 1 : request_.steps.size();
    for (std::size_t index = 0; index < std::min(needed, request_.steps.size()); ++index)
        if (llvm::none_of(records_, [&](const FunctionRecord& each) { return each.hasSeen(index); }))
            return refuseMissingStep(request_.steps[index], passes_);
    return llvm::Error::success();
}

} // namespace lanescope
