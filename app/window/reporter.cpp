#include "app/window/reporter.h"

#include "app/window/actions.h"
#include "app/window/file_dialog.h"
#include "core/client/session/qt_text.h"
#include "core/client/workspace/workspace_file.h"
#include "core/model/finding_wording.h"

#include <QProgressDialog>
#include <QTemporaryDir>

namespace lanescope {

QAction* Reporter::fill(QMenu& menu) {
    QAction* action = addAction(
        menu, "report", "Write a &bug report of the finding…", {Qt::CTRL | Qt::SHIFT | Qt::Key_F8}, [this] {
            const auto [function, finding] = workspace_.checking.current().value();
            const SavedView view{.kernel = workspace_.restoring.capture().kernel,
                                 .function = function,
                                 .input = finding.input.value_or(workspace_.wave.input())};
            QFileDialog* dialog =
                createFileDialog(window_, "Name a new folder for the report", "exportFolder");
            dialog->setAcceptMode(QFileDialog::AcceptSave);
            dialog->selectFile(toQt(finding.pass) + "-bug");
            connect(dialog, &QFileDialog::fileSelected, this,
                    [this, view, key = keyOf(finding)](const QString& folder) { start(view, key, folder); });
            dialog->open();
        });
    const auto enable = [this, action] { action->setEnabled(workspace_.checking.current().has_value()); };
    connect(&workspace_.checking, &Checking::resultsChanged, action, enable);
    enable();
    return action;
}

void Reporter::start(const SavedView& view, const std::string& key, const QString& folder) {
    // A workspace hands over the text as it was edited, and all of its options.
    const auto scratch = std::make_shared<QTemporaryDir>();
    const QString input = scratch->filePath("finding.lanescope");
    if (const auto problem = scratch->isValid() ? writeWorkspace(input, {view}) : scratch->errorString())
        return Q_EMIT failed("No report was written.\n" + *problem);
    auto* progress = new QProgressDialog("Reducing the kernel, and checking it with each installed LLVM…",
                                         "Cancel", 0, 0, window_);
    progress->setWindowTitle("Bug report");
    auto* process = new QProcess(progress);
    const auto end = [this, progress, process, folder, scratch] {
        const QString complaint =
            QString::fromUtf8(process->readAllStandardError()).section("lanescope: ", -1).trimmed();
        if (process->error() == QProcess::UnknownError && process->exitCode() == 0)
            Q_EMIT written(folder);
        else if (!progress->wasCanceled())
            Q_EMIT failed("No report was written.\n" +
                          (complaint.isEmpty() ? process->errorString() : complaint));
        progress->deleteLater();
    };
    connect(process, &QProcess::finished, this, end);
    connect(process, &QProcess::errorOccurred, this, [end](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
            end();
    });
    connect(progress, &QProgressDialog::canceled, process, &QProcess::terminate);
    progress->show();
    process->start(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../bin/lanescope"),
                   {"reduce", input, "--trust", "--expect", toQt(key), "-o", scratch->filePath("test"),
                    "--report", folder});
}

} // namespace lanescope
