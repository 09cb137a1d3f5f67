#include "core/client/builds/source_watcher.h"

#include "core/client/builds/source_tree.h"

#include <QDir>

#include <sys/inotify.h>
#include <unistd.h>

namespace lanescope {

SourceWatcher::SourceWatcher(const Options& options)
    : options_(options), descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      notifier_(descriptor_, QSocketNotifier::Read) {
    constexpr int settlingMilliseconds = 60; // editors and git write in several goes
    settling_.setSingleShot(true);
    settling_.setInterval(settlingMilliseconds);
    connect(&settling_, &QTimer::timeout, this, &SourceWatcher::saved);
    connect(&notifier_, &QSocketNotifier::activated, this, &SourceWatcher::readEvents);
    if (!options.patch.empty()) {
        patch_ = QFileInfo(QString::fromStdString(options.patch)).canonicalFilePath();
        watch(QFileInfo(patch_).path());
    }
    root_ = builds::SourceTree::rootIn(QString::fromStdString(options.llvmSource));
    for (QStringList pending{"lib", "include"}; !root_.isEmpty() && !pending.isEmpty();)
        if (const QString folder = pending.takeLast(); builds::isPartOfCompiler(folder)) {
            watch(root_ + '/' + folder);
            for (const QString& name :
                 QDir(root_ + '/' + folder)
                     .entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Unsorted))
                pending << folder + '/' + name;
        }
}

SourceWatcher::~SourceWatcher() {
    notifier_.setEnabled(false);
    close(descriptor_);
}

void SourceWatcher::watch(const QString& folder) {
    folders_[inotify_add_watch(descriptor_, QFile::encodeName(folder).constData(),
                               IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE)] = folder;
}

void SourceWatcher::readEvents() {
    alignas(inotify_event) std::array<char, 1 << 14> bytes{};
    const ssize_t size = read(descriptor_, bytes.data(), bytes.size());
    for (ssize_t at = 0; at < size;) {
        const auto* event = reinterpret_cast<const inotify_event*>(&bytes[at]);
        const QString name = event->len == 0 ? "" : QFile::decodeName(event->name);
        const QString path = folders_.value(event->wd) + '/' + name;
        if (path == patch_ ||
            (name.contains('.') && builds::isPartOfCompiler(QDir(root_).relativeFilePath(path))))
            settling_.start();
        at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
}

} // namespace lanescope
