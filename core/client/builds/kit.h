// What comes with an engine so that it can be linked anew: its objects, and the facts of its LLVM.
#pragma once

#include <QStringList>

namespace lanescope::builds {

struct Kit {
    /// Of the engine that came with this program.
    static Kit own();
    /// Throws if it has none.
    static Kit of(const QString& engine);

    /// Changes when the engine or its LLVM is rebuilt.
    QByteArray stamp() const;

    QString engine;
    QString objects;   ///< An archive.
    QString share;     ///< The engine looks for HIP's headers in there.
    QString version;   ///< Of LLVM, without a suffix: "22.1.8".
    QString tools;     ///< LLVM's.
    QString libraries; ///< Likewise.
    QStringList includes;
    bool hasAssertions = false;
    bool hasRtti = false;
    QStringList linker; ///< The compiler that made the objects, with its flags.
};

QString ownEngine();
/// Of the program or of the library that was written last, and so it changes with a rebuild.
QByteArray stampOfFiles(const QString& folder, const QString& pattern);

} // namespace lanescope::builds
