// Engines that are built against another LLVM, and kept in the cache.
#pragma once

#include "core/client/builds/workshop.h"

namespace lanescope::builds {

class BuiltEngine {
public:
    enum class State : std::uint8_t {
        Missing,
        Current,
        LlvmWasRebuilt,
        LanescopeHasChanged,
    };

    /// `build` is a folder, an llc or the number of an installed version.
    explicit BuiltEngine(const QString& build);

    /// The engine that came with this program links that very LLVM.
    bool isLinked() const;
    State state() const;
    QString program() const { return folder_ + "/bin/lanescope-engine"; }
    /// Does only what has changed since the last time.
    void build(const Workshop& workshop) const;

private:
    QByteArray stampOfLlvm() const;

    QString name_;
    QString prefix_; ///< Empty unless the build has headers and libraries.
    QString folder_;
};

/// The engine's source, as it comes with this program.
QString engineSource();

} // namespace lanescope::builds
