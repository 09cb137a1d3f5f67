// Everything that one run of the engine has reported so far.
#pragma once

#include "core/model/events.h"

namespace lanescope {

/// A snapshot as it came from the engine: small, cheap to copy, and safe to unpack on any thread.
class PackedSnapshot {
public:
    PackedSnapshot() = default;
    PackedSnapshot(std::shared_ptr<const std::string> bytes, Lines lines)
        : bytes_(std::move(bytes)), lines_(std::move(lines)) {}

    explicit operator bool() const { return bytes_ != nullptr; }
    bool operator==(const PackedSnapshot& other) const { return bytes_ == other.bytes_; }
    Snapshot unpack() const;

private:
    std::shared_ptr<const std::string> bytes_;
    Lines lines_;
};

struct Step {
    PassId pass{};
    StepStatus status = StepStatus::Seen;
};

/// The steps of one function. Step 0 is its input, or the pass that created it.
class FunctionTrace {
public:
    explicit FunctionTrace(FunctionInfo info) : info_(std::move(info)) {}

    const FunctionInfo& info() const { return info_; }
    const std::vector<Step>& steps() const { return steps_; }
    /// The steps that can be asked about: none until the first state has arrived.
    int stepCount() const { return states_.empty() ? 0 : static_cast<int>(steps_.size()); }

    /// The function as the step left it; `State::step` says which step last changed it.
    const State& stateAfter(int step) const { return states_[stateIndex(step)].outline; }
    const State& stateBefore(int step) const { return stateAfter(std::max(step - 1, 0)); }
    bool changed(int step) const { return step > 0 && stateAfter(step).step == step; }
    bool changedGraph(int step) const { return stateAfter(step).graphHash != stateBefore(step).graphHash; }
    bool changedGraphOrLevel(int step) const {
        return changedGraph(step) || stateAfter(step).level != stateBefore(step).level;
    }

    /// Null where none was asked for, or it has not arrived.
    PackedSnapshot snapshotAfter(int step) const;
    /// The function has reached its assembly or was deleted, so no step will follow.
    bool isComplete() const;
    /// Null where no wave was run.
    std::shared_ptr<const WaveRun> runAt(int step) const;
    const std::optional<Verdict>& verdict() const { return verdict_; }
    const std::optional<Measured>& measured() const { return measured_; }
    const std::shared_ptr<const Profile>& profile() const { return profile_; }
    /// Those of its assembly, once the whole module has been compiled.
    const std::optional<Resources>& resources() const { return resources_; }
    /// The last step that leaves IR, or `none`.
    int lastIrStep() const;

private:
    friend class Trace;
    struct StoredState {
        State outline;
        std::shared_ptr<const std::string> snapshot;
    };
    std::size_t stateIndex(int step) const;

    FunctionInfo info_;
    std::vector<Step> steps_;
    std::vector<StoredState> states_;
    std::vector<std::shared_ptr<const WaveRun>> runs_;
    std::optional<Verdict> verdict_;
    std::optional<Measured> measured_;
    std::shared_ptr<const Profile> profile_;
    std::optional<Resources> resources_;
    Lines lines_;
};

class Trace {
public:
    /// Throws `wire::Malformed` for an event that does not fit those before it.
    void apply(Event event);

    const std::optional<Opened>& opened() const { return opened_; }
    const std::vector<FunctionTrace>& functions() const { return functions_; }
    const FunctionTrace& function(FunctionId id) const { return functions_.at(static_cast<int>(id)); }
    const FunctionTrace* findFunction(std::string_view name) const;
    const PassInfo& pass(PassId id) const { return passes_.at(static_cast<int>(id)); }
    const PassInfo& pass(const FunctionTrace& function, int step) const {
        return pass(function.steps()[step].pass);
    }
    const Progress& progress() const { return progress_; }
    const std::optional<std::string>& output() const { return output_; }
    const std::optional<std::string>& compiled() const { return compiled_; }
    const std::optional<Shrunk>& shrunk() const { return shrunk_; }
    /// The first thing that went wrong.
    const std::optional<Failure>& failure() const { return failure_; }
    /// Adds what LLVM wrote to standard error, which arrives by another way, to the failure.
    void explainFailure(std::string_view text) { failure_.value().message.append("\n").append(text); }
    bool isFinished() const { return finished_; }

    /// A copy with only this function, for work on another thread.
    Trace excerpt(const FunctionTrace& function) const;

    /// The step that a user's `StepSelector` text means, or `none`.
    int findStep(const FunctionTrace& function, std::string_view selector) const;
    /// The text that selects a step whatever its number: `sink`, `early-cse#2`.
    std::string selectorOf(const FunctionTrace& function, int step) const;
    /// The step to show first: the structurizer if it changed anything, else the first change of the graph.
    int stepThatMatters(const FunctionTrace& function) const;

private:
    void take(PassRan ran);
    void take(const Changed& changed);
    void take(Captured captured);
    void take(const Progress& progress);
    void take(PassInfo pass) { passes_.push_back(std::move(pass)); }
    void take(FunctionInfo function) { functions_.emplace_back(std::move(function)); }
    void take(Opened opened);
    void take(Output output);
    void take(Profiled profiled);
    void take(Ran ran) {
        announced(ran.function).runs_.push_back(std::make_shared<const WaveRun>(std::move(ran.run)));
    }
    void take(Checked checked) { announced(checked.function).verdict_ = std::move(checked.verdict); }
    void take(const Measured& measured) { announced(measured.function).measured_ = measured; }
    void take(Compiled compiled) { compiled_ = std::move(compiled.ir); }
    void take(Shrunk shrunk) { shrunk_ = std::move(shrunk); }
    void take(Failure failure);
    void take(Finished) { finished_ = true; }
    FunctionTrace& announced(FunctionId id);
    void check(const Progress& progress);

    std::optional<Opened> opened_;
    std::vector<PassInfo> passes_;
    std::vector<FunctionTrace> functions_;
    Progress progress_;
    std::optional<std::string> output_;
    std::optional<std::string> compiled_;
    std::optional<Shrunk> shrunk_;
    std::optional<Failure> failure_;
    bool finished_ = false;
};

} // namespace lanescope
