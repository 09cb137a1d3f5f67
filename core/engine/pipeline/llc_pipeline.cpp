// The target builds the pipeline and LLVM schedules it, exactly as in llc. Only then do probes go in
// between the scheduled passes. Adding them earlier would miss the passes that run as another's
// requirement, and would split loop pass managers and so change the order of the work.
#include "core/engine/pipeline/llc_pipeline.h"

#include "core/engine/input/input_error.h"
#include "core/engine/llvm/internals.h"
#include "core/engine/llvm/releases.h"
#include "core/engine/pipeline/failure_handlers.h"
#include "core/engine/pipeline/llc_pass_manager.h"
#include "core/engine/pipeline/machine_passes.h"
#include "core/engine/pipeline/probes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/PassInfo.h>
#include <llvm/Target/TargetLoweringObjectFile.h>

namespace lanescope {
namespace {

class Instrumenter {
public:
    Instrumenter(LlcPassManager& passes, Recorder& recorder, const llvm::SmallVectorImpl<char>& output)
        : passes_(passes), recorder_(recorder), output_(output) {}

    void instrument(llvm::PMDataManager& manager, Run run = Run::Step) {
        llvm::SmallVectorImpl<llvm::Pass*>& scheduled = internals::scheduledPasses(manager);
        llvm::SmallVector<llvm::Pass*> probed;
        for (llvm::Pass* pass : scheduled) {
            const Probes probes = probesFor(*pass, run);
            if (probes.before)
                probed.push_back(createProbe(manager, probes.before));
            probed.push_back(pass);
            if (probes.after)
                probed.push_back(createProbe(manager, probes.after));
        }
        scheduled = probed;
    }

private:
    struct Probes {
        ProbeCallback before;
        ProbeCallback after;
    };

    static bool isAnalysis(const llvm::Pass& pass) {
        const llvm::PassInfo* registration = registrationOf(pass);
        return registration && registration->isAnalysis();
    }

    static bool isBookkeeping(const llvm::Pass& pass) {
        return llvm::is_contained({"Free MachineFunction", "DummyCGSCCPass"}, pass.getPassName());
    }

    Probes probesFor(llvm::Pass& pass, Run run) {
        if (llvm::PMDataManager* nested = pass.getAsPMDataManager())
            return probesForManager(*nested);
        if (isBookkeeping(pass))
            return {};
        if (!isAnalysis(pass))
            return probesAround(pass, run);
        // Some machine analyses edit what they analyse, as live intervals do with dead flags.
        if (isMachinePass(pass) && !registrationOf(pass)->isCFGOnlyPass())
            return probesAround(pass, Run::StepIfChanged);
        // The others are watched only so that a crash or a hang in them gets the right name.
        return {.before = [&recorder = recorder_, &recorded = recorder_.addPass(passes_.describe(pass))](
                              llvm::Function* function) { recorder.before(recorded, function); }};
    }

    Probes probesForManager(llvm::PMDataManager& manager) {
        const llvm::PassManagerType type = manager.getPassManagerType();
        if (type != llvm::PMT_LoopPassManager && type != llvm::PMT_RegionPassManager) {
            instrument(manager);
            return {};
        }
        llvm::SmallVector<llvm::Pass*> transforms;
        llvm::copy_if(internals::scheduledPasses(manager), std::back_inserter(transforms),
                      [](const llvm::Pass* pass) { return !isAnalysis(*pass); });
        if (transforms.size() == 1)
            return probesAround(*transforms.front(), Run::Step);
        instrument(manager, Run::PerLoop);
        // A function without loops still lists the passes, as unchanged.
        return {.after = [&recorder = recorder_,
                          inner = std::exchange(loopPasses_, {})](llvm::Function* function) {
            for (const RecordedPass* recorded : inner)
                recorder.after(*recorded, function, Run::PerLoop);
            recorder.leaveLoops(*function);
        }};
    }

    Probes probesAround(const llvm::Pass& pass, Run run) {
        const RecordedPass& recorded = recorder_.addPass(passes_.describe(pass));
        if (run == Run::PerLoop)
            loopPasses_.push_back(&recorded);
        if (!printsAssembly(pass))
            return {[this, &recorded](llvm::Function* function) { recorder_.before(recorded, function); },
                    [this, &recorded, run](llvm::Function* function) {
                        recorder_.after(recorded, function, run);
                    }};
        return {[this, &recorded](llvm::Function* function) {
                    recorder_.before(recorded, function);
                    functionStart_ = output_.size();
                },
                [this, &recorded](llvm::Function* function) {
                    recorder_.afterAssembly(
                        recorded, *function,
                        llvm::StringRef(output_.data(), output_.size()).substr(functionStart_));
                }};
    }

    LlcPassManager& passes_;
    Recorder& recorder_;
    const llvm::SmallVectorImpl<char>& output_;
    std::size_t functionStart_ = 0;
    std::vector<const RecordedPass*> loopPasses_;
};

/// As `llc -run-pass` does.
llvm::Error addMachinePasses(llvm::StringRef names, LlcPassManager& passes, llvm::TargetMachine& machine,
                             llvm::MachineModuleInfoWrapperPass* machineModule) {
    llvm::TargetPassConfig* config = releases::codeGeneratorOf(machine).createPassConfig(passes);
    passes.add(config);
    passes.add(machineModule);
    for (const llvm::StringRef typed : llvm::split(names, ',')) {
        auto pass = createMachinePass(typed, machine);
        if (!pass)
            return pass.takeError();
        if (!*pass)
            continue;
        config->addMachinePrePasses();
        passes.add(*pass);
        config->addMachinePostPasses("After " + typed.str());
    }
    config->setInitialized();
    return llvm::Error::success();
}

} // namespace

llvm::Error runLlcPipeline(Program& program, const Options& options, OrderInside* order, Recorder& recorder,
                           Channel& channel) {
    llvm::Module& module = program.module();
    llvm::TargetMachine& machine = program.machine();
    // Never destroyed: the process ends when the recording does.
    auto& passes = *new LlcPassManager;
    passes.orderInside = order ? order->createLegacyPass() : nullptr;
    auto& output = *new llvm::SmallString<0>;
    auto& stream = *new llvm::raw_svector_ostream(output);
    auto* machineModule = new llvm::MachineModuleInfoWrapperPass(&releases::codeGeneratorOf(machine));
    releases::addLibraryInfo(passes, module, machine.Options);

    // A MIR file joins the whole pipeline only where -start-before or -start-after says.
    const bool emits =
        !program.isMir() || (options.passes.empty() && llvm::TargetPassConfig::hasLimitedCodeGenPipeline());
    if (!emits) {
        if (auto error = addMachinePasses(options.passes, passes, machine, machineModule))
            return error;
    } else if (machine.addPassesToEmitFile(passes, stream, nullptr, llvm::CodeGenFileType::AssemblyFile,
                                           /*DisableVerify=*/false, machineModule)) {
        return refuse("LLVM cannot build a pipeline with these options");
    }
    if (passes.orderInside)
        return refuse("--order-inside-loop needs a pipeline with unify-loop-exits in it");
    machine.getObjFileLowering()->Initialize(machineModule->getMMI().getContext(), machine);
    if (program.isMir())
        if (auto error = program.parseMachineFunctions(machineModule->getMMI()))
            return error;

    reportDiagnosticsTo(channel, module.getContext());
    Instrumenter instrumenter(passes, recorder, output);
    instrumenter.instrument(internals::outermostManager(*machineModule));
    recorder.expectEachPassOnce();
    if (auto error = recorder.recordInput(&machineModule->getMMI()))
        return error;
    passes.run(module);
    // Like llc, give no output after an error.
    if (emits && !module.getContext().getDiagHandlerPtr()->HasErrors)
        channel.send(Output{output.str().str()});
    return llvm::Error::success();
}

} // namespace lanescope
