#include "views/state/restoring.h"

#include "core/client/session/qt_text.h"
#include "views/state/saved_folding.h"
#include "views/state/workspace.h"

#include <QFileInfo>
#include <QScopedValueRollback>

namespace lanescope {
namespace {

std::optional<SavedKernel> baselineOf(const ComparisonSpec& spec, const SavedKernel& kernel) {
    SavedKernel baseline{kernel.source, spec.options.before, std::nullopt, kernel.hasFile};
    if (spec.keptText)
        baseline.source = spec.keptText;
    if (spec.paths.before == spec.paths.after)
        return baseline;
    auto read = readSource(spec.paths.before);
    if (!std::holds_alternative<Source>(read))
        return std::nullopt;
    baseline.source = std::make_shared<const Source>(std::get<Source>(std::move(read)));
    return baseline;
}

ComparisonSpec specOf(const SavedView& view, const QString& openPath) {
    ComparisonSpec spec{{openPath, openPath}, {view.baseline->options, view.kernel.options}};
    const Source& baseline = *view.baseline->source;
    if (QFileInfo(toQt(baseline.path)).fileName() != QFileInfo(toQt(view.kernel.source->path)).fileName())
        spec.paths.before = toQt(baseline.path);
    else if (view.baseline->source != view.kernel.source)
        spec.keptText = view.baseline->source;
    return spec;
}

void captureFindings(const FileCheck& check, SavedView& view) {
    view.check =
        check.request().function.empty() ? SavedView::Check::AllFunctions : SavedView::Check::Function;
    for (const CheckedFunction& checked : check.results())
        for (const Finding& finding : checked.verdict.findings)
            view.findings.push_back(SavedFinding::of(finding));
}

void capturePicture(const Workspace& workspace, SavedView& view) {
    const Sides<Snapshot>& snapshots = workspace.presenter.comparison()->snapshots;
    const Selection& selection = workspace.selection;
    view.side = selection.side();
    if (const int block = selection.block(view.side); block != none)
        view.block = snapshots[view.side].blocks[block].name;
    view.instruction = selection.instruction();
    view.folding = toSaved(workspace.options.folding(), snapshots);
    view.visible = workspace.sight.visible;
}

} // namespace

Restoring::Restoring(Workspace& workspace) : workspace_(workspace) {
    const auto follow = [this](auto* sender, auto signal) {
        connect(sender, signal, this, &Restoring::proceed, Qt::QueuedConnection);
    };
    follow(&workspace.presenter, &Presenter::shownChanged);
    follow(&workspace.session, &Session::updated);
    follow(&workspace.comparing, &Comparing::changed);
    follow(&workspace.wave, &WavePlayer::runsChanged);
    follow(&workspace.checking, &Checking::resultsChanged);
    connect(&workspace.session, &Session::restarted, this, [this](bool anotherFile) {
        if (anotherFile)
            hasBroughtKernel_ = isSteering_;
        // A comparison hands its options to the session by itself.
        if (!isSteering_ && (anotherFile || stage_ > Stage::Step))
            wanted_.reset();
    });
    connect(&workspace.cursor, &StepCursor::moved, this, [this] {
        if (!isSteering_ && stage_ > Stage::Step)
            wanted_.reset();
    });
}

SavedView Restoring::capture() const {
    const Session& session = workspace_.session;
    const Source& source = session.source();
    if (wanted_ && shows(wanted_->kernel))
        return *wanted_;
    if (!lastSource_ || lastSource_->path != source.path || lastSource_->bytes != source.bytes)
        lastSource_ = std::make_shared<const Source>(source);
    const ViewOptions& options = workspace_.options;
    const StepCursor& cursor = workspace_.cursor;
    const WavePlayer& wave = workspace_.wave;
    const Steps steps = session.steps();
    SavedView view{.kernel = {lastSource_, session.options(), std::nullopt, workspace_.document.hasFile()},
                   .function = steps.function ? steps.function->info().name : "",
                   .step = cursor.selector(),
                   .pins = cursor.pinSelectors(),
                   .showsEffects = workspace_.explaining.showsEffects(),
                   .detail = detailWords[static_cast<int>(options.detail())],
                   .showsAllOperands = options.showsAllOperands(),
                   .highlights = QStringList(),
                   .input = wave.input(),
                   .runsWave = wave.isOn(),
                   .lane = wave.lane(),
                   .leader = wave.leader(),
                   .visit = wave.visit(wave.leader()),
                   .profiles = workspace_.profiling.isOn()};
    if (const auto& opened = session.recording()->trace().opened())
        view.kernel.takeBuildFlags(*opened);
    if (workspace_.comparing.isOn())
        view.baseline = baselineOf(workspace_.comparing.spec(), view.kernel);
    for (const HighlightInfo& info : allHighlights())
        if (options.look().highlights.has(info.highlight))
            *view.highlights << info.key;
    if (workspace_.presenter.comparison())
        capturePicture(workspace_, view);
    if (const FileCheck* check = workspace_.checking.check())
        captureFindings(*check, view);
    return view;
}

bool Restoring::isSettled() const {
    return !wanted_ || (workspace_.session.isIdle() && workspace_.session.steps().count() == 0);
}

bool Restoring::shows(const SavedKernel& kernel) const {
    const Source& open = workspace_.session.source();
    return open.bytes == kernel.source->bytes && open.path == kernel.source->path;
}

void Restoring::openKernel(const SavedView& view) {
    Session& session = workspace_.session;
    const Source& source = *view.kernel.source;
    const auto isAsSaved = [&] {
        const auto read = readSource(toQt(source.path));
        return std::holds_alternative<Source>(read) && std::get<Source>(read).bytes == source.bytes;
    };
    if (!std::exchange(reopens_, false) && shows(view.kernel) && session.steps().function &&
        session.steps().trace->findFunction(view.function)) {
        session.setOptions(view.kernel.options);
        session.setFunction(view.function);
    } else if (view.kernel.hasFile && isAsSaved()) {
        session.open(toQt(source.path), view.kernel.options, view.function);
    } else {
        session.openSource(source, view.kernel.options, view.function);
    }
}

void Restoring::goToStep(const SavedView& view) {
    StepCursor& cursor = workspace_.cursor;
    cursor.goTo(view.step);
    for (const Side side : bothSides)
        cursor.pin(side, view.pins[side]);
}

void Restoring::start(SavedView view) {
    const QScopedValueRollback guard(isSteering_, true);
    wanted_.reset();
    workspace_.wave.setOn(false);
    workspace_.comparing.stop();
    openKernel(view);
    goToStep(view);
    ViewOptions& options = workspace_.options;
    options.setDetail(detailNamed(view.detail).value_or(options.detail()));
    options.setShowsAllOperands(view.showsAllOperands);
    for (const HighlightInfo& info : view.highlights ? allHighlights() : std::span<const HighlightInfo>())
        options.setHighlight(info.highlight, view.highlights->contains(info.key));
    if (!view.profiles)
        workspace_.profiling.setOn(false);
    wanted_ = std::move(view);
    stage_ = Stage::Baseline;
    QMetaObject::invokeMethod(this, &Restoring::proceed, Qt::QueuedConnection);
}

void Restoring::proceed() {
    const QScopedValueRollback guard(isSteering_, true);
    while (wanted_ && workspace_.session.isIdle() && !workspace_.comparing.isRunning()) {
        // What could not be shown stays in the view, so that saving it loses nothing.
        if (workspace_.session.steps().count() == 0 || !take(stage_, *wanted_))
            return;
        if (stage_ == Stage::Findings)
            wanted_.reset();
        else
            stage_ = static_cast<Stage>(std::to_underlying(stage_) + 1);
    }
}

bool Restoring::take(Stage stage, const SavedView& view) {
    WavePlayer& wave = workspace_.wave;
    const FileCheck* check = workspace_.checking.check();
    if (stage > Stage::Step && !workspace_.presenter.isCurrent()) // a step that has no picture never will be
        return workspace_.presenter.isIdle();
    switch (stage) {
    case Stage::Baseline:
        // An edit has the session choose its function again.
        if (workspace_.session.steps().trace->findFunction(view.function))
            workspace_.session.setFunction(view.function);
        if (view.baseline) {
            workspace_.comparing.setInput(view.input);
            workspace_.comparing.start(specOf(view, workspace_.session.path()));
        }
        return true;
    case Stage::Step:
        if (view.baseline && !view.step.empty())
            goToStep(view);
        return true;
    case Stage::Folding:
        workspace_.options.setFolding(fromSaved(view.folding, workspace_.presenter.comparison()->snapshots));
        return true;
    case Stage::Selection:
        select(view);
        wave.setInput(view.input);
        wave.pickLane(view.lane);
        wave.setOn(view.runsWave);
        if (view.check != SavedView::Check::None && !check)
            workspace_.checking.start(view.check == SavedView::Check::AllFunctions);
        workspace_.profiling.setOn(view.profiles);
        Q_EMIT arrived();
        if (view.visible)
            Q_EMIT workspace_.sight.wanted(*view.visible);
        return true;
    case Stage::Wave:
        if (wave.isLoading())
            return false;
        wave.goTo(view.leader, view.visit);
        if (view.visible && view.visit != none)
            Q_EMIT workspace_.sight.wanted(*view.visible);
        return true;
    case Stage::Findings:
        if (check && check->isRunning())
            return false;
        compareFindings(view);
        return true;
    }
    return true;
}

void Restoring::select(const SavedView& view) {
    const std::vector<Block>& blocks = workspace_.presenter.comparison()->snapshots[view.side].blocks;
    const auto block = std::ranges::find(blocks, view.block, &Block::name);
    if (view.block.empty() || block == blocks.end())
        return workspace_.selection.select(std::nullopt);
    workspace_.selection.select(view.side, static_cast<int>(block - blocks.begin()),
                                view.instruction < std::ssize(block->instructions) ? view.instruction : none);
    workspace_.explaining.setShowsEffects(view.showsEffects);
}

void Restoring::compareFindings(const SavedView& view) {
    SavedView now;
    if (const FileCheck* check = workspace_.checking.check())
        captureFindings(*check, now);
    QStringList missed;
    for (const SavedFinding& saved : view.findings)
        if (std::ranges::none_of(now.findings, [&](const SavedFinding& each) {
                return each.function == saved.function && each.key == saved.key;
            }))
            missed << toQt(saved.function + ", " + saved.key + ": " + saved.message);
    if (!missed.isEmpty())
        Q_EMIT findingsMissed(missed);
    if (view.step.empty() && !view.findings.empty())
        workspace_.checking.showNext();
}

} // namespace lanescope
