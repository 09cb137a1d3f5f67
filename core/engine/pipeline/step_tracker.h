// What a live pipeline and a replay of dumps have in common: the passes and functions that were announced,
// which of those the request is about, and handing each ended step to the client and the listener.
#pragma once

#include "core/engine/pipeline/function_record.h"
#include "core/engine/pipeline/step_listener.h"

#include <llvm/ADT/StringSet.h>

namespace lanescope {

class StepTracker {
public:
    /// `listener` may be null.
    StepTracker(const Request& request, Channel& channel, StepListener* listener);

    const RecordedPass& addPass(PassInfo info);
    /// The first is the input.
    const std::deque<RecordedPass>& passes() const { return passes_; }

    /// Internals are announced as such only if the user has some function, among these or before.
    void addFunctions(std::vector<FunctionInfo> infos);
    const std::vector<FunctionInfo>& functions() const { return functions_; }
    /// Picks the function that the request names, or the default, among those so far.
    llvm::Error choose();
    std::optional<FunctionId> chosen() const { return chosen_; }
    bool isSubject(FunctionId function) const;
    /// Tells the listener of the subjects that were added since the last call.
    void watchNewSubjects();

    /// It lives as long as this object. The client hears of it only if `isReported`.
    FunctionRecord& startRecord(FunctionId function, std::unique_ptr<FunctionWatcher> watcher,
                                bool isReported = true);
    /// Whether anybody wants the code as the record's latest step left it.
    bool needsCode(const FunctionRecord& record) const { return listener_ || record.wantsSnapshot(); }
    /// Takes the snapshot if it is wanted, and calls the listener. Ends the engine if that gives an error.
    void analyse(FunctionRecord& record, const EndedStep& step);
    /// The same for the last step, which ends the record.
    void endWithAssembly(FunctionRecord& record, const RecordedPass& pass, llvm::StringRef assembly,
                         FunctionId function, const std::string& key,
                         llvm::function_ref<llvm::Function*(FunctionId)> irOf);
    /// Refuses a step that was asked for and never came.
    llvm::Error checkSelectedSteps() const;

    void sendProgress() { channel_.setProgress(progress); }
    Progress progress;

private:
    const Request& request_;
    Channel& channel_;
    StepListener* listener_;
    llvm::StringSet<> group_;
    std::deque<RecordedPass> passes_;
    std::vector<FunctionInfo> functions_;
    std::optional<FunctionId> chosen_;
    int watched_ = 0;
    bool hasOwnFunction_ = false;
    std::deque<FunctionRecord> records_;
};

} // namespace lanescope
