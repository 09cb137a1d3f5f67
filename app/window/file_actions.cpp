#include "app/window/file_actions.h"

#include "app/window/actions.h"
#include "app/window/examples.h"
#include "app/window/file_dialog.h"
#include "app/window/question.h"
#include "app/window/workspace_actions.h"
#include "core/client/workspace/workspace_file.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace lanescope {
namespace {

constexpr qsizetype maxRecentFiles = 10;

} // namespace

FileActions::FileActions(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(workspace), window_(window),
      workspaces_(new WorkspaceActions(workspace, *this, window)) {
    connect(&workspace.session, &Session::sourceReplaced, this,
            [this] { remember(workspace_.session.path()); });
    remember(workspace.session.path());
}

void FileActions::fill(QMenu& menu) {
    new_ = menu.addMenu("&New");
    new_->setObjectName("new");
    addAction(*new_, "newHip", "&HIP kernel", {QKeySequence::New}, [this] { startFrom("kernel.hip"); });
    addAction(*new_, "newOpenCl", "&OpenCL kernel", {}, [this] { startFrom("kernel.cl"); });
    addAction(*new_, "newIr", "LLVM &IR", {}, [this] { startFrom("kernel.ll"); });
    new_->addSeparator();
    QAction* copy = addAction(*new_, "newCopy", "&Copy of this kernel", {}, [this] { copyKernel(); });
    open_ = addAction(menu, "open", "&Open…", {QKeySequence::Open}, [this] { askToOpen(); });
    open_->setIconText("Open");
    addAction(menu, "paste", "Open from the clip&board", {QKeySequence::Paste}, [this] {
        const QMimeData* data = QApplication::clipboard()->mimeData();
        if (data && data->urls().size() == 1 && data->urls().front().isLocalFile())
            open(data->urls().front().toLocalFile());
        else
            openText(QApplication::clipboard()->text());
    });
    QMenu* recent = menu.addMenu("Open &recent");
    recent->setObjectName("recentFiles");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addAction(workspaces_->resumeAction());
    examples_ = menu.addMenu("E&xamples");
    examples_->setObjectName("examples");
    for (const Example& example : bundledExamples())
        examples_->addAction(example.title, this, [this, example] { open(example.path); });
    addAction(menu, "reload", "Re&load", {Qt::CTRL | Qt::Key_R, Qt::Key_F5}, [this] { reload(); });
    menu.addSeparator();
    const std::array saving{
        copy, addAction(menu, "save", "&Save", {QKeySequence::Save}, [this] { save(false); }),
        addAction(menu, "saveAs", "Save &as…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { save(true); })};
    const auto enable = [this, saving] {
        for (QAction* action : saving)
            action->setEnabled(workspace_.document.whyNotEditable().isEmpty());
    };
    connect(&workspace_.document, &Document::stateChanged, this, enable);
    enable();
    workspaces_->fill(menu);
}

void FileActions::startFrom(const QString& name) {
    settleEdits([=, this] {
        QFile file(bundledFolder() + "/templates/" + name);
        if (!file.open(QIODevice::ReadOnly))
            return Q_EMIT failed("cannot read " + file.fileName() + ": " + file.errorString());
        workspace_.session.openText(file.readAll(), lastingOptions(), name);
        Q_EMIT started();
    });
}

void FileActions::copyKernel() {
    Document& document = workspace_.document;
    document.flush();
    const bool hasEdits = document.isModified();
    const SavedView view = workspace_.restoring.capture();
    Source source = *view.kernel.source;
    // It stays beside its headers.
    const QDir folder = QFileInfo(QString::fromStdString(source.path)).dir();
    source.path = QDir::cleanPath(folder.filePath(defaultNameFor(source))).toStdString();
    workspace_.session.openSource(std::move(source), view.kernel.options, view.function);
    workspace_.cursor.goTo(view.step);
    document.text().setModified(hasEdits);
    Q_EMIT started();
}

Options FileActions::lastingOptions() const {
    const Options& current = workspace_.session.options();
    return {.optLevel = current.optLevel,
            .hasOptLevel = current.hasOptLevel,
            .globalIsel = current.globalIsel,
            .skipUniformRegions = current.skipUniformRegions,
            .llvm = current.llvm,
            .clang =
                current.clang.empty() ? QSettings().value("clang").toString().toStdString() : current.clang,
            .clangFlags = current.clangFlags,
            .showsInternals = current.showsInternals,
            .llvmSource = current.llvmSource,
            .patch = current.patch};
}

void FileActions::open(const QString& path) {
    if (isWorkspaceFile(path))
        return workspaces_->open(path);
    settleEdits([=, this] {
        workspace_.session.open(path, lastingOptions());
        for (const Example& example : bundledExamples())
            if (example.path == path && !example.step.empty()) {
                workspace_.cursor.goTo(example.step);
                workspace_.options.setDetail(Detail::Instructions);
            }
    });
}

void FileActions::openReduced(const QString& path) {
    settleEdits([=, this] {
        Options options = lastingOptions();
        options.runLine = 1;
        workspace_.session.open(path, options);
        workspace_.checking.startOnceOpen();
    });
}

void FileActions::openText(const QString& text) {
    if (text.trimmed().isEmpty())
        return Q_EMIT done("The clipboard holds no text.");
    settleEdits([=, this] { workspace_.session.openText(text, lastingOptions()); });
}

void FileActions::reload() {
    if (workspace_.document.hasFile())
        settleEdits([this] { workspace_.session.reload(); });
    else
        workspace_.session.reload();
}

void FileActions::compare(const ComparisonSpec& spec, const std::string& function) {
    if (QFileInfo(spec.paths.after).isDir())
        workspace_.folder.start(spec, workspace_.comparing.input(), workspace_.session.timeLimit());
    else if (spec.paths.after == workspace_.session.path() && workspace_.session.steps().function)
        workspace_.comparing.start(spec, function);
    else
        settleEdits([=, this] { workspace_.comparing.start(spec, function); });
}

void FileActions::settleEdits(const std::function<void()>& proceed) {
    if (!workspace_.document.isModified())
        return proceed();
    ask(window_, "The source has edits that are not saved.", QMessageBox::Save | QMessageBox::Discard,
        [=, this](int answer) {
            if (answer == QMessageBox::Save)
                save(false, proceed);
            else if (answer == QMessageBox::Discard)
                proceed();
        });
}

void FileActions::save(bool asksForName, const std::function<void()>& then) {
    if (!asksForName && workspaces_->ownsKernel())
        return workspaces_->save(false, then);
    const QString path = workspace_.session.path();
    const auto write = [this, then](const QString& target) {
        if (const auto problem = workspace_.document.saveAs(target))
            return Q_EMIT failed(*problem);
        remember(target);
        Q_EMIT done("Saved " + target);
        if (then)
            then();
    };
    if (asksForName || !workspace_.document.hasFile() || isBundled(path)) {
        QFileDialog* dialog = createFileDialog(window_, "Save the source", "openFolder");
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->selectFile(workspace_.document.hasFile() ? QFileInfo(path).fileName()
                                                         : defaultNameFor(workspace_.session.source()));
        connect(dialog, &QFileDialog::fileSelected, this, write);
        dialog->open();
    } else if (workspace_.document.isOvertaken()) {
        ask(window_, "Another program has changed the file since your edits began. Replace it?",
            QMessageBox::Yes, [=](int answer) {
                if (answer == QMessageBox::Yes)
                    write(path);
            });
    } else {
        write(path);
    }
}

QStringList FileActions::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void FileActions::remember(const QString& path) {
    const QFileInfo file(path);
    if (!file.isFile() || isBundled(file.filePath()))
        return;
    QStringList recent = recentFiles();
    recent.removeAll(file.absoluteFilePath());
    recent.prepend(file.absoluteFilePath());
    QSettings().setValue("recentFiles", recent.mid(0, maxRecentFiles));
}

void FileActions::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles())
        menu.addAction(QString(path).replace('&', "&&"), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction("Nothing yet")->setEnabled(false);
}

void FileActions::askToOpen() {
    QFileDialog* dialog = createFileDialog(window_, "Open a kernel", "openFolder");
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(
        {"Kernels, logs and workspaces (*.lanescope *.ll *.llir *.bc *.mir *.cl *.hip *.hipi *.cu *.cpp *.s "
         "*.amdgcn *.o *.hsaco *.co *.so *.log *.txt *.md)",
         "All files (*)"});
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { open(path); });
    dialog->open();
}

} // namespace lanescope
