// Which files include which, as the compiler will find them: public headers are the build's own, and the
// rest comes from the tree. It reads only the #include lines, and takes all of them, whatever #if says.
#pragma once

#include "core/client/builds/source_tree.h"

#include <QHash>

namespace lanescope::builds {

class IncludeGraph {
public:
    /// `includes` are the build's folders of headers, and `changed` takes the place of any file.
    IncludeGraph(QString root, QStringList includes, Files changed);

    /// Where the compiler looks for the file.
    QString locate(const QString& path) const;
    QByteArray content(const QString& path) const;
    /// All that it includes, directly or not, in order. A generated file is given by its bare name.
    QStringList includedBy(const QString& path);
    /// The sources of the compiler that include the header. The engine's have absolute paths.
    QStringList sourcesIncluding(const QString& header);

private:
    bool exists(const QString& path) const;
    const QStringList& directlyIncludedBy(const QString& path);

    QString root_;
    QStringList includes_;
    Files changed_;
    std::map<QString, QStringList> direct_;
    QHash<QString, QStringList> includers_;
};

inline const QString backEnd = "lib/Target/AMDGPU";

} // namespace lanescope::builds
