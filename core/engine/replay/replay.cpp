#include "core/engine/replay/replay.h"

#include "core/engine/dump/text_search.h"
#include "core/engine/input/functions.h"
#include "core/engine/input/input_error.h"
#include "core/engine/input/limits.h"
#include "core/engine/input/pass_names.h"
#include "core/model/code_text.h"

#include <llvm/ADT/StringExtras.h>

namespace lanescope {
namespace {

using llvm::StringRef;
using Kind = DumpHeader::Kind;

/// These change nothing that a wave or a graph would show.
constexpr std::array idlePasses{
    "verify",     "lcssa-verification",       "pre-isel-intrinsic-lowering", "annotation2metadata",
    "forceattrs", "memprof-remove-attributes"};

/// pre-isel-intrinsic-lowering is idle unless it has made loops of memcpy and its kin, with these names.
bool hasExpandedCopy(StringRef function) {
    return llvm::any_of(std::array{"-post-expansion:", "memcpy-split:", "\nmemmove_done:", "\nloadstoreloop:",
                                   "\nload-store-loop:"},
                        [&](StringRef name) { return function.contains(name); });
}

std::string passNameIn(const DumpHeader& header) {
    if (!header.pass.empty())
        return header.pass;
    return header.title.contains(' ') ? slugOf(header.title) : passNameOfClass(header.title);
}

} // namespace

Replay::Replay(const Request& request, Opened opened, DumpFacts& facts, Channel& channel,
               StepListener* listener)
    : request_(request), opened_(std::move(opened)), facts_(facts), channel_(channel), listener_(listener),
      tracker_(request, channel, listener) {
    passOf({.pass = std::string(inputStepName), .title = "The input"});
}

void Replay::refuseAndEnd(llvm::Error error) {
    channel_.endWith(toFailure(std::move(error)));
}

const RecordedPass* Replay::passOf(const DumpHeader& header) {
    if (header.title.empty() || llvm::is_contained({"DummyCGSCCPass", "PrintModulePass"}, header.title))
        return nullptr;
    const RecordedPass*& known = passByTitle_[header.title];
    if (!known) {
        const std::string name = passNameIn(header);
        known = &tracker_.addPass({name, header.title, header.pass.empty() ? "" : "-print-after=" + name});
    }
    return known;
}

void Replay::announce(const std::vector<FunctionText>& functions) {
    std::vector<FunctionInfo> infos;
    for (const FunctionText& function : functions)
        if (idByName_.try_emplace(function.name, static_cast<FunctionId>(idByName_.size())).second)
            infos.push_back(describeFunction(
                function.level == Level::Ir ? function.text.split('\n').first.str() : '@' + function.name));
    if (infos.empty())
        return;
    tracker_.addFunctions(std::move(infos));
    open(/*isLastChance=*/false);
    tracker_.watchNewSubjects();
}

void Replay::open(bool isLastChance) {
    if (tracker_.chosen())
        return;
    if (llvm::Error error = tracker_.choose())
        return isLastChance ? refuseAndEnd(std::move(error)) : llvm::consumeError(std::move(error));
    opened_.chosen = *tracker_.chosen();
    channel_.send(opened_);
}

void Replay::note(const std::string& text) {
    opened_.notes.push_back(text);
    if (tracker_.chosen())
        channel_.send(opened_);
}

void Replay::expect(const std::string& pass) {
    if (!expected_.contains(pass))
        expected_[pass] = tracker_.addPass({pass, pass}).id;
    tracker_.progress.pass = expected_[pass];
    isInPass_ = true;
    tracker_.sendProgress();
}

std::vector<std::string> Replay::announceAll(StringRef module) {
    const std::vector<FunctionText> functions = functionsIn(module);
    if (request_.job == Job::Check && request_.scope == Scope::Module && request_.group.empty())
        facts_.askAboutInput(module);
    announce(functions);
    open(/*isLastChance=*/true);
    std::vector<std::string> subjects;
    for (const FunctionText& function : functions)
        if (tracker_.isSubject(idByName_[function.name]))
            subjects.push_back(function.name);
    return subjects;
}

void Replay::restartFor(const std::string& function) {
    focus_ = function;
    facts_.expectInput();
    followedByName_.clear();
}

Replay::Followed* Replay::follow(const std::string& name) {
    const auto id = idByName_.find(name);
    if (id == idByName_.end())
        return nullptr;
    const auto [known, isNew] = followedByName_.try_emplace(name, nullptr);
    const bool isReported = tracker_.isSubject(id->second) && focus_.value_or(name) == name;
    // Waves need the callees too. Such a one is followed under an id that no client hears of.
    if (isNew && (isReported || request_.job == Job::Check || request_.launchesAtSteps())) {
        auto watcher = std::make_unique<DumpWatcher>(
            [this, name](Snapshot& snapshot) { facts_.addFacts(name, snapshot); }, !facts_.hasOnlyGraphs);
        Followed& followed = followed_.emplace_back();
        known->second = &followed;
        followed.name = name;
        followed.id = isReported ? id->second : static_cast<FunctionId>(-std::ssize(followed_));
        followed.watcher = watcher.get();
        followed.record = &tracker_.startRecord(followed.id, std::move(watcher), isReported);
        nameById_[followed.id] = name;
    }
    return known->second && !known->second->record->hasEnded() ? known->second : nullptr;
}

void Replay::take(DumpHeader header, StringRef body) {
    const StringRef start = body.ltrim();
    header.isOnLoop |= start.starts_with("; Preheader:") || start.starts_with("; Loop:");
    if (header.kind == Kind::After && opened_.origin != Opened::Origin::OtherBuild &&
        !has(body, "\ndefine ") && (has(body, "\n+  ") || has(body, "\n-  ")))
        refuseAndEnd(refuse("the log holds only differences, as -print-changed=diff writes them\nUse "
                            "-print-changed or -print-after-all."));
    if (header.kind == Kind::Ignored)
        return;
    // -print-changed also lists the machine analyses, which are no steps unless they change something.
    if (header.kind == Kind::Unchanged && isAnalysisByName(header.pass))
        return;
    const RecordedPass* pass = passOf(header);
    std::vector<FunctionText> functions = functionsIn(body);
    announce(functions);
    if (idByName_.contains(header.function))
        latest_ = header.function;
    else if (functions.size() == 1)
        latest_ = functions.front().name;
    if (pass) {
        tracker_.progress.phase = Progress::Phase::Running;
        tracker_.progress.pass = pass->id;
        tracker_.progress.function.reset();
        if (const auto id = idByName_.find(latest_);
            id != idByName_.end() && (functions.size() <= 1 || !header.function.empty() || header.isOnLoop))
            tracker_.progress.function = id->second;
        ++tracker_.progress.runs;
        isInPass_ = header.kind == Kind::Before;
        tracker_.sendProgress();
    }
    // Instruction selection starts on a machine function that has no blocks yet.
    if (!functions.empty() &&
        (functions.front().level == Level::Ir || functions.front().text.contains("\nbb.") ||
         functions.front().text.contains("\tbb.")))
        takeWhole(header, pass, body, std::move(functions));
    else if (pass && !body.contains("Printing <null> Function") && !body.ltrim().starts_with("declare "))
        takePart(header, *pass, body);
}

void Replay::takePart(const DumpHeader& header, const RecordedPass& pass, StringRef body) {
    const auto add = [&](Followed* followed) {
        if (!followed || followed->record->stepCount() == 0)
            return;
        if (header.kind == Kind::Unchanged && followed->unsettled.empty()) {
            followed->record->before(pass);
            return addStep(*followed, pass, header.isOnLoop ? Run::PerLoop : Run::Step);
        }
        auto& unsettled = followed->unsettled;
        if (unsettled.empty() || unsettled.back().pass != &pass)
            unsettled.push_back({&pass, header.isOnLoop, false});
        unsettled.back().mayHaveChanged |=
            header.kind == Kind::Before ||
            (header.kind == Kind::After && !followed->watcher->holdsAllOf(body));
    };
    if (header.kind != Kind::Unchanged || !header.function.empty() || header.isOnLoop)
        return add(follow(latest_));
    for (const auto& known : idByName_)
        add(follow(known.first().str()));
}

void Replay::takeWhole(const DumpHeader& header, const RecordedPass* pass, StringRef body,
                       std::vector<FunctionText> functions) {
    const bool isIr = functions.front().level == Level::Ir;
    const bool isModule = isIr && body.take_front(4096).contains("; ModuleID = ");
    const bool isAboutAll = header.function.empty() && !header.isOnLoop;
    const bool hasEnded = header.kind == Kind::After && pass;
    const bool needsText = isIr && (listener_ || request_.capture != Capture::Nothing);
    if (isModule && !isAboutAll)
        std::erase_if(functions, [&](const FunctionText& function) { return function.name != latest_; });

    // Snapshots of what was are taken first, while the module is still as it was.
    std::vector<std::pair<Followed*, const FunctionText*>> shown;
    for (const FunctionText& function : functions)
        if (Followed* followed = follow(function.name);
            followed && (!isIr || followed->watcher->level() == Level::Ir)) {
            auto& unsettled = followed->unsettled;
            if (hasEnded && (unsettled.empty() || unsettled.back().pass != pass))
                unsettled.push_back({pass, header.isOnLoop, true});
            followed->isChanging = !followed->watcher->hasSeen(function.text);
            settleUnchanged(*followed);
            shown.emplace_back(followed, &function);
        }
    if (needsText && isModule)
        facts_.module.takeModule(body);
    else if (needsText)
        for (const FunctionText& function : functions)
            if (const Followed* followed = follow(function.name); !followed || followed->isChanging)
                facts_.module.takeFunction(function);
    for (const auto& [followed, text] : shown) {
        if (followed->isChanging)
            settleChange(*followed, *text, hasEnded ? pass : nullptr, isModule && isAboutAll);
        if (header.kind == Kind::Before && pass)
            followed->unsettled.push_back({pass, header.isOnLoop, true});
    }
}

/// Leaves, of a function that is changing, the pass to blame and those behind it.
void Replay::settleUnchanged(Followed& followed) {
    auto& unsettled = followed.unsettled;
    if (followed.record->stepCount() == 0)
        return;
    // A pass that was seen to change its loop or region comes before the one that shows the whole.
    auto suspect = unsettled.end();
    if (followed.isChanging && !unsettled.empty()) {
        const auto last = unsettled.end() - 1;
        const auto seen =
            std::find_if(std::make_reverse_iterator(last), unsettled.rend(), [](const Unsettled& each) {
                return each.mayHaveChanged && (each.isOnLoop || each.pass->name == "structurizecfg");
            });
        suspect = seen != unsettled.rend() && !last->isOnLoop ? seen.base() - 1 : last;
    }
    bool hidesEarlier = false;
    for (const Unsettled& each : llvm::make_range(unsettled.begin(), suspect)) {
        const bool isUnseen =
            followed.isChanging && each.mayHaveChanged && !llvm::is_contained(idlePasses, each.pass->name);
        hidesEarlier |= isUnseen;
        followed.record->before(*each.pass);
        addStep(followed, *each.pass, isUnseen ? Run::Unseen : each.run());
    }
    unsettled.erase(unsettled.begin(), suspect);
    if (unsettled.empty())
        return;
    unsettled.front().mayHaveChanged = hidesEarlier; // from here on: whether it is blamed for others' work
    followed.record->before(*unsettled.front().pass);
}

void Replay::settleChange(Followed& followed, const FunctionText& text, const RecordedPass* shown,
                          bool isModule) {
    const std::vector<Unsettled> unsettled = std::exchange(followed.unsettled, {});
    DumpWatcher& watcher = *followed.watcher;
    if (followed.record->stepCount() == 0) {
        watcher.see(text, shown ? "The log begins after " + shown->name + '.' : "");
        addStep(followed, tracker_.passes().front(), Run::Step);
        const bool isIdle =
            !shown || (llvm::is_contained(idlePasses, shown->name) && !hasExpandedCopy(text.text));
        if (shown)
            addStep(followed, *shown, isIdle ? Run::Step : Run::Unseen);
        if (listener_ && !isIdle)
            listener_->miss(followed.id, "the log begins after " + shown->name);
        return;
    }
    if (unsettled.empty()) {
        watcher.see(text);
        return addStep(followed, *passOf({.pass = "unlisted", .title = "Passes that printed nothing"}),
                       Run::StepIfChanged);
    }
    const bool isBeforeMarks =
        unsettled.size() == 2 && unsettled.back().pass->name == "amdgpu-annotate-uniform";
    std::string caveat;
    if (unsettled.front().mayHaveChanged)
        caveat = "The log does not show the passes just before this one, so their changes may be here too.";
    else if (unsettled.size() > 1 && !isBeforeMarks)
        caveat = "The log shows this pass only in part; this is how " + unsettled.back().pass->name +
                 " left the function.";
    // The dump after the structurizer's is that of amdgpu-annotate-uniform, which only adds these marks.
    const std::string unmarked = isBeforeMarks ? withoutAttachment(text.text, ", !amdgpu.uniform !") : "";
    watcher.see(isBeforeMarks ? FunctionText{text.name, unmarked} : text, caveat);
    for (const Unsettled& each : unsettled) {
        if (&each != &unsettled.front()) {
            followed.record->before(*each.pass);
            watcher.see(text);
        }
        addStep(followed, *each.pass, each.run(), isModule);
    }
}

void Replay::addStep(Followed& followed, const RecordedPass& pass, Run run, bool sawWholeModule) {
    if (run == Run::Unseen && !hasUnseen_)
        note("The log names passes whose result it does not show; their changes appear at the next step that "
             "it does. -print-before-all -print-after-all -print-module-scope shows all.");
    hasUnseen_ |= run == Run::Unseen;
    FunctionRecord& record = *followed.record;
    const auto effect = record.after(pass, run);
    if (!effect || !tracker_.needsCode(record))
        return;
    if (llvm::Error error = checkBlockCount(followed.name, followed.watcher->blockCount()))
        refuseAndEnd(std::move(error));
    tracker_.analyse(record, {followed.id, followed.name, effect->step, pass.name, effect->changed,
                              effect->isSelected, followed.watcher->level(), sawWholeModule,
                              std::bind_front(&Replay::irOf, this), [&] { return record.machineText(); }});
}

/// The log has ended.
void Replay::settleUnseen(Followed& followed) {
    for (const Unsettled& each : std::exchange(followed.unsettled, {})) {
        if (followed.record->hasEnded() || followed.watcher->level() != Level::Ir ||
            llvm::is_contained(idlePasses, each.pass->name))
            continue;
        followed.record->before(*each.pass);
        addStep(followed, *each.pass, each.mayHaveChanged ? Run::Unseen : Run::Step);
        if (listener_ && each.mayHaveChanged)
            listener_->miss(followed.id, "the log does not show what " + each.pass->name + " left");
    }
}

void Replay::endWithAssembly(StringRef assembly) {
    const RecordedPass& pass = *passOf({.pass = std::string(assemblyStepName), .title = "The assembly"});
    for (const auto& [name, text] : splitAssembly(assembly))
        if (Followed* followed = follow(name); followed && followed->record->stepCount() > 0) {
            followed->isChanging = false;
            settleUnchanged(*followed);
            followed->record->before(pass);
            tracker_.endWithAssembly(*followed->record, pass, text, followed->id, followed->name,
                                     std::bind_front(&Replay::irOf, this));
        }
}

void Replay::fail(Failure::Kind kind, const CrashReport& report) {
    // Analyses print nothing, and in a log of dumps after passes, neither has the one that crashed.
    if (!report.passTitle.empty() && !StringRef(report.passTitle).contains("Manager")) {
        tracker_.progress.pass = passOf({.title = report.passTitle})->id;
        if (const auto id = idByName_.find(report.function); id != idByName_.end())
            tracker_.progress.function = id->second;
    } else if (!report.passTitle.empty() || (kind == Failure::Kind::Crash && !isInPass_)) {
        const std::string name =
            "the pass after " + tracker_.passes()[static_cast<int>(tracker_.progress.pass)].name;
        tracker_.progress.pass = passOf({.pass = name, .title = name})->id;
    }
    tracker_.sendProgress();
    channel_.fail({.kind = kind, .message = report.message});
    hasFailed_ = true;
}

void Replay::finish() {
    if (hasFailed_)
        channel_.finish();
    if (idByName_.empty() && tracker_.progress.runs > 0)
        refuseAndEnd(refuse("the log never shows a whole function, only loops or regions of one\nPrint after "
                            "the next pass too, or use -print-after-all."));
    for (Followed& followed : followed_)
        settleUnseen(followed);
    open(/*isLastChance=*/true);
    if (listener_)
        listener_->finish();
    if (llvm::Error error = tracker_.checkSelectedSteps())
        refuseAndEnd(std::move(error));
    channel_.finish();
}

} // namespace lanescope
