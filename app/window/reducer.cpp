#include "app/window/reducer.h"

#include "app/window/actions.h"
#include "app/window/file_dialog.h"
#include "core/client/reduce/reduction.h"
#include "core/client/session/files.h"
#include "core/client/session/qt_text.h"
#include "core/model/finding_wording.h"

#include <QProgressDialog>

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
    Request request = workspace_.session.requestFor(Job::Check);
    request.function = function;
    request.input = finding.input.value_or(workspace_.wave.input());

    QFileDialog* dialog = createFileDialog(window_, "Save the reduced test", "exportFolder");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("LLVM IR (*.ll)");
    dialog->setDefaultSuffix("ll");
    dialog->selectFile("reduced.ll");
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, request, key = keyOf(finding)](const QString& path) { start(request, key, path); });
    dialog->open();
}

void Reducer::start(const Request& request, const std::string& key, const QString& output) {
    if (isSameFile(output, workspace_.session.path()))
        return Q_EMIT failed("Nothing was reduced.\nthe output would replace the input, " + output);
    auto* progress =
        new QProgressDialog("Reducing the kernel to a test…", "Stop and keep the best", 0, 0, window_);
    progress->setWindowTitle("Reduce");
    progress->setMinimumWidth(420);
    auto* reduction = new Reduction(request, workspace_.session.timeLimit(), key);
    reduction->setParent(progress);
    connect(reduction, &Reduction::progressed, progress,
            [progress](const std::string& status) { progress->setLabelText(toQt(status)); });
    connect(progress, &QProgressDialog::canceled, reduction, &Reduction::stop);
    connect(reduction, &Reduction::finished, this, [=, this] {
        progress->deleteLater();
        const auto& result = reduction->result();
        const std::optional<QString> problem =
            result ? saveFile(output, result->test) : toQt(result.error().message);
        if (problem)
            Q_EMIT failed("Nothing was reduced.\n" + *problem);
        else
            Q_EMIT reduced(output);
    });
    progress->show();
}

} // namespace lanescope
