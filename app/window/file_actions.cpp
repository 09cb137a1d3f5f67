#include "app/window/file_actions.h"

#include "app/window/actions.h"
#include "app/window/examples.h"
#include "core/client/llvm_command.h"
#include "views/export/export.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QtConcurrentRun>

namespace lanescope {
namespace {

constexpr qsizetype mostRecentFiles = 10;

QFileDialog* createDialog(QWidget* window, const QString& title, const QString& folderKey) {
    auto* dialog = new QFileDialog(window, title, QSettings().value(folderKey).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [folderKey](const QString& path) {
        QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
    });
    return dialog;
}

} // namespace

FileActions::FileActions(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(workspace), window_(window) {
    connect(&workspace.session, &Session::restarted, this, &FileActions::rememberOpenFile);
    rememberOpenFile();
}

void FileActions::fill(QMenu& menu) {
    open_ = addAction(menu, "open", "&Open…", {QKeySequence::Open}, [this] { askToOpen(); });
    open_->setIconText("Open");
    QMenu* recent = menu.addMenu("Open &recent");
    recent->setObjectName("recentFiles");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    examples_ = menu.addMenu("E&xamples");
    for (const Example& example : bundledExamples())
        examples_->addAction(example.title, this, [this, example] { open(example.path); });
    addAction(menu, "reload", "Re&load", {Qt::CTRL | Qt::Key_R, Qt::Key_F5},
              [this] { workspace_.session.reload(); });
    menu.addSeparator();
    const QList<QAction*> needPicture{
        addAction(menu, "export", "&Export picture…", {Qt::CTRL | Qt::Key_E}, [this] { askToExport(); }),
        addAction(menu, "copyCommand", "&Copy the llc command for this step",
                  {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [this] {
                      const StepCursor& cursor = workspace_.cursor;
                      copyCommand(cursor.current() == none ? none : cursor.pairAt(cursor.current()).after);
                  })};
    const auto enable = [this, needPicture] {
        for (QAction* action : needPicture)
            action->setEnabled(workspace_.presenter.comparison() != nullptr);
    };
    connect(&workspace_.presenter, &Presenter::shownChanged, this, enable);
    enable();
    menu.addSeparator();
    addAction(menu, "quit", "&Quit", {Qt::CTRL | Qt::Key_Q}, [this] { window_->close(); });
}

void FileActions::open(const QString& path) {
    const Options& current = workspace_.session.options();
    workspace_.session.open(path, {.optLevel = current.optLevel,
                                   .globalIsel = current.globalIsel,
                                   .skipUniformRegions = current.skipUniformRegions});
}

void FileActions::rememberOpenFile() {
    const QString& path = workspace_.session.path();
    const QFileInfo file(path);
    if (!file.isFile() || std::ranges::count(bundledExamples(), path, &Example::path) > 0)
        return;
    QSettings settings;
    QStringList recent = settings.value("recentFiles").toStringList();
    recent.removeAll(file.absoluteFilePath());
    recent.prepend(file.absoluteFilePath());
    settings.setValue("recentFiles", recent.mid(0, mostRecentFiles));
}

void FileActions::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : QSettings().value("recentFiles").toStringList())
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction("Nothing yet")->setEnabled(false);
}

void FileActions::askToOpen() {
    QFileDialog* dialog = createDialog(window_, "Open a kernel", "openFolder");
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters({"LLVM IR, bitcode and MIR (*.ll *.bc *.mir)", "All files (*)"});
    connect(dialog, &QFileDialog::fileSelected, this, &FileActions::open);
    dialog->open();
}

void FileActions::askToExport() {
    QFileDialog* dialog = createDialog(window_, "Export the picture", "exportFolder");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const ExportFormat& format : exportFormats())
        filters << QString("%1 (*.%2)").arg(format.name, format.extension);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(exportFormats().front().extension);
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, filters](const QString& filter) {
        dialog->setDefaultSuffix(exportFormats()[std::max<qsizetype>(filters.indexOf(filter), 0)].extension);
    });
    const Shown& shown = workspace_.presenter.shown();
    dialog->selectFile(QString::fromStdString(shown.function.substr(0, 60) + '-' + shown.captions.after.step)
                           .replace(QRegularExpression("[^\\w-]"), "_"));
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, picture = workspace_.picture()](const QString& path) { exportTo(picture, path); });
    dialog->open();
}

void FileActions::exportTo(const Picture& picture, const QString& path) {
    auto* watcher = new QFutureWatcher<std::optional<QString>>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, path] {
        if (const auto problem = watcher->result())
            Q_EMIT failed(*problem);
        else
            Q_EMIT done("Exported " + path);
        watcher->deleteLater();
    });
    watcher->setFuture(QtConcurrent::run(exportPicture, picture, path));
}

void FileActions::copyCommand(int step) {
    const Session& session = workspace_.session;
    const Steps steps = session.steps();
    if (step == none || step >= steps.count())
        return;
    const QString command =
        llvmCommand(session.path(), session.options(), *steps.trace, *steps.function, step);
    QApplication::clipboard()->setText(command);
    Q_EMIT done("Copied: " + command);
}

} // namespace lanescope
