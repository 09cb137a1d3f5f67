#include "core/engine/pipeline/function_record.h"

#include "core/engine/analysis/assembly_printer.h"
#include "core/model/invariant.h"
#include "core/model/wire.h"

namespace lanescope {
namespace {

StepStatus statusOf(Run run) {
    switch (run) {
    case Run::Skipped: return StepStatus::Skipped;
    case Run::Unseen: return StepStatus::Unseen;
    default: return StepStatus::Seen;
    }
}

} // namespace

std::string slugOf(llvm::StringRef title) {
    std::string slug = title.lower();
    std::ranges::replace(slug, ' ', '-');
    return slug;
}

FunctionRecord::FunctionRecord(FunctionId id, std::string sourceFile, const Request& request,
                               Channel* channel, std::unique_ptr<FunctionWatcher> watcher)
    : id_(id), sourceFile_(std::move(sourceFile)), capture_(channel ? request.capture : Capture::Nothing),
      channel_(channel), watcher_(std::move(watcher)) {
    for (const std::string& step : request.steps)
        selections_.push_back({StepSelector(step)});
}

bool FunctionRecord::isNext(const Selection& selection, const RecordedPass& pass) const {
    return !selection.seen && selection.selector.matches(stepCount_, pass.name, selection.runs + 1);
}

bool FunctionRecord::wantsSnapshot() const {
    return !stateCaptured_ &&
           (capture_ == Capture::Everything || (capture_ == Capture::Selected && inSelectedStep_));
}

bool FunctionRecord::isSatisfied() const {
    return hasEnded() ||
           (loopSteps_.empty() && llvm::all_of(selections_, [](auto& each) { return each.seen; }));
}

void FunctionRecord::before(const RecordedPass& pass) {
    if (stepCount_ > 0 && !stateCaptured_ && capture_ == Capture::Selected &&
        llvm::any_of(selections_, [&](const Selection& each) { return isNext(each, pass); }))
        capture();
}

int FunctionRecord::addStep(const RecordedPass& pass, StepStatus status) {
    for (Selection& selection : selections_) {
        if (isNext(selection, pass))
            selection.seen = inSelectedStep_ = true;
        selection.runs += !selection.seen && isSamePass(selection.selector.pass(), pass.name);
    }
    send(PassRan{id_, pass.id, status});
    return stepCount_++;
}

// Loop passes take turns on each loop. A pass's runs share a step for as long as no later step has
// changed the code; after that, a change needs a step of its own to keep the blame exact.
int FunctionRecord::stepForLoopRun(const RecordedPass& pass, bool changed) {
    for (const auto& [earlier, step] : llvm::reverse(loopSteps_))
        if (earlier == pass.id && (!changed || step >= state_.step))
            return step;
    return loopSteps_.emplace_back(pass.id, addStep(pass)).second;
}

void FunctionRecord::leaveLoops() {
    loopSteps_.clear();
    inSelectedStep_ = false;
}

std::optional<FunctionRecord::Effect> FunctionRecord::after(const RecordedPass& pass, Run run) {
    if (run != Run::PerLoop)
        leaveLoops();
    const auto state = watcher_->lookAt(pass.id == PassId() ? llvm::StringRef() : pass.name);
    if (run == Run::StepIfChanged && !state)
        return std::nullopt;
    const int step =
        run == Run::PerLoop ? stepForLoopRun(pass, state.has_value()) : addStep(pass, statusOf(run));
    if (state)
        change(step, *state);
    return Effect{step, state.has_value(), inSelectedStep_};
}

void FunctionRecord::change(int step, const State& state) {
    invariant(step >= state_.step && step < stepCount_,
              "a change belongs to the step of the last change or a later one");
    state_ = state;
    state_.step = step;
    stateCaptured_ = false;
    send(Changed{id_, state_});
}

void FunctionRecord::capture() {
    send(watcher_->capture());
}

void FunctionRecord::send(Event event) {
    if (channel_)
        channel_->send(std::move(event));
}

void FunctionRecord::send(Snapshot snapshot) {
    if (snapshot.sourceFile.empty())
        snapshot.sourceFile = sourceFile_;
    stateCaptured_ = true;
    send(Captured{id_, watcher_->lines.takeChunk(), wire::pack(snapshot)});
}

FunctionRecord::Effect FunctionRecord::addAssembly(const RecordedPass& pass, const MachineText& assembly) {
    leaveLoops();
    State state = watcher_->lookAt(pass.name).value_or(state_);
    state.level = Level::Assembly;
    change(addStep(pass), state);
    if (wantsSnapshot()) {
        Snapshot snapshot = watcher_->capture();
        replaceByAssembly(assembly, watcher_->lines, snapshot);
        send(std::move(snapshot));
    }
    return {state_.step, true, inSelectedStep_};
}

void FunctionRecord::endWithDeletion(const RecordedPass& pass) {
    leaveLoops();
    change(addStep(pass), {.level = state_.level});
    if (wantsSnapshot())
        send(Snapshot{.level = state_.level});
    watcher_.reset();
}

} // namespace lanescope
