#include "app/window/export_actions.h"

#include "app/window/actions.h"
#include "app/window/file_dialog.h"
#include "app/window/slides_dialog.h"
#include "core/client/session/llvm_command.h"
#include "core/model/wording.h"
#include "views/export/export.h"

#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>
#include <QtConcurrentRun>

#include <ranges>

namespace lanescope {

void ExportActions::fill(QMenu& menu) {
    const Shown& shown = workspace_.presenter.shown();
    const auto offerReport = [this](const char* title, const Report& report, const std::string& name) {
        std::vector<std::pair<QString, QString>> filters{{"Web page", "html"}};
        if (!report.chapters.empty() && report.chapters.front().metrics)
            filters.emplace_back("Markdown, for a pull request", "md");
        askWhere(title, filters, name, [=](const QString& path) { return exportReport(report, path); });
    };
    const std::array needPicture{
        addAction(menu, "export", "&Export picture…", {Qt::CTRL | Qt::Key_E},
                  [this, &shown] {
                      std::vector<std::pair<QString, QString>> filters;
                      for (const ExportFormat& format : exportFormats())
                          filters.emplace_back(format.name, format.extension);
                      askWhere("Export the picture", filters, stem() + '-' + shown.captions.after.step,
                               [picture = workspace_.picture()](const QString& path) {
                                   return exportPicture(picture, path);
                               });
                  }),
        addAction(menu, "keepView", "&Keep this view as a slide", {Qt::Key_S}, [this] { keepView(); }),
        addAction(menu, "exportSlides", "Export sli&des…", {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                  [this] { offerSlides(); }),
        addAction(menu, "exportReport", "Export this function's re&port…", {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                  [=, this] { offerReport("Export this function's report", reportOfFunction(), stem()); }),
        addAction(menu, "copyCommand", "&Copy the llc command for this step",
                  {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [this] {
                      const StepCursor& cursor = workspace_.cursor;
                      copyCommand(cursor.current() == none ? none : cursor.pairAt(cursor.current()).after);
                  })};
    QAction* folder = folderReport_ = addAction(
        menu, "exportFolderReport", "Export the &folder's report…", {Qt::CTRL | Qt::SHIFT | Qt::Key_F},
        [=, this] { offerReport("Export the folder's report", workspace_.folder.report(), "comparison"); });
    menu.insertAction(needPicture.back(), folder);
    keep_ = needPicture[1];
    slides_ = needPicture[2];
    const auto enable = [this, needPicture, folder] {
        for (QAction* action : needPicture)
            action->setEnabled(
                (workspace_.presenter.comparison() && workspace_.session.steps().count() > 0) ||
                (action == slides_ && workspace_.deck.count() > 0));
        folder->setEnabled(workspace_.folder.isOn() && !workspace_.folder.isRunning());
    };
    connect(&workspace_.presenter, &Presenter::shownChanged, this, enable);
    connect(&workspace_.session, &Session::updated, this, enable);
    connect(&workspace_.deck, &Deck::changed, this, enable);
    connect(&workspace_.folder, &FolderComparing::progressed, this, enable);
    enable();
}

Style ExportActions::style() const {
    const ViewOptions& options = workspace_.options;
    return {options.look(), options.detail(), options.folding().onlyChanged,
            workspace_.cursor.filter().onlyGraphChanges};
}

std::string ExportActions::stem() const {
    const std::string& name = workspace_.session.steps().function->info().demangled;
    return name.substr(0, name.find('('));
}

void ExportActions::keepView() {
    Slide slide{.picture = workspace_.picture(), .remark = joined(workspace_.presenter.shown().summary)};
    const QString lesson = lessonTitle_();
    slide.headline = lesson.isEmpty() ? slide.picture.headline() : lesson.toStdString();
    const Page page = Page::of(slide, workspace_.sight.visible);
    workspace_.document.flush();
    workspace_.deck.add({page.title, workspace_.restoring.capture(), page.drawing});
    Q_EMIT kept();
    Q_EMIT done(QString("Kept as slide %1.").arg(workspace_.deck.count()));
}

void ExportActions::offerSlides() {
    std::vector<Slide> slides;
    const Steps steps = workspace_.session.steps();
    if (workspace_.comparing.result())
        std::ranges::move(reportOfFunction().chapters.front().slides, std::back_inserter(slides));
    else
        for (const int step : workspace_.cursor.listed())
            if (Slide slide = slideOf(*steps.trace, *steps.function, workspace_.cursor.pairAt(step), style(),
                                      Focus::Changes);
                slide.recipe.snapshots.before && slide.recipe.snapshots.after)
                slides.push_back(std::move(slide));
    std::vector<OfferedPage> offered;
    for (const SavedSlide& slide : workspace_.deck.slides())
        offered.push_back({slide.title + "  (kept view)", true,
                           [page = Page{slide.title, slide.drawing}] { return page; }});
    for (const Slide& slide : slides)
        offered.push_back({QString::fromStdString(slide.headline + '\n' + slide.remark),
                           workspace_.deck.count() == 0, [slide] { return Page::of(slide); }});
    askForSlides(
        window_, offered,
        [this, name = steps.function ? stem() : "talk"](const std::vector<OfferedPage>& chosen) {
            askWhere("Save the slides", {{"PDF", "pdf"}}, name + "-slides", [=](const QString& path) {
                const auto pages =
                    chosen | std::views::transform([](const OfferedPage& each) { return each.draw(); });
                return exportSlides(name, std::ranges::to<std::vector>(pages), path);
            });
        });
}

Report ExportActions::reportOfFunction() const {
    if (const FileComparison* comparison = workspace_.comparing.result()) {
        Report report{.title = comparison->spec().title(),
                      .commands = {comparison->spec().command(workspace_.comparing.input())}};
        std::erase(report.commands, "");
        addToReport(report, *comparison, style(), /*isOneOfMany=*/false);
        return report;
    }
    const Steps steps = workspace_.session.steps();
    const Verdict* verdict = nullptr;
    if (const FileCheck* check = workspace_.checking.check(); check && !check->isRunning())
        for (const CheckedFunction& checked : check->results())
            verdict = checked.function.name == steps.function->info().name ? &checked.verdict : verdict;
    Report report = reportOf(workspace_.session.path(), *steps.trace, *steps.function,
                             workspace_.cursor.current(), verdict, style());
    if (steps.mayGrow)
        report.problems.emplace_back("The pipeline had not ended when this was written.");
    return report;
}

void ExportActions::askWhere(const QString& title, const std::vector<std::pair<QString, QString>>& filters,
                             const std::string& name, const Write& write) {
    QFileDialog* dialog = createFileDialog(window_, title, "exportFolder");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList patterns;
    for (const auto& [kind, extension] : filters)
        patterns << QString("%1 (*.%2)").arg(kind, extension);
    dialog->setNameFilters(patterns);
    const auto last = std::ranges::find(filters, QSettings().value("exportSuffix").toString(),
                                        &std::pair<QString, QString>::second);
    const qsizetype first = last == filters.end() ? 0 : last - filters.begin();
    dialog->selectNameFilter(patterns[first]);
    dialog->setDefaultSuffix(filters[first].second);
    connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& pattern) {
        dialog->setDefaultSuffix(filters[std::max<qsizetype>(patterns.indexOf(pattern), 0)].second);
    });
    dialog->selectFile(QString::fromStdString(name).right(80).replace(QRegularExpression("[^\\w-]"), "_"));
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, write, hasChoice = filters.size() > 1](const QString& path) {
                if (hasChoice)
                    QSettings().setValue("exportSuffix", QFileInfo(path).suffix());
                auto* watcher = new QFutureWatcher<std::optional<QString>>(this);
                connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, path] {
                    if (const auto problem = watcher->result())
                        Q_EMIT failed(*problem);
                    else
                        Q_EMIT done("Exported " + path);
                    watcher->deleteLater();
                });
                Q_EMIT done("Writing " + path + "…");
                watcher->setFuture(QtConcurrent::run(write, path));
            });
    dialog->open();
}

void ExportActions::copyCommand(int step) {
    const Session& session = workspace_.session;
    const Steps steps = session.steps();
    if (step == none || step >= steps.count())
        return;
    const QString command =
        llvmCommand(session.path().isEmpty() ? "-" : session.path(), *steps.trace, *steps.function, step);
    QApplication::clipboard()->setText(command);
    Q_EMIT done("Copied: " + command);
}

} // namespace lanescope
