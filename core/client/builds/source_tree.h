// LLVM's source tree, which is only ever read, and the changes that are to be compiled in.
#pragma once

#include "core/client/builds/workshop.h"

#include <QMap>

namespace lanescope::builds {

/// By their paths in the tree, such as "lib/Transforms/Scalar/StructurizeCFG.cpp".
using Files = QMap<QString, QByteArray>;

struct Changes {
    Files before; ///< It lacks the files that are new.
    Files after;
    QStringList ignored; ///< Tests, documents, and other parts of the project.
    bool wasAlreadyApplied = false;
};

class SourceTree {
public:
    /// Takes llvm-project or its llvm folder, and gives the latter; empty for anything else.
    static QString rootIn(const QString& folder);
    explicit SourceTree(const QString& folder);

    const QString& root() const { return root_; }
    /// "22.1.8", or empty if the tree does not say.
    QString version() const;
    /// The uncommitted changes or, with a `patch`, that diff. Then the uncommitted ones are on both sides.
    Changes changes(const QString& patch, const Workshop& workshop) const;

private:
    Changes uncommitted(bool isRequired, const Workshop& workshop) const;

    QString root_;
};

/// Whether a file or a folder of the tree goes into the engine, or into making it.
bool isPartOfCompiler(const QString& path);

} // namespace lanescope::builds
