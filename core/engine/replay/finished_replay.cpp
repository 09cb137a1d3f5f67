// Assembly and binaries have been through all their passes, so each function has its input and nothing else.
#include "core/engine/analysis/assembly_printer.h"
#include "core/engine/analysis/graph_facts.h"
#include "core/engine/analysis/outline.h"
#include "core/engine/pipeline/step_tracker.h"
#include "core/engine/replay/replays.h"

namespace lanescope {
namespace {

class FinishedWatcher : public FunctionWatcher {
public:
    FinishedWatcher(const binary::FunctionCode& code, const llvm::TargetMachine& machine)
        : code_(code), machine_(machine) {}

    std::optional<State> lookAt(llvm::StringRef) override {
        if (std::exchange(isSeen_, true))
            return std::nullopt;
        snapshot_.blocks = code_.blocks;
        replaceByAssembly(code_.text, lines, snapshot_);
        return outline(Level::Assembly, snapshot_.blocks);
    }
    Snapshot capture() override {
        addGraphFacts(machine_, snapshot_);
        addJoins(machine_, snapshot_);
        return std::move(snapshot_);
    }
    MachineText machineText() override { return code_.text; }

private:
    const binary::FunctionCode& code_;
    const llvm::TargetMachine& machine_;
    Snapshot snapshot_{
        .caveat = "Finished code has no uniformity. A branch counts as divergent where it tests exec."};
    bool isSeen_ = false;
};

class FinishedReplay {
public:
    FinishedReplay(const Request& request, binary::FinishedCode& code, Channel& channel,
                   StepListener* listener)
        : request_(request), code_(code), channel_(channel), listener_(listener),
          tracker_(request, channel, listener) {
        tracker_.addPass({std::string(inputStepName), "The input"});
        tracker_.addPass({std::string(assemblyStepName), "The assembly"});
    }

    llvm::Error run(Opened opened) {
        std::vector<FunctionInfo> infos;
        for (const binary::Address function : code_.functions())
            infos.push_back(code_.describe(function));
        tracker_.addFunctions(std::move(infos));
        if (llvm::Error error = tracker_.choose())
            return error;
        opened.chosen = *tracker_.chosen();
        channel_.send(std::move(opened));
        tracker_.watchNewSubjects();
        for (const auto [index, function] : llvm::enumerate(code_.functions())) {
            tracker_.progress.fraction =
                static_cast<float>(index) / static_cast<float>(code_.functions().size());
            if (const auto id = static_cast<FunctionId>(index); tracker_.isSubject(id))
                if (llvm::Error error = record(id, function))
                    return error;
        }
        channel_.send(Output{std::move(output_)});
        if (listener_)
            listener_->finish();
        return tracker_.checkSelectedSteps();
    }

private:
    llvm::Error record(FunctionId id, binary::Address address) {
        auto code = code_.codeAt(address);
        if (!code)
            return code.takeError();
        output_ += code->print();
        FunctionRecord& record =
            tracker_.startRecord(id, std::make_unique<FinishedWatcher>(*code, code_.program().machine()));
        binary::Stubs::Stub stub{};
        if (llvm::Error error = listener_ ? code_.stubOf(address).moveInto(stub) : llvm::Error::success())
            return error;
        for (const RecordedPass& pass : tracker_.passes()) {
            ++tracker_.progress.runs;
            record.before(pass);
            const FunctionRecord::Effect effect = record.after(pass, Run::Step).value();
            tracker_.analyse(record,
                             {id, code_.binary().symbols.at(address).name, effect.step, pass.name,
                              effect.changed, effect.isSelected, Level::Assembly, /*sawWholeModule=*/false,
                              [&](FunctionId) { return stub.function; }, [&] { return code->text; }});
        }
        record.end();
        for (const binary::Address callee :
             request_.launchesAtSteps() ? stub.callees : std::vector<binary::Address>())
            if (llvm::Error error = listener_->stepEnded(
                    {FunctionId{-1}, code_.binary().symbols.at(callee).name, 0, tracker_.passes().back().name,
                     true, false, Level::Assembly, false,
                     [&](FunctionId) { return llvm::cantFail(code_.stubOf(callee)).function; },
                     [&] { return llvm::cantFail(code_.codeAt(callee)).text; }}))
                return error;
        return llvm::Error::success();
    }

    const Request& request_;
    binary::FinishedCode& code_;
    Channel& channel_;
    StepListener* listener_;
    StepTracker tracker_;
    std::string output_;
};

} // namespace

llvm::Error replayFinished(const Request& request, Opened opened, binary::FinishedCode& code,
                           StepListener* listener, Channel& channel) {
    opened = code.program().describe(std::move(opened));
    opened.origin = Opened::Origin::Finished;
    opened.analysisVersion.clear();
    llvm::append_range(opened.notes, code.binary().notes);
    if (code.binary().processors.size() > 1)
        opened.knownProcessors = code.binary().processors;
    if (!request.options.passes.empty() || request.options.middleEnd || request.options.runLine != 0)
        opened.notes.emplace_back("This code is finished, so no pass is run on it.");
    if (llvm::Error error = FinishedReplay(request, code, channel, listener).run(std::move(opened)))
        return error;
    channel.finish();
}

} // namespace lanescope
