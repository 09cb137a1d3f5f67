#include "core/client/builds/workshop.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QSaveFile>
#include <QStandardPaths>
#include <QThreadPool>

#include <csignal>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace lanescope::builds {
namespace {

constexpr int pollMilliseconds = 20;

QString cacheOf(const QString& kind) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/lanescope/" + kind;
}

void throwIfCalledOff(const Workshop& workshop) {
    if (workshop.stop.stop_requested())
        throw BuildError("the build was called off");
}

} // namespace

QString ToolResult::complaint() const {
    constexpr int lines = 20;
    return QString::fromUtf8(errors.isEmpty() ? output : errors).section('\n', 0, lines - 1).trimmed();
}

ToolResult Workshop::run(const QStringList& words, const QByteArray& input) const {
    throwIfCalledOff(*this);
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C"); // some of what the tools say is read
    process.setProcessEnvironment(environment);
    process.setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    });
    process.start(words.front(), words.sliced(1));
    if (!process.waitForStarted())
        throw BuildError("cannot run " + words.front() +
                         "\nInstall it; docs/reviewing.md lists what is needed.");
    process.write(input);
    process.closeWriteChannel();
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(pollMilliseconds))
        if (stop.stop_requested())
            kill(-static_cast<pid_t>(process.processId()), SIGTERM);
    throwIfCalledOff(*this);
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

QByteArray Workshop::ask(const QStringList& words) const {
    const ToolResult result = run(words);
    if (!result.succeeded)
        throw BuildError(words.front() + " failed\n" + result.complaint());
    return result.output;
}

void Workshop::inParallel(qsizetype count, const std::function<void(qsizetype)>& work) {
    std::vector<std::exception_ptr> errors(count);
    QThreadPool pool;
    for (qsizetype index = 0; index < count; ++index)
        pool.start([&, index] {
            try {
                work(index);
            } catch (const BuildError&) {
                errors[index] = std::current_exception();
            }
        });
    pool.waitForDone();
    for (const std::exception_ptr& error : errors)
        if (error)
            std::rethrow_exception(error);
}

QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString& path, const QByteArray& content) {
    QFileInfo(path).dir().mkpath(".");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        throw BuildError("cannot write " + path + ": " + file.errorString());
}

QString CacheEntry::folderFor(const QString& kind, const QByteArrayList& identity) {
    QCryptographicHash hash(QCryptographicHash::Sha1);
    for (const QByteArray& part : identity) {
        hash.addData(QByteArray::number(part.size()) + ':');
        hash.addData(part);
    }
    return cacheOf(kind) + '/' + hash.result().toHex().first(24);
}

void CacheEntry::keepLatest(const QString& kind, qsizetype count) {
    const QDateTime anHourAgo = QDateTime::currentDateTime().addSecs(-3600);
    for (const QFileInfo& entry :
         QDir(cacheOf(kind)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time).mid(count))
        if (entry.lastModified() < anHourAgo)
            QDir(entry.filePath()).removeRecursively();
}

CacheEntry::CacheEntry(const QString& folder, const Workshop& workshop) : folder_(folder) {
    QDir().mkpath(folder);
    lock_ = ::open(QFile::encodeName(folder).constData(), O_RDONLY | O_CLOEXEC);
    if (lock_ < 0)
        throw BuildError("cannot make " + folder + "\nXDG_CACHE_HOME names another place for the cache.");
    while (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && !workshop.stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(pollMilliseconds));
    futimens(lock_, nullptr);
    if (workshop.stop.stop_requested())
        ::close(lock_);
    throwIfCalledOff(workshop);
}

CacheEntry::~CacheEntry() {
    ::close(lock_);
}

} // namespace lanescope::builds
