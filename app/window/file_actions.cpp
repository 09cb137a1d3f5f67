#include "app/window/file_actions.h"

#include "app/window/actions.h"
#include "app/window/examples.h"
#include "app/window/file_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QMimeData>

namespace lanescope {
namespace {

constexpr qsizetype maxRecentFiles = 10;

QString defaultNameFor(Source::Kind kind) {
    switch (kind) {
    case Source::Kind::Hip: return "kernel.hip";
    case Source::Kind::OpenCl: return "kernel.cl";
    case Source::Kind::Assembly: return "kernel.s";
    default: return "kernel.ll";
    }
}

void ask(QWidget* window, const QString& question, QMessageBox::StandardButtons buttons,
         const std::function<void(int)>& answered) {
    auto* box =
        new QMessageBox(QMessageBox::Question, "Lanescope", question, buttons | QMessageBox::Cancel, window);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, window, answered);
    box->open();
}

} // namespace

FileActions::FileActions(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(workspace), window_(window) {
    connect(&workspace.session, &Session::sourceReplaced, this, &FileActions::rememberOpenFile);
    rememberOpenFile();
}

void FileActions::fill(QMenu& menu) {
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
    examples_ = menu.addMenu("E&xamples");
    examples_->setObjectName("examples");
    for (const Example& example : bundledExamples())
        examples_->addAction(example.title, this, [this, example] { open(example.path); });
    addAction(menu, "reload", "Re&load", {Qt::CTRL | Qt::Key_R, Qt::Key_F5}, [this] { reload(); });
    menu.addSeparator();
    const std::array saving{
        addAction(menu, "save", "&Save", {QKeySequence::Save}, [this] { save(false); }),
        addAction(menu, "saveAs", "Save &as…", {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { save(true); })};
    const auto enable = [this, saving] {
        for (QAction* action : saving)
            action->setEnabled(workspace_.document.whyNotEditable().isEmpty());
    };
    connect(&workspace_.document, &Document::stateChanged, this, enable);
    enable();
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
    const QString path = workspace_.session.path();
    const auto write = [this, then](const QString& target) {
        if (const auto problem = workspace_.document.saveAs(target))
            return Q_EMIT failed(*problem);
        rememberOpenFile();
        Q_EMIT done("Saved " + target);
        if (then)
            then();
    };
    if (asksForName || !workspace_.document.hasFile() || isBundled(path)) {
        QFileDialog* dialog = createFileDialog(window_, "Save the source", "openFolder");
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        const Source::Kind kind = workspace_.session.source().kind;
        dialog->selectFile(workspace_.document.hasFile() ? QFileInfo(path).fileName() : defaultNameFor(kind));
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

void FileActions::rememberOpenFile() {
    const QFileInfo file(workspace_.session.path());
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
    dialog->setNameFilters({"Kernels and logs (*.ll *.llir *.bc *.mir *.cl *.hip *.hipi *.cu *.cpp *.s "
                            "*.amdgcn *.o *.hsaco *.co *.so *.log *.txt *.md)",
                            "All files (*)"});
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { open(path); });
    dialog->open();
}

} // namespace lanescope
