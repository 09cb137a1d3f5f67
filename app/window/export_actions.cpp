#include "app/window/export_actions.h"

#include "app/window/actions.h"
#include "app/window/file_dialog.h"
#include "core/client/llvm_command.h"
#include "views/export/export.h"

#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>
#include <QtConcurrentRun>

namespace lanescope {

void ExportActions::fill(QMenu& menu) {
    const Shown& shown = workspace_.presenter.shown();
    const auto offerReport = [this](const Report& report, const std::string& name, bool asSlides) {
        askWhere(asSlides ? "Export all changed steps" : "Export the report",
                 {asSlides ? std::pair("PDF", "pdf") : std::pair("Web page", "html")}, name,
                 [=](const QString& path) { return exportReport(report, path, asSlides); });
    };
    const std::array needPicture{
        addAction(menu, "export", "&Export picture…", {Qt::CTRL | Qt::Key_E},
                  [this, &shown] {
                      std::vector<std::pair<QString, QString>> filters;
                      for (const ExportFormat& format : exportFormats())
                          filters.emplace_back(format.name, format.extension);
                      askWhere("Export the picture", filters,
                               shown.function + '-' + shown.captions.after.step,
                               [picture = workspace_.picture()](const QString& path) {
                                   return exportPicture(picture, path);
                               });
                  }),
        addAction(menu, "exportSlides", "Export all changed steps as P&DF…", {},
                  [=, this, &shown] { offerReport(reportOfFunction(), shown.function + "-steps", true); }),
        addAction(menu, "exportReport", "Export re&port as a web page…", {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                  [=, this, &shown] { offerReport(reportOfFunction(), shown.function, false); }),
        addAction(menu, "copyCommand", "&Copy the llc command for this step",
                  {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [this] {
                      const StepCursor& cursor = workspace_.cursor;
                      copyCommand(cursor.current() == none ? none : cursor.pairAt(cursor.current()).after);
                  })};
    QAction* folder = addAction(menu, "exportFolderReport", "Export the &folder's report…", {},
                                [=, this] { offerReport(workspace_.folder.report(), "comparison", false); });
    const auto enable = [this, needPicture, folder] {
        for (QAction* action : needPicture)
            action->setEnabled(workspace_.presenter.comparison() && workspace_.session.steps().count() > 0);
        folder->setVisible(workspace_.folder.isOn());
        folder->setEnabled(!workspace_.folder.isRunning());
    };
    connect(&workspace_.presenter, &Presenter::shownChanged, this, enable);
    connect(&workspace_.session, &Session::updated, this, enable);
    connect(&workspace_.folder, &FolderComparing::progressed, this, enable);
    enable();
}

Report ExportActions::reportOfFunction() const {
    const ViewOptions& options = workspace_.options;
    const Style style{options.look(), options.detail(), options.folding().onlyChanged,
                      workspace_.cursor.filter().onlyGraphChanges};
    if (const FileComparison* comparison = workspace_.comparing.result()) {
        Report report{.title = comparison->rivalry().title(), .commands = {comparison->rivalry().command()}};
        addToReport(report, *comparison, style, /*isOneOfMany=*/false);
        return report;
    }
    const Steps steps = workspace_.session.steps();
    const Verdict* verdict = nullptr;
    if (const FileCheck* check = workspace_.checking.check(); check && !check->isRunning())
        for (const CheckedFunction& checked : check->results())
            verdict = checked.function.name == steps.function->info().name ? &checked.verdict : verdict;
    Report report = reportOf(workspace_.session.path(), *steps.trace, *steps.function,
                             workspace_.cursor.current(), verdict, style);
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
    dialog->setDefaultSuffix(filters.front().second);
    connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& pattern) {
        dialog->setDefaultSuffix(filters[std::max<qsizetype>(patterns.indexOf(pattern), 0)].second);
    });
    dialog->selectFile(QString::fromStdString(name).right(80).replace(QRegularExpression("[^\\w-]"), "_"));
    connect(dialog, &QFileDialog::fileSelected, this, [this, write](const QString& path) {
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
