// Turns the pass runs on one function into its numbered steps.
#pragma once

#include "core/engine/analysis/function_watcher.h"
#include "core/engine/pipeline/channel.h"
#include "core/model/request.h"
#include "core/model/step_selector.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <deque>

namespace lanescope {

struct RecordedPass {
    PassId id{};
    std::string name;
};

/// For a pass that has only a title.
std::string slugOf(llvm::StringRef title);

/// How one run of a pass counts.
enum class Run : std::uint8_t {
    Step,
    StepIfChanged, ///< An analysis or a wrapper, which is only worth a step if it changed the code.
    PerLoop,       ///< One of several runs over a function's loops, which together make one step.
    Skipped,
    Unseen,
};

class FunctionRecord {
public:
    /// With no channel, it tells nobody.
    FunctionRecord(FunctionId id, std::string sourceFile, const Request& request, Channel* channel,
                   std::unique_ptr<FunctionWatcher> watcher);

    void before(const RecordedPass& pass);
    struct Effect {
        int step;
        bool changed;
        bool isSelected;
    };
    /// Gives nothing for a run that makes no step.
    std::optional<Effect> after(const RecordedPass& pass, Run run);
    bool wantsSnapshot() const;
    void capture();
    /// Ends the current stretch of `Run::PerLoop` runs.
    void leaveLoops();
    MachineText machineText() const { return watcher_->machineText(); }
    /// The last step, with its snapshot. `end` has to follow.
    Effect addAssembly(const RecordedPass& pass, const MachineText& assembly);
    void end() { watcher_.reset(); }
    void endWithDeletion(const RecordedPass& pass);

    const std::string& sourceFile() const { return sourceFile_; }
    bool isReported() const { return channel_ != nullptr; }
    bool hasEnded() const { return watcher_ == nullptr; }
    /// Whether the step that `Request::steps[selector]` asks for has been seen.
    bool hasSeen(std::size_t selector) const { return selections_[selector].seen; }
    Level level() const { return state_.level; }
    int stepCount() const { return stepCount_; }
    /// No step that was asked for is still to come.
    bool isSatisfied() const;

private:
    struct Selection {
        StepSelector selector;
        int runs = 0;
        bool seen = false;
    };
    bool isNext(const Selection& selection, const RecordedPass& pass) const;
    int addStep(const RecordedPass& pass, StepStatus status = StepStatus::Seen);
    int stepForLoopRun(const RecordedPass& pass, bool changed);
    void change(int step, const State& state);
    void send(Snapshot snapshot);
    void send(Event event);

    FunctionId id_;
    std::string sourceFile_;
    Capture capture_;
    Channel* channel_;
    std::unique_ptr<FunctionWatcher> watcher_;
    std::vector<Selection> selections_;
    int stepCount_ = 0;
    State state_;
    bool stateCaptured_ = false;
    bool inSelectedStep_ = false;
    std::vector<std::pair<PassId, int>> loopSteps_;
};

} // namespace lanescope
