#include "app/window/reducer.h"

#include "app/commands/verdict_output.h"
#include "app/window/actions.h"
#include "app/window/file_dialog.h"
#include "core/client/session/qt_text.h"
#include "core/model/command_words.h"
#include "core/model/wording.h"

#include <QCoreApplication>
#include <QProgressDialog>

#include <csignal>
#include <sys/prctl.h>

namespace lanescope {

QAction* Reducer::fill(QMenu& menu) {
    QAction* action = addAction(menu, "reduce", "Re&duce the finding to a test…", {Qt::CTRL | Qt::Key_F8},
                                [this] { ask(); });
    const auto enable = [this, action] { action->setEnabled(workspace_.checking.current().has_value()); };
    connect(&workspace_.checking, &Checking::resultsChanged, action, enable);
    enable();
    return action;
}

void Reducer::ask() {
    const auto [function, finding] = workspace_.checking.current().value();
    const Session& session = workspace_.session;
    const bool isOnDisk = workspace_.document.hasFile() && !workspace_.document.isModified();
    QStringList arguments{"reduce", isOnDisk ? QFileInfo(session.path()).absoluteFilePath() : "-",
                          QString::fromStdString("--function=" + function),
                          QString::fromStdString("--expect=" + keyOf(finding))};
    arguments << toQt(optionWords(session.options()));
    if (!isOnDisk && workspace_.document.hasFile())
        arguments << "-I" << QFileInfo(session.path()).absolutePath();
    const QByteArray input = isOnDisk ? "" : QByteArray::fromStdString(session.source().bytes);

    QFileDialog* dialog = createFileDialog(window_, "Save the reduced test", "exportFolder");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("LLVM IR (*.ll)");
    dialog->setDefaultSuffix("ll");
    dialog->selectFile("reduced.ll");
    connect(dialog, &QFileDialog::fileSelected, this,
            [=, this](const QString& path) { start(arguments, input, path); });
    dialog->open();
}

void Reducer::start(const QStringList& arguments, const QByteArray& input, const QString& output) {
    auto* progress = new QProgressDialog("Reducing the kernel to a test…", "Cancel", 0, 0, window_);
    progress->setWindowTitle("Reduce");
    progress->setMinimumWidth(420);
    auto* process = new QProcess(progress);
    process->setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
    const auto said = std::make_shared<QString>();
    connect(process, &QProcess::readyReadStandardError, progress, [=] {
        *said += QString::fromUtf8(process->readAllStandardError());
        if (const QString last = said->trimmed().section('\n', -1); last.startsWith("Reducing"))
            progress->setLabelText(last);
    });
    connect(progress, &QProgressDialog::canceled, process, &QProcess::kill);
    connect(process, &QProcess::errorOccurred, this, [=, this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        progress->deleteLater();
        Q_EMIT failed("Could not start " + process->program());
    });
    connect(process, &QProcess::finished, this, [=, this](int code, QProcess::ExitStatus status) {
        progress->deleteLater();
        if (status == QProcess::NormalExit && code == 0)
            Q_EMIT reduced(output);
        else if (!progress->wasCanceled())
            Q_EMIT failed("Nothing was reduced.\n" + said->section("lanescope: ", -1).trimmed());
    });
    progress->show();
    process->start(QCoreApplication::applicationDirPath() + "/../bin/lanescope",
                   arguments + QStringList{"-o", output});
    process->write(input);
    process->closeWriteChannel();
}

} // namespace lanescope
