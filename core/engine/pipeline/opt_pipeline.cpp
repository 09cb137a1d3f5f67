#include "core/engine/pipeline/opt_pipeline.h"

#include "core/engine/input/input_error.h"
#include "core/engine/input/pass_names.h"
#include "core/engine/llvm/releases.h"
#include "core/engine/pipeline/failure_handlers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>
#include <llvm/PassInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

namespace lanescope {
namespace {

struct OrderInsidePass : llvm::PassInfoMixin<OrderInsidePass> {
    llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager&) const {
        return order->run(function) ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
    }
    OrderInside* order;
};

/// A pass that only the legacy manager has, which `opt` runs when it is named as an option.
struct LegacyPass : llvm::PassInfoMixin<LegacyPass> {
    llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
        llvm::legacy::PassManager passes;
        passes.add(llvm::createTargetTransformInfoWrapperPass(machine->getTargetIRAnalysis()));
        passes.add(releases::codeGeneratorOf(*machine).createPassConfig(passes));
        passes.add(llvm::Pass::lookupPassInfo(legacyOnlyPass)->createPass());
        return passes.run(module) ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
    }
    static llvm::StringRef name() { return legacyOnlyPass; }
    llvm::TargetMachine* machine;
};

/// Translates the new pass manager's callbacks for the recorder.
class Listener {
public:
    Listener(llvm::PassInstrumentationCallbacks& callbacks, Recorder& recorder)
        : callbacks_(callbacks), recorder_(recorder) {
        callbacks.registerBeforeNonSkippedPassCallback(
            [this](llvm::StringRef pass, const llvm::Any& unit) { begin(pass, unit); });
        callbacks.registerShouldRunOptionalPassCallback([&recorder](llvm::StringRef, const llvm::Any& unit) {
            const auto* function = llvm::any_cast<const llvm::Function*>(&unit);
            return !function || !recorder.hasInvalidIr(**function);
        });
        callbacks.registerBeforeSkippedPassCallback([this](llvm::StringRef pass, const llvm::Any& unit) {
            begin(pass, unit);
            end(&unit, /*skipped=*/true);
        });
        callbacks.registerAfterPassCallback(
            [this](llvm::StringRef, const llvm::Any& unit, const llvm::PreservedAnalyses&) { end(&unit); });
        callbacks.registerAfterPassInvalidatedCallback(
            [this](llvm::StringRef, const llvm::PreservedAnalyses&) { end(nullptr); });
    }

private:
    struct Running {
        const RecordedPass* pass;
        bool isWrapper;
        bool onModule = false;
        bool onLoop = false;
        llvm::SmallVector<llvm::WeakVH, 1> functions;
    };

    const RecordedPass& passFor(llvm::StringRef className) {
        const RecordedPass*& known = passes_[className];
        if (!known) {
            const llvm::StringRef name = callbacks_.getPassNameForClassName(className);
            known = &recorder_.addPass(
                {.name = (name.empty() ? className : name).str(), .title = className.str()});
        }
        return *known;
    }

    void begin(llvm::StringRef className, const llvm::Any& unit) {
        const bool isWrapper =
            llvm::isSpecialPass(className, {"PassManager", "PassAdaptor", "AnalysisManagerProxy",
                                            "RepeatedPass", "InlinerWrapperPass"}) ||
            className.starts_with("RequireAnalysisPass") || className.starts_with("InvalidateAnalysisPass");
        Running& running = stack_.emplace_back(Running{&passFor(className), isWrapper});
        if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit)) {
            running.functions.emplace_back(const_cast<llvm::Function*>(*function));
        } else if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit)) {
            running.onLoop = true;
            running.functions.emplace_back((*loop)->getHeader()->getParent());
        } else if (const auto* component = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit)) {
            for (const llvm::LazyCallGraph::Node& node : **component)
                running.functions.emplace_back(&node.getFunction());
        } else {
            running.onModule = true;
        }
        if (isWrapper)
            return;
        if (running.onModule)
            recorder_.before(*running.pass, nullptr);
        for (llvm::Value* function : running.functions)
            recorder_.before(*running.pass, llvm::cast<llvm::Function>(function));
    }

    void end(const llvm::Any* unit, bool skipped = false) {
        const Running running = stack_.pop_back_val();
        Run run = skipped ? Run::Skipped : Run::Step;
        if (running.isWrapper)
            run = Run::StepIfChanged;
        else if (running.onLoop)
            run = Run::PerLoop;
        if (running.onModule)
            return recorder_.after(*running.pass, nullptr, run);
        llvm::SmallSetVector<llvm::Function*, 4> functions;
        for (llvm::Value* value : running.functions)
            if (auto* function = llvm::cast_or_null<llvm::Function>(value);
                function && !function->isDeclaration())
                functions.insert(function);
        const auto* component = unit ? llvm::any_cast<const llvm::LazyCallGraph::SCC*>(unit) : nullptr;
        if (component)
            for (const llvm::LazyCallGraph::Node& node : **component)
                functions.insert(&node.getFunction());
        for (llvm::Function* function : functions) {
            if (!running.isWrapper)
                recorder_.after(*running.pass, function, run);
            else if (!running.onLoop)
                recorder_.leaveLoops(*function);
        }
        if (component && !running.isWrapper)
            checkCallers(*running.pass, functions.getArrayRef());
    }

    /// A pass over the call graph that changes a signature rewrites the callers as well.
    void checkCallers(const RecordedPass& pass, llvm::ArrayRef<llvm::Function*> callees) {
        llvm::SmallSetVector<llvm::Function*, 8> callers;
        for (llvm::Function* callee : callees)
            for (llvm::User* user : callee->users())
                if (auto* call = llvm::dyn_cast<llvm::Instruction>(user))
                    callers.insert(call->getFunction());
        for (llvm::Function* caller : callers)
            recorder_.after(pass, caller, Run::StepIfChanged);
    }

    llvm::PassInstrumentationCallbacks& callbacks_;
    Recorder& recorder_;
    llvm::StringMap<const RecordedPass*> passes_;
    llvm::SmallVector<Running> stack_;
};

/// LLVM's table from classes to pass names has the wrong class for some passes, the structurizer among
/// them. Building each pass of the pipeline alone tells which class its name stands for.
void completePassNames(llvm::PassBuilder& builder, llvm::StringRef pipeline) {
    llvm::PassInstrumentationCallbacks& callbacks = *builder.getPassInstrumentationCallbacks();
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(pipeline, words, ",()");
    for (const llvm::StringRef word : words) {
        llvm::ModulePassManager alone;
        llvm::consumeError(builder.parsePassPipeline(alone, word));
        llvm::SmallVector<llvm::StringRef> classes;
        alone.printPipeline(llvm::nulls(), [&](llvm::StringRef name) { return classes.emplace_back(name); });
        if (classes.size() == 1 && callbacks.getPassNameForClassName(classes.front()).empty())
            callbacks.addClassToPassName(classes.front(), word.split('<').first);
    }
}

/// LLVM quotes the name that it does not know.
llvm::Error refusePipeline(llvm::Error error) {
    const std::string message = llvm::toString(std::move(error));
    const std::vector<std::string>& known = optPassNames();
    const llvm::StringRef quoted = llvm::StringRef(message).split('\'').second.split('\'').first;
    return refuse(message + (llvm::is_contained(known, quoted) ? "" : suggestion(quoted, known)));
}

} // namespace

llvm::Error runOptPipeline(Program& program, const std::string& typed, OrderInside* order, Recorder& recorder,
                           Channel& channel) {
    llvm::Module& module = program.module();
    llvm::PassInstrumentationCallbacks callbacks;
    llvm::OptNoneInstrumentation optNone(/*DebugLogging=*/false);
    optNone.registerCallbacks(callbacks);
    Listener listener(callbacks, recorder);

    llvm::PassBuilder builder(&program.machine(), {}, std::nullopt, &callbacks);
    llvm::LoopAnalysisManager loops;
    llvm::FunctionAnalysisManager functions;
    llvm::CGSCCAnalysisManager components;
    llvm::ModuleAnalysisManager modules;
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);

    llvm::ModulePassManager passes;
    std::string pipeline = respell(typed, optPassNames());
    builder.registerPipelineParsingCallback(
        [&](llvm::StringRef name, llvm::ModulePassManager& manager, auto) {
            if (name == legacyOnlyPass)
                manager.addPass(LegacyPass{{}, &program.machine()});
            return name == legacyOnlyPass;
        });
    if (order) {
        if (auto error = OrderInside::placeIn(pipeline).moveInto(pipeline))
            return error;
        builder.registerPipelineParsingCallback(
            [order](llvm::StringRef name, llvm::FunctionPassManager& manager, auto) {
                if (name == llvm::StringRef(orderInsideName))
                    manager.addPass(OrderInsidePass{{}, order});
                return name == llvm::StringRef(orderInsideName);
            });
    }
    if (auto error = builder.parsePassPipeline(passes, pipeline))
        return refusePipeline(std::move(error));
    std::string parsed;
    llvm::raw_string_ostream printed(parsed);
    passes.printPipeline(printed, [](llvm::StringRef name) { return name; });
    if (llvm::StringRef(parsed).contains("machine-function"))
        return refuse(
            "'" + typed +
            "' has a machine pass, but the input is IR\nWithout --passes, llc's pipeline runs them all.");
    completePassNames(builder, pipeline);
    reportDiagnosticsTo(channel, module.getContext());
    if (auto error = recorder.recordInput(nullptr))
        return error;
    passes.run(module, modules);

    std::string errorText;
    llvm::raw_string_ostream out(errorText);
    // A check has verified each step, and so knows whom to blame.
    if (!recorder.isChecking() && llvm::verifyModule(module, &out))
        channel.fail({.kind = Failure::Kind::Error, .message = "The pipeline left invalid IR: " + errorText});
    return llvm::Error::success();
}

} // namespace lanescope
