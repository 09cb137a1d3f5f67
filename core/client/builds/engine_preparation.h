// Finds the engine that some options call for, and makes it if need be, without blocking.
#pragma once

#include "core/client/builds/workshop.h"
#include "core/model/request.h"

#include <QObject>

#include <thread>

namespace lanescope {

class EnginePreparation : public QObject {
    Q_OBJECT

public:
    struct Engine {
        QString program;
        bool linksBuild = false;   ///< As in `Request`.
        bool lacksChanges = false; ///< A tree was given, and there is nothing to compile in.
        QStringList notes;
        std::string error; ///< If there is no program.
    };

    /// All who ask for one engine share it, and so see the same state of a patch, until `forgetAll`.
    static std::shared_ptr<EnginePreparation> of(const Options& options);
    static void forgetAll();
    /// The passes run in another build's llc, which prints them.
    static bool readsDumps(const Options& options);

    explicit EnginePreparation(const Options& options);

    /// Null while it is being made.
    const Engine* engine() const { return engine_ ? &*engine_ : nullptr; }
    const QString& activity() const { return activity_; }

Q_SIGNALS:
    /// Another activity has begun, or the engine is there.
    void updated();

private:
    std::optional<Engine> engine_;
    QString activity_ = "Reading the changes";
    std::jthread worker_;
};

} // namespace lanescope
