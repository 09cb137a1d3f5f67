#include "app/window/recovery.h"

#include "app/window/examples.h"
#include "app/window/question.h"
#include "app/window/workspace_actions.h"
#include "core/client/session/qt_text.h"
#include "core/client/workspace/workspace_file.h"

#include <QDir>
#include <QPushButton>
#include <QUuid>
#include <QtConcurrentRun>

namespace lanescope {
namespace {

constexpr int copyMilliseconds = 1000;
/// A larger file cannot be edited, so all that it could lose is its view.
constexpr std::size_t largestCopied = 16 << 20;

} // namespace

Recovery::Recovery(MainWindow& window, Workspace& workspace, const QString& folder)
    : QObject(&window), window_(window), workspace_(workspace), folder_(folder),
      path_(folder + "/open-" + QUuid::createUuid().toString(QUuid::Id128) + ".lanescope"),
      lock_(path_ + ".lock") {
    due_.setSingleShot(true);
    due_.setInterval(copyMilliseconds);
    const auto follow = [this](auto* sender, auto signal) {
        connect(sender, signal, this, [this] {
            if (!due_.isActive() && !hasEnded_)
                due_.start();
        });
    };
    follow(&workspace.session, &Session::updated);
    follow(&workspace.document, &Document::stateChanged);
    follow(&workspace.cursor, &StepCursor::changed);
    follow(&workspace.selection, &Selection::picked);
    follow(&workspace.wave, &WavePlayer::runsChanged);
    follow(&workspace.checking, &Checking::resultsChanged);
    follow(&workspace.deck, &Deck::changed);
    connect(&due_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&writing_, &QFutureWatcherBase::finished, this, [this] {
        if (const auto problem = writing_.result(); problem && !std::exchange(hasComplained_, true))
            window_.reportError("Unsaved work would not come back after a crash.\n" + *problem);
    });
    connect(&window, &MainWindow::closed, this, &Recovery::finish);

    QAction* action = window.workspaces().resumeAction();
    action->setEnabled(QFileInfo::exists(lastPath()));
    connect(action, &QAction::triggered, this, [this] { resume(lastPath(), false); });
    offerOrphan();
}

bool Recovery::isWorthKeeping() const {
    const Session& session = workspace_.session;
    if (session.source().path.empty())
        return false;
    return workspace_.deck.count() > 0 || workspace_.document.isModified() ||
           (session.source().bytes.size() <= largestCopied &&
            (!isBundled(session.path()) || workspace_.wave.input() != WaveInput()));
}

/// Taking the lock waits for the disk, so that is left to the first copy, off the GUI thread.
std::optional<QString> Recovery::write(const QString& path, const SavedWorkspace& copy) {
    QDir().mkpath(folder_);
    QFile::setPermissions(folder_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!lock_.isLocked() && !lock_.tryLock())
        return "cannot write in " + folder_;
    return writeWorkspace(path, copy);
}

void Recovery::keepCopy() {
    if (writing_.isRunning())
        due_.start();
    else if (isWorthKeeping())
        writing_.setFuture(QtConcurrent::run(&Recovery::write, this, path_, window_.workspaces().ownCopy()));
    else
        QFile::remove(path_);
}

void Recovery::offerOrphan() {
    for (const QFileInfo& file : QDir(folder_).entryInfoList({"open-*.lanescope"}, QDir::Files, QDir::Time)) {
        const QString path = file.filePath();
        const auto lock = std::make_shared<QLockFile>(path + ".lock");
        lock->setStaleLockTime(0); // only the end of its process frees it
        if (!lock->tryLock())
            continue;
        const auto saved = readWorkspace(path, Author::ThisWindow);
        if (!saved)
            continue;
        if (!saved->origin->hasEdits && !saved->origin->hasNewSlides) {
            if (!QFileInfo::exists(lastPath()) || QFileInfo(lastPath()).lastModified() < file.lastModified())
                std::rename(QFile::encodeName(path), QFile::encodeName(lastPath()));
            QFile::remove(path);
            window_.workspaces().resumeAction()->setEnabled(true);
            continue;
        }
        QMessageBox* box =
            ask(&window_,
                "Lanescope ended before your work on " +
                    QFileInfo(toQt(saved->view.kernel.source->path)).fileName() + " was saved.",
                QMessageBox::Yes | QMessageBox::Discard, [this, path, lock](int answer) {
                    if (answer == QMessageBox::Yes)
                        resume(path, true);
                    else if (answer == QMessageBox::Discard)
                        QFile::remove(path);
                });
        box->button(QMessageBox::Yes)->setText("&Bring it back");
        box->button(QMessageBox::Cancel)->setText("&Later");
        box->setDefaultButton(QMessageBox::Yes);
        return;
    }
}

void Recovery::resume(const QString& path, bool isOrphan) {
    const auto saved = readWorkspace(path, Author::ThisWindow);
    if (!saved)
        return window_.reportError(saved.error());
    window_.workspaces().settle([=, this] {
        const bool isOutdated =
            QFileInfo(saved->origin->path).lastModified() > QFileInfo(path).lastModified();
        window_.workspaces().load(*saved, isOutdated ? "" : saved->origin->path, workspace_.session.options(),
                                  [=, this] {
                                      // It stays this window's copy until the next is written.
                                      writing_.waitForFinished();
                                      if (isOrphan && !write(path_, *saved))
                                          QFile::remove(path);
                                  });
    });
}

void Recovery::finish() {
    hasEnded_ = true;
    due_.stop();
    writing_.waitForFinished();
    if (isWorthKeeping()) {
        SavedWorkspace last = window_.workspaces().ownCopy();
        // The user has given up what was not saved, so it must not pass for the content of their file.
        if (last.origin->hasNewSlides || (last.origin->hasEdits && !last.view.kernel.hasFile))
            last.origin->path.clear();
        last.origin->hasEdits = false;
        write(lastPath(), last);
    }
    QFile::remove(path_);
    lock_.unlock();
}

} // namespace lanescope
