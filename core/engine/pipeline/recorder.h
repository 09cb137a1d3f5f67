// Records a module's way through a pipeline. The pipeline says which pass runs on what; the recorder
// follows functions as they appear, are replaced and vanish.
#pragma once

#include "core/engine/analysis/live_watcher.h"
#include "core/engine/input/program.h"
#include "core/engine/pipeline/step_tracker.h"

#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>

namespace lanescope {

class Recorder {
public:
    /// `listener` may be null.
    Recorder(Program& program, const Request& request, Opened opened, Channel& channel,
             StepListener* listener);

    const RecordedPass& addPass(PassInfo info) { return tracker_.addPass(std::move(info)); }
    /// Announces the functions and records them as they are. `machineModule` is null for an IR pipeline.
    /// A pipeline that follows another only hands over its `machineModule`.
    llvm::Error recordInput(llvm::MachineModuleInfo* machineModule);
    /// Lets progress be told as a fraction, for a pipeline that runs each added pass once on each function.
    void expectEachPassOnce() { expectedPasses_ = tracker_.passes().size(); }

    /// A null function stands for the whole module.
    void before(const RecordedPass& pass, llvm::Function* function);
    void after(const RecordedPass& pass, llvm::Function* function, Run run);
    void leaveLoops(llvm::Function& function);
    void afterAssembly(const RecordedPass& pass, llvm::Function& function, llvm::StringRef assembly);

    bool isChecking() const { return request_.job == Job::Check; }
    bool hasInvalidIr(const llvm::Function& function) const {
        return listener_ && listener_->hasInvalidIr(function);
    }

    /// Refuses a step that was asked for and never came.
    llvm::Error checkSelectedSteps() const { return tracker_.checkSelectedSteps(); }

private:
    struct Followed {
        llvm::WeakVH function;
        FunctionId id;
        FunctionRecord* record = nullptr; ///< Null for a function that is out of scope.
        bool satisfied = false;
    };
    Followed& announce(llvm::Function& function);
    Followed& follow(llvm::Function& function);
    bool mayIsolate(llvm::ArrayRef<llvm::Function*> subjects) const;
    void leaveOutOthers();
    void startRecording(Followed& followed);
    void afterOne(const RecordedPass& pass, Followed& followed, Run run, bool sawWholeModule = false);
    void afterModule(const RecordedPass& pass, Run run);
    void noteSatisfaction(Followed& followed);
    void stopIfSatisfied();
    Code codeOf(const Followed& followed) const;
    llvm::Function* irOf(FunctionId function) const;

    Program& program_;
    const Request& request_;
    Opened opened_;
    Channel& channel_;
    StepListener* listener_;
    StepTracker tracker_;
    llvm::MachineModuleInfo* machineModule_ = nullptr;
    Numbering numbering_;
    std::deque<Followed> followed_;
    llvm::DenseMap<const llvm::Function*, Followed*> byFunction_;
    llvm::StringMap<Followed*> byName_;
    int unsatisfied_ = 0;
    bool mayStopEarly_;
    std::size_t expectedPasses_ = 0;
    double workDone_ = 0;
};

} // namespace lanescope
