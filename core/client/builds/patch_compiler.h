// Compiles sources of the tree as if it held the changed files, and keeps the objects in the cache.
#pragma once

#include "core/client/builds/include_graph.h"
#include "core/client/builds/kit.h"

namespace lanescope::builds {

class PatchCompiler {
public:
    struct Object {
        QString source;
        QString path;
        bool hasAssertions = false;
    };

    PatchCompiler(const QStringList& sources, Files changed, const SourceTree& tree, const Kit& kit,
                  const Workshop& workshop);

    /// Differs if any object would.
    QByteArrayList identity() const;
    /// A source that does not compile with assertions is compiled without. Throws if that fails too.
    QList<Object> compile(bool wantsAssertions) const;
    /// For changed files that do not go with the libraries.
    QString wayOut() const;

private:
    struct Unit {
        QString source;
        QByteArray includes; ///< Its lines that include headers.
        QString folder;      ///< In the cache, like the next.
        QString headersFolder;
    };
    Object compile(const Unit& unit, bool wantsAssertions) const;
    /// Gives no result if the output is there already.
    std::optional<ToolResult> make(const CacheEntry& entry, const QString& output, const Unit& unit,
                                   const QStringList& words) const;
    bool compileWithAssertions(const Unit& unit, const CacheEntry& entry) const;
    QString writeOverlay(const CacheEntry& entry) const;

    Files changed_;
    const SourceTree& tree_;
    const Kit& kit_;
    const Workshop& workshop_;
    IncludeGraph graph_;
    QStringList command_;
    QList<Unit> units_;
};

} // namespace lanescope::builds
