// What all the steps of making an engine share: running tools, and the cache. They block, so they run on a
// thread of their own.
#pragma once

#include <QStringList>

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace lanescope::builds {

/// The first line says what is wrong, and the rest gives the details and the way out.
struct BuildError : std::runtime_error {
    explicit BuildError(const QString& message) : runtime_error(message.toStdString()) {}
};

struct ToolResult {
    bool succeeded = false;
    QByteArray output;
    QByteArray errors;

    /// The first lines of what it said.
    QString complaint() const;
};

struct Workshop {
    /// `words` starts with the program. Throws if that is missing, or if the work is called off.
    ToolResult run(const QStringList& words, const QByteArray& input = {}) const;
    /// Likewise, and throws if the tool fails. Gives its output.
    QByteArray ask(const QStringList& words) const;
    /// Calls `work` with each index below `count`, on all cores, and passes on the first error.
    static void inParallel(qsizetype count, const std::function<void(qsizetype)>& work);

    std::stop_token stop;
    std::function<void(const QString&)> report = [](const QString&) {};
};

/// Empty for a file that cannot be read.
QByteArray contentOf(const QString& path);
/// Writes all of it or nothing, and makes its folder.
void writeFile(const QString& path, const QByteArray& content);

/// A folder of the cache, which one process at a time may work in.
class CacheEntry {
public:
    /// The same `identity` leads to the same folder.
    static QString folderFor(const QString& kind, const QByteArrayList& identity);
    /// Deletes all but the `count` entries that were used last, unless they were used within the hour.
    static void keepLatest(const QString& kind, qsizetype count);

    CacheEntry(const QString& folder, const Workshop& workshop);
    CacheEntry(const CacheEntry&) = delete;
    ~CacheEntry();

    QString path(const QString& name) const { return folder_ + '/' + name; }

private:
    QString folder_;
    int lock_;
};

} // namespace lanescope::builds
