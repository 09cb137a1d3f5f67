#include "views/source/source_panel.h"

#include "views/controls/named.h"
#include "views/controls/panel_focus.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QVBoxLayout>

namespace lanescope {
namespace {

constexpr std::size_t maxDiagnostics = 200;

std::vector<Diagnostic> diagnosticsOf(const Recording& recording) {
    static const QRegularExpression form("^(.+?):(\\d+):(\\d+): (?:fatal )?(error|warning): (.*)$",
                                         QRegularExpression::MultilineOption);
    std::vector<Diagnostic> diagnostics;
    for (auto matches = form.globalMatch(recording.log());
         matches.hasNext() && diagnostics.size() < maxDiagnostics;) {
        const QRegularExpressionMatch match = matches.next();
        diagnostics.push_back({match.captured(1), match.captured(2).toInt(), match.captured(3).toInt(),
                               match.captured(4) == "error", match.captured(5)});
    }
    const auto& failure = recording.trace().failure();
    if (failure && failure->location && std::ranges::count(diagnostics, true, &Diagnostic::isError) == 0)
        diagnostics.push_back({QString::fromStdString(failure->location->path), failure->location->line,
                               failure->location->column, true,
                               QString::fromStdString(failure->message).section('\n', 0, 0)});
    return diagnostics;
}

} // namespace

SourcePanel::SourcePanel(Workspace& workspace)
    : workspace_(workspace), editor_(named(new CodeEditor, "editor", "Source", "")),
      search_(named(new QLineEdit, "sourceSearch", "Find in the source",
                    "Enter finds the next, Shift+Enter the previous, and Escape closes")),
      problems_(named(new QListWidget, "problems", "Errors and warnings", "Click one to go there")) {
    focusFirstIn(*this, editor_);
    search_->setPlaceholderText("Find in the source…");
    search_->hide();
    problems_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(editor_, 1);
    layout->addWidget(search_);
    layout->addWidget(problems_);
    for (QWidget* widget : std::initializer_list<QWidget*>{editor_, search_})
        widget->installEventFilter(this);

    connect(search_, &QLineEdit::textEdited, this, [this] { find(1, /*moves=*/false); });
    const auto go = [this](const QListWidgetItem* item) {
        if (const Diagnostic& chosen = diagnostics_[problems_->row(item)];
            chosen.path.toStdString() == workspace_.session.source().path)
            goTo(chosen.line, chosen.column);
    };
    connect(problems_, &QListWidget::itemClicked, this, go);
    connect(problems_, &QListWidget::itemActivated, this, go);
    connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, &SourcePanel::selectAtCursor);
    connect(&workspace.document, &Document::stateChanged, this, &SourcePanel::refresh);
    connect(&workspace.options, &ViewOptions::lookChanged, this, &SourcePanel::refresh);
    connect(&workspace.session, &Session::updated, this, &SourcePanel::showDiagnostics);
    connect(&workspace.selection, &Selection::picked, this, [this] { lightSelection(!editor_->hasFocus()); });
    connect(&workspace.presenter, &Presenter::shownChanged, this, [this] {
        map_.reset();
        revealFunction();
        lightSelection(false);
    });
    connect(&workspace.session, &Session::restarted, this, [this](bool anotherFile) {
        if (anotherFile)
            revealed_.clear();
        refresh(); // an edit may have changed the language
    });
    connect(&workspace.profiling, &Profiling::changed, this, &SourcePanel::showHeat);
    connect(&workspace.wave, &WavePlayer::moved, this, &SourcePanel::followWave);
}

void SourcePanel::showEvent(QShowEvent*) {
    if (QTextDocument* text = &workspace_.document.text(); editor_->document() != text)
        editor_->setText(*text);
    revision_ = editor_->document()->revision();
    refresh();
    showDiagnostics();
    revealFunction();
    showHeat();
    lightSelection(true);
    followWave();
}

void SourcePanel::revealFunction() {
    const Steps steps = workspace_.session.steps();
    // While the file is compiled again, the old picture is still shown.
    if (!isVisible() || !map() || !steps.function || !workspace_.presenter.comparison() ||
        std::exchange(revealed_, steps.function->info().name) == steps.function->info().name)
        return;
    const FunctionInfo& info = steps.function->info();
    int line = map()->firstLine();
    if (const Snapshot& shown = workspace_.presenter.comparison()->snapshots.after;
        workspace_.document.isSourceOf(info) && !shown.blocks.empty())
        line = info.line != 0 ? info.line : shown.lineNear({0, 0});
    if (line != 0 && !editor_->hasFocus())
        editor_->verticalScrollBar()->setValue(line - 2);
}

void SourcePanel::showHeat() {
    const CostReport* report = workspace_.profiling.report(Side::After);
    if (!isVisible())
        return;
    editor_->setHeat(report && map()
                         ? heatOfLines(*report, *map(), workspace_.document.isSourceOf(report->function))
                         : std::map<int, LineHeat>());
}

void SourcePanel::followWave() {
    const WavePlayer& wave = workspace_.wave;
    const WaveRun* run = wave.run(wave.leader());
    if (!isVisible())
        return;
    std::vector<int> lines;
    if (const int index = wave.visit(wave.leader());
        run && index != none && map() && workspace_.session.steps().function) {
        const Snapshot& snapshot = workspace_.presenter.comparison()->snapshots[wave.leader()];
        const Visit& visit = run->visits[index];
        const bool isExact = visit.instruction != none &&
                             workspace_.document.isSourceOf(workspace_.session.steps().function->info());
        lines = isExact ? std::vector{snapshot.lineNear({visit.block, visit.instruction})}
                        : map()->linesOf(snapshot.blocks[visit.block]);
        std::erase(lines, 0);
    }
    if (!lines.empty())
        editor_->reveal(lines.front());
    editor_->setWaveLines(std::move(lines));
}

void SourcePanel::refresh() {
    if (!isVisible())
        return;
    const QString obstacle = workspace_.document.whyNotEditable();
    if (editor_->isReadOnly() == obstacle.isEmpty())
        editor_->setReadOnly(!obstacle.isEmpty());
    editor_->setPlaceholderText(obstacle);
    editor_->setLook(workspace_.options.theme(), workspace_.session.source().needsClang());
}

void SourcePanel::showDiagnostics() {
    const Session& session = workspace_.session;
    const Recording* recording = session.attempt() ? session.attempt() : session.recording();
    if (!isVisible() || !recording || (recording->isRunning() && !recording->trace().opened()))
        return;
    auto diagnostics = diagnosticsOf(*recording);
    if (diagnostics == diagnostics_)
        return;
    diagnostics_ = std::move(diagnostics);
    problems_->clear();
    std::vector<Diagnostic> own;
    const Theme& theme = workspace_.options.theme();
    for (const Diagnostic& each : diagnostics_) {
        const bool isOwn = each.path.toStdString() == session.source().path;
        auto* item = new QListWidgetItem((isOwn ? "Line " : each.path + ':') + QString::number(each.line) +
                                             ": " + each.message,
                                         problems_);
        item->setForeground(each.isError ? theme.removed : theme.guard);
        if (isOwn)
            own.push_back(each);
    }
    editor_->setDiagnostics(own);
    problems_->setVisible(!diagnostics_.empty());
    problems_->setFixedHeight(std::min(problems_->count(), 3) * problems_->sizeHintForRow(0) + 4);
}

const SourceMap* SourcePanel::map() {
    const Steps steps = workspace_.session.steps();
    if (!map_ && steps.count() > 0 && workspace_.presenter.comparison())
        map_.emplace(*editor_->document(), workspace_.document.isSourceOf(steps.function->info()),
                     steps.function->info().name, steps.function->snapshotAfter(0).unpack());
    return map_ ? &*map_ : nullptr;
}

void SourcePanel::lightSelection(bool reveals) {
    const Selection& selection = workspace_.selection;
    const int block = selection.block(selection.side());
    if (!isVisible())
        return;
    editor_->setLitLines(
        block != none && map()
            ? map()->linesOf(workspace_.presenter.comparison()->snapshots[selection.side()].blocks[block])
            : std::vector<int>());
    if (reveals && !editor_->litLines().empty())
        editor_->reveal(editor_->litLines().front());
}

void SourcePanel::selectAtCursor() {
    const int line = editor_->textCursor().blockNumber() + 1;
    // Typing moves the cursor too, and is to leave the selection alone.
    const bool wasEdited =
        std::exchange(revision_, editor_->document()->revision()) != editor_->document()->revision();
    const int earlierLine = std::exchange(cursorLine_, line);
    if (earlierLine == line || wasEdited || !editor_->hasFocus() || workspace_.session.attempt() || !map())
        return;
    for (const Side side : {Side::After, Side::Before})
        if (const int block = map()->blockAt(workspace_.presenter.comparison()->snapshots[side], line);
            block != none)
            return workspace_.selection.select(side, block);
}

void SourcePanel::startSearch() {
    search_->show();
    search_->setFocus();
    search_->selectAll();
}

void SourcePanel::find(int direction, bool moves) {
    const QTextDocument& text = *editor_->document();
    const QTextCursor cursor = editor_->textCursor();
    const QTextDocument::FindFlags flags =
        direction < 0 ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    QTextCursor found = text.find(
        search_->text(), moves && direction > 0 ? cursor.selectionEnd() : cursor.selectionStart(), flags);
    if (found.isNull())
        found = text.find(search_->text(), direction < 0 ? text.characterCount() - 1 : 0, flags);
    if (!found.isNull())
        editor_->setTextCursor(found);
    search_->setStyleSheet(found.isNull() && !search_->text().isEmpty()
                               ? "color: " + workspace_.options.theme().removed.name()
                               : "");
}

bool SourcePanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    const bool finds = key.key() == Qt::Key_F3 ||
                       (watched == search_ && (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter));
    const bool closes = key.key() == Qt::Key_Escape && search_->isVisible();
    if (!finds && !closes && !key.matches(QKeySequence::Find))
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (finds) {
        find(key.modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1, /*moves=*/true);
    } else if (closes) {
        editor_->setFocus();
        search_->hide();
    } else {
        startSearch();
    }
    return true;
}

} // namespace lanescope
