#include "app/window/workspace_actions.h"

#include "app/window/actions.h"
#include "app/window/file_actions.h"
#include "app/window/file_dialog.h"
#include "app/window/question.h"
#include "core/client/session/qt_text.h"
#include "core/client/workspace/trust.h"
#include "core/client/workspace/workspace_file.h"

#include <QPushButton>

namespace lanescope {

WorkspaceActions::WorkspaceActions(Workspace& workspace, FileActions& files, QWidget* window)
    : QObject(window), workspace_(workspace), files_(files), window_(window),
      resume_(new QAction("Continue where you left o&ff", this)) {
    resume_->setObjectName("resume");
    resume_->setEnabled(false);
    connect(&workspace.session, &Session::restarted, this, [this](bool anotherFile) {
        isOnOwn_ &= !anotherFile;
        if (anotherFile && !workspace_.restoring.hasBroughtKernel() && workspace_.deck.count() == 0) {
            path_.clear();
            own_.reset();
        }
        Q_EMIT pathChanged();
    });
}

void WorkspaceActions::fill(QMenu& menu) {
    const std::array saving{
        addAction(menu, "saveWorkspace", "Save the &workspace", {Qt::CTRL | Qt::ALT | Qt::Key_S},
                  [this] { save(false); }),
        addAction(menu, "saveWorkspaceAs", "Save &the workspace as…", {}, [this] { save(true); })};
    QAction* back = addAction(menu, "ownKernel", "&Go back to the workspace's kernel", {},
                              [this] { leaveFor(*own_, [this] { isOnOwn_ = true; }); });
    const auto enable = [=, this] {
        for (QAction* action : saving)
            action->setEnabled(!workspace_.session.source().path.empty());
        back->setVisible(own_ && !isOnOwn_);
    };
    connect(this, &WorkspaceActions::pathChanged, back, enable);
    connect(&menu, &QMenu::aboutToShow, back, enable);
    enable();
}

bool WorkspaceActions::ownsKernel() const {
    return !path_.isEmpty() && !workspace_.document.hasFile() &&
           (isOnOwn_ || workspace_.restoring.hasBroughtKernel());
}

bool WorkspaceActions::isVisiting() const {
    return own_ && !isOnOwn_ && !workspace_.deck.holds(*own_->kernel.source);
}

SavedWorkspace WorkspaceActions::ownCopy() const {
    const Document& document = workspace_.document;
    // Saving a copy that lacks the file's own kernel must not replace that file unasked.
    return {workspace_.restoring.capture(), workspace_.deck.slides(),
            SavedWorkspace::Origin{isVisiting() ? "" : path_, document.isModified(),
                                   workspace_.deck.isModified(), document.stamp()}};
}

void WorkspaceActions::settle(const std::function<void()>& proceed) {
    const auto settleEdits = [this, proceed] { files_.settleEdits(proceed); };
    if (!workspace_.deck.isModified() || (workspace_.deck.count() == 0 && path_.isEmpty()))
        return settleEdits();
    ask(window_, "The slides are not saved. A workspace file keeps them, with their kernels.",
        QMessageBox::Save | QMessageBox::Discard, [=, this](int answer) {
            if (answer == QMessageBox::Save)
                save(false, settleEdits);
            else if (answer == QMessageBox::Discard)
                settleEdits();
        });
}

void WorkspaceActions::open(const QString& path) {
    settle([=, this] {
        if (const auto saved = readWorkspace(path))
            load(*saved, path, workspace_.session.options());
        else
            Q_EMIT files_.failed(saved.error());
    });
}

void WorkspaceActions::load(const SavedWorkspace& saved, const QString& path,
                            const std::optional<Options>& accepted, const std::function<void()>& then) {
    const QStringList named = accepted ? optionsToConfirm(saved, *accepted) : QStringList();
    const auto proceed = [=, this](int answer) {
        if (answer != QMessageBox::Yes && answer != QMessageBox::No)
            return;
        declined_ = answer == QMessageBox::No ? named : QStringList();
        adopt(saved, path);
        if (then)
            then();
    };
    if (named.isEmpty())
        return proceed(QMessageBox::Yes);
    QMessageBox* box = ask(window_,
                           "This workspace names options that can start programs or write files:\n\n" +
                               named.join('\n') + "\n\nUse them only if you trust its author.",
                           QMessageBox::Yes | QMessageBox::No, proceed);
    box->button(QMessageBox::Yes)->setText("&Use them");
    box->button(QMessageBox::No)->setText("Open &without them");
    box->setDefaultButton(QMessageBox::No);
}

void WorkspaceActions::adopt(SavedWorkspace saved, const QString& path) {
    const SavedWorkspace::Origin origin = saved.origin.value_or(SavedWorkspace::Origin());
    SavedKernel& kernel = saved.view.kernel;
    const std::shared_ptr<const Source> edited = kernel.source;
    // The user's own file is taken as it now is, with any edits laid over it.
    if (auto read = kernel.hasFile ? readSource(toQt(edited->path)) : Failure();
        std::holds_alternative<Source>(read)) {
        kernel.source = std::make_shared<const Source>(std::get<Source>(std::move(read)));
        if (saved.view.baseline && saved.view.baseline->source == edited)
            saved.view.baseline->source = kernel.source;
    }
    workspace_.deck.load(std::move(saved.slides), origin.hasNewSlides);
    workspace_.restoring.reopens();
    show(saved.view);
    if (origin.hasEdits)
        workspace_.document.resumeEdits(*edited, origin.stamp);
    path_ = path;
    written_ = QFileInfo(path).lastModified();
    own_ = saved.view;
    isOnOwn_ = true;
    FileActions::remember(path);
    Q_EMIT pathChanged();
    Q_EMIT opened();
}

void WorkspaceActions::show(SavedView view) {
    if (std::ranges::any_of(optionsToConfirm(view),
                            [&](const QString& each) { return declined_.contains(each); }))
        view = withoutOptionsToConfirm(std::move(view));
    for (Options* options : {&view.kernel.options, view.baseline ? &view.baseline->options : nullptr})
        if (options && options->clang.empty())
            options->clang = QSettings().value("clang").toString().toStdString();
    workspace_.restoring.start(std::move(view));
}

void WorkspaceActions::leaveFor(const SavedView& view, const std::function<void()>& then) {
    const auto proceed = [=, this] {
        // A kernel that has no file would be gone.
        if (!own_ && !workspace_.document.hasFile() && !workspace_.session.source().path.empty()) {
            own_ = workspace_.restoring.capture();
            isOnOwn_ = true;
        }
        show(view);
        then();
    };
    const bool isKept = !workspace_.document.hasFile() && workspace_.deck.holds(workspace_.session.source());
    workspace_.document.flush();
    isKept || workspace_.restoring.shows(view.kernel) ? proceed() : files_.settleEdits(proceed);
}

void WorkspaceActions::showSlide(int index) {
    leaveFor(workspace_.deck.slides()[index].view, [this, index] { workspace_.deck.setCurrent(index); });
}

void WorkspaceActions::save(bool asksForName, const std::function<void()>& then) {
    workspace_.document.flush();
    const bool keepsOwn = isVisiting() && workspace_.deck.holds(workspace_.session.source());
    const auto write = [=, this](const QString& target) {
        const SavedWorkspace saved{keepsOwn ? *own_ : workspace_.restoring.capture(),
                                   workspace_.deck.slides()};
        if (const auto problem = writeWorkspace(target, saved))
            return Q_EMIT files_.failed(*problem);
        path_ = target;
        written_ = QFileInfo(target).lastModified();
        own_ = saved.view;
        isOnOwn_ = !keepsOwn;
        workspace_.deck.markSaved();
        if (!workspace_.document.hasFile())
            workspace_.document.markSaved();
        FileActions::remember(target);
        Q_EMIT pathChanged();
        Q_EMIT files_.done("Saved " + target);
        if (then)
            then();
    };
    // Another window or program may have written it since.
    if (!asksForName && !path_.isEmpty() && QFileInfo(path_).lastModified() == written_ &&
        (keepsOwn || !isVisiting()))
        return write(path_);
    QFileDialog* dialog = createFileDialog(window_, "Save the workspace", "openFolder");
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("Workspace (*.lanescope)");
    dialog->setDefaultSuffix("lanescope");
    dialog->selectFile(QFileInfo(toQt(workspace_.session.source().path)).completeBaseName() + ".lanescope");
    connect(dialog, &QFileDialog::fileSelected, this, [=, this](const QString& target) {
        isWorkspaceFile(target)
            ? write(target)
            : Q_EMIT files_.failed("Nothing was saved.\nA workspace's name ends in .lanescope, and " +
                                   target + " does not.");
    });
    dialog->open();
}

} // namespace lanescope
