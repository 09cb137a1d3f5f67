// Turns dumps into steps. A dump shows a function before a pass or after it, and either whole or, for a
// pass over loops or regions, only in part. So each function keeps the passes whose result has not been seen,
// and the next whole text settles them.
#pragma once

#include "core/engine/dump/crash_report.h"
#include "core/engine/dump/dump_reader.h"
#include "core/engine/pipeline/step_tracker.h"
#include "core/engine/replay/dump_facts.h"
#include "core/engine/replay/dump_watcher.h"

#include <deque>

namespace lanescope {

class Replay {
public:
    /// `listener` may be null.
    Replay(const Request& request, Opened opened, DumpFacts& facts, Channel& channel, StepListener* listener);

    void take(DumpHeader header, llvm::StringRef body);
    /// Announces the module's functions, and gives those that the request is about.
    std::vector<std::string> announceAll(llvm::StringRef module);
    /// The dumps that follow come from a run of their own, on this function and what it refers to.
    void restartFor(const std::string& function);
    void setFraction(float fraction) { tracker_.progress.fraction = fraction; }
    /// Tells of the pass that runs now and has printed nothing yet.
    void expect(const std::string& pass);
    void note(const std::string& text);

    void endWithAssembly(llvm::StringRef assembly);
    /// Blames the pass that the words name, else the one that had begun.
    void fail(Failure::Kind kind, const CrashReport& report);
    std::uint32_t runs() const { return tracker_.progress.runs; }
    /// Ends the engine.
    [[noreturn]] void finish();

private:
    struct Unsettled {
        const RecordedPass* pass;
        bool isOnLoop;
        bool mayHaveChanged;

        Run run() const { return isOnLoop ? Run::PerLoop : Run::Step; }
    };
    struct Followed {
        std::string name;
        FunctionId id{};
        FunctionRecord* record = nullptr;
        DumpWatcher* watcher = nullptr; ///< The record's own.
        std::vector<Unsettled> unsettled;
        bool isChanging = false;
    };

    const RecordedPass* passOf(const DumpHeader& header);
    void announce(const std::vector<FunctionText>& functions);
    void open(bool isLastChance);
    Followed* follow(const std::string& name);
    void takePart(const DumpHeader& header, const RecordedPass& pass, llvm::StringRef body);
    void takeWhole(const DumpHeader& header, const RecordedPass* pass, llvm::StringRef body,
                   std::vector<FunctionText> functions);
    void settleUnchanged(Followed& followed);
    void settleChange(Followed& followed, const FunctionText& text, const RecordedPass* shown, bool isModule);
    void settleUnseen(Followed& followed);
    void addStep(Followed& followed, const RecordedPass& pass, Run run, bool sawWholeModule = false);
    llvm::Function* irOf(FunctionId function) { return facts_.module.parse(nameById_[function]); }
    [[noreturn]] void refuseAndEnd(llvm::Error error);

    const Request& request_;
    Opened opened_;
    DumpFacts& facts_;
    Channel& channel_;
    StepListener* listener_;
    StepTracker tracker_;
    llvm::StringMap<const RecordedPass*> passByTitle_;
    llvm::StringMap<PassId> expected_;
    llvm::StringMap<FunctionId> idByName_;
    std::optional<std::string> focus_;
    std::deque<Followed> followed_;
    llvm::StringMap<Followed*> followedByName_;
    std::unordered_map<FunctionId, std::string> nameById_;
    std::string latest_;    ///< The function that a dump without a name is about.
    bool isInPass_ = false; ///< The latest pass has begun, and has not been seen to end.
    bool hasUnseen_ = false;
    bool hasFailed_ = false;
};

} // namespace lanescope
